//! The one line that stands for a block until it is opened.

use super::keys;
use super::trial::Trial;
use crate::console::print;
use crate::engine::commands::{self, Flag, Role};
use crate::engine::{Argv, Engine, Reply, Usage};
use crate::scene::describe_key;
use crate::trace::Kind;
use crate::words::{Phrase, grouped, phrase};

/// Of a name or a value. The page cuts the whole line to its width.
const MOST_CHARS: usize = 48;

#[derive(Clone)]
pub struct Headline {
    pub title: Phrase,
    pub text: Phrase,
    pub is_fault: bool,
    pub has_repair: bool,
}

impl Headline {
    /// `None` if nothing ran.
    pub(super) fn of(trial: &Trial) -> Option<Self> {
        if let Some(fault) = &trial.first_fault {
            let title = phrase!(
                if fault.is_refusal { "notes.line_fails" } else { "notes.line_differs" },
                line = fault.line
            );
            return Some(Self {
                title,
                text: fault.why.clone(),
                is_fault: true,
                has_repair: fault.has_repair,
            });
        }
        let (argv, reply) = trial.last.as_ref()?;
        let last_key =
            trial.sent.iter().chain([argv]).rev().find_map(|argv| Some(keys::uses(argv).first()?.0));
        let holding = last_key.map(|key| holding(trial, key));
        let text = match (answer(argv, reply.as_ref(), last_key.is_none()), holding) {
            (Some(answer), _) if keys::uses(argv).len() > 1 => answer,
            (Some(answer), Some(holding)) => phrase!("notes.both", answer, holding),
            (answer, holding) => answer.or(holding)?,
        };
        let title = phrase!("notes.commands", count = trial.command_count);
        Some(Self { title, text, is_fault: false, has_repair: false })
    }
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// What the last command found, if it is one that asks.
fn answer(argv: &Argv, reply: Option<&Reply>, is_all_there_is: bool) -> Option<Phrase> {
    let command = commands::find(argv);
    let name = command.map_or_else(|| print::readable(&argv[0]), |command| command.name.into());
    let Some(reply) = reply else { return Some(phrase!("notes.waits", name)) };
    let asks = command.is_none_or(|command| !command.has(Flag::Write) || command.role == Role::Pop);
    let says_something = *reply != Reply::ok() && (asks || matches!(reply, Reply::Error(_)));
    (says_something || is_all_there_is)
        .then(|| phrase!("notes.answer", name, reply = clipped(&print::plain(reply))))
}

/// What a key holds at the end.
fn holding(trial: &Trial, name: &[u8]) -> Phrase {
    let key = clipped(&print::readable(name));
    let found = (0..)
        .zip(trial.engine.databases())
        .find_map(|(number, keyspace)| Some((number, keyspace.key_info(name)?)));
    let Some((database, info)) = found else {
        let was_there = trial.written.contains(name);
        return phrase!(if was_there { "notes.gone" } else { "notes.empty" }, key);
    };
    let ask = |words: &[&str]| ask(&trial.engine, database, name, words);
    let count = grouped(info.len);
    match (info.kind, info.usage) {
        (Kind::ZSet, Usage::Places) => phrase!("notes.places", key, count),
        (Kind::ZSet, _)
            if ask(&["ZRANGE", "0", "0", "WITHSCORES"]).items().get(1)
                != ask(&["ZRANGE", "-1", "-1", "WITHSCORES"]).items().get(1) =>
        {
            phrase!("notes.ranking", key, count, name = clipped(&print::plain(&ask(&["ZRANGE", "-1", "-1"]))))
        }
        (Kind::Text, Usage::Bits) => phrase!("notes.bits", key, count = print::plain(&ask(&["BITCOUNT"]))),
        (Kind::Text, _) => match ask(&["PFCOUNT"]) {
            Reply::Int(count) => phrase!("notes.sketch", key, count),
            _ => {
                phrase!("notes.string", key, value = clipped(&print::brief(&ask(&["GETRANGE", "0", "200"]))))
            }
        },
        _ => phrase!("notes.holds", key, kind = describe_key(&info)),
    }
}

/// Sends a copy the command, with the key after its name.
fn ask(engine: &Engine, database: u8, key: &[u8], words: &[&str]) -> Reply {
    let mut copy = engine.clone();
    let asker = crate::trace::ClientId(u32::MAX);
    copy.call_as(asker, &["SELECT", &database.to_string()]);
    let mut argv: Argv = words.iter().map(|word| word.as_bytes().to_vec()).collect();
    argv.insert(1, key.to_vec());
    copy.call_as(asker, &argv)
}
