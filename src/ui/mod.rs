//! The page. It sends requests to a session and shows the responses; it knows no Redis.

mod address;
mod app;
mod console;
mod editor;
mod form;
mod gallery;
mod keyboard;
mod land;
mod map;
mod picture;
mod player;
mod prompt;
mod renderer;
mod script;
mod sidebar;
mod stage;
mod tabs;
mod transport;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::scene::WORDS;
use crate::words::{Language, Phrase, phrase};

/// Mounts the UI in `host`, which may be in a shadow root. Given a `route` such as `lab/window`,
/// it keeps to itself; without one it is the page, and follows the address bar.
/// `import_land` imports `land.js`, for the map.
///
/// Not a stable API: only this project's own pages and loaders call it.
#[wasm_bindgen]
pub fn mount(host: web_sys::HtmlElement, route: Option<String>, import_land: Option<js_sys::Function>) {
    mount_to(host, move || {
        provide_context(land::Land::new(import_land));
        view! { <app::App embedded_route=route /> }
    })
    .forget();
}

/// The chosen language, for any component to speak in.
#[derive(Clone, Copy)]
struct Speaker(RwSignal<Language>);

impl Speaker {
    fn get() -> Self {
        expect_context()
    }

    fn say(self, phrase: &Phrase) -> String {
        WORDS.text(self.0.get(), phrase)
    }
}

/// A fixed text that follows the language.
fn words(key: &'static str) -> Signal<String> {
    let speaker = Speaker::get();
    Signal::derive(move || speaker.say(&phrase!(key)))
}

/// Scrolls a list, and not the page, until its nth item shows.
fn keep_in_view(list: &web_sys::Element, nth: usize) {
    let list = list.clone();
    request_animation_frame(move || {
        if let Some(item) =
            list.children().item(nth as u32).map(JsCast::unchecked_into::<web_sys::HtmlElement>)
        {
            let lowest = item.offset_top() + item.offset_height() - list.client_height();
            list.set_scroll_top(list.scroll_top().max(lowest).min(item.offset_top()));
        }
    });
}
