//! The members that a range picks out of a sorted set, and how that is told to the Data level.

use super::args;
use crate::engine::value::{Collection, Interval, Page, Scored, ZSet};
use crate::trace::data::{Effect, Intent, Limits, Query, Several};
use crate::trace::{Holder, Tracer};

#[derive(Clone, Copy)]
pub enum Selection<'a> {
    /// Both are included. A negative one counts from the far end.
    Ranks { start: i64, stop: i64 },
    /// The members in the interval, or the page of them that LIMIT's offset and count ask for.
    Within { interval: Interval<'a>, limit: Option<[i64; 2]> },
}

impl Selection<'_> {
    pub fn read(self, zset: &ZSet, backward: bool, trace: Tracer) -> Vec<Scored> {
        let pairs = match self {
            Self::Ranks { start, stop } => match args::index_range(start, stop, zset.len()) {
                Some(ranks) => zset.by_rank(ranks, backward, trace),
                None => Vec::new(),
            },
            Self::Within { interval, limit } => zset.within(interval, backward, page(limit), trace),
        };
        if let Some(teller) = trace.teller() {
            let lowest = if backward { pairs.last() } else { pairs.first() };
            let first_rank = lowest.and_then(|(member, _)| zset.item(member)).map_or(0, |item| item.position);
            let span = first_rank..first_rank + pairs.len() as u32;
            let several = Several::in_span(Intent::Read, span, backward, |ranks| zset.items(ranks));
            teller
                .tell(Effect::Several(Several { query: Some(self.query(zset, backward)), ..several }), zset);
        }
        pairs
    }

    /// Returns how many members went.
    pub fn remove(self, zset: &mut ZSet, trace: Tracer) -> u32 {
        let before = trace.teller().map(|teller| (teller, self.all_inside(zset, Intent::Remove)));
        let removed = match self {
            Self::Ranks { start, stop } => match args::index_range(start, stop, zset.len()) {
                Some(ranks) => zset.remove_ranks(ranks, trace),
                None => 0,
            },
            Self::Within { interval, .. } => zset.remove_within(interval, trace),
        };
        match before {
            Some((teller, several)) if several.count == removed => {
                teller.tell(Effect::Several(several), zset)
            }
            // A range of names over unequal scores is no one stretch of ranks, and can only be shown as a whole.
            _ => {}
        }
        removed
    }

    pub fn all_inside(self, zset: &ZSet, intent: Intent) -> Several {
        let query = self.query(zset, false);
        let several = Several::in_span(intent, query.inside.clone(), false, |ranks| zset.items(ranks));
        Several { query: Some(query), ..several }
    }

    /// Its positions count from the lowest score, whichever way the command goes.
    fn query(self, zset: &ZSet, is_reversed: bool) -> Query {
        let len = zset.len();
        match self {
            Self::Ranks { start, stop } => {
                let ranks = args::index_range(start, stop, len).unwrap_or(0..0);
                let inside = if is_reversed { len - ranks.end..len - ranks.start } else { ranks };
                Query { limits: Limits::Positions([start, stop]), is_reversed, inside, page: None }
            }
            Self::Within { interval, limit } => {
                let lowest = zset.within(interval, false, Page { skip: 0, take: 1 }, Tracer::OFF).pop();
                let start = lowest.and_then(|(member, _)| zset.item(&member)).map_or(0, |item| item.position);
                let end = len.min(start.saturating_add(zset.count(interval, Tracer::OFF)));
                Query { limits: interval.limits(), is_reversed, inside: start..end, page: limit }
            }
        }
    }
}

/// A negative offset skips everything, and a negative count takes everything.
fn page(limit: Option<[i64; 2]>) -> Page {
    let Some([offset, count]) = limit else { return Page::ALL };
    Page { skip: u32::try_from(offset).unwrap_or(u32::MAX), take: u32::try_from(count).unwrap_or(u32::MAX) }
}
