//! `zscope grade`.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::lessons::Article;
use super::{link, memory_in_use};
use crate::homework::{Assignment, Row, Sheet};
use crate::scene::WORDS;
use crate::words::Language;

/// Marks hand-ins against a teacher's copy.
#[wasm_bindgen]
pub struct Marker {
    assignment: Assignment,
    rows: Vec<Row>,
    language: Language,
}

#[wasm_bindgen]
impl Marker {
    #[wasm_bindgen(constructor)]
    pub fn new(article: Ts<Article>, language: &str) -> Result<Self, JsError> {
        Ok(Self {
            assignment: article.to_rust()?.assignment(),
            rows: Vec::new(),
            language: Language::of(language),
        })
    }

    #[wasm_bindgen(getter)]
    pub fn exercises(&self) -> usize {
        self.assignment.tasks.len() + self.assignment.questions.len()
    }

    pub fn mark(&mut self, file: &str, text: String) {
        self.rows.push(self.assignment.mark(file, link::hand_in_text(text), memory_in_use));
    }

    /// With a tab between two cells, and a line for each row.
    pub fn table(&self) -> String {
        self.sheet().0.iter().map(|row| row.join("\t")).collect::<Vec<_>>().join("\n")
    }

    pub fn csv(&self) -> String {
        self.sheet().to_csv()
    }

    fn sheet(&self) -> Sheet {
        self.assignment.sheet(&self.rows, &|phrase| WORDS.text(self.language, phrase))
    }
}
