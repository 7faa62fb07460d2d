//! Money that stays in a packet: through a stale count, or because too few came.

use super::rule::{CAP, PEOPLE, SEED, TOTAL};
use crate::engine::Millis;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::red_packet::{Fen, POOL, Rule};
use crate::reports::slide::{Amount, Body, Mark, Panel, Spot};
use crate::words::{grouped, phrase};

const DAY: Millis = 86_400_000;
const TAKERS: Field = Field::whole("takers", "field.takers", "4", 0, 100);

pub const STALE: Scenario = Scenario::new(
    ["stale", "case.stale", "about.stale"],
    &[TOTAL, Field { default: "10", ..PEOPLE }, CAP, SEED],
    stale,
);
pub const REFUND: Scenario =
    Scenario::new(["refund", "case.refund", "about.refund"], &[TOTAL, PEOPLE, TAKERS, CAP, SEED], refund);

const STALE_CODE: &str = "code.stale_count";

fn stale(form: &Form) -> Result<Timeline, Refusal> {
    let rule = Rule::read(form)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    timeline.load(["stale", "fresh"].into_iter().flat_map(|key| rule.opening(key)).collect());
    let script = rule.script();
    let mut won = [Vec::new(), Vec::new()];
    for number in 0..rule.people {
        let who = name(number);
        let mut panels = Vec::new();
        let mut left = [0; 2];
        for (side, (key, title)) in
            [("stale", "stale.passed"), ("fresh", "stale.read")].into_iter().enumerate()
        {
            let count = if side == 0 { argv![rule.people] } else { Vec::new() };
            won[side].push(
                timeline
                    .send([argv!["EVAL", script, 2, key, format!("{key}:won"), who], count].concat())
                    .whole(),
            );
            left[side] = timeline.peek(argv!["HGET", key, "left"]).whole();
            let bars = (0..).zip(&won[side]).map(|(nth, share)| {
                Amount::new(&name(nth), *share as f64, share, Mark::Active.when(nth == number))
            });
            let rest = Amount::count(
                "money.left",
                left[side],
                if number + 1 == rule.people { Mark::verdict(left[side] == 0) } else { Mark::Plain },
            );
            panels.extend([
                Panel::new(&phrase!(title), Body::Bars(bars.collect())).sound(side == 1),
                Panel::figures(vec![rest]),
            ]);
        }
        let percent = format!("{:.1}", 100.0 * left[0] as f64 / f64::from(rule.total));
        let sentence = if number + 1 == rule.people { "stale.end" } else { "stale.grab" };
        timeline.present(
            phrase!(sentence, who, people = rule.people, n = rule.people - number, left = left[0], percent),
            (STALE_CODE, 0),
            panels,
        );
    }
    Ok(timeline)
}

const REFUND_CODE: &str = "code.refund";
const TAKE_BACK: &str = "if redis.call('ZREM', KEYS[1], ARGV[1]) == 0 then return {} end
local rest = redis.call('LRANGE', KEYS[2], 0, -1)
redis.call('DEL', KEYS[2])
return rest";

fn refund(form: &Form) -> Result<Timeline, Refusal> {
    let rule = Rule::read(form)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let takers = form.whole(&TAKERS)?.min(rule.people);
    let start = timeline.now;
    let pools = ["expiring:pool", POOL];
    let shares = rule.split(&mut timeline.random);
    for pool in pools {
        timeline
            .send([argv!["RPUSH", pool], shares.iter().flat_map(|share| argv![share]).collect()].concat());
    }
    timeline.send(argv!["EXPIRE", pools[0], DAY / 1000]);
    timeline.send(argv!["ZADD", "due", start + DAY, "packet"]);
    let present = |timeline: &mut Timeline, sentence, line, paid: Fen, refunded: Fen| {
        let mut panels = Vec::new();
        for (is_sound, pool, title, refunded) in
            [(false, pools[0], "refund.expiring", 0), (true, pools[1], "refund.scheduled", refunded)]
        {
            let rest = timeline.peek(argv!["LRANGE", pool, 0, -1]);
            let unclaimed = rest.items().iter().map(|share| share.whole() as Fen).sum::<Fen>();
            let parts = [
                ("money.paid", paid, Mark::Good),
                ("money.unclaimed", unclaimed, Mark::Plain),
                ("money.refunded", refunded, Mark::Answer),
                ("money.missing", rule.total - paid - unclaimed - refunded, Mark::Bad),
            ];
            panels.push(
                Panel::new(
                    &phrase!(title),
                    Body::Stack(parts.map(|(name, fen, mark)| Amount::count(name, fen, mark)).into()),
                )
                .sound(is_sound),
            );
            panels.push(Panel::chips(&pool, &rest.texts(), &|_| Mark::Plain).at(Spot::Below));
        }
        timeline.present(sentence, (REFUND_CODE, line), panels);
    };
    present(
        &mut timeline,
        phrase!("refund.start", total = grouped(rule.total), people = rule.people),
        0,
        0,
        0,
    );
    let mut paid = 0;
    for number in 0..takers {
        timeline.now += 60_000;
        let [_, share] = pools.map(|pool| timeline.send(argv!["LPOP", pool]).whole() as Fen);
        paid += share;
        present(&mut timeline, phrase!("refund.grab", who = name(number), share), 1, paid, 0);
    }
    timeline.now = start + DAY + 1;
    timeline.send(argv!["ZRANGE", "due", "-inf", timeline.now, "BYSCORE"]);
    present(&mut timeline, phrase!("refund.day", rest = rule.total - paid), 2, paid, 0);
    let mut refunded = 0;
    for sentence in ["refund.back", "refund.twice"] {
        let rest = timeline
            .send(argv!["EVAL", TAKE_BACK, 2, "due", POOL, "packet"])
            .items()
            .iter()
            .map(|share| share.whole() as Fen)
            .sum::<Fen>();
        refunded += rest;
        present(&mut timeline, phrase!(sentence, rest), 3, paid, refunded);
    }
    Ok(timeline)
}
