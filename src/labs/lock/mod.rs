//! Clients take turns to sell a ticket, under a lock in Redis. Each experiment repairs the lock of the one before.

mod client;
mod picture;
mod run;
mod verdict;

use super::faults::{PART, PressedFaults};
use super::{Field, Form, Lab, Press, Refusal, Scenario, Timeline, Topic};
use run::{Design, Mishap, Moment, Run, Setup};
use verdict::Harm;

const CRASH: &str = "action.crash_holder";
const FREEZE: &str = "action.freeze_holder";

const LEASE: Field = Field::whole("lease", "lock.lease", "4", 3, 8);
const WORK: Field = Field::whole("work", "lock.work", "3", 2, 10);
const LONG_WORK: Field = Field { default: "6", ..WORK };
const PAUSE: Field = Field::whole("pause", "lock.pause", "5", 0, 8);
const DESIGN: Field = Field::choice(
    "design",
    "lock.design",
    &[("setnx", "lock.setnx"), ("px", "lock.set_px"), ("renewed", "lock.renewed"), ("fenced", "lock.fenced")],
);

const fn repair(label: &'static str, choices: &'static [(&'static str, &'static str)]) -> Field {
    Field::choice("repair", label, choices)
}

const NO_OR_YES: &[(&str, &str)] = &[("off", "rush.no"), ("on", "rush.yes")];

const fn experiment(
    [id, name, question, about]: [&'static str; 4],
    settings: &'static [Field],
    controls: &'static [&'static str],
) -> Scenario {
    Scenario { question, controls, ..Scenario::new([id, name, about], settings, start) }
}

pub const LAB: Lab = Lab {
    id: "lock",
    name: "lab.lock",
    topic: Topic::Concurrency,
    original: "crash",
    scenarios: &[
        experiment(
            ["crash", "lock.tab_crash", "lock.ask_crash", "lock.about_crash"],
            &[repair("lock.use_expiry", NO_OR_YES), LEASE],
            &["repair", "lease"],
        ),
        experiment(
            ["atomic", "lock.tab_atomic", "lock.ask_atomic", "lock.about_atomic"],
            &[repair("lock.take_with", &[("off", "lock.then_expire"), ("on", "lock.set_px")]), LEASE],
            &["repair", "lease"],
        ),
        experiment(
            ["delete", "lock.tab_delete", "lock.ask_delete", "lock.about_delete"],
            &[repair("lock.use_check", NO_OR_YES), LONG_WORK, LEASE],
            &["repair", "work"],
        ),
        experiment(
            ["script", "lock.tab_script", "lock.ask_script", "lock.about_script"],
            &[
                repair("lock.free_with", &[("off", "lock.get_del"), ("on", "lock.one_script")]),
                Field { default: "2", ..PAUSE },
                LEASE,
            ],
            &["repair", "pause"],
        ),
        experiment(
            ["pause", "lock.tab_pause", "lock.ask_pause", "lock.about_pause"],
            &[repair("lock.use_long_lease", NO_OR_YES), PAUSE, LEASE],
            &["repair", "pause"],
        ),
        experiment(
            ["renew", "lock.tab_renew", "lock.ask_renew", "lock.about_renew"],
            &[repair("lock.use_renewal", NO_OR_YES), LONG_WORK, LEASE],
            &["repair", "work"],
        ),
        experiment(
            ["fence", "lock.tab_fence", "lock.ask_fence", "lock.about_fence"],
            &[repair("lock.use_token", NO_OR_YES), PAUSE, LEASE],
            &["repair", "pause"],
        ),
        Scenario {
            inputs: &[PART],
            actions: &[CRASH, FREEZE],
            hides: |_, id| id == PART.id,
            act,
            ..experiment(
                ["free", "case.free", "lock.ask_free", "lock.about_free"],
                &[Field { default: "px", ..DESIGN }, LEASE, WORK, PAUSE],
                &["design", "lease"],
            )
        },
    ],
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    if form.scenario.id == "free" {
        return play_freely(form, PressedFaults::default());
    }
    let usual = read(form)?;
    let freeze = |moment| (usual.pause > 0).then_some((moment, Mishap::Freeze));
    let crash = |moment| Some((moment, Mishap::Crash));
    let (designs, mishap, harm) = match form.scenario.id {
        "crash" => ([Design::Bare, Design::ThenExpire], crash(Moment::MidJob), Harm::ShutOut),
        "atomic" => ([Design::ThenExpire, Design::Atomic], crash(Moment::JustLocked), Harm::ShutOut),
        "delete" => ([Design::Atomic, Design::CheckThenDelete], None, Harm::WrongDelete),
        "script" => {
            ([Design::CheckThenDelete, Design::Script], freeze(Moment::AboutToDelete), Harm::WrongDelete)
        }
        "pause" => ([Design::Script, Design::Script], freeze(Moment::MidJob), Harm::LostSale),
        "renew" => ([Design::Script, Design::Renewed], None, Harm::LostSale),
        _ => ([Design::Renewed, Design::Fenced], freeze(Moment::MidJob), Harm::LostSale),
    };
    // It takes a third client to walk in when another's lock has been deleted.
    let clients = if harm == Harm::WrongDelete { 3 } else { 2 };
    let [bare, mut repaired] = designs.map(|design| Setup { design, mishap, clients, ..usual });
    if form.scenario.id == "pause" {
        repaired.lease = bare.lease.max(bare.work + bare.pause) + 1;
    }
    let [bare, repaired] = [bare, repaired].map(|setup| Run::play(setup, PressedFaults::default()));
    let verdict = verdict::compare(form, harm, &bare, &repaired);
    let shown = if form.choice(&repair("", NO_OR_YES)) == "on" { repaired } else { bare };
    Ok(Timeline { verdict, ..shown.timeline })
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    *timeline = play_freely(form, PressedFaults::after(press, form, timeline))?;
    Ok(())
}

fn play_freely(form: &Form, faults: PressedFaults) -> Result<Timeline, Refusal> {
    let run = Run::play(Setup { takes_clicks: true, ..read(form)? }, faults);
    Ok(Timeline { verdict: verdict::of_one(&run), ..run.timeline })
}

/// A field that the scenario does not have gives its default.
fn read(form: &Form) -> Result<Setup, Refusal> {
    let design = match form.choice(&DESIGN) {
        "setnx" => Design::Bare,
        "px" => Design::Atomic,
        "renewed" => Design::Renewed,
        _ => Design::Fenced,
    };
    Ok(Setup {
        design,
        clients: 3,
        lease: form.whole(&LEASE)?,
        work: form.whole(&WORK)?,
        pause: form.whole(&PAUSE)?,
        mishap: None,
        takes_clicks: false,
    })
}
