//! Money that stays in a packet: through a stale count, or because too few came.

use super::rule::{CAP, PEOPLE, SEED, TOTAL};
use crate::engine::{Millis, Reply};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::red_packet::{CutBar, Fen, POOL, Rule};
use crate::reports::slide::{Amount, Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Arg, Phrase, phrase, yuan};

const DAY: Millis = 86_400_000;
const TAKERS: Field = Field::whole("takers", "field.takers", "4", 0, 100);

pub const STALE: Scenario = Scenario {
    question: "stale.ask",
    controls: &["people"],
    ..Scenario::new(
        ["stale", "case.stale", "about.stale"],
        &[TOTAL, Field { default: "10", ..PEOPLE }, CAP, SEED],
        stale,
    )
};
pub const REFUND: Scenario = Scenario {
    question: "refund.ask",
    controls: &["people", "takers"],
    ..Scenario::new(["refund", "case.refund", "about.refund"], &[TOTAL, PEOPLE, TAKERS, CAP, SEED], refund)
};

const STALE_CODE: &str = "code.stale_count";

/// One of the two packets that the same people grab.
struct Side {
    key: &'static str,
    title: &'static str,
    /// The callers pass the number of shares that they saw before anyone had grabbed.
    is_stale: bool,
    won: Vec<Fen>,
}

impl Side {
    fn grab(&mut self, timeline: &mut Timeline, rule: Rule, who: &str) {
        let mut call = argv!["EVAL", rule.script(), 2, self.key, format!("{}:won", self.key), who];
        if self.is_stale {
            call.extend(argv![rule.people]);
        }
        self.won.push(timeline.send(call).whole() as Fen);
    }

    fn left(&self, timeline: &Timeline) -> Fen {
        timeline.peek(argv!["HGET", self.key, "left"]).whole() as Fen
    }

    fn panels(&self, timeline: &Timeline, rule: Rule) -> [Panel; 2] {
        let is_latest = |nth: usize| nth + 1 == self.won.len();
        let mut shares = Vec::new();
        for (nth, share) in self.won.iter().enumerate() {
            shares.push((*share, Mark::Good.when(is_latest(nth))));
        }
        let left = self.left(timeline);
        let is_stranded = left > 0 && self.won.len() == rule.people as usize;
        if is_stranded {
            shares.push((left, Mark::Bad));
        }
        let bar = CutBar { name: Arg::Text(String::new()), total: rule.total, shares };
        let mut money = Panel::new(&phrase!(self.title), Body::Cuts(vec![bar]));
        // With one share, the count cannot be stale.
        money.is_sound = Some(!self.is_stale).filter(|_| rule.people > 1);
        let hash = timeline.shown_key(self.key, vec![("left".into(), Mark::Active.when(is_stranded))]);
        [money, Panel::new(&phrase!("stale.hash", key = self.key), Body::Key(hash)).at(Spot::Below)]
    }
}

fn stale(form: &Form) -> Result<Timeline, Refusal> {
    let rule = Rule::read(form)?;
    let people = rule.people;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut stale = Side { key: "stale", title: "stale.passed", is_stale: true, won: Vec::new() };
    let mut fresh = Side { key: "fresh", title: "stale.read", is_stale: false, won: Vec::new() };
    timeline.load([rule.opening(stale.key), rule.opening(fresh.key)].concat());
    for number in 0..people {
        let who = name(number);
        stale.grab(&mut timeline, rule, &who);
        fresh.grab(&mut timeline, rule, &who);
        let n = people - number;
        let sentence = match number {
            0 => phrase!("stale.first", who, people),
            _ if n == 1 => phrase!("stale.end", who, people, left = yuan(stale.left(&timeline))),
            _ => phrase!("stale.grab", who, people, n),
        };
        let panels = [stale.panels(&timeline, rule), fresh.panels(&timeline, rule)].concat();
        timeline.present(sentence, (STALE_CODE, 0), panels);
    }
    let first = match stale.left(&timeline) {
        0 => Finding::not_shown(phrase!("stale.alone"), &[("people", "10"), ("total", "10000")]),
        left => Finding::broken(phrase!("stale.stranded", left = yuan(left), total = yuan(rule.total))),
    };
    let paid = yuan(rule.total - fresh.left(&timeline));
    timeline.verdict = vec![first, Finding::sound(phrase!("stale.all_paid", paid))];
    Ok(timeline)
}

const REFUND_CODE: &str = "code.refund";
const TAKE_BACK: &str = "if redis.call('ZREM', KEYS[1], ARGV[1]) == 0 then return {} end
local rest = redis.call('LRANGE', KEYS[2], 0, -1)
redis.call('DEL', KEYS[2])
return rest";

const EXPIRING_POOL: &str = "expiring:pool";

fn refund(form: &Form) -> Result<Timeline, Refusal> {
    let rule = Rule::read(form)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let takers = form.whole(&TAKERS)?.min(rule.people);
    let start = timeline.now;
    let shares = rule.split(&mut timeline.random);
    for pool in [EXPIRING_POOL, POOL] {
        let mut push = argv!["RPUSH", pool];
        push.extend(shares.iter().flat_map(|share| argv![share]));
        timeline.send(push);
    }
    timeline.send(argv!["EXPIRE", EXPIRING_POOL, DAY / 1000]);
    timeline.send(argv!["ZADD", "due", start + DAY, "packet"]);
    let mut books = Books { total: rule.total, paid: 0, refunded: 0, has_leftovers: takers < rule.people };
    books.present(&mut timeline, phrase!("refund.start", total = yuan(rule.total), people = rule.people), 0);

    for number in 0..takers {
        timeline.now += 60_000;
        timeline.send(argv!["LPOP", EXPIRING_POOL]);
        let share = timeline.send(argv!["LPOP", POOL]).whole() as Fen;
        books.paid += share;
        books.present(&mut timeline, phrase!("refund.grab", who = name(number), share = yuan(share)), 1);
    }

    timeline.now = start + DAY + 1;
    timeline.send(argv!["ZRANGE", "due", "-inf", timeline.now, "BYSCORE"]);
    let lost = rule.total - books.paid - sum(&timeline.peek(argv!["LRANGE", EXPIRING_POOL, 0, -1]));
    let sentence = if lost > 0 { "refund.day" } else { "refund.day_empty" };
    books.present(&mut timeline, phrase!(sentence, rest = yuan(lost)), 2);
    for sentence in ["refund.back", "refund.twice"] {
        let rest = sum(&timeline.send(argv!["EVAL", TAKE_BACK, 2, "due", POOL, "packet"]));
        books.refunded += rest;
        books.present(&mut timeline, phrase!(sentence, rest = yuan(rest)), 3);
    }

    let first = match lost {
        0 => Finding::not_shown(phrase!("refund.all_taken"), &[("takers", "0")]),
        _ => Finding::broken(phrase!("refund.lost", lost = yuan(lost))),
    };
    timeline.verdict =
        vec![first, Finding::sound(phrase!("refund.returned", refunded = yuan(books.refunded)))];
    Ok(timeline)
}

fn sum(shares: &Reply) -> Fen {
    shares.items().iter().map(|share| share.whole() as Fen).sum()
}

/// Where a packet's money has gone.
struct Books {
    total: Fen,
    paid: Fen,
    refunded: Fen,
    has_leftovers: bool,
}

impl Books {
    fn present(&self, timeline: &mut Timeline, sentence: Phrase, line: usize) {
        let mut panels = Vec::new();
        for (pool, title, refunded) in
            [(EXPIRING_POOL, "refund.expiring", 0), (POOL, "refund.scheduled", self.refunded)]
        {
            let unclaimed = sum(&timeline.peek(argv!["LRANGE", pool, 0, -1]));
            let part = |name, fen: Fen, mark| Amount::new(&phrase!(name), fen.into(), &yuan(fen), mark);
            let parts = vec![
                part("money.paid", self.paid, Mark::Good),
                part("money.unclaimed", unclaimed, Mark::Plain),
                part("money.refunded", refunded, Mark::Answer),
                part("money.missing", self.total - self.paid - unclaimed - refunded, Mark::Bad),
            ];
            let mut money = Panel::new(&phrase!(title), Body::Stack(parts));
            money.is_sound = Some(pool == POOL).filter(|_| self.has_leftovers);
            let list = Body::Key(timeline.shown_key(pool, Vec::new()));
            panels.extend([money, Panel::new(&phrase!("refund.list", key = pool), list).at(Spot::Below)]);
        }
        timeline.present(sentence, (REFUND_CODE, line), panels);
    }
}
