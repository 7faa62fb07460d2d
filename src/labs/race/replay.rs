//! One schedule as a timeline, with a frame for each turn.

use std::rc::Rc;

use super::client::Next;
use super::invariant::Invariant;
use super::world::{OBSERVER, State, World};
use super::{Refusal, Timeline, stale};
use crate::engine::{Argv, Engine, commands};
use crate::journal::Input;
use crate::labs::LabReport;
use crate::reports::race::{Choice, Frame, Report, Standing, Touched, Turn};
use crate::reports::slide::Panel;
use crate::trace::{Event, ScriptEvent};
use crate::words::phrase;

const MOST_KEYS_SHOWN: usize = 3;

/// What follows the given turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// Nothing: the user picks.
    Open,
    /// The clients finish one after another.
    InTurn,
    /// The same, and the turns are what a search found.
    Searched(Report),
}

fn standings(world: &World, state: &State) -> Vec<Standing> {
    let standing = |client| match world.next(state, client) {
        Some(Next::Call { argv, .. }) => Standing::Waiting(argv.clone()),
        Some(Next::Return(result)) => Standing::Returned(result.clone()),
        Some(Next::Stuck) => Standing::Stuck,
        None => Standing::Crashed,
    };
    (0..world.clients.len()).map(standing).collect()
}

pub fn play(world: &mut World, schedule: &[Choice], ending: Ending) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(world.seed);
    let mut state = world.start.clone();
    timeline.client = OBSERVER;
    timeline.load(world.setup.clone());
    let rule = match (world.story, &world.invariant) {
        (Some(story), _) => story.rule,
        (None, Invariant::Predicate(..)) => "race.own_rule",
        (None, Invariant::Serial(_)) => "race.serial_rule",
    };
    let mut frame = Frame {
        source: Rc::clone(&world.source),
        is_atomic: world.is_atomic,
        rule,
        turns: Vec::new(),
        clients: standings(world, &state),
        stale_reads: Vec::new(),
        start: state.engine.database(0).snapshot().into(),
        keys: key_panels(&timeline),
        verdict: None,
        report: if let Ending::Searched(report) = ending { Some(report) } else { None },
    };
    let tell = |timeline: &mut Timeline, frame: &Frame| {
        timeline.tell(LabReport::Race(frame.clone()));
        timeline.end_command();
    };
    tell(&mut timeline, &frame);
    let first_ready = |frame: &Frame| {
        frame.clients.iter().position(Standing::is_waiting).map(|client| Choice { client, crashes: false })
    };
    while let Some(choice) =
        schedule.get(frame.turns.len()).copied().or(first_ready(&frame).filter(|_| ending != Ending::Open))
    {
        let previous = frame.turns.last().map(|turn| turn.choice.client);
        let pre_empts =
            previous.filter(|previous| *previous != choice.client && world.can_go(&state, *previous));
        let before = state.engine.clone();
        frame.turns.push(Rc::new(Turn { pre_empts, ..take_turn(world, &mut state, &mut timeline, choice)? }));
        frame.clients = standings(world, &state);
        frame.keys = key_panels(&timeline);
        stale::mark_reads(&mut frame, &before, &state.engine);
        tell(&mut timeline, &frame);
    }
    if first_ready(&frame).is_none() && !world.is_stuck(&state) {
        frame.verdict = Some(world.invariant.holds(world.results(&state), state)?);
        tell(&mut timeline, &frame);
    }
    Ok(timeline)
}

fn take_turn(
    world: &mut World,
    state: &mut State,
    timeline: &mut Timeline,
    choice: Choice,
) -> Result<Turn, Refusal> {
    let (argv, line) = match world.next(state, choice.client) {
        Some(Next::Call { argv, line }) => (argv.clone(), *line),
        _ => Default::default(),
    };
    let before = state.engine.clone();
    let reply = world.call(state, choice.client)?;
    let touched = touched(&argv, &before, &state.engine);
    let mut inner = Vec::new();
    timeline.client = choice.id();
    timeline.send(argv.clone());
    if world.is_atomic {
        for logged in &timeline.journal.open(timeline.journal.entries().len() - 1).recording.events {
            match (logged.event.clone(), inner.last_mut()) {
                (Event::Script(ScriptEvent::Call { command, .. }), _) => inner.push((command, None)),
                (Event::Script(ScriptEvent::Answer { value, .. }), Some((_, answer))) => {
                    *answer = Some(value)
                }
                _ => {}
            }
        }
    }
    if choice.crashes && !world.can_go(state, choice.client) {
        return Err(phrase!("refusal.has_ended", client = choice.client + 1));
    } else if choice.crashes {
        state.crash(choice);
        timeline.prepare(Input::HangUp);
    }
    Ok(Turn { choice, argv, line, reply, inner, pre_empts: None, touched })
}

fn touched(argv: &Argv, before: &Engine, after: &Engine) -> Option<Touched> {
    let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
    let name = *commands::find(&words)?.keys.of(&words)?.first()?;
    let read = |engine: &Engine| engine.database(0).snapshot().into_iter().find(|key| key.name == name);
    let data = read(after);
    Some(Touched { name: name.to_vec(), has_changed: data != read(before), data })
}

fn key_panels(timeline: &Timeline) -> Vec<Panel> {
    let mut panels = Vec::new();
    for key in timeline.journal.head().database(0).snapshot().iter().take(MOST_KEYS_SHOWN) {
        panels.push(timeline.key_panel(&String::from_utf8_lossy(&key.name), Vec::new()));
    }
    panels
}
