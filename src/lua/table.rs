//! A table: an array for the keys from 1 up, and a chained scatter table for the rest.
//!
//! Keys are placed, and the two parts sized, by the rules of Lua 5.1. So `pairs`, `cjson.encode` and
//! the length of a table with holes come out as they do in Redis.

use super::meter::Meter;
use super::value::{TableId, Value};

const SLOT_BYTES: u64 = 16;
const NODE_BYTES: u64 = 40;
/// The array part holds at most 2 to this power.
const ARRAY_BITS: usize = 26;

#[derive(Clone, Default)]
struct Node {
    /// It stays when the value becomes nil, so that chains and traversals are not broken.
    key: Value,
    value: Value,
    next: Option<u32>,
}

#[derive(Default)]
pub struct Table {
    array: Vec<Value>,
    /// Empty, or a power of two long.
    nodes: Vec<Node>,
    /// No node from here on is free.
    free_below: usize,
    pub metatable: Option<TableId>,
}

/// The place in an endless array part that the key would have.
fn array_index(key: &Value) -> Option<usize> {
    let Value::Number(number) = *key else { return None };
    let whole = number as u32;
    if f64::from(whole) != number {
        return None;
    }
    (whole as usize).checked_sub(1)
}

impl Table {
    pub fn with_sizes(array: usize, nodes: usize, meter: &Meter) -> Self {
        let mut table = Self::default();
        table.resize(array, nodes, meter);
        table
    }

    pub fn bytes(&self) -> u64 {
        64 + self.array.len() as u64 * SLOT_BYTES + self.nodes.len() as u64 * NODE_BYTES
    }

    pub fn contents(&self) -> impl Iterator<Item = &Value> {
        self.array.iter().chain(
            self.nodes.iter().filter(|node| !node.value.is_nil()).flat_map(|node| [&node.key, &node.value]),
        )
    }

    #[inline]
    pub fn get(&self, key: &Value, meter: &Meter) -> &Value {
        match array_index(key).and_then(|index| self.array.get(index)) {
            Some(value) => value,
            None => self.find(key, meter).map_or(&Value::Nil, |at| &self.nodes[at].value),
        }
    }

    /// The key is neither nil nor NaN.
    pub fn set(&mut self, key: Value, value: Value, meter: &Meter) {
        if let Some(slot) = array_index(&key).and_then(|index| self.array.get_mut(index)) {
            *slot = value;
        } else if let Some(at) = self.find(&key, meter).or_else(|| self.claim_node(&key, meter)) {
            self.nodes[at].value = value;
        } else {
            self.rehash(&key, meter);
            self.set(key, value, meter);
        }
    }

    /// For a constructor's values without keys. `start` of them came before.
    pub fn set_list(&mut self, start: usize, values: impl ExactSizeIterator<Item = Value>, meter: &Meter) {
        if start + values.len() > self.array.len() {
            self.resize(start + values.len(), self.nodes.len(), meter);
        }
        for (slot, value) in self.array[start..].iter_mut().zip(values) {
            *slot = value;
        }
    }

    /// A border: an index that holds a value, or 0, whose successor holds none.
    pub fn len(&self, meter: &Meter) -> usize {
        let is_nil = |index: u64| self.get(&Value::Number(index as f64), meter).is_nil();
        let size = self.array.len() as u64;
        let (mut held, mut absent) =
            if self.array.last().is_some_and(Value::is_nil) { (0, size) } else { (size, size + 1) };
        while !is_nil(absent) {
            held = absent;
            absent *= 2;
            if absent > i32::MAX as u64 {
                return (1..).take_while(|index| !is_nil(*index)).count();
            }
        }
        meter.burn(u64::from((absent - held).ilog2()) / 4);
        while absent - held > 1 {
            let middle = held.midpoint(absent);
            if is_nil(middle) {
                absent = middle;
            } else {
                held = middle;
            }
        }
        held as usize
    }

    /// The pair after `key`, which is nil at the start. The outer `None` is for a key that is not there.
    pub fn next(&self, key: &Value, meter: &Meter) -> Option<Option<(Value, Value)>> {
        let start = match array_index(key).filter(|index| *index < self.array.len()) {
            _ if key.is_nil() => 0,
            Some(index) => index + 1,
            None => self.array.len() + self.find(key, meter)? + 1,
        };
        let mut places = start..self.array.len() + self.nodes.len();
        let found = places.find_map(|place| self.pair_at(place));
        meter.burn((places.start - start) as u64);
        Some(found)
    }

    /// Places count through the array and then through the nodes. `None` for an empty one.
    fn pair_at(&self, place: usize) -> Option<(Value, Value)> {
        let (key, value) = match place.checked_sub(self.array.len()) {
            Some(at) => (self.nodes[at].key.clone(), &self.nodes[at].value),
            None => ((place + 1).into(), &self.array[place]),
        };
        if value.is_nil() { None } else { Some((key, value.clone())) }
    }

    /// Where a key's chain starts. There is at least one node.
    fn home(&self, key: &Value, meter: &Meter) -> usize {
        let mask = self.nodes.len() as u32 - 1;
        (match key {
            Value::Text(text) => {
                meter.burn(text.bytes.len() as u64 / 8);
                text.hash() & mask
            }
            Value::Bool(value) => u32::from(*value) & mask,
            Value::Number(0.0) => 0,
            Value::Number(number) => {
                ((number.to_bits() >> 32) as u32).wrapping_add(number.to_bits() as u32) % (mask | 1)
            }
            other => other.identity() % (mask | 1),
        }) as usize
    }

    fn chain(&self, start: usize, meter: &Meter) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |at| self.nodes[*at].next.map(|next| next as usize))
            .inspect(|_| meter.burn(1))
    }

    fn find(&self, key: &Value, meter: &Meter) -> Option<usize> {
        if self.nodes.is_empty() || key.is_nil() {
            return None;
        }
        self.chain(self.home(key, meter), meter).find(|at| {
            meter.burn_bytes(key.bytes().len());
            self.nodes[*at].key == *key
        })
    }

    /// A key gets its home node, unless another key is at home there. `None` if no node is free.
    fn claim_node(&mut self, key: &Value, meter: &Meter) -> Option<usize> {
        if self.nodes.is_empty() {
            return None;
        }
        let mut at = self.home(key, meter);
        if !self.nodes[at].value.is_nil() {
            let free = self.nodes[..self.free_below].iter().rposition(|node| node.key.is_nil())?;
            self.free_below = free;
            let its_home = self.home(&self.nodes[at].key, meter);
            if its_home == at {
                self.nodes[free].next = self.nodes[at].next.replace(free as u32);
                at = free;
            } else {
                let before =
                    self.chain(its_home, meter).find(|other| self.nodes[*other].next == Some(at as u32))?;
                self.nodes[before].next = Some(free as u32);
                self.nodes[free] = std::mem::take(&mut self.nodes[at]);
            }
        }
        self.nodes[at].key = key.clone();
        Some(at)
    }

    /// The array part becomes the largest power of two that would be more than half full.
    fn rehash(&mut self, new_key: &Value, meter: &Meter) {
        let in_array =
            self.array.iter().enumerate().filter(|(_, value)| !value.is_nil()).map(|(index, _)| Some(index));
        let in_nodes =
            self.nodes.iter().filter(|node| !node.value.is_nil()).map(|node| array_index(&node.key));
        let mut by_bits = [0; ARRAY_BITS + 1];
        let mut total = 0;
        for index in in_array.chain(in_nodes).chain([array_index(new_key)]) {
            total += 1;
            if let Some(index) = index.filter(|index| *index < 1 << ARRAY_BITS) {
                by_bits[(index + 1).next_power_of_two().ilog2() as usize] += 1;
            }
        }
        let mut size = 0;
        let mut held = 0;
        let mut below = 0;
        for (bits, count) in by_bits.into_iter().enumerate() {
            below += count;
            if count > 0 && below > (1 << bits) / 2 {
                size = 1 << bits;
                held = below;
            }
        }
        meter.burn(20 + self.array.len() as u64 / 2);
        self.resize(size, total - held, meter);
    }

    fn resize(&mut self, array: usize, nodes: usize, meter: &Meter) {
        let before = self.bytes();
        let nodes = if nodes == 0 { 0 } else { nodes.next_power_of_two() };
        let beyond = self.array.split_off(array.min(self.array.len()));
        self.array.resize(array, Value::Nil);
        self.array.shrink_to_fit();
        let old = std::mem::replace(&mut self.nodes, vec![Node::default(); nodes]);
        self.free_below = nodes;
        meter.take(self.bytes().saturating_sub(before));
        meter.burn(2 * (old.len() + nodes) as u64);
        let beyond = beyond.into_iter().enumerate().map(|(nth, value)| ((array + nth + 1).into(), value));
        for (key, value) in beyond.chain(old.into_iter().rev().map(|node| (node.key, node.value))) {
            if !value.is_nil() {
                self.set(key, value, meter);
            }
        }
    }
}
