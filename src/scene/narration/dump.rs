//! What is said of DUMP, of RESTORE, and of a dump file that has been opened.

use crate::engine::Millis;
use crate::engine::rdb::{DumpFile, Foreign};
use crate::scene::Narration;
use crate::scene::text::{grouped, quote};
use crate::trace::{Label, Payload, PayloadPart};
use crate::words::{Language, Phrase, phrase};

pub fn payload(payload: &Payload, part: PayloadPart, is_restored: bool) -> Narration {
    let (sentence, line) = match (part, is_restored) {
        (PayloadPart::Form, false) => ("payload.write_form", 0),
        (PayloadPart::Value, false) if payload.form == 0 => ("payload.write_string", 1),
        (PayloadPart::Value, false) if payload.is_block => ("payload.write_block", 1),
        (PayloadPart::Value, false) => ("payload.write_elements", 2),
        (PayloadPart::Checks, false) => ("payload.write_checks", 3),
        (PayloadPart::Checks, true) if payload.checksum == [0; 8] => ("payload.no_checksum", 0),
        (PayloadPart::Checks, true) => ("payload.read_checks", 0),
        (PayloadPart::Form, true) => ("payload.read_form", 1),
        (PayloadPart::Value, true) if payload.is_ziplist => ("payload.read_ziplist", 2),
        (PayloadPart::Value, true) => ("payload.read_value", 2),
    };
    let Payload { form, version, .. } = payload;
    let sentence = phrase!(sentence, form, version, bytes = grouped(payload.value.len));
    Narration::new(sentence, if is_restored { "code.restore" } else { "code.dump" }, line)
}

pub fn opened(file: &DumpFile, now: Millis) -> Phrase {
    let count: u32 = file.key_counts(now).iter().sum();
    let left_out: u32 = file.left_out.iter().map(|group| group.count).sum();
    let opened = phrase!(if count == 0 { "dump.no_keys" } else { "dump.opened" }, count = grouped(count));
    if left_out == 0 {
        opened
    } else {
        phrase!("data.then", first = opened, second = phrase!("dump.in_part"))
    }
}

/// For the console: where the keys are, and what was left out.
pub fn notes(file: &DumpFile, now: Millis, language: Language) -> Vec<Phrase> {
    let mut notes = Vec::new();
    for group in &file.left_out {
        let (note, name) = match &group.why {
            Foreign::Module(name) => ("dump.left_module", &name[..]),
            Foreign::Array => ("dump.left_array", ""),
            Foreign::Database => ("dump.left_database", ""),
            Foreign::Functions => ("dump.left_functions", ""),
        };
        notes.push(phrase!(
            note,
            name,
            count = grouped(group.count),
            key = quote(&Label::new(&group.first_key))
        ));
    }

    let mut expired = file.key_count();
    let mut databases = Vec::new();
    for (database, count) in file.key_counts(now).into_iter().enumerate() {
        expired -= count;
        if count > 0 {
            databases.push(database.to_string());
        }
    }
    if expired > 0 {
        notes.push(phrase!("dump.expired", count = grouped(expired)));
    }
    if let [_, second, ..] = &databases[..] {
        notes.push(phrase!("dump.databases", databases = databases.join(language.comma()), second));
    }
    notes.push(phrase!("dump.clock"));
    notes
}
