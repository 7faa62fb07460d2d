//! Rules about the source tree itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use zscope::engine::commands::{COMMANDS, Command};

use zscope::labs::LABS;

const LAYERS: [&str; 16] = [
    "words",
    "trace",
    "structures",
    "lua",
    "engine",
    "console",
    "journal",
    "reports",
    "labs",
    "saved",
    "scene",
    "notes",
    "homework",
    "session",
    "bindings",
    "ui",
];

fn files(path: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![(path.clone(), std::fs::read_to_string(path).unwrap())],
    }
}

fn word_at_start(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let declared: Vec<String> =
        files("src/lib.rs")[0].1.split("mod ").skip(1).map(|rest| word_at_start(rest).into()).collect();
    assert_eq!(declared, LAYERS);
    for (depth, layer) in LAYERS.into_iter().enumerate() {
        for (path, source) in
            files(if layer == "words" { "src/words.rs".into() } else { format!("src/{layer}") })
        {
            for imported in source.split("crate::").skip(1).map(word_at_start) {
                assert!(LAYERS[..=depth].contains(&imported), "{} imports {imported}", path.display());
            }
        }
    }
}

#[test]
fn pictures_are_drawn_from_plain_data_and_not_from_the_labs() {
    for (path, source) in files("src/scene") {
        for imported in source.split("crate::").skip(1).map(word_at_start) {
            assert!(!["labs", "saved"].contains(&imported), "{} imports {imported}", path.display());
        }
    }
}

#[test]
fn nothing_below_the_page_can_tell_one_run_or_machine_from_another() {
    for (path, source) in LAYERS[1..14].iter().flat_map(|layer| files(format!("src/{layer}"))) {
        for forbidden in
            ["HashMap", "HashSet", "SystemTime", "Instant", "getrandom", "js_sys", "web_sys", "leptos"]
        {
            assert!(!source.contains(forbidden), "{} uses {forbidden}", path.display());
        }
    }
}

fn translations(language: &str) -> BTreeMap<String, String> {
    let files = files(format!("www/translations/{language}"));
    let lines = files
        .iter()
        .flat_map(|(_, text)| text.lines())
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_once(" = ").map(|(key, text)| (key.into(), text.into())).unwrap()).collect()
}

#[test]
fn both_languages_have_every_text_that_the_source_names_and_no_other() {
    let (english, chinese) = (translations("en"), translations("zh"));
    assert!(english.keys().eq(chinese.keys()));
    for (key, text) in &english {
        assert_eq!(text.matches(" | ").count(), chinese[key].matches(" | ").count(), "{key} has other lines");
        assert!(
            [text, &chinese[key]].iter().all(|text| text.matches("**").count() % 2 == 0),
            "{key} leaves emphasis on"
        );
    }

    let families: BTreeSet<&str> = english.keys().map(|key| word_at_start(key)).collect();
    let is_key = |literal: &&str| {
        let is_name = |name: &str| {
            !["txt", "csv", "js", "css", "html", "svg", "png", ""].contains(&name)
                && name.chars().all(|c| c.is_ascii_lowercase() || "_-".contains(c))
        };
        literal.split_once('.').is_some_and(|(family, name)| families.contains(family) && is_name(name))
    };
    let sources =
        [files("src"), files("www/js"), files("www/cli"), files("www/obsidian"), files("scripts/bundle")]
            .concat();
    let named: BTreeSet<&str> =
        sources.iter().flat_map(|(_, source)| source.split('"')).filter(is_key).collect();
    let translated: BTreeSet<&str> = english.keys().map(String::as_str).collect();
    assert_eq!(Vec::from_iter(named.symmetric_difference(&translated)), Vec::<&&str>::new());
}

#[test]
fn the_docs_command_table_is_the_engines() {
    let row = |commands: &[Command]| {
        let names: Vec<&str> = commands.iter().map(|command| command.name).collect();
        format!("| {:?} | {} |\n", commands[0].group, names.join(", "))
    };
    let rows: String = COMMANDS.chunk_by(|a, b| a.group == b.group).map(row).collect();
    check_table("docs/compatibility.md", "| Group | Commands |\n|---|---|\n", &rows);
}

#[test]
fn the_docs_lab_table_is_the_labs() {
    let mut rows = String::new();
    for (lab, scenario) in
        LABS.iter().flat_map(|lab| lab.scenarios.iter().map(move |scenario| (lab, scenario)))
    {
        let settings: Vec<&str> = scenario.settings.iter().map(|field| field.id).collect();
        rows += &format!(
            "| `{}` | `{}`{} | {} | {} |\n",
            lab.id,
            scenario.id,
            if scenario.id == lab.original { "*" } else { "" },
            translations("en")[scenario.question],
            settings.join(", ")
        );
    }
    check_table("docs/labs.md", "| Lab | Scenario | Asks | Settings |\n|---|---|---|---|\n", &rows);
}

fn check_table(file: &str, heading: &str, rows: &str) {
    let (path, page) = files(file).remove(0);
    let (before, table) = page.split_once(heading).unwrap();
    let after: String = table.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
    let current = format!("{before}{heading}{rows}{after}");
    if std::env::var_os("ZSCOPE_WRITE_DOCS").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "run `make docs`");
    }
}

#[test]
fn both_languages_have_every_lesson_with_the_same_blocks_and_questions() {
    let outline = |language: &str| {
        let skeleton = |text: &str| {
            ["```redis", "<z-scope", "solution=", "<z-scope figure", "\n- [x]", "\n- [ ]", "\n## "]
                .map(|mark| text.matches(mark).count())
        };
        files(format!("www/lessons/{language}"))
            .iter()
            .map(|(path, text)| (path.file_name().unwrap().to_owned(), skeleton(text)))
            .collect::<BTreeMap<_, _>>()
    };
    assert_eq!(outline("en"), outline("zh"));
    for (name, [_, _, tasks, figures, right_answers, ..]) in outline("en") {
        assert!(tasks >= 2 && figures >= 6 && right_answers >= 2, "{name:?}");
    }
}

#[test]
fn no_sentence_calls_a_sorted_set_a_set_where_it_names_the_skiplist() {
    let texts = translations("en");
    for (key, text) in texts.iter().filter(|(key, text)| text.contains("skiplist") || *key == "key.convert") {
        let rest = text.to_lowercase().replace("sorted set", "");
        assert!(!rest.split(|c: char| !c.is_alphabetic()).any(|word| word == "set"), "{key}");
    }
}
