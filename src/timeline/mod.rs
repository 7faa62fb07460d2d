//! The journal of inputs, and going back to any of them.
//!
//! Only inputs and replies are kept. Opening an entry replays from the checkpoint before it and
//! records that one entry, which gives the same result every time since the engine is deterministic.

mod checkpoints;

use crate::engine::{Argv, Engine, Millis, Recorder, Reply};
use crate::trace::{ClientId, Recording};
use checkpoints::Checkpoints;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Command(Argv),
    /// A line that could not be split into words. It changes nothing.
    Unreadable(String),
    /// The clock moved, and no command came.
    Wait,
    /// The client closes its connection.
    HangUp,
    /// Not a command: whether the engine acts as a cluster of one node.
    Cluster(bool),
    /// Not Redis: sets the chance of a higher tower, and perhaps the next tower's height.
    Towers {
        p: f64,
        next_height: Option<u8>,
    },
    /// Many inputs as one entry, never stepped through.
    Load(Vec<Input>),
}

pub struct Entry {
    pub at: Millis,
    pub client: ClientId,
    pub input: Input,
    /// `None` for a command whose client now waits.
    pub reply: Option<Reply>,
    /// The replies to clients whose wait it ended.
    pub woken: Vec<(ClientId, Reply)>,
}

/// One entry, opened.
pub struct Moment {
    pub index: usize,
    pub before: Engine,
    pub after: Engine,
    pub recording: Recording,
}

pub struct Timeline {
    entries: Vec<Entry>,
    /// The engine after the last entry.
    head: Engine,
    checkpoints: Checkpoints,
}

impl Timeline {
    pub fn new(seed: u64, start: Millis) -> Self {
        let head = Engine::new(seed, start);
        Self { entries: Vec::new(), checkpoints: Checkpoints::new(head.clone()), head }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn head(&self) -> &Engine {
        &self.head
    }

    /// Runs an input at a time that is not before the last one's.
    pub fn push(
        &mut self,
        at: Millis,
        client: ClientId,
        input: Input,
        recorder: &Recorder,
    ) -> Option<&Reply> {
        let reply = apply(&mut self.head, at, client, &input, recorder);
        self.entries.push(Entry { at, client, input, reply, woken: self.head.take_woken() });
        self.checkpoints.offer(self.entries.len(), &self.head);
        self.entries.last()?.reply.as_ref()
    }

    /// The engine as it stood after the first `count` entries.
    pub fn engine_after(&self, count: usize) -> Engine {
        let (done, mut engine) = self.checkpoints.latest_within(count);
        for entry in &self.entries[done..count] {
            entry.replay(&mut engine, &Recorder::off());
        }
        engine
    }

    pub fn open(&self, index: usize) -> Moment {
        let (before, entry) = (self.engine_after(index), &self.entries[index]);
        let (mut after, recorder) = (before.clone(), Recorder::on());
        entry.replay(&mut after, &recorder);
        Moment { index, recording: recorder.finish(&after), before, after }
    }
}

impl Entry {
    fn replay(&self, engine: &mut Engine, recorder: &Recorder) {
        apply(engine, self.at, self.client, &self.input, recorder);
        engine.take_woken();
    }
}

fn apply(
    engine: &mut Engine,
    at: Millis,
    client: ClientId,
    input: &Input,
    recorder: &Recorder,
) -> Option<Reply> {
    engine.advance_to(at, recorder);
    match input {
        Input::Command(argv) => return engine.send(client, argv, recorder),
        Input::HangUp => engine.hang_up(client),
        Input::Cluster(is_cluster) => engine.set_cluster(*is_cluster),
        Input::Towers { p, next_height } => {
            let heights = engine.heights_mut();
            (heights.p, heights.chosen) = (*p, *next_height);
        }
        Input::Load(inputs) => {
            inputs.iter().for_each(|input| _ = apply(engine, at, client, input, &Recorder::off()))
        }
        Input::Unreadable(_) | Input::Wait => {}
    }
    None
}
