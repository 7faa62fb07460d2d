//! Subscribing and publishing. Channels belong to no database. The delivery is in `engine::channels`.

use super::{Args, Outcome};
use crate::engine::channels::{Message, frame};
use crate::engine::context::{Context, Via};
use crate::engine::{Error, Reply, glob};
use crate::trace::{ClientDid, Names, Topic};

pub fn subscribe(cx: &mut Context, args: Args) -> Outcome {
    join(cx, Topic::Channel, args)
}

pub fn psubscribe(cx: &mut Context, args: Args) -> Outcome {
    join(cx, Topic::Pattern, args)
}

pub fn ssubscribe(cx: &mut Context, args: Args) -> Outcome {
    if cx.via == Via::Transaction {
        return Err(Error::Fixed("SSUBSCRIBE isn't allowed for a DENY BLOCKING client"));
    }
    join(cx, Topic::Shard, args)
}

pub fn unsubscribe(cx: &mut Context, args: Args) -> Outcome {
    leave(cx, Topic::Channel, args)
}

pub fn punsubscribe(cx: &mut Context, args: Args) -> Outcome {
    leave(cx, Topic::Pattern, args)
}

pub fn sunsubscribe(cx: &mut Context, args: Args) -> Outcome {
    leave(cx, Topic::Shard, args)
}

fn join(cx: &mut Context, topic: Topic, names: Args) -> Outcome {
    let mut confirmations = Vec::new();
    let mut joined = Names::new(topic);
    for name in names {
        cx.engine.clients.subscribe(cx.client, topic, name);
        joined.add(name);
        confirmations.push(confirmation(cx, topic, Reply::bulk(name)));
    }
    cx.tell(|| ClientDid::Subscribe(joined));
    Ok(confirm(cx, topic, confirmations))
}

/// With no names, it leaves all of that kind.
fn leave(cx: &mut Context, topic: Topic, names: Args) -> Outcome {
    let all =
        if names.is_empty() { cx.engine.clients.subscriptions_of(cx.client, topic) } else { Vec::new() };
    let mut confirmations = Vec::new();
    let mut left = Names::new(topic);
    for name in names.iter().copied().chain(all.iter().map(|name| &name[..])) {
        if cx.engine.clients.unsubscribe(cx.client, topic, name) {
            left.add(name);
        }
        confirmations.push(confirmation(cx, topic, Reply::bulk(name)));
    }
    cx.tell(|| ClientDid::Unsubscribe(left));
    Ok(confirm(cx, topic, confirmations))
}

/// It ends with the number of the client's subscriptions. Those to shard channels are counted apart.
fn confirmation(cx: &mut Context, topic: Topic, name: Reply) -> Reply {
    let [patterns, channels, shards] = cx.client_mut().subscriptions;
    let count = if topic == Topic::Shard { shards } else { patterns + channels };
    frame(&cx.command.to_ascii_lowercase(), vec![name, Reply::count(count)])
}

/// Each name has a confirmation of its own. The first is the reply, and the others follow it.
fn confirm(cx: &mut Context, topic: Topic, confirmations: Vec<Reply>) -> Reply {
    let mut confirmations = confirmations.into_iter();
    let Some(first) = confirmations.next() else { return confirmation(cx, topic, Reply::Nil) };
    for other in confirmations {
        cx.engine.clients.push(cx.client, other);
    }
    first
}

pub fn publish(cx: &mut Context, args: Args) -> Outcome {
    send(cx, Topic::Channel, args)
}

pub fn spublish(cx: &mut Context, args: Args) -> Outcome {
    send(cx, Topic::Shard, args)
}

fn send(cx: &mut Context, topic: Topic, args: Args) -> Outcome {
    cx.publish(&Message { topic, channel: args[0], text: args[1], is_notification: false }).map(Reply::count)
}

pub fn channels(cx: &mut Context, args: Args) -> Outcome {
    list(cx, Topic::Channel, args)
}

pub fn shardchannels(cx: &mut Context, args: Args) -> Outcome {
    list(cx, Topic::Shard, args)
}

fn list(cx: &Context, topic: Topic, args: Args) -> Outcome {
    if args.len() > 1 {
        return Err(Error::AboutCommand(
            "unknown subcommand or wrong number of arguments for '{}'. Try PUBSUB HELP.",
        ));
    }
    let mut found = Names::new(topic);
    let mut replies = Vec::new();
    for (name, _) in cx.engine.clients.topics(topic) {
        if args.iter().all(|pattern| glob::matches_channel(pattern, name, &cx.effort)) {
            found.add(name);
            replies.push(Reply::bulk(name));
        }
    }
    cx.tell(|| ClientDid::Survey(found));
    Ok(Reply::Array(replies))
}

pub fn numsub(cx: &mut Context, args: Args) -> Outcome {
    count_subscribers(cx, Topic::Channel, args)
}

pub fn shardnumsub(cx: &mut Context, args: Args) -> Outcome {
    count_subscribers(cx, Topic::Shard, args)
}

fn count_subscribers(cx: &Context, topic: Topic, names: Args) -> Outcome {
    let mut found = Names::new(topic);
    let mut replies = Vec::new();
    for name in names {
        let count = cx.engine.clients.subscribers(topic, name).len();
        if count > 0 {
            found.add(name);
        }
        replies.extend([Reply::bulk(name), Reply::count(count)]);
    }
    cx.tell(|| ClientDid::Survey(found));
    Ok(Reply::Array(replies))
}

pub fn numpat(cx: &mut Context, _: Args) -> Outcome {
    let mut found = Names::new(Topic::Pattern);
    for (pattern, _) in cx.engine.clients.topics(Topic::Pattern) {
        found.add(pattern);
    }
    let count = found.count;
    cx.tell(|| ClientDid::Survey(found));
    Ok(Reply::count(count))
}
