//! A link that has just been made. It goes to the clipboard, and a long one comes with the offer of a file.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{FocusEvent, HtmlInputElement};

use super::translator::{Translator, translated, words};
use crate::words::{Phrase, grouped, phrase};

/// Chat apps cut links from about this length.
const LONG_LINK: usize = 2000;

#[component]
pub fn LinkBox(
    link: Result<String, Phrase>,
    /// A translation key.
    label: &'static str,
    /// Saves the same as a file.
    save: Callback<()>,
) -> impl IntoView {
    let offer = move || view! { <button on:click=move |_| save.run(())>{words("share.as_file")}</button> };
    match link {
        Ok(link) if link.len() < LONG_LINK => view! { <CopiedLink link label /> }.into_any(),
        Ok(link) => {
            let warning =
                phrase!("share.long", length = grouped(link.len() as u64), most = grouped(LONG_LINK as u64));
            view! { <CopiedLink link label /> <p class="warning">{translated(warning)}</p> {offer()} }
                .into_any()
        }
        Err(why) => {
            let offer = (why.key == "share.too_long").then(offer);
            view! { <p class="problem" role="alert">{translated(why)}</p> {offer} }.into_any()
        }
    }
}

#[component]
fn CopiedLink(link: String, label: &'static str) -> impl IntoView {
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
        <input class="link" value=link readonly aria-label=words(label) on:focus=select_all />
        <p>{advice}</p>
    }
}
