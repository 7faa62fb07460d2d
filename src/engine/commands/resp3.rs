//! What a reply becomes for a client that has sent `HELLO 3`.
//!
//! RESP2 has only strings, integers and arrays, so a client must know that HGETALL's array is really
//! a map, and ZSCORE's string a number. RESP3 says so in the reply. Handlers know nothing of this:
//! they answer in RESP2, and the command's row names the function here that adds the types.

use super::args::is;
use super::{Args, Command};
use crate::engine::{Reply, Type};

impl Command {
    /// `argv` is the whole request.
    pub(in crate::engine) fn in_resp3(&self, argv: Args, mut reply: Reply) -> Reply {
        (self.resp3)(&argv[self.words()..], &mut reply);
        // Each of EXEC's items has been through here, if its client spoke RESP3 at the time.
        if self.name != "EXEC" || reply == Reply::NilArray {
            unite_nils(&mut reply);
        }
        reply
    }
}

/// RESP3 has one null, where RESP2 has two nils.
pub fn unite_nils(reply: &mut Reply) {
    if matches!(reply, Reply::Nil | Reply::NilArray) {
        *reply = Reply::Nil.typed(Type::Null);
    }
    for item in items(reply) {
        unite_nils(item);
    }
}

fn items(reply: &mut Reply) -> &mut [Reply] {
    match reply {
        Reply::Array(items) => items,
        Reply::Typed(_, inner) => items(inner),
        _ => &mut [],
    }
}

/// An error, a nil or a count stays what it is.
fn mark(reply: &mut Reply, kind: Type) {
    let fits = match kind {
        Type::Map | Type::Set | Type::Push => matches!(reply, Reply::Array(_)),
        _ => matches!(reply, Reply::Bulk(_)),
    };
    if fits {
        *reply = std::mem::replace(reply, Reply::Nil).typed(kind);
    }
}

fn has(args: Args, keyword: &str) -> bool {
    args.iter().any(|arg| is(arg, keyword))
}

/// `a 1 b 2` becomes `(a 1) (b 2)`.
fn pair_up(reply: &mut Reply) {
    if let Reply::Array(items) = reply {
        let mut flat = std::mem::take(items).into_iter();
        while let (Some(first), Some(second)) = (flat.next(), flat.next()) {
            items.push(Reply::Array(vec![first, second]));
        }
    }
}

pub fn map(_: Args, reply: &mut Reply) {
    mark(reply, Type::Map);
}

pub fn set(_: Args, reply: &mut Reply) {
    mark(reply, Type::Set);
}

pub fn push(_: Args, reply: &mut Reply) {
    mark(reply, Type::Push);
}

pub fn text(_: Args, reply: &mut Reply) {
    mark(reply, Type::Verbatim(*b"txt"));
}

/// Every string in it is a number: ZSCORE, ZMSCORE, GEOPOS.
pub fn doubles(_: Args, reply: &mut Reply) {
    mark(reply, Type::Double);
    for item in items(reply) {
        doubles(&[], item);
    }
}

/// Its last item is a score: BZPOPMIN.
pub fn ends_in_score(_: Args, reply: &mut Reply) {
    if let Some(score) = items(reply).last_mut() {
        mark(score, Type::Double);
    }
}

/// Members and scores take turns.
fn scored_pairs(reply: &mut Reply) {
    pair_up(reply);
    for pair in items(reply) {
        ends_in_score(&[], pair);
    }
}

/// `key min max [option ...]`
pub fn range(args: Args, reply: &mut Reply) {
    if has(&args[3..], "WITHSCORES") {
        scored_pairs(reply);
    }
}

/// `numkeys key... [option ...]`. A key may be named WITHSCORES too.
pub fn combination(args: Args, reply: &mut Reply) {
    let key_count = super::args::integer(args[0]).map_or(0, super::args::clamp) as usize;
    if has(args[1..].get(key_count..).unwrap_or_default(), "WITHSCORES") {
        scored_pairs(reply);
    }
}

/// `key [count]`
pub fn popped(args: Args, reply: &mut Reply) {
    if args.len() > 1 { scored_pairs(reply) } else { ends_in_score(args, reply) }
}

/// The key, then the pairs: ZMPOP.
pub fn popped_from_key(args: Args, reply: &mut Reply) {
    if let [_, pairs] = items(reply) {
        for pair in items(pairs) {
            ends_in_score(args, pair);
        }
    }
}

/// `key [count [WITHSCORES]]`
pub fn random_members(args: Args, reply: &mut Reply) {
    if args.len() == 3 {
        scored_pairs(reply);
    }
}

/// `key [count [WITHVALUES]]`
pub fn random_fields(args: Args, reply: &mut Reply) {
    if args.len() == 3 {
        pair_up(reply);
    }
}

/// The coordinates come last, and are the only array in a place. Its distance stays a string.
pub fn places(args: Args, reply: &mut Reply) {
    for place in items(reply) {
        if let [.., coordinates @ Reply::Array(_)] = items(place) {
            doubles(args, coordinates);
        }
    }
}

/// Pairs of a key and its entries become one map: XREAD.
pub fn by_key(_: Args, reply: &mut Reply) {
    if let Reply::Array(pairs) = reply {
        for pair in std::mem::take(pairs) {
            if let Reply::Array(pair) = pair {
                pairs.extend(pair);
            }
        }
    }
    mark(reply, Type::Map);
}

pub fn maps(_: Args, reply: &mut Reply) {
    for item in items(reply) {
        mark(item, Type::Map);
    }
}

/// XINFO STREAM. With FULL it ends with the groups, and each of those with its consumers.
pub fn stream(args: Args, reply: &mut Reply) {
    mark(reply, Type::Map);
    if let ([_key, _full, ..], [.., groups]) = (args, items(reply)) {
        maps(args, groups);
        for group in items(groups) {
            if let [.., consumers] = items(group) {
                maps(args, consumers);
            }
        }
    }
}

/// COMMAND INFO: the flags, and all that follows the keys' places, are sets.
pub fn commands(_: Args, reply: &mut Reply) {
    for command in items(reply) {
        if let [_, _, flags, _, _, _, categories, tips, key_specifications, subcommands] = items(command) {
            for part in [flags, categories, tips, key_specifications] {
                mark(part, Type::Set);
            }
            commands(&[], subcommands);
            if subcommands.items().is_empty() {
                mark(subcommands, Type::Set);
            }
        }
    }
}
