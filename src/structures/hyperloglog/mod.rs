//! A HyperLogLog: it estimates how many different elements it has seen, in about 12 KB at most.
//!
//! # How it works
//!
//! ```text
//! hash   ... 0 1 1 0 0 0 | 14 bits
//!                  rank 4  register
//! ```
//!
//! The low bits of an element's hash pick one of 16,384 registers. The zeros next to them, plus
//! one, are the element's *rank*, and the register keeps the highest rank that it has seen. Only one
//! hash in 2^r has rank r, so high ranks tell of many elements. An element that comes again has the
//! same hash and changes nothing.
//!
//! It lives in an ordinary string, laid out exactly as in Redis:
//!
//! ```text
//! | "HYLL" | 0 dense, 1 sparse | 3 unused | the last estimate: u64, top bit set if stale | registers |
//! ```
//!
//! # Where it departs from the paper of Flajolet and others, as Redis does
//!
//! - The hash has 64 bits and not 32, so large counts need no correction for collisions.
//! - While most registers are 0 they are stored as runs (`sparse`), and only later in full (`dense`).
//! - One formula serves small and large counts alike (`estimate`).

mod dense;
mod estimate;
mod sparse;

use std::ops::Range;

use crate::structures::little_endian;
use crate::trace::{Label, SketchEvent as Did, Tracer};
pub use estimate::estimate;
pub use sparse::describe as describe_runs;

/// The bits of a hash that pick the register.
pub const INDEX_BITS: u32 = 14;
/// The bits that are left for the run of zeros.
const RUN_BITS: u32 = u64::BITS - INDEX_BITS;
pub const REGISTERS: usize = 1 << INDEX_BITS;
/// Redis's, so that an element lands in the same register there.
const HASH_SEED: u64 = 0xadc8_3b19;

pub const HEADER_BYTES: usize = 16;
const MAGIC: &[u8] = b"HYLL";
const FORM_AT: usize = MAGIC.len();
const DENSE: u8 = 0;
const SPARSE: u8 = 1;
const CACHE_FIELD: Range<usize> = 8..HEADER_BYTES;
/// The cache's highest byte, and the flag in it.
const STALE_AT: usize = CACHE_FIELD.end - 1;
const STALE: u8 = 0b1000_0000;

/// The runs of a sparse string do not add up to all of the registers.
pub struct Corrupt;

pub fn empty() -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.resize(HEADER_BYTES, 0);
    bytes[FORM_AT] = SPARSE;
    bytes.extend(sparse::empty());
    bytes
}

/// Whether the header is right. The other functions take only such strings.
pub fn has_header(bytes: &[u8]) -> bool {
    if bytes.len() < HEADER_BYTES || !bytes.starts_with(MAGIC) {
        return false;
    }
    match bytes[FORM_AT] {
        SPARSE => true,
        DENSE => bytes.len() == HEADER_BYTES + dense::BYTES,
        _ => false,
    }
}

pub fn is_dense(bytes: &[u8]) -> bool {
    bytes[FORM_AT] == DENSE
}

/// The value of every register, a byte each.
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
    let hash = murmur2::murmur64a(element, HASH_SEED);
    let register = (hash % REGISTERS as u64) as u32;
    let zeros = (hash >> INDEX_BITS).trailing_zeros().min(RUN_BITS);
    let rank = zeros as u8 + 1;
    trace.look(|| Did::Hash { element: Label::new(element), hash, register, rank });

    let held = raise(bytes, register as usize, rank, sparse_limit, trace)?;
    let has_risen = rank > held;
    if has_risen {
        trace.change(|| Did::Raise { register, from: held, to: rank });
    } else {
        trace.look(|| Did::Keep { register, held, rank });
    }
    Ok(has_risen)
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
        match sparse::raise(bytes, index, rank, sparse_limit)? {
            sparse::Raised::Done { held } => {
                trace.quiet().change(|| Did::Resize { bytes: bytes.len() as u32 });
                return Ok(held);
            }
            sparse::Raised::NeedsDense => densify(bytes, trace)?,
        }
    }
    let body = &mut bytes[HEADER_BYTES..];
    let held = dense::get(body, index);
    dense::set(body, index, held.max(rank));
    Ok(held)
}

/// Rewrites a sparse string in the dense form. There is no way back.
pub fn densify(bytes: &mut Vec<u8>, trace: Tracer) -> Result<(), Corrupt> {
    if is_dense(bytes) {
        return Ok(());
    }
    let mut body = vec![0; dense::BYTES];
    for (index, value) in registers(bytes)?.into_iter().enumerate() {
        dense::set(&mut body, index, value);
    }

    let sparse_len = bytes.len() as u32;
    bytes.truncate(HEADER_BYTES);
    bytes[FORM_AT] = DENSE;
    bytes.extend(body);
    trace.loud().change(|| Did::Densify { from: sparse_len, bytes: bytes.len() as u32 });
    Ok(())
}

/// The last estimate, unless a register has changed since.
pub fn cached_count(bytes: &[u8]) -> Option<u64> {
    let is_stale = bytes[STALE_AT] & STALE != 0;
    if is_stale { None } else { Some(little_endian::unsigned(&bytes[CACHE_FIELD])) }
}

pub fn cache_count(bytes: &mut [u8], count: u64) {
    bytes[CACHE_FIELD].copy_from_slice(&count.to_le_bytes());
}

pub fn mark_stale(bytes: &mut [u8]) {
    bytes[STALE_AT] |= STALE;
}
