//! A crowd rushes four red packets. Redis is the engine; the queue, the ledger and the nodes' capacity are models.

mod front;
mod ledger;

use super::faults::PressedFaults;
use super::{Field, Form, Lab, Press, Refusal, Scenario, Timeline};
use crate::reports::red_packet::Fen;
use crate::reports::slide::{Amount, Body, Mark, Panel, Series, Spot, row};
use crate::words::{Phrase, grouped, phrase};
use front::{Front, PACKETS, TOTAL};
use ledger::{Fault, Ledger};

const TICK_MILLIS: i64 = 100;
const RUSH_TICKS: u32 = 12;
const MAX_TICKS: u32 = 60;
const ACTIONS: [&str; 3] = ["action.fail_send", "action.duplicate", "action.kill_consumer"];
/// Each action's fault, and the tick at which it strikes if the set-up has all faults.
const SCHEDULE: [(Fault, u32); 3] =
    [(Fault::FailSends, 2), (Fault::DeliverTwice, 4), (Fault::KillConsumer, 5)];

const CROWD: Field = Field::whole("crowd", "field.requests_in_all", "600", 10, 5000);
const SHARES: Field = Field::whole("shares", "field.shares", "100", 1, 500);
const SHARDS: Field = Field::whole("shards", "field.shards", "4", 1, 8);
const GATE: Field = Field::whole("gate", "field.gate", "70", 1, 1000);
const CAPACITY: Field = Field::whole("capacity", "field.capacity", "25", 1, 1000);
const FAULTS: Field =
    Field::choice("faults", "field.faults", &[("all", "choice.all_faults"), ("none", "choice.clicks")]);
const GUARDS: Field =
    Field::choice("guards", "field.guards", &[("on", "choice.present"), ("off", "choice.missing")]);
const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "red-packet-rush",
    name: "lab.red-packet-rush",
    about: "about.red-packet-rush",
    scenarios: &[Scenario {
        actions: &ACTIONS,
        act,
        ..Scenario::new(
            ["main", "lab.red-packet-rush", "about.rush_models"],
            &[CROWD, SHARES, SHARDS, GATE, CAPACITY, FAULTS, GUARDS, SEED],
            start,
        )
    }],
};

const CODE: &str = "code.rush";

struct Rush {
    front: Front,
    ledger: Ledger,
    refunded: Fen,
    backlog: Vec<(f64, f64)>,
    /// The fault that has just been pressed, and the hits that were ordered before it.
    pressed: Option<(Fault, usize)>,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    simulate(form, PressedFaults::default())
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    timeline.job = simulate(form, PressedFaults::after(press, timeline))?.job;
    Ok(())
}

fn simulate(form: &Form, faults: PressedFaults) -> Result<Timeline, Refusal> {
    let crowd = form.whole(&CROWD)?;
    let has_faults = form.choice(&FAULTS) == "all";
    let mut timeline = Timeline::with_faults(form.whole(&SEED)?, faults);
    let front = Front::new(
        &mut timeline,
        form.whole(&SHARES)?,
        form.whole(&SHARDS)?,
        form.whole(&GATE)?,
        form.whole(&CAPACITY)?,
    );
    let ledger = Ledger::new(form.choice(&GUARDS) == "on", (form.whole(&SHARES)? / 8).max(2));
    let mut rush = Rush { front, ledger, refunded: 0, backlog: Vec::new(), pressed: None };
    Timeline::later(async move |pace| {
        rush.present(
            &mut timeline,
            phrase!(
                "rush.start",
                packets = PACKETS,
                shares = rush.front.shares,
                shards = rush.front.load.len()
            ),
            1,
        );
        let weight = |tick: u32| u64::from(RUSH_TICKS.saturating_sub(tick)).pow(2);
        for tick in 0..MAX_TICKS {
            timeline.now += TICK_MILLIS;
            rush.strike(&mut timeline, tick, has_faults);
            // The crowd thins out: what has yet to come falls with the square of the time that is left.
            let to_come = |tick| (u64::from(crowd) * weight(tick) / weight(0)) as u32;
            let arrivals = to_come(tick) - to_come(tick + 1);
            let before = rush.front.funnel;
            let paid_before = rush.ledger.rows.len();
            rush.front.begin_tick(arrivals);
            for nth in 0..arrivals {
                if let Some(win) = rush.front.request(&mut timeline, tick) {
                    rush.ledger.send(win, tick);
                }
                if nth % 50 == 0 && !pace.pause(1.0 - to_come(tick) as f32 / crowd as f32).await {
                    return Err(phrase!("refusal.cancelled"));
                }
            }
            rush.ledger.consume(tick);
            rush.backlog.push((f64::from(tick + 1) / 10.0, rush.ledger.backlog() as f64));
            let [_, _, passed, _, served, won] =
                std::array::from_fn(|nth| rush.front.funnel[nth] - before[nth]);
            let written = rush.ledger.rows.len() - paid_before;
            let sentence = match arrivals {
                0 => "rush.drains",
                _ if rush.front.is_shedding => "rush.sheds",
                _ => "rush.tick",
            };
            let sentence = phrase!(
                sentence,
                millis = (tick + 1) * 100,
                arrivals,
                passed,
                served,
                won,
                written,
                backlog = rush.ledger.backlog()
            );
            rush.present(&mut timeline, sentence, if arrivals > 0 { 1 } else { 4 });
            if tick >= RUSH_TICKS && rush.ledger.backlog() == 0 {
                break;
            }
        }
        if rush.has_pressed_in_vain() {
            timeline.notice = Some(phrase!("notice.no_message"));
        }
        let wins = rush.front.wins(&mut timeline);
        let (added, removed) = rush.ledger.reconcile(wins);
        rush.present(&mut timeline, phrase!("rush.reconciled", added, removed), 5);
        timeline.now += 86_400_000;
        let (refunded, keys) = rush.front.archive(&mut timeline);
        rush.refunded = refunded;
        rush.present(&mut timeline, phrase!("rush.archived", refunded = grouped(refunded), keys), 6);
        Ok(timeline)
    })
}

impl Rush {
    /// Starts the faults of this tick: those that were pressed, and those of the set-up.
    fn strike(&mut self, timeline: &mut Timeline, tick: u32, has_faults: bool) {
        let due = timeline.due_faults();
        for (action, (fault, scheduled_tick)) in ACTIONS.into_iter().zip(SCHEDULE) {
            let is_scheduled = has_faults && tick == scheduled_tick;
            if due.is_newest(action) {
                timeline.notice = due.repeat_notice(action, is_scheduled);
                self.pressed = self.ledger.hits(fault).map(|hits| (fault, hits.ordered));
            }
            if due.contains(action) || is_scheduled {
                let sentence = self.ledger.strike(fault, tick);
                self.present(timeline, sentence, if fault == Fault::FailSends { 3 } else { 4 });
            }
        }
    }

    fn has_pressed_in_vain(&self) -> bool {
        let Some((fault, ordered_before)) = self.pressed else { return false };
        self.ledger.hits(fault).is_some_and(|hits| hits.done <= ordered_before)
    }

    fn present(&self, timeline: &mut Timeline, sentence: Phrase, line: usize) {
        let front = &self.front;
        let ledger = &self.ledger;
        let stock = self.front.stock(timeline);
        let parts = [
            ("money.paid", ledger.paid(), Mark::Good),
            ("money.in_flight", ledger.in_flight(), Mark::Active),
            ("money.unclaimed", stock.iter().map(|(_, fen)| fen).sum(), Mark::Plain),
            ("money.refunded", self.refunded, Mark::Answer),
        ];
        let sum = parts.iter().map(|(_, fen, _)| fen).sum::<Fen>();
        let total = PACKETS * TOTAL;
        let title = phrase!(
            if sum == total { "rush.balanced" } else { "rush.unbalanced" },
            total = grouped(total),
            sum = grouped(sum)
        );
        let money = Panel::new(
            &title,
            Body::Stack(parts.map(|(name, fen, mark)| Amount::count(name, fen, mark)).into()),
        )
        .sound(sum == total);
        let stages = [
            "rush.requests",
            "rush.past_gate",
            "rush.not_listed",
            "rush.first_try",
            "rush.served",
            "rush.won",
        ];
        let funnel = stages
            .into_iter()
            .zip(front.funnel)
            .map(|(name, count)| Amount::count(name, count, Mark::Good.when(name == "rush.won")));
        let shards = front.load.iter().zip(&stock).enumerate().map(|(shard, (load, (left, _)))| {
            let mark = if *load > front.capacity { Mark::Bad } else { Mark::Active };
            Amount::new(&format!("#{shard}"), (*load).into(), &phrase!("rush.shard", load, left), mark)
        });
        let capacity = Amount::count("rush.capacity", front.capacity, Mark::Faint);
        let counters = [
            ("rush.fallbacks", front.fallbacks as usize),
            ("rush.shed", front.shed as usize),
            ("rush.outbox", ledger.outbox.len()),
            ("rush.retries", ledger.retries),
            ("rush.dead_letters", ledger.dead_letters.len()),
            ("rush.repeats", ledger.repeats),
        ];
        let mut rows: Vec<_> = counters.map(|(name, count)| row![Mark::Plain; phrase!(name), count]).into();
        rows.extend([0, 1].map(|part| row![Mark::Bad.when(ledger.is_down(part)); phrase!("rush.ledger", part), ledger.rows.iter().filter(|win| win.part() == part).count()]));
        let x = (phrase!("axis.seconds"), (self.backlog.len().max(1).div_ceil(20) * 2) as f64);
        let panels = vec![
            money.at(Spot::Across),
            Panel::new(&phrase!("rush.funnel"), Body::Bars(funnel.collect())),
            Panel::new(&phrase!("rush.shards"), Body::Bars(shards.chain([capacity]).collect())),
            Panel::chart(
                phrase!("rush.backlog"),
                x,
                vec![Series::line(&phrase!("rush.messages"), Mark::Active, &self.backlog)],
            ),
            Panel::table(&phrase!("rush.counters"), &[], rows),
        ];
        timeline.present(sentence, (CODE, line), panels);
    }
}
