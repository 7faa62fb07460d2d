//! The line `# zscope: wait 5s`, which moves the clock.

use crate::engine::Millis;
use crate::words::{Phrase, narrow, phrase};

const SECOND: Millis = 1000;
const MINUTE: Millis = 60 * SECOND;
const HOUR: Millis = 60 * MINUTE;
const DAY: Millis = 24 * HOUR;
const LONGEST: Millis = 3650 * DAY;

/// `None` if the comment asks for no wait.
pub fn asked_for(comment: &str) -> Option<Result<Millis, Phrase>> {
    let plain = comment.chars().map(narrow).collect::<String>().to_lowercase();
    let directives =
        plain.strip_prefix('#')?.trim_start().strip_prefix("zscope")?.trim_start().strip_prefix(':')?;
    let (_, rest) = directives.split_once("wait")?;
    let text = rest.trim_start_matches([' ', '=']);
    Some(duration(text).ok_or(phrase!("note.bad_wait", text)))
}

fn duration(text: &str) -> Option<Millis> {
    let number_length = text.find(|c: char| !c.is_ascii_digit() && c != '.')?;
    let (number, rest) = text.split_at(number_length);
    let unit = match rest.trim_start().split([' ', ',', ';']).next()? {
        "ms" | "毫秒" => 1,
        "s" | "sec" | "second" | "seconds" | "秒" => SECOND,
        "m" | "min" | "minute" | "minutes" | "分钟" => MINUTE,
        "h" | "hour" | "hours" | "小时" => HOUR,
        "d" | "day" | "days" | "天" => DAY,
        _ => return None,
    };
    let millis = (number.parse::<f64>().ok()? * unit as f64).round() as Millis;
    (millis <= LONGEST).then_some(millis)
}
