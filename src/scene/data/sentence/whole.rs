//! Sentences for steps on a key as a whole. They come from comparing it before and after.

use super::{Telling, counted, kind_of, len_of, name_of, then};
use crate::scene::data::{string, times};
use crate::scene::text::{distance, grouped, quote, shorten};
use crate::trace::data::{Body, KeyState};
use crate::trace::{Event, GeoEvent, KeyEvent, Label, Origin, Region, Removal, SketchEvent, TextEvent};
use crate::words::{Phrase, phrase};

impl<'a> Telling<'a> {
    fn events(self) -> impl DoubleEndedIterator<Item = &'a Event> {
        self.recording.events[self.step().events.clone()].iter().map(|logged| &logged.event)
    }

    pub(super) fn is_search(self) -> bool {
        self.events().any(|event| matches!(event, Event::Geo(GeoEvent::Finish { .. })))
    }

    pub(super) fn reads_whole_string(self) -> bool {
        let [key] = &self.step().keys[..] else { return false };
        let is_whole = |event: &Event| matches!(*event, Event::Text(TextEvent::Read { start: 0, len }) if len == len_of(key));
        self.before(key).contents == key.contents && self.events().any(is_whole)
    }

    pub(super) fn whole(self) -> Phrase {
        let step = self.step();
        let command = step.command;
        if let Some(sentence) = self.events().rev().find_map(|event| self.told_by_event(event)) {
            return sentence;
        }
        let is_changed = |key: &&KeyState| self.before(key) != *key;
        let changed: Vec<&KeyState> = step.keys.iter().filter(is_changed).collect();
        let names = |keys: &[&KeyState]| {
            let names: Vec<Label> = keys.iter().map(|key| Label::new(&key.name)).collect();
            self.names(&names, names.len() as u32)
        };
        match (&changed[..], &step.keys[..]) {
            ([key], _) => self.changed_key(key),
            ([], [key]) => self.unchanged_key(key),
            ([], all) => {
                phrase!("data.looks_at_several", command, keys = names(&all.iter().collect::<Vec<_>>()))
            }
            (keys, _) if keys.iter().all(|key| key.contents.is_none()) => {
                phrase!("data.deleted_several", command, keys = names(keys))
            }
            (keys, _) => phrase!("data.wrote_several", command, keys = names(keys)),
        }
    }

    /// Some steps mean more than the change of their key shows.
    fn told_by_event(self, event: &Event) -> Option<Phrase> {
        let step = self.step();
        let command = step.command;
        let key = name_of(step.keys.iter().rfind(|key| key.contents.is_some()).or(step.keys.last())?);
        Some(match *event {
            Event::Key(KeyEvent::Assign { origin: Origin::Moved(ref source), .. }) => {
                phrase!("data.renamed", command, source = quote(source), key)
            }
            Event::Key(KeyEvent::Assign { origin: Origin::Copied(ref source), .. }) => {
                phrase!("data.copied", command, source = quote(source), key)
            }
            Event::Key(KeyEvent::Payload { ref payload, is_restored, .. }) => {
                self.payload(step.keys.last()?, payload.size(), is_restored)
            }
            Event::Key(KeyEvent::Drop { why: Removal::Expired }) => phrase!("key.expired", key),
            Event::Key(KeyEvent::Drop { why: Removal::Touched }) => phrase!("key.expired_on_touch", key),
            Event::Key(KeyEvent::Drop { why: Removal::Sampled }) => phrase!("key.expired_in_sample", key),
            Event::Key(KeyEvent::Drop { why: Removal::Evicted }) => phrase!("key.evicted", key),
            Event::Text(TextEvent::WriteBits { offset, width: 1, from, to }) => {
                phrase!("data.bit_set", command, offset = grouped(offset), from, to)
            }
            Event::Text(TextEvent::WriteBits { offset, width, to, .. }) => {
                phrase!("data.bits_set", command, offset = grouped(offset), width, to)
            }
            Event::Text(TextEvent::ReadBits { offset, width: 1, value }) => {
                phrase!("data.bit_read", command, offset = grouped(offset), value)
            }
            Event::Text(TextEvent::Count { ones, .. }) => {
                phrase!("data.bits_counted", command, count = grouped(ones))
            }
            Event::Text(TextEvent::Find { found: Some(offset), bit, .. }) => {
                phrase!("data.bit_found", command, offset = grouped(offset), bit = u8::from(bit))
            }
            Event::Sketch(SketchEvent::Estimate { count, .. }) => {
                phrase!("data.estimated", command, count = grouped(count))
            }
            Event::Sketch(SketchEvent::Union { count, keys, is_stored: false, .. }) => {
                phrase!("data.estimated_together", command, count = grouped(count), keys)
            }
            Event::Geo(GeoEvent::Measure { metres, .. }) => {
                phrase!("data.measured", command, distance = distance(metres))
            }
            Event::Geo(GeoEvent::Finish { kept, inside, ref first, .. }) => {
                let region = self.events().find_map(|event| match *event {
                    Event::Geo(GeoEvent::Search { region: Region::Circle { radius }, .. }) => {
                        Some(phrase!("data.in_circle", radius = distance(radius)))
                    }
                    Event::Geo(GeoEvent::Search { region: Region::Box { width, height }, .. }) => {
                        Some(phrase!("data.in_box", width = distance(width), height = distance(height)))
                    }
                    _ => None,
                })?;
                let names = self.names(first.iter().map(|found| &found.member), kept);
                let key = match kept {
                    0 => "data.no_places",
                    _ if kept < inside => "data.places_cut",
                    _ => "data.places",
                };
                phrase!(key, command, count = grouped(inside), kept = grouped(kept), region, names)
            }
            _ => return None,
        })
    }

    fn payload(self, state: &KeyState, bytes: u32, is_restored: bool) -> Phrase {
        let sentence = match (is_restored, &state.contents) {
            (false, _) => "payload.dumped",
            (true, Some(_)) => "payload.restored",
            (true, None) => "payload.too_late",
        };
        let items = counted(kind_of(state), len_of(state));
        let sentence = phrase!(sentence, key = name_of(state), bytes = grouped(bytes), items);
        match &state.lifetime {
            Some(lifetime) if is_restored => {
                then(sentence, phrase!("data.will_expire", time = times::left(lifetime.end, self.now)))
            }
            Some(_) => then(sentence, phrase!("payload.no_deadline")),
            None => sentence,
        }
    }

    pub(super) fn has_payload(self) -> bool {
        self.events().any(|event| matches!(event, Event::Key(KeyEvent::Payload { .. })))
    }

    fn changed_key(self, key: &KeyState) -> Phrase {
        let command = self.step().command;
        let name = name_of(key);
        let before = self.before(key);
        let Some(contents) = &key.contents else { return phrase!("data.deleted", command, name) };
        let time = key.lifetime.as_ref().map(|lifetime| times::left(lifetime.end, self.now));
        if before.contents == key.contents {
            return match time {
                Some(time) => phrase!("data.deadline_set", command, name, time),
                None => phrase!("data.deadline_dropped", command, name),
            };
        }

        let [from, to] = [before, key].map(|state| string::value_of(state).map(|value| shorten(&value)));
        let change = match (&contents.body, from, to) {
            (Body::Estimate(_), _, Some(to)) => phrase!("data.sketched", command, name, to),
            (_, Some(from), Some(to)) => phrase!("data.changed", command, name, from, to),
            (_, _, Some(to)) => phrase!("data.set", command, name, to),
            _ => phrase!("data.stored", command, name, items = counted(kind_of(key), contents.len)),
        };
        match time {
            Some(time) if key.lifetime != before.lifetime => then(change, phrase!("data.will_expire", time)),
            Some(_) => then(change, phrase!("data.deadline_stays")),
            None if before.lifetime.is_some() => then(change, phrase!("data.deadline_gone")),
            None => change,
        }
    }

    fn unchanged_key(self, key: &KeyState) -> Phrase {
        let command = self.step().command;
        let name = name_of(key);
        let is_counted = self.events().any(|event| matches!(event, Event::Key(KeyEvent::Length { .. })));
        let is_written = self.events().any(|event| matches!(event, Event::Key(KeyEvent::Assign { .. })));
        match string::value_of(key) {
            _ if key.contents.is_none() => phrase!("data.no_key", command, name),
            Some(value) if self.reads_whole_string() => {
                phrase!("data.read_string", command, name, value = shorten(&value))
            }
            Some(value) if is_written => phrase!("data.set_again", command, name, value = shorten(&value)),
            _ if is_counted => {
                phrase!("data.counted", command, name, items = counted(kind_of(key), len_of(key)))
            }
            _ => phrase!("data.looks_at", command, name),
        }
    }
}
