//! Looks phrases up in the translation files under `www/translations`.
//!
//! A file has one `key = text` per line. In a text, `{name}` is an argument, `{name:one/many}`
//! picks a word by whether the argument is 1, and `**` turns emphasis on and off. Arguments are
//! put in after the text is parsed, so users' data is never read as markup.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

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

    pub fn other(self) -> Self {
        match self {
            Self::English => Self::Chinese,
            Self::Chinese => Self::English,
        }
    }

    /// For `?lang=`.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// What stands between the items of a list.
    pub fn comma(self) -> &'static str {
        match self {
            Self::English => ", ",
            Self::Chinese => "、",
        }
    }

    /// For the `lang` attribute, by which a browser picks its fonts.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-Hans",
        }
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

/// What a phrase takes as an argument: anything that prints, or another phrase.
pub trait Say {
    fn arg(&self) -> Arg;
}

impl<T: std::fmt::Display> Say for T {
    fn arg(&self) -> Arg {
        Arg::Text(self.to_string())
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
            &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/www/translations/zh/", $file))),*],
        )
    };
}
pub(crate) use catalog;

/// A piece of a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub strong: bool,
}

type TextsByKey = BTreeMap<&'static str, &'static str>;

/// The default one knows no language until it learns one.
#[derive(Default)]
pub struct Catalog {
    english: OnceLock<TextsByKey>,
    chinese: OnceLock<TextsByKey>,
    /// The English and the Chinese texts that have come with labs.
    of_labs: Mutex<[TextsByKey; 2]>,
}

fn read_files(files: &[&'static str]) -> TextsByKey {
    let lines = files.iter().flat_map(|file| file.lines());
    lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = ")).collect()
}

impl Catalog {
    pub fn new(english: &[&'static str], chinese: &[&'static str]) -> Self {
        Self { english: read_files(english).into(), chinese: read_files(chinese).into(), ..Self::default() }
    }

    pub fn learn(&self, language: Language, file: String) {
        self.texts(language).get_or_init(|| read_files(&[file.leak()]));
    }

    pub fn learn_of_lab(&self, language: Language, file: String) {
        if let Ok(mut of_labs) = self.of_labs.lock() {
            of_labs[language as usize].extend(read_files(&[file.leak()]));
        }
    }

    pub fn knows(&self, language: Language) -> bool {
        self.texts(language).get().is_some()
    }

    fn texts(&self, language: Language) -> &OnceLock<TextsByKey> {
        match language {
            Language::English => &self.english,
            Language::Chinese => &self.chinese,
        }
    }

    fn template(&self, language: Language, key: &str) -> Option<&'static str> {
        let language = if self.knows(language) { language } else { language.other() };
        let template = self.texts(language).get()?.get(key).copied();
        template.or_else(|| self.of_labs.lock().ok()?[language as usize].get(key).copied())
    }

    pub fn text(&self, language: Language, phrase: &Phrase) -> String {
        self.spans(language, phrase).into_iter().map(|span| span.text).collect()
    }

    pub fn spans(&self, language: Language, phrase: &Phrase) -> Vec<Span> {
        let template = self.template(language, phrase.key);
        debug_assert!(template.is_some(), "no {language:?} text for {}", phrase.key);
        let template = template.unwrap_or(phrase.key);

        // Between two marks stands every second piece: emphasis between `**`, an argument between braces.
        let mut spans = Vec::new();
        for (nth, stretch) in template.split("**").enumerate() {
            let strong = nth % 2 == 1;
            for (nth, piece) in stretch.split(['{', '}']).enumerate() {
                let is_argument = nth % 2 == 1;
                match if is_argument { phrase.fill_in(piece) } else { Arg::Text(piece.into()) } {
                    Arg::Text(text) if text.is_empty() => {}
                    Arg::Text(text) => spans.push(Span { text, strong }),
                    Arg::Phrase(inner) => spans.extend(self.spans(language, &inner)),
                }
            }
        }
        spans
    }
}

impl Phrase {
    /// For [`phrase!`], which is used about a thousand times.
    #[inline(never)]
    pub fn new(key: &'static str, names: &[&'static str], values: &[&dyn Say]) -> Self {
        Self { key, args: names.iter().zip(values).map(|(name, value)| (*name, value.arg())).collect() }
    }

    /// What stands in place of `name` or `name:one/many`.
    fn fill_in(&self, placeholder: &str) -> Arg {
        let (name, forms) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let Some((_, arg)) = self.args.iter().find(|(known, _)| *known == name) else {
            debug_assert!(false, "{} is not given {name}", self.key);
            return Arg::Text(placeholder.into());
        };
        match (arg, forms.split_once('/')) {
            (Arg::Text(number), Some((one, _))) if number == "1" => Arg::Text(one.into()),
            (Arg::Text(_), Some((_, many))) => Arg::Text(many.into()),
            _ => arg.clone(),
        }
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
