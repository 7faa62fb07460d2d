//! A `dump.rdb` as saved work: an empty playground, with the file as its one input.
//!
//! So it opens, outlasts a reload and is shared as any other work is.

use std::rc::Rc;

use super::{Extras, Line, MAX_TIME, Place, Saved, Start};
use crate::console::print;
use crate::engine::Millis;
use crate::engine::rdb::{self, Damage, DumpFile, FileFault};
use crate::journal::Input;
use crate::trace::{Edition, Label, Level};
use crate::words::{Phrase, grouped, phrase};

impl Saved {
    /// `now` is for a file that does not say when it was saved.
    pub fn of_dump(bytes: &[u8], seed: u32, now: Millis) -> Result<Self, Phrase> {
        let file = read(bytes)?;
        // The clock stands at the moment of saving, or an old file would lose every key that has a deadline.
        let time = file.saved_at.filter(|time| (0..=MAX_TIME).contains(time)).unwrap_or(now);
        let mut lines = Vec::new();
        if let Some(first @ 1..) = file.key_counts(time).iter().position(|count| *count > 0) {
            lines.push(Line::Input(Input::Command(vec![b"SELECT".to_vec(), first.to_string().into_bytes()])));
        }
        lines.push(Line::Input(Input::Dump(file)));
        Ok(Self {
            start: Start::Journal { seed, time, has_demo: false, edition: Edition::Second },
            lines,
            extras: Extras { is_clock_stopped: true, level: Some(Level::Data), ..Extras::default() },
            place: Place { command: Place::LAST, step: Place::LAST },
        })
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Rc<DumpFile>, Phrase> {
    DumpFile::read(bytes).map(Rc::new).map_err(|fault| phrase!("dump.refused", why = explain(fault)))
}

fn explain(fault: FileFault) -> Phrase {
    match fault {
        FileFault::TooLarge => phrase!("dump.too_large", megabytes = rdb::MAX_FILE_BYTES >> 20),
        FileFault::NotRdb => phrase!("dump.foreign"),
        FileFault::Newer(version) => phrase!("dump.newer", version, own = rdb::VERSION),
        FileFault::Checksum => phrase!("dump.checksum"),
        FileFault::Trailing(bytes) => phrase!("dump.trailing", bytes = grouped(bytes as u64)),
        FileFault::Damaged { damage, offset, key } => {
            let offset = grouped(offset as u64);
            let place = match key {
                Some(key) => phrase!("dump.in_key", offset, key = print::readable(&Label::new(&key).head)),
                None => phrase!("dump.at_byte", offset),
            };
            match damage {
                Damage::CutOff => phrase!("dump.cut_off", place),
                Damage::TooLarge => {
                    phrase!("dump.unpacks_large", place, megabytes = rdb::MAX_UNPACKED_BYTES >> 20)
                }
                Damage::UnknownForm(form) => phrase!("dump.unknown_form", place, form),
                Damage::Number => phrase!("dump.bad_number", place),
                Damage::Compression => phrase!("dump.bad_compression", place),
                Damage::Block => phrase!("dump.bad_block", place),
                Damage::Repeat => phrase!("dump.repeat", place),
                Damage::Stream => phrase!("dump.bad_stream", place),
                Damage::Order => phrase!("dump.order", place),
            }
        }
    }
}
