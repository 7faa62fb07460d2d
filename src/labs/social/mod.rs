//! What sets are used for: follows, tags, roles, interests and lotteries.

mod blocking;
mod follows;
mod interests;
mod lottery;
mod roles;
mod tags;

use super::slips::{self, Slip, slip};
use super::timeline::argv;
use super::{Field, Lab, Scenario, Timeline, Topic};
use crate::engine::{Argv, Recorder};
use crate::reports::slide::{Body, Panel};
use crate::trace::data::{Combination, Effect};
use crate::words::Say;

const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "social",
    name: "lab.social",
    topic: Topic::Features,
    original: "follows",
    scenarios: &[
        follows::TOUR,
        lottery::SCENARIO,
        tags::SCENARIO,
        roles::SCENARIO,
        interests::SCENARIO,
        blocking::SCENARIO,
        Scenario {
            question: "social.ask_slips",
            ..Scenario::new(["slips", "case.set_slips", "about.slips"], &[], |_| slips::show(&SLIPS))
        },
        follows::FREE,
    ],
};

const SLIPS: [Slip; 4] = [
    slip("slip.member_first", "", "ZADD likes go 0.9 rust 0.7", "ZADD likes 0.9 go 0.7 rust"),
    Slip {
        in_cluster: true,
        ..slip(
            "slip.cross_slot",
            "SADD mei:follows bo\nSADD mei:fans bo\nSADD {mei}:follows bo\nSADD {mei}:fans bo",
            "SINTER mei:follows mei:fans",
            "SINTER {mei}:follows {mei}:fans",
        )
    },
    slip("slip.comment", "", "SADD s a b # x y\nSMEMBERS s", "SADD s a b\nSMEMBERS s"),
    slip("slip.comment_deletes", "SET a precious", "DEL nokey # a\nGET a", "DEL nokey\nGET a"),
];

fn split(words: &str) -> Vec<String> {
    words.split(' ').map(String::from).collect()
}

fn command(line: &str) -> Argv {
    line.split(' ').map(Vec::from).collect()
}

fn members(timeline: &Timeline, key: &str) -> Vec<String> {
    timeline.peek(argv!["SMEMBERS", key]).sorted()
}

/// The Venn diagram of a command such as SINTER, from its recording on a copy of the engine.
fn venn(timeline: &Timeline, title: &dyn Say, argv: &Argv) -> Panel {
    let recorder = Recorder::on();
    let mut copy = timeline.journal.head().clone();
    copy.call_recorded(argv, &recorder);
    for step in recorder.finish(&copy).data.steps {
        if let Effect::Combined(sets) = step.effect {
            // Without its aggregate, only the diagram is drawn and not the sums.
            return Panel::new(title, Body::Venn(Combination { aggregate: None, ..sets }));
        }
    }
    Panel::table(title, &[], Vec::new())
}
