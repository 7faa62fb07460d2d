//! What every map has: the land, a graticule and a scale bar. And how cells, regions and names go on it.

use super::frame::{MapFrame, wrapped};
use crate::scene::canvas::{Canvas, Point, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::structures::geohash::{WORLD, sphere};
use crate::trace::{Bounds, Label, Place, Region};

/// The coastline is only true to some tens of kilometres, so a closer view leaves it out.
const LAND_METRES_PER_UNIT: f64 = 900.0;
const OUTLINE_STEPS: u32 = 48;
/// The page lays its buttons over this much of the top right corner.
const BUTTONS: (f32, f32) = (250.0, 36.0);

pub struct Ground {
    pub frame: MapFrame,
    /// Where labels stand, so that no other is put there.
    taken: Vec<Rect>,
}

/// The largest of 1, 2 and 5 times a power of ten that is at most `most`.
pub fn round_down(most: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(most).floor());
    [5.0, 2.0].into_iter().map(|digit| digit * power).find(|round| *round <= most).unwrap_or(power)
}

impl Ground {
    pub fn draw(canvas: &mut Canvas, frame: MapFrame) -> Self {
        let area = frame.area;
        let mut ground =
            Self { frame, taken: vec![Rect::new(area.right() - BUTTONS.0, area.y, BUTTONS.0, BUTTONS.1)] };
        canvas.map(frame, frame.metres_per_unit() >= LAND_METRES_PER_UNIT);
        ground.draw_scale(canvas);
        ground.draw_graticule(canvas);
        ground
    }

    fn draw_scale(&mut self, canvas: &mut Canvas) {
        let metres = round_down(self.frame.metres_per_unit() * 110.0);
        let right = self.frame.area.right() - 12.0;
        let y = self.frame.area.bottom() - 26.0;
        let length = (metres / self.frame.metres_per_unit()) as f32;
        canvas.line(
            "scale",
            &[(right - length, y - 5.0), (right - length, y), (right, y), (right, y - 5.0)],
            Tone::Plain,
        );
        self.name(
            canvas,
            "scale:length",
            &[(right - length / 2.0, y - 12.0)],
            &text::distance(metres),
            Font::SMALL,
            Tone::Plain,
        );
        self.taken.push(Rect::new(right - length, y - 5.0, length, 6.0));
    }

    fn draw_graticule(&mut self, canvas: &mut Canvas) {
        let frame = self.frame;
        let area = self.frame.area;
        let visible = self.frame.visible();
        let lines = |low: f64, high: f64, room: f32| {
            let most = (high - low) * 190.0 / f64::from(room);
            let step = [90.0, 60.0, 30.0]
                .into_iter()
                .find(|step| *step <= most)
                .unwrap_or_else(|| round_down(most).max(1e-6));
            ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |nth| nth as f64 * step)
        };
        for (nth, longitude) in lines(visible.west, visible.east, area.width).enumerate() {
            let (x, _) = frame.project(longitude, 0.0);
            canvas
                .line(format!("meridian{nth}"), &[(x, area.y), (x, area.bottom())], Tone::Muted)
                .dashed(true);
            let name = format!("{}°", text::degrees(-wrapped(-longitude)));
            self.name(
                canvas,
                &format!("meridian{nth}:name"),
                &[(x, area.bottom() - 10.0)],
                &name,
                Font::SMALL,
                Tone::Muted,
            );
        }
        for (nth, latitude) in lines(visible.south, visible.north, area.height * 1.4)
            .filter(|latitude| latitude.abs() <= 90.0)
            .enumerate()
        {
            let (_, y) = frame.project(0.0, latitude);
            let name = format!("{}°", text::degrees(latitude));
            canvas
                .line(format!("parallel{nth}"), &[(area.x, y), (area.right(), y)], Tone::Muted)
                .dashed(true);
            let at = (area.x + 5.0 + Font::SMALL.width(&name) / 2.0, y - 9.0);
            self.name(canvas, &format!("parallel{nth}:name"), &[at], &name, Font::SMALL, Tone::Muted);
        }
    }

    /// Writes at the first of the `places` that is free and on the map, if any is.
    pub fn name(
        &mut self,
        canvas: &mut Canvas,
        id: &str,
        places: &[Point],
        name: &str,
        font: Font,
        tone: Tone,
    ) {
        let is_free = |at: &Rect| {
            let is_on_map =
                self.frame.area.contains((at.x, at.y)) && self.frame.area.contains((at.right(), at.bottom()));
            is_on_map && !self.taken.iter().any(|other| other.overlaps(*at))
        };
        if let Some(at) = places
            .iter()
            .map(|place| Rect::around(*place, font.width(name) + 2.0, font.size + 1.0))
            .find(is_free)
        {
            canvas.text(id, at.centre(), name, font, tone);
            self.taken.push(at);
        }
    }

    /// Dots first, so that no name covers a marked one; then names, in the order given.
    pub fn draw_places(&mut self, canvas: &mut Canvas, places: &[(&Label, Place, Tone)]) {
        let on_map: Vec<_> = places
            .iter()
            .map(|&(member, place, tone)| (member, place, self.frame.point(place), tone))
            .filter(|(.., at, _)| self.frame.area.contains(*at))
            .collect();
        let size = if on_map.len() > 60 { 7.0 } else { 11.0 };
        for &(member, place, at, tone) in on_map.iter().rev() {
            let dot = Rect::around(at, size, size);
            let hint = format!(
                "{}\n{}, {}",
                text::show(member),
                text::degrees(place.longitude),
                text::degrees(place.latitude)
            );
            canvas
                .rect(
                    format!("place:{}", text::show(member)),
                    dot,
                    size / 2.0,
                    if tone == Tone::Plain { Tone::Dot } else { tone },
                )
                .hint(hint);
            self.taken.extend((on_map.len() <= 60).then_some(dot));
        }
        for &(member, _, (x, y), tone) in on_map.iter().take(if on_map.len() > 60 { 12 } else { 60 }) {
            let font = if tone == Tone::Plain { Font::sized(13.0) } else { Font::sized(13.0).bold() };
            let name = font.fit(&text::show(member), 130.0);
            let aside = font.width(&name) / 2.0 + 9.0;
            self.name(
                canvas,
                &format!("name:{}", text::show(member)),
                &[(x + aside, y), (x - aside, y), (x, y - 15.0), (x, y + 15.0)],
                &name,
                font,
                tone,
            );
        }
    }

    /// The map repeats every 360 degrees, so a shape may show twice. `outline` is its unwrapped corners.
    fn path(&self, outline: &[(f64, f64)]) -> String {
        let (west, east) = outline.iter().fold((f64::MAX, f64::MIN), |(west, east), (longitude, _)| {
            (west.min(*longitude), east.max(*longitude))
        });
        let visible = self.frame.visible();
        let turn = self.frame.turn(west.midpoint(east));
        let is_beside = outline.iter().all(|(_, latitude)| *latitude > visible.north)
            || outline.iter().all(|(_, latitude)| *latitude < visible.south);
        let turns = [turn - 360.0, turn, turn + 360.0]
            .into_iter()
            .filter(|turn| !is_beside && west + turn < visible.east && east + turn > visible.west);
        let copy = |turn: f64| {
            let points = outline.iter().map(|(longitude, latitude)| {
                self.frame.area.nearest_to(self.frame.project(longitude + turn, *latitude))
            });
            format!("M{}Z", points.map(|(x, y)| format!("{x:.1} {y:.1}")).collect::<Vec<_>>().join("L"))
        };
        turns.map(copy).collect()
    }

    pub fn cell_path(&self, Bounds { west, east, south, north }: Bounds) -> String {
        self.path(&[(west, south), (east, south), (east, north), (west, north)])
    }

    pub fn region_path(&self, centre: Place, region: Region) -> String {
        self.path(&outline(centre, region))
    }
}

/// The edge of what the region accepts: up its east side, then down its west side.
pub fn outline(centre: Place, region: Region) -> Vec<(f64, f64)> {
    let reach = (region.reach().1 / sphere::metres_per_degree(0.0)).min(180.0);
    let south = (centre.latitude - reach).max(WORLD.south);
    let north = (centre.latitude + reach).min(WORLD.north);
    // The latitudes crowd towards both ends, where a circle turns.
    let side = (0..=OUTLINE_STEPS).map(|step| {
        let latitude = south.midpoint(north)
            - (north - south) / 2.0
                * libm::cos(std::f64::consts::PI * f64::from(step) / f64::from(OUTLINE_STEPS));
        (region.half_width(centre, latitude), latitude)
    });
    let east = side.clone().map(|(reach, latitude)| (centre.longitude + reach, latitude));
    east.chain(side.rev().map(|(reach, latitude)| (centre.longitude - reach, latitude))).collect()
}
