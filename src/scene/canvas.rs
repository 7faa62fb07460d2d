//! Collects the shapes of one picture.
//!
//! Each shape is given an id. A view gives the same thing the same id at every step, and that is all the
//! animation there is: the page slides a shape from where its id was to where it is now.

use std::collections::BTreeSet;

use super::handle::{self, Button, Grip, Handle, MemberHandle, Offer, Slider};
use super::map::MapFrame;
use super::picture::{Anchor, Figure, Font, Picture, Shape, Tone};
pub use super::rect::{Point, Rect};
use super::{WORDS, text};
use crate::console::print::{self, Script};
use crate::engine::Reply;
use crate::reports::gesture::Gesture;
use crate::trace::{Kind, Label};
use crate::words::{Arg, Language, Phrase, phrase};

const MIN_WIDTH: f32 = 320.0;
/// Below this width, views stack their parts.
const NARROW_BELOW: f32 = 560.0;
/// So much of a key's name goes into the ids of its shapes.
const SCOPE_BYTES: usize = 200;
const MIN_HEIGHT: f32 = 280.0;
const EVIDENCE_HEIGHT: f32 = 230.0;
const SNUG_MARGIN: f32 = 8.0;
const ARROWHEAD: f32 = 6.0;

pub struct Canvas {
    picture: Picture,
    /// The picture's width before it is magnified.
    room_width: f32,
    language: Language,
    /// Goes before each id, so that one key's shapes never turn into another's.
    pub scope: String,
    /// The key whose members are being drawn, if gestures can send commands about it.
    live_key: Option<(Vec<u8>, Kind)>,
    /// Those that are taken.
    ids: BTreeSet<String>,
    /// The picture is to end where its shapes do, rather than fill a frame.
    pub is_snug: bool,
    /// How far down the shapes go.
    lowest: f32,
}

impl Canvas {
    pub fn new(width: f32, height: f32, language: Language) -> Self {
        let picture =
            Picture { width: width.max(MIN_WIDTH), height: height.max(MIN_HEIGHT), ..Picture::default() };
        Self {
            room_width: picture.width,
            picture,
            language,
            scope: String::new(),
            live_key: None,
            ids: BTreeSet::new(),
            is_snug: false,
            lowest: 0.0,
        }
    }

    /// The picture without its margin.
    pub fn area(&self) -> Rect {
        Rect::new(4.0, 2.0, self.picture.width - 8.0, self.picture.height - 4.0)
    }

    /// Draws one key's shapes. With `live_kind` its members can be clicked.
    pub fn within_key<R>(
        &mut self,
        name: &[u8],
        live_kind: Option<Kind>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.scope = print::readable(&name[..name.len().min(SCOPE_BYTES)]);
        self.live_key = live_kind.map(|kind| (name.to_vec(), kind));
        let result = draw(self);
        self.scope.clear();
        self.live_key = None;
        result
    }

    pub fn is_live(&self) -> bool {
        self.live_key.is_some()
    }

    /// Those of what has been drawn so far, for a lab that gives them gestures of its own.
    pub fn handles(&mut self) -> &mut Vec<Handle> {
        &mut self.picture.handles
    }

    pub fn slider(&mut self, slider: Slider) {
        self.picture.handles.push(Handle::Slider(slider));
    }

    pub fn grip(&mut self, grip: Grip) {
        self.picture.handles.push(Handle::Grip(grip));
    }

    /// Makes an area of a lab's picture clickable.
    pub fn button(&mut self, area: Rect, gesture: &Gesture) {
        self.picture.handles.push(Handle::Button(Button {
            area,
            label: self.say(&gesture.label),
            action: gesture.action.map(String::from),
            fields: gesture.fields.iter().map(|(id, text)| (id.to_string(), text.clone())).collect(),
        }));
    }

    /// Draws a lab's evidence, on a canvas of its own.
    pub fn evidence(&mut self, draw: impl FnOnce(&mut Self)) {
        let mut canvas = Self::new(self.room_width, 0.0, self.language);
        canvas.picture.height = EVIDENCE_HEIGHT;
        draw(&mut canvas);
        self.picture.evidence = Some(Box::new(canvas.finish()));
    }

    /// Shrinks the picture towards `width`. The page scales it up to fill its frame, so all in it is larger.
    pub fn magnify(&mut self, width: f32) {
        let factor = (width / self.picture.width).max(MIN_HEIGHT / self.picture.height).min(1.0);
        self.picture.width *= factor;
        self.picture.height *= factor;
    }

    /// Makes the picture tall enough for something that could not be squeezed into it.
    pub fn reach(&mut self, y: f32) {
        self.picture.height = self.picture.height.max(y + 2.0);
        self.lowest = self.lowest.max(y - SNUG_MARGIN / 2.0);
    }

    /// [`Rect::settled`], unless the picture is snug.
    pub fn settle(&self, area: Rect, height: f32) -> Rect {
        let settled = area.settled(height);
        if self.is_snug { area.below(settled.y.min(area.y + SNUG_MARGIN)) } else { settled }
    }

    /// Says where the action is, for a screen that must pan.
    pub fn focus(&mut self, x: f32) {
        self.picture.focus_x = Some(x);
    }

    pub fn finish(mut self) -> Picture {
        if self.is_snug {
            self.picture.height = self.picture.height.min(self.lowest + SNUG_MARGIN);
        }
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

    /// A box behind the lines.
    pub fn band(&mut self, id: impl AsRef<str>, at: Rect, tone: Tone) -> &mut Shape {
        let figure = Figure::Band { width: at.width.max(0.0), height: at.height };
        self.add(id.as_ref(), (at.x, at.y), figure, tone)
    }

    pub fn rect(&mut self, id: impl AsRef<str>, at: Rect, radius: f32, tone: Tone) -> &mut Shape {
        let figure = Figure::Box { width: at.width.max(0.0), height: at.height.max(0.0), radius };
        self.add(id.as_ref(), (at.x, at.y), figure, tone)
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
        self.add_member_handle(at, member, width, font, tone);
        self.label("member", at, member, width, font, tone)
    }

    fn add_member_handle(&mut self, (x, y): Point, member: &Label, width: f32, font: Font, tone: Tone) {
        let mut offers = Vec::new();
        if let Some((key, kind)) =
            self.live_key.as_ref().filter(|_| tone != Tone::Removed && !member.is_clipped())
        {
            for (label, command) in handle::offers(*kind, key, &member.head) {
                offers.push(Offer { label: self.say(&label), command, press: None });
            }
        }
        if offers.is_empty() && tone != Tone::Result {
            return;
        }
        let name = text::show(member);
        let width = font.width(&name).min(width);
        let middle = match font.anchor {
            Anchor::Start => x + width / 2.0,
            Anchor::Middle => x,
            Anchor::End => x - width / 2.0,
        };
        let area = Rect::around((middle, y), (width + 8.0).max(24.0), 22.0);
        let printed = print::reply(&Reply::bulk(&member.head), Script::Readable);
        self.picture.handles.push(Handle::Member(MemberHandle { area, name, printed, offers }));
    }

    /// Draws members that the key does not hold, on which no gesture can act.
    pub fn outside_key<R>(&mut self, is_outside: bool, draw: impl FnOnce(&mut Self) -> R) -> R {
        let live_key = self.live_key.take_if(|_| is_outside);
        let result = draw(self);
        self.live_key = self.live_key.take().or(live_key);
        result
    }

    /// A member in a rounded box.
    pub fn chip(&mut self, at: Rect, member: &Label, radius: f32, tone: Tone) {
        self.rect(format!("chip:{}", text::show(member)), at, radius, tone);
        self.member(at.centre(), member, at.width - 10.0, Font::CHIP, tone.ink());
    }

    /// Text in as many lines as it needs, from `top` down. Returns where it ends.
    pub fn paragraph(
        &mut self,
        id: &str,
        (x, top): Point,
        text: &str,
        width: f32,
        font: Font,
        tone: Tone,
    ) -> f32 {
        let pitch = font.size * 1.4;
        let mut y = top;
        for (nth, line) in font.wrap(text, width).into_iter().enumerate() {
            self.text(format!("{id}{nth}"), (x, y + pitch / 2.0), line, font, tone);
            y += pitch;
        }
        self.reach(y);
        y
    }

    /// A user's data, cut to `width`. Unless it is ASCII, its bytes show on hover.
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
        self.reach(frame.area.bottom());
        let Rect { x: left, y: top, .. } = frame.area;
        let right = frame.area.right();
        let bottom = frame.area.bottom();
        self.line(
            "frame",
            &[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)],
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
        self.lowest = points.iter().map(|(_, y)| *y).fold(self.lowest, f32::max);
        let points: Vec<String> = points.iter().copied().map(coordinates).collect();
        self.path(id, format!("M{}", points.join("L")), tone)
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
        // The head points the way that the curve ends, which is from the control point to the tip.
        let dx = (to.0 - control.0) / length * ARROWHEAD;
        let dy = (to.1 - control.1) / length * ARROWHEAD;
        let barb = |side: f32| (to.0 - dx + dy * side, to.1 - dy - dx * side);
        let [from, control, to, left, right] = [from, control, to, barb(0.6), barb(-0.6)].map(coordinates);
        self.path(id, format!("M{from}Q{control} {to}M{left}L{to}L{right}"), tone)
    }

    /// A dashed box that stands for things that are left out, with their number.
    pub fn elision(&mut self, id: &str, at: Rect, count: u32) {
        let count = text::grouped(count);
        let hint = self.say(&phrase!("view.left_out", count));
        self.rect(id, at, 4.0, Tone::Muted).dashed(true);
        self.text(format!("{id}:count"), at.centre(), format!("+{count}"), Font::SMALL, Tone::Muted)
            .hint(hint);
    }

    fn add(&mut self, id: &str, (x, y): Point, figure: Figure, tone: Tone) -> &mut Shape {
        self.lowest = self.lowest.max(match &figure {
            Figure::Band { height, .. } | Figure::Box { height, .. } => y + height,
            Figure::Text { font, .. } => y + font.size / 2.0,
            _ => y,
        });
        // A list may hold one value many times; the repeats are told apart by their order.
        let mut id = format!("{}/{id}", self.scope);
        while !self.ids.insert(id.clone()) {
            id.push('+');
        }
        self.picture.shapes.push_mut(Shape { id, x, y, figure, tone, dashed: false, hint: None })
    }
}

pub fn is_narrow(area: Rect) -> bool {
    area.width < NARROW_BELOW
}

fn coordinates((x, y): Point) -> String {
    format!("{} {}", x.round() as i32, y.round() as i32)
}
