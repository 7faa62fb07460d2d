//! The coastline under a map, which is fetched when the first map needs it.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::browser::browser;

#[derive(Clone, Copy)]
pub struct Coastline {
    is_asked_for: StoredValue<bool>,
    path: RwSignal<Option<String>>,
}

impl Coastline {
    pub fn provide() {
        provide_context(Self { is_asked_for: StoredValue::new(false), path: RwSignal::new(None) });
    }

    /// Nothing until it has arrived. A map works without it.
    pub fn path(self) -> Option<String> {
        if !self.is_asked_for.get_value() {
            self.is_asked_for.set_value(true);
            spawn_local(async move {
                match fetch().await {
                    Some(path) => _ = self.path.try_set(Some(path)),
                    // The next picture of a map tries again.
                    None => _ = self.is_asked_for.try_set_value(false),
                }
            });
        }
        self.path.get()
    }
}

pub async fn fetch() -> Option<String> {
    browser().coastline().await.ok()?.as_string()
}

/// Nothing unless one of the steps has a map.
pub async fn for_file(stills: &[crate::scene::Still]) -> String {
    if stills.iter().any(|still| still.picture.map.is_some()) {
        fetch().await.unwrap_or_default()
    } else {
        String::new()
    }
}
