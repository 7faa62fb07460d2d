//! Whether a reply is as the note has it and, if not, whether that is the note's fault.

use super::keys::{self, Use};
use super::printed::Printed;
use super::shelf::{Inheritance, Shelf};
use super::sorting::Call;
use super::trial::Trial;
use crate::console::print::{self, Script};
use crate::engine::commands::{self, Answer, Command, Group};
use crate::engine::{Argv, Engine, Keyspace, Reply};
use crate::trace::{ClientId, Kind};
use crate::words::{Phrase, phrase};

const MAX_QUOTED_REPLY_BYTES: usize = 2000;
/// Each encoding of today's, with those that older versions give for the same data.
const OLDER_ENCODINGS: [(&str, &[&str]); 3] = [
    ("listpack", &["ziplist", "zipmap", "quicklist", "linkedlist"]),
    ("quicklist", &["linkedlist"]),
    ("embstr", &["raw"]),
];
/// Errors that come of missing data, and not of the command's words.
const DATA_ERRORS: [&str; 6] = [
    "no such key",
    "NOSCRIPT",
    "could not decode requested zset member",
    "index out of range",
    "NOGROUP",
    "requires the key to exist",
];

pub enum Verdict {
    Fine,
    /// An error that the note does not print.
    Refused(Phrase),
    Differs(Phrase),
    Unchecked(Phrase),
    OlderVersion(Phrase),
}

/// A call that has had its reply.
pub struct Answered<'a> {
    call: &'a Call,
    reply: &'a Reply,
    /// As the call found it.
    keyspace: &'a Keyspace,
    /// Those that it carried out: the call itself, none if it was queued, or a whole transaction.
    pub commands: Vec<Argv>,
}

impl<'a> Answered<'a> {
    pub fn new(call: &'a Call, before: &'a Engine, client: ClientId, reply: &'a Reply) -> Self {
        let transaction = before.clients().get(client).and_then(|client| client.transaction.as_ref());
        let commands = match (transaction, reply) {
            (Some(transaction), Reply::Array(_)) => transaction.queue.iter().cloned().collect(),
            (Some(_), Reply::Status(_)) => Vec::new(),
            _ => vec![call.words.clone()],
        };
        Self { call, reply, keyspace: before.database(before.selected(client)), commands }
    }

    pub fn verdict(&self, trial: &Trial, inheritance: &Inheritance, shelf: &Shelf) -> Verdict {
        let error = first_error(self.reply);
        let printed = self.call.printed.as_ref();
        if printed.is_some_and(|printed| {
            printed.agrees(self.reply, self.any(|command| command.answer == Answer::Unordered))
        }) {
            return Verdict::Fine;
        }
        let printed = printed.filter(|printed| printed.is_surely_reply);
        if error.is_none() && printed.is_some() && self.any(Command::publishes) {
            return Verdict::Unchecked(phrase!("notes.unseen_subscriber"));
        }
        if error.is_none() && (printed.is_none() || self.varies()) {
            return Verdict::Fine;
        }

        let is_about_data = error.is_none_or(|error| {
            self.any(Command::runs_script) || DATA_ERRORS.iter().any(|own| error.contains(own))
        });
        if is_about_data && let Some(why) = self.doubt(printed, trial, inheritance, shelf) {
            return Verdict::Unchecked(why);
        }
        if let Some(name) = error.and_then(|error| self.unknown_setting(error)) {
            return Verdict::Unchecked(phrase!("notes.lacking", name));
        }
        let output =
            print::start_of_reply(self.reply, Script::Readable, MAX_QUOTED_REPLY_BYTES).replace('\n', " ⏎ ");
        let Some(printed) = printed else { return Verdict::Refused(phrase!("notes.refused", output)) };
        if self.is_older_encoding(printed) {
            return Verdict::OlderVersion(phrase!("notes.older", printed = printed.text, output));
        }
        let name = String::from_utf8_lossy(&self.call.words[0]).to_ascii_uppercase();
        Verdict::Differs(phrase!("note.differs", name, printed = printed.text, output))
    }

    fn any(&self, holds: impl Fn(&Command) -> bool) -> bool {
        self.commands.iter().filter_map(|argv| commands::find(argv)).any(holds)
    }

    /// With luck, the clock or the server.
    fn varies(&self) -> bool {
        let draws = |argv: &Argv| {
            let source =
                argv.get(1).map(|source| String::from_utf8_lossy(source).to_lowercase()).unwrap_or_default();
            ["random", "randmember", "spop", "time", "ttl", "xadd"].iter().any(|word| source.contains(word))
        };
        self.commands.iter().any(|argv| commands::find(argv).is_some_and(|command| command.varies(argv)))
            || (self.any(Command::takes_source) && self.commands.iter().any(draws))
    }

    /// Why the reply may rest on data that the note never makes.
    fn doubt(
        &self,
        printed: Option<&Printed>,
        trial: &Trial,
        inheritance: &Inheritance,
        shelf: &Shelf,
    ) -> Option<Phrase> {
        let has_unseen_name =
            printed.is_some_and(|printed| printed.names().any(|name| !shelf.has_word(&name)));
        for (key, usage) in self.commands.iter().flat_map(keys::uses) {
            let found = self.keyspace.key_info(key);
            let is_blocks_own = trial.written.contains(key);
            let is_never_made = found.is_none() && !is_blocks_own && !shelf.has_made(key);
            // A string is all that its last SET says, but a collection may have had members before the note's.
            let may_hold_more = inheritance.has_taken(key)
                && found.is_some_and(|found| {
                    found.kind != Kind::Text || (shelf.is_from_further_up(key) && !is_blocks_own)
                });
            let is_unsure = match usage {
                Use::Builds => false,
                Use::Clears => !is_blocks_own,
                Use::Reads => {
                    is_never_made
                        || (may_hold_more
                            && has_unseen_name
                            && !self.any(|command| command.group == Group::Generic))
                }
            };
            if is_unsure || trial.unknown.contains(key) {
                return Some(phrase!("notes.unchecked", key = print::readable(key)));
            }
        }
        let surveys = self.commands.iter().any(keys::reaches_any_key) && !self.any(Command::takes_source);
        surveys.then(|| phrase!("notes.unchecked_keys"))
    }

    /// A real server has hundreds of settings, and zscope only those that change its pictures.
    fn unknown_setting(&self, error: &str) -> Option<String> {
        let is_about_server = self.any(|command| matches!(command.group, Group::Server | Group::Connection));
        let is_lacking =
            ["Unknown option", "in zscope it can only be", "No such client", "AUTH <password>", "WRONGPASS"]
                .iter()
                .any(|own| error.contains(own));
        let words = &self.call.words;
        (is_lacking && is_about_server)
            .then(|| print::command(&words[..words.len().saturating_sub(1).clamp(1, 3)]))
    }

    fn is_older_encoding(&self, printed: &Printed) -> bool {
        let (Some(today), [older]) = (self.reply.text(), &printed.values[..]) else { return false };
        let is_set = keys::uses(&self.call.words)
            .iter()
            .any(|(key, _)| self.keyspace.key_info(key).is_some_and(|info| info.kind == Kind::Set));
        // Before 7.2, a set was never a listpack.
        let was_hashtable = is_set && today == "listpack" && older == "hashtable";
        let is_listed =
            OLDER_ENCODINGS.iter().any(|(own, olders)| *own == today && olders.contains(&older.as_str()));
        self.any(|command| command.name == "OBJECT ENCODING") && (was_hashtable || is_listed)
    }
}

/// Also one among the replies of a transaction.
fn first_error(reply: &Reply) -> Option<&str> {
    match reply {
        Reply::Error(error) => Some(error),
        _ => reply.items().iter().find_map(first_error),
    }
}
