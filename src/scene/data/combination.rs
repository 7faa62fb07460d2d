//! A union, an intersection or a difference: a Venn diagram where one will do, and else a table.

use super::axis::spell_score;
use super::venn::Venn;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::data::{Combination, CombinedMember};
use crate::trace::{Aggregate, Operation};
use crate::words::{Phrase, phrase};

const PITCH: f32 = 27.0;
const HEADER: f32 = 26.0;

pub fn title(combination: &Combination) -> Phrase {
    phrase!(match combination.operation {
        Operation::Union => "algebra.union",
        Operation::Intersection => "algebra.intersection",
        Operation::Difference => "algebra.difference",
    })
}

pub fn draw(canvas: &mut Canvas, area: Rect, combination: &Combination, shows_result: bool) {
    let (diagram, sums) = match combination.aggregate {
        None => (area, None),
        Some(_) if is_narrow(area) => (area, Some(Rect { y: area.bottom() + 8.0, height: 200.0, ..area })),
        Some(_) => {
            let (diagram, rest) = area.split_left(area.width * 0.56);
            (diagram, Some(rest.split_left(24.0).1))
        }
    };
    let Some(venn) = Venn::lay_out(diagram, combination) else {
        return draw_table(canvas, area, combination, shows_result);
    };
    venn.draw(canvas, shows_result);
    if let Some(area) = sums.filter(|_| shows_result) {
        draw_sums(canvas, area, combination);
    }
}

/// As many as fit under a header, and how many of `count` that leaves out.
fn fitting<T>(mut rows: Vec<T>, count: u32, height: f32) -> (Vec<T>, u32) {
    let most = (((height - HEADER) / PITCH) as usize).max(3);
    if count as usize > most {
        rows.truncate(most - 1);
    }
    let left_out = count.saturating_sub(rows.len() as u32);
    (rows, left_out)
}

/// How each member of the result gets its score.
fn draw_sums(canvas: &mut Canvas, area: Rect, combination: &Combination) {
    let kept = combination.members.iter().filter(|member| member.total.is_some()).collect();
    let (members, left_out) = fitting(kept, combination.count, area.height);
    let area = canvas.settle(area, HEADER + PITCH * (members.len() + usize::from(left_out > 0)) as f32);
    canvas.caption(
        (area.x, area.y + 10.0),
        &phrase!("data.result_scores"),
        area.width,
        Font::TITLE,
        Tone::Muted,
    );
    let widest = members.iter().map(|member| Font::CHIP.width(&text::show(&member.name))).fold(0.0, f32::max);
    let name_width = widest.min(area.width * 0.32);
    let mut y = area.y + HEADER + PITCH / 2.0;
    for member in members {
        canvas.label("sum", (area.x, y), &member.name, name_width, Font::CHIP.start(), Tone::Result);
        let at = (area.x + name_width + 14.0, y);
        let id = format!("sum:{}:terms", text::show(&member.name));
        canvas.fitted(
            id,
            at,
            &sum(combination, member),
            area.right() - at.0,
            Font::NOTE.start(),
            Tone::Plain,
        );
        y += PITCH;
    }
    if left_out > 0 {
        canvas.words(
            (area.x, y),
            &phrase!("data.more", count = text::grouped(left_out)),
            Font::SMALL.start(),
            Tone::Muted,
        );
        y += PITCH;
    }
    canvas.reach(y - PITCH / 2.0);
}

/// Such as `10 × 2 + 5 = 25`.
fn sum(combination: &Combination, member: &CombinedMember) -> String {
    let total = spell_score(member.total.unwrap_or_default());
    let aggregate = combination.aggregate.unwrap_or(Aggregate::Sum);
    let mut terms = Vec::new();
    for (score, source) in member.scores.iter().zip(&combination.sources) {
        let Some(score) = score else { continue };
        let score = if aggregate == Aggregate::Count { 1.0 } else { *score };
        terms.push(match source.weight {
            1.0 => spell_score(score),
            weight => format!("{} × {}", spell_score(score), spell_score(weight)),
        });
    }
    let working = match aggregate {
        Aggregate::Min if terms.len() > 1 => format!("min({})", terms.join(", ")),
        Aggregate::Max if terms.len() > 1 => format!("max({})", terms.join(", ")),
        _ => terms.join(" + "),
    };
    if working == total { total } else { format!("{working} = {total}") }
}

/// A row for each member, and a column for each key.
fn draw_table(canvas: &mut Canvas, area: Rect, combination: &Combination, shows_result: bool) {
    const LEAST_COLUMN: f32 = 56.0;
    let area = area.narrowed(140.0 * (combination.sources.len() + 2) as f32);
    let sources = combination.sources.len().min((area.width / LEAST_COLUMN) as usize - 2);
    let width = area.width / (sources + 2) as f32;
    let x = |column: usize| area.x + (column as f32 + 0.5) * width;
    let cell = |canvas: &mut Canvas, column: usize, y: f32, text: &str, tone: Tone| {
        canvas.fitted(format!("cell{column}"), (x(column), y), text, width - 6.0, Font::sized(13.0), tone);
    };
    let spell = |score: Option<f64>| match score {
        None => "·".into(),
        Some(score) if combination.aggregate.is_some() => spell_score(score),
        Some(_) => "✓".into(),
    };

    let known = combination.members.len() as u32;
    let (members, _) = fitting(combination.members.iter().collect(), known + 1, area.height);
    let area = canvas.settle(area, HEADER + PITCH * (members.len() + 1) as f32);
    let mut y = area.y + 10.0;
    for (nth, source) in combination.sources[..sources].iter().enumerate() {
        let weight =
            if source.weight == 1.0 { String::new() } else { format!(" × {}", spell_score(source.weight)) };
        cell(canvas, nth + 1, y, &(text::show(&source.name) + &weight), Tone::Muted);
    }
    cell(canvas, sources + 1, y, &canvas.say(&phrase!("algebra.result")), Tone::Muted);
    y = area.y + HEADER + PITCH / 2.0;
    for member in &members {
        let tone = if shows_result && member.total.is_some() { Tone::Result } else { Tone::Plain };
        let band = Rect { y: y - PITCH / 2.0 + 1.0, height: PITCH - 2.0, ..area };
        canvas.band(format!("row:{}", text::show(&member.name)), band, tone.or_muted());
        canvas.member((x(0), y), &member.name, width - 6.0, Font::CHIP, tone);
        for (nth, score) in member.scores[..sources].iter().enumerate() {
            cell(canvas, nth + 1, y, &spell(*score), Tone::Plain);
        }
        if shows_result {
            cell(canvas, sources + 1, y, &spell(member.total), tone);
        }
        y += PITCH;
    }
    let is_drawn = |nth: usize| members.iter().filter(|member| member.scores[nth].is_some()).count() as u32;
    let is_whole = combination
        .sources
        .iter()
        .enumerate()
        .all(|(nth, source)| nth < sources && is_drawn(nth) == source.len);
    if !is_whole {
        canvas.caption(
            (area.centre().0, y),
            &phrase!("data.table_in_part"),
            area.width,
            Font::SMALL,
            Tone::Muted,
        );
    }
    canvas.reach(y + 8.0);
}
