//! Reading a listpack that comes from outside, in a dump file or for RESTORE. Any byte of it may be wrong.

use super::{COUNT_FIELD, END, HEADER_BYTES, Item, Listpack, SIZE_FIELD, entry};
use crate::structures::little_endian;
use crate::trace::Tracer;

/// `None` unless the bytes are a listpack in every detail.
pub fn read(bytes: &[u8]) -> Option<Vec<Item<'_>>> {
    let mut rest = bytes.get(HEADER_BYTES..)?;
    let mut items = Vec::new();
    while rest != [END] {
        let size = entry::checked_size(rest)?;
        items.push(entry::decode(rest).item);
        rest = &rest[size..];
    }
    let count = little_endian::unsigned(&bytes[COUNT_FIELD]);
    let has_count = count == items.len() as u64 || count == u64::from(u16::MAX);
    (has_count && little_endian::unsigned(&bytes[SIZE_FIELD]) == bytes.len() as u64).then_some(items)
}

impl Listpack {
    /// A string that spells an integer becomes one, since searches count on that.
    pub fn of(items: &[Item]) -> Self {
        let mut pack = Self::default();
        for &item in items {
            let item = if let Item::Str(text) = item { Item::new(text) } else { item };
            pack.push(&[item], Tracer::OFF);
        }
        pack
    }
}
