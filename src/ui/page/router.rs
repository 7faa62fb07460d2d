//! Follows the address bar: shows the route that it names, or opens the work that it holds.

use leptos::ev;
use leptos::prelude::*;

use super::workspaces::Workspaces;
use crate::saved::Saved;
use crate::ui::link;
use crate::ui::notices::Notices;
use crate::ui::route::{self, Destination, Route};
use crate::ui::translator::Translator;
use crate::ui::workspace::Player;

#[derive(Clone, Copy)]
pub struct Router {
    pub workspaces: Workspaces,
    route: RwSignal<Route>,
    /// The address names no page, so the playground is on show.
    pub is_lost: RwSignal<bool>,
    notices: Notices,
    translator: Translator,
}

impl Router {
    pub fn provide() -> Self {
        let router = Self {
            workspaces: Workspaces::new(),
            route: RwSignal::new(Route::Playground),
            is_lost: RwSignal::new(false),
            notices: Notices::get(),
            translator: Translator::get(),
        };
        provide_context(router);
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
            self.translator.language.set(language);
        }
        let destination = route::destination();
        self.is_lost.set(matches!(destination, Destination::Unknown));
        match destination {
            Destination::Unknown => self.route.set(Route::Playground),
            Destination::Page(route, settings) => {
                if route.lab().is_some() && !settings.is_empty() {
                    // The settings leave the address, so that a reload finds the autosave.
                    route.replace_address();
                    self.workspaces.apply_settings(&route, settings);
                }
                self.route.set(route);
            }
            Destination::Work(packed) => {
                // If the link is refused, the page stays what it was.
                self.route.get_untracked().replace_address();
                match link::unpack(&packed) {
                    Ok(text) => self.open(&text),
                    Err(why) => self.notices.warn(why),
                }
            }
        }
    }

    /// Shows saved work on its own route, or says why it cannot.
    pub fn open(self, text: &str) {
        match Saved::read(text) {
            Ok(saved) => {
                let route = Route::of_work(&saved.start);
                route.replace_address();
                self.workspaces.open(&route, text);
                self.is_lost.set(false);
                self.route.set(route);
            }
            Err(why) => self.notices.warn(why),
        }
    }
}
