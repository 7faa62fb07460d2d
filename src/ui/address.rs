//! What the address bar and the browser say: the route, the language and the theme.

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Url, UrlSearchParams};

use crate::labs::{self, Lab};
use crate::words::Language;

const THEME_KEY: &str = "zscope.theme";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Route {
    Gallery,
    Playground,
    Lab(&'static str),
}

impl Route {
    /// From `#/lab/window` or `lab/window`. `None` if there is no such page.
    pub fn parse(hash: &str) -> Option<Self> {
        match hash.split('?').next()?.trim_matches(['#', '/']) {
            "" => Some(Self::Gallery),
            "play" => Some(Self::Playground),
            path => Some(Self::Lab(labs::find(path.strip_prefix("lab/")?)?.id)),
        }
    }

    pub fn href(self) -> String {
        match self {
            Self::Gallery => "#/".into(),
            Self::Playground => "#/play".into(),
            Self::Lab(id) => format!("#/lab/{id}"),
        }
    }

    pub fn lab(self) -> Option<&'static Lab> {
        if let Self::Lab(id) = self { labs::find(id) } else { None }
    }
}

/// A lab's fields, as in `#/lab/window?limit=9`.
pub type Parameters = Vec<(String, String)>;

/// Where the UI is.
#[derive(Clone, Copy)]
pub struct Address {
    /// It follows the address bar, as it does not in someone else's page.
    pub is_page: bool,
    /// `None` if there is no such page.
    pub asked_for: RwSignal<(Option<Route>, Parameters)>,
}

impl Address {
    pub fn new(embedded_route: Option<String>) -> Self {
        let address = Self { is_page: embedded_route.is_none(), asked_for: RwSignal::default() };
        address.read(&embedded_route.unwrap_or_else(hash));
        address
    }

    pub fn read(self, hash: &str) {
        let query = UrlSearchParams::new_with_str(hash.split_once('?').map_or("", |(_, query)| query)).ok();
        let pairs = query
            .into_iter()
            .flat_map(|query| query.entries())
            .flatten()
            .map(JsCast::unchecked_into::<js_sys::Array>);
        let parameters = pairs.filter_map(|pair| pair.get(0).as_string().zip(pair.get(1).as_string()));
        self.asked_for.set((Route::parse(hash), parameters.filter(|(id, _)| id != "lang").collect()));
    }

    /// For a click on a link, which in someone else's page must leave the address alone.
    pub fn follow(self, event: &web_sys::Event, route: Route) {
        if !self.is_page {
            event.prevent_default();
            self.go(route, Vec::new());
        }
    }

    pub fn go(self, route: Route, parameters: Parameters) {
        if self.is_page {
            _ = window()
                .history()
                .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&route.href())));
        }
        self.asked_for.set((Some(route), parameters));
    }
}

pub fn hash() -> String {
    window().location().hash().unwrap_or_default()
}

/// `?lang=` counts both before and inside the hash, since people write it either way.
pub fn requested_language() -> Option<Language> {
    let queries =
        [hash().split_once('?').map(|(_, query)| query.to_owned()), window().location().search().ok()];
    queries
        .into_iter()
        .flatten()
        .find_map(|query| UrlSearchParams::new_with_str(&query).ok()?.get("lang"))
        .map(|tag| language_of(&tag))
}

pub fn browser_language() -> Language {
    language_of(&window().navigator().language().unwrap_or_default())
}

fn language_of(tag: &str) -> Language {
    if tag.to_ascii_lowercase().starts_with("zh") { Language::Chinese } else { Language::English }
}

pub fn language_tag(language: Language) -> &'static str {
    if language == Language::Chinese { "zh-Hans" } else { "en" }
}

/// Puts the language in the address, so that a reload or a copied link keeps it.
pub fn remember_language(language: Language, route: Route) -> Result<(), JsValue> {
    let url = Url::new(&window().location().href()?)?;
    url.search_params().set("lang", &language_tag(language)[..2]);
    url.set_hash(&route.href());
    window().history()?.replace_state_with_url(&JsValue::NULL, "", Some(&url.href()))
}

pub fn prefers_dark() -> bool {
    let stored =
        window().local_storage().ok().flatten().and_then(|storage| storage.get_item(THEME_KEY).ok()?);
    let by_system = || {
        window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches())
    };
    stored.map_or_else(by_system, |theme| theme == "dark")
}

pub fn remember_theme(is_dark: bool) -> Result<(), JsValue> {
    window()
        .local_storage()?
        .map_or(Ok(()), |storage| storage.set_item(THEME_KEY, if is_dark { "dark" } else { "light" }))
}
