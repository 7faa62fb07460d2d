//! Where the members that a command has gathered go: into its reply, or into a new sorted set.

use super::Outcome;
use crate::engine::Reply;
use crate::engine::context::Context;
use crate::engine::value::{Scored, ZSet};
use crate::trace::Removal;

/// One flat array, in which each member is followed by its score if `with_scores`.
pub fn reply(pairs: Vec<Scored>, with_scores: bool) -> Reply {
    let per_member = if with_scores { 2 } else { 1 };
    let mut replies = Vec::with_capacity(pairs.len() * per_member);
    for (member, score) in pairs {
        replies.push(Reply::Bulk(member));
        if with_scores {
            replies.push(Reply::score(score));
        }
    }
    Reply::Array(replies)
}

/// What is known of a result before it is stored. It picks the encoding that the new key starts in;
/// a listpack that turns out too small is converted on the way.
#[derive(Default)]
pub struct SizeHint {
    pub members: u32,
    /// The bytes of the longest member.
    pub longest: u32,
}

impl SizeHint {
    pub fn exact(pairs: &[Scored]) -> Self {
        let longest = pairs.iter().map(|(member, _)| member.len()).max().unwrap_or(0);
        Self { members: pairs.len() as u32, longest: longest as u32 }
    }
}

/// Replaces whatever `key` held. An empty result leaves no key.
pub fn store(cx: &mut Context, key: &[u8], pairs: &[Scored], hint: SizeHint) -> Outcome {
    cx.delete(key, Removal::Replaced);
    if pairs.is_empty() {
        return Ok(Reply::Int(0));
    }
    cx.create_if_missing(key, |limits| ZSet::expecting(hint.members, hint.longest, limits));
    cx.edit(key, |zset: &mut ZSet, env| {
        for (member, score) in pairs {
            env.store(member, |env| zset.insert_new(member, *score, env));
        }
    })?;
    Ok(Reply::count(pairs.len()))
}
