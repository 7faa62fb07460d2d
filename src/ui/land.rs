//! The coastline, which is fetched when the first map needs it.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy)]
pub struct Land {
    /// Imports the module whose default export is the path. It is taken on first use.
    import: StoredValue<Option<js_sys::Function>, LocalStorage>,
    path: RwSignal<Option<String>>,
}

impl Land {
    pub fn new(import: Option<js_sys::Function>) -> Self {
        Self { import: StoredValue::new_local(import), path: RwSignal::default() }
    }

    /// Nothing until it has arrived. A map works without it.
    pub fn path(self) -> Option<String> {
        if let Some(promise) =
            self.import.write_value().take().and_then(|import| import.call0(&JsValue::NULL).ok())
        {
            let arrived = Closure::new(move |module: JsValue| {
                self.path.set(
                    js_sys::Reflect::get(&module, &"default".into()).ok().and_then(|path| path.as_string()),
                );
            });
            _ = js_sys::Promise::resolve(&promise).then(&arrived);
            arrived.forget();
        }
        self.path.get()
    }
}
