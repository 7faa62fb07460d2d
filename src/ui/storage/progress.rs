//! Which tasks and questions of each lesson are done.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::{NoRoom, Store};

const KEY: &str = "zscope.progress";
const VERSION: u32 = 1;

/// For each lesson's id, its finished parts, such as `task` and `q1`.
type Done = BTreeMap<String, Vec<String>>;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    done: Done,
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// What this tab has done, in case the store is blocked.
    own: StoredValue<Done>,
}

impl Progress {
    pub fn provide() {
        provide_context(Self { own: StoredValue::default() });
    }

    /// Read afresh each time, since other tabs add to it.
    fn all(self) -> Done {
        let stored = Store::Shared.get(KEY).and_then(|text| serde_json::from_str::<Stored>(&text).ok());
        let mut all = stored.map(|stored| stored.done).unwrap_or_default();
        for (lesson, parts) in self.own.get_value() {
            let known = all.entry(lesson).or_default();
            for part in parts {
                if !known.contains(&part) {
                    known.push(part);
                }
            }
        }
        all
    }

    pub fn done(self, lesson: &str) -> Vec<String> {
        self.all().remove(lesson).unwrap_or_default()
    }

    pub fn finish(self, lesson: &str, part: &str) -> Result<(), NoRoom> {
        self.own.write_value().entry(lesson.into()).or_default().push(part.into());
        let stored = Stored { version: VERSION, done: self.all() };
        Store::Shared.set(KEY, &serde_json::to_string(&stored).unwrap_or_default())
    }
}

/// Counting from 1. The first has no number, as when a lesson had only one.
pub fn task_part(number: usize) -> String {
    if number > 1 { format!("task{number}") } else { "task".into() }
}

pub fn question_part(number: usize) -> String {
    format!("q{number}")
}

/// For a lesson's static page, whose widgets know nothing of the lesson.
#[wasm_bindgen::prelude::wasm_bindgen(js_name = noteProgress)]
pub fn note_progress(lesson: &str, is_task: bool, number: usize) {
    let part = if is_task { task_part(number) } else { question_part(number) };
    _ = Owner::new().with(|| Progress { own: StoredValue::default() }.finish(lesson, &part));
}
