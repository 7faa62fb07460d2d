//! A sorted set as rows by rank, each with its score on an axis.

use super::axis::{Axis, score_ends, spell_score};
use super::choice::Line;
use super::key_view::{KeyView, Row};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::words::phrase;

const WIDEST: f32 = 820.0;
const HEADER: f32 = 20.0;
const FOOTER: f32 = 26.0;
const LEAST_PITCH: f32 = 23.0;
const SNUG_PITCH: f32 = 26.0;
const MOST_PITCH: f32 = 40.0;
const TIE_WIDTH: f32 = 40.0;
const SCORE: Font = Font::NOTE.end();

struct Columns {
    area: Rect,
    rank_x: f32,
    name_x: f32,
    name_width: f32,
    /// `None` if there is no room for one.
    axis: Option<Axis>,
    score_right: f32,
    score_width: f32,
    pitch: f32,
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let area = area.narrowed(WIDEST);
    let range_header = if score_ends(key).is_some() { 18.0 } else { 0.0 };
    let room = area.height - HEADER - range_header - FOOTER;
    let mut lines = key.lines(|lines| lines.len() as f32 * LEAST_PITCH <= room.max(5.0 * LEAST_PITCH));
    if key.is_reversed() {
        lines.reverse();
    }
    let pitch = (room / lines.len().max(1) as f32)
        .clamp(LEAST_PITCH, if canvas.is_snug { SNUG_PITCH } else { MOST_PITCH });
    let area = canvas.settle(area, HEADER + range_header + FOOTER + pitch * lines.len() as f32);
    let columns = Columns::new(area, key, &lines, pitch);
    let top = area.y + HEADER + range_header;
    let bottom = top + pitch * lines.len() as f32;
    let y_of = |nth: usize| top + (nth as f32 + 0.5) * pitch;

    columns.draw_header(canvas, key);
    if let Some(axis) = columns.axis {
        axis.draw_range(
            canvas,
            key,
            Rect { y: top - range_header, height: bottom - top + range_header, ..area },
            |score| score,
        );
        axis.draw_numbers(canvas, bottom + 2.0);
        axis.offer_range(canvas, key, bottom - 5.0);
    }
    for (nth, line) in lines.iter().enumerate() {
        match line {
            Line::Row(row) => {
                canvas.outside_key(row.has_gone, |canvas| columns.draw_row(canvas, key, row, y_of(nth)))
            }
            Line::Gap(count) => {
                let more = canvas.say(&phrase!("data.more", count = text::grouped(*count)));
                let at = (columns.name_x, y_of(nth));
                canvas.fitted(
                    "gap",
                    at,
                    &format!("⋮  {more}"),
                    area.right() - at.0,
                    Font::sized(13.0).start(),
                    Tone::Muted,
                );
            }
        }
    }
    for tie in ties(&lines) {
        columns.draw_tie(canvas, y_of(tie.start), y_of(tie.end - 1));
    }
    columns.draw_page(canvas, key, &lines, y_of);
    bottom + FOOTER
}

fn rows<'a>(lines: &'a [Line<'a>]) -> impl Iterator<Item = &'a Row<'a>> + Clone {
    lines.iter().filter_map(|line| if let Line::Row(row) = line { Some(row) } else { None })
}

/// Each run of lines with the same score.
fn ties(lines: &[Line]) -> Vec<std::ops::Range<usize>> {
    let score = |line: &Line| if let Line::Row(row) = line { row.item.score } else { None };
    let mut ties = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(|a, b| score(a).is_some() && score(a) == score(b)) {
        if run.len() > 1 {
            ties.push(start..start + run.len());
        }
        start += run.len();
    }
    ties
}

fn score_text(row: &Row) -> String {
    let now = spell_score(row.item.score.unwrap_or_default());
    match row.was.and_then(|was| was.score) {
        Some(was) => format!("{} → {now}", spell_score(was)),
        None => now,
    }
}

impl Columns {
    fn new(area: Rect, key: &KeyView, lines: &[Line], pitch: f32) -> Self {
        let widest = |width: &dyn Fn(&Row) -> f32| rows(lines).map(width).fold(0.0, f32::max);
        let rank_width = Font::SMALL.width(&text::grouped(key.len())).max(28.0) + 16.0;
        let tie_width = if ties(lines).is_empty() { 6.0 } else { TIE_WIDTH };
        let rest = area.width - rank_width - tie_width;
        let name_width =
            widest(&|row| Font::MEMBER.width(&text::show(&row.item.name))).max(56.0).min(rest * 0.42);
        let score_width =
            widest(&|row| SCORE.bold().width(&score_text(row))).max(rest * 0.14).min(rest * 0.54);

        let name_x = area.x + rank_width;
        let axis_width = rest - name_width - score_width - 40.0;
        let scores =
            rows(lines).flat_map(|row| [row.item.score, row.was.and_then(|was| was.score)]).flatten();
        let mut axis = Axis::for_scores(name_x + name_width + 20.0, axis_width, scores.clone());
        // The ends of a range are brought in, unless they are so far out that the scores would be squeezed.
        let reach = 2.0 * (axis.high - axis.low);
        let near = axis.low - reach..=axis.high + reach;
        let ends = score_ends(key).into_iter().flatten().map(|end| end.at).filter(|end| near.contains(end));
        axis = Axis::for_scores(axis.left, axis.width, scores.chain(ends));
        Self {
            area,
            rank_x: name_x - 16.0,
            name_x,
            name_width,
            axis: (axis_width >= 50.0).then_some(axis),
            score_right: area.right() - tie_width,
            score_width,
            pitch,
        }
    }

    fn draw_header(&self, canvas: &mut Canvas, key: &KeyView) {
        let y = self.area.y + 8.0;
        canvas.words((self.rank_x, y), &phrase!("data.rank"), Font::SMALL.end(), Tone::Muted);
        let order = phrase!(if key.is_reversed() { "data.highest_first" } else { "data.lowest_first" });
        canvas.caption(
            (self.name_x, y),
            &order,
            self.score_right - self.name_x - 44.0,
            Font::SMALL.start(),
            Tone::Muted,
        );
        canvas.words((self.score_right, y), &phrase!("data.score"), Font::SMALL.end(), Tone::Muted);
    }

    fn draw_row(&self, canvas: &mut Canvas, key: &KeyView, row: &Row, y: f32) {
        let name = text::show(&row.item.name);
        let is_in_band = score_ends(key).is_some() && self.axis.is_some();
        if row.tone != Tone::Plain && !is_in_band {
            let at = Rect { y: y - self.pitch / 2.0 + 1.0, height: self.pitch - 2.0, ..self.area };
            canvas.band(format!("row:{name}"), at, row.tone);
        }
        let rank = match row.position {
            _ if row.has_gone => "↗".into(),
            position if key.is_reversed() => text::grouped(key.len() - 1 - position),
            position => text::grouped(position),
        };
        if row.tone != Tone::Removed {
            canvas.text(
                format!("rank:{name}"),
                (self.rank_x, y),
                rank,
                Font::SMALL.end(),
                row.tone.or_muted(),
            );
        }
        canvas.member((self.name_x, y), &row.item.name, self.name_width, Font::MEMBER.start(), row.tone);
        let font = if row.tone == Tone::Plain { SCORE } else { SCORE.bold() };
        canvas.fitted(
            format!("score:{name}"),
            (self.score_right, y),
            &score_text(row),
            self.score_width,
            font,
            row.tone,
        );

        let (Some(axis), Some(score)) = (self.axis, row.item.score) else { return };
        canvas
            .line(format!("stem:{name}"), &[(axis.x(0.0), y), (axis.x(score), y)], row.tone)
            .dashed(row.has_gone);
        if let Some(was) = row.was.and_then(|was| was.score) {
            canvas
                .rect(format!("was:{name}"), Rect::around((axis.x(was), y), 14.0, 14.0), 7.0, Tone::Muted)
                .dashed(true);
        }
        canvas.rect(format!("dot:{name}"), Rect::around((axis.x(score), y), 14.0, 14.0), 7.0, row.tone);
        if canvas.is_live() && !row.item.name.is_clipped() {
            let command =
                vec![b"ZADD".to_vec(), key.state.name.clone(), Vec::new(), row.item.name.head.clone()];
            let label = canvas.say(&phrase!("gesture.score", name));
            canvas.slider(axis.slider(y, label, score, command, 2));
        }
    }

    fn draw_tie(&self, canvas: &mut Canvas, top: f32, bottom: f32) {
        let x = self.score_right + 5.0;
        let corners = [(x, top - 7.0), (x + 5.0, top - 7.0), (x + 5.0, bottom + 7.0), (x, bottom + 7.0)];
        canvas.line("tie", &corners, Tone::Plain);
        let hint = canvas.say(&phrase!("data.tie_hint"));
        canvas
            .words((x + 9.0, top.midpoint(bottom)), &phrase!("data.tie"), Font::SMALL.start(), Tone::Muted)
            .hint(hint);
    }

    /// LIMIT, as a bracket round the rows that it takes.
    fn draw_page(&self, canvas: &mut Canvas, key: &KeyView, lines: &[Line], y_of: impl Fn(usize) -> f32) {
        let Some([offset, count]) = key.query().and_then(|query| query.page) else { return };
        let is_taken = |line: &Line| matches!(line, Line::Row(row) if row.tone == Tone::Result);
        let (Some(first), Some(last)) = (lines.iter().position(is_taken), lines.iter().rposition(is_taken))
        else {
            return;
        };
        let x = self.name_x - 10.0;
        let top = y_of(first) - 9.0;
        let bottom = y_of(last) + 9.0;
        canvas.line("page", &[(x + 5.0, top), (x, top), (x, bottom), (x + 5.0, bottom)], Tone::Result);
        let at = (self.area.x, y_of(lines.len()) - self.pitch / 2.0 + 15.0);
        let room = self.name_x + self.name_width - self.area.x;
        canvas.fitted(
            "page:name",
            at,
            &format!("LIMIT {offset} {count}"),
            room,
            Font::SMALL.bold().start(),
            Tone::Result,
        );
    }
}
