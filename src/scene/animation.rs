//! Several steps as one SVG that plays by itself. It has only CSS, which sites that strip scripts still allow.
//!
//! Each look of each shape is one element. Its keyframes say when it shows and where it stands, so a member
//! slides as it does on the page. Without animation, the file shows the last step.

use std::collections::BTreeMap;

use super::picture::{Figure, Shape};
use super::svg::{Sheet, Still};

pub const MOST_STEPS: u32 = 200;
pub const STEP_MILLIS: u32 = 1800;
/// The last step stays for so many steps' time.
pub const END_STEPS: u32 = 2;
/// The share of a step's time in which shapes move.
const MOVING: f32 = 0.25;

type Point = (f32, f32);

/// One element, and the steps that show it.
struct Look<'a> {
    layer: usize,
    /// Of the shape that it follows, if it can move.
    id: Option<&'a str>,
    markup: String,
    steps: Vec<usize>,
}

pub fn animate(stills: &[Still], is_dark: bool, land: &str) -> String {
    let sheet = Sheet::to_fit(stills, is_dark);
    let Some(last) = stills.last() else { return String::new() };
    let places: Vec<BTreeMap<&str, Point>> = stills.iter().map(places_in).collect();

    let mut keyframes: Vec<String> = Vec::new();
    let mut elements = String::new();
    for look in looks(stills, &sheet, land) {
        let states = states_of(&look, &places);
        let (opacity, (x, y)) = states[states.len() - 1];
        let mut animation = String::new();
        if states.iter().any(|state| *state != states[0]) {
            let rule = keyframes_for(&states);
            let number = keyframes.iter().position(|known| *known == rule).unwrap_or(keyframes.len());
            if number == keyframes.len() {
                keyframes.push(rule);
            }
            animation = format!(r#" class="k{number}""#);
        }
        elements += &format!(
            r#"<g{animation} opacity="{opacity}" transform="translate({x} {y})">{}</g>"#,
            look.markup
        );
        elements.push('\n');
    }

    let millis = STEP_MILLIS * (stills.len() as u32 - 1 + END_STEPS);
    let mut style = format!("g{{animation:{millis}ms ease-in-out infinite}}");
    for (number, rule) in keyframes.iter().enumerate() {
        style += &format!(".k{number}{{animation-name:k{number}}}@keyframes k{number}{{{rule}}}\n");
    }
    sheet.wrap(
        last,
        &format!("<style>@media (prefers-reduced-motion:no-preference){{{style}}}</style>{elements}"),
    )
}

fn can_move(shape: &Shape) -> bool {
    matches!(shape.figure, Figure::Band { .. } | Figure::Box { .. } | Figure::Text { .. })
}

fn places_in(still: &Still) -> BTreeMap<&str, Point> {
    still.picture.shapes.iter().map(|shape| (shape.id.as_str(), (shape.x, shape.y))).collect()
}

/// From the back to the front.
fn looks<'a>(stills: &'a [Still], sheet: &Sheet, land: &str) -> Vec<Look<'a>> {
    let mut looks: Vec<Look> = Vec::new();
    let mut numbers = BTreeMap::new();
    let mut show = |step: usize, layer: usize, id: Option<&'a str>, markup: String| {
        let number = *numbers.entry((id, markup.clone())).or_insert(looks.len());
        if number == looks.len() {
            looks.push(Look { layer, id, markup, steps: Vec::new() });
        }
        looks[number].steps.push(step);
    };
    for (step, still) in stills.iter().enumerate() {
        for shape in &still.picture.shapes {
            let id = can_move(shape).then_some(shape.id.as_str());
            let at_origin = Shape { x: 0.0, y: 0.0, ..shape.clone() };
            show(step, shape.figure.layer(), id, sheet.element(still, &at_origin, land));
        }
        show(step, usize::MAX, None, sheet.captions(still));
    }
    looks.sort_by_key(|look| look.layer);
    looks
}

/// Its opacity and its place at each step. While hidden it follows its shape, so that it fades in on the move.
fn states_of(look: &Look, places: &[BTreeMap<&str, Point>]) -> Vec<(u8, Point)> {
    let place_at = |step: usize| places[step].get(look.id?).copied();
    let mut place = place_at(look.steps[0]).unwrap_or_default();
    let mut states = Vec::new();
    for step in 0..places.len() {
        let is_about_to_appear = place_at(step).is_none() && look.steps.contains(&(step + 1));
        place = place_at(step + usize::from(is_about_to_appear)).unwrap_or(place);
        states.push((u8::from(look.steps.contains(&step)), place));
    }
    states
}

fn keyframes_for(states: &[(u8, Point)]) -> String {
    let length = (states.len() as u32 - 1 + END_STEPS) as f32;
    let percent = |steps: f32| format!("{:.2}%", 100.0 * steps / length);
    let mut rule = String::new();
    let mut first = 0;
    for run in states.chunk_by(|a, b| a == b) {
        let after = first + run.len();
        let from = if first == 0 { 0.0 } else { first as f32 + MOVING };
        let until = if after == states.len() { length } else { after as f32 };
        let (opacity, (x, y)) = run[0];
        rule += &format!(
            "{},{}{{opacity:{opacity};transform:translate({x}px,{y}px)}}",
            percent(from),
            percent(until)
        );
        first = after;
    }
    rule
}
