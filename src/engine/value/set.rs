//! A set: an intset while it holds few integers, a listpack while it is small, else a hash table.
//!
//! | From | To | When |
//! |---|---|---|
//! | intset | listpack | a member is no integer, and the set is still small |
//! | intset | hash table | it has too many members, or a member is no integer and a listpack will not do |
//! | listpack | hash table | it has too many members, or one is too long |

use super::conversion::{Conversion, too_long, too_many, too_many_expected};
use super::{Collection, Env, memory};
use crate::engine::limits::{Limit, Limits};
use crate::structures::dict::Dict;
use crate::structures::intset::Intset;
use crate::structures::listpack::{Item, Listpack};
use crate::structures::random::Random;
use crate::structures::{Bytes, decimal};
use crate::trace::{Bucket, Cause, DictEntry, DictEvent, Focus, Image, KeyEvent, Label, Tracer};

#[derive(Clone)]
pub enum Set {
    Intset(Intset),
    Listpack(Listpack),
    Hashtable(Box<Dict<Bytes>>),
}

impl Set {
    /// An empty set for a command that brings `count` members, starting with `first`.
    pub fn expecting(first: &[u8], count: u32, limits: &Limits) -> (Self, Option<Cause>) {
        let is_integer = decimal::parse_canonical(first).is_some();
        if is_integer && limits.exceeded(Limit::IntsetEntries, count).is_none() {
            return (Self::intset(), None);
        }
        let cause = too_many_expected(limits, Limit::SetEntries, count);
        let set = if cause.is_some() { Self::hashtable(count) } else { Self::listpack() };
        (set, cause)
    }

    pub fn intset() -> Self {
        Self::Intset(Intset::default())
    }

    pub fn listpack() -> Self {
        Self::Listpack(Listpack::default())
    }

    pub fn hashtable(capacity: u32) -> Self {
        let mut dict = Dict::default();
        dict.reserve(capacity, Tracer::OFF);
        Self::Hashtable(Box::new(dict))
    }

    /// Converts in advance if a command brings more members than the encoding may hold.
    pub fn expect(&mut self, count: u32, env: &mut Env) {
        let limit = match self {
            Self::Intset(_) => Limit::IntsetEntries,
            Self::Listpack(_) => Limit::SetEntries,
            Self::Hashtable(_) => return,
        };
        if let Some(cause) = too_many_expected(env.limits, limit, count) {
            self.convert(Self::hashtable(count.max(self.len())), cause, env.trace);
        }
    }

    /// Whether the member is new.
    pub fn add(&mut self, member: &[u8], env: &mut Env) -> bool {
        let count_with_it = self.len() + 1;
        match (&mut *self, decimal::parse_canonical(member)) {
            // One search both looks for an integer and finds its place, so the limit is checked after.
            (Self::Intset(set), Some(value)) => {
                let is_new = set.insert(value, env.trace);
                if is_new && let Some(cause) = too_many(env.limits, Limit::IntsetEntries, count_with_it) {
                    self.convert(Self::hashtable(count_with_it), cause, env.trace);
                }
                return is_new;
            }
            (Self::Intset(set), None) => {
                let longest = longest_spelling(set).max(member.len());
                let empty = match too_big_for_listpack(count_with_it, longest, env.limits) {
                    Some(_) => Self::hashtable(count_with_it),
                    None => Self::listpack(),
                };
                self.convert(empty, Cause::NotInteger { member: Label::new(member) }, env.trace);
            }
            (Self::Listpack(pack), _) => {
                if pack.find(member, env.trace).is_some() {
                    return false;
                }
                if let Some(cause) = too_big_for_listpack(count_with_it, member.len(), env.limits) {
                    self.convert(Self::hashtable(count_with_it), cause, env.trace);
                }
            }
            (Self::Hashtable(dict), _) => {
                if dict.get(member, equal_to(member), env.trace).is_some() {
                    return false;
                }
            }
        }
        self.insert_new(member, env.trace);
        true
    }

    /// Whether the member was there.
    pub fn remove(&mut self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Intset(set) => {
                let Some(value) = decimal::parse_canonical(member) else { return false };
                set.remove(value, trace)
            }
            Self::Listpack(pack) => {
                let Some(entry) = pack.find(member, trace) else { return false };
                pack.remove(entry.extent(), trace);
                true
            }
            Self::Hashtable(dict) => dict.remove(member, equal_to(member), trace).is_some(),
        }
    }

    /// Starts over from a compact encoding, as a large SPOP does with what is left.
    pub fn rebuild(&mut self, members: &[Bytes], env: &mut Env) {
        *self = if matches!(self, Self::Intset(_)) { Self::intset() } else { Self::listpack() };
        env.trace.change(|| KeyEvent::Rewrap { to: self.image(&Focus::default()), cause: Cause::Rebuilt });
        for member in members {
            env.store(member, |env| {
                self.add(member, env);
            });
        }
    }

    pub fn contains(&mut self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Intset(_) | Self::Listpack(_) => self.peek(member, trace),
            Self::Hashtable(dict) => dict.get(member, equal_to(member), trace).is_some(),
        }
    }

    /// For commands that hold several keys at once, and so cannot help a rehash along.
    pub fn peek(&self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Intset(set) => {
                let Some(value) = decimal::parse_canonical(member) else { return false };
                set.search(value, trace).is_ok()
            }
            Self::Listpack(pack) => pack.find(member, trace).is_some(),
            Self::Hashtable(dict) => dict.peek(member, equal_to(member), trace).is_some(),
        }
    }

    pub fn iter<'a>(&'a self, trace: Tracer<'a>) -> Box<dyn Iterator<Item = Bytes> + 'a> {
        match self {
            Self::Intset(set) => {
                Box::new((0..set.len()).map(move |index| decimal::format(set.read(index, trace))))
            }
            Self::Listpack(pack) => Box::new(pack.entries().map(move |entry| entry.read(trace))),
            Self::Hashtable(dict) => {
                Box::new(dict.iter().map(move |(bucket, member)| read(bucket, member, trace)))
            }
        }
    }

    pub fn sample(&self, random: &mut Random, trace: Tracer) -> Option<Bytes> {
        match self {
            Self::Intset(set) => {
                let index = random.below(set.len());
                Some(decimal::format(set.read(index, trace)))
            }
            Self::Listpack(pack) => {
                let index = random.below(pack.len());
                Some(pack.seek(index, trace)?.read(trace))
            }
            Self::Hashtable(dict) => {
                let (bucket, member) = dict.sample(random)?;
                Some(read(bucket, member, trace))
            }
        }
    }

    /// One move of an SSCAN cursor. A compact set goes in one move.
    pub fn scan(&self, cursor: u64, found: &mut Vec<Bytes>, trace: Tracer) -> u64 {
        let Self::Hashtable(dict) = self else {
            found.extend(self.iter(trace));
            return 0;
        };
        dict.scan(cursor, |bucket, member| found.push(read(bucket, member, trace)))
    }

    /// The caller has made sure that the encoding can take the member.
    fn insert_new(&mut self, member: &[u8], trace: Tracer) {
        match (self, Item::new(member)) {
            (Self::Intset(set), Item::Int(value)) => {
                set.insert(value, trace);
            }
            (Self::Intset(_), Item::Str(_)) => {
                debug_assert!(false, "an intset converts before it meets a string")
            }
            (Self::Listpack(pack), item) => pack.push(&[item], trace),
            (Self::Hashtable(dict), _) => dict.insert_new(member, member.into(), trace),
        }
    }

    fn convert(&mut self, empty: Self, cause: Cause, trace: Tracer) {
        let conversion = Conversion::begin(self, empty, cause, trace);
        for (position, member) in conversion.old.iter(Tracer::OFF).enumerate() {
            conversion.carry(position, &member, |trace| self.insert_new(&member, trace));
        }
        conversion.finish(self);
    }
}

impl Collection for Set {
    #[inline]
    fn len(&self) -> u32 {
        match self {
            Self::Intset(set) => set.len(),
            Self::Listpack(pack) => pack.len(),
            Self::Hashtable(dict) => dict.len(),
        }
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Intset(_) => "intset",
            Self::Listpack(_) => "listpack",
            Self::Hashtable(_) => "hashtable",
        }
    }

    fn image(&self, focus: &Focus) -> Image {
        match self {
            Self::Intset(set) => Image::Intset(set.image(focus)),
            Self::Listpack(pack) => Image::Listpack(pack.image(focus, None)),
            Self::Hashtable(dict) => {
                Image::Hashtable(dict.image(focus, |member| DictEntry::bare(Label::new(member))))
            }
        }
    }

    fn hold_size(&mut self, is_held: bool) {
        if let Self::Hashtable(dict) = self {
            dict.is_size_held = is_held;
        }
    }

    fn shrink_if_sparse(&mut self, trace: Tracer) {
        if let Self::Hashtable(dict) = self {
            dict.shrink_if_sparse(trace);
        }
    }

    fn estimate_memory(&self) -> u32 {
        match self {
            Self::Intset(set) => memory::block(set.as_bytes()),
            Self::Listpack(pack) => memory::block(pack.as_bytes()),
            Self::Hashtable(dict) => memory::members(dict),
        }
    }
}

fn too_big_for_listpack(count: u32, length: usize, limits: &Limits) -> Option<Cause> {
    too_many(limits, Limit::SetEntries, count).or_else(|| too_long(limits, Limit::SetValue, length as u32))
}

/// The values are sorted, so the one with the most digits is at one of the ends.
fn longest_spelling(set: &Intset) -> usize {
    if set.is_empty() {
        return 0;
    }
    let smallest = decimal::format(set.get(0));
    let largest = decimal::format(set.get(set.len() - 1));
    smallest.len().max(largest.len())
}

fn equal_to(member: &[u8]) -> impl Fn(&Bytes) -> bool {
    move |other| &other[..] == member
}

fn read(bucket: Bucket, member: &Bytes, trace: Tracer) -> Bytes {
    trace.look(|| DictEvent::Read { member: Label::new(member), bucket });
    member.clone()
}
