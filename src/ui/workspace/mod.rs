//! One playground or lab: the picture, the console, and the controls beside them.

mod clock;
mod console;
mod editor;
mod grip;
mod handles;
pub mod keyboard;
mod lab;
mod levels;
mod map;
mod picture;
mod player;
mod playing;
mod prompt;
mod pseudocode;
mod quiz;
mod renderer;
mod rings;
mod script;
mod sidebar;
mod stage;
mod standing;
mod tabs;
mod transport;

use leptos::either::Either;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::translator::Translator;
use crate::session::Request;
use console::Console;
pub use console::Repair;
pub use editor::CodeField;
use lab::Experiment;
pub use levels::{LevelSwitch, remembered_level};
pub use player::{Home, Keeper, NoKeeper, Player};
use pseudocode::Pseudocode;
pub use quiz::PredictSwitch;
pub use renderer::Renderer;
use script::ScriptDialog;
use sidebar::Sidebar;
use stage::Stage;

#[component]
pub fn Workspace(player: Player) -> impl IntoView {
    let language = Translator::get().language;
    player.steer(Request::Language(language.get_untracked()));
    Effect::watch(
        move || language.get(),
        move |language, _, _| player.send(Request::Language(*language)),
        false,
    );
    player.keep_time();

    // The page listens on the window. In someone else's page, only the keys that are pressed here count.
    let on_key = move |event| {
        if player.home == Home::Widget {
            keyboard::handle(&event, player);
        }
    };
    let content = match player.lab {
        Some(lab) => Either::Left(view! { <Experiment player lab /> }),
        None => Either::Right(view! {
            <Stage player />
            <Sidebar player />
            <ScriptDialog player />
            <Console player />
            <Pseudocode player />
        }),
    };
    view! {
        <div
            class="workspace"
            class:lab=player.lab.is_some()
            class:no-code=move || player.screen.read().code.lines.is_empty()
            class:predicting=move || player.screen.read().quiz.is_some()
            on:keydown=on_key
        >
            {content}
        </div>
    }
}

/// Scrolls a list, and not the page, until its nth item shows.
pub fn keep_in_view(list: &Element, nth: usize) {
    let list = list.clone();
    request_animation_frame(move || {
        let Some(item) = list.children().item(nth as u32) else { return };
        let item: HtmlElement = item.unchecked_into();
        let lowest = item.offset_top() + item.offset_height() - list.client_height();
        list.set_scroll_top(list.scroll_top().max(lowest).min(item.offset_top()));
    });
}
