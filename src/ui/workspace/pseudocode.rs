//! The pseudocode or the script beside the console, with the line that the step on show is at.

use leptos::html;
use leptos::prelude::*;

use super::keep_in_view;
use super::player::Player;
use crate::ui::translator::words;

/// This many fit without scrolling. Asking the browser instead would force a layout at each step.
const FITTING_LINES: usize = 8;

#[component]
pub fn Pseudocode(player: Player) -> impl IntoView {
    let list = NodeRef::<html::Ol>::new();
    let lines = Memo::new(move |_| player.screen.read().code.lines.clone());
    let current = Memo::new(move |_| player.screen.read().code.current);
    Effect::new(move || {
        if let Some(list) = list.get()
            && lines.read().len() > FITTING_LINES
        {
            keep_in_view(&list, current.get());
        }
    });
    let line = move |(nth, text): (usize, String)| {
        view! { <li aria-current=move || (current.get() == nth).then_some("step")>{text}</li> }
    };
    view! {
        <ol class="code card" node_ref=list tabindex="0" aria-label=words("page.code")>
            {move || lines.get().into_iter().enumerate().map(line).collect_view()}
        </ol>
    }
}
