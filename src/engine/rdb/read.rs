//! Reading a value. Whatever passes is sound, so no later command can trip over it.
//!
//! No count is trusted: each element is read before room is made for the next.

use super::wire::Reader;
use super::{Damage, form};
use crate::engine::value::{Field, Scored};
use crate::engine::{Millis, OrderedSet, score};
use crate::structures::intset::Intset;
use crate::structures::listpack::{self, Item, Listpack};
use crate::structures::stream::Stream;
use crate::structures::{Bytes, ziplist};

/// Redis keeps a field's deadline in 48 bits.
const DEADLINES_END: Millis = 1 << 48;

/// A block's entries are listed before they can be counted, and one can be as short as two bytes.
const MAX_BLOCK_BYTES: usize = 16 << 20;

/// A value as it was written, before the settings have picked its encoding. A ziplist has become a listpack.
pub enum Stored {
    Text(Bytes),
    List(Vec<Bytes>),
    ListNodes(Vec<StoredNode>),
    Set(Vec<Bytes>),
    Intset(Intset),
    PackedSet(Listpack),
    ZSet(Vec<Scored>),
    PackedZSet(Listpack),
    Hash(Vec<Field>),
    PackedHash { pack: Listpack, is_timed: bool },
    Stream(Box<Stream>),
}

pub struct StoredNode {
    pub pack: Listpack,
    pub is_plain: bool,
}

impl Stored {
    /// No key may hold such a value.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Text(_) | Self::Stream(_) => false,
            Self::List(elements) | Self::Set(elements) => elements.is_empty(),
            Self::ListNodes(nodes) => nodes.is_empty(),
            Self::Intset(set) => set.is_empty(),
            Self::ZSet(members) => members.is_empty(),
            Self::Hash(fields) => fields.is_empty(),
            Self::PackedSet(pack) | Self::PackedZSet(pack) | Self::PackedHash { pack, .. } => pack.is_empty(),
        }
    }

    /// When a hash loses its last field, if every one has a deadline.
    pub fn last_moment(&self) -> Option<Millis> {
        let mut latest = 0;
        match self {
            Self::Hash(fields) => {
                for field in fields {
                    latest = latest.max(field.deadline?);
                }
            }
            Self::PackedHash { pack, is_timed: true } => match pack.entries().next_back()?.item {
                Item::Int(deadline @ 1..) => latest = deadline,
                _ => return None,
            },
            _ => return None,
        }
        Some(latest + 1)
    }
}

/// The names that have come so far.
#[derive(Default)]
pub struct Names(OrderedSet<Bytes>);

impl Names {
    /// Passes a name on, unless it has come before.
    pub fn admit(&mut self, name: Bytes) -> Result<Bytes, Damage> {
        if self.0.insert(name.clone()) { Ok(name) } else { Err(Damage::Repeat) }
    }
}

impl Reader<'_> {
    pub fn value(&mut self, form: u8) -> Result<Stored, Damage> {
        let is_ziplist = form <= form::LIST_ZIPLISTS;
        Ok(match form {
            form::STRING => Stored::Text(self.string()?),
            form::LIST => Stored::List(self.strings(None)?),
            form::SET => Stored::Set(self.strings(Some(Names::default()))?),
            form::ZSET | form::ZSET_TEXT_SCORES => Stored::ZSet(self.scored_members(form)?),
            form::HASH => Stored::Hash(self.fields(None)?),
            form::HASH_TIMED => {
                let earliest = self.time()?;
                Stored::Hash(self.fields(Some(earliest))?)
            }
            form::LIST_ZIPLIST => {
                Stored::List(self.block(true)?.entries().map(|entry| entry.item.to_bytes()).collect())
            }
            form::LIST_ZIPLISTS | form::LIST_LISTPACKS => Stored::ListNodes(self.nodes(is_ziplist)?),
            form::SET_INTSET => {
                let set = Intset::from_bytes(&self.string()?).ok_or(Damage::Block)?;
                self.make_room(set.len() as usize, 0)?;
                Stored::Intset(set)
            }
            form::SET_LISTPACK => Stored::PackedSet(self.rows(false, 1)?),
            form::ZSET_ZIPLIST | form::ZSET_LISTPACK => {
                Stored::PackedZSet(ranked(self.rows(is_ziplist, 2)?)?)
            }
            form::HASH_ZIPLIST | form::HASH_LISTPACK => {
                Stored::PackedHash { pack: self.rows(is_ziplist, 2)?, is_timed: false }
            }
            form::HASH_LISTPACK_TIMED => {
                // The earliest deadline, which the first row gives too.
                self.time()?;
                Stored::PackedHash { pack: soonest_first(self.rows(false, 3)?)?, is_timed: true }
            }
            form::STREAM_BARE
            | form::STREAM_WITH_TOTALS
            | form::STREAM_WITH_ACTIVITY
            | form::STREAM_WITH_REPEATS
            | form::STREAM => Stored::Stream(Box::new(self.stream(form)?)),
            _ => return Err(Damage::UnknownForm(form)),
        })
    }

    fn strings(&mut self, mut names: Option<Names>) -> Result<Vec<Bytes>, Damage> {
        let mut strings = Vec::new();
        for _ in 0..self.number()? {
            let string = self.string()?;
            strings.push(if let Some(names) = &mut names { names.admit(string)? } else { string });
        }
        Ok(strings)
    }

    fn scored_members(&mut self, form: u8) -> Result<Vec<Scored>, Damage> {
        let mut names = Names::default();
        let mut members = Vec::new();
        for _ in 0..self.number()? {
            let member = names.admit(self.string()?)?;
            let score = if form == form::ZSET { f64::from_bits(self.fixed(8)?) } else { self.text_score()? };
            if score.is_nan() {
                return Err(Damage::Number);
            }
            members.push((member, score));
        }
        Ok(members)
    }

    /// Its digits after their count. The three highest counts stand for themselves.
    fn text_score(&mut self) -> Result<f64, Damage> {
        match self.byte()? {
            253 => Ok(f64::NAN),
            254 => Ok(f64::INFINITY),
            255 => Ok(f64::NEG_INFINITY),
            len => score::parse(self.take(len.into())?).ok_or(Damage::Number),
        }
    }

    /// With `earliest`, each field starts with how much later its own deadline is, plus 1, or with 0.
    fn fields(&mut self, earliest: Option<Millis>) -> Result<Vec<Field>, Damage> {
        let mut names = Names::default();
        let mut fields = Vec::new();
        for _ in 0..self.number()? {
            let mut deadline = None;
            if let Some(earliest) = earliest
                && let Some(later) = self.number()?.checked_sub(1)
            {
                let at = earliest.checked_add_unsigned(later).filter(|at| (1..DEADLINES_END).contains(at));
                deadline = Some(at.ok_or(Damage::Number)?);
            }
            fields.push(Field { name: names.admit(self.string()?)?, value: self.string()?, deadline });
        }
        Ok(fields)
    }

    fn nodes(&mut self, is_ziplist: bool) -> Result<Vec<StoredNode>, Damage> {
        let mut nodes = Vec::new();
        for _ in 0..self.number()? {
            let node = match if is_ziplist { form::PACKED_NODE } else { self.number()? } {
                form::PLAIN_NODE => {
                    StoredNode { pack: Listpack::of(&[Item::Str(&self.string()?)]), is_plain: true }
                }
                form::PACKED_NODE => StoredNode { pack: self.block(is_ziplist)?, is_plain: false },
                _ => return Err(Damage::Number),
            };
            if !node.pack.is_empty() {
                nodes.push(node);
            }
        }
        Ok(nodes)
    }

    pub fn block(&mut self, is_ziplist: bool) -> Result<Listpack, Damage> {
        let bytes = self.string()?;
        if bytes.len() > MAX_BLOCK_BYTES {
            return Err(Damage::TooLarge);
        }
        let items = if is_ziplist { ziplist::read(&bytes) } else { listpack::read(&bytes) };
        let items = items.ok_or(Damage::Block)?;
        self.make_room(items.len(), 0)?;
        Ok(Listpack::of(&items))
    }

    /// A block with so many entries for each element, the first of which is its name.
    fn rows(&mut self, is_ziplist: bool, stride: u32) -> Result<Listpack, Damage> {
        let pack = self.block(is_ziplist)?;
        if !pack.len().is_multiple_of(stride) {
            return Err(Damage::Block);
        }
        let mut names = Names::default();
        for entry in pack.entries() {
            if entry.at.index.is_multiple_of(stride) {
                names.admit(entry.item.to_bytes())?;
            }
        }
        Ok(pack)
    }
}

/// Passes on members and scores that stand in the order of their ranks.
fn ranked(pack: Listpack) -> Result<Listpack, Damage> {
    let mut previous = None;
    let mut entries = pack.entries();
    while let (Some(member), Some(score)) = (entries.next(), entries.next()) {
        let score = score::parse(&score.item.to_bytes()).ok_or(Damage::Number)?;
        let pair = Some((score, member.item.to_bytes()));
        if pair < previous {
            return Err(Damage::Order);
        }
        previous = pair;
    }
    Ok(pack)
}

/// Passes on fields that stand in the order of their deadlines, with those that have none last.
fn soonest_first(pack: Listpack) -> Result<Listpack, Damage> {
    let mut previous = 0;
    let mut entries = pack.entries();
    while let Some(third) = entries.nth(2) {
        let deadline = match third.item {
            Item::Int(0) => DEADLINES_END,
            Item::Int(deadline @ 1..DEADLINES_END) => deadline,
            _ => return Err(Damage::Number),
        };
        if deadline < previous {
            return Err(Damage::Order);
        }
        previous = deadline;
    }
    Ok(pack)
}
