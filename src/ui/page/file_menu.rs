//! Saving and opening work, exporting it, and the list of recent work.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::menu::{MenuKind, Menus};
use super::opening;
use super::router::Router;
use super::theme::Theme;
use super::workspaces::fresh_session;
use crate::console::print;
use crate::saved::{self, Saved};
use crate::session::Session;
use crate::ui::browser::browser;
use crate::ui::coastline;
use crate::ui::downloads::{download, download_text};
use crate::ui::notices::Notices;
use crate::ui::storage::recent::{self, Slot};
use crate::ui::translator::{Translator, translated, words};
use crate::ui::workspace::Player;
use crate::words::phrase;

/// How much of its last command names a piece of recent work.
const SUMMARY_CHARS: usize = 60;

#[component]
pub fn FileMenu(player: Player) -> impl IntoView {
    let router = Router::get();
    let notices = Notices::get();
    let theme = expect_context::<Theme>();
    let menus = expect_context::<Menus>();
    let chooser = NodeRef::<html::Input>::new();

    let save = move || download_text("zscope", &player.saved_text());
    let choose_file = move |_| {
        if let Some(chooser) = chooser.get_untracked() {
            chooser.click();
        }
    };
    let open_file = move |_| {
        let Some(file) = chooser.get_untracked().and_then(|chooser| chooser.files()?.get(0)) else { return };
        menus.close();
        spawn_local(async move { opening::open(&file, router).await });
    };
    let export_svg = move || spawn_local(async move { download_text("svg", &picture(player, theme).await) });
    let export_png = move || {
        spawn_local(async move {
            match browser().to_png(&picture(player, theme).await).await {
                Ok(png) => _ = download("png", png.unchecked_ref()),
                Err(_) => notices.warn(phrase!("file.not_drawn")),
            }
        });
    };
    let export_commands = move || download_text("redis", &player.with_session(Session::for_redis_cli));
    let start_afresh = move || {
        if let Some(session) = fresh_session(&router.route()) {
            router.open(&session.save().write());
        }
    };
    view! {
        <Item label=words("file.save") act=save />
        <button on:click=choose_file>{words("file.open")}</button>
        <input type="file" hidden node_ref=chooser on:change=open_file />
        <Item label=words("file.as_svg") act=export_svg />
        <Item label=words("file.as_png") act=export_png />
        <button on:click=move |_| menus.show(MenuKind::Animation)>{words("animation.export")}</button>
        <Item label=words("file.as_commands") act=export_commands />
        <Item label=words("file.afresh") act=start_afresh />
        <RecentWork />
    }
}

/// A button that closes the menu and then acts.
#[component]
fn Item(label: Signal<String>, act: impl Fn() + 'static) -> impl IntoView {
    let menus = expect_context::<Menus>();
    let choose = move |_| {
        menus.close();
        act();
    };
    view! { <button on:click=choose>{label}</button> }
}

#[component]
fn RecentWork() -> impl IntoView {
    let router = Router::get();
    let translator = Translator::get();
    let slots = recent::list();
    let is_empty = slots.is_empty();
    let item = move |slot: Slot| {
        let label = Signal::stored(describe(&slot, translator));
        view! { <Item label act=move || router.open(&slot.text) /> }
    };
    view! {
        <h2 hidden=is_empty>{translated(phrase!("file.recent", most = recent::MAX_SLOTS))}</h2>
        {slots.into_iter().map(item).collect_view()}
    }
}

/// Its time, and its lab's name or its last command.
fn describe(slot: &Slot, translator: Translator) -> String {
    let date = js_sys::Date::new(&slot.saved_at.into());
    let time = date.to_locale_string(translator.language.get().tag(), &JsValue::UNDEFINED);
    let summary = match (saved::lab_of(&slot.text), Saved::read(&slot.text)) {
        (Some(lab), _) => translator.say(&phrase!(lab.name)),
        (None, Ok(saved)) if saved.has_dump() => translator.say(&phrase!("dump.recent")),
        (None, Ok(saved)) => saved.last_command().map(|argv| print::command(argv)).unwrap_or_default(),
        (None, Err(_)) => return time.into(),
    };
    format!("{time} · {}", summary.chars().take(SUMMARY_CHARS).collect::<String>())
}

/// Of a file that is too large, only enough is read for it to be refused.
pub async fn read_saved(file: &Blob) -> String {
    const BYTE_ORDER_MARK_BYTES: usize = 3;
    let enough = saved::MAX_BYTES + BYTE_ORDER_MARK_BYTES + 1;
    let Ok(start) = file.slice_with_i32_and_i32(0, enough as i32) else { return String::new() };
    JsFuture::from(start.text()).await.ok().and_then(|text| text.as_string()).unwrap_or_default()
}

async fn picture(player: Player, theme: Theme) -> String {
    let still = player.screen.read_untracked().still();
    let land = coastline::for_file(std::slice::from_ref(&still)).await;
    still.to_svg(untrack(|| theme.is_dark()), &land)
}
