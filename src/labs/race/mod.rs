//! Several clients run one Lua program, in an order that the user or a search picks.

mod client;
mod invariant;
mod presets;
mod replay;
mod search;
mod stale;
mod verdict;
mod world;

use super::{Field, FieldKind, Form, Job, Lab, LabReport, Press, Refusal, Timeline, Topic, editor};
use crate::reports::race::{Choice, PICKS, Standing};
use crate::words::phrase;
use replay::Ending;
use search::Search;
use world::World;

pub const LAB: Lab = Lab {
    id: "race",
    name: "lab.race",
    topic: Topic::Concurrency,
    original: "oversold",
    scenarios: &presets::ALL,
};

const VERSION: Field = Field::choice(
    "version",
    "field.version",
    &[("faulty", "choice.faulty"), ("repaired", "choice.repaired")],
);
const MODE: Field =
    Field::choice("mode", "field.mode", &[("application", "choice.application"), ("eval", "choice.eval")]);
const CLIENTS: Field = Field::choice("clients", "field.clients", &[("2", ""), ("3", ""), ("4", "")]);
const SEED: Field = Field::seed("1");
const ACTIONS: [&str; 6] = ["action.find_race", PICKS[0], PICKS[1], PICKS[2], PICKS[3], "action.crash"];

const fn crashes(default: &'static str) -> Field {
    Field {
        default,
        ..Field::choice("crashes", "field.crashes", &[("0", "choice.no_crash"), ("1", "choice.one_crash")])
    }
}

const fn repair(default: &'static str) -> Field {
    Field::code(FieldKind::Lua, "repair", "field.repair", default)
}

const fn setup(default: &'static str) -> Field {
    Field::code(FieldKind::Commands, "setup", "field.setup", default)
}

const fn invariant(default: &'static str) -> Field {
    Field::code(FieldKind::Lua, "invariant", "field.invariant", default)
}

fn client_count(form: &Form) -> usize {
    form.choice(&CLIENTS).parse().unwrap_or_default()
}

fn hides(form: &Form, id: &str) -> bool {
    let is_repaired = form.choice(&VERSION) == "repaired";
    match id {
        "program" => is_repaired,
        "repair" => !is_repaired,
        "action.crash" => form.choice(&crashes("0")) == "0" || form.choice(&MODE) == "eval",
        // A client is picked by a click on its next call.
        _ => PICKS.contains(&id),
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    run(form, &mut World::new(form)?, &[], Ending::InTurn)
}

fn run(form: &Form, world: &mut World, schedule: &[Choice], ending: Ending) -> Result<Timeline, Refusal> {
    let mut timeline = replay::play(world, schedule, ending)?;
    if let Some(LabReport::Race(last)) = timeline.step_groups.last().and_then(|group| group.report.as_ref()) {
        timeline.verdict = verdict::judge(form, last)?;
    }
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    let mut world = World::new(form)?;
    if press.action == "action.find_race" {
        let form = form.clone();
        timeline.job = Some(Job::new(async move |pace| {
            let mut search = Search::new(&world)?;
            while search.work(&mut world)? && pace.pause(search.done()).await {}
            let (report, schedule) = search.finish();
            let timeline = run(&form, &mut world, &schedule, Ending::Searched(report))?;
            Ok(Timeline { resume_at: Some(0), ..timeline })
        }));
        return Ok(());
    }
    // A pick branches off at the step on show, or starts afresh after the end.
    let shown = timeline
        .step_groups
        .iter()
        .take(press.step as usize + 1)
        .filter_map(|group| group.report.as_ref())
        .next_back();
    let mut schedule: Vec<Choice> = match shown {
        Some(LabReport::Race(frame)) if frame.clients.iter().any(Standing::is_waiting) => {
            frame.turns.iter().map(|turn| turn.choice).collect()
        }
        _ => Vec::new(),
    };
    match PICKS.iter().position(|pick| *pick == press.action) {
        Some(client) => schedule.push(Choice { client, crashes: false }),
        None if schedule.iter().any(|choice| choice.crashes) => return Err(phrase!("refusal.one_crash")),
        None => schedule.last_mut().ok_or(phrase!("refusal.early_crash"))?.crashes = true,
    }
    *timeline = Timeline {
        resume_at: Some(schedule.len() as u32),
        ..run(form, &mut world, &schedule, Ending::Open)?
    };
    Ok(())
}
