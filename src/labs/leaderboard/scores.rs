//! What goes into a score: ties, and two numbers in one.

use super::board::{standings, table};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::slide::{Body, Mark, Panel, Spot, row};
use crate::words::{Say, phrase};

const SEED: Field = Field::seed("1");
const TIED: Field = Field::whole("players", "field.players", "4", 2, 8);
const WINS: Field = Field::whole("wins", "field.wins", "5", 0, 9999);
const KILLS: Field = Field::whole("kills", "field.kills", "10000", 0, 9_999_999);
const FACTOR: Field = Field::whole("factor", "field.factor", "10000", 1, 10_000_000);
const POINTS: Field = Field::whole("points", "field.points", "1000", 1, 900_000);

pub const TIES: Scenario = Scenario::new(["ties", "case.ties", "about.ties"], &[TIED, SEED], ties);
pub const COMPOSITE: Scenario = Scenario::new(
    ["composite", "case.composite", "about.composite"],
    &[WINS, KILLS, FACTOR, POINTS],
    composite,
);

const TIES_CODE: &str = "code.ties";

fn ties(form: &Form) -> Result<Timeline, Refusal> {
    let count = form.whole(&TIED)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut players: Vec<String> = (0..count).map(name).collect();
    timeline.random.shuffle_front(&mut players, count as usize);
    let first = &players[0];
    let boards = |timeline: &Timeline, marked: &str, mark: Mark| {
        let board = |key, title, is_sound| {
            table(&phrase!(title), &standings(timeline, key), &|member| {
                mark.when(member.rsplit(':').next() == Some(marked))
            })
            .sound(is_sound)
        };
        vec![
            board("plain", "ties.plain", false),
            board("prefixed", "ties.prefixed", false),
            board("timed", "ties.timed", true),
        ]
    };
    for (arrival, player) in (1..).zip(&players) {
        timeline.send(argv!["ZADD", "plain", 100, player]);
        timeline.send(argv!["ZADD", "prefixed", 100, format!("{arrival:03}:{player}")]);
        timeline.send(argv!["ZADD", "timed", 100 * 1000 + 999 - arrival, player]);
        timeline.present(
            phrase!("ties.arrives", player, arrival),
            (TIES_CODE, 0),
            boards(&timeline, player, Mark::Active),
        );
    }
    for (line, key, sentence) in
        [(0, "plain", "ties.by_name"), (1, "prefixed", "ties.flipped"), (2, "timed", "ties.by_time")]
    {
        let [ascending, leader] = [argv!["ZRANGE", key, 0, 0], argv!["ZRANGE", key, 0, 0, "REV"]]
            .map(|argv| timeline.send(argv).texts().concat());
        timeline.present(
            phrase!(sentence, first, leader, ascending),
            (TIES_CODE, line),
            boards(&timeline, first, Mark::Answer),
        );
    }
    Ok(timeline)
}

const COMPOSITE_CODE: &str = "code.composite";

fn stored(timeline: &mut Timeline, key: &str, player: &str, score: u64) -> u64 {
    timeline.send(argv!["ZADD", key, score, player]);
    timeline.send(argv!["ZSCORE", key, player]).number() as u64
}

fn composite(form: &Form) -> Result<Timeline, Refusal> {
    let [wins, kills, factor, points] =
        [&WINS, &KILLS, &FACTOR, &POINTS].map(|field| form.whole(field).map(u64::from));
    let wins = wins?;
    let kills = kills?;
    let factor = factor?;
    let points = points?;
    let mut timeline = Timeline::for_lab(1);
    let roomy = 10_u64.pow(kills.checked_ilog10().unwrap_or(0) + 1).max(factor);
    let sides = [("chosen", factor), ("roomy", roomy)].map(|(key, factor)| {
let rows = [("mei", wins, kills), ("bo", wins + 1, 0)].map(|(player, wins, kills)| {
let score = stored(&mut timeline, key, player, wins * factor + kills);
row![Mark::harm(score / factor - wins); player, format!("{wins}, {kills}"), score, format!("{}, {}", score / factor, score % factor)]
});
let head = &["column.player", "column.wins_kills", "column.score", "column.read_back"];
Panel::table(&phrase!("composite.formula", factor), head, rows.into()).sound(kills < factor)
});
    let sentence = phrase!(
        if kills < factor { "composite.fits" } else { "composite.carries" },
        kills,
        factor,
        carry = kills / factor,
        roomy
    );
    timeline.present(sentence, (COMPOSITE_CODE, 0), sides.into());

    // Mei gets there one tick before Bo.
    let now = timeline.now as u64 + 2;
    let cases = [
        ("millis", "composite.millis", (points + 1) * 10_u64.pow(13) - 1 - now, -1),
        ("nanos", "composite.nanos", timeline.now as u64 * 1_000_000, 1),
        ("season", "composite.season", (points + 1) * 10_u64.pow(10) - 1 - 86_400_000, -1),
    ];
    for (line, (key, formula, score, tick)) in (1..).zip(cases) {
        let exact = [("mei", score), ("bo", score.saturating_add_signed(tick))];
        let kept = exact.map(|(player, score)| stored(&mut timeline, key, player, score));
        let is_sound = exact[0].1 == kept[0] && exact[1].1 == kept[1];
        let rows = exact
            .iter()
            .zip(kept)
            .map(|((player, score), kept)| row![Mark::harm(score.abs_diff(kept)); player, score, kept]);
        let outcome = match () {
            () if is_sound => "composite.exact",
            () if kept[0] == kept[1] => "composite.collapses",
            () => "composite.rounds",
        };
        let panels = vec![
            Panel::new(
                &phrase!("composite.bits"),
                Body::Bits(exact.map(|(player, score)| (player.arg(), score)).into()),
            )
            .at(Spot::Across),
            Panel::table(
                &phrase!(formula),
                &["column.player", "column.sent", "column.stored"],
                rows.collect(),
            )
            .sound(is_sound),
        ];
        timeline.present(
            phrase!(outcome, formula = phrase!(formula), bits = score.ilog2() + 1),
            (COMPOSITE_CODE, line),
            panels,
        );
    }
    Ok(timeline)
}
