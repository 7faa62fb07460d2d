//! The picture, with its heading above and its sentence and the transport below.

use leptos::prelude::*;

use super::levels::{CostLine, LevelSwitch};
use super::picture::PictureView;
use super::player::Player;
use super::quiz::{PredictSwitch, Quiz};
use super::transport::Transport;
use crate::scene::Tone;
use crate::session::Request;
use crate::ui::translator::{Translator, words};
use crate::words::{Span, phrase};

/// Each tone that has a meaning, with the translation key of its name.
const LEGEND: [(Tone, &str); 4] = [
    (Tone::Visited, "legend.visited"),
    (Tone::New, "legend.new"),
    (Tone::Removed, "legend.removed"),
    (Tone::Result, "legend.result"),
];

#[component]
pub fn Stage(player: Player) -> impl IntoView {
    let shows_text = RwSignal::new(false);
    let sentence = Memo::new(move |_| player.screen.read().sentence.clone());
    view! {
        <section class="stage card">
            <Heading player shows_text />
            <PictureView player />
            <PictureAsText player is_shown=shows_text />
            <p class="sentence" role="status" aria-live="polite">
                <span>{move || spans(sentence.get())}</span>
            </p>
            <CostLine player />
            <Quiz player />
            <Transport player />
            <JobProgress player />
        </section>
    }
}

pub fn spans(sentence: Vec<Span>) -> impl IntoView {
    sentence
        .into_iter()
        .map(|span| view! { <span class:strong=span.strong>{span.text}</span> })
        .collect_view()
}

#[component]
fn Heading(player: Player, shows_text: RwSignal<bool>) -> impl IntoView {
    let title = Memo::new(move |_| player.screen.read().title.clone());
    let badges = Memo::new(move |_| player.screen.read().badges.clone());
    let badge = |text: String| view! { <span class="badge">{text}</span> };
    let legend = LEGEND.map(|(tone, name)| view! { <li class=tone.name()>{words(name)}</li> });
    view! {
        <div class="heading">
            <Show when=move || player.position.get().in_opened_entry>
                <button class="primary" on:click=move |_| player.steer(Request::CloseEntry)>{words("page.back")}</button>
            </Show>
            <h2 hidden=move || title.read().is_empty()>{title}</h2>
            {move || badges.get().into_iter().map(badge).collect_view()}
            <ViewSwitch player />
            <ul class="legend" class:unused=move || !player.screen.read().has_legend>{legend}</ul>
            <div class="modes">
                <LevelSwitch player />
                <PredictSwitch player />
                <button
                    aria-pressed=move || shows_text.get().to_string()
                    on:click=move |_| shows_text.update(|shows| *shows = !*shows)
                >
                    {words("page.as_text")}
                </button>
            </div>
        </div>
    }
}

/// For a key that can be drawn in two ways. The plain one is the second.
#[component]
fn ViewSwitch(player: Player) -> impl IntoView {
    let views = Memo::new(move |_| player.screen.read().views.clone());
    let button = move |is_plain: bool| {
        let view = move || views.read().get(usize::from(is_plain)).cloned().unwrap_or_default();
        let name = move || view().0;
        let is_chosen = move || view().1.to_string();
        view! { <button aria-pressed=is_chosen on:click=move |_| player.send(Request::PreferPlain(is_plain))>{name}</button> }
    };
    view! {
        <div class="views" role="group" aria-label=words("page.views") hidden=move || views.read().is_empty()>
            {[false, true].map(button)}
        </div>
    }
}

#[component]
fn PictureAsText(player: Player, is_shown: RwSignal<bool>) -> impl IntoView {
    let translator = Translator::get();
    let name_of_tone = move |tone| {
        let (_, name) = LEGEND.iter().find(|(named, _)| *named == tone)?;
        Some(translator.say(&phrase!(name)))
    };
    let cell = |text: String| view! { <td>{text}</td> };
    let row = move |cells: Vec<String>| view! { <tr>{cells.into_iter().map(cell).collect_view()}</tr> };
    let rows = move || {
        let rows = if is_shown.get() { player.screen.read().picture.rows(&name_of_tone) } else { Vec::new() };
        rows.into_iter().map(row).collect_view()
    };
    view! {
        <div class="as-text" tabindex="0" hidden=move || !is_shown.get()>
            <table aria-label=words("page.as_text")><tbody>{rows}</tbody></table>
        </div>
    }
}

#[component]
fn JobProgress(player: Player) -> impl IntoView {
    view! {
        <div class="job card" hidden=move || player.progress.read().is_none()>
            <progress aria-label=words("form.progress") value=move || player.progress.get().unwrap_or(0.0)></progress>
            <button on:click=move |_| player.send(Request::Cancel)>{words("form.cancel")}</button>
        </div>
    }
}
