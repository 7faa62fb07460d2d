//! Buckets with their chains hanging under them: alone for a set, as a strip under a skiplist.

use std::collections::{BTreeMap, BTreeSet};

use super::time_left;
use crate::engine::Millis;
use crate::scene::canvas::{Canvas, Point, Rect, is_narrow};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Bucket, DictEntry, DictEvent as Did, DictImage, Event, KeyEvent, Label, TableImage};
use crate::words::phrase;

/// Room for chains of three under a skiplist that can spare it, else of two.
pub fn strip_height(area: Rect, levels: usize) -> f32 {
    if area.height - levels as f32 * 30.0 > 230.0 { STRIP_MARGIN + 83.0 } else { STRIP_MARGIN + 62.0 }
}

/// Between the towers and the dict, for the arrow from an entry to its node.
const STRIP_MARGIN: f32 = 14.0;
/// No larger table fits in a row.
const MOST_SHOWN_WHOLE: u32 = 32;

/// The height of a field's value, and of its time left.
const LINE: f32 = 15.0;

struct Style {
    /// The role in the members' ids, where the towers of a skiplist already carry the members themselves.
    role: Option<&'static str>,
    font: Font,
    bucket_height: f32,
    entry_height: f32,
    /// The space above each entry, which holds an arrow if it is large enough.
    link_height: f32,
    widest: f32,
    /// How many buckets of a large table are shown on each side of the one in use.
    reach: u32,
    /// For the time that is left to a hash's fields.
    now: Option<Millis>,
}

const ALONE: Style = Style {
    role: None,
    font: Font::NOTE.bold(),
    bucket_height: 26.0,
    entry_height: 26.0,
    link_height: 15.0,
    widest: 124.0,
    reach: 4,
    now: None,
};
const STRIP: Style = Style {
    role: Some("dict"),
    font: Font::SMALL,
    bucket_height: 18.0,
    entry_height: 19.0,
    link_height: 2.0,
    widest: 76.0,
    reach: 2,
    now: None,
};

#[derive(Default)]
struct Marks<'a> {
    buckets: BTreeMap<Bucket, Tone>,
    members: BTreeMap<&'a Label, Tone>,
    /// The buckets to keep in view, most wanted first.
    wanted: Vec<Bucket>,
    /// Under a skiplist, the dict stays in the background until a step uses it.
    is_dimmed: bool,
}

/// The entry that the operation under way has found or added.
pub struct UsedEntry<'a> {
    pub member: &'a Label,
    /// The top of its bucket.
    pub top: Point,
    pub tone: Tone,
}

impl<'a> Marks<'a> {
    fn unless_dimmed(&self, tone: Tone) -> Tone {
        if self.is_dimmed { Tone::Muted } else { tone }
    }

    fn new(playback: &Playback<'a>, dict: &'a DictImage) -> Self {
        // Only the nearest event's, so that the row stays in one piece.
        let wanted = playback
            .by_relevance()
            .into_iter()
            .map(|logged| logged.event.buckets())
            .find(|buckets| !buckets.is_empty())
            .unwrap_or_default();
        let mut marks = Self { wanted, ..Self::default() };
        let chain = |bucket: &Bucket| {
            dict.tables
                .iter()
                .filter(|table| table.size == bucket.table_size)
                .find_map(|table| table.chains.get(&bucket.index))
        };
        for logged in playback.operation() {
            let Event::Dict(event) = &logged.event else { continue };
            let (bucket, member, tone) = match event {
                Did::Probe { bucket, member, .. } => (bucket, member, Tone::Visited),
                Did::Insert { bucket, member } => (bucket, member, Tone::New),
                Did::Remove { bucket, member, .. } => (bucket, member, Tone::Removed),
                Did::Read { bucket, member } => (bucket, member, Tone::Result),
                Did::Assign { bucket, entry, .. } => (bucket, &entry.member, Tone::New),
                _ => continue,
            };
            marks.buckets.insert(*bucket, tone);
            marks.members.insert(member, tone);
        }
        if let Some(Event::Key(KeyEvent::Fetch { field, .. })) =
            playback.played().last().map(|logged| &logged.event)
        {
            marks.members.insert(field, Tone::Result);
        }
        if let Some(Event::Dict(Did::Migrate { from, to })) = playback.current() {
            marks.buckets = BTreeMap::from([(*from, Tone::Visited)]);
            marks.members = BTreeMap::new();
            for bucket in to {
                let arrivals = to.iter().filter(|other| *other == bucket).count();
                marks.buckets.insert(*bucket, Tone::New);
                marks.members.extend(
                    chain(bucket)
                        .into_iter()
                        .flatten()
                        .take(arrivals)
                        .map(|entry| (&entry.member, Tone::New)),
                );
            }
        }
        marks
    }
}

pub fn draw_alone(canvas: &mut Canvas, area: Rect, dict: &DictImage, playback: &Playback, now: Millis) {
    let marks = Marks::new(playback, dict);
    let entries = || dict.tables.iter().flat_map(|table| table.chains.values().flatten());
    let lines = u8::from(entries().any(|entry| entry.value.is_some()))
        + u8::from(entries().any(|entry| entry.deadline.is_some()));
    let style = Style { entry_height: ALONE.entry_height + LINE * f32::from(lines), now: Some(now), ..ALONE };
    let least = 24.0 + style.bucket_height + 2.0 * (style.link_height + style.entry_height);
    let area = Rect { height: area.height.max(least * dict.tables.len() as f32), ..area };
    let height = area.height / dict.tables.len().max(1) as f32;
    for (nth, table) in dict.tables.iter().enumerate() {
        let top = area.y + nth as f32 * height + if dict.tables.len() == 1 { height / 10.0 } else { 0.0 };
        let (caption, body) =
            Rect::new(area.x, top, area.width, area.y + (nth + 1) as f32 * height - top).split_top(24.0);
        let key =
            if dict.tables.len() == 1 { "view.table" } else { ["view.table_old", "view.table_new"][nth] };
        let words = phrase!(
            key,
            size = text::grouped(table.size),
            used = text::grouped(table.used),
            next = dict.rehash_index
        );
        canvas.caption(caption.centre(), &words, caption.width, Font::NOTE, Tone::Muted);
        draw_table(canvas, body, table, &marks, &style, &mut BTreeMap::new());
    }
}

pub fn draw_strip<'a>(
    canvas: &mut Canvas,
    area: Rect,
    dict: &'a DictImage,
    playback: &Playback<'a>,
) -> Option<UsedEntry<'a>> {
    let mut marks = Marks::new(playback, dict);
    let is_in_use = matches!(playback.current(), Some(Event::Dict(_)));
    marks.is_dimmed = !is_in_use;
    let (_, mut rest) = area.split_top(STRIP_MARGIN);
    canvas.reach(area.bottom());
    let mut tops = BTreeMap::new();
    // A phone has room for one table: the one in use, or else the newer.
    let in_use = dict
        .tables
        .iter()
        .rposition(|table| marks.wanted.last().is_none_or(|bucket| bucket.table_size == table.size));
    for (nth, table) in dict.tables.iter().enumerate() {
        if is_narrow(area) && nth != in_use.unwrap_or(0) {
            continue;
        }
        let share = if nth + 1 < dict.tables.len() && !is_narrow(area) { 0.45 } else { 1.0 };
        let (own, others) = rest.split_left(rest.width * share);
        let (name, body) = own.split_left(34.0);
        let left = draw_table(canvas, body, table, &marks, &STRIP, &mut tops);
        let key = if dict.tables.len() == 1 { "view.dict" } else { ["view.dict_old", "view.dict_new"][nth] };
        canvas.words((left.max(body.x) - 6.0, name.y + 9.0), &phrase!(key), Font::SMALL.end(), Tone::Muted);
        rest = others;
    }
    let (member, bucket, tone) = match playback.current()? {
        Event::Dict(Did::Probe { member, bucket, found: true, .. }) => (member, bucket, Tone::Visited),
        Event::Dict(Did::Insert { member, bucket }) => (member, bucket, Tone::New),
        Event::Dict(Did::Read { member, bucket }) => (member, bucket, Tone::Result),
        _ => return None,
    };
    Some(UsedEntry { member, top: *tops.get(bucket)?, tone })
}

/// Returns the table's left edge, and notes in `tops` where each bucket is drawn.
fn draw_table(
    canvas: &mut Canvas,
    area: Rect,
    table: &TableImage,
    marks: &Marks,
    style: &Style,
    tops: &mut BTreeMap<Bucket, Point>,
) -> f32 {
    let labels = table.chains.values().flatten().map(|entry| {
        let value = entry.value.as_ref().map_or(0.0, |value| Font::SMALL.width(&text::show(value)));
        style.font.width(&text::show(&entry.member)).max(value).max(entry.deadline.map_or(0.0, |_| 60.0))
    });
    let gap_width = Font::SMALL.width(&text::grouped(table.size)) + 16.0;
    let full = (labels.fold(0.0, f32::max) + 14.0)
        .max(area.width / table.size as f32 - 0.01)
        .clamp(44.0, style.widest)
        .min((area.width - 2.0 * gap_width).max(30.0));
    let narrow = Font::SMALL.width(&table.size.to_string()) + 12.0;
    let is_even = full * table.size as f32 <= area.width || table.size > MOST_SHOWN_WHOLE;
    let item_width = |index| {
        if is_even || table.chains.get(&index).is_some_and(|chain| !chain.is_empty()) { full } else { narrow }
    };
    let row = Row { len: table.size, item_width, gap_width, room: area.width };

    let wanted: Vec<u32> = marks
        .wanted
        .iter()
        .filter(|bucket| bucket.table_size == table.size)
        .map(|bucket| bucket.index)
        .collect();
    let mut known: BTreeSet<u32> = table.chains.keys().chain(&wanted).copied().collect();
    let centre = wanted.first().copied().unwrap_or(style.reach.min(table.size - 1));
    if table.is_whole() {
        known.extend(centre.saturating_sub(MOST_SHOWN_WHOLE)..table.size.min(centre + MOST_SHOWN_WHOLE));
    }
    if table.size > MOST_SHOWN_WHOLE {
        known.retain(|index| index.abs_diff(centre) <= style.reach || wanted.contains(index));
    }
    let slots = row.choose(wanted, centre, &known);
    let left = area.x + (area.width - row.width(&slots)) / 2.0;

    for (nth, (slot, x, width)) in row.place(slots, left).into_iter().enumerate() {
        let cell = Rect::new(x, area.y, width, style.bucket_height);
        match slot {
            Slot::Gap { count, nth, .. } => {
                canvas.elision(&format!("buckets{}:{nth}", table.size), cell, count)
            }
            Slot::Item(index) => {
                let bucket = Bucket { table_size: table.size, index };
                // In a large table the cells stand still and their numbers change.
                let place = if table.size > MOST_SHOWN_WHOLE { nth as u32 } else { index };
                let id = format!("bucket{}:{place}", table.size);
                let tone = marks.buckets.get(&bucket).copied().filter(|_| !marks.is_dimmed);
                canvas.rect(&id, cell, 2.0, tone.unwrap_or(marks.unless_dimmed(Tone::Meta)));
                tops.insert(bucket, (cell.centre().0, cell.y));
                canvas.text(
                    format!("{id}:index"),
                    cell.centre(),
                    index.to_string(),
                    Font::SMALL,
                    marks.unless_dimmed(Tone::Plain),
                );
                let chain = table.chains.get(&index).map_or(&[][..], Vec::as_slice);
                draw_chain(
                    canvas,
                    &id,
                    Rect { y: cell.bottom(), height: area.height - cell.height, ..cell },
                    chain,
                    marks,
                    style,
                );
            }
        }
    }
    left
}

fn draw_chain(canvas: &mut Canvas, id: &str, area: Rect, chain: &[DictEntry], marks: &Marks, style: &Style) {
    let pitch = style.link_height + style.entry_height;
    let rows = (((area.height + 2.0) / pitch) as usize).max(2);
    // A chain that is too long shows the part with the marked member, and counts the rest in its last row.
    let shown = if chain.len() > rows { rows - 1 } else { chain.len() };
    let marked = chain.iter().position(|entry| marks.members.contains_key(&entry.member)).unwrap_or(0);
    let entry = |depth: usize| {
        Rect::new(
            area.x + 3.0,
            area.y + depth as f32 * pitch + style.link_height,
            area.width - 6.0,
            style.entry_height,
        )
    };

    let mut above = area.y;
    for (depth, DictEntry { member, value, deadline }) in
        chain.iter().skip((marked + 1).saturating_sub(shown)).take(shown).enumerate()
    {
        let height = style.entry_height.min(ALONE.entry_height)
            + LINE * f32::from(u8::from(value.is_some()) + u8::from(deadline.is_some()));
        let at = Rect { height, ..entry(depth) };
        let tone = marks.unless_dimmed(marks.members.get(member).copied().unwrap_or(Tone::Plain));
        canvas.rect(format!("entry:{}", text::show(member)), at, 4.0, tone);
        let (x, y) = (at.centre().0, at.y + at.height.min(ALONE.entry_height) / 2.0);
        match style.role {
            Some(role) => canvas.label(role, (x, y), member, at.width - 6.0, style.font, tone),
            None => canvas.member((x, y), member, at.width - 6.0, style.font, tone),
        };
        if let Some(value) = value {
            canvas.fitted(
                format!("value:{}", text::show(member)),
                (x, y + LINE + 1.0),
                &text::show(value),
                at.width - 6.0,
                Font::SMALL,
                Tone::Plain,
            );
        }
        if let Some((deadline, now)) = deadline.zip(style.now) {
            let left = canvas.say(&time_left(deadline, now));
            canvas.fitted(
                format!("ttl:{}", text::show(member)),
                (x, y + 2.0 * LINE + 1.0),
                &left,
                at.width - 6.0,
                Font::SMALL,
                Tone::Muted,
            );
        }
        canvas.reach(at.bottom());
        if style.link_height > 10.0 {
            canvas.arrow(
                format!("{id}:next{depth}"),
                (at.centre().0, std::mem::replace(&mut above, at.bottom())),
                (at.centre().0, at.y - 1.0),
                0.0,
                Tone::Plain,
            );
        }
    }
    if shown < chain.len() {
        let all: Vec<String> = chain.iter().map(|entry| text::quote(&entry.member)).collect();
        canvas
            .text(
                format!("{id}:more"),
                entry(shown).centre(),
                format!("+{}", chain.len() - shown),
                Font::SMALL,
                Tone::Muted,
            )
            .hint(all.join(" → "));
        canvas.reach(entry(shown).bottom());
    }
}
