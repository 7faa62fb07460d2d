//! How far a group has read, as a count of entries.
//!
//! Counting would mean walking the stream, so it is worked out from the stream's totals. That fails
//! where entries have been deleted from the middle, and XINFO then gives nil.

use super::{Group, Stream};
use crate::trace::EntryId;

impl Stream {
    /// Moves a group's cursor to the entry that it has just delivered. `oldest` is [`Self::oldest_id`].
    pub fn advance(&mut self, group: usize, id: EntryId, oldest: EntryId) {
        let Group { cursor, entries_read, .. } = *self.groups[group];
        let entries_read = match entries_read {
            Some(count) if cursor >= oldest && !self.has_holes_from(cursor) => Some(count.wrapping_add(1)),
            _ => self.added_up_to(id, oldest),
        };
        let group = self.group_mut(group);
        group.cursor = id;
        group.entries_read = entries_read;
    }

    /// How many entries the group has yet to deliver, if that is known.
    pub fn lag(&self, group: &Group) -> Option<i64> {
        let oldest = self.oldest_id();
        if self.is_empty() || (group.cursor < oldest && self.max_deleted_id < oldest) {
            return Some(self.len.into());
        }
        let read = match group.entries_read {
            Some(count) if !self.has_holes_from(group.cursor) => count,
            _ => self.added_up_to(group.cursor, oldest)?,
        };
        Some((self.entries_added as i64).wrapping_sub(read))
    }

    fn has_holes_from(&self, id: EntryId) -> bool {
        self.max_deleted_id != EntryId::MIN && id <= self.max_deleted_id
    }

    /// How many entries were ever added up to this id. The totals tell that only at the two ends.
    pub fn added_up_to(&self, id: EntryId, oldest: EntryId) -> Option<i64> {
        let added = self.entries_added as i64;
        if id != EntryId::MIN && id < self.max_deleted_id {
            None
        } else if id == self.last_id {
            Some(added)
        } else if id <= oldest && self.max_deleted_id < oldest {
            Some(added.wrapping_sub(self.len.into()).wrapping_add((id == oldest).into()))
        } else {
            None
        }
    }
}
