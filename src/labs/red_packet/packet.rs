//! One packet, from its first draw to its luckiest grab.

use super::rule::{BOUND, CAP, METHOD, PEOPLE, SEED, TOTAL};
use super::verdict;
use crate::engine::Reply;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline, name};
use crate::reports::LabReport;
use crate::reports::red_packet::{AMOUNTS, Fen, Grab, POOL, Report, Rule, STATE};

const WON: &str = "packet:won";
const GRABBED: &str = "packet:grabbed";

const CROWD: Field =
    Field::choice("crowd", "field.crowd", &[("crowd", "choice.crowd"), ("clicks", "packet.my_clicks")]);
const CLICKS: Field = Field { default: "clicks", ..CROWD };
const LIVE: Field = Field { default: "live", ..METHOD };
const WHO: Field = Field::text("who", "field.who");

pub const SPLIT: Scenario = Scenario {
    question: "packet.ask_split",
    controls: &["people", "method"],
    inputs: &[WHO],
    actions: &["action.grab"],
    act,
    ..Scenario::new(
        ["split", "case.split", "about.red-packet"],
        &[TOTAL, PEOPLE, METHOD, BOUND, CAP, CROWD, SEED],
        start,
    )
};
pub const BY_HAND: Scenario = Scenario {
    id: "hand",
    name: "packet.case_hand",
    question: "packet.ask_hand",
    about: "packet.about_hand",
    controls: &["people"],
    settings: &[TOTAL, PEOPLE, LIVE, CAP, CLICKS, SEED],
    hides: |_, id| id == METHOD.id || id == CROWD.id,
    ..SPLIT
};
pub const FREE: Scenario = Scenario {
    id: "free",
    name: "case.free",
    question: "packet.ask_free",
    about: "packet.about_free",
    controls: &["bound", "who"],
    settings: &[
        Field { default: "12", ..TOTAL },
        PEOPLE,
        LIVE,
        Field { default: "inclusive", ..BOUND },
        CAP,
        CLICKS,
        SEED,
    ],
    ..SPLIT
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let rule = Rule::read(form)?;
    let seed = form.whole(&SEED)?;
    let mut timeline = open(rule, seed, None, form.choice(&CROWD) == "crowd");
    timeline.verdict = verdict::of_packet(&timeline, rule, seed);
    Ok(timeline)
}

/// `found` is its number among many, if a search has picked it out.
pub fn open(rule: Rule, seed: u32, found: Option<u32>, has_crowd: bool) -> Timeline {
    let mut timeline = Timeline::for_lab(seed);
    let Rule { total, people, .. } = rule;
    if rule.is_live {
        timeline.load(rule.opening(STATE).into());
    }
    tell(&mut timeline, Report::Start { rule, found, is_by_hand: !has_crowd });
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
        for person in crowd {
            grab(&mut timeline, rule, name(person));
        }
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
    timeline.verdict = verdict::of_packet(timeline, rule, form.whole(&SEED)?);
    Ok(())
}

/// Nothing else runs between these commands here. On a shared server they belong in one script.
fn pop(timeline: &mut Timeline, who: &str) -> Grab {
    if timeline.send(argv!["SISMEMBER", GRABBED, who]) == Reply::Int(1) {
        return Grab::Again;
    }
    let Some(share) = fen(&timeline.send(argv!["LPOP", POOL])) else { return Grab::SoldOut };
    timeline.send(argv!["SADD", GRABBED, who]);
    Grab::Won(share)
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
    let luckiest = timeline.send(argv!["ZRANGE", AMOUNTS, amount, amount, "BYSCORE"]).texts();
    tell(timeline, Report::Crown { luckiest, amount });
}

fn fen(reply: &Reply) -> Option<Fen> {
    reply.text()?.parse().ok()
}

fn tell(timeline: &mut Timeline, report: Report) {
    timeline.tell(LabReport::RedPacket(report));
    timeline.end_command();
}
