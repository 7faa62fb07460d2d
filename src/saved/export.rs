//! A journal as commands for real redis-cli, which has one client, its own clock and its own luck.
//!
//! Commands that do the same anywhere are kept, and run on a second engine. Whatever that engine then
//! has differently is written out at the end.

use crate::console::print;
use crate::engine::commands::{self, Answer, COMMANDS, Command, Flag};
use crate::engine::{Argv, DATABASES, Engine, KeyData, Millis, Reply};
use crate::journal::{Input, Journal, fill_commands};
use crate::trace::Kind;

const BATCH: usize = 100;

struct Script {
    text: String,
    shadow: Engine,
    database: u8,
}

fn words(words: &[&[u8]]) -> Argv {
    words.iter().map(|word| word.to_vec()).collect()
}

/// Whether it reads or writes keys, and would do the same to them on any server at any time.
fn is_portable(command: &Command, argv: &Argv) -> bool {
    let names_a_date =
        argv.iter().any(|word| word.eq_ignore_ascii_case(b"EXAT") || word.eq_ignore_ascii_case(b"PXAT"));
    if command.runs_script() {
        command.takes_source()
            && !names_a_date
            && argv.get(1).is_some_and(|source| is_portable_script(source))
    } else if command.has(Flag::Write) {
        command.is_portable && !command.has(Flag::Blocking) && !names_a_date
    } else {
        command.has(Flag::ReadOnly)
    }
}

/// It goes by the words in the source. A script that is wrongly left out still has its keys written.
fn is_portable_script(source: &[u8]) -> bool {
    let source = String::from_utf8_lossy(source).to_ascii_uppercase().replace('"', "'");
    let unportable =
        COMMANDS.iter().filter(|command| !command.is_portable || command.answer != Answer::Exact);
    let mut words = unportable.map(Command::first_word).chain(["EXAT", "PXAT"]);
    !source.contains("RANDOM") && !words.any(|word| source.contains(&format!("'{word}'")))
}

impl Script {
    fn emit(&mut self, database: u8, argv: &Argv) {
        if std::mem::replace(&mut self.database, database) != database {
            self.emit(database, &words(&[b"SELECT", database.to_string().as_bytes()]));
        }
        self.shadow.call(argv);
        self.text += &(print::command(argv) + "\n");
    }

    fn offer(&mut self, database: u8, argv: &Argv) {
        let Some(command) = commands::find(argv) else { return };
        let is_kept = is_portable(command, argv);
        if is_kept && !matches!(self.shadow.clone().call(argv), Reply::Error(_)) {
            self.emit(database, argv);
        }
    }

    fn rebuild(&mut self, database: u8, key: &KeyData, now: Millis) {
        let (name, is_scored) = (&key.name[..], key.kind == Kind::ZSet);
        let command: &[u8] = match key.kind {
            Kind::Text => b"SET",
            Kind::List => b"RPUSH",
            Kind::Set => b"SADD",
            Kind::ZSet => b"ZADD",
            Kind::Hash => b"HSET",
        };
        for batch in key.elements.chunks(BATCH) {
            let pairs = batch.iter().map(|element| [Some(&element.name), element.value.as_ref()]);
            let parts = pairs
                .flat_map(|[name, value]| if is_scored { [value, name] } else { [name, value] })
                .flatten();
            self.emit(
                database,
                &words(&[command, name]).into_iter().chain(parts.map(|part| part.to_vec())).collect(),
            );
        }
        let left = |deadline: Millis| (deadline - now).max(1).to_string();
        for (field, deadline) in
            key.elements.iter().filter_map(|element| Some((&element.name, element.deadline?)))
        {
            self.emit(
                database,
                &words(&[b"HPEXPIRE", name, left(deadline).as_bytes(), b"FIELDS", b"1", field]),
            );
        }
        key.expires_at
            .inspect(|deadline| self.emit(database, &words(&[b"PEXPIRE", name, left(*deadline).as_bytes()])));
    }
}

#[inline(never)]
pub fn for_redis_cli(journal: &Journal, now: Millis) -> String {
    let (mut script, head) =
        (Script { text: String::new(), shadow: Engine::new(0, now), database: 0 }, journal.head());
    // Each client's database, and its open transaction.
    let mut clients: Vec<(u32, u8, Vec<&Argv>)> = Vec::new();
    for entry in journal.entries() {
        let known = clients.iter().position(|(id, ..)| *id == entry.client.0);
        let (_, database, queue) = match known {
            Some(nth) => &mut clients[nth],
            None => clients.push_mut((entry.client.0, 0, Vec::new())),
        };
        let commands: Vec<&Argv> = match (&entry.input, &entry.reply) {
            (Input::Command(argv), Some(Reply::Status(status))) if status == "QUEUED" => {
                queue.push(argv);
                continue;
            }
            (Input::Command(argv), reply)
                if argv[0].eq_ignore_ascii_case(b"EXEC") || argv[0].eq_ignore_ascii_case(b"DISCARD") =>
            {
                queue.drain(..).filter(|_| matches!(reply, Some(Reply::Array(_)))).collect()
            }
            (Input::Command(argv), _) => vec![argv],
            (Input::Load(inputs), _) => inputs
                .iter()
                .filter_map(|input| if let Input::Command(argv) = input { Some(argv) } else { None })
                .collect(),
            (Input::Fill { key, count }, _) => {
                fill_commands(key, 0..*count).for_each(|argv| script.offer(*database, &argv));
                continue;
            }
            _ => continue,
        };
        for argv in commands {
            match &argv[..] {
                [name, number] if name.eq_ignore_ascii_case(b"SELECT") => {
                    *database = String::from_utf8_lossy(number)
                        .parse()
                        .ok()
                        .filter(|number| *number < DATABASES)
                        .unwrap_or(*database)
                }
                _ => script.offer(*database, argv),
            }
        }
    }
    for database in 0..DATABASES {
        let (wanted, held) =
            (head.database(database).snapshot(), script.shadow.database(database).snapshot());
        // A key with a deadline is always written anew, since it may expire during the replay.
        let is_right = |key: &KeyData, among: &[KeyData]| {
            among.binary_search_by(|other| other.name.cmp(&key.name)).is_ok_and(|at| among[at] == *key)
                && key.expires_at.is_none()
                && key.elements.iter().all(|element| element.deadline.is_none())
        };
        held.iter()
            .filter(|key| !is_right(key, &wanted))
            .for_each(|key| script.emit(database, &words(&[b"DEL", &key.name])));
        wanted.iter().filter(|key| !is_right(key, &held)).for_each(|key| script.rebuild(database, key, now));
    }
    script.text
}
