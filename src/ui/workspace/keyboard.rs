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

pub fn handle(event: &KeyboardEvent, player: Player) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_on = |selector| target.as_ref().is_some_and(|target| target.matches(selector).unwrap_or(false));
    let is_chord = event.ctrl_key() || event.alt_key() || event.meta_key();
    if is_chord || is_on(TYPING) {
        return;
    }
    let go = |motion| player.steer(Request::Move(motion));
    match event.key().as_str() {
        " " if !is_on(PRESSED_BY_SPACE) => player.toggle_play(),
        // These are what a presenter's clicker sends.
        "PageDown" => go(Move::Forward),
        "PageUp" => go(Move::Back),
        "ArrowRight" | "ArrowLeft" if is_on(MOVED_BY_ARROWS) => return,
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
