//! Members arrive one at a time, and each flips coins for the height of its tower.

use super::{KEY, P, build, members, search};
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::skiplist::Census;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::towers::{Flag, Towers};
use crate::reports::verdict::Finding;
use crate::trace::{Event, SkiplistEvent};
use crate::words::phrase;

const MEMBERS: Field = Field::whole("members", "field.members", "16", 4, 24);
const SEED: Field = Field::seed("142");
const TELLING: &[(&str, &str)] = &[("members", "16"), ("p", "0.25"), ("seed", "142")];

pub const COINS: Scenario = Scenario {
    question: "skip.ask_coins",
    controls: &["p", "members"],
    ..Scenario::new(["coins", "skip.coins", "about.coins"], &[P, MEMBERS, SEED], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let count = form.whole(&MEMBERS)?;
    let p = form.choice(&P).parse().unwrap_or_default();
    let new_list = |p: f64, count: u32| {
        let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
        build(&mut timeline, KEY, count, p);
        Ok::<_, Refusal>(timeline)
    };
    // A rehearsal tells how much room the towers will need.
    let levels = search::towers(&new_list(p, count)?, KEY).levels;
    let mut timeline = new_list(p, 0)?;
    for argv in members(KEY, count) {
        let events = search::events(timeline.journal.head(), &argv);
        timeline.send(argv);
        let row = Towers { columns: count as usize, levels, ..search::towers(&timeline, KEY) };
        let mut faces = String::new();
        for event in events {
            if let Event::Skiplist(SkiplistEvent::Draw { height, rises, .. }) = event {
                faces += if rises { "▲ " } else { "✕" };
                present_flip(
                    &mut timeline,
                    row.clone(),
                    &Flip { height: height.into(), rises, faces: &faces },
                    p,
                );
            }
        }
    }

    let plain = mean_steps(&new_list(0.0, count)?);
    let steps = mean_steps(&timeline);
    let tall = search::towers(&timeline, KEY).nodes.iter().filter(|node| node.height > 1).count();
    let without = phrase!("skip.verdict_no_coins", steps = format!("{plain:.1}"));
    let shown = format!("{steps:.1}");
    timeline.verdict = if steps < plain - 0.1 {
        vec![
            Finding::broken(without),
            Finding::sound(phrase!("skip.verdict_coins", tall, count, steps = shown)),
        ]
    } else {
        vec![
            Finding::fact(without),
            Finding::not_shown(phrase!("skip.coins_no_gain", steps = shown), TELLING),
        ]
    };
    Ok(timeline)
}

struct Flip<'a> {
    /// The tower's, after this flip.
    height: usize,
    rises: bool,
    /// This member's flips so far.
    faces: &'a str,
}

/// The newest member is the last in the row.
fn present_flip(timeline: &mut Timeline, mut row: Towers, flip: &Flip, p: f64) {
    let rank = row.nodes.len();
    let node = &mut row.nodes[rank - 1];
    node.height = flip.height;
    node.mark = Mark::Good;
    let sentence = phrase!(
        if flip.rises { "skip.flip_wins" } else { "skip.flip_loses" },
        member = node.member,
        height = flip.height,
        odds = 1.0 / p
    );
    let words = phrase!("skip.flips", faces = flip.faces.trim_end());
    let note = phrase!(if flip.rises { "skip.one_more" } else { "skip.last_flip" });
    row.flag = Some(Flag {
        rank,
        words,
        note: Some(note),
        mark: if flip.rises { Mark::Good } else { Mark::Active },
    });
    let census = Census::of(row.nodes.iter().map(|node| node.height as u8).collect());
    let panels =
        vec![Panel::new(&phrase!("skip.coins_title"), Body::Towers(row)), census.panel(p).at(Spot::Evidence)];
    timeline.present(sentence, ("code.coins", if flip.rises { 2 } else { 3 }), panels);
}

/// Over a search for each member.
fn mean_steps(timeline: &Timeline) -> f64 {
    let nodes = search::towers(timeline, KEY).nodes;
    let mut steps = 0;
    for (nth, node) in nodes.iter().enumerate() {
        steps += search::path(timeline.journal.head(), &search::by_score(KEY, node.score), nth + 1).len() - 1;
    }
    steps as f64 / nodes.len() as f64
}
