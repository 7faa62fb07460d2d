//! Who has subscribed to what, and how a message reaches them. Redis keeps no message: it hands each to
//! the clients that listen at that moment, and forgets it.

use super::clients::{Client, Clients};
use super::commands::{self, Command, Flag, resp3, wire_name};
use super::context::Context;
use super::effort::ELEMENT_FUEL;
use super::{Argv, Engine, Error, Protocol, Reply, glob};
use crate::structures::Bytes;
use crate::trace::{ClientDid, ClientId, Label, Publication, Topic};

/// The work of handing one client a message, beside copying its bytes.
pub(super) const DELIVERY_FUEL: u64 = 4 * ELEMENT_FUEL;

/// A message, or the confirmation of a SUBSCRIBE or an UNSUBSCRIBE. `kind` is its first word.
pub(super) fn frame(kind: &str, mut parts: Vec<Reply>) -> Reply {
    parts.insert(0, Reply::bulk(kind));
    Reply::Array(parts)
}

impl Engine {
    /// What clients have been sent without asking, in order: messages, MONITOR's lines, and the
    /// confirmations after the first of a SUBSCRIBE. Each comes after the reply to the request that caused it.
    pub fn take_pushed(&mut self) -> Vec<(ClientId, Reply)> {
        std::mem::take(&mut self.clients.pushed)
    }

    /// Whether the client would be refused this command because it subscribes or monitors.
    pub fn is_too_busy_listening(&self, id: ClientId, argv: &Argv) -> bool {
        let Some(client) = self.clients.get(id) else { return false };
        commands::find(argv).is_some_and(|command| client.objection_to(command).is_some())
    }
}

impl Client {
    pub fn is_subscribed(&self) -> bool {
        self.subscriptions != [0; Topic::ALL.len()]
    }

    /// RESP2 cannot tell a message from a reply, so a client that subscribes can do little else.
    pub fn only_listens(&self) -> bool {
        self.is_subscribed() && self.protocol == Protocol::Resp2
    }

    /// Why it may not send this command, while it subscribes or monitors.
    pub(super) fn objection_to(&self, command: &Command) -> Option<Error> {
        if self.only_listens() && !command.suits_subscriber {
            return Some(Error::Other(format!(
                "Can't execute '{}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context",
                wire_name(command.name)
            )));
        }
        let is_about_data = || {
            command.has(Flag::Write)
                || command.has(Flag::ReadOnly)
                || command.runs_script()
                || command.publishes()
        };
        // Redis takes a monitor for a kind of replica.
        (self.is_monitor && is_about_data())
            .then_some(Error::Fixed("Replica can't interact with the keyspace"))
    }
}

impl Clients {
    /// The one way in which a client gets something that is not the reply to a request.
    pub(super) fn push(&mut self, id: ClientId, mut frame: Reply) {
        if self.get(id).is_some_and(|client| client.protocol == Protocol::Resp3) {
            resp3::push(&[], &mut frame);
            resp3::unite_nils(&mut frame);
        }
        self.pushed.push((id, frame));
    }

    /// In the order in which they subscribed.
    pub fn subscribers(&self, topic: Topic, name: &[u8]) -> &[ClientId] {
        self.subscribers.at(&(topic as u8, name.into()))
    }

    /// The channels or the patterns that have subscribers, by name.
    pub fn topics(&self, topic: Topic) -> Vec<(&Bytes, &[ClientId])> {
        let mut found = Vec::new();
        // Patterns come first, so a PUBLISH does not go through the channels.
        for ((own, name), ids) in self.subscribers.0.iter().take_while(|((own, _), _)| *own <= topic as u8) {
            if *own == topic as u8 {
                found.push((name, &ids[..]));
            }
        }
        found
    }

    pub(super) fn subscriptions_of(&self, id: ClientId, topic: Topic) -> Vec<Bytes> {
        let mut names = Vec::new();
        if self.get(id).is_some_and(|client| client.subscriptions[topic as usize] > 0) {
            for (name, ids) in self.topics(topic) {
                if ids.contains(&id) {
                    names.push(name.clone());
                }
            }
        }
        names
    }

    pub(super) fn subscribe(&mut self, id: ClientId, topic: Topic, name: &[u8]) {
        if let Some(client) = self.all.get_mut(&id)
            && self.subscribers.join(&(topic as u8, name.into()), id)
        {
            client.subscriptions[topic as usize] += 1;
        }
    }

    /// Whether it had subscribed.
    pub(super) fn unsubscribe(&mut self, id: ClientId, topic: Topic, name: &[u8]) -> bool {
        let had_subscribed = self.subscribers(topic, name).contains(&id);
        if had_subscribed && let Some(client) = self.all.get_mut(&id) {
            client.subscriptions[topic as usize] -= 1;
            self.subscribers.leave(&(topic as u8, name.into()), id);
        }
        had_subscribed
    }

    /// Ends its subscriptions and its MONITOR.
    pub(super) fn stop_listening(&mut self, id: ClientId) {
        for topic in Topic::ALL {
            for name in self.subscriptions_of(id, topic) {
                self.unsubscribe(id, topic, &name);
            }
        }
        self.monitors.retain(|monitor| *monitor != id);
        if let Some(client) = self.all.get_mut(&id) {
            client.is_monitor = false;
        }
    }
}

pub struct Message<'a> {
    /// A channel or a shard channel.
    pub topic: Topic,
    pub channel: &'a [u8],
    pub text: &'a [u8],
    /// Redis itself sends it, about a key.
    pub is_notification: bool,
}

/// A pattern that has subscribers, held against a message's channel.
struct Tried {
    pattern: Bytes,
    /// None unless it matches.
    hearers: Vec<ClientId>,
}

impl Context<'_> {
    /// Returns how many copies were delivered. A client gets one for each of its subscriptions that fits.
    pub fn publish(&mut self, message: &Message) -> Result<usize, Error> {
        let Message { topic, channel, text, .. } = *message;
        let direct = self.engine.clients.subscribers(topic, channel).to_vec();
        let tried = if topic == Topic::Shard { Vec::new() } else { self.try_patterns(channel) };

        let mut copies = direct.len();
        let mut bytes = 0;
        for Tried { pattern, hearers } in &tried {
            copies += hearers.len();
            bytes += hearers.len() as u64 * pattern.len() as u64;
        }
        bytes += copies as u64 * (channel.len() as u64 + text.len() as u64);
        self.effort.spend(bytes + copies as u64 * DELIVERY_FUEL + tried.len() as u64 * ELEMENT_FUEL)?;
        // Every write would have these steps otherwise.
        if copies > 0 || !message.is_notification {
            self.report(message, direct.len(), &tried, copies);
        }

        let kind = if topic == Topic::Shard { "smessage" } else { "message" };
        for id in direct {
            self.engine.clients.push(id, frame(kind, vec![Reply::bulk(channel), Reply::bulk(text)]));
        }
        for Tried { pattern, hearers } in tried {
            for id in hearers {
                let parts = vec![Reply::bulk(&pattern), Reply::bulk(channel), Reply::bulk(text)];
                self.engine.clients.push(id, frame("pmessage", parts));
            }
        }
        Ok(copies)
    }

    /// Patterns cannot be looked up, so every message is held against each of them.
    fn try_patterns(&self, channel: &[u8]) -> Vec<Tried> {
        let mut tried = Vec::new();
        for (pattern, ids) in self.engine.clients.topics(Topic::Pattern) {
            let hearers =
                if glob::matches_channel(pattern, channel, &self.effort) { ids.to_vec() } else { Vec::new() };
            tried.push(Tried { pattern: pattern.clone(), hearers });
        }
        tried
    }

    fn report(&self, message: &Message, direct: usize, tried: &[Tried], copies: usize) {
        if !self.keyless_tracer().is_on() {
            return;
        }
        let mut publication = Publication {
            topic: message.topic,
            channel: Label::new(message.channel),
            text: Label::new(message.text),
            sender: if message.is_notification { None } else { Some(self.client) },
            routes: Vec::new(),
            direct: direct as u32,
            copies: copies as u32,
        };
        for id in self.engine.clients.subscribers(message.topic, message.channel) {
            publication.add_route(None, *id);
        }
        for Tried { pattern, hearers } in tried {
            for id in hearers {
                publication.add_route(Some(pattern), *id);
            }
        }
        self.tell(|| ClientDid::Publish(Box::new(publication)));
        for Tried { pattern, hearers } in tried {
            self.tell(|| ClientDid::TryPattern {
                pattern: Label::new(pattern),
                hearers: hearers.len() as u32,
            });
        }
        self.tell(|| ClientDid::Deliver);
    }
}
