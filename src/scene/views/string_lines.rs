//! Which lines of a long string to draw, for both its bytes and its bits.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Event, Sparse, TextEvent};

const GAP_HEIGHT: f32 = 24.0;

pub fn latest<'a>(playback: &Playback<'a>) -> Option<&'a TextEvent> {
    playback
        .played()
        .iter()
        .rev()
        .find_map(|logged| if let Event::Text(event) = &logged.event { Some(event) } else { None })
}

pub struct Lines {
    pub bytes_each: u32,
    pub height: f32,
    /// What a line's number counts: 1 for bytes, 8 for bits.
    pub units_per_byte: u32,
}

impl Lines {
    /// The width that the lines' numbers take.
    pub fn margin(len: u32, units_per_byte: u32) -> f32 {
        Font::SMALL.width(&text::grouped(len * units_per_byte)).max(24.0) + 12.0
    }

    /// Numbers the lines and counts those left out. Returns the bytes of each line, and where they go.
    pub fn lay_out(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        bytes: &Sparse<u8>,
        playback: &Playback,
    ) -> Vec<(Range<u32>, Rect)> {
        let each = self.bytes_each;
        let count = bytes.len.div_ceil(self.bytes_each);
        let touched = playback
            .nearest(|event| if let Event::Text(event) = event { event.bytes() } else { None })
            .unwrap_or(0..0);
        let wanted = [touched.end.saturating_sub(1) / each, touched.start / each, 0, count.saturating_sub(1)];
        let known: BTreeSet<u32> = bytes.positions().map(|position| position / each).collect();
        let column =
            Row { len: count, item_width: |_| self.height, gap_width: GAP_HEIGHT, room: area.height };
        let (_, body) = area.split_left(Self::margin(bytes.len, self.units_per_byte));
        let mut lines = Vec::new();
        for (slot, y, height) in column.place(column.choose(wanted, wanted[0], &known), area.y) {
            canvas.reach(y + height);
            match slot {
                Slot::Item(line) => {
                    let start = line * each;
                    let at = Rect { y, height: height - 6.0, ..body };
                    let number = text::grouped(start * self.units_per_byte);
                    canvas.text(
                        format!("line{line}"),
                        (body.x - 8.0, at.centre().1),
                        number,
                        Font::SMALL.end(),
                        Tone::Muted,
                    );
                    lines.push((start..bytes.len.min(start + each), at));
                }
                Slot::Gap { start, count, nth } => {
                    let hidden = (bytes.len.min((start + count) * each) - start * each) * self.units_per_byte;
                    canvas.elision(&format!("lines{nth}"), Rect { y, height: height - 6.0, ..body }, hidden);
                }
            }
        }
        lines
    }
}
