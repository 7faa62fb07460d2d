//! Predict: before each step that decides something, the reader is asked what it will be.

use leptos::html;
use leptos::prelude::*;

use super::player::Player;
use crate::session::Request;
use crate::ui::translator::words;

const MAX_OPTIONS: usize = 4;

/// The option that a digit stands for, from 0.
pub fn option_for_key(player: Player, key: &str) -> Option<usize> {
    let options = player.screen.read_untracked().quiz.as_ref()?.options.len();
    key.parse::<usize>().ok()?.checked_sub(1).filter(|option| *option < options)
}

#[component]
pub fn PredictSwitch(player: Player) -> impl IntoView {
    let is_on = Memo::new(move |_| player.screen.read().quiz.is_some());
    view! {
        <button
            aria-pressed=move || is_on.get().to_string()
            on:click=move |_| player.steer(Request::Predict(!is_on.get_untracked()))
        >
            {words("page.predict")}
        </button>
    }
}

/// The buttons stay in place from one question to the next, so that the keyboard's focus does too.
#[component]
pub fn Quiz(player: Player) -> impl IntoView {
    let group = NodeRef::<html::Div>::new();
    let quiz = Memo::new(move |_| player.screen.read().quiz.clone().unwrap_or_default());
    let no_question = words("page.no_question");

    // A button that has no option at this step hides, and would take the focus with it.
    Effect::new(move || {
        let unused = format!("button:nth-of-type(n + {}):focus", quiz.read().options.len() + 1);
        if let Some(group) = group.get()
            && let Ok(Some(_)) = group.query_selector(&unused)
        {
            _ = group.focus();
        }
    });

    let is_right = move || matches!(quiz.read().verdict, Some((true, _)));
    let verdict = move || quiz.get().verdict.map(|(_, text)| text);
    let prompt = move || {
        let prompt = quiz.get().prompt;
        if prompt.is_empty() { no_question.get() } else { prompt }
    };
    let button = move |nth: usize| {
        let option = move || quiz.read().options.get(nth).cloned();
        // Not `hidden`, which makes Chrome drop the focus before it can be moved.
        view! {
            <button class:unused=move || option().is_none() on:click=move |_| player.steer(Request::Answer(nth))>
                {option}
            </button>
        }
    };
    view! {
        <div class="quiz" role="group" tabindex="-1" aria-label=words("page.predict") aria-live="polite" node_ref=group>
            <b class:right=is_right>{verdict}</b>
            <span>{prompt}</span>
            {(0..MAX_OPTIONS).map(button).collect_view()}
        </div>
    }
}
