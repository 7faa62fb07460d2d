//! Asks a sorted set for the words that start with a prefix, and draws what came back.

use crate::engine::Argv;
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::completion::{SearchBox, Shelved, Word};
use crate::reports::gesture::Gesture;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::words::{Phrase, Say, phrase};

/// What is put after the prefix to make the upper end of the range.
#[derive(Clone, Copy, PartialEq)]
pub struct Ending {
    bytes: &'static [u8],
    pub spelt: &'static str,
}

/// No character's UTF-8 has this byte, so it sorts after every word with the prefix.
pub const LAST_BYTE: Ending = Ending { bytes: b"\xff", spelt: "\\xff" };

impl Ending {
    /// By the value of a choice.
    pub fn named(name: &str) -> Self {
        let text = |spelt: &'static str| Self { bytes: spelt.as_bytes(), spelt };
        match name {
            "nothing" => text(""),
            "z" => text("z"),
            "brace" => text("{"),
            // What "\xff" means in a string of Java, Python or JavaScript. It is sent as C3 BF.
            "text" => text("ÿ"),
            _ => LAST_BYTE,
        }
    }
}

/// One request for suggestions, and how its reply compares with the words that do start with the prefix.
pub struct Lookup {
    pub typed: String,
    pub ending: Ending,
    /// All of the key, in its order.
    pub words: Vec<(String, f64)>,
    pub found: Vec<String>,
    pub missed: Vec<String>,
}

pub fn range(key: &str, typed: &str, ending: Ending) -> Argv {
    let mut argv = argv!["ZRANGE", key, format!("[{typed}"), format!("[{typed}"), "BYLEX"];
    argv[3].extend(ending.bytes);
    argv
}

pub fn load(timeline: &mut Timeline, key: &str, words: &[&str]) {
    timeline.load(words.iter().map(|word| argv!["ZADD", key, 0, word]).collect());
}

impl Lookup {
    pub fn send(timeline: &mut Timeline, key: &str, typed: &str, ending: Ending) -> Self {
        let found = timeline.send(range(key, typed, ending)).texts();
        let words = timeline.peek(argv!["ZRANGE", key, 0, -1, "WITHSCORES"]).pairs();
        let mut missed = Vec::new();
        for (word, _) in &words {
            if word.starts_with(typed) && !found.contains(word) {
                missed.push(word.clone());
            }
        }
        Self { typed: typed.into(), ending, words, found, missed }
    }

    /// The words that came back though they do not start with the prefix.
    pub fn strays(&self) -> usize {
        self.found.iter().filter(|word| !word.starts_with(&self.typed)).count()
    }

    pub fn is_right(&self) -> bool {
        self.missed.is_empty() && self.strays() == 0
    }

    /// The words in the key's order. Where that is by name, the two ends of the range stand among them.
    pub fn shelf(&self, title: &Phrase, note: &dyn Fn(&str, f64) -> Option<Phrase>) -> Panel {
        let mut entries = Vec::new();
        for (text, score) in &self.words {
            let mark = if self.missed.contains(text) {
                Mark::Bad
            } else {
                Mark::Answer.when(self.found.contains(text))
            };
            let start: String = text.chars().take(2).collect();
            let label = phrase!("complete.type_start", start, word = text);
            let gesture = Some(Gesture { label, action: None, fields: vec![(super::TYPED.id, start)] });
            let note = note(text, *score).map(|note| note.arg());
            entries.push(Shelved::Word(Word { note, gesture, ..Word::new(text, mark) }));
        }
        if self.words.iter().all(|(_, score)| *score == 0.0) {
            let before = self.words.iter().filter(|(word, _)| *word < self.typed).count();
            let bound = |text: String, name| {
                Shelved::Bound(Word { note: Some(phrase!(name).arg()), ..Word::new(&text, Mark::Active) })
            };
            entries.insert(before + self.found.len(), bound(self.upper_end(), "complete.to"));
            entries.insert(before, bound(self.typed.clone(), "complete.from"));
        }
        Panel::new(title, Body::Shelf(entries)).at(Spot::Across)
    }

    pub fn upper_end(&self) -> String {
        format!("{}{}", self.typed, self.ending.spelt)
    }

    /// What the user sees, and after that the words that are missing from it.
    pub fn search_box(&self, title: &Phrase) -> Panel {
        let faulty = |text: &str, why| Word { note: Some(phrase!(why).arg()), ..Word::new(text, Mark::Bad) };
        let mut suggestions = Vec::new();
        for word in &self.found {
            let fits = word.starts_with(&self.typed);
            suggestions.push(if fits {
                Word::new(word, Mark::Plain)
            } else {
                faulty(word, "complete.stray")
            });
        }
        suggestions.extend(self.missed.iter().map(|word| faulty(word, "complete.missing")));
        Panel::new(title, Body::SearchBox(SearchBox { typed: self.typed.clone(), suggestions }))
    }
}
