//! What an operator sends to find a slow command or a rogue client: SLOWLOG, MONITOR and CLIENT KILL.

use std::rc::Rc;

use super::args::{self, is};
use super::connection::is_of_type;
use super::{Args, Outcome};
use crate::engine::context::{Context, Via};
use crate::engine::limits::Limit;
use crate::engine::oversight::address;
use crate::engine::{Error, Reply};
use crate::structures::decimal;
use crate::trace::{ClientDid, ClientEvent, ClientId};

const DEFAULT_ENTRIES: i64 = 10;

pub fn slowlog_get(cx: &mut Context, args: Args) -> Outcome {
    let count = match args {
        [] => DEFAULT_ENTRIES,
        [count] => decimal::parse_canonical(count)
            .filter(|count| *count >= -1)
            .ok_or(Error::Fixed("count should be greater than or equal to -1"))?,
        _ => {
            return Err(Error::AboutCommand(
                "unknown subcommand or wrong number of arguments for '{}'. Try SLOWLOG HELP.",
            ));
        }
    };
    let most = if count == -1 { u32::MAX } else { args::clamp(count) };
    let mut replies = Vec::new();
    for entry in cx.engine.slow_log.entries.iter().take(most as usize) {
        replies.push(Reply::Array(vec![
            Reply::Int(entry.id),
            Reply::Int(entry.at / 1000),
            Reply::Int(entry.work),
            Reply::Array(entry.argv.iter().map(Reply::bulk).collect()),
            Reply::bulk(entry.client.map(address).unwrap_or_default()),
            Reply::bulk(&entry.client_name),
        ]));
    }
    tell_slow_log(cx);
    Ok(Reply::Array(replies))
}

pub fn slowlog_len(cx: &mut Context, _: Args) -> Outcome {
    tell_slow_log(cx);
    Ok(Reply::count(cx.engine.slow_log.entries.len()))
}

pub fn slowlog_reset(cx: &mut Context, _: Args) -> Outcome {
    Rc::make_mut(&mut cx.engine.slow_log).entries.clear();
    tell_slow_log(cx);
    Ok(Reply::ok())
}

fn tell_slow_log(cx: &Context) {
    cx.tell(|| ClientDid::SeeSlowLog {
        count: cx.engine.slow_log.entries.len() as u32,
        threshold: cx.engine.limits.get(Limit::SlowerThan),
    });
}

pub fn monitor(cx: &mut Context, _: Args) -> Outcome {
    if cx.via == Via::Transaction {
        return Err(Error::Fixed("MONITOR isn't allowed for DENY BLOCKING client"));
    }
    if !std::mem::replace(&mut cx.client_mut().is_monitor, true) {
        cx.engine.clients.monitors.push(cx.client);
    }
    cx.tell(|| ClientDid::Monitor);
    Ok(Reply::ok())
}

/// Which clients CLIENT KILL means. An option that is given twice counts as last given.
#[derive(Default)]
struct Filter<'a> {
    id: Option<i64>,
    kind: Option<&'a [u8]>,
    address: Option<&'a [u8]>,
    /// The server has no address of its own, so LADDR fits no client.
    has_local_address: bool,
    /// In seconds.
    least_age: i64,
    includes_sender: bool,
}

impl<'a> Filter<'a> {
    fn parse(mut rest: Args<'a>) -> Result<Self, Error> {
        let mut filter = Self::default();
        while !rest.is_empty() {
            let [option, value] = args::take(&mut rest)?;
            if is(option, "ID") {
                let id = decimal::parse_canonical(value).filter(|id| *id > 0);
                filter.id = Some(id.ok_or(Error::Fixed("client-id should be greater than 0"))?);
            } else if is(option, "MAXAGE") {
                filter.least_age = decimal::parse_canonical(value)
                    .ok_or(Error::Fixed("maxage is not an integer or out of range"))?;
                if filter.least_age <= 0 {
                    return Err(Error::Fixed("maxage should be greater than 0"));
                }
            } else if is(option, "TYPE") {
                is_of_type(value, false)?;
                filter.kind = Some(value);
            } else if is(option, "ADDR") {
                filter.address = Some(value);
            } else if is(option, "LADDR") {
                filter.has_local_address = true;
            } else if is(option, "SKIPME") {
                filter.includes_sender = args::one_of(value, &[("YES", false), ("NO", true)])?;
            } else if !is(option, "USER") {
                return Err(Error::Syntax);
            } else if value != b"default" {
                return Err(Error::Other(format!("No such user '{}'", args::quote(value, usize::MAX))));
            }
        }
        Ok(filter)
    }

    fn pick(&self, cx: &Context) -> Result<Vec<ClientId>, Error> {
        let mut picked = Vec::new();
        for (id, client) in cx.engine.clients.iter() {
            let is_of_kind = self.kind.map_or(Ok(true), |kind| is_of_type(kind, client.is_subscribed()))?;
            if is_of_kind
                && self.id.is_none_or(|wanted| wanted == i64::from(id.0))
                && self.address.is_none_or(|wanted| wanted == address(id).as_bytes())
                && !self.has_local_address
                && (cx.engine.now - client.connected_at) / 1000 >= self.least_age
                && (self.includes_sender || id != cx.client)
            {
                picked.push(id);
            }
        }
        Ok(picked)
    }
}

/// The old form takes one address, and replies OK. The new one takes filters, and replies with a count.
pub fn client_kill(cx: &mut Context, args: Args) -> Outcome {
    let filter = match args {
        [address] => Filter { address: Some(address), includes_sender: true, ..Filter::default() },
        _ => Filter::parse(args)?,
    };
    let picked = filter.pick(cx)?;
    for &client in &picked {
        cx.keyless_tracer().look(|| ClientEvent { client, did: ClientDid::Killed { by: cx.client } });
        if client == cx.client {
            cx.is_last_request = true;
        } else {
            cx.engine.hang_up(client);
        }
    }
    match args {
        [_] if picked.is_empty() => Err(Error::Fixed("No such client")),
        [_] => Ok(Reply::ok()),
        _ => Ok(Reply::count(picked.len())),
    }
}
