//! A consumer group: how far it has read, and which entries its consumers have yet to acknowledge.
//!
//! Each entry after the cursor goes to one consumer. It is then *pending* until it is acknowledged, so
//! that another consumer can claim it if the first one dies.

use std::collections::VecDeque;

use crate::structures::Bytes;
use crate::trace::EntryId;

#[derive(Clone, Debug, Default, Hash)]
pub struct Group {
    pub name: Bytes,
    /// The last id that was delivered.
    pub cursor: EntryId,
    /// How many entries the stream had ever had at the cursor. Deletions can make that unknown.
    pub entries_read: Option<i64>,
    /// By id. They come at the back, and are mostly acknowledged near the front.
    pub pending: VecDeque<Pending>,
    /// By name.
    pub consumers: Vec<Consumer>,
    /// How often an entry has been handed out or given back.
    pub turns: u64,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Pending {
    pub id: EntryId,
    /// `None` once XNACK has given it back.
    pub consumer: Option<Bytes>,
    /// In Unix milliseconds.
    pub delivered_at: i64,
    pub deliveries: i64,
    /// Orders the deliveries of one millisecond.
    pub turn: u64,
}

#[derive(Clone, Debug, Hash)]
pub struct Consumer {
    pub name: Bytes,
    /// When it last asked for entries, and when it last got any.
    pub seen_at: i64,
    pub active_at: Option<i64>,
}

impl Pending {
    pub fn is_held_by(&self, consumer: &[u8]) -> bool {
        self.consumer.as_deref() == Some(consumer)
    }

    /// One that was given back may be claimed at once.
    pub fn has_idled(&self, millis: i64, now: i64) -> bool {
        self.consumer.is_none() || millis <= 0 || now.saturating_sub(self.delivered_at) >= millis
    }
}

impl Group {
    /// The place of the first pending entry with this id or a higher one.
    pub fn place_from(&self, id: EntryId) -> usize {
        self.pending.partition_point(|pending| pending.id < id)
    }

    pub fn pending(&self, id: EntryId) -> Option<&Pending> {
        self.pending.get(self.place_from(id)).filter(|pending| pending.id == id)
    }

    /// Makes an entry pending for a consumer, or for no one, whoever had it.
    pub fn assign(&mut self, id: EntryId, consumer: Option<&[u8]>, delivered_at: i64, deliveries: i64) {
        self.turns += 1;
        let consumer = consumer.map(Bytes::from);
        let new = Pending { id, consumer, delivered_at, deliveries, turn: self.turns };
        let place = self.place_from(id);
        match self.pending.get_mut(place) {
            Some(old) if old.id == id => *old = new,
            _ => self.pending.insert(place, new),
        }
    }

    /// Whether the entry was pending.
    pub fn acknowledge(&mut self, id: EntryId) -> bool {
        self.pending(id).is_some() && self.pending.remove(self.place_from(id)).is_some()
    }

    /// Where a consumer is or, as the error, where it would go.
    pub fn place_of_consumer(&self, name: &[u8]) -> Result<usize, usize> {
        self.consumers.binary_search_by(|consumer| consumer.name[..].cmp(name))
    }

    /// Notes that a consumer has asked for entries. It exists from its first use.
    pub fn meet(&mut self, name: &[u8], now: i64) -> &mut Consumer {
        let place = self.place_of_consumer(name).unwrap_or_else(|place| {
            self.consumers.insert(place, Consumer { name: name.into(), seen_at: now, active_at: None });
            place
        });
        self.consumers[place].seen_at = now;
        &mut self.consumers[place]
    }

    /// Each consumer's pending entries, in the order of [`Self::consumers`].
    pub fn holdings(&self) -> Vec<Vec<&Pending>> {
        let mut holdings = vec![Vec::new(); self.consumers.len()];
        for pending in &self.pending {
            if let Some(Ok(place)) = pending.consumer.as_ref().map(|name| self.place_of_consumer(name)) {
                holdings[place].push(pending);
            }
        }
        holdings
    }
}
