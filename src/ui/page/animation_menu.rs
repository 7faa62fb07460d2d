//! Exporting a range of steps as a self-playing SVG or as a GIF.

use std::ops::Range;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use super::theme::Theme;
use crate::scene::Sheet;
use crate::scene::animation::{END_STEPS, MOST_STEPS, STEP_MILLIS, animate};
use crate::ui::browser::browser;
use crate::ui::coastline;
use crate::ui::downloads::{download, download_text};
use crate::ui::translator::{translated, words};
use crate::ui::workspace::Player;
use crate::words::{Phrase, phrase};

#[derive(Clone, Copy)]
enum Format {
    Svg,
    Gif,
}

#[component]
pub fn AnimationMenu(player: Player) -> impl IntoView {
    let theme = expect_context::<Theme>();
    let at = player.position.get_untracked();
    let command_start = at.step - at.step_in_command;
    let first = RwSignal::new((command_start + 1).to_string());
    let last = RwSignal::new((command_start + at.steps_in_command.min(MOST_STEPS)).to_string());
    let problem = RwSignal::new(None::<Phrase>);
    let is_working = RwSignal::new(false);

    let export = move |format: Format| match read_range(&first.get(), &last.get(), at.steps) {
        Err(why) => problem.set(Some(why)),
        Ok(steps) => {
            problem.set(None);
            is_working.set(true);
            let is_dark = theme.is_dark();
            spawn_local(async move {
                problem.try_set(save(player, steps, format, is_dark).await.err());
                is_working.try_set(false);
            });
        }
    };
    let field = move |name: &'static str, number: RwSignal<String>| {
        view! { <label>{words(name)} <input type="number" min="1" max=at.steps bind:value=number /></label> }
    };
    view! {
        <p>{translated(phrase!("animation.about", steps = at.steps))}</p>
        <div class="range">{field("animation.first", first)} {field("animation.last", last)}</div>
        {move || problem.get().map(|why| view! { <p class="problem" role="alert">{translated(why)}</p> })}
        <button disabled=is_working on:click=move |_| export(Format::Svg)>{words("animation.as_svg")}</button>
        <button disabled=is_working on:click=move |_| export(Format::Gif)>{words("animation.as_gif")}</button>
    }
}

/// People count from 1, and include the last.
fn read_range(first: &str, last: &str, steps: u32) -> Result<Range<u32>, Phrase> {
    match (first.parse::<u32>(), last.parse::<u32>()) {
        (Ok(first @ 1..), Ok(last)) if first <= last && last <= steps => {
            let is_short = last - first < MOST_STEPS;
            if is_short { Ok(first - 1..last) } else { Err(phrase!("animation.too_long", most = MOST_STEPS)) }
        }
        _ => Err(phrase!("animation.bad_range", steps)),
    }
}

async fn save(player: Player, steps: Range<u32>, format: Format, is_dark: bool) -> Result<(), Phrase> {
    let stills = player.stills(steps);
    let land = coastline::for_file(&stills).await;
    match format {
        Format::Svg => download_text("svg", &animate(&stills, is_dark, &land)),
        Format::Gif => {
            let sheet = Sheet::to_fit(&stills, is_dark);
            let frames = stills.iter().map(|still| sheet.draw(still, &land)).collect();
            let gif = browser().to_gif(frames, STEP_MILLIS, END_STEPS * STEP_MILLIS).await;
            _ = download("gif", gif.map_err(|_| phrase!("animation.not_drawn"))?.unchecked_ref());
        }
    }
    Ok(())
}
