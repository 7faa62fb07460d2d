//! Two numbers in one score: when the smaller spills into the larger, and when a double runs out of digits.

use super::{board, panel};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Body, Mark, Panel, Spot, row};
use crate::reports::verdict::Finding;
use crate::words::{Say, grouped, phrase};

const CODE: &str = "code.composite";
const WINS: Field = Field::whole("wins", "field.wins", "5", 0, 9999);
const KILLS: Field = Field::whole("kills", "field.kills", "10000", 0, 9_999_999);
const FACTOR: Field = Field::whole("factor", "field.factor", "10000", 1, 10_000_000);
const POINTS: Field = Field::whole("points", "composite.field_points", "1000", 1, 900_000);

pub const COMPOSITE: Scenario = Scenario {
    question: "composite.ask",
    controls: &["kills", "factor"],
    ..Scenario::new(["composite", "case.composite", "about.composite"], &[WINS, KILLS, FACTOR, POINTS], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let wins = form.whole(&WINS)?.into();
    let kills = form.whole(&KILLS)?.into();
    let factor = form.whole(&FACTOR)?.into();
    let points = u64::from(form.whole(&POINTS)?);
    let mut timeline = Timeline::for_lab(1);
    pack_kills(&mut timeline, wins, kills, factor);

    // Mei gets there one tick before Bo.
    let now = timeline.now as u64;
    let millis = (points + 1) * 10_u64.pow(13) - 1 - (now + 2);
    let nanos = now * 1_000_000;
    let season = (points + 1) * 10_u64.pow(10) - 1 - 86_400_000;
    pack_time(&mut timeline, 1, "millis", "composite.millis", [millis, millis - 1]);
    pack_time(&mut timeline, 2, "nanos", "composite.nanos", [nanos, nanos + 1]);
    pack_time(&mut timeline, 3, "season", "composite.season", [season, season - 1]);
    Ok(timeline)
}

fn stored(timeline: &mut Timeline, key: &str, player: &str, score: u64) -> u64 {
    timeline.send(argv!["ZADD", key, score, player]);
    timeline.send(argv!["ZSCORE", key, player]).number() as u64
}

/// Bo has one win more than Mei, and no kills, so he should lead.
fn pack_kills(timeline: &mut Timeline, wins: u64, kills: u64, factor: u64) {
    let roomy = 10_u64.pow(kills.checked_ilog10().unwrap_or(0) + 1).max(factor);
    let mut panels = Vec::new();
    let mut read_wins = Vec::new();
    for (key, factor) in [("chosen", factor), ("roomy", roomy)] {
        let read = stored(timeline, key, "mei", wins * factor + kills) / factor;
        stored(timeline, key, "bo", (wins + 1) * factor);
        let mut board = board(timeline, key).mark("mei", Mark::Bad.when(read != wins));
        for line in &mut board.lines {
            let score = line.score as u64;
            line.note = Some(phrase!("composite.reads", wins = score / factor, kills = score % factor).arg());
        }
        panels
            .push(panel(&phrase!("composite.formula", factor = grouped(factor)), board).sound(read == wins));
        read_wins.push(read);
    }

    let fits = read_wins[0] == wins;
    let kills = grouped(kills);
    let factor = grouped(factor);
    let key = if fits { "composite.fits" } else { "composite.carries" };
    timeline.present(phrase!(key, wins, kills, factor, more = wins + 1), (CODE, 0), panels);
    timeline.verdict = if fits {
        let showing = &[("kills", "10000"), ("factor", "10000")];
        vec![Finding::not_shown(phrase!("composite.verdict_fits", kills, factor), showing)]
    } else {
        vec![
            Finding::broken(phrase!("composite.verdict_carries", factor, wins, read = grouped(read_wins[0]))),
            Finding::sound(phrase!("composite.verdict_roomy", roomy = grouped(roomy), wins = read_wins[1])),
        ]
    };
}

/// `sent` are Mei's score and Bo's, and `formula` is the translation key of how they were made.
fn pack_time(timeline: &mut Timeline, line: usize, key: &str, formula: &'static str, sent: [u64; 2]) {
    let mut kept = Vec::new();
    let mut rows = Vec::new();
    let mut bits = Vec::new();
    for (player, score) in ["mei", "bo"].into_iter().zip(sent) {
        let own = stored(timeline, key, player, score);
        kept.push(own);
        rows.push(row![Mark::harm(score.abs_diff(own)); player, score, own]);
        bits.push((player.arg(), score));
    }
    let is_exact = kept == sent;
    let outcome = if is_exact {
        "composite.exact"
    } else if kept[0] == kept[1] {
        "composite.collapses"
    } else {
        "composite.rounds"
    };
    let panels = vec![
        Panel::new(&phrase!("composite.bits"), Body::Bits(bits)).at(Spot::Across),
        Panel::table(&phrase!(formula), &["column.player", "column.sent", "column.stored"], rows)
            .sound(is_exact),
    ];
    timeline.present(
        phrase!(outcome, formula = phrase!(formula), bits = sent[0].ilog2() + 1),
        (CODE, line),
        panels,
    );
}
