//! Telling what redis-cli printed from what was typed.

use super::guess;

const REPLY_STARTS: [&str; 7] =
    ["(integer) ", "(nil)", "(error) ", "(empty ", "(double) ", "(true)", "(false)"];
const STATUSES: [&str; 3] = ["OK", "PONG", "QUEUED"];

/// The `"a"` of `1) "a"`, also in a nested array. RESP3 numbers a set as `1~`, and a map as `1#`.
pub fn array_item(line: &str) -> Option<&str> {
    let mut item = None;
    while let Some((label, rest)) = item.unwrap_or(line).split_once(' ')
        && label.strip_suffix([')', '~', '#']).is_some_and(|number| number.parse::<u32>().is_ok())
    {
        item = Some(rest.trim_start());
    }
    item
}

/// Whether a line can only be what redis-cli printed, wherever it stands.
pub fn is_reply(line: &str) -> bool {
    match array_item(line) {
        Some(item) => item.starts_with('"') || is_typed_reply(item) || is_bare_value(item),
        None => is_typed_reply(line),
    }
}

/// The `(2.01s)` that redis-cli adds after a slow reply.
pub fn is_timing(line: &str) -> bool {
    let Some(inside) = line.strip_prefix('(') else { return false };
    inside.strip_suffix("s)").is_some_and(|seconds| seconds.parse::<f64>().is_ok())
}

/// A value with the type, the quotes or the words that redis-cli gives it.
pub fn is_typed_reply(text: &str) -> bool {
    let text = without_comment(text);
    let is_string = text.starts_with('"') && text.ends_with('"') && !text.replace("\\\"", "").contains("\" ");
    is_string || STATUSES.contains(&text) || REPLY_STARTS.iter().any(|start| text.starts_with(start))
}

/// `2`, `zset` or `used_memory:1024`: a reply if one is due.
pub fn is_bare_value(text: &str) -> bool {
    let text = without_comment(text);
    guess::is_one_word(text) && !guess::is_surely_command(text)
}

/// A printed reply without the author's ` # remark`.
fn without_comment(text: &str) -> &str {
    text.split(" # ").next().unwrap_or_default().trim_end()
}
