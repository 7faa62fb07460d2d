//! The first page: a card for the playground and for each lab, with a picture from its own run.

use std::time::Duration;

use leptos::prelude::*;
use leptos::svg;

use crate::labs::{LABS, Topic};
use crate::session::Preview;
use crate::ui::route::Route;
use crate::ui::translator::{Translator, words};
use crate::ui::workspace::Renderer;

/// Each with the translation key of its heading.
const TOPICS: [(Topic, &str); 4] = [
    (Topic::Features, "topic.features"),
    (Topic::Structures, "topic.structures"),
    (Topic::Time, "topic.time"),
    (Topic::Concurrency, "topic.concurrency"),
];

#[component]
pub fn Gallery() -> impl IntoView {
    let drawn = RwSignal::new(0);
    let mut place = 0..;
    let groups = TOPICS.map(|(topic, name)| {
        let cards = LABS.iter().filter(|lab| lab.topic == topic).zip(&mut place).map(|(lab, place)| {
            view! { <Card route=Route::Lab(lab.id) name=lab.name about=lab.scenarios[0].question place drawn /> }
        });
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
fn Card(
    route: Route,
    /// A translation key, as `about` is.
    name: &'static str,
    about: &'static str,
    /// How many cards come before it.
    place: usize,
    /// How many cards have their picture. They work one after another, so that the page stays responsive.
    drawn: RwSignal<usize>,
) -> impl IntoView {
    let translator = Translator::get();
    let lab = route.lab();
    let canvas = NodeRef::<svg::Svg>::new();
    let has_turn = Memo::new(move |_| drawn.get() >= place);
    let next_slice = Trigger::new();

    let mut preview = None;
    let mut renderer = None;
    Effect::new(move || {
        next_slice.track();
        let Some(canvas) = canvas.get().filter(|_| has_turn.get()) else { return };
        let preview = preview.get_or_insert_with(|| Preview::new(lab));
        let Some(picture) = preview.picture(translator.language.get()) else {
            return after_paint(move || next_slice.notify());
        };
        _ = canvas.set_attribute("viewBox", &format!("0 0 {} {}", picture.width, picture.height));
        _ = renderer.get_or_insert_with(|| Renderer::new(canvas.into())).show(&picture, None, || None);
        after_paint(move || drawn.update(|drawn| *drawn = (place + 1).max(*drawn)));
    });
    view! {
        <li>
            <a class="card" href=route.href()>
                <div class="picture"><svg node_ref=canvas aria-hidden="true"></svg></div>
                <p>{words(name)}</p>
                <h3>{words(about)}</h3>
            </a>
        </li>
    }
}

/// Unless the gallery has been left by then.
fn after_paint(act: impl FnOnce() + 'static) {
    if let Ok(timer) = set_timeout_with_handle(act, Duration::ZERO) {
        on_cleanup(move || timer.clear());
    }
}
