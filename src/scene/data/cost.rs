//! What a step of the Data level cost inside, counted from its structure's events.

use std::collections::BTreeMap;

use crate::scene::narration::encoding_name;
use crate::scene::text::grouped;
use crate::trace::{
    AlgebraEvent, DictEvent, Event, GeoEvent, Goal, IntsetEvent, KeyEvent, Logged, PackEvent, QuicklistEvent,
    SkiplistEvent, StreamEvent,
};
use crate::words::{Phrase, phrase};

/// No more parts than this fit on a line.
const MOST_PARTS: usize = 3;

/// In the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Lookup,
    Search,
    Freed,
    Hop,
    Node,
    Entry,
    Halving,
    Member,
    Place,
    Link,
    Stored,
    Byte,
}

impl Work {
    fn of(event: &Event) -> Option<(Self, u32)> {
        Some(match *event {
            Event::Dict(DictEvent::Probe { .. }) => (Self::Lookup, 1),
            Event::Skiplist(SkiplistEvent::Advance { .. } | SkiplistEvent::Climb { .. }) => (Self::Hop, 1),
            Event::Skiplist(SkiplistEvent::Read { from: Some(_), .. } | SkiplistEvent::Skip { .. }) => {
                (Self::Hop, 1)
            }
            Event::Skiplist(SkiplistEvent::Link { .. } | SkiplistEvent::Unlink { .. }) => (Self::Link, 1),
            Event::Quicklist(QuicklistEvent::Skip { .. }) => (Self::Node, 1),
            Event::Listpack(PackEvent::Pass { .. } | PackEvent::Stop { .. } | PackEvent::Read { .. }) => {
                (Self::Entry, 1)
            }
            Event::Dict(DictEvent::Read { .. }) | Event::Intset(IntsetEvent::Read { .. }) => (Self::Entry, 1),
            Event::Listpack(PackEvent::Skim { count, .. }) => (Self::Entry, count),
            Event::Listpack(PackEvent::Open { bytes, tail, .. }) => (Self::Byte, bytes + tail),
            Event::Listpack(PackEvent::Close { tail, .. } | PackEvent::Refit { tail, .. }) => {
                (Self::Byte, tail)
            }
            Event::Stream(StreamEvent::Locate { .. } | StreamEvent::Group { .. }) => (Self::Search, 1),
            Event::Stream(StreamEvent::Skim { count, .. }) => (Self::Entry, count),
            Event::Stream(StreamEvent::Read { .. } | StreamEvent::Mark { .. }) => (Self::Entry, 1),
            Event::Stream(StreamEvent::Detach { .. }) => (Self::Freed, 1),
            Event::Intset(IntsetEvent::Probe { .. }) => (Self::Halving, 1),
            Event::Algebra(AlgebraEvent::Finish { walked, probes, .. }) => (Self::Member, walked + probes),
            Event::Geo(GeoEvent::Finish { tested, .. }) => (Self::Place, tested),
            Event::Key(KeyEvent::Store { .. }) => (Self::Stored, 1),
            _ => return None,
        })
    }

    fn key(self) -> &'static str {
        match self {
            Self::Lookup => "cost.lookups",
            Self::Search => "cost.tree_searches",
            Self::Freed => "cost.nodes_freed",
            Self::Hop => "cost.hops",
            Self::Node => "cost.nodes",
            Self::Entry => "cost.entries",
            Self::Halving => "cost.halvings",
            Self::Member => "cost.members",
            Self::Place => "cost.places",
            Self::Link => "cost.links",
            Self::Stored => "cost.stored",
            Self::Byte => "cost.bytes",
        }
    }
}

/// `is_cut_short` if the recording lacks some of the events.
pub fn describe(events: &[Logged], is_cut_short: bool) -> Vec<Phrase> {
    let mut parts = Vec::new();
    let mut totals = BTreeMap::<Work, u32>::new();
    let mut is_uncounted = is_cut_short;
    let mut is_for_comparison = false;
    for logged in events {
        match &logged.event {
            Event::Key(KeyEvent::Convert { to, .. } | KeyEvent::Rewrap { to, .. }) => {
                parts = vec![phrase!("cost.converted", encoding = encoding_name(Some(to)))];
            }
            Event::Key(KeyEvent::Payload { payload, .. }) => _ = totals.insert(Work::Byte, payload.size()),
            // Work for the later members of a long command is not recorded in full.
            Event::Key(KeyEvent::Again { .. }) => is_uncounted = true,
            // The textbook's way to a rank is shown beside Redis's, but Redis does not pay for it.
            Event::Skiplist(SkiplistEvent::Search { goal, .. }) => {
                is_for_comparison = matches!(goal, Goal::RankOf(..));
            }
            Event::Dict(DictEvent::Probe { .. }) => is_for_comparison = false,
            _ => {}
        }
        if let Some((work, amount @ 1..)) =
            Work::of(&logged.event).filter(|_| logged.is_step && !is_for_comparison)
        {
            *totals.entry(work).or_default() += amount;
        }
    }
    let counted = totals.into_iter().map(|(work, count)| phrase!(work.key(), count = grouped(count)));
    parts.extend(counted.take(MOST_PARTS - parts.len()));
    match parts.len() {
        0 if is_uncounted => vec![phrase!("cost.uncounted")],
        0 if events.iter().any(|logged| logged.is_step) => vec![phrase!("cost.no_search")],
        1.. if is_uncounted => parts.into_iter().chain([phrase!("cost.and_more")]).collect(),
        _ => parts,
    }
}
