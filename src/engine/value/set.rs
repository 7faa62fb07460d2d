//! A set: an intset while it holds few integers, a listpack while it is small, else a hash table.

use super::{Collection, Env, convert, memory};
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
        match limits.exceeded(Limit::SetEntries, count) {
            _ if is_integer && limits.exceeded(Limit::IntsetEntries, count).is_none() => {
                (Self::intset(), None)
            }
            None => (Self::listpack(), None),
            Some(limit) => (Self::hashtable(count), Some(Cause::Hint { count, limit })),
        }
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
        if let Some(limit) = env.limits.exceeded(limit, count) {
            self.convert(Self::hashtable(count.max(self.len())), Cause::Hint { count, limit }, env.trace);
        }
    }

    /// Whether the member is new.
    pub fn add(&mut self, member: &[u8], env: &mut Env) -> bool {
        let (limits, trace, count) = (env.limits, env.trace, self.len() + 1);
        match (&mut *self, decimal::parse_canonical(member)) {
            (Self::Intset(set), Some(value)) => {
                let is_new = set.insert(value, trace);
                if is_new && let Some(limit) = limits.exceeded(Limit::IntsetEntries, count) {
                    self.convert(Self::hashtable(count), Cause::Count { count, limit }, trace);
                }
                return is_new;
            }
            (Self::Intset(set), None) => {
                let ends = [0, set.len().saturating_sub(1)].into_iter().filter(|_| !set.is_empty());
                let longest =
                    ends.map(|index| decimal::format(set.get(index)).len()).fold(member.len(), usize::max);
                let target = match too_big_for_listpack(count, longest, limits) {
                    None => Self::listpack(),
                    Some(_) => Self::hashtable(count),
                };
                self.convert(target, Cause::NotInteger { member: Label::new(member) }, trace);
            }
            _ => {
                if self.contains(member, trace) {
                    return false;
                }
                if let (Self::Listpack(_), Some(cause)) =
                    (&self, too_big_for_listpack(count, member.len(), limits))
                {
                    self.convert(Self::hashtable(count), cause, trace);
                }
            }
        }
        self.insert_new(member, trace);
        true
    }

    /// Whether the member was there.
    pub fn remove(&mut self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Intset(set) => {
                decimal::parse_canonical(member).is_some_and(|value| set.remove(value, trace))
            }
            Self::Listpack(pack) => {
                let extent = pack.find(member, trace).map(|entry| (entry.at, entry.next));
                extent.map(|(from, to)| pack.remove(from, to, trace)).is_some()
            }
            Self::Hashtable(dict) => dict.remove(member, |other| **other == *member, trace).is_some(),
        }
    }

    /// Starts over from the most compact encoding, as a large SPOP does with what is left.
    pub fn rebuild(&mut self, env: &mut Env) {
        let members: Vec<Bytes> = self.iter(Tracer::OFF).collect();
        *self = match self {
            Self::Listpack(_) => return,
            Self::Intset(_) => Self::intset(),
            Self::Hashtable(_) => Self::listpack(),
        };
        env.trace.change(|| KeyEvent::Rewrap { to: self.image(&Focus::default()), cause: Cause::Rebuilt });
        members.iter().for_each(|member| env.store(member, |env| _ = self.add(member, env)));
    }

    pub fn contains(&mut self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Hashtable(dict) => dict.get(member, |other| **other == *member, trace).is_some(),
            compact => compact.peek(member, trace),
        }
    }

    /// For commands that hold several keys at once, and so cannot help a rehash along.
    pub fn peek(&self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Intset(set) => {
                decimal::parse_canonical(member).is_some_and(|value| set.search(value, trace).is_ok())
            }
            Self::Listpack(pack) => pack.find(member, trace).is_some(),
            Self::Hashtable(dict) => dict.peek(member, |other| **other == *member, trace).is_some(),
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
            Self::Intset(set) => Some(decimal::format(set.read(random.below(set.len()), trace))),
            Self::Listpack(pack) => pack.seek(random.below(pack.len()), trace).map(|entry| entry.read(trace)),
            Self::Hashtable(dict) => dict.sample(random).map(|(bucket, member)| read(bucket, member, trace)),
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
            (Self::Intset(set), Item::Int(value)) => _ = set.insert(value, trace),
            (Self::Intset(_), Item::Str(_)) => {
                debug_assert!(false, "an intset converts before it meets a string")
            }
            (Self::Listpack(pack), item) => pack.push(&[item], trace),
            (Self::Hashtable(dict), _) => dict.insert_new(member, member.into(), trace),
        }
    }

    fn convert(&mut self, empty: Self, cause: Cause, trace: Tracer) {
        convert(
            self,
            (empty, cause),
            |old| old.iter(Tracer::OFF).collect(),
            |new, member, trace| {
                new.insert_new(member, trace);
                member
            },
            trace,
        );
    }
}

impl Collection for Set {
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

    fn estimate_memory(&self) -> u32 {
        match self {
            Self::Intset(set) => memory::block(set.as_bytes()),
            Self::Listpack(pack) => memory::block(pack.as_bytes()),
            Self::Hashtable(dict) => memory::hashtable(dict, dict.iter().map(|(_, member)| &member[..])),
        }
    }
}

fn too_big_for_listpack(count: u32, length: usize, limits: &Limits) -> Option<Cause> {
    let length = length as u32;
    let too_many = limits.exceeded(Limit::SetEntries, count).map(|limit| Cause::Count { count, limit });
    too_many.or(limits.exceeded(Limit::SetValue, length).map(|limit| Cause::Length { length, limit }))
}

fn read(bucket: Bucket, member: &Bytes, trace: Tracer) -> Bytes {
    trace.look(|| DictEvent::Read { member: Label::new(member), bucket });
    member.clone()
}
