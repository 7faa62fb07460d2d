//! A lab's controls, built from its description.

use leptos::either::Either;
use leptos::prelude::*;

use super::editor::{Editor, Texts};
use super::player::Player;
use super::words;
use crate::labs::{Field, FieldKind, Lab, SCENARIO, Scenario};
use crate::session::{Controls, Request};

/// The pause that is assumed before the first press.
const FIRST_PAUSE_MILLIS: f64 = 500.0;

#[component]
pub fn LabForm(player: Player, lab: &'static Lab) -> impl IntoView {
    let controls = Memo::new(move |_| player.screen.read().controls.clone());
    let chosen = Memo::new(move |_| controls.read().scenario);
    let option = move |(nth, scenario): (usize, &Scenario)| view! { <option value=scenario.id prop:selected=move || chosen.get() == nth>{words(scenario.name)}</option> };
    view! {
    <aside class="form">
        <select class="scenario" hidden={lab.scenarios.len() == 1} aria-label=words("form.scenario") on:change=move |event| set(player, SCENARIO, &event)>
            {lab.scenarios.iter().enumerate().map(option).collect_view()}
        </select>
        <For each=move || [chosen.get()] key=|nth| *nth children=move |nth| scenario_form(player, &lab.scenarios[nth], controls) />
        <p class="about">{words("form.open")}</p>
    </aside>
    }
}

fn set(player: Player, id: &str, event: &web_sys::Event) {
    player.steer(Request::SetFields(vec![(id.into(), event_target_value(event))]));
}

fn scenario_form(player: Player, scenario: &'static Scenario, controls: Memo<Controls>) -> impl IntoView {
    let (last_press, editing) = (StoredValue::new(None), RwSignal::new(None::<Texts>));
    let press = move |action: &str| {
        let now = js_sys::Date::now();
        let after = last_press.get_value().map_or(FIRST_PAUSE_MILLIS, |last: f64| now - last);
        last_press.set_value(Some(now));
        player.send(Request::Press { action: action.into(), after: after as i64 });
    };
    let button = move |action: &'static &'static str| {
        view! {
        <button data-action=*action hidden=move || controls.read().hides(action) on:click=move |_| press(action)>{words(action)}</button>
        }
    };
    let plain = move |fields: &'static [Field]| fields.iter().filter(|field| !field.is_code());
    let fields = move |fields| plain(fields).map(|field| control(player, field, controls)).collect_view();
    let edit = move |_| {
        let controls = controls.read_untracked();
        let code = scenario.settings.iter().filter(|field| field.is_code() && !controls.hides(field.id));
        editing.set(Some(code.map(|field| (field, controls.text(field.id).into())).collect()));
    };
    let apply = Callback::new(move |(_, texts): (&str, Texts)| {
        let changed = texts.into_iter().filter(|(field, text)| {
            controls.read_untracked().text(field.id) != text || player.problem.read_untracked().is_some()
        });
        player.steer(Request::SetFields(changed.map(|(field, text)| (field.id.into(), text)).collect()));
    });
    let has_code = scenario.settings.iter().any(Field::is_code);
    let general_problem = move || {
        let is_placed =
            |id: &str| plain(scenario.settings).chain(scenario.inputs).any(|field| field.id == id);
        let problem = player
            .problem
            .get()
            .filter(|problem| editing.read().is_none() && !problem.field.as_deref().is_some_and(is_placed));
        problem.map(|problem| view! { <p class="problem" role="alert">{problem.text}</p> })
    };
    view! {
    <p class="about">{words(scenario.about)}</p>
    <section hidden=scenario.actions.is_empty()>
        <h2>{words("form.actions")}</h2>
        {fields(scenario.inputs)}
        <div class="actions">{scenario.actions.iter().map(button).collect_view()}</div>
    </section>
    {general_problem}
    <section>
        <h2>{words("form.settings")}</h2>
        {fields(scenario.settings)}
        <button class="edit" hidden=!has_code on:click=edit>{words("form.edit")}</button>
    </section>
    {has_code.then(|| view! { <Editor player open=editing help="editor.race_help" buttons=&["editor.apply"] act=apply /> })}
    }
}

fn control(player: Player, field: &'static Field, controls: Memo<Controls>) -> impl IntoView {
    let value = Memo::new(move |_| controls.read().text(field.id).to_owned());
    let problem = Memo::new(move |_| {
        player
            .problem
            .get()
            .filter(|problem| problem.field.as_deref() == Some(field.id))
            .map(|problem| problem.text)
    });
    let on_change = move |event| set(player, field.id, &event);
    let control = if let FieldKind::Choice(choices) = field.kind {
        let option = |&(choice, name): &(&'static str, &'static str)| {
            let name = if name.is_empty() { Signal::stored(choice.to_owned()) } else { words(name) };
            view! { <option value=choice prop:selected=move || *value.read() == choice>{name}</option> }
        };
        Either::Left(
            view! { <select aria-label=words(field.label) on:change=on_change>{choices.iter().map(option).collect_view()}</select> },
        )
    } else {
        // Not `type=number`, which would swallow full-width digits and separators unread.
        let is_whole = matches!(field.kind, FieldKind::Whole { .. });
        Either::Right(view! {
        <input
            inputmode=is_whole.then_some("numeric")
            placeholder=(!is_whole).then(|| words("form.any"))
            spellcheck="false"
            aria-invalid=move || problem.read().is_some().to_string()
            prop:value=value
            on:change=on_change
        />
        })
    };
    view! {
    <label hidden=move || controls.read().hides(field.id)><span>{words(field.label)}</span>{control}</label>
    {move || problem.get().map(|problem| view! { <p class="problem" role="alert">{problem}</p> })}
    }
}
