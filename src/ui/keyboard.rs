//! Space plays, the arrows step, and with Shift they go by command.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::player::Player;
use crate::session::{Move, Request};

pub fn handle(event: &KeyboardEvent, player: Player) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_in = |selector| target.as_ref().is_some_and(|target| target.matches(selector).unwrap_or(false));
    if event.ctrl_key()
        || event.alt_key()
        || event.meta_key()
        || is_in("dialog *, textarea, select, input:not([type=range], [type=checkbox])")
    {
        return;
    }
    match (&event.key()[..], event.shift_key()) {
        (" ", _) if !is_in("button, summary, [type=checkbox]") => player.toggle_play(),
        // These are what a presenter's clicker sends.
        ("PageDown", _) => player.steer(Request::Move(Move::Forward)),
        ("PageUp", _) => player.steer(Request::Move(Move::Back)),
        _ if is_in("[type=range]") => return,
        ("ArrowRight", false) => player.steer(Request::Move(Move::Forward)),
        ("ArrowLeft", false) => player.steer(Request::Move(Move::Back)),
        ("ArrowRight", true) => player.steer(Request::Move(Move::NextCommand)),
        ("ArrowLeft", true) => player.steer(Request::Move(Move::PreviousCommand)),
        _ => return,
    }
    event.prevent_default();
}
