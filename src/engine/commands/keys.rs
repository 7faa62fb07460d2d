//! Commands on keys of any type.

use super::args::{self, is};
use super::{Args, Outcome, database};
use crate::engine::context::Context;
use crate::engine::eviction::Measure;
use crate::engine::notifications::Class;
use crate::engine::{Error, Reply, glob};
use crate::trace::{KeyEvent, Kind, Label, Origin, Removal};

const SAME_KEY: Error = Error::Fixed("source and destination objects are the same");

/// In Redis it frees each element before it replies, where UNLINK leaves that to another thread.
pub fn del(cx: &mut Context, args: Args) -> Outcome {
    for key in args {
        let collection = cx.keyspace().get(key).filter(|slot| slot.value.kind() != Kind::Text);
        cx.elements_changed += collection.map_or(0, |slot| u64::from(slot.value.len()));
    }
    unlink(cx, args)
}

pub fn unlink(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(args.iter().filter(|key| cx.delete(key, Removal::Deleted)).count()))
}

pub fn exists(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(args.iter().filter(|key| cx.slot(key).is_some()).count()))
}

pub fn type_of(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::Status(cx.slot(args[0]).map_or("none", |slot| slot.value.kind().name()).into()))
}

pub fn keys(cx: &mut Context, args: Args) -> Outcome {
    let names = cx.keyspace().iter().filter(|slot| !slot.is_overdue(cx.engine.now)).map(|slot| &slot.key);
    Ok(Reply::bulks(names.filter(|name| glob::matches(args[0], name, &cx.effort)).cloned()))
}

pub fn randomkey(cx: &mut Context, _: Args) -> Outcome {
    loop {
        let slots = &cx.engine.databases[usize::from(cx.database)].slots;
        let Some((_, slot)) = slots.sample(&mut cx.engine.sampling) else { return Ok(Reply::Nil) };
        let key = slot.key.clone();
        if !cx.expire_if_overdue(&key) {
            return Ok(Reply::Bulk(key));
        }
    }
}

/// Whether the source exists and the destination was free or could be replaced.
fn transfer(
    cx: &mut Context,
    source: &[u8],
    (database, destination): (u8, &[u8]),
    replaces: bool,
    keeps_source: bool,
) -> bool {
    cx.in_database(database, |cx| cx.expire_if_overdue(destination));
    let Some(mut slot) = cx.slot(source).cloned() else { return false };
    if !replaces && cx.in_database(database, |cx| cx.slot(destination).is_some()) {
        return false;
    }
    let origin = if keeps_source {
        slot.used_at = cx.engine.now;
        Origin::Copied(Label::new(source))
    } else {
        cx.delete(source, Removal::Moved);
        Origin::Moved(Label::new(source))
    };
    let kind = slot.value.kind();
    let old = cx.in_database(database, |cx| {
        let old = cx.kind_to_overwrite(destination);
        cx.hushed(|cx| cx.adopt(destination, slot, origin));
        cx.notify(Class::New, "new", destination);
        old
    });
    let [from, to] = match (keeps_source, database == cx.database) {
        (true, _) => ["", "copy_to"],
        (false, true) => ["rename_from", "rename_to"],
        (false, false) => ["move_from", "move_to"],
    };
    if !keeps_source {
        cx.notify(Class::Generic, from, source);
    }
    cx.in_database(database, |cx| {
        cx.notify(Class::Generic, to, destination);
        cx.notify_overwrite(destination, old, kind);
    });
    true
}

fn rename_key(cx: &mut Context, args: Args, replaces: bool) -> Result<bool, Error> {
    cx.slot(args[0]).ok_or(Error::Fixed("no such key"))?;
    Ok(args[0] != args[1] && transfer(cx, args[0], (cx.database, args[1]), replaces, false))
}

pub fn rename(cx: &mut Context, args: Args) -> Outcome {
    rename_key(cx, args, true).map(|_| Reply::ok())
}

pub fn renamenx(cx: &mut Context, args: Args) -> Outcome {
    rename_key(cx, args, false).map(Reply::count)
}

pub fn move_key(cx: &mut Context, args: Args) -> Outcome {
    database::refuse_in_cluster(cx)?;
    let target =
        Some(database::number(cx, args[1])?).filter(|target| *target != cx.database).ok_or(SAME_KEY)?;
    Ok(Reply::count(transfer(cx, args[0], (target, args[0]), false, false)))
}

pub fn copy(cx: &mut Context, args: Args) -> Outcome {
    let mut target = cx.database;
    let mut replaces = false;
    let mut rest = &args[2..];
    while let Some(option) = rest.split_off_first() {
        match option {
            _ if is(option, "REPLACE") => replaces = true,
            _ if is(option, "DB") => {
                target = database::number(cx, rest.split_off_first().ok_or(Error::Syntax)?)?
            }
            _ => return Err(Error::Syntax),
        }
    }
    if (target, args[1]) == (cx.database, args[0]) {
        return Err(SAME_KEY);
    }
    cx.notify_misses(&args[..1]);
    Ok(Reply::count(transfer(cx, args[0], (target, args[1]), replaces, true)))
}

pub fn object_encoding(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::or_nil(cx.slot(args[0]).map(|slot| slot.value.encoding())))
}

/// Redis keeps either the time of a key's last use or its counter, in the same 24 bits.
fn check_tracking(cx: &Context, wants_frequency: bool) -> Result<(), Error> {
    let what = match (wants_frequency, cx.engine.policy().measure == Measure::Frequency) {
        (true, false) => "is not selected, access frequency",
        (false, true) => "is selected, idle time",
        _ => return Ok(()),
    };
    Err(Error::Other(format!(
        "An LFU maxmemory policy {what} not tracked. Please note that when switching between policies at \
         runtime LRU and LFU data will take some time to adjust."
    )))
}

pub fn object_idletime(cx: &mut Context, args: Args) -> Outcome {
    let Some(slot) = cx.slot(args[0]) else { return Ok(Reply::Nil) };
    check_tracking(cx, false)?;
    Ok(Reply::Int(cx.engine.idle_seconds(slot)))
}

/// A value is allocated with its key, so no two keys share one.
pub fn object_refcount(cx: &mut Context, args: Args) -> Outcome {
    Ok(cx.slot(args[0]).map_or(Reply::Nil, |_| Reply::Int(1)))
}

pub fn object_freq(cx: &mut Context, args: Args) -> Outcome {
    let Some(slot) = cx.slot(args[0]) else { return Ok(Reply::Nil) };
    check_tracking(cx, true)?;
    Ok(Reply::count(cx.engine.frequency(slot)))
}

/// The estimate covers every element, so SAMPLES changes nothing.
pub fn memory_usage(cx: &mut Context, args: Args) -> Outcome {
    for option in args[1..].chunks(2) {
        match option {
            [name, count] if is(name, "SAMPLES") && args::integer(count)? >= 0 => {}
            _ => return Err(Error::Syntax),
        }
    }
    let Some(bytes) = cx.slot(args[0]).and_then(|_| cx.keyspace().estimate_memory(args[0])) else {
        return Ok(Reply::Nil);
    };
    cx.tracer(args[0]).look(|| KeyEvent::Memory { bytes });
    Ok(Reply::count(bytes))
}
