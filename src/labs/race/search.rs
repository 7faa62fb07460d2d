//! Every schedule, depth first. What can follow a state is summed up once, however the state is reached.

use std::collections::BTreeMap;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Refusal;
use super::client::History;
use super::world::{MAX_CLIENTS, State, World};
use crate::engine::Reply;
use crate::reports::race::{Choice, Report};

/// Turns taken, in all and between two pauses.
const MAX_TURNS: u32 = 3_000_000;
const SLICE: u32 = 40;
const TRIAL_STATES: usize = 20_000;
const MAX_REMEMBERED: usize = 300_000;
/// So that a crash only decides between schedules with as many pre-emptions.
const PRE_EMPTION_COST: u16 = 2;

struct Schedule {
    cost: u16,
    first: Choice,
    rest: Option<Rc<Schedule>>,
}

#[derive(Clone, Default)]
struct Summary {
    report: Report,
    /// The cheapest failing schedule that starts with each client.
    cheapest: [Option<Rc<Schedule>>; MAX_CLIENTS],
}

type Key = (u128, [History; MAX_CLIENTS], Option<usize>);

struct Visit {
    key: Option<Key>,
    /// The last choice takes it.
    state: Option<State>,
    /// The turn that led here, and whether that client could go on.
    turn: Choice,
    could_go_on: bool,
    choices: SmallVec<[Choice; MAX_CLIENTS]>,
    tried: usize,
    summary: Summary,
}

pub struct Search {
    stack: Vec<Visit>,
    remembered: BTreeMap<Key, Rc<Summary>>,
    has_met: bool,
    turns: u32,
}

impl Visit {
    fn new(world: &World, state: State, turn: Choice) -> Result<Self, Refusal> {
        let may_crash = world.may_crash && state.crashed.is_none();
        let mut choices = SmallVec::new();
        for client in (0..world.clients.len()).filter(|client| world.can_go(&state, *client)) {
            choices.push(Choice { client, crashes: false });
            choices.extend(may_crash.then_some(Choice { client, crashes: true }));
        }
        let could_go_on = world.can_go(&state, turn.client);
        let (state, summary) =
            if choices.is_empty() { (None, judge(world, state)?) } else { (Some(state), Summary::default()) };
        Ok(Self { key: None, could_go_on, state, turn, choices, tried: 0, summary })
    }

    fn add(&mut self, turn: Choice, could_go_on: bool, after: &Summary) {
        let report = &mut self.summary.report;
        report.schedules += after.report.schedules;
        report.failing += after.report.failing;
        report.with_error += after.report.with_error;
        report.with_only_errors += after.report.with_only_errors;
        report.has_stuck |= after.report.has_stuck;
        if after.report.failing == 0.0 {
            return;
        }
        let priced = |rest: &Rc<Schedule>| {
            rest.cost + PRE_EMPTION_COST * u16::from(could_go_on && rest.first.client != turn.client)
        };
        let rest = after.cheapest.iter().flatten().min_by_key(|rest| priced(rest));
        let cost = rest.map_or(0, priced) + u16::from(turn.crashes);
        let best = &mut self.summary.cheapest[turn.client];
        if best.as_ref().is_none_or(|best| cost < best.cost) {
            *best = Some(Rc::new(Schedule { cost, first: turn, rest: rest.cloned() }));
        }
    }
}

impl Search {
    pub fn new(world: &World) -> Result<Self, Refusal> {
        let root = Visit::new(world, world.start.clone(), Choice { client: 0, crashes: false })?;
        Ok(Self { stack: vec![root], remembered: BTreeMap::new(), has_met: false, turns: 0 })
    }

    /// One slice. False once there is no more to do.
    pub fn work(&mut self, world: &mut World) -> Result<bool, Refusal> {
        for _ in 0..SLICE {
            let is_root = self.stack.len() == 1;
            let Some(visit) = self.stack.last_mut() else { return Ok(false) };
            let Some(&turn) = visit.choices.get(visit.tried) else {
                if is_root {
                    return Ok(false);
                }
                self.leave();
                continue;
            };
            visit.tried += 1;
            self.turns += 1;
            let state =
                if visit.tried == visit.choices.len() { visit.state.take() } else { visit.state.clone() };
            let Some(mut state) = state else { continue };
            world.call(&mut state, turn.client)?;
            if turn.crashes && !world.can_go(&state, turn.client) {
                continue;
            } else if turn.crashes {
                state.crash(turn);
            }
            let mut next = Visit::new(world, state, turn)?;
            // Hashing is worth it only before a choice, and only while schedules are seen to meet.
            let may_meet = next.choices.len() > 1 && (self.has_met || self.remembered.len() < TRIAL_STATES);
            next.key = next
                .state
                .as_ref()
                .filter(|_| may_meet)
                .map(|state| (state.engine.fingerprint(), state.histories, state.crashed));
            match next.key.and_then(|key| self.remembered.get(&key)) {
                Some(known) => {
                    visit.add(turn, next.could_go_on, known);
                    self.has_met = true;
                }
                None => self.stack.push(next),
            }
        }
        Ok(self.turns < MAX_TURNS)
    }

    fn leave(&mut self) {
        let Some((visit, parent)) = self.stack.pop().zip(self.stack.last_mut()) else { return };
        parent.add(visit.turn, visit.could_go_on, &visit.summary);
        if let Some(key) = visit.key.filter(|_| self.remembered.len() < MAX_REMEMBERED) {
            self.remembered.insert(key, Rc::new(visit.summary));
        }
    }

    /// As if all choices at a state had equally much behind them.
    pub fn done(&self) -> f32 {
        let by_choices = self.stack.iter().rev().fold(0.0, |inner, visit| {
            (visit.tried.max(1) as f32 - 1.0 + inner) / visit.choices.len().max(1) as f32
        });
        by_choices.max(self.turns as f32 / MAX_TURNS as f32)
    }

    /// With the failing schedule that has the fewest pre-emptions, if any fails.
    pub fn finish(mut self) -> (Report, Vec<Choice>) {
        let is_cut_short = self.stack.iter().any(|visit| visit.tried < visit.choices.len());
        while self.stack.len() > 1 {
            self.leave();
        }
        let summary = &self.stack[0].summary;
        let cheapest = summary.cheapest.iter().flatten().min_by_key(|schedule| schedule.cost);
        let schedule =
            std::iter::successors(cheapest, |schedule| schedule.rest.as_ref()).map(|schedule| schedule.first);
        (Report { is_cut_short, ..summary.report }, schedule.collect())
    }
}

/// Sums up the one schedule that has ended in this state.
fn judge(world: &World, state: State) -> Result<Summary, Refusal> {
    let mut summary = Summary::default();
    if world.is_stuck(&state) {
        summary.report.has_stuck = true;
        return Ok(summary);
    }
    let results = world.results(&state);
    let errors = results.iter().filter(|result| matches!(result, Reply::Error(_))).count();
    let survivors = results.len() - usize::from(state.crashed.is_some());
    summary.report.schedules = 1.0;
    summary.report.with_error = f64::from(errors > 0);
    summary.report.with_only_errors = f64::from(errors == survivors);
    summary.report.failing = f64::from(!world.invariant.holds(results, state)?);
    Ok(summary)
}
