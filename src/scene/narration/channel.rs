//! Sentences on subscribers and messages, and on an operator's commands.

use crate::scene::Narration;
use crate::scene::text::{clip, grouped, show};
use crate::trace::{ClientDid as Did, ClientId, Label, Names, Publication, Topic};
use crate::words::{Phrase, phrase};

/// A sentence names so many channels or clients, and counts the others.
const MOST_NAMED: usize = 3;
/// The channels of notifications have long names.
const QUOTED_EMS: f32 = 22.0;

/// The lines of the pseudocode.
#[derive(Clone, Copy)]
enum Line {
    Subscribe,
    LookUp,
    TryPattern,
    Deliver,
    Unsubscribe,
}

fn at(line: Line, sentence: Phrase) -> Narration {
    Narration::new(sentence, "code.pubsub", line as usize)
}

fn quote(label: &Label) -> String {
    clip(&show(label), QUOTED_EMS)
}

pub fn narrate(ClientId(client): ClientId, did: &Did) -> Narration {
    match did {
        Did::Subscribe(names) => {
            let sentence = match names.topic {
                Topic::Channel => "channel.subscribe",
                Topic::Pattern => "channel.subscribe_pattern",
                Topic::Shard => "channel.subscribe_shard",
            };
            at(Line::Subscribe, phrase!(sentence, client, names = listed(names), count = names.count))
        }
        Did::Unsubscribe(Names { count: 0, .. }) => {
            at(Line::Unsubscribe, phrase!("channel.not_subscribed", client))
        }
        Did::Unsubscribe(names) => {
            at(Line::Unsubscribe, phrase!("channel.unsubscribe", client, names = listed(names)))
        }
        Did::Survey(Names { count: 0, .. }) => Narration::plain(phrase!("channel.survey_none")),
        Did::Survey(names) => Narration::plain(phrase!("channel.survey", names = listed(names))),
        Did::Publish(message) => at(
            Line::LookUp,
            phrase!("channel.look_up", channel = quote(&message.channel), count = message.direct),
        ),
        Did::TryPattern { pattern, hearers } => {
            let sentence = if *hearers == 0 { "channel.no_match" } else { "channel.match" };
            at(Line::TryPattern, phrase!(sentence, pattern = quote(pattern), count = hearers))
        }
        Did::Monitor => Narration::plain(phrase!("operator.monitor", client)),
        Did::Killed { by } => Narration::plain(phrase!("operator.killed", client, by = by.0)),
        Did::SeeSlowLog { count, threshold: ..0 } => Narration::plain(phrase!("operator.log_off", count)),
        Did::SeeSlowLog { count, threshold } => {
            Narration::plain(phrase!("operator.slow_log", count, threshold = grouped(*threshold as u64)))
        }
        _ => at(Line::Deliver, phrase!("channel.deliver")),
    }
}

/// All that becomes of one message.
pub fn publication(message: &Publication) -> Phrase {
    let channel = quote(&message.channel);
    let text = quote(&message.text);
    let sending = match message.sender {
        Some(ClientId(client)) => phrase!("channel.publishes", client, text, channel),
        None => phrase!("channel.notifies", text, channel),
    };
    let clients = message.hearers();
    let hearing = match (&clients[..], message.routes.first().and_then(|route| route.pattern.as_ref())) {
        ([], _) => phrase!("channel.unheard"),
        ([client], Some(pattern)) if message.copies == 1 => {
            phrase!("channel.heard_by_pattern", client = client.0, pattern = quote(pattern))
        }
        ([client], _) if message.copies == 1 => phrase!("channel.heard_by_one", client = client.0),
        _ if clients.len() < message.routes.len() => {
            phrase!("channel.heard_twice", copies = grouped(message.copies))
        }
        _ => phrase!("channel.heard_by_many", copies = grouped(message.copies)),
    };
    phrase!("data.then", first = sending, second = hearing)
}

fn listed(names: &Names) -> Phrase {
    let mut first =
        names.first.iter().take(MOST_NAMED).map(|name| phrase!("data.names", names = quote(name)));
    let mut list = first.next().unwrap_or(phrase!("data.names", names = ""));
    for next in first {
        list = phrase!("channel.list", list, next);
    }
    match names.count.saturating_sub(MOST_NAMED as u32) {
        0 => list,
        others => phrase!("data.names_and_more", names = list, count = grouped(others)),
    }
}
