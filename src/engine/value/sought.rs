//! What the next commands of a pipeline will look for in one value.

use std::ops::Range;

use super::{Set, Value, ZSet};

#[derive(Default)]
pub struct Sought<'a> {
    pub(super) members: Vec<&'a [u8]>,
    /// For each of the members.
    pub(super) then: Vec<Then>,
    /// Where members are to be put.
    pub scores: Vec<f64>,
    pub positions: Vec<Range<u32>>,
}

/// What a sorted set does with a member that it has found.
#[derive(Clone, Copy)]
pub enum Then {
    Read,
    Rank,
    Unlink,
    /// By this much.
    Raise(f64),
}

impl<'a> Sought<'a> {
    pub fn member(&mut self, member: &'a [u8], then: Then) {
        self.members.push(member);
        self.then.push(then);
    }

    /// Brings it into the processor's cache, and changes nothing.
    pub fn prefetch_from(&self, value: &Value) {
        match value {
            Value::ZSet(ZSet::Skiplist(indexed)) => indexed.prefetch(self),
            Value::Set(Set::Hashtable(dict)) => _ = dict.prefetch(&self.members),
            _ => {}
        }
    }
}
