//! Replies and commands as text.

use super::lexer::is_blank;
use super::{command::looks_like_comment, guess, shell};
use crate::engine::quoting::ESCAPES;
use crate::engine::{Reply, Type};

const BRIEF_ITEMS: usize = 12;
const BRIEF_BYTES: usize = 300;

/// How to print text beyond ASCII.
#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    /// As `\xe5\xbc\xa0`, which is what redis-cli does.
    Bytes,
    /// As `张`, where the bytes are valid UTF-8.
    Readable,
}

/// What redis-cli prints on a terminal, without the last newline.
pub fn reply(reply: &Reply, script: Script) -> String {
    start_of_reply(reply, script, usize::MAX)
}

/// It may stop soon after so many bytes.
pub fn start_of_reply(reply: &Reply, script: Script, most: usize) -> String {
    let mut out = String::new();
    write_reply(reply, script, 0, most, &mut out);
    out
}

fn write_reply(reply: &Reply, script: Script, indent: usize, most: usize, out: &mut String) {
    match reply {
        Reply::Status(text) => *out += text,
        Reply::Error(text) => *out += &format!("(error) {text}"),
        Reply::Int(value) => *out += &format!("(integer) {value}"),
        Reply::Bulk(bytes) => {
            *out += &format!("\"{}\"", escape(&bytes[..bytes.len().min(most)], script, true))
        }
        Reply::Nil | Reply::NilArray => *out += "(nil)",
        Reply::Typed(Type::Bool, truth) => *out += if truth.int() == Some(1) { "(true)" } else { "(false)" },
        Reply::Typed(kind, inner) if let Reply::Bulk(bytes) = &**inner => {
            *out += match kind {
                Type::Double => "(double) ",
                Type::BigNumber => "(big number) ",
                _ => "",
            };
            let lines = bytes[..bytes.len().min(most)].trim_ascii_end().split(|byte| *byte == b'\n');
            *out += &lines.map(|line| readable(line.trim_ascii_end())).collect::<Vec<_>>().join("\n");
        }
        Reply::Typed(Type::Null, _) => *out += "(nil)",
        Reply::Array(_) | Reply::Typed(..) => write_items(reply, script, indent, most, out),
    }
}

/// Numbered as `1)` in an array, `1~` in a set, and `1# key => value` in a map.
fn write_items(reply: &Reply, script: Script, indent: usize, most: usize, out: &mut String) {
    let (name, mark, per_entry) = match reply {
        Reply::Typed(Type::Map, _) => ("hash", '#', 2),
        Reply::Typed(Type::Set, _) => ("set", '~', 1),
        _ => ("array", ')', 1),
    };
    let entries = reply.items().chunks(per_entry);
    if entries.len() == 0 {
        *out += &format!("(empty {name})");
    }
    let width = entries.len().to_string().len();
    let inner_indent = indent + width + 2;
    for (number, entry) in (1..).zip(entries) {
        if number > 1 {
            *out += &format!("\n{:indent$}", "");
        }
        *out += &format!("{number:width$}{mark} ");
        write_reply(&entry[0], script, inner_indent, most, out);
        if let [_, value] = entry {
            *out += " => ";
            if takes_several_lines(value) {
                *out += &format!("\n{:inner_indent$}", "");
            }
            write_reply(value, script, inner_indent, most, out);
        }
        if out.len() > most {
            return;
        }
    }
}

fn takes_several_lines(reply: &Reply) -> bool {
    match reply.items() {
        [] => false,
        [only] => takes_several_lines(only),
        [_, value] if matches!(reply, Reply::Typed(Type::Map, _)) => takes_several_lines(value),
        _ => true,
    }
}

/// A command as a line that reads back as the same words.
pub fn command(argv: &[impl AsRef<[u8]>]) -> String {
    argv.iter().map(|arg| word(arg.as_ref())).collect::<Vec<_>>().join(" ")
}

/// One argument, quoted only if it has to be.
pub fn word(bytes: &[u8]) -> String {
    let escaped = escape(bytes, Script::Readable, true);
    if shell::has_expansion(&escaped) || guess::placeholder(&escaped).is_some() {
        return format!("\"{}\"", escaped.replace('$', "\\$").replace("`date", "\\`date"));
    }
    let needs_quotes = escaped.is_empty()
        || escaped.contains(|c| is_blank(c) || c == '\\' || c == '\'')
        || escaped.starts_with(['/', '“', '”', '‘', '’'])
        || looks_like_comment(&escaped);
    if needs_quotes { format!("\"{escaped}\"") } else { escaped }
}

/// Bytes as a label: readable, with escapes only for what cannot be shown.
pub fn readable(bytes: &[u8]) -> String {
    escape(bytes, Script::Readable, false)
}

fn escape(bytes: &[u8], script: Script, in_quotes: bool) -> String {
    let mut out = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if let Some(letter) = escape_letter(c)
                && (in_quotes || is_hidden(c))
            {
                out.extend(['\\', letter]);
            } else if is_hidden(c) || (script == Script::Bytes && !c.is_ascii()) {
                out += &hex(c.to_string().as_bytes());
            } else {
                out.push(c);
            }
        }
        out += &hex(chunk.invalid());
    }
    out
}

/// The `n` of `\n`.
fn escape_letter(c: char) -> Option<char> {
    let (letter, _) = ESCAPES.iter().find(|(_, byte)| char::from(*byte) == c)?;
    Some(char::from(*letter))
}

/// A control character, or a direction override, which would reorder the text around it.
fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect()
}

/// On one line, and only the start of a long array.
pub fn brief(value: &Reply) -> String {
    match value.untyped() {
        Reply::Int(value) => value.to_string(),
        Reply::Array(items) => {
            format!("[{}]", items.iter().take(BRIEF_ITEMS).map(brief).collect::<Vec<_>>().join(", "))
        }
        Reply::Bulk(bytes) => format!("\"{}\"", readable(&bytes[..bytes.len().min(BRIEF_BYTES)])),
        Reply::Error(error) => error.split(" script: ").next().unwrap_or_default().into(),
        other => reply(other, Script::Readable),
    }
}

/// The values of a reply as redis-cli spells them, without its types and numbers. A long list ends in `…`.
pub fn values(value: &Reply) -> Vec<String> {
    let value = value.untyped();
    match value {
        Reply::Array(items) if !items.is_empty() => {
            let mut all: Vec<String> = items.iter().take(BRIEF_ITEMS + 1).flat_map(values).collect();
            if all.len() > BRIEF_ITEMS {
                all.splice(BRIEF_ITEMS.., ["…".into()]);
            }
            all
        }
        Reply::Bulk(_) => vec![start_of_reply(value, Script::Readable, BRIEF_BYTES)],
        Reply::Array(_) => vec![reply(value, Script::Readable)],
        _ => vec![brief(value)],
    }
}

/// One of those values, without the quotes that it can do without.
pub fn unquoted(value: &str) -> &str {
    let inside = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.is_empty() && !inside.contains(", ")).unwrap_or(value)
}

/// As in `mei, ana`.
pub fn plain(value: &Reply) -> String {
    values(value).iter().map(|value| unquoted(value)).collect::<Vec<_>>().join(", ")
}
