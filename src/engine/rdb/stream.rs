//! A stream: its nodes, its totals, and then its groups. Each version of Redis has added to the form.
//!
//! | Form | From Redis | Adds |
//! |---|---|---|
//! | 15 | 5 | |
//! | 19 | 7.0 | The totals from which a group's lag is worked out |
//! | 21 | 7.2 | When each consumer last got an entry |
//! | 26 | 8.6 | What XADD remembers to refuse repeats, which zscope does not keep |
//! | 27 | 8.8 | The entries that XNACK has given back |

use std::rc::Rc;

use super::wire::{Reader, Writer};
use super::{Damage, form};
use crate::structures::Bytes;
use crate::structures::stream::{Consumer, Group, Pending, Stream};
use crate::trace::EntryId;

const ID_BYTES: u64 = 16;
/// For a time or a count that is not known.
const UNKNOWN: i64 = -1;
/// How long XADD remembers by default, in seconds, and how many ids.
const REPEAT_LIMITS: [u64; 2] = [100, 100];

fn known(number: i64) -> Option<i64> {
    (number != UNKNOWN).then_some(number)
}

fn id_of(bytes: &[u8]) -> Result<EntryId, Damage> {
    Ok(EntryId::from_number(u128::from_be_bytes(bytes.try_into().or(Err(Damage::Stream))?)))
}

fn require(holds: bool) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(Damage::Stream) }
}

impl Reader<'_> {
    pub fn stream(&mut self, form: u8) -> Result<Stream, Damage> {
        let mut stream = Stream::default();
        for _ in 0..self.number()? {
            let first_id = id_of(&self.string()?)?;
            stream.adopt_node(first_id, self.block(false)?).ok_or(Damage::Stream)?;
        }
        // It is now the id of the last record, even if that one is deleted.
        let last_record = stream.last_id;
        stream.entries_added = self.number()?;
        stream.last_id = self.id()?;
        require(stream.entries_added == u64::from(stream.len()) && last_record <= stream.last_id)?;
        if form >= form::STREAM_WITH_TOTALS {
            // The oldest id, which the nodes give too.
            self.id()?;
            stream.max_deleted_id = self.id()?;
            stream.entries_added = self.number()?;
        }

        let oldest = stream.oldest_id();
        for _ in 0..self.number()? {
            let mut group = self.group(form)?;
            if form < form::STREAM_WITH_TOTALS {
                group.entries_read = stream.added_up_to(group.cursor, oldest);
            }
            require(stream.groups.last().is_none_or(|last| last.name < group.name))?;
            stream.groups.push(Rc::new(group));
        }
        if form >= form::STREAM_WITH_REPEATS {
            self.skip_repeats()?;
        }
        Ok(stream)
    }

    fn id(&mut self) -> Result<EntryId, Damage> {
        Ok(EntryId { millis: self.number()?, sequence: self.number()? })
    }

    fn group(&mut self, form: u8) -> Result<Group, Damage> {
        let mut group = Group { name: self.string()?, cursor: self.id()?, ..Group::default() };
        if form >= form::STREAM_WITH_TOTALS {
            group.entries_read = known(self.number()? as i64);
        }
        for _ in 0..self.number()? {
            let id = id_of(self.take(ID_BYTES)?)?;
            require(group.pending.back().is_none_or(|last| last.id < id))?;
            let delivered_at = self.time()?;
            let deliveries = self.number()? as i64;
            group.pending.push_back(Pending { id, delivered_at, deliveries, ..Pending::default() });
        }
        for _ in 0..self.number()? {
            let name = self.string()?;
            require(group.consumers.last().is_none_or(|last| last.name < name))?;
            let seen_at = self.time()?;
            let active_at = if form >= form::STREAM_WITH_ACTIVITY { self.time()? } else { seen_at };
            self.holdings(&mut group, Some(&name))?;
            group.consumers.push(Consumer { name, seen_at, active_at: known(active_at) });
        }
        if form >= form::STREAM {
            self.holdings(&mut group, None)?;
        }
        require(group.turns == group.pending.len() as u64)?;
        Ok(group)
    }

    /// The pending entries that a consumer holds, or that no one does. Each is in exactly one such list.
    fn holdings(&mut self, group: &mut Group, consumer: Option<&Bytes>) -> Result<(), Damage> {
        for _ in 0..self.number()? {
            let id = id_of(self.take(ID_BYTES)?)?;
            require(group.pending(id).is_some_and(|pending| pending.turn == 0))?;
            let place = group.place_from(id);
            group.turns += 1;
            group.pending[place].consumer = consumer.cloned();
            group.pending[place].turn = group.turns;
        }
        Ok(())
    }

    /// Two limits, each producer's names for its entries, and two counts.
    fn skip_repeats(&mut self) -> Result<(), Damage> {
        _ = [self.number()?, self.number()?];
        for _ in 0..self.number()? {
            self.string()?;
            for _ in 0..self.number()? {
                self.string()?;
                self.id()?;
            }
        }
        _ = [self.number()?, self.number()?];
        Ok(())
    }
}

impl Writer {
    pub fn stream(&mut self, stream: &Stream) {
        self.bytes.push(form::STREAM);
        self.number(stream.nodes().len() as u64);
        for node in stream.nodes() {
            self.string(&node.first_id.number().to_be_bytes());
            self.string(node.pack.as_bytes());
        }
        self.number(stream.len().into());
        for id in [stream.last_id, stream.oldest_id(), stream.max_deleted_id] {
            self.id(id);
        }
        self.number(stream.entries_added);
        self.number(stream.groups.len() as u64);
        for group in &stream.groups {
            self.group(group);
        }
        // No producer, no entry that one has added, and no repeat.
        for number in REPEAT_LIMITS.into_iter().chain([0; 3]) {
            self.number(number);
        }
    }

    fn id(&mut self, id: EntryId) {
        self.number(id.millis);
        self.number(id.sequence);
    }

    fn group(&mut self, group: &Group) {
        self.string(&group.name);
        self.id(group.cursor);
        self.number(group.entries_read.unwrap_or(UNKNOWN) as u64);
        self.number(group.pending.len() as u64);
        for pending in &group.pending {
            self.bytes.extend(pending.id.number().to_be_bytes());
            self.time(pending.delivered_at);
            self.number(pending.deliveries as u64);
        }
        self.number(group.consumers.len() as u64);
        for (consumer, held) in group.consumers.iter().zip(group.holdings()) {
            self.string(&consumer.name);
            self.time(consumer.seen_at);
            self.time(consumer.active_at.unwrap_or(UNKNOWN));
            self.holdings(&held);
        }
        let mut given_back: Vec<&Pending> =
            group.pending.iter().filter(|pending| pending.consumer.is_none()).collect();
        given_back.sort_unstable_by_key(|pending| pending.turn);
        self.holdings(&given_back);
    }

    fn holdings(&mut self, held: &[&Pending]) {
        self.number(held.len() as u64);
        for pending in held {
            self.bytes.extend(pending.id.number().to_be_bytes());
        }
    }
}
