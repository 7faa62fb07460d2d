//! A stream, as a log that grows downwards. Beside it each group has a column: its cursor, and who has
//! which entry pending.

use super::choice::Line;
use super::key_view::{KeyView, Row};
use super::times;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::text::{self, grouped};
use crate::trace::data::{Body, Effect, GroupState, PendingState, StreamDid as Did, StreamEffect};
use crate::words::phrase;

const TITLE_HEIGHT: f32 = 26.0;
const PITCH: f32 = 41.0;
const CARD_HEIGHT: f32 = 34.0;
/// Under the last entry, for a cursor that has come to the end.
const FOOT_HEIGHT: f32 = 20.0;
const LOG_WIDTH: f32 = 400.0;
const GROUP_WIDTH: f32 = 250.0;
const GUTTER: f32 = 12.0;
/// A narrower card has its id above its fields.
const ONE_LINE_FROM: f32 = 320.0;
const ID_FONT: Font = Font::sized(13.0).bold().start();

/// Returns where the drawing ends.
pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let effect = if let Some(Effect::Stream(effect)) = key.effect { Some(effect) } else { None };
    let (all_groups, group_count) = match key.state.contents.as_ref().map(|contents| &contents.body) {
        Some(Body::Stream { groups, group_count, .. }) => (&groups[..], *group_count),
        _ => (&[][..], 0),
    };
    let groups = groups_that_fit(all_groups, effect, area);

    let free = area.height - TITLE_HEIGHT - FOOT_HEIGHT;
    let most_lines = ((free / PITCH) as usize).max(if is_narrow(area) { 7 } else { 5 });
    let lines = key.lines(|lines| lines.len() <= most_lines);
    let height = TITLE_HEIGHT + lines.len().max(1) as f32 * PITCH + FOOT_HEIGHT;
    let full_width = LOG_WIDTH + groups.len() as f32 * GROUP_WIDTH;
    let area = Rect { height, ..canvas.settle(area.narrowed(full_width), height.max(4.0 * PITCH)) };
    let group_width = GROUP_WIDTH.min(area.width * 0.52);
    let (log, mut rest) = area.split_left(area.width - groups.len() as f32 * group_width);

    draw_entries(canvas, log, &lines, effect);
    for group in groups {
        let (own, others) = rest.split_left(group_width);
        let area = own.split_left(GUTTER).1;
        let did = effect.filter(|effect| effect.group == group.name).map(|effect| effect.did);
        Column { area, group, did, now: key.now }.draw(canvas, &lines, key.len());
        rest = others;
    }

    let mut notes = Vec::new();
    for group in groups {
        notes.extend(group.orphan.map(|id| phrase!("stream.orphan", id, group = text::quote(&group.name))));
    }
    if let count @ 1.. = group_count - groups.len() as u32 {
        notes.push(phrase!("stream.more_groups", count));
    }
    let mut bottom = area.bottom();
    for note in notes {
        let words = canvas.say(&note);
        bottom = canvas.paragraph(
            note.key,
            (area.x, bottom),
            &words,
            area.width,
            Font::SMALL.start(),
            Tone::Muted,
        );
    }
    bottom
}

/// The group that the step is about is always among them.
fn groups_that_fit<'a>(
    groups: &'a [GroupState],
    effect: Option<&StreamEffect>,
    area: Rect,
) -> &'a [GroupState] {
    let count = (((area.width - ONE_LINE_FROM) / GROUP_WIDTH) as usize).max(1).min(groups.len());
    let subject = groups.iter().position(|group| effect.is_some_and(|effect| effect.group == group.name));
    let end = count.max(subject.map_or(0, |place| place + 1));
    &groups[end - count..end]
}

/// The place of the `nth` line in a column.
fn slot(column: Rect, nth: usize) -> Rect {
    Rect { y: column.y + TITLE_HEIGHT + nth as f32 * PITCH, height: CARD_HEIGHT, ..column }
}

fn draw_entries(canvas: &mut Canvas, area: Rect, lines: &[Line], effect: Option<&StreamEffect>) {
    canvas.caption(
        (area.x, area.y + 10.0),
        &phrase!("stream.oldest_first"),
        area.width,
        Font::SMALL.start(),
        Tone::Muted,
    );
    if lines.is_empty() {
        let at = slot(area, 0);
        canvas.rect("empty", at, 7.0, Tone::Muted).dashed(true);
        canvas.caption(at.centre(), &phrase!("stream.empty"), at.width - 8.0, Font::SMALL, Tone::Muted);
    }
    // These change a group, and leave the entries alone.
    let is_untouched = effect.is_some_and(|effect| {
        matches!(effect.did, Did::Acknowledge | Did::Release | Did::RemoveConsumer | Did::SetLastId)
    });
    for (nth, line) in lines.iter().enumerate() {
        match line {
            Line::Gap(count) => canvas.elision("gap", slot(area, nth), *count),
            Line::Row(row) => {
                let tone = if is_untouched { Tone::Plain } else { row.tone };
                canvas.outside_key(row.has_gone, |canvas| draw_entry(canvas, slot(area, nth), row, tone));
            }
        }
    }
}

fn draw_entry(canvas: &mut Canvas, at: Rect, row: &Row, tone: Tone) {
    const ID_WIDTH: f32 = 150.0;
    let id = text::show(&row.item.name);
    let fields = row.item.value.as_ref().map(text::show).unwrap_or_default();
    let x = at.x + 7.0;
    let y = at.centre().1;
    let width = at.width - 11.0;
    canvas.rect(format!("chip:{id}"), at, 7.0, tone);
    if at.width >= ONE_LINE_FROM {
        canvas.member((x, y), &row.item.name, ID_WIDTH - 6.0, ID_FONT, tone);
        canvas.fitted(
            format!("fields:{id}"),
            (x + ID_WIDTH, y),
            &fields,
            width - ID_WIDTH,
            Font::NOTE.start(),
            tone,
        );
    } else {
        canvas.member((x, y - 7.5), &row.item.name, width, ID_FONT, tone);
        canvas.fitted(format!("fields:{id}"), (x, y + 8.0), &fields, width, Font::SMALL.start(), tone);
    }
}

/// One group's column.
struct Column<'a> {
    area: Rect,
    group: &'a GroupState,
    /// What the step does, if it is about this group.
    did: Option<Did>,
    now: i64,
}

impl Column<'_> {
    fn id(&self, part: &str) -> String {
        format!("{part}:{}", text::show(&self.group.name))
    }

    fn draw(&self, canvas: &mut Canvas, lines: &[Line], len: u32) {
        let Self { area, group, .. } = *self;
        let font = Font::SMALL.bold().start();
        let [full, short] = ["stream.group_title", "stream.short_group_title"].map(|key| {
            canvas.say(&phrase!(key, group = text::quote(&group.name), count = grouped(group.pending_count)))
        });
        let title = if font.width(&full) <= area.width { full } else { short };
        let tone = if self.did == Some(Did::CreateGroup) { Tone::New } else { Tone::Plain };
        canvas.fitted(self.id("group"), (area.x, area.y + 10.0), &title, area.width, font, tone);

        let mut cursor_y = slot(area, 0).y - 3.5;
        let mut position = 0;
        let mut has_room_for_words = true;
        for (nth, line) in lines.iter().enumerate() {
            let at = slot(area, nth);
            let is_passed = position < group.passed;
            match line {
                Line::Gap(count) => position += count,
                Line::Row(row) if row.has_gone => continue,
                Line::Row(row) => {
                    position += 1;
                    let pending = group.pending.iter().find(|pending| pending.position == row.position);
                    self.draw_state(canvas, at, row, pending);
                    // A cursor that was moved back can have pending entries after it.
                    has_room_for_words &= is_passed || pending.is_none();
                }
            }
            if is_passed {
                cursor_y = if position > group.passed { at.centre().1 } else { at.bottom() + 3.5 };
            }
        }

        let has_moved = matches!(self.did, Some(Did::CreateGroup | Did::MoveCursor | Did::Deliver { .. }));
        let tone = if has_moved { Tone::New } else { Tone::Visited };
        canvas.arrow(
            self.id("cursor"),
            (area.right(), cursor_y),
            (area.x - GUTTER + 1.0, cursor_y),
            0.0,
            tone,
        );
        if has_room_for_words {
            let words = match len - group.passed {
                0 => phrase!("stream.cursor_at_end"),
                count => phrase!("stream.cursor", count = grouped(count)),
            };
            canvas.fitted(
                self.id("cursor_words"),
                (area.x, cursor_y + 12.0),
                &canvas.say(&words),
                area.width,
                font,
                tone,
            );
        }
    }

    /// What one entry is to the group.
    fn draw_state(&self, canvas: &mut Canvas, at: Rect, row: &Row, pending: Option<&PendingState>) {
        let id = self.id(&text::show(&row.item.name));
        let did = self.did.filter(|_| row.tone == Tone::Result);
        let x = at.x + 7.0;
        let y = at.centre().1;
        let width = at.width - 10.0;
        let Some(pending) = pending else {
            let (words, tone) = match did {
                Some(Did::Acknowledge) => ("stream.acknowledged_cell", Tone::New),
                Some(Did::RemoveConsumer) => ("stream.dropped_cell", Tone::Removed),
                _ if row.position < self.group.passed => ("stream.settled_cell", Tone::Muted),
                _ => return,
            };
            canvas.rect(format!("pending:{id}"), at, 7.0, tone).dashed(true);
            canvas.fitted(
                format!("state:{id}"),
                (x, y),
                &canvas.say(&phrase!(words)),
                width,
                Font::SMALL.start(),
                tone,
            );
            return;
        };
        let tone = match did {
            None => Tone::Visited,
            Some(Did::ListPending) => Tone::Result,
            Some(_) => Tone::New,
        };
        let count = grouped(pending.deliveries.unsigned_abs());
        let (holder, history) = match &pending.consumer {
            Some(consumer) if pending.delivered_at >= self.now => {
                (phrase!("stream.held_by", consumer = text::quote(consumer)), phrase!("stream.fresh", count))
            }
            Some(consumer) => {
                let idle = times::duration(self.now.saturating_sub(pending.delivered_at));
                (
                    phrase!("stream.held_by", consumer = text::quote(consumer)),
                    phrase!("stream.history", idle, count),
                )
            }
            None => (phrase!("stream.held_by_none"), phrase!("stream.deliveries", count)),
        };
        canvas.rect(format!("pending:{id}"), at, 7.0, tone);
        canvas.fitted(format!("state:{id}"), (x, y - 7.5), &canvas.say(&holder), width, ID_FONT, Tone::Plain);
        canvas.fitted(
            format!("history:{id}"),
            (x, y + 8.0),
            &canvas.say(&history),
            width,
            Font::SMALL.start(),
            Tone::Plain,
        );
    }
}
