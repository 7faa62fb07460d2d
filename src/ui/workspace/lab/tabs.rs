//! A lab's experiments as numbered tabs.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::Form;
use crate::labs::{Lab, SCENARIO, Scenario};
use crate::ui::translator::words;

#[component]
pub fn Experiments(form: Form, lab: &'static Lab, chosen: Memo<usize>) -> impl IntoView {
    let count = lab.scenarios.len();
    let choose = move |nth: usize| {
        if nth != chosen.get_untracked() {
            form.set(SCENARIO, lab.scenarios[nth].id.into());
        }
    };
    let on_key = move |event: ev::KeyboardEvent| {
        let tab = event_target::<HtmlElement>(&event);
        let nth = match event.key().as_str() {
            "ArrowRight" => (chosen.get_untracked() + 1) % count,
            "ArrowLeft" => (chosen.get_untracked() + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        event.stop_propagation();
        choose(nth);
        if let Some(next) = tab.parent_element().and_then(|list| list.children().item(nth as u32)) {
            _ = next.unchecked_into::<HtmlElement>().focus();
        }
    };
    let tab = move |(nth, scenario): (usize, &'static Scenario)| {
        let is_chosen = move || chosen.get() == nth;
        let on_click = move |event: ev::MouseEvent| {
            choose(nth);
            // After a click with the mouse, the arrow keys are to step.
            if event.detail() > 0 {
                _ = event_target::<HtmlElement>(&event).blur();
            }
        };
        view! {
            <button
                role="tab"
                aria-selected=move || is_chosen().to_string()
                tabindex=move || if is_chosen() { "0" } else { "-1" }
                title=words(scenario.question)
                on:click=on_click
            >
                {(nth + 1 < count).then(|| view! { <b>{nth + 1}</b> " " })}
                {words(scenario.name)}
            </button>
        }
    };
    view! {
        <div class="experiments" role="tablist" aria-label=words("form.scenario") on:keydown=on_key>
            {lab.scenarios.iter().enumerate().map(tab).collect_view()}
        </div>
    }
}
