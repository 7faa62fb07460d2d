//! The playground's keys and its clock.

use std::time::Duration;

use leptos::html;
use leptos::prelude::*;

use super::player::Player;
use super::{Speaker, words};
use crate::engine::Millis;
use crate::session::{KeyLine, Request};
use crate::words::phrase;

const TICK: Duration = Duration::from_millis(100);
const JUMPS: [(&str, Millis); 3] =
    [("clock.second", 1000), ("clock.minute", 60_000), ("clock.hour", 3_600_000)];

#[component]
pub fn Sidebar(player: Player) -> impl IntoView {
    let speaker = Speaker::get();
    let keys = Memo::new(move |_| player.sidebar.read().keys.clone());
    let state = Memo::new(move |_| player.sidebar.with(|sidebar| (sidebar.database, sidebar.is_cluster)));
    let database = move || {
        Some(state.get().0)
            .filter(|database| *database > 0)
            .map(|database| format!(" · {}", speaker.say(&phrase!("badge.database", database))))
    };
    let set_cluster = move |event| player.send(Request::SetCluster(event_target_checked(&event)));
    // Keeps the key in the picture in view, without scrolling the page.
    let (list, shown) =
        (NodeRef::<html::Ul>::new(), Memo::new(move |_| keys.read().iter().position(|key| key.is_shown)));
    Effect::new(move |_| {
        let (nth, list) = (shown.get()?, list.get()?);
        super::keep_in_view(&list, nth);
        Some(())
    });
    let count = NodeRef::<html::Input>::new();
    let fill = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        player.steer(Request::Fill(count.get_untracked().map(|input| input.value()).unwrap_or_default()));
    };
    let remark = Memo::new(move |_| match (keys.read().is_empty(), player.sidebar.read().hidden_keys) {
        (true, _) => speaker.say(&phrase!("keys.none")),
        (_, 0) => String::new(),
        (_, count) => speaker.say(&phrase!("keys.more", count)),
    });
    view! {
        <aside>
            <section class="keys">
                <h2>{words("keys.title")} {database}</h2>
                <ul node_ref=list>
                    <For each=move || keys.get() key=|line| line.key.clone() let:line>
                        <Key player keys line />
                    </For>
                </ul>
                <p class="remark">{remark}</p>
            </section>
            <label class="switch"><input type="checkbox" prop:checked=move || state.get().1 on:change=set_cluster />{words("keys.cluster")}</label>
            <Clock player />
            <form class="fill" on:submit=fill>
                <h2>{words("keys.fill_title")}</h2>
                <input node_ref=count inputmode="numeric" aria-label=words("keys.fill_count") value=crate::labs::FILL.default />
                <button title=words("keys.fill_count")>{words("keys.fill")}</button>
            </form>
        </aside>
    }
}

#[component]
fn Key(
    player: Player,
    /// All of the keys, in which this one's details change.
    keys: Memo<Vec<KeyLine>>,
    line: KeyLine,
) -> impl IntoView {
    let (speaker, name) = (Speaker::get(), line.name.clone());
    let line =
        Memo::new(move |_| keys.read().iter().find(|other| other.key == line.key).unwrap_or(&line).clone());
    let ttl = move || {
        line.read()
            .seconds_left
            .map(|seconds| view! { <small class="ttl">{speaker.say(&phrase!("keys.ttl", seconds))}</small> })
    };
    view! {
        <li>
            <button
                title=name.clone()
                aria-current=move || line.read().is_shown.then_some("true")
                on:click=move |_| player.steer(Request::PickKey(line.get().key))
            >
                <b>{name.clone()}</b>
                <small>{move || line.get().detail}</small>
                {ttl}
                {move || line.read().slot.map(|slot| view! { <small class="slot">{speaker.say(&phrase!("badge.slot", slot))}</small> })}
            </button>
        </li>
    }
}

#[component]
fn Clock(player: Player) -> impl IntoView {
    let (speaker, runs) = (Speaker::get(), player.clock_runs);
    // Measured rather than counted, since a background tab's timers are slowed.
    let last_tick = StoredValue::new(js_sys::Date::now());
    let tick = move || {
        let now = js_sys::Date::now();
        let elapsed = now - last_tick.get_value();
        last_tick.set_value(now);
        if runs.get_untracked() {
            player.send(Request::Tick(elapsed as Millis));
        }
    };
    let timer = set_interval_with_handle(tick, TICK).ok();
    on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));

    let time = move || {
        let date = js_sys::Date::new(&(player.sidebar.read().now as f64).into());
        format!(
            "{:02}:{:02}:{:02}.{}",
            date.get_hours(),
            date.get_minutes(),
            date.get_seconds(),
            date.get_milliseconds() / 100
        )
    };
    let toggle_name = move || speaker.say(&phrase!(if runs.get() { "clock.pause" } else { "clock.resume" }));
    view! {
        <section class="clock">
            <h2>{words("clock.title")}</h2>
            <div>
                <time>{time}</time>
                <button aria-label=toggle_name title=toggle_name on:click=move |_| runs.update(|runs| *runs = !*runs)>
                    {move || if runs.get() { "❚❚" } else { "▶\u{fe0e}" }}
                </button>
            </div>
            <div>{JUMPS.map(|(name, millis)| view! { <button on:click=move |_| player.send(Request::Jump(millis))>{words(name)}</button> })}</div>
        </section>
    }
}
