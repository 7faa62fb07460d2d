//! The types that a key can hold. Each hides which encoding it is in and converts when it must.

mod hash;
mod list;
mod memory;
mod set;
mod text;
mod zset;

use super::Millis;
use super::limits::Limits;

use crate::structures::Bytes;
use crate::structures::quicklist::Side;
use crate::structures::random::Random;
use crate::structures::skiplist::Heights;
use crate::trace::{Cause, Focus, Image, KeyEvent, Kind, Label, Ranked, Tracer, View};
pub use hash::{Field, Hash};
pub use list::List;
pub use set::Set;
pub use text::Text;
pub use zset::{AddRule, Added, Interval, Page, Scored, ZSet};

#[derive(Clone)]
pub enum Value {
    ZSet(ZSet),
    Set(Set),
    List(List),
    Hash(Hash),
    Text(Text),
}

/// A member, a field or an element of a list; or the whole of a string.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub name: Bytes,
    /// A member's score, or a field's value.
    pub value: Option<Bytes>,
    pub deadline: Option<Millis>,
}

impl Default for Value {
    fn default() -> Self {
        Self::List(List::default())
    }
}

/// What an operation on a value may use besides the value.
pub struct Env<'a> {
    pub limits: &'a Limits,
    pub heights: &'a mut Heights,
    pub sampling: &'a mut Random,
    pub now: Millis,
    pub trace: Tracer<'a>,
    /// For WATCH. It is set by a change that leaves the length as it was; others need not set it.
    pub is_modified: bool,
}

impl<'a> Env<'a> {
    /// Runs the work for a command's `nth` member; see [`Tracer::nth_member`].
    pub fn nth_member<R>(&mut self, nth: usize, member: &[u8], work: impl FnOnce(&mut Self) -> R) -> R {
        self.trace.nth_member(nth, member, |trace| self.traced_by(trace, work))
    }

    /// Adds one member of a computed result, as one step.
    pub fn store(&mut self, member: &[u8], add: impl FnOnce(&mut Self)) {
        self.traced_by(self.trace.quiet(), add);
        self.trace.look(|| KeyEvent::Store { member: Label::new(member) });
    }

    fn traced_by<R>(&mut self, trace: Tracer<'a>, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.trace, trace);
        let result = work(self);
        self.trace = outer;
        result
    }
}

/// What all types have in common.
pub trait Collection {
    fn len(&self) -> u32;
    fn encoding(&self) -> &'static str;
    fn image(&self, focus: &Focus) -> Image;
    fn estimate_memory(&self) -> u32;

    /// Whether its key must go.
    fn is_spent(&self) -> bool {
        self.len() == 0
    }

    /// The earliest deadline of its elements.
    fn fields_due(&self) -> Option<Millis> {
        None
    }
}

/// Ties a type to its variant of [`Value`].
pub trait Typed: Collection + Sized {
    fn of(value: &Value) -> Option<&Self>;
    fn of_mut(value: &mut Value) -> Option<&mut Self>;
    fn into_value(self) -> Value;
}

macro_rules! typed {
    ($($name:ident),*) => {$(
        impl Typed for $name {
            fn of(value: &Value) -> Option<&Self> {
                if let Value::$name(inner) = value { Some(inner) } else { None }
            }

            fn of_mut(value: &mut Value) -> Option<&mut Self> {
                if let Value::$name(inner) = value { Some(inner) } else { None }
            }

            fn into_value(self) -> Value {
                Value::$name(self)
            }
        }
    )*};
}

typed!(ZSet, Set, List, Hash, Text);

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Self::ZSet(_) => Kind::ZSet,
            Self::Set(_) => Kind::Set,
            Self::List(_) => Kind::List,
            Self::Hash(_) => Kind::Hash,
            Self::Text(_) => Kind::Text,
        }
    }

    pub fn len(&self) -> u32 {
        self.collection().len()
    }

    pub fn encoding(&self) -> &'static str {
        self.collection().encoding()
    }

    pub fn view(&self, focus: &Focus) -> View {
        View { kind: self.kind(), image: self.collection().image(focus) }
    }

    pub fn estimate_memory_under(&self, key: &[u8], has_deadline: bool) -> u32 {
        let embedded_len = Text::of(self).and_then(Text::embedded_len);
        self.collection().estimate_memory() - memory::OBJECT
            + memory::object(key.len() as u32, has_deadline, embedded_len)
    }

    pub fn compact_blocks(&self) -> Vec<&[u8]> {
        match self {
            Self::ZSet(ZSet::Listpack(pack)) => vec![pack.0.as_bytes()],
            Self::Set(Set::Listpack(pack)) => vec![pack.as_bytes()],
            Self::Set(Set::Intset(set)) => vec![set.as_bytes()],
            Self::List(list) => list.parts(Side::Head).map(|(_, pack)| pack.as_bytes()).collect(),
            Self::Hash(Hash::Listpack(packed)) => vec![packed.pack.as_bytes()],
            _ => Vec::new(),
        }
    }

    /// In the value's own order.
    pub fn elements(&self) -> Box<dyn Iterator<Item = Element> + '_> {
        let plain = |name: Bytes| Element { name, value: None, deadline: None };
        match self {
            Self::ZSet(zset) => Box::new(zset.iter(Tracer::OFF).map(move |(member, score)| Element {
                value: Some(super::score::format(score).as_bytes().into()),
                ..plain(member)
            })),
            Self::Set(set) => Box::new(set.iter(Tracer::OFF).map(plain)),
            Self::List(list) => Box::new((0..list.len()).step_by(64).flat_map(move |start| {
                list.range(start..list.len().min(start + 64), Tracer::OFF).into_iter().map(plain)
            })),
            Self::Hash(hash) => {
                Box::new(hash.iter(Tracer::OFF).map(|Field { name, value, deadline }| Element {
                    name,
                    value: Some(value),
                    deadline,
                }))
            }
            Self::Text(text) => Box::new(std::iter::once(plain(text.bytes().into()))),
        }
    }

    pub fn tower_heights(&self) -> Vec<u8> {
        let Self::ZSet(ZSet::Skiplist(indexed)) = self else { return Vec::new() };
        indexed.nodes().map(|node| node.height() as u8).collect()
    }

    pub fn spread(&self, most: u32) -> Vec<Ranked> {
        let Self::ZSet(zset) = self else { return Vec::new() };
        let at = |rank| {
            let (member, score) = zset.by_rank(rank..rank + 1, false, Tracer::OFF).pop()?;
            Some(Ranked { rank, member: Label::new(&member), score })
        };
        (0..zset.len()).step_by(zset.len().div_ceil(most).max(1) as usize).filter_map(at).collect()
    }

    pub fn collection(&self) -> &dyn Collection {
        match self {
            Self::ZSet(zset) => zset,
            Self::Set(set) => set,
            Self::List(list) => list,
            Self::Hash(hash) => hash,
            Self::Text(text) => text,
        }
    }
}

/// Swaps `value` for the `empty` one of another encoding, then has `carry` bring each element of
/// the old one across. A conversion is always stepped through, even in the middle of a long command.
fn convert<T: Collection, E>(
    value: &mut T,
    (empty, cause): (T, Cause),
    elements: impl FnOnce(&T) -> Vec<E>,
    mut carry: impl for<'e> FnMut(&mut T, &'e E, Tracer) -> &'e [u8],
    trace: Tracer,
) {
    let old = std::mem::replace(value, empty);
    let trace = trace.loud();
    trace.change(|| KeyEvent::Convert { to: value.image(&Focus::default()), cause });
    for (position, element) in (0..).zip(&elements(&old)) {
        let member = carry(value, element, trace.quiet());
        trace.change(|| KeyEvent::Carry { position, member: Label::new(member) });
    }
    trace.change(|| KeyEvent::Converted {
        memory_before: old.estimate_memory(),
        memory_after: value.estimate_memory(),
    });
}
