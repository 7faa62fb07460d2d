//! A link to the work and the step on show.

use leptos::either::Either;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{FocusEvent, HtmlInputElement};

use crate::ui::translator::{Translator, translated, words};
use crate::ui::workspace::Player;
use crate::ui::{link, route};
use crate::words::phrase;

#[component]
pub fn ShareMenu(player: Player) -> impl IntoView {
    match link::to_work(&route::page_address(), &player.saved_text()) {
        Ok(link) => Either::Left(view! { <CopiedLink link /> }),
        Err(why) => Either::Right(view! { <p class="problem" role="alert">{translated(why)}</p> }),
    }
}

#[component]
fn CopiedLink(link: String) -> impl IntoView {
    let translator = Translator::get();
    let is_copied = RwSignal::new(false);
    let clipboard = window().navigator().clipboard();
    // A page that is served over plain HTTP has none.
    if !clipboard.is_undefined() {
        let copying = JsFuture::from(clipboard.write_text(&link));
        spawn_local(async move { _ = is_copied.try_set(copying.await.is_ok()) });
    }
    let advice =
        move || translator.say(&phrase!(if is_copied.get() { "share.copied" } else { "share.copy" }));
    let select_all = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! {
        <input value=link readonly aria-label=words("share.title") on:focus=select_all />
        <p>{advice}</p>
    }
}
