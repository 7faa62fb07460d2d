//! A skiplist whose nodes can be clicked. Its heights and its hops, set against theory, are the evidence.

use super::{played, slide};
use crate::engine::{Argv, score};
use crate::reports::skiplist::{Census, Statistics, expected_hops};
use crate::reports::slide::{Amount, Body, Mark, Panel};
use crate::scene::canvas::Canvas;
use crate::scene::{Handle, Heading, Narration, Offer, StepInput, command};
use crate::trace::{Event, Phase, SkiplistEvent as Did};
use crate::words::phrase;

/// What "move" adds to a score. It is enough to pass two or three of the lab's members.
const MOVE_BY: f64 = 250.0;

pub fn draw(canvas: &mut Canvas, input: &StepInput, statistics: &Statistics) -> (Heading, Narration) {
    let has_changed = input.phase == Phase::End
        || played(input).any(|event| matches!(event, Event::Skiplist(Did::Place { .. } | Did::Free { .. })));
    let census = if has_changed { &statistics.after } else { &statistics.before };
    let panels = [census.panel(statistics.p), hops(input, census, statistics.p)];
    canvas.evidence(|canvas| slide::lay_out(canvas, &panels));
    let drawn = command::draw(canvas, None, &StepInput { takes_gestures: true, ..*input });
    offer_buttons(canvas, input);
    drawn
}

/// A lab takes presses of its own buttons, where the playground would take commands.
fn offer_buttons(canvas: &mut Canvas, input: &StepInput) {
    let say = canvas.speaker();
    canvas.handles().retain(|handle| matches!(handle, Handle::Member(_)));
    for handle in canvas.handles() {
        let Handle::Member(handle) = handle else { continue };
        let offers = std::mem::take(&mut handle.offers);
        let Some([_, key, member]) = offers.first().map(|offer| &offer.command[..]) else { continue };
        let Some(opened) = input.opened else { continue };
        let old = opened.after.keyspace().score(key, member).unwrap_or_default();
        let new = score::format(old + MOVE_BY).to_string();
        let inputs = vec![
            ("member".into(), String::from_utf8_lossy(member).into_owned()),
            ("score".into(), new.clone()),
        ];
        let offer = |label, action: &str, name: &str, options: &[&str]| {
            let mut command: Argv = vec![name.into(), key.clone()];
            command.extend(options.iter().map(|option| option.as_bytes().to_vec()));
            command.push(member.clone());
            Offer { label: say(&phrase!(label)), command, press: Some((action.into(), inputs.clone())) }
        };
        handle.offers = vec![
            offer("skip.offer_rank", "action.rank", "ZRANK", &[]),
            offer("skip.offer_move", "action.rescore", "ZADD", &["XX", "CH", &new]),
            offer("action.delete", "action.delete", "ZREM", &[]),
        ];
    }
}

fn hops(input: &StepInput, census: &Census, p: f64) -> Panel {
    // The latest search's moves, and the nodes that a plain list would have walked to get as far.
    let mut moves: u32 = 0;
    let mut reached = 0;
    for event in played(input) {
        match event {
            Event::Skiplist(Did::Search { .. }) => (moves, reached) = (0, 0),
            Event::Skiplist(Did::Advance { rank, .. }) => (moves, reached) = (moves + 1, *rank),
            _ => {}
        }
    }
    let mean = |name, hops: f64, mark| Amount::new(&phrase!(name), hops, &format!("{hops:.1}"), mark);
    let bars = vec![
        Amount::count("chart.this_search", moves, Mark::Active),
        Amount::count("chart.this_plain", reached, Mark::Faint),
        mean("skip.mean", census.mean_hops, Mark::Plain),
        mean("skip.mean_theory", expected_hops(p, census.members()), Mark::Plain),
        mean("skip.mean_plain", census.plain_hops(), Mark::Faint),
    ];
    Panel::new(&phrase!("skip.hops"), Body::Bars(bars))
}
