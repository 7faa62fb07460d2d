//! Points of a lab's picture that are dragged with the pointer, or moved with the arrow keys.

use leptos::prelude::*;
use leptos::{ev, html};

use super::handles::inset;
use super::player::Player;
use crate::scene::{Grip, Handle};
use crate::session::Request;

/// How far an arrow key moves a grip, in units of the picture.
const KEY_STEP: f64 = 8.0;

/// A drag is measured from its start, so that rounding does not add up.
#[derive(Clone)]
struct Drag {
    grip: Grip,
    x: f64,
    y: f64,
    units_per_pixel: f64,
}

#[component]
pub fn Grips(player: Player) -> impl IntoView {
    let grips = Memo::new(move |_| {
        let handles = &player.screen.read().picture.handles;
        let grip = |handle: &Handle| if let Handle::Grip(grip) = handle { Some(grip.clone()) } else { None };
        handles.iter().filter_map(grip).collect::<Vec<_>>()
    });
    // By its place in the list, so that a drag goes on while the picture is drawn anew.
    let nth_grip = move |nth: usize| {
        let grip = Memo::new(move |_| grips.read().get(nth).cloned());
        view! { <GripButton player grip /> }
    };
    view! { <For each=move || 0..grips.read().len() key=|nth| *nth children=nth_grip /> }
}

#[component]
fn GripButton(player: Player, grip: Memo<Option<Grip>>) -> impl IntoView {
    let button = NodeRef::<html::Button>::new();
    let drag = StoredValue::new(None::<Drag>);
    let move_from = move |start: &Grip, right: f64, down: f64| {
        let settings = start.moved(right, down);
        if grip.get_untracked().is_some_and(|now| now.moved(0.0, 0.0) != settings) {
            player.steer(Request::SetFields(settings));
        }
    };
    let press = move |event: ev::PointerEvent| {
        let Some((button, grip)) = button.get_untracked().zip(grip.get_untracked()) else { return };
        _ = button.set_pointer_capture(event.pointer_id());
        let units_per_pixel = f64::from(grip.area.width) / button.get_bounding_client_rect().width();
        let (x, y) = (event.client_x().into(), event.client_y().into());
        drag.set_value(Some(Drag { grip, x, y, units_per_pixel }));
    };
    let follow = move |event: ev::PointerEvent| {
        let Some(Drag { grip, x, y, units_per_pixel }) = drag.get_value() else { return };
        let right = f64::from(event.client_x()) - x;
        let down = f64::from(event.client_y()) - y;
        move_from(&grip, right * units_per_pixel, down * units_per_pixel);
    };
    let on_key = move |event: ev::KeyboardEvent| {
        let (right, down) = match event.key().as_str() {
            "ArrowLeft" => (-KEY_STEP, 0.0),
            "ArrowRight" => (KEY_STEP, 0.0),
            "ArrowUp" => (0.0, -KEY_STEP),
            "ArrowDown" => (0.0, KEY_STEP),
            _ => return,
        };
        // Elsewhere the arrows step through the timeline.
        event.stop_propagation();
        event.prevent_default();
        if let Some(grip) = grip.get_untracked() {
            move_from(&grip, right, down);
        }
    };
    let label = move || grip.read().as_ref().map(|grip| grip.label.clone());
    view! {
        <button
            class="member grip"
            node_ref=button
            style:inset=move || grip.read().as_ref().map(|grip| inset(player, grip.area)).unwrap_or_default()
            title=label
            aria-label=label
            on:pointerdown=press
            on:pointermove=follow
            on:pointerup=move |_| drag.set_value(None)
            on:pointercancel=move |_| drag.set_value(None)
            on:keydown=on_key
        ></button>
    }
}
