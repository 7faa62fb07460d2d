//! Guesses what the next commands of a pipeline will look for, so that it can be fetched for all at once.
//!
//! No reply depends on it. So it reads only the usual form of each command, and a wrong guess only costs time.

use super::{Args, Seeks, args, find, geo};
use crate::engine::keyspace::Keyspace;
use crate::engine::value::{Sought, Then};
use crate::engine::{resp, score};
use crate::structures::geohash;
use crate::trace::Kind;

/// So many requests are looked at together.
pub const BATCH: usize = 64;
/// A key with fewer members is under 1 MB, and stays in the processor's cache.
const LARGE: u32 = 1 << 14;

/// `pipeline` is the bytes that follow the request `first`. Only those for the same key are looked at.
pub fn prefetch(keyspace: &Keyspace, first: Args, pipeline: &[u8]) {
    let Some(&key) = first.get(1).filter(|_| !pipeline.is_empty()) else { return };
    let Some(slot) = keyspace.get(key) else { return };
    let len = slot.value.len();
    if len < LARGE || !matches!(slot.value.kind(), Kind::ZSet | Kind::Set) {
        return;
    }
    let mut sought = Sought::default();
    resp::peek(pipeline, BATCH, |argv| {
        if let [_, its_key, args @ ..] = argv
            && *its_key == key
            && let Some(command) = find(argv)
        {
            guess(command.seeks, args, len, &mut sought);
        }
    });
    sought.prefetch_from(&slot.value);
}

/// `args` follow the key, which has `len` members. `None` if one of them cannot be read.
fn guess<'a>(seeks: Seeks, args: &[&'a [u8]], len: u32, sought: &mut Sought<'a>) -> Option<()> {
    let range = |start, stop| args::index_range(args::integer(start).ok()?, args::integer(stop).ok()?, len);
    match (seeks, args) {
        (Seeks::Member, [member, ..]) => sought.member(member, Then::Read),
        (Seeks::Rank, [member, ..]) => sought.member(member, Then::Rank),
        (Seeks::Removal, [member, ..]) => sought.member(member, Then::Unlink),
        (Seeks::Increment, [by, member]) => sought.member(member, Then::Raise(score::parse(by)?)),
        (Seeks::Score, [.., score, member]) => {
            sought.member(member, Then::Unlink);
            sought.scores.push(score::parse(score)?);
        }
        (Seeks::Place, [.., longitude, latitude, member]) => {
            sought.member(member, Then::Unlink);
            sought.scores.push(geohash::encode(geo::parse_place(longitude, latitude).ok()?) as f64);
        }
        (Seeks::Ranks, [start, stop, ..]) => sought.positions.push(range(start, stop)?),
        (Seeks::ReverseRanks, [start, stop, ..]) => {
            let ranks = range(start, stop)?;
            sought.positions.push(len - ranks.end..len - ranks.start);
        }
        _ => {}
    }
    Some(())
}
