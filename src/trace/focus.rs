//! Which parts of a large value its images must show.

use litemap::LiteMap;

use vecmap::{VecMap, VecSet};

use super::{
    Bucket, DictEvent, DictImage, Event, Image, IntsetEvent, KeyEvent, Logged, NodeId, PackEvent,
    QuicklistEvent, SkiplistEvent,
};

#[derive(Debug, Default)]
pub struct Focus {
    /// Show exactly these parts. Otherwise a structure adds its ends, or all of itself if small.
    pub exact: bool,
    pub nodes: VecSet<NodeId>,
    pub buckets: VecSet<Bucket>,
    /// Positions in a listpack, an intset or a string, by the quicklist node that holds it.
    positions: VecMap<Option<NodeId>, Vec<u32>>,
}

/// How an event moved the positions after it.
enum Edit {
    Inserted(u32),
    Removed(u32, u32),
}

impl Focus {
    /// The parts of the value as it was before `events` that they go on to touch.
    pub fn touched_by<'a>(events: impl Iterator<Item = &'a Logged>) -> Self {
        let mut focus = Self::default();
        let mut edits: VecMap<Option<NodeId>, Vec<Edit>> = VecMap::new();
        for logged in events {
            focus.nodes.extend(logged.node);
            let (position, edit) = match &logged.event {
                // From here on the events are about another value.
                Event::Key(KeyEvent::Create { .. } | KeyEvent::Assign { .. } | KeyEvent::Drop { .. }) => {
                    break;
                }
                Event::Key(KeyEvent::Convert { .. } | KeyEvent::Rewrap { .. }) => break,
                Event::Listpack(event) => pack_position(event),
                Event::Intset(event) => intset_position(event),
                Event::Text(event) => {
                    let ends = event
                        .bytes()
                        .into_iter()
                        .flat_map(|bytes| [bytes.start, bytes.end.saturating_sub(1)]);
                    focus.positions.entry(None).or_default().extend(ends);
                    continue;
                }
                other => {
                    focus.nodes.extend(other.nodes());
                    focus.buckets.extend(other.buckets());
                    continue;
                }
            };
            let edits = edits.entry(logged.node).or_default();
            let original = position.and_then(|position| original_position(position, edits));
            focus.positions.entry(logged.node).or_default().extend(original);
            edits.extend(edit);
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
            Image::Quicklist(list) => {
                for node in list.nodes.items() {
                    focus.nodes.insert(node.id);
                    focus.add_positions(Some(node.id), node.pack.entries.positions());
                }
            }
        }
        focus
    }

    /// The entries to show of a listpack or an intset. Runs start on multiples of 6, so that pairs and triples stay together.
    pub fn window(&self, node: Option<NodeId>, len: u32, whole_up_to: u32) -> Vec<u32> {
        self.runs(node, len, whole_up_to, 6)
    }

    /// The bytes to show of a string.
    pub fn bytes(&self, len: u32) -> Vec<u32> {
        self.runs(None, len, 256, 32)
    }

    /// All of a short sequence; else the blocks that hold its ends and the touched places, with their neighbours.
    fn runs(&self, node: Option<NodeId>, len: u32, whole_up_to: u32, block: u32) -> Vec<u32> {
        if len <= whole_up_to && !self.exact {
            return (0..len).collect();
        }
        let around = |position: u32| match self.exact {
            true => position..position + 1,
            false => (position / block).saturating_sub(1) * block..(position / block + 2) * block,
        };
        let ends: &[u32] = if self.exact { &[] } else { &[0, len - 1] };
        let mut shown = LiteMap::new_vec();
        for &position in self.positions.get(&node).into_iter().flatten().chain(ends) {
            around(position).filter(|near| *near < len).for_each(|near| _ = shown.insert(near, ()));
        }
        shown.keys().copied().collect()
    }

    fn add_positions(&mut self, node: Option<NodeId>, positions: impl Iterator<Item = u32>) {
        self.positions.insert(node, positions.collect());
    }

    fn add_buckets(&mut self, dict: &DictImage) {
        for table in &dict.tables {
            let bucket = |&index| Bucket { table_size: table.size, index };
            self.buckets.extend(table.chains.keys().map(bucket));
        }
    }
}

/// Where the item at `position` stood before `edits`, unless they put it there.
fn original_position(position: u32, edits: &[Edit]) -> Option<u32> {
    edits.iter().rev().try_fold(position, |position, edit| match *edit {
        Edit::Inserted(at) if position == at => None,
        Edit::Inserted(at) if position > at => Some(position - 1),
        Edit::Removed(at, count) if position >= at => Some(position + count),
        _ => Some(position),
    })
}

fn pack_position(event: &PackEvent) -> (Option<u32>, Option<Edit>) {
    let edit = match *event {
        PackEvent::Write { index, .. } => return (None, Some(Edit::Inserted(index))),
        PackEvent::Erase { index, count, .. } => Some(Edit::Removed(index, count)),
        _ => None,
    };
    (event.index(), edit)
}

fn intset_position(event: &IntsetEvent) -> (Option<u32>, Option<Edit>) {
    let edit = match *event {
        IntsetEvent::Insert { index, .. } => Some(Edit::Inserted(index)),
        IntsetEvent::Remove { index, .. } => Some(Edit::Removed(index, 1)),
        _ => None,
    };
    (event.index(), edit)
}

impl PackEvent {
    /// The entry that the event is about.
    pub fn index(&self) -> Option<u32> {
        match *self {
            Self::Pass { index, .. }
            | Self::Skim { index, .. }
            | Self::Stop { index, .. }
            | Self::Read { index, .. }
            | Self::Open { index, .. }
            | Self::Write { index, .. }
            | Self::Erase { index, .. }
            | Self::Close { index, .. }
            | Self::Refit { index, .. }
            | Self::Overwrite { index, .. } => Some(index),
            Self::Scan { .. } | Self::Exhausted | Self::Header { .. } => None,
        }
    }
}

impl IntsetEvent {
    /// The slot that the event is about.
    pub fn index(&self) -> Option<u32> {
        match *self {
            Self::Probe { middle: index, .. }
            | Self::Absent { index, .. }
            | Self::Insert { index, .. }
            | Self::Remove { index, .. }
            | Self::Read { index, .. } => Some(index),
            Self::Search { .. } | Self::Widen { .. } => None,
        }
    }
}

impl Event {
    /// The skiplist or quicklist nodes that the event is about, the main one first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        use {QuicklistEvent as Q, SkiplistEvent as S};
        let nodes = match self {
            Self::Skiplist(event) => match *event {
                S::Advance { from, to, .. } => [Some(to), Some(from), None],
                S::Drop { at, blocker, .. } => [Some(at), blocker, None],
                S::Place { node, after, .. } => [Some(node), Some(after), None],
                S::Link { previous, node, onward, .. } | S::Unlink { previous, node, onward, .. } => {
                    [Some(node), Some(previous), onward.next]
                }
                S::Backward { node, to } => [node, to, None],
                S::Climb { from, link, .. } => [link.next, Some(from), None],
                S::Read { node, from } => [Some(node), from, None],
                S::Respan { at: node, .. }
                | S::Free { node, .. }
                | S::Lift { node, .. }
                | S::Rescore { node, .. }
                | S::CountBehind { node }
                | S::Ranked { node, .. }
                | S::Beyond { node } => [Some(node), None, None],
                S::Search { .. } | S::Draw { .. } | S::Chosen { .. } => [None; 3],
                S::Raise { .. } | S::Lower { .. } => [None; 3],
            },
            Self::Quicklist(Q::Attach { node, after, .. }) => [Some(node.id), *after, None],
            Self::Quicklist(
                Q::Skip { node, .. } | Q::Detach { node } | Q::Refill { node, .. } | Q::Merged { node },
            ) => [Some(*node), None, None],
            _ => [None; 3],
        };
        nodes.into_iter().flatten()
    }

    /// The dict buckets that the event is about.
    pub fn buckets(&self) -> Vec<Bucket> {
        match self {
            Self::Dict(
                DictEvent::Probe { bucket, .. }
                | DictEvent::Insert { bucket, .. }
                | DictEvent::Remove { bucket, .. }
                | DictEvent::Assign { bucket, .. }
                | DictEvent::Read { bucket, .. },
            ) => vec![*bucket],
            Self::Dict(DictEvent::Migrate { from, to }) => [&[*from], &to[..]].concat(),
            _ => Vec::new(),
        }
    }
}
