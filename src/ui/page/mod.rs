//! The whole page: the header, and under it whatever the route names.

mod animation_menu;
mod file_menu;
mod gallery;
mod header;
mod menu;
mod opening;
mod router;
mod theme;
mod workspaces;

use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use wasm_bindgen::prelude::*;
use web_sys::{File, HtmlElement};

use super::browser::browser;
use super::coastline::Coastline;
use super::lessons::{CoursePage, HandIns, OwnNote};
use super::notices::{NoticeBoard, Notices};
use super::presenting::{Bar, Presentation};
use super::route::{self, Route};
use super::storage::progress::Progress;
use super::translator::{Translator, words};
use super::workspace::{Workspace, keyboard};
use crate::words::{Language, phrase};
use gallery::Gallery;
use header::Header;
use menu::Menus;
use router::Router;
use theme::Theme;

#[wasm_bindgen(js_name = mountPage)]
pub fn mount_page(body: HtmlElement) {
    mount_to(body, Page).forget();
}

#[component]
fn Page() -> impl IntoView {
    let browsers_language = Language::of(&window().navigator().language().unwrap_or_default());
    let translator = Translator::provide(route::requested_language().unwrap_or(browsers_language));
    let notices = Notices::provide();
    let theme = Theme::provide();
    Coastline::provide();
    Progress::provide();
    let note = OwnNote::provide();
    let router = Router::provide();
    let root = NodeRef::<html::Div>::new();
    let presentation = Presentation::provide(root);
    Menus::provide();

    take_keys(router, presentation);
    take_dropped_files(router, note);
    name_document(translator);
    // After a crash during opening, the autosave has already said what happened.
    Effect::new(move || {
        if browser().has_recovered() && !notices.has_problem() {
            notices.warn(phrase!("notice.recovered"));
        }
    });

    let content = move |route: Route| match router.workspaces.player(&route) {
        Some(player) => view! { <main><Workspace player /></main> }.into_any(),
        None if route == Route::Gallery => view! { <Gallery /> }.into_any(),
        None => view! { <CoursePage route /> }.into_any(),
    };
    view! {
        <div
            class="zscope"
            class:presenting=move || presentation.is_on()
            lang=move || translator.language.get().tag()
            data-theme=move || if theme.is_dark() { "dark" } else { "light" }
            node_ref=root
            on:fullscreenchange=move |_| presentation.follow_full_screen()
        >
            <div class="app">
                <Header />
                // Keyed, so that each route gets elements of its own rather than the last one's, patched.
                <For each=move || [router.route()] key=Route::clone children=content />
            </div>
            <menu::OpenMenu />
            {move || router.player().filter(|_| presentation.is_on()).map(|player| view! { <Bar player pages=None /> })}
            <NoticeBoard open=Callback::new(move |saved: String| router.open(&saved)) />
        </div>
    }
}

/// During a presentation its bar takes them.
fn take_keys(router: Router, presentation: Presentation) {
    window_event_listener(ev::keydown, move |event| {
        if let Some(player) = untrack(|| router.player().filter(|_| !presentation.is_on())) {
            keyboard::handle(&event, player);
        }
    });
}

/// Left to itself, the browser would leave the page to show the file.
fn take_dropped_files(router: Router, note: OwnNote) {
    window_event_listener(ev::dragover, |event| {
        if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
        }
    });
    let hand_ins = expect_context::<HandIns>();
    window_event_listener(ev::drop, move |event| {
        let Some(files) = event.data_transfer().and_then(|data| data.files()) else { return };
        let files: Vec<File> = (0..files.length()).filter_map(|nth| files.get(nth)).collect();
        if !files.is_empty() {
            event.prevent_default();
            spawn_local(open_dropped(files, router, note, hand_ins));
        }
    });
}

async fn open_dropped(files: Vec<File>, router: Router, note: OwnNote, hand_ins: HandIns) {
    let is_alone = files.len() == 1;
    let mut has_hand_ins = false;
    for file in files {
        let name = file.name().to_lowercase();
        let is_markdown = name.ends_with(".md") || name.ends_with(".markdown");
        // A mail program may have added an ending of its own.
        if is_alone && (name.contains(".zscope") || opening::is_dump(&file).await) {
            opening::open(&file, router).await;
        } else if is_markdown || (is_alone && !name.contains("hand-in") && !name.ends_with(".json")) {
            note.open_file(&file).await;
        } else {
            hand_ins.add_file(file).await;
            has_hand_ins = true;
        }
    }
    if has_hand_ins {
        router.show_marks();
    }
}

fn name_document(translator: Translator) {
    let tagline = words("page.tagline");
    Effect::new(move || {
        document().set_title(&format!("zscope · {}", tagline.get()));
        if let Some(html) = document().document_element() {
            _ = html.set_attribute("lang", translator.language.get().tag());
        }
    });
}
