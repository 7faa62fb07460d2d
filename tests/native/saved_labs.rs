//! Saved labs open as they did in the release that wrote them.
//!
//! Each `.zscope` file in `tests/cases/saved/1-labs` has a `.txt` beside it, with what that release gave for
//! it. Links to such work are in people's notes, so only the line `it says` may ever change, and only in
//! its wording. For a new fixture, `ZSCOPE_WRITE_FIXTURES=1` writes the missing `.txt`.

use std::fs;
use std::path::{Path, PathBuf};

use zscope::labs::{LABS, SCENARIO};
use zscope::saved::{Line, Saved, Start};
use zscope::session::Request;

use crate::support::transcript::transcript;
use crate::support::viewer::Viewer;

fn fixtures() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/saved/1-labs");
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "zscope"));
    paths.sort();
    paths
}

#[test]
fn each_fixture_gives_its_commands_its_replies_and_its_step() {
    let mut differences = Vec::new();
    for path in fixtures() {
        let mut viewer = Viewer::playground();
        viewer.send(Request::Open(fs::read_to_string(&path).unwrap()));
        assert_eq!(viewer.problem(), "", "{}", path.display());

        let actual = transcript(&viewer);
        let expected_path = path.with_extension("txt");
        if !expected_path.exists() && std::env::var_os("ZSCOPE_WRITE_FIXTURES").is_some() {
            fs::write(&expected_path, &actual).unwrap();
        }
        let expected = fs::read_to_string(&expected_path).unwrap();
        if actual != expected {
            differences.push(format!("{}\n{}", expected_path.display(), changed_lines(&expected, &actual)));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn changed_lines(expected: &str, actual: &str) -> String {
    let changed = expected.lines().zip(actual.lines()).filter(|(old, new)| old != new);
    changed.take(4).map(|(old, new)| format!("- {old}\n+ {new}\n")).collect()
}

#[test]
fn every_scenario_and_every_button_has_a_fixture() {
    let mut covered = Vec::new();
    for path in fixtures() {
        let saved = Saved::read(&fs::read_to_string(path).unwrap()).unwrap();
        let Start::Lab(lab) = &saved.start else { continue };
        let mut scenario = "";
        for line in &saved.lines {
            match line {
                Line::Fields(fields) => {
                    if let Some((_, chosen)) = fields.iter().find(|(id, _)| id == SCENARIO) {
                        scenario = chosen;
                        covered.push(format!("{lab} {scenario}"));
                    }
                }
                Line::Press { action, .. } => covered.push(format!("{lab} {scenario} {action}")),
                _ => {}
            }
        }
    }

    let mut missing = Vec::new();
    for lab in &LABS {
        for scenario in lab.scenarios {
            missing.push(format!("{} {}", lab.id, scenario.id));
            missing
                .extend(scenario.actions.iter().map(|action| format!("{} {} {action}", lab.id, scenario.id)));
        }
    }
    missing.retain(|wanted| !covered.contains(wanted));
    assert!(missing.is_empty(), "no fixture for {missing:#?}");
}
