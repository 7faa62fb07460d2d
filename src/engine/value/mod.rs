//! The types that a key can hold. Each hides which encoding it is in and converts when it must.
//!
//! | Type | While small | When large | Converts back |
//! |---|---|---|---|
//! | [`ZSet`] | listpack | skiplist and dict | no |
//! | [`Set`] | intset or listpack | dict | only when SPOP rebuilds it |
//! | [`Hash`] | listpack | dict | no |
//! | [`List`] | listpack | quicklist | yes |
//! | [`Stream`] | listpack nodes | the same | |
//! | [`Text`] | an integer, or in its key's block | in a block of its own | no |
//!
//! A compact encoding saves memory and pays with a scan on every search. The settings in
//! [`Limits`](super::limits::Limits) say where that stops being worth it.

mod contents;
mod conversion;
mod env;
mod hash;
mod inspect;
mod list;
mod memory;
mod set;
mod sought;
pub mod stream;
mod text;
mod zset;

use super::Millis;
pub use crate::structures::stream::Stream;
use crate::trace::{Focus, Image, Kind, Tracer};
pub use env::Env;
pub use hash::{Field, Hash};
pub use inspect::Element;
pub use list::List;
pub use set::Set;
pub use sought::{Sought, Then};
pub use text::Text;
pub use zset::{AddRule, Added, Interval, Page, Scored, Standing, ZSet};

#[derive(Clone)]
pub enum Value {
    ZSet(ZSet),
    Set(Set),
    List(List),
    Hash(Hash),
    Text(Text),
    /// Boxed, so that it does not make every other value larger.
    Stream(Box<Stream>),
}

impl Default for Value {
    fn default() -> Self {
        Self::List(List::default())
    }
}

/// What all types have in common.
pub trait Collection {
    /// Its elements, or a string's bytes.
    fn len(&self) -> u32;

    /// The name that OBJECT ENCODING gives.
    fn encoding(&self) -> &'static str;

    fn image(&self, focus: &Focus) -> Image;

    /// The bytes that Redis would take for it, under a short key.
    fn estimate_memory(&self) -> u32;

    /// Whether its key must go.
    fn is_spent(&self) -> bool {
        self.len() == 0
    }

    /// While its size is held, removals do not shrink its dict.
    fn hold_size(&mut self, _is_held: bool) {}

    fn shrink_if_sparse(&mut self, _: Tracer) {}

    /// The earliest deadline of its elements.
    fn fields_due(&self) -> Option<Millis> {
        None
    }
}

/// Ties a type to its variant of [`Value`], so that a command can ask for a key of that type.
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
                Value::$name(self.into())
            }
        }
    )*};
}

typed!(ZSet, Set, List, Hash, Text, Stream);

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Self::ZSet(_) => Kind::ZSet,
            Self::Set(_) => Kind::Set,
            Self::List(_) => Kind::List,
            Self::Hash(_) => Kind::Hash,
            Self::Text(_) => Kind::Text,
            Self::Stream(_) => Kind::Stream,
        }
    }

    pub fn len(&self) -> u32 {
        self.collection().len()
    }

    pub fn encoding(&self) -> &'static str {
        self.collection().encoding()
    }

    /// What MEMORY USAGE gives. The key, its deadline and a short string share the object's block.
    pub fn estimate_memory_under(&self, key: &[u8], has_deadline: bool) -> u32 {
        let embedded_len = Text::of(self).and_then(Text::embedded_len);
        let object = memory::object(key.len() as u32, has_deadline, embedded_len);
        self.collection().estimate_memory() - memory::OBJECT + object
    }

    pub fn collection(&self) -> &dyn Collection {
        match self {
            Self::ZSet(zset) => zset,
            Self::Set(set) => set,
            Self::List(list) => list,
            Self::Hash(hash) => hash,
            Self::Text(text) => text,
            Self::Stream(stream) => &**stream,
        }
    }
}
