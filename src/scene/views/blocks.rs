//! The parts of a listpack or an intset: as labelled cells, or as annotated bytes.

use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text::{self, MONO_EM};
use crate::trace::Label;
use crate::words::Phrase;

/// Longer data is cut after this many bytes.
pub const SHOWN_BYTES: usize = 9;
pub const KEY_HEIGHT: f32 = 22.0;
const BYTES_SPACING: f32 = 3.0;

/// How blocks are drawn, and how large.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Cells { height: f32 },
    Bytes { byte_width: f32 },
}

impl Style {
    /// From the largest to the smallest.
    pub fn sizes(shows_bytes: bool) -> [Self; 3] {
        if shows_bytes {
            [40.0, 30.0, 23.0].map(|byte_width| Self::Bytes { byte_width })
        } else {
            [58.0, 44.0, 34.0].map(|height| Self::Cells { height })
        }
    }

    pub fn box_height(self) -> f32 {
        match self {
            Self::Cells { height } => height,
            Self::Bytes { byte_width } => byte_width.max(29.0),
        }
    }

    /// Bytes have their caption there.
    pub fn room_above(self) -> f32 {
        if let Self::Bytes { .. } = self { 26.0 } else { 4.0 }
    }

    pub fn row_height(self) -> f32 {
        const FOOT: f32 = 19.0;
        self.room_above() + self.box_height() + FOOT
    }
}

/// Some bytes of a block that have one role.
#[derive(Clone)]
pub struct Part {
    pub text: String,
    /// Its width, in bytes.
    pub cells: usize,
    pub tone: Tone,
    pub hint: Phrase,
}

impl Part {
    pub fn new(bytes: &[u8], tone: Tone, hint: Phrase) -> Self {
        if bytes.len() > SHOWN_BYTES + 1 {
            Self { text: text::hex(&bytes[..SHOWN_BYTES]) + " ..", cells: SHOWN_BYTES + 1, tone, hint }
        } else {
            Self { text: text::hex(bytes), cells: bytes.len(), tone, hint }
        }
    }
}

#[derive(Clone)]
pub enum Caption {
    Member(Label),
    /// Secondary: a score, or what a header field says.
    Note(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Entry,
    /// A header field, or the end marker.
    Bookkeeping,
    /// Unused bytes in the middle of an edit.
    Gap,
}

#[derive(Clone)]
pub struct Block {
    pub id: String,
    pub role: Role,
    pub caption: Caption,
    pub parts: Vec<Part>,
    /// Under it: an offset or an index.
    pub foot: String,
    pub tone: Tone,
}

impl Block {
    pub fn field(id: &str, caption: String, foot: String, part: Part, tone: Tone) -> Self {
        Self {
            id: id.into(),
            role: Role::Bookkeeping,
            caption: Caption::Note(caption),
            parts: vec![part],
            foot,
            tone,
        }
    }

    /// Wide enough for its bytes, and for a caption of ordinary length.
    pub fn width(&self, style: Style) -> f32 {
        let caption = match &self.caption {
            Caption::Member(member) => Font::MEMBER.width(&text::show(member)),
            Caption::Note(note) => Font::NOTE.width(note),
        };
        match style {
            Style::Cells { .. } if self.role == Role::Bookkeeping => caption + 4.0,
            // A stream's id, which has no bytes of its own, is longer than most members.
            Style::Cells { height } if self.parts.is_empty() => caption.min(170.0) + height * 0.3,
            Style::Cells { height } => (caption.min(130.0) + height * 0.5).max(height),
            Style::Bytes { byte_width } => {
                (self.bytes() * byte_width).max((caption + 6.0).min(100.0)) + BYTES_SPACING
            }
        }
    }

    fn bytes(&self) -> f32 {
        self.parts.iter().map(|part| part.cells).sum::<usize>() as f32
    }

    pub fn draw(&self, canvas: &mut Canvas, at: Rect, style: Style) {
        let foot = (at.x + 1.0, at.bottom() + 9.0);
        if !self.foot.is_empty() {
            canvas.text(format!("{}:foot", self.id), foot, &self.foot, Font::SMALL.start(), Tone::Muted);
        }
        match style {
            Style::Cells { .. } => self.draw_cell(canvas, at),
            Style::Bytes { byte_width } => {
                self.draw_bytes(canvas, Rect { width: at.width - BYTES_SPACING, ..at }, byte_width);
            }
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, at: Rect) {
        let id = &self.id;
        let tone = match (self.tone, self.role, &self.caption) {
            (Tone::Plain, Role::Bookkeeping, _) => Tone::Meta,
            (Tone::Plain, _, Caption::Note(_)) => Tone::Muted,
            (tone, ..) => tone,
        };
        canvas.rect(format!("{id}:cell"), at, 2.0, tone).dashed(self.role == Role::Gap);
        match &self.caption {
            Caption::Member(member) => {
                canvas.member(at.centre(), member, at.width - 8.0, Font::MEMBER, self.tone)
            }
            Caption::Note(note) => {
                let font = if self.role == Role::Entry { Font::NOTE } else { Font::SMALL };
                canvas.fitted(format!("{id}:note"), at.centre(), note, at.width - 4.0, font, self.tone)
            }
        };
    }

    fn draw_bytes(&self, canvas: &mut Canvas, at: Rect, byte_width: f32) {
        let id = &self.id;
        let above = (at.centre().0, at.y - 12.0);
        match &self.caption {
            Caption::Member(member) => canvas.member(above, member, at.width, Font::MEMBER, self.tone),
            Caption::Note(note) => {
                canvas.fitted(format!("{id}:note"), above, note, at.width, Font::NOTE, self.tone.or_muted())
            }
        };

        // Two digits and a space make one byte's width.
        let font =
            Font::sized(byte_width.min((at.width + BYTES_SPACING) / self.bytes()) / (3.0 * MONO_EM)).mono();
        // An entry's parts keep their shades, and a band behind them carries the mark.
        let has_band = self.tone != Tone::Plain && self.parts.len() > 1;
        let mut rest = at;
        for (nth, part) in self.parts.iter().enumerate().filter(|(_, part)| part.cells > 0) {
            let (cell, after) = rest.split_left(part.cells as f32 * at.width / self.bytes());
            let hint = canvas.say(&part.hint);
            let tone = if self.tone == Tone::Plain || has_band { part.tone } else { self.tone };
            canvas.rect(format!("{id}:part{nth}"), cell, 2.0, tone).dashed(self.role == Role::Gap).hint(hint);
            if !part.text.is_empty() {
                canvas.text(format!("{id}:bytes{nth}"), cell.centre(), &part.text, font, Tone::Plain);
            }
            rest = after;
        }
        if has_band {
            let band = Rect::new(at.x - 1.0, at.y - 23.0, at.width + 2.0, at.height + 40.0);
            canvas.band(format!("{id}:mark"), band, self.tone);
        }
    }
}

/// Says what the shades of the bytes mean, from the top of `area` on. A role with no tone has no swatch.
pub fn draw_key(canvas: &mut Canvas, area: Rect, roles: &[(Option<Tone>, Phrase)]) {
    let mut x = area.x;
    let mut y = area.y + KEY_HEIGHT / 2.0;
    for (tone, role) in roles {
        let indent = if tone.is_some() { 19.0 } else { 0.0 };
        let width = indent + Font::SMALL.width(&canvas.say(role));
        if x > area.x && x + width > area.right() {
            x = area.x;
            y += KEY_HEIGHT;
        }
        if let Some(tone) = tone {
            canvas.rect(format!("{}:swatch", role.key), Rect::around((x + 7.0, y), 14.0, 14.0), 2.0, *tone);
        }
        canvas.caption((x + indent, y), role, area.width - indent, Font::SMALL.start(), Tone::Muted);
        x += width + 13.0;
    }
    canvas.reach(y + KEY_HEIGHT / 2.0);
}
