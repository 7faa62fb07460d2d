//! Reading a value for a picture, an export or a test. No command does this, so nothing is traced.

use super::{Collection, Hash, Set, Value, ZSet};
use crate::engine::{Millis, score};
use crate::structures::Bytes;
use crate::trace::{Focus, Label, Ranked, Tracer, View};

/// A member, a field or an element of a list; or the whole of a string.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub name: Bytes,
    /// A member's score, a field's value, or the fields of a stream's entry.
    pub value: Option<Bytes>,
    pub deadline: Option<Millis>,
}

impl Element {
    fn plain(name: Bytes) -> Self {
        Self { name, value: None, deadline: None }
    }
}

impl Value {
    pub fn view(&self, focus: &Focus) -> View {
        View { kind: self.kind(), image: self.collection().image(focus) }
    }

    /// The bytes of its listpacks or its intset, which are the same as in Redis.
    pub fn compact_blocks(&self) -> Vec<&[u8]> {
        match self {
            Self::ZSet(ZSet::Listpack(packed)) => vec![packed.pack.as_bytes()],
            Self::Set(Set::Listpack(pack)) => vec![pack.as_bytes()],
            Self::Set(Set::Intset(set)) => vec![set.as_bytes()],
            Self::List(list) => list.blocks().collect(),
            Self::Stream(stream) => stream.nodes().iter().map(|node| node.pack.as_bytes()).collect(),
            Self::Hash(Hash::Listpack(packed)) => vec![packed.pack.as_bytes()],
            _ => Vec::new(),
        }
    }

    /// In the value's own order.
    pub fn elements(&self) -> Box<dyn Iterator<Item = Element> + '_> {
        match self {
            Self::ZSet(zset) => Box::new(zset.iter(Tracer::OFF).map(|(member, score)| Element {
                name: member,
                value: Some(score::format(score).as_bytes().into()),
                deadline: None,
            })),
            Self::Set(set) => Box::new(set.iter(Tracer::OFF).map(Element::plain)),
            Self::List(list) => Box::new(list.iter().map(Element::plain)),
            Self::Hash(hash) => Box::new(hash.iter(Tracer::OFF).map(|field| Element {
                name: field.name,
                value: Some(field.value),
                deadline: field.deadline,
            })),
            Self::Stream(stream) => Box::new(super::stream::elements(stream)),
            Self::Text(text) => Box::new(std::iter::once(Element::plain(text.bytes().into()))),
        }
    }

    /// In rank order. Empty unless the value is a skiplist.
    pub fn tower_heights(&self) -> Vec<u8> {
        let Self::ZSet(ZSet::Skiplist(indexed)) = self else { return Vec::new() };
        indexed.nodes().map(|(node, _)| node.height() as u8).collect()
    }

    /// Up to `most` members of a sorted set, at evenly spaced ranks.
    pub fn spread(&self, most: u32) -> Vec<Ranked> {
        let Self::ZSet(zset) = self else { return Vec::new() };
        let spacing = zset.len().div_ceil(most).max(1);
        let mut picked = Vec::new();
        for rank in (0..zset.len()).step_by(spacing as usize) {
            if let Some((member, score)) = zset.at_rank(rank, Tracer::OFF) {
                picked.push(Ranked { rank, member: Label::new(&member), score });
            }
        }
        picked
    }
}
