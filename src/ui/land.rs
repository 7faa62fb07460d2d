//! The coastline, which is fetched when the first map needs it.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::host::SharedHost;

#[derive(Clone, Copy)]
pub struct Land {
    /// It is taken on first use.
    host: StoredValue<Option<SharedHost>>,
    path: RwSignal<Option<String>>,
}

impl Land {
    pub fn new(host: SharedHost) -> Self {
        Self { host: StoredValue::new(Some(host)), path: RwSignal::default() }
    }

    /// Nothing until it has arrived. A map works without it.
    pub fn path(self) -> Option<String> {
        if let Some(host) = self.host.write_value().take() {
            let arrived = Closure::new(move |path: JsValue| _ = self.path.try_set(path.as_string()));
            _ = host.read_value().import_land().then(&arrived);
            arrived.forget();
        }
        self.path.get()
    }
}
