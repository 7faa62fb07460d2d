use crate::scene::Narration;
use crate::scene::text::{quote, seconds};
use crate::trace::{Abandoned, ClientDid as Did, ClientEvent, ClientId};
use crate::words::phrase;

pub fn narrate(ClientEvent { client, did }: &ClientEvent) -> Narration {
    let client = client.0;
    let transaction = |sentence, line| Narration::new(sentence, "code.transaction", line);
    let blocking = |sentence, line| Narration::new(sentence, "code.blocking", line);
    match did {
        Did::Watch { key } => transaction(phrase!("client.watch", client, key = quote(key)), 0),
        Did::Spoil { key } => transaction(phrase!("client.spoil", client, key = quote(key)), 1),
        Did::Begin => transaction(phrase!("client.begin", client), 2),
        Did::Queue { count } => transaction(phrase!("client.queue", client, count), 3),
        Did::Run { index, count } => transaction(phrase!("client.run", number = index + 1, count), 5),
        Did::Abandon { why: Abandoned::WatchedKeyChanged } => transaction(phrase!("client.spoiled"), 4),
        Did::Abandon { why: Abandoned::CommandRefused } => transaction(phrase!("client.doomed"), 4),
        Did::Abandon { why: Abandoned::Discarded } => transaction(phrase!("client.discard", client), 6),
        Did::Block { key, millis, ahead } => {
            let limit = millis.map_or(phrase!("client.no_limit"), |millis| {
                phrase!("client.limit", seconds = seconds(millis))
            });
            let sentence = match (key, ahead) {
                (None, _) => "client.block_replicas",
                (_, 0) => "client.block",
                _ => "client.block_behind",
            };
            blocking(
                phrase!(sentence, client, key = key.as_ref().map(quote).unwrap_or_default(), ahead, limit),
                1,
            )
        }
        Did::Wake { key } => blocking(phrase!("client.wake", client, key = quote(key)), 3),
        Did::TimeOut => blocking(phrase!("client.time_out", client), 5),
        _ => super::channel::narrate(ClientId(client), did),
    }
}
