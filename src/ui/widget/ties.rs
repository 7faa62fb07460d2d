//! What the words round a figure ask of it. www/js/ties.js finds those words.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::MountedWidget;
use crate::scene::Pointing;
use crate::session::{Move, Request};
use crate::trace::Level;
use crate::ui::workspace::Player;

#[wasm_bindgen]
impl MountedWidget {
    /// With neither, nothing is lit.
    pub fn point(&self, text: Option<String>, tone: Option<String>) {
        if let Some(player) = self.player() {
            player.pointing.set((text.is_some() || tone.is_some()).then_some(Pointing { text, tone }));
        }
    }

    /// The name of the tone that the shape with this label has just now.
    #[wasm_bindgen(js_name = toneOf)]
    pub fn tone_of(&self, text: String) -> Option<String> {
        let found = self
            .player()?
            .screen
            .read_untracked()
            .picture
            .pointed_at(&Pointing { text: Some(text), tone: None });
        found.first().map(|(_, tone)| tone.name().into())
    }

    /// Steps count from 1.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&self, step: Option<u32>, level: Option<String>) {
        let Some(player) = self.player() else { return };
        if let Some(level) = level.and_then(|name| Level::named(&name)) {
            player.steer(Request::SetLevel(level));
        }
        if let Some(step) = step {
            player.steer(Request::Move(Move::ToStep(step.saturating_sub(1))));
        }
    }
}

impl MountedWidget {
    /// A block of a note has none while it is closed.
    fn player(&self) -> Option<Player> {
        self.element.player.get().filter(|player| !player.screen.is_disposed())
    }
}
