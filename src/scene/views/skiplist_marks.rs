//! What the steps so far have done to a skiplist's cells and links, and the running notes above it.

use std::collections::BTreeMap;

use crate::scene::picture::Tone;
use crate::scene::playback::Playback;
use crate::trace::{DictEvent, Event, Goal, Logged, NodeId, SkiplistEvent as Did, SkiplistImage};
use crate::words::{Phrase, phrase};

/// A longer sum is shown by its total and its last terms.
const SHOWN_TERMS: usize = 8;

#[derive(Default)]
pub struct Marks {
    nodes: BTreeMap<NodeId, Tone>,
    cells: BTreeMap<(NodeId, usize), Tone>,
    /// By the cell that the link leaves.
    links: BTreeMap<(NodeId, usize), Tone>,
    backward: BTreeMap<NodeId, Tone>,
    /// The cell that was compared and turned down in this step.
    pub blocker: Option<(NodeId, usize)>,
    /// The cell that the search stands on.
    pub cursor: Option<(NodeId, usize)>,
    pub sum: Option<Phrase>,
    pub draws: Option<Phrase>,
}

fn skiplist_events<'a>(events: &[&'a Logged]) -> impl Iterator<Item = &'a Did> {
    events
        .iter()
        .filter_map(|logged| if let Event::Skiplist(event) = &logged.event { Some(event) } else { None })
}

impl Marks {
    pub fn new(playback: &Playback, list: &SkiplistImage) -> Self {
        let mut marks = Self::default();
        if let Some(Event::Dict(DictEvent::Probe { member, found: true, .. })) =
            playback.operation().first().map(|logged| &logged.event)
            && let Some((_, tower)) =
                list.towers.find(|tower| tower.id != NodeId::HEAD && tower.member == *member)
        {
            marks.nodes.insert(tower.id, Tone::Visited);
            marks.cells.insert((tower.id, 0), Tone::Visited);
        }
        skiplist_events(playback.operation()).for_each(|event| marks.note(event));
        // Results stay marked to the end of the command.
        for event in skiplist_events(playback.played()) {
            if let Did::Read { node, .. } | Did::Ranked { node, .. } = *event {
                marks.nodes.insert(node, Tone::Result);
                marks.cells.insert((node, 0), Tone::Result);
            }
        }
        match playback.current() {
            Some(&Event::Skiplist(Did::Drop { blocker, level, .. })) => {
                marks.blocker = blocker.map(|node| (node, level.into()))
            }
            Some(&Event::Skiplist(Did::Beyond { node })) => marks.blocker = Some((node, 0)),
            Some(&Event::Skiplist(Did::Skip { node })) => marks.cursor = Some((node, 0)),
            Some(Event::Skiplist(Did::Search { .. } | Did::Advance { .. } | Did::Climb { .. })) => {}
            _ => marks.cursor = None,
        }
        marks.sum = sum(playback);
        marks.draws = draws(playback);
        marks
    }

    pub fn node(&self, id: NodeId) -> Tone {
        self.nodes.get(&id).copied().unwrap_or(Tone::Plain)
    }

    pub fn cell(&self, id: NodeId, level: usize) -> Tone {
        let whole_tower = Some(self.node(id)).filter(|tone| matches!(tone, Tone::New | Tone::Removed));
        whole_tower.or(self.cells.get(&(id, level)).copied()).unwrap_or(Tone::Plain)
    }

    pub fn link(&self, id: NodeId, level: usize) -> Tone {
        self.links.get(&(id, level)).copied().unwrap_or(Tone::Plain)
    }

    pub fn backward(&self, id: NodeId) -> Tone {
        self.backward.get(&id).copied().unwrap_or(Tone::Muted)
    }

    fn stand_on(&mut self, node: NodeId, level: u8) {
        self.cursor = Some((node, level.into()));
        self.cells.insert((node, level.into()), Tone::Visited);
    }

    fn note(&mut self, event: &Did) {
        let mut link = |node, level: u8, tone| _ = self.links.insert((node, level.into()), tone);
        match *event {
            Did::Search { level, .. } => self.stand_on(NodeId::HEAD, level),
            Did::Advance { from, to, level, .. } => {
                link(from, level, Tone::Visited);
                self.stand_on(to, level);
            }
            Did::Drop { at, level, .. } => self.stand_on(at, level.saturating_sub(1)),
            Did::Climb { from, level, link: followed, .. } => {
                link(from, level, Tone::Visited);
                self.stand_on(from, level);
                self.stand_on(followed.next.unwrap_or(from), level);
            }
            Did::Link { level, previous, node, .. } => {
                link(previous, level, Tone::New);
                link(node, level, Tone::New);
            }
            Did::Unlink { level, previous, node, .. } => {
                link(previous, level, Tone::New);
                self.nodes.insert(node, Tone::Removed);
            }
            Did::Respan { level, at, .. } => link(at, level, Tone::New),
            Did::Place { node, .. } | Did::Rescore { node, .. } => _ = self.nodes.insert(node, Tone::New),
            Did::CountBehind { node } => _ = self.nodes.insert(node, Tone::Visited),
            Did::Backward { node: Some(node), .. } => _ = self.backward.insert(node, Tone::New),
            _ => {}
        }
    }
}

/// The spans added so far, labelled by the way they are being counted.
fn sum(playback: &Playback) -> Option<Phrase> {
    let key = match skiplist_events(playback.operation()).next()? {
        Did::Search { goal: Goal::RankOf(..), .. } => "view.sum_textbook",
        Did::Search { .. } => "view.sum",
        Did::CountBehind { .. } => "view.sum_redis",
        _ => return None,
    };
    let span = |event: &Did| match *event {
        Did::Advance { span, .. } => Some(span),
        Did::Climb { link, .. } => Some(link.span),
        _ => None,
    };
    let mut spans: Vec<u32> = skiplist_events(playback.operation()).filter_map(span).collect();
    let total: u32 = spans.iter().sum();
    if spans.len() > SHOWN_TERMS {
        let early = spans.drain(..=spans.len() - SHOWN_TERMS).sum();
        spans.insert(0, early);
    }
    let terms: Vec<String> = spans.iter().map(u32::to_string).collect();
    Some(phrase!(
        key,
        sum = if terms.len() < 2 { total.to_string() } else { format!("{} = {total}", terms.join(" + ")) }
    ))
}

fn draws(playback: &Playback) -> Option<Phrase> {
    let mut faces = Vec::new();
    let mut note = None;
    for event in skiplist_events(playback.operation()) {
        if let Did::Draw { height, rises, p } = *event {
            faces.push(if rises { "▲" } else { "✕" });
            note = Some(phrase!("view.draws", p, faces = faces.join(" "), height));
        }
    }
    note
}
