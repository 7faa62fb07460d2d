//! The first page: where to start, and a card for each lab, with a picture from its own run.

use leptos::prelude::*;

use crate::labs::{LISTINGS, Listing, Topic};
use crate::ui::browser::browser;
use crate::ui::route::Route;
use crate::ui::translator::{Translator, words};

/// Each with the translation key of its heading.
const TOPICS: [(Topic, &str); 4] = [
    (Topic::Features, "topic.features"),
    (Topic::Structures, "topic.structures"),
    (Topic::Time, "topic.time"),
    (Topic::Concurrency, "topic.concurrency"),
];

#[component]
pub fn Gallery() -> impl IntoView {
    let groups = TOPICS.map(|(topic, name)| {
        let cards = LISTINGS.iter().filter(|lab| lab.topic == topic).map(|lab| view! { <Card lab /> });
        view! { <h2>{words(name)}</h2> <ul>{cards.collect_view()}</ul> }
    });
    let start = |route: Route, who: &'static str, what: &'static str| {
        view! { <li><a class="card" href=route.href()><p>{words(who)}</p> <h3>{words(what)}</h3></a></li> }
    };
    view! {
        <main class="gallery">
            <p class="tagline">{words("page.welcome")}</p>
            <h2>{words("start.title")}</h2>
            <ul class="starts">
                {start(Route::Lesson("first-keys".into()), "start.new", "start.first_lesson")}
                {start(Route::Lab("skiplist"), "start.inside", "start.skiplist")}
                {start(Route::Playground, "start.own", "start.playground")}
            </ul>
            {groups}
        </main>
    }
}

#[component]
fn Card(lab: &'static Listing) -> impl IntoView {
    let language = Translator::get().language;
    let svg = LocalResource::new(move || {
        let tag = language.get().tag();
        async move { browser().preview(tag, lab.id).await.ok()?.as_string() }
    });
    view! {
        <li>
            <a class="card" href=Route::Lab(lab.id).href()>
                <div class="preview" aria-hidden="true" inner_html=move || svg.get().flatten().unwrap_or_default()></div>
                <p>{words(lab.name)}</p>
                <h3>{words(lab.question)}</h3>
            </a>
        </li>
    }
}
