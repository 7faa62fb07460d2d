//! Commands on the server as a whole.

use super::{Args, Outcome, args};
use crate::engine::context::Context;
use crate::engine::{Error, Reply};
use crate::structures::Bytes;
use crate::trace::Removal;

pub fn ping(cx: &mut Context, args: Args) -> Outcome {
    match args {
        [] => Ok(Reply::Status("PONG".into())),
        [message] => Ok(Reply::bulk(message)),
        _ => Err(Error::Arity(cx.command)),
    }
}

pub fn time(cx: &mut Context, _: Args) -> Outcome {
    let (seconds, micros) = (cx.engine.now / 1000, cx.engine.now % 1000 * 1000);
    Ok(Reply::Array(vec![Reply::bulk(seconds.to_string()), Reply::bulk(micros.to_string())]))
}

pub fn flushall(cx: &mut Context, args: Args) -> Outcome {
    match args {
        [] => {}
        [mode] => args::one_of(mode, &[("SYNC", ()), ("ASYNC", ())])?,
        _ => return Err(Error::Syntax),
    }
    let keys: Vec<Bytes> = cx.engine.keyspace.iter().map(|slot| slot.key.clone()).collect();
    for key in keys {
        cx.delete(&key, Removal::Deleted);
    }
    Ok(Reply::ok())
}
