//! Which of a key's rows get drawn, when not all fit.

use super::key_view::{KeyView, Row};
use crate::scene::picture::Tone;

/// So many marked rows come before the key's ends.
const FIRST_MARKED: usize = 3;

#[derive(Clone, Copy)]
pub enum Line<'a> {
    Row(Row<'a>),
    /// So many items are left out here.
    Gap(u32),
}

impl<'a> KeyView<'a> {
    /// For a sorted set or a list: its top, its bottom and the touched rows, as far as `fits` allows.
    pub fn lines(&self, fits: impl Fn(&[Line<'a>]) -> bool) -> Vec<Line<'a>> {
        let all = self.lines_of(&vec![true; self.rows.len()]);
        if fits(&all) {
            return all;
        }
        let mut is_chosen = vec![false; self.rows.len()];
        let mut has_any = false;
        for index in self.by_need() {
            if is_chosen[index] {
                continue;
            }
            is_chosen[index] = true;
            is_chosen[index] = !has_any || fits(&self.lines_of(&is_chosen));
            has_any = true;
        }
        self.lines_of(&is_chosen)
    }

    /// For a set or a hash: at most so many rows, the marked ones among them, and how many items that leaves out.
    pub fn sample(&self, most: usize) -> (Vec<Row<'a>>, u32) {
        let mut chosen: Vec<usize> = (0..self.rows.len()).collect();
        chosen.sort_by_key(|index| self.rows[*index].tone == Tone::Plain);
        chosen.truncate(most);
        chosen.sort();
        let rows: Vec<Row> = chosen.into_iter().map(|index| self.rows[index]).collect();
        let held = rows.iter().filter(|row| !row.has_gone).count() as u32;
        (rows, self.len().saturating_sub(held))
    }

    fn lines_of(&self, is_chosen: &[bool]) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        let mut next = 0;
        for (row, _) in self.rows.iter().zip(is_chosen).filter(|(_, is_chosen)| **is_chosen) {
            if row.position > next {
                lines.push(Line::Gap(row.position - next));
            }
            lines.push(Line::Row(*row));
            next = next.max(row.position + u32::from(!row.has_gone));
        }
        if self.len() > next {
            lines.push(Line::Gap(self.len() - next));
        }
        lines
    }

    /// Indices into the rows, the most wanted first. One may come several times.
    fn by_need(&self) -> Vec<usize> {
        let Some(last) = self.rows.len().checked_sub(1) else { return Vec::new() };
        let is_wanted = |index: &usize| {
            let row = &self.rows[*index];
            !matches!(row.tone, Tone::Plain | Tone::Visited) || self.coming.contains(&row.position)
        };
        let mut marked: Vec<usize> = (0..=last).filter(is_wanted).collect();
        if self.is_reversed() {
            marked.reverse();
        }
        let mut wanted: Vec<usize> = marked.iter().take(FIRST_MARKED).chain(marked.last()).copied().collect();
        wanted.extend([0, last]);
        for edge in marked.first().into_iter().chain(marked.last()) {
            wanted.extend([edge.saturating_sub(1), last.min(edge + 1)]);
        }
        wanted.extend(&marked);

        let mut others: Vec<usize> = (0..=last).collect();
        let landmarks: Vec<usize> = marked.first().copied().into_iter().chain([0, last]).collect();
        // By position, since rows that are neighbours here may have a gap between them.
        let distance = |one: usize, other: usize| self.rows[one].position.abs_diff(self.rows[other].position);
        others.sort_by_key(|&index| landmarks.iter().map(|&landmark| distance(landmark, index)).min());
        wanted.extend(others);
        wanted
    }
}

/// Breaks things of these widths into lines of at most `room`. Each line is a range of indices.
pub fn flow(widths: &[f32], room: f32) -> Vec<std::ops::Range<usize>> {
    let mut lines: Vec<std::ops::Range<usize>> = Vec::new();
    let mut used = 0.0;
    for (index, width) in widths.iter().enumerate() {
        match lines.last_mut() {
            Some(line) if used + width <= room + 0.01 => line.end += 1,
            _ => {
                lines.push(index..index + 1);
                used = 0.0;
            }
        }
        used += width;
    }
    lines
}
