//! Two or three keys as overlapping ellipses, with each member in its region and the result shaded.

use std::f32::consts::TAU;

use crate::scene::canvas::{Canvas, Point, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::Operation;
use crate::trace::data::{Combination, CombinedMember};
use crate::words::phrase;

const CHIP_HEIGHT: f32 = 24.0;
const CORNERS: u32 = 96;
/// How finely places for members are looked for.
const GRID: f32 = 7.0;
const LABEL_HEIGHT: f32 = 22.0;

#[derive(Clone, Copy)]
struct Ellipse {
    centre: Point,
    radii: Point,
}

impl Ellipse {
    fn holds(self, (x, y): Point) -> bool {
        let across = (x - self.centre.0) / self.radii.0;
        let down = (y - self.centre.1) / self.radii.1;
        across * across + down * down <= 1.0
    }

    /// `None` if its edge runs through the rectangle.
    fn holds_rect(self, at: Rect) -> Option<bool> {
        let corners = [(at.x, at.y), (at.right(), at.y), (at.x, at.bottom()), (at.right(), at.bottom())];
        let nearest = (self.centre.0.clamp(at.x, at.right()), self.centre.1.clamp(at.y, at.bottom()));
        if corners.into_iter().all(|corner| self.holds(corner)) {
            Some(true)
        } else {
            (!self.holds(nearest)).then_some(false)
        }
    }

    fn outline(self) -> impl Iterator<Item = Point> {
        (0..CORNERS).map(move |nth| {
            let (sine, cosine) = libm::sincosf(TAU * nth as f32 / CORNERS as f32);
            (self.centre.0 + self.radii.0 * cosine, self.centre.1 + self.radii.1 * sine)
        })
    }
}

pub struct Venn<'a> {
    combination: &'a Combination,
    area: Rect,
    ellipses: Vec<Ellipse>,
    placed: Vec<(&'a CombinedMember, Rect)>,
}

impl<'a> Venn<'a> {
    /// `None` unless every region that has members has room for one.
    pub fn lay_out(area: Rect, combination: &'a Combination) -> Option<Self> {
        let area = area.narrowed(area.height * 2.6);
        let body = Rect { y: area.y + LABEL_HEIGHT, height: area.height - 2.0 * LABEL_HEIGHT, ..area };
        let ellipse = |(x, y): Point, (width, height): Point| Ellipse {
            centre: (body.x + x * body.width, body.y + y * body.height),
            radii: (width * body.width - 2.0, height * body.height),
        };
        let ellipses = match combination.sources.len() {
            2 => vec![ellipse((0.34, 0.5), (0.34, 0.5)), ellipse((0.66, 0.5), (0.34, 0.5))],
            3 => [(0.33, 0.36), (0.67, 0.36), (0.5, 0.66)].map(|centre| ellipse(centre, (0.33, 0.35))).into(),
            _ => return None,
        };
        let mut venn = Self { combination, area, ellipses, placed: Vec::new() };
        for region in 1..1 << venn.ellipses.len() {
            venn.fill_region(region)?;
        }
        Some(venn)
    }

    /// `region` has a bit for each ellipse that it lies in. Members take the places nearest to its middle.
    fn fill_region(&mut self, region: u32) -> Option<()> {
        let is_in = |nth: usize| region >> nth & 1 == 1;
        let belongs = |member: &&CombinedMember| {
            member.scores.iter().enumerate().all(|(nth, score)| score.is_some() == is_in(nth))
        };
        let members: Vec<&CombinedMember> = self.combination.members.iter().filter(belongs).collect();
        let Some(widest) =
            members.iter().map(|member| Font::CHIP.width(&text::show(&member.name))).reduce(f32::max)
        else {
            return Some(());
        };
        let width = (widest + 18.0).clamp(40.0, (self.area.width * 0.2).max(64.0));

        let mut places = Vec::new();
        for row in 0..(self.area.height / GRID) as u32 {
            for column in 0..(self.area.width / GRID) as u32 {
                let at = Rect::new(
                    self.area.x + column as f32 * GRID,
                    self.area.y + row as f32 * GRID,
                    width,
                    CHIP_HEIGHT,
                );
                if self
                    .ellipses
                    .iter()
                    .enumerate()
                    .all(|(nth, ellipse)| ellipse.holds_rect(at) == Some(is_in(nth)))
                {
                    places.push(at);
                }
            }
        }
        let middle = mean(places.iter().map(|at| at.centre()))?;
        let distance = |at: &Rect| libm::hypotf(at.centre().0 - middle.0, at.centre().1 - middle.1);
        places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

        let mut chosen: Vec<Rect> = Vec::new();
        for at in places {
            let padded = Rect::around(at.centre(), at.width + 8.0, at.height + 8.0);
            if chosen.len() < members.len() && !chosen.iter().any(|other| other.overlaps(padded)) {
                chosen.push(at);
            }
        }
        chosen.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        self.placed.extend(members.into_iter().zip(chosen));
        Some(())
    }

    pub fn draw(&self, canvas: &mut Canvas, shows_result: bool) {
        if shows_result {
            canvas.fill("result", self.result_path(), Tone::Result).dashed(true);
        }
        for (nth, ellipse) in self.ellipses.iter().enumerate() {
            canvas.reach(ellipse.centre.1 + ellipse.radii.1);
            canvas.path(format!("ellipse{nth}"), polygon(ellipse.outline()), Tone::Plain);
            self.draw_name(canvas, nth);
        }
        for (member, at) in &self.placed {
            let tone = if shows_result && member.total.is_some() { Tone::Result } else { Tone::Plain };
            canvas.chip(*at, &member.name, CHIP_HEIGHT / 2.0, tone);
        }
    }

    fn draw_name(&self, canvas: &mut Canvas, nth: usize) {
        let source = &self.combination.sources[nth];
        let drawn = self.placed.iter().filter(|(member, _)| member.scores[nth].is_some()).count() as u32;
        let key = text::quote(&source.name);
        let name = match source.len {
            0 => phrase!("data.source_empty", key),
            len if drawn < len => phrase!("data.source_in_part", key, drawn, len = text::grouped(len)),
            _ => phrase!("data.source", key),
        };
        let area = self.area;
        let (at, width) = match nth {
            0 | 1 => ((area.x + area.width * (0.27 + 0.46 * nth as f32), area.y + 10.0), area.width * 0.44),
            _ => ((area.centre().0, area.bottom() - 9.0), area.width),
        };
        canvas.caption(at, &name, width, Font::MEMBER, Tone::Plain);
    }

    /// An outline that runs the other way round cuts a hole.
    fn result_path(&self) -> String {
        let all = &self.ellipses[..];
        match self.combination.operation {
            Operation::Intersection => polygon(overlap(all)),
            Operation::Union => all.iter().map(|ellipse| polygon(ellipse.outline())).collect(),
            Operation::Difference => {
                let mut path = polygon(all[0].outline());
                path.extend(
                    all[1..].iter().map(|other| polygon(overlap(&[all[0], *other]).into_iter().rev())),
                );
                // With two holes, the part that they share has been cut out twice.
                if all.len() == 3 {
                    path += &polygon(overlap(all));
                }
                path
            }
        }
    }
}

/// The corners of what the ellipses share, which is convex, in the direction of their outlines.
fn overlap(ellipses: &[Ellipse]) -> Vec<Point> {
    let mut corners = Vec::new();
    for (nth, ellipse) in ellipses.iter().enumerate() {
        let is_shared = |point: &Point| {
            ellipses.iter().enumerate().all(|(other, edge)| other == nth || edge.holds(*point))
        };
        corners.extend(ellipse.outline().filter(is_shared));
    }
    let middle = mean(corners.iter().copied()).unwrap_or_default();
    let angle = |point: &Point| libm::atan2f(point.1 - middle.1, point.0 - middle.0);
    corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    corners
}

fn mean(points: impl ExactSizeIterator<Item = Point>) -> Option<Point> {
    let count = points.len() as f32;
    let sum = points.reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
    Some((sum.0 / count, sum.1 / count))
}

fn polygon(corners: impl IntoIterator<Item = Point>) -> String {
    let corners: Vec<String> = corners.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    format!("M{}Z", corners.join("L"))
}
