//! The picture and its sentence alone, for a projector.

use std::fmt::Write;

use leptos::either::Either;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::session::{Move, Request};
use crate::trace::Level;
use crate::ui::browser::browser;
use crate::ui::translator::{Translator, words};
use crate::ui::workspace::{LevelSwitch, Player, PredictSwitch, keyboard};
use crate::ui::{link, route};
use crate::words::phrase;

/// The white border that a scanner needs, in the code's squares.
const QUIET_ZONE: i32 = 3;

#[derive(Clone, Copy)]
pub struct Presentation {
    root: NodeRef<html::Div>,
    is_on: RwSignal<bool>,
}

impl Presentation {
    pub fn provide(root: NodeRef<html::Div>) -> Self {
        let presentation = Self { root, is_on: RwSignal::new(false) };
        provide_context(presentation);
        window_event_listener(ev::hashchange, move |_| presentation.leave());
        presentation
    }

    pub fn is_on(self) -> bool {
        self.is_on.get()
    }

    /// Where full screen is refused, it fills the window.
    pub fn start(self) {
        self.is_on.set(true);
        if let Some(root) = self.root.get_untracked() {
            spawn_local(async move { _ = browser().enter_full_screen(&root).await });
        }
    }

    pub fn leave(self) {
        let was_on = self.is_on.get_untracked();
        self.is_on.set(false);
        if was_on && document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
    }

    pub fn follow_full_screen(self) {
        if document().fullscreen_element().is_none() {
            self.is_on.set(false);
        }
    }
}

/// A lesson's figures.
#[derive(Clone, Copy)]
pub struct Pages {
    /// From 0.
    pub shown: RwSignal<usize>,
    pub count: usize,
}

impl Pages {
    fn turn(self, by: isize) {
        if let Some(next) =
            self.shown.get_untracked().checked_add_signed(by).filter(|next| *next < self.count)
        {
            self.shown.set(next);
        }
    }
}

#[component]
pub fn Bar(player: Player, pages: Option<Pages>) -> impl IntoView {
    let presentation = expect_context::<Presentation>();
    let translator = Translator::get();
    let shows_code = RwSignal::new(false);
    let toggle_code = move || shows_code.update(|shows| *shows = !*shows);
    // Past either end of a figure, a step goes to the next one.
    let step = move |motion: Move| {
        let at = player.position.get_untracked();
        match (pages, motion) {
            (Some(pages), Move::Forward) if at.is_at_end() => pages.turn(1),
            (Some(pages), Move::Back) if at.step == 0 => pages.turn(-1),
            _ => player.steer(Request::Move(motion)),
        }
    };
    let keys = window_event_listener(ev::keydown, move |event| {
        let is_free = keyboard::is_free(&event);
        let is_arrow_free = is_free && !event.shift_key() && !keyboard::is_moved_by_arrows(&event);
        match event.key().to_lowercase().as_str() {
            "escape" => presentation.leave(),
            "pagedown" => step(Move::Forward),
            "pageup" => step(Move::Back),
            "arrowright" | "arrowdown" if is_arrow_free => step(Move::Forward),
            "arrowleft" | "arrowup" if is_arrow_free => step(Move::Back),
            "q" if is_free => toggle_code(),
            "l" if is_free => next_level(player),
            "p" if is_free => {
                player.steer(Request::Predict(player.screen.with_untracked(|screen| screen.quiz.is_none())))
            }
            _ => return keyboard::handle(&event, player),
        }
        event.prevent_default();
    });
    on_cleanup(move || keys.remove());

    let step_button = move |name, glyph: &'static str, motion| {
        view! { <button aria-label=words(name) on:click=move |_| step(motion)>{glyph}</button> }
    };
    let place = move || {
        let at = player.position.get();
        translator.say(&phrase!("present.place", step = at.step + 1, steps = at.steps))
    };
    let figures = pages.map(|pages| {
        let place = move || {
            translator.say(&phrase!("present.figure", figure = pages.shown.get() + 1, figures = pages.count))
        };
        view! {
            <button aria-label=words("present.previous_figure") on:click=move |_| pages.turn(-1)>"«"</button>
            <span>{place}</span>
            <button aria-label=words("present.next_figure") on:click=move |_| pages.turn(1)>"»"</button>
        }
    });
    view! {
        <Show when=move || shows_code.get()>
            <div class="qr" on:click=move |_| shows_code.set(false)>{move || code_for_step(player)}</div>
        </Show>
        <div class="present-bar">
            {step_button("transport.back", "‹", Move::Back)}
            <span>{place}</span>
            {step_button("transport.forward", "›", Move::Forward)}
            {figures}
            <div class="switches">
                <LevelSwitch player group="presented-level" />
                <PredictSwitch player />
                <button on:click=move |_| toggle_code()>{words("present.code")}</button>
                <button on:click=move |_| presentation.leave()>{words("present.leave")}</button>
            </div>
            <p>{words("present.keys")}</p>
        </div>
    }
}

fn next_level(player: Player) {
    let Some(levels) = player.screen.read_untracked().levels else { return };
    player.steer(Request::SetLevel(match levels.shown {
        Level::Data => Level::Structure,
        Level::Structure if levels.has_bytes => Level::Bytes,
        Level::Structure | Level::Bytes => Level::Data,
    }));
}

/// A link to the step on show, as a QR code.
fn code_for_step(player: Player) -> impl IntoView {
    player.screen.track();
    let link = link::to_work(&route::page_address(), &player.saved_text()).ok();
    let Some(code) = link.and_then(|link| QrCode::encode_text(&link, QrCodeEcc::Low).ok()) else {
        return Either::Left(words("present.too_long"));
    };
    let mut squares = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|x| code.get_module(*x, y)) {
            _ = write!(squares, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
        }
    }
    let side = code.size() + 2 * QUIET_ZONE;
    Either::Right(view! {
        <svg role="img" aria-label=words("present.code") viewBox=format!("0 0 {side} {side}")>
            <path d=squares />
        </svg>
    })
}
