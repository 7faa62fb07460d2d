//! A question. With one right answer a press answers it; with several, the reader picks and then checks.

use leptos::prelude::*;

use crate::ui::translator::{Translator, words};
use crate::words::phrase;

#[component]
pub fn Question(
    answers: Vec<Vec<AnyView>>,
    /// Which of the answers, from 0.
    right: Vec<usize>,
    explanation: Vec<AnyView>,
    /// What the reader has answered before.
    earlier: Vec<usize>,
    /// Gets what was picked, and whether that is right.
    on_answer: Callback<(Vec<usize>, bool)>,
) -> impl IntoView {
    let translator = Translator::get();
    let has_several = right.len() > 1;
    let right = StoredValue::new(right);
    let is_judged = RwSignal::new(!earlier.is_empty());
    let picked = RwSignal::new(earlier);
    let is_right = move || *picked.read() == *right.read_value();
    let judge = move || {
        is_judged.set(true);
        on_answer.run((picked.get(), is_right()));
    };

    let choice = move |(nth, answer): (usize, Vec<AnyView>)| {
        let is_picked = move || picked.read().contains(&nth);
        let is_marked =
            move |wanted: bool| is_judged.get() && is_picked() && right.read_value().contains(&nth) == wanted;
        let choose = move |_| {
            if !has_several {
                picked.set(vec![nth]);
                return judge();
            }
            is_judged.set(false);
            let mut picked = picked.write();
            match picked.binary_search(&nth) {
                Ok(place) => _ = picked.remove(place),
                Err(place) => picked.insert(place, nth),
            }
        };
        view! {
            <li>
                <button
                    class:right=move || is_marked(true)
                    class:wrong=move || is_marked(false)
                    aria-pressed=move || has_several.then(|| is_picked().to_string())
                    on:click=choose
                >
                    {answer}
                </button>
            </li>
        }
    };
    let verdict = move || {
        let key = match (is_right(), has_several) {
            (true, _) => "course.right",
            (false, true) => "course.not_all",
            (false, false) => "course.wrong",
        };
        is_judged.get().then(|| translator.say(&phrase!(key)))
    };
    let check = has_several.then(|| {
        view! { <p class="check"><button on:click=move |_| judge()>{words("course.check")}</button> " " {words("course.pick_all")}</p> }
    });
    view! {
        <ul class="choices">{answers.into_iter().enumerate().map(choice).collect_view()}</ul>
        {check}
        <blockquote class="explanation" hidden=move || !is_judged.get()>
            <b aria-live="polite">{verdict}</b>
            {explanation}
        </blockquote>
    }
}
