//! The choice of level, and the line that leads from a step of the Data level to its work inside.

use leptos::ev;
use leptos::prelude::*;
use web_sys::HtmlElement;

use super::player::{Home, Player};
use crate::session::Request;
use crate::trace::Level;
use crate::ui::storage::Store;
use crate::ui::translator::words;

const KEY: &str = "zscope.level";

/// The level that was last chosen in the playground, in any tab.
pub fn remembered_level() -> Option<Level> {
    Level::named(&Store::Shared.get(KEY)?)
}

fn name_of(level: Level) -> &'static str {
    match level {
        Level::Data => "level.data",
        Level::Structure => "level.structure",
        Level::Bytes => "level.bytes",
    }
}

#[component]
pub fn LevelSwitch(
    player: Player,
    /// Two switches in one page need different names for their radio buttons.
    #[prop(default = "level")]
    group: &'static str,
) -> impl IntoView {
    let levels = Memo::new(move |_| player.screen.read().levels);
    let choose = move |level: Level| {
        player.send(Request::SetLevel(level));
        if player.home == Home::Page && player.lab.is_none() {
            _ = Store::Shared.set(KEY, level.name());
        }
    };
    // After a click with the mouse, the arrow keys are to step rather than to change the level again.
    let release_focus = |event: ev::MouseEvent| {
        let radio = event_target::<HtmlElement>(&event);
        if !radio.matches(":focus-visible").unwrap_or(true) {
            _ = radio.blur();
        }
    };
    let no_bytes = words("level.no_bytes");
    let radio = move |level: Level| {
        let is_shown = move || levels.get().is_some_and(|levels| levels.shown == level);
        let is_lacking =
            move || level == Level::Bytes && levels.get().is_some_and(|levels| !levels.has_bytes);
        view! {
            <label class:chosen=is_shown class:lacking=is_lacking title=move || is_lacking().then(|| no_bytes.get())>
                <input
                    type="radio"
                    name=group
                    prop:checked=is_shown
                    disabled=is_lacking
                    on:change=move |_| choose(level)
                    on:click=release_focus
                />
                {words(name_of(level))}
            </label>
        }
    };
    view! {
        <div class="levels" role="radiogroup" aria-label=words("level.name") hidden=move || levels.get().is_none()>
            {Level::ALL.map(radio)}
        </div>
    }
}

#[component]
pub fn CostLine(player: Player) -> impl IntoView {
    let cost = Memo::new(move |_| player.screen.read().cost.clone());
    let is_data =
        Memo::new(move |_| player.screen.read().levels.is_some_and(|levels| levels.shown == Level::Data));
    view! {
        <p class="cost" hidden=move || !is_data.get()>
            <button
                hidden=move || cost.read().is_none()
                title=words("cost.open")
                on:click=move |_| player.steer(Request::LookInside)
            >
                {cost}
            </button>
        </p>
    }
}
