//! Points and rectangles. The origin is the top left corner, and y runs down.

use serde::{Deserialize, Serialize};

pub type Point = (f32, f32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.x..=self.right()).contains(&x) && (self.y..=self.bottom()).contains(&y)
    }

    /// The point itself if it is inside, and otherwise the nearest on the edge.
    pub fn nearest_to(self, (x, y): Point) -> Point {
        (x.clamp(self.x, self.right()), y.clamp(self.y, self.bottom()))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// Lower down by a good part of what `height` leaves free, so that a small drawing does not hang at the top.
    pub fn settled(self, height: f32) -> Self {
        let free = (self.height - height).max(0.0);
        let (_, rest) = self.split_top(free * 0.4);
        rest
    }

    /// The middle of it, if it is wider than `width`.
    pub fn narrowed(self, width: f32) -> Self {
        let width = width.min(self.width);
        Self { x: self.x + (self.width - width) / 2.0, width, ..self }
    }

    /// What is left of it under `y`.
    pub fn below(self, y: f32) -> Self {
        Self { y, height: self.bottom() - y, ..self }
    }

    /// The top `height` of it, and the rest.
    pub fn split_top(self, height: f32) -> (Self, Self) {
        let top = Self { height, ..self };
        let rest = Self { y: top.bottom(), height: self.height - height, ..self };
        (top, rest)
    }

    /// The left `width` of it, and the rest.
    pub fn split_left(self, width: f32) -> (Self, Self) {
        let left = Self { width, ..self };
        let rest = Self { x: left.right(), width: self.width - width, ..self };
        (left, rest)
    }
}
