//! A task whose answer is written in a box, and judged on unseen data or under every interleaving.

use std::rc::Rc;

use leptos::prelude::*;

use super::Block;
use super::element::Element;
use super::lines::Lines;
use crate::homework::Outcome;
use crate::labs::{Field, FieldKind};
use crate::saved::Saved;
use crate::session::Session;
use crate::ui::memory_in_use;
use crate::ui::translator::{translated, words};
use crate::ui::workspace::{CodeField, Home, NoKeeper, Player, Workspace};
use crate::words::phrase;

static COMMANDS: Field = Field::code(FieldKind::Commands, "answer", "task.commands", "");
static SCRIPT: Field = Field::code(FieldKind::Lua, "answer", "task.script", "");

#[component]
pub fn AnswerBox(block: Block, element: Rc<Element>) -> impl IntoView {
    let task = block.task(false);
    let field = if task.takes_lua() { &SCRIPT } else { &COMMANDS };
    let start = element.answer().unwrap_or_else(|| block.commands.trim().into());
    let answer = StoredValue::new(start.clone());
    let element = StoredValue::new_local(element);
    let outcome = RwSignal::new_local(None::<Outcome>);
    let shows_solution = RwSignal::new(false);
    let solution = block.shown_solution();

    let on_input = move |text: String| {
        answer.set_value(text.clone());
        element.read_value().keep_answer(text);
    };
    let check = move |_| {
        let judged = task.judge(&answer.read_value(), memory_in_use);
        if matches!(judged, Outcome::Passed(_)) {
            element.read_value().announce_solved();
        }
        outcome.set(Some(judged));
    };
    let about = match block.attribute("clients") {
        Some(clients) => phrase!("task.about_race", clients),
        None => phrase!("task.about_cases"),
    };
    let [keys, arguments] = ["keys", "arguments"].map(|name| block.attribute(name).unwrap_or("–").to_owned());
    let given = block
        .has("keys")
        .then(|| view! { <code>{translated(phrase!("task.given", keys, arguments))}</code> });
    let verdict = move || {
        Some(match outcome.read().as_ref()? {
            Outcome::Passed(why) => view! { <p class="task solved">{translated(why.clone())}</p> }.into_any(),
            Outcome::Broken(why) => {
                view! { <p class="problem" role="alert">{translated(why.clone())}</p> }.into_any()
            }
            Outcome::Failed(why, work) => {
                let more = work.is_some().then(|| words("task.smallest"));
                view! { <p class="task">"✗ " {translated(why.clone())} " " {more}</p> }.into_any()
            }
        })
    };
    // Keyed by its text, so that each failing case gets a player of its own.
    let failing = move || match outcome.read().as_ref() {
        Some(Outcome::Failed(_, Some(work))) => Some(work.write()),
        _ => None,
    };
    view! {
        <div class="app answer-box">
            <p class="about">{translated(about)} " " {given}</p>
            <CodeField field text=start on_input />
            <div class="toolbar">
                <button on:click=check>{words("task.check")}</button>
                <button on:click=move |_| element.read_value().restart(None)>{words("widget.reset")}</button>
                <button hidden=solution.is_none() on:click=move |_| shows_solution.update(|shows| *shows = !*shows)>
                    {words("widget.solution")}
                </button>
                <pre hidden=move || !shows_solution.get()>{solution.clone()}</pre>
            </div>
            <div aria-live="polite">{verdict}</div>
        </div>
        <For each=failing key=String::clone children=failing_case />
    }
}

fn failing_case(work: String) -> impl IntoView {
    let session = Session::start(Saved::read(&work).ok()?.start)?;
    let player = Player::new(session, Home::Widget, Rc::new(NoKeeper));
    player.open(work);
    Some(view! {
        <div class="app brief failing-case">
            {player.lab.is_none().then(|| view! { <Lines player /> })}
            <Workspace player />
        </div>
    })
}
