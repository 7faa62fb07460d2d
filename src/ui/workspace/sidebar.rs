//! Beside the playground's picture: its keys, its clock, and a way to make a large key.

use leptos::prelude::*;
use leptos::{ev, html};

use super::clock::Clock;
use super::keep_in_view;
use super::player::Player;
use crate::labs::FILL;
use crate::session::{KeyLine, Request};
use crate::ui::translator::{Translator, words};
use crate::words::phrase;

#[component]
pub fn Sidebar(player: Player) -> impl IntoView {
    let is_cluster = Memo::new(move |_| player.sidebar.read().is_cluster);
    let set_cluster = move |event: ev::Event| {
        player.send(Request::SetCluster(event_target_checked(&event)));
        // A refused switch goes back.
        event_target::<web_sys::HtmlInputElement>(&event).set_checked(is_cluster.get_untracked());
    };
    view! {
        <aside>
            <Keys player />
            <label class="switch">
                <input type="checkbox" prop:checked=is_cluster on:change=set_cluster />
                {words("keys.cluster")}
            </label>
            <Clock player />
            <Fill player />
        </aside>
    }
}

#[component]
fn Keys(player: Player) -> impl IntoView {
    let translator = Translator::get();
    let list = NodeRef::<html::Ul>::new();
    let keys = Memo::new(move |_| player.sidebar.read().keys.clone());
    let unlisted = Memo::new(move |_| player.sidebar.read().hidden_keys);
    let database = Memo::new(move |_| player.sidebar.read().database);
    let shown = Memo::new(move |_| keys.read().iter().position(|key| key.is_shown));
    Effect::new(move || {
        if let (Some(list), Some(nth)) = (list.get(), shown.get()) {
            keep_in_view(&list, nth);
        }
    });

    // The search box comes with the first key that does not fit, and then stays.
    let is_long = Memo::new(move |was_long| was_long == Some(&true) || unlisted.get() > 0);
    let database_name = move || {
        let database = Some(database.get()).filter(|database| *database > 0)?;
        Some(format!(" · {}", translator.say(&phrase!("badge.database", database))))
    };
    let none = move || translator.say(&phrase!(if is_long.get() { "keys.none_found" } else { "keys.none" }));
    view! {
        <section class="keys">
            <h2>{words("keys.title")} {database_name}</h2>
            <button class="all" on:click=move |_| player.steer(Request::ShowAllKeys)>{words("keys.all")}</button>
            <Show when=move || is_long.get()>
                <input
                    type="search"
                    aria-label=words("keys.find")
                    placeholder=words("keys.find")
                    on:input=move |event| player.send(Request::FindKeys(event_target_value(&event)))
                />
            </Show>
            <ul node_ref=list>
                <For each=move || keys.get() key=|line| line.key.clone() let:line>
                    <Key player keys line />
                </For>
            </ul>
            <p class="remark" hidden=move || !keys.read().is_empty()>{none}</p>
            <button class="more" hidden=move || unlisted.get() == 0 on:click=move |_| player.send(Request::MoreKeys)>
                {move || translator.say(&phrase!("keys.more", count = unlisted.get()))}
            </button>
        </section>
    }
}

#[component]
fn Key(
    player: Player,
    /// All of the keys, in which this one's details change.
    keys: Memo<Vec<KeyLine>>,
    line: KeyLine,
) -> impl IntoView {
    let translator = Translator::get();
    let name = line.name.clone();
    let line =
        Memo::new(move |_| keys.read().iter().find(|other| other.key == line.key).unwrap_or(&line).clone());
    let time_left = move || {
        let seconds = line.read().seconds_left?;
        let left = phrase!(if seconds < 0 { "keys.overdue" } else { "keys.ttl" }, seconds);
        Some(view! { <small class="ttl">{translator.say(&left)}</small> })
    };
    let slot = move || {
        let slot = line.read().slot?;
        Some(view! { <small class="slot">{translator.say(&phrase!("badge.slot", slot))}</small> })
    };
    view! {
        <li>
            <button
                title=name.clone()
                aria-current=move || line.read().is_shown.then_some("true")
                on:click=move |_| player.steer(Request::PickKey(line.get_untracked().key))
            >
                <b>{name.clone()}</b>
                <small>{move || line.get().detail}</small>
                {time_left}
                {slot}
            </button>
        </li>
    }
}

#[component]
fn Fill(player: Player) -> impl IntoView {
    let count = NodeRef::<html::Input>::new();
    let fill = move |event: ev::SubmitEvent| {
        event.prevent_default();
        if let Some(count) = count.get_untracked() {
            player.steer(Request::Fill(count.value()));
        }
    };
    view! {
        <form class="fill" on:submit=fill>
            <h2>{words("keys.fill_title")}</h2>
            <input node_ref=count inputmode="numeric" aria-label=words("keys.fill_count") value=FILL.default />
            <button title=words("keys.fill_count")>{words("keys.fill")}</button>
        </form>
    }
}
