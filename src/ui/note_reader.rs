//! Auto mode's reader, for the page, the Obsidian plugin and the `zscope` command.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::notes::{self, Kind, Reading, WORDS};
use crate::words::Language;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NoteBlock {
    text: String,
    is_marked: bool,
    starts_section: bool,
    is_isolated: bool,
}

#[derive(Serialize, Tsify)]
pub struct Finding {
    /// In the block, from 1.
    pub line: usize,
    #[tsify(type = r#""fault" | "hint" | "remark""#)]
    pub kind: &'static str,
    pub message: String,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct NoteReader(notes::NoteReader);

#[wasm_bindgen]
impl NoteReader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The next block of the note.
    pub fn read(&mut self, block: Ts<NoteBlock>) -> Result<BlockReading, JsError> {
        let NoteBlock { text, is_marked, starts_section, is_isolated } = block.to_rust()?;
        let reading = self.0.read(&notes::Block { text: &text, is_marked, starts_section, is_isolated });
        Ok(BlockReading(Rc::new(reading)))
    }
}

#[wasm_bindgen]
pub struct BlockReading(pub(super) Rc<Reading>);

#[wasm_bindgen]
impl BlockReading {
    #[wasm_bindgen(getter)]
    pub fn runs(&self) -> bool {
        self.0.run.is_some()
    }

    pub fn findings(&self, language: &str) -> Result<Vec<Ts<Finding>>, JsError> {
        let mut findings = Vec::new();
        for notes::Finding { line, kind, sentences } in &self.0.findings {
            let sentences: Vec<String> =
                sentences.iter().map(|one| WORDS.text(Language::of(language), one)).collect();
            let kind = match kind {
                Kind::Fault => "fault",
                Kind::Hint => "hint",
                Kind::Remark => "remark",
            };
            findings.push(Finding { line: *line, kind, message: sentences.join("\n") }.into_ts()?);
        }
        Ok(findings)
    }

    /// Its one line, as plain text.
    pub fn headline(&self, language: &str) -> Option<String> {
        let headline = &self.0.run.as_ref()?.headline;
        Some([&headline.title, &headline.text].map(|part| WORDS.text(Language::of(language), part)).join(" "))
    }

    /// As saved work, with the data that it builds on.
    pub fn work(&self) -> Option<String> {
        Some(self.0.run.as_ref()?.work().write())
    }
}
