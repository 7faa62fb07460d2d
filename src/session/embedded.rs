//! A session for a block in someone's page.

use super::Session;
use super::backlog::Task;
use crate::console::{self, EPOCH};
use crate::engine::Reply;
use crate::journal::Input;
use crate::labs::Refusal;
use crate::saved::Start;
use crate::words::phrase;

impl Session {
    /// From a `<z-scope>`'s attributes, with its text as `commands`. Each `setup` runs unseen, in order.
    /// A refusal comes with the session, which then shows what it can.
    pub fn embedded(options: &[(String, String)]) -> (Self, Result<(), Refusal>) {
        let option = |name: &str| options.iter().find(|(own, _)| own == name).map(|(_, text)| &text[..]);
        if let Some(mut lab) = option("lab").and_then(Self::lab) {
            let outcome = lab.set_fields(options);
            return (lab, outcome);
        }
        let seed = crate::labs::SEED.read_whole(option("seed").unwrap_or("1"));
        let start = Start::Journal { seed: seed.clone().unwrap_or(1), time: EPOCH, has_demo: false };
        let mut session =
            Self::new(start, crate::labs::Timeline::new(seed.clone().unwrap_or(1), EPOCH), None);
        session.task = option("task").map(String::from);
        let mut fill = || {
            option("lab").map_or(seed.clone(), |id| Err(phrase!("refusal.no_lab", id)))?;
            let mut setup = Vec::new();
            for (_, text) in options.iter().filter(|(name, _)| name == "setup") {
                setup.extend(
                    session
                        .read(text, EPOCH)?
                        .into_iter()
                        .filter_map(|statement| statement.argv.ok())
                        .map(Input::Command),
                );
            }
            let mut statements = session.read(option("commands").unwrap_or(""), EPOCH)?;
            statements
                .extend(statements.is_empty().then(|| console::Statement::new(1, vec![b"DBSIZE".to_vec()])));
            if !setup.is_empty() {
                session.set_up(setup);
            }
            session
                .accept(statements.into_iter().map(Task::Statement).chain([Task::Show((u32::MAX, u32::MAX))]))
        };
        let outcome = fill();
        (session, outcome)
    }

    /// Whether the data meets the task, which is a Lua predicate.
    pub(super) fn is_solved(&self) -> Option<bool> {
        Some(
            self.timeline.peek(vec![b"EVAL".to_vec(), self.task.clone()?.into(), b"0".to_vec()])
                == Reply::Int(1),
        )
    }
}
