//! The playground's clock, which can be stopped and moved on.

use std::time::Duration;

use leptos::prelude::*;

use super::player::Player;
use crate::engine::Millis;
use crate::session::Request;
use crate::ui::translator::{Translator, words};
use crate::words::phrase;

const TICK: Duration = Duration::from_millis(100);
const JUMPS: [(&str, Millis); 3] =
    [("clock.second", 1000), ("clock.minute", 60_000), ("clock.hour", 3_600_000)];

#[component]
pub fn Clock(player: Player) -> impl IntoView {
    let translator = Translator::get();
    let is_running = Memo::new(move |_| player.sidebar.read().clock_runs);
    tick_while(player, is_running);

    let toggle_name =
        move || translator.say(&phrase!(if is_running.get() { "clock.pause" } else { "clock.resume" }));
    let toggle = move |_| player.send(Request::RunClock(!is_running.get_untracked()));
    let jump = move |(name, millis)| {
        view! { <button on:click=move |_| player.send(Request::Jump(millis))>{words(name)}</button> }
    };
    view! {
        <section class="clock">
            <h2>{words("clock.title")}</h2>
            <div>
                <time>{move || time_of_day(player.sidebar.read().now)}</time>
                <button aria-label=toggle_name title=toggle_name on:click=toggle>
                    {move || if is_running.get() { "❚❚" } else { "▶\u{fe0e}" }}
                </button>
            </div>
            <div>{JUMPS.map(jump)}</div>
        </section>
    }
}

fn tick_while(player: Player, is_running: Memo<bool>) {
    Effect::new(move || {
        if !is_running.get() {
            return;
        }
        // Measured rather than counted, since a background tab's timers are slowed.
        let last_tick = std::cell::Cell::new(js_sys::Date::now());
        let tick = move || {
            let now = js_sys::Date::now();
            let elapsed = now - last_tick.replace(now);
            player.send(Request::Tick(elapsed as Millis));
        };
        if let Ok(timer) = set_interval_with_handle(tick, TICK) {
            on_cleanup(move || timer.clear());
        }
    });
}

fn time_of_day(now: Millis) -> String {
    let date = js_sys::Date::new(&(now as f64).into());
    let tenths = date.get_milliseconds() / 100;
    format!("{:02}:{:02}:{:02}.{tenths}", date.get_hours(), date.get_minutes(), date.get_seconds())
}
