//! XINFO and XPENDING, which describe a stream and its groups.

use super::args::{self, is};
use super::stream_report::{Report, entries_reply, entry_reply, id_reply};
use super::{Args, Outcome, stream_args};
use crate::engine::context::Context;
use crate::engine::{Error, Reply};
use crate::structures::stream::{Group, Pending, Stream};
use crate::trace::data::StreamDid as Did;
use crate::trace::{EntryId, Tracer};

/// Names and their values.
#[derive(Default)]
struct Facts(Vec<Reply>);

impl Facts {
    fn with(mut self, name: &str, value: Reply) -> Self {
        self.0.extend([Reply::bulk(name), value]);
        self
    }

    fn reply(self) -> Reply {
        Reply::Array(self.0)
    }
}

fn existing<'a>(cx: &'a Context, key: &[u8]) -> Result<&'a Stream, Error> {
    Ok(cx.read::<Stream>(key)?.ok_or(Error::Fixed("no such key"))?.0)
}

fn named(name: &[u8]) -> Facts {
    Facts::default().with("name", Reply::bulk(name))
}

fn with_progress(facts: Facts, stream: &Stream, group: &Group) -> Facts {
    facts
        .with("last-delivered-id", id_reply(group.cursor))
        .with("entries-read", group.entries_read.map_or(Reply::Nil, Reply::Int))
        .with("lag", stream.lag(group).map_or(Reply::Nil, Reply::Int))
}

fn holder(pending: &Pending) -> Reply {
    Reply::Bulk(pending.consumer.clone().unwrap_or_default())
}

pub fn groups(cx: &mut Context, args: Args) -> Outcome {
    let stream = existing(cx, args[0])?;
    let mut groups = Vec::new();
    for group in &stream.groups {
        let facts = named(&group.name)
            .with("consumers", Reply::count(group.consumers.len()))
            .with("pending", Reply::count(group.pending.len()));
        groups.push(with_progress(facts, stream, group).reply());
    }
    Ok(Reply::Array(groups))
}

pub fn consumers(cx: &mut Context, args: Args) -> Outcome {
    let stream = existing(cx, args[0])?;
    let group = &stream.groups[stream_args::group_in(stream, args)?];
    let since = |moment: i64| cx.engine.now.saturating_sub(moment);
    let mut consumers = Vec::new();
    for (consumer, held) in group.consumers.iter().zip(group.holdings()) {
        let facts = named(&consumer.name)
            .with("pending", Reply::count(held.len()))
            .with("idle", Reply::Int(since(consumer.seen_at).max(0)))
            .with("inactive", Reply::Int(consumer.active_at.map_or(-1, since)));
        consumers.push(facts.reply());
    }
    Ok(Reply::Array(consumers))
}

pub fn stream(cx: &mut Context, args: Args) -> Outcome {
    const USUAL_COUNT: u32 = 10;
    let stream = existing(cx, args[0])?;
    let most = match args[1..] {
        [] => None,
        [full] if is(full, "FULL") => Some(USUAL_COUNT),
        [full, option, count] if is(full, "FULL") && is(option, "COUNT") => match args::integer(count)? {
            ..0 => Some(USUAL_COUNT),
            count => Some(args::zero_as_unlimited(args::clamp(count))),
        },
        _ => {
            return Err(Error::AboutCommand(
                "unknown subcommand or wrong number of arguments for '{}'. Try XINFO HELP.",
            ));
        }
    };
    let mut facts = Facts::default()
        .with("length", Reply::count(stream.len()))
        .with("radix-tree-keys", Reply::count(stream.nodes().len()))
        .with("radix-tree-nodes", Reply::count(stream.radix_nodes()))
        .with("last-generated-id", id_reply(stream.last_id))
        .with("max-deleted-entry-id", id_reply(stream.max_deleted_id))
        .with("entries-added", Reply::Int(stream.entries_added as i64))
        .with("recorded-first-entry-id", id_reply(stream.oldest_id()))
        // zscope has no idempotent producers, so these are as in a stream that never had one.
        .with("idmp-duration", Reply::Int(100))
        .with("idmp-maxsize", Reply::Int(100));
    for name in ["pids-tracked", "iids-tracked", "iids-added", "iids-duplicates"] {
        facts = facts.with(name, Reply::Int(0));
    }
    let facts = match most {
        None => facts
            .with("groups", Reply::count(stream.groups.len()))
            .with("first-entry", stream.oldest().map_or(Reply::Nil, entry_reply))
            .with("last-entry", stream.newest().map_or(Reply::Nil, entry_reply)),
        Some(most) => {
            let groups = stream.groups.iter().map(|group| group_in_full(stream, group, most as usize));
            facts
                .with("entries", entries_reply(stream.range(Stream::ALL, most as usize, false, Tracer::OFF)))
                .with("groups", Reply::Array(groups.collect()))
        }
    };
    Ok(facts.reply())
}

/// Each list of pending entries stops after `most`.
fn group_in_full(stream: &Stream, group: &Group, most: usize) -> Reply {
    let describe = |pending: &Pending, names_holder: bool| {
        let mut parts = vec![id_reply(pending.id)];
        parts.extend(names_holder.then(|| holder(pending)));
        parts.extend([Reply::Int(pending.delivered_at), Reply::Int(pending.deliveries)]);
        Reply::Array(parts)
    };
    let mut consumers = Vec::new();
    for (consumer, held) in group.consumers.iter().zip(group.holdings()) {
        let facts = named(&consumer.name)
            .with("seen-time", Reply::Int(consumer.seen_at))
            .with("active-time", Reply::Int(consumer.active_at.unwrap_or(-1)))
            .with("pel-count", Reply::count(held.len()))
            .with(
                "pending",
                Reply::Array(held.iter().take(most).map(|pending| describe(pending, false)).collect()),
            );
        consumers.push(facts.reply());
    }
    let given_back = group.pending.iter().filter(|pending| pending.consumer.is_none()).count();
    with_progress(named(&group.name), stream, group)
        .with("pel-count", Reply::count(group.pending.len()))
        .with("nacked-count", Reply::count(given_back))
        .with(
            "pending",
            Reply::Array(group.pending.iter().take(most).map(|pending| describe(pending, true)).collect()),
        )
        .with("consumers", Reply::Array(consumers))
        .reply()
}

pub fn xpending(cx: &mut Context, args: Args) -> Outcome {
    let mut rest = &args[2..];
    let mut min_idle = 0;
    match *rest {
        [] => return pending_summary(cx, args),
        _ if !(3..=6).contains(&rest.len()) => return Err(Error::Syntax),
        [option, millis, ..] if is(option, "IDLE") => {
            min_idle = args::integer(millis)?;
            rest = &rest[2..];
        }
        _ => {}
    }
    let [first, last, count] = args::take(&mut rest)?;
    let most = args::clamp(args::integer(count)?) as usize;
    let range = stream_args::range(first, last)?;
    let place = stream_args::group(cx, args)?;
    let stream = existing(cx, args[0])?;
    let group = &stream.groups[place];

    let now = cx.engine.now;
    let mut ids = Vec::new();
    let mut replies = Vec::new();
    for pending in group.pending.iter().skip(group.place_from(*range.start())) {
        if ids.len() == most || !range.contains(&pending.id) {
            break;
        }
        if pending.has_idled(min_idle, now)
            && rest.first().is_none_or(|consumer| pending.is_held_by(consumer))
        {
            let idle =
                if pending.consumer.is_some() { now.saturating_sub(pending.delivered_at).max(0) } else { -1 };
            ids.push(pending.id);
            replies.push(Reply::Array(vec![
                id_reply(pending.id),
                holder(pending),
                Reply::Int(idle),
                Reply::Int(pending.deliveries),
            ]));
        }
    }
    Report::in_group(cx.tracer(args[0]), args[1], b"").tell(Did::ListPending, &ids, stream);
    Ok(Reply::Array(replies))
}

/// How many entries are pending, their lowest and highest id, and how many each consumer has.
fn pending_summary(cx: &Context, args: Args) -> Outcome {
    let place = stream_args::group(cx, args)?;
    let stream = existing(cx, args[0])?;
    let group = &stream.groups[place];
    let ids: Vec<EntryId> = group.pending.iter().map(|pending| pending.id).collect();
    Report::in_group(cx.tracer(args[0]), args[1], b"").tell(Did::ListPending, &ids, stream);
    let (Some(&first), Some(&last)) = (ids.first(), ids.last()) else {
        return Ok(Reply::Array(vec![Reply::Int(0), Reply::Nil, Reply::Nil, Reply::NilArray]));
    };
    let mut consumers = Vec::new();
    for (consumer, held) in group.consumers.iter().zip(group.holdings()) {
        if !held.is_empty() {
            consumers
                .push(Reply::Array(vec![Reply::bulk(&consumer.name), Reply::bulk(held.len().to_string())]));
        }
    }
    Ok(Reply::Array(vec![Reply::count(ids.len()), id_reply(first), id_reply(last), Reply::Array(consumers)]))
}
