//! A stream as a log: adding, reading by id, deleting and trimming.

use super::args::{self, is};
use super::stream_args::{self, NewId, TrimOptions};
use super::stream_report::{Report, entries_reply, id_reply, ids_of};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::notifications::Class;
use crate::engine::{Error, Limit, Reply};
use crate::structures::stream::{NodeLimits, References, Stream, Threshold, Trim};
use crate::trace::data::StreamDid as Did;
use crate::trace::{EntryId, Tracer};

pub fn xadd(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let mut rest = &args[1..];
    let mut options = TrimOptions::default();
    let mut may_create = true;
    let mut wanted = None;
    while wanted.is_none() {
        if options.take(&mut rest)? {
            continue;
        }
        match rest.split_off_first() {
            Some(word) if is(word, "NOMKSTREAM") => may_create = false,
            Some(word) if is(word, "IDMP") || is(word, "IDMPAUTO") => {
                return Err(Error::Fixed("IDMP and IDMPAUTO are real Redis options, but not part of zscope"));
            }
            Some(word) => wanted = Some(NewId::parse(word)?),
            None => break,
        }
    }
    let trim = options.finish(cx)?;
    let wanted =
        wanted.filter(|_| !rest.is_empty() && rest.len().is_multiple_of(2)).ok_or(Error::Arity("XADD"))?;
    if matches!(wanted, NewId::Exactly(EntryId::MIN)) {
        return Err(Error::Fixed("The ID specified in XADD must be greater than 0-0"));
    }
    let last = match cx.read::<Stream>(key)? {
        Some((stream, _)) => stream.last_id,
        None if may_create => EntryId::MIN,
        None => return Ok(Reply::Nil),
    };
    let id = wanted.after(last, cx.engine.now.max(0) as u64)?;

    let trimmed = cx.edit_or_create(
        key,
        |_| (Stream::default(), None),
        |stream: &mut Stream, env| {
            let entries = args::clamp(env.limits.get(Limit::StreamNodeEntries));
            let bytes = args::clamp(env.limits.get(Limit::StreamNodeBytes));
            stream.append(id, rest, NodeLimits { entries, bytes }, env.trace);
            env.is_modified = true;
            Report::new(env.trace).tell(Did::Add, &[id], stream);
            trim.map_or(0, |trim| trim_and_tell(stream, trim, false, env.trace))
        },
    )?;
    if trimmed > 0 {
        cx.notify(Class::Stream, "xtrim", key);
    }
    cx.engine.clients.key_appeared(cx.database, key);
    Ok(id_reply(id))
}

pub fn xtrim(cx: &mut Context, args: Args) -> Outcome {
    let mut rest = &args[1..];
    let mut options = TrimOptions::default();
    while options.take(&mut rest)? {}
    if !rest.is_empty() {
        return Err(Error::Syntax);
    }
    let trim = options.finish(cx)?.ok_or(Error::Syntax)?;
    let count = cx.edit(args[0], |stream: &mut Stream, env| trim_and_tell(stream, trim, true, env.trace))?;
    Ok(Reply::count(count.unwrap_or(0)))
}

/// Returns how many entries went. If there was nothing to do, only XTRIM says so.
fn trim_and_tell(stream: &mut Stream, trim: Trim, is_xtrim: bool, trace: Tracer) -> u32 {
    let len = stream.len();
    Report::new(trace).removal(stream, |stream| {
        let trimmed = stream.trim(trim, trace);
        let has_old_entries = match trim.threshold {
            Threshold::MaxLen(len) => stream.len() > len,
            Threshold::MinId(id) => trace.is_on() && !stream.is_empty() && stream.oldest_id() < id,
        };
        let is_short = has_old_entries && trim.references != References::Respect;
        (is_xtrim || is_short || trimmed.count > 0).then_some((
            Did::Trim { is_short },
            trimmed.ids,
            trimmed.count,
        ))
    });
    len - stream.len()
}

pub fn xlen(cx: &mut Context, args: Args) -> Outcome {
    cx.length::<Stream>(args[0]).map(Reply::count)
}

pub fn xrange(cx: &mut Context, args: Args) -> Outcome {
    read_range(cx, args, false)
}

pub fn xrevrange(cx: &mut Context, args: Args) -> Outcome {
    read_range(cx, args, true)
}

fn read_range(cx: &mut Context, args: Args, is_reversed: bool) -> Outcome {
    let ids = if is_reversed {
        stream_args::range(args[2], args[1])?
    } else {
        stream_args::range(args[1], args[2])?
    };
    let mut most = u32::MAX;
    for option in args[3..].chunks(2) {
        match option {
            [name, count] if is(name, "COUNT") => most = args::clamp(args::integer(count)?),
            _ => return Err(Error::Syntax),
        }
    }
    let Some((stream, trace)) = cx.read::<Stream>(args[0])? else { return Ok(Reply::Array(Vec::new())) };
    if most == 0 {
        return Ok(Reply::NilArray);
    }
    let entries = stream.range(ids, most as usize, is_reversed, trace);
    Report::new(trace).tell(Did::Read, &ids_of(&entries), stream);
    Ok(entries_reply(entries))
}

/// What became of one id, as XDELEX and XACKDEL number it.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Missing = -1,
    Deleted = 1,
    StillNeeded = 2,
}

fn fates_reply(fates: Vec<Fate>) -> Reply {
    Reply::Array(fates.into_iter().map(|fate| Reply::Int(fate as i64)).collect())
}

fn delete(stream: &mut Stream, ids: &[EntryId], references: References, trace: Tracer) -> Vec<Fate> {
    let mut fates = Vec::new();
    Report::new(trace).removal(stream, |stream| {
        let mut deleted = Vec::new();
        for &id in ids {
            fates.push(if !stream.let_go(id, references) {
                Fate::StillNeeded
            } else if stream.delete(id, trace) {
                deleted.push(id);
                Fate::Deleted
            } else {
                Fate::Missing
            });
        }
        let count = deleted.len() as u32;
        Some((Did::Delete, deleted, count))
    });
    fates
}

fn delete_in(cx: &mut Context, key: &[u8], ids: Args, references: References) -> Result<Vec<Fate>, Error> {
    stream_args::afford(cx, key, ids.len())?;
    let fates = cx.edit(key, |stream: &mut Stream, env| {
        stream_args::ids(ids).map(|ids| delete(stream, &ids, references, env.trace))
    })?;
    fates.unwrap_or_else(|| Ok(vec![Fate::Missing; ids.len()]))
}

pub fn xdel(cx: &mut Context, args: Args) -> Outcome {
    let fates = delete_in(cx, args[0], &args[1..], References::Keep)?;
    Ok(Reply::count(fates.into_iter().filter(|fate| *fate == Fate::Deleted).count()))
}

pub fn xdelex(cx: &mut Context, args: Args) -> Outcome {
    cx.read::<Stream>(args[0])?;
    let (references, ids) = stream_args::deletion(&args[1..])?;
    delete_in(cx, args[0], ids, references).map(fates_reply)
}

/// Only what was pending in the group is deleted.
pub fn xackdel(cx: &mut Context, args: Args) -> Outcome {
    let group = cx.read::<Stream>(args[0])?.and_then(|(stream, _)| stream.place_of_group(args[1]).ok());
    let (references, ids) = stream_args::deletion(&args[2..])?;
    let mut fates = vec![Fate::Missing; ids.len()];
    let Some(group) = group else { return Ok(fates_reply(fates)) };
    let ids = stream_args::ids(ids)?;
    stream_args::afford(cx, args[0], ids.len())?;
    cx.edit(args[0], |stream: &mut Stream, env| {
        let mut places = Vec::new();
        let mut acknowledged = Vec::new();
        for (place, &id) in ids.iter().enumerate() {
            if stream.group_mut(group).acknowledge(id) {
                places.push(place);
                acknowledged.push(id);
            }
        }
        Report::in_group(env.trace, args[1], b"").tell(Did::Acknowledge, &acknowledged, stream);
        for (place, fate) in places.into_iter().zip(delete(stream, &acknowledged, references, env.trace)) {
            // An entry that had gone before counts as deleted.
            fates[place] = if fate == Fate::Missing { Fate::Deleted } else { fate };
        }
    })?;
    Ok(fates_reply(fates))
}

pub fn xsetid(cx: &mut Context, args: Args) -> Outcome {
    let id = stream_args::id(args[1])?;
    let mut entries_added = None;
    let mut max_deleted_id = EntryId::MIN;
    for option in args[2..].chunks(2) {
        match option {
            [name, count] if is(name, "ENTRIESADDED") => {
                let count = u64::try_from(args::integer(count)?);
                entries_added = Some(count.or(Err(Error::Fixed("entries_added must be positive")))?);
            }
            [name, deleted] if is(name, "MAXDELETEDID") => {
                max_deleted_id = stream_args::id(deleted)?;
                if id < max_deleted_id {
                    return Err(too_small("the provided max_deleted_entry_id"));
                }
            }
            _ => return Err(Error::Syntax),
        }
    }
    let (stream, _) = cx.read::<Stream>(args[0])?.ok_or(Error::Fixed("no such key"))?;
    if id < stream.max_deleted_id {
        return Err(too_small("current max_deleted_entry_id"));
    } else if id < stream.newest_id() {
        return Err(too_small("the target stream top item"));
    } else if entries_added.is_some_and(|count| count < stream.len().into()) {
        return Err(Error::Fixed(
            "The entries_added specified in XSETID is smaller than the target stream length",
        ));
    }
    cx.edit(args[0], |stream: &mut Stream, env| {
        stream.last_id = id;
        stream.entries_added = entries_added.unwrap_or(stream.entries_added);
        if max_deleted_id != EntryId::MIN {
            stream.max_deleted_id = max_deleted_id;
        }
        Report::new(env.trace).tell(Did::SetLastId, &[id], stream);
    })?;
    cx.notify(Class::Stream, "xsetid", args[0]);
    Ok(Reply::ok())
}

fn too_small(than: &str) -> Error {
    Error::Other(format!("The ID specified in XSETID is smaller than {than}"))
}
