//! Replays events onto an image. It copies what the events say and decides nothing itself.
//!
//! An image of a large value lacks most of its parts, so an event about a missing part is passed over.

use std::collections::BTreeMap;

use super::*;

/// A key part-way through a recording.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folded {
    pub view: Option<View>,
    /// The old encoding, while a conversion lasts.
    pub source: Option<Image>,
    /// How many of the old encoding's elements are in the new one.
    pub carried: u32,
}

impl Folded {
    pub fn new<'a>(before: Option<View>, events: impl Iterator<Item = &'a Logged>) -> Self {
        let mut folded = Self { view: before, ..Self::default() };
        for logged in events {
            match &logged.event {
                Event::Key(event) => folded.apply(event),
                _ => {
                    if let Some(view) = &mut folded.view {
                        view.image.apply(logged);
                    }
                }
            }
        }
        folded
    }

    fn apply(&mut self, event: &KeyEvent) {
        match event {
            KeyEvent::Create { view, .. } | KeyEvent::Assign { view, .. } => self.view = Some(view.clone()),
            KeyEvent::Drop { .. } => self.view = None,
            KeyEvent::Convert { to, .. } => {
                let Some(view) = &mut self.view else { return };
                self.source = Some(std::mem::replace(&mut view.image, to.clone()));
                self.carried = 0;
            }
            KeyEvent::Carry { .. } => self.carried += 1,
            KeyEvent::Converted { .. } => self.source = None,
            KeyEvent::Rewrap { to, .. } => {
                let Some(view) = &mut self.view else { return };
                view.image = to.clone();
            }
            _ => {}
        }
    }
}

impl Image {
    /// Hands an event to the part of the image that it is about.
    fn apply(&mut self, logged: &Logged) {
        match (self, &logged.event) {
            (Self::Listpack(pack) | Self::TimedListpack(pack), Event::Listpack(event)) => pack.apply(event),
            (Self::Intset(set), Event::Intset(event)) => set.apply(event),
            (Self::Hashtable(dict) | Self::Skiplist { dict, .. }, Event::Dict(event)) => dict.apply(event),
            (Self::Skiplist { list, .. }, Event::Skiplist(event)) => {
                list.apply(event);
            }
            (Self::Quicklist(list), Event::Quicklist(event)) => list.apply(event),
            (Self::Quicklist(list), Event::Listpack(event)) => {
                list.edit_node(logged.node, |pack| pack.apply(event))
            }
            (Self::Stream(stream), Event::Stream(event)) => stream.apply(logged.node, event),
            (Self::Text(text), Event::Text(event)) => text.apply(event),
            (Self::Sketch(sketch), Event::Sketch(event)) => sketch.apply(event),
            _ => {}
        }
    }
}

impl PackImage {
    fn apply(&mut self, event: &PackEvent) {
        match *event {
            PackEvent::Open { index, bytes, .. } => {
                self.resize_gap(index, 0, bytes);
                self.gap = Some(PackGap { index, bytes });
            }
            PackEvent::Write { index, ref entry } => {
                self.gap = match self.gap {
                    Some(gap) if gap.bytes > entry.size() => {
                        Some(PackGap { index: index + 1, bytes: gap.bytes - entry.size() })
                    }
                    _ => None,
                };
                self.entries.insert(index, entry.clone());
            }
            PackEvent::Erase { index, count, bytes, .. } => {
                self.entries.remove(index, count);
                self.gap = Some(PackGap { index, bytes });
            }
            PackEvent::Close { index, bytes, .. } => {
                self.resize_gap(index, bytes, 0);
                self.gap = None;
            }
            PackEvent::Refit { index, from, to, .. } => {
                self.resize_gap(index, from, to);
                self.gap = Some(PackGap { index, bytes: to });
            }
            PackEvent::Overwrite { index, ref entry } => {
                self.entries.remove(index, 1);
                self.entries.insert(index, entry.clone());
            }
            PackEvent::Header { bytes, count } => {
                self.header_bytes = bytes;
                self.header_count = count;
            }
            _ => {}
        }
    }

    /// Moves all from entry `index` on, as the gap before it goes from `from` bytes to `to`.
    fn resize_gap(&mut self, index: u32, from: u32, to: u32) {
        for entry in self.entries.tail_mut(index) {
            entry.offset = entry.offset + to - from;
        }
        self.end = self.end + to - from;
    }
}

impl IntsetImage {
    fn apply(&mut self, event: &IntsetEvent) {
        match *event {
            IntsetEvent::Widen { to, .. } => self.width = to,
            IntsetEvent::Insert { index, value, .. } => self.values.insert(index, value),
            IntsetEvent::Remove { index, .. } => {
                self.values.remove(index, 1);
            }
            _ => {}
        }
    }
}

impl DictImage {
    fn apply(&mut self, event: &DictEvent) {
        match *event {
            DictEvent::Insert { ref member, bucket } => {
                self.push_front(bucket, DictEntry::bare(member.clone()))
            }
            DictEvent::Assign { ref entry, bucket, depth } => {
                if let Some(chain) = self.chain_mut(bucket)
                    && let Some(old) = chain.get_mut(depth as usize)
                {
                    *old = entry.clone();
                }
            }
            DictEvent::Remove { bucket, depth, .. } => {
                self.take(bucket, depth as usize);
            }
            DictEvent::Resize { to, used, .. } => {
                if used == 0 {
                    self.tables.clear();
                }
                self.tables.push(TableImage { size: to, used: 0, chains: BTreeMap::new() });
            }
            DictEvent::Migrate { from, ref to } => {
                for &bucket in to {
                    if let Some(member) = self.take(from, 0) {
                        self.push_front(bucket, member);
                    }
                }
            }
            DictEvent::Advance { rehash_index } => self.rehash_index = rehash_index,
            DictEvent::Rehashed { size } => {
                self.tables.retain(|table| table.size == size);
                self.rehash_index = 0;
            }
            DictEvent::Probe { .. } | DictEvent::Read { .. } => {}
        }
    }

    fn table_of(&mut self, bucket: Bucket) -> Option<&mut TableImage> {
        self.tables.iter_mut().find(|table| table.size == bucket.table_size)
    }

    fn chain_mut(&mut self, bucket: Bucket) -> Option<&mut Vec<DictEntry>> {
        self.table_of(bucket)?.chains.get_mut(&bucket.index)
    }

    fn push_front(&mut self, bucket: Bucket, member: DictEntry) {
        if let Some(table) = self.table_of(bucket) {
            table.chains.entry(bucket.index).or_default().insert(0, member);
            table.used += 1;
        }
    }

    fn take(&mut self, bucket: Bucket, depth: usize) -> Option<DictEntry> {
        let table = self.table_of(bucket)?;
        let chain = table.chains.get_mut(&bucket.index)?;
        if depth >= chain.len() {
            return None;
        }
        let member = chain.remove(depth);
        table.used -= 1;
        Some(member)
    }
}

impl SkiplistImage {
    /// `None` if the image lacks a tower that the event is about.
    fn apply(&mut self, event: &SkiplistEvent) -> Option<()> {
        match *event {
            SkiplistEvent::Raise { levels, span } => {
                let to_nil = Some(Link { next: None, span });
                self.tower_mut(NodeId::HEAD)?.links.resize(levels.into(), to_nil);
            }
            SkiplistEvent::Lower { levels } => {
                self.tower_mut(NodeId::HEAD)?.links.truncate(levels.into());
            }
            SkiplistEvent::Place { node, ref member, score, height, after } => {
                let (position, _) = self.towers.find(|tower| tower.id == after)?;
                let links = vec![None; height.into()];
                let tower = Tower { id: node, member: member.clone(), score, backward: None, links };
                self.towers.insert(position + 1, tower);
                self.lifted = None;
            }
            SkiplistEvent::Link { level, previous, span, node, onward } => {
                *self.link_mut(previous, level)? = Some(Link { next: Some(node), span });
                *self.link_mut(node, level)? = Some(onward);
            }
            SkiplistEvent::Unlink { level, previous, node, onward } => {
                *self.link_mut(previous, level)? = Some(onward);
                *self.link_mut(node, level)? = None;
            }
            SkiplistEvent::Respan { level, at, span, .. } => {
                self.link_mut(at, level)?.as_mut()?.span = span;
            }
            SkiplistEvent::Backward { node: Some(node), to } => self.tower_mut(node)?.backward = to,
            SkiplistEvent::Backward { node: None, to } => self.tail = to,
            SkiplistEvent::Rescore { node, score } => self.tower_mut(node)?.score = score,
            SkiplistEvent::Free { node, .. } => {
                self.take(node);
            }
            SkiplistEvent::Lift { node, score } => {
                self.lifted = Some(Tower { score, ..self.take(node)? });
            }
            _ => {}
        }
        Some(())
    }

    fn tower_mut(&mut self, id: NodeId) -> Option<&mut Tower> {
        self.towers.find_mut(|tower| tower.id == id)
    }

    fn link_mut(&mut self, id: NodeId, level: u8) -> Option<&mut Option<Link>> {
        self.tower_mut(id)?.links.get_mut(usize::from(level))
    }

    fn take(&mut self, id: NodeId) -> Option<Tower> {
        let (position, _) = self.towers.find(|tower| tower.id == id)?;
        self.towers.remove(position, 1).pop()
    }
}

impl QuicklistImage {
    fn apply(&mut self, event: &QuicklistEvent) {
        match *event {
            QuicklistEvent::Attach { ref node, after, .. } => {
                let Some(position) = self.position_after(after) else { return };
                self.elements += node.pack.entries.len;
                self.nodes.insert(position, node.clone());
            }
            QuicklistEvent::Detach { node: id } => {
                let Some((position, node)) = self.nodes.find(|node| node.id == id) else { return };
                self.elements -= node.pack.entries.len;
                self.nodes.remove(position, 1);
            }
            QuicklistEvent::Refill { node, ref pack } => {
                self.edit_node(Some(node), |old| *old = pack.clone());
            }
            QuicklistEvent::Skip { .. } | QuicklistEvent::Merged { .. } => {}
        }
    }

    /// The position behind a node, or the head's if none is named.
    fn position_after(&self, id: Option<NodeId>) -> Option<u32> {
        let Some(id) = id else { return Some(0) };
        let (position, _) = self.nodes.find(|node| node.id == id)?;
        Some(position + 1)
    }

    /// Edits a node's listpack, and keeps the list's count of elements in step.
    fn edit_node(&mut self, id: Option<NodeId>, edit: impl FnOnce(&mut PackImage)) {
        if let Some(node) = self.nodes.find_mut(|node| Some(node.id) == id) {
            self.elements -= node.pack.entries.len;
            edit(&mut node.pack);
            self.elements += node.pack.entries.len;
        }
    }
}

impl TextImage {
    fn apply(&mut self, event: &TextEvent) {
        match *event {
            TextEvent::Resize { from, to, form, .. } => {
                self.bytes.len = to;
                self.form = form;
                // Of the new zeros, keep only as many as an image of the new string would.
                for &position in Focus::default().bytes(to).range(from..) {
                    self.bytes.known.push((position, 0));
                }
            }
            TextEvent::Write { start, ref bytes } => {
                self.bytes.overwrite(start, bytes.len, bytes.head.iter().copied())
            }
            _ => {}
        }
    }
}

impl SketchImage {
    fn apply(&mut self, event: &SketchEvent) {
        match *event {
            SketchEvent::Raise { register, to, .. } => {
                Registers::make_mut(&mut self.registers)[register as usize] = to
            }
            SketchEvent::Resize { bytes } => self.bytes = bytes,
            SketchEvent::Densify { bytes, .. } => {
                self.is_dense = true;
                self.bytes = bytes;
            }
            _ => {}
        }
    }
}
