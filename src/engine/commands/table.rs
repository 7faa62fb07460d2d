//! The one description of every command. Dispatch, completion, hints and the docs all read it.

use super::{
    Args, Outcome, config, expiry, keys, list, scan, server, set, set_algebra, zset, zset_algebra, zset_range,
};
use crate::engine::context::Context;

pub struct Command {
    /// Upper case; a subcommand's is two words.
    pub name: &'static str,
    /// As COMMAND INFO gives it: the number of words with the name, or if negative the least number.
    pub arity: i8,
    /// Keywords are upper case, `[...]` is optional, `|` separates choices and `...` repeats.
    /// The places of keys are named `key`, `source` and `destination`.
    pub syntax: &'static str,
    pub(super) handler: fn(&mut Context, Args) -> Outcome,
}

impl Command {
    /// How many words the name takes.
    pub fn words(&self) -> usize {
        1 + usize::from(self.name.contains(' '))
    }
}

const fn command(
    name: &'static str,
    arity: i8,
    handler: fn(&mut Context, Args) -> Outcome,
    syntax: &'static str,
) -> Command {
    Command { name, arity, syntax, handler }
}

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    command("ZADD", -4, zset::zadd, "key [NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]"),
    command("ZCARD", 2, zset::zcard, "key"),
    command("ZCOUNT", 4, zset_range::zcount, "key min max"),
    command("ZDIFF", -3, zset_algebra::zdiff, "numkeys key [key ...] [WITHSCORES]"),
    command("ZDIFFSTORE", -4, zset_algebra::zdiffstore, "destination numkeys key [key ...]"),
    command("ZINCRBY", 4, zset::zincrby, "key increment member"),
    command("ZINTER", -3, zset_algebra::zinter, "numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]"),
    command("ZINTERCARD", -3, zset_algebra::zintercard, "numkeys key [key ...] [LIMIT limit]"),
    command("ZINTERSTORE", -4, zset_algebra::zinterstore, "destination numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT]"),
    command("ZLEXCOUNT", 4, zset_range::zlexcount, "key min max"),
    command("ZMPOP", -4, zset::zmpop, "numkeys key [key ...] MIN|MAX [COUNT count]"),
    command("ZMSCORE", -3, zset::zmscore, "key member [member ...]"),
    command("ZPOPMAX", -2, zset::zpopmax, "key [count]"),
    command("ZPOPMIN", -2, zset::zpopmin, "key [count]"),
    command("ZRANDMEMBER", -2, zset::zrandmember, "key [count] [WITHSCORES]"),
    command("ZRANGE", -4, zset_range::zrange, "key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]"),
    command("ZRANGEBYLEX", -4, zset_range::zrangebylex, "key min max [LIMIT offset count]"),
    command("ZRANGEBYSCORE", -4, zset_range::zrangebyscore, "key min max [WITHSCORES] [LIMIT offset count]"),
    command("ZRANGESTORE", -5, zset_range::zrangestore, "destination source min max [BYSCORE|BYLEX] [REV] [LIMIT offset count]"),
    command("ZRANK", -3, zset::zrank, "key member [WITHSCORE]"),
    command("ZREM", -3, zset::zrem, "key member [member ...]"),
    command("ZREMRANGEBYLEX", 4, zset_range::zremrangebylex, "key min max"),
    command("ZREMRANGEBYRANK", 4, zset_range::zremrangebyrank, "key start stop"),
    command("ZREMRANGEBYSCORE", 4, zset_range::zremrangebyscore, "key min max"),
    command("ZREVRANGE", -4, zset_range::zrevrange, "key start stop [WITHSCORES]"),
    command("ZREVRANGEBYLEX", -4, zset_range::zrevrangebylex, "key max min [LIMIT offset count]"),
    command("ZREVRANGEBYSCORE", -4, zset_range::zrevrangebyscore, "key max min [WITHSCORES] [LIMIT offset count]"),
    command("ZREVRANK", -3, zset::zrevrank, "key member [WITHSCORE]"),
    command("ZSCAN", -3, scan::zscan, "key cursor [MATCH pattern] [COUNT count]"),
    command("ZSCORE", 3, zset::zscore, "key member"),
    command("ZUNION", -3, zset_algebra::zunion, "numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]"),
    command("ZUNIONSTORE", -4, zset_algebra::zunionstore, "destination numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT]"),

    command("SADD", -3, set::sadd, "key member [member ...]"),
    command("SCARD", 2, set::scard, "key"),
    command("SDIFF", -2, set_algebra::sdiff, "key [key ...]"),
    command("SDIFFSTORE", -3, set_algebra::sdiffstore, "destination key [key ...]"),
    command("SINTER", -2, set_algebra::sinter, "key [key ...]"),
    command("SINTERCARD", -3, set_algebra::sintercard, "numkeys key [key ...] [LIMIT limit]"),
    command("SINTERSTORE", -3, set_algebra::sinterstore, "destination key [key ...]"),
    command("SISMEMBER", 3, set::sismember, "key member"),
    command("SMEMBERS", 2, set::smembers, "key"),
    command("SMISMEMBER", -3, set::smismember, "key member [member ...]"),
    command("SMOVE", 4, set::smove, "source destination member"),
    command("SPOP", -2, set::spop, "key [count]"),
    command("SRANDMEMBER", -2, set::srandmember, "key [count]"),
    command("SREM", -3, set::srem, "key member [member ...]"),
    command("SSCAN", -3, scan::sscan, "key cursor [MATCH pattern] [COUNT count]"),
    command("SUNION", -2, set_algebra::sunion, "key [key ...]"),
    command("SUNIONSTORE", -3, set_algebra::sunionstore, "destination key [key ...]"),

    command("LINDEX", 3, list::lindex, "key index"),
    command("LINSERT", 5, list::linsert, "key BEFORE|AFTER pivot element"),
    command("LLEN", 2, list::llen, "key"),
    command("LMOVE", 5, list::lmove, "source destination LEFT|RIGHT LEFT|RIGHT"),
    command("LMPOP", -4, list::lmpop, "numkeys key [key ...] LEFT|RIGHT [COUNT count]"),
    command("LPOP", -2, list::lpop, "key [count]"),
    command("LPOS", -3, list::lpos, "key element [RANK rank] [COUNT count] [MAXLEN len]"),
    command("LPUSH", -3, list::lpush, "key element [element ...]"),
    command("LPUSHX", -3, list::lpushx, "key element [element ...]"),
    command("LRANGE", 4, list::lrange, "key start stop"),
    command("LREM", 4, list::lrem, "key count element"),
    command("LSET", 4, list::lset, "key index element"),
    command("LTRIM", 4, list::ltrim, "key start stop"),
    command("RPOP", -2, list::rpop, "key [count]"),
    command("RPOPLPUSH", 3, list::rpoplpush, "source destination"),
    command("RPUSH", -3, list::rpush, "key element [element ...]"),
    command("RPUSHX", -3, list::rpushx, "key element [element ...]"),

    command("DEL", -2, keys::del, "key [key ...]"),
    command("EXISTS", -2, keys::exists, "key [key ...]"),
    command("EXPIRE", -3, expiry::expire, "key seconds [NX|XX|GT|LT]"),
    command("EXPIREAT", -3, expiry::expireat, "key unix-time-seconds [NX|XX|GT|LT]"),
    command("EXPIRETIME", 2, expiry::expiretime, "key"),
    command("KEYS", 2, keys::keys, "pattern"),
    command("OBJECT ENCODING", 3, keys::object_encoding, "key"),
    command("PERSIST", 2, expiry::persist, "key"),
    command("PEXPIRE", -3, expiry::pexpire, "key milliseconds [NX|XX|GT|LT]"),
    command("PEXPIREAT", -3, expiry::pexpireat, "key unix-time-milliseconds [NX|XX|GT|LT]"),
    command("PEXPIRETIME", 2, expiry::pexpiretime, "key"),
    command("PTTL", 2, expiry::pttl, "key"),
    command("SCAN", -2, scan::scan, "cursor [MATCH pattern] [COUNT count] [TYPE type]"),
    command("TTL", 2, expiry::ttl, "key"),
    command("TYPE", 2, keys::type_of, "key"),

    command("CONFIG GET", -3, config::get, "parameter [parameter ...]"),
    command("CONFIG SET", -4, config::set, "parameter value [parameter value ...]"),
    command("FLUSHALL", -1, server::flushall, "[ASYNC|SYNC]"),
    command("PING", -1, server::ping, "[message]"),
    command("TIME", 1, server::time, ""),
];
