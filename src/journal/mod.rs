//! The journal of inputs, and going back to any of them.
//!
//! Only inputs and replies are kept. Opening an entry replays from the checkpoint before it and
//! records that one entry, which gives the same result every time since the engine is deterministic.

mod checkpoints;

use std::rc::Rc;

use crate::engine::rdb::DumpFile;
use crate::engine::{Argv, Engine, Millis, Protocol, Recorder, Reply};
use crate::trace::{ClientId, Recording};
use checkpoints::{Checkpoints, MAX_PINNED};

pub const MAX_FILL: u32 = 2_000_000;
/// The members that a fill adds with one ZADD.
const FILL_BATCH: u32 = 100;
/// The members that it adds before the page gets a turn.
const FILL_SLICE: u32 = 20 * FILL_BATCH;
/// A load of more inputs than this counts as slow to replay.
const SMALL_LOAD: usize = 100;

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
    /// The keys of a `dump.rdb`.
    Dump(Rc<DumpFile>),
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
    /// The reply as it was sent, if the client speaks RESP3. `reply` is without those types, since
    /// a picture is the same in either protocol.
    pub resp3_reply: Option<Reply>,
    /// The replies to clients whose wait it ended.
    pub woken: Vec<(ClientId, Reply)>,
    /// The messages and the lines of MONITOR that it caused, each with the client that gets it.
    pub pushed: Vec<(ClientId, Reply)>,
}

/// One entry, opened.
pub struct OpenedEntry {
    pub index: usize,
    pub before: Engine,
    pub after: Engine,
    pub recording: Recording,
}

pub struct StepCounts {
    pub structure: u32,
    pub data: u32,
}

impl StepCounts {
    fn of(recording: &Recording) -> Self {
        Self { structure: recording.step_count(), data: recording.data.step_count() }
    }
}

pub struct Journal {
    entries: Vec<Entry>,
    /// The engine after the last entry.
    head: Engine,
    checkpoints: Checkpoints,
    /// The latest entries that would be slow to open again, oldest first.
    slow_entries: Vec<Rc<OpenedEntry>>,
}

impl Journal {
    pub fn new(seed: u64, start: Millis) -> Self {
        Self::starting_with(Engine::new(seed, start))
    }

    pub fn starting_with(head: Engine) -> Self {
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
    pub fn push_stepped(&mut self, at: Millis, client: ClientId, input: Input) -> StepCounts {
        let index = self.entries.len();
        let before = self.head.clone();
        let recorder = Recorder::on();
        let was_slow = self.run(at, client, input, &recorder);
        if !was_slow {
            return StepCounts::of(&recorder.into_events());
        }
        let opened =
            OpenedEntry { index, before, after: self.head.clone(), recording: recorder.finish(&self.head) };
        let steps = StepCounts::of(&opened.recording);
        if self.slow_entries.len() == MAX_PINNED {
            self.slow_entries.remove(0);
        }
        self.slow_entries.push(Rc::new(opened));
        steps
    }

    /// Returns whether the input was slow.
    fn run(&mut self, at: Millis, client: ClientId, input: Input, recorder: &Recorder) -> bool {
        let work_before = self.head.work();
        let is_bulk = matches!(&input, Input::Load(inputs) if inputs.len() > SMALL_LOAD);
        let mut reply = apply(&mut self.head, at, client, &input, recorder);
        let mut resp3_reply = None;
        if self.head.clients().get(client).is_some_and(|client| client.protocol == Protocol::Resp3) {
            resp3_reply = reply.clone();
            reply = reply.map(Reply::into_resp2);
        }
        let woken = self.head.take_woken();
        self.entries.push(Entry {
            at,
            client,
            input,
            reply,
            resp3_reply,
            woken,
            pushed: self.head.take_pushed(),
        });
        self.checkpoints.offer(self.entries.len(), &self.head);
        let is_slow = is_bulk || self.head.has_toiled_since(work_before);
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
        let done = target.min(*count + FILL_SLICE);
        fill(&mut self.head, *client, key, *count..done);
        *count = done;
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

    /// How many entries [`Self::engine_after`] has to run again.
    pub fn entries_to_replay(&self, count: usize) -> usize {
        count - self.checkpoints.latest_within(count).0
    }

    /// An entry with its recording, and the engine on either side of it.
    pub fn open(&self, index: usize) -> Rc<OpenedEntry> {
        match self.slow_entries.iter().find(|opened| opened.index == index) {
            Some(kept) => Rc::clone(kept),
            None => Rc::new(self.replay(index)),
        }
    }

    fn replay(&self, index: usize) -> OpenedEntry {
        let entry = &self.entries[index];
        let before = self.engine_after(index);
        // These have no steps, and a checkpoint spares running them again.
        if matches!(entry.input, Input::Fill { .. } | Input::Dump(_)) {
            return OpenedEntry {
                index,
                recording: Recording::default(),
                before,
                after: self.engine_after(index + 1),
            };
        }
        let mut after = before.clone();
        let recorder = Recorder::on();
        entry.replay(&mut after, &recorder);
        OpenedEntry { index, recording: recorder.finish(&after), before, after }
    }
}

impl Entry {
    fn replay(&self, engine: &mut Engine, recorder: &Recorder) {
        apply(engine, self.at, self.client, &self.input, recorder);
        engine.take_woken();
        engine.take_pushed();
    }
}

/// Returns the reply, if the input is a command that has had one.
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
            heights.p = *p;
            heights.chosen = *next_height;
        }
        Input::Load(inputs) => {
            for input in inputs {
                match input {
                    Input::Command(argv) => _ = engine.call_as(client, argv),
                    _ => _ = apply(engine, at, client, input, &Recorder::off()),
                }
            }
        }
        Input::Dump(file) => engine.load_dump(file),
        Input::Fill { key, count } => fill(engine, client, key, 0..*count),
        Input::Unreadable(_) | Input::Wait => {}
    }
    None
}

/// The ZADDs that add these members of a fill.
pub fn fill_commands(key: &[u8], members: std::ops::Range<u32>) -> impl Iterator<Item = Argv> {
    let end = members.end;
    members.step_by(FILL_BATCH as usize).map(move |from| {
        let mut argv = vec![b"ZADD".to_vec(), key.to_vec()];
        for number in from..end.min(from + FILL_BATCH) {
            argv.push((10 * number).to_string().into_bytes());
            argv.push(format!("user:{number}").into_bytes());
        }
        argv
    })
}

fn fill(engine: &mut Engine, client: ClientId, key: &[u8], members: std::ops::Range<u32>) {
    for argv in fill_commands(key, members) {
        engine.call_as(client, &argv);
        // Its thousands of commands are in no console, so a subscriber's or a monitor's is spared them too.
        engine.take_pushed();
    }
}
