//! Finding the places in a circle or a box: nine cells, each one range of scores, then a test of each candidate.

use std::ops::ControlFlow;

use super::geo_query::{Query, Source};
use super::{Args, Outcome, geo, zset};
use crate::engine::context::Context;
use crate::engine::keyspace::Usage;
use crate::engine::value::{Interval, Scored, ZSet};
use crate::engine::{Error, Reply};
use crate::structures::order;
use crate::structures::{Bytes, geohash};
use crate::trace::{Candidate, Coverage, GeoEvent as Did, Label, Place, Region, Tracer};

/// So many candidates get a step each, and so many are recorded at all.
const STEPPED_TESTS: u32 = 60;
const RECORDED_TESTS: u32 = 600;
const LISTED: usize = 40;

struct Found {
    member: Bytes,
    score: f64,
    place: Place,
    metres: f64,
}

impl Found {
    fn describe(&self) -> Candidate {
        Candidate { member: Label::new(&self.member), place: self.place, metres: self.metres }
    }
}

/// What is in the region, in the order of the cells, and how many places were tested.
fn gather(
    zset: &ZSet,
    centre: Place,
    region: Region,
    enough: Option<usize>,
    trace: Tracer,
) -> (Vec<Found>, u32) {
    let (mut inside, mut tested, vicinity) = (Vec::new(), 0, region.vicinity(centre));
    trace.look(|| Did::Search { centre, region });
    for (nth, neighbour) in
        (0..).zip(geohash::cover(centre, region, trace)).filter(|(_, cell)| cell.coverage == Coverage::Needed)
    {
        let scores = neighbour.cell.scores();
        let rank = |score: u64| zset.count(Interval::half_open(f64::NEG_INFINITY..score as f64), Tracer::OFF);
        trace.look(|| Did::Scan { nth, scores: scores.clone(), ranks: rank(scores.start)..rank(scores.end) });
        let flow = zset.visit(scores.start as f64..scores.end as f64, |member, score| {
            let place = geohash::decode(score);
            tested += 1;
            // The distance of a place that is far off is needed only to draw it.
            if !trace.is_on() && !vicinity.holds(place) {
                return ControlFlow::Continue(());
            }
            let (metres, is_inside) = region.test(centre, place);
            let found = || Found { member: member.clone(), score, place, metres };
            let test = || Did::Test { candidate: found().describe(), is_inside };
            if tested <= STEPPED_TESTS {
                trace.look(test);
            } else if tested <= RECORDED_TESTS {
                trace.mention(test);
            }
            if is_inside {
                inside.push(found());
            }
            if Some(inside.len()) == enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if flow.is_break() {
            trace.look(|| Did::Enough { count: inside.len() as u32 });
            break;
        }
    }
    (inside, tested)
}

fn find(source: Source, query: &Query) -> Vec<Found> {
    let Some(((zset, trace), (region, _))) = source.zip(query.region) else { return Vec::new() };
    let (mut found, tested) =
        gather(zset, query.centre, region, query.count.filter(|_| query.takes_any), trace);
    let (inside, first) =
        (found.len() as u32, |found: &[Found]| found.iter().take(LISTED).map(Found::describe).collect());
    if let Some(descending) = query.descending.filter(|_| inside > 1) {
        order::sort_by(&mut found, |a, b| {
            if descending { b.metres.total_cmp(&a.metres) } else { a.metres.total_cmp(&b.metres) }
        });
        trace.look(|| Did::Sort { descending, count: inside, first: first(&found) });
    }
    found.truncate(query.count.unwrap_or(usize::MAX));
    trace.look(|| Did::Finish { tested, inside, kept: found.len() as u32, first: first(&found) });
    found
}

fn run<'a>(cx: &mut Context, key: &[u8], parse: impl FnOnce(Source) -> Result<Query<'a>, Error>) -> Outcome {
    let source = cx.read::<ZSet>(key)?;
    let query = parse(source)?;
    let (found, unit) = (find(source, &query), query.region.map_or(1.0, |(_, unit)| unit));
    if let Some(destination) = query.destination {
        let pair = |found: Found| {
            (found.member, if query.stores_distance { found.metres / unit } else { found.score })
        };
        let reply = zset::store_sized(cx, destination, &found.into_iter().map(pair).collect::<Vec<Scored>>());
        cx.note_usage(destination, if query.stores_distance { Usage::Plain } else { Usage::Places });
        return reply;
    }
    let reply = |found: Found| {
        let details = [
            query.with_distance.then(|| geo::distance_reply(found.metres / unit)),
            query.with_hash.then_some(Reply::Int(found.score as i64)),
            query.with_place.then(|| geo::place_reply(found.place)),
        ];
        match Reply::Bulk(found.member) {
            member if query.has_details() => {
                Reply::Array([member].into_iter().chain(details.into_iter().flatten()).collect())
            }
            member => member,
        }
    };
    Ok(Reply::Array(found.into_iter().map(reply).collect()))
}

pub fn geosearch(cx: &mut Context, args: Args) -> Outcome {
    run(cx, args[0], |source| Query::search(source, &args[1..], None))
}

pub fn geosearchstore(cx: &mut Context, args: Args) -> Outcome {
    run(cx, args[1], |source| Query::search(source, &args[2..], Some(args[0])))
}

pub fn georadius(cx: &mut Context, args: Args) -> Outcome {
    let may_store = !cx.is_read_only;
    run(cx, args[0], |_| Query::round_place(&args[1..], may_store))
}

pub fn georadiusbymember(cx: &mut Context, args: Args) -> Outcome {
    let may_store = !cx.is_read_only;
    run(cx, args[0], |source| Query::round_member(source, &args[1..], may_store))
}
