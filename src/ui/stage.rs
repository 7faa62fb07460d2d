//! The picture with its heading, its sentence and the transport; and the pseudocode beside the console.

use leptos::prelude::*;

use super::picture::PictureView;
use super::player::Player;
use super::transport::Transport;
use super::words;
use crate::session::Request;

const FITTING_LINES: usize = 8;
const LEGEND: [(&str, &str); 4] = [
    ("visited", "legend.visited"),
    ("new", "legend.new"),
    ("removed", "legend.removed"),
    ("result", "legend.result"),
];

#[component]
pub fn Stage(player: Player) -> impl IntoView {
    let title = Memo::new(move |_| player.screen.read().title.clone());
    let badges = Memo::new(move |_| player.screen.read().badges.clone());
    let sentence = Memo::new(move |_| player.screen.read().sentence.clone());
    let is_opened = Memo::new(move |_| player.position.get().in_opened_entry);
    let (back, close) = (words("page.back"), move |_| player.steer(Request::CloseEntry));
    let lenses = Memo::new(move |_| player.screen.read().lenses.clone());
    let lens = move |nth: usize| {
        let own = move || lenses.read().get(nth).cloned().unwrap_or_default();
        view! { <button aria-pressed=move || own().1.to_string() on:click=move |_| player.send(Request::PreferPlain(nth == 1))>{move || own().0}</button> }
    };
    let spans = move || {
        sentence
            .get()
            .into_iter()
            .map(|span| view! { <span class:strong=span.strong>{span.text}</span> })
            .collect_view()
    };

    view! {
        <section class="stage card">
            <div class="heading">
                {move || is_opened.get().then(|| view! { <button class="primary" on:click=close>{back}</button> })}
                <h2>{title}</h2>
                {move || badges.get().into_iter().map(|badge| view! { <span class="badge">{badge}</span> }).collect_view()}
                <div class="lenses" role="group" aria-label=words("page.lens") hidden=move || lenses.read().is_empty()>{[0, 1].map(lens)}</div>
                <ul class="legend" class:unused=move || !player.screen.read().has_legend>{LEGEND.map(|(tone, name)| view! { <li class=tone>{words(name)}</li> })}</ul>
            </div>
            <PictureView player />
            <p class="sentence" role="status" aria-live="polite"><span>{spans}</span></p>
            <Transport player />
        </section>
    }
}

#[component]
pub fn Pseudocode(player: Player) -> impl IntoView {
    let lines = Memo::new(move |_| player.screen.read().code.lines.clone());
    let current = Memo::new(move |_| player.screen.read().code.current);
    let line = move |(nth, text): (usize, String)| view! { <li aria-current=move || (current.get() == nth).then_some("step")>{text}</li> };
    let list = NodeRef::<leptos::html::Ol>::new();
    Effect::new(move |_| {
        let (nth, list) = (current.get(), list.get()?);
        // A block of pseudocode fits whole, and asking would force a layout.
        (lines.read().len() > FITTING_LINES).then(|| super::keep_in_view(&list, nth))
    });
    view! {
        <ol class="code card" node_ref=list tabindex="0" aria-label=words("page.code")>
            {move || lines.get().into_iter().enumerate().map(line).collect_view()}
        </ol>
    }
}
