//! A HyperLogLog: it estimates how many different elements it has seen, in at most 12 KB.
//!
//! An element's hash picks one of 16,384 registers, which remembers the longest run of zeros that
//! any of its hashes ended in. Long runs are rare, so they tell of many elements.
//!
//! It lives in an ordinary string, laid out exactly as in Redis:
//!
//! ```text
//! | "HYLL" | 0 dense, 1 sparse | 3 unused | the last estimate: u64, top bit set if stale | registers |
//! ```

mod dense;
mod estimate;
mod sparse;

use crate::trace::{Label, SketchEvent as Did, Tracer};
pub use estimate::estimate;
pub use sparse::describe as describe_runs;

pub const INDEX_BITS: u32 = 14;
pub const REGISTERS: usize = 1 << INDEX_BITS;
pub const HEADER_BYTES: usize = 16;
const MAGIC: &[u8] = b"HYLL";
const FORM_AT: usize = 4;
const DENSE: u8 = 0;
const SPARSE: u8 = 1;
const CACHE_AT: usize = 8;
const STALE: u8 = 0x80;

/// The runs of a sparse string do not add up to all of the registers.
pub struct Corrupt;

pub fn empty() -> Vec<u8> {
    [MAGIC, &[SPARSE], &[0; HEADER_BYTES - FORM_AT - 1], &sparse::empty()].concat()
}

/// Whether the header is right. The other functions take only such strings.
pub fn has_header(bytes: &[u8]) -> bool {
    let body = bytes.len().checked_sub(HEADER_BYTES).filter(|_| bytes.starts_with(MAGIC));
    body.is_some_and(|len| bytes[FORM_AT] == SPARSE || (bytes[FORM_AT] == DENSE && len == dense::BYTES))
}

pub fn is_dense(bytes: &[u8]) -> bool {
    bytes[FORM_AT] == DENSE
}

pub fn registers(bytes: &[u8]) -> Result<Vec<u8>, Corrupt> {
    let body = &bytes[HEADER_BYTES..];
    if is_dense(bytes) {
        Ok((0..REGISTERS).map(|index| dense::get(body, index)).collect())
    } else {
        sparse::expand(body)
    }
}

/// Whether a register changed. A sparse string turns dense rather than pass `sparse_limit` bytes.
pub fn add(bytes: &mut Vec<u8>, element: &[u8], sparse_limit: usize, trace: Tracer) -> Result<bool, Corrupt> {
    let hash = murmur(element);
    let register = hash as u32 % REGISTERS as u32;
    // The extra bit ends a run of zeros that would otherwise not end.
    let rank = (hash >> INDEX_BITS | 1 << (64 - INDEX_BITS)).trailing_zeros() as u8 + 1;
    trace.look(|| Did::Hash { element: Label::new(element), hash, register, rank });

    let held = raise(bytes, register as usize, rank, sparse_limit, trace)?;
    if rank > held {
        trace.change(|| Did::Raise { register, from: held, to: rank });
    } else {
        trace.look(|| Did::Keep { register, held, rank });
    }
    Ok(rank > held)
}

/// Makes a register at least `rank`, and returns what it held.
pub fn raise(
    bytes: &mut Vec<u8>,
    index: usize,
    rank: u8,
    sparse_limit: usize,
    trace: Tracer,
) -> Result<u8, Corrupt> {
    if !is_dense(bytes) {
        if let Some(held) = sparse::raise(bytes, index, rank, sparse_limit)? {
            trace.quiet().change(|| Did::Resize { bytes: bytes.len() as u32 });
            return Ok(held);
        }
        densify(bytes, trace)?;
    }
    let body = &mut bytes[HEADER_BYTES..];
    let held = dense::get(body, index);
    dense::set(body, index, held.max(rank));
    Ok(held)
}

pub fn densify(bytes: &mut Vec<u8>, trace: Tracer) -> Result<(), Corrupt> {
    if !is_dense(bytes) {
        let (values, from) = (registers(bytes)?, bytes.len() as u32);
        bytes.truncate(HEADER_BYTES);
        bytes.resize(HEADER_BYTES + dense::BYTES, 0);
        bytes[FORM_AT] = DENSE;
        values
            .into_iter()
            .enumerate()
            .for_each(|(index, value)| dense::set(&mut bytes[HEADER_BYTES..], index, value));
        trace.loud().change(|| Did::Densify { from, bytes: bytes.len() as u32 });
    }
    Ok(())
}

/// The last estimate, unless a register has changed since.
pub fn cached_count(bytes: &[u8]) -> Option<u64> {
    let cache = bytes[CACHE_AT..].first_chunk().filter(|cache: &&[u8; 8]| cache[7] & STALE == 0)?;
    Some(u64::from_le_bytes(*cache))
}

pub fn cache_count(bytes: &mut [u8], count: u64) {
    bytes[CACHE_AT..HEADER_BYTES].copy_from_slice(&count.to_le_bytes());
}

pub fn mark_stale(bytes: &mut [u8]) {
    bytes[HEADER_BYTES - 1] |= STALE;
}

/// MurmurHash64A with Redis's seed.
fn murmur(element: &[u8]) -> u64 {
    murmur2::murmur64a(element, 0xadc8_3b19)
}
