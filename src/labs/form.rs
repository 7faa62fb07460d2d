//! A lab's controls, and reading what people type into them.

use std::collections::BTreeMap;

use super::{Lab, Refusal};
use crate::words::phrase;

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

    /// The first choice is the default.
    pub const fn choice(
        id: &'static str,
        label: &'static str,
        choices: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { id, label, kind: FieldKind::Choice(choices), default: choices[0].0 }
    }
}

/// The text in each of a lab's fields.
#[derive(Clone, Default)]
pub struct Form(BTreeMap<&'static str, String>);

impl Form {
    pub fn new(lab: &Lab) -> Self {
        Self(lab.settings.iter().chain(lab.inputs).map(|field| (field.id, field.default.into())).collect())
    }

    /// Unknown fields are ignored.
    pub fn set(&mut self, id: &str, text: &str) {
        if let Some(value) = self.0.get_mut(id) {
            *value = text.into();
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = (String, String)> {
        self.0.iter().map(|(id, text)| ((*id).into(), text.clone()))
    }

    fn raw(&self, field: &Field) -> &str {
        self.0.get(field.id).map_or("", String::as_str)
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
        let (least, most) =
            if let FieldKind::Whole { least, most } = field.kind { (least, most) } else { (0, 0) };
        let number = self
            .number(field)?
            .and_then(|text| text.parse().ok())
            .filter(|number| (least..=most).contains(number));
        let refusal = || {
            phrase!("refusal.whole", field = phrase!(field.label), least, most, text = self.raw(field).trim())
        };
        number.and_then(|number: i64| number.try_into().ok()).ok_or_else(refusal)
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
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        '−' => '-',
        _ => c,
    };
    let text: String = text.chars().map(narrow).collect();
    let groups: Vec<&str> = text.split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped =
        groups[1..].iter().all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    if is_grouped { groups.concat() } else { text }
}
