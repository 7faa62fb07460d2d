//! Looks phrases up in the translation files under `www/translations`.
//!
//! A file has one `key = text` per line. In a text, `{name}` is an argument, `{name:one/many}`
//! picks a word by whether the argument is 1, and `**` turns emphasis on and off. Arguments are
//! put in after the text is parsed, so users' data is never read as markup.

use litemap::LiteMap;
use std::sync::RwLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// From a tag such as `zh-CN`.
    pub fn of(tag: &str) -> Self {
        if tag.to_ascii_lowercase().starts_with("zh") { Self::Chinese } else { Self::English }
    }

    pub fn tag(self) -> &'static str {
        if self == Self::Chinese { "zh-Hans" } else { "en" }
    }
}

/// Something to say, in no language yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub key: &'static str,
    pub args: Vec<(&'static str, Arg)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Text(String),
    Phrase(Phrase),
}

/// What a phrase takes as an argument. It goes by `dyn`, which keeps each use of [`phrase`] small in the wasm.
pub trait Say {
    fn arg(&self) -> Arg;
}

impl<T: std::fmt::Display> Say for T {
    fn arg(&self) -> Arg {
        Arg::Text(printed(self))
    }
}

impl Say for Phrase {
    fn arg(&self) -> Arg {
        Arg::Phrase(self.clone())
    }
}

impl Say for Arg {
    fn arg(&self) -> Arg {
        self.clone()
    }
}

#[inline(never)]
fn printed(value: &dyn std::fmt::Display) -> String {
    value.to_string()
}

impl Phrase {
    #[inline(never)]
    pub fn new(key: &'static str, names: &[&'static str], values: &[&dyn Say]) -> Self {
        Self { key, args: names.iter().zip(values).map(|(name, value)| (*name, value.arg())).collect() }
    }
}

/// `phrase!("key", name = value, other)`, where a bare `other` means `other = other`.
macro_rules! phrase {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::Phrase::new(
            $key,
            &[$(stringify!($name)),*],
            &[$(&$crate::words::phrase!(@value $name $($value)?)),*],
        )
    };
}
pub(crate) use phrase;

/// The English and the Chinese text of the named translation files.
macro_rules! catalog {
    ($($file:literal),*) => {
        $crate::words::Catalog::new(
            &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/www/translations/en/", $file))),*],
            // The JavaScript API speaks only English.
            match cfg!(all(feature = "bindings", not(feature = "ui"))) {
                true => &[],
                false => &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/www/translations/zh/", $file))),*],
            },
        )
    };
}
pub(crate) use catalog;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub strong: bool,
}

/// For each language, its texts by key. More can be added, as they are when the page has fetched them.
#[derive(Default)]
pub struct Catalog(RwLock<[LiteMap<&'static str, &'static str>; 2]>);

impl Catalog {
    pub fn new(english: &[&'static str], chinese: &[&'static str]) -> Self {
        let catalog = Self::default();
        english.iter().for_each(|file| catalog.add(Language::English, file));
        chinese.iter().for_each(|file| catalog.add(Language::Chinese, file));
        catalog
    }

    pub fn add(&self, language: Language, file: &'static str) {
        let entries =
            file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "));
        if let Ok(mut texts) = self.0.write() {
            entries.for_each(|(key, text)| _ = texts[language as usize].insert(key, text));
        }
    }

    fn entry(&self, language: Language, key: &str) -> Option<(&'static str, &'static str)> {
        let texts = &self.0.read().ok()?[language as usize];
        texts.get_indexed(texts.find_index(key).ok()?).map(|(key, text)| (*key, *text))
    }

    /// For a key that is known only at run time: the key, and the names of its arguments.
    pub fn parameters(&self, language: Language, key: &str) -> (&'static str, Vec<&'static str>) {
        let (key, text) = self.entry(language, key).unwrap_or_default();
        (key, text.split(['{', '}']).skip(1).step_by(2).filter_map(|piece| piece.split(':').next()).collect())
    }

    pub fn text(&self, language: Language, phrase: &Phrase) -> String {
        self.spans(language, phrase).into_iter().map(|span| span.text).collect()
    }

    pub fn spans(&self, language: Language, phrase: &Phrase) -> Vec<Span> {
        let template = self.entry(language, phrase.key).map(|(_, text)| text);
        debug_assert!(template.is_some(), "no {language:?} text for {}", phrase.key);
        let mut spans = Vec::new();
        for (nth, run) in template.unwrap_or(phrase.key).split("**").enumerate() {
            let strong = nth % 2 == 1;
            for (nth, piece) in run.split(['{', '}']).enumerate() {
                let (name, forms) = piece
                    .split_once(':')
                    .map_or((piece, None), |(name, forms)| (name, forms.split_once('/')));
                let arg = phrase.args.iter().find(|(known, _)| nth % 2 == 1 && *known == name);
                debug_assert!(nth % 2 == 0 || arg.is_some(), "{} is not given {name}", phrase.key);
                let text = match (arg.map(|(_, arg)| arg), forms) {
                    (None, _) => piece,
                    (Some(Arg::Text(text)), None) => text,
                    (Some(Arg::Text(number)), Some((one, many))) => {
                        if number == "1" {
                            one
                        } else {
                            many
                        }
                    }
                    (Some(Arg::Phrase(inner)), _) => {
                        spans.extend(self.spans(language, inner));
                        continue;
                    }
                };
                if !text.is_empty() {
                    spans.push(Span { text: text.into(), strong });
                }
            }
        }
        spans
    }
}

/// 48113 as `48,113`.
pub fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        small @ 0..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

pub fn yuan(fen: impl Into<u64>) -> String {
    let fen = fen.into();
    format!("¥{}.{:02}", grouped(fen / 100), fen % 100)
}

/// A full-width digit, letter or sign as its ASCII one.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        '−' => '-',
        _ => c,
    }
}
