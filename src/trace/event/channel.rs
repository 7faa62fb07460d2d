//! What pub/sub's events carry. The events themselves are a client's.

use serde::Serialize;

use super::ClientId;
use crate::trace::Label;

/// An event names so many channels, or ways to a subscriber, and counts the others.
const MOST_NAMED: usize = 16;

/// What a client can subscribe to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Topic {
    Pattern,
    Channel,
    /// A channel that belongs to one slot of a cluster. No pattern matches it.
    Shard,
}

impl Topic {
    pub const ALL: [Self; 3] = [Self::Pattern, Self::Channel, Self::Shard];
}

/// Some channels or patterns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Names {
    pub topic: Topic,
    pub first: Vec<Label>,
    pub count: u32,
}

impl Names {
    pub fn new(topic: Topic) -> Self {
        Self { topic, first: Vec::new(), count: 0 }
    }

    pub fn add(&mut self, name: &[u8]) {
        self.count += 1;
        if self.first.len() < MOST_NAMED {
            self.first.push(Label::new(name));
        }
    }
}

/// One message, and who gets it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Publication {
    pub topic: Topic,
    pub channel: Label,
    pub text: Label,
    /// `None` for a keyspace notification, which Redis itself sends.
    pub sender: Option<ClientId>,
    /// Those of the first copies.
    pub routes: Vec<Route>,
    /// How many clients subscribe to the channel by its name.
    pub direct: u32,
    pub copies: u32,
}

/// How one copy of a message reaches a client.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Route {
    pub pattern: Option<Label>,
    pub client: ClientId,
}

impl Publication {
    /// The clients of the routes, each once.
    pub fn hearers(&self) -> Vec<ClientId> {
        let mut clients = Vec::new();
        for route in &self.routes {
            if !clients.contains(&route.client) {
                clients.push(route.client);
            }
        }
        clients
    }

    pub fn copies_for(&self, client: ClientId) -> usize {
        self.routes.iter().filter(|route| route.client == client).count()
    }

    pub fn add_route(&mut self, pattern: Option<&[u8]>, client: ClientId) {
        if self.routes.len() < MOST_NAMED {
            self.routes.push(Route { pattern: pattern.map(Label::new), client });
        }
    }
}
