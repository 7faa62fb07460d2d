//! The labs, one file each: its shape, its pictures, and its claims held against its runs.

mod autocomplete;
mod calls;
mod carriers;
mod cart;
mod conversion;
mod delay_queue;
mod eviction;
mod expiry;
mod feed;
mod journal;
mod leaderboard;
mod lock;
mod nearby;
mod priority_queue;
mod race;
mod red_packet;
mod red_packet_rush;
mod sent;
mod skiplist;
mod social;
mod visitors;
mod window;
mod ziplist;

use zscope::labs::{self, FieldKind, LabReport, Scenario};
use zscope::reports::verdict::{Finding, Outcome};
use zscope::session::{Move, Request};
use zscope::structures::random::{Random, Stream};
use zscope::words::{Arg, Phrase};

use crate::pictures::check_on_every_screen;
use crate::support::viewer::Viewer;

/// A sweep draws no larger number, so that it stays quick.
const LARGEST: i64 = 3000;

/// What every experiment must be, and that its labels stay clear as it opens and after each button.
fn check_shape(id: &str) {
    let lab = labs::find(id).unwrap();
    assert_eq!(lab.scenarios.last().unwrap().name, "case.free");
    assert_eq!(lab.original_scenario().id, lab.original);
    for scenario in lab.scenarios {
        let name = format!("{id} {}", scenario.id);
        let question =
            zscope::scene::WORDS.text(Default::default(), &Phrase::new(scenario.question, &[], &[]));
        assert!(question.ends_with('?'), "{name} asks nothing");
        let has_field =
            |id: &&str| scenario.settings.iter().chain(scenario.inputs).any(|field| field.id == *id);
        assert!(scenario.controls.len() <= 2 && scenario.controls.iter().all(has_field), "{name}");

        let mut viewer = Viewer::lab(id, &[("scenario", scenario.id)]);
        assert!(!viewer.screen.verdict.is_empty(), "{name} has no verdict");
        viewer.go(Move::ToStep(0));
        check_on_every_screen(&mut viewer);
        let shown: Vec<_> =
            scenario.actions.iter().rev().filter(|action| !viewer.screen.controls.hides(action)).collect();
        for action in &shown {
            let screen = viewer.press(action.trim_start_matches("action."));
            assert!(screen.should_play || screen.problem.is_some(), "{name}: {action} does nothing");
            assert!(!screen.verdict.is_empty(), "{name} has no verdict after {action}");
        }
        if !shown.is_empty() {
            viewer.go(Move::ToStep(0));
            check_on_every_screen(&mut viewer);
        }
    }
}

/// Each case is a scenario, one of its settings, and a value for it.
fn check_ends(lab: &str, cases: &[(&str, &str, &str)]) {
    for (scenario, id, text) in cases {
        let mut viewer = Viewer::lab(lab, &[("scenario", scenario), (id, text)]);
        viewer.go(Move::ToStep(0));
        check_on_every_screen(&mut viewer);
    }
}

/// Runs a scenario with its defaults, and then with seeded settings. A run that the lab refuses is passed over.
/// Where the verdict offers settings that show a fault, it also checks that they do.
fn sweep(lab: &str, scenario_id: &str, runs: u64, check: impl Fn(&Viewer)) {
    let scenario = labs::find(lab).unwrap().scenarios.iter().find(|own| own.id == scenario_id).unwrap();
    for seed in 0..runs {
        let mut settings = if seed == 0 { Vec::new() } else { random_settings(scenario, seed) };
        settings.push(("scenario".into(), scenario_id.into()));
        println!("{lab} {settings:?}");
        let mut viewer = Viewer::lab(lab, &[]);
        if viewer.send(Request::SetFields(settings)).problem.is_some() {
            assert!(seed > 0, "{}", viewer.problem());
            continue;
        }
        check(&viewer);
        let offers = viewer.screen.verdict.iter().map(|line| line.showing.clone());
        if let Some(showing) = offers.into_iter().find(|showing| !showing.is_empty()) {
            viewer.send(Request::SetFields(showing));
            assert!(
                verdict(&viewer).iter().any(|finding| finding.outcome == Outcome::Broken),
                "no fault is shown"
            );
        }
    }
}

fn random_settings(scenario: &Scenario, seed: u64) -> Vec<(String, String)> {
    let mut random = Random::new(seed, Stream::Lab);
    let mut settings = Vec::new();
    for field in scenario.settings {
        let text = match field.kind {
            FieldKind::Choice(choices) => choices[random.below(choices.len() as u32) as usize].0.into(),
            FieldKind::Whole { least, most } => {
                let most = most.min(least + LARGEST);
                match random.below(5) {
                    0 => least.to_string(),
                    1 => most.to_string(),
                    2 => continue,
                    _ => (least + i64::from(random.below((most - least + 1) as u32))).to_string(),
                }
            }
            _ => continue,
        };
        settings.push((field.id.into(), text));
    }
    settings
}

fn verdict(viewer: &Viewer) -> &[Finding] {
    &viewer.session.timeline().verdict
}

/// The sentence of each slide.
fn slides(viewer: &Viewer) -> impl Iterator<Item = &Phrase> {
    viewer.session.timeline().step_groups.iter().filter_map(|group| match &group.report {
        Some(LabReport::Slide(slide)) => Some(&slide.sentence),
        _ => None,
    })
}

/// What a sentence gives for one of its arguments.
fn said<'a>(phrase: &'a Phrase, name: &str) -> &'a str {
    match phrase.args.iter().find(|(own, _)| *own == name) {
        Some((_, Arg::Text(text))) => text,
        Some((_, Arg::Phrase(inner))) => inner.key,
        None => panic!("{} has no {name}", phrase.key),
    }
}

fn number(phrase: &Phrase, name: &str) -> f64 {
    said(phrase, name).replace([',', '¥', '%'], "").parse().unwrap()
}

fn setting(viewer: &Viewer, id: &str) -> f64 {
    viewer.screen.controls.text(id).parse().unwrap()
}
