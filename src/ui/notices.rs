//! Messages that float over the page until they are dismissed, or another takes their place.

use leptos::prelude::*;

use super::translator::{translated, words};
use crate::words::Phrase;

#[derive(Clone, Copy)]
pub struct Notices {
    problem: RwSignal<Option<Phrase>>,
    /// It has a place of its own, so that no problem can push it away.
    pub way_back: RwSignal<Option<WayBack>>,
}

/// An offer to open work that is no longer on show.
#[derive(Clone)]
pub struct WayBack {
    pub message: Phrase,
    /// The translation key of its button.
    pub button: &'static str,
    pub saved: String,
}

impl Notices {
    pub fn provide() -> Self {
        let notices = Self { problem: RwSignal::new(None), way_back: RwSignal::new(None) };
        provide_context(notices);
        notices
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn warn(self, problem: Phrase) {
        self.problem.set(Some(problem));
    }

    pub fn has_problem(self) -> bool {
        self.problem.read_untracked().is_some()
    }
}

#[component]
pub fn NoticeBoard(
    /// Opens saved work.
    open: Callback<String>,
) -> impl IntoView {
    let notices = Notices::get();
    let problem = move |message: Phrase| {
        view! {
            <div class="notice card">
                <p role="alert">{translated(message)}</p>
                <button aria-label=words("notice.dismiss") on:click=move |_| notices.problem.set(None)>"×"</button>
            </div>
        }
    };
    let way_back = move |WayBack { message, button, saved }| {
        let go_back = move |_| {
            notices.way_back.set(None);
            open.run(saved.clone());
        };
        view! {
            <div class="notice way-back card">
                <p>{translated(message)}</p>
                <button class="primary" on:click=go_back>{words(button)}</button>
                <button aria-label=words("notice.dismiss") on:click=move |_| notices.way_back.set(None)>"×"</button>
            </div>
        }
    };
    view! {
        <div class="notices" aria-live="polite">
            {move || notices.problem.get().map(problem)}
            {move || notices.way_back.get().map(way_back)}
        </div>
    }
}
