//! What the page is handed to draw.

use serde::{Deserialize, Serialize};

use super::handle::Handle;
use super::map::MapFrame;
use super::rect::Rect;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: f32,
    pub height: f32,
    /// Where the action is, for a screen that must pan.
    pub focus_x: Option<f32>,
    /// The part that is a map, and so can be dragged and clicked.
    pub map: Option<MapFrame>,
    pub shapes: Vec<Shape>,
    pub handles: Vec<Handle>,
    /// A lab's charts and tables, which stand under its verdict.
    pub evidence: Option<Box<Picture>>,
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
    /// A filled path. If its shape is `dashed`, it has no outline.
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

/// A tone means the same in every view. The theme gives each a colour, and a sign that is not colour.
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

impl Picture {
    /// Its words row by row, for those who cannot see it. A tone that means something follows its label.
    pub fn rows(&self, name_of: &dyn Fn(Tone) -> Option<String>) -> Vec<Vec<String>> {
        let mut labels = Vec::new();
        for shape in &self.shapes {
            let Figure::Text { text, .. } = &shape.figure else { continue };
            let mut text = match &shape.hint {
                Some(whole) if text.contains('…') => whole.clone(),
                _ => text.clone(),
            };
            let tone_name = name_of(shape.tone).or_else(|| name_of(self.box_behind(shape)?.tone));
            if let Some(name) = tone_name {
                text += &format!(" ({name})");
            }
            labels.push(PlacedLabel { row: (shape.y / ROW_HEIGHT) as i32, x: shape.x as i32, text });
        }
        labels.sort();
        let rows = labels.chunk_by(|a, b| a.row == b.row);
        let mut rows: Vec<_> = rows.map(|row| row.iter().map(|label| label.text.clone()).collect()).collect();
        rows.extend(self.evidence.iter().flat_map(|evidence| evidence.rows(name_of)));
        rows
    }

    /// The topmost box under a label.
    pub(super) fn box_behind(&self, label: &Shape) -> Option<&Shape> {
        self.shapes.iter().rfind(|shape| {
            let Figure::Box { width, height, .. } = shape.figure else { return false };
            Rect::new(shape.x, shape.y, width, height).contains((label.x, label.y))
        })
    }
}

/// Labels within a band of this height are read as one row.
const ROW_HEIGHT: f32 = 8.0;

/// Sorts in reading order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PlacedLabel {
    row: i32,
    x: i32,
    text: String,
}

impl Figure {
    /// From the back to the front.
    pub fn layer(&self) -> usize {
        match self {
            Self::Band { .. } => 0,
            Self::Land => 1,
            Self::Area(_) => 2,
            Self::Path(_) => 3,
            Self::Box { .. } => 4,
            Self::Text { .. } => 5,
        }
    }
}

impl Shape {
    /// A member's name has the same id at every level.
    pub fn is_member(&self) -> bool {
        self.id.contains("/member:")
    }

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
    /// Its class and its colour's name in the theme.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Muted => "muted",
            Self::Meta => "meta",
            Self::Dot => "dot",
            Self::Literal => "literal",
            Self::Visited => "visited",
            Self::New => "new",
            Self::Removed => "removed",
            Self::Result => "result",
        }
    }

    /// The tone of a label on a box of this tone.
    pub(super) fn ink(self) -> Self {
        if matches!(self, Self::Meta | Self::Dot) { Self::Plain } else { self }
    }

    /// For secondary marks, which are grey until something happens to them.
    pub(super) fn or_muted(self) -> Self {
        if self == Self::Plain { Self::Muted } else { self }
    }
}
