//! Tasks, hand-ins and marking. It trusts nothing in a hand-in but the commands, which it runs again.

mod attempt;
mod cases;
mod hand_in;
mod marking;
mod racing;

use crate::console::{self, EPOCH};
use crate::engine::{Argv, Engine, Reply};
use crate::labs::{self, Refusal};
use crate::saved::Saved;
use crate::words::{Phrase, phrase};
use attempt::Attempt;
pub use hand_in::HandIn;
pub use marking::{Assignment, Row, Sheet};
pub use racing::LAB as RACE_LAB;

/// A `<z-scope>` with a `task`. docs/teaching.md describes its attributes.
#[derive(Clone, Default)]
pub struct Task {
    /// Lua that returns true if the data is right.
    check: String,
    setup: String,
    cases: Vec<String>,
    /// The answer is Lua rather than commands.
    is_script: bool,
    keys: String,
    arguments: String,
    /// How many run the answer at once, if it must hold under every interleaving.
    clients: Option<String>,
}

pub enum Outcome {
    Passed(Phrase),
    /// With the smallest case that fails, if it can be stepped through.
    Failed(Phrase, Option<Box<Saved>>),
    /// The task itself is wrong, whatever the answer.
    Broken(Phrase),
}

impl Task {
    /// The hidden cases count only where a teacher marks.
    pub fn new(attribute: &dyn Fn(&str) -> Option<String>, has_hidden_cases: bool) -> Self {
        let text = |name: &str| attribute(name).unwrap_or_default();
        let mut cases = cases::split(&text("cases"));
        if has_hidden_cases {
            cases.extend(cases::split(&text("hidden-cases")));
        }
        Self {
            check: text("task"),
            setup: text("setup"),
            cases,
            is_script: attribute("script").is_some(),
            keys: text("keys"),
            arguments: text("arguments"),
            clients: attribute("clients"),
        }
    }

    /// Whether a `<z-scope>` has a box for its answer. Any other task is done at the prompt.
    pub fn has_box(attribute: &dyn Fn(&str) -> Option<String>) -> bool {
        attribute("task").is_some()
            && ["cases", "script", "clients"].iter().any(|name| attribute(name).is_some())
    }

    pub fn is_race(&self) -> bool {
        self.clients.is_some()
    }

    pub fn takes_lua(&self) -> bool {
        self.is_script || self.clients.is_some()
    }

    /// `memory_in_use` gives the bytes that the program has allocated.
    pub fn judge(&self, answer: &str, memory_in_use: fn() -> usize) -> Outcome {
        if let Some(why) = self.syntax_error() {
            return Outcome::Broken(why);
        }
        match &self.clients {
            _ if answer.trim().is_empty() => Outcome::Failed(phrase!("task.empty"), None),
            Some(clients) => racing::judge(self, clients, answer),
            None => cases::judge(self, answer, memory_in_use),
        }
    }

    /// For a task that is done at the prompt, where a command may fail and the next put it right.
    pub fn judge_session(&self, commands: &str, memory_in_use: fn() -> usize) -> Outcome {
        let mut attempt = Attempt::new(memory_in_use);
        for statement in console::read(&format!("{}\n{commands}", self.setup)).unwrap_or_default() {
            if let Ok(argv) = statement.argv
                && let Err(why) = attempt.send(argv)
            {
                return Outcome::Failed(why, None);
            }
        }
        match self.holds(&attempt.engine) {
            Ok(true) if self.cases.is_empty() => Outcome::Passed(phrase!("task.passed")),
            Ok(true) => cases::judge(self, commands, memory_in_use),
            Ok(false) | Err(_) => Outcome::Failed(phrase!("task.unmet"), None),
        }
    }

    /// What is wrong with the task's own Lua, if it does not compile or fails on the data that it starts with.
    pub fn problem(&self, commands: &str) -> Option<Phrase> {
        if self.clients.is_some() || !self.cases.is_empty() || self.is_script {
            return self.syntax_error();
        }
        let mut engine = Engine::new(1, EPOCH);
        let statements = console::read(&format!("{}\n{commands}", self.setup)).unwrap_or_default();
        for argv in statements.into_iter().filter_map(|statement| statement.argv.ok()) {
            engine.call(&argv);
        }
        self.holds(&engine).err()
    }

    fn syntax_error(&self) -> Option<Phrase> {
        match Engine::new(1, EPOCH).call(&["SCRIPT", "LOAD", &self.check]) {
            Reply::Error(error) => Some(phrase!("task.broken", error)),
            _ => None,
        }
    }

    fn holds(&self, engine: &Engine) -> Result<bool, Phrase> {
        // As a client of its own, whom no open transaction or SELECT of the answer's can reach.
        match engine.clone().call_as(attempt::EXAMINER, &["EVAL", &self.check, "0"]) {
            Reply::Error(error) => Err(phrase!("task.broken", error)),
            reply => Ok(reply == Reply::Int(1)),
        }
    }

    /// The commands that one use of the answer comes to.
    fn commands_for(&self, answer: &str, arguments: &str) -> Result<Vec<Argv>, Refusal> {
        if self.is_script {
            let arguments = if arguments.is_empty() { &self.arguments } else { arguments };
            return Ok(vec![labs::editor::command(&[answer, &self.keys, arguments].map(String::from))?]);
        }
        let statements = console::read(answer).map_err(|_| phrase!("task.too_much"))?;
        let commands = statements.into_iter().map(|statement| {
            statement.argv.map_err(|text| phrase!("task.unreadable", line = statement.line, text))
        });
        commands.collect()
    }
}
