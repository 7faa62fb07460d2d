//! A `<z-scope>` in a lesson or a note. What the learner does in it outlasts a reload and a change of language.

use leptos::prelude::*;
use leptos::{ev, html};
use tsify::Tsify;
use wasm_bindgen::JsValue;
use web_sys::{CustomEvent, Event};

use super::article::as_attributes;
use super::markup::WidgetMarkup;
use super::note::OwnNote;
use crate::ui::notices::Notices;
use crate::ui::storage::Store;
use crate::ui::widget::ReadersWork;
use crate::words::phrase;

/// These start at once, so that a lesson prints with its pictures. Later ones start as they come into view.
const EAGER_WIDGETS: usize = 12;

fn key_prefix(lesson: Option<&str>) -> String {
    format!("zscope.widget.{}.", lesson.unwrap_or("note"))
}

/// For when another note takes the place of this one.
pub fn forget_work_in_note() {
    for key in Store::Tab.keys_with_prefix(&key_prefix(None)) {
        Store::Tab.remove(&key);
    }
}

#[component]
pub fn LessonWidget(
    markup: WidgetMarkup,
    /// Its lesson's id, or none in a note.
    lesson: Option<String>,
    /// Its place among the widgets there, from 1.
    number: usize,
    on_solved: Callback<()>,
) -> impl IntoView {
    let notices = Notices::get();
    let is_homework = lesson.is_none() && markup.attributes.contains_key("task");
    let (store, prefix) = if is_homework {
        (Store::Shared, expect_context::<OwnNote>().answers_prefix())
    } else {
        (Store::Tab, key_prefix(lesson.as_deref()))
    };
    let key = format!("{prefix}{number}");
    let work: ReadersWork =
        store.get(&key).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
    let keep = move |event: CustomEvent| {
        let Ok(work) = ReadersWork::from_js(event.detail()) else { return };
        if store.set(&key, &serde_json::to_string(&work).unwrap_or_default()).is_err() {
            notices.warn(phrase!("notice.progress_not_kept"));
        }
    };
    let (block, text) = if markup.follows_block {
        (JsValue::from(markup.commands), None)
    } else {
        (JsValue::UNDEFINED, Some(markup.commands))
    };
    html::custom("z-scope")
        .child(text)
        .prop("isAuto", markup.is_auto)
        .prop("block", block)
        .prop("work", work.into_js().map(JsValue::from).unwrap_or_default())
        .prop("isGuess", markup.is_guess)
        .prop("isEager", number <= EAGER_WIDGETS)
        .on(ev::Custom::new("zscope-work"), keep)
        .on(ev::Custom::new("solved"), move |_: Event| on_solved.run(()))
        .add_any_attr(as_attributes(markup.attributes))
}
