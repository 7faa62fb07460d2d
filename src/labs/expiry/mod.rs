//! Keys outlive their deadline until a command touches them or a sample finds them.

mod picture;
mod run;
mod verdict;

use super::faults::PART;
use super::{Field, Form, Lab, Press, Refusal, Scenario, Timeline, Topic};
use crate::reports::verdict::Finding;
use crate::words::phrase;
use run::{Played, Run, SECOND, Setup};

const WAIT: &str = "action.wait_second";
const READ: &str = "action.read_key";

const NO_OR_YES: &[(&str, &str)] = &[("off", "rush.no"), ("on", "rush.yes")];
const SAMPLING: Field = Field::choice("repair", "expiry.sampling", NO_OR_YES);
const KEYS: Field = Field::whole("keys", "expiry.keys", "200", 40, 400);
const SHARE: Field = Field::whole("share", "expiry.share", "60", 5, 100);
const READS: Field = Field::whole("reads", "expiry.reads", "3", 0, 12);
const SPREAD: Field = Field::whole("spread", "expiry.spread", "4", 1, 6);
const EFFORT: Field = Field::whole("effort", "expiry.effort", "1", 1, 10);
const HZ: Field = Field::choice("hz", "expiry.hz", &[("1", ""), ("10", ""), ("50", "")]);

const fn experiment(
    [id, name, question, about]: [&'static str; 4],
    settings: &'static [Field],
    controls: &'static [&'static str],
    start: super::Start,
) -> Scenario {
    Scenario { question, controls, ..Scenario::new([id, name, about], settings, start) }
}

pub const LAB: Lab = Lab {
    id: "expiry",
    name: "lab.expiry",
    topic: Topic::Time,
    original: "lazy",
    scenarios: &[
        experiment(
            ["lazy", "expiry.tab_lazy", "expiry.ask_lazy", "expiry.about_lazy"],
            &[SAMPLING, READS],
            &["repair", "reads"],
            lazy,
        ),
        experiment(
            ["cycle", "expiry.tab_cycle", "expiry.ask_cycle", "expiry.about_cycle"],
            &[SHARE, EFFORT, KEYS],
            &["share", "effort"],
            cycle,
        ),
        experiment(
            ["few", "expiry.tab_few", "expiry.ask_few", "expiry.about_few"],
            &[
                Field::choice("repair", "expiry.hz", &[("off", "expiry.hz_usual"), ("on", "expiry.hz_high")]),
                Field { default: "400", ..KEYS },
            ],
            &["repair", "keys"],
            few,
        ),
        experiment(
            ["together", "expiry.tab_together", "expiry.ask_together", "expiry.about_together"],
            &[Field::choice("repair", "expiry.use_spread", NO_OR_YES), SPREAD, KEYS],
            &["repair", "spread"],
            together,
        ),
        Scenario {
            inputs: &[PART],
            actions: &[WAIT, READ],
            hides: |_, id| id == PART.id,
            act,
            ..experiment(
                ["free", "case.free", "expiry.ask_free", "expiry.about_free"],
                &[
                    Field { default: "on", ..SAMPLING },
                    HZ,
                    Field::whole("keys", "expiry.keys", "48", 4, 400),
                    SHARE,
                    SPREAD,
                    EFFORT,
                ],
                &["repair", "hz"],
                play_freely,
            )
        },
    ],
};

fn lazy(form: &Form) -> Result<Timeline, Refusal> {
    let setup = Setup { keys: 12, expiring: 12, spread: 2, reads: form.whole(&READS)?, ..Setup::USUAL };
    let runs = [Setup { is_sampling: false, ..setup }, setup].map(Played::of);
    let verdict = verdict::what_stays(&runs);
    Ok(show(runs, is_repaired(form), ["expiry.only_lazy", "expiry.with_sampling"], verdict))
}

fn cycle(form: &Form) -> Result<Timeline, Refusal> {
    let setup = Setup { spread: 0, hz: Setup::USUAL.hz, is_sampling: true, ..read(form)? };
    let runs = [Setup { is_sampling: false, ..setup }, setup].map(Played::of);
    let verdict = verdict::what_stays(&runs);
    Ok(show(runs, true, ["expiry.only_lazy", "expiry.with_sampling"], verdict))
}

fn few(form: &Form) -> Result<Timeline, Refusal> {
    let setup = Setup { keys: form.whole(&KEYS)?, expiring: 8, ..Setup::USUAL };
    let runs = [setup, Setup { hz: 50, ..setup }].map(Played::of);
    let verdict = verdict::how_late(&runs);
    Ok(show(runs, is_repaired(form), ["expiry.at_usual", "expiry.at_high"], verdict))
}

fn together(form: &Form) -> Result<Timeline, Refusal> {
    let keys = form.whole(&KEYS)?;
    let setup = Setup { keys, expiring: keys, shows_rounds: false, ..Setup::USUAL };
    let runs = [setup, Setup { spread: form.whole(&SPREAD)?, ..setup }].map(Played::of);
    let verdict = verdict::how_many_at_once(&runs);
    Ok(show(runs, is_repaired(form), ["expiry.same_lifetime", "expiry.spread_lifetimes"], verdict))
}

/// One of two runs, over a chart of both. `names` are translation keys.
fn show(runs: [Played; 2], shows_second: bool, names: [&'static str; 2], verdict: Vec<Finding>) -> Timeline {
    let chart = picture::chart(&runs, names);
    let [first, second] = runs;
    let mut timeline = if shows_second { second.timeline } else { first.timeline };
    timeline.add_evidence(chart);
    Timeline { verdict, ..timeline }
}

fn play_freely(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    let mut run = Run::new(&mut timeline, Setup { takes_clicks: true, ..read(form)? });
    run.begin();
    run.wait(SECOND + 1);
    timeline.verdict = verdict::of_now(&run);
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    let setup = Setup { takes_clicks: true, ..read(form)? };
    let mut run = Run::new(timeline, setup);
    if press.action == WAIT {
        run.wait(SECOND);
    } else {
        let clicked = form.raw(&PART).parse().ok().filter(|key| *key < setup.keys as usize);
        run.read(clicked.or(run.first_overdue()).ok_or(phrase!("expiry.none_overdue"))?);
    }
    timeline.verdict = verdict::of_now(&run);
    Ok(())
}

fn is_repaired(form: &Form) -> bool {
    form.choice(&SAMPLING) == "on"
}

/// A field that the scenario does not have gives its default.
fn read(form: &Form) -> Result<Setup, Refusal> {
    let keys = form.whole(form.field(KEYS.id).unwrap_or(&KEYS))?;
    Ok(Setup {
        keys,
        expiring: (keys * form.whole(&SHARE)?).div_ceil(100),
        spread: form.whole(&SPREAD)?,
        is_sampling: is_repaired(form),
        hz: form.choice(&HZ).parse().unwrap_or(1),
        effort: form.whole(&EFFORT)?,
        ..Setup::USUAL
    })
}
