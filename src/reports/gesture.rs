//! What a click in a lab's picture does.

use crate::words::Phrase;

/// With an action it presses that button, and the fields are inputs that hold for this press alone. Without
/// one, the fields are settings.
#[derive(Clone, Debug)]
pub struct Gesture {
    /// For those who cannot see the picture, and on hover: "Kill worker 1".
    pub label: Phrase,
    pub action: Option<&'static str>,
    pub fields: Vec<(&'static str, String)>,
}

impl Gesture {
    pub(crate) fn press(label: Phrase, action: &'static str) -> Self {
        Self { label, action: Some(action), fields: Vec::new() }
    }

    pub(crate) fn with(mut self, field: &'static str, text: &dyn std::fmt::Display) -> Self {
        self.fields.push((field, text.to_string()));
        self
    }
}
