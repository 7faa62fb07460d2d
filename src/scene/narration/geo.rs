use crate::scene::Narration;
use crate::scene::map::heading_name;
use crate::scene::playback::Playback;
use crate::scene::text::{degrees, distance, grouped, quote};
use crate::structures::geohash::{FULL_DEPTH, sphere};
use crate::trace::{Bounds, Cell, Coverage, Event, GeoEvent as Did, Place, Region};
use crate::words::{Phrase, phrase};

pub fn narrate(event: &Did, playback: &Playback) -> Option<Narration> {
    let adding = |sentence, line| Some(Narration::new(sentence, "code.geoadd", line));
    let searching = |sentence, line| Some(Narration::new(sentence, "code.geosearch", line));
    match event {
        Did::Locate { member, place } => {
            adding(phrase!("geo.locate", member = quote(member), place = spell(*place)), 0)
        }
        Did::Halve { cell } if cell.depth == FULL_DEPTH => {
            adding(phrase!("geo.halved", size = size(*cell)), 1)
        }
        Did::Halve { cell } => adding(halving(*cell), 2),
        Did::Interleave { score, .. } => adding(phrase!("geo.interleave", score), 4),
        Did::Decode { member, score, place } => {
            adding(phrase!("geo.decode", member = quote(member), score, place = spell(*place)), 6)
        }
        Did::Measure { metres, .. } => adding(phrase!("geo.measure", distance = distance(*metres)), 7),
        Did::Search { centre, region } => {
            let region = match *region {
                Region::Circle { radius } => phrase!("geo.circle", radius = distance(radius)),
                Region::Box { width, height } => {
                    phrase!("geo.box", width = distance(width), height = distance(height))
                }
            };
            searching(phrase!("geo.search", region, place = spell(*centre)), 0)
        }
        Did::Size { cell, is_enlarged } => searching(
            phrase!(
                if *is_enlarged { "geo.enlarge" } else { "geo.size" },
                depth = cell.depth,
                size = size(*cell)
            ),
            0,
        ),
        Did::Surround { cells } => {
            let needed = cells.iter().filter(|cell| cell.coverage == Coverage::Needed).count();
            searching(phrase!("geo.surround", needed), 1)
        }
        Did::Scan { nth, scores, ranks } => {
            let cells = playback.nearest(|event| {
                if let Event::Geo(Did::Surround { cells }) = event { Some(cells) } else { None }
            })?;
            let cell = phrase!(heading_name(cells.get(usize::from(*nth))?.heading));
            searching(
                phrase!(
                    "geo.scan",
                    cell,
                    from = scores.start,
                    to = scores.end,
                    count = grouped(ranks.len() as u64)
                ),
                3,
            )
        }
        Did::Test { candidate, is_inside } => {
            let sentence = if *is_inside { "geo.inside" } else { "geo.outside" };
            searching(
                phrase!(sentence, member = quote(&candidate.member), distance = distance(candidate.metres)),
                4,
            )
        }
        Did::Enough { count } => searching(phrase!("geo.enough", count), 5),
        Did::Sort { descending, .. } => {
            searching(phrase!(if *descending { "geo.farthest_first" } else { "geo.nearest_first" }), 6)
        }
        Did::Finish { tested, inside, kept, .. } => {
            let sentence = if kept < inside { "geo.finish_cut" } else { "geo.finish" };
            searching(
                phrase!(
                    sentence,
                    tested = grouped(*tested),
                    inside = grouped(*inside),
                    kept = grouped(*kept)
                ),
                7,
            )
        }
    }
}

fn spell(place: Place) -> String {
    format!("({}, {})", degrees(place.longitude), degrees(place.latitude))
}

fn size(cell: Cell) -> String {
    let Bounds { west, east, south, north } = cell.bounds();
    let wide = sphere::metres_per_degree(south.midpoint(north)) * (east - west);
    let high = sphere::metres_per_degree(0.0) * (north - south);
    format!("{} × {}", distance(wide), distance(high))
}

fn halving(cell: Cell) -> Phrase {
    let bounds = cell.bounds();
    let is_east = cell.column % 2 == 1;
    let is_north = cell.row % 2 == 1;
    let cut = |value: f64| degrees((value * 1000.0).round() / 1000.0);
    phrase!(
        "geo.halve",
        depth = cell.depth,
        across = if is_east {
            phrase!("geo.east_of", cut = cut(bounds.west))
        } else {
            phrase!("geo.west_of", cut = cut(bounds.east))
        },
        along = if is_north {
            phrase!("geo.north_of", cut = cut(bounds.south))
        } else {
            phrase!("geo.south_of", cut = cut(bounds.north))
        }
    )
}
