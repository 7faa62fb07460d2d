//! The sparse form: runs of registers that hold the same value.
//!
//! | Bytes | Run |
//! |---|---|
//! | `00nnnnnn` | 1 to 64 zeros |
//! | `01nnnnnn nnnnnnnn` | 1 to 16,384 zeros |
//! | `1vvvvvnn` | 1 to 4 registers of a value from 1 to 32 |

use super::{Corrupt, HEADER_BYTES, REGISTERS};

const LONGEST_SHORT_ZEROS: usize = 64;
const LONGEST_VALUES: usize = 4;
const HIGHEST_VALUE: u8 = 32;
/// After an edit, this many runs are looked at for neighbours to join.
const JOIN_REACH: usize = 5;

#[derive(Clone, Copy)]
struct Run {
    value: u8,
    len: usize,
    /// The bytes that it takes.
    size: usize,
}

fn decode(bytes: &[u8]) -> Option<Run> {
    let first = *bytes.first()?;
    let low_six = usize::from(first & 0x3f);
    Some(match first >> 6 {
        0 => Run { value: 0, len: low_six + 1, size: 1 },
        1 => Run {
            value: 0,
            len: (low_six << 8 | usize::from(bytes.get(1).copied().unwrap_or(0))) + 1,
            size: 2,
        },
        _ => Run { value: (first >> 2 & 0x1f) + 1, len: usize::from(first & 3) + 1, size: 1 },
    })
}

fn encode(value: u8, len: usize) -> impl Iterator<Item = u8> {
    let (bytes, size) = match (value, len) {
        (_, 0) => ([0, 0], 0),
        (0, ..=LONGEST_SHORT_ZEROS) => ([len as u8 - 1, 0], 1),
        (0, _) => ((0x4000 | (len as u16 - 1)).to_be_bytes(), 2),
        _ => ([0x80 | (value - 1) << 2 | (len as u8 - 1), 0], 1),
    };
    bytes.into_iter().take(size)
}

fn runs(mut body: &[u8]) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || decode(body).inspect(|run| body = body.get(run.size..).unwrap_or_default()))
}

pub fn empty() -> Vec<u8> {
    encode(0, REGISTERS).collect()
}

pub fn expand(body: &[u8]) -> Result<Vec<u8>, Corrupt> {
    let values = runs(body).flat_map(|run| std::iter::repeat_n(run.value, run.len));
    Some(values.take(REGISTERS + 1).collect::<Vec<u8>>()).filter(|all| all.len() == REGISTERS).ok_or(Corrupt)
}

/// The runs of a whole sparse string, as PFDEBUG DECODE lists them.
pub fn describe(bytes: &[u8]) -> String {
    let name = |run: Run| match run {
        Run { value: 0, size: 1, len } => format!("z:{len}"),
        Run { value: 0, len, .. } => format!("Z:{len}"),
        Run { value, len, .. } => format!("v:{value},{len}"),
    };
    runs(&bytes[HEADER_BYTES..]).map(name).collect::<Vec<_>>().join(" ")
}

/// Splits the run that holds the register. Returns what it held, or `None` if the form cannot take the change.
pub fn raise(bytes: &mut Vec<u8>, index: usize, rank: u8, limit: usize) -> Result<Option<u8>, Corrupt> {
    if rank > HIGHEST_VALUE {
        return Ok(None);
    }
    let (mut at, mut previous, mut first) = (HEADER_BYTES, HEADER_BYTES, 0);
    let run = loop {
        let run = decode(&bytes[at..]).filter(|run| at + run.size <= bytes.len()).ok_or(Corrupt)?;
        if index < first + run.len {
            break run;
        }
        (previous, at, first) = (at, at + run.size, first + run.len);
    };
    if rank > run.value {
        let (before, after) = (index - first, first + run.len - index - 1);
        let parts: Vec<u8> =
            encode(run.value, before).chain(encode(rank, 1)).chain(encode(run.value, after)).collect();
        if parts.len() > run.size && bytes.len() + parts.len() - run.size > limit {
            return Ok(None);
        }
        bytes.splice(at..at + run.size, parts);
        join_from(bytes, previous);
    }
    Ok(Some(run.value))
}

fn join_from(bytes: &mut Vec<u8>, mut at: usize) {
    for _ in 0..JOIN_REACH {
        let mut ahead = runs(bytes.get(at..).unwrap_or_default());
        let (run, next) = (ahead.next(), ahead.next());
        drop(ahead);
        match (run, next) {
            (Some(run), Some(next))
                if run.value > 0 && run.value == next.value && run.len + next.len <= LONGEST_VALUES =>
            {
                bytes.splice(at..at + 2, encode(run.value, run.len + next.len));
            }
            (Some(run), _) => at += run.size,
            (None, _) => return,
        }
    }
}
