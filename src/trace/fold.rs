//! Replays events onto an image. It copies what the events say and decides nothing itself.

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
        events.for_each(|logged| folded.apply(logged));
        folded
    }

    fn apply(&mut self, logged: &Logged) {
        match (&logged.event, self.view.as_mut().map(|view| &mut view.image)) {
            (Event::Key(KeyEvent::Create { view, .. } | KeyEvent::Assign { view, .. }), _) => {
                self.view = Some(view.clone())
            }
            (Event::Key(KeyEvent::Drop { .. }), _) => self.view = None,
            (Event::Key(KeyEvent::Convert { to, .. }), Some(image)) => {
                self.source = Some(std::mem::replace(image, to.clone()));
                self.carried = 0;
            }
            (Event::Key(KeyEvent::Rewrap { to, .. }), Some(image)) => *image = to.clone(),
            (Event::Key(KeyEvent::Carry { .. }), _) => self.carried += 1,
            (Event::Key(KeyEvent::Converted { .. }), _) => self.source = None,
            (Event::Listpack(event), Some(Image::Listpack(pack) | Image::TimedListpack(pack))) => {
                pack.apply(event)
            }
            (Event::Text(event), Some(Image::Text(text))) => text.apply(event),
            (Event::Sketch(event), Some(Image::Sketch(sketch))) => sketch.apply(event),
            (Event::Listpack(event), Some(Image::Quicklist(list))) => {
                list.edit_node(logged.node, |pack| pack.apply(event));
            }
            (Event::Intset(event), Some(Image::Intset(set))) => set.apply(event),
            (Event::Dict(event), Some(Image::Hashtable(dict) | Image::Skiplist { dict, .. })) => {
                dict.apply(event);
            }
            (Event::Skiplist(event), Some(Image::Skiplist { list, .. })) => {
                list.apply(event);
            }
            (Event::Quicklist(event), Some(Image::Quicklist(list))) => {
                list.apply(event);
            }
            _ => {}
        }
    }
}

impl PackImage {
    fn apply(&mut self, event: &PackEvent) {
        match *event {
            PackEvent::Open { index, bytes, .. } => {
                self.entries.tail_mut(index).for_each(|entry| entry.offset += bytes);
                self.end += bytes;
                self.gap = Some(PackGap { index, bytes });
            }
            PackEvent::Write { index, ref entry } => {
                let left = self.gap.map_or(0, |gap| gap.bytes - entry.size());
                self.gap = (left > 0).then_some(PackGap { index: index + 1, bytes: left });
                self.entries.insert(index, entry.clone());
            }
            PackEvent::Erase { index, count, bytes, .. } => {
                self.entries.remove(index, count);
                self.gap = Some(PackGap { index, bytes });
            }
            PackEvent::Close { index, bytes, .. } => {
                self.entries.tail_mut(index).for_each(|entry| entry.offset -= bytes);
                self.end -= bytes;
                self.gap = None;
            }
            PackEvent::Refit { index, from, to, .. } => {
                self.entries.tail_mut(index).for_each(|entry| entry.offset = entry.offset + to - from);
                self.end = self.end + to - from;
                self.gap = Some(PackGap { index, bytes: to });
            }
            PackEvent::Overwrite { index, ref entry } => {
                self.entries.remove(index, 1);
                self.entries.insert(index, entry.clone());
            }
            PackEvent::Header { bytes, count } => {
                (self.header_bytes, self.header_count) = (bytes, count);
            }
            _ => {}
        }
    }
}

impl IntsetImage {
    fn apply(&mut self, event: &IntsetEvent) {
        match *event {
            IntsetEvent::Widen { to, .. } => self.width = to,
            IntsetEvent::Insert { index, value, .. } => self.values.insert(index, value),
            IntsetEvent::Remove { index, .. } => drop(self.values.remove(index, 1)),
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
                let chain = self.table_of(bucket).and_then(|table| table.chains.get_mut(&bucket.index));
                if let Some(old) = chain.and_then(|chain| chain.get_mut(depth as usize)) {
                    *old = entry.clone();
                }
            }
            DictEvent::Remove { bucket, depth, .. } => drop(self.take(bucket, depth as usize)),
            DictEvent::Resize { to, used, .. } => {
                if used == 0 {
                    self.tables.clear();
                }
                self.tables.push(TableImage { size: to, used: 0, chains: Default::default() });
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

    fn push_front(&mut self, bucket: Bucket, member: DictEntry) {
        if let Some(table) = self.table_of(bucket) {
            table.chains.entry(bucket.index).or_default().insert(0, member);
            table.used += 1;
        }
    }

    fn take(&mut self, bucket: Bucket, depth: usize) -> Option<DictEntry> {
        let table = self.table_of(bucket)?;
        let chain = table.chains.get_mut(&bucket.index).filter(|chain| depth < chain.len())?;
        let member = chain.remove(depth);
        table.used -= 1;
        Some(member)
    }
}

impl SkiplistImage {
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
                let (member, links) = (member.clone(), vec![None; height.into()]);
                let tower = Tower { id: node, member, score, backward: None, links };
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
            SkiplistEvent::Free { node, .. } => drop(self.take(node)),
            SkiplistEvent::Lift { node, score } => {
                self.lifted = Some(Tower { score, ..self.take(node)? });
            }
            _ => {}
        }
        Some(())
    }

    fn tower_mut(&mut self, id: NodeId) -> Option<&mut Tower> {
        self.towers.tail_mut(0).find(|tower| tower.id == id)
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
    fn apply(&mut self, event: &QuicklistEvent) -> Option<()> {
        match *event {
            QuicklistEvent::Attach { ref node, after, .. } => {
                let position = match after {
                    Some(after) => self.nodes.find(|node| node.id == after)?.0 + 1,
                    None => 0,
                };
                self.elements += node.pack.entries.len;
                self.nodes.insert(position, node.clone());
            }
            QuicklistEvent::Detach { node: id } => {
                let (position, node) = self.nodes.find(|node| node.id == id)?;
                self.elements -= node.pack.entries.len;
                self.nodes.remove(position, 1);
            }
            QuicklistEvent::Refill { node, ref pack } => {
                self.edit_node(Some(node), |old| *old = pack.clone());
            }
            QuicklistEvent::Skip { .. } | QuicklistEvent::Merged { .. } => {}
        }
        Some(())
    }

    fn edit_node(&mut self, id: Option<NodeId>, edit: impl FnOnce(&mut PackImage)) {
        if let Some(node) = self.nodes.tail_mut(0).find(|node| Some(node.id) == id) {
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
                (self.bytes.len, self.form) = (to, form);
                let new = Focus::default().bytes(to).into_iter().filter(|position| *position >= from);
                self.bytes.known.extend(new.map(|position| (position, 0)));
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
            SketchEvent::Densify { bytes, .. } => (self.is_dense, self.bytes) = (true, bytes),
            _ => {}
        }
    }
}
