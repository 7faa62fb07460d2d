//! MULTI, EXEC and WATCH. The queueing itself is in `engine::dispatch`.

use super::{Args, Outcome, find};
use crate::engine::clients::Transaction;
use crate::engine::context::{Context, Via};
use crate::engine::dispatch::slices;
use crate::engine::{Error, Reply};
use crate::trace::{Abandoned, ClientDid as Did, Label};

pub fn multi(cx: &mut Context, _: Args) -> Outcome {
    if cx.client_mut().transaction.is_some() {
        return Err(Error::Fixed("MULTI calls can not be nested"));
    }
    cx.client_mut().transaction = Some(Transaction::default());
    cx.tell(|| Did::Begin);
    Ok(Reply::ok())
}

pub fn discard(cx: &mut Context, _: Args) -> Outcome {
    cx.client_mut().transaction.take().ok_or(Error::Fixed("DISCARD without MULTI"))?;
    cx.tell(|| Did::Abandon { why: Abandoned::Discarded });
    unwatch(cx, &[])
}

pub fn exec(cx: &mut Context, _: Args) -> Outcome {
    let Transaction { queue, is_doomed } =
        cx.client_mut().transaction.take().ok_or(Error::Fixed("EXEC without MULTI"))?;
    // A watched key that has passed its deadline has changed, whether or not anything has found it yet.
    for (database, key) in &cx.client_mut().watched.clone() {
        cx.in_database(*database, |cx| cx.expire_if_overdue(key));
    }
    let is_spoiled = cx.engine.clients.unwatch(cx.client);
    let queue: Vec<_> = queue.iter().filter_map(|argv| Some((find(argv)?, slices(argv)))).collect();
    cx.check_slots(queue.iter().flat_map(|(command, argv)| command.keys.of(argv).unwrap_or_default()))?;
    if is_doomed {
        cx.tell(|| Did::Abandon { why: Abandoned::CommandRefused });
        return Err(Error::Coded("EXECABORT Transaction discarded because of previous errors."));
    } else if is_spoiled {
        cx.tell(|| Did::Abandon { why: Abandoned::WatchedKeyChanged });
        return Ok(Reply::NilArray);
    }
    cx.may_block = false;
    cx.via = Via::Transaction;
    let count = queue.len() as u32;
    let replies = (0..).zip(queue).map(|(index, (command, argv))| {
        cx.tell(|| Did::Run { index, count });
        cx.run(command, &argv)
    });
    Ok(Reply::Array(replies.collect()))
}

pub fn watch(cx: &mut Context, args: Args) -> Outcome {
    if cx.client_mut().transaction.is_some() {
        return Err(Error::Fixed("WATCH inside MULTI is not allowed"));
    }
    for &key in args {
        cx.engine.clients.watch(cx.client, (cx.database, key.into()));
        cx.tell(|| Did::Watch { key: Label::new(key) });
    }
    Ok(Reply::ok())
}

pub fn unwatch(cx: &mut Context, _: Args) -> Outcome {
    cx.engine.clients.unwatch(cx.client);
    Ok(Reply::ok())
}
