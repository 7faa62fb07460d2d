//! The picture and its sentence alone, for a projector.

use std::fmt::Write;

use leptos::either::Either;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use qrcodegen::{QrCode, QrCodeEcc};

use super::router::Router;
use crate::session::{Move, Request};
use crate::ui::browser::browser;
use crate::ui::translator::words;
use crate::ui::workspace::{LevelSwitch, Player, PredictSwitch};
use crate::ui::{link, route};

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

    fn leave(self) {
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

#[component]
pub fn Controls() -> impl IntoView {
    let presentation = expect_context::<Presentation>();
    let router = Router::get();
    move || {
        let player = router.player().filter(|_| presentation.is_on())?;
        Some(view! { <Bar presentation player /> })
    }
}

#[component]
fn Bar(presentation: Presentation, player: Player) -> impl IntoView {
    let shows_code = RwSignal::new(false);
    let toggle_code = move || shows_code.update(|shows| *shows = !*shows);
    let keys = window_event_listener(ev::keydown, move |event| match event.key().as_str() {
        "Escape" => presentation.leave(),
        "q" | "Q" if !event.ctrl_key() && !event.meta_key() => toggle_code(),
        _ => {}
    });
    on_cleanup(move || keys.remove());

    let step = move |name, glyph: &'static str, motion| {
        view! { <button aria-label=words(name) on:click=move |_| player.steer(Request::Move(motion))>{glyph}</button> }
    };
    view! {
        <Show when=move || shows_code.get()>
            <div class="qr" on:click=move |_| shows_code.set(false)>{move || code_for_step(player)}</div>
        </Show>
        <div class="present-bar">
            {step("transport.back", "‹", Move::Back)}
            {step("transport.forward", "›", Move::Forward)}
            <LevelSwitch player group="presented-level" />
            <PredictSwitch player />
            <button on:click=move |_| toggle_code()>{words("present.code")}</button>
            <button on:click=move |_| presentation.leave()>{words("present.leave")}</button>
        </div>
    }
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
