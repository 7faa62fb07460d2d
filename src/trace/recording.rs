use serde::Serialize;

use super::{Event, Folded, NodeId, View};

/// All that is needed to draw one command, forwards and backwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    pub keys: Vec<KeyRecord>,
    pub events: Vec<Logged>,
    /// Steps past the cap. While it is 0, the events lead all the way to the after-views.
    pub skipped: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyRecord {
    pub name: Vec<u8>,
    pub before: Option<View>,
    pub after: Option<View>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Logged {
    /// An index into [`Recording::keys`].
    pub key: u16,
    /// The quicklist node that a listpack event happened in.
    pub node: Option<NodeId>,
    /// Otherwise it happens together with the next step.
    pub is_step: bool,
    pub event: Event,
}

impl Recording {
    /// Where the `nth` step stands among the events.
    pub fn step_index(&self, nth: usize) -> Option<usize> {
        let mut steps = self.events.iter().enumerate().filter(|(_, logged)| logged.is_step);
        steps.nth(nth).map(|(index, _)| index)
    }

    /// A key as it stood after the first `events` events.
    pub fn fold(&self, key: u16, events: usize) -> Folded {
        let own = self.events[..events].iter().filter(|logged| logged.key == key);
        Folded::new(self.keys[usize::from(key)].before.clone(), own)
    }
}
