//! The sparse form: runs of registers that hold the same value.
//!
//! | Bytes | Run |
//! |---|---|
//! | `00nnnnnn` | 1 to 64 zeros |
//! | `01nnnnnn nnnnnnnn` | 1 to 16,384 zeros |
//! | `1vvvvvnn` | 1 to 4 registers of a value from 1 to 32 |
//!
//! Neither a length nor a value can be 0, so each is stored less one. A user can write any bytes to
//! the string, so nothing here takes the runs on trust.

use super::{Corrupt, HEADER_BYTES, REGISTERS};

// The lowest first byte of the second and third rows of the table.
const LONG_ZEROS: u8 = 0b0100_0000;
const VALUES: u8 = 0b1000_0000;

const LONGEST_SHORT_ZEROS: usize = 64;
/// The `nn` of a run of values.
const LEN_BITS: u32 = 2;
const LEN_MASK: u8 = (1 << LEN_BITS) - 1;
const LONGEST_VALUES: usize = 1 << LEN_BITS;
const HIGHEST_VALUE: u8 = 32;
/// After an edit, this many runs are looked at for neighbours to join.
const JOIN_REACH: usize = 5;

#[derive(Clone, Copy)]
struct Run {
    value: u8,
    /// The registers that it covers.
    len: usize,
    /// The bytes that it takes.
    size: usize,
}

/// The run that starts at byte `at`, unless the string has ended.
fn run_at(bytes: &[u8], at: usize) -> Option<Run> {
    let first = *bytes.get(at)?;
    let run = match first {
        0..LONG_ZEROS => Run { value: 0, len: usize::from(first) + 1, size: 1 },
        LONG_ZEROS..VALUES => {
            let second = bytes.get(at + 1).copied().unwrap_or(0);
            let stored_len = u16::from_be_bytes([first - LONG_ZEROS, second]);
            Run { value: 0, len: usize::from(stored_len) + 1, size: 2 }
        }
        VALUES.. => {
            let stored_value = (first - VALUES) >> LEN_BITS;
            let stored_len = first & LEN_MASK;
            Run { value: stored_value + 1, len: usize::from(stored_len) + 1, size: 1 }
        }
    };
    Some(run)
}

/// A run of no registers takes no bytes.
fn write_run(value: u8, len: usize, out: &mut Vec<u8>) {
    if len == 0 {
        return;
    }
    let stored_len = len - 1;
    if value > 0 {
        out.push(VALUES | ((value - 1) << LEN_BITS) | stored_len as u8);
    } else if len <= LONGEST_SHORT_ZEROS {
        out.push(stored_len as u8);
    } else {
        let [high, low] = (stored_len as u16).to_be_bytes();
        out.extend([LONG_ZEROS | high, low]);
    }
}

fn runs(body: &[u8]) -> impl Iterator<Item = Run> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let run = run_at(body, at)?;
        at += run.size;
        Some(run)
    })
}

/// One run of zeros over all the registers.
pub fn empty() -> Vec<u8> {
    let mut body = Vec::new();
    write_run(0, REGISTERS, &mut body);
    body
}

pub fn expand(body: &[u8]) -> Result<Vec<u8>, Corrupt> {
    let mut registers = Vec::with_capacity(REGISTERS);
    for run in runs(body) {
        if registers.len() + run.len > REGISTERS {
            return Err(Corrupt);
        }
        registers.extend(std::iter::repeat_n(run.value, run.len));
    }
    if registers.len() == REGISTERS { Ok(registers) } else { Err(Corrupt) }
}

/// The runs of a whole sparse string, as PFDEBUG DECODE lists them.
pub fn describe(bytes: &[u8]) -> String {
    let name = |run: Run| match run {
        Run { value: 0, size: 1, len } => format!("z:{len}"),
        Run { value: 0, len, .. } => format!("Z:{len}"),
        Run { value, len, .. } => format!("v:{value},{len}"),
    };
    let names: Vec<String> = runs(&bytes[HEADER_BYTES..]).map(name).collect();
    names.join(" ")
}

pub enum Raised {
    /// `held` is the register's value from before.
    Done { held: u8 },
    /// The rank is too high for this form, or the string would grow too long. Nothing has changed.
    NeedsDense,
}

/// Makes a register at least `rank`, by splitting its run in up to three: `0 0 0 0` may become
/// `0`, `3` and `0 0`. The string may not grow past `limit` bytes.
pub fn raise(bytes: &mut Vec<u8>, index: usize, rank: u8, limit: usize) -> Result<Raised, Corrupt> {
    if rank > HIGHEST_VALUE {
        return Ok(Raised::NeedsDense);
    }
    let Found { run, at, previous_at, registers_before } = find(bytes, index)?;
    if rank <= run.value {
        return Ok(Raised::Done { held: run.value });
    }

    let registers_after = run.len - registers_before - 1;
    let mut parts = Vec::new();
    write_run(run.value, registers_before, &mut parts);
    write_run(rank, 1, &mut parts);
    write_run(run.value, registers_after, &mut parts);

    let new_len = bytes.len() - run.size + parts.len();
    if new_len > bytes.len() && new_len > limit {
        return Ok(Raised::NeedsDense);
    }
    bytes.splice(at..at + run.size, parts);
    join_from(bytes, previous_at);
    Ok(Raised::Done { held: run.value })
}

/// The run that holds a register.
struct Found {
    run: Run,
    /// The byte at which it starts.
    at: usize,
    /// The same for the run before it, or `at` again if there is none.
    previous_at: usize,
    /// How many of its registers come before the wanted one.
    registers_before: usize,
}

fn find(bytes: &[u8], index: usize) -> Result<Found, Corrupt> {
    let mut at = HEADER_BYTES;
    let mut previous_at = HEADER_BYTES;
    let mut to_pass = index;
    loop {
        let run = run_at(bytes, at).ok_or(Corrupt)?;
        let is_cut_off = at + run.size > bytes.len();
        if is_cut_off {
            return Err(Corrupt);
        }
        if to_pass < run.len {
            return Ok(Found { run, at, previous_at, registers_before: to_pass });
        }
        to_pass -= run.len;
        previous_at = at;
        at += run.size;
    }
}

/// Joins neighbouring runs of one value, which a split may have left.
fn join_from(bytes: &mut Vec<u8>, mut at: usize) {
    for _ in 0..JOIN_REACH {
        let Some(run) = run_at(bytes, at) else { return };
        let Some(next) = run_at(bytes, at + run.size) else { return };
        let joined_len = run.len + next.len;
        if run.value > 0 && run.value == next.value && joined_len <= LONGEST_VALUES {
            let mut joined = Vec::new();
            write_run(run.value, joined_len, &mut joined);
            // Stay here: the joined run may join the next one too.
            bytes.splice(at..at + run.size + next.size, joined);
        } else {
            at += run.size;
        }
    }
}
