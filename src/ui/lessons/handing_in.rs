//! A student's answers to a note, as a file or a link for the teacher.

use leptos::prelude::*;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use super::note::OwnNote;
use crate::homework::HandIn;
use crate::ui::downloads::download_named;
use crate::ui::link_box::LinkBox;
use crate::ui::storage::Store;
use crate::ui::translator::words;
use crate::ui::widget::ReadersWork;
use crate::ui::{link, route};
use crate::words::{Phrase, phrase};

/// What has been picked for each of a note's questions.
#[derive(Clone, Copy)]
pub struct Picks {
    /// By the question's number from 1, in case the store is blocked.
    own: StoredValue<Vec<Vec<usize>>>,
    key: StoredValue<String>,
}

impl Picks {
    pub fn provide() {
        let key = format!("{}questions", expect_context::<OwnNote>().answers_prefix());
        let stored = Store::Shared.get(&key).and_then(|json| serde_json::from_str(&json).ok());
        provide_context(Self {
            own: StoredValue::new(stored.unwrap_or_default()),
            key: StoredValue::new(key),
        });
    }

    pub fn of(self, number: usize) -> Vec<usize> {
        self.own.read_value().get(number - 1).cloned().unwrap_or_default()
    }

    pub fn keep(self, number: usize, picked: Vec<usize>) {
        let mut all = self.own.write_value();
        if all.len() < number {
            all.resize(number, Vec::new());
        }
        all[number - 1] = picked;
        _ = Store::Shared.set(&self.key.read_value(), &serde_json::to_string(&*all).unwrap_or_default());
    }
}

/// The answer to each task on the page, from the element that holds it.
fn answers_to_tasks() -> Vec<String> {
    let Ok(elements) = document().query_selector_all("article z-scope[task]") else { return Vec::new() };
    let answer = |element: JsValue| {
        let property = |name: &str| js_sys::Reflect::get(&element, &name.into()).unwrap_or_default();
        let work = ReadersWork::from_js(property("work")).unwrap_or_default();
        work.into_answer(&property("commands").as_string().unwrap_or_default())
    };
    (0..elements.length()).filter_map(|nth| elements.get(nth)).map(|element| answer(element.into())).collect()
}

#[component]
pub fn HandInBox(title: String, questions: usize) -> impl IntoView {
    let picks = expect_context::<Picks>();
    let title = StoredValue::new(title);
    let prefix = expect_context::<OwnNote>().answers_prefix();
    let name_key = StoredValue::new(format!("{prefix}name"));
    let name = RwSignal::new(Store::Shared.get(&name_key.read_value()).unwrap_or_default());
    let shown_link = RwSignal::new(None::<Result<String, Phrase>>);

    let write = move || {
        if name.read_untracked().trim().is_empty() {
            return Err(phrase!("hand_in.no_name"));
        }
        let picked = (1..=questions).map(|number| picks.of(number)).collect();
        Ok(HandIn::new(&name.read_untracked(), &title.read_value(), answers_to_tasks(), picked).write())
    };
    let save = Callback::new(move |()| match write() {
        Ok(text) => {
            shown_link.set(None);
            download_named(&format!("{}.hand-in.json", name.read_untracked().trim()), &text);
        }
        Err(why) => shown_link.set(Some(Err(why))),
    });
    let share = move |_| {
        shown_link.set(Some(
            write().and_then(|text| link::to(&route::page_address(), route::HAND_IN_PREFIX, &text)),
        ))
    };
    let keep_name = move |_| _ = Store::Shared.set(&name_key.read_value(), &name.read_untracked());
    let clear = move |_| {
        if window().confirm_with_message(&words("hand_in.really_clear").get_untracked()) == Ok(true) {
            Store::Shared.keys_with_prefix(&prefix).iter().for_each(|key| Store::Shared.remove(key));
            _ = window().location().reload();
        }
    };
    view! {
        <section class="hand-in card">
            <h2>{words("hand_in.title")}</h2>
            <p>{words("hand_in.about")}</p>
            <div class="row">
                <label>{words("hand_in.name")} " " <input autocomplete="name" bind:value=name on:change=keep_name /></label>
                <button class="primary" on:click=move |_| save.run(())>{words("hand_in.as_file")}</button>
                <button on:click=share>{words("hand_in.as_link")}</button>
                <button on:click=clear>{words("hand_in.clear")}</button>
            </div>
            {move || shown_link.get().map(|link| view! { <LinkBox link label="hand_in.link" save /> })}
        </section>
    }
}
