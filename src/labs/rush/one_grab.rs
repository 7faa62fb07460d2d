//! One person and one packet: the way of a single request, and what a second tap does.

use super::front::GRAB;
use super::repair;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, SEED, Scenario, Timeline};
use crate::reports::diagram::{Diagram, Token};
use crate::reports::red_packet::{Bound, Fen, Rule};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, Say, phrase, yuan};

const RULE: Rule = Rule { total: 1000, people: 5, bound: Bound::Safe, is_live: false };
const USER: &str = "mei";
const POOL: &str = "{rp}:pool";
const USERS: &str = "{rp}:users";
const REMEMBERS: Field = repair("rush.use_set");
const TAPS: Field = Field::whole("taps", "rush.taps", "2", 1, 4);

pub const SCENARIO: Scenario = Scenario {
    question: "rush.ask_one",
    controls: &["repair", "taps"],
    ..Scenario::new(["one", "rush.tab_one", "rush.about_one"], &[REMEMBERS, TAPS, SEED], start)
};

/// Where the arrows lead, in the order in which a tap takes them.
#[derive(Clone, Copy)]
enum Leg {
    Takers,
    Pool,
    Wallet,
}

struct Grabs {
    timeline: Timeline,
    remembers: bool,
    tap: u32,
    shares: u32,
    money: Fen,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let taps = form.whole(&TAPS)?;
    let seed = form.whole(&SEED)?;
    let bare = Grabs::run(seed, taps, false);
    let repaired = Grabs::run(seed, taps, true);
    let say =
        |sentence, grabs: &Grabs| phrase!(sentence, taps, shares = grabs.shares, money = yuan(grabs.money));
    let first = if bare.shares > 1 {
        Finding::broken(say("rush.one_bare", &bare))
    } else {
        Finding::not_shown(say("rush.one_tap", &bare), &[("taps", "2")])
    };
    let verdict = vec![first, Finding::sound(say("rush.one_repaired", &repaired))];
    let shown = if form.choice(&REMEMBERS) == "on" { repaired } else { bare };
    Ok(Timeline { verdict, ..shown.timeline })
}

impl Grabs {
    fn run(seed: u32, taps: u32, remembers: bool) -> Self {
        let mut timeline = Timeline::for_lab(seed);
        let mut push = argv!["RPUSH", POOL];
        push.extend(RULE.split(&mut timeline.random).iter().flat_map(|share| argv![share]));
        timeline.send(push);
        let mut grabs = Self { timeline, remembers, tap: 0, shares: 0, money: 0 };
        grabs.present(phrase!("rush.one_start", total = yuan(RULE.total), shares = RULE.people), None);
        for _ in 0..taps {
            grabs.tap();
        }
        grabs
    }

    fn tap(&mut self) {
        self.tap += 1;
        self.timeline.now += 200;
        let tap = self.tap;
        self.present(phrase!("rush.one_taps", tap), Some((Leg::Takers, Mark::Active)));
        if self.remembers && self.timeline.send(argv!["SADD", USERS, USER]).whole() == 0 {
            return self.present(phrase!("rush.one_known", tap), Some((Leg::Takers, Mark::Bad)));
        }
        let sentence = if self.remembers { "rush.one_new" } else { "rush.one_unchecked" };
        self.present(phrase!(sentence, tap), Some((Leg::Pool, Mark::Active)));
        let share = self.timeline.send(argv!["EVAL", GRAB, 2, POOL, "{rp}:won", USER]).whole() as Fen;
        self.shares += 1;
        self.money += share;
        let sentence = if self.shares > 1 { "rush.one_wins_again" } else { "rush.one_wins" };
        self.present(
            phrase!(sentence, share = yuan(share)),
            Some((Leg::Wallet, Mark::verdict(self.shares == 1))),
        );
    }

    fn present(&mut self, sentence: Phrase, request: Option<(Leg, Mark)>) {
        let mut diagram = Diagram::default();
        let left = self.timeline.peek(argv!["LLEN", POOL]).whole();
        diagram
            .part("user", (0.0, 0.0), &phrase!("rush.mei"), Mark::Plain)
            .detail(&phrase!("rush.tap_count", count = self.tap));
        let (check, mark) = match request {
            Some((Leg::Takers, Mark::Bad)) => ("rush.turned_back", Mark::Answer),
            _ if self.remembers => ("rush.redis_set", Mark::Plain),
            _ => ("rush.unchecked", Mark::Faint),
        };
        diagram.part("set", (1.0, 0.0), &phrase!("rush.been_here"), mark).detail(&phrase!(check));
        let pool = diagram.part("pool", (2.0, 0.0), &phrase!("rush.packet"), Mark::Plain);
        pool.detail(&phrase!("rush.left", left)).gauge = Some(left as f32 / RULE.people as f32);
        let mark = Mark::verdict(self.shares == 1).when(self.shares > 0);
        diagram.part("wallet", (3.0, 0.0), &phrase!("rush.wallet"), mark).detail(&yuan(self.money));
        for (from, to) in [("user", "set"), ("set", "pool"), ("pool", "wallet")] {
            diagram.link(from, to, None, Mark::Plain);
        }
        let mut line = usize::MAX;
        if let Some((leg, mark)) = request {
            diagram.tokens.push(Token { id: self.tap.to_string(), link: leg as usize, share: 0.45, mark });
            line = usize::from(matches!(leg, Leg::Wallet));
        }

        let key = |name, title| {
            let panel = self.timeline.key_panel(name, Vec::new());
            Panel { title: phrase!(title, key = name).arg(), ..panel }
        };
        let mut panels = vec![Panel::new(&"", Body::Diagram(diagram)).at(Spot::Across)];
        panels.push(key(POOL, "rush.pool_key"));
        if self.remembers {
            panels.push(key(USERS, "rush.users_key"));
        }
        self.timeline.present(sentence, ("code.one_grab", line), panels);
    }
}
