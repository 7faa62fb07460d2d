//! What happens to a client rather than to a key: transactions, watching, waiting and listening.

use serde::{Deserialize, Serialize};

use super::{Names, Publication};
use crate::trace::Label;

/// As CLIENT ID gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClientId(pub u32);

impl ClientId {
    /// The one that speaks when no other is named.
    pub const FIRST: Self = Self(1);
}

impl Default for ClientId {
    fn default() -> Self {
        Self::FIRST
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClientEvent {
    pub client: ClientId,
    pub did: ClientDid,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum ClientDid {
    Watch {
        key: Label,
    },
    /// A key that it watches has changed.
    Spoil {
        key: Label,
    },
    Begin,
    Queue {
        count: u32,
    },
    /// EXEC runs the queued command at `index`.
    Run {
        index: u32,
        count: u32,
    },
    Abandon {
        why: Abandoned,
    },
    /// `ahead` clients were waiting for its first key already.
    Block {
        key: Option<Label>,
        millis: Option<i64>,
        ahead: u32,
    },
    Wake {
        key: Label,
    },
    TimeOut,
    Subscribe(Names),
    /// Only those that it had subscribed to.
    Unsubscribe(Names),
    /// PUBSUB has found that these have subscribers.
    Survey(Names),
    /// The channel is looked up. The steps up to `Deliver` are about the same message.
    Publish(Box<Publication>),
    /// It has no `hearers` unless it matches.
    TryPattern {
        pattern: Label,
        hearers: u32,
    },
    Deliver,
    Monitor,
    Killed {
        by: ClientId,
    },
    SeeSlowLog {
        count: u32,
        threshold: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Abandoned {
    Discarded,
    WatchedKeyChanged,
    CommandRefused,
}
