//! Collects the shapes of one picture.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::map::MapFrame;
use super::picture::{Figure, Font, Picture, Shape, Tone};
use super::{WORDS, text};
use crate::trace::Label;
use crate::words::{Arg, Language, Phrase, phrase};

pub type Point = (f32, f32);

const MIN_WIDTH: f32 = 320.0;
/// A structure is never drawn narrower; on a phone the picture pans instead.
const STRUCTURE_WIDTH: f32 = 570.0;
const MIN_HEIGHT: f32 = 280.0;
const ARROWHEAD: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// Lower down by a good part of what `height` leaves free, so that a small drawing does not hang at the top.
    pub fn settled(self, height: f32) -> Self {
        self.split_top(((self.height - height) * 0.4).max(0.0)).1
    }

    /// The top `height` of it, and the rest.
    pub fn split_top(self, height: f32) -> (Self, Self) {
        (Self { height, ..self }, Self { y: self.y + height, height: self.height - height, ..self })
    }

    /// The left `width` of it, and the rest.
    pub fn split_left(self, width: f32) -> (Self, Self) {
        (Self { width, ..self }, Self { x: self.x + width, width: self.width - width, ..self })
    }
}

pub struct Canvas {
    picture: Picture,
    language: Language,
    /// Goes before each id, so that one key's shapes never turn into another's.
    pub scope: String,
    ids: BTreeSet<String>,
}

impl Canvas {
    pub fn new(width: f32, height: f32, language: Language) -> Self {
        let picture =
            Picture { width: width.max(MIN_WIDTH), height: height.max(MIN_HEIGHT), ..Picture::default() };
        Self { picture, language, scope: String::new(), ids: BTreeSet::new() }
    }

    pub fn area(&self) -> Rect {
        Rect::new(4.0, 2.0, self.picture.width - 8.0, self.picture.height - 4.0)
    }

    pub fn structure_area(&mut self) -> Rect {
        self.widen(STRUCTURE_WIDTH);
        self.area()
    }

    /// Keeps the proportions, with fewer units to the frame.
    pub fn magnify(&mut self, width: f32) {
        let factor = (width / self.picture.width).max(MIN_HEIGHT / self.picture.height).min(1.0);
        (self.picture.width, self.picture.height) =
            (self.picture.width * factor, self.picture.height * factor);
    }

    /// On a narrower screen the picture pans.
    pub fn widen(&mut self, width: f32) {
        self.picture.width = self.picture.width.max(width);
    }

    /// The area for a structure, and one of `width` for a panel beside it.
    pub fn beside_panel(&mut self, width: f32, panel_first: bool) -> (Rect, Rect) {
        const GUTTER: f32 = 20.0;
        self.widen(STRUCTURE_WIDTH + GUTTER + width);
        let area = self.area();
        let main_width = area.width - width - GUTTER;
        let (main_x, panel_x) =
            if panel_first { (area.right() - main_width, area.x) } else { (area.x, area.right() - width) };
        (Rect { x: main_x, width: main_width, ..area }, Rect { x: panel_x, width, ..area })
    }

    /// Makes the picture tall enough for something that could not be squeezed into it.
    pub fn reach(&mut self, y: f32) {
        self.picture.height = self.picture.height.max(y + 2.0);
    }

    pub fn focus(&mut self, x: f32) {
        self.picture.focus_x = Some(x);
    }

    pub fn finish(self) -> Picture {
        self.picture
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        WORDS.text(self.language, phrase)
    }

    pub fn spell(&self, arg: &Arg) -> String {
        match arg {
            Arg::Text(text) => text.clone(),
            Arg::Phrase(phrase) => self.say(phrase),
        }
    }

    /// [`Self::say`], for use while the canvas is being drawn on.
    pub fn speaker(&self) -> impl Fn(&Phrase) -> String + use<> {
        let language = self.language;
        move |phrase| WORDS.text(language, phrase)
    }

    pub fn band(&mut self, id: impl AsRef<str>, at: Rect, tone: Tone) -> &mut Shape {
        self.add(
            id.as_ref(),
            (at.x, at.y),
            Figure::Band { width: at.width.max(0.0), height: at.height },
            tone,
        )
    }

    pub fn rect(&mut self, id: impl AsRef<str>, at: Rect, radius: f32, tone: Tone) -> &mut Shape {
        self.add(
            id.as_ref(),
            (at.x, at.y),
            Figure::Box { width: at.width.max(0.0), height: at.height.max(0.0), radius },
            tone,
        )
    }

    pub fn text(
        &mut self,
        id: impl AsRef<str>,
        at: Point,
        text: impl Into<String>,
        font: Font,
        tone: Tone,
    ) -> &mut Shape {
        self.add(id.as_ref(), at, Figure::Text { text: text.into(), font }, tone)
    }

    /// Translated words. The phrase's key is the id.
    pub fn words(&mut self, at: Point, phrase: &Phrase, font: Font, tone: Tone) -> &mut Shape {
        self.text(phrase.key, at, self.say(phrase), font, tone)
    }

    /// A member's text, cut to `width`. Its id is the same in every encoding, so in a conversion it flies across.
    pub fn member(&mut self, at: Point, member: &Label, width: f32, font: Font, tone: Tone) -> &mut Shape {
        self.label("member", at, member, width, font, tone)
    }

    pub fn label(
        &mut self,
        role: &str,
        at: Point,
        label: &Label,
        width: f32,
        font: Font,
        tone: Tone,
    ) -> &mut Shape {
        let shown = text::show(label);
        let shape = self.fitted(format!("{role}:{shown}"), at, &shown, width, font, tone);
        if label.head.is_ascii() { shape } else { shape.hint(format!("{shown}\n{}", text::hex(&label.head))) }
    }

    /// Text that is cut to `width` if need be, and is then whole on hover.
    pub fn fitted(
        &mut self,
        id: impl AsRef<str>,
        at: Point,
        text: &str,
        width: f32,
        font: Font,
        tone: Tone,
    ) -> &mut Shape {
        let fitted = font.fit(text, width);
        let is_whole = fitted == text;
        let shape = self.text(id, at, fitted, font, tone);
        if is_whole { shape } else { shape.hint(text) }
    }

    pub fn path(&mut self, id: impl AsRef<str>, data: String, tone: Tone) -> &mut Shape {
        self.add(id.as_ref(), (0.0, 0.0), Figure::Path(data), tone)
    }

    pub fn fill(&mut self, id: impl AsRef<str>, data: String, tone: Tone) -> &mut Shape {
        self.add(id.as_ref(), (0.0, 0.0), Figure::Area(data), tone)
    }

    pub fn map(&mut self, frame: MapFrame, has_land: bool) {
        self.picture.map = Some(frame);
        let Rect { x, y, .. } = frame.area;
        self.line(
            "frame",
            &[
                (x, y),
                (frame.area.right(), y),
                (frame.area.right(), frame.area.bottom()),
                (x, frame.area.bottom()),
                (x, y),
            ],
            Tone::Plain,
        );
        // Without the land, a tinted ground would pass for sea.
        if has_land {
            self.band("sea", frame.area, Tone::Muted);
            self.add("land", (0.0, 0.0), Figure::Land, Tone::Meta);
        }
    }

    /// Translated words, cut to `width`.
    pub fn caption(&mut self, at: Point, phrase: &Phrase, width: f32, font: Font, tone: Tone) -> &mut Shape {
        self.fitted(phrase.key, at, &self.say(phrase), width, font, tone)
    }

    pub fn line(&mut self, id: impl AsRef<str>, points: &[Point], tone: Tone) -> &mut Shape {
        self.path(
            id,
            format!("M{}", points.iter().map(|point| coordinates(*point)).collect::<Vec<_>>().join("L")),
            tone,
        )
    }

    /// `bend` pulls the middle that far down.
    pub fn arrow(
        &mut self,
        id: impl AsRef<str>,
        from: Point,
        to: Point,
        bend: f32,
        tone: Tone,
    ) -> &mut Shape {
        let control = (from.0.midpoint(to.0), from.1.midpoint(to.1) + bend);
        let length = libm::hypotf(to.0 - control.0, to.1 - control.1).max(0.01);
        let (dx, dy) = ((to.0 - control.0) / length * ARROWHEAD, (to.1 - control.1) / length * ARROWHEAD);
        let barb = |side: f32| (to.0 - dx + dy * side, to.1 - dy - dx * side);
        let [from, control, to, left, right] = [from, control, to, barb(0.6), barb(-0.6)].map(coordinates);
        self.path(id, format!("M{from}Q{control} {to}M{left}L{to}L{right}"), tone)
    }

    /// A run of things that are left out, with their number.
    pub fn elision(&mut self, id: &str, at: Rect, count: u32) {
        let hint = self.say(&phrase!("view.left_out", count = text::grouped(count)));
        self.rect(id, at, 4.0, Tone::Muted).dashed(true);
        self.text(
            format!("{id}:count"),
            at.centre(),
            format!("+{}", text::grouped(count)),
            Font::SMALL,
            Tone::Muted,
        )
        .hint(hint);
    }

    fn add(&mut self, id: &str, (x, y): Point, figure: Figure, tone: Tone) -> &mut Shape {
        // A list may hold one value many times; the repeats are told apart by their order.
        let mut id = format!("{}/{id}", self.scope);
        while !self.ids.insert(id.clone()) {
            id.push('+');
        }
        self.picture.shapes.push_mut(Shape { id, x, y, figure, tone, dashed: false, hint: None })
    }
}

fn coordinates((x, y): Point) -> String {
    format!("{} {}", x.round() as i32, y.round() as i32)
}
