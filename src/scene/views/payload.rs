//! DUMP's reply or RESTORE's argument, as a strip of its four parts over the key's own picture.

use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::text::{self, MONO_EM, grouped};
use crate::trace::{Event, KeyEvent, Payload, PayloadPart};
use crate::words::{Phrase, phrase};

const WIDEST: f32 = 900.0;
const BOX_HEIGHT: f32 = 28.0;
const HEIGHT: f32 = 92.0;
const LEAST_FOR_KEY: f32 = 276.0;
const BYTES: Font = Font::SMALL.mono();

/// A payload at one step.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    payload: &'a Payload,
    is_restored: bool,
    /// The part that is being written or read. With none, all of it is the step's.
    part: Option<PayloadPart>,
}

impl<'a> Strip<'a> {
    /// The whole payload that an event is about.
    pub fn of(event: &'a Event) -> Option<Self> {
        let Event::Key(KeyEvent::Payload { payload, is_restored, .. }) = event else { return None };
        Some(Self { payload, is_restored: *is_restored, part: None })
    }

    /// Only the event's own part is marked.
    pub fn at(event: &'a Event) -> Option<Self> {
        let Event::Key(KeyEvent::Payload { part, .. }) = event else { return None };
        Some(Self { part: Some(*part), ..Self::of(event)? })
    }

    /// Before its command has run, DUMP's is an empty outline. Returns the area that is left under it.
    pub fn draw(self, canvas: &mut Canvas, whole: Rect, has_begun: bool) -> Rect {
        let Self { payload, is_restored, part } = self;
        let area = whole.narrowed(WIDEST);
        let title = if is_restored { "payload.given" } else { "payload.reply" };
        let title = phrase!(title, bytes = grouped(payload.size()));
        canvas.caption((area.x, area.y + 10.0), &title, area.width, Font::TITLE, Tone::Plain);

        let checksum_width = if is_narrow(area) { 84.0 } else { 190.0 };
        let row = Rect { y: area.y + 22.0, height: BOX_HEIGHT, ..area };
        let (form, rest) = row.split_left(46.0);
        let (value, rest) = rest.split_left(rest.width - 64.0 - checksum_width);
        let (version, checksum) = rest.split_left(64.0);

        let mut draw_part = |own: PayloadPart, at: Rect, bytes: &[u8], name: Phrase| {
            let is_written = is_restored || (has_begun && part.is_none_or(|part| own as u8 <= part as u8));
            let tone = match part {
                _ if !is_written => Tone::Muted,
                Some(part) if part == own && has_begun => Tone::Visited,
                _ if own != PayloadPart::Value => Tone::Meta,
                None if !is_restored => Tone::Result,
                _ => Tone::Plain,
            };
            let (x, y) = at.centre();
            canvas.rect(format!("{}:box", name.key), at, 2.0, tone).dashed(!is_written);
            if is_written {
                canvas.text(
                    format!("{}:bytes", name.key),
                    (x, y),
                    hex_within(bytes, at.width),
                    BYTES,
                    Tone::Plain,
                );
            }
            canvas.caption((x, at.bottom() + 11.0), &name, at.width - 2.0, Font::SMALL, Tone::Muted);
        };
        draw_part(PayloadPart::Form, form, &[payload.form], phrase!("payload.form"));
        let contents = phrase!("payload.value", bytes = grouped(payload.value.len));
        draw_part(PayloadPart::Value, value, &payload.value.head, contents);
        draw_part(PayloadPart::Checks, version, &payload.version.to_le_bytes(), phrase!("payload.version"));
        draw_part(PayloadPart::Checks, checksum, &payload.checksum, phrase!("payload.checksum"));

        // The arrow goes the way that the value does.
        let x = area.centre().0;
        let top = (x, area.y + HEIGHT - 20.0);
        let bottom = (x, area.y + HEIGHT - 2.0);
        let (from, to) = if is_restored { (top, bottom) } else { (bottom, top) };
        canvas.arrow("payload-arrow", from, to, 0.0, Tone::Visited);
        // The key's picture needs its usual room, so a small frame grows.
        let left = whole.below(area.y + HEIGHT);
        let left = Rect { height: left.height.max(whole.height.min(LEAST_FOR_KEY)), ..left };
        canvas.reach(if canvas.is_snug { left.y } else { left.bottom() });
        left
    }
}

/// As many of the bytes as fit.
pub fn hex_within(bytes: &[u8], width: f32) -> String {
    // A byte is two digits and a space.
    let room = (width / (3.0 * MONO_EM * BYTES.size)) as usize;
    if bytes.len() <= room { text::hex(bytes) } else { text::hex(&bytes[..room.saturating_sub(1)]) + " …" }
}
