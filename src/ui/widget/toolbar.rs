//! The buttons above a widget, and the texts that they uncover.

use std::rc::Rc;

use leptos::html;
use leptos::prelude::*;

use super::Block;
use super::element::Element;
use super::full_screen::FullScreen;
use crate::ui::browser::browser;
use crate::ui::translator::{Translator, words};
use crate::ui::workspace::Player;
use crate::ui::{link, route};
use crate::words::{Language, Phrase, phrase};

const MAX_SOURCE_ROWS: usize = 14;

#[component]
pub fn Toolbar(
    block: Block,
    player: Player,
    element: StoredValue<Rc<Element>, LocalStorage>,
    full_screen: FullScreen,
    /// Where it says what went wrong.
    problem: RwSignal<Option<Phrase>>,
) -> impl IntoView {
    let translator = Translator::get();
    let source = NodeRef::<html::Textarea>::new();
    let is_editing = RwSignal::new(false);
    let shows_solution = RwSignal::new(false);
    let commands = block.commands.trim().to_owned();
    let rows = (commands.lines().count() + 1).min(MAX_SOURCE_ROWS);
    let solution = block.shown_solution();

    let run = move |_| match source.get_untracked() {
        Some(source) if is_editing.get_untracked() => element.read_value().restart(Some(source.value())),
        _ => player.play_from(0),
    };
    let edit = move |_| {
        is_editing.update(|is_editing| *is_editing = !*is_editing);
        if let Some(source) = source.get_untracked() {
            request_animation_frame(move || _ = source.focus());
        }
    };
    let toggle_solution = move |_| shows_solution.update(|shows| *shows = !*shows);
    let size_label = move || {
        translator.say(&phrase!(if full_screen.is_on() { "widget.leave_full" } else { "widget.full" }))
    };
    let open = move |_| {
        if let Err(why) = open_in_playground(player, translator.language.get_untracked()) {
            problem.set(Some(why));
        }
    };
    view! {
        <div class="toolbar">
            <button on:click=run>{words("widget.run")}</button>
            <button hidden=block.has("lab") on:click=edit>{words("widget.edit")}</button>
            <button on:click=move |_| element.read_value().restart(None)>{words("widget.reset")}</button>
            <button hidden=solution.is_none() on:click=toggle_solution>{words("widget.solution")}</button>
            <span></span>
            <button on:click=move |_| full_screen.toggle()>{size_label}</button>
            <button hidden=browser().playground().is_empty() on:click=open>{words("widget.open")}</button>
            <textarea
                node_ref=source
                aria-label=words("widget.source")
                spellcheck="false"
                rows=rows
                hidden=move || !is_editing.get()
                prop:value=commands
            ></textarea>
            <pre hidden=move || !shows_solution.get()>{solution.clone()}</pre>
        </div>
    }
}

fn open_in_playground(player: Player, language: Language) -> Result<(), Phrase> {
    let playground = browser().playground();
    let playground = route::in_language(&playground, language).map_or(playground, |url| url.href());
    let link = link::to_work(&playground, &player.saved_text())?;
    _ = window().open_with_url_and_target(&link, "_blank");
    Ok(())
}
