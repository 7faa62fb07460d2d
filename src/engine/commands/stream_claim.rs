//! What becomes of a pending entry: it is acknowledged, claimed by another consumer, or given back.

use super::args::{self, is};
use super::stream_args::{self, integer_or, name};
use super::stream_group::as_consumer;
use super::stream_report::{Report, entry_reply, id_reply};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::{Error, Millis, Reply};
use crate::structures::stream::Stream;
use crate::trace::EntryId;
use crate::trace::data::StreamDid as Did;

/// XAUTOCLAIM looks at so many pending entries for each that it is asked for.
const ATTEMPTS_PER_ENTRY: usize = 10;

pub fn xack(cx: &mut Context, args: Args) -> Outcome {
    let group = cx.read::<Stream>(args[0])?.and_then(|(stream, _)| stream.place_of_group(args[1]).ok());
    let Some(group) = group else { return Ok(Reply::Int(0)) };
    let mut ids = stream_args::ids(&args[2..])?;
    stream_args::afford(cx, args[0], ids.len())?;
    cx.edit(args[0], |stream: &mut Stream, env| {
        ids.retain(|id| stream.group_mut(group).acknowledge(*id));
        Report::in_group(env.trace, args[1], b"").tell(Did::Acknowledge, &ids, stream);
    })?;
    Ok(Reply::count(ids.len()))
}

/// One XCLAIM or XAUTOCLAIM: what it asks for, and what it has got so far.
#[derive(Default)]
struct Claim<'a> {
    group: usize,
    consumer: &'a [u8],
    min_idle: Millis,
    now: Millis,
    delivered_at: Millis,
    deliveries: Option<i64>,
    /// An entry that is not pending is claimed all the same.
    is_forced: bool,
    /// The reply has only ids, and that does not count as a delivery.
    is_just_ids: bool,
    claimed: Vec<EntryId>,
    /// They were pending, but are no longer in the stream.
    forgotten: Vec<EntryId>,
}

impl Claim<'_> {
    fn try_one(&mut self, stream: &mut Stream, id: EntryId) {
        let is_there = stream.contains(id);
        let group = stream.group_mut(self.group);
        if !is_there {
            self.forgotten.extend(group.acknowledge(id).then_some(id));
            return;
        }
        let so_far = match group.pending(id) {
            Some(pending) if pending.has_idled(self.min_idle, self.now) => pending.deliveries,
            None if self.is_forced => 1,
            _ => return,
        };
        let deliveries = self.deliveries.unwrap_or(so_far.saturating_add((!self.is_just_ids).into()));
        group.assign(id, Some(self.consumer), self.delivered_at, deliveries);
        self.claimed.push(id);
    }

    /// Returns the claimed entries.
    fn finish(&self, stream: &mut Stream, report: Report) -> Reply {
        if !self.claimed.is_empty() {
            stream.group_mut(self.group).meet(self.consumer, self.now).active_at = Some(self.now);
        }
        let mut replies = Vec::new();
        for &id in &self.claimed {
            replies.extend(if self.is_just_ids {
                Some(id_reply(id))
            } else {
                stream.get(id, report.trace).map(entry_reply)
            });
        }
        report.tell(Did::Claim, &self.claimed, stream);
        if !self.forgotten.is_empty() {
            report.tell(Did::Forget, &self.forgotten, stream);
        }
        Reply::Array(replies)
    }
}

pub fn xclaim(cx: &mut Context, args: Args) -> Outcome {
    let group = stream_args::group(cx, args)?;
    let min_idle = integer_or(args[3], "Invalid min-idle-time argument for XCLAIM")?;
    let now = cx.engine.now;
    let mut claim = Claim { group, consumer: args[2], min_idle, now, delivered_at: now, ..Claim::default() };
    let ids: Vec<EntryId> = args[4..].iter().map_while(|arg| stream_args::id(arg).ok()).collect();
    let mut cursor = EntryId::MIN;
    let mut rest = &args[4 + ids.len()..];
    while let Some(option) = rest.split_off_first() {
        if is(option, "FORCE") {
            claim.is_forced = true;
        } else if is(option, "JUSTID") {
            claim.is_just_ids = true;
        } else {
            match rest.split_off_first() {
                Some(value) if is(option, "IDLE") => {
                    claim.delivered_at =
                        now.wrapping_sub(integer_or(value, "Invalid IDLE option argument for XCLAIM")?);
                }
                Some(value) if is(option, "TIME") => {
                    claim.delivered_at = integer_or(value, "Invalid TIME option argument for XCLAIM")?
                }
                Some(value) if is(option, "RETRYCOUNT") => {
                    let count = integer_or(value, "Invalid RETRYCOUNT option argument for XCLAIM")?;
                    claim.deliveries = (count >= 0).then_some(count);
                }
                Some(value) if is(option, "LASTID") => cursor = stream_args::id(value)?,
                _ => return Err(Error::Other(format!("Unrecognized XCLAIM option '{}'", name(option)))),
            }
        }
    }
    if !(0..=now).contains(&claim.delivered_at) {
        claim.delivered_at = now;
    }
    stream_args::afford(cx, args[0], ids.len())?;
    // One large entry may be named again and again.
    for node in ids.iter().filter_map(|id| cx.keyspace().stream(args[0])?.node_for(*id)) {
        cx.effort.spend(node.pack.as_bytes().len() as u64)?;
    }
    let reply = as_consumer(cx, args[0], group, args[2], |stream, env| {
        stream.group_mut(group).cursor = cursor.max(stream.groups[group].cursor);
        for id in ids {
            claim.try_one(stream, id);
        }
        claim.finish(stream, Report::in_group(env.trace, args[1], args[2]))
    })?;
    Ok(reply.unwrap_or(Reply::NilArray))
}

/// Replies with the id to go on from, the claimed entries, and the ids of those that had gone.
pub fn xautoclaim(cx: &mut Context, args: Args) -> Outcome {
    const BAD_COUNT: &str = "COUNT must be > 0";
    const HIGHEST_COUNT: i64 = i64::MAX / 16;
    let min_idle = integer_or(args[3], "Invalid min-idle-time argument for XAUTOCLAIM")?;
    let start = stream_args::start(args[4])?;
    let now = cx.engine.now;
    let mut claim = Claim { consumer: args[2], min_idle, now, delivered_at: now, ..Claim::default() };
    let mut most = 100;
    let mut rest = &args[5..];
    while let Some(option) = rest.split_off_first() {
        if is(option, "JUSTID") {
            claim.is_just_ids = true;
        } else if is(option, "COUNT") {
            most = match integer_or(args::take::<1>(&mut rest)?[0], BAD_COUNT)? {
                count @ 1..=HIGHEST_COUNT => args::clamp(count) as usize,
                _ => return Err(Error::Fixed(BAD_COUNT)),
            };
        } else {
            return Err(Error::Syntax);
        }
    }
    let group = stream_args::group(cx, args)?;
    claim.group = group;
    let pending = cx.keyspace().stream(args[0]).map_or(0, |stream| stream.groups[group].pending.len());
    let attempts = pending.min(most.saturating_mul(ATTEMPTS_PER_ENTRY));
    stream_args::afford(cx, args[0], attempts)?;

    let reply = as_consumer(cx, args[0], group, args[2], |stream, env| {
        let first_from = |stream: &Stream, id: EntryId| {
            let group = &stream.groups[group];
            group.pending.get(group.place_from(id)).map(|pending| pending.id)
        };
        let mut next = first_from(stream, start);
        for _ in 0..attempts {
            let Some(id) = next.filter(|_| claim.claimed.len() + claim.forgotten.len() < most) else { break };
            claim.try_one(stream, id);
            next = id.next().and_then(|after| first_from(stream, after));
        }
        let claimed = claim.finish(stream, Report::in_group(env.trace, args[1], args[2]));
        let forgotten = claim.forgotten.iter().copied().map(id_reply).collect();
        vec![id_reply(next.unwrap_or_default()), claimed, Reply::Array(forgotten)]
    })?;
    Ok(Reply::Array(reply.unwrap_or_default()))
}

/// The entries stay pending, but for no one, so that any consumer can claim them at once.
pub fn xnack(cx: &mut Context, args: Args) -> Outcome {
    // What each mode adds to the count of deliveries.
    const MODES: &[(&str, i64)] = &[("SILENT", -1), ("FAIL", 0), ("FATAL", i64::MAX)];
    let group = stream_args::group(cx, args)?;
    let change = args::one_of(args[2], MODES).or(Err(Error::Fixed("mode must be SILENT, FAIL, or FATAL")))?;
    let mut ids = None;
    let mut deliveries = None;
    let mut is_forced = false;
    let mut rest = &args[3..];
    while let Some(option) = rest.split_off_first() {
        if is(option, "FORCE") {
            is_forced = true;
        } else if is(option, "IDS")
            && let Some(count) = rest.split_off_first()
        {
            let count = args::at_least(1, count, "numids must be a positive integer")?;
            ids = Some(
                rest.split_off(..count as usize).ok_or(Error::Fixed("number of IDs doesn't match numids"))?,
            );
        } else if is(option, "RETRYCOUNT")
            && let Some(count) = rest.split_off_first()
        {
            stream_args::not_negative(count, "Invalid RETRYCOUNT value, must be >= 0")?;
            deliveries = Some(args::integer(count)?);
        } else {
            return Err(Error::Other(format!("Unrecognized XNACK option '{}'", name(option))));
        }
    }
    let mut ids = stream_args::ids(ids.ok_or(Error::Fixed("syntax error, expected IDS keyword"))?)?;
    stream_args::afford(cx, args[0], ids.len())?;
    cx.edit(args[0], |stream: &mut Stream, env| {
        ids.retain(|&id| {
            let so_far = match stream.groups[group].pending(id) {
                Some(pending) => pending.deliveries,
                None if is_forced && stream.contains(id) => 0,
                None => return false,
            };
            stream.group_mut(group).assign(
                id,
                None,
                0,
                deliveries.unwrap_or(so_far.saturating_add(change).max(0)),
            );
            true
        });
        Report::in_group(env.trace, args[1], b"").tell(Did::Release, &ids, stream);
    })?;
    Ok(Reply::count(ids.len()))
}
