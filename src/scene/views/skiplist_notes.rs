//! Above a skiplist's towers: the running sum, the draws for a height, and what is sought, which travels
//! with the search.

use std::cmp::Ordering;

use super::skiplist_layout::Layout;
use super::skiplist_marks::Marks;
use crate::engine::score;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Event, Goal, Label, NodeId, SkiplistEvent as Did, SkiplistImage, Tower};
use crate::words::{Phrase, phrase};

const PILL_HEIGHT: f32 = 24.0;

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    layout: &Layout,
    list: &SkiplistImage,
    marks: &Marks,
    playback: &Playback,
) {
    let y = area.y + 10.0;
    let mut right = area.right();
    if let Some(tower) = &list.lifted {
        right = draw_lifted(canvas, (right, y), tower);
    } else if let Some(draws) = &marks.draws {
        let words = Font::NOTE.fit(&canvas.say(draws), area.width * 0.7);
        right -= Font::NOTE.width(&words);
        canvas.text("draws", (area.right(), y), words, Font::NOTE.end(), Tone::New);
    }
    if let Some(sum) = marks.sum.as_ref().filter(|_| right - area.x > 60.0) {
        let sum = Font::NOTE.fit(&canvas.say(sum), right - area.x - 12.0);
        canvas.text("sum", (area.x, y), sum, Font::NOTE.start(), Tone::Visited);
    }
    draw_sought(canvas, area, layout, list, marks, playback);
}

/// It lies on its side until its new place is found. Returns its left edge.
fn draw_lifted(canvas: &mut Canvas, (right, y): (f32, f32), tower: &Tower) -> f32 {
    let id = tower.id.index();
    canvas.fitted(
        format!("score{id}"),
        (right - 30.0, y),
        &score::format(tower.score),
        60.0,
        Font::SMALL,
        Tone::New,
    );
    canvas.member((right - 104.0, y), &tower.member, 80.0, Font::MEMBER, Tone::New);
    let mut left = right - 148.0;
    for level in 0..tower.links.len() {
        left -= 13.0;
        canvas
            .rect(format!("cell{id}:{level}"), Rect::new(left, y - 8.0, 13.0, 16.0), 0.0, Tone::New)
            .dashed(true);
    }
    left
}

/// Over the node that the search stands on, with the comparison that has just been made beside it.
fn draw_sought(
    canvas: &mut Canvas,
    area: Rect,
    layout: &Layout,
    list: &SkiplistImage,
    marks: &Marks,
    playback: &Playback,
) -> Option<()> {
    let goal = playback.operation().iter().rev().find_map(|logged| match &logged.event {
        Event::Skiplist(Did::Search { goal, .. }) => Some(goal),
        _ => None,
    })?;
    let (node, _) = marks.cursor?;
    let column = &layout.columns[layout.index_of(node)?];
    let name = Font::CHIP.fit(&canvas.say(&name_of(goal)), area.width * 0.4);
    let width = Font::CHIP.width(&name) + 18.0;
    let left = (column.x - width / 2.0).min(area.right() - width).max(area.x);
    let pill = Rect::new(left, layout.top - PILL_HEIGHT - 6.0, width, PILL_HEIGHT);
    let tone = if let Goal::Place(..) = goal { Tone::New } else { Tone::Visited };
    canvas.rect("sought", pill, PILL_HEIGHT / 2.0, tone);
    canvas.text("sought:name", pill.centre(), name, Font::CHIP, tone);
    let top = layout.cell(column, column.tower?.links.len().checked_sub(1)?).y;
    canvas.line("sought:pointer", &[(column.x, pill.bottom()), (column.x, top)], tone).dashed(true);

    let Event::Skiplist(event) = playback.current()? else { return None };
    let comparison = canvas.say(&compare(event, goal, list)?);
    let font = Font::sized(13.0).bold();
    let room_right = area.right() - pill.right() - 8.0;
    let room_left = pill.x - area.x - 8.0;
    let y = pill.centre().1;
    if room_right >= room_left.min(font.width(&comparison)) {
        canvas.fitted(
            "comparison",
            (pill.right() + 8.0, y),
            &comparison,
            room_right,
            font.start(),
            Tone::Visited,
        );
    } else {
        canvas.fitted("comparison", (pill.x - 8.0, y), &comparison, room_left, font.end(), Tone::Visited);
    }
    Some(())
}

fn name_of(goal: &Goal) -> Phrase {
    match goal {
        Goal::Place(score, member) | Goal::Unlink(score, member) | Goal::RankOf(score, member) => {
            phrase!("sought.pair", member = text::quote(member), score = score::format(*score))
        }
        Goal::Position(position) | Goal::Before(position) => phrase!("goal.position", position),
        Goal::Member(label) | Goal::Lower(label) | Goal::Upper(label) => {
            phrase!("goal.bound", bound = text::quote(label))
        }
    }
}

/// Such as "700 < 950, so go right".
fn compare(event: &Did, goal: &Goal, list: &SkiplistImage) -> Option<Phrase> {
    let (next, verdict): (Option<NodeId>, _) = match *event {
        Did::Advance { to, .. } => (Some(to), "sought.right"),
        Did::Drop { blocker, level: 0, .. } => (blocker, "sought.stop"),
        Did::Drop { blocker, .. } => (blocker, "sought.down"),
        _ => return None,
    };
    let Some(next) = next else { return Some(phrase!(verdict, fact = phrase!("sought.nil"))) };
    let (position, tower) = list.towers.find(|tower| tower.id == next)?;
    let by_score = |score: f64| {
        relation(&score::format(tower.score), tower.score.partial_cmp(&score), &score::format(score))
    };
    let by_name = |name: &[u8]| {
        let other = text::quote(&Label::new(name));
        relation(&text::quote(&tower.member), Some(tower.member.head[..].cmp(name)), &other)
    };
    let fact = match goal {
        Goal::Place(score, member) | Goal::Unlink(score, member) | Goal::RankOf(score, member) => {
            if tower.score == *score { by_name(&member.head) } else { by_score(*score) }
        }
        Goal::Position(wanted) | Goal::Before(wanted) => {
            relation(&format!("#{position}"), Some(position.cmp(wanted)), &format!("#{wanted}"))
        }
        // A bound such as `(5` may be a score or a name, and only the command knows which.
        Goal::Lower(_) | Goal::Upper(_) | Goal::Member(_) => {
            let key = match (goal, verdict == "sought.right") {
                (Goal::Lower(_), true) => "sought.below",
                (Goal::Lower(_), false) => "sought.not_below",
                (_, true) => "sought.not_above",
                (_, false) => "sought.above",
            };
            return Some(phrase!(verdict, fact = phrase!(key, name = text::quote(&tower.member))));
        }
    };
    Some(phrase!(verdict, fact))
}

fn relation(left: &str, order: Option<Ordering>, right: &str) -> String {
    let sign = match order {
        Some(Ordering::Less) => "<",
        Some(Ordering::Greater) => ">",
        _ => "=",
    };
    format!("{left} {sign} {right}")
}
