//! Boxes and arrows. On a narrow screen the columns become rows.

use super::tone;
use crate::reports::diagram::{Diagram, Link, Part};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Point, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};

const MOST_WIDTH: f32 = 150.0;
const MOST_HEIGHT: f32 = 56.0;
/// The share of a cell that a box takes along the flow. The rest is for the arrows.
const FILLED: f32 = 0.66;
const TURNED_PITCH: f32 = 88.0;
/// A long diagram is squeezed into this height on a narrow screen.
const MOST_TURNED_HEIGHT: f32 = 490.0;
const LEAST_TURNED_PITCH: f32 = 68.0;
/// A lower box has its name and its detail on one line.
const TWO_LINES: f32 = 34.0;
const TOKEN: f32 = 11.0;
const MOST_DOTS: u32 = 40;
/// In radians. Dots that each turn by it fill a disc evenly, as a sunflower's seeds do.
const GOLDEN_ANGLE: f32 = 2.4;

/// How many columns and rows it has.
fn extent(diagram: &Diagram) -> (f32, f32) {
    let most = |of: fn(&Part) -> f32| diagram.parts.iter().map(of).fold(0.0, f32::max) + 1.0;
    (most(|part| part.cell.0), most(|part| part.cell.1))
}

/// On a wide screen, over other panels.
pub fn least_height(diagram: &Diagram) -> f32 {
    extent(diagram).1 * (MOST_HEIGHT + 24.0)
}

/// On a narrow screen.
pub fn turned_height(diagram: &Diagram) -> f32 {
    let (columns, _) = extent(diagram);
    (MOST_TURNED_HEIGHT / columns).clamp(LEAST_TURNED_PITCH, TURNED_PITCH) * columns
}

/// How many rows a part has to itself, between its neighbours and the edges.
fn rows_for(part: &Part, diagram: &Diagram) -> f32 {
    let (column, row) = part.cell;
    let mut rows = 2.0 * (row + 0.5).min(extent(diagram).1 - row - 0.5);
    for other in &diagram.parts {
        if other.id != part.id && (other.cell.0 - column).abs() < 1.0 {
            let distance = (other.cell.1 - row).abs();
            // Parts that stand further apart leave room for an arrow.
            rows = rows.min(if distance > 1.0 { (distance * 0.85).max(1.0) } else { distance.max(0.4) });
        }
    }
    rows
}

pub fn draw(canvas: &mut Canvas, area: Rect, diagram: &Diagram) {
    let is_turned = is_narrow(canvas.area());
    let turn = |(along, across): Point| if is_turned { (across, along) } else { (along, across) };
    let (columns, rows) = turn(extent(diagram));
    let cell = (area.width / columns, area.height / rows);
    let place = |part: &Part| {
        let (column, row) = turn(part.cell);
        let centre = (area.x + (column + 0.5) * cell.0, area.y + (row + 0.5) * cell.1);
        let rows = rows_for(part, diagram);
        let (width, height) = if is_turned {
            (cell.0 * rows - 4.0, cell.1 * 0.62)
        } else {
            (cell.0 * FILLED, cell.1 * rows - 5.0)
        };
        Rect::around(centre, width.min(MOST_WIDTH), height.min(MOST_HEIGHT))
    };
    let route = |link: &Link| {
        let [from, to] = [&link.from, &link.to].map(|id| diagram.parts.iter().find(|part| part.id == *id));
        let (from, to) = from.zip(to)?;
        let is_upright = (from.cell.0 == to.cell.0) != is_turned;
        let (from, to) = facing_sides(place(from), place(to), is_upright);
        Some(Route { from, to, is_upright, is_curved: diagram.is_curved })
    };

    for link in &diagram.links {
        if let Some(route) = route(link) {
            draw_link(canvas, link, route, area);
        }
    }
    for token in &diagram.tokens {
        let Some(route) = diagram.links.get(token.link).and_then(route) else { continue };
        let at = Rect::around(route.at(token.share), TOKEN, TOKEN);
        canvas.rect(format!("token:{}", token.id), at, TOKEN / 2.0, tone(token.mark));
    }
    for part in &diagram.parts {
        draw_part(canvas, place(part), part);
    }
}

/// The way that an arrow takes.
#[derive(Clone, Copy)]
struct Route {
    from: Point,
    to: Point,
    is_upright: bool,
    is_curved: bool,
}

impl Route {
    /// The point so far along it, from 0 to 1.
    fn at(self, share: f32) -> Point {
        // A curve makes its move to the side slowly at both ends.
        let aside = if self.is_curved { share * share * (3.0 - 2.0 * share) } else { share };
        let (x, y) = if self.is_upright { (aside, share) } else { (share, aside) };
        (self.from.0 + (self.to.0 - self.from.0) * x, self.from.1 + (self.to.1 - self.from.1) * y)
    }
}

/// The middles of the sides that an arrow joins.
fn facing_sides(from: Rect, to: Rect, is_upright: bool) -> (Point, Point) {
    let side = |of: Rect, towards: Rect| match is_upright {
        true => (of.centre().0, if towards.y > of.y { of.bottom() + 2.0 } else { of.y - 2.0 }),
        false => (if towards.x > of.x { of.right() + 2.0 } else { of.x - 2.0 }, of.centre().1),
    };
    (side(from, to), side(to, from))
}

fn draw_link(canvas: &mut Canvas, link: &Link, route: Route, area: Rect) {
    const PIECES: u8 = 16;
    let Route { from, to, .. } = route;
    let id = format!("link:{}:{}", link.from, link.to);
    let is_dashed = matches!(link.mark, Mark::Bad | Mark::Faint);
    let mut tail = from;
    if route.is_curved {
        let points: Vec<_> = (0..PIECES).map(|nth| route.at(f32::from(nth) / f32::from(PIECES))).collect();
        canvas.line(format!("{id}:curve"), &points, tone(link.mark)).dashed(is_dashed);
        tail = points[points.len() - 1];
    }
    canvas.arrow(&id, tail, to, 0.0, tone(link.mark)).dashed(is_dashed && !route.is_curved);
    let Some(label) = &link.label else { return };
    let (x, y) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
    let is_upright = (to.1 - from.1).abs() > (to.0 - from.0).abs() || is_narrow(canvas.area());
    let (at, width, font) = if is_upright {
        ((x + 9.0, y), (area.right() - x - 9.0).min(MOST_WIDTH), Font::SMALL.start())
    } else {
        ((x, y - 14.0), (to.0 - from.0).abs(), Font::SMALL)
    };
    // Text in the tone of a fault would be struck through.
    let ink = if link.mark == Mark::Bad { Tone::Plain } else { tone(link.mark).or_muted() };
    canvas.fitted(format!("{id}:label"), at, &canvas.spell(label), width, font, ink);
}

fn draw_crowd(canvas: &mut Canvas, at: Rect, part: &Part, count: u32) {
    let (x, y) = at.centre();
    for nth in 0..count.min(MOST_DOTS) {
        let reach = ((nth as f32 + 0.5) / MOST_DOTS as f32).sqrt();
        let (sin, cos) = libm::sincosf(nth as f32 * GOLDEN_ANGLE);
        let centre = (x + cos * reach * at.width * 0.42, y - 8.0 + sin * reach * at.height * 0.45);
        canvas.rect(format!("dot:{}:{nth}", part.id), Rect::around(centre, 8.0, 8.0), 4.0, Tone::Dot);
    }
    let name = canvas.spell(&part.name);
    let under = (x, at.bottom() - 3.0);
    canvas.fitted(format!("part:{}:name", part.id), under, &name, at.width + 16.0, Font::SMALL, Tone::Plain);
}

pub fn draw_part(canvas: &mut Canvas, at: Rect, part: &Part) {
    if let Some(count) = part.crowd {
        return draw_crowd(canvas, at, part, count);
    }
    let id = format!("part:{}", part.id);
    canvas.rect(&id, at, 8.0, tone(part.mark)).dashed(part.is_model);
    let (x, y) = at.centre();
    let y = y - if part.gauge.is_some() { 3.0 } else { 0.0 };
    let width = at.width - 8.0;
    let ink = if part.mark == Mark::Faint { Tone::Muted } else { Tone::Plain };
    let mut name = canvas.spell(&part.name);
    let mut detail = part.detail.as_ref().map(|detail| canvas.spell(detail));
    if at.height < TWO_LINES
        && let Some(detail) = detail.take()
    {
        name = format!("{name} · {detail}");
    }
    let name_y = if detail.is_some() { y - 8.0 } else { y };
    let is_tight = Font::CHIP.width(&name) > width || at.height < TWO_LINES;
    let font = if is_tight { Font::SMALL.bold() } else { Font::CHIP };
    canvas.fitted(format!("{id}:name"), (x, name_y), &name, width, font, ink);
    if let Some(detail) = detail {
        canvas.fitted(format!("{id}:detail"), (x, y + 8.0), &detail, width, Font::SMALL, ink);
    }
    if let Some(share) = part.gauge {
        let bar = Rect::new(
            at.x + 8.0,
            (y + 17.0).min(at.bottom() - 5.0),
            (at.width - 16.0) * share.clamp(0.0, 1.0),
            4.0,
        );
        canvas.rect(format!("{id}:gauge"), bar, 2.0, Tone::Dot);
    }
    if let Some(gesture) = &part.gesture {
        canvas.button(at, gesture);
    }
}
