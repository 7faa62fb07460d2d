//! A lab's controls, built from its description.

use leptos::either::Either;
use leptos::ev;
use leptos::prelude::*;
use web_sys::{HtmlInputElement, HtmlSelectElement};

use super::editor::{Action, Editor, Texts};
use super::player::Player;
use crate::labs::{Field, FieldKind, Lab, SCENARIO, Scenario};
use crate::session::{Controls, Request};
use crate::ui::translator::words;

/// The pause that is assumed before the first press.
const FIRST_PAUSE_MILLIS: f64 = 500.0;

/// What every control of one lab needs.
#[derive(Clone, Copy)]
struct Form {
    player: Player,
    controls: Memo<Controls>,
}

impl Form {
    fn hides(self, id: &str) -> bool {
        self.controls.read().hides(id)
    }

    fn text(self, id: &str) -> String {
        self.controls.read().text(id).to_owned()
    }

    /// Returns the text that the lab now runs with, which is the old one if this one was refused.
    fn set(self, id: &str, text: String) -> String {
        self.player.steer(Request::SetFields(vec![(id.into(), text)]));
        untrack(|| self.text(id))
    }
}

#[component]
pub fn LabForm(player: Player, lab: &'static Lab) -> impl IntoView {
    let form = Form { player, controls: Memo::new(move |_| player.screen.read().controls.clone()) };
    let chosen = Memo::new(move |_| form.controls.read().scenario);
    let option = move |(nth, scenario): (usize, &Scenario)| {
        view! { <option value=scenario.id prop:selected=move || chosen.get() == nth>{words(scenario.name)}</option> }
    };
    let choose = move |event: ev::Event| {
        let select = event_target::<HtmlSelectElement>(&event);
        form.set(SCENARIO, select.value());
        select.set_value(lab.scenarios[chosen.get_untracked()].id);
    };
    let has_no_choice = lab.scenarios.len() == 1;
    view! {
        <aside class="form">
            <select class="scenario" hidden=has_no_choice aria-label=words("form.scenario") on:change=choose>
                {lab.scenarios.iter().enumerate().map(option).collect_view()}
            </select>
            <For each=move || [chosen.get()] key=|nth| *nth let:nth>
                <ScenarioForm form scenario=&lab.scenarios[nth] />
            </For>
            <p class="about">{words("form.open")}</p>
        </aside>
    }
}

#[component]
fn ScenarioForm(form: Form, scenario: &'static Scenario) -> impl IntoView {
    let edited_code = RwSignal::new(None::<Texts>);
    let plain = |fields: &'static [Field]| fields.iter().filter(|field| !field.is_code());
    let controls = move |fields| plain(fields).map(|field| view! { <Control form field /> }).collect_view();

    // A problem with a field stands under that field, and one with code in the editor.
    let general_problem = move || {
        let problem = form.player.problem.get()?;
        let mut fields = plain(scenario.settings).chain(scenario.inputs);
        let stands_elsewhere =
            edited_code.read().is_some() || fields.any(|field| problem.field.as_deref() == Some(field.id));
        (!stands_elsewhere).then(|| view! { <p class="problem" role="alert">{problem.text}</p> })
    };
    let has_code = scenario.settings.iter().any(Field::is_code);
    view! {
        <p class="about">{words(scenario.about)}</p>
        <section hidden=scenario.actions.is_empty()>
            <h2>{words("form.actions")}</h2>
            {controls(scenario.inputs)}
            <Actions form scenario />
        </section>
        {general_problem}
        <section>
            <h2>{words("form.settings")}</h2>
            {controls(scenario.settings)}
            {has_code.then(|| view! { <CodeSettings form scenario opened=edited_code /> })}
        </section>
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

#[component]
fn CodeSettings(form: Form, scenario: &'static Scenario, opened: RwSignal<Option<Texts>>) -> impl IntoView {
    // The lab goes on with its old code, but the reader's must be there to mend.
    let refused = StoredValue::new(None::<Texts>);
    let edit = move |_| {
        let fields = scenario.settings.iter().filter(|field| field.is_code() && !form.hides(field.id));
        let in_use = fields.map(|field| (field, form.text(field.id))).collect();
        opened.set(Some(refused.get_value().unwrap_or(in_use)));
    };
    let apply = Callback::new(move |texts: Texts| {
        let changed = texts.iter().filter(|(field, text)| form.text(field.id) != *text);
        let settings = changed.map(|(field, text)| (field.id.to_owned(), text.clone())).collect();
        form.player.steer(Request::SetFields(settings));
        refused.set_value(form.player.problem.read_untracked().is_some().then_some(texts));
    });
    let main = Action { name: "editor.apply", run: apply };
    view! {
        <button class="edit" on:click=edit>{words("form.edit")}</button>
        <Editor player=form.player opened help="editor.race_help" main on_close=apply />
    }
}

#[component]
fn Control(form: Form, field: &'static Field) -> impl IntoView {
    let problem = move || {
        let problem =
            form.player.problem.get().filter(|problem| problem.field.as_deref() == Some(field.id))?;
        Some(view! { <p class="problem" role="alert">{problem.text}</p> })
    };
    let input = match field.kind {
        FieldKind::Choice(choices) => Either::Left(view! { <Choice form field choices /> }),
        _ => Either::Right(view! { <TextInput form field /> }),
    };
    view! {
        <label hidden=move || form.hides(field.id)><span>{words(field.label)}</span>{input}</label>
        {problem}
    }
}

#[component]
fn Choice(
    form: Form,
    field: &'static Field,
    /// Each value, with the translation key of its name. With no key, the value is its own name.
    choices: &'static [(&'static str, &'static str)],
) -> impl IntoView {
    let option = move |&(value, name): &(&'static str, &'static str)| {
        let name = if name.is_empty() { Signal::stored(value.to_owned()) } else { words(name) };
        view! { <option value=value prop:selected=move || form.text(field.id) == value>{name}</option> }
    };
    let choose = move |event: ev::Event| {
        let select = event_target::<HtmlSelectElement>(&event);
        select.set_value(&form.set(field.id, select.value()));
    };
    view! {
        <select aria-label=words(field.label) on:change=choose>{choices.iter().map(option).collect_view()}</select>
    }
}

/// Not `type=number`, which would swallow full-width digits and separators unread.
#[component]
fn TextInput(form: Form, field: &'static Field) -> impl IntoView {
    let is_number = matches!(field.kind, FieldKind::Whole { .. });
    let value = Memo::new(move |_| form.text(field.id));
    let enter = move |event: ev::Event| {
        let input = event_target::<HtmlInputElement>(&event);
        input.set_value(&form.set(field.id, input.value()));
    };
    view! {
        <input
            inputmode=is_number.then_some("numeric")
            placeholder=(!is_number).then(|| words("form.any"))
            spellcheck="false"
            prop:value=value
            on:change=enter
        />
    }
}
