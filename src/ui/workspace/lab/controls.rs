//! The row above a lab's picture: the one or two controls that matter, and its buttons.

use leptos::prelude::*;
use leptos::{ev, html};

use super::settings::{CodeSettings, Control, choice_name};
use super::{Form, Side};
use crate::labs::{Field, FieldKind, Scenario};
use crate::session::Request;
use crate::ui::translator::words;
use crate::words::grouped;

/// The pause that is assumed before the first press.
const FIRST_PAUSE_MILLIS: f64 = 500.0;
/// A range of more numbers than this slides through round ones.
const MOST_STOPS: i64 = 200;

#[component]
pub fn ControlBar(form: Form, scenario: &'static Scenario) -> impl IntoView {
    let fields = scenario.settings.iter().chain(scenario.inputs);
    let control = move |id: &String| {
        let field = fields.clone().find(|field| field.id == *id)?;
        Some(match field.kind {
            FieldKind::Whole { least, most } => {
                view! { <Slider form field stops=stops(least, most, field.default) /> }.into_any()
            }
            FieldKind::Choice(choices) => view! { <Switch form field choices /> }.into_any(),
            _ if field.is_code() => {
                view! { <CodeSettings form scenario opened=RwSignal::new(None) /> }.into_any()
            }
            _ => view! { <Control form field /> }.into_any(),
        })
    };
    let toggle = move |side: Side, name: &'static str| {
        let flip = move |_| form.side.update(|open| *open = (*open != Some(side)).then_some(side));
        view! { <button aria-expanded=move || form.shows(side).to_string() on:click=flip>{words(name)}</button> }
    };
    let has_more = !scenario.settings.is_empty() || !scenario.inputs.is_empty();
    // A problem with a field stands under that field, if the reader can see it.
    let problem = move || {
        let problem = form
            .player
            .problem
            .get()
            .filter(|problem| problem.field.is_none() || !form.shows(Side::Settings))?;
        Some(view! { <p class="problem" role="alert">{problem.text}</p> })
    };
    view! {
        <div class="control-bar">
            {form.controls.get_untracked().main.iter().map(control).collect_view()}
            <Actions form scenario />
            <div class="sides">
                {has_more.then(|| toggle(Side::Settings, "form.more"))}
                {toggle(Side::Commands, "form.commands")}
            </div>
            {problem}
        </div>
    }
}

/// The numbers that a slider can stand on.
fn stops(least: i64, most: i64, default: &str) -> Vec<i64> {
    if most - least <= MOST_STOPS {
        return (least..=most).collect();
    }
    let tens = [10, 15, 20, 25, 30, 40, 50, 60, 70, 80];
    let round = (0..10).flat_map(|power| tens.map(|ten| ten * 10_i64.pow(power) / 10));
    let mut stops: Vec<i64> = round.filter(|stop| (least..most).contains(stop)).collect();
    stops.extend([least, most, default.parse().unwrap_or(least)]);
    stops.sort_unstable();
    stops.dedup();
    stops
}

#[component]
fn Slider(form: Form, field: &'static Field, stops: Vec<i64>) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let value = Memo::new(move |_| field.read_whole(&form.text(field.id)).unwrap_or_default());
    // Where it has every number, its own value is that number, as a screen reader expects.
    let first = if stops.windows(2).all(|pair| pair[0] + 1 == pair[1]) { stops[0] } else { 0 };
    let last = first + stops.len() as i64 - 1;
    let stops = StoredValue::new(stops);
    let settle = move || {
        let place = stops.read_value().partition_point(|stop| *stop < i64::from(value.get()));
        if let Some(input) = input.get() {
            input.set_value(&(first + place as i64).to_string());
        }
    };
    Effect::new(settle);
    let slide = move |event: ev::Event| {
        let place = event_target_value(&event).parse().unwrap_or(first) - first;
        let stop = stops.read_value()[place as usize];
        form.set(field.id, stop.to_string());
    };
    view! {
        <label class="dial" hidden=move || form.hides(field.id)>
            <span>{words(field.label)}</span>
            <input
                type="range"
                min=first
                max=last
                node_ref=input
                aria-label=words(field.label)
                aria-valuetext=move || grouped(value.get())
                on:input=slide
                on:change=move |_| untrack(settle)
            />
            <b aria-hidden="true">{move || grouped(value.get())}</b>
        </label>
    }
}

#[component]
fn Switch(
    form: Form,
    field: &'static Field,
    choices: &'static [(&'static str, &'static str)],
) -> impl IntoView {
    let radio = move |choice: &'static (&'static str, &'static str)| {
        let is_chosen = move || form.text(field.id) == choice.0;
        view! {
            <label class:chosen=is_chosen>
                <input type="radio" name=field.id prop:checked=is_chosen on:change=move |_| _ = form.set(field.id, choice.0.into()) />
                {choice_name(choice)}
            </label>
        }
    };
    view! {
        <div class="dial" hidden=move || form.hides(field.id)>
            <span>{words(field.label)}</span>
            <div class="levels" role="radiogroup" aria-label=words(field.label)>
                {choices.iter().map(radio).collect_view()}
            </div>
        </div>
    }
}

#[component]
fn Actions(form: Form, scenario: &'static Scenario) -> impl IntoView {
    let last_press = StoredValue::new(None::<f64>);
    let press = move |action: &str| {
        let now = js_sys::Date::now();
        let pause = last_press.get_value().map_or(FIRST_PAUSE_MILLIS, |last| now - last);
        last_press.set_value(Some(now));
        form.player.send(Request::Press { action: action.into(), after: pause as i64 });
    };
    let button = move |action: &'static str| {
        view! {
            <button data-action=action hidden=move || form.hides(action) on:click=move |_| press(action)>
                {words(action)}
            </button>
        }
    };
    view! { <div class="actions">{scenario.actions.iter().copied().map(button).collect_view()}</div> }
}
