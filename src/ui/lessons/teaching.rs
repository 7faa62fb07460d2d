//! What a teacher does with a note: gives it out, and marks what comes back.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use crate::homework::{Assignment, HandIn, Row};
use crate::ui::browser::browser;
use crate::ui::downloads::download_named;
use crate::ui::link_box::LinkBox;
use crate::ui::notices::Notices;
use crate::ui::translator::{Translator, words};
use crate::ui::{link, memory_in_use, route};
use crate::words::{Phrase, phrase};

/// The hand-ins that the teacher has opened in this tab, each with the name of its file.
#[derive(Clone, Copy)]
pub struct HandIns(RwSignal<Vec<(String, String)>>);

impl HandIns {
    pub fn provide() {
        provide_context(Self(RwSignal::default()));
    }

    pub fn add(self, file: String, text: String) {
        let hand_in = (file, text);
        if !self.0.read_untracked().contains(&hand_in) {
            self.0.write().push(hand_in);
        }
    }

    /// Of a file that is too large, only enough is read for it to be refused.
    pub async fn add_file(self, file: File) {
        let Ok(start) = file.slice_with_i32_and_i32(0, HandIn::MAX_BYTES as i32 + 4) else { return };
        let text = JsFuture::from(start.text()).await.ok().and_then(|text| text.as_string());
        self.add(file.name(), text.unwrap_or_default());
    }
}

#[component]
pub fn TeachersBar(source: String, title: String, has_exercises: bool) -> impl IntoView {
    let notices = Notices::get();
    let hand_ins = expect_context::<HandIns>();
    let source = StoredValue::new(source);
    let file_name = StoredValue::new(format!("{}.html", if title.is_empty() { "note" } else { &title }));
    let shown_link = RwSignal::new(None::<Result<String, Phrase>>);
    let chooser = NodeRef::<leptos::html::Input>::new();

    let share = move |_| {
        spawn_local(async move {
            let Some(copy) =
                browser().students_copy(&source.get_value()).await.ok().and_then(|copy| copy.as_string())
            else {
                return;
            };
            shown_link.try_set(Some(link::to(&route::page_address(), route::NOTE_PREFIX, &copy)));
        });
    };
    let save = Callback::new(move |()| {
        let name = file_name.get_value();
        spawn_local(async move {
            match browser()
                .offline_page_with(&source.get_value())
                .await
                .ok()
                .and_then(|page| page.as_string())
            {
                Some(page) => download_named(&name, &page),
                None => notices.warn(phrase!("homework.no_file")),
            }
        });
    });
    let take_files = move |event: ev::Event| {
        let Some(files) = event_target::<HtmlInputElement>(&event).files() else { return };
        let files: Vec<File> = (0..files.length()).filter_map(|nth| files.get(nth)).collect();
        spawn_local(async move {
            for file in files {
                hand_ins.add_file(file).await;
            }
        });
    };
    let link_box = move |link| {
        view! { <LinkBox link label="homework.link" save /> <p hidden=!has_exercises>{words("homework.readable")}</p> }
    };
    view! {
        <section class="teachers-bar">
            <div class="row">
                <button on:click=share>{words("homework.as_link")}</button>
                <button on:click=move |_| save.run(())>{words("homework.as_file")}</button>
                <button hidden=!has_exercises on:click=move |_| _ = chooser.get_untracked().map(|chooser| chooser.click())>
                    {words("homework.mark")}
                </button>
                <input type="file" multiple hidden node_ref=chooser on:change=take_files />
            </div>
            {move || shown_link.get().map(link_box)}
        </section>
    }
}

#[component]
pub fn Marks(assignment: Assignment) -> impl IntoView {
    let translator = Translator::get();
    let HandIns(hand_ins) = expect_context();
    let assignment = StoredValue::new(assignment);
    let rows = RwSignal::new(Vec::<Row>::new());
    // One at a time, so that the page can paint in between.
    Effect::new(move || {
        let Some((file, text)) = hand_ins.read().get(rows.read().len()).cloned() else { return };
        let mark = move || {
            let row = assignment.read_value().mark(&file, link::hand_in_text(text), memory_in_use);
            rows.write().push(row);
        };
        if let Ok(timer) = set_timeout_with_handle(mark, Duration::ZERO) {
            on_cleanup(move || timer.clear());
        }
    });
    let sheet =
        Memo::new(move |_| assignment.read_value().sheet(&rows.read(), &|phrase| translator.say(phrase)));
    let cells = move |nth: usize| {
        let cell =
            |text: &String| leptos::html::custom(if nth == 0 { "th" } else { "td" }).child(text.clone());
        view! { <tr>{sheet.read().0[nth].iter().map(cell).collect_view()}</tr> }
    };
    let keys =
        move || (0..sheet.read().0.len()).map(move |nth| (nth, translator.language.get_untracked().code()));
    view! {
        <section class="marks" hidden=move || hand_ins.read().is_empty()>
            <h2>{words("marks.title")}</h2>
            <table aria-label=words("marks.title") tabindex="0">
                <tbody><For each=keys key=|key| *key children=move |(nth, _)| cells(nth) /></tbody>
            </table>
            <button
                disabled=move || rows.read().len() < hand_ins.read().len()
                on:click=move |_| download_named("marks.csv", &sheet.read_untracked().to_csv())
            >
                {words("marks.save")}
            </button>
        </section>
    }
}
