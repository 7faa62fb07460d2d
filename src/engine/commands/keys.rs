//! Commands on keys of any type.

use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::keyspace::Slot;
use crate::engine::{Reply, glob};
use crate::trace::Removal;

/// Looks a key up, and makes it the one in the picture.
pub fn slot<'a>(cx: &'a Context, key: &[u8]) -> Option<&'a Slot> {
    cx.tracer(key);
    cx.engine.keyspace.get(key)
}

pub fn del(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(args.iter().filter(|key| cx.delete(key, Removal::Deleted)).count()))
}

pub fn exists(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(args.iter().filter(|key| slot(cx, key).is_some()).count()))
}

pub fn type_of(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::Status(slot(cx, args[0]).map_or("none", |slot| slot.value.kind().name()).into()))
}

pub fn object_encoding(cx: &mut Context, args: Args) -> Outcome {
    Ok(slot(cx, args[0]).map_or(Reply::Nil, |slot| Reply::bulk(slot.value.encoding())))
}

pub fn keys(cx: &mut Context, args: Args) -> Outcome {
    let names = cx.engine.keyspace.iter().map(|slot| &slot.key);
    Ok(Reply::bulks(names.filter(|name| glob::matches(args[0], name)).cloned()))
}
