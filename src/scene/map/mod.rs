//! A sorted set of places, on a map.

mod encoding;
mod frame;
mod ground;
mod list;
mod search;

use std::collections::BTreeSet;

use super::canvas::{Canvas, Rect};
use super::picture::{Font, Tone};
use super::subject::Key;
use super::text;
use crate::engine::{Engine, score};
use crate::structures::geohash::{self, WORLD};
use crate::trace::data::Item;
use crate::trace::{Bounds, Event, GeoEvent as Did, Image, Label, Logged, Place, Ranked};
pub use frame::{MapFrame, MapViews};
use ground::Ground;
pub use ground::round_down;
pub use search::heading_name;

const MOST_PLACES: u32 = 400;
const PANEL_WIDTH: f32 = 300.0;
/// In a narrower picture the panel goes under the map.
const SIDE_BY_SIDE_WIDTH: f32 = 760.0;

/// What the parts of a map's picture share.
struct Sheet<'a> {
    map: Rect,
    panel: Rect,
    views: &'a MapViews,
    /// All of a small set; an even sample of a large one.
    members: Vec<Ranked>,
    len: u32,
    /// It leaves out how Redis finds places.
    is_plain: bool,
}

/// The map's area and its panel's.
fn split(canvas: &mut Canvas, area: Rect, stacked_height: f32) -> (Rect, Rect) {
    if area.width >= SIDE_BY_SIDE_WIDTH {
        let (map, rest) = area.split_left(area.width - PANEL_WIDTH - 20.0);
        return (map, rest.split_left(20.0).1);
    }
    let panel = Rect { y: area.bottom() + 10.0, height: stacked_height, ..area };
    canvas.reach(panel.bottom());
    (area, panel)
}

/// A key of places, as a step of the Data level has it.
pub struct Places<'a> {
    pub name: &'a [u8],
    pub database: u8,
    pub len: u32,
    /// The members that the step knows, each with its tone and whether it has just gone.
    pub marked: Vec<(&'a Item, Tone, bool)>,
}

/// For the Data level: the places and a search's result, without cells or scores.
pub fn draw_plainly(
    canvas: &mut Canvas,
    area: Rect,
    places: Places,
    events: &[Logged],
    engine: &Engine,
    views: &MapViews,
) {
    let area = Rect { height: area.height.max(200.0), ..area };
    canvas.reach(area.bottom());
    let (map, panel) = split(canvas, area, list::height_for(places.len.clamp(1, 6) + 1));
    let held = places.marked.iter().filter(|(.., has_gone)| !has_gone);
    let mut members: Vec<Ranked> = held
        .filter_map(|(item, ..)| {
            Some(Ranked { rank: item.position, member: item.name.clone(), score: item.score? })
        })
        .collect();
    if members.len() < places.len as usize {
        members = engine.database(places.database).spread(places.name, MOST_PLACES);
    }
    let sheet = Sheet { map, panel, views, members, len: places.len, is_plain: true };
    let events = geo_events(&events.iter().collect::<Vec<_>>());
    canvas.within_key(places.name, None, |canvas| {
        match events.iter().rposition(|event| matches!(event, Did::Search { .. })) {
            Some(start) => search::draw(canvas, &sheet, &events[start..], events.len() - start),
            None => {
                let touched = places.marked.iter().filter(|(_, tone, _)| *tone != Tone::Plain);
                let marked = touched.filter_map(|(item, tone, _)| {
                    Some((item.name.clone(), geohash::decode(item.score?), *tone))
                });
                draw_at_rest(canvas, &sheet, &events, marked.collect());
            }
        }
    });
}

pub fn draw(canvas: &mut Canvas, key: &Key, views: &MapViews) {
    let (map, panel) = split(canvas, canvas.area(), 280.0);
    let len = key.folded.view.as_ref().map_or(0, |view| view.image.elements(view.kind));
    let sheet = Sheet { map, panel, views, members: members(key, len), len, is_plain: false };
    let played = geo_events(key.playback.played());
    let search = played.iter().rposition(|event| matches!(event, Did::Search { .. }));
    match (played.last(), search) {
        (Some(Did::Locate { .. } | Did::Halve { .. } | Did::Interleave { .. }), _)
            if key.playback.current().is_some() =>
        {
            encoding::draw(canvas, &sheet, &played);
        }
        (Some(Did::Interleave { .. } | Did::Decode { .. } | Did::Measure { .. }), _) | (_, None) => {
            draw_at_rest(canvas, &sheet, &played, Vec::new())
        }
        (_, Some(start)) => {
            search::draw(canvas, &sheet, &geo_events(key.playback.all())[start..], played.len() - start)
        }
    }
}

fn geo_events<'a>(events: &[&'a Logged]) -> Vec<&'a Did> {
    events
        .iter()
        .filter_map(|logged| if let Event::Geo(event) = &logged.event { Some(event) } else { None })
        .collect()
}

/// From the step's own image if that is whole; else from the engine.
fn members(key: &Key, len: u32) -> Vec<Ranked> {
    let known: Vec<(Label, f64)> = match key.folded.view.as_ref().map(|view| &view.image) {
        Some(Image::Skiplist { list, .. }) => {
            list.towers.items().skip(1).map(|tower| (tower.member.clone(), tower.score)).collect()
        }
        Some(Image::Listpack(pack)) => {
            let pairs = pack.entries.known.chunks_exact(2);
            pairs
                .filter_map(|pair| Some((pair[0].1.value.clone(), score::parse(&pair[1].1.value.head)?)))
                .collect()
        }
        _ => Vec::new(),
    };
    if known.len() < len as usize || len > MOST_PLACES {
        return key.engine.database(key.database).spread(&key.name, MOST_PLACES);
    }
    (0..).zip(known).map(|(rank, (member, score))| Ranked { rank, member, score }).collect()
}

impl Sheet<'_> {
    /// The marked places, the latest first, and then the other members that are not left out.
    fn draw_places(
        &self,
        canvas: &mut Canvas,
        ground: &mut Ground,
        marked: &[(&Label, Place, Tone)],
        is_left_out: impl Fn(Place) -> bool,
    ) {
        let mut places: Vec<_> = marked.iter().rev().copied().collect();
        for ranked in &self.members {
            let place = geohash::decode(ranked.score);
            if !is_left_out(place) {
                places.push((&ranked.member, place, Tone::Plain));
            }
        }
        let mut seen = BTreeSet::new();
        places.retain(|(member, ..)| seen.insert(*member));
        ground.draw_places(canvas, &places);
    }
}

/// `owned` are places to mark beside those that the events name.
fn draw_at_rest(canvas: &mut Canvas, sheet: &Sheet, played: &[&Did], mut owned: Vec<(Label, Place, Tone)>) {
    let mark = |event: &&'_ Did| match *event {
        Did::Decode { member, place, .. } => Some((member.clone(), *place, Tone::Result)),
        // NX or XX may have kept it out.
        Did::Locate { member, place } => {
            let is_there =
                |ranked: &Ranked| ranked.member == *member && ranked.score == geohash::encode(*place) as f64;
            sheet.members.iter().any(is_there).then(|| (member.clone(), *place, Tone::New))
        }
        _ => None,
    };
    owned.extend(played.iter().filter_map(mark));
    let marked: Vec<(&Label, Place, Tone)> =
        owned.iter().map(|(member, place, tone)| (member, *place, *tone)).collect();
    let places = sheet
        .members
        .iter()
        .map(|ranked| geohash::decode(ranked.score))
        .chain(marked.iter().map(|(_, place, _)| *place));
    let mut ground = Ground::draw(canvas, sheet.views.frame(sheet.map, bounds_of(places.collect()), true));
    if let Some(Did::Measure { from, to, metres }) = played.last() {
        let [from, to] = [from, to].map(|place| ground.frame.point(*place));
        if sheet.map.contains(from) && sheet.map.contains(to) {
            canvas.line("measure", &[from, to], Tone::Result);
        }
        let (x, y) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let font = Font::NOTE.bold();
        ground.name(
            canvas,
            "measured",
            &[(x, y - 16.0), (x, y + 16.0)],
            &text::distance(*metres),
            font,
            Tone::Result,
        );
    }
    sheet.draw_places(canvas, &mut ground, &marked, |_| false);
    list::draw_members(canvas, sheet, &marked);
}

/// With a margin, and the short way round if that crosses the date line.
fn bounds_of(mut places: Vec<Place>) -> Bounds {
    places.sort_by(|a, b| a.longitude.total_cmp(&b.longitude));
    let (Some(first), Some(last)) = (places.first(), places.last()) else { return WORLD };
    let across_gaps = places.windows(2).map(|pair| (pair[1].longitude, pair[0].longitude + 360.0));
    let (west, east) = across_gaps
        .chain([(first.longitude, last.longitude)])
        .min_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))
        .unwrap_or_default();
    let (south, north) = places.iter().fold((90.0, -90.0), |(south, north): (f64, f64), place| {
        (south.min(place.latitude), north.max(place.latitude))
    });
    // A lone place is shown with enough round it to tell where it is.
    let margin = Some((east - west).max(north - south) * 0.14).filter(|margin| *margin > 0.0).unwrap_or(8.0);
    Bounds { west: west - margin, east: east + margin, south: south - margin, north: north + margin }
}
