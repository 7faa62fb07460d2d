//! List commands.

use std::ops::Range;

use super::args::{self, MultiPop, is};
use super::{Args, Notifies, Outcome};
use crate::engine::context::Context;
use crate::engine::notifications::Class;
use crate::engine::value::{Collection, List};
use crate::engine::{Error, Reply};
use crate::structures::Bytes;
use crate::structures::quicklist::Side;
use crate::trace::Tracer;
use crate::trace::data::{Effect, Intent, Limits, Query, Several};

pub const SIDES: &[(&str, Side)] = &[("LEFT", Side::Head), ("RIGHT", Side::Tail)];

pub fn lpush(cx: &mut Context, args: Args) -> Outcome {
    push(cx, args[0], Side::Head, &args[1..])
}

pub fn rpush(cx: &mut Context, args: Args) -> Outcome {
    push(cx, args[0], Side::Tail, &args[1..])
}

pub fn lpushx(cx: &mut Context, args: Args) -> Outcome {
    if cx.read::<List>(args[0])?.is_some() { lpush(cx, args) } else { Ok(Reply::Int(0)) }
}

pub fn rpushx(cx: &mut Context, args: Args) -> Outcome {
    if cx.read::<List>(args[0])?.is_some() { rpush(cx, args) } else { Ok(Reply::Int(0)) }
}

pub fn push(cx: &mut Context, key: &[u8], side: Side, elements: Args) -> Outcome {
    let len = cx.edit_or_create(
        key,
        |_| (List::default(), None),
        |list: &mut List, env| {
            list.push(side, elements, env);
            list.len()
        },
    )?;
    Ok(Reply::count(len))
}

pub fn lpop(cx: &mut Context, args: Args) -> Outcome {
    pop_command(cx, args, Side::Head)
}

pub fn rpop(cx: &mut Context, args: Args) -> Outcome {
    pop_command(cx, args, Side::Tail)
}

fn pop_command(cx: &mut Context, args: Args, side: Side) -> Outcome {
    match args[1..] {
        [] => Ok(first_or_nil(pop(cx, args[0], side, 1)?)),
        [count] => Ok(pop(cx, args[0], side, args::pop_count(count)?)?.map_or(Reply::NilArray, Reply::bulks)),
        _ => Err(Error::Arity(cx.command)),
    }
}

pub fn lmpop(cx: &mut Context, args: Args) -> Outcome {
    let MultiPop { keys, end: side, count } = MultiPop::parse(args, SIDES)?;
    for key in keys {
        if let Some(popped) = pop(cx, key, side, count)? {
            return Ok(Reply::Array(vec![Reply::bulk(key), Reply::bulks(popped)]));
        }
    }
    Ok(Reply::NilArray)
}

fn pop(cx: &mut Context, key: &[u8], side: Side, count: u32) -> Result<Option<Vec<Bytes>>, Error> {
    cx.notifies = Notifies::As(if side == Side::Head { &["lpop"] } else { &["rpop"] });
    cx.edit(key, |list: &mut List, env| {
        let popped = list.pop(side, count, env.trace);
        if count > 0 {
            list.settle(env);
        }
        popped
    })
}

fn first_or_nil(elements: Option<Vec<Bytes>>) -> Reply {
    elements.into_iter().flatten().next().map_or(Reply::Nil, Reply::Bulk)
}

pub fn lmove(cx: &mut Context, args: Args) -> Outcome {
    move_one(cx, args, args::one_of(args[2], SIDES)?, args::one_of(args[3], SIDES)?)
}

pub fn rpoplpush(cx: &mut Context, args: Args) -> Outcome {
    move_one(cx, args, Side::Tail, Side::Head)
}

fn move_one(cx: &mut Context, args: Args, from: Side, to: Side) -> Outcome {
    let source = args[0];
    let destination = args[1];
    if cx.read::<List>(source)?.is_none() {
        return Ok(Reply::Nil);
    }
    cx.read::<List>(destination)?;
    // Redis announces the push before the pop.
    let pushed = Notifies::As(if to == Side::Head { &["lpush"] } else { &["rpush"] });
    let pop_event = if from == Side::Head { "lpop" } else { "rpop" };
    if source != destination {
        let popped = cx.hushed(|cx| pop(cx, source, from, 1))?;
        cx.notifies = pushed;
        for element in popped.iter().flatten() {
            push(cx, destination, to, &[element])?;
        }
        cx.notify_removal(Class::List, pop_event, source);
        return Ok(first_or_nil(popped));
    }
    cx.notifies = pushed;
    // In one edit, so that rotating a list of one does not delete it and lose its expiry.
    let rotated = cx.edit(source, |list: &mut List, env| {
        let popped = list.pop(from, 1, env.trace);
        for element in &popped {
            list.push(to, &[element], env);
        }
        list.settle(env);
        popped
    })?;
    cx.notify(Class::List, pop_event, source);
    Ok(first_or_nil(rotated))
}

pub fn llen(cx: &mut Context, args: Args) -> Outcome {
    cx.length::<List>(args[0]).map(Reply::count)
}

pub fn lindex(cx: &mut Context, args: Args) -> Outcome {
    let Some((list, trace)) = cx.read::<List>(args[0])? else { return Ok(Reply::Nil) };
    let given = args::integer(args[1])?;
    let indices = resolve(given, list.len()).map_or(0..0, |index| index..index + 1);
    Ok(first_or_nil(Some(read_range(list, indices, [given, given], trace))))
}

/// `given` is the first and the last index as the command has them.
fn read_range(list: &List, indices: Range<u32>, given: [i64; 2], trace: Tracer) -> Vec<Bytes> {
    let elements = list.range(indices.clone(), trace);
    if let Some(teller) = trace.teller() {
        let query = Query {
            limits: Limits::Positions(given),
            is_reversed: false,
            inside: indices.clone(),
            page: None,
        };
        let several = Several::in_span(Intent::Read, indices, false, |indices| list.items(indices));
        teller.tell(Effect::Several(Several { query: Some(query), ..several }), list);
    }
    elements
}

pub fn lset(cx: &mut Context, args: Args) -> Outcome {
    let outcome = cx.edit(args[0], |list: &mut List, env| {
        let index = resolve(args::integer(args[1])?, list.len());
        if list.set(index, args[2], env) { Ok(Reply::ok()) } else { Err(Error::Fixed("index out of range")) }
    })?;
    outcome.ok_or(Error::Fixed("no such key"))?
}

/// An index that may count from the end, if the list has it.
fn resolve(index: i64, len: u32) -> Option<u32> {
    u32::try_from(if index < 0 { index + i64::from(len) } else { index }).ok().filter(|&index| index < len)
}

pub fn lrange(cx: &mut Context, args: Args) -> Outcome {
    let start = args::integer(args[1])?;
    let stop = args::integer(args[2])?;
    let Some((list, trace)) = cx.read::<List>(args[0])? else { return Ok(Reply::Array(Vec::new())) };
    let indices = args::index_range(start, stop, list.len()).unwrap_or(0..0);
    Ok(Reply::bulks(read_range(list, indices, [start, stop], trace)))
}

pub fn ltrim(cx: &mut Context, args: Args) -> Outcome {
    let start = args::integer(args[1])?;
    let stop = args::integer(args[2])?;
    cx.edit(args[0], |list: &mut List, env| {
        let len = list.len();
        let kept = args::index_range(start, stop, len).unwrap_or(len..len);
        env.is_modified = true;
        list.take_off(Side::Head, kept.start, Intent::Remove, env.trace);
        list.take_off(Side::Tail, len - kept.end, Intent::Remove, env.trace);
        list.settle(env);
    })?;
    Ok(Reply::ok())
}

pub fn linsert(cx: &mut Context, args: Args) -> Outcome {
    let side = args::one_of(args[1], &[("BEFORE", Side::Head), ("AFTER", Side::Tail)])?;
    let len = cx.edit(args[0], |list: &mut List, env| {
        let has_pivot = list.insert(side, args[2], args[3], env);
        if has_pivot { list.len().into() } else { -1 }
    })?;
    Ok(Reply::Int(len.unwrap_or(0)))
}

pub fn lrem(cx: &mut Context, args: Args) -> Outcome {
    let count = args::signed_count(args[1])?;
    let most = args::zero_as_unlimited(args::clamp(count.abs()));
    let removed = cx.edit(args[0], |list: &mut List, env| {
        let element = args[2];
        let side = side_of(count);
        let before = env.trace.teller().map(|teller| {
            let wanted = Several::MOST_ITEMS.min(most as usize);
            let matches = list.positions(element, side, wanted, u32::MAX, Tracer::OFF);
            (teller, matches.into_iter().filter_map(|index| list.item_at(index)).collect::<Vec<_>>())
        });
        let removed = list.remove_matches(element, side, most, env.trace);
        if removed > 0 {
            list.settle(env);
        }
        if let Some((teller, items)) = before {
            teller.tell(Effect::Several(Several::scattered(Intent::Remove, removed as usize, items)), list);
        }
        removed
    })?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

/// A negative count works from the tail.
fn side_of(count: i64) -> Side {
    if count < 0 { Side::Tail } else { Side::Head }
}

/// The options of LPOS.
struct Positions {
    /// The first match to report, from 1. If negative, from the tail.
    rank: i64,
    /// With it the reply is an array.
    count: Option<u32>,
    /// How many elements to look at.
    reach: u32,
}

impl Positions {
    fn parse(mut rest: Args) -> Result<Self, Error> {
        const ZERO_RANK: &str = "RANK can't be zero: use 1 to start from the first match, 2 from the second ... \
                                 or use negative to start from the end of the list";
        let mut options = Self { rank: 1, count: None, reach: u32::MAX };
        while !rest.is_empty() {
            let [option, value] = args::take(&mut rest)?;
            if is(option, "RANK") {
                options.rank = args::signed_count(value)?;
                if options.rank == 0 {
                    return Err(Error::Fixed(ZERO_RANK));
                }
            } else if is(option, "COUNT") {
                let count = args::at_least(0, value, "COUNT can't be negative")?;
                options.count = Some(args::zero_as_unlimited(count));
            } else if is(option, "MAXLEN") {
                let reach = args::at_least(0, value, "MAXLEN can't be negative")?;
                options.reach = args::zero_as_unlimited(reach);
            } else {
                return Err(Error::Syntax);
            }
        }
        Ok(options)
    }
}

pub fn lpos(cx: &mut Context, args: Args) -> Outcome {
    let Positions { rank, count, reach } = Positions::parse(&args[2..])?;
    let skipped = args::clamp(rank.abs()) - 1;
    let wanted = count.unwrap_or(1).saturating_add(skipped);
    let found = match cx.read::<List>(args[0])? {
        Some((list, trace)) => {
            let mut found = list.positions(args[1], side_of(rank), wanted as usize, reach, trace);
            found.drain(..found.len().min(skipped as usize));
            if let Some(teller) = trace.teller() {
                let items = found.iter().filter_map(|index| list.item_at(*index));
                teller.tell(Effect::Several(Several::scattered(Intent::Rank, found.len(), items)), list);
            }
            found
        }
        None => Vec::new(),
    };
    let mut found = found.into_iter().map(Reply::count);
    Ok(if count.is_some() { Reply::Array(found.collect()) } else { found.next().unwrap_or(Reply::Nil) })
}
