//! A few streets' worth of map, with a centre and a radius to drag.

use std::f32::consts::TAU;

use super::tone;
use crate::reports::plan::{Cell, Metres, Plan, Setting};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Point, Rect};
use crate::scene::handle::{Grip, GripAxis};
use crate::scene::picture::{Font, Tone};
use crate::scene::{round_down, text};
use crate::words::phrase;

const LEGEND_HEIGHT: f32 = 22.0;
const GRIP_SIZE: f32 = 28.0;
const DRAG_METRES: f64 = 10.0;
const CIRCLE_CORNERS: u32 = 72;

struct Map {
    area: Rect,
    middle: Metres,
    units_per_metre: f64,
    /// Where no name may go.
    taken: Vec<Rect>,
}

pub fn draw(canvas: &mut Canvas, area: Rect, plan: &Plan) {
    let (area, legend) = area.split_top(area.height - LEGEND_HEIGHT);
    let units_per_metre = f64::from(area.width.min(area.height)) / 2.0 / plan.reach;
    let mut map = Map { area, middle: plan.middle, units_per_metre, taken: Vec::new() };
    canvas.band("ground", area, Tone::Muted);
    map.draw_scale(canvas);
    map.draw_search(canvas, plan);
    // Among cells, the names of places would hide what matters.
    let has_names = plan.cells.is_empty();
    for place in &plan.places {
        let at = map.area.nearest_to(map.point(place.at));
        let dot = draw_dot(canvas, &format!("place:{}", place.name), at, place.mark, &place.name);
        if place.mark != Mark::Plain && has_names {
            map.taken.push(dot);
        }
    }
    map.draw_grips(canvas, plan);
    for (nth, cell) in plan.cells.iter().enumerate() {
        map.draw_cell(canvas, nth, cell);
    }
    for place in plan.places.iter().filter(|place| place.mark != Mark::Plain && has_names) {
        let (x, y) = map.point(place.at);
        map.label(canvas, format!("place:{}:name", place.name), (x, y - 14.0), &place.name, Tone::Plain);
    }
    draw_legend(canvas, legend, plan.legend);
}

impl Map {
    fn point(&self, at: Metres) -> Point {
        let (x, y) = self.area.centre();
        (x + self.length(at.east - self.middle.east), y - self.length(at.north - self.middle.north))
    }

    fn length(&self, metres: f64) -> f32 {
        (metres * self.units_per_metre) as f32
    }

    /// A closed path that stays on the map.
    fn outline(&self, corners: &[Point]) -> String {
        let mut path = String::new();
        for corner in corners {
            let (x, y) = self.area.nearest_to(*corner);
            path += &format!("{}{x:.1} {y:.1}", if path.is_empty() { 'M' } else { 'L' });
        }
        path + "z"
    }

    fn rectangle(&self, (left, top): Point, (right, bottom): Point) -> String {
        self.outline(&[(left, top), (right, top), (right, bottom), (left, bottom)])
    }

    /// It is left out where it would collide. Returns whether it was drawn.
    fn label(&mut self, canvas: &mut Canvas, id: String, at: Point, text: &str, tone: Tone) -> bool {
        let room = Rect::around(at, Font::SMALL.width(text) + 2.0, 13.0);
        let is_inside =
            self.area.contains((room.x, room.y)) && self.area.contains((room.right(), room.bottom()));
        let is_clear = is_inside && !self.taken.iter().any(|other| other.overlaps(room));
        if is_clear {
            canvas.text(id, at, text, Font::SMALL, tone);
            self.taken.push(room);
        }
        is_clear
    }

    fn draw_scale(&mut self, canvas: &mut Canvas) {
        let metres = round_down(70.0 / self.units_per_metre);
        let left = self.area.x + 8.0;
        let right = left + self.length(metres);
        let y = self.area.bottom() - 7.0;
        canvas.line("scale", &[(left, y - 4.0), (left, y), (right, y), (right, y - 4.0)], Tone::Plain);
        canvas.text(
            "scale:text",
            (left + 3.0, y - 11.0),
            text::distance(metres),
            Font::SMALL.start(),
            Tone::Muted,
        );
        self.taken.push(Rect::new(self.area.x, y - 19.0, 80.0, 26.0));
    }

    fn draw_search(&self, canvas: &mut Canvas, plan: &Plan) {
        let (x, y) = self.point(plan.centre);
        let radius = self.length(plan.radius.value);
        let mut circle = Vec::new();
        for nth in 0..CIRCLE_CORNERS {
            let (sine, cosine) = libm::sincosf(TAU * nth as f32 / CIRCLE_CORNERS as f32);
            circle.push((x + radius * cosine, y + radius * sine));
        }
        canvas.fill("circle", self.outline(&circle), Tone::Visited);
        if plan.has_box {
            canvas.path(
                "box",
                self.rectangle((x - radius, y - radius), (x + radius, y + radius)),
                Tone::Visited,
            );
        }
    }

    fn draw_grips(&mut self, canvas: &mut Canvas, plan: &Plan) {
        let axis = |setting: &Setting, direction: f32| GripAxis {
            field: setting.id.into(),
            value: setting.value,
            min: *setting.range.start(),
            max: *setting.range.end(),
            step: DRAG_METRES,
            per_unit: f64::from(direction) / self.units_per_metre,
        };
        let centre = self.point(plan.centre);
        // The radius is held on the side that has more room.
        let side = if centre.0 > self.area.centre().0 + 1.0 { -1.0 } else { 1.0 };
        let rim = self.area.nearest_to((centre.0 + side * self.length(plan.radius.value), centre.1));
        canvas.line("radius", &[centre, rim], Tone::Visited).dashed(true);
        canvas.rect("rim", Rect::around(rim, 9.0, 20.0), 3.0, Tone::Visited);
        canvas.rect("centre", Rect::around(centre, 20.0, 20.0), 10.0, Tone::Visited);
        canvas.text("centre:sign", centre, "+", Font::CHIP, Tone::Visited);
        canvas.grip(Grip {
            area: Rect::around(rim, GRIP_SIZE, GRIP_SIZE),
            label: canvas.say(&phrase!("nearby.drag_radius", metres = plan.radius.value)),
            across: axis(&plan.radius, side),
            down: None,
        });
        canvas.grip(Grip {
            area: Rect::around(centre, GRIP_SIZE, GRIP_SIZE),
            label: canvas.say(&phrase!("nearby.drag_centre")),
            across: axis(&plan.east, 1.0),
            down: Some(axis(&plan.north, -1.0)),
        });
        self.taken.extend([Rect::around(centre, 20.0, 20.0), Rect::around(rim, 9.0, 20.0)]);
    }

    fn draw_cell(&mut self, canvas: &mut Canvas, nth: usize, cell: &Cell) {
        let (left, bottom) = self.area.nearest_to(self.point(cell.south_west));
        let (right, top) = self.area.nearest_to(self.point(cell.north_east));
        let id = format!("cell{nth}");
        let outline = self.rectangle((left, top), (right, bottom));
        match cell.mark {
            Mark::Plain | Mark::Faint => {
                canvas.path(&id, outline, Tone::Plain).dashed(cell.mark == Mark::Faint)
            }
            mark => canvas.fill(&id, outline, tone(mark)),
        };
        let text = canvas.say(&cell.label);
        let half = Font::SMALL.width(&text) / 2.0 + 4.0;
        if 2.0 * half > right - left || bottom - top < 20.0 {
            return;
        }
        // The label takes the first corner that is free.
        for y in [top + 10.0, bottom - 10.0] {
            for x in [left + half, right - half] {
                if self.label(canvas, format!("{id}:label"), (x, y), &text, tone(cell.mark).or_muted()) {
                    return;
                }
            }
        }
    }
}

/// Returns the room that it takes.
fn draw_dot(canvas: &mut Canvas, id: &str, centre: Point, mark: Mark, hint: &str) -> Rect {
    let (size, tone) = if mark == Mark::Plain { (7.0, Tone::Dot) } else { (10.0, tone(mark)) };
    let at = Rect::around(centre, size, size);
    // A square, so that a fault does not show by colour alone.
    canvas.rect(id, at, if mark == Mark::Bad { 1.0 } else { size / 2.0 }, tone).hint(hint);
    at
}

fn draw_legend(canvas: &mut Canvas, area: Rect, legend: &[(Mark, &'static str)]) {
    let mut x = area.x + 7.0;
    let y = area.centre().1 + 2.0;
    for (mark, meaning) in legend {
        let text = canvas.say(&phrase!(meaning));
        draw_dot(canvas, &format!("legend:{meaning}"), (x, y), *mark, &text);
        canvas.fitted(meaning, (x + 9.0, y), &text, area.right() - x - 9.0, Font::SMALL.start(), Tone::Muted);
        x += Font::SMALL.width(&text) + 24.0;
    }
}
