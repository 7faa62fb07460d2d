//! Everything that a structure can report. Levels and positions count from 0.

mod algebra;
mod channel;
mod client;
mod dict;
mod geo;
mod intset;
mod key;
mod listpack;
mod quicklist;
mod script;
mod skiplist;
mod stream;
mod text;

use serde::Serialize;

use super::{Bucket, Label, NodeId};
pub use algebra::*;
pub use channel::*;
pub use client::*;
pub use dict::*;
pub use geo::*;
pub use intset::*;
pub use key::*;
pub use listpack::*;
pub use quicklist::*;
pub use script::*;
pub use skiplist::*;
pub use stream::*;
pub use text::*;

/// Declares [`Event`], and lets each kind of event turn into one with `into`.
macro_rules! events {
    ($($variant:ident($inner:ty),)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize)]
        pub enum Event {
            $($variant($inner),)*
        }

        $(impl From<$inner> for Event {
            fn from(event: $inner) -> Self {
                Self::$variant(event)
            }
        })*
    };
}

events! {
    Key(KeyEvent),
    Listpack(PackEvent),
    Intset(IntsetEvent),
    Dict(DictEvent),
    Skiplist(SkiplistEvent),
    Quicklist(QuicklistEvent),
    Stream(StreamEvent),
    Text(TextEvent),
    Sketch(SketchEvent),
    Geo(GeoEvent),
    Algebra(AlgebraEvent),
    Client(ClientEvent),
    Script(ScriptEvent),
}

impl Event {
    /// The skiplist or quicklist nodes that the event is about, the main one first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        let nodes = match self {
            Self::Skiplist(event) => event.nodes(),
            Self::Quicklist(event) => event.nodes(),
            _ => Vec::new(),
        };
        // A pointer to nil names no node.
        nodes.into_iter().flatten()
    }

    /// The dict buckets that the event is about.
    pub fn buckets(&self) -> Vec<Bucket> {
        match self {
            Self::Dict(event) => event.buckets(),
            _ => Vec::new(),
        }
    }
}

/// What a search is after.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Goal {
    Member(Label),
    /// The place where this pair belongs.
    Place(f64, Label),
    /// The predecessors of this pair, to take it out.
    Unlink(f64, Label),
    /// The rank of this pair.
    RankOf(f64, Label),
    Position(u32),
    /// The last node before this position.
    Before(u32),
    /// An end of a range, as the command spelt it.
    Lower(Label),
    Upper(Label),
}
