//! An engine on which an answer runs, within bounds, and the lines that would show that run in a widget.

use crate::console::EPOCH;
use crate::engine::{Argv, Engine, Millis, Recorder, Reply};
use crate::journal::Input;
use crate::saved::{Extras, Line, Place, Saved, Start};
use crate::trace::{ClientId, Edition, Level};
use crate::words::{Phrase, phrase};

pub const EXAMINER: ClientId = ClientId(u32::MAX);
const SEED: u32 = 1;
const MOST_COMMANDS: usize = 10_000;
/// In the engine's fuel. One script that never ends burns more.
const MOST_WORK: u64 = 20_000_000;
const MOST_BYTES: usize = 256 << 20;

pub struct Attempt {
    pub engine: Engine,
    lines: Vec<Line>,
    memory_in_use: fn() -> usize,
    memory_at_start: usize,
}

impl Attempt {
    pub fn new(memory_in_use: fn() -> usize) -> Self {
        Self {
            engine: Engine::new(SEED.into(), EPOCH),
            lines: Vec::new(),
            memory_in_use,
            memory_at_start: memory_in_use(),
        }
    }

    /// A command that would block answers as if its time had run out.
    pub fn send(&mut self, argv: Argv) -> Result<Reply, Phrase> {
        let reply = self.engine.call(&argv);
        self.lines.push(Line::Input(Input::Command(argv)));
        let has_grown = (self.memory_in_use)().saturating_sub(self.memory_at_start) > MOST_BYTES;
        if has_grown || self.engine.work() > MOST_WORK || self.lines.len() > MOST_COMMANDS {
            return Err(phrase!("task.too_much"));
        }
        Ok(reply)
    }

    pub fn wait(&mut self, millis: Millis) {
        if millis > 0 {
            let now = self.engine.now() + millis;
            self.engine.advance_to(now, &Recorder::off());
            self.lines.extend([Line::Time(now), Line::Input(Input::Wait)]);
        }
    }

    pub fn into_work(self) -> Box<Saved> {
        Box::new(Saved {
            start: Start::Journal { seed: SEED, time: EPOCH, has_demo: false, edition: Edition::First },
            lines: self.lines,
            extras: Extras { is_clock_stopped: true, level: Some(Level::Data), ..Extras::default() },
            place: Place { command: Place::LAST, step: Place::LAST },
        })
    }
}
