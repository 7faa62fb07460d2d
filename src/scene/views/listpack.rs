//! A listpack: its header, its entries, any gap in mid-edit, and the end marker.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::blocks::{Block, Caption, KEY_HEIGHT, Part, Role, SHOWN_BYTES, draw_key};
use super::sequence::{self, Sequence};
use super::{ViewOptions, time_left};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::Tone;
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::structures::decimal;
use crate::trace::{Event, KeyEvent, Logged, NodeId, PackEntry, PackEvent as Did, PackGap, PackImage};
use crate::words::phrase;

/// What the steps so far have done to the entries. A later mark covers an earlier one.
#[derive(Default)]
struct Marks {
    entries: Vec<(RangeInclusive<u32>, Tone)>,
    centre: Option<u32>,
    gap: Option<Tone>,
    header: Option<Tone>,
}

fn own_event(logged: &Logged, node: Option<NodeId>) -> Option<&Did> {
    match &logged.event {
        Event::Listpack(event) if logged.node == node => Some(event),
        _ => None,
    }
}

impl Marks {
    fn new(playback: &Playback, node: Option<NodeId>, stride: u32) -> Self {
        let mut marks = Self::default();
        for event in playback.operation().iter().filter_map(|logged| own_event(logged, node)) {
            let element = |index: u32| index..=index + stride - 1;
            match *event {
                Did::Pass { index, .. } | Did::Stop { index, .. } => {
                    marks.entries.push((element(index), Tone::Visited))
                }
                Did::Skim { index, .. } => {
                    let from = marks.centre.unwrap_or(index);
                    marks.entries.push((from.min(index)..=from.max(index) + stride - 1, Tone::Visited));
                }
                Did::Read { index, .. } => marks.entries.push((element(index), Tone::Result)),
                Did::Write { index, .. } | Did::Overwrite { index, .. } => {
                    marks.entries.push((index..=index, Tone::New))
                }
                Did::Open { .. } => marks.start_gap(Tone::New),
                Did::Refit { .. } => marks.gap = Some(Tone::New),
                Did::Erase { .. } => marks.start_gap(Tone::Removed),
                _ => {}
            }
            marks.centre = event.index().or(marks.centre);
        }
        marks.centre = marks.centre.or_else(|| {
            playback.by_relevance().into_iter().find_map(|logged| own_event(logged, node)?.index())
        });
        if playback
            .played()
            .last()
            .is_some_and(|logged| matches!(logged.event, Event::Key(KeyEvent::Fetch { .. })))
        {
            marks.entries.extend(marks.centre.map(|index| (index..=index + 1, Tone::Result)));
        }
        match playback.current() {
            Some(&Event::Listpack(
                Did::Open { index, .. } | Did::Close { index, .. } | Did::Refit { index, .. },
            )) => marks.entries.push((index..=u32::MAX, Tone::Visited)),

            Some(Event::Listpack(Did::Header { .. })) => marks.header = Some(Tone::New),
            _ => {}
        }
        marks
    }

    /// Indices shift here, so the older marks no longer apply.
    fn start_gap(&mut self, tone: Tone) {
        self.entries.clear();
        self.gap = Some(tone);
    }

    fn entry(&self, index: u32) -> Tone {
        self.entries
            .iter()
            .rev()
            .find(|(range, _)| range.contains(&index))
            .map_or(Tone::Plain, |(_, tone)| *tone)
    }
}

/// Which listpack it is, and how to read it.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The entries that make one element. A third is a deadline.
    pub stride: u32,
    /// The quicklist node that holds it, if one does.
    pub node: Option<NodeId>,
    pub options: ViewOptions,
}

pub fn draw(canvas: &mut Canvas, area: Rect, pack: &PackImage, reading: Reading, playback: &Playback) {
    let Reading { stride, node, options } = reading;
    let marks = Marks::new(playback, node, stride);
    let blocks = Blocks { pack, reading, marks: &marks, canvas };
    let len = pack.entries.len.div_ceil(stride);
    let header = blocks.header();
    let mut elements = blocks.elements();
    let mut trailer = elements.remove(&len).unwrap_or_default();
    trailer.push(blocks.end());

    let touched = |logged: &Logged| own_event(logged, node).and_then(Did::index).map(|index| index / stride);
    let sequence = Sequence {
        header,
        len,
        known: elements.keys().copied().collect(),
        element: |position| elements[&position].clone(),
        trailer,
        centre: (marks.centre.unwrap_or(0) / stride).min(len.saturating_sub(1)),
        page: playback.page(sequence::PAGE, touched),
    };
    let bottom =
        sequence.draw(canvas, Rect { height: area.height - KEY_HEIGHT, ..area }, options.shows_bytes);
    let roles = if options.shows_bytes {
        vec![
            (Some(Tone::Meta), phrase!("view.encoding")),
            (Some(Tone::Plain), phrase!("view.data")),
            (Some(Tone::Muted), phrase!("view.back_length")),
            (None, phrase!("view.offsets")),
        ]
    } else {
        vec![(None, phrase!("view.listpack_note"))]
    };
    draw_key(canvas, area.below(bottom), &roles);
}

/// Makes the blocks of one listpack.
struct Blocks<'a> {
    pack: &'a PackImage,
    reading: Reading,
    marks: &'a Marks,
    canvas: &'a Canvas,
}

impl Blocks<'_> {
    fn header(&self) -> Vec<Block> {
        let PackImage { header_bytes, header_count, .. } = *self.pack;
        let tone = self.marks.header.unwrap_or(Tone::Plain);
        let total = Part::new(&header_bytes.to_le_bytes(), Tone::Meta, phrase!("hint.total"));
        let count = Part::new(&(header_count as u16).to_le_bytes(), Tone::Meta, phrase!("hint.count"));
        let say = |key, count: u32| self.canvas.say(&phrase!(key, count));
        vec![
            Block::field("total", say("view.bytes", header_bytes), self.offset(0), total, tone),
            Block::field("count", say("view.entries", header_count), self.offset(4), count, tone),
        ]
    }

    fn end(&self) -> Block {
        let marker = Part::new(&[0xff], Tone::Meta, phrase!("hint.end"));
        let caption = self.canvas.say(&phrase!("view.end"));
        Block::field("end", caption, self.offset(self.pack.end), marker, self.marks.entry(u32::MAX))
    }

    /// By the element's position, with any gap among them. A gap at the very end is past the last element.
    fn elements(&self) -> BTreeMap<u32, Vec<Block>> {
        let stride = self.reading.stride;
        let mut elements: BTreeMap<u32, Vec<Block>> = BTreeMap::new();
        let mut name = String::new();
        for (index, entry) in &self.pack.entries.known {
            let settled = self.settled(*index);
            let blocks = elements.entry(settled / stride).or_default();
            if blocks.is_empty() {
                name = text::show(&entry.value);
            }
            let id = format!("entry{}:{name}", settled % stride);
            blocks.push(self.entry(id, *index, entry, blocks.is_empty()));
        }
        if let Some(gap) = self.pack.gap {
            let position = gap.index / stride;
            if position == self.pack.entries.len.div_ceil(stride) || elements.contains_key(&position) {
                let blocks = elements.entry(position).or_default();
                blocks.insert(blocks.len().min((gap.index % stride) as usize), self.gap(gap));
            }
        }
        elements
    }

    /// While an element is partly written, the entries after the gap are early by what it lacks.
    fn settled(&self, index: u32) -> u32 {
        let stride = self.reading.stride;
        let is_after_gap = self.pack.gap.is_some_and(|gap| index >= gap.index);
        if is_after_gap { index + (stride - self.pack.entries.len % stride) % stride } else { index }
    }

    fn entry(&self, id: String, index: u32, entry: &PackEntry, is_member: bool) -> Block {
        const DEADLINE: u32 = 2;
        let parts = entry_parts(entry);
        let is_deadline = self.settled(index) % self.reading.stride == DEADLINE;
        let caption = match decimal::parse_canonical(&entry.value.head).filter(|_| is_deadline) {
            Some(0) => Caption::Note(self.canvas.say(&phrase!("view.no_deadline"))),
            Some(deadline) => Caption::Note(self.canvas.say(&time_left(deadline, self.reading.options.now))),
            None if is_member => Caption::Member(entry.value.clone()),
            None => Caption::Note(text::show(&entry.value)),
        };
        let foot = self.offset(entry.offset);
        Block { id, role: Role::Entry, caption, parts, foot, tone: self.marks.entry(index) }
    }

    fn gap(&self, gap: PackGap) -> Block {
        let size = phrase!("view.bytes", count = gap.bytes);
        let tone = self.marks.gap.unwrap_or(Tone::Muted);
        let caption = Caption::Note(self.canvas.say(&size));
        let part =
            Part { text: String::new(), cells: (gap.bytes as usize).min(SHOWN_BYTES), tone, hint: size };
        Block { id: "gap".into(), role: Role::Gap, caption, parts: vec![part], foot: String::new(), tone }
    }

    fn offset(&self, offset: u32) -> String {
        if self.reading.options.shows_bytes { offset.to_string() } else { String::new() }
    }
}

/// An entry's encoding, data and back-length.
pub fn entry_parts(entry: &PackEntry) -> Vec<Part> {
    let encoding =
        phrase!(if entry.is_integer { "hint.integer" } else { "hint.string" }, bytes = entry.data.len);
    let body = entry.encoding.len() as u32 + entry.data.len;
    vec![
        Part::new(&entry.encoding, Tone::Meta, encoding),
        Part::new(&entry.data.head, Tone::Plain, phrase!("hint.data", bytes = text::hex(&entry.data.head))),
        Part::new(&entry.back_length, Tone::Muted, phrase!("hint.back_length", bytes = body)),
    ]
}
