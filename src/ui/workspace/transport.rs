//! The buttons that step and play, the timeline, and the choice of pace.

use leptos::html;
use leptos::prelude::*;

use super::player::Player;
use crate::session::{Move, Request};
use crate::ui::translator::{Translator, words};
use crate::words::phrase;

const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

#[component]
pub fn Transport(player: Player) -> impl IntoView {
    let translator = Translator::get();
    let goes_by_event = Memo::new(move |_| player.scenario().is_some_and(|scenario| scenario.goes_by_event));
    let play_label = move || {
        translator.say(&phrase!(if player.playing.is_on.get() {
            "transport.pause"
        } else {
            "transport.play"
        }))
    };
    let counter = Memo::new(move |_| {
        let at = player.position.get();
        let counts_events = goes_by_event.get() && !at.in_opened_entry;
        translator.say(&phrase!(
            if counts_events { "transport.event" } else { "transport.command" },
            command = at.command + 1,
            commands = at.commands,
            step = at.step_in_command + 1,
            steps = at.steps_in_command
        ))
    });
    view! {
        <div class="transport">
            <div class="buttons">
                <StepButton player motion=Move::PreviousCommand name="transport.previous" glyph="«" />
                <StepButton player motion=Move::Back name="transport.back" glyph="‹" />
                <button class="primary play" on:click=move |_| player.toggle_play()>{play_label}</button>
                <StepButton player motion=Move::Forward name="transport.forward" glyph="›" />
                <StepButton player motion=Move::NextCommand name="transport.next" glyph="»" />
            </div>
            <Timeline player counter />
            <span class="counter">{counter}</span>
            <span class="place" aria-hidden="true">
                {move || format!("{} / {}", player.position.get().step + 1, player.position.get().steps)}
            </span>
            <Pace player goes_by_event />
        </div>
    }
}

#[component]
fn StepButton(
    player: Player,
    motion: Move,
    /// A translation key.
    name: &'static str,
    glyph: &'static str,
) -> impl IntoView {
    let is_backward = matches!(motion, Move::Back | Move::PreviousCommand);
    let is_spent = move || {
        let position = player.position.get();
        if is_backward { position.step == 0 } else { position.is_at_end() }
    };
    view! {
        <button
            aria-label=words(name)
            title=words(name)
            // Not `disabled`, which would throw the keyboard's focus out at either end.
            aria-disabled=move || is_spent().to_string()
            on:click=move |_| player.steer(Request::Move(motion))
        >
            {glyph}
        </button>
    }
}

#[component]
fn Timeline(
    player: Player,
    /// The position in words.
    counter: Memo<String>,
) -> impl IntoView {
    let slider = NodeRef::<html::Input>::new();
    let by_command = player.playing.by_command;
    // One effect sets both, since a browser clamps the value to the old maximum.
    Effect::new(move || {
        let Some(slider) = slider.get() else { return };
        let at = player.position.get();
        let (value, max) = if by_command.get() {
            (at.commands_done(), at.commands)
        } else {
            (at.step, at.steps.saturating_sub(1))
        };
        // Setting it is dear, even to what it was.
        if slider.max() != max.to_string() {
            slider.set_max(&max.to_string());
        }
        slider.set_value(&value.to_string());
    });
    let scrub = move |event| {
        let value = event_target_value(&event).parse().unwrap_or(0);
        let motion = if by_command.get_untracked() { Move::ToCommand(value) } else { Move::ToStep(value) };
        player.steer(Request::Move(motion));
    };
    view! {
        <input
            type="range"
            min="0"
            node_ref=slider
            aria-label=words("transport.timeline")
            aria-valuetext=counter
            on:input=scrub
        />
    }
}

#[component]
fn Pace(
    player: Player,
    /// The lab's larger unit is an event rather than a command.
    goes_by_event: Memo<bool>,
) -> impl IntoView {
    let translator = Translator::get();
    let by_command = player.playing.by_command;
    let speed = player.playing.speed;
    let larger_unit = move || {
        translator.say(&phrase!(if goes_by_event.get() {
            "transport.by_event"
        } else {
            "transport.by_command"
        }))
    };
    let speed_option = move |option: f64| {
        let is_chosen = option == speed.get_untracked();
        view! { <option value=option selected=is_chosen>{format!("{option}×")}</option> }
    };
    view! {
        <select
            aria-label=words("transport.unit")
            on:change=move |event| by_command.set(event_target_value(&event) == "command")
        >
            <option value="step" prop:selected=move || !by_command.get()>{words("transport.by_step")}</option>
            <option value="command" prop:selected=by_command>{larger_unit}</option>
        </select>
        <select
            aria-label=words("transport.speed")
            on:change=move |event| speed.set(event_target_value(&event).parse().unwrap_or(1.0))
        >
            {SPEEDS.map(speed_option)}
        </select>
    }
}
