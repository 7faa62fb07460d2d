//! The page's routes. This is the only place that reads or writes the address bar.

use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Url, UrlSearchParams};

use crate::labs::{self, Listing};
use crate::saved::Start;
use crate::words::Language;

/// What comes before the saved work in a link's route.
pub const WORK_PREFIX: &str = "s/";
pub const NOTE_PREFIX: &str = "n/";
pub const HAND_IN_PREFIX: &str = "h/";
const LANGUAGE_PARAMETER: &str = "lang";

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Route {
    Gallery,
    Playground,
    Lab(&'static str),
    /// The list of lessons.
    Lessons,
    Lesson(String),
    /// A Markdown file of the reader's own.
    Note,
}

/// Each of a lab's fields with its text, as in `#/lab/window?limit=9`.
pub type Settings = Vec<(String, String)>;

/// What an address asks for.
pub enum Destination {
    Page(Route, Settings),
    /// These are still packed.
    Work(String),
    Note(String),
    HandIn(String),
    Unknown,
}

impl Route {
    fn parse(path: &str) -> Option<Self> {
        let parts: Vec<&str> = path.split('/').collect();
        match parts[..] {
            ["play"] => Some(Self::Playground),
            ["lab", id] => labs::listing(id).map(|lab| Self::Lab(lab.id)),
            ["lesson"] => Some(Self::Lessons),
            ["lesson", "note", ..] => Some(Self::Note),
            ["lesson", id, ..] => Some(Self::Lesson(id.into())),
            _ => None,
        }
    }

    /// Where work with this start is shown.
    pub fn of_work(start: &Start) -> Self {
        match start {
            Start::Lab(id) => labs::listing(id).map_or(Self::Playground, |lab| Self::Lab(lab.id)),
            Start::Journal { .. } => Self::Playground,
        }
    }

    pub fn href(&self) -> String {
        match self {
            Self::Gallery => "#/".into(),
            Self::Playground => "#/play".into(),
            Self::Lab(id) => format!("#/lab/{id}"),
            Self::Lessons => "#/lesson".into(),
            Self::Lesson(id) => format!("#/lesson/{id}"),
            Self::Note => "#/lesson/note".into(),
        }
    }

    pub fn lab(&self) -> Option<&'static Listing> {
        match self {
            Self::Lab(id) => labs::listing(id),
            _ => None,
        }
    }

    pub fn is_in_course(&self) -> bool {
        matches!(self, Self::Lessons | Self::Lesson(_) | Self::Note)
    }

    /// Goes there as a link would, so that Back returns.
    pub fn visit(&self, settings: &[(String, String)]) {
        let pairs: Vec<String> = settings
            .iter()
            .map(|(id, text)| format!("{id}={}", js_sys::encode_uri_component(text)))
            .collect();
        let hash =
            if pairs.is_empty() { self.href() } else { format!("{}?{}", self.href(), pairs.join("&")) };
        _ = window().location().set_hash(&hash);
    }

    /// Puts it in place of the present address, of which only the language is kept.
    pub fn replace_address(&self) {
        _ = rewrite_address(&self.href(), requested_language());
    }
}

/// The hash's path and its query.
fn read_hash() -> (String, String) {
    let hash = window().location().hash().unwrap_or_default();
    let (path, query) = hash.split_once('?').unwrap_or((&hash, ""));
    (path.into(), query.into())
}

fn parameters(query: &str) -> Settings {
    let Ok(query) = UrlSearchParams::new_with_str(query) else { return Vec::new() };
    let pairs = query.entries().into_iter().flatten().map(JsCast::unchecked_into::<js_sys::Array>);
    pairs.filter_map(|pair| pair.get(0).as_string().zip(pair.get(1).as_string())).collect()
}

pub fn destination() -> Destination {
    let (written, query) = read_hash();
    let path = written.trim_matches(['#', '/']);
    if let Some(packed) = path.strip_prefix(WORK_PREFIX) {
        return Destination::Work(packed.into());
    } else if let Some(packed) = path.strip_prefix(NOTE_PREFIX) {
        return Destination::Note(packed.into());
    } else if let Some(packed) = path.strip_prefix(HAND_IN_PREFIX) {
        return Destination::HandIn(packed.into());
    }
    let route = match path {
        "" if written.contains('/') => Some(Route::Gallery),
        "" => Some(Route::Playground),
        _ => Route::parse(path),
    };
    let mut settings = parameters(&query);
    settings.retain(|(id, _)| id != LANGUAGE_PARAMETER);
    route.map_or(Destination::Unknown, |route| Destination::Page(route, settings))
}

/// `?lang=` counts both inside the hash and before it, since people write it either way.
pub fn requested_language() -> Option<Language> {
    let (_, inside_hash) = read_hash();
    let before_hash = window().location().search().unwrap_or_default();
    let mut all = parameters(&inside_hash).into_iter().chain(parameters(&before_hash));
    all.find(|(name, _)| name == LANGUAGE_PARAMETER).map(|(_, tag)| Language::of(&tag))
}

/// So that a reload or a copied link keeps it.
pub fn remember_language(language: Language) {
    let (path, _) = read_hash();
    _ = rewrite_address(&path, Some(language));
}

pub fn has_no_route() -> bool {
    read_hash().0.is_empty()
}

pub fn page_address() -> String {
    window().location().href().unwrap_or_default()
}

/// The address of a page in that language.
pub fn in_language(page: &str, language: Language) -> Result<Url, JsValue> {
    let url = Url::new(page)?;
    url.search_params().set(LANGUAGE_PARAMETER, language.code());
    Ok(url)
}

fn rewrite_address(hash: &str, language: Option<Language>) -> Result<(), JsValue> {
    let url = match language {
        Some(language) => in_language(&page_address(), language)?,
        None => Url::new(&page_address())?,
    };
    url.set_hash(hash);
    let history = window().history()?;
    history.replace_state_with_url(&history.state()?, "", Some(&url.href()))
}
