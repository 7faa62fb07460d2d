//! The two settings whose values are lists of words. Both are only remembered.

use std::rc::Rc;

use super::commands::parse_memory;
use crate::structures::decimal;

const CLIENT_CLASSES: [&str; 3] = ["normal", "slave", "pubsub"];

#[derive(Clone, Copy)]
pub enum TextSetting {
    /// `save`: pairs of seconds and changes.
    SavePoints,
    /// `client-output-buffer-limit`: for each class of client, a hard limit, a soft one, and its seconds.
    OutputLimits,
}

/// The value of each [`TextSetting`].
#[derive(Clone)]
pub struct Texts([Rc<str>; 2]);

impl Default for Texts {
    fn default() -> Self {
        Self(["".into(), "normal 0 0 0 slave 268435456 67108864 60 pubsub 33554432 8388608 60".into()])
    }
}

impl Texts {
    pub fn get(&self, setting: TextSetting) -> &str {
        &self.0[setting as usize]
    }

    pub fn set(&mut self, setting: TextSetting, text: &[u8]) -> Result<(), &'static str> {
        let text = String::from_utf8_lossy(text);
        let words: Vec<&str> = if text.is_empty() { Vec::new() } else { text.split(' ').collect() };
        let value = match setting {
            TextSetting::SavePoints if are_save_points(&words) => text.to_string(),
            TextSetting::SavePoints => return Err("Invalid save parameters"),
            TextSetting::OutputLimits => with_output_limits(self.get(setting), &words)?,
        };
        self.0[setting as usize] = value.into();
        Ok(())
    }
}

fn at_least(least: i64, word: &str) -> Option<u64> {
    decimal::parse_canonical(word.as_bytes()).filter(|number| *number >= least).map(|number| number as u64)
}

fn are_save_points(words: &[&str]) -> bool {
    let (pairs, left_over) = words.as_chunks();
    left_over.is_empty()
        && pairs.iter().all(|[seconds, changes]| at_least(1, seconds).and(at_least(0, changes)).is_some())
}

/// The classes that are not named keep their limits.
fn with_output_limits(old: &str, words: &[&str]) -> Result<String, &'static str> {
    const BAD_CLASS: &str = "Invalid client class specified in buffer limit configuration.";
    const BAD_LIMIT: &str = "Error in hard, soft or soft_seconds setting in buffer limit configuration.";
    let (changes, []) = words.as_chunks() else {
        return Err("Wrong number of arguments in buffer limit configuration.");
    };
    let mut all: Vec<String> = old.split(' ').map(String::from).collect();
    for [class, hard, soft, seconds] in changes {
        let class = class.to_ascii_lowercase().replace("replica", "slave");
        let place = CLIENT_CLASSES.iter().position(|own| *own == class).ok_or(BAD_CLASS)?;
        let limits = [parse_memory(hard.as_bytes()), parse_memory(soft.as_bytes()), at_least(0, seconds)];
        for (nth, limit) in limits.into_iter().enumerate() {
            all[4 * place + 1 + nth] = limit.ok_or(BAD_LIMIT)?.to_string();
        }
    }
    Ok(all.join(" "))
}
