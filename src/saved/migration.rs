//! Bringing older formats up to date as they are read.
//!
//! Format 2 keeps every line of format 1, and the lines that it adds are optional. So one thing is left to do.

use crate::labs::{Form, SCENARIO};

/// Format 1 kept a choice that is not on its field's list, as from a mistyped address, and ran the lab with
/// the default. Format 2 refuses such a choice, so the default is put in its place.
pub(super) fn fields_from_format_1(form: &Form, fields: &mut [(String, String)]) {
    let mut form = form.clone();
    for (id, text) in fields {
        if id == SCENARIO && form.set(id, text).is_err() {
            return;
        }
        if let Some(field) = form.field(id)
            && field.check_choice(text).is_err()
        {
            *text = field.default.into();
        }
    }
}
