//! A search: the region, the nine cells with their ranges in the sorted set, and the candidates.

use std::ops::Range;

use super::Sheet;
use super::frame::wrapped;
use super::ground::{Ground, outline};
use super::list::{self, Line};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::{Bounds, Candidate, Cell, Coverage, GeoEvent as Did, Label, Neighbour, Place, Region};
use crate::words::phrase;

const STRIP_HEIGHT: f32 = 50.0;

pub fn heading_name((east, north): (i8, i8)) -> &'static str {
    const NAMES: [[&str; 3]; 3] = [
        ["heading.north_west", "heading.north", "heading.north_east"],
        ["heading.west", "heading.middle", "heading.east"],
        ["heading.south_west", "heading.south", "heading.south_east"],
    ];
    NAMES[(1 - north) as usize][(1 + east) as usize]
}

#[derive(Default)]
struct State<'a> {
    middle: Option<Cell>,
    cells: &'a [Neighbour],
    /// Which of the cells, its scores and its ranks.
    scans: Vec<(usize, &'a Range<u64>, &'a Range<u32>)>,
    tests: Vec<(&'a Candidate, bool)>,
    /// From the sort on.
    listed: Option<Listed<'a>>,
    is_finished: bool,
}

/// The places that the search has kept so far.
#[derive(Clone, Copy)]
struct Listed<'a> {
    len: u32,
    first: &'a [Candidate],
    /// All of them, unless they are very many.
    sample: &'a [Candidate],
}

impl Listed<'_> {
    fn is_whole(self) -> bool {
        self.sample.len() == self.len as usize
    }
}

impl<'a> State<'a> {
    fn new(events: &[&'a Did]) -> Self {
        let mut state = Self::default();
        for event in events {
            match event {
                Did::Size { cell, .. } => state.middle = Some(*cell),
                Did::Surround { cells } => state.cells = cells,
                Did::Scan { nth, scores, ranks } => state.scans.push(((*nth).into(), scores, ranks)),
                Did::Test { candidate, is_inside } => state.tests.push((candidate, *is_inside)),
                Did::Sort { count, first, sample, .. } => {
                    state.listed = Some(Listed { len: *count, first, sample });
                }
                Did::Finish { kept, first, sample, .. } => {
                    state.listed = Some(Listed { len: *kept, first, sample });
                    state.is_finished = true;
                }
                _ => {}
            }
        }
        state
    }

    fn scanning(&self) -> Option<usize> {
        self.scans.last().map(|(nth, ..)| *nth).filter(|_| self.listed.is_none())
    }

    /// Where a place has two marks, the later one counts.
    fn marks(&self) -> Vec<(&'a Label, Place, Tone)> {
        let mut marks = Vec::new();
        for &(candidate, is_inside) in &self.tests {
            let tone = match self.listed {
                _ if !is_inside => Tone::Removed,
                None => Tone::Result,
                // COUNT has cut it, unless the list marks it below.
                Some(listed) if listed.is_whole() => Tone::Visited,
                Some(_) => continue,
            };
            marks.push((&candidate.member, candidate.place, tone));
        }
        if let Some(listed) = self.listed {
            for kept in listed.sample.iter().rev() {
                marks.push((&kept.member, kept.place, Tone::Result));
            }
        }
        marks
    }
}

/// `events` start with the search, and `played` of them are past.
pub fn draw(canvas: &mut Canvas, sheet: &Sheet, events: &[&Did], played: usize) {
    let Did::Search { centre, region } = *events[0] else { return };
    let mut state = State::new(&events[..played]);
    if sheet.is_plain {
        state = State { listed: state.listed, is_finished: true, ..State::default() };
    }
    let cells = events
        .iter()
        .find_map(|event| if let Did::Surround { cells } = event { Some(&cells[..]) } else { None });
    let (map, strip) =
        sheet.map.split_top(sheet.map.height - if sheet.is_plain { 0.0 } else { STRIP_HEIGHT });
    // The result is shown closer, without the cells' far ends.
    let bounds = bounds(centre, region, cells.filter(|_| !state.is_finished).unwrap_or_default());
    let mut ground = Ground::draw(canvas, sheet.views.frame(map, bounds, false));

    if let Some(middle) = state.middle.filter(|_| state.cells.is_empty()) {
        canvas.fill("cell0", ground.cell_path(middle.bounds()), Tone::Visited);
    }
    for (nth, neighbour) in
        state.cells.iter().enumerate().filter(|(_, neighbour)| neighbour.coverage != Coverage::Repeat)
    {
        let path = ground.cell_path(neighbour.cell.bounds());
        let is_clear = neighbour.coverage == Coverage::Clear;
        if state.scanning() == Some(nth) {
            canvas.fill(format!("cell{nth}"), path.clone(), Tone::Visited);
        }
        canvas.path(format!("edge{nth}"), path, if is_clear { Tone::Muted } else { Tone::Plain });
    }
    canvas.fill("region", ground.region_path(centre, region), Tone::Result);
    let (x, y) = ground.frame.point(centre);
    if map.contains((x, y)) {
        canvas.line(
            "centre",
            &[(x - 8.0, y), (x + 8.0, y), (x, y), (x, y - 8.0), (x, y + 8.0)],
            Tone::Result,
        );
    }
    if let Some((candidate, _)) =
        state.tests.last().filter(|_| matches!(events[played - 1], Did::Test { .. }))
    {
        let ends = [(x, y), ground.frame.point(candidate.place)];
        if ends.iter().all(|end| map.contains(*end)) {
            canvas.line("measure", &ends, Tone::Visited);
        }
    }
    // Of a very long list only a sample is known. Another dot in the region would pass for one that was cut.
    let is_sampled = state.listed.is_some_and(|listed| !listed.is_whole());
    let is_left_out = |place| is_sampled && region.test(centre, place).1;
    sheet.draw_places(canvas, &mut ground, &state.marks(), is_left_out);
    if !sheet.is_plain {
        draw_strip(canvas, strip, &state, sheet.len);
    }

    match state.listed {
        Some(listed) => draw_list(canvas, sheet.panel, listed, state.is_finished),
        None => draw_cells(canvas, sheet.panel, &state),
    }
}

fn draw_list(canvas: &mut Canvas, area: Rect, listed: Listed, is_reply: bool) {
    let tone = if is_reply { Tone::Result } else { Tone::Plain };
    let mut lines = Vec::new();
    for (number, found) in (1..).zip(listed.first) {
        lines.push(Line { number, member: &found.member, value: text::distance(found.metres), tone });
    }
    let mut title =
        phrase!(if is_reply { "map.reply" } else { "map.sorted" }, count = text::grouped(listed.len));
    if !listed.is_whole() {
        title = phrase!("map.partly_drawn", title, drawn = listed.sample.len());
    }
    list::draw(canvas, area, &title, &lines, 0, listed.len);
}

/// The region and the cells that are read, apart from those that the grid wraps round a pole to.
fn bounds(centre: Place, region: Region, cells: &[Neighbour]) -> Bounds {
    let is_adjacent = |neighbour: &&Neighbour| {
        neighbour.coverage == Coverage::Needed && neighbour.cell.row.abs_diff(cells[0].cell.row) <= 1
    };
    let corners = cells.iter().filter(is_adjacent).flat_map(|neighbour| {
        let Bounds { west, east, south, north } = neighbour.cell.bounds();
        let middle = centre.longitude + wrapped(west.midpoint(east) - centre.longitude);
        [(middle - (east - west) / 2.0, south), (middle + (east - west) / 2.0, north)]
    });
    let margin = |(longitude, latitude): (f64, f64)| {
        (longitude + (longitude - centre.longitude) * 0.2, latitude + (latitude - centre.latitude) * 0.2)
    };
    let start = Bounds {
        west: centre.longitude,
        east: centre.longitude,
        south: centre.latitude,
        north: centre.latitude,
    };
    outline(centre, region).into_iter().map(margin).chain(corners).fold(
        start,
        |bounds, (longitude, latitude)| Bounds {
            west: bounds.west.min(longitude),
            east: bounds.east.max(longitude),
            south: bounds.south.min(latitude),
            north: bounds.north.max(latitude),
        },
    )
}

/// The sorted set from its first rank to its last, with the stretch that each cell takes of it.
fn draw_strip(canvas: &mut Canvas, area: Rect, state: &State, len: u32) {
    let bar = Rect::new(area.x, area.y + 26.0, area.width - 3.0, 20.0);
    let x = |rank: u32| bar.x + bar.width * rank.min(len) as f32 / len.max(1) as f32;
    let caption = match state.scans.last().filter(|_| state.scanning().is_some()) {
        Some((_, scores, _)) => phrase!("map.scores", from = scores.start, to = scores.end),
        None => phrase!(
            "map.strip",
            read = text::grouped(state.scans.iter().map(|(.., ranks)| ranks.len() as u64).sum::<u64>()),
            len = text::grouped(len)
        ),
    };
    canvas.caption((area.x, area.y + 14.0), &caption, area.width, Font::SMALL.start(), Tone::Muted);
    canvas.rect("strip", bar, 3.0, Tone::Muted);
    for (nth, _, ranks) in &state.scans {
        let at = Rect { x: x(ranks.start), width: (x(ranks.end) - x(ranks.start)).max(3.0), ..bar };
        canvas.rect(
            format!("range{nth}"),
            at,
            2.0,
            if state.scanning() == Some(*nth) { Tone::Visited } else { Tone::Meta },
        );
        let name = canvas.say(&phrase!(heading_name(state.cells[*nth].heading)));
        if Font::SMALL.width(&name) + 4.0 < at.width {
            canvas.text(format!("range{nth}:name"), at.centre(), name, Font::SMALL, Tone::Plain);
        }
    }
}

fn draw_cells(canvas: &mut Canvas, area: Rect, state: &State) {
    canvas.caption((area.x, area.y + 10.0), &phrase!("map.cells"), area.width, Font::TITLE, Tone::Muted);
    let width = area.width / 3.0;
    let height = ((area.height - 54.0) / 3.0).min(76.0);
    for heading in (-1..=1).flat_map(|east| (-1..=1).map(move |north| (east, north))) {
        let at = Rect::new(
            area.x + f32::from(1 + heading.0) * width,
            area.y + 24.0 + f32::from(1 - heading.1) * height,
            width - 3.0,
            height - 3.0,
        );
        let name = heading_name(heading);
        let (x, y) = at.centre();
        let nth = state.cells.iter().position(|neighbour| neighbour.heading == heading);
        let held = state
            .scans
            .iter()
            .find(|(scanned, ..)| Some(*scanned) == nth)
            .map(|(.., ranks)| ranks.len() as u64);
        let (remark, tone) = match (nth.map(|nth| state.cells[nth].coverage), held) {
            (_, Some(count)) => (
                Some(phrase!("badge.members", count = text::grouped(count))),
                if state.scanning() == nth { Tone::Visited } else { Tone::Meta },
            ),
            (Some(Coverage::Needed), _) => (Some(phrase!("map.to_read")), Tone::Plain),
            (Some(Coverage::Clear), _) => (Some(phrase!("map.clear")), Tone::Muted),
            (Some(Coverage::Repeat), _) => (Some(phrase!("map.repeat")), Tone::Muted),
            (None, _) => {
                (None, if heading == (0, 0) && state.middle.is_some() { Tone::Visited } else { Tone::Muted })
            }
        };
        canvas.rect(format!("{name}:box"), at, 4.0, tone).dashed(tone == Tone::Muted);
        canvas.caption(
            (x, y - 9.0),
            &phrase!(name),
            at.width - 4.0,
            Font::sized(13.0).bold(),
            if tone == Tone::Muted { tone } else { Tone::Plain },
        );
        if let Some(remark) = remark {
            canvas.fitted(
                format!("{name}:remark"),
                (x, y + 11.0),
                &canvas.say(&remark),
                at.width - 4.0,
                Font::SMALL,
                Tone::Muted,
            );
        }
    }
    let inside = state.tests.iter().filter(|(_, is_inside)| *is_inside).count();
    let tally = phrase!("map.tally", inside, outside = state.tests.len() - inside);
    canvas.caption(
        (area.x, area.y + 38.0 + 3.0 * height),
        &tally,
        area.width,
        Font::sized(13.0).start(),
        Tone::Plain,
    );
}
