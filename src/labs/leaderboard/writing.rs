//! Scores that arrive twice, and scores that arrive in several places.

use super::{board, panel, suspect};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::board::Board;
use crate::reports::slide::{Body, Mark, Panel, Row, Spot, row};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, Say, phrase};

const SEED: Field = Field::seed("1");
const LOST: Field = Field::whole("lost", "field.lost", "40", 0, 100);
const AGGREGATE: Field = Field::choice(
    "aggregate",
    "field.aggregate",
    &[("SUM", "regions.sum"), ("MAX", "regions.max"), ("MIN", "regions.min")],
);
const WEIGHT: Field = Field::whole("weight", "field.weight", "1", 0, 10);

pub const RETRIES: Scenario = Scenario {
    question: "retries.ask",
    controls: &["lost"],
    ..Scenario::new(["retries", "case.retries", "about.retries"], &[LOST, SEED], retries)
};
pub const REGIONS: Scenario = Scenario {
    question: "regions.ask",
    controls: &["aggregate", "weight"],
    ..Scenario::new(["regions", "case.regions", "about.regions"], &[AGGREGATE, WEIGHT, SEED], regions)
};

const ONCE: &str = "if redis.call('SADD', KEYS[2], ARGV[1]) == 0 then return false end
return redis.call('ZINCRBY', KEYS[1], ARGV[2], ARGV[3])";
const RETRIES_CODE: &str = "code.retries";

/// What the game knows, and Redis does not.
#[derive(Default)]
struct Game {
    /// By the player's number.
    earned: [f64; 3],
    deliveries: Vec<Row>,
}

impl Game {
    /// A board with what is wrong on it, and the sum of the points that nobody earned.
    fn audit(&self, timeline: &Timeline, key: &str, scorer: &str) -> (Board, f64) {
        let mut board = Board { scale: 200.0, ..board(timeline, key) }.mark(scorer, Mark::Active);
        let mut unearned = 0.0;
        for (number, earned) in (0..).zip(self.earned) {
            let Some(line) = board.lines.iter_mut().find(|line| line.player == name(number)) else {
                continue;
            };
            if line.score > earned {
                unearned += line.score - earned;
                line.mark = Mark::Bad;
                line.note = Some(phrase!("retries.extra", points = line.score - earned).arg());
            }
        }
        (board, unearned)
    }

    fn panels(&self, timeline: &Timeline, id: &str, scorer: &str, is_retry: bool) -> Vec<Panel> {
        let (bare, unearned) = self.audit(timeline, "bare", scorer);
        let (guarded, slipped) = self.audit(timeline, "guarded", scorer);
        let mut deliveries = self.deliveries.clone();
        if let Some(latest) = deliveries.last_mut() {
            latest.mark = Mark::Active;
        }
        let seen =
            timeline.shown_key("seen", vec![(id.into(), if is_retry { Mark::Answer } else { Mark::Good })]);
        let head = &["column.event", "column.player", "column.points", "column.fate"];
        vec![
            Panel::table(&phrase!("retries.deliveries"), head, deliveries),
            suspect(panel(&phrase!("retries.bare"), bare), unearned > 0.0),
            panel(&phrase!("retries.guarded"), guarded).sound(slipped == 0.0).at(Spot::Below),
            Panel::new(&phrase!("retries.seen"), Body::Key(seen)).at(Spot::Evidence),
        ]
    }
}

fn retries(form: &Form) -> Result<Timeline, Refusal> {
    let lost = form.whole(&LOST)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut game = Game::default();
    let mut retries = 0;
    for event in 1..=7 {
        let id = format!("e{event}");
        let number = timeline.random.below(3);
        let points = 10 * (1 + timeline.random.below(5));
        let player = name(number);
        let is_lost = timeline.random.below(100) < lost;
        game.earned[number as usize] += f64::from(points);
        retries += u32::from(is_lost);
        for attempt in 0..=usize::from(is_lost) {
            let bare = timeline.send(argv!["ZINCRBY", "bare", points, player]).number();
            let guarded = timeline.send(argv!["EVAL", ONCE, 2, "guarded", "seen", id, points, player]);
            let is_retry = guarded.text().is_none();
            let (key, fate) = match (is_retry, is_lost) {
                (true, _) => ("retries.twice", "retries.again"),
                (false, true) => ("retries.lost", "retries.reply_lost"),
                (false, false) => ("retries.counted", "retries.once"),
            };
            game.deliveries.push(row![Mark::Plain; id, player, format!("+{points}"), phrase!(fate)]);
            let panels = game.panels(&timeline, &id, &player, is_retry);
            timeline.present(phrase!(key, id, player, points, bare), (RETRIES_CODE, attempt), panels);
        }
    }
    let (_, unearned) = game.audit(&timeline, "bare", "");
    let total: f64 = super::standings(&timeline, "guarded").iter().map(|(_, score)| score).sum();
    timeline.verdict = vec![
        match retries {
            0 => Finding::not_shown(phrase!("retries.verdict_none"), &[("lost", "100")]),
            _ => Finding::broken(phrase!("retries.verdict_bare", retries, unearned)),
        },
        Finding::sound(phrase!("retries.verdict_guarded", total)),
    ];
    Ok(timeline)
}

const REGIONS_CODE: &str = "code.regions";
const REGION_POINTS: u32 = 3000;

fn regions(form: &Form) -> Result<Timeline, Refusal> {
    let how = form.choice(&AGGREGATE);
    let weight = form.whole(&WEIGHT)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let seats = (0..4).map(|number| ("east", number)).chain((2..6).map(|number| ("west", number)));
    let load = seats
        .map(|(key, number)| argv!["ZADD", key, 100 * (1 + timeline.random.below(30)), name(number)])
        .collect();
    timeline.load(load);
    let player = name(2);
    let merge = argv!["ZUNIONSTORE", "all", 2, "east", "west", "WEIGHTS", 1, weight, "AGGREGATE", how];
    let say = |timeline: &Timeline, key: &'static str| {
        let [east, west, all] =
            ["east", "west", "all"].map(|key| timeline.peek(argv!["ZSCORE", key, player]).number());
        phrase!(key, player, east, west, all, how, weight)
    };
    let present = |timeline: &mut Timeline, key, line, marks| {
        let sentence = say(timeline, key);
        present_regions(timeline, sentence, line, &player, marks);
    };
    present(&mut timeline, "regions.start", 0, [Mark::Active; 3]);
    timeline.send(merge.clone());
    present(&mut timeline, "regions.merged", 1, [Mark::Active, Mark::Active, Mark::Answer]);
    timeline.send(argv!["ZINCRBY", "east", REGION_POINTS, player]);

    let old = timeline.peek(argv!["ZSCORE", "all", player]).number();
    let mut rehearsal = timeline.journal.head().clone();
    rehearsal.call(&merge);
    let new = rehearsal.call(&argv!["ZSCORE", "all", player]).number();
    present(&mut timeline, "regions.stale", 0, [Mark::Good, Mark::Plain, Mark::Bad.when(old != new)]);
    timeline.send(merge);
    present(&mut timeline, "regions.again", 1, [Mark::Active, Mark::Active, Mark::Answer]);
    timeline.verdict = if old == new {
        vec![Finding::not_shown(phrase!("regions.verdict_same", player, old), &[("aggregate", "SUM")])]
    } else {
        vec![
            Finding::broken(phrase!("regions.verdict_stale", player, old, points = REGION_POINTS)),
            Finding::sound(phrase!("regions.verdict_fresh", player, new)),
        ]
    };
    Ok(timeline)
}

/// `marks` are the player's, on each of the three boards.
fn present_regions(timeline: &mut Timeline, sentence: Phrase, line: usize, player: &str, marks: [Mark; 3]) {
    let boards = [("east", "regions.east"), ("west", "regions.west"), ("all", "regions.all")];
    let mut panels = Vec::new();
    for ((key, title), mark) in boards.into_iter().zip(marks) {
        let board = Board { scale: f64::from(2 * REGION_POINTS), ..board(timeline, key) };
        panels.push(panel(&phrase!(title), board.mark(player, mark)));
    }
    timeline.present(sentence, (REGIONS_CODE, line), panels);
}
