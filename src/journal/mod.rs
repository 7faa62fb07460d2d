//! The journal of inputs, and going back to any of them.
//!
//! Only inputs and replies are kept. Opening an entry replays from the checkpoint before it and
//! records that one entry, which gives the same result every time since the engine is deterministic.

mod checkpoints;

use std::rc::Rc;

use crate::engine::{Argv, Engine, Millis, Recorder, Reply};
use crate::trace::{ClientId, Recording};
use checkpoints::{Checkpoints, MAX_PINNED};

pub const MAX_FILL: u32 = 2_000_000;
/// Members to a command, and to a slice of work.
const FILL_BATCH: u32 = 100;
const FILL_SLICE: u32 = 20 * FILL_BATCH;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Command(Argv),
    /// A line that could not be made into a command. It changes nothing.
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
    /// A bulk load into a sorted set: `user:0`, `user:1` and so on, scored 0, 10 and so on.
    Fill {
        key: Vec<u8>,
        count: u32,
    },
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
pub struct OpenedEntry {
    pub index: usize,
    pub before: Engine,
    pub after: Engine,
    pub recording: Recording,
}

pub struct Journal {
    entries: Vec<Entry>,
    /// The engine after the last entry.
    head: Engine,
    checkpoints: Checkpoints,
    slow_entries: Vec<Rc<OpenedEntry>>,
}

impl Journal {
    pub fn new(seed: u64, start: Millis) -> Self {
        let head = Engine::new(seed, start);
        Self {
            entries: Vec::new(),
            checkpoints: Checkpoints::new(head.clone()),
            slow_entries: Vec::new(),
            head,
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn head(&self) -> &Engine {
        &self.head
    }

    /// Runs an input silently, at a time that is not before the last one's.
    pub fn push(&mut self, at: Millis, client: ClientId, input: Input) {
        self.run(at, client, input, &Recorder::off());
    }

    /// Like [`Self::push`], but it counts the steps. What is slow to run again keeps its recording.
    pub fn push_stepped(&mut self, at: Millis, client: ClientId, input: Input) -> u32 {
        let (index, before, recorder) = (self.entries.len(), self.head.clone(), Recorder::on());
        if !self.run(at, client, input, &recorder) {
            return recorder.into_events().step_count();
        }
        let opened =
            OpenedEntry { index, before, after: self.head.clone(), recording: recorder.finish(&self.head) };
        let steps = opened.recording.step_count();
        self.slow_entries.drain(..self.slow_entries.len().saturating_sub(MAX_PINNED - 1));
        self.slow_entries.push(Rc::new(opened));
        steps
    }

    /// Whether it was slow.
    fn run(&mut self, at: Millis, client: ClientId, input: Input, recorder: &Recorder) -> bool {
        let (work, is_bulk) = (self.head.work(), matches!(&input, Input::Load(inputs) if inputs.len() > 100));
        let reply = apply(&mut self.head, at, client, &input, recorder);
        self.entries.push(Entry { at, client, input, reply, woken: self.head.take_woken() });
        self.checkpoints.offer(self.entries.len(), &self.head);
        let is_slow = is_bulk || self.head.has_toiled_since(work);
        if is_slow {
            self.checkpoints.pin(self.entries.len(), &self.head);
        }
        is_slow
    }

    pub fn last_reply(&self) -> &Reply {
        self.entries.last().and_then(|entry| entry.reply.as_ref()).unwrap_or(&Reply::Nil)
    }

    /// Takes the last entry, which is a fill, a slice further towards `target`. Returns how far it is.
    pub fn fill_more(&mut self, target: u32) -> u32 {
        let Some(Entry { input: Input::Fill { key, count }, client, .. }) = self.entries.last_mut() else {
            return target;
        };
        let from = std::mem::replace(count, target.min(*count + FILL_SLICE));
        fill(&mut self.head, *client, key, from..*count);
        let done = *count;
        self.checkpoints.pin(self.entries.len(), &self.head);
        done
    }

    /// The engine as it stood after the first `count` entries.
    pub fn engine_after(&self, count: usize) -> Engine {
        let (done, mut engine) = self.checkpoints.latest_within(count);
        for entry in &self.entries[done..count] {
            entry.replay(&mut engine, &Recorder::off());
        }
        engine
    }

    pub fn open(&self, index: usize) -> Rc<OpenedEntry> {
        let kept = self.slow_entries.iter().find(|opened| opened.index == index);
        kept.cloned().unwrap_or_else(|| Rc::new(self.replay(index)))
    }

    fn replay(&self, index: usize) -> OpenedEntry {
        let (before, entry) = (self.engine_after(index), &self.entries[index]);
        if matches!(entry.input, Input::Fill { .. }) {
            return OpenedEntry {
                index,
                recording: Recording::default(),
                before,
                after: self.engine_after(index + 1),
            };
        }
        let (mut after, recorder) = (before.clone(), Recorder::on());
        entry.replay(&mut after, &recorder);
        OpenedEntry { index, recording: recorder.finish(&after), before, after }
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
            for input in inputs {
                match input {
                    Input::Command(argv) => _ = engine.call_as(client, argv),
                    _ => _ = apply(engine, at, client, input, &Recorder::off()),
                }
            }
        }
        Input::Fill { key, count } => fill(engine, client, key, 0..*count),
        Input::Unreadable(_) | Input::Wait => {}
    }
    None
}

pub fn fill_commands(key: &[u8], members: std::ops::Range<u32>) -> impl Iterator<Item = Argv> {
    let end = members.end;
    members.step_by(FILL_BATCH as usize).map(move |from| {
        let pairs = (from..end.min(from + FILL_BATCH))
            .flat_map(|number| [(10 * number).to_string(), format!("user:{number}")]);
        [b"ZADD".to_vec(), key.to_vec()].into_iter().chain(pairs.map(String::into_bytes)).collect()
    })
}

fn fill(engine: &mut Engine, client: ClientId, key: &[u8], members: std::ops::Range<u32>) {
    fill_commands(key, members).for_each(|argv| _ = engine.call_as(client, &argv));
}
