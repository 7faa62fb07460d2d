//! RDB, the format in which Redis writes values out: one for DUMP, or all of them in a `dump.rdb`.
//!
//! ```text
//! DUMP's payload   | form | value | version: u16 | checksum: u64 |
//! a dump file      | REDIS0014 | facts | database | deadline | form | key | value | ... | ff | checksum |
//! ```
//!
//! A compact value is written as the very block that it is in memory, and any other an element at a time.
//!
//! | File | Job |
//! |---|---|
//! | `wire`, `lzf` | Lengths and strings, which may be compressed |
//! | `write` | A value to bytes |
//! | `read` | Bytes to a [`Stored`] value. It checks everything, and changes nothing. |
//! | `build` | A stored value to a key, in the encoding that the settings ask for. It cannot fail. |
//! | `stream` | Reading and writing a stream, with its groups |
//! | `file`, `foreign` | What stands round the values in a file, and stepping over types that zscope lacks |

mod build;
mod file;
mod foreign;
mod lzf;
mod read;
mod stream;
mod wire;
mod write;

use crc::{CRC_64_REDIS, Crc};

use super::value::Value;
use crate::trace::{Label, Payload};
pub use file::{DumpFile, FileFault, LeftOut, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
pub use foreign::Foreign;
pub(super) use read::Stored;
use wire::{Reader, Writer};

/// Of the format, as Redis 8.8 writes it. It reads all that are older.
pub const VERSION: u16 = 14;
/// Redis 6 writes this one.
const ZIPLIST_VERSION: u16 = 9;
const CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_REDIS);
/// What RESTORE may unpack, as [`Reader`] counts it. That is about five million short elements.
const MAX_RESTORED_BYTES: usize = 256 << 20;

/// The byte before a value, which says what type it is and how it is written.
mod form {
    pub const STRING: u8 = 0;
    pub const LIST: u8 = 1;
    pub const SET: u8 = 2;
    pub const ZSET_TEXT_SCORES: u8 = 3;
    pub const HASH: u8 = 4;
    pub const ZSET: u8 = 5;
    pub const MODULE: u8 = 7;
    pub const LIST_ZIPLIST: u8 = 10;
    pub const SET_INTSET: u8 = 11;
    pub const ZSET_ZIPLIST: u8 = 12;
    pub const HASH_ZIPLIST: u8 = 13;
    pub const LIST_ZIPLISTS: u8 = 14;
    pub const STREAM_BARE: u8 = 15;
    pub const HASH_LISTPACK: u8 = 16;
    pub const ZSET_LISTPACK: u8 = 17;
    pub const LIST_LISTPACKS: u8 = 18;
    pub const STREAM_WITH_TOTALS: u8 = 19;
    pub const SET_LISTPACK: u8 = 20;
    pub const STREAM_WITH_ACTIVITY: u8 = 21;
    pub const HASH_TIMED: u8 = 24;
    pub const HASH_LISTPACK_TIMED: u8 = 25;
    pub const STREAM_WITH_REPEATS: u8 = 26;
    pub const STREAM: u8 = 27;
    pub const ARRAY: u8 = 28;

    /// Before each node of [`LIST_LISTPACKS`]: it is one bare element, or a listpack.
    pub const PLAIN_NODE: u64 = 1;
    pub const PACKED_NODE: u64 = 2;
}

/// Why bytes cannot be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    CutOff,
    /// Unpacked, they would take more memory than is allowed.
    TooLarge,
    UnknownForm(u8),
    /// A length, a score or a deadline that cannot be one.
    Number,
    Compression,
    /// A listpack, a ziplist or an intset that does not add up.
    Block,
    /// A key, a member or a field is there twice.
    Repeat,
    /// What must be sorted is not.
    Order,
    /// A stream's ids, counts and groups do not agree.
    Stream,
}

/// DUMP's reply.
pub(super) fn dump(value: &Value, compresses: bool) -> Vec<u8> {
    let mut writer = Writer::new(compresses);
    writer.value(value);
    seal(writer.bytes, VERSION)
}

/// What DUMP replies in Redis 6 for a list that is this one ziplist.
pub fn dump_ziplist(ziplist: &[u8]) -> Vec<u8> {
    let mut writer = Writer::new(true);
    writer.bytes.push(form::LIST_ZIPLISTS);
    writer.number(1);
    writer.string(ziplist);
    seal(writer.bytes, ZIPLIST_VERSION)
}

fn seal(mut bytes: Vec<u8>, version: u16) -> Vec<u8> {
    bytes.extend(version.to_le_bytes());
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    bytes
}

/// Whether the last eight bytes are the checksum of the others. Zeros say that none was made.
fn has_checksum(bytes: &[u8]) -> bool {
    let Some((before, checksum)) = bytes.split_last_chunk() else { return false };
    let checksum = u64::from_le_bytes(*checksum);
    checksum == 0 || checksum == CHECKSUM.checksum(before)
}

/// Whether a payload's version is known, and its checksum right.
pub(super) fn is_sealed(payload: &[u8]) -> bool {
    let Some([low, high, ..]) = payload.last_chunk::<{ Payload::TRAILER_BYTES }>() else { return false };
    u16::from_le_bytes([*low, *high]) <= VERSION && has_checksum(payload)
}

/// The value in a payload, and the bytes that it took to unpack it.
pub(super) fn unpack(payload: &[u8]) -> Result<(Stored, usize), Damage> {
    let mut reader = Reader::new(&payload[..payload.len() - Payload::TRAILER_BYTES], MAX_RESTORED_BYTES);
    let form = reader.byte()?;
    Ok((reader.value(form)?, MAX_RESTORED_BYTES - reader.room))
}

/// A payload's parts, for the picture. It holds a value, so it has them all.
pub(super) fn describe(payload: &[u8]) -> Box<Payload> {
    let (value, trailer) = payload[1..].split_at(payload.len() - 1 - Payload::TRAILER_BYTES);
    let form = payload[0];
    Box::new(Payload {
        form,
        is_block: form > form::MODULE && form != form::HASH_TIMED,
        is_ziplist: matches!(form, form::LIST_ZIPLIST | form::ZSET_ZIPLIST..=form::LIST_ZIPLISTS),
        value: Label::new(value),
        version: u16::from_le_bytes([trailer[0], trailer[1]]),
        checksum: trailer[2..].to_vec(),
    })
}
