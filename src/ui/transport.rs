use leptos::prelude::*;

use super::player::Player;
use super::{Speaker, words};
use crate::session::{Move, Request};
use crate::words::phrase;

const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

#[component]
pub fn Transport(player: Player) -> impl IntoView {
    let (speaker, position, by_command) = (Speaker::get(), player.position, player.by_command);
    let goes_by_event = Memo::new(move |_| player.scenario().is_some_and(|scenario| scenario.goes_by_event));

    let button = move |name, glyph: &'static str, motion: Move| {
        let is_backward = matches!(motion, Move::Back | Move::PreviousCommand);
        // Not `disabled`, which would throw the keyboard's focus out at either end.
        let is_spent = move || {
            position
                .with(|position| if is_backward { position.step == 0 } else { position.is_at_end() })
                .to_string()
        };
        view! {
            <button aria-label=words(name) title=words(name) aria-disabled=is_spent on:click=move |_| player.steer(Request::Move(motion))>
                {glyph}
            </button>
        }
    };
    let play = move || {
        speaker.say(&phrase!(if player.is_playing.get() { "transport.pause" } else { "transport.play" }))
    };
    let counter = Memo::new(move |_| {
        let at = position.get();
        let key =
            if goes_by_event.get() && !at.in_opened_entry { "transport.event" } else { "transport.command" };
        speaker.say(&phrase!(
            key,
            command = at.command + 1,
            commands = at.commands,
            step = at.step_in_command + 1,
            steps = at.steps_in_command
        ))
    });
    let slider = Memo::new(move |_| {
        let at = position.get();
        if by_command.get() {
            (at.commands_done(), at.commands)
        } else {
            (at.step, at.steps.saturating_sub(1))
        }
    });
    let scrub = move |event| {
        let value = event_target_value(&event).parse().unwrap_or(0);
        player.steer(Request::Move(if by_command.get_untracked() {
            Move::ToCommand(value)
        } else {
            Move::ToStep(value)
        }));
    };
    // One effect sets both, since a browser clamps the value to the old maximum.
    let input = NodeRef::<leptos::html::Input>::new();
    Effect::new(move |_| {
        let ((value, most), input) = (slider.get(), input.get()?);
        input.set_max(&most.to_string());
        input.set_value(&value.to_string());
        Some(())
    });

    view! {
        <div class="transport">
            <div class="buttons">
                {button("transport.previous", "«", Move::PreviousCommand)}
                {button("transport.back", "‹", Move::Back)}
                <button class="primary play" on:click=move |_| player.toggle_play()>{play}</button>
                {button("transport.forward", "›", Move::Forward)}
                {button("transport.next", "»", Move::NextCommand)}
            </div>
            <input type="range" min="0" node_ref=input aria-label=words("transport.timeline") aria-valuetext=counter on:input=scrub />
            <span class="counter">{counter}</span>
            <select aria-label=words("transport.unit") on:change=move |event| by_command.set(event_target_value(&event) == "command")>
                <option value="step" prop:selected=move || !by_command.get()>{words("transport.by_step")}</option>
                <option value="command" prop:selected=by_command>
                    {move || speaker.say(&phrase!(if goes_by_event.get() { "transport.by_event" } else { "transport.by_command" }))}
                </option>
            </select>
            <select aria-label=words("transport.speed") on:change=move |event| player.speed.set(event_target_value(&event).parse().unwrap_or(1.0))>
                {SPEEDS.map(|speed| view! { <option value=speed selected={speed == player.speed.get_untracked()}>{format!("{speed}×")}</option> })}
            </select>
        </div>
    }
}
