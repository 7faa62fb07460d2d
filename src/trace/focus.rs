//! Which parts of a large value its images must show.
//!
//! A recording cannot hold a million members, and does not need to. Once a command has run, its
//! events say which nodes, buckets and positions it touched, and the images hold only those.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bucket, DictImage, Event, Image, IntsetEvent, KeyEvent, Logged, NodeId, PackEvent};

/// Entries are shown in blocks of so many, which keeps pairs and triples together.
const ENTRIES_PER_BLOCK: u32 = 6;
const BYTES_PER_BLOCK: u32 = 32;
const WHOLE_STRING_UP_TO: u32 = 256;

#[derive(Debug, Default)]
pub struct Focus {
    /// Show exactly these parts. Otherwise a structure adds its ends, or all of itself if small.
    pub exact: bool,
    pub nodes: BTreeSet<NodeId>,
    pub buckets: BTreeSet<Bucket>,
    /// Positions in a listpack, an intset or a string, by the quicklist node that holds it, if any.
    positions: BTreeMap<Option<NodeId>, Vec<u32>>,
}

impl Focus {
    /// The parts of the value as it was before `events` that they go on to touch.
    pub fn touched_by<'a>(events: impl Iterator<Item = &'a Logged>) -> Self {
        let mut focus = Self::default();
        let mut shifts: BTreeMap<Option<NodeId>, Shifts> = BTreeMap::new();
        for &Logged { node, ref event, .. } in events {
            focus.nodes.extend(node);
            match event {
                // From here on the events are about another value.
                Event::Key(
                    KeyEvent::Create { .. }
                    | KeyEvent::Assign { .. }
                    | KeyEvent::Drop { .. }
                    | KeyEvent::Convert { .. }
                    | KeyEvent::Rewrap { .. },
                ) => break,
                Event::Listpack(event) => {
                    let touched = shifts.entry(node).or_default().follow_listpack(event);
                    focus.add_positions(node, touched);
                }
                Event::Intset(event) => {
                    let touched = shifts.entry(node).or_default().follow_intset(event);
                    focus.add_positions(node, touched);
                }
                // A record keeps its place in its node for life.
                Event::Stream(event) => focus.add_positions(node, event.index()),
                Event::Text(event) => {
                    if let Some(bytes) = event.bytes() {
                        focus.add_positions(None, [bytes.start, bytes.end.saturating_sub(1)]);
                    }
                }
                other => {
                    focus.nodes.extend(other.nodes());
                    focus.buckets.extend(other.buckets());
                }
            }
        }
        focus
    }

    /// Exactly the parts that `image` shows, to look at them again in the real value.
    pub fn shown_in(image: &Image) -> Self {
        let mut focus = Self { exact: true, ..Self::default() };
        match image {
            Image::Listpack(pack) | Image::TimedListpack(pack) => {
                focus.add_positions(None, pack.entries.positions())
            }
            Image::Text(text) => focus.add_positions(None, text.bytes.positions()),
            Image::Sketch(_) => {}
            Image::Intset(set) => focus.add_positions(None, set.values.positions()),
            Image::Hashtable(dict) => focus.add_buckets(dict),
            Image::Skiplist { list, dict } => {
                focus.nodes.extend(list.towers.items().map(|tower| tower.id));
                focus.add_buckets(dict);
            }
            Image::Stream(stream) => {
                for node in stream.nodes.items() {
                    focus.nodes.insert(node.id);
                    focus.add_positions(Some(node.id), node.records.positions());
                }
            }
            Image::Quicklist(list) => {
                for node in list.nodes.items() {
                    focus.nodes.insert(node.id);
                    focus.add_positions(Some(node.id), node.pack.entries.positions());
                }
            }
        }
        focus
    }

    /// The entries to show of a listpack or an intset that has `len` of them.
    pub fn window(&self, node: Option<NodeId>, len: u32, whole_up_to: u32) -> BTreeSet<u32> {
        self.positions_to_show(node, len, whole_up_to, ENTRIES_PER_BLOCK)
    }

    /// The bytes to show of a string that has `len` of them.
    pub fn bytes(&self, len: u32) -> BTreeSet<u32> {
        self.positions_to_show(None, len, WHOLE_STRING_UP_TO, BYTES_PER_BLOCK)
    }

    /// All of a short sequence. Of a long one, the blocks that hold its ends and the touched places,
    /// and the block on each side of those.
    fn positions_to_show(
        &self,
        node: Option<NodeId>,
        len: u32,
        whole_up_to: u32,
        block_len: u32,
    ) -> BTreeSet<u32> {
        let touched = self.positions.get(&node).into_iter().flatten().copied();
        if self.exact {
            return touched.filter(|&position| position < len).collect();
        }
        if len <= whole_up_to {
            return (0..len).collect();
        }
        let mut shown = BTreeSet::new();
        for position in touched.chain([0, len - 1]) {
            let block = position / block_len;
            let start = block.saturating_sub(1) * block_len;
            let end = (block + 2) * block_len;
            shown.extend(start..end.min(len));
        }
        shown
    }

    fn add_positions(&mut self, node: Option<NodeId>, positions: impl IntoIterator<Item = u32>) {
        self.positions.entry(node).or_default().extend(positions);
    }

    fn add_buckets(&mut self, dict: &DictImage) {
        for table in &dict.tables {
            for &index in table.chains.keys() {
                self.buckets.insert(Bucket { table_size: table.size, index });
            }
        }
    }
}

/// The inserts and removals so far in one sequence. An event gives a position as it was at that
/// moment, but the before-image needs it as it was before the command.
#[derive(Default)]
struct Shifts(Vec<Shift>);

enum Shift {
    Inserted { at: u32 },
    Removed { at: u32, count: u32 },
}

impl Shifts {
    /// Takes note of an event, and returns the original position of the entry that it touches.
    fn follow_listpack(&mut self, event: &PackEvent) -> Option<u32> {
        let index = event.index()?;
        let original = self.original_position(index);
        match *event {
            PackEvent::Write { .. } => {
                self.0.push(Shift::Inserted { at: index });
                // It fills a gap, and the event that made the gap has touched the neighbour.
                return None;
            }
            PackEvent::Erase { count, .. } => self.0.push(Shift::Removed { at: index, count }),
            _ => {}
        }
        original
    }

    /// The same for an intset.
    fn follow_intset(&mut self, event: &IntsetEvent) -> Option<u32> {
        let index = event.index()?;
        let original = self.original_position(index);
        match event {
            IntsetEvent::Insert { .. } => self.0.push(Shift::Inserted { at: index }),
            IntsetEvent::Remove { .. } => self.0.push(Shift::Removed { at: index, count: 1 }),
            _ => {}
        }
        original
    }

    /// Undoes the shifts, latest first. An item that one of them inserted has no original position.
    fn original_position(&self, mut position: u32) -> Option<u32> {
        for shift in self.0.iter().rev() {
            match *shift {
                Shift::Inserted { at } if position == at => return None,
                Shift::Inserted { at } if position > at => position -= 1,
                Shift::Removed { at, count } if position >= at => position += count,
                _ => {}
            }
        }
        Some(position)
    }
}
