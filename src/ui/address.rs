//! What the address bar and the browser say: the route, the language and the theme.

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Url, UrlSearchParams};

use crate::labs::{self, Lab};
use crate::words::Language;

const THEME_KEY: &str = "zscope.theme";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Route {
    Gallery,
    Playground,
    Lab(&'static str),
    /// The lessons, and a note of one's own. The page's JavaScript reads the rest of the address.
    Course,
}

impl Route {
    /// From `#/lab/window` or `lab/window`. `None` if there is no such page.
    pub fn parse(hash: &str) -> Option<Self> {
        match hash.split('?').next()?.trim_matches(['#', '/']) {
            "" if hash.contains('/') => Some(Self::Gallery),
            "" | "play" => Some(Self::Playground),
            path if path.split('/').next() == Some("lesson") => Some(Self::Course),
            path => Some(Self::Lab(labs::find(path.strip_prefix("lab/")?)?.id)),
        }
    }

    pub fn href(self) -> String {
        match self {
            Self::Gallery => "#/".into(),
            Self::Playground => "#/play".into(),
            Self::Lab(id) => format!("#/lab/{id}"),
            Self::Course => "#/lesson".into(),
        }
    }

    pub fn lab(self) -> Option<&'static Lab> {
        if let Self::Lab(id) = self { labs::find(id) } else { None }
    }
}

/// A lab's fields, as in `#/lab/window?limit=9`.
pub type Parameters = Vec<(String, String)>;

/// The route that is asked for, or `None` if there is no such page.
#[derive(Clone, Copy)]
pub struct Address(pub RwSignal<(Option<Route>, Parameters)>);

impl Address {
    pub fn new() -> Self {
        let address = Self(RwSignal::new((Some(Route::Playground), Vec::new())));
        address.read();
        address
    }

    pub fn route(self) -> Route {
        self.0.read_untracked().0.unwrap_or(Route::Playground)
    }

    /// A link to saved work leaves the page as it is, until that has been opened.
    pub fn read(self) {
        let hash = hash();
        let query = UrlSearchParams::new_with_str(hash.split_once('?').map_or("", |(_, query)| query)).ok();
        let pairs = query
            .into_iter()
            .flat_map(|query| query.entries())
            .flatten()
            .map(JsCast::unchecked_into::<js_sys::Array>);
        let parameters = pairs.filter_map(|pair| pair.get(0).as_string().zip(pair.get(1).as_string()));
        if !hash.starts_with("#/s/") {
            self.0.set((Route::parse(&hash), parameters.filter(|(id, _)| id != "lang").collect()));
        }
    }

    /// By way of the address bar, where the page's JavaScript first sees that the lab is loaded.
    pub fn go(self, route: Route, parameters: Parameters) {
        let query = parameters
            .iter()
            .map(|(id, text)| format!("{id}={}", js_sys::encode_uri_component(text)))
            .collect::<Vec<_>>()
            .join("&");
        _ = window().location().set_hash(&format!("{}?{query}", route.href()));
    }

    pub fn replace(self, route: Route) {
        _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&route.href())));
        self.0.set((Some(route), Vec::new()));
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
        .map(|tag| Language::of(&tag))
}

pub fn first_language() -> Language {
    requested_language().unwrap_or_else(|| Language::of(&window().navigator().language().unwrap_or_default()))
}

/// Puts the language in the address, so that a reload or a copied link keeps it.
pub fn remember_language(language: Language) -> Result<(), JsValue> {
    let url = Url::new(&window().location().href()?)?;
    url.search_params().set("lang", &language.tag()[..2]);
    url.set_hash(hash().split('?').next().unwrap_or_default());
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
