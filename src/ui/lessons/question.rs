//! A question with one right answer. Any answer uncovers the explanation.

use leptos::prelude::*;

use crate::ui::translator::Translator;
use crate::words::phrase;

#[component]
pub fn Question(
    answers: Vec<Vec<AnyView>>,
    /// Which of the answers, from 0.
    right: usize,
    explanation: Vec<AnyView>,
    /// It has been answered rightly before.
    is_done: bool,
    on_right: Callback<()>,
) -> impl IntoView {
    let translator = Translator::get();
    let tried = RwSignal::new(if is_done { vec![right] } else { Vec::new() });

    let choice = move |(nth, answer): (usize, Vec<AnyView>)| {
        let is_tried = move || tried.read().contains(&nth);
        let choose = move |_| {
            tried.write().push(nth);
            if nth == right {
                on_right.run(());
            }
        };
        view! {
            <li>
                <button
                    class:right=move || is_tried() && nth == right
                    class:wrong=move || is_tried() && nth != right
                    on:click=choose
                >
                    {answer}
                </button>
            </li>
        }
    };
    let verdict = move || {
        let is_right = *tried.read().last()? == right;
        Some(translator.say(&phrase!(if is_right { "course.right" } else { "course.wrong" })))
    };
    view! {
        <ul class="question">{answers.into_iter().enumerate().map(choice).collect_view()}</ul>
        <blockquote hidden=move || tried.read().is_empty()>
            <b aria-live="polite">{verdict}</b>
            {explanation}
        </blockquote>
    }
}
