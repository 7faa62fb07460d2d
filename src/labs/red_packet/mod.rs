//! A red packet is split by the double-mean rule: in advance into a list, or by a script at each grab.

mod leftovers;
mod rule;
pub mod statistics;

use super::slips::{self, Slip, slip};
use super::timeline::argv;
use super::{Field, Form, Lab, Press, Refusal, Scenario, Timeline, name};
use crate::engine::Reply;
use crate::reports::LabReport;
use crate::reports::red_packet::{Fen, Grab, POOL, Report, Rule, STATE};
use rule::{BOUND, CAP, METHOD, PEOPLE, SEED, TOTAL};

const WON: &str = "packet:won";
const GRABBED: &str = "packet:grabbed";
const AMOUNTS: &str = "packet:amounts";

const CROWD: Field =
    Field::choice("crowd", "field.crowd", &[("crowd", "choice.crowd"), ("clicks", "choice.clicks")]);
const WHO: Field = Field::text("who", "field.who");

pub const LAB: Lab = Lab {
    id: "red-packet",
    name: "lab.red-packet",
    about: "about.red-packet",
    scenarios: &[
        MAIN,
        statistics::SCENARIO,
        leftovers::STALE,
        leftovers::REFUND,
        Scenario::new(["slips", "case.packet_slips", "about.slips"], &[], |_| slips::show(&SLIPS)),
    ],
};

const SLIPS: [Slip; 3] = [
    slip(
        "slip.below_zero",
        "SET stock 1",
        "DECR stock\nDECR stock",
        "EVAL \"for _ = 1, 2 do if tonumber(redis.call('GET', KEYS[1])) > 0 then redis.call('DECR', KEYS[1]) end end\" 1 stock\nGET stock",
    ),
    slip(
        "slip.no_stock",
        "",
        "EVAL \"return tonumber(redis.call('GET', KEYS[1])) <= 0\" 1 stock",
        "EVAL \"return tonumber(redis.call('GET', KEYS[1]) or 0) <= 0\" 1 stock",
    ),
    slip(
        "slip.zero_code",
        "RPUSH pool 0",
        "EVAL \"return {tonumber(redis.call('LPOP', KEYS[1]) or 0), tonumber(redis.call('LPOP', KEYS[1]) or 0)}\" 1 pool",
        "EVAL \"return {tonumber(redis.call('LPOP', KEYS[1]) or -2), tonumber(redis.call('LPOP', KEYS[1]) or -2)}\" 1 pool",
    ),
];

const MAIN: Scenario = Scenario {
    inputs: &[WHO],
    actions: &["action.grab"],
    act,
    ..Scenario::new(
        ["split", "case.split", "about.red-packet"],
        &[TOTAL, PEOPLE, METHOD, BOUND, CAP, CROWD, SEED],
        start,
    )
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    Ok(open(Rule::read(form)?, form.whole(&SEED)?, None, form.choice(&CROWD) == "crowd"))
}

fn open(rule: Rule, seed: u32, found: Option<u32>, has_crowd: bool) -> Timeline {
    let mut timeline = Timeline::for_lab(seed);
    let Rule { total, people, .. } = rule;
    if rule.is_live {
        timeline.load(rule.opening(STATE).into());
    }
    tell(&mut timeline, Report::Start { rule, found });
    let mut left = total;
    for shares_left in (1..=people).rev().filter(|_| !rule.is_live) {
        tell_range(&mut timeline, rule, left, shares_left);
        let amount = rule.draw(&mut timeline.random, left, shares_left);
        left -= amount;
        timeline.send(argv!["RPUSH", POOL, amount]);
        tell(&mut timeline, Report::Share { amount });
    }
    if has_crowd {
        // One person more than there are shares, and one who tries twice.
        let mut crowd: Vec<u32> = (0..=people).collect();
        timeline.random.shuffle_front(&mut crowd, people as usize);
        crowd.insert(people.min(2) as usize, crowd[0]);
        crowd.into_iter().for_each(|person| _ = grab(&mut timeline, rule, name(person)));
        crown(&mut timeline);
    }
    timeline
}

fn tell_range(timeline: &mut Timeline, rule: Rule, left: Fen, shares_left: u32) {
    if shares_left > 1 {
        tell(timeline, Report::Range { most: rule.bound.most(left, shares_left) });
        timeline.continue_command();
    }
}

fn act(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    let has_tried = |name: &String| {
        timeline
            .reports()
            .any(|report| matches!(report, LabReport::RedPacket(Report::Grab { who, .. }) if who == name))
    };
    let who = form.text(&WHO)?.map(String::from).or_else(|| (0..).map(name).find(|name| !has_tried(name)));
    let rule = Rule::read(form)?;
    if matches!(grab(timeline, rule, who.unwrap_or_default()), Grab::Won(_))
        && timeline.peek(argv!["ZCARD", AMOUNTS]).whole() == i64::from(rule.people)
    {
        crown(timeline);
    }
    Ok(())
}

/// Nothing else runs between these commands here. On a shared server they belong in one script.
fn pop(timeline: &mut Timeline, who: &str) -> Grab {
    if timeline.send(argv!["SISMEMBER", GRABBED, who]) == Reply::Int(1) {
        return Grab::Again;
    }
    let share = fen(&timeline.send(argv!["LPOP", POOL]));
    share.inspect(|_| _ = timeline.send(argv!["SADD", GRABBED, who])).map_or(Grab::SoldOut, Grab::Won)
}

fn draw_live(timeline: &mut Timeline, rule: Rule, who: &str) -> Grab {
    let script = argv!["EVAL", rule.script(), 2, STATE, WON, who];
    if timeline.peek(script.clone()).whole() >= 0 {
        let [left, shares_left] =
            ["left", "n"].map(|field| timeline.peek(argv!["HGET", STATE, field]).whole() as u32);
        tell_range(timeline, rule, left, shares_left);
    }
    match timeline.send(script).whole() {
        -1 => Grab::Again,
        ..0 => Grab::SoldOut,
        amount => {
            tell(timeline, Report::Share { amount: amount as Fen });
            timeline.continue_command();
            Grab::Won(amount as Fen)
        }
    }
}

fn grab(timeline: &mut Timeline, rule: Rule, who: String) -> Grab {
    timeline.now += 200;
    let outcome = if rule.is_live { draw_live(timeline, rule, &who) } else { pop(timeline, &who) };
    if let Grab::Won(amount) = outcome {
        timeline.send(argv!["ZADD", AMOUNTS, amount, who]);
    }
    tell(timeline, Report::Grab { who, outcome });
    outcome
}

/// Everyone with the highest amount is crowned.
fn crown(timeline: &mut Timeline) {
    let best = timeline.send(argv!["ZRANGE", AMOUNTS, 0, 0, "REV", "WITHSCORES"]);
    let Some(amount) = best.items().get(1).and_then(fen) else { return };
    let luckiest = timeline
        .send(argv!["ZRANGE", AMOUNTS, amount, amount, "BYSCORE"])
        .items()
        .iter()
        .filter_map(Reply::text)
        .collect();
    tell(timeline, Report::Crown { luckiest, amount });
}

fn fen(reply: &Reply) -> Option<Fen> {
    reply.text()?.parse().ok()
}

fn tell(timeline: &mut Timeline, report: Report) {
    timeline.tell(LabReport::RedPacket(report));
    timeline.end_command();
}
