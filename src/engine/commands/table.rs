//! The one description of every command. Dispatch, completion, hints and the docs all read it.

use super::Keys::{self, Counted, Range, StoreCounted, StoreOption};
use super::{
    Command, Group, bitfield, bitmap, blocking, config, connection, counter, database, expiry, geo,
    geo_search, hash, hash_expiry, hyperloglog, info, introspection, keys, lcs, list, scan, scripting,
    server, set, set_algebra, sort, string, transaction, zset, zset_algebra, zset_range,
};

const NONE: Keys = Keys::None;
const ONE: Keys = Range(1, 1, 1);
const TWO: Keys = Range(1, 2, 1);
const ALL: Keys = Range(1, -1, 1);

macro_rules! table {
    ($($group:ident { $($name:literal, $arity:literal, $keys:expr, $handler:path, $flags:literal, $syntax:literal;)* })*) => {
        &[$($(Command {
            group: Group::$group, name: $name, words: Command::count_words($name.as_bytes()), walks: Command::is_walking($name.as_bytes()),
            arity: $arity, keys: $keys, handler: $handler, flags: $flags, syntax: $syntax,
        },)*)*]
    };
}

/// Name, arity, keys, handler, flags and syntax.
pub static COMMANDS: &[Command] = table! {
    SortedSet {
        "BZMPOP", -5, Counted(2, 1), blocking::bzmpop, "write blocking movablekeys", "timeout numkeys key [key ...] MIN|MAX [COUNT count]";
        "BZPOPMAX", -3, Range(1, -2, 1), blocking::bzpopmax, "write blocking fast", "key [key ...] timeout";
        "BZPOPMIN", -3, Range(1, -2, 1), blocking::bzpopmin, "write blocking fast", "key [key ...] timeout";
        "ZADD", -4, ONE, zset::zadd, "write denyoom fast", "key [NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]";
        "ZCARD", 2, ONE, zset::zcard, "readonly fast", "key";
        "ZCOUNT", 4, ONE, zset_range::zcount, "readonly fast", "key min max";
        "ZDIFF", -3, Counted(1, 1), zset_algebra::zdiff, "readonly movablekeys", "numkeys key [key ...] [WITHSCORES]";
        "ZDIFFSTORE", -4, StoreCounted, zset_algebra::zdiffstore, "write denyoom movablekeys", "destination numkeys key [key ...]";
        "ZINCRBY", 4, ONE, zset::zincrby, "write denyoom fast", "key increment member";
        "ZINTER", -3, Counted(1, 1), zset_algebra::zinter, "readonly movablekeys", "numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]";
        "ZINTERCARD", -3, Counted(1, 1), zset_algebra::zintercard, "readonly movablekeys", "numkeys key [key ...] [LIMIT limit]";
        "ZINTERSTORE", -4, StoreCounted, zset_algebra::zinterstore, "write denyoom movablekeys", "destination numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT]";
        "ZLEXCOUNT", 4, ONE, zset_range::zlexcount, "readonly fast", "key min max";
        "ZMPOP", -4, Counted(1, 1), zset::zmpop, "write movablekeys", "numkeys key [key ...] MIN|MAX [COUNT count]";
        "ZMSCORE", -3, ONE, zset::zmscore, "readonly fast", "key member [member ...]";
        "ZPOPMAX", -2, ONE, zset::zpopmax, "write fast", "key [count]";
        "ZPOPMIN", -2, ONE, zset::zpopmin, "write fast", "key [count]";
        "ZRANDMEMBER", -2, ONE, zset::zrandmember, "readonly", "key [count] [WITHSCORES]";
        "ZRANGE", -4, ONE, zset_range::zrange, "readonly", "key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]";
        "ZRANGEBYLEX", -4, ONE, zset_range::zrangebylex, "readonly", "key min max [LIMIT offset count]";
        "ZRANGEBYSCORE", -4, ONE, zset_range::zrangebyscore, "readonly", "key min max [WITHSCORES] [LIMIT offset count]";
        "ZRANGESTORE", -5, TWO, zset_range::zrangestore, "write denyoom", "destination source min max [BYSCORE|BYLEX] [REV] [LIMIT offset count]";
        "ZRANK", -3, ONE, zset::zrank, "readonly fast", "key member [WITHSCORE]";
        "ZREM", -3, ONE, zset::zrem, "write fast", "key member [member ...]";
        "ZREMRANGEBYLEX", 4, ONE, zset_range::zremrangebylex, "write", "key min max";
        "ZREMRANGEBYRANK", 4, ONE, zset_range::zremrangebyrank, "write", "key start stop";
        "ZREMRANGEBYSCORE", 4, ONE, zset_range::zremrangebyscore, "write", "key min max";
        "ZREVRANGE", -4, ONE, zset_range::zrevrange, "readonly", "key start stop [WITHSCORES]";
        "ZREVRANGEBYLEX", -4, ONE, zset_range::zrevrangebylex, "readonly", "key max min [LIMIT offset count]";
        "ZREVRANGEBYSCORE", -4, ONE, zset_range::zrevrangebyscore, "readonly", "key max min [WITHSCORES] [LIMIT offset count]";
        "ZREVRANK", -3, ONE, zset::zrevrank, "readonly fast", "key member [WITHSCORE]";
        "ZSCAN", -3, ONE, scan::zscan, "readonly", "key cursor [MATCH pattern] [COUNT count]";
        "ZSCORE", 3, ONE, zset::zscore, "readonly fast", "key member";
        "ZUNION", -3, Counted(1, 1), zset_algebra::zunion, "readonly movablekeys", "numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]";
        "ZUNIONSTORE", -4, StoreCounted, zset_algebra::zunionstore, "write denyoom movablekeys", "destination numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT]";
    }
    Set {
        "SADD", -3, ONE, set::sadd, "write denyoom fast", "key member [member ...]";
        "SCARD", 2, ONE, set::scard, "readonly fast", "key";
        "SDIFF", -2, ALL, set_algebra::sdiff, "readonly", "key [key ...]";
        "SDIFFSTORE", -3, ALL, set_algebra::sdiffstore, "write denyoom", "destination key [key ...]";
        "SINTER", -2, ALL, set_algebra::sinter, "readonly", "key [key ...]";
        "SINTERCARD", -3, Counted(1, 1), set_algebra::sintercard, "readonly movablekeys", "numkeys key [key ...] [LIMIT limit]";
        "SINTERSTORE", -3, ALL, set_algebra::sinterstore, "write denyoom", "destination key [key ...]";
        "SISMEMBER", 3, ONE, set::sismember, "readonly fast", "key member";
        "SMEMBERS", 2, ONE, set::smembers, "readonly", "key";
        "SMISMEMBER", -3, ONE, set::smismember, "readonly fast", "key member [member ...]";
        "SMOVE", 4, TWO, set::smove, "write fast", "source destination member";
        "SPOP", -2, ONE, set::spop, "write fast", "key [count]";
        "SRANDMEMBER", -2, ONE, set::srandmember, "readonly", "key [count]";
        "SREM", -3, ONE, set::srem, "write fast", "key member [member ...]";
        "SSCAN", -3, ONE, scan::sscan, "readonly", "key cursor [MATCH pattern] [COUNT count]";
        "SUNION", -2, ALL, set_algebra::sunion, "readonly", "key [key ...]";
        "SUNIONSTORE", -3, ALL, set_algebra::sunionstore, "write denyoom", "destination key [key ...]";
    }
    List {
        "BLMOVE", 6, TWO, blocking::blmove, "write denyoom blocking", "source destination LEFT|RIGHT LEFT|RIGHT timeout";
        "BLMPOP", -5, Counted(2, 1), blocking::blmpop, "write blocking movablekeys", "timeout numkeys key [key ...] LEFT|RIGHT [COUNT count]";
        "BLPOP", -3, Range(1, -2, 1), blocking::blpop, "write blocking", "key [key ...] timeout";
        "BRPOP", -3, Range(1, -2, 1), blocking::brpop, "write blocking", "key [key ...] timeout";
        "BRPOPLPUSH", 4, TWO, blocking::brpoplpush, "write denyoom blocking", "source destination timeout";
        "LINDEX", 3, ONE, list::lindex, "readonly", "key index";
        "LINSERT", 5, ONE, list::linsert, "write denyoom", "key BEFORE|AFTER pivot element";
        "LLEN", 2, ONE, list::llen, "readonly fast", "key";
        "LMOVE", 5, TWO, list::lmove, "write denyoom", "source destination LEFT|RIGHT LEFT|RIGHT";
        "LMPOP", -4, Counted(1, 1), list::lmpop, "write movablekeys", "numkeys key [key ...] LEFT|RIGHT [COUNT count]";
        "LPOP", -2, ONE, list::lpop, "write fast", "key [count]";
        "LPOS", -3, ONE, list::lpos, "readonly", "key element [RANK rank] [COUNT count] [MAXLEN len]";
        "LPUSH", -3, ONE, list::lpush, "write denyoom fast", "key element [element ...]";
        "LPUSHX", -3, ONE, list::lpushx, "write denyoom fast", "key element [element ...]";
        "LRANGE", 4, ONE, list::lrange, "readonly", "key start stop";
        "LREM", 4, ONE, list::lrem, "write", "key count element";
        "LSET", 4, ONE, list::lset, "write denyoom", "key index element";
        "LTRIM", 4, ONE, list::ltrim, "write", "key start stop";
        "RPOP", -2, ONE, list::rpop, "write fast", "key [count]";
        "RPOPLPUSH", 3, TWO, list::rpoplpush, "write denyoom", "source destination";
        "RPUSH", -3, ONE, list::rpush, "write denyoom fast", "key element [element ...]";
        "RPUSHX", -3, ONE, list::rpushx, "write denyoom fast", "key element [element ...]";
    }
    Hash {
        "HDEL", -3, ONE, hash::hdel, "write fast", "key field [field ...]";
        "HEXISTS", 3, ONE, hash::hexists, "readonly fast", "key field";
        "HEXPIRE", -6, ONE, hash_expiry::hexpire, "write fast", "key seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]";
        "HEXPIREAT", -6, ONE, hash_expiry::hexpireat, "write fast", "key unix-time-seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]";
        "HEXPIRETIME", -5, ONE, hash_expiry::hexpiretime, "readonly fast", "key FIELDS numfields field [field ...]";
        "HGET", 3, ONE, hash::hget, "readonly fast", "key field";
        "HGETALL", 2, ONE, hash::hgetall, "readonly", "key";
        "HGETDEL", -5, ONE, hash_expiry::hgetdel, "write fast", "key FIELDS numfields field [field ...]";
        "HGETEX", -5, ONE, hash_expiry::hgetex, "write fast", "key [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / PERSIST] FIELDS numfields field [field ...]";
        "HINCRBY", 4, ONE, hash::hincrby, "write denyoom fast", "key field integer";
        "HINCRBYFLOAT", 4, ONE, hash::hincrbyfloat, "write denyoom fast", "key field float";
        "HKEYS", 2, ONE, hash::hkeys, "readonly", "key";
        "HLEN", 2, ONE, hash::hlen, "readonly fast", "key";
        "HMGET", -3, ONE, hash::hmget, "readonly fast", "key field [field ...]";
        "HMSET", -4, ONE, hash::hmset, "write denyoom fast", "key field value [field value ...]";
        "HPERSIST", -5, ONE, hash_expiry::hpersist, "write fast", "key FIELDS numfields field [field ...]";
        "HPEXPIRE", -6, ONE, hash_expiry::hpexpire, "write fast", "key milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]";
        "HPEXPIREAT", -6, ONE, hash_expiry::hpexpireat, "write fast", "key unix-time-milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]";
        "HPEXPIRETIME", -5, ONE, hash_expiry::hpexpiretime, "readonly fast", "key FIELDS numfields field [field ...]";
        "HPTTL", -5, ONE, hash_expiry::hpttl, "readonly fast", "key FIELDS numfields field [field ...]";
        "HRANDFIELD", -2, ONE, hash::hrandfield, "readonly", "key [count] [WITHVALUES]";
        "HSCAN", -3, ONE, scan::hscan, "readonly", "key cursor [MATCH pattern] [COUNT count] [NOVALUES]";
        "HSET", -4, ONE, hash::hset, "write denyoom fast", "key field value [field value ...]";
        "HSETEX", -6, ONE, hash_expiry::hsetex, "write denyoom fast", "key [FNX|FXX] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / KEEPTTL] FIELDS numfields field value [field value ...]";
        "HSETNX", 4, ONE, hash::hsetnx, "write denyoom fast", "key field value";
        "HSTRLEN", 3, ONE, hash::hstrlen, "readonly fast", "key field";
        "HTTL", -5, ONE, hash_expiry::httl, "readonly fast", "key FIELDS numfields field [field ...]";
        "HVALS", 2, ONE, hash::hvals, "readonly", "key";
    }
    String {
        "APPEND", 3, ONE, string::append, "write denyoom fast", "key value";
        "DECR", 2, ONE, counter::decr, "write denyoom fast", "key";
        "DECRBY", 3, ONE, counter::decrby, "write denyoom fast", "key integer";
        "DELEX", -2, ONE, string::delex, "write fast", "key [IFEQ value / IFNE value / IFDEQ digest / IFDNE digest]";
        "DIGEST", 2, ONE, string::digest, "readonly fast", "key";
        "GET", 2, ONE, string::get, "readonly fast", "key";
        "GETDEL", 2, ONE, string::getdel, "write fast", "key";
        "GETEX", -2, ONE, string::getex, "write fast", "key [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / PERSIST]";
        "GETRANGE", 4, ONE, string::getrange, "readonly", "key start end";
        "GETSET", 3, ONE, string::getset, "write denyoom fast", "key value";
        "INCR", 2, ONE, counter::incr, "write denyoom fast", "key";
        "INCRBY", 3, ONE, counter::incrby, "write denyoom fast", "key integer";
        "INCRBYFLOAT", 3, ONE, counter::incrbyfloat, "write denyoom fast", "key float";
        "INCREX", -2, ONE, counter::increx, "write denyoom fast", "key [BYINT integer / BYFLOAT float] [LBOUND least] [UBOUND most] [SATURATE] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / PERSIST] [ENX]";
        "LCS", -3, TWO, lcs::lcs, "readonly", "key key [LEN] [IDX] [MINMATCHLEN len] [WITHMATCHLEN]";
        "MGET", -2, ALL, string::mget, "readonly fast", "key [key ...]";
        "MSET", -3, Range(1, -1, 2), string::mset, "write denyoom", "key value [key value ...]";
        "MSETEX", -4, Counted(1, 2), string::msetex, "write denyoom movablekeys", "numkeys key value [key value ...] [NX|XX] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / KEEPTTL]";
        "MSETNX", -3, Range(1, -1, 2), string::msetnx, "write denyoom", "key value [key value ...]";
        "PSETEX", 4, ONE, string::psetex, "write denyoom", "key milliseconds value";
        "SET", -3, ONE, string::set, "write denyoom", "key value [NX|XX / IFEQ value / IFNE value / IFDEQ digest / IFDNE digest] [GET] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / KEEPTTL]";
        "SETEX", 4, ONE, string::setex, "write denyoom", "key seconds value";
        "SETNX", 3, ONE, string::setnx, "write denyoom fast", "key value";
        "SETRANGE", 4, ONE, string::setrange, "write denyoom", "key offset value";
        "STRLEN", 2, ONE, string::strlen, "readonly fast", "key";
        "SUBSTR", 4, ONE, string::getrange, "readonly", "key start end";
    }
    Bitmap {
        "BITCOUNT", -2, ONE, bitmap::bitcount, "readonly", "key [start end] [BYTE|BIT]";
        "BITFIELD", -2, ONE, bitfield::bitfield, "write denyoom", "key [GET encoding offset / SET encoding offset integer / INCRBY encoding offset integer / OVERFLOW WRAP|SAT|FAIL ...]";
        "BITFIELD_RO", -2, ONE, bitfield::bitfield, "readonly fast", "key [GET encoding offset ...]";
        "BITOP", -4, Range(2, -1, 1), bitmap::bitop, "write denyoom", "AND|OR|XOR|NOT|DIFF|DIFF1|ANDOR|ONE destination key [key ...]";
        "BITPOS", -3, ONE, bitmap::bitpos, "readonly", "key bit [start] [end] [BYTE|BIT]";
        "GETBIT", 3, ONE, bitmap::getbit, "readonly fast", "key offset";
        "SETBIT", 4, ONE, bitmap::setbit, "write denyoom", "key offset bit";
    }
    HyperLogLog {
        "PFADD", -2, ONE, hyperloglog::pfadd, "write denyoom fast", "key [element ...]";
        "PFCOUNT", -2, ALL, hyperloglog::pfcount, "readonly", "key [key ...]";
        "PFDEBUG", 3, Range(2, 2, 1), hyperloglog::pfdebug, "write denyoom admin", "ENCODING|DECODE|TODENSE|GETREG key";
        "PFMERGE", -2, ALL, hyperloglog::pfmerge, "write denyoom", "destination [source ...]";
        "PFSELFTEST", 1, NONE, hyperloglog::pfselftest, "admin", "";
    }
    Geo {
        "GEOADD", -5, ONE, geo::geoadd, "write denyoom", "key [NX|XX] [CH] longitude latitude member [longitude latitude member ...]";
        "GEODIST", -4, ONE, geo::geodist, "readonly", "key member member [M|KM|FT|MI]";
        "GEOHASH", -2, ONE, geo::geohash, "readonly", "key [member ...]";
        "GEOPOS", -2, ONE, geo::geopos, "readonly", "key [member ...]";
        "GEORADIUS", -6, StoreOption(6), geo_search::georadius, "write denyoom movablekeys", "key longitude latitude radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC] [STORE|STOREDIST destination]";
        "GEORADIUSBYMEMBER", -5, StoreOption(5), geo_search::georadiusbymember, "write denyoom movablekeys", "key member radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC] [STORE|STOREDIST destination]";
        "GEORADIUSBYMEMBER_RO", -5, ONE, geo_search::georadiusbymember, "readonly", "key member radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC]";
        "GEORADIUS_RO", -6, ONE, geo_search::georadius, "readonly", "key longitude latitude radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC]";
        "GEOSEARCH", -7, ONE, geo_search::geosearch, "readonly", "key (FROMMEMBER member / FROMLONLAT longitude latitude) (BYRADIUS radius M|KM|FT|MI / BYBOX width height M|KM|FT|MI) [ASC|DESC] [COUNT count] [ANY] [WITHCOORD] [WITHDIST] [WITHHASH]";
        "GEOSEARCHSTORE", -8, TWO, geo_search::geosearchstore, "write denyoom", "destination source (FROMMEMBER member / FROMLONLAT longitude latitude) (BYRADIUS radius M|KM|FT|MI / BYBOX width height M|KM|FT|MI) [ASC|DESC] [COUNT count] [ANY] [STOREDIST]";
    }
    Generic {
        "COPY", -3, TWO, keys::copy, "write denyoom", "source destination [DB database] [REPLACE]";
        "DEL", -2, ALL, keys::del, "write", "key [key ...]";
        "EXISTS", -2, ALL, keys::exists, "readonly fast", "key [key ...]";
        "EXPIRE", -3, ONE, expiry::expire, "write fast", "key seconds [NX|XX|GT|LT]";
        "EXPIREAT", -3, ONE, expiry::expireat, "write fast", "key unix-time-seconds [NX|XX|GT|LT]";
        "EXPIRETIME", 2, ONE, expiry::expiretime, "readonly fast", "key";
        "KEYS", 2, NONE, keys::keys, "readonly", "pattern";
        "MOVE", 3, ONE, keys::move_key, "write fast", "key database";
        "OBJECT ENCODING", 3, Range(2, 2, 1), keys::object_encoding, "readonly", "key";
        "OBJECT FREQ", 3, Range(2, 2, 1), keys::object_freq, "readonly", "key";
        "OBJECT HELP", 2, NONE, introspection::help, "loading stale", "";
        "OBJECT IDLETIME", 3, Range(2, 2, 1), keys::object_idletime, "readonly", "key";
        "OBJECT REFCOUNT", 3, Range(2, 2, 1), keys::object_refcount, "readonly", "key";
        "PERSIST", 2, ONE, expiry::persist, "write fast", "key";
        "PEXPIRE", -3, ONE, expiry::pexpire, "write fast", "key milliseconds [NX|XX|GT|LT]";
        "PEXPIREAT", -3, ONE, expiry::pexpireat, "write fast", "key unix-time-milliseconds [NX|XX|GT|LT]";
        "PEXPIRETIME", 2, ONE, expiry::pexpiretime, "readonly fast", "key";
        "PTTL", 2, ONE, expiry::pttl, "readonly fast", "key";
        "RANDOMKEY", 1, NONE, keys::randomkey, "readonly", "";
        "RENAME", 3, TWO, keys::rename, "write", "source destination";
        "RENAMENX", 3, TWO, keys::renamenx, "write fast", "source destination";
        "SCAN", -2, NONE, scan::scan, "readonly", "cursor [MATCH pattern] [COUNT count] [TYPE type]";
        "SORT", -2, StoreOption(2), sort::sort, "write denyoom movablekeys", "key [BY key-pattern] [LIMIT offset count] [GET key-pattern ...] [ASC|DESC] [ALPHA] [STORE destination]";
        "SORT_RO", -2, ONE, sort::sort, "readonly movablekeys", "key [BY key-pattern] [LIMIT offset count] [GET key-pattern ...] [ASC|DESC] [ALPHA]";
        "TOUCH", -2, ALL, keys::exists, "readonly fast", "key [key ...]";
        "TTL", 2, ONE, expiry::ttl, "readonly fast", "key";
        "TYPE", 2, ONE, keys::type_of, "readonly fast", "key";
        "UNLINK", -2, ALL, keys::del, "write fast", "key [key ...]";
        "WAIT", 3, NONE, blocking::wait_command, "blocking", "numreplicas timeout";
        "WAITAOF", 4, NONE, blocking::waitaof, "blocking", "numlocal numreplicas timeout";
    }
    Transactions {
        "DISCARD", 1, NONE, transaction::discard, "noscript loading stale fast allow_busy", "";
        "EXEC", 1, NONE, transaction::exec, "noscript loading stale skip_slowlog", "";
        "MULTI", 1, NONE, transaction::multi, "noscript loading stale fast allow_busy", "";
        "UNWATCH", 1, NONE, transaction::unwatch, "noscript loading stale fast allow_busy", "";
        "WATCH", -2, ALL, transaction::watch, "noscript loading stale fast allow_busy", "key [key ...]";
    }
    Scripting {
        "EVAL", -3, Counted(2, 1), scripting::eval, "noscript stale skip_monitor no_mandatory_keys movablekeys", "script numkeys key [key ...] [argument ...]";
        "EVALSHA", -3, Counted(2, 1), scripting::evalsha, "noscript stale skip_monitor no_mandatory_keys movablekeys", "sha1 numkeys key [key ...] [argument ...]";
        "EVALSHA_RO", -3, Counted(2, 1), scripting::evalsha, "readonly noscript stale skip_monitor no_mandatory_keys movablekeys", "sha1 numkeys key [key ...] [argument ...]";
        "EVAL_RO", -3, Counted(2, 1), scripting::eval, "readonly noscript stale skip_monitor no_mandatory_keys movablekeys", "script numkeys key [key ...] [argument ...]";
        "SCRIPT EXISTS", -3, NONE, scripting::exists, "noscript", "sha1 [sha1 ...]";
        "SCRIPT FLUSH", -2, NONE, scripting::flush, "noscript", "[ASYNC|SYNC]";
        "SCRIPT HELP", 2, NONE, introspection::help, "loading stale", "";
        "SCRIPT KILL", 2, NONE, scripting::kill, "noscript allow_busy", "";
        "SCRIPT LOAD", 3, NONE, scripting::load, "noscript stale", "script";
    }
    Connection {
        "AUTH", -2, NONE, connection::auth, "noscript loading stale fast no_auth allow_busy", "[username] password";
        "CLIENT GETNAME", 2, NONE, connection::client_getname, "noscript loading stale", "";
        "CLIENT HELP", 2, NONE, introspection::help, "loading stale", "";
        "CLIENT ID", 2, NONE, connection::client_id, "noscript loading stale", "";
        "CLIENT INFO", 2, NONE, connection::client_info, "noscript loading stale", "";
        "CLIENT LIST", -2, NONE, connection::client_list, "admin noscript loading stale", "[TYPE NORMAL|MASTER|REPLICA|PUBSUB / ID client-id]";
        "CLIENT SETINFO", 4, NONE, connection::client_setinfo, "noscript loading stale", "LIB-NAME|LIB-VER name";
        "CLIENT SETNAME", 3, NONE, connection::client_setname, "noscript loading stale", "name";
        "CLIENT UNBLOCK", -3, NONE, connection::client_unblock, "admin noscript loading stale", "client-id [TIMEOUT|ERROR]";
        "ECHO", 2, NONE, connection::echo, "loading stale fast", "message";
        "HELLO", -1, NONE, connection::hello, "noscript loading stale fast no_auth allow_busy", "[protocol] [AUTH username password] [SETNAME name]";
        "PING", -1, NONE, connection::ping, "fast", "[message]";
        "QUIT", -1, NONE, connection::quit, "noscript loading stale fast no_auth allow_busy", "";
        "RESET", 1, NONE, connection::reset, "noscript loading stale fast no_auth allow_busy", "";
        "SELECT", 2, NONE, database::select, "loading stale fast", "database";
    }
    Server {
        "CLUSTER COUNTKEYSINSLOT", 3, NONE, server::cluster_countkeysinslot, "stale", "slot";
        "CLUSTER GETKEYSINSLOT", 4, NONE, server::cluster_getkeysinslot, "stale", "slot count";
        "CLUSTER HELP", 2, NONE, server::cluster_help, "loading stale", "";
        "CLUSTER KEYSLOT", 3, NONE, server::cluster_keyslot, "loading stale", "key";
        "COMMAND", -1, NONE, introspection::info, "loading stale", "";
        "COMMAND COUNT", 2, NONE, introspection::count, "loading stale", "";
        "COMMAND GETKEYS", -3, NONE, introspection::getkeys, "loading stale", "command [argument ...]";
        "COMMAND HELP", 2, NONE, introspection::help, "loading stale", "";
        "COMMAND INFO", -2, NONE, introspection::info, "loading stale", "[command ...]";
        "COMMAND LIST", -2, NONE, introspection::list, "loading stale", "[FILTERBY MODULE|ACLCAT|PATTERN pattern]";
        "CONFIG GET", -3, NONE, config::get, "admin noscript loading stale", "parameter [parameter ...]";
        "CONFIG HELP", 2, NONE, introspection::help, "loading stale", "";
        "CONFIG RESETSTAT", 2, NONE, config::resetstat, "admin noscript loading stale", "";
        "CONFIG SET", -4, NONE, config::set, "admin noscript loading stale", "parameter value [parameter value ...]";
        "DBSIZE", 1, NONE, database::dbsize, "readonly fast", "";
        "FLUSHALL", -1, NONE, database::flushall, "write", "[ASYNC|SYNC]";
        "FLUSHDB", -1, NONE, database::flushdb, "write", "[ASYNC|SYNC]";
        "FUNCTION FLUSH", -2, NONE, server::function_flush, "write noscript", "[ASYNC|SYNC]";
        "FUNCTION HELP", 2, NONE, introspection::help, "loading stale", "";
        "INFO", -1, NONE, info::info, "loading stale", "[section ...]";
        "MEMORY HELP", 2, NONE, introspection::help, "loading stale", "";
        "MEMORY USAGE", -3, Range(2, 2, 1), keys::memory_usage, "readonly", "key [SAMPLES count]";
        "SWAPDB", 3, NONE, database::swapdb, "write fast", "database database";
        "TIME", 1, NONE, server::time, "loading stale fast", "";
    }
};
