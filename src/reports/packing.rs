//! A ziplist or a listpack, with the note by which a reader steps back from each entry.

use super::gesture::Gesture;
use super::slide::Mark;

#[derive(Clone, Debug)]
pub struct Packing {
    /// A ziplist's note starts its entry and is about the one before. A listpack's ends it and is about itself.
    pub is_ziplist: bool,
    pub header: Vec<u8>,
    pub entries: Vec<PackedEntry>,
    /// Room is kept for so many entries, so that they keep their size from step to step.
    pub columns: usize,
}

#[derive(Clone, Debug)]
pub struct PackedEntry {
    pub name: String,
    pub note: Vec<u8>,
    /// The size that the note gives.
    pub noted: usize,
    /// The encoding and the data.
    pub body: Vec<u8>,
    pub mark: Mark,
    pub note_mark: Mark,
    pub gesture: Option<Gesture>,
}

impl Packing {
    /// With the header and the end marker.
    pub fn size(&self) -> usize {
        self.header.len() + self.entries.iter().map(PackedEntry::size).sum::<usize>() + 1
    }
}

impl PackedEntry {
    pub fn size(&self) -> usize {
        self.note.len() + self.body.len()
    }
}
