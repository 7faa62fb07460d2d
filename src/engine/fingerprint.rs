//! A hash of all that later commands could tell, so that a search can see that it has been here before.

use std::hash::Hash as _;

use xxhash_rust::xxh3::Xxh3Default;

use super::Engine;
use super::value::{Value, stream};

impl Engine {
    /// Towers, statistics and the script cache are left out. It is not the same on every machine.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        let draw = self.sampling.clone().below(u32::MAX);
        (self.now, self.limits.0, draw, self.script_random).hash(&mut hasher);
        for (number, keyspace) in
            self.databases.iter().enumerate().filter(|(_, keyspace)| keyspace.key_count() > 0)
        {
            (number, keyspace.key_count()).hash(&mut hasher);
            for slot in keyspace.iter() {
                let value = &slot.value;
                (&slot.key[..], slot.expires_at, value.kind().name(), value.encoding(), value.len())
                    .hash(&mut hasher);
                if let Value::Stream(stream) = &**value {
                    stream::hash_state(stream, &mut hasher);
                }
                for element in value.elements() {
                    (&element.name[..], element.value.as_deref(), element.deadline).hash(&mut hasher);
                }
            }
        }
        for (id, client) in self.clients.iter() {
            let transaction = client.transaction.as_ref().map(|open| (&open.queue, open.is_doomed));
            (id.0, client.database, transaction, client.spoiled_by.is_some(), client.watched.len())
                .hash(&mut hasher);
            (client.subscriptions, client.is_monitor, client.protocol).hash(&mut hasher);
            for address in &client.watched {
                address.hash(&mut hasher);
            }
        }
        hasher.digest128()
    }
}
