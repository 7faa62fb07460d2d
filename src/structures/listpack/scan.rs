//! Searching a listpack. Entries differ in size, so the only way to one is past those before it.

use super::{Entry, Item, Listpack};
use crate::trace::{Goal, PackEvent as Did, Tracer};

/// After this many entries a traced scan reports the rest as one step.
const DETAILED_PASSES: u32 = 4;

impl Listpack {
    /// The entry with this index, reached from the nearer end.
    pub fn seek(&self, index: u32, trace: Tracer) -> Option<Entry<'_>> {
        let from_the_back = index > self.len / 2;
        let entries = self.entries().directed(from_the_back);
        let is_it = |entry: &Entry| entry.at.index == index;
        scan(entries, |entry| *entry, is_it, || Goal::Position(index), trace)
    }

    /// The first entry that holds `text`.
    pub fn find(&self, text: &[u8], trace: Tracer) -> Option<Entry<'_>> {
        find_in(self.entries(), text, trace)
    }
}

pub fn find_in<'a>(
    entries: impl Iterator<Item = Entry<'a>>,
    text: &[u8],
    trace: Tracer,
) -> Option<Entry<'a>> {
    let wanted = Item::new(text);
    let is_it = |entry: &Entry| entry.item == wanted;
    scan(entries, |entry| *entry, is_it, || Goal::Member(wanted.label()), trace)
}

/// The first element that `stops` the scan. An element may be several entries, such as a member and
/// its score; `shown` picks the one that stands for it in the trace.
#[inline]
pub fn scan<'a, T>(
    elements: impl Iterator<Item = T>,
    shown: impl Fn(&T) -> Entry<'a>,
    mut stops: impl FnMut(&T) -> bool,
    goal: impl FnOnce() -> Goal,
    trace: Tracer,
) -> Option<T> {
    trace.mention(|| Did::Scan { goal: goal() });
    let mut passed = Passed::default();
    for element in elements {
        let entry = shown(&element);
        if stops(&element) {
            passed.sum_up(trace);
            trace.look(|| Did::Stop { index: entry.at.index, value: entry.item.label() });
            return Some(element);
        }
        passed.add(entry, trace);
    }
    passed.sum_up(trace);
    if passed.count > 0 {
        trace.look(|| Did::Exhausted);
    }
    None
}

/// The elements that a scan has gone past. They are counted only for the trace.
#[derive(Default)]
struct Passed {
    count: u32,
    last_index: u32,
}

impl Passed {
    #[inline]
    fn add(&mut self, entry: Entry, trace: Tracer) {
        self.count += 1;
        self.last_index = entry.at.index;
        if self.count <= DETAILED_PASSES {
            trace.look(|| Did::Pass { index: entry.at.index, value: entry.item.label() });
        }
    }

    /// Reports those that got no step of their own.
    fn sum_up(&self, trace: Tracer) {
        if self.count > DETAILED_PASSES {
            trace.look(|| Did::Skim { index: self.last_index, count: self.count - DETAILED_PASSES });
        }
    }
}
