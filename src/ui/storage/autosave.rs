//! Saves one workspace as it changes: in its tab for a reload, and among the recent work for other tabs.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;

use super::recent::{self, Slot};
use super::{NoRoom, Store};
use crate::saved::Saved;
use crate::session::Session;
use crate::ui::browser::browser;
use crate::ui::notices::{Notices, WayBack};
use crate::ui::route::Route;
use crate::ui::workspace::{Keeper, Player};
use crate::words::phrase;

const SAVE_DELAY: Duration = Duration::from_millis(300);

pub struct Autosave {
    route: Route,
    notices: Notices,
    has_changes: Cell<bool>,
    timer: Cell<Option<TimeoutHandle>>,
    /// Where this work is among the recent, as this tab last saw it.
    slot: RefCell<Option<Slot>>,
    /// A full store is reported once, and not at every save.
    has_failed: Cell<bool>,
}

impl Autosave {
    pub fn new(route: Route, notices: Notices) -> Self {
        Self {
            route,
            notices,
            has_changes: Cell::new(false),
            timer: Cell::new(None),
            slot: RefCell::new(None),
            has_failed: Cell::new(false),
        }
    }

    fn work_key(&self) -> String {
        format!("zscope.work.{}", self.route.href())
    }

    /// Set while saved work is replayed. If it is still there at the next load, that work crashed the tab.
    fn opening_key(&self) -> String {
        format!("zscope.opening.{}", self.route.href())
    }

    /// What this tab had on the route before it was loaded again.
    pub fn own_work(&self) -> Option<String> {
        browser().last_saved(&self.route.href()).or_else(|| Store::Tab.get(&self.work_key()))
    }

    /// The tab's own work or, in a new tab's playground, the latest of any tab.
    pub fn work_to_restore(&self) -> Option<String> {
        let text = self.own_work().or_else(|| self.latest_of_any_tab())?;
        if Store::Tab.get(&self.opening_key()).is_some() {
            Store::Tab.remove(&self.opening_key());
            self.file_apart(&text);
            self.notices.warn(phrase!("notice.not_reopened"));
            return None;
        }
        _ = Store::Tab.set(&self.opening_key(), "1");
        self.follow(&text);
        Some(text)
    }

    fn latest_of_any_tab(&self) -> Option<String> {
        if self.route != Route::Playground {
            return None;
        }
        let is_playground =
            |text: &String| Saved::read(text).is_ok_and(|saved| Route::of_work(&saved.start) == self.route);
        recent::list().into_iter().map(|slot| slot.text).find(is_playground)
    }

    /// From now on it saves the work that has this text, and leaves the slot of the work before alone.
    pub fn follow(&self, text: &str) {
        self.slot.replace(recent::find(text));
    }

    /// Leaves the player's work among the recent, because other work is about to take its place.
    pub fn put_away(&self, player: Player) -> Option<WayBack> {
        self.save(player);
        self.slot.take();
        let saved = player.with_session(Session::save);
        if !saved.holds_work() {
            return None;
        }
        let text = saved.write();
        let message = if self.file_apart(&text) { "notice.replaced" } else { "notice.replaced_unfiled" };
        Some(WayBack { message: phrase!(message), button: "notice.go_back", saved: text })
    }

    /// Sees that the text is among the recent work, and tells whether that worked.
    fn file_apart(&self, text: &str) -> bool {
        recent::find(text).is_some() || self.file(text, None).is_ok()
    }

    fn file(&self, text: &str, earlier: Option<&Slot>) -> Result<Slot, NoRoom> {
        let filed = recent::file(text, earlier)?;
        if filed.evicted > 0 {
            self.notices.warn(phrase!("notice.made_room", count = filed.evicted));
        }
        Ok(filed.slot)
    }

    pub fn save(&self, player: Player) {
        if browser().is_broken() || !self.has_changes.replace(false) {
            return;
        }
        let saved = player.with_session(Session::save);
        let text = saved.write();
        browser().note_saved(&self.route.href(), &text);

        let in_tab = self.save_in_tab(&text);
        let among_recent = if saved.holds_work() { self.save_among_recent(&text) } else { Ok(()) };
        let has_failed = in_tab.is_err() || among_recent.is_err();
        let had_failed = self.has_failed.replace(has_failed);
        if has_failed && !had_failed {
            self.notices.warn(phrase!("notice.store"));
        }
    }

    fn save_in_tab(&self, text: &str) -> Result<(), NoRoom> {
        // Should the new copy not fit, an old one must not hide the one among the recent work.
        let is_filed = self.slot.borrow().is_some();
        let outcome = Store::Tab.set(&self.work_key(), text);
        if outcome.is_err() && is_filed {
            Store::Tab.remove(&self.work_key());
        }
        outcome
    }

    fn save_among_recent(&self, text: &str) -> Result<(), NoRoom> {
        let slot = self.file(text, self.slot.borrow().as_ref())?;
        self.slot.replace(Some(slot));
        Ok(())
    }

    /// The page is going away. A replay that this cuts short has not crashed.
    pub fn leave(&self, player: Player) {
        self.save(player);
        if !browser().is_broken() {
            Store::Tab.remove(&self.opening_key());
        }
    }
}

impl Keeper for Autosave {
    fn before_input(&self, player: Player) {
        self.save(player);
    }

    fn after_change(self: Rc<Self>, player: Player) {
        self.has_changes.set(true);
        if let Some(timer) = self.timer.take() {
            timer.clear();
        }
        // What has not run yet could still bring the engine down, and is saved only if the page is left.
        if player.is_busy() {
            return;
        }
        Store::Tab.remove(&self.opening_key());
        let autosave = Rc::clone(&self);
        self.timer.set(set_timeout_with_handle(move || autosave.save(player), SAVE_DELAY).ok());
    }

    fn set_aside(&self, whole: String) {
        self.slot.take();
        let message = if self.file_apart(&whole) { "notice.set_aside" } else { "notice.set_aside_unfiled" };
        let way_back = WayBack { message: phrase!(message), button: "notice.open_all", saved: whole };
        self.notices.way_back.set(Some(way_back));
    }
}
