use crate::scene::Narration;
use crate::scene::text::{grouped, quote, seconds};
use crate::trace::{Cause, Folded, Image, KeyEvent as Did, Kind, Origin, Removal, TextForm};
use crate::words::{Phrase, phrase};

pub fn narrate(event: &Did, key: &str, folded: &Folded) -> Narration {
    let encoding = encoding_name(folded.view.as_ref().map(|view| &view.image));
    let command = |sentence, line| Narration::new(sentence, "code.command", line);
    let convert = |sentence, line| Narration::new(sentence, "code.convert", line);
    match event {
        Did::Create { cause: None, .. } => command(phrase!("key.create", key, encoding), 2),
        Did::Create { cause: Some(cause), .. } => {
            command(phrase!("key.create_large", key, encoding, cause = explain(cause)), 2)
        }
        Did::Assign { origin: Origin::Moved(source), .. } => {
            command(phrase!("key.moved", key, source = quote(source)), 3)
        }
        Did::Assign { origin: Origin::Copied(source), .. } => {
            command(phrase!("key.copied", key, source = quote(source), encoding), 3)
        }
        Did::Assign { origin: Origin::Restored, .. } => {
            Narration::new(phrase!("payload.built", key, encoding), "code.restore", 3)
        }
        Did::Payload { payload, part, is_restored } => super::dump::payload(payload, *part, *is_restored),
        Did::Assign { view, .. } => {
            let (sentence, line) = match &view.image {
                Image::Text(text) if text.form == TextForm::Int => ("text.set_int", 0),
                Image::Text(text) if text.form == TextForm::Embedded => ("text.set_embedded", 1),
                _ => ("text.set_raw", 2),
            };
            Narration::new(
                phrase!(sentence, key, bytes = grouped(view.image.elements(view.kind))),
                "code.string",
                line,
            )
        }
        Did::Fetch { field, value } => {
            command(phrase!("key.fetch", field = quote(field), value = quote(value)), 3)
        }
        Did::FieldExpiry { field, in_millis: Some(millis) } => {
            command(phrase!("key.field_expiry", field = quote(field), seconds = seconds(*millis)), 3)
        }
        Did::FieldExpiry { field, in_millis: None } => command(phrase!("key.persist", key = quote(field)), 3),
        Did::FieldExpired { field } => command(phrase!("key.field_expired", field = quote(field)), 4),
        Did::Sort { count, as_text } => command(
            phrase!(if *as_text { "key.sort_text" } else { "key.sort_numbers" }, count = grouped(*count)),
            3,
        ),
        Did::Memory { bytes } => command(phrase!("key.memory", key, bytes = grouped(*bytes)), 3),
        Did::Rewrap { cause: Cause::Timed, .. } => command(phrase!("cause.timed"), 3),
        Did::Drop { why } => {
            let sentence = match why {
                Removal::Deleted => "key.deleted",
                Removal::Emptied => "key.emptied",
                Removal::Expired => "key.expired",
                Removal::Touched => "key.expired_on_touch",
                Removal::Sampled => "key.expired_in_sample",
                Removal::Evicted => "key.evicted",
                Removal::Replaced => "key.replaced",
                Removal::Moved => "key.moved_away",
            };
            command(phrase!(sentence, key), 4)
        }
        Did::Convert { cause, .. } => {
            let is_hash = folded.view.as_ref().is_some_and(|view| view.kind == Kind::Hash);
            convert(
                phrase!(
                    if is_hash { "key.convert_hash" } else { "key.convert" },
                    encoding,
                    cause = explain(cause)
                ),
                cause_line(cause),
            )
        }
        Did::Rewrap { cause, .. } => {
            let sentence = if *cause == Cause::Rebuilt { "key.convert" } else { "key.rewrap" };
            convert(phrase!(sentence, encoding, cause = explain(cause)), cause_line(cause))
        }
        Did::Carry { member, .. } => {
            let is_tower =
                matches!(folded.view.as_ref().map(|view| &view.image), Some(Image::Skiplist { .. }));
            let sentence = if is_tower { "key.carry_tower" } else { "key.carry" };
            convert(phrase!(sentence, encoding, member = quote(member)), 5)
        }
        Did::Converted { memory_before, memory_after } => {
            let tenths = u64::from(*memory_after) * 10 / u64::from(*memory_before).max(1);
            let before = grouped(*memory_before);
            let after = grouped(*memory_after);
            let times = format!("{}.{}", tenths / 10, tenths % 10);
            convert(phrase!("key.converted", before, after, times), 6)
        }
        Did::Again { member } => command(phrase!("key.again", member = quote(member)), 3),
        Did::Store { member } => command(phrase!("key.store", key, member = quote(member)), 3),
        Did::Length { len } => command(phrase!("key.length", len = grouped(*len)), 3),
        Did::ReverseRank { len, rank } => {
            command(phrase!("key.reverse_rank", len, rank, reversed = len - 1 - rank), 3)
        }
        Did::OutOfRange => command(phrase!("key.out_of_range"), 3),
        Did::Expiry { in_millis: Some(millis) } => {
            command(phrase!("key.expiry", key, seconds = seconds(*millis)), 3)
        }
        Did::Expiry { in_millis: None } => command(phrase!("key.persist", key), 3),
    }
}

pub fn encoding_name(image: Option<&Image>) -> Phrase {
    phrase!(match image {
        Some(Image::Intset(_)) => "name.intset",
        Some(Image::Hashtable(_)) => "name.hashtable",
        Some(Image::Skiplist { .. }) => "name.skiplist",
        Some(Image::Quicklist(_)) => "name.quicklist",
        Some(Image::Stream(_)) => "name.stream",
        Some(Image::Text(_)) => "name.string",
        Some(Image::Sketch(_)) => "name.sketch",
        Some(Image::Listpack(_) | Image::TimedListpack(_)) | None => "name.listpack",
    })
}

fn explain(cause: &Cause) -> Phrase {
    match cause {
        Cause::Count { count, limit } => phrase!("cause.count", count, limit),
        Cause::Length { length, limit } => phrase!("cause.length", length, limit),
        Cause::Hint { count, limit } => phrase!("cause.hint", count, limit),
        Cause::NotInteger { member } => phrase!("cause.not_integer", member = quote(member)),
        Cause::Bytes { bytes, limit } => phrase!("cause.bytes", bytes, limit),
        Cause::Timed => phrase!("cause.timed"),
        Cause::Sorted => phrase!("cause.sorted"),
        Cause::Shrunk => phrase!("cause.shrunk"),
        Cause::Rebuilt => phrase!("cause.rebuilt"),
    }
}

fn cause_line(cause: &Cause) -> usize {
    match cause {
        Cause::Hint { .. } => 0,
        Cause::Count { .. } => 1,
        Cause::Length { .. } | Cause::Bytes { .. } => 2,
        Cause::NotInteger { .. } => 3,
        Cause::Shrunk | Cause::Rebuilt | Cause::Timed | Cause::Sorted => 4,
    }
}
