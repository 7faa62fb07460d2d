//! A crowd rushes four red packets. Redis is the engine; the queue, the ledger and the nodes' capacity are models.
//!
//! Each experiment adds a part to the system, and runs the same crowd without its repair and with it.

mod front;
mod ledger;
mod one_grab;
mod picture;
mod run;
mod verdict;

use super::faults::{PART, PressedFaults};
use super::{Field, Form, Lab, Press, Refusal, SEED, Scenario, Timeline, Topic};
use run::{Fault, Rush};

const FAIL_SEND: &str = "action.fail_send";
const DUPLICATE: &str = "action.duplicate";
const KILL_CONSUMER: &str = "action.kill_consumer";
const BREAK_GATEWAY: &str = "action.break_gateway";
const STOP_SHARD: &str = "action.stop_shard";

const CROWD: Field = Field::whole("crowd", "field.requests_in_all", "600", 10, 5000);
/// For an experiment that runs twice.
const SMALL_CROWD: Field = Field::whole("crowd", "field.requests_in_all", "600", 10, 1500);
const SHARES: Field = Field::whole("shares", "field.shares", "100", 1, 500);
const SHARDS: Field = Field::whole("shards", "field.shards", "4", 1, 8);
const GATE: Field = Field::whole("gate", "field.gate", "70", 1, 1000);
const CAPACITY: Field = Field::whole("capacity", "field.capacity", "25", 1, 1000);
const FAULTS: Field =
    Field::choice("faults", "field.faults", &[("all", "choice.all_faults"), ("none", "rush.only_clicks")]);
const GUARDS: Field = Field::choice("guards", "field.guards", &[("on", "rush.yes"), ("off", "rush.no")]);

const fn repair(label: &'static str) -> Field {
    Field::choice("repair", label, &[("off", "rush.no"), ("on", "rush.yes")])
}

const fn experiment(
    [id, name, question, about]: [&'static str; 4],
    settings: &'static [Field],
    actions: &'static [&'static str],
) -> Scenario {
    Scenario {
        question,
        controls: &["repair", "crowd"],
        inputs: &[PART],
        actions,
        hides: |form, id| id == PART.id || (id == BREAK_GATEWAY && form.choice(&repair("")) == "off"),
        act,
        ..Scenario::new([id, name, about], settings, start)
    }
}

pub const LAB: Lab = Lab {
    id: "red-packet-rush",
    name: "lab.red-packet-rush",
    topic: Topic::Concurrency,
    original: "main",
    scenarios: &[
        one_grab::SCENARIO,
        experiment(
            ["crowd", "rush.tab_crowd", "rush.ask_crowd", "rush.about_crowd"],
            &[repair("rush.use_gateway"), SMALL_CROWD, SEED],
            &[BREAK_GATEWAY],
        ),
        Scenario {
            controls: &["shards", "crowd"],
            ..experiment(
                ["shards", "rush.tab_shards", "rush.ask_shards", "rush.about_shards"],
                &[SHARDS, SMALL_CROWD, SEED],
                &[STOP_SHARD],
            )
        },
        experiment(
            ["send", "rush.tab_send", "rush.ask_send", "rush.about_send"],
            &[repair("rush.use_outbox"), SMALL_CROWD, SEED],
            &[FAIL_SEND],
        ),
        experiment(
            ["twice", "rush.tab_twice", "rush.ask_twice", "rush.about_twice"],
            &[repair("rush.use_unique_key"), SMALL_CROWD, SEED],
            &[DUPLICATE],
        ),
        experiment(
            ["reconcile", "rush.tab_reconcile", "rush.ask_reconcile", "rush.about_reconcile"],
            &[repair("rush.use_reconciling"), SMALL_CROWD, SEED],
            &[KILL_CONSUMER],
        ),
        Scenario {
            controls: &["guards", "crowd"],
            hides: |_, id| [PART.id, BREAK_GATEWAY, STOP_SHARD].contains(&id),
            ..experiment(
                ["main", "case.free", "rush.ask_free", "rush.about_free"],
                &[CROWD, SHARES, SHARDS, GATE, CAPACITY, FAULTS, GUARDS, SEED],
                &[FAIL_SEND, DUPLICATE, KILL_CONSUMER, BREAK_GATEWAY, STOP_SHARD],
            )
        },
    ],
};

/// What an experiment is about. Each has the parts of those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Gateway,
    Shards,
    Outbox,
    UniqueKey,
    Reconciling,
    Whole,
}

#[derive(Clone, Copy)]
struct Setup {
    stage: Stage,
    seed: u32,
    crowd: u32,
    shares: u32,
    shards: u32,
    /// The requests that the gateway lets through in a tick. `None` if there is no gateway.
    gate: Option<u32>,
    /// The calls that one node can serve in a tick. Each shard has a node.
    capacity: u32,
    has_outbox: bool,
    has_unique_key: bool,
    reconciles: bool,
    /// Those that strike without a press.
    faults: &'static [Fault],
    /// Those that a click can set off.
    actions: &'static [&'static str],
}

impl Setup {
    /// A field that the scenario does not have gives its default.
    fn read(form: &Form, is_repaired: bool) -> Result<Self, Refusal> {
        let is_guarded = form.choice(&GUARDS) == "on";
        let whole = Self {
            stage: Stage::Whole,
            seed: form.whole(&SEED)?,
            crowd: form.whole(form.field(CROWD.id).unwrap_or(&CROWD))?,
            shares: form.whole(&SHARES)?,
            shards: form.whole(&SHARDS)?,
            gate: Some(form.whole(&GATE)?),
            capacity: form.whole(&CAPACITY)?,
            has_outbox: is_guarded,
            has_unique_key: is_guarded,
            reconciles: true,
            faults: &[Fault::FailSends, Fault::DeliverTwice, Fault::KillConsumer],
            actions: form.scenario.actions,
        };
        let quiet = Self { faults: &[], reconciles: false, ..whole };
        Ok(match form.scenario.id {
            "crowd" => {
                let gate = is_repaired.then_some(whole.capacity);
                Self { stage: Stage::Gateway, shards: 1, gate, ..quiet }
            }
            "shards" => {
                let several = if whole.shards > 1 { whole.shards } else { 4 };
                Self { stage: Stage::Shards, shards: if is_repaired { several } else { 1 }, ..quiet }
            }
            "send" => {
                Self { stage: Stage::Outbox, has_outbox: is_repaired, faults: &[Fault::FailSends], ..quiet }
            }
            "twice" => Self {
                stage: Stage::UniqueKey,
                has_unique_key: is_repaired,
                faults: &[Fault::DeliverTwice],
                ..quiet
            },
            "reconcile" => Self {
                stage: Stage::Reconciling,
                reconciles: is_repaired,
                faults: &[Fault::KillConsumer],
                ..quiet
            },
            _ if form.choice(&FAULTS) == "all" => whole,
            _ => Self { faults: &[], ..whole },
        })
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    simulate(form, PressedFaults::default())
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    timeline.job = simulate(form, PressedFaults::after(press, form, timeline))?.job;
    Ok(())
}

fn simulate(form: &Form, faults: PressedFaults) -> Result<Timeline, Refusal> {
    let is_repaired = match form.scenario.id {
        "shards" => form.whole(&SHARDS)? > 1,
        _ => form.choice(&repair("")) == "on",
    };
    let chosen = Setup::read(form, is_repaired)?;
    let other = Setup::read(form, !is_repaired)?;
    Timeline::later(async move |pace| {
        let mut shown = Rush::new(chosen, faults.clone(), true);
        shown.run(&pace).await?;
        if chosen.stage == Stage::Whole {
            shown.timeline.verdict = verdict::of_whole(&shown);
            return Ok(shown.timeline);
        }
        let mut hidden = Rush::new(other, faults, false);
        hidden.run(&pace).await?;
        shown.timeline.verdict =
            if is_repaired { verdict::compare(&hidden, &shown) } else { verdict::compare(&shown, &hidden) };
        Ok(shown.timeline)
    })
}
