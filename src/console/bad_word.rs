//! Which word of a failed command is at fault. Redis's errors do not say.
//!
//! It is found by trial on an empty engine: the word to blame is the one whose mending makes the error go.

use crate::engine::commands::{self, Command, Group};
use crate::engine::{Argv, Engine, Keyspace, Reply};
use crate::trace::Kind;

/// A longer command was made by a program.
const MOST_WORDS: usize = 40;
/// A longer word could make a trial allocate much, as SETBIT's offset does.
const LONGEST_TRIED: usize = 6;

/// Its place in the command. `keyspace` is the one that the command ran on.
pub fn bad_word(argv: &Argv, error: &str, keyspace: &Keyspace) -> Option<usize> {
    let Some(command) = commands::find(argv) else {
        return Some(usize::from(error.contains("unknown subcommand"))).filter(|place| *place < argv.len());
    };
    if argv.len() > MOST_WORDS || command.runs_script() || !command.takes(argv.len()) {
        return None;
    }
    let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
    let keys = command.keys.of(&words).unwrap_or_default();
    let is_key = |place: &usize| keys.iter().any(|key| std::ptr::eq(*key, words[*place]));
    let (key_places, others): (Vec<usize>, Vec<usize>) = (command.words()..argv.len()).partition(is_key);

    if error.starts_with("WRONGTYPE") {
        let kind_of = |place: usize| keyspace.key_info(&argv[place]).map(|key| key.kind);
        let has_other_kind =
            |place: &&usize| kind_of(**place).is_some_and(|kind| Some(kind) != wanted_kind(command));
        return key_places.iter().find(has_other_kind).copied();
    }
    if command.group == Group::Bitmap || command.group == Group::String {
        let is_large =
            |place: &usize| argv[*place].len() > LONGEST_TRIED && argv[*place].iter().all(u8::is_ascii_digit);
        if others.first().is_some_and(is_large)
            || (command.group == Group::Bitmap && others.iter().any(is_large))
        {
            return None;
        }
    }
    if error_of(argv).as_deref() != Some(error) {
        // It is the data that is wrong, as when INCR meets a word.
        return key_places.first().copied().filter(|_| others.is_empty());
    }
    if error == "ERR syntax error" {
        let is_sound = |len: &usize| error_of(&argv[..*len]).is_none();
        return (command.words()..argv.len()).rfind(is_sound);
    }
    // All the values are made sound, and are then put back one by one until the error returns.
    let values: Vec<usize> =
        others.into_iter().filter(|place| !is_keyword_of(command, &argv[*place])).collect();
    let sound: &[u8] = if error.contains("string range") { b"-" } else { b"1" };
    let mut trial = argv.clone();
    for place in &values {
        trial[*place] = sound.to_vec();
    }
    let fails_alike = |trial: &Argv| error_of(trial).as_deref() == Some(error);
    if fails_alike(&trial) {
        return None;
    }
    values.into_iter().find(|place| {
        trial[*place].clone_from(&argv[*place]);
        fails_alike(&trial)
    })
}

fn is_keyword_of(command: &Command, word: &[u8]) -> bool {
    let mut parts = command.syntax.split(|c: char| !c.is_alphabetic()).filter(|part| !part.is_empty());
    parts.any(|part| commands::is_keyword(part) && part.as_bytes().eq_ignore_ascii_case(word))
}

fn error_of(argv: &[Vec<u8>]) -> Option<String> {
    if let Reply::Error(error) = Engine::new(1, super::EPOCH).call(argv) { Some(error) } else { None }
}

fn wanted_kind(command: &Command) -> Option<Kind> {
    match command.group {
        Group::SortedSet | Group::Geo => Some(Kind::ZSet),
        Group::Set => Some(Kind::Set),
        Group::List => Some(Kind::List),
        Group::Hash => Some(Kind::Hash),
        Group::Stream => Some(Kind::Stream),
        Group::String | Group::Bitmap => Some(Kind::Text),
        _ => None,
    }
}
