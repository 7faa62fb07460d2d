//! SCAN and its relatives.

use std::cell::RefCell;

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::value::{Hash, Set, ZSet};
use crate::engine::{Error, Reply, glob};
use crate::trace::data::Intent;
use crate::trace::{Holder, Tracer};

/// A call gives up after this many buckets for each element asked for, so a sparse table cannot stall it.
const BUCKETS_PER_ELEMENT: usize = 10;

struct Scan<'a> {
    cursor: u64,
    count: usize,
    pattern: &'a [u8],
    kind: Option<&'a [u8]>,
    has_values: bool,
}

fn parse_cursor(arg: &[u8]) -> Result<u64, Error> {
    let text = str::from_utf8(arg.trim_ascii_start()).ok();
    text.and_then(|text| text.parse().ok()).ok_or(Error::Fixed("invalid cursor"))
}

impl<'a> Scan<'a> {
    fn parse(cursor: u64, mut rest: Args<'a>, command: &str) -> Result<Self, Error> {
        let mut scan = Self { cursor, count: 10, pattern: b"*", kind: None, has_values: true };
        while let Some(option) = rest.split_off_first() {
            let mut value = || rest.split_off_first().copied().ok_or(Error::Syntax);
            match option {
                _ if is(option, "COUNT") => {
                    scan.count = Some(args::clamp(args::integer(value()?)?))
                        .filter(|&count| count > 0)
                        .ok_or(Error::Syntax)? as usize;
                }
                _ if is(option, "MATCH") => scan.pattern = value()?,
                _ if is(option, "TYPE") && command == "SCAN" => scan.kind = Some(value()?),
                _ if is(option, "NOVALUES") && command == "HSCAN" => scan.has_values = false,
                _ if is(option, "NOVALUES") => {
                    return Err(Error::Fixed("NOVALUES option can only be used in HSCAN"));
                }
                _ => return Err(Error::Syntax),
            }
        }
        Ok(scan)
    }

    /// `advance` moves the cursor once; `reply` gives an element's replies, if it passes the filters.
    fn run<T>(
        &self,
        mut advance: impl FnMut(u64, &mut Vec<T>) -> u64,
        reply: impl Fn(T) -> Vec<Reply>,
    ) -> Reply {
        let mut cursor = self.cursor;
        let mut found = Vec::new();
        for _ in 0..=self.count.saturating_mul(BUCKETS_PER_ELEMENT) {
            cursor = advance(cursor, &mut found);
            if cursor == 0 || found.len() >= self.count {
                break;
            }
        }
        page(cursor, found.into_iter().flat_map(reply).collect())
    }

    fn if_matching(&self, cx: &Context, name: &[u8], more: Option<Reply>) -> Vec<Reply> {
        if glob::matches(self.pattern, name, &cx.effort) {
            [Reply::bulk(name)].into_iter().chain(more).collect()
        } else {
            Vec::new()
        }
    }
}

fn page(cursor: u64, elements: Vec<Reply>) -> Reply {
    Reply::Array(vec![Reply::bulk(cursor.to_string()), Reply::Array(elements)])
}

pub fn scan(cx: &mut Context, args: Args) -> Outcome {
    let scan = Scan::parse(parse_cursor(args[0])?, &args[1..], cx.command)?;
    let keyspace = cx.keyspace();
    let overdue = RefCell::new(Vec::new());
    let reply = scan.run(
        |cursor, found| keyspace.slots.scan(cursor, |_, slot| found.push(slot)),
        |slot| {
            let matching = scan.if_matching(cx, &slot.key, None);
            if !matching.is_empty() && slot.is_overdue(cx.engine.now) {
                overdue.borrow_mut().push(slot.key.clone());
                return Vec::new();
            }
            if scan.kind.is_none_or(|kind| is(kind, slot.value.kind().name())) {
                matching
            } else {
                Vec::new()
            }
        },
    );
    for key in overdue.take() {
        cx.expire_if_overdue(&key);
    }
    Ok(reply)
}

pub fn sscan(cx: &mut Context, args: Args) -> Outcome {
    let cursor = parse_cursor(args[1])?;
    let Some((set, trace)) = cx.read::<Set>(args[0])? else { return Ok(page(0, Vec::new())) };
    let scan = Scan::parse(cursor, &args[2..], cx.command)?;
    let reply = scan
        .run(|cursor, found| set.scan(cursor, found, trace), |member| scan.if_matching(cx, &member, None));
    tell_page(&reply, 1, set, trace);
    Ok(reply)
}

pub fn zscan(cx: &mut Context, args: Args) -> Outcome {
    let cursor = parse_cursor(args[1])?;
    let Some((zset, trace)) = cx.read::<ZSet>(args[0])? else { return Ok(page(0, Vec::new())) };
    let scan = Scan::parse(cursor, &args[2..], cx.command)?;
    let reply = scan.run(
        |cursor, found| zset.scan(cursor, found, trace),
        |(member, score)| scan.if_matching(cx, &member, Some(Reply::bulk(score))),
    );
    tell_page(&reply, 2, zset, trace);
    Ok(reply)
}

pub fn hscan(cx: &mut Context, args: Args) -> Outcome {
    let cursor = parse_cursor(args[1])?;
    let Some((hash, trace)) = cx.read::<Hash>(args[0])? else { return Ok(page(0, Vec::new())) };
    let scan = Scan::parse(cursor, &args[2..], cx.command)?;
    let reply = scan.run(
        |cursor, found| hash.scan(cursor, found, trace),
        |field| scan.if_matching(cx, &field.name, scan.has_values.then_some(Reply::Bulk(field.value))),
    );
    tell_page(&reply, if scan.has_values { 2 } else { 1 }, hash, trace);
    Ok(reply)
}

/// Each element takes `stride` replies, of which the first is its name.
fn tell_page(page: &Reply, stride: usize, value: &dyn Holder, trace: Tracer) {
    let [_cursor, elements] = page.items() else { return };
    let names = elements.items().iter().step_by(stride).map(|name| match name {
        Reply::Bulk(name) => &name[..],
        _ => &[],
    });
    trace.tell_read(value, Intent::Read, names);
}
