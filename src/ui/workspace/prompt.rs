//! Where commands are typed: history, completion and the syntax hint.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;

use super::player::{Editing, Player};
use crate::console::MAX_PASTE_BYTES;
use crate::session::Request;
use crate::ui::translator::words;

/// The key code that browsers give to keys that an input method is handling.
const IME_KEY_CODE: u32 = 229;
const MAX_ROWS: usize = 5;

/// The text at the prompt, and what can be done to it.
#[derive(Clone, Copy)]
struct CommandLine {
    player: Player,
    area: NodeRef<html::Textarea>,
    text: RwSignal<String>,
    /// How many commands back in the history the text is from.
    depth: StoredValue<usize>,
    /// What was being written before the history was called up.
    draft: StoredValue<String>,
}

impl CommandLine {
    fn note_typed(self, text: String) {
        self.player.send(Request::Typing(text.clone()));
        self.text.set(text);
    }

    /// The area's value is written only here: rewriting it on input would break off an IME composition.
    fn replace(self, text: String) {
        if let Some(area) = self.area.get_untracked() {
            area.set_value(&text);
        }
        self.note_typed(text);
    }

    fn focus(self) {
        if let Some(area) = self.area.get_untracked() {
            _ = area.focus();
        }
    }

    /// None if the one word that fits has been typed in full.
    fn completions(self) -> Vec<String> {
        let assist = self.player.assist.read();
        let text = self.text.read();
        let begun = text.get(assist.stem.len()..).unwrap_or_default();
        match &assist.completions[..] {
            [only] if only.eq_ignore_ascii_case(begun) => Vec::new(),
            all => all.to_vec(),
        }
    }

    fn complete(self, word: &str) {
        let stem = self.player.assist.read_untracked().stem.clone();
        self.replace(format!("{stem}{word} "));
        self.focus();
    }

    fn run(self) {
        let entered = self.text.get_untracked();
        match self.player.editing.get_untracked() {
            Some(Editing { entry, .. }) => self.player.steer(Request::Edit { entry, text: entered.clone() }),
            None if entered.trim().is_empty() => return self.focus(),
            None => self.player.send(Request::Run(entered.clone())),
        }
        // A refused paste stays where it can be shortened.
        if self.player.problem.read_untracked().is_some() {
            return;
        }
        self.player.history.update_value(|history| {
            if history.last() != Some(&entered) {
                history.push(entered);
            }
        });
        self.depth.set_value(0);
        self.replace(String::new());
    }

    /// At depth 0, the draft comes back.
    fn recall(self, depth: usize) {
        if self.depth.get_value() == 0 {
            self.draft.set_value(self.text.get_untracked());
        }
        let history = self.player.history.read_value();
        let Some(index) = history.len().checked_sub(depth) else { return };
        self.depth.set_value(depth);
        self.replace(history.get(index).cloned().unwrap_or_else(|| self.draft.get_value()));
    }

    fn take_key(self, event: &ev::KeyboardEvent) {
        if event.is_composing() || event.key_code() == IME_KEY_CODE || event.shift_key() {
            return;
        }
        let depth = self.depth.get_value();
        let text = self.text.get_untracked();
        // In several lines that are being edited, the arrows move the caret.
        let arrows_are_free = depth > 0 || !text.contains('\n');
        let has_begun_word = text.len() > self.player.assist.read_untracked().stem.len();
        match event.key().as_str() {
            "Enter" => self.run(),
            "Escape" if self.player.editing.read_untracked().is_some() => self.player.editing.set(None),
            "Tab" if has_begun_word => match untrack(|| self.completions()).first() {
                Some(first) => self.complete(first),
                None => return,
            },
            "ArrowUp" if arrows_are_free => self.recall(depth + 1),
            "ArrowDown" if depth > 0 => self.recall(depth - 1),
            _ => return,
        }
        event.prevent_default();
    }

    /// A pasted script goes straight to the editor.
    fn take_input(self, event: &ev::Event) {
        self.depth.set_value(0);
        self.note_typed(event_target_value(event));
        let is_paste =
            event.dyn_ref::<ev::InputEvent>().is_some_and(|input| input.input_type() == "insertFromPaste");
        if is_paste && self.player.assist.read_untracked().script.is_some() {
            self.run();
        }
    }

    /// A browser takes many seconds to lay out a huge text, so that is refused before it goes in.
    fn take_paste(self, event: &ev::ClipboardEvent) {
        let Some(Ok(text)) = event.clipboard_data().map(|data| data.get_data("text/plain")) else { return };
        if text.len() > MAX_PASTE_BYTES {
            event.prevent_default();
            self.player.send(Request::Run(text));
        }
    }

    /// A command of the past comes to the prompt to be edited, and leaves it when the editing ends.
    fn follow_editing(self) {
        let follow = move |editing: &Option<Editing>, before: Option<&Option<Editing>>, _| match editing {
            Some(editing) => {
                self.replace(editing.text.clone());
                self.focus();
            }
            None if matches!(before, Some(Some(_))) => self.replace(String::new()),
            None => {}
        };
        Effect::watch(move || self.player.editing.get(), follow, true);
    }
}

#[component]
pub fn Prompt(player: Player) -> impl IntoView {
    let line = CommandLine {
        player,
        area: NodeRef::new(),
        text: RwSignal::default(),
        depth: StoredValue::new(0),
        draft: StoredValue::default(),
    };
    line.follow_editing();

    let completions = Memo::new(move |_| line.completions());
    let chip = move |word: String| {
        let label = word.clone();
        view! { <li><button tabindex="-1" on:click=move |_| line.complete(&word)>{label}</button></li> }
    };
    let problem = move || {
        let problem = player.problem.get()?;
        Some(view! { <p class="problem" role="alert">{problem.text}</p> })
    };
    let hint = move || player.assist.read().hint.clone();
    // An unseen copy of the text pushes the hint to its end.
    let spacer = move || if hint().is_empty() { String::new() } else { line.text.get() };
    view! {
        {problem}
        <p class="note editing" hidden=move || player.editing.read().is_none()>{words("console.editing")}</p>
        <ul class="completions" class:empty=move || completions.read().is_empty() aria-label=words("console.completions")>
            {move || completions.get().into_iter().map(chip).collect_view()}
        </ul>
        <div class="prompt">
            <div class="field">
                <div class="hint" aria-hidden="true"><span>{spacer}</span>{hint}</div>
                <textarea
                    node_ref=line.area
                    aria-label=words("console.command")
                    placeholder=words("console.placeholder")
                    rows=move || line.text.read().split('\n').take(MAX_ROWS).count()
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    on:input=move |event| line.take_input(&event)
                    on:keydown=move |event| line.take_key(&event)
                    on:paste=move |event| line.take_paste(&event)
                ></textarea>
            </div>
            <button title=words("editor.name") on:click=move |_| player.script_editor.open(player)>"Lua"</button>
            <button on:click=move |_| line.run()>{words("console.run")}</button>
        </div>
    }
}
