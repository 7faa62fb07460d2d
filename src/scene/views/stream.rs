//! A stream's nodes by their first ids, and under them the listpack of the node that is being worked on.

use super::blocks::{Block, Caption, KEY_HEIGHT, Part, Role, draw_key};
use super::listpack::entry_parts;
use super::sequence::{self, Sequence};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text::{self, grouped};
use crate::trace::{
    CellRole, Event, Logged, NodeCell, RecordImage, StreamEvent as Did, StreamImage, StreamNode,
};
use crate::words::{Phrase, phrase};

const TREE_HEIGHT: f32 = 112.0;
const NODE_HEIGHT: f32 = 44.0;
const NODE_PITCH: f32 = 190.0;
const SPACING: f32 = 10.0;

pub fn draw(canvas: &mut Canvas, area: Rect, stream: &StreamImage, playback: &Playback, shows_bytes: bool) {
    let root = Rect::around((area.centre().0, area.y + 14.0), 280.0, 24.0);
    canvas.rect("tree", root, 12.0, Tone::Meta);
    canvas.caption(root.centre(), &phrase!("node.tree"), root.width - 8.0, Font::SMALL, Tone::Plain);
    let Some(last) = stream.nodes.len.checked_sub(1) else {
        canvas.words((area.centre().0, area.y + 66.0), &phrase!("node.none"), Font::NOTE, Tone::Muted);
        return;
    };

    let position = |logged: &Logged| Some(stream.nodes.find(|node| Some(node.id) == logged.node)?.0);
    let touched: Vec<u32> = playback.by_relevance().into_iter().filter_map(position).collect();
    let open = touched.first().copied().unwrap_or(last);
    let row = Row {
        len: stream.nodes.len,
        item_width: |_| NODE_PITCH,
        gap_width: 64.0,
        room: area.width + SPACING,
    };
    let slots =
        row.choose([open, 0, last].into_iter().chain(touched), open, &stream.nodes.positions().collect());
    let left = area.x + (area.width - row.width(&slots) + SPACING) / 2.0;

    let detail = area.split_top(TREE_HEIGHT).1;
    for (slot, x, width) in row.place(slots, left) {
        let at = Rect::new(x, area.y + 48.0, width - SPACING, NODE_HEIGHT);
        let x = at.centre().0;
        let branch =
            [(root.centre().0, root.bottom()), (root.centre().0, at.y - 12.0), (x, at.y - 12.0), (x, at.y)];
        match slot {
            Slot::Gap { count, nth, .. } => {
                canvas.line(format!("branches{nth}"), &branch, Tone::Muted);
                canvas.elision(&format!("nodes{nth}"), at, count);
            }
            Slot::Item(position) => {
                let Some(node) = stream.nodes.get(position) else { continue };
                let opened = OpenedNode { node, playback, shows_bytes };
                canvas.line(format!("branch{}", node.id.index()), &branch, opened.tone().or_muted());
                opened.draw_box(canvas, at);
                if position == open {
                    let y = detail.y - 8.0;
                    let points = [(x, at.bottom()), (x, y), (area.x, y), (area.right(), y)];
                    canvas.line("opened", &points, Tone::Muted).dashed(true);
                    opened.draw_listpack(canvas, detail);
                }
            }
        }
    }
}

struct OpenedNode<'a> {
    node: &'a StreamNode,
    playback: &'a Playback<'a>,
    shows_bytes: bool,
}

impl OpenedNode<'_> {
    fn own<'e>(&self, logged: &'e Logged) -> Option<&'e Did> {
        match &logged.event {
            Event::Stream(event) if logged.node == Some(self.node.id) => Some(event),
            _ => None,
        }
    }

    fn played(&self) -> impl DoubleEndedIterator<Item = &Did> {
        self.playback.played().iter().filter_map(|logged| self.own(logged))
    }

    fn tone(&self) -> Tone {
        match self.played().next() {
            Some(Did::Attach { .. }) => Tone::New,
            Some(_) => Tone::Visited,
            None => Tone::Plain,
        }
    }

    /// The latest mark on a record.
    fn mark(&self, record: u32) -> Option<Tone> {
        self.played().rev().find_map(|event| match *event {
            Did::Append { index, .. } if index == record => Some(Tone::New),
            Did::Mark { index, .. } if index == record => Some(Tone::Removed),
            Did::Read { index, .. } if index == record => Some(Tone::Result),
            // A walk starts at one of the two ends.
            Did::Skim { index, count } if (count == index + 1) == (record < index) || record == index => {
                Some(Tone::Visited)
            }
            _ => None,
        })
    }

    fn draw_box(&self, canvas: &mut Canvas, at: Rect) {
        let StreamNode { id, first_id, header, .. } = self.node;
        let id = format!("node{}", id.index());
        let (x, y) = at.centre();
        let title = canvas.say(&phrase!("node.from", id = first_id));
        let size = canvas.say(&phrase!("view.node", count = header.live, bytes = grouped(header.pack_bytes)));
        canvas.rect(&id, at, 8.0, self.tone());
        canvas.fitted(
            format!("{id}:first"),
            (x, y - 9.0),
            &title,
            at.width - 4.0,
            Font::SMALL.bold(),
            Tone::Plain,
        );
        canvas.fitted(format!("{id}:size"), (x, y + 10.0), &size, at.width - 6.0, Font::SMALL, Tone::Muted);
    }

    fn draw_listpack(&self, canvas: &mut Canvas, area: Rect) {
        let say = canvas.speaker();
        let records = &self.node.records;
        let index_of = |logged: &Logged| self.own(logged)?.index();
        let element = |index| {
            let Some(record) = records.get(index) else { return Vec::new() };
            self.record_blocks(&say, index, record)
        };
        let end = Part::new(&[0xff], Tone::Meta, phrase!("hint.end"));
        let sequence = Sequence {
            header: self.header_blocks(&say),
            len: records.len,
            known: records.positions().collect(),
            element,
            trailer: vec![Block::field("end", say(&phrase!("view.end")), String::new(), end, Tone::Plain)],
            centre: self
                .playback
                .by_relevance()
                .into_iter()
                .find_map(index_of)
                .unwrap_or(0)
                .min(records.len.saturating_sub(1)),
            page: self.playback.page(sequence::PAGE, index_of),
        };
        let bottom =
            sequence.draw(canvas, Rect { height: area.height - KEY_HEIGHT, ..area }, self.shows_bytes);
        let roles = if self.shows_bytes {
            vec![
                (Some(Tone::Meta), phrase!("view.encoding")),
                (Some(Tone::Plain), phrase!("view.data")),
                (Some(Tone::Muted), phrase!("view.back_length")),
            ]
        } else {
            vec![(None, phrase!("node.note"))]
        };
        draw_key(canvas, area.below(bottom), &roles);
    }

    fn header_blocks(&self, say: Say) -> Vec<Block> {
        let header = &self.node.header;
        let is_recounted = matches!(self.playback.current(), Some(Event::Stream(Did::Recount { .. })));
        let tone = if is_recounted { Tone::New } else { Tone::Plain };
        let mut blocks = Vec::new();
        if self.shows_bytes {
            let total = Part::new(&header.pack_bytes.to_le_bytes(), Tone::Meta, phrase!("hint.total"));
            let count = Part::new(&(header.pack_len as u16).to_le_bytes(), Tone::Meta, phrase!("hint.count"));
            blocks.push(Block::field(
                "total",
                say(&phrase!("view.bytes", count = header.pack_bytes)),
                String::new(),
                total,
                tone,
            ));
            blocks.push(Block::field(
                "count",
                say(&phrase!("node.cells", count = header.pack_len)),
                String::new(),
                count,
                tone,
            ));
        }
        for (nth, cell) in header.cells.iter().enumerate() {
            let is_count = matches!(cell.role, CellRole::Live | CellRole::Deleted);
            if is_count || self.shows(cell) {
                let block =
                    cell_block(say, format!("header{nth}"), cell, if is_count { tone } else { Tone::Plain });
                blocks.push(Block { role: Role::Bookkeeping, ..block });
            }
        }
        blocks
    }

    /// The Structure level leaves out the cells that only say how to read the others.
    fn shows(&self, cell: &NodeCell) -> bool {
        self.shows_bytes || matches!(cell.role, CellRole::Field | CellRole::Value | CellRole::More)
    }

    fn record_blocks(&self, say: Say, index: u32, record: &RecordImage) -> Vec<Block> {
        let tone = match self.mark(index) {
            Some(Tone::Visited) | None if record.is_deleted => Tone::Muted,
            mark => mark.unwrap_or(Tone::Plain),
        };
        let mut blocks = Vec::new();
        if !self.shows_bytes {
            let id = format!("record:{}", record.id);
            let caption = match record.is_deleted {
                true => Caption::Note(say(&phrase!("node.deleted_record"))),
                false => Caption::Member(record.id.label()),
            };
            blocks.push(Block {
                id,
                role: Role::Entry,
                caption,
                parts: Vec::new(),
                foot: String::new(),
                tone,
            });
        }
        for (nth, cell) in record.cells.iter().enumerate().filter(|(_, cell)| self.shows(cell)) {
            blocks.push(cell_block(say, format!("cell{nth}:{}", record.id), cell, tone));
        }
        blocks
    }
}

type Say<'a> = &'a dyn Fn(&Phrase) -> String;

fn cell_block(say: Say, id: String, cell: &NodeCell, tone: Tone) -> Block {
    let caption = match cell.role {
        CellRole::Live => "node.live",
        CellRole::Deleted => "node.deleted",
        CellRole::Flags => "node.flags",
        CellRole::Millis => "node.millis",
        CellRole::Sequence => "node.sequence",
        CellRole::FieldCount => "node.field_count",
        CellRole::Field => "node.field",
        CellRole::Value => "node.value",
        CellRole::Back => "node.back",
        CellRole::More => "node.more",
    };
    let caption = Caption::Note(say(&phrase!(caption, value = text::quote(&cell.entry.value))));
    Block { id, role: Role::Entry, caption, parts: entry_parts(&cell.entry), foot: String::new(), tone }
}
