//! A lab's controls, and reading what people type into them.

use std::collections::BTreeMap;

use super::{Lab, Refusal, Scenario};
use crate::words::{Arg, narrow, phrase};

const MAX_TEXT_BYTES: usize = 200;

/// The id under which a lab's scenario is set, as if it were a field.
pub const SCENARIO: &str = "scenario";

pub struct Field {
    pub id: &'static str,
    /// The translation key of its label.
    pub label: &'static str,
    pub kind: FieldKind,
    /// Empty where the lab picks a value if the user gives none.
    pub default: &'static str,
}

pub enum FieldKind {
    Whole {
        least: i64,
        most: i64,
    },
    Text,
    /// Each value with the translation key of its label, or `""` to show the value itself.
    Choice(&'static [(&'static str, &'static str)]),
    /// These are edited in a dialog, with room for long lines.
    Lua,
    Commands,
    Words,
}

impl Field {
    pub const fn seed(default: &'static str) -> Self {
        Self::whole("seed", "field.seed", default, 0, u32::MAX as i64)
    }

    pub const fn whole(
        id: &'static str,
        label: &'static str,
        default: &'static str,
        least: i64,
        most: i64,
    ) -> Self {
        Self { id, label, kind: FieldKind::Whole { least, most }, default }
    }

    pub const fn text(id: &'static str, label: &'static str) -> Self {
        Self { id, label, kind: FieldKind::Text, default: "" }
    }

    pub const fn code(kind: FieldKind, id: &'static str, label: &'static str, default: &'static str) -> Self {
        Self { id, label, kind, default }
    }

    /// The first choice is the default.
    pub const fn choice(
        id: &'static str,
        label: &'static str,
        choices: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { id, label, kind: FieldKind::Choice(choices), default: choices[0].0 }
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, FieldKind::Lua | FieldKind::Commands | FieldKind::Words)
    }

    pub fn read_whole(&self, text: &str) -> Result<u32, Refusal> {
        let range = match self.kind {
            FieldKind::Whole { least, most } => least..=most,
            _ => 0..=0,
        };
        let text = text.trim();
        match plain_number(text).parse::<i64>() {
            Ok(number) if range.contains(&number) => Ok(number as u32),
            _ => Err(phrase!(
                "refusal.whole",
                field = phrase!(self.label),
                least = range.start(),
                most = range.end(),
                text
            )),
        }
    }

    /// Refuses a text that is not on the field's list. A field with no list takes any text.
    pub fn check_choice(&self, text: &str) -> Result<(), Refusal> {
        let FieldKind::Choice(choices) = self.kind else { return Ok(()) };
        if choices.iter().any(|(value, _)| *value == text) {
            return Ok(());
        }
        let known = listed(choices.iter().map(|(value, _)| *value));
        Err(phrase!("refusal.no_choice", field = phrase!(self.label), id = self.id, text, known))
    }

    /// A refusal that the page shows beside this field.
    pub fn refuse(&self, why: Refusal) -> Refusal {
        phrase!("refusal.field", field = phrase!(self.label), why)
    }
}

/// A lab's scenario, and the text in each of its fields. The other scenarios keep theirs.
#[derive(Clone)]
pub struct Form {
    pub lab: &'static Lab,
    pub scenario: &'static Scenario,
    /// By the ids of the scenario and of the field.
    typed: BTreeMap<(&'static str, &'static str), String>,
}

impl Form {
    pub fn new(lab: &'static Lab) -> Self {
        Self { lab, scenario: lab.original_scenario(), typed: BTreeMap::new() }
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.scenario.settings.iter().chain(self.scenario.inputs)
    }

    pub fn field(&self, id: &str) -> Option<&'static Field> {
        self.fields().find(|field| field.id == id)
    }

    /// The scenario's own name for an action, such as `action.crash`.
    pub fn action(&self, action: &str) -> Result<&'static str, Refusal> {
        let actions = self.scenario.actions;
        if let Some(own) = actions.iter().find(|own| **own == action) {
            return Ok(own);
        }
        let known = listed(actions.iter().map(|own| own.trim_start_matches("action.")));
        let id = action.trim_start_matches("action.");
        Err(phrase!("refusal.no_action", scenario = self.scenario.id, id, known))
    }

    /// All that makes another form like this one. A default program is left out, to keep links short.
    pub fn texts(&self) -> Vec<(String, String)> {
        let mut texts = vec![(SCENARIO.into(), self.scenario.id.into())];
        for field in self.fields() {
            let text = self.raw(field);
            if !field.is_code() || text != field.default {
                texts.push((field.id.into(), text.into()));
            }
        }
        texts
    }

    /// Refuses a scenario, a field or a choice that is not known. Other texts are judged when they are read.
    pub fn set(&mut self, id: &str, text: &str) -> Result<(), Refusal> {
        if id == SCENARIO {
            return self.set_scenario(text);
        }
        let Some(field) = self.field(id) else {
            let known = listed(self.fields().map(|field| field.id));
            return Err(phrase!("refusal.no_setting", scenario = self.scenario.id, id, known));
        };
        field.check_choice(text)?;
        self.typed.insert((self.scenario.id, field.id), text.into());
        Ok(())
    }

    /// Sets all that it can, and returns the first refusal.
    pub fn set_all(&mut self, fields: &[(String, String)]) -> Result<(), Refusal> {
        // The scenario decides which fields there are, so it goes first wherever it stands.
        for (_, scenario) in fields.iter().filter(|(id, _)| id == SCENARIO) {
            self.set_scenario(scenario)?;
        }
        let mut outcome = Ok(());
        for (id, text) in fields.iter().filter(|(id, _)| id != SCENARIO) {
            outcome = outcome.and(self.set(id, text));
        }
        outcome
    }

    fn set_scenario(&mut self, id: &str) -> Result<(), Refusal> {
        let scenarios = self.lab.scenarios;
        let Some(scenario) = scenarios.iter().find(|scenario| scenario.id == id) else {
            let known = listed(scenarios.iter().map(|scenario| scenario.id));
            return Err(phrase!("refusal.no_scenario", lab = self.lab.id, id, known));
        };
        self.scenario = scenario;
        Ok(())
    }

    /// The text as it was typed, or else the default.
    pub fn raw(&self, field: &Field) -> &str {
        if let Some(text) = self.typed.get(&(self.scenario.id, field.id)) {
            return text;
        }
        // Scenarios can share a field and differ in its default.
        self.field(field.id).unwrap_or(field).default
    }

    /// `None` if the field is blank.
    pub fn text(&self, field: &Field) -> Result<Option<&str>, Refusal> {
        let text = self.raw(field).trim();
        if text.len() > MAX_TEXT_BYTES {
            return Err(phrase!("refusal.too_long", field = phrase!(field.label), most = MAX_TEXT_BYTES));
        }
        Ok(if text.is_empty() { None } else { Some(text) })
    }

    /// A number for Redis to judge, in ASCII. `None` if the field is blank.
    pub fn number(&self, field: &Field) -> Result<Option<String>, Refusal> {
        Ok(self.text(field)?.map(plain_number))
    }

    pub fn whole(&self, field: &Field) -> Result<u32, Refusal> {
        field.read_whole(self.text(field)?.unwrap_or_default())
    }

    /// The chosen value.
    pub fn choice(&self, field: &Field) -> &'static str {
        let FieldKind::Choice(choices) = field.kind else { return field.default };
        match choices.iter().find(|(value, _)| *value == self.raw(field)) {
            Some((value, _)) => value,
            None => field.default,
        }
    }
}

/// The names that a refusal offers in place of one that is not known.
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> Arg {
    let names: Vec<&str> = names.map(|name| if name.is_empty() { "\"\"" } else { name }).collect();
    if names.is_empty() { Arg::Phrase(phrase!("refusal.none_known")) } else { Arg::Text(names.join(", ")) }
}

/// Full-width digits and signs become ASCII, and separators between groups of three digits go.
fn plain_number(text: &str) -> String {
    let text: String = text.chars().map(narrow).collect();
    let groups: Vec<&str> = text.split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let has_three_digits = |group: &&str| group.find('.').unwrap_or(group.len()) == 3;
    if groups[1..].iter().all(has_three_digits) { groups.concat() } else { text }
}
