//! The frame round a workspace: the header, the route, the language and the theme.

use leptos::either::{Either, EitherOf3};
use leptos::prelude::*;
use leptos::{ev, html};

use super::address::{self, Address, Route};
use super::console::Console;
use super::form::LabForm;
use super::gallery::Gallery;
use super::host::SharedHost;
use super::player::Player;
use super::sidebar::Sidebar;
use super::stage::{Pseudocode, Stage};
use super::{Speaker, keyboard, words};
use crate::session::{Request, Session};
use crate::words::Language;

/// A workspace keeps its work while another one is on show, so the players belong to the app.
#[derive(Clone, Copy)]
pub struct Workspaces {
    pub address: Address,
    players: StoredValue<Vec<(Route, Player)>>,
    owner: StoredValue<Owner>,
}

impl Workspaces {
    pub fn new() -> Self {
        let address = Address::new();
        provide_context(address);
        Self {
            address,
            players: StoredValue::default(),
            owner: StoredValue::new(Owner::current().unwrap_or_default()),
        }
    }

    /// It starts from the route's autosave, if there is one.
    pub fn player(self, route: Route) -> Option<Player> {
        if let Some((_, player)) = self.players.read_value().iter().find(|(own, _)| *own == route) {
            return Some(*player);
        }
        let session = match route {
            Route::Gallery | Route::Course => return None,
            Route::Lab(id) => Session::lab(id)?,
            Route::Playground => {
                Session::playground(getrandom::u32().unwrap_or_default(), js_sys::Date::now() as i64)
            }
        };
        let player = self.owner.get_value().with(|| untrack(|| Player::new(session, Some(route))));
        self.players.write_value().push((route, player));
        player
            .host
            .read_value()
            .restore(&route.href())
            .into_iter()
            .for_each(|text| untrack(|| player.send(Request::Open(text))));
        Some(player)
    }
}

#[component]
pub fn App(workspaces: Workspaces) -> impl IntoView {
    let (address, Speaker(language), host) =
        (workspaces.address, Speaker::get(), expect_context::<SharedHost>());
    let route = Memo::new(move |_| address.0.read().0.unwrap_or(Route::Playground));
    let (is_dark, tagline) = (RwSignal::new(address::prefers_dark()), words("page.tagline"));

    window_event_listener(ev::hashchange, move |_| {
        address.read();
        address::requested_language().into_iter().for_each(|asked| host.get_value().speak(asked.tag()));
    });
    window_event_listener(ev::keydown, move |event| {
        _ = workspaces.player(address.route()).map(|player| keyboard::handle(&event, player))
    });
    Effect::new(move |_| {
        document().set_title(&format!("zscope · {}", tagline.get()));
        document().document_element().map(|html| html.set_attribute("lang", language.get().tag()))
    });
    // The parameters leave the address once they are used, so that a reload finds the autosave.
    Effect::new(move |_| {
        let (route, parameters) = address.0.get();
        let route = route.filter(|route| route.lab().is_some() && !parameters.is_empty())?;
        untrack(|| workspaces.player(route).map(|player| player.steer(Request::SetFields(parameters))));
        address::requested_language().map(address::remember_language);
        request_animation_frame(move || {
            if address.route() == route {
                address.replace(route);
            }
        });
        Some(())
    });

    let link = move |to: Route, name: &'static str| view! { <a href=to.href() aria-current=move || (route.get() == to).then_some("page")>{words(name)}</a> };
    let has_work = Memo::new(move |_| matches!(route.get(), Route::Playground | Route::Lab(_)));
    let command = move |name: &'static str| view! { <button hidden=move || !has_work.get() on:click=move |_| host.get_value().command(name)>{words(name)}</button> };
    let switch_language = move |_| {
        let other =
            if language.get_untracked() == Language::English { Language::Chinese } else { Language::English };
        _ = address::remember_language(other);
        host.get_value().speak(other.tag());
    };
    let switch_theme = move |_| {
        is_dark.update(|is_dark| *is_dark = !*is_dark);
        // A blocked store only means that the choice lasts until the next load.
        _ = address::remember_theme(is_dark.get_untracked());
    };
    let content = move |route| match workspaces.player(route) {
        Some(player) => EitherOf3::A(view! { <main><Workspace player /></main> }),
        None if route == Route::Gallery => EitherOf3::B(view! { <Gallery /> }),
        None => EitherOf3::C(course(address, host)),
    };
    let unknown = words("page.unknown");

    view! {
    <div class="zscope" lang=move || language.get().tag() data-theme=move || if is_dark.get() { "dark" } else { "light" }>
        <div class="app">
            <header>
                <h1>"zscope"</h1>
                <nav aria-label=words("page.sections")>
                    {link(Route::Gallery, "page.labs")}
                    {link(Route::Playground, "page.playground")}
                    {link(Route::Course, "page.lessons")}
                    {move || route.get().lab().map(|lab| link(Route::Lab(lab.id), lab.name))}
                </nav>
                {move || address.0.read().0.is_none().then(|| view! { <p class="problem" role="alert">{unknown}</p> })}
                <div class="commands">{["page.share", "page.file", "page.present"].map(command)}</div>
                <button on:click=switch_language>{words("page.other_language")}</button>
                <button aria-label=words("page.theme") aria-pressed=move || is_dark.get().to_string() on:click=switch_theme>"◐"</button>
            </header>
            // Keyed, so that each route gets elements of its own rather than the last one's, patched.
            <For each=move || [route.get()] key=|route| *route children=content />
        </div>
    </div>
    }
}

fn course(address: Address, host: SharedHost) -> impl IntoView {
    let (element, speaker) = (NodeRef::<html::Main>::new(), Speaker::get());
    Effect::new(move |_| {
        let is_course = address.0.read().0 == Some(Route::Course);
        element
            .get()
            .filter(|_| is_course)
            .map(|element| host.get_value().show_course(&element, &address::hash(), speaker.0.get().tag()))
    });
    view! { <main class="course" tabindex="0" node_ref=element></main> }
}

#[component]
pub fn Workspace(player: Player) -> impl IntoView {
    player.attach(Speaker::get());
    // In someone else's page a widget takes only the keys that are pressed inside it.
    let on_key = move |event| {
        if player.route.is_none() {
            keyboard::handle(&event, player);
        }
    };
    view! {
    <div class="workspace" class:lab=player.lab.is_some() class:predicting=move || player.screen.read().quiz.is_some() on:keydown=on_key>
        <Stage player />
        {match player.lab {
            Some(lab) => Either::Left(view! { <LabForm player lab /> }),
            None => Either::Right(view! { <Sidebar player /> {player.editor.view(player)} }),
        }}
        <Console player />
        <Pseudocode player />
    </div>
    }
}
