//! A listpack's bytes: header, entries in their three parts, any gap in mid-edit, and the end marker.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::bytes::{self, Block, Caption, Part, SHOWN_BYTES, Sequence};
use super::time_left;
use crate::engine::Millis;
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
                // Indices shift here, so the older marks no longer apply.
                Did::Open { .. } => (marks.entries, marks.gap) = (Vec::new(), Some(Tone::New)),
                Did::Refit { .. } => marks.gap = Some(Tone::New),
                Did::Erase { .. } => (marks.entries, marks.gap) = (Vec::new(), Some(Tone::Removed)),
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

    fn entry(&self, index: u32) -> Tone {
        self.entries
            .iter()
            .rev()
            .find(|(range, _)| range.contains(&index))
            .map_or(Tone::Plain, |(_, tone)| *tone)
    }
}

/// An element is `stride` entries; a third is a deadline. `node` is the quicklist node that holds the listpack, if one does.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    pack: &PackImage,
    (stride, now): (u32, Millis),
    playback: &Playback,
    node: Option<NodeId>,
) {
    let len = pack.entries.len;
    let marks = Marks::new(playback, node, stride);
    // While an element is partly written, the entries after the gap are early by what it lacks.
    let settled = |index: u32| {
        index
            + if pack.gap.is_some_and(|gap| index >= gap.index) {
                (stride - len % stride) % stride
            } else {
                0
            }
    };
    let count = len.div_ceil(stride);

    let mut elements: BTreeMap<u32, Vec<(u32, &PackEntry)>> = BTreeMap::new();
    for (index, entry) in &pack.entries.known {
        elements.entry(settled(*index) / stride).or_default().push((*index, entry));
    }
    let gap = pack.gap.map(|gap| (gap.index / stride, gap.index % stride, gap_block(canvas, gap, &marks)));
    let speaker = canvas.speaker();
    let element = |position: u32| {
        let entries = &elements[&position];
        let name = text::show(&entries[0].1.value);
        let block = |(nth, (index, entry)): (usize, &(u32, &PackEntry))| {
            let part = settled(*index) % stride;
            let mut block = entry_block(format!("entry{part}:{name}"), entry, nth == 0, marks.entry(*index));
            if part == 2
                && let Some(deadline) = decimal::parse_canonical(&entry.value.head)
            {
                block.caption = Caption::Note(speaker(&if deadline == 0 {
                    phrase!("view.no_deadline")
                } else {
                    time_left(deadline, now)
                }));
            }
            block
        };
        let mut blocks: Vec<Block> = entries.iter().enumerate().map(block).collect();
        if let Some((_, within, gap)) = gap.as_ref().filter(|(at, ..)| *at == position) {
            blocks.insert(blocks.len().min(*within as usize), gap.clone());
        }
        blocks
    };

    let header_tone = marks.header.unwrap_or(Tone::Plain);
    let field = |id, caption, offset, bytes: &[u8], hint| {
        Block::field(id, caption, offset, Part::new(bytes, Tone::Meta, phrase!(hint)), header_tone)
    };
    let header = vec![
        field(
            "total",
            canvas.say(&phrase!("view.bytes", count = pack.header_bytes)),
            0,
            &pack.header_bytes.to_le_bytes(),
            "hint.total",
        ),
        field(
            "count",
            canvas.say(&phrase!("view.entries", count = pack.header_count)),
            4,
            &(pack.header_count as u16).to_le_bytes(),
            "hint.count",
        ),
    ];
    let end = Block::field(
        "end",
        canvas.say(&phrase!("view.end")),
        pack.end,
        Part::new(&[0xff], Tone::Meta, phrase!("hint.end")),
        marks.entry(u32::MAX),
    );
    let trailer =
        gap.iter().filter(|(at, ..)| *at == count).map(|(.., gap)| gap.clone()).chain([end]).collect();
    let centre = (marks.centre.unwrap_or(0) / stride).min(count.saturating_sub(1));

    let (body, _) = area.split_top(area.height - bytes::KEY_HEIGHT);
    let page = playback
        .page(bytes::PAGE, |logged| own_event(logged, node).and_then(Did::index).map(|index| index / stride));
    let bottom = Sequence {
        header,
        len: count,
        known: elements.keys().copied().collect(),
        element,
        trailer,
        centre,
        page,
    }
    .draw(canvas, body);
    let roles = [
        (Tone::Meta, phrase!("view.encoding")),
        (Tone::Plain, phrase!("view.data")),
        (Tone::Muted, phrase!("view.back_length")),
    ];
    bytes::draw_key(canvas, (area.x, bottom), &roles, &phrase!("view.offsets"));
}

fn entry_block(id: String, entry: &PackEntry, is_member: bool, tone: Tone) -> Block {
    let encoding =
        phrase!(if entry.is_integer { "hint.integer" } else { "hint.string" }, bytes = entry.data.len);
    let body = entry.encoding.len() as u32 + entry.data.len;
    let parts = vec![
        Part::new(&entry.encoding, Tone::Meta, encoding),
        Part::new(&entry.data.head, Tone::Plain, phrase!("hint.data", bytes = text::hex(&entry.data.head))),
        Part::new(&entry.back_length, Tone::Muted, phrase!("hint.back_length", bytes = body)),
    ];
    let caption = if is_member {
        Caption::Member(entry.value.clone())
    } else {
        Caption::Note(text::show(&entry.value))
    };
    Block { id, caption, parts, foot: entry.offset.to_string(), tone, is_gap: false }
}

fn gap_block(canvas: &Canvas, gap: PackGap, marks: &Marks) -> Block {
    let (size, tone) = (phrase!("view.bytes", count = gap.bytes), marks.gap.unwrap_or(Tone::Muted));
    let part =
        Part { text: String::new(), cells: (gap.bytes as usize).min(SHOWN_BYTES), tone, hint: size.clone() };
    Block {
        id: "gap".into(),
        caption: Caption::Note(canvas.say(&size)),
        parts: vec![part],
        foot: String::new(),
        tone,
        is_gap: true,
    }
}
