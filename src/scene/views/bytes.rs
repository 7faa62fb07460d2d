//! Annotated bytes that flow over a few rows, shared by the listpack and the intset.

use std::collections::{BTreeMap, BTreeSet};

use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::text::{self, MONO_EM};
use crate::trace::Label;
use crate::words::Phrase;

/// The width of a byte, and the widths to try when all of a sequence is shown.
const SMALL_BYTE: f32 = 23.0;
const WHOLE_SIZES: [f32; 3] = [40.0, 30.0, SMALL_BYTE];
/// The caption above the bytes and the note below them.
const MARGINS: (f32, f32) = (26.0, 19.0);
const GAP_WIDTH: f32 = 62.0;
pub const KEY_HEIGHT: f32 = 22.0;
/// How many elements the steps may touch before the picture of a long sequence moves on.
pub const PAGE: usize = 8;
/// No more than this can fit.
const MOST_SHOWN_WHOLE: u32 = 80;
const SPACING: f32 = 3.0;
/// Longer data is cut after this many bytes.
pub const SHOWN_BYTES: usize = 9;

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
        match bytes.split_at_checked(SHOWN_BYTES) {
            Some((shown, [_, _, ..])) => {
                Self { text: text::hex(shown) + " ..", cells: SHOWN_BYTES + 1, tone, hint }
            }
            _ => Self { text: text::hex(bytes), cells: bytes.len(), tone, hint },
        }
    }
}

#[derive(Clone)]
pub enum Caption {
    Member(Label),
    /// Secondary: a score, or what a header field says.
    Note(String),
}

/// An entry, a header field, a gap or the end marker.
#[derive(Clone)]
pub struct Block {
    pub id: String,
    pub caption: Caption,
    pub parts: Vec<Part>,
    /// Under the bytes: an offset or an index.
    pub foot: String,
    pub tone: Tone,
    pub is_gap: bool,
}

impl Block {
    pub fn field(id: &str, caption: String, offset: u32, part: Part, tone: Tone) -> Self {
        Self {
            id: id.into(),
            caption: Caption::Note(caption),
            parts: vec![part],
            foot: offset.to_string(),
            tone,
            is_gap: false,
        }
    }

    /// Wide enough for its bytes, and for a caption of ordinary length.
    fn width(&self, byte: f32) -> f32 {
        let caption = match &self.caption {
            Caption::Member(member) => Font::MEMBER.width(&text::show(member)),
            Caption::Note(note) => Font::NOTE.width(note),
        };
        (self.parts.iter().map(|part| part.cells).sum::<usize>() as f32 * byte)
            .max((caption + 6.0).min(100.0))
            + SPACING
    }
}

/// Everything to lay out. An element is one or more blocks that stay on one row.
pub struct Sequence<F> {
    pub header: Vec<Block>,
    pub len: u32,
    pub known: BTreeSet<u32>,
    pub element: F,
    pub trailer: Vec<Block>,
    /// The element that the step is about, and those that the steps round it are about.
    pub centre: u32,
    pub page: Vec<u32>,
}

enum Group {
    Blocks(Vec<Block>, bool),
    Gap { count: u32, nth: usize },
}

impl Group {
    fn width(&self, byte: f32) -> f32 {
        match self {
            Self::Blocks(blocks, _) => width_of(blocks, byte),
            Self::Gap { .. } => GAP_WIDTH,
        }
    }
}

fn box_height(byte: f32) -> f32 {
    byte.max(29.0)
}

fn row_height(byte: f32) -> f32 {
    MARGINS.0 + box_height(byte) + MARGINS.1
}

fn width_of(blocks: &[Block], byte: f32) -> f32 {
    blocks.iter().map(|block| block.width(byte)).sum()
}

impl<F: Fn(u32) -> Vec<Block>> Sequence<F> {
    /// Returns where the drawing ends, which is below `area` if the rows did not fit.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> f32 {
        let max_rows = |byte| ((area.height / row_height(byte)) as usize).max(1);
        let attempt = |byte: f32, fill: f32, elements: &BTreeMap<u32, Vec<Block>>| {
            let ends = width_of(&self.header, byte) + width_of(&self.trailer, byte);
            let room = area.width * max_rows(byte) as f32 * fill - ends;
            let row = Row {
                len: self.len,
                item_width: |position| width_of(&elements[&position], byte),
                gap_width: GAP_WIDTH,
                room,
            };
            let wanted = [self.centre].into_iter().chain(self.page.iter().copied());
            let groups = row
                .choose(wanted, self.centre, &elements.keys().copied().collect())
                .into_iter()
                .map(|slot| match slot {
                    Slot::Item(position) => {
                        Group::Blocks(elements[&position].clone(), position == self.centre)
                    }
                    Slot::Gap { count, nth, .. } => Group::Gap { count, nth },
                });
            let ends = |blocks: &Vec<Block>| Group::Blocks(blocks.clone(), false);
            (
                byte,
                wrap(
                    [ends(&self.header)].into_iter().chain(groups).chain([ends(&self.trailer)]),
                    byte,
                    area.width,
                ),
            )
        };
        let fits = |(byte, rows): &(f32, Vec<Vec<Group>>)| {
            rows.len() <= max_rows(*byte).min(if *byte == WHOLE_SIZES[0] { 2 } else { 9 })
        };

        // All of it, as large as it fits; else the ends and the places that are being worked on.
        let all = (self.len <= MOST_SHOWN_WHOLE && self.known.len() == self.len as usize)
            .then(|| self.elements(0..self.len));
        let whole = all.and_then(|all| {
            WHOLE_SIZES.into_iter().map(|byte| attempt(byte, f32::INFINITY, &all)).find(fits)
        });
        let (byte, rows) = whole.unwrap_or_else(|| {
            let last = self.page.last().copied().unwrap_or(0);
            let nearby = last.saturating_sub(1)..last + if self.page.is_empty() { PAGE as u32 } else { 3 };
            let some = self.elements(self.page.iter().copied().chain(nearby).chain([
                0,
                self.centre,
                self.len.saturating_sub(1),
            ]));
            let mut tries = [1.0, 0.85, 0.7].into_iter().map(|fill| attempt(SMALL_BYTE, fill, &some));
            tries.find(fits).unwrap_or_else(|| attempt(SMALL_BYTE, 0.5, &some))
        });

        let height = rows.len() as f32 * row_height(byte);
        // Placed as if it had two rows at least, so that wrapping to a second does not move the first.
        let top = area.y + ((area.height - height.max(2.0 * row_height(byte))) * 0.4).max(0.0);
        for (nth, row) in rows.iter().enumerate() {
            let mut x = area.x;
            let y = top + nth as f32 * row_height(byte) + MARGINS.0;
            for group in row {
                draw_group(canvas, group, Rect::new(x, y, group.width(byte), box_height(byte)), byte);
                x += group.width(byte);
            }
        }
        area.bottom().max(top + height)
    }

    fn elements(&self, positions: impl Iterator<Item = u32>) -> BTreeMap<u32, Vec<Block>> {
        positions
            .filter(|position| self.known.contains(position))
            .map(|position| (position, (self.element)(position)))
            .collect()
    }
}

fn wrap(groups: impl Iterator<Item = Group>, byte: f32, width: f32) -> Vec<Vec<Group>> {
    let mut rows: Vec<Vec<Group>> = Vec::new();
    let mut used = 0.0;
    // An element that is wider than a row breaks between its blocks.
    let groups = groups.flat_map(|group| match group {
        Group::Blocks(blocks, is_centre) if width_of(&blocks, byte) > width => {
            blocks.into_iter().map(|block| Group::Blocks(vec![block], is_centre)).collect()
        }
        group => vec![group],
    });
    for group in groups {
        used += group.width(byte);
        match rows.last_mut() {
            Some(row) if used <= width => row.push(group),
            _ => {
                used = group.width(byte);
                rows.push(vec![group]);
            }
        }
    }
    rows
}

fn draw_group(canvas: &mut Canvas, group: &Group, mut at: Rect, byte: f32) {
    match group {
        Group::Gap { count, nth } => {
            canvas.elision(&format!("entries{nth}"), Rect { width: at.width - SPACING, ..at }, *count)
        }
        Group::Blocks(blocks, is_centre) => {
            if *is_centre {
                canvas.focus(at.centre().0);
            }
            for block in blocks {
                let (own, rest) = at.split_left(block.width(byte));
                draw_block(canvas, block, Rect { width: own.width - SPACING, ..own }, byte);
                at = rest;
            }
        }
    }
}

fn draw_block(canvas: &mut Canvas, block: &Block, at: Rect, byte: f32) {
    let id = &block.id;
    let above = (at.centre().0, at.y - 12.0);
    match &block.caption {
        Caption::Member(member) => canvas.member(above, member, at.width, Font::MEMBER, block.tone),
        Caption::Note(note) => {
            canvas.fitted(format!("{id}:note"), above, note, at.width, Font::NOTE, block.tone.or_muted())
        }
    };
    canvas.text(
        format!("{id}:foot"),
        (at.x + 1.0, at.bottom() + 9.0),
        &block.foot,
        Font::SMALL.start(),
        Tone::Muted,
    );
    // Two digits and a space make one byte's width.
    let font = Font::sized(byte / (3.0 * MONO_EM)).mono();
    let stretch = at.width / block.parts.iter().map(|part| part.cells).sum::<usize>() as f32;
    let mut rest = at;
    for (nth, part) in block.parts.iter().enumerate().filter(|(_, part)| part.cells > 0) {
        let (cell, after) = rest.split_left(part.cells as f32 * stretch);
        let hint = canvas.say(&part.hint);
        // An entry's parts keep their shades, and the band behind them carries the mark.
        let tone = if block.tone == Tone::Plain || block.parts.len() > 1 { part.tone } else { block.tone };
        canvas.rect(format!("{id}:part{nth}"), cell, 2.0, tone).dashed(block.is_gap).hint(hint);
        if !part.text.is_empty() {
            canvas.text(format!("{id}:bytes{nth}"), cell.centre(), &part.text, font, Tone::Plain);
        }
        rest = after;
    }
    if block.tone != Tone::Plain && block.parts.len() > 1 {
        canvas.band(
            format!("{id}:mark"),
            Rect::new(at.x - 1.0, at.y - 23.0, at.width + 2.0, at.height + 40.0),
            block.tone,
        );
    }
}

/// Says what the shades of the bytes mean.
pub fn draw_key(canvas: &mut Canvas, (mut x, top): (f32, f32), roles: &[(Tone, Phrase)], last: &Phrase) {
    let y = top + KEY_HEIGHT / 2.0;
    canvas.reach(top + KEY_HEIGHT);
    for (tone, role) in roles {
        canvas.rect(format!("{}:swatch", role.key), Rect::around((x + 7.0, y), 14.0, 14.0), 2.0, *tone);
        canvas.words((x + 19.0, y), role, Font::SMALL.start(), Tone::Muted);
        x += Font::SMALL.width(&canvas.say(role)) + 32.0;
    }
    canvas.words((x, y), last, Font::SMALL.start(), Tone::Muted);
}
