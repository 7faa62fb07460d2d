//! What the page is handed to draw.

use serde::{Deserialize, Serialize};

use super::map::MapFrame;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: f32,
    pub height: f32,
    /// Where the action is, for a screen that must pan.
    pub focus_x: Option<f32>,
    /// The part that is a map, and so can be dragged and clicked.
    pub map: Option<MapFrame>,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// The same thing has the same id in every step, so the page can move it instead of redrawing it.
    pub id: String,
    pub x: f32,
    pub y: f32,
    pub figure: Figure,
    pub tone: Tone,
    pub dashed: bool,
    /// Shown on hover.
    pub hint: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    /// A box that lies behind the lines.
    Band {
        width: f32,
        height: f32,
    },
    /// The coastline in the picture's map. The page has its shape.
    Land,
    /// A filled path.
    Area(String),
    /// SVG path data, in the picture's own coordinates.
    Path(String),
    Box {
        width: f32,
        height: f32,
        radius: f32,
    },
    /// The shape's position is on the text's middle line.
    Text {
        text: String,
        font: Font,
    },
}

/// A tone means the same in every view. The theme gives each a colour and a cue that is not colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    Muted,
    /// Bookkeeping rather than data: headers, encodings.
    Meta,
    /// Data that is too small for a pale fill.
    Dot,
    /// A string or a number in source code.
    Literal,
    Visited,
    New,
    Removed,
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Font {
    pub size: f32,
    pub anchor: Anchor,
    pub bold: bool,
    pub mono: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Shape {
    pub(super) fn dashed(&mut self, dashed: bool) -> &mut Self {
        self.dashed = dashed;
        self
    }

    pub(super) fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = Some(hint.into());
        self
    }
}

impl Tone {
    /// For secondary marks, which are grey until something happens to them.
    pub(super) fn or_muted(self) -> Self {
        if self == Self::Plain { Self::Muted } else { self }
    }
}
