//! A dialog for the fields that hold code.

use leptos::prelude::*;
use leptos::{ev, html};

use super::player::Player;
use crate::labs::{Field, FieldKind};
use crate::lua::{Style, highlight};
use crate::ui::translator::words;

pub type Texts = Vec<(&'static Field, String)>;

#[derive(Clone, Copy)]
pub struct Action {
    /// The translation key of its button.
    pub name: &'static str,
    pub run: Callback<Texts>,
}

/// It closes once an action has gone through without a problem.
#[component]
pub fn Editor(
    player: Player,
    /// What is being edited. Setting it opens the dialog.
    opened: RwSignal<Option<Texts>>,
    /// The translation key of a line of help.
    help: &'static str,
    /// What the main button and Ctrl+Enter do.
    main: Action,
    #[prop(default = None)] other: Option<Action>,
    /// Gets the texts after each change.
    #[prop(optional)]
    on_change: Option<Callback<Texts>>,
    /// Gets the texts if the dialog is closed with no action.
    #[prop(optional)]
    on_close: Option<Callback<Texts>>,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    let texts = StoredValue::new(Texts::new());
    Effect::new(move || {
        let Some(dialog) = dialog.get() else { return };
        if opened.read().is_some() {
            // By then its fields are there, and the first one takes the focus.
            request_animation_frame(move || _ = dialog.show_modal());
        } else {
            dialog.close();
        }
    });

    let field = move |(nth, (field, text)): (usize, (&'static Field, String))| {
        let on_input = move |text| {
            texts.write_value()[nth] = (field, text);
            if let Some(on_change) = on_change {
                on_change.run(texts.get_value());
            }
        };
        view! { <CodeField field text on_input /> }
    };
    let fields = move || {
        texts.set_value(opened.get().unwrap_or_default());
        texts.get_value().into_iter().enumerate().map(field).collect_view()
    };
    let submit = move |action: Action| {
        action.run.run(texts.get_value());
        if player.problem.read_untracked().is_none() {
            opened.try_set(None);
        }
    };
    let close = move || {
        if let Some(on_close) = on_close {
            on_close.run(texts.get_value());
        }
        opened.set(None);
    };
    let on_cancel = move |event: ev::Event| {
        event.prevent_default();
        close();
    };
    let on_key = move |event: ev::KeyboardEvent| {
        event.stop_propagation();
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            submit(main);
        }
    };
    let problem = move || {
        let problem = player.problem.get().filter(|_| opened.read().is_some())?;
        Some(view! { <p class="problem" role="alert">{problem.text}</p> })
    };
    view! {
        <dialog class="editor card" node_ref=dialog aria-label=words("editor.name") on:keydown=on_key on:cancel=on_cancel>
            <div class="fields">{fields}</div>
            {problem}
            <div class="foot">
                <p>{words(help)}</p>
                <button on:click=move |_| close()>{words("editor.close")}</button>
                {other.map(|action| view! { <button on:click=move |_| submit(action)>{words(action.name)}</button> })}
                <button class="primary" on:click=move |_| submit(main)>{words(main.name)}</button>
            </div>
        </dialog>
    }
}

fn style_class(style: Style) -> &'static str {
    match style {
        Style::Plain => "",
        Style::Keyword => "keyword",
        Style::Literal => "literal",
        Style::Comment => "comment",
    }
}

/// A clear text area lies over a coloured copy of its text.
#[component]
pub fn CodeField(field: &'static Field, text: String, on_input: impl Fn(String) + 'static) -> impl IntoView {
    let text = RwSignal::new(text);
    let coloured = move || {
        // Without it, an empty last line would have no height.
        let source = text.get() + "\n";
        let pieces = match field.kind {
            FieldKind::Lua => highlight(&source),
            _ => vec![(Style::Plain, source.as_str())],
        };
        let span = |(style, piece): (Style, &str)| view! { <span class=style_class(style)>{piece.to_owned()}</span> };
        pieces.into_iter().map(span).collect_view()
    };
    let line_numbers = move || {
        let lines = text.read().split('\n').count();
        (1..=lines).map(|line| format!("{line}\n")).collect::<String>()
    };
    let take_input = move |event| {
        text.set(event_target_value(&event));
        on_input(text.get_untracked());
    };
    view! {
        <div class="code-field" data-field=field.id>
            <b>{words(field.label)}</b>
            <div class="scroll">
                <pre class="numbers" aria-hidden="true" hidden=matches!(field.kind, FieldKind::Words)>{line_numbers}</pre>
                <div class="layers">
                    <pre aria-hidden="true">{coloured}</pre>
                    <textarea
                        aria-label=words(field.label)
                        wrap="off"
                        spellcheck="false"
                        autocapitalize="off"
                        prop:value=text.get_untracked()
                        on:input=take_input
                    ></textarea>
                </div>
            </div>
        </div>
    }
}
