//! Follows the address bar: shows the route that it names, or opens the work that it holds.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::workspaces::Workspaces;
use crate::labs::{self, Listing};
use crate::saved::{self, Saved, Start};
use crate::ui::browser::browser;
use crate::ui::lazy_labs::{self, NotFetched};
use crate::ui::lessons::{HandIns, OwnNote};
use crate::ui::link;
use crate::ui::notices::Notices;
use crate::ui::route::{self, Destination, Route};
use crate::ui::translator::Translator;
use crate::ui::workspace::Player;
use crate::words::phrase;

#[derive(Clone, Copy)]
pub struct Router {
    pub workspaces: Workspaces,
    route: RwSignal<Route>,
    /// The address names no page, so the playground is on show.
    pub is_lost: RwSignal<bool>,
    pub notices: Notices,
    translator: Translator,
    note: OwnNote,
    hand_ins: HandIns,
}

impl Router {
    pub fn provide() -> Self {
        let router = Self {
            workspaces: Workspaces::new(),
            route: RwSignal::new(Route::Playground),
            is_lost: RwSignal::new(false),
            notices: Notices::get(),
            translator: Translator::get(),
            note: expect_context(),
            hand_ins: expect_context(),
        };
        provide_context(router);
        // A teacher's offline file opens at its note.
        if let Some(source) = browser().bundled_note()
            && (route::has_no_route() || untrack(|| router.note.source()).is_none())
            && router.note.take(source)
            && route::has_no_route()
        {
            Route::Note.replace_address();
        }
        untrack(|| router.follow_address());
        window_event_listener(ev::hashchange, move |_| router.follow_address());
        router
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn route(self) -> Route {
        self.route.get()
    }

    /// That of the workspace on show, if one is.
    pub fn player(self) -> Option<Player> {
        self.workspaces.player(&self.route())
    }

    fn follow_address(self) {
        if let Some(language) = route::requested_language() {
            self.translator.choose(language, Some(self.notices));
        }
        let destination = route::destination();
        self.is_lost.set(matches!(destination, Destination::Unknown));
        match destination {
            Destination::Unknown => self.route.set(Route::Playground),
            Destination::Page(route, settings) => self.with_lab(route.lab(), move || {
                if route.lab().is_some() && !settings.is_empty() {
                    // The settings leave the address, so that a reload finds the autosave.
                    route.replace_address();
                    self.workspaces.apply_settings(&route, settings);
                }
                self.route.set(route);
            }),
            Destination::Work(packed) => {
                // If the link is refused, the page stays what it was.
                self.route.get_untracked().replace_address();
                match link::unpack(&packed) {
                    Ok(text) => self.open(&text),
                    Err(why) => self.notices.warn(why),
                }
            }
            Destination::Note(packed) => match link::unpack(&packed).map(|source| self.note.take(source)) {
                Ok(true) => self.show(Route::Note),
                Ok(false) => self.show(Route::Lessons),
                Err(why) => {
                    self.notices.warn(why);
                    self.show(Route::Lessons);
                }
            },
            Destination::HandIn(packed) => {
                self.hand_ins.add(String::new(), format!("#/{}{packed}", route::HAND_IN_PREFIX));
                self.show_marks();
            }
        }
    }

    /// Acts at once or, if the lab must be fetched first, when it has come, unless the reader has gone elsewhere.
    fn with_lab(self, lab: Option<&'static Listing>, act: impl FnOnce() + 'static) {
        let Some(lab) = lab.filter(|lab| labs::find(lab.id).is_none()) else { return act() };
        let address = route::page_address();
        spawn_local(async move {
            match lazy_labs::fetch(lab.id).await {
                _ if route::page_address() != address => {}
                Ok(()) => act(),
                Err(NotFetched) => {
                    self.route.get_untracked().replace_address();
                    self.notices.warn(phrase!("notice.offline"));
                }
            }
        });
    }

    fn show(self, route: Route) {
        route.replace_address();
        self.route.set(route);
    }

    /// After hand-ins have been added.
    pub fn show_marks(self) {
        if untrack(|| self.note.source()).is_none() {
            self.notices.warn(phrase!("hand_in.needs_note"));
        }
        self.show(Route::Note);
    }

    /// Shows saved work on its own route, or says why it cannot.
    pub fn open(self, text: &str) {
        let text = text.to_owned();
        self.with_lab(saved::lab_of(&text), move || self.open_fetched(&text));
    }

    fn open_fetched(self, text: &str) {
        match Saved::read(text) {
            Ok(saved) => self.show_work(&saved.start, text),
            Err(why) => self.notices.warn(why),
        }
    }

    /// For saved text that is known to be sound.
    pub fn show_work(self, start: &Start, text: &str) {
        let route = Route::of_work(start);
        route.replace_address();
        self.workspaces.open(&route, text);
        self.is_lost.set(false);
        self.route.set(route);
    }
}

/// The id of the lab that the address opens. www/js/page.js fetches it before the page is shown.
#[wasm_bindgen::prelude::wasm_bindgen(js_name = firstLab)]
pub fn first_lab() -> Option<String> {
    let listing = match route::destination() {
        Destination::Page(route, _) => route.lab(),
        Destination::Work(packed) => saved::lab_of(&link::unpack(&packed).ok()?),
        _ => None,
    };
    Some(listing?.id.into())
}
