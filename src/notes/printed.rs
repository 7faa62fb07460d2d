//! A reply as an author has printed it, and whether it is the one that Redis gives.
//!
//! Authors drop the quotes, the types and the numbering, so both replies are compared as flat lists of values.

use super::asides::Aside;
use crate::console::output;
use crate::console::print::{self, Script};
use crate::engine::{Reply, Type};

const NIL: &str = "(nil)";
/// Any error stands for any other, since their words change between versions.
const ERROR: &str = "(error)";
const NIL_WORDS: [&str; 7] = [NIL, "nil", "null", "none", "$-1", "*-1", "(null)"];
const ERROR_CODES: [&str; 6] = [ERROR, "ERR ", "WRONGTYPE", "EXECABORT", "NOSCRIPT", "CROSSSLOT"];
const ELLIPSES: [&str; 3] = ["...", "…", "⋮"];
/// Older versions print a fraction with 17 digits, and authors copy what they saw.
const FRACTION_TOLERANCE: f64 = 1e-9;

pub struct Printed {
    /// As the note has it, on one line.
    pub text: String,
    /// Up to any `...`.
    pub values: Vec<String>,
    is_cut_short: bool,
    /// Otherwise it may be prose, and counts only if it agrees.
    pub is_surely_reply: bool,
}

impl Printed {
    /// From the lines between a command and the next. After a prompt, even a bare word is a reply.
    pub fn under(lines: &[String], follows_prompt: bool) -> Option<Self> {
        let is_label =
            |line: &&str| line.ends_with([':', '：']) || line.is_empty() || output::is_timing(line);
        let mut lines: Vec<&str> =
            lines.iter().map(|line| line.trim()).filter(|line| !is_label(line)).collect();
        let first = *lines.first()?;
        if item_of(first).is_some() {
            lines.retain(|line| item_of(line).is_some() || is_ellipsis(line));
            return Some(Self::from_lines(&lines, true));
        }
        if output::is_typed_reply(first) && !lines.iter().all(|line| line.starts_with('"')) {
            lines.truncate(1);
        }
        let is_value =
            |line: &&str| is_literal(line) || (follows_prompt && !without_remark(line).contains(' '));
        Some(Self::from_lines(&lines, lines.iter().all(is_value)))
    }

    pub fn beside(aside: &Aside) -> Self {
        let text = without_remark(&aside.text);
        let is_words = text.split(',').all(|word| word.is_ascii() && !word.trim().contains(' '));
        Self::from_lines(&[text], is_literal(text) || (aside.follows_arrow && is_words))
    }

    pub fn exactly(text: &str) -> Self {
        Self::from_lines(&[text], true)
    }

    fn from_lines(lines: &[&str], is_surely_reply: bool) -> Self {
        let text = lines.iter().map(|line| without_remark(line)).collect::<Vec<_>>().join(" ⏎ ");
        let mut printed = Self { text, values: Vec::new(), is_cut_short: false, is_surely_reply };
        for line in lines {
            let item = without_remark(item_of(line).unwrap_or(line));
            let before_ellipsis =
                ELLIPSES.iter().find_map(|dots| item.split_once(dots)).map(|(before, _)| before);
            match before_ellipsis {
                Some(before) if !is_error(item) => {
                    printed.values.extend(values_in(before.trim_end_matches([',', ' '])));
                    printed.is_cut_short = true;
                    break;
                }
                _ => printed.values.extend(values_in(item)),
            }
        }
        printed
    }

    pub fn is_nil(&self) -> bool {
        matches!(&self.values[..], [only] if is_nil(only))
    }

    pub fn is_error(&self) -> bool {
        self.values.first().is_some_and(|value| value == ERROR)
    }

    pub fn number(&self) -> Option<i64> {
        if let [only] = &self.values[..] { only.parse().ok() } else { None }
    }

    pub fn agrees(&self, reply: &Reply, is_unordered: bool) -> bool {
        [Script::Readable, Script::Bytes].into_iter().any(|script| {
            let mut actual = Vec::new();
            flatten(reply, script, &mut actual);
            let is_nothing =
                |values: &[String]| values.iter().all(|value| is_nil(value)) && values.len() <= 1;
            (is_nothing(&self.values) && is_nothing(&actual))
                || self.lists_agree(&self.values, &actual, is_unordered)
                || self.lists_agree(&pieces(&self.values), &pieces(&actual), is_unordered)
        })
    }

    /// The values that are neither numbers nor Redis's own words.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let is_name = |value: &String| {
            value.parse::<f64>().is_err() && !is_nil(value) && value != ERROR && value != "OK"
        };
        pieces(&self.values).into_iter().filter(is_name)
    }

    fn lists_agree(&self, printed: &[String], actual: &[String], is_unordered: bool) -> bool {
        if printed.len() > actual.len() || (printed.len() < actual.len() && !self.is_cut_short) {
            return false;
        }
        let is_cut = |nth: usize| self.is_cut_short && nth + 1 == printed.len();
        let fits = |nth: usize, value: &String| {
            same(&printed[nth], value) || (is_cut(nth) && value.starts_with(&printed[nth]))
        };
        if !is_unordered {
            return (0..printed.len()).all(|nth| fits(nth, &actual[nth]));
        }
        let mut left: Vec<&String> = actual.iter().collect();
        for nth in 0..printed.len() {
            let Some(place) = left.iter().position(|value| fits(nth, value)) else { return false };
            left.swap_remove(place);
        }
        true
    }
}

/// The item of `1) "a"`, `1. "a"`, or of a map's `1# "a" => "b"` and a set's `1~ "a"`.
fn item_of(line: &str) -> Option<&str> {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_number.len() == line.len() {
        return None;
    }
    let item = [")", "# ", "~ ", ". "].iter().find_map(|mark| after_number.strip_prefix(mark))?.trim_start();
    Some(item_of(item).unwrap_or(item))
}

fn without_remark(text: &str) -> &str {
    let after_quotes =
        if text.starts_with('"') { text.find("\" ").map_or(text.len(), |end| end + 1) } else { 0 };
    let marks = [" #", "\t#", " //", " -- ", " <-", " ←", " (", "（"];
    let remark = marks.iter().filter_map(|mark| text[after_quotes..].find(mark)).min();
    remark.map_or(text, |start| &text[..after_quotes + start]).trim()
}

fn is_ellipsis(line: &str) -> bool {
    ELLIPSES.iter().any(|dots| line.trim_start_matches('(').starts_with(dots))
}

fn is_nil(value: &str) -> bool {
    NIL_WORDS.iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn is_error(text: &str) -> bool {
    ERROR_CODES.iter().any(|code| text.trim_start_matches('-').starts_with(code))
}

/// Whether it can only be a value, and not prose.
fn is_literal(text: &str) -> bool {
    let text = without_remark(text);
    let is_enclosed = [('[', ']'), ('{', '}'), ('"', '"'), ('\'', '\'')]
        .iter()
        .any(|(open, close)| text.starts_with(*open) && text.ends_with(*close));
    let bare = text.trim_start_matches(['+', ':', '*', '$']);
    is_enclosed
        || output::is_typed_reply(bare)
        || bare.parse::<f64>().is_ok()
        || is_nil(text)
        || is_error(text)
}

fn values_in(item: &str) -> Vec<String> {
    // The wire protocol's lengths, such as `*2` and `$5`, are no values.
    let is_length = item.strip_prefix(['*', '$']).is_some_and(|length| length.parse::<u32>().is_ok());
    if item.is_empty() || item.starts_with("(empty") || item == "[]" || is_length {
        return Vec::new();
    }
    if is_error(item) {
        return vec![ERROR.into()];
    }
    let untyped =
        ["(integer)", "(double)"].iter().find_map(|name| item.strip_prefix(name)).unwrap_or(item).trim();
    let value = match untyped.strip_prefix(['+', ':']) {
        Some(rest) if output::is_typed_reply(rest) || rest.parse::<i64>().is_ok() => rest,
        _ => unquoted(untyped),
    };
    vec![value.into()]
}

/// A value that is cut short has lost its closing quote.
fn unquoted(text: &str) -> &str {
    match text.strip_prefix('"') {
        Some(rest) => rest.strip_suffix('"').unwrap_or(rest),
        None => text,
    }
}

fn flatten(reply: &Reply, script: Script, values: &mut Vec<String>) {
    match reply {
        Reply::Typed(Type::Bool, _) => values.push(print::reply(reply, script)),
        Reply::Typed(_, inner) => flatten(inner, script, values),
        Reply::Array(items) => items.iter().for_each(|item| flatten(item, script, values)),
        Reply::Error(_) => values.push(ERROR.into()),
        Reply::Int(number) => values.push(number.to_string()),
        _ => values.push(unquoted(&print::reply(reply, script)).into()),
    }
}

/// The words of a list that is written on one line, such as `["a", "b"]` or `c,b`.
pub fn pieces(values: &[String]) -> Vec<String> {
    let is_separator = |c: char| c.is_whitespace() || ",，、:[]{}()\"'\\=>".contains(c);
    let split = values.iter().flat_map(|value| value.split(is_separator));
    split.filter(|piece| !piece.is_empty()).map(String::from).collect()
}

fn same(printed: &str, actual: &str) -> bool {
    // A client library gives these for OK, 1 and 0.
    let as_truth = if ["OK", "1"].contains(&actual) {
        "true"
    } else if actual == "0" {
        "false"
    } else {
        actual
    };
    if printed == actual
        || (is_nil(printed) && is_nil(actual))
        || (as_truth != actual && printed.eq_ignore_ascii_case(as_truth))
    {
        return true;
    }
    match (printed.parse::<f64>(), actual.parse::<f64>()) {
        (Ok(a), Ok(b)) if printed.contains(['.', 'e']) => (a - b).abs() <= FRACTION_TOLERANCE * a.abs(),
        _ => actual == "OK" && printed == "ok",
    }
}
