//! Commands on the server as a whole, and on its place in a cluster.

use super::{Args, Outcome, args, database, introspection};
use crate::engine::context::Context;
use crate::engine::expiry::Model;
use crate::engine::{Error, Reply, cluster};
use crate::structures::Bytes;

pub fn time(cx: &mut Context, _: Args) -> Outcome {
    let seconds = cx.engine.now / 1000;
    let micros = cx.engine.now % 1000 * 1000;
    Ok(Reply::Array(vec![Reply::bulk(seconds.to_string()), Reply::bulk(micros.to_string())]))
}

/// Redis's switch for the sampling cycle. Either way, keys no longer go on the dot.
pub fn debug(cx: &mut Context, args: Args) -> Outcome {
    if !args::is(args[0], "SET-ACTIVE-EXPIRE") {
        let name = args::quote(args[0], 128).to_ascii_uppercase();
        return Err(Error::Other(format!("'DEBUG {name}' is a real Redis command, but not part of zscope")));
    }
    let [_, switch] = args else {
        let name = args::quote(args[0], 128);
        return Err(Error::Other(format!(
            "unknown subcommand or wrong number of arguments for '{name}'. Try DEBUG HELP."
        )));
    };
    let is_on = args::integer(switch).is_ok_and(|number| number != 0);
    cx.engine.expiry.model = if is_on { Model::LazyAndActive } else { Model::LazyOnly };
    Ok(Reply::ok())
}

/// There are never any functions. Test harnesses send it to start from a clean server.
pub fn function_flush(_: &mut Context, args: Args) -> Outcome {
    match args {
        [] | [_] => database::check_flush_mode(args)
            .or(Err(Error::Fixed("FUNCTION FLUSH only supports SYNC|ASYNC option")))
            .map(|()| Reply::ok()),
        _ => Err(Error::AboutCommand(
            "unknown subcommand or wrong number of arguments for '{}'. Try FUNCTION HELP.",
        )),
    }
}

fn require_cluster(cx: &Context) -> Result<(), Error> {
    if !cx.engine.is_cluster {
        return Err(Error::Fixed("This instance has cluster support disabled"));
    }
    Ok(())
}

fn keys_in_slot<'a>(cx: &'a Context, slot: i64) -> Option<impl Iterator<Item = Bytes> + 'a> {
    let slot = u16::try_from(slot).ok().filter(|slot| *slot < cluster::SLOTS)?;
    Some(cx.keyspace().iter().map(|found| found.key.clone()).filter(move |key| cluster::slot(key) == slot))
}

pub fn cluster_help(cx: &mut Context, args: Args) -> Outcome {
    require_cluster(cx).and_then(|()| introspection::help(cx, args))
}

pub fn cluster_keyslot(cx: &mut Context, args: Args) -> Outcome {
    require_cluster(cx).map(|()| Reply::count(cluster::slot(args[0])))
}

pub fn cluster_countkeysinslot(cx: &mut Context, args: Args) -> Outcome {
    require_cluster(cx)?;
    Ok(Reply::count(keys_in_slot(cx, args::integer(args[0])?).ok_or(Error::Fixed("Invalid slot"))?.count()))
}

pub fn cluster_getkeysinslot(cx: &mut Context, args: Args) -> Outcome {
    require_cluster(cx)?;
    let slot = args::integer(args[0])?;
    let most = args::integer(args[1])?;
    let keys =
        keys_in_slot(cx, slot).filter(|_| most >= 0).ok_or(Error::Fixed("Invalid slot or number of keys"))?;
    Ok(Reply::bulks(keys.take(args::clamp(most) as usize)))
}
