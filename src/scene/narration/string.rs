//! Sentences for strings, bitmaps and HyperLogLogs.

use crate::scene::Narration;
use crate::scene::text::{grouped, quote};
use crate::trace::{Kind, SketchEvent, TextEvent, TextForm};
use crate::words::phrase;

pub fn text(event: &TextEvent, kind: Kind) -> Narration {
    let string = |sentence, line| Narration::new(sentence, "code.string", line);
    let bits = |sentence, line| Narration::new(sentence, "code.bits", line);
    match *event {
        TextEvent::Read { start, len } => {
            string(phrase!("text.read", start = grouped(start), count = grouped(len)), 6)
        }
        TextEvent::Write { start, ref bytes } => {
            string(phrase!("text.write", start = grouped(start), value = quote(bytes)), 5)
        }
        TextEvent::Resize { from, to, old_form, form } => {
            let capacity = if let TextForm::Raw { capacity } = form { capacity } else { to };
            let (sentence, line) = match old_form {
                TextForm::Int | TextForm::Embedded => ("text.unpack", 3),
                _ if old_form == form => ("text.extend", 4),
                TextForm::Raw { .. } => ("text.reallocate", 4),
            };
            string(
                phrase!(
                    sentence,
                    from = grouped(from),
                    to = grouped(to),
                    capacity = grouped(capacity),
                    form = old_form.name()
                ),
                line,
            )
        }
        TextEvent::Add { ref from, ref by, ref to } => {
            let sentence = phrase!("text.add", from = quote(from), by = quote(by), to = quote(to));
            if kind == Kind::Text { string(sentence, 0) } else { Narration::new(sentence, "code.command", 3) }
        }
        TextEvent::ReadBits { offset, width: 1, value } => {
            bits(phrase!("bits.read", offset, byte = offset / 8, bit = offset % 8, value), 2)
        }
        TextEvent::WriteBits { offset, width: 1, from, to } => {
            bits(phrase!("bits.write", offset, byte = offset / 8, bit = offset % 8, from, to), 2)
        }
        TextEvent::ReadBits { offset, width, value } => {
            bits(phrase!("bits.read_field", offset, width, value), 2)
        }
        TextEvent::WriteBits { offset, width, from, to } => {
            bits(phrase!("bits.write_field", offset, width, from, to), 2)
        }
        TextEvent::Count { first, last, ones } => {
            bits(phrase!("bits.count", first, last, ones = grouped(ones)), 3)
        }
        TextEvent::Find { first, bit, found: Some(found), .. } => {
            bits(phrase!("bits.found", first, bit = u8::from(bit), found), 4)
        }
        TextEvent::Find { first, last, bit, .. } => {
            bits(phrase!("bits.not_found", first, last, bit = u8::from(bit)), 4)
        }
        TextEvent::Combine { operation, ref sources } => {
            bits(phrase!("bits.combine", operation, count = sources.len()), 5)
        }
    }
}

pub fn sketch(event: &SketchEvent) -> Narration {
    let (sentence, line) = match *event {
        SketchEvent::Hash { ref element, register, rank, .. } => {
            (phrase!("sketch.hash", element = quote(element), register, zeros = rank - 1, rank), 1)
        }
        SketchEvent::Keep { register, held, rank } => (phrase!("sketch.keep", register, held, rank), 3),
        SketchEvent::Raise { register, from, to } => (phrase!("sketch.raise", register, from, to), 3),
        SketchEvent::Resize { bytes } => (phrase!("badge.bytes", count = grouped(bytes)), 3),
        SketchEvent::Densify { from, bytes } => {
            (phrase!("sketch.densify", from = grouped(from), bytes = grouped(bytes)), 4)
        }
        SketchEvent::Estimate { count, was_cached } => {
            (phrase!(if was_cached { "sketch.cached" } else { "sketch.estimate" }, count = grouped(count)), 6)
        }
        SketchEvent::Union { keys, count, is_stored, .. } => (
            phrase!(if is_stored { "sketch.merged" } else { "sketch.union" }, keys, count = grouped(count)),
            5,
        ),
    };
    Narration::new(sentence, "code.sketch", line)
}
