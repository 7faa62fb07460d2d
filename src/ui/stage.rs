//! The picture with its heading, its sentence and the transport; and the pseudocode beside the console.

use leptos::prelude::*;

use super::picture::PictureView;
use super::player::Player;
use super::transport::Transport;
use super::words;
use crate::scene::Tone;
use crate::session::Request;
use crate::words::phrase;

const FITTING_LINES: usize = 8;
const LEGEND: [(Tone, &str); 4] = [
    (Tone::Visited, "legend.visited"),
    (Tone::New, "legend.new"),
    (Tone::Removed, "legend.removed"),
    (Tone::Result, "legend.result"),
];

#[component]
pub fn Stage(player: Player) -> impl IntoView {
    let title = Memo::new(move |_| player.screen.read().title.clone());
    let badges = Memo::new(move |_| player.screen.read().badges.clone());
    let sentence = Memo::new(move |_| player.screen.read().sentence.clone());
    let is_opened = Memo::new(move |_| player.position.get().in_opened_entry);
    let (back, close) = (words("page.back"), move |_| player.steer(Request::CloseEntry));
    let views = Memo::new(move |_| player.screen.read().views.clone());
    let view_switch = move |nth: usize| {
        let own = move || views.read().get(nth).cloned().unwrap_or_default();
        view! { <button aria-pressed=move || own().1.to_string() on:click=move |_| player.send(Request::PreferPlain(nth == 1))>{move || own().0}</button> }
    };
    let (speaker, as_text, predicts) = (
        super::Speaker::get(),
        RwSignal::new(false),
        Memo::new(move |_| player.screen.read().quiz.is_some()),
    );
    let table = move || {
        let name_of =
            |tone| LEGEND.iter().find(|(own, _)| *own == tone).map(|(_, name)| speaker.say(&phrase!(name)));
        let rows = if as_text.get() { player.screen.read().picture.rows(name_of) } else { Vec::new() };
        rows.into_iter().map(|row| view! { <tr>{row.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> }).collect_view()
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
                <div class="lenses" role="group" aria-label=words("page.lens") hidden=move || views.read().is_empty()>{[0, 1].map(view_switch)}</div>
                <ul class="legend" class:unused=move || !player.screen.read().has_legend>{LEGEND.map(|(tone, name)| view! { <li class=tone.name()>{words(name)}</li> })}</ul>
                <div class="modes">
                    <button aria-pressed=move || predicts.get().to_string() on:click=move |_| player.steer(Request::Predict(!predicts.get_untracked()))>{words("page.predict")}</button>
                    <button aria-pressed=move || as_text.get().to_string() on:click=move |_| as_text.update(|is_on| *is_on = !*is_on)>{words("page.as_text")}</button>
                </div>
            </div>
            <PictureView player />
            <div class="as-text" tabindex="0" hidden=move || !as_text.get()><table aria-label=words("page.as_text")><tbody>{table}</tbody></table></div>
            <p class="sentence" role="status" aria-live="polite"><span>{spans}</span></p>
            {quiz(player)}
            <Transport player />
            {job(player)}
        </section>
    }
}

/// The buttons stay in place from one question to the next, so that the keyboard's focus does too.
fn quiz(player: Player) -> impl IntoView {
    let (quiz, waiting) = (
        Memo::new(move |_| player.screen.read().quiz.clone().unwrap_or_default()),
        words("page.no_question"),
    );
    let option = move |nth: usize| {
        let answer = move |_: leptos::ev::MouseEvent| player.steer(Request::Answer(nth));
        view! { <button hidden=move || quiz.read().options.get(nth).is_none() on:click=answer>{move || quiz.read().options.get(nth).cloned()}</button> }
    };
    view! {
    <div class="quiz" role="group" aria-label=words("page.predict") aria-live="polite">
        <b class:right=move || quiz.read().verdict.as_ref().is_some_and(|(is_right, _)| *is_right)>{move || quiz.get().verdict.map(|(_, text)| text)}</b>
        <span>{move || Some(quiz.get().prompt).filter(|prompt| !prompt.is_empty()).unwrap_or_else(|| waiting.get())}</span>
        {[0, 1, 2, 3].map(option)}
    </div>
    }
}

fn job(player: Player) -> impl IntoView {
    view! {
    <div class="job card" hidden=move || player.progress.read().is_none()>
        <progress aria-label=words("form.progress") value=move || player.progress.get().unwrap_or(0.0)></progress>
        <button on:click=move |_| player.send(Request::Cancel)>{words("form.cancel")}</button>
    </div>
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
