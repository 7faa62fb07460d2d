//! The frame round a workspace: the header, the route, the language and the theme.

use std::collections::BTreeMap;

use leptos::ev;
use leptos::prelude::*;

use super::address::{self, Address, Route};
use super::console::Console;
use super::form::LabForm;
use super::gallery::Gallery;
use super::player::Player;
use super::sidebar::Sidebar;
use super::stage::{Pseudocode, Stage};
use super::{Speaker, keyboard, words};
use crate::session::Request;
use crate::words::Language;

#[component]
pub fn App(
    /// Where to start when the UI is part of someone else's page.
    embedded_route: Option<String>,
) -> impl IntoView {
    let address = Address::new(embedded_route);
    let Address { is_page, asked_for } = address;
    let route = Memo::new(move |_| asked_for.read().0.unwrap_or(Route::Playground));
    provide_context(address);
    let language = RwSignal::new(address::requested_language().unwrap_or_else(address::browser_language));
    let is_dark = RwSignal::new(address::prefers_dark());
    provide_context(Speaker(language));

    // A workspace keeps its work while another one is on show, so the players belong to the app.
    let (players, owner) =
        (StoredValue::new(BTreeMap::new()), StoredValue::new(Owner::current().unwrap_or_default()));
    let player_of = move |route: Route| {
        if route == Route::Gallery {
            return None;
        }
        let make = || owner.with_value(|owner| owner.with(|| Player::new(route)));
        players.try_update_value(|players| *players.entry(route).or_insert_with(make))
    };
    let on_key = move |event: ev::KeyboardEvent| {
        _ = player_of(route.get_untracked()).map(|player| keyboard::handle(&event, player))
    };

    if is_page {
        window_event_listener(ev::hashchange, move |_| {
            address.read(&address::hash());
            language.set(address::requested_language().unwrap_or(language.get_untracked()));
        });
        window_event_listener(ev::keydown, on_key);
        let tagline = words("page.tagline");
        Effect::new(move || {
            document().set_title(&format!("zscope · {}", tagline.get()));
            document()
                .document_element()
                .map(|html| html.set_attribute("lang", address::language_tag(language.get())));
        });
    }

    Effect::new(move |_| {
        let (route, parameters) = asked_for.get();
        route
            .filter(|_| !parameters.is_empty())
            .and_then(player_of)
            .map(|player| untrack(|| player.steer(Request::SetFields(parameters))))
    });
    let link = move |to: Route, name: &'static str| {
        view! {
        <a href=to.href() aria-current=move || (route.get() == to).then_some("page") on:click=move |event| address.follow(&event, to)>{words(name)}</a>
        }
    };
    let switch_language = move |_| {
        language.update(|language| {
            *language = if *language == Language::English { Language::Chinese } else { Language::English }
        });
        if is_page {
            _ = address::remember_language(language.get_untracked(), route.get_untracked());
        }
    };
    let switch_theme = move |_| {
        is_dark.update(|is_dark| *is_dark = !*is_dark);
        // A blocked store only means that the choice lasts until the next load.
        _ = address::remember_theme(is_dark.get_untracked());
    };
    // In someone else's page, keys typed here must not reach that site's hotkeys.
    let keep_keys = move |event: ev::KeyboardEvent| {
        if !is_page {
            event.stop_propagation();
            on_key(event);
        }
    };
    let unknown = words("page.unknown");

    view! {
        <div
            class="zscope"
            lang=move || address::language_tag(language.get())
            data-theme=move || if is_dark.get() { "dark" } else { "light" }
            on:keydown=keep_keys
        >
            <div class="app">
                <header>
                    <h1>"zscope"</h1>
                    <nav aria-label=words("page.sections")>
                        {link(Route::Gallery, "page.labs")}
                        {link(Route::Playground, "page.playground")}
                        {move || route.get().lab().map(|lab| link(Route::Lab(lab.id), lab.name))}
                    </nav>
                    {move || asked_for.read().0.is_none().then(|| view! { <p class="problem" role="alert">{unknown}</p> })}
                    <button on:click=switch_language>{words("page.other_language")}</button>
                    <button aria-label=words("page.theme") aria-pressed=move || is_dark.get().to_string() on:click=switch_theme>
                        "◐"
                    </button>
                </header>
                // Keyed, so that each route gets elements of its own rather than the last one's, patched.
                <For each=move || [route.get()] key=|route| *route let:route>
                    {player_of(route).map_or_else(|| view! { <Gallery /> }.into_any(), |player| view! { <Workspace player /> }.into_any())}
                </For>
            </div>
        </div>
    }
}

#[component]
fn Workspace(player: Player) -> impl IntoView {
    player.attach(Speaker::get());
    view! {
        <main class:lab=player.lab.is_some()>
            <Stage player />
            {match player.lab {
                Some(lab) => view! { <LabForm player lab /> }.into_any(),
                None => view! { <Sidebar player /> {player.editor.view(player)} }.into_any(),
            }}
            <Console player />
            <Pseudocode player />
        </main>
    }
}
