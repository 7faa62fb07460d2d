//! The one description of every command. Dispatch, scripts, completion, advice, the export and the docs
//! all read it, so a new command is a handler and a row here.
//!
//! A row gives the name, the arity, the keys, the handler, the flags and the syntax. Then it names
//! each field of [`Command`] in which it differs from [`Command::USUAL`].

use super::Keys::{self, Counted, Range, StoreCounted, StoreOption, Streams};
use super::Notifies::{self, As};
use super::resp3;
use super::{
    Answer, Command, Cost, Flag, Group, Numbers, Role, Seeks, bitfield, bitmap, blocking, config, connection,
    counter, database, dump, expiry, geo, geo_search, hash, hash_expiry, hyperloglog, info, introspection,
    keys, lcs, list, scan, scripting, server, set, set_algebra, sort, string, transaction, zset, zset_add,
    zset_algebra, zset_pop, zset_range,
};
use super::{operator, pubsub};
use super::{stream, stream_claim, stream_group, stream_info, stream_read};

const NONE: Keys = Keys::None;
const ONE: Keys = Range(1, 1, 1);
const TWO: Keys = Range(1, 2, 1);
const ALL: Keys = Range(1, -1, 1);

macro_rules! table {
    ($($group:ident {$(
        $name:literal, $arity:literal, $keys:expr, $handler:path, [$($flag:ident),*], $syntax:literal
        $(, $field:ident: $value:expr)*;
    )*})*) => {
        &[$($(Command {
            group: Group::$group,
            name: $name,
            words: Command::count_words($name.as_bytes()),
            arity: $arity,
            keys: $keys,
            handler: $handler,
            flags: &[$(Flag::$flag),*],
            flag_bits: 0 $(| Flag::$flag.bit())*,
            syntax: $syntax,
            $($field: $value,)*
            ..Command::USUAL
        },)*)*]
    };
}

pub static COMMANDS: &[Command] = table! {
    SortedSet {
        "BZMPOP", -5, Counted(2, 1), blocking::bzmpop, [Write, Blocking, MovableKeys],
            "timeout numkeys key [key ...] MIN|MAX [COUNT count]",
            role: Role::Pop, resp3: resp3::popped_from_key;
        "BZPOPMAX", -3, Range(1, -2, 1), blocking::bzpopmax, [Write, Blocking, Fast], "key [key ...] timeout",
            role: Role::Pop, resp3: resp3::ends_in_score;
        "BZPOPMIN", -3, Range(1, -2, 1), blocking::bzpopmin, [Write, Blocking, Fast], "key [key ...] timeout",
            role: Role::Pop, resp3: resp3::ends_in_score;
        "ZADD", -4, ONE, zset_add::zadd, [Write, DenyOom, Fast],
            "key [NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]",
            numbers: Numbers::Scores, resp3: resp3::doubles, seeks: Seeks::Score;
        "ZCARD", 2, ONE, zset::zcard, [ReadOnly, Fast], "key";
        "ZCOUNT", 4, ONE, zset_range::zcount, [ReadOnly, Fast], "key min max",
            numbers: Numbers::ScoreRange;
        "ZDIFF", -3, Counted(1, 1), zset_algebra::zdiff, [ReadOnly, MovableKeys],
            "numkeys key [key ...] [WITHSCORES]",
            cost: Cost::Walk, resp3: resp3::combination;
        "ZDIFFSTORE", -4, StoreCounted, zset_algebra::zdiffstore, [Write, DenyOom, MovableKeys],
            "destination numkeys key [key ...]",
            cost: Cost::Walk, role: Role::Store;
        "ZINCRBY", 4, ONE, zset_add::zincrby, [Write, DenyOom, Fast], "key increment member",
            numbers: Numbers::Scores, role: Role::Update, resp3: resp3::doubles, seeks: Seeks::Increment;
        "ZINTER", -3, Counted(1, 1), zset_algebra::zinter, [ReadOnly, MovableKeys],
            "numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]",
            cost: Cost::Walk, resp3: resp3::combination;
        "ZINTERCARD", -3, Counted(1, 1), zset_algebra::zintercard, [ReadOnly, MovableKeys],
            "numkeys key [key ...] [LIMIT limit]",
            cost: Cost::Walk;
        "ZINTERSTORE", -4, StoreCounted, zset_algebra::zinterstore, [Write, DenyOom, MovableKeys],
            "destination numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT]",
            cost: Cost::Walk, role: Role::Store;
        "ZLEXCOUNT", 4, ONE, zset_range::zlexcount, [ReadOnly, Fast], "key min max";
        "ZMPOP", -4, Counted(1, 1), zset_pop::zmpop, [Write, MovableKeys],
            "numkeys key [key ...] MIN|MAX [COUNT count]",
            role: Role::Pop, resp3: resp3::popped_from_key;
        "ZMSCORE", -3, ONE, zset::zmscore, [ReadOnly, Fast], "key member [member ...]",
            resp3: resp3::doubles;
        "ZPOPMAX", -2, ONE, zset_pop::zpopmax, [Write, Fast], "key [count]",
            role: Role::Pop, resp3: resp3::popped;
        "ZPOPMIN", -2, ONE, zset_pop::zpopmin, [Write, Fast], "key [count]",
            role: Role::Pop, resp3: resp3::popped;
        "ZRANDMEMBER", -2, ONE, zset::zrandmember, [ReadOnly], "key [count] [WITHSCORES]",
            cost: Cost::Sample, answer: Answer::Varying, resp3: resp3::random_members;
        "ZRANGE", -4, ONE, zset_range::zrange, [ReadOnly],
            "key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]",
            numbers: Numbers::AnyRange, resp3: resp3::range, seeks: Seeks::Ranks;
        "ZRANGEBYLEX", -4, ONE, zset_range::zrangebylex, [ReadOnly], "key min max [LIMIT offset count]",
            successor: Some("ZRANGE $1 $2 $3 BYLEX $*");
        "ZRANGEBYSCORE", -4, ONE, zset_range::zrangebyscore, [ReadOnly],
            "key min max [WITHSCORES] [LIMIT offset count]",
            numbers: Numbers::ScoreRange, successor: Some("ZRANGE $1 $2 $3 BYSCORE $*"),
            resp3: resp3::range;
        "ZRANGESTORE", -5, TWO, zset_range::zrangestore, [Write, DenyOom],
            "destination source min max [BYSCORE|BYLEX] [REV] [LIMIT offset count]",
            cost: Cost::Walk, role: Role::Store;
        "ZRANK", -3, ONE, zset::zrank, [ReadOnly, Fast], "key member [WITHSCORE]",
            resp3: resp3::doubles, seeks: Seeks::Rank;
        "ZREM", -3, ONE, zset::zrem, [Write, Fast], "key member [member ...]",
            seeks: Seeks::Removal;
        "ZREMRANGEBYLEX", 4, ONE, zset_range::zremrangebylex, [Write], "key min max";
        "ZREMRANGEBYRANK", 4, ONE, zset_range::zremrangebyrank, [Write], "key start stop";
        "ZREMRANGEBYSCORE", 4, ONE, zset_range::zremrangebyscore, [Write], "key min max",
            numbers: Numbers::ScoreRange;
        "ZREVRANGE", -4, ONE, zset_range::zrevrange, [ReadOnly], "key start stop [WITHSCORES]",
            successor: Some("ZRANGE $1 $2 $3 REV $*"), resp3: resp3::range, seeks: Seeks::ReverseRanks;
        "ZREVRANGEBYLEX", -4, ONE, zset_range::zrevrangebylex, [ReadOnly], "key max min [LIMIT offset count]",
            successor: Some("ZRANGE $1 $2 $3 BYLEX REV $*");
        "ZREVRANGEBYSCORE", -4, ONE, zset_range::zrevrangebyscore, [ReadOnly],
            "key max min [WITHSCORES] [LIMIT offset count]",
            numbers: Numbers::ScoreRange, successor: Some("ZRANGE $1 $2 $3 BYSCORE REV $*"),
            resp3: resp3::range;
        "ZREVRANK", -3, ONE, zset::zrevrank, [ReadOnly, Fast], "key member [WITHSCORE]",
            resp3: resp3::doubles, seeks: Seeks::Rank;
        "ZSCAN", -3, ONE, scan::zscan, [ReadOnly], "key cursor [MATCH pattern] [COUNT count]",
            answer: Answer::Varying;
        "ZSCORE", 3, ONE, zset::zscore, [ReadOnly, Fast], "key member",
            resp3: resp3::doubles, seeks: Seeks::Member;
        "ZUNION", -3, Counted(1, 1), zset_algebra::zunion, [ReadOnly, MovableKeys],
            "numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]",
            cost: Cost::Walk, resp3: resp3::combination;
        "ZUNIONSTORE", -4, StoreCounted, zset_algebra::zunionstore, [Write, DenyOom, MovableKeys],
            "destination numkeys key [key ...] [WEIGHTS weight ...] [AGGREGATE SUM|MIN|MAX|COUNT]",
            cost: Cost::Walk, role: Role::Store;
    }
    Set {
        "SADD", -3, ONE, set::sadd, [Write, DenyOom, Fast], "key member [member ...]",
            seeks: Seeks::Member;
        "SCARD", 2, ONE, set::scard, [ReadOnly, Fast], "key";
        "SDIFF", -2, ALL, set_algebra::sdiff, [ReadOnly], "key [key ...]",
            cost: Cost::Walk, answer: Answer::Unordered, resp3: resp3::set;
        "SDIFFSTORE", -3, ALL, set_algebra::sdiffstore, [Write, DenyOom], "destination key [key ...]",
            cost: Cost::Walk, role: Role::Store;
        "SINTER", -2, ALL, set_algebra::sinter, [ReadOnly], "key [key ...]",
            cost: Cost::Walk, answer: Answer::Unordered, resp3: resp3::set;
        "SINTERCARD", -3, Counted(1, 1), set_algebra::sintercard, [ReadOnly, MovableKeys],
            "numkeys key [key ...] [LIMIT limit]",
            cost: Cost::Walk;
        "SINTERSTORE", -3, ALL, set_algebra::sinterstore, [Write, DenyOom], "destination key [key ...]",
            cost: Cost::Walk, role: Role::Store;
        "SISMEMBER", 3, ONE, set::sismember, [ReadOnly, Fast], "key member",
            seeks: Seeks::Member;
        "SMEMBERS", 2, ONE, set::smembers, [ReadOnly], "key",
            answer: Answer::Unordered, resp3: resp3::set;
        "SMISMEMBER", -3, ONE, set::smismember, [ReadOnly, Fast], "key member [member ...]";
        "SMOVE", 4, TWO, set::smove, [Write, Fast], "source destination member";
        "SPOP", -2, ONE, set::spop, [Write, Fast], "key [count]",
            answer: Answer::Varying, role: Role::Pop, is_portable: false, resp3: resp3::set;
        "SRANDMEMBER", -2, ONE, set::srandmember, [ReadOnly], "key [count]",
            cost: Cost::Sample, answer: Answer::Varying;
        "SREM", -3, ONE, set::srem, [Write, Fast], "key member [member ...]",
            seeks: Seeks::Member;
        "SSCAN", -3, ONE, scan::sscan, [ReadOnly], "key cursor [MATCH pattern] [COUNT count]",
            answer: Answer::Varying;
        "SUNION", -2, ALL, set_algebra::sunion, [ReadOnly], "key [key ...]",
            cost: Cost::Walk, answer: Answer::Unordered, resp3: resp3::set;
        "SUNIONSTORE", -3, ALL, set_algebra::sunionstore, [Write, DenyOom], "destination key [key ...]",
            cost: Cost::Walk, role: Role::Store;
    }
    List {
        "BLMOVE", 6, TWO, blocking::blmove, [Write, DenyOom, Blocking],
            "source destination LEFT|RIGHT LEFT|RIGHT timeout",
            role: Role::Update;
        "BLMPOP", -5, Counted(2, 1), blocking::blmpop, [Write, Blocking, MovableKeys],
            "timeout numkeys key [key ...] LEFT|RIGHT [COUNT count]",
            role: Role::Pop;
        "BLPOP", -3, Range(1, -2, 1), blocking::blpop, [Write, Blocking], "key [key ...] timeout",
            role: Role::Pop;
        "BRPOP", -3, Range(1, -2, 1), blocking::brpop, [Write, Blocking], "key [key ...] timeout",
            role: Role::Pop;
        "BRPOPLPUSH", 4, TWO, blocking::brpoplpush, [Write, DenyOom, Blocking], "source destination timeout",
            role: Role::Pop, successor: Some("BLMOVE $1 $2 RIGHT LEFT $3");
        "LINDEX", 3, ONE, list::lindex, [ReadOnly], "key index";
        "LINSERT", 5, ONE, list::linsert, [Write, DenyOom], "key BEFORE|AFTER pivot element",
            cost: Cost::Walk, role: Role::Update;
        "LLEN", 2, ONE, list::llen, [ReadOnly, Fast], "key";
        "LMOVE", 5, TWO, list::lmove, [Write, DenyOom], "source destination LEFT|RIGHT LEFT|RIGHT",
            role: Role::Update;
        "LMPOP", -4, Counted(1, 1), list::lmpop, [Write, MovableKeys],
            "numkeys key [key ...] LEFT|RIGHT [COUNT count]",
            role: Role::Pop;
        "LPOP", -2, ONE, list::lpop, [Write, Fast], "key [count]",
            role: Role::Pop;
        "LPOS", -3, ONE, list::lpos, [ReadOnly], "key element [RANK rank] [COUNT count] [MAXLEN len]",
            cost: Cost::Walk;
        "LPUSH", -3, ONE, list::lpush, [Write, DenyOom, Fast], "key element [element ...]";
        "LPUSHX", -3, ONE, list::lpushx, [Write, DenyOom, Fast], "key element [element ...]",
            role: Role::Update, notifies: As(&["lpush"]);
        "LRANGE", 4, ONE, list::lrange, [ReadOnly], "key start stop";
        "LREM", 4, ONE, list::lrem, [Write], "key count element",
            cost: Cost::Walk;
        "LSET", 4, ONE, list::lset, [Write, DenyOom], "key index element",
            role: Role::Update;
        "LTRIM", 4, ONE, list::ltrim, [Write], "key start stop";
        "RPOP", -2, ONE, list::rpop, [Write, Fast], "key [count]",
            role: Role::Pop;
        "RPOPLPUSH", 3, TWO, list::rpoplpush, [Write, DenyOom], "source destination",
            role: Role::Pop, successor: Some("LMOVE $1 $2 RIGHT LEFT");
        "RPUSH", -3, ONE, list::rpush, [Write, DenyOom, Fast], "key element [element ...]";
        "RPUSHX", -3, ONE, list::rpushx, [Write, DenyOom, Fast], "key element [element ...]",
            role: Role::Update, notifies: As(&["rpush"]);
    }
    Hash {
        "HDEL", -3, ONE, hash::hdel, [Write, Fast], "key field [field ...]";
        "HEXISTS", 3, ONE, hash::hexists, [ReadOnly, Fast], "key field";
        "HEXPIRE", -6, ONE, hash_expiry::hexpire, [Write, Fast],
            "key seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]";
        "HEXPIREAT", -6, ONE, hash_expiry::hexpireat, [Write, Fast],
            "key unix-time-seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]",
            is_portable: false;
        "HEXPIRETIME", -5, ONE, hash_expiry::hexpiretime, [ReadOnly, Fast],
            "key FIELDS numfields field [field ...]",
            answer: Answer::Varying;
        "HGET", 3, ONE, hash::hget, [ReadOnly, Fast], "key field";
        "HGETALL", 2, ONE, hash::hgetall, [ReadOnly], "key",
            answer: Answer::Unordered, resp3: resp3::map;
        "HGETDEL", -5, ONE, hash_expiry::hgetdel, [Write, Fast], "key FIELDS numfields field [field ...]",
            notifies: As(&["hdel"]);
        "HGETEX", -5, ONE, hash_expiry::hgetex, [Write, Fast],
            "key [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / PERSIST] FIELDS numfields field [field ...]",
            notifies: As(&["hpersist"]);
        "HINCRBY", 4, ONE, hash::hincrby, [Write, DenyOom, Fast], "key field integer",
            role: Role::Update;
        "HINCRBYFLOAT", 4, ONE, hash::hincrbyfloat, [Write, DenyOom, Fast], "key field float",
            cost: Cost::LongDouble, role: Role::Update;
        "HKEYS", 2, ONE, hash::hkeys, [ReadOnly], "key",
            answer: Answer::Unordered;
        "HLEN", 2, ONE, hash::hlen, [ReadOnly, Fast], "key";
        "HMGET", -3, ONE, hash::hmget, [ReadOnly, Fast], "key field [field ...]";
        "HMSET", -4, ONE, hash::hmset, [Write, DenyOom, Fast], "key field value [field value ...]",
            successor: Some("HSET $*"), notifies: As(&["hset"]);
        "HPERSIST", -5, ONE, hash_expiry::hpersist, [Write, Fast], "key FIELDS numfields field [field ...]";
        "HPEXPIRE", -6, ONE, hash_expiry::hpexpire, [Write, Fast],
            "key milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]";
        "HPEXPIREAT", -6, ONE, hash_expiry::hpexpireat, [Write, Fast],
            "key unix-time-milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]",
            is_portable: false;
        "HPEXPIRETIME", -5, ONE, hash_expiry::hpexpiretime, [ReadOnly, Fast],
            "key FIELDS numfields field [field ...]",
            answer: Answer::Varying;
        "HPTTL", -5, ONE, hash_expiry::hpttl, [ReadOnly, Fast], "key FIELDS numfields field [field ...]",
            answer: Answer::Varying;
        "HRANDFIELD", -2, ONE, hash::hrandfield, [ReadOnly], "key [count] [WITHVALUES]",
            cost: Cost::Sample, answer: Answer::Varying, resp3: resp3::random_fields;
        "HSCAN", -3, ONE, scan::hscan, [ReadOnly], "key cursor [MATCH pattern] [COUNT count] [NOVALUES]",
            answer: Answer::Varying;
        "HSET", -4, ONE, hash::hset, [Write, DenyOom, Fast], "key field value [field value ...]";
        "HSETEX", -6, ONE, hash_expiry::hsetex, [Write, DenyOom, Fast],
            "key [FNX|FXX] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / KEEPTTL] FIELDS numfields field value [field value ...]";
        "HSETNX", 4, ONE, hash::hsetnx, [Write, DenyOom, Fast], "key field value",
            notifies: As(&["hset"]);
        "HSTRLEN", 3, ONE, hash::hstrlen, [ReadOnly, Fast], "key field";
        "HTTL", -5, ONE, hash_expiry::httl, [ReadOnly, Fast], "key FIELDS numfields field [field ...]",
            answer: Answer::Varying;
        "HVALS", 2, ONE, hash::hvals, [ReadOnly], "key",
            answer: Answer::Unordered;
    }
    String {
        "APPEND", 3, ONE, string::append, [Write, DenyOom, Fast], "key value",
            role: Role::Update;
        "DECR", 2, ONE, counter::decr, [Write, DenyOom, Fast], "key",
            role: Role::Update, notifies: As(&["incrby"]);
        "DECRBY", 3, ONE, counter::decrby, [Write, DenyOom, Fast], "key integer",
            role: Role::Update, notifies: As(&["incrby"]);
        "DELEX", -2, ONE, string::delex, [Write, Fast],
            "key [IFEQ value / IFNE value / IFDEQ digest / IFDNE digest]",
            cost: Cost::Walk;
        "DIGEST", 2, ONE, string::digest, [ReadOnly, Fast], "key",
            cost: Cost::Walk;
        "GET", 2, ONE, string::get, [ReadOnly, Fast], "key";
        "GETDEL", 2, ONE, string::getdel, [Write, Fast], "key";
        "GETEX", -2, ONE, string::getex, [Write, Fast],
            "key [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / PERSIST]";
        "GETRANGE", 4, ONE, string::getrange, [ReadOnly], "key start end";
        "GETSET", 3, ONE, string::getset, [Write, DenyOom, Fast], "key value",
            successor: Some("SET $1 $2 GET"), role: Role::Update, notifies: As(&["set"]);
        "INCR", 2, ONE, counter::incr, [Write, DenyOom, Fast], "key",
            role: Role::Update, notifies: As(&["incrby"]);
        "INCRBY", 3, ONE, counter::incrby, [Write, DenyOom, Fast], "key integer",
            role: Role::Update;
        "INCRBYFLOAT", 3, ONE, counter::incrbyfloat, [Write, DenyOom, Fast], "key float",
            cost: Cost::LongDouble, role: Role::Update;
        "INCREX", -2, ONE, counter::increx, [Write, DenyOom, Fast],
            "key [BYINT integer / BYFLOAT float] [LBOUND least] [UBOUND most] [SATURATE] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / PERSIST] [ENX]",
            cost: Cost::LongDouble, role: Role::Update, notifies: As(&["incrby"]), resp3: resp3::doubles;
        "LCS", -3, TWO, lcs::lcs, [ReadOnly], "key key [LEN] [IDX] [MINMATCHLEN len] [WITHMATCHLEN]",
            cost: Cost::Quadratic, resp3: resp3::map;
        "MGET", -2, ALL, string::mget, [ReadOnly, Fast], "key [key ...]";
        "MSET", -3, Range(1, -1, 2), string::mset, [Write, DenyOom], "key value [key value ...]",
            notifies: Notifies::NOTHING;
        "MSETEX", -4, Counted(1, 2), string::msetex, [Write, DenyOom, MovableKeys],
            "numkeys key value [key value ...] [NX|XX] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / KEEPTTL]",
            notifies: Notifies::NOTHING;
        "MSETNX", -3, Range(1, -1, 2), string::msetnx, [Write, DenyOom], "key value [key value ...]",
            notifies: Notifies::NOTHING;
        "PSETEX", 4, ONE, string::psetex, [Write, DenyOom], "key milliseconds value",
            successor: Some("SET $1 $3 PX $2"), notifies: As(&["set"]);
        "SET", -3, ONE, string::set, [Write, DenyOom],
            "key value [NX|XX / IFEQ value / IFNE value / IFDEQ digest / IFDNE digest] [GET] [EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / KEEPTTL]";
        "SETEX", 4, ONE, string::setex, [Write, DenyOom], "key seconds value",
            successor: Some("SET $1 $3 EX $2"), notifies: As(&["set"]);
        "SETNX", 3, ONE, string::setnx, [Write, DenyOom, Fast], "key value",
            successor: Some("SET $1 $2 NX"), notifies: As(&["set"]);
        "SETRANGE", 4, ONE, string::setrange, [Write, DenyOom], "key offset value",
            role: Role::Update;
        "STRLEN", 2, ONE, string::strlen, [ReadOnly, Fast], "key";
        "SUBSTR", 4, ONE, string::getrange, [ReadOnly], "key start end";
    }
    Bitmap {
        "BITCOUNT", -2, ONE, bitmap::bitcount, [ReadOnly], "key [start end] [BYTE|BIT]",
            cost: Cost::Walk;
        "BITFIELD", -2, ONE, bitfield::bitfield, [Write, DenyOom],
            "key [GET encoding offset / SET encoding offset integer / INCRBY encoding offset integer / OVERFLOW WRAP|SAT|FAIL ...]",
            notifies: As(&["setbit"]);
        "BITFIELD_RO", -2, ONE, bitfield::bitfield, [ReadOnly, Fast], "key [GET encoding offset ...]";
        "BITOP", -4, Range(2, -1, 1), bitmap::bitop, [Write, DenyOom],
            "AND|OR|XOR|NOT|DIFF|DIFF1|ANDOR|ONE destination key [key ...]",
            cost: Cost::Walk, notifies: As(&["set"]);
        "BITPOS", -3, ONE, bitmap::bitpos, [ReadOnly], "key bit [start] [end] [BYTE|BIT]",
            cost: Cost::Walk;
        "GETBIT", 3, ONE, bitmap::getbit, [ReadOnly, Fast], "key offset";
        "SETBIT", 4, ONE, bitmap::setbit, [Write, DenyOom], "key offset bit";
    }
    HyperLogLog {
        "PFADD", -2, ONE, hyperloglog::pfadd, [Write, DenyOom, Fast], "key [element ...]";
        "PFCOUNT", -2, ALL, hyperloglog::pfcount, [ReadOnly], "key [key ...]",
            cost: Cost::Registers, writes_cache: true, notifies: Notifies::NOTHING;
        "PFDEBUG", 3, Range(2, 2, 1), hyperloglog::pfdebug, [Write, DenyOom, Admin],
            "ENCODING|DECODE|TODENSE|GETREG key",
            notifies: Notifies::NOTHING;
        "PFMERGE", -2, ALL, hyperloglog::pfmerge, [Write, DenyOom], "destination [source ...]",
            cost: Cost::Registers, notifies: As(&["pfadd"]);
        "PFSELFTEST", 1, NONE, hyperloglog::pfselftest, [Admin], "",
            cost: Cost::Heavy;
    }
    Geo {
        "GEOADD", -5, ONE, geo::geoadd, [Write, DenyOom],
            "key [NX|XX] [CH] longitude latitude member [longitude latitude member ...]",
            numbers: Numbers::Places, notifies: As(&["zadd"]), seeks: Seeks::Place;
        "GEODIST", -4, ONE, geo::geodist, [ReadOnly], "key member member [M|KM|FT|MI]";
        "GEOHASH", -2, ONE, geo::geohash, [ReadOnly], "key [member ...]";
        "GEOPOS", -2, ONE, geo::geopos, [ReadOnly], "key [member ...]",
            resp3: resp3::doubles;
        "GEORADIUS", -6, StoreOption(6), geo_search::georadius, [Write, DenyOom, MovableKeys],
            "key longitude latitude radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC] [STORE|STOREDIST destination]",
            cost: Cost::Walk, numbers: Numbers::Centre, successor: Some("GEOSEARCH $1 FROMLONLAT $2 $3 BYRADIUS $*"),
            role: Role::Update, notifies: As(&["georadiusstore"]), resp3: resp3::places;
        "GEORADIUSBYMEMBER", -5, StoreOption(5), geo_search::georadiusbymember, [Write, DenyOom, MovableKeys],
            "key member radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC] [STORE|STOREDIST destination]",
            cost: Cost::Walk, successor: Some("GEOSEARCH $1 FROMMEMBER $2 BYRADIUS $*"),
            role: Role::Update, notifies: As(&["georadiusstore"]), resp3: resp3::places;
        "GEORADIUSBYMEMBER_RO", -5, ONE, geo_search::georadiusbymember, [ReadOnly],
            "key member radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC]",
            cost: Cost::Walk, resp3: resp3::places;
        "GEORADIUS_RO", -6, ONE, geo_search::georadius, [ReadOnly],
            "key longitude latitude radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count] [ANY] [ASC|DESC]",
            cost: Cost::Walk, numbers: Numbers::Centre, resp3: resp3::places;
        "GEOSEARCH", -7, ONE, geo_search::geosearch, [ReadOnly],
            "key (FROMMEMBER member / FROMLONLAT longitude latitude) (BYRADIUS radius M|KM|FT|MI / BYBOX width height M|KM|FT|MI) [ASC|DESC] [COUNT count] [ANY] [WITHCOORD] [WITHDIST] [WITHHASH]",
            cost: Cost::Walk, resp3: resp3::places;
        "GEOSEARCHSTORE", -8, TWO, geo_search::geosearchstore, [Write, DenyOom],
            "destination source (FROMMEMBER member / FROMLONLAT longitude latitude) (BYRADIUS radius M|KM|FT|MI / BYBOX width height M|KM|FT|MI) [ASC|DESC] [COUNT count] [ANY] [STOREDIST]",
            cost: Cost::Walk, role: Role::Store;
    }
    Stream {
        "XACK", -4, ONE, stream_claim::xack, [Write, Fast], "key group id [id ...]",
            role: Role::Update, is_portable: false;
        "XACKDEL", -6, ONE, stream::xackdel, [Write, Fast], "key group [KEEPREF|DELREF|ACKED] IDS numids id [id ...]",
            role: Role::Update, notifies: As(&["xdel"]), is_portable: false;
        "XADD", -5, ONE, stream::xadd, [Write, DenyOom, Fast],
            "key [NOMKSTREAM] [KEEPREF|DELREF|ACKED] [MAXLEN|MINID threshold] [LIMIT count] id field value [field value ...]",
            answer: Answer::Dated, is_portable: false;
        "XAUTOCLAIM", -6, ONE, stream_claim::xautoclaim, [Write, Fast],
            "key group consumer min-idle-time start [COUNT count] [JUSTID]",
            answer: Answer::Varying, role: Role::Pop, is_portable: false;
        "XCLAIM", -6, ONE, stream_claim::xclaim, [Write, Fast],
            "key group consumer min-idle-time id [id ...] [IDLE milliseconds] [TIME unix-time-milliseconds] [RETRYCOUNT count] [FORCE] [JUSTID] [LASTID id]",
            answer: Answer::Varying, role: Role::Pop, is_portable: false;
        "XDEL", -3, ONE, stream::xdel, [Write, Fast], "key id [id ...]",
            is_portable: false;
        "XDELEX", -5, ONE, stream::xdelex, [Write, Fast], "key [KEEPREF|DELREF|ACKED] IDS numids id [id ...]",
            notifies: As(&["xdel"]), is_portable: false;
        "XGROUP CREATE", -5, Range(2, 2, 1), stream_group::create, [Write, DenyOom],
            "key group id [MKSTREAM] [ENTRIESREAD count]",
            notifies: Notifies::NOTHING, is_portable: false;
        "XGROUP CREATECONSUMER", 5, Range(2, 2, 1), stream_group::create_consumer, [Write, DenyOom],
            "key group consumer",
            role: Role::Update, is_portable: false;
        "XGROUP DELCONSUMER", 5, Range(2, 2, 1), stream_group::delete_consumer, [Write], "key group consumer",
            is_portable: false;
        "XGROUP DESTROY", 4, Range(2, 2, 1), stream_group::destroy, [Write], "key group",
            is_portable: false;
        "XGROUP HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "XGROUP SETID", -5, Range(2, 2, 1), stream_group::set_id, [Write], "key group id [ENTRIESREAD count]",
            role: Role::Update, is_portable: false;
        "XINFO CONSUMERS", 4, Range(2, 2, 1), stream_info::consumers, [ReadOnly], "key group",
            cost: Cost::Walk, answer: Answer::Varying, resp3: resp3::maps;
        "XINFO GROUPS", 3, Range(2, 2, 1), stream_info::groups, [ReadOnly], "key",
            resp3: resp3::maps;
        "XINFO HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "XINFO STREAM", -3, Range(2, 2, 1), stream_info::stream, [ReadOnly], "key [FULL] [COUNT count]",
            cost: Cost::Walk, answer: Answer::Varying, resp3: resp3::stream;
        "XLEN", 2, ONE, stream::xlen, [ReadOnly, Fast], "key";
        "XNACK", -7, ONE, stream_claim::xnack, [Write, Fast],
            "key group SILENT|FAIL|FATAL IDS numids id [id ...] [RETRYCOUNT count] [FORCE]",
            role: Role::Update, is_portable: false;
        "XPENDING", -3, ONE, stream_info::xpending, [ReadOnly],
            "key group [IDLE min-idle-time] [start end count] [consumer]",
            cost: Cost::Walk, answer: Answer::Varying;
        "XRANGE", -4, ONE, stream::xrange, [ReadOnly], "key start end [COUNT count]";
        "XREAD", -4, Streams(1), stream_read::xread, [ReadOnly, Blocking, MovableKeys],
            "[COUNT count] [BLOCK milliseconds] STREAMS key [key ...] id [id ...]",
            resp3: resp3::by_key;
        "XREADGROUP", -7, Streams(4), stream_read::xread, [Write, Blocking, MovableKeys],
            "GROUP group consumer [COUNT count] [BLOCK milliseconds] [CLAIM min-idle-time] [NOACK] STREAMS key [key ...] id [id ...]",
            role: Role::Pop, is_portable: false, resp3: resp3::by_key;
        "XREVRANGE", -4, ONE, stream::xrevrange, [ReadOnly], "key end start [COUNT count]";
        "XSETID", -3, ONE, stream::xsetid, [Write, DenyOom, Fast], "key id [ENTRIESADDED count] [MAXDELETEDID id]",
            role: Role::Update, is_portable: false;
        "XTRIM", -4, ONE, stream::xtrim, [Write], "key MAXLEN|MINID [~|=] threshold [LIMIT count] [KEEPREF|DELREF|ACKED]",
            is_portable: false;
    }
    Generic {
        "COPY", -3, TWO, keys::copy, [Write, DenyOom], "source destination [DB database] [REPLACE]",
            cost: Cost::Walk, role: Role::Update;
        "DEL", -2, ALL, keys::del, [Write], "key [key ...]";
        "DUMP", 2, ONE, dump::dump, [ReadOnly], "key",
            cost: Cost::Walk, answer: Answer::Varying;
        "EXISTS", -2, ALL, keys::exists, [ReadOnly, Fast], "key [key ...]",
            role: Role::Probe, resets_idle_time: false;
        "EXPIRE", -3, ONE, expiry::expire, [Write, Fast], "key seconds [NX|XX|GT|LT]";
        "EXPIREAT", -3, ONE, expiry::expireat, [Write, Fast], "key unix-time-seconds [NX|XX|GT|LT]",
            is_portable: false;
        "EXPIRETIME", 2, ONE, expiry::expiretime, [ReadOnly, Fast], "key",
            answer: Answer::Varying, resets_idle_time: false;
        "KEYS", 2, NONE, keys::keys, [ReadOnly], "pattern",
            cost: Cost::Survey, answer: Answer::Unordered;
        "MOVE", 3, ONE, keys::move_key, [Write, Fast], "key database";
        "OBJECT ENCODING", 3, Range(2, 2, 1), keys::object_encoding, [ReadOnly], "key",
            resets_idle_time: false;
        "OBJECT FREQ", 3, Range(2, 2, 1), keys::object_freq, [ReadOnly], "key",
            resets_idle_time: false;
        "OBJECT HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "OBJECT IDLETIME", 3, Range(2, 2, 1), keys::object_idletime, [ReadOnly], "key",
            answer: Answer::Varying, resets_idle_time: false;
        "OBJECT REFCOUNT", 3, Range(2, 2, 1), keys::object_refcount, [ReadOnly], "key",
            resets_idle_time: false;
        "PERSIST", 2, ONE, expiry::persist, [Write, Fast], "key";
        "PEXPIRE", -3, ONE, expiry::pexpire, [Write, Fast], "key milliseconds [NX|XX|GT|LT]";
        "PEXPIREAT", -3, ONE, expiry::pexpireat, [Write, Fast], "key unix-time-milliseconds [NX|XX|GT|LT]",
            is_portable: false;
        "PEXPIRETIME", 2, ONE, expiry::pexpiretime, [ReadOnly, Fast], "key",
            answer: Answer::Varying, resets_idle_time: false;
        "PTTL", 2, ONE, expiry::pttl, [ReadOnly, Fast], "key",
            answer: Answer::Varying, role: Role::Probe, resets_idle_time: false;
        "RANDOMKEY", 1, NONE, keys::randomkey, [ReadOnly], "",
            answer: Answer::Varying;
        "RENAME", 3, TWO, keys::rename, [Write], "source destination";
        "RENAMENX", 3, TWO, keys::renamenx, [Write, Fast], "source destination";
        "RESTORE", -4, ONE, dump::restore, [Write, DenyOom],
            "key milliseconds payload [REPLACE] [ABSTTL] [IDLETIME seconds / FREQ frequency]";
        "SCAN", -2, NONE, scan::scan, [ReadOnly], "cursor [MATCH pattern] [COUNT count] [TYPE type]",
            cost: Cost::Survey, answer: Answer::Varying;
        "SORT", -2, StoreOption(2), sort::sort, [Write, DenyOom, MovableKeys],
            "key [BY key-pattern] [LIMIT offset count] [GET key-pattern ...] [ASC|DESC] [ALPHA] [STORE destination]",
            cost: Cost::Walk, role: Role::Update, notifies: As(&["sortstore"]);
        "SORT_RO", -2, ONE, sort::sort, [ReadOnly, MovableKeys],
            "key [BY key-pattern] [LIMIT offset count] [GET key-pattern ...] [ASC|DESC] [ALPHA]",
            cost: Cost::Walk;
        "TOUCH", -2, ALL, keys::exists, [ReadOnly, Fast], "key [key ...]";
        "TTL", 2, ONE, expiry::ttl, [ReadOnly, Fast], "key",
            answer: Answer::Varying, role: Role::Probe, resets_idle_time: false;
        "TYPE", 2, ONE, keys::type_of, [ReadOnly, Fast], "key",
            role: Role::Probe, resets_idle_time: false;
        "UNLINK", -2, ALL, keys::unlink, [Write, Fast], "key [key ...]";
        "WAIT", 3, NONE, blocking::wait_command, [Blocking], "numreplicas timeout";
        "WAITAOF", 4, NONE, blocking::waitaof, [Blocking], "numlocal numreplicas timeout";
    }
    PubSub {
        "PSUBSCRIBE", -2, NONE, pubsub::psubscribe, [DenyOom, PubSub, NoScript, Loading, Stale], "pattern [pattern ...]",
            answer: Answer::Varying, suits_subscriber: true, resp3: resp3::push;
        "PUBLISH", 3, NONE, pubsub::publish, [PubSub, Loading, Stale, Fast], "channel message",
            answer: Answer::Varying, is_portable: false;
        "PUBSUB CHANNELS", -2, NONE, pubsub::channels, [PubSub, Loading, Stale], "[pattern]",
            answer: Answer::Varying;
        "PUBSUB HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "PUBSUB NUMPAT", 2, NONE, pubsub::numpat, [PubSub, Loading, Stale], "",
            answer: Answer::Varying;
        "PUBSUB NUMSUB", -2, NONE, pubsub::numsub, [PubSub, Loading, Stale], "[channel ...]",
            answer: Answer::Varying;
        "PUBSUB SHARDCHANNELS", -2, NONE, pubsub::shardchannels, [PubSub, Loading, Stale], "[pattern]",
            answer: Answer::Varying;
        "PUBSUB SHARDNUMSUB", -2, NONE, pubsub::shardnumsub, [PubSub, Loading, Stale], "[channel ...]",
            answer: Answer::Varying;
        "PUNSUBSCRIBE", -1, NONE, pubsub::punsubscribe, [PubSub, NoScript, Loading, Stale], "[pattern ...]",
            answer: Answer::Varying, suits_subscriber: true, resp3: resp3::push;
        "SPUBLISH", 3, ONE, pubsub::spublish, [PubSub, Loading, Stale, Fast], "channel message",
            answer: Answer::Varying, is_portable: false, resets_idle_time: false, checks_deadlines: false;
        "SSUBSCRIBE", -2, ALL, pubsub::ssubscribe, [DenyOom, PubSub, NoScript, Loading, Stale], "channel [channel ...]",
            answer: Answer::Varying, suits_subscriber: true, resets_idle_time: false, checks_deadlines: false, resp3: resp3::push;
        "SUBSCRIBE", -2, NONE, pubsub::subscribe, [DenyOom, PubSub, NoScript, Loading, Stale], "channel [channel ...]",
            answer: Answer::Varying, suits_subscriber: true, resp3: resp3::push;
        "SUNSUBSCRIBE", -1, ALL, pubsub::sunsubscribe, [PubSub, NoScript, Loading, Stale], "[channel ...]",
            answer: Answer::Varying, suits_subscriber: true, resets_idle_time: false, checks_deadlines: false, resp3: resp3::push;
        "UNSUBSCRIBE", -1, NONE, pubsub::unsubscribe, [PubSub, NoScript, Loading, Stale], "[channel ...]",
            answer: Answer::Varying, suits_subscriber: true, resp3: resp3::push;
    }
    Transactions {
        "DISCARD", 1, NONE, transaction::discard, [NoScript, Loading, Stale, Fast, AllowBusy], "",
            is_queued: false;
        "EXEC", 1, NONE, transaction::exec, [NoScript, Loading, Stale, SkipSlowlog], "",
            is_queued: false;
        "MULTI", 1, NONE, transaction::multi, [NoScript, Loading, Stale, Fast, AllowBusy], "",
            is_queued: false;
        "UNWATCH", 1, NONE, transaction::unwatch, [NoScript, Loading, Stale, Fast, AllowBusy], "";
        "WATCH", -2, ALL, transaction::watch, [NoScript, Loading, Stale, Fast, AllowBusy], "key [key ...]",
            is_queued: false, resets_idle_time: false;
    }
    Scripting {
        "EVAL", -3, Counted(2, 1), scripting::eval, [NoScript, Stale, SkipMonitor, NoMandatoryKeys, MovableKeys],
            "script numkeys key [key ...] [argument ...]";
        "EVALSHA", -3, Counted(2, 1), scripting::evalsha, [NoScript, Stale, SkipMonitor, NoMandatoryKeys, MovableKeys],
            "sha1 numkeys key [key ...] [argument ...]";
        "EVALSHA_RO", -3, Counted(2, 1), scripting::evalsha, [ReadOnly, NoScript, Stale, SkipMonitor, NoMandatoryKeys, MovableKeys],
            "sha1 numkeys key [key ...] [argument ...]";
        "EVAL_RO", -3, Counted(2, 1), scripting::eval, [ReadOnly, NoScript, Stale, SkipMonitor, NoMandatoryKeys, MovableKeys],
            "script numkeys key [key ...] [argument ...]";
        "SCRIPT EXISTS", -3, NONE, scripting::exists, [NoScript], "sha1 [sha1 ...]";
        "SCRIPT FLUSH", -2, NONE, scripting::flush, [NoScript], "[ASYNC|SYNC]";
        "SCRIPT HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "SCRIPT KILL", 2, NONE, scripting::kill, [NoScript, AllowBusy], "";
        "SCRIPT LOAD", 3, NONE, scripting::load, [NoScript, Stale], "script";
    }
    Connection {
        "AUTH", -2, NONE, connection::auth, [NoScript, Loading, Stale, Fast, NoAuth, AllowBusy],
            "[username] password";
        "CLIENT GETNAME", 2, NONE, connection::client_getname, [NoScript, Loading, Stale], "",
            answer: Answer::Varying;
        "CLIENT HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "CLIENT ID", 2, NONE, connection::client_id, [NoScript, Loading, Stale], "",
            answer: Answer::Varying;
        "CLIENT INFO", 2, NONE, connection::client_info, [NoScript, Loading, Stale], "",
            answer: Answer::Varying, resp3: resp3::text;
        "CLIENT KILL", -3, NONE, operator::client_kill, [Admin, NoScript, Loading, Stale],
            "[address] [ID client-id] [TYPE NORMAL|MASTER|REPLICA|PUBSUB] [USER username] [ADDR address] [LADDR address] [SKIPME YES|NO] [MAXAGE seconds]",
            answer: Answer::Varying;
        "CLIENT LIST", -2, NONE, connection::client_list, [Admin, NoScript, Loading, Stale],
            "[TYPE NORMAL|MASTER|REPLICA|PUBSUB / ID client-id]",
            answer: Answer::Varying, resp3: resp3::text;
        "CLIENT SETINFO", 4, NONE, connection::client_setinfo, [NoScript, Loading, Stale],
            "LIB-NAME|LIB-VER name",
            answer: Answer::Varying;
        "CLIENT SETNAME", 3, NONE, connection::client_setname, [NoScript, Loading, Stale], "name",
            answer: Answer::Varying;
        "CLIENT UNBLOCK", -3, NONE, connection::client_unblock, [Admin, NoScript, Loading, Stale],
            "client-id [TIMEOUT|ERROR]",
            answer: Answer::Varying;
        "ECHO", 2, NONE, connection::echo, [Loading, Stale, Fast], "message";
        "HELLO", -1, NONE, connection::hello, [NoScript, Loading, Stale, Fast, NoAuth, AllowBusy],
            "[protocol] [AUTH username password] [SETNAME name]",
            answer: Answer::Varying, resp3: resp3::map;
        "PING", -1, NONE, connection::ping, [Fast], "[message]",
            suits_subscriber: true;
        "QUIT", -1, NONE, connection::quit, [NoScript, Loading, Stale, Fast, NoAuth, AllowBusy], "",
            is_queued: false, suits_subscriber: true;
        "RESET", 1, NONE, connection::reset, [NoScript, Loading, Stale, Fast, NoAuth, AllowBusy], "",
            is_queued: false, suits_subscriber: true;
        "SELECT", 2, NONE, database::select, [Loading, Stale, Fast], "database";
    }
    Server {
        "CLUSTER COUNTKEYSINSLOT", 3, NONE, server::cluster_countkeysinslot, [Stale], "slot",
            cost: Cost::Survey;
        "CLUSTER GETKEYSINSLOT", 4, NONE, server::cluster_getkeysinslot, [Stale], "slot count",
            cost: Cost::Survey;
        "CLUSTER HELP", 2, NONE, server::cluster_help, [Loading, Stale], "",
            cost: Cost::Survey, answer: Answer::Varying;
        "CLUSTER KEYSLOT", 3, NONE, server::cluster_keyslot, [Loading, Stale], "key",
            cost: Cost::Survey;
        "COMMAND", -1, NONE, introspection::info, [Loading, Stale], "",
            cost: Cost::Heavy, answer: Answer::Varying, resp3: resp3::commands;
        "COMMAND COUNT", 2, NONE, introspection::count, [Loading, Stale], "",
            cost: Cost::Survey, answer: Answer::Varying;
        "COMMAND GETKEYS", -3, NONE, introspection::getkeys, [Loading, Stale], "command [argument ...]",
            cost: Cost::Survey, answer: Answer::Varying;
        "COMMAND HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            cost: Cost::Survey, answer: Answer::Varying;
        "COMMAND INFO", -2, NONE, introspection::info, [Loading, Stale], "[command ...]",
            cost: Cost::Survey, answer: Answer::Varying, resp3: resp3::commands;
        "COMMAND LIST", -2, NONE, introspection::list, [Loading, Stale],
            "[FILTERBY MODULE|ACLCAT|PATTERN pattern]",
            cost: Cost::Survey, answer: Answer::Varying;
        "CONFIG GET", -3, NONE, config::get, [Admin, NoScript, Loading, Stale], "parameter [parameter ...]",
            answer: Answer::Varying, resp3: resp3::map;
        "CONFIG HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "CONFIG RESETSTAT", 2, NONE, config::resetstat, [Admin, NoScript, Loading, Stale], "",
            answer: Answer::Varying;
        "CONFIG SET", -4, NONE, config::set, [Admin, NoScript, Loading, Stale],
            "parameter value [parameter value ...]",
            answer: Answer::Varying;
        "DBSIZE", 1, NONE, database::dbsize, [ReadOnly, Fast], "";
        "DEBUG", -2, NONE, server::debug, [Admin, NoScript, Loading, Stale], "SET-ACTIVE-EXPIRE 0|1";
        "FLUSHALL", -1, NONE, database::flushall, [Write], "[ASYNC|SYNC]",
            cost: Cost::Survey, is_portable: false;
        "FLUSHDB", -1, NONE, database::flushdb, [Write], "[ASYNC|SYNC]",
            cost: Cost::Survey, is_portable: false;
        "FUNCTION FLUSH", -2, NONE, server::function_flush, [Write, NoScript], "[ASYNC|SYNC]",
            is_portable: false;
        "FUNCTION HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "INFO", -1, NONE, info::info, [Loading, Stale], "[section ...]",
            cost: Cost::Survey, answer: Answer::Varying, resp3: resp3::text;
        "MEMORY HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "MEMORY USAGE", -3, Range(2, 2, 1), keys::memory_usage, [ReadOnly], "key [SAMPLES count]",
            cost: Cost::Walk, answer: Answer::Varying, resets_idle_time: false, checks_deadlines: false;
        "MONITOR", 1, NONE, operator::monitor, [Admin, NoScript, Loading, Stale], "",
            answer: Answer::Varying;
        "SLOWLOG GET", -2, NONE, operator::slowlog_get, [Admin, Loading, Stale], "[count]",
            cost: Cost::Survey, answer: Answer::Varying;
        "SLOWLOG HELP", 2, NONE, introspection::help, [Loading, Stale], "",
            answer: Answer::Varying;
        "SLOWLOG LEN", 2, NONE, operator::slowlog_len, [Admin, Loading, Stale], "",
            answer: Answer::Varying;
        "SLOWLOG RESET", 2, NONE, operator::slowlog_reset, [Admin, Loading, Stale], "",
            is_portable: false;
        "SWAPDB", 3, NONE, database::swapdb, [Write, Fast], "database database",
            is_portable: false;
        "TIME", 1, NONE, server::time, [Loading, Stale, Fast], "",
            answer: Answer::Varying;
    }
};
