//! Space plays, the arrows step, and with Shift they go by command. A digit answers a question.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::player::Player;
use super::quiz;
use crate::session::{Move, Request};

/// These have a use of their own for every key.
const TYPING: &str = "dialog *, textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
const PRESSED_BY_SPACE: &str = "button, summary, [type=checkbox]";
const MOVED_BY_ARROWS: &str = "[type=range], [type=radio]";

fn is_on(event: &KeyboardEvent, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.matches(selector).unwrap_or(false))
}

/// It is no shortcut of the browser's, and nothing is being typed.
pub fn is_free(event: &KeyboardEvent) -> bool {
    !(event.ctrl_key() || event.alt_key() || event.meta_key() || is_on(event, TYPING))
}

pub fn is_moved_by_arrows(event: &KeyboardEvent) -> bool {
    is_on(event, MOVED_BY_ARROWS)
}

pub fn handle(event: &KeyboardEvent, player: Player) {
    if !is_free(event) {
        return;
    }
    let go = |motion| player.steer(Request::Move(motion));
    match event.key().as_str() {
        " " if !is_on(event, PRESSED_BY_SPACE) => player.toggle_play(),
        // These are what a presenter's clicker sends.
        "PageDown" => go(Move::Forward),
        "PageUp" => go(Move::Back),
        "ArrowRight" | "ArrowLeft" if is_moved_by_arrows(event) => return,
        "ArrowRight" if event.shift_key() => go(Move::NextCommand),
        "ArrowLeft" if event.shift_key() => go(Move::PreviousCommand),
        "ArrowRight" => go(Move::Forward),
        "ArrowLeft" => go(Move::Back),
        key => match quiz::option_for_key(player, key) {
            Some(option) => player.steer(Request::Answer(option)),
            None => return,
        },
    }
    event.prevent_default();
}
