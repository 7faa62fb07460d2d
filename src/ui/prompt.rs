//! Where commands are typed: history, completion and the syntax hint.

use leptos::prelude::*;
use leptos::{ev, html};

use wasm_bindgen::JsCast;

use super::player::Player;
use super::words;
use crate::session::Request;

/// The key code that browsers give to keys that an input method is handling.
const IME_KEY_CODE: u32 = 229;
const MAX_ROWS: usize = 5;

#[component]
pub fn Prompt(player: Player) -> impl IntoView {
    let (text, area) = (RwSignal::new(String::new()), NodeRef::<html::Textarea>::new());
    // How far back in the history the text is from, and the line that was being written before.
    let (depth, draft) = (StoredValue::new(0), StoredValue::new(String::new()));

    let typed = move |new: String| {
        player.send(Request::Typing(new.clone()));
        text.set(new);
    };
    // The area's value is written only here: rewriting it on input would break off an IME composition.
    let replace = move |new: String| {
        area.get_untracked().inspect(|area| area.set_value(&new));
        typed(new);
    };
    let completions = Memo::new(move |_| {
        let assist = player.assist.read();
        let is_finished = |word: &String| {
            text.read().get(assist.stem.len()..).is_some_and(|typed| typed.eq_ignore_ascii_case(word))
        };
        if matches!(&assist.completions[..], [only] if is_finished(only)) {
            Vec::new()
        } else {
            assist.completions.clone()
        }
    });
    let complete = move |word: &str| {
        let stem = player.assist.read_untracked().stem.clone();
        replace(format!("{stem}{word} "));
        area.get_untracked().map(|area| area.focus());
    };
    let run = move || {
        let entered = text.get_untracked();
        match player.editing.get_untracked() {
            Some((entry, _)) => player.steer(Request::Edit { entry, text: entered.clone() }),
            None if entered.trim().is_empty() => return,
            None => player.send(Request::Run(entered.clone())),
        }
        // A refused paste stays where it can be shortened.
        if player.problem.read_untracked().is_none() {
            player.history.update_value(|history| {
                history.extend((history.last() != Some(&entered)).then_some(entered))
            });
            depth.set_value(0);
            player.editing.set(None);
            replace(String::new());
        }
    };
    Effect::new(move |_| {
        let (_, command) = player.editing.get()?;
        untrack(|| replace(command));
        area.get_untracked().map(|area| area.focus())
    });
    let recall = move |new_depth: usize| {
        if depth.get_value() == 0 {
            draft.set_value(text.get_untracked());
        }
        let history = player.history.read_value();
        if let Some(index) = history.len().checked_sub(new_depth) {
            depth.set_value(new_depth);
            replace(history.get(index).cloned().unwrap_or_else(|| draft.get_value()));
        }
    };

    let on_key = move |event: ev::KeyboardEvent| {
        if event.is_composing() || event.key_code() == IME_KEY_CODE || event.shift_key() {
            return;
        }
        // In several lines that are being edited, the arrows move the caret.
        let arrows_are_free = depth.get_value() > 0 || !text.read_untracked().contains('\n');
        let has_begun_word = text.read_untracked().len() > player.assist.read_untracked().stem.len();
        match (&event.key()[..], completions.get_untracked().first()) {
            ("Enter", _) => run(),
            ("Escape", _) if player.editing.read_untracked().is_some() => {
                player.editing.set(None);
                replace(String::new());
            }
            ("Tab", Some(first)) if has_begun_word => complete(first),
            ("ArrowUp", _) if arrows_are_free => recall(depth.get_value() + 1),
            ("ArrowDown", _) if depth.get_value() > 0 => recall(depth.get_value() - 1),
            _ => return,
        }
        event.prevent_default();
    };
    let on_input = move |event: ev::Event| {
        depth.set_value(0);
        typed(event_target_value(&event));
        let is_paste =
            event.dyn_ref::<ev::InputEvent>().is_some_and(|event| event.input_type() == "insertFromPaste");
        if is_paste && player.assist.read_untracked().script.is_some() {
            run();
        }
    };
    // A browser takes many seconds to lay out such a text, so it is refused before it goes in.
    let on_paste = move |event: ev::ClipboardEvent| {
        let pasted = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        if let Some(text) = pasted.filter(|text| text.len() > crate::console::MAX_PASTE_BYTES) {
            event.prevent_default();
            player.send(Request::Run(text));
        }
    };
    let chip = move |word: String| {
        let chosen = word.clone();
        view! { <li><button tabindex="-1" on:click=move |_| complete(&chosen)>{word}</button></li> }
    };
    let hint = move || player.assist.read().hint.clone();

    view! {
        {move || player.problem.get().filter(|problem| problem.field.is_none()).map(|problem| view! { <p class="problem" role="alert">{problem.text}</p> })}
        <p class="note editing" hidden=move || player.editing.read().is_none()>{words("console.editing")}</p>
        <ul class="completions" aria-label=words("console.completions")>{move || completions.get().into_iter().map(chip).collect_view()}</ul>
        <div class="prompt">
            <div class="field">
                <div class="hint" aria-hidden="true">
                    <span>{move || if hint().is_empty() { String::new() } else { text.get() }}</span>
                    {hint}
                </div>
                <textarea
                    node_ref=area
                    aria-label=words("console.command")
                    placeholder=words("console.placeholder")
                    rows=move || text.read().split('\n').take(MAX_ROWS).count()
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    on:input=on_input
                    on:keydown=on_key
                    on:paste=on_paste
                ></textarea>
            </div>
            <button title=words("editor.name") on:click=move |_| player.editor.open(None)>"Lua"</button>
            <button on:click=move |_| run()>{words("console.run")}</button>
        </div>
    }
}
