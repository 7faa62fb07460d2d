//! Making a key of a value that has been read.
//!
//! As in Redis, a block stays as it is unless it has too many elements, however long they are. A value that
//! comes an element at a time gets the most compact encoding that the settings allow.

use std::rc::Rc;

use super::Stored;
use crate::engine::context::Context;
use crate::engine::keyspace::Slot;
use crate::engine::limits::Limit;
use crate::engine::notifications::Class;
use crate::engine::value::{Collection, Env, Field, Hash, List, Scored, Set, Text, Value, ZSet};
use crate::engine::{Engine, Millis};
use crate::structures::Bytes;
use crate::structures::listpack::Listpack;
use crate::structures::quicklist::{Fill, Quicklist, Side};
use crate::trace::{Origin, Removal, Tracer};

impl Context<'_> {
    /// Gives a key this value, whatever it held. If the deadline has come, or every field's, the key just goes.
    pub(in crate::engine) fn restore(&mut self, key: &[u8], stored: &Stored, deadline: Option<Millis>) {
        let Engine { edition, limits, heights, sampling, now, .. } = &mut *self.engine;
        let now = *now;
        let mut env =
            Env { edition: *edition, limits, heights, sampling, now, trace: Tracer::OFF, is_modified: false };
        let value = build(key, stored, &mut env);
        if value.collection().is_spent() || deadline.is_some_and(|deadline| deadline <= now) {
            self.delete(key, Removal::Deleted);
            return;
        }
        let kind = value.kind();
        let old = self.kind_to_overwrite(key);
        let fields_due = value.collection().fields_due();
        let slot = Slot { value: Rc::new(value), fields_due, used_at: now, ..Slot::default() };
        self.hushed(|cx| {
            cx.adopt(key, slot, Origin::Restored);
            cx.expire_at(key, deadline);
        });
        self.notify(Class::New, "new", key);
        self.notify(Class::Generic, "restore", key);
        self.notify_overwrite(key, old, kind);
    }
}

fn build(key: &[u8], stored: &Stored, env: &mut Env) -> Value {
    let fill = Fill(env.limits.get(Limit::ListSize));
    let new_quicklist = || Quicklist::from_listpack(Listpack::default(), fill);
    match stored {
        Stored::Text(bytes) => Value::Text(Text::new(key, bytes)),
        Stored::List(elements) => {
            let mut list = new_quicklist();
            for element in elements {
                list.push(Side::Tail, element, Tracer::OFF);
            }
            smallest_list(list, fill)
        }
        Stored::ListNodes(nodes) => {
            let mut list = new_quicklist();
            for node in nodes {
                list.append_node(node.pack.clone(), node.is_plain);
            }
            smallest_list(list, fill)
        }
        Stored::Set(members) => set_of(members, env),
        Stored::Intset(set) => within_limit(Set::Intset(set.clone()), env),
        Stored::PackedSet(pack) => within_limit(Set::Listpack(pack.clone()), env),
        Stored::ZSet(members) => zset_of(members, env),
        Stored::PackedZSet(pack) => Value::ZSet(ZSet::from_listpack(pack.clone(), env)),
        Stored::Stream(stream) => Value::Stream(stream.clone()),
        Stored::Hash(fields) => without_expired(hash_of(fields, env), env),
        Stored::PackedHash { pack, is_timed } => {
            without_expired(Hash::from_listpack(pack.clone(), *is_timed, env), env)
        }
    }
}

fn smallest_list(list: Quicklist, fill: Fill) -> Value {
    Value::List(match list.only_node() {
        Some(node) if !node.plain && fill.allows(node.pack.as_bytes().len(), node.pack.len()) => {
            List::Listpack(Listpack::clone(&node.pack))
        }
        _ => List::Quicklist(Box::new(list)),
    })
}

fn set_of(members: &[Bytes], env: &mut Env) -> Value {
    let mut set = Set::intset();
    set.expect(members.len() as u32, env);
    for member in members {
        set.add(member, env);
    }
    Value::Set(set)
}

fn within_limit(mut set: Set, env: &mut Env) -> Value {
    set.expect(set.len(), env);
    Value::Set(set)
}

fn zset_of(members: &[Scored], env: &mut Env) -> Value {
    let longest = members.iter().map(|(member, _)| member.len()).max().unwrap_or(0);
    let (mut zset, _) = ZSet::expecting(members.len() as u32, longest as u32, env.limits);
    for (member, score) in members {
        zset.insert_new(member, *score, env);
    }
    Value::ZSet(zset)
}

fn hash_of(fields: &[Field], env: &mut Env) -> Hash {
    let mut hash = Hash::default();
    let mut texts: Vec<&[u8]> = Vec::new();
    for field in fields {
        texts.extend([&field.name[..], &field.value]);
    }
    hash.expect(&texts, env);
    for field in fields {
        hash.set(&field.name, &field.value, false, env);
        if field.deadline.is_some() {
            hash.allow_deadlines(Tracer::OFF);
            hash.set_deadline(&field.name, field.deadline, env);
        }
    }
    hash
}

fn without_expired(mut hash: Hash, env: &Env) -> Value {
    while let Some((deadline, name)) = hash.next_to_expire()
        && deadline < env.now
    {
        hash.remove(&name, Tracer::OFF);
    }
    Value::Hash(hash)
}
