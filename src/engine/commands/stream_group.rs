//! XGROUP: making and removing groups and their consumers.
//!
//! As in Redis, a change to a group is no change to the key, so it spoils no WATCH.

use std::rc::Rc;

use super::args::{self, is};
use super::stream_report::Report;
use super::{Args, Outcome, stream_args};
use crate::engine::context::Context;
use crate::engine::notifications::Class;
use crate::engine::value::Env;
use crate::engine::{Error, Reply};
use crate::structures::stream::{Group, Stream};
use crate::trace::EntryId;
use crate::trace::data::StreamDid as Did;

const BAD_OPTIONS: Error =
    Error::AboutCommand("unknown subcommand or wrong number of arguments for '{}'. Try XGROUP HELP.");
const NO_KEY: Error = Error::Fixed(
    "The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use the MKSTREAM \
     option to create an empty stream automatically.",
);

#[derive(Default)]
struct Options {
    makes_stream: bool,
    entries_read: Option<i64>,
}

impl Options {
    fn parse(mut rest: Args, is_create: bool) -> Result<Self, Error> {
        let mut options = Self::default();
        while let Some(option) = rest.split_off_first() {
            if is_create && is(option, "MKSTREAM") {
                options.makes_stream = true;
            } else if is(option, "ENTRIESREAD")
                && let Some(count) = rest.split_off_first()
            {
                options.entries_read = match args::integer(count)? {
                    ..-1 => return Err(Error::Fixed("value for ENTRIESREAD must be positive or -1")),
                    -1 => None,
                    count => Some(count),
                };
            } else {
                return Err(BAD_OPTIONS);
            }
        }
        Ok(options)
    }

    /// A group cannot have read more than there ever was.
    fn entries_read_of(&self, stream: &Stream) -> Option<i64> {
        self.entries_read.map(|count| (count as u64).min(stream.entries_added) as i64)
    }
}

fn existing<'a>(cx: &'a Context, key: &[u8]) -> Result<&'a Stream, Error> {
    Ok(cx.read::<Stream>(key)?.ok_or(NO_KEY)?.0)
}

pub fn create(cx: &mut Context, args: Args) -> Outcome {
    let options = Options::parse(&args[3..], true)?;
    let empty = Stream::default();
    let found = cx.read::<Stream>(args[0])?.map(|(stream, _)| stream);
    let is_new = found.is_none();
    let stream = found.or(options.makes_stream.then_some(&empty)).ok_or(NO_KEY)?;
    if args.len() > 6 {
        return Err(BAD_OPTIONS);
    }
    let cursor = if args[2] == b"$" { stream.last_id } else { stream_args::id(args[2])? };
    let Err(place) = stream.place_of_group(args[1]) else {
        return Err(Error::Coded("BUSYGROUP Consumer Group name already exists"));
    };
    let group = Group {
        name: args[1].into(),
        cursor,
        entries_read: options.entries_read_of(stream),
        ..Group::default()
    };
    cx.edit_or_create(
        args[0],
        |_| (empty, None),
        |stream: &mut Stream, env| {
            env.is_modified = is_new;
            stream.groups.insert(place, Rc::new(group));
            Report::in_group(env.trace, args[1], b"").tell(Did::CreateGroup, &[], stream);
        },
    )?;
    cx.notify(Class::Stream, "xgroup-create", args[0]);
    Ok(Reply::ok())
}

pub fn set_id(cx: &mut Context, args: Args) -> Outcome {
    let options = Options::parse(&args[3..], false)?;
    let stream = existing(cx, args[0])?;
    let place = stream_args::group_in(stream, args)?;
    if args.len() > 5 {
        return Err(BAD_OPTIONS);
    }
    let cursor = if args[2] == b"$" { stream.last_id } else { stream_args::bound(args[2], 0)? };
    let entries_read = options.entries_read_of(stream);
    cx.edit(args[0], |stream: &mut Stream, env| {
        let group = stream.group_mut(place);
        group.cursor = cursor;
        group.entries_read = entries_read;
        Report::in_group(env.trace, args[1], b"").tell(Did::MoveCursor, &[], stream);
    })?;
    cx.notify(Class::Stream, "xgroup-setid", args[0]);
    Ok(Reply::ok())
}

pub fn destroy(cx: &mut Context, args: Args) -> Outcome {
    let Ok(place) = existing(cx, args[0])?.place_of_group(args[1]) else { return Ok(Reply::Int(0)) };
    cx.edit(args[0], |stream: &mut Stream, env| {
        stream.groups.remove(place);
        Report::in_group(env.trace, args[1], b"").tell(Did::DestroyGroup, &[], stream);
    })?;
    cx.notify(Class::Stream, "xgroup-destroy", args[0]);
    // Those who wait in the group get an error.
    cx.engine.clients.key_appeared(cx.database, args[0]);
    Ok(Reply::Int(1))
}

pub fn create_consumer(cx: &mut Context, args: Args) -> Outcome {
    let stream = existing(cx, args[0])?;
    let place = stream_args::group_in(stream, args)?;
    if stream.groups[place].place_of_consumer(args[2]).is_ok() {
        return Ok(Reply::Int(0));
    }
    cx.edit(args[0], |stream: &mut Stream, env| {
        stream.group_mut(place).meet(args[2], env.now);
        Report::in_group(env.trace, args[1], args[2]).tell(Did::AddConsumer, &[], stream);
    })?;
    cx.notify(Class::Stream, "xgroup-createconsumer", args[0]);
    Ok(Reply::Int(1))
}

/// Replies with the number of entries that it had pending, which no one will get again.
pub fn delete_consumer(cx: &mut Context, args: Args) -> Outcome {
    let stream = existing(cx, args[0])?;
    let place = stream_args::group_in(stream, args)?;
    let Ok(consumer) = stream.groups[place].place_of_consumer(args[2]) else { return Ok(Reply::Int(0)) };
    let held: Vec<EntryId> =
        stream.groups[place].holdings()[consumer].iter().map(|pending| pending.id).collect();
    cx.edit(args[0], |stream: &mut Stream, env| {
        let group = stream.group_mut(place);
        group.pending.retain(|pending| !pending.is_held_by(args[2]));
        group.consumers.remove(consumer);
        Report::in_group(env.trace, args[1], args[2]).tell(Did::RemoveConsumer, &held, stream);
    })?;
    cx.notify(Class::Stream, "xgroup-delconsumer", args[0]);
    Ok(Reply::count(held.len()))
}

/// [`Context::edit`] for a consumer's command. A consumer exists from its first use, which is announced.
pub fn as_consumer<R>(
    cx: &mut Context,
    key: &[u8],
    group: usize,
    consumer: &[u8],
    work: impl FnOnce(&mut Stream, &mut Env) -> R,
) -> Result<Option<R>, Error> {
    let is_new = cx
        .keyspace()
        .stream(key)
        .is_some_and(|stream| stream.groups[group].place_of_consumer(consumer).is_err());
    if is_new {
        cx.notify(Class::Stream, "xgroup-createconsumer", key);
    }
    cx.edit(key, |stream: &mut Stream, env| {
        stream.group_mut(group).meet(consumer, env.now);
        work(stream, env)
    })
}
