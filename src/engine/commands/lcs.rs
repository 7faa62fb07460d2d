//! The longest common subsequence of two strings.

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::Limit;
use crate::engine::value::Text;
use crate::engine::{Error, Reply};

pub fn lcs(cx: &mut Context, args: Args) -> Outcome {
    let text = |key| {
        let found =
            cx.read::<Text>(key).or(Err(Error::Fixed("The specified keys must contain string values")))?;
        Ok(found.map_or(&[][..], |(text, trace)| text.read_all(trace)))
    };
    let one = text(args[0])?;
    let other = text(args[1])?;
    let mut wants_len = false;
    let mut wants_places = false;
    let mut with_lengths = false;
    let mut shortest = 0;
    let mut rest = &args[2..];
    while let Some(option) = rest.split_off_first() {
        match option {
            _ if is(option, "LEN") => wants_len = true,
            _ if is(option, "IDX") => wants_places = true,
            _ if is(option, "WITHMATCHLEN") => with_lengths = true,
            _ if is(option, "MINMATCHLEN") => {
                shortest = args::clamp(args::integer(rest.split_off_first().ok_or(Error::Syntax)?)?) as usize
            }
            _ => return Err(Error::Syntax),
        }
    }
    if wants_len && wants_places {
        return Err(Error::Fixed("If you want both the length and indexes, please just use IDX."));
    }
    // Redis fills a table with four bytes for each pair of places.
    let table_bytes = (one.len() as i64 + 1) * (other.len() as i64 + 1) * 4;
    if table_bytes > cx.engine.limits.get(Limit::StringBytes).min(1 << 29) {
        return Err(Error::Fixed("Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len"));
    }

    let pairs = matching_pairs(one, other);
    if wants_len {
        return Ok(Reply::count(pairs.len()));
    } else if !wants_places {
        return Ok(Reply::bulk(pairs.iter().rev().map(|(at, _)| one[*at]).collect::<Vec<u8>>()));
    }
    let runs = pairs.chunk_by(|later, earlier| *later == (earlier.0 + 1, earlier.1 + 1));
    let describe = |run: &[(usize, usize)]| {
        let span = |last: usize| Reply::Array(vec![Reply::count(last + 1 - run.len()), Reply::count(last)]);
        let (last_in_one, last_in_other) = run[0];
        let mut parts = vec![span(last_in_one), span(last_in_other)];
        if with_lengths {
            parts.push(Reply::count(run.len()));
        }
        Reply::Array(parts)
    };
    let matches = Reply::Array(runs.filter(|run| run.len() >= shortest).map(describe).collect());
    Ok(Reply::Array(vec![Reply::bulk("matches"), matches, Reply::bulk("len"), Reply::count(pairs.len())]))
}

/// The places of the subsequence in both strings, last first.
fn matching_pairs(one: &[u8], other: &[u8]) -> Vec<(usize, usize)> {
    // Only two rows of lengths are kept; for the way back, one bit per cell says which string to shorten.
    let mut shortens_one = vec![0_u8; (one.len() * other.len()).div_ceil(8)];
    let mut above = vec![0_u32; other.len() + 1];
    let mut row = above.clone();
    for (i, byte) in one.iter().enumerate() {
        for (j, other_byte) in other.iter().enumerate() {
            let cell = i * other.len() + j;
            shortens_one[cell / 8] |= u8::from(above[j + 1] > row[j]) << (cell % 8);
            row[j + 1] = if byte == other_byte { above[j] + 1 } else { above[j + 1].max(row[j]) };
        }
        std::mem::swap(&mut above, &mut row);
    }
    let mut pairs = Vec::new();
    let mut i = one.len();
    let mut j = other.len();
    while i > 0 && j > 0 {
        let cell = (i - 1) * other.len() + j - 1;
        if one[i - 1] == other[j - 1] {
            i -= 1;
            j -= 1;
            pairs.push((i, j));
        } else if shortens_one[cell / 8] >> (cell % 8) & 1 == 1 {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    pairs
}
