//! The playground and the labs that have been opened. Each keeps its work while another is on show.

use std::rc::Rc;

use leptos::ev;
use leptos::prelude::*;

use crate::labs::{self, SCENARIO};
use crate::session::{Request, Session};
use crate::ui::notices::Notices;
use crate::ui::route::{Route, Settings};
use crate::ui::storage::autosave::Autosave;
use crate::ui::workspace::{Home, Player, remembered_level};

#[derive(Clone, Copy)]
pub struct Workspaces {
    opened: StoredValue<Vec<Opened>, LocalStorage>,
    /// The page's, so that a player outlives the view that first asked for it.
    owner: StoredValue<Owner>,
    notices: Notices,
}

#[derive(Clone)]
struct Opened {
    route: Route,
    player: Player,
    autosave: Rc<Autosave>,
}

/// What a route starts with if nothing is saved. Only the playground and the labs have a session.
pub fn fresh_session(route: &Route) -> Option<Session> {
    match route {
        Route::Playground => {
            let seed = getrandom::u32().unwrap_or_default();
            let mut session = Session::playground(seed, js_sys::Date::now() as i64);
            if let Some(level) = remembered_level() {
                session.set_level(level);
            }
            Some(session)
        }
        Route::Lab(id) => Session::first_experiment(id),
        _ => None,
    }
}

impl Workspaces {
    pub fn new() -> Self {
        let workspaces = Self {
            opened: StoredValue::new_local(Vec::new()),
            owner: StoredValue::new(Owner::current().unwrap_or_default()),
            notices: Notices::get(),
        };
        window_event_listener(ev::pagehide, move |_| {
            for Opened { player, autosave, .. } in workspaces.opened.get_value() {
                autosave.leave(player);
            }
        });
        workspaces
    }

    /// On first use it starts from the route's autosave.
    pub fn player(self, route: &Route) -> Option<Player> {
        if let Some(opened) = self.find(route) {
            return Some(opened.player);
        }
        let Opened { player, autosave, .. } = self.create(route)?;
        if let Some(text) = autosave.work_to_restore() {
            player.open(text);
        }
        Some(player)
    }

    pub fn open(self, route: &Route, text: &str) {
        let Some(Opened { player, autosave, .. }) = self.make_way(route) else { return };
        autosave.follow(text);
        player.open(text.into());
    }

    pub fn apply_settings(self, route: &Route, mut settings: Settings) {
        let lab = route.lab().and_then(|listing| labs::find(listing.id));
        if let Some(lab) = lab.filter(|_| settings.iter().all(|(id, _)| id != SCENARIO)) {
            settings.push((SCENARIO.into(), lab.original.into()));
        }
        if let Some(Opened { player, .. }) = self.make_way(route) {
            player.steer(Request::SetFields(settings));
        }
    }

    /// Puts away the work that this tab has on the route, and offers a way back to it.
    fn make_way(self, route: &Route) -> Option<Opened> {
        let has_own_work = Autosave::new(route.clone(), self.notices).own_work().is_some();
        if self.find(route).is_none() && !has_own_work {
            return self.create(route);
        }
        self.player(route)?;
        let opened = self.find(route)?;
        if let Some(way_back) = opened.autosave.put_away(opened.player) {
            self.notices.way_back.set(Some(way_back));
        }
        Some(opened)
    }

    fn find(self, route: &Route) -> Option<Opened> {
        self.opened.read_value().iter().find(|opened| opened.route == *route).cloned()
    }

    fn create(self, route: &Route) -> Option<Opened> {
        let session = fresh_session(route)?;
        let autosave = Rc::new(Autosave::new(route.clone(), self.notices));
        let player = self.owner.get_value().with(|| Player::new(session, Home::Page, autosave.clone()));
        let opened = Opened { route: route.clone(), player, autosave };
        self.opened.write_value().push(opened.clone());
        Some(opened)
    }
}
