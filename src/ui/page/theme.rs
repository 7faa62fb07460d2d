//! Light or dark: the reader's last choice, or else the system's.

use leptos::prelude::*;

use crate::ui::browser::matches_media;
use crate::ui::storage::Store;

const KEY: &str = "zscope.theme";

#[derive(Clone, Copy)]
pub struct Theme {
    is_dark: RwSignal<bool>,
}

impl Theme {
    pub fn provide() -> Self {
        let is_dark = match Store::Shared.get(KEY) {
            Some(chosen) => chosen == "dark",
            None => matches_media("(prefers-color-scheme: dark)"),
        };
        let theme = Self { is_dark: RwSignal::new(is_dark) };
        provide_context(theme);
        theme
    }

    pub fn is_dark(self) -> bool {
        self.is_dark.get()
    }

    pub fn toggle(self) {
        let is_dark = !self.is_dark.get_untracked();
        self.is_dark.set(is_dark);
        // A blocked store only means that the choice lasts until the next load.
        _ = Store::Shared.set(KEY, if is_dark { "dark" } else { "light" });
    }
}
