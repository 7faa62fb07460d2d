//! A user's rights are the union of their roles. A stored union is a copy, and goes stale.

use super::{command, members, split, venn};
use crate::engine::Argv;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::network::Network;
use crate::reports::slide::{Body, Mark, Panel};
use crate::reports::verdict::Finding;
use crate::words::phrase;

const LOST: Field = Field::choice("role", "social.lost_role", &[("editor", ""), ("reader", "")]);

pub const SCENARIO: Scenario = Scenario {
    question: "social.ask_roles",
    controls: &["role"],
    ..Scenario::new(["roles", "case.roles", "about.roles"], &[LOST], start)
};

const CODE: &str = "code.roles";
const SETUP: [&str; 4] = [
    "SADD role:reader read comment",
    "SADD role:editor read edit publish",
    "SADD role:admin read ban configure",
    "SADD mei:roles reader editor",
];
/// In an order in which few arrows cross.
const RIGHTS: &str = "comment edit publish read ban configure";

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Look,
    Store,
    Revoke,
    StoreAgain,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let role = form.choice(&LOST);
    let right = if role == "editor" { "publish" } else { "comment" };
    let mut timeline = Timeline::for_lab(1);
    timeline.load(SETUP.map(command).into());
    for step in [Step::Look, Step::Store, Step::Revoke, Step::StoreAgain] {
        if step == Step::Revoke {
            timeline.send(argv!["SREM", "mei:roles", role]);
        }
        let roles = timeline.send(argv!["SMEMBERS", "mei:roles"]).sorted();
        let keys: Argv = roles.iter().map(|role| format!("role:{role}").into_bytes()).collect();
        let union = [argv!["SUNION"], keys.clone()].concat();
        if matches!(step, Step::Store | Step::StoreAgain) {
            timeline.send([argv!["SUNIONSTORE", "mei:may"], keys].concat());
        }
        let may = timeline.send(argv!["SISMEMBER", "mei:may", right]).whole() == 1;
        let allowed = timeline.peek(union.clone()).sorted();
        let stored = members(&timeline, "mei:may");
        let stale: Vec<String> = stored.iter().filter(|right| !allowed.contains(right)).cloned().collect();

        let mark = |right: &String| {
            if stale.contains(right) { Mark::Bad } else { Mark::Answer.when(allowed.contains(right)) }
        };
        let beside = if step == Step::Look {
            venn(&timeline, &phrase!("social.her_rights"), &union)
        } else {
            let key = timeline
                .shown_key("mei:may", stale.iter().map(|right| (right.clone(), Mark::Active)).collect());
            Panel::new(&phrase!("social.stored_rights"), Body::Key(key)).sound(stale.is_empty())
        };
        let panels = vec![
            Panel::new(&phrase!("social.role_arrows"), Body::Network(network(&timeline, &roles, &mark))),
            beside,
        ];
        let (words, line) = match step {
            Step::Look => ("social.roles", 0),
            Step::Store => ("social.granted", 1),
            Step::Revoke => ("social.revoked", 3),
            Step::StoreAgain => ("social.rebuilt", 1),
        };
        let may = phrase!(if may { "social.yes" } else { "social.no" });
        timeline.present(phrase!(words, may, role, right, count = stored.len()), (CODE, line), panels);
        match step {
            Step::Revoke => timeline.verdict.push(Finding::broken(phrase!(
                "social.stale_rights",
                role,
                count = stale.len(),
                rights = stale.join(", ")
            ))),
            Step::StoreAgain => timeline.verdict.push(Finding::sound(phrase!(
                "social.fresh_rights",
                count = stored.len(),
                rights = stored.join(", ")
            ))),
            Step::Look | Step::Store => {}
        }
    }
    Ok(timeline)
}

fn network(timeline: &Timeline, own_roles: &[String], mark_right: &dyn Fn(&String) -> Mark) -> Network {
    let mut network = Network::default();
    let roles = split("reader editor admin");
    network.row(&split("mei"), &|_| Mark::Active);
    network.row(&roles, &|role| Mark::Active.when(own_roles.contains(role)));
    network.row(&split(RIGHTS), mark_right);
    for role in &roles {
        let is_own = own_roles.contains(role);
        if is_own {
            network.arrow("mei", role, Mark::Active);
        }
        for right in members(timeline, &format!("role:{role}")) {
            network.arrow(role, &right, if is_own { Mark::Answer } else { Mark::Faint });
        }
    }
    network
}
