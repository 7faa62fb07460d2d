//! Measuring and shortening text without a browser.

use unicode_segmentation::UnicodeSegmentation;

use super::picture::{Anchor, Font};
use crate::console::print;
use crate::trace::Label;
pub use crate::words::grouped;

/// The width of a monospaced character, in ems.
pub const MONO_EM: f32 = 0.602;
/// A sentence quotes this much of a member. An em is the width of a Chinese character, or of about two letters.
const QUOTED_EMS: f32 = 15.0;
/// No more of a text than this is measured or told.
const MOST_CHARACTERS: usize = 300;
const MOST_WORDS: usize = 40;
/// From here on come the Chinese characters and their marks, which are each one em wide.
const FIRST_WIDE_CHARACTER: char = '\u{2e80}';

impl Font {
    pub(super) const MEMBER: Self = Self::sized(15.0).bold();
    pub(super) const CHIP: Self = Self::sized(14.0).bold();
    pub(super) const NOTE: Self = Self::sized(14.0);
    pub(super) const TITLE: Self = Self::sized(13.0).bold().start();
    pub(super) const SMALL: Self = Self::sized(12.0);

    pub(super) const fn sized(size: f32) -> Self {
        Self { size, anchor: Anchor::Middle, bold: false, mono: false }
    }

    pub(super) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) const fn mono(self) -> Self {
        Self { mono: true, ..self }
    }

    pub(super) const fn start(self) -> Self {
        Self { anchor: Anchor::Start, ..self }
    }

    pub(super) const fn end(self) -> Self {
        Self { anchor: Anchor::End, ..self }
    }

    /// An upper estimate: the figures are those of DejaVu Sans, the widest of the usual system fonts.
    pub fn width(self, text: &str) -> f32 {
        text.graphemes(true).map(|grapheme| self.advance(grapheme)).sum()
    }

    /// Drops the middle if it is too wide, since keys and members often differ only at the end.
    pub(super) fn fit(self, text: &str, width: f32) -> String {
        if self.width(text) <= width + 0.01 {
            return text.into();
        }
        let mut graphemes = text.graphemes(true);
        let mut front = String::new();
        let mut back = String::new();
        let mut room = width - self.advance("…");
        // Characters are taken from the two ends in turn.
        for from_front in [true, false].into_iter().cycle() {
            let next = if from_front { graphemes.next() } else { graphemes.next_back() };
            let Some(next) = next else { break };
            room -= self.advance(next);
            if room < 0.0 {
                break;
            }
            if from_front {
                front += next;
            } else {
                back.insert_str(0, next);
            }
        }
        format!("{front}…{back}")
    }

    /// Breaks the text into lines of at most `width`: between words where it can, else anywhere.
    pub(super) fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        for word in unbroken_pieces(text) {
            let parts =
                if self.width(word.trim_end()) > width { word.graphemes(true).collect() } else { vec![word] };
            for part in parts {
                if !line.is_empty() && self.width(&line) + self.width(part.trim_end()) > width {
                    lines.push(line.trim_end().to_string());
                    line.clear();
                }
                line += part;
            }
        }
        lines.push(line.trim_end().to_string());
        lines
    }

    /// The width of one character as a reader sees it, which may be several code points.
    fn advance(self, grapheme: &str) -> f32 {
        match grapheme.chars().next().unwrap_or(' ') {
            // Symbols and emoji.
            '\u{2600}'..='\u{27bf}' | '\u{1f000}'.. => self.size * 1.3,
            FIRST_WIDE_CHARACTER.. => self.size,
            _ if self.mono => self.size * MONO_EM,
            letter if self.bold => self.size * ems_of(letter) * 1.13,
            letter => self.size * ems_of(letter),
        }
    }
}

fn ems_of(letter: char) -> f32 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' | '|' | 'I' => 0.34,
        'f' | 'r' | 't' | '-' | '(' | ')' | '[' | ']' | '/' | '\\' => 0.43,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2000}'.. => 1.0,
        'A'..='Z' | '+' | '=' | '<' | '>' | '#' | '&' | '~' | '^' | '\u{80}'.. => 0.8,
        _ => 0.64,
    }
}

/// The pieces between which a line may break: a word with the spaces after it, or one Chinese character.
/// A closing mark stays with what it follows.
fn unbroken_pieces(text: &str) -> Vec<&str> {
    let is_wide = |grapheme: &str| grapheme.starts_with(|c| c >= FIRST_WIDE_CHARACTER);
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut previous = "";
    for (at, grapheme) in text.grapheme_indices(true) {
        let may_end = previous == " " || is_wide(previous) || is_wide(grapheme);
        let may_start = !" ，。、；：！？）”".contains(grapheme) && !["", "（", "“"].contains(&previous);
        if may_end && may_start {
            pieces.push(&text[start..at]);
            start = at;
        }
        previous = grapheme;
    }
    pieces.push(&text[start..]);
    pieces
}

/// An error's message. It is cut only if it is far longer than any of Redis's own.
pub fn error(message: &str) -> String {
    match message.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.into(),
    }
}

/// A member as it is printed, with an ellipsis if the recording has kept only its start.
pub fn show(label: &Label) -> String {
    if label.len == 0 {
        return "\"\"".into();
    }
    if !label.is_clipped() {
        return print::readable(&label.head);
    }
    // The cut may have fallen inside a character.
    let partial = label.head.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    print::readable(&label.head[..label.head.len() - partial]) + "…"
}

/// Short enough for a sentence.
pub fn quote(label: &Label) -> String {
    shorten(&show(label))
}

pub fn shorten(text: &str) -> String {
    Font::sized(1.0).fit(text, QUOTED_EMS)
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// A span of time in seconds, without idle decimals.
pub fn seconds(millis: i64) -> f64 {
    millis as f64 / 1000.0
}

/// With fewer decimals the longer it is: 2.35 m, 235 m, 2.35 km, 235 km.
pub fn distance(metres: f64) -> String {
    match metres {
        ..10.0 => format!("{} m", (metres * 100.0).round() / 100.0),
        ..1000.0 => format!("{metres:.0} m"),
        ..100_000.0 => format!("{} km", (metres / 10.0).round() / 100.0),
        _ => format!("{} km", grouped((metres / 1000.0).round() as u64)),
    }
}

/// To six decimals at most, which is about 10 cm.
pub fn degrees(value: f64) -> String {
    let rounded = (value * 1e6).round() / 1e6;
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}

/// A command, short enough for `ems`.
pub fn command(argv: &[Vec<u8>], ems: f32) -> String {
    let words: Vec<&[u8]> =
        argv.iter().take(MOST_WORDS).map(|word| &word[..word.len().min(MOST_CHARACTERS)]).collect();
    clip(&print::command(&words), ems)
}

/// A command that a recording has kept.
pub fn words(labels: &[Label], ems: f32) -> String {
    let word = |label: &Label| if label.is_clipped() { show(label) } else { print::word(&label.head) };
    clip(&labels.iter().map(word).collect::<Vec<_>>().join(" "), ems)
}

/// Any text, short enough for `ems`.
pub fn clip(text: &str, ems: f32) -> String {
    let start: String = text.chars().take(MOST_CHARACTERS).collect();
    Font::sized(1.0).fit(&start, ems)
}
