//! A syntax line, taken apart.

use super::Command;

/// One word of a syntax line, or one bracketed part.
#[derive(Clone, Copy)]
pub struct Clause(pub &'static str);

impl Clause {
    pub fn is_optional(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn repeats(self) -> bool {
        self.0.ends_with("...]")
    }

    /// Whether it says how often the next clauses stand: `numkeys key [key ...]`.
    pub fn is_count(self) -> bool {
        matches!(self.0, "numkeys" | "numfields" | "numids")
    }

    /// Each way to write it, as its words.
    pub fn forms(self) -> impl Iterator<Item = Vec<&'static str>> {
        let inside = self.0.trim_matches(['[', ']', '(', ')']).trim_end_matches(" ...");
        inside.split(" / ").map(|form| form.split(' ').collect())
    }
}

/// As against the name of a value.
pub fn is_keyword(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase() || c == '~')
}

impl Command {
    pub fn clauses(&self) -> Vec<Clause> {
        let mut clauses = Vec::new();
        let mut rest = self.syntax;
        while !rest.is_empty() {
            let end = if rest.starts_with(['[', '(']) {
                rest.find([']', ')']).map(|at| at + 1)
            } else {
                rest.find(' ')
            };
            let (clause, after) = rest.split_at(end.unwrap_or(rest.len()));
            clauses.push(Clause(clause));
            rest = after.trim_start();
        }
        clauses
    }
}
