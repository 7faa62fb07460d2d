//! The two forms of the list, and their picture.

use crate::engine::Argv;
use crate::journal::Input;
use crate::labs::Timeline;
use crate::reports::packing::{PackedEntry, Packing};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::structures::listpack::{self, EMPTY_BYTES, Item, Listpack};
use crate::structures::ziplist::{HEADER_BYTES, Ziplist};
use crate::words::{Phrase, grouped, phrase};

pub const KEY: &str = "list";
/// A longer value is one letter over and over, and is named by that.
const NAMED_IN_FULL: usize = 5;

/// The list in Redis 6.
#[derive(Default)]
pub struct OldList {
    pub ziplist: Ziplist,
    pub values: Vec<Vec<u8>>,
}

/// An entry whose note is still to be brought up to date.
pub struct Stale {
    pub index: usize,
    may_narrow: bool,
}

impl OldList {
    /// After all the commands so far.
    pub fn of(timeline: &Timeline) -> Self {
        let mut list = Self::default();
        for entry in timeline.journal.entries() {
            let inputs = if let Input::Load(inputs) = &entry.input {
                inputs
            } else {
                std::slice::from_ref(&entry.input)
            };
            for input in inputs {
                let Input::Command(argv) = input else { continue };
                let mut stale = list.follow(argv);
                while let Some(entry) = stale {
                    stale = list.mend(entry);
                }
            }
        }
        list
    }

    /// Makes the edit that one of the lab's commands asks for. No two values are alike.
    pub fn follow(&mut self, argv: &Argv) -> Option<Stale> {
        let place_of = |value: &Vec<u8>| self.values.iter().position(|own| own == value);
        let value = argv.last()?;
        let index = match &argv[0][..] {
            b"LPUSH" => 0,
            b"RPUSH" => self.values.len(),
            b"LINSERT" => place_of(&argv[3])?,
            b"LREM" => {
                let index = place_of(value)?;
                self.values.remove(index);
                self.ziplist.remove(index);
                return self.stale(index, true);
            }
            _ => return None,
        };
        self.values.insert(index, value.clone());
        self.ziplist.insert(index, Item::new(value));
        self.stale(index + 1, self.ziplist.may_narrow_after(index))
    }

    /// One step of the cascade. Returns the next, if there is one.
    pub fn mend(&mut self, entry: Stale) -> Option<Stale> {
        if self.ziplist.mend(entry.index, entry.may_narrow) {
            self.stale(entry.index + 1, false)
        } else {
            None
        }
    }

    fn stale(&self, index: usize, may_narrow: bool) -> Option<Stale> {
        (index < self.values.len()).then_some(Stale { index, may_narrow })
    }
}

pub fn name_of(value: &[u8]) -> String {
    if value.len() > NAMED_IN_FULL {
        format!("{}×{}", char::from(value[0]), value.len())
    } else {
        String::from_utf8_lossy(value).into_owned()
    }
}

/// Both forms at one step.
pub struct Twins {
    pub ziplist: Packing,
    pub listpack: Packing,
}

impl Twins {
    pub fn of(timeline: &Timeline, old: &OldList, columns: usize) -> Self {
        let mut entries = Vec::new();
        for (value, entry) in old.values.iter().zip(&old.ziplist.entries) {
            entries.push(plain_entry(value, &entry.note(), entry.previous, &entry.body));
        }
        let header = old.ziplist.to_bytes()[..HEADER_BYTES].to_vec();
        Self {
            ziplist: Packing { is_ziplist: true, header, entries, columns },
            listpack: Packing { columns, ..listpack_of(timeline, KEY) },
        }
    }

    /// Marks an entry in both forms.
    pub fn mark(&mut self, index: usize, mark: Mark) {
        self.ziplist.entries[index].mark = mark;
        self.listpack.entries[index].mark = mark;
    }

    pub fn present(self, timeline: &mut Timeline, sentence: Phrase, code: (&'static str, usize)) {
        let panel = |title, packing: Packing| {
            let title = phrase!(title, bytes = grouped(packing.size() as u64));
            Panel::new(&title, Body::Packing(packing)).at(Spot::Across)
        };
        timeline.present(
            sentence,
            code,
            vec![panel("zip.ziplist", self.ziplist), panel("zip.listpack", self.listpack)],
        );
    }
}

/// The engine's own bytes for a key, cut up into entries.
pub fn listpack_of(timeline: &Timeline, key: &str) -> Packing {
    /// The largest entry whose back-length is one byte. None here needs more than two.
    const SHORT_ENTRY: usize = 128;

    let block = timeline.journal.head().keyspace().compact_blocks(key.as_bytes()).concat();
    let (header, mut rest) = block.split_at(block.len().min(EMPTY_BYTES - 1));
    let mut entries = Vec::new();
    for item in listpack::read(&block).unwrap_or_default() {
        let size = Listpack::of(&[item]).as_bytes().len() - EMPTY_BYTES;
        let body = if size <= SHORT_ENTRY { size - 1 } else { size - 2 };
        entries.push(plain_entry(&item.to_bytes(), &rest[body..size], body, &rest[..body]));
        rest = &rest[size..];
    }
    Packing { is_ziplist: false, header: header.to_vec(), entries, columns: 0 }
}

fn plain_entry(value: &[u8], note: &[u8], noted: usize, body: &[u8]) -> PackedEntry {
    PackedEntry {
        name: name_of(value),
        note: note.to_vec(),
        noted,
        body: body.to_vec(),
        mark: Mark::Plain,
        note_mark: Mark::Plain,
        gesture: None,
    }
}
