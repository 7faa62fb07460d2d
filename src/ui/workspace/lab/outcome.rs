//! What came out: the verdict, and the charts that back it.

use leptos::prelude::*;
use leptos::svg;

use crate::session::{Outcome, Request, VerdictLine};
use crate::ui::translator::{Translator, words};
use crate::ui::workspace::stage::spans;
use crate::ui::workspace::{Player, Renderer};
use crate::words::phrase;

#[component]
pub fn Verdict(player: Player) -> impl IntoView {
    let lines = Memo::new(move |_| player.screen.read().verdict.clone());
    let line = move |VerdictLine { outcome, sentence, showing }| {
        let (class, sign) = match outcome {
            Outcome::Broken => ("broken", "✕"),
            Outcome::Sound => ("sound", "✓"),
            Outcome::Neutral => ("neutral", "•"),
        };
        let button = (!showing.is_empty()).then(|| {
            view! { <button on:click=move |_| player.steer(Request::SetFields(showing.clone()))>{words("verdict.show")}</button> }
        });
        view! { <p class=class><b aria-hidden="true">{sign}</b> <span>{spans(sentence)}</span> {button}</p> }
    };
    view! {
        <section class="verdict" aria-label=words("verdict.name") hidden=move || lines.read().is_empty()>
            {move || lines.get().into_iter().map(line).collect_view()}
        </section>
    }
}

#[component]
pub fn Evidence(player: Player) -> impl IntoView {
    let translator = Translator::get();
    let canvas = NodeRef::<svg::Svg>::new();
    let view_box = Memo::new(move |_| {
        let screen = player.screen.read();
        screen.picture.evidence.as_ref().map(|picture| format!("0 0 {} {}", picture.width, picture.height))
    });
    let mut renderer = None;
    Effect::new(move || {
        if let (Some(canvas), Some(picture)) = (canvas.get(), &player.screen.read().picture.evidence) {
            _ = renderer.get_or_insert_with(|| Renderer::new(canvas.into())).show(picture, None, || None);
        }
    });
    view! {
        <section class="evidence card" hidden=move || view_box.read().is_none()>
            <div class="picture">
                <svg node_ref=canvas role="img" aria-label=move || translator.say(&phrase!("verdict.evidence")) viewBox=view_box></svg>
            </div>
        </section>
    }
}
