//! A journal's commands as one client would have sent them, in the order in which they ran.

use std::collections::BTreeMap;

use crate::engine::{Argv, DATABASES, Reply};
use crate::journal::{Input, Journal, fill_commands};

#[derive(Default)]
struct Client<'a> {
    database: u8,
    /// The commands of its open transaction.
    queued: Vec<&'a Argv>,
}

/// `visit` gets each command with the database that it ran in. A transaction's come at its EXEC.
pub fn for_each_command(journal: &Journal, mut visit: impl FnMut(u8, &Argv)) {
    let mut clients = BTreeMap::new();
    for entry in journal.entries() {
        let client: &mut Client = clients.entry(entry.client).or_default();
        match &entry.input {
            Input::Command(argv) => match &entry.reply {
                Some(Reply::Status(status)) if status == "QUEUED" => client.queued.push(argv),
                Some(Reply::Array(_)) if is_named(argv, "EXEC") => {
                    for argv in std::mem::take(&mut client.queued) {
                        client.run(argv, &mut visit);
                    }
                }
                _ if is_named(argv, "EXEC") || is_named(argv, "DISCARD") => client.queued.clear(),
                _ if is_named(argv, "RESET") || is_named(argv, "QUIT") => *client = Client::default(),
                _ => client.run(argv, &mut visit),
            },
            Input::Load(inputs) => {
                for input in inputs {
                    if let Input::Command(argv) = input {
                        client.run(argv, &mut visit);
                    }
                }
            }
            Input::Fill { key, count } => {
                for argv in fill_commands(key, 0..*count) {
                    client.run(&argv, &mut visit);
                }
            }
            Input::HangUp => *client = Client::default(),
            _ => {}
        }
    }
}

impl Client<'_> {
    fn run(&mut self, argv: &Argv, visit: &mut impl FnMut(u8, &Argv)) {
        if !is_named(argv, "SELECT") {
            visit(self.database, argv);
        } else if let [_, number] = &argv[..]
            && let Ok(database @ ..DATABASES) = String::from_utf8_lossy(number).parse()
        {
            self.database = database;
        }
    }
}

fn is_named(argv: &Argv, name: &str) -> bool {
    argv.first().is_some_and(|word| word.eq_ignore_ascii_case(name.as_bytes()))
}
