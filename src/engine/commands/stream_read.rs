//! XREAD and XREADGROUP: reading what is new in several streams, and waiting if nothing is.

use super::args::{self, is};
use super::stream_args::{self, integer_or, name};
use super::stream_group::as_consumer;
use super::stream_report::{Report, entry_reply, id_reply, ids_of};
use super::{Args, Outcome, blocking};
use crate::engine::context::Context;
use crate::engine::{Argv, Error, Millis, Reply};
use crate::structures::stream::{Pending, Stream};
use crate::trace::data::StreamDid as Did;
use crate::trace::{EntryId, Kind, Tracer};

/// A command that names more streams than this may be naming one again and again.
const FEW_STREAMS: usize = 8;

#[derive(Default)]
struct Request<'a> {
    most: usize,
    /// Set by BLOCK: when to give up, if ever.
    block: Option<Option<Millis>>,
    group: Option<&'a [u8]>,
    consumer: &'a [u8],
    skips_ack: bool,
    /// Set by CLAIM: pending entries that have been idle so long are delivered first.
    min_idle: Option<Millis>,
    keys: Args<'a>,
    sources: Vec<Source>,
}

/// What to read of one stream.
#[derive(Clone, Copy)]
enum Source {
    After(EntryId),
    /// What the group at this place has not delivered yet.
    New(usize),
    /// The consumer's own pending entries after an id.
    Own(usize, EntryId),
}

impl<'a> Request<'a> {
    fn parse(cx: &Context, mut rest: Args<'a>, is_group: bool) -> Result<Self, Error> {
        let mut request = Self { most: usize::MAX, ..Self::default() };
        let only_in_group = |option: &str| match is_group {
            true => Ok(()),
            false => Err(Error::Other(format!(
                "The {option} option is only supported by XREADGROUP. You called XREAD instead."
            ))),
        };
        loop {
            let [option] = args::take(&mut rest)?;
            if is(option, "NOACK") {
                only_in_group("NOACK")?;
                request.skips_ack = true;
                continue;
            } else if is(option, "STREAMS") && !rest.is_empty() {
                break;
            }
            let [value] = args::take(&mut rest)?;
            if is(option, "COUNT") {
                request.most = args::zero_as_unlimited(args::clamp(args::integer(value)?)) as usize;
            } else if is(option, "BLOCK") {
                request.block = Some(blocking::deadline_in_millis(cx, value)?);
            } else if is(option, "GROUP") {
                [request.consumer] = args::take(&mut rest)?;
                only_in_group("GROUP")?;
                request.group = Some(value);
            } else if is(option, "CLAIM") {
                only_in_group("CLAIM")?;
                request.min_idle = match integer_or(value, "min-idle-time is not an integer or out of range")?
                {
                    ..0 => return Err(Error::Fixed("min-idle-time must be a positive integer")),
                    millis => Some(millis),
                };
            } else {
                return Err(Error::Syntax);
            }
        }
        if rest.len() % 2 == 1 {
            let (command, id) =
                if is_group { ("xreadgroup", "ID or '>'") } else { ("xread", "ID, '+', or '$'") };
            return Err(Error::Other(format!(
                "Unbalanced '{command}' list of streams: for each stream key an {id} must be specified."
            )));
        } else if is_group && request.group.is_none() {
            return Err(Error::Fixed("Missing GROUP option for XREADGROUP"));
        }
        let (keys, ids) = rest.split_at(rest.len() / 2);
        request.keys = keys;
        for (key, id) in keys.iter().zip(ids) {
            request.sources.push(request.source(cx.peek(key)?, key, id)?);
        }
        Ok(request)
    }

    fn source(&self, stream: Option<&Stream>, key: &[u8], id: &[u8]) -> Result<Source, Error> {
        let Some(group) = self.group else {
            return Ok(Source::After(match id {
                b"$" => stream.map_or(EntryId::MIN, |stream| stream.last_id),
                b"+" => stream.and_then(|stream| stream.newest_id().previous()).unwrap_or_default(),
                b">" => {
                    return Err(Error::Fixed(
                        "The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.",
                    ));
                }
                _ => stream_args::id(id)?,
            }));
        };
        let Some(Ok(place)) = stream.map(|stream| stream.place_of_group(group)) else {
            let (key, group) = (name(key), name(group));
            return Err(Error::NoGroup(format!(
                "No such key '{key}' or consumer group '{group}' in XREADGROUP with GROUP option"
            )));
        };
        if let b"$" | b"+" = id {
            let sign = name(id);
            return Err(Error::Other(format!(
                "The {sign} ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer \
                 by specifying a proper ID, or use the > ID to get new messages. The {sign} ID would just return an empty result set."
            )));
        }
        let after = if id == b">" { EntryId::MAX } else { stream_args::id(id)? };
        Ok(if after == EntryId::MAX { Source::New(place) } else { Source::Own(place, after) })
    }

    fn has_news(&self, stream: &Stream, source: Source, now: Millis) -> bool {
        match source {
            Source::After(id) => stream.newest_id() > id,
            Source::New(group) => {
                stream.newest_id() > stream.groups[group].cursor
                    || !self.claimable(stream, group, now).is_empty()
            }
            Source::Own(..) => true,
        }
    }

    /// For CLAIM: those that were given back, and then those that have been idle longest.
    fn claimable(&self, stream: &Stream, group: usize, now: Millis) -> Vec<Pending> {
        let Some(min_idle) = self.min_idle else { return Vec::new() };
        let mut idle: Vec<&Pending> =
            stream.groups[group].pending.iter().filter(|pending| pending.has_idled(min_idle, now)).collect();
        idle.sort_unstable_by_key(|pending| (pending.consumer.is_some(), pending.delivered_at, pending.turn));
        idle.into_iter().filter(|pending| stream.contains(pending.id)).take(self.most).cloned().collect()
    }

    /// `None` if the stream is to be left out of the reply.
    fn read(&self, cx: &mut Context, key: &[u8], source: Source) -> Result<Option<Vec<Reply>>, Error> {
        let entries = match source {
            Source::After(id) => cx.read::<Stream>(key)?.map(|(stream, trace)| {
                let entries = id.next().map_or_else(Vec::new, |first| {
                    stream.range(first..=EntryId::MAX, self.most, false, trace)
                });
                Report::new(trace).tell(Did::Read, &ids_of(&entries), stream);
                entries.into_iter().map(entry_reply).collect()
            }),
            Source::New(group) => as_consumer(cx, key, group, self.consumer, |stream, env| {
                self.deliver(stream, group, env.now, env.trace)
            })?,
            Source::Own(group, after) => {
                return as_consumer(cx, key, group, self.consumer, |stream, env| {
                    self.reread(stream, group, after, env.now, env.trace)
                });
            }
        };
        Ok(entries.filter(|entries| !entries.is_empty()))
    }

    fn report<'t>(&'t self, trace: Tracer<'t>) -> Report<'t> {
        Report::in_group(trace, self.group.unwrap_or_default(), self.consumer)
    }

    fn deliver(&self, stream: &mut Stream, group: usize, now: Millis, trace: Tracer) -> Vec<Reply> {
        let mut replies = self.claim(stream, group, now, trace);
        let mut is_active = !replies.is_empty();

        let first = stream.groups[group].cursor.next();
        let most = self.most - replies.len();
        let entries =
            first.map_or_else(Vec::new, |first| stream.range(first..=EntryId::MAX, most, false, trace));
        let oldest = stream.oldest_id();
        for entry in &entries {
            stream.advance(group, entry.id, oldest);
            if !self.skips_ack {
                stream.group_mut(group).assign(entry.id, Some(self.consumer), now, 1);
                is_active = true;
            }
        }
        if is_active {
            stream.group_mut(group).meet(self.consumer, now).active_at = Some(now);
        }
        if replies.is_empty() || !entries.is_empty() {
            self.report(trace).tell(Did::Deliver { needs_ack: !self.skips_ack }, &ids_of(&entries), stream);
        }
        for entry in entries {
            let reply = entry_reply(entry);
            replies.push(if self.min_idle.is_some() { with_history(reply, 0, 0) } else { reply });
        }
        replies
    }

    fn claim(&self, stream: &mut Stream, group: usize, now: Millis, trace: Tracer) -> Vec<Reply> {
        let mut replies = Vec::new();
        let mut ids = Vec::new();
        for Pending { id, delivered_at, deliveries, .. } in self.claimable(stream, group, now) {
            let Some(entry) = stream.get(id, trace) else { continue };
            replies.push(with_history(entry_reply(entry), now.saturating_sub(delivered_at), deliveries));
            stream.group_mut(group).assign(id, Some(self.consumer), now, deliveries.saturating_add(1));
            ids.push(id);
        }
        if !ids.is_empty() {
            self.report(trace).tell(Did::Claim, &ids, stream);
        }
        replies
    }

    fn reread(
        &self,
        stream: &mut Stream,
        group: usize,
        after: EntryId,
        now: Millis,
        trace: Tracer,
    ) -> Vec<Reply> {
        let mut replies = Vec::new();
        let mut ids = Vec::new();
        for place in stream.groups[group].place_from(after)..stream.groups[group].pending.len() {
            let pending = &stream.groups[group].pending[place];
            let Pending { id, deliveries, .. } = *pending;
            if ids.len() == self.most {
                break;
            } else if id == after || !pending.is_held_by(self.consumer) {
                continue;
            }
            ids.push(id);
            match stream.get(id, trace) {
                Some(entry) => {
                    stream.group_mut(group).assign(
                        id,
                        Some(self.consumer),
                        now,
                        deliveries.saturating_add(1),
                    );
                    replies.push(entry_reply(entry));
                }
                None => replies.push(Reply::Array(vec![id_reply(id), Reply::NilArray])),
            }
        }
        self.report(trace).tell(Did::Reread, &ids, stream);
        replies
    }
}

/// With CLAIM, an entry also says how long it was idle, and how often it had been delivered.
fn with_history(entry: Reply, idle: Millis, deliveries: i64) -> Reply {
    Reply::Array([entry.items(), &[Reply::Int(idle), Reply::Int(deliveries)]].concat())
}

pub fn xread(cx: &mut Context, args: Args) -> Outcome {
    let mut request = Request::parse(cx, args, cx.command == "XREADGROUP")?;
    if request.keys.len() > FEW_STREAMS || request.min_idle.is_some() {
        let streams = request.keys.iter().filter_map(|key| cx.keyspace().stream(key));
        for node in streams.flat_map(Stream::nodes) {
            cx.effort.spend(node.pack.as_bytes().len() as u64)?;
        }
    }
    let mut streams = Vec::new();
    for (key, source) in request.keys.iter().zip(&request.sources) {
        // As in Redis, CLAIM holds only until the first stream whose history is read.
        if matches!(source, Source::Own(..)) {
            request.min_idle = None;
        }
        if let Some(entries) = request.read(cx, key, *source)? {
            streams.push(Reply::Array(vec![Reply::bulk(key), Reply::Array(entries)]));
        }
    }
    if !streams.is_empty() {
        return Ok(Reply::Array(streams));
    }
    if let Some(deadline) = request.block {
        blocking::wait(cx, request.keys, Kind::Stream, deadline, Reply::NilArray);
    }
    if let Some(wait) = &mut cx.wait {
        // `$` means the last id as it is now, and must mean the same when the command runs again.
        wait.argv = [cx.command.as_bytes()].iter().chain(args).map(|word| word.to_vec()).collect();
        for (word, source) in wait.argv.iter_mut().rev().zip(request.sources.iter().rev()) {
            if let (b"$", Source::After(id)) = (&word[..], source) {
                *word = id.to_string().into_bytes();
            }
        }
    }
    Ok(Reply::NilArray)
}

/// Whether a waiting command must also hear that its key has gone.
pub fn reads_group(argv: &Argv) -> bool {
    argv.first().is_some_and(|name| is(name, "XREADGROUP"))
}

/// Whether a waiting command has still nothing to read, as when another consumer got the new entry.
pub fn waits_on(cx: &mut Context, argv: Args) -> bool {
    let Ok(request) = Request::parse(cx, &argv[1..], is(argv[0], "XREADGROUP")) else { return false };
    let now = cx.engine.now;
    for (key, source) in request.keys.iter().zip(&request.sources) {
        if cx.keyspace().stream(key).is_some_and(|stream| request.has_news(stream, *source, now)) {
            return false;
        }
    }
    // Redis runs the command again, which counts as a sign of life.
    for (key, source) in request.keys.iter().zip(&request.sources) {
        if let Source::New(group) = *source {
            _ = as_consumer(cx, key, group, request.consumer, |_, _| ());
        }
    }
    true
}
