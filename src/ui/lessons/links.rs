//! A note's links and images. Following a link never leaves the note, and nothing is fetched unasked.

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Url};

use crate::ui::notices::Notices;
use crate::ui::route::Route;
use crate::ui::translator::translated;
use crate::words::phrase;

#[component]
pub fn Link(target: String, content: Vec<AnyView>) -> impl IntoView {
    if target.starts_with("#/") || target.starts_with("#zscope:") {
        return view! { <a href=target>{content}</a> }.into_any();
    }
    let is_absolute = Url::new(&target).is_ok();
    if is_absolute {
        return view! { <a href=target target="_blank" rel="noopener noreferrer">{content}</a> }.into_any();
    }
    let notices = Notices::get();
    let follow = move |event: MouseEvent| {
        event.prevent_default();
        let Some(anchor) = target.strip_prefix('#') else {
            return notices.warn(phrase!("course.elsewhere"));
        };
        let name = js_sys::decode_uri_component(anchor).map_or(anchor.to_owned(), String::from);
        match find_heading(&name) {
            Some(heading) => heading.scroll_into_view(),
            None => notices.warn(phrase!("course.no_heading", name)),
        }
    };
    view! { <a href=Route::Note.href() on:click=follow>{content}</a> }.into_any()
}

/// Each generator makes its anchors in its own way, but all keep a heading's letters and digits.
fn find_heading(anchor: &str) -> Option<Element> {
    let essence = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = essence(anchor);
    let headings = document().query_selector_all("article :is(h1, h2, h3, h4, h5, h6)").ok()?;
    let mut all = (0..headings.length()).filter_map(|nth| headings.get(nth));
    let found = all
        .find(|heading| wanted.is_empty() || essence(&heading.text_content().unwrap_or_default()) == wanted);
    found?.dyn_into().ok()
}

#[component]
pub fn Image(source: String, description: String) -> impl IntoView {
    let is_shown = RwSignal::new(source.starts_with("data:"));
    let host = Url::new(&source).ok().filter(|url| url.protocol().starts_with("http")).map(|url| url.host());
    let content = move || {
        if is_shown.get() {
            return view! { <img src=source.clone() alt=description.clone() referrerpolicy="no-referrer" /> }
                .into_any();
        }
        let offer = host.as_ref().map(|host| {
            view! { <button on:click=move |_| is_shown.set(true)>{translated(phrase!("course.image", host))}</button> }
        });
        view! { {description.clone()} " " {offer} }.into_any()
    };
    view! { <span class="image">{content}</span> }
}
