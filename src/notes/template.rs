//! Telling how a command is written, as in `ZADD key score member [score member ...]`, from a use of it.

use crate::engine::commands::{self, is_keyword};
use crate::engine::{Argv, Engine, Reply};

/// What manuals call a key, beside the names in the command table.
const KEY_NAMES: [&str; 10] =
    ["key", "keyname", "source", "src", "destination", "dest", "dst", "destkey", "键", "键名"];
/// Names of values that no one would give a real one.
const OTHER_NAMES: [&str; 20] = [
    "name",
    "val",
    "n",
    "num",
    "number",
    "ttl",
    "time",
    "timeout",
    "start",
    "end",
    "min",
    "max",
    "值",
    "字段",
    "成员",
    "元素",
    "分数",
    "数量",
    "秒数",
    "过期时间",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Template {
    /// It has brackets, dots or a name where a number must stand, and cannot run.
    Surely,
    /// `SET key value` would run, and is a use if real commands stand beside it.
    ByItself,
}

/// `source` is the line as it is written, with its quotes.
pub fn recognise(argv: &Argv, source: &str) -> Option<Template> {
    let words: Vec<String> = argv.iter().map(|word| String::from_utf8_lossy(word).into_owned()).collect();
    let unquoted: Vec<&str> =
        words[1..].iter().map(String::as_str).filter(|word| is_unquoted(word, source)).collect();
    if has_syntax_marks(&unquoted) {
        return Some(Template::Surely);
    }
    let Some(command) = commands::find(argv) else {
        let names_key = words.get(1).is_some_and(|word| is_named(word, &KEY_NAMES));
        return names_key.then_some(Template::Surely);
    };
    let arguments = &words[command.words()..];
    if arguments.is_empty() {
        return (!command.takes(words.len())).then_some(Template::Surely);
    }

    let in_syntax = command.syntax.split(|c: char| !c.is_ascii_alphabetic());
    let (keywords, mut names): (Vec<&str>, Vec<&str>) = in_syntax.partition(|word| is_keyword(word));
    names.extend(KEY_NAMES.iter().chain(&OTHER_NAMES));
    let values: Vec<&String> = arguments.iter().filter(|word| !keywords.contains(&word.as_str())).collect();
    let is_name = |word: &&String| is_named(word, &names) && unquoted.contains(&word.as_str());
    let (first, rest) = values.split_first()?;
    let starts_with_name =
        is_named(first, &KEY_NAMES) || (command.syntax.starts_with(first.as_str()) && first.len() > 2);

    let has_names = (starts_with_name || is_name(first)) && rest.iter().any(is_name);
    let ends_in_names = !rest.is_empty() && rest.iter().all(is_name);
    if (has_names || ends_in_names || (starts_with_name && rest.is_empty())) && fails_anywhere(argv) {
        return Some(Template::Surely);
    }
    let is_numbered = values.iter().any(|word| word.ends_with(|c: char| c.is_ascii_digit()));
    (starts_with_name && rest.iter().all(is_name) && !is_numbered).then_some(Template::ByItself)
}

fn is_unquoted(word: &str, source: &str) -> bool {
    source.split_whitespace().any(|written| written == word)
}

fn has_syntax_marks(words: &[&str]) -> bool {
    // `[a` is the end of a range, and `[1,2]` a value.
    let opens =
        |word: &&str| word.starts_with('[') && word.trim_start_matches('[').starts_with(char::is_alphabetic);
    let has_option = words
        .iter()
        .position(opens)
        .is_some_and(|first| words[first..].iter().any(|word| word.ends_with(']')));
    let is_mark = |word: &&str| {
        let is_dots = word.trim_end_matches(']').ends_with("...") || word.contains('…');
        let is_choice = word.contains('|') && word.split('|').all(is_keyword);
        let is_hole = word
            .strip_prefix('{')
            .and_then(|rest| rest.strip_suffix('}'))
            .is_some_and(|name| is_named(name, &KEY_NAMES));
        is_dots || is_choice || is_hole
    };
    let has_hole = words
        .iter()
        .position(|word| word.starts_with('<'))
        .is_some_and(|first| words[first..].iter().any(|word| word.ends_with('>') && !word.contains("</")));
    has_option || has_hole || words.iter().any(is_mark)
}

/// Whether it starts with one of the names and has no other, as `KEY_NAME` and `score1` do.
fn is_named(word: &str, names: &[&str]) -> bool {
    let lower = word.to_lowercase();
    let mut parts = lower.trim_end_matches(|c: char| c.is_ascii_digit()).split(['_', '-']);
    let is_known = |part: &str| !part.is_empty() && names.contains(&part);
    parts.next().is_some_and(is_known) && parts.all(|part| is_known(part) || OTHER_NAMES.contains(&part))
}

/// As `set GOOS to linux` has, for Redis.
pub fn has_bad_options(argv: &Argv) -> bool {
    matches!(Engine::new(0, 0).call(argv), Reply::Error(error) if error.contains("syntax error"))
}

/// For its words alone, whatever the data.
fn fails_anywhere(argv: &Argv) -> bool {
    matches!(Engine::new(0, 0).call(argv), Reply::Error(error) if !error.contains("no such key"))
}
