//! All of a lab's fields, under "More settings". A number can be typed here, where a slider has only round ones.

use leptos::either::Either;
use leptos::ev;
use leptos::prelude::*;
use web_sys::{HtmlInputElement, HtmlSelectElement};

use super::{Form, Side};
use crate::labs::{Field, FieldKind, Scenario};
use crate::session::Request;
use crate::ui::translator::words;
use crate::ui::workspace::editor::{Action, Editor, Texts};

#[component]
pub fn MoreSettings(form: Form, scenario: &'static Scenario) -> impl IntoView {
    let edited_code = RwSignal::new(None::<Texts>);
    let is_here = |field: &&Field| match field.kind {
        FieldKind::Whole { .. } => true,
        _ => !field.is_code() && !scenario.controls.contains(&field.id),
    };
    let controls = move |fields: &'static [Field]| {
        fields
            .iter()
            .filter(is_here)
            .map(|field| view! { <Control form field /> <FieldProblem form field /> })
            .collect_view()
    };
    let mut code = scenario.settings.iter().filter(|field| field.is_code());
    // Code that is among the controls has its button by the picture.
    let has_code = code.clone().count() > 0 && !code.any(|field| scenario.controls.contains(&field.id));
    let has_inputs = move || scenario.inputs.iter().filter(is_here).any(|field| !form.hides(field.id));
    view! {
        <aside class="form" hidden=move || !form.shows(Side::Settings)>
            <section hidden=scenario.settings.is_empty()>
                <h2>{words("form.settings")}</h2>
                {controls(scenario.settings)}
                {has_code.then(|| view! { <CodeSettings form scenario opened=edited_code /> })}
            </section>
            <section hidden=move || !has_inputs()>
                <h2>{words("form.actions")}</h2>
                {controls(scenario.inputs)}
            </section>
        </aside>
    }
}

#[component]
pub fn CodeSettings(
    form: Form,
    scenario: &'static Scenario,
    opened: RwSignal<Option<Texts>>,
) -> impl IntoView {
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
pub fn Control(form: Form, field: &'static Field) -> impl IntoView {
    let input = match field.kind {
        FieldKind::Choice(choices) => Either::Left(view! { <Choice form field choices /> }),
        _ => Either::Right(view! { <TextInput form field /> }),
    };
    view! { <label hidden=move || form.hides(field.id)><span>{words(field.label)}</span>{input}</label> }
}

#[component]
fn FieldProblem(form: Form, field: &'static Field) -> impl IntoView {
    move || {
        let problem =
            form.player.problem.get().filter(|problem| problem.field.as_deref() == Some(field.id))?;
        Some(view! { <p class="problem" role="alert">{problem.text}</p> })
    }
}

/// With no translation key, a value is its own name.
pub fn choice_name(&(value, name): &(&'static str, &'static str)) -> Signal<String> {
    if name.is_empty() { Signal::stored(value.to_owned()) } else { words(name) }
}

#[component]
fn Choice(
    form: Form,
    field: &'static Field,
    /// Each value, with the translation key of its name.
    choices: &'static [(&'static str, &'static str)],
) -> impl IntoView {
    let option = move |choice: &'static (&'static str, &'static str)| {
        view! { <option value=choice.0 prop:selected=move || form.text(field.id) == choice.0>{choice_name(choice)}</option> }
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
