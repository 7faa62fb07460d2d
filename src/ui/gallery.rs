//! The first page: a card for the playground and for each lab, with a picture from its own run.

use std::time::Duration;

use leptos::prelude::*;
use leptos::svg;

use super::address::Route;
use super::renderer::Renderer;
use super::{Speaker, words};
use crate::labs::LABS;
use crate::session::Preview;

#[component]
pub fn Gallery() -> impl IntoView {
    // The cards run one after another, so that the page stays responsive.
    let ready = RwSignal::new(0);
    let routes = [(Route::Playground, "page.playground", "about.playground")]
        .into_iter()
        .chain(LABS.iter().map(|lab| (Route::Lab(lab.id), lab.name, lab.about)));
    view! {
    <main class="gallery">
        <p class="tagline">{words("page.welcome")}</p>
        <ul>{routes.enumerate().map(|(nth, (route, name, about))| card(nth, route, [name, about], ready)).collect_view()}</ul>
    </main>
    }
}

fn card(nth: usize, route: Route, [name, about]: [&'static str; 2], ready: RwSignal<usize>) -> impl IntoView {
    let (canvas, speaker) = (NodeRef::<svg::Svg>::new(), Speaker::get());
    let (preview, slices) = (StoredValue::new_local(None::<Preview>), RwSignal::new(0));
    let is_due = Memo::new(move |_| ready.get() >= nth);
    Effect::new(move |renderer: Option<Option<Renderer>>| {
        slices.track();
        let canvas = canvas.get().filter(|_| is_due.get())?;
        let picture =
            preview.write_value().get_or_insert_with(|| Preview::new(route.lab())).picture(speaker.0.get());
        let is_drawn = picture.is_some();
        set_timeout(
            move || {
                _ = if is_drawn {
                    ready.try_update(|ready| *ready = (nth + 1).max(*ready))
                } else {
                    slices.try_update(|slices| *slices += 1)
                }
            },
            Duration::ZERO,
        );
        let (picture, mut renderer) = (picture?, renderer.flatten().or_else(|| Renderer::new(&canvas).ok())?);
        canvas.set_attribute("viewBox", &format!("0 0 {} {}", picture.width, picture.height)).ok()?;
        renderer.show(&picture, || None).ok().map(|()| renderer)
    });
    view! {
    <li>
        <a class="card" href=route.href()>
            <div class="picture"><svg node_ref=canvas aria-hidden="true"></svg></div>
            <h2>{words(name)}</h2>
            <p>{words(about)}</p>
        </a>
    </li>
    }
}
