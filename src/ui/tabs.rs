//! The console's clients. The chosen one sends the next command.

use leptos::prelude::*;

use super::player::Player;
use super::{Speaker, words};
use crate::session::Request;
use crate::trace::ClientId;
use crate::words::phrase;

#[component]
pub fn Tabs(player: Player) -> impl IntoView {
    let (speaker, tabs) = (Speaker::get(), Memo::new(move |_| player.sidebar.read().clients.clone()));
    let tab = move |id: ClientId| {
        let own = Memo::new(move |_| {
            tabs.read()
                .iter()
                .find(|tab| tab.id == id)
                .map(|tab| (tab.is_active, tab.state.clone()))
                .unwrap_or_default()
        });
        view! {
            <button class="tab" aria-pressed=move || own.read().0.to_string() on:click=move |_| player.send(Request::PickClient(id))>
                {move || speaker.say(&phrase!("clients.name", client = id.0))}
                {move || own.get().1.map(|state| view! { " "<small>{state}</small> })}
            </button>
        }
    };
    let close = move |_| {
        let active = tabs.read_untracked().iter().find(|tab| tab.is_active).map(|tab| tab.id);
        player.send(Request::CloseClient(active.unwrap_or_default()));
    };
    view! {
        <div class="tabs" role="group" aria-label=words("clients.title")>
            <For each=move || tabs.get() key=|tab| tab.id.0 children=move |own| tab(own.id) />
            <button aria-label=words("tab.add") title=words("tab.add") on:click=move |_| player.send(Request::AddClient)>"+"</button>
            <button class="close" aria-label=words("tab.close") title=words("tab.close") on:click=close>"×"</button>
        </div>
    }
}
