//! Adding, deleting and trimming. The choices match Redis's, so that the nodes hold the same bytes.

use super::{Node, Stream};
use crate::structures::listpack::Listpack;
use crate::trace::data::Several;
use crate::trace::{EntryId, Focus, Full, NodeId, StreamEvent as Did, Tracer};

/// `stream-node-max-entries` and `stream-node-max-bytes`. 0 stands for no limit.
#[derive(Clone, Copy)]
pub struct NodeLimits {
    pub entries: u32,
    pub bytes: u32,
}

#[derive(Clone, Copy)]
pub enum Threshold {
    MaxLen(u32),
    MinId(EntryId),
}

/// What a deletion does about the groups that have yet to deliver an entry, or to see it acknowledged.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum References {
    /// The entry goes, and its id stays pending.
    #[default]
    Keep,
    /// The entry goes, and so do its pending ids.
    Delete,
    /// The entry stays.
    Respect,
}

#[derive(Clone, Copy)]
pub struct Trim {
    pub threshold: Threshold,
    /// `~`: only whole nodes go.
    pub is_approximate: bool,
    /// No node is started that would take the count past this. 0 stands for no limit.
    pub limit: u32,
    pub references: References,
}

#[derive(Default)]
pub struct Trimmed {
    pub count: u32,
    /// The first of them, if anyone is watching.
    pub ids: Vec<EntryId>,
}

impl Stream {
    /// `id` must be above [`Self::last_id`]. `words` are fields, each followed by its value.
    pub fn append(&mut self, id: EntryId, words: &[&[u8]], limits: NodeLimits, trace: Tracer) {
        let full = self.nodes.back().and_then(|last| limits.reached_by(last, words));
        if self.nodes.is_empty() || full.is_some() {
            let node = Node::new(self.next_node_id(), id, words);
            trace.within(node.id).change(|| Did::Attach { node: node.image(&Focus::default()), after: full });
            self.nodes.push_back(node);
        }
        if let Some(last) = self.nodes.back_mut() {
            last.append(id, words, trace.within(last.id));
        }
        self.len += 1;
        self.last_id = id;
        self.entries_added = self.entries_added.wrapping_add(1);
    }

    /// Takes a listpack from a dump as the last node. `None` if it is no node, or is out of order.
    pub fn adopt_node(&mut self, first_id: EntryId, pack: Listpack) -> Option<()> {
        if !self.nodes.is_empty() && self.last_id >= first_id {
            return None;
        }
        let node = Node::checked(self.next_node_id(), first_id, pack)?;
        for record in node.records() {
            if record.id < first_id || record.id <= self.last_id {
                return None;
            }
            self.last_id = record.id;
        }
        self.len = self.len.checked_add(node.live)?;
        self.nodes.push_back(node);
        Some(())
    }

    fn next_node_id(&mut self) -> NodeId {
        self.nodes_made = self.nodes_made.wrapping_add(1);
        NodeId::from_index(self.nodes_made)
    }

    /// Whether there was such an entry.
    pub fn delete(&mut self, id: EntryId, trace: Tracer) -> bool {
        let place = self.place_for(id);
        let Some(node) = self.nodes.get_mut(place) else { return false };
        let trace = trace.within(node.id);
        trace.look(|| Did::Locate { first_id: node.first_id });
        let Some(record) = node.find(id) else { return false };
        node.report_walk_to(&record, false, trace);
        if node.live == 1 {
            self.detach(place, trace);
        } else {
            node.mark_deleted(&[record], trace);
            self.len -= 1;
        }
        self.max_deleted_id = self.max_deleted_id.max(id);
        true
    }

    /// Sees to the groups before an entry is deleted. Whether it may be.
    pub fn let_go(&mut self, id: EntryId, references: References) -> bool {
        match references {
            References::Keep => true,
            References::Respect => {
                self.groups.iter().all(|group| id <= group.cursor && group.pending(id).is_none())
            }
            References::Delete => {
                for place in 0..self.groups.len() {
                    if self.groups[place].pending(id).is_some() {
                        self.group_mut(place).acknowledge(id);
                    }
                }
                true
            }
        }
    }

    /// Takes entries off the old end.
    pub fn trim(&mut self, trim: Trim, trace: Tracer) -> Trimmed {
        let mut trimmed = Trimmed::default();
        let mut place = 0;
        while let Some(node) = self.nodes.get(place) {
            let trace = trace.within(node.id);
            let is_all_old = match trim.threshold {
                Threshold::MaxLen(len) if self.len <= len => break,
                Threshold::MaxLen(len) => self.len - node.live >= len,
                Threshold::MinId(id) => node.records().last().is_none_or(|newest| newest.id < id),
            };
            if trim.limit > 0 && trimmed.count + node.live > trim.limit {
                break;
            }
            // If the groups do not matter, a node can go without a look inside.
            let goes_by_node = trim.references == References::Keep;
            if goes_by_node && is_all_old {
                trimmed.add(
                    node.live,
                    &mut node.records().filter(|record| !record.is_deleted()).map(|record| record.id),
                    trace,
                );
                self.detach(place, trace);
            } else if goes_by_node && trim.is_approximate {
                trace.look(|| Did::Spare { first_id: node.first_id });
                break;
            } else {
                let has_gone = self.trim_inside(place, trim, is_all_old, &mut trimmed, trace);
                if !is_all_old {
                    break;
                }
                place += usize::from(!has_gone);
            }
        }
        trimmed
    }

    /// Goes through one node entry by entry. Whether the node has gone.
    fn trim_inside(
        &mut self,
        place: usize,
        trim: Trim,
        is_all_old: bool,
        trimmed: &mut Trimmed,
        trace: Tracer,
    ) -> bool {
        let node = self.nodes[place].clone();
        let mut doomed = Vec::new();
        for record in node.records() {
            let is_enough = match trim.threshold {
                Threshold::MaxLen(len) => self.len - doomed.len() as u32 <= len,
                Threshold::MinId(id) => record.id >= id,
            };
            if is_enough {
                break;
            }
            if !record.is_deleted() && self.let_go(record.id, trim.references) {
                doomed.push(record);
            }
        }
        let count = doomed.len() as u32;
        let is_emptied = is_all_old && count == node.live;
        // The copy would make the write below copy the listpack.
        drop(node);
        trimmed.add(count, &mut doomed.iter().map(|record| record.id), trace);
        if is_emptied {
            self.detach(place, trace);
        } else if count > 0 {
            self.nodes[place].mark_deleted(&doomed, trace);
            self.len -= count;
        }
        is_emptied
    }

    fn detach(&mut self, place: usize, trace: Tracer) {
        let Some(node) = self.nodes.remove(place) else { return };
        self.len -= node.live;
        trace.change(|| Did::Detach { first_id: node.first_id, live: node.live });
    }
}

impl NodeLimits {
    /// Bytes go by the raw lengths of the new entry's words, as in Redis.
    fn reached_by(self, node: &Node, words: &[&[u8]]) -> Option<Full> {
        let added: usize = words.iter().map(|word| word.len()).sum();
        if self.bytes > 0 && node.pack.as_bytes().len() + added >= self.bytes as usize {
            Some(Full::Bytes(self.bytes))
        } else if self.entries > 0 && node.live + node.deleted >= self.entries {
            Some(Full::Entries(self.entries))
        } else {
            None
        }
    }
}

impl Trimmed {
    fn add(&mut self, count: u32, ids: &mut dyn Iterator<Item = EntryId>, trace: Tracer) {
        self.count += count;
        if trace.is_on() {
            self.ids.extend(ids.take(Several::MOST_ITEMS - self.ids.len()));
        }
    }
}
