//! The console's clients. The chosen one sends the next command.

use leptos::prelude::*;

use super::player::Player;
use crate::session::{ClientTab, Request};
use crate::trace::ClientId;
use crate::ui::translator::{translated, words};
use crate::words::phrase;

#[component]
pub fn Tabs(player: Player) -> impl IntoView {
    let tabs = Memo::new(move |_| player.sidebar.read().clients.clone());
    let add = move |_| player.send(Request::AddClient);
    let close = move |_| {
        let active = tabs.read_untracked().iter().find(|tab| tab.is_active).map(|tab| tab.id);
        player.send(Request::CloseClient(active.unwrap_or_default()));
    };
    view! {
        <div class="tabs" role="group" aria-label=words("clients.title")>
            <For each=move || tabs.get() key=|tab| tab.id.0 let:tab>
                <Tab player tabs client=tab.id />
            </For>
            <button aria-label=words("tab.add") title=words("tab.add") on:click=add>"+"</button>
            <button class="close" aria-label=words("tab.close") title=words("tab.close") on:click=close>"×"</button>
        </div>
    }
}

#[component]
fn Tab(player: Player, tabs: Memo<Vec<ClientTab>>, client: ClientId) -> impl IntoView {
    let tab = Memo::new(move |_| tabs.read().iter().find(|tab| tab.id == client).cloned());
    let is_active = move || tab.get().is_some_and(|tab| tab.is_active);
    let state = move || {
        let state = tab.get()?.state?;
        Some(view! { " "<small>{state}</small> })
    };
    view! {
        <button
            class="tab"
            aria-pressed=move || is_active().to_string()
            on:click=move |_| player.send(Request::PickClient(client))
        >
            {translated(phrase!("clients.name", client = client.0))}
            {state}
        </button>
    }
}
