//! Writing a value out, as Redis 8.8 does.

use super::form;
use super::wire::Writer;
use crate::engine::value::{Collection, Hash, List, Set, Value, ZSet};
use crate::structures::listpack::Listpack;
use crate::structures::quicklist::Side;
use crate::trace::Tracer;

impl Writer {
    /// With its form before it.
    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Text(text) => self.block(form::STRING, text.bytes()),
            Value::List(list) => self.list(list),
            Value::Set(Set::Intset(set)) => self.block(form::SET_INTSET, set.as_bytes()),
            Value::Set(Set::Listpack(pack)) => self.block(form::SET_LISTPACK, pack.as_bytes()),
            Value::Set(set) => {
                self.begin(form::SET, set.len());
                for member in set.iter(Tracer::OFF) {
                    self.string(&member);
                }
            }
            Value::ZSet(ZSet::Listpack(packed)) => self.block(form::ZSET_LISTPACK, packed.pack.as_bytes()),
            Value::ZSet(zset) => {
                self.begin(form::ZSET, zset.len());
                // From the highest down, so that whoever loads it finds each place right at the head.
                for (member, score) in zset.by_rank(0..zset.len(), true, Tracer::OFF) {
                    self.string(&member);
                    self.bytes.extend(score.to_le_bytes());
                }
            }
            Value::Hash(hash) => self.hash(hash),
            Value::Stream(stream) => self.stream(stream),
        }
    }

    fn block(&mut self, form: u8, bytes: &[u8]) {
        self.bytes.push(form);
        self.string(bytes);
    }

    fn begin(&mut self, form: u8, count: u32) {
        self.bytes.push(form);
        self.number(count.into());
    }

    fn list(&mut self, list: &List) {
        match list {
            List::Listpack(pack) => {
                self.begin(form::LIST_LISTPACKS, 1);
                self.node(pack, false);
            }
            List::Quicklist(list) => {
                self.begin(form::LIST_LISTPACKS, list.nodes_from(Side::Head).count() as u32);
                for id in list.nodes_from(Side::Head) {
                    self.node(&list.node(id).pack, list.node(id).plain);
                }
            }
        }
    }

    fn node(&mut self, pack: &Listpack, is_plain: bool) {
        if is_plain && let Some(only) = pack.entries().next() {
            self.number(form::PLAIN_NODE);
            self.string(&only.item.to_bytes());
        } else {
            self.number(form::PACKED_NODE);
            self.string(pack.as_bytes());
        }
    }

    fn hash(&mut self, hash: &Hash) {
        let earliest = hash.fields_due();
        if let Hash::Listpack(packed) = hash {
            if !packed.is_timed {
                return self.block(form::HASH_LISTPACK, packed.pack.as_bytes());
            }
            self.bytes.push(form::HASH_LISTPACK_TIMED);
            self.time(earliest.unwrap_or(0));
            return self.string(packed.pack.as_bytes());
        }

        self.bytes.push(if earliest.is_some() { form::HASH_TIMED } else { form::HASH });
        if let Some(earliest) = earliest {
            self.time(earliest);
        }
        self.number(hash.len().into());
        for field in hash.iter(Tracer::OFF) {
            // A deadline counts from 1 at the earliest, which leaves 0 for a field that has none.
            if let Some(earliest) = earliest {
                self.number(field.deadline.map_or(0, |deadline| (deadline - earliest) as u64 + 1));
            }
            self.string(&field.name);
            self.string(&field.value);
        }
    }
}
