//! A Markdown note of the reader's own. It stays in its tab.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlInputElement};
use xxhash_rust::xxh3::xxh3_64;

use super::teaching::HandIns;
use super::widget::forget_work_in_note;
use crate::ui::notices::Notices;
use crate::ui::route::Route;
use crate::ui::storage::Store;
use crate::ui::translator::words;
use crate::words::phrase;

const KEY: &str = "zscope.note";
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct OwnNote {
    source: RwSignal<Option<String>>,
    notices: Notices,
}

impl OwnNote {
    pub fn provide() -> Self {
        HandIns::provide();
        let note = Self { source: RwSignal::new(Store::Tab.get(KEY)), notices: Notices::get() };
        provide_context(note);
        note
    }

    pub fn source(self) -> Option<String> {
        self.source.get()
    }

    /// Where a student's answers to this note are kept. They outlast the tab, since homework takes more than a sitting.
    pub fn answers_prefix(self) -> String {
        let source = self.source.read_untracked();
        format!("zscope.answers.{:016x}.", xxh3_64(source.as_deref().unwrap_or_default().as_bytes()))
    }

    pub async fn open_file(self, file: &Blob) {
        if file.size() > MAX_BYTES as f64 {
            return self.refuse_as_too_large();
        }
        let Ok(buffer) = JsFuture::from(file.array_buffer()).await else {
            return self.notices.warn(phrase!("course.not_read"));
        };
        match String::from_utf8(js_sys::Uint8Array::new(&buffer).to_vec()) {
            Ok(source) => self.open(source),
            Err(_) => self.notices.warn(phrase!("course.not_utf")),
        }
    }

    pub fn open(self, source: String) {
        if self.take(source) {
            Route::Note.visit(&[]);
        }
    }

    /// Returns whether it is now the tab's note.
    pub fn take(self, source: String) -> bool {
        if source.len() > MAX_BYTES {
            self.refuse_as_too_large();
            return false;
        }
        let source = source.trim_start_matches('\u{feff}').to_owned();
        if self.source.read_untracked().as_ref() != Some(&source) {
            forget_work_in_note();
            // The reader still has the file, so a note that cannot be kept over a reload is no loss.
            Store::Tab.remove(KEY);
            _ = Store::Tab.set(KEY, &source);
            self.source.set(Some(source));
        }
        true
    }

    fn refuse_as_too_large(self) {
        self.notices.warn(phrase!("course.too_large", megabytes = MAX_BYTES >> 20));
    }
}

/// The page takes a dropped file anywhere. This box says so, and offers the other two ways.
#[component]
pub fn NoteBox() -> impl IntoView {
    let note = expect_context::<OwnNote>();
    let on_choose = move |event: ev::Event| {
        if let Some(file) = event_target::<HtmlInputElement>(&event).files().and_then(|files| files.get(0)) {
            spawn_local(async move { note.open_file(&file).await });
        }
    };
    let take_text = move |event: ev::Event| {
        let text = event_target_value(&event);
        if !text.trim().is_empty() {
            note.open(text);
        }
    };
    let on_input = move |event: ev::Event| {
        if event.dyn_ref::<ev::InputEvent>().is_some_and(|input| input.input_type() == "insertFromPaste") {
            take_text(event);
        }
    };
    view! {
        <section class="drop">
            <h2>{words("course.own")}</h2>
            <p>{words("course.drop")}</p>
            <input type="file" accept=".md,.markdown,.txt" aria-label=words("course.choose") on:change=on_choose />
            <textarea
                rows="2"
                aria-label=words("course.paste")
                placeholder=words("course.paste")
                on:input=on_input
                on:change=take_text
            ></textarea>
        </section>
    }
}
