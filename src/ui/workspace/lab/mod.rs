//! One experiment: its question, its tabs, its controls and picture, and then the verdict and the evidence.

mod controls;
mod outcome;
mod settings;
mod tabs;

use leptos::prelude::*;

use super::console::Console;
use super::player::Player;
use super::pseudocode::Pseudocode;
use super::stage::Stage;
use crate::labs::{Lab, Scenario};
use crate::session::{Controls, Request};
use crate::ui::translator::words;
use controls::ControlBar;
use outcome::{Evidence, Verdict};
use settings::MoreSettings;
use tabs::Experiments;

/// What every control of one lab needs.
#[derive(Clone, Copy)]
struct Form {
    player: Player,
    controls: Memo<Controls>,
    /// What is open beside the picture.
    side: RwSignal<Option<Side>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Settings,
    Commands,
}

impl Form {
    fn hides(self, id: &str) -> bool {
        self.controls.read().hides(id)
    }

    fn text(self, id: &str) -> String {
        self.controls.read().text(id).to_owned()
    }

    /// Returns the text that the lab now runs with, which is the old one if this one was refused.
    fn set(self, id: &str, text: String) -> String {
        self.player.steer(Request::SetFields(vec![(id.into(), text)]));
        untrack(|| self.text(id))
    }

    fn shows(self, side: Side) -> bool {
        self.side.get() == Some(side)
    }
}

#[component]
pub fn Experiment(player: Player, lab: &'static Lab) -> impl IntoView {
    let controls = Memo::new(move |_| player.screen.read().controls.clone());
    let form = Form { player, controls, side: RwSignal::new(None) };
    let chosen = Memo::new(move |_| controls.read().scenario);
    // Keyed, so that each experiment gets controls of its own.
    let for_scenario = move |part: fn(Form, &'static Scenario) -> AnyView| {
        view! { <For each=move || [chosen.get()] key=|nth| *nth children=move |nth| part(form, &lab.scenarios[nth]) /> }
    };
    view! {
        <div class="question">
            <h2>{move || words(lab.scenarios[chosen.get()].question)}</h2>
            <p>{move || words(lab.scenarios[chosen.get()].about)}</p>
        </div>
        <Experiments form lab chosen />
        <div class="bench card" class:has-side=move || form.side.get().is_some()>
            {for_scenario(|form, scenario| view! { <ControlBar form scenario /> }.into_any())}
            <Stage player />
            {for_scenario(|form, scenario| view! { <MoreSettings form scenario /> }.into_any())}
            <Show when=move || form.shows(Side::Commands)>
                <div class="behind">
                    <Console player />
                    <Pseudocode player />
                    <p class="about">{words("form.open")}</p>
                </div>
            </Show>
        </div>
        <Verdict player />
        <Evidence player />
    }
}
