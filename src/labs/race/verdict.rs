//! One schedule proves little, so a preset is judged by a search of its faulty and its repaired program.

use super::presets::{self, Story};
use super::search::Search;
use super::world::World;
use super::{Form, MODE, Refusal, VERSION};
use crate::reports::race::{Frame, Report, both, count};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

/// The search runs at each change of a setting, so it gets only so many slices.
const QUICK_SLICES: u32 = 40;

/// `last` is the end of the schedule on show.
pub fn judge(form: &Form, last: &Frame) -> Result<Vec<Finding>, Refusal> {
    let Some(story) = presets::story(form) else {
        // The reader's own code may be slow, so it is searched only when they ask.
        return Ok(vec![this_schedule(last), all_schedules(last.report)]);
    };
    let search = |version: &str, mode: &str| {
        let is_on_show = version == form.choice(&VERSION) && mode == form.choice(&MODE);
        match last.report {
            Some(report) if is_on_show && !report.is_cut_short => Ok(report),
            _ => quick_search(form, version, mode),
        }
    };
    let shows_faulty = form.choice(&VERSION) == "faulty" && !last.is_atomic;
    let fault = fault(story, search("faulty", "application")?, shows_faulty && last.verdict == Some(true));
    let repair = if last.is_atomic {
        repair("race.as_script", search(form.choice(&VERSION), "eval")?)
    } else {
        repair(story.repaired, search("repaired", "application")?)
    };
    Ok(vec![fault, repair])
}

fn quick_search(form: &Form, version: &str, mode: &str) -> Result<Report, Refusal> {
    let mut form = form.clone();
    form.set(VERSION.id, version)?;
    form.set(MODE.id, mode)?;
    let mut world = World::new(&form)?;
    let mut search = Search::new(&world)?;
    for _ in 0..QUICK_SLICES {
        if !search.work(&mut world)? {
            break;
        }
    }
    Ok(search.finish().0)
}

/// Such as "18 of 20 possible orders".
fn tally(report: Report) -> Phrase {
    let words = if report.is_cut_short { "race.tally_so_far" } else { "race.tally" };
    phrase!(words, failing = count(report.failing), schedules = count(report.schedules))
}

fn fault(story: Story, report: Report, shows_lucky_schedule: bool) -> Finding {
    let design = phrase!(story.faulty);
    if report.failing == 0.0 {
        return Finding::not_shown(
            phrase!("race.needs_crash", design, tally = tally(report)),
            &[("crashes", "1")],
        );
    }
    let sentence = phrase!("race.goes_wrong", design, tally = tally(report), harm = phrase!(story.harm));
    Finding::broken(if shows_lucky_schedule { both(sentence, phrase!("race.lucky")) } else { sentence })
}

fn repair(design: &'static str, report: Report) -> Finding {
    let sentence = phrase!("race.repaired", design = phrase!(design), tally = tally(report));
    if report.failing > 0.0 { Finding::broken(sentence) } else { Finding::sound(sentence) }
}

fn this_schedule(last: &Frame) -> Finding {
    let rule = phrase!(last.rule);
    match last.verdict {
        _ if last.common_error().is_some() => Finding::broken(phrase!("race.order_errs")),
        Some(true) => Finding::sound(phrase!("race.order_holds", rule)),
        Some(false) => Finding::broken(phrase!("race.order_breaks", rule)),
        None => Finding::fact(phrase!("race.order_open")),
    }
}

fn all_schedules(report: Option<Report>) -> Finding {
    let Some(report) = report else { return Finding::fact(phrase!("race.invite")) };
    let is_whole = !report.is_cut_short && !report.has_stuck && report.with_error == 0.0;
    if report.failing > 0.0 && !report.has_only_errors() {
        Finding::broken(report.conclusion())
    } else if is_whole {
        Finding::sound(report.conclusion())
    } else {
        Finding::fact(report.conclusion())
    }
}
