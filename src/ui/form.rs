//! A lab's controls, built from its description.

use leptos::prelude::*;

use super::player::Player;
use super::words;
use crate::labs::{Field, FieldKind, Lab};
use crate::session::Request;

/// The pause that is assumed before the first press.
const FIRST_PAUSE_MILLIS: f64 = 500.0;

#[component]
pub fn LabForm(player: Player, lab: &'static Lab) -> impl IntoView {
    let last_press = StoredValue::new(None);
    let press = move |action: &str| {
        let now = js_sys::Date::now();
        let after = last_press.get_value().map_or(FIRST_PAUSE_MILLIS, |last: f64| now - last);
        last_press.set_value(Some(now));
        player.send(Request::Press { action: action.into(), after: after as i64 });
    };
    let fields = move |fields: &'static [Field]| {
        fields.iter().map(|field| view! { <Control player field /> }).collect_view()
    };
    view! {
        <aside class="form">
            <p class="about">{words(lab.about)}</p>
            <section>
                <h2>{words("form.actions")}</h2>
                {fields(lab.inputs)}
                <div class="actions">
                    {lab.actions.iter().map(|action| view! { <button on:click=move |_| press(action)>{words(action)}</button> }).collect_view()}
                </div>
            </section>
            {move || player.problem.get().map(|problem| view! { <p class="problem" role="alert">{problem}</p> })}
            <section>
                <h2>{words("form.settings")}</h2>
                {fields(lab.settings)}
            </section>
            <p class="about">{words("form.open")}</p>
        </aside>
    }
}

#[component]
fn Control(player: Player, field: &'static Field) -> impl IntoView {
    let value = player.screen.read_untracked().fields.get(field.id).cloned().unwrap_or_default();
    let set = move |event| {
        player.steer(Request::SetField { id: field.id.into(), text: event_target_value(&event) })
    };
    let control = match field.kind {
        FieldKind::Choice(choices) => {
            let option = |&(choice, name): &(&'static str, &'static str)| {
                let name = if name.is_empty() { Signal::stored(choice.to_owned()) } else { words(name) };
                view! { <option value=choice selected={choice == value}>{name}</option> }
            };
            view! { <select aria-label=words(field.label) on:change=set>{choices.iter().map(option).collect_view()}</select> }.into_any()
        }
        // Not `type=number`, which would swallow full-width digits and separators unread.
        FieldKind::Whole { .. } => {
            view! { <input inputmode="numeric" value=value on:change=set /> }.into_any()
        }
        FieldKind::Text => {
            view! { <input placeholder=words("form.any") spellcheck="false" value=value on:change=set /> }
                .into_any()
        }
    };
    view! { <label><span>{words(field.label)}</span>{control}</label> }
}
