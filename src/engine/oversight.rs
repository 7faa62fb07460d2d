//! How an operator sees what clients send: MONITOR's lines, and the slow log.

use std::collections::VecDeque;
use std::rc::Rc;

use super::channels::DELIVERY_FUEL;
use super::commands::{Args, Command, Flag};
use super::context::{Context, Via};
use super::limits::Limit;
use super::quoting::ESCAPES;
use super::{Argv, Engine, Millis, Reply};
use crate::structures::Bytes;
use crate::trace::ClientId;

/// The slow log keeps so much of a command.
const MOST_WORDS: usize = 32;
const MOST_BYTES: usize = 128;
/// Whatever `slowlog-max-len` says, since a write to a clone of the engine copies the list.
const MOST_ENTRIES: i64 = 10_000;

/// There is no network, so this stands where Redis has `ip:port`.
pub(super) fn address(id: ClientId) -> String {
    format!("client:{}", id.0)
}

#[derive(Clone, Default)]
pub struct SlowLog {
    /// The newest first.
    pub entries: VecDeque<Rc<SlowCommand>>,
    next_id: i64,
}

pub struct SlowCommand {
    pub id: i64,
    pub at: Millis,
    /// Where Redis has microseconds. The engine reads no clock, so it counts: about 1 for each element
    /// that the command was given, went through, added, removed or returned.
    pub work: i64,
    pub argv: Argv,
    /// `None` for a script.
    pub client: Option<ClientId>,
    pub client_name: Bytes,
}

impl Engine {
    pub fn slow_log(&self) -> &SlowLog {
        &self.slow_log
    }
}

impl Context<'_> {
    /// The request's work so far, in the slow log's unit.
    #[inline]
    pub(super) fn elements_so_far(&self) -> u64 {
        self.effort.elements() + self.elements_changed
    }

    /// Called when a command has run. `elements` is the work that it took.
    #[inline]
    pub(super) fn log_if_slow(&mut self, command: &Command, argv: Args, elements: u64) {
        let work = (elements + argv.len() as u64) as i64;
        let threshold = self.engine.limits.get(Limit::SlowerThan);
        if work >= threshold && threshold >= 0 && !command.has(Flag::SkipSlowlog) && self.wait.is_none() {
            self.log_as_slow(command, argv, work);
        }
    }

    #[cold]
    fn log_as_slow(&mut self, command: &Command, argv: Args, work: i64) {
        let client = if self.via == Via::Script { None } else { Some(self.client) };
        let named = client.and_then(|id| self.engine.clients.get(id));
        let entry = SlowCommand {
            id: self.engine.slow_log.next_id,
            at: self.engine.now,
            work,
            argv: abridged(&without_passwords(command, argv)),
            client,
            client_name: named.map(|client| client.name.clone()).unwrap_or_default(),
        };
        let most = self.engine.limits.get(Limit::SlowLogLength).min(MOST_ENTRIES);
        let log = Rc::make_mut(&mut self.engine.slow_log);
        log.next_id += 1;
        log.entries.push_front(Rc::new(entry));
        log.entries.truncate(most as usize);
    }

    #[inline]
    pub(super) fn show_to_monitors(&mut self, command: &Command, argv: Args) {
        // A command that has waited was shown when it came.
        if !self.engine.clients.monitors.is_empty() && !command.has(Flag::Admin) && self.via != Via::Waking {
            self.send_line(&without_passwords(command, argv));
        }
    }

    #[cold]
    fn send_line(&mut self, argv: Args) {
        let monitors = self.engine.clients.monitors.clone();
        // A byte may take four to print.
        let bytes: u64 = argv.iter().map(|word| 4 * word.len() as u64 + 3).sum();
        if self.effort.spend((bytes + DELIVERY_FUEL) * monitors.len() as u64).is_err() {
            return;
        }
        let now = self.engine.now;
        let sender = if self.via == Via::Script { "lua".into() } else { address(self.client) };
        let mut line = format!("{}.{:03}000 [{} {sender}]", now / 1000, now % 1000, self.database);
        for word in argv {
            append_quoted(&mut line, word);
        }
        for id in monitors {
            self.engine.clients.push(id, Reply::Status(line.clone()));
        }
    }
}

fn append_quoted(line: &mut String, word: &[u8]) {
    line.push_str(" \"");
    for &byte in word {
        match ESCAPES.iter().find(|(_, escaped)| *escaped == byte) {
            Some((letter, _)) => line.extend(['\\', char::from(*letter)]),
            None if (b' '..=b'~').contains(&byte) => line.push(char::from(byte)),
            None => line.push_str(&format!("\\x{byte:02x}")),
        }
    }
    line.push('"');
}

/// The user and the password follow the word AUTH, in that command and in HELLO.
fn without_passwords<'a>(command: &Command, argv: Args<'a>) -> Vec<&'a [u8]> {
    let mut words = argv.to_vec();
    if command.has(Flag::NoAuth)
        && let Some(place) = argv.iter().position(|word| word.eq_ignore_ascii_case(b"AUTH"))
    {
        for word in words.iter_mut().skip(place + 1).take(2) {
            *word = b"(redacted)";
        }
    }
    words
}

fn abridged(argv: Args) -> Argv {
    let kept = if argv.len() > MOST_WORDS { MOST_WORDS - 1 } else { argv.len() };
    let mut words = Argv::new();
    for word in &argv[..kept] {
        let (start, rest) = word.split_at(word.len().min(MOST_BYTES));
        let remark = if rest.is_empty() { String::new() } else { format!("... ({} more bytes)", rest.len()) };
        words.push([start, remark.as_bytes()].concat());
    }
    if kept < argv.len() {
        words.push(format!("... ({} more arguments)", argv.len() - kept).into_bytes());
    }
    words
}
