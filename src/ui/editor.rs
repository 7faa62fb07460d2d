//! A dialog for the fields that hold code.

use leptos::prelude::*;
use leptos::{ev, html};

use super::player::Player;
use super::words;
use crate::labs::{Field, FieldKind};
use crate::lua::{Style, highlight};

pub type Texts = Vec<(&'static Field, String)>;

/// It closes once its action has gone through without a problem.
#[component]
pub fn Editor(
    player: Player,
    /// What is being edited. Setting it opens the dialog.
    open: RwSignal<Option<Texts>>,
    /// The translation key of a line of help.
    help: &'static str,
    /// Each button's translation key. The first is the main one.
    buttons: &'static [&'static str],
    /// Gets the button's key, and the texts.
    act: Callback<(&'static str, Texts)>,
) -> impl IntoView {
    let (dialog, drafts) =
        (NodeRef::<html::Dialog>::new(), StoredValue::new(Vec::<(&'static Field, RwSignal<String>)>::new()));
    let texts = move || {
        drafts.read_value().iter().map(|(field, text)| (*field, text.get_untracked())).collect::<Texts>()
    };
    Effect::new(move |_| {
        let dialog = dialog.get()?;
        if open.read().is_none() {
            dialog.close();
        }
        open.read().as_ref().map(|_| request_animation_frame(move || _ = dialog.show_modal()))
    });
    let submit = move |button: &'static str| {
        act.run((button, texts()));
        if player.problem.try_get_untracked() == Some(None) {
            open.set(None);
        }
    };
    let fields = move || {
        drafts.set_value(
            open.get().into_iter().flatten().map(|(field, text)| (field, RwSignal::new(text))).collect(),
        );
        drafts.get_value().into_iter().map(|(field, text)| code_field(field, text)).collect_view()
    };
    let on_key = move |event: ev::KeyboardEvent| {
        event.stop_propagation();
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            submit(buttons[0]);
        }
    };
    // Escape keeps the draft.
    let on_cancel = move |event: ev::Event| {
        event.prevent_default();
        act.run(("", texts()));
        open.set(None);
    };
    let button = move |(nth, name): (usize, &&'static str)| {
        let name = *name;
        view! { <button class:primary={nth == 0} on:click=move |_| submit(name)>{words(name)}</button> }
    };
    view! {
    <dialog class="editor card" node_ref=dialog aria-label=words("editor.name") on:keydown=on_key on:cancel=on_cancel>
        <div class="fields">{fields}</div>
        {move || open.read().as_ref().and(player.problem.get()).map(|problem| view! { <p class="problem" role="alert">{problem.text}</p> })}
        <div class="foot">
            <p>{words(help)}</p>
            <button on:click=move |event| on_cancel(event.into())>{words("editor.close")}</button>
            {buttons.iter().enumerate().rev().map(button).collect_view()}
        </div>
    </dialog>
    }
}

/// A clear text area lies over a coloured copy of its text.
fn code_field(field: &'static Field, text: RwSignal<String>) -> impl IntoView {
    let coloured = move || {
        let source = text.get() + "\n";
        let pieces = if matches!(field.kind, FieldKind::Lua) {
            highlight(&source)
        } else {
            vec![(Style::Plain, &source[..])]
        };
        let class = |style| ["", "keyword", "literal", "comment"][style as usize];
        pieces
            .into_iter()
            .map(|(style, piece)| view! { <span class=class(style)>{piece.to_owned()}</span> })
            .collect_view()
    };
    let numbers =
        move || (1..=text.read().split('\n').count()).map(|line| format!("{line}\n")).collect::<String>();
    view! {
    <div class="code-field" data-field=field.id>
        <b>{words(field.label)}</b>
        <div class="scroll">
            <pre class="numbers" aria-hidden="true" hidden=matches!(field.kind, FieldKind::Words)>{numbers}</pre>
            <div class="layers">
                <pre aria-hidden="true">{coloured}</pre>
                <textarea
                    aria-label=words(field.label)
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    prop:value=text.get_untracked()
                    on:input=move |event| text.set(event_target_value(&event))
                ></textarea>
            </div>
        </div>
    </div>
    }
}
