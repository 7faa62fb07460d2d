//! Scores that arrive twice, and scores that arrive in several places.

use super::board::{standings, table};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::slide::{Mark, Panel, row};
use crate::words::phrase;

const SEED: Field = Field::seed("1");
const LOST: Field = Field::whole("lost", "field.lost", "40", 0, 100);
const AGGREGATE: Field =
    Field::choice("aggregate", "field.aggregate", &[("SUM", ""), ("MAX", ""), ("MIN", "")]);
const WEIGHT: Field = Field::whole("weight", "field.weight", "1", 0, 10);

pub const RETRIES: Scenario =
    Scenario::new(["retries", "case.retries", "about.retries"], &[LOST, SEED], retries);
pub const REGIONS: Scenario =
    Scenario::new(["regions", "case.regions", "about.regions"], &[AGGREGATE, WEIGHT, SEED], regions);

const ONCE: &str = "if redis.call('SADD', KEYS[2], ARGV[1]) == 0 then return false end
return redis.call('ZINCRBY', KEYS[1], ARGV[2], ARGV[3])";
const RETRIES_CODE: &str = "code.retries";

fn retries(form: &Form) -> Result<Timeline, Refusal> {
    let lost = form.whole(&LOST)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut deliveries = Vec::new();
    let mut earned = [0.0; 3];
    for event in 1..=7 {
        let id = format!("e{event}");
        let number = timeline.random.below(3);
        let points = 10 * (1 + timeline.random.below(5));
        let player = name(number);
        let is_lost = timeline.random.below(100) < lost;
        earned[number as usize] += f64::from(points);
        for is_retry in [false, true].into_iter().take(1 + usize::from(is_lost)) {
            let bare = timeline.send(argv!["ZINCRBY", "bare", points, player]).number();
            let was_counted =
                timeline.send(argv!["EVAL", ONCE, 2, "guarded", "seen", id, points, player]).text().is_some();
            let fate = phrase!(if is_retry {
                "retries.again"
            } else if is_lost {
                "retries.reply_lost"
            } else {
                "retries.once"
            });
            let log = [deliveries.clone(), vec![row![Mark::Active; format!("{id}{}", if is_retry { "′" } else { "" }), player, format!("+{points}"), fate]]].concat();
            deliveries = log
                .iter()
                .map(|row| crate::reports::slide::Row { mark: Mark::Plain, ..row.clone() })
                .collect();
            let board = |key, title, is_sound| {
                let rows = standings(&timeline, key).into_iter().map(|(member, score)| {
                    let truth = (0..3)
                        .find(|number| name(*number) == member)
                        .map_or(0.0, |number| earned[number as usize]);
                    row![Mark::Bad.when(score != truth); member, score, truth]
                });
                Panel::table(
                    &phrase!(title),
                    &["column.player", "column.score", "column.earned"],
                    rows.collect(),
                )
                .sound(is_sound)
            };
            let panels = vec![
                Panel::table(
                    &phrase!("retries.deliveries"),
                    &["column.event", "column.player", "column.points", "column.fate"],
                    log,
                ),
                board("bare", "retries.bare", false),
                board("guarded", "retries.guarded", true),
            ];
            let sentence = phrase!(
                if !was_counted {
                    "retries.twice"
                } else if is_lost {
                    "retries.lost"
                } else {
                    "retries.counted"
                },
                id,
                player,
                points,
                bare
            );
            timeline.present(sentence, (RETRIES_CODE, usize::from(is_retry)), panels);
        }
    }
    Ok(timeline)
}

const REGIONS_CODE: &str = "code.regions";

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
    let present = |timeline: &mut Timeline, sentence, line, marks: [Mark; 3]| {
        let keys = ["east", "west", "all"];
        let [east, west, all] = keys.map(|key| timeline.peek(argv!["ZSCORE", key, player]).number());
        let panels = keys
            .into_iter()
            .zip(marks)
            .map(|(key, mark)| table(&key, &standings(timeline, key), &|member| mark.when(member == player)))
            .collect();
        timeline.present(
            phrase!(sentence, player, east, west, all, how, weight),
            (REGIONS_CODE, line),
            panels,
        );
    };
    present(&mut timeline, "regions.start", 0, [Mark::Active; 3]);
    timeline.send(merge.clone());
    present(&mut timeline, "regions.merged", 1, [Mark::Active, Mark::Active, Mark::Answer]);
    timeline.send(argv!["ZINCRBY", "east", 3000, player]);
    present(&mut timeline, "regions.stale", 0, [Mark::Good, Mark::Plain, Mark::Bad]);
    timeline.send(merge);
    present(&mut timeline, "regions.again", 1, [Mark::Active, Mark::Active, Mark::Answer]);
    Ok(timeline)
}
