//! INFO: the fields that mean something in an engine with no disk, network or processor time.

use super::args::is;
use super::{Args, COMMANDS, Outcome, wire_name};
use crate::engine::context::Context;
use crate::engine::keyspace::Keyspace;
use crate::engine::{Engine, Limit, Reply};
use crate::trace::Topic;

/// The Redis that the engine answers as.
pub const VERSION: &str = "8.8.0";

type Section = fn(&Engine) -> Vec<String>;

const SECTIONS: [(&str, Section); 10] = [
    ("Server", server),
    ("Clients", clients),
    ("Memory", memory),
    ("Persistence", |_| {
        ["loading:0", "rdb_bgsave_in_progress:0", "aof_enabled:0", "aof_rewrite_in_progress:0"]
            .map(String::from)
            .into()
    }),
    ("Stats", stats),
    ("Replication", |_| ["role:master", "connected_slaves:0"].map(String::from).into()),
    ("Commandstats", command_stats),
    ("Errorstats", |engine| {
        engine
            .statistics
            .errors
            .iter()
            .map(|(code, count)| format!("errorstat_{code}:count={count}"))
            .collect()
    }),
    ("Cluster", |engine| vec![format!("cluster_enabled:{}", u8::from(engine.is_cluster))]),
    ("Keyspace", keyspace),
];

pub fn info(cx: &mut Context, args: Args) -> Outcome {
    let asks_for = |name| args.iter().any(|arg| is(arg, name));
    let is_wanted = |name| {
        asks_for(name)
            || asks_for("all")
            || asks_for("everything")
            || ((args.is_empty() || asks_for("default")) && name != "Commandstats")
    };
    let print = |(name, lines): (&str, Section)| {
        format!("# {name}\r\n") + &lines(cx.engine).into_iter().map(|line| line + "\r\n").collect::<String>()
    };
    Ok(Reply::bulk(
        SECTIONS.into_iter().filter(|(name, _)| is_wanted(name)).map(print).collect::<Vec<_>>().join("\r\n"),
    ))
}

pub fn mode(engine: &Engine) -> &'static str {
    if engine.is_cluster { "cluster" } else { "standalone" }
}

fn server(engine: &Engine) -> Vec<String> {
    vec![
        format!("redis_version:{VERSION}"),
        format!("zscope_version:{}", env!("CARGO_PKG_VERSION")),
        format!("redis_mode:{}", mode(engine)),
        "arch_bits:64".into(),
        format!("server_time_usec:{}000", engine.now),
        format!("uptime_in_seconds:{}", (engine.now - engine.started_at) / 1000),
    ]
}

fn clients(engine: &Engine) -> Vec<String> {
    let all = || engine.clients.iter().map(|(_, client)| client);
    vec![
        format!("connected_clients:{}", all().count()),
        format!("blocked_clients:{}", all().filter(|client| client.wait.is_some()).count()),
        format!("pubsub_clients:{}", all().filter(|client| client.is_subscribed()).count()),
        format!("watching_clients:{}", all().filter(|client| !client.watched.is_empty()).count()),
        format!("total_watched_keys:{}", engine.clients.watched().count()),
        format!("total_blocking_keys:{}", engine.clients.awaited().count()),
    ]
}

fn memory(engine: &Engine) -> Vec<String> {
    vec![
        format!("used_memory:{}", engine.used_memory()),
        format!("maxmemory:{}", engine.limits.get(Limit::MaxMemory)),
        format!("maxmemory_policy:{}", engine.policy_name()),
    ]
}

fn stats(engine: &Engine) -> Vec<String> {
    let statistics = &engine.statistics;
    vec![
        format!(
            "total_commands_processed:{}",
            statistics.calls.iter().map(|calls| u64::from(calls.run)).sum::<u64>()
        ),
        format!("expired_subkeys:{}", statistics.expired_fields),
        format!("expired_keys:{}", statistics.expired_keys),
        format!("evicted_keys:{}", statistics.evicted_keys),
        format!("keyspace_hits:{}", statistics.hits),
        format!("keyspace_misses:{}", statistics.misses),
        format!("pubsub_channels:{}", engine.clients.topics(Topic::Channel).len()),
        format!("pubsub_patterns:{}", engine.clients.topics(Topic::Pattern).len()),
        format!("pubsubshard_channels:{}", engine.clients.topics(Topic::Shard).len()),
        format!("total_error_replies:{}", statistics.errors.values().sum::<u32>()),
    ]
}

/// No virtual time passes in a command.
fn command_stats(engine: &Engine) -> Vec<String> {
    let used =
        COMMANDS.iter().zip(&engine.statistics.calls).filter(|(_, calls)| **calls != Default::default());
    used.map(|(command, calls)| {
        format!(
            "cmdstat_{}:calls={},usec=0,usec_per_call=0.00,rejected_calls={},failed_calls={}",
            wire_name(command.name),
            calls.run,
            calls.rejected,
            calls.failed
        )
    })
    .collect()
}

fn keyspace(engine: &Engine) -> Vec<String> {
    let describe = |(number, keyspace): (usize, &Keyspace)| {
        let left: Vec<i128> =
            keyspace.iter().filter_map(|slot| Some((slot.expires_at? - engine.now).max(0).into())).collect();
        let mean = left.iter().sum::<i128>() / left.len().max(1) as i128;
        let timed_hashes = keyspace.iter().filter(|slot| slot.fields_due.is_some()).count();
        format!(
            "db{number}:keys={},expires={},avg_ttl={mean},subexpiry={timed_hashes}",
            keyspace.key_count(),
            left.len()
        )
    };
    engine
        .databases
        .iter()
        .enumerate()
        .filter(|(_, keyspace)| keyspace.key_count() > 0)
        .map(describe)
        .collect()
}
