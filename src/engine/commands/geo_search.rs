//! Finding the places in a circle or a box.
//!
//! A sorted set can find a range of scores, but not a shape. What links the two is that all the places
//! in one cell of the geohash grid have scores that start with the same bits, so a cell is a range.
//!
//! 1. Cover the shape with nine cells: the one that holds its centre, and the eight round that.
//! 2. Read each cell that the shape reaches, as one range of scores.
//! 3. Test each place that is read, since the cells cover more than the shape.
//! 4. Sort by distance if asked, and keep the first COUNT.

use std::ops::{ControlFlow, Range};

use super::geo_query::{Order, Query, Source};
use super::zset_result::{self, SizeHint};
use super::{Args, Outcome, geo};
use crate::engine::Reply;
use crate::engine::context::Context;
use crate::engine::effort::Effort;
use crate::engine::keyspace::Usage;
use crate::engine::value::{Collection, Interval, ZSet};
use crate::structures::{Bytes, geohash};
use crate::trace::{Candidate, Coverage, GeoEvent as Did, Label, Place, Tracer};

/// So many candidates get a step each, and so many are recorded at all.
const STEPPED_TESTS: u32 = 60;
const RECORDED_TESTS: u32 = 600;
/// So many places of the result are named in a step.
const LISTED: usize = 40;

pub fn geosearch(cx: &mut Context, args: Args) -> Outcome {
    let source = cx.read(args[0])?;
    let query = Query::search(source, &args[1..], None)?;
    let found = find(source, &query, &cx.effort);
    deliver(cx, found, &query)
}

pub fn geosearchstore(cx: &mut Context, args: Args) -> Outcome {
    let source = cx.read(args[1])?;
    let query = Query::search(source, &args[2..], Some(args[0]))?;
    let found = find(source, &query, &cx.effort);
    deliver(cx, found, &query)
}

pub fn georadius(cx: &mut Context, args: Args) -> Outcome {
    cx.notify_misses(&args[..1]);
    let source = cx.read(args[0])?;
    let query = Query::around_place(&args[1..], !cx.is_read_only)?;
    let found = find(source, &query, &cx.effort);
    deliver(cx, found, &query)
}

pub fn georadiusbymember(cx: &mut Context, args: Args) -> Outcome {
    cx.notify_misses(&args[..1]);
    let source = cx.read(args[0])?;
    let query = Query::around_member(source, &args[1..], !cx.is_read_only)?;
    let found = find(source, &query, &cx.effort);
    deliver(cx, found, &query)
}

struct Found {
    member: Bytes,
    score: f64,
    place: Place,
    /// From the centre.
    metres: f64,
}

fn find(source: Source, query: &Query, effort: &Effort) -> Vec<Found> {
    let Some((zset, trace)) = source else { return Vec::new() };
    let mut search = Search { zset, query, trace, inside: Vec::with_capacity(32), tested: 0, near: 0 };
    search.read_cells();
    effort.spare(zset.len().saturating_sub(search.near));
    search.sort();
    search.keep_first()
}

struct Search<'a> {
    zset: &'a ZSet,
    query: &'a Query<'a>,
    trace: Tracer<'a>,
    inside: Vec<Found>,
    tested: u32,
    /// The places that are not plainly far off. Unlike `tested`, it is the same with a trace and without.
    near: u32,
}

impl Search<'_> {
    fn read_cells(&mut self) {
        let centre = self.query.centre;
        let region = self.query.area.region;
        // A place that is plainly far off is not looked at, unless it is to be drawn.
        let vicinity = geohash::Block::over(region.vicinity(centre));
        let looks_at_all = self.trace.is_on();
        self.trace.look(|| Did::Search { centre, region });

        let neighbours = geohash::cover(centre, region, self.trace);
        let needed = (0..).zip(&neighbours).filter(|(_, neighbour)| neighbour.coverage == Coverage::Needed);
        let stretches = self.zset.stretches(needed.clone().map(|(_, neighbour)| {
            let scores = neighbour.cell.scores();
            let scores = if looks_at_all { scores } else { vicinity.narrow(scores) };
            scores.start as f64..scores.end as f64
        }));
        for ((nth, neighbour), stretch) in needed.zip(stretches) {
            let scores = neighbour.cell.scores();
            self.trace.look(|| Did::Scan { nth, scores: scores.clone(), ranks: self.ranks_of(&scores) });
            let flow = self.zset.visit(
                stretch,
                #[inline(always)]
                |member, score| {
                    self.tested += 1;
                    let is_near = vicinity.holds(score as u64);
                    self.near += u32::from(is_near);
                    if is_near || looks_at_all {
                        self.test(member, score);
                    }
                    if self.has_enough() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
            if flow.is_break() {
                self.trace.look(|| Did::Enough { count: self.inside.len() as u32 });
                return;
            }
        }
    }

    #[inline(never)]
    fn test(&mut self, member: &Bytes, score: f64) {
        let place = geohash::decode(score);
        let (metres, is_inside) = self.query.area.region.test(self.query.centre, place);
        let event =
            || Did::Test { candidate: Candidate { member: Label::new(member), place, metres }, is_inside };
        if self.tested <= STEPPED_TESTS {
            self.trace.look(event);
        } else if self.tested <= RECORDED_TESTS {
            self.trace.mention(event);
        }
        if is_inside {
            self.inside.push(Found { member: member.clone(), score, place, metres });
        }
    }

    /// Only ANY lets a search stop early. Otherwise a nearer place may be in the last cell.
    fn has_enough(&self) -> bool {
        let options = &self.query.options;
        options.takes_any && options.count == Some(self.inside.len())
    }

    fn sort(&mut self) {
        let Some(order) = self.query.options.order else { return };
        if self.inside.len() < 2 {
            return;
        }
        self.inside.sort_by(|a, b| match order {
            Order::NearestFirst => a.metres.total_cmp(&b.metres),
            Order::FarthestFirst => b.metres.total_cmp(&a.metres),
        });
        self.trace.look(|| Did::Sort {
            descending: order == Order::FarthestFirst,
            count: self.inside.len() as u32,
            first: first_candidates(&self.inside),
            sample: sample(&self.inside),
        });
    }

    fn keep_first(self) -> Vec<Found> {
        let inside = self.inside.len() as u32;
        let mut kept = self.inside;
        if let Some(count) = self.query.options.count {
            kept.truncate(count);
        }
        self.trace.look(|| Did::Finish {
            tested: self.tested,
            inside,
            kept: kept.len() as u32,
            first: first_candidates(&kept),
            sample: sample(&kept),
        });
        kept
    }

    /// Where a cell lies in the sorted set. Only the picture needs this.
    fn ranks_of(&self, scores: &Range<u64>) -> Range<u32> {
        let below =
            |score: u64| self.zset.count(Interval::half_open(f64::NEG_INFINITY..score as f64), Tracer::OFF);
        below(scores.start)..below(scores.end)
    }
}

fn describe(found: &Found) -> Candidate {
    Candidate { member: Label::new(&found.member), place: found.place, metres: found.metres }
}

/// All of them for the map, or every second or third or so if they are very many.
fn sample(found: &[Found]) -> Vec<Candidate> {
    let stride = found.len().div_ceil(RECORDED_TESTS as usize).max(1);
    found.iter().step_by(stride).map(describe).collect()
}

fn first_candidates(found: &[Found]) -> Vec<Candidate> {
    found.iter().take(LISTED).map(describe).collect()
}

fn deliver(cx: &mut Context, found: Vec<Found>, query: &Query) -> Outcome {
    match query.options.destination {
        Some(destination) => store(cx, destination, found, query),
        None => Ok(Reply::Array(found.into_iter().map(|found| reply(found, query)).collect())),
    }
}

fn store(cx: &mut Context, destination: &[u8], found: Vec<Found>, query: &Query) -> Outcome {
    let stores_distance = query.options.stores_distance;
    let mut pairs = Vec::with_capacity(found.len());
    for Found { member, score, metres, .. } in found {
        let score = if stores_distance { query.area.unit.measure(metres) } else { score };
        pairs.push((member, score));
    }
    let reply = zset_result::store(cx, destination, &pairs, SizeHint::exact(&pairs))?;
    cx.note_usage(destination, if stores_distance { Usage::Plain } else { Usage::Places });
    Ok(reply)
}

/// The details come in this order, however they were asked for.
fn reply(found: Found, query: &Query) -> Reply {
    let options = &query.options;
    let member = Reply::Bulk(found.member);
    if !options.has_details() {
        return member;
    }
    let mut parts = vec![member];
    if options.with_distance {
        parts.push(geo::distance_reply(query.area.unit.measure(found.metres)));
    }
    if options.with_hash {
        parts.push(Reply::Int(found.score as i64));
    }
    if options.with_place {
        parts.push(geo::place_reply(found.place));
    }
    Reply::Array(parts)
}
