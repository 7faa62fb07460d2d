//! In Chinese, no English reaches the reader except through the translations.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use zscope::labs::LABS;
use zscope::scene::Figure;
use zscope::session::{Move, Request, Screen};
use zscope::words::Language;

use crate::snapshots::playground_cases;
use crate::support::viewer::{Viewer, sentence};

/// Redis's names for its types and encodings, and what its replies and Lua's values are printed as.
const REDIS_WORDS: &str = "zset set hash list string listpack intset hashtable quicklist skiplist dict \
    embstr raw int nil true false return inf floor";
/// These are written the same in Chinese.
const UNITS: &str = "km ms KB MB";
/// The people who take a red packet's shares. They are data, though not every lab sends them to Redis.
const NAMES: &str = "chen bo ana wei fan zoe";
/// Those of the labs' Lua, which is shown as it runs.
const LUA_WORDS: &str = "and if then end local math tonumber most share stock";

/// Runs of two or more Latin letters. A word that a picture has shortened is left out.
fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_ascii_alphabetic() && c != '…')
        .filter(|word| word.len() > 1 && !word.contains('…'))
        .filter(|word| word.len() > 2 || !word.chars().all(|c| c.is_ascii_hexdigit()))
        .map(str::to_ascii_lowercase)
}

/// The words that the Chinese texts keep on purpose, such as a term's English name.
fn kept_words(path: &Path) -> BTreeSet<String> {
    if let Ok(entries) = path.read_dir() {
        return entries.flat_map(|entry| kept_words(&entry.unwrap().path())).collect();
    }
    let mut kept = BTreeSet::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let Some((_, text)) = line.split_once(" = ") else { continue };
        let outside_arguments = text.split(['{', '}']).step_by(2);
        kept.extend(outside_arguments.flat_map(words));
    }
    kept
}

fn texts_on(screen: &Screen) -> Vec<String> {
    let mut texts = vec![screen.title.clone(), sentence(screen)];
    texts.extend(screen.badges.clone());
    texts.extend(screen.code.lines.clone());
    if let Some(quiz) = &screen.quiz {
        texts.push(quiz.prompt.clone());
        texts.extend(quiz.options.clone());
    }
    for shape in &screen.picture.shapes {
        texts.extend(shape.hint.clone());
        if let Figure::Text { text, .. } = &shape.figure {
            texts.push(text.clone());
        }
    }
    texts
}

/// Plays on from the step on show. Returns each word that is not Redis's, the data's or a translation's,
/// with a text that has it.
fn stray_words(mut viewer: Viewer) -> BTreeMap<String, String> {
    let mut known = kept_words(&Path::new(env!("CARGO_MANIFEST_DIR")).join("www/translations/zh"));
    known.extend([REDIS_WORDS, UNITS, NAMES, LUA_WORDS].into_iter().flat_map(words));
    known.extend(words(&viewer.session.for_redis_cli()));
    for (_, typed) in &viewer.screen.controls.texts {
        known.extend(words(typed));
    }

    let mut read_lines = BTreeSet::new();
    let mut shown = BTreeMap::new();
    viewer.send(Request::Predict(true));
    viewer.send(Request::Language(Language::Chinese));
    viewer.play(|screen| {
        for line in screen.log.lines.iter().filter(|line| read_lines.insert(line.serial)) {
            known.extend(words(&line.input).chain(words(&line.output)));
        }
        for text in texts_on(screen) {
            for word in words(&text) {
                shown.entry(word).or_insert_with(|| text.clone());
            }
        }
    });
    shown.retain(|word, _| !known.contains(word));
    shown
}

#[test]
fn no_view_has_stray_english() {
    let mut found = BTreeMap::new();
    for case in playground_cases() {
        let mut viewer = Viewer::playground();
        viewer.finish(&case.before);
        viewer.run(case.commands);
        found.extend(stray_words(viewer));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_lab_has_stray_english() {
    let mut found = BTreeMap::new();
    for lab in &LABS {
        for scenario in lab.scenarios {
            let mut viewer = Viewer::lab(lab.id, &[("scenario", scenario.id)]);
            if let Some(action) = scenario.actions.first() {
                viewer.press(action.trim_start_matches("action."));
            }
            viewer.go(Move::ToStep(0));
            found.extend(stray_words(viewer));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}
