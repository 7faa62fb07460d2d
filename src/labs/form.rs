//! A lab's controls, and reading what people type into them.

use super::{Lab, Refusal, Scenario};
use crate::words::{narrow, phrase};

const MAX_TEXT_BYTES: usize = 200;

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

    pub fn read_whole(&self, text: &str) -> Result<u32, Refusal> {
        let (least, most) =
            if let FieldKind::Whole { least, most } = self.kind { (least, most) } else { (0, 0) };
        let number = plain_number(text.trim()).parse().ok().filter(|number| (least..=most).contains(number));
        number.and_then(|number: i64| number.try_into().ok()).ok_or_else(|| {
            phrase!("refusal.whole", field = phrase!(self.label), least, most, text = text.trim())
        })
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, FieldKind::Lua | FieldKind::Commands | FieldKind::Words)
    }

    /// A refusal that the page shows beside this field.
    pub fn refuse(&self, why: Refusal) -> Refusal {
        phrase!("refusal.field", field = phrase!(self.label), why)
    }

    /// The first choice is the default.
    pub const fn choice(
        id: &'static str,
        label: &'static str,
        choices: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { id, label, kind: FieldKind::Choice(choices), default: choices[0].0 }
    }
}

/// The id under which a lab's scenario is set, as if it were a field.
pub const SCENARIO: &str = "scenario";

/// A lab's scenario, and the text in each of its fields. The other scenarios keep theirs.
#[derive(Clone)]
pub struct Form {
    pub lab: &'static Lab,
    pub scenario: &'static Scenario,
    /// Each with the ids of its scenario and its field.
    typed: Vec<([&'static str; 2], String)>,
}

impl Form {
    pub fn new(lab: &'static Lab) -> Self {
        Self { lab, scenario: &lab.scenarios[0], typed: Vec::new() }
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.scenario.settings.iter().chain(self.scenario.inputs)
    }

    /// All that makes another form like this one.
    pub fn texts(&self) -> Vec<(String, String)> {
        let fields = self
            .fields()
            .filter(|field| !field.is_code() || self.raw(field) != field.default)
            .map(|field| (field.id.into(), self.raw(field).into()));
        [(SCENARIO.into(), self.scenario.id.into())].into_iter().chain(fields).collect()
    }

    /// Unknown fields and scenarios are ignored.
    pub fn set(&mut self, id: &str, text: &str) {
        if id == SCENARIO {
            self.scenario =
                self.lab.scenarios.iter().find(|scenario| scenario.id == text).unwrap_or(self.scenario);
        } else if let Some(field) = self.fields().find(|field| field.id == id) {
            let place = [self.scenario.id, field.id];
            self.typed.retain(|(other, _)| *other != place);
            self.typed.push((place, text.into()));
        }
    }

    /// By the field's id, so that the default is that of the scenario's own field.
    pub fn raw(&self, field: &Field) -> &str {
        let typed = self.typed.iter().find(|(place, _)| *place == [self.scenario.id, field.id]);
        typed
            .map(|(_, text)| &text[..])
            .or(self.fields().find(|own| own.id == field.id).map(|own| own.default))
            .unwrap_or(field.default)
    }

    /// `None` if the field is blank.
    pub fn text(&self, field: &Field) -> Result<Option<&str>, Refusal> {
        let text = self.raw(field).trim();
        if text.len() > MAX_TEXT_BYTES {
            return Err(phrase!("refusal.too_long", field = phrase!(field.label), most = MAX_TEXT_BYTES));
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    /// A number for Redis to judge, in ASCII. `None` if the field is blank.
    pub fn number(&self, field: &Field) -> Result<Option<String>, Refusal> {
        Ok(self.text(field)?.map(plain_number))
    }

    pub fn whole(&self, field: &Field) -> Result<u32, Refusal> {
        field.read_whole(self.text(field)?.unwrap_or_default())
    }

    /// The chosen value, or the default if it is not on the list.
    pub fn choice(&self, field: &Field) -> &'static str {
        let choices = if let FieldKind::Choice(choices) = field.kind { choices } else { &[] };
        choices
            .iter()
            .map(|(value, _)| *value)
            .find(|value| *value == self.raw(field))
            .unwrap_or(field.default)
    }
}

/// Full-width digits and signs become ASCII, and separators between groups of three digits go.
fn plain_number(text: &str) -> String {
    let text: String = text.chars().map(narrow).collect();
    let groups: Vec<&str> = text.split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped =
        groups[1..].iter().all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    if is_grouped { groups.concat() } else { text }
}
