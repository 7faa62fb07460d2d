//! The shapes that a word in an essay stands for.

use super::picture::{Figure, Picture, Shape, Tone};
use super::{Anchor, Rect};

/// Labels with this text, or in this tone, or both.
#[derive(Clone, PartialEq)]
pub struct Pointing {
    pub text: Option<String>,
    pub tone: Option<String>,
}

impl Picture {
    /// Where each stands, and its tone. A whole label counts before one that only has the text in it.
    pub fn pointed_at(&self, pointing: &Pointing) -> Vec<(Rect, Tone)> {
        let mut whole = Vec::new();
        let mut partial = Vec::new();
        for shape in &self.shapes {
            let Figure::Text { text, .. } = &shape.figure else { continue };
            let (area, tone) = self.extent_of(shape);
            let wanted = pointing.text.as_deref().unwrap_or(text);
            if pointing.tone.as_ref().is_some_and(|name| name != tone.name()) {
                continue;
            } else if text == wanted {
                whole.push((area, tone));
            } else if text.contains(wanted) {
                partial.push((area, tone));
            }
        }
        if whole.is_empty() { partial } else { whole }
    }

    /// A label in a box takes the box's tone if it has none of its own.
    fn extent_of(&self, label: &Shape) -> (Rect, Tone) {
        let Figure::Text { text, font } = &label.figure else { return (Rect::default(), label.tone) };
        let width = font.width(text);
        let middle = match font.anchor {
            Anchor::Start => label.x + width / 2.0,
            Anchor::Middle => label.x,
            Anchor::End => label.x - width / 2.0,
        };
        let behind = self.box_behind(label).map(|behind| behind.tone).filter(|_| label.tone == Tone::Plain);
        (Rect::around((middle, label.y), width + 14.0, font.size + 11.0), behind.unwrap_or(label.tone))
    }
}
