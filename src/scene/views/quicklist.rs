//! The chain of nodes, and under it the bytes of the node that is being worked on.

use super::ViewOptions;
use super::listpack::{self, Reading};
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Event, Logged, NodeId, QuickNode, QuicklistEvent as Did, QuicklistImage};
use crate::words::phrase;

const CHAIN_HEIGHT: f32 = 112.0;
const NODE_HEIGHT: f32 = 58.0;
const NODE_PITCH: f32 = 200.0;
const NARROW_NODE_PITCH: f32 = 176.0;
const LINK_WIDTH: f32 = 34.0;

fn nodes_of(logged: &Logged) -> impl Iterator<Item = NodeId> + use<> {
    logged.node.into_iter().chain(logged.event.nodes())
}

fn tone(playback: &Playback, id: NodeId) -> Tone {
    let mark = |logged: &&Logged| match &logged.event {
        Event::Quicklist(Did::Attach { node, .. }) if node.id == id => Some(Tone::New),
        Event::Quicklist(Did::Merged { node }) if *node == id => Some(Tone::New),
        Event::Quicklist(Did::Skip { node, .. }) if *node == id => Some(Tone::Visited),
        _ => (logged.node == Some(id)).then_some(Tone::Visited),
    };
    playback.operation().iter().find_map(mark).unwrap_or(Tone::Plain)
}

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    list: &QuicklistImage,
    playback: &Playback,
    options: ViewOptions,
) {
    let (chain, detail) = area.split_top(CHAIN_HEIGHT);
    let position = |id| list.nodes.find(|node| node.id == id).map(|(position, _)| position);
    let touched: Vec<u32> =
        playback.by_relevance().into_iter().flat_map(nodes_of).filter_map(position).collect();
    let open = touched.first().copied().unwrap_or(0);

    let pitch = if is_narrow(area) { NARROW_NODE_PITCH } else { NODE_PITCH };
    // The last node has no link after it.
    let row =
        Row { len: list.nodes.len, item_width: |_| pitch, gap_width: 84.0, room: area.width + LINK_WIDTH };
    let wanted = [open, 0, list.nodes.len.saturating_sub(1)].into_iter().chain(touched);
    let slots = row.choose(wanted, open, &list.nodes.positions().collect());
    let left = area.x + (area.width - row.width(&slots) + LINK_WIDTH) / 2.0;

    for (nth, (slot, x, width)) in row.place(slots, left).into_iter().enumerate() {
        let at = Rect::new(x, chain.y + 22.0, width - LINK_WIDTH, NODE_HEIGHT);
        if nth > 0 {
            let from = x - LINK_WIDTH + 1.0;
            let to = x - 1.0;
            let y = at.centre().1;
            canvas.arrow(format!("next{nth}"), (from, y - 8.0), (to, y - 8.0), 0.0, Tone::Plain);
            canvas.arrow(format!("previous{nth}"), (to, y + 8.0), (from, y + 8.0), 0.0, Tone::Plain);
        }
        match slot {
            Slot::Gap { count, nth, .. } => canvas.elision(&format!("nodes{nth}"), at, count),
            Slot::Item(position) => {
                let Some(node) = list.nodes.get(position) else { continue };
                draw_node(canvas, at, node, tone(playback, node.id));
                if position == 0 {
                    canvas.words(
                        (at.x, at.y - 11.0),
                        &phrase!("view.head"),
                        Font::SMALL.start(),
                        Tone::Muted,
                    );
                }
                if position + 1 == list.nodes.len {
                    canvas.words(
                        (at.right(), at.y - 11.0),
                        &phrase!("view.tail"),
                        Font::SMALL.end(),
                        Tone::Muted,
                    );
                }
                if position == open {
                    let (x, y) = (at.centre().0, detail.y - 8.0);
                    canvas
                        .line(
                            "opened",
                            &[(x, at.bottom()), (x, y), (area.x, y), (area.right(), y)],
                            Tone::Muted,
                        )
                        .dashed(true);
                    draw_open_node(canvas, detail, node, playback, options);
                }
            }
        }
    }
}

fn draw_node(canvas: &mut Canvas, at: Rect, node: &QuickNode, tone: Tone) {
    let id = format!("node{}", node.id.index());
    let (x, y) = at.centre();
    let entries = &node.pack.entries;
    let values: Vec<String> = entries.items().map(|entry| text::quote(&entry.value)).collect();
    let size = match entries.items().next() {
        Some(element) if node.plain => phrase!("view.plain", bytes = text::grouped(element.data.len)),
        _ => phrase!("view.node", count = entries.len, bytes = text::grouped(node.pack.header_bytes)),
    };
    canvas.rect(&id, at, 8.0, tone);
    canvas.text(
        format!("{id}:values"),
        (x, y - 11.0),
        Font::NOTE.fit(&values.join(" "), at.width - 10.0),
        Font::NOTE,
        Tone::Plain,
    );
    canvas.text(
        format!("{id}:size"),
        (x, y + 12.0),
        Font::SMALL.fit(&canvas.say(&size), at.width - 6.0),
        Font::SMALL,
        Tone::Muted,
    );
}

fn draw_open_node(
    canvas: &mut Canvas,
    area: Rect,
    node: &QuickNode,
    playback: &Playback,
    options: ViewOptions,
) {
    if node.plain {
        canvas.paragraph(
            "plain",
            area.centre(),
            &canvas.say(&phrase!("view.plain_note")),
            area.width,
            Font::NOTE,
            Tone::Muted,
        );
    } else {
        listpack::draw(
            canvas,
            area,
            &node.pack,
            Reading { stride: 1, node: Some(node.id), options },
            playback,
        );
    }
}
