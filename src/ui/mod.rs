//! The page. It sends requests to a session and shows the responses; it knows no Redis.

mod address;
mod app;
mod console;
mod editor;
mod form;
mod gallery;
mod host;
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
use wasm_bindgen::JsCast;

use crate::scene::WORDS;
use crate::words::{Language, Phrase, phrase};

/// It counts what is allocated, for the limit on memory.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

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
