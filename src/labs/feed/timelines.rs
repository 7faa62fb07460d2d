//! Friends and a star post, and Ana opens her feed: what that costs by push, by pull and by both.

use super::delivery::{AUTHOR, MANY_READS, OPEN, PUBLISH, introduce, open, publish};
use super::network::{Design, Network, POPULAR, STAR, friend};
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

const DESIGN: Field = Field::choice(
    "design",
    "feed.design",
    &[("push", "feed.push"), ("pull", "feed.pull"), ("mixed", "feed.mixed")],
);
const MIXED_DESIGN: Field = Field { default: "mixed", ..DESIGN };
const FANS: Field = Field::whole("fans", "feed.fans", "1000", 3, 3000);
const FRIENDS: Field = Field::whole("friends", "feed.friends", "20", 2, 100);

pub const PUSH: Scenario = Scenario {
    question: "feed.ask_push",
    controls: &["design", "fans"],
    inputs: &[AUTHOR],
    actions: &[PUBLISH, OPEN],
    hides: |_, id| [AUTHOR.id, PUBLISH, OPEN].contains(&id),
    act,
    ..Scenario::new(["push", "feed.case_push", "feed.about_push"], &[DESIGN, FANS, FRIENDS], start)
};
pub const PULL: Scenario = Scenario {
    id: "pull",
    name: "feed.case_pull",
    question: "feed.ask_pull",
    about: "feed.about_pull",
    controls: &["design", "friends"],
    settings: &[Field { default: "pull", ..DESIGN }, FANS, FRIENDS],
    ..PUSH
};
pub const MIXED: Scenario = Scenario {
    id: "mixed",
    name: "feed.case_mixed",
    question: "feed.ask_mixed",
    about: "feed.about_mixed",
    settings: &[MIXED_DESIGN, FANS, FRIENDS],
    ..PUSH
};
pub const FREE: Scenario =
    Scenario { id: "free", name: "case.free", question: "feed.ask_free", about: "feed.about_free", ..MIXED };

/// In sorted sets written or read.
#[derive(Clone, Copy)]
struct Cost {
    /// For the star's post.
    writes: usize,
    /// For Ana's feed.
    reads: usize,
}

fn network(form: &Form) -> Result<Network, Refusal> {
    let design = match form.choice(&DESIGN) {
        "push" => Design::Push,
        "pull" => Design::Pull,
        _ => Design::Mixed,
    };
    Ok(Network { design, fans: form.whole(&FANS)?, friends: form.whole(&FRIENDS)? })
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let network = network(form)?;
    let mut timeline = Timeline::for_lab(1);
    network.set_up(&mut timeline);
    introduce(&mut timeline, network);
    for author in [&friend(0), STAR, &friend(1)] {
        publish(&mut timeline, network, author);
    }
    open(&mut timeline, network);
    timeline.verdict = verdict(network, form.scenario.id);
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    match press.action {
        PUBLISH => publish(timeline, network(form)?, form.choice(&AUTHOR)),
        _ => open(timeline, network(form)?),
    }
    Ok(())
}

/// Runs the star's post and Ana's reading on a timeline of their own.
fn cost(network: Network) -> Cost {
    let mut timeline = Timeline::for_lab(1);
    network.set_up(&mut timeline);
    let writes = 1 + network.publish(&mut timeline, STAR).copies;
    Cost { writes, reads: network.read(&mut timeline).keys.len() }
}

fn verdict(network: Network, scenario: &str) -> Vec<Finding> {
    let cost_of = |design| cost(Network { design, ..network });
    let say = |key, cost: Cost| phrase!(key, writes = grouped(cost.writes as u64), reads = cost.reads);
    if scenario == FREE.id {
        let own = cost(network);
        return vec![Finding::fact(say("feed.write_cost", own)), Finding::fact(say("feed.read_cost", own))];
    }
    let push = cost_of(Design::Push);
    let pull = cost_of(Design::Pull);
    let is_popular = i64::from(network.fans) >= POPULAR;
    let few_fans = Finding::not_shown(say("feed.few_fans", push), &[("fans", "1000")]);
    match scenario {
        "push" => vec![
            if is_popular { Finding::broken(say("feed.push_writes", push)) } else { few_fans },
            Finding::sound(say("feed.pull_writes", pull)),
        ],
        "pull" => vec![
            if pull.reads >= MANY_READS {
                Finding::broken(say("feed.pull_reads", pull))
            } else {
                Finding::not_shown(say("feed.few_friends", pull), &[("friends", "50")])
            },
            Finding::sound(say("feed.push_reads", push)),
        ],
        _ => {
            let alone = say("feed.each_alone", Cost { writes: push.writes, reads: pull.reads });
            vec![
                if is_popular { Finding::broken(alone) } else { few_fans },
                Finding::sound(say("feed.mixed_cost", cost_of(Design::Mixed))),
            ]
        }
    }
}
