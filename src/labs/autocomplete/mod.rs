//! Suggestions for a search box, from a sorted set whose members all have the same score.

mod index;
mod popular;
mod ranges;

use super::{Field, FieldKind, Form, Lab, Refusal, Topic};
use crate::words::phrase;

const MAX_TYPED_BYTES: usize = 24;

const FOODS: &[&str] =
    &["noodles", "pasta", "pea", "peach", "pear", "pie", "pita", "pizza", "plum", "rice", "soup"];
const PLACES: &[&str] = &["上海", "北京", "北京大学", "北京烤鸭", "北海", "南京", "南宁"];

pub const LAB: Lab = Lab {
    id: "autocomplete",
    name: "lab.autocomplete",
    topic: Topic::Features,
    original: "prefix",
    scenarios: &[
        ranges::PREFIX,
        ranges::SCORES,
        ranges::BOUND,
        ranges::CHINESE,
        popular::POPULAR,
        ranges::FREE,
    ],
};

const TYPED: Field = typed("pe");

/// What stands in the search box.
const fn typed(default: &'static str) -> Field {
    Field { id: "typed", label: "complete.field_typed", kind: FieldKind::Text, default }
}

fn short_text<'a>(form: &'a Form, field: &Field) -> Result<&'a str, Refusal> {
    let text = form.text(field)?.unwrap_or_default();
    if text.len() > MAX_TYPED_BYTES {
        return Err(phrase!("refusal.too_long", field = phrase!(field.label), most = MAX_TYPED_BYTES));
    }
    Ok(text)
}
