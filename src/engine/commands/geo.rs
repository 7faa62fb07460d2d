//! Places in a sorted set: adding them, and reading them back.
//!
//! There is no GEO type. GEOADD turns a longitude and a latitude into one 52-bit number, the geohash,
//! and adds the member with that as its score. The other commands look the score up and turn it back,
//! which gives the middle of a cell about 60 cm wide rather than the very place that was added.

use smallvec::SmallVec;

use super::args::{self, is};
use super::zset_add::{Add, Pair};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::keyspace::Usage;
use crate::engine::value::ZSet;
use crate::engine::{Error, Reply};
use crate::structures::geohash::{self, sphere};
use crate::trace::{GeoEvent as Did, Label, Place, Tracer};

pub fn geoadd(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let GeoAdd { add, places } = GeoAdd::parse(&args[1..])?;
    let explain = |nth: usize, trace: Tracer| {
        let is_first = nth == 0;
        geohash::explain(add.pairs[nth].member, places[nth], is_first, trace);
    };
    let reply = add.apply(cx, key, explain)?;
    cx.note_usage(key, Usage::Places);
    Ok(reply)
}

/// A ZADD, and the place that each of its scores came from.
struct GeoAdd<'a> {
    add: Add<'a>,
    places: SmallVec<[Place; 2]>,
}

impl<'a> GeoAdd<'a> {
    /// `[NX|XX] [CH] longitude latitude member [longitude latitude member ...]`
    fn parse(mut rest: Args<'a>) -> Result<Self, Error> {
        let mut add = Add::default();
        while let [option, after @ ..] = rest {
            match option {
                _ if is(option, "NX") => add.rule.only_new = true,
                _ if is(option, "XX") => add.rule.only_existing = true,
                _ if is(option, "CH") => add.counts_changed = true,
                _ => break,
            }
            rest = after;
        }

        let (triples, left_over) = rest.as_chunks();
        if triples.is_empty() || !left_over.is_empty() || (add.rule.only_new && add.rule.only_existing) {
            return Err(Error::Syntax);
        }
        let mut places = SmallVec::with_capacity(triples.len());
        for [longitude, latitude, member] in triples {
            let place = parse_place(longitude, latitude)?;
            places.push(place);
            add.pairs.push(Pair { score: geohash::encode(place) as f64, member });
        }
        Ok(Self { add, places })
    }
}

pub fn geopos(cx: &mut Context, args: Args) -> Outcome {
    let places = locate_each(cx, args[0], &args[1..])?;
    Ok(Reply::Array(places.into_iter().map(|place| place.map_or(Reply::NilArray, place_reply)).collect()))
}

pub fn geohash(cx: &mut Context, args: Args) -> Outcome {
    let places = locate_each(cx, args[0], &args[1..])?;
    Ok(Reply::Array(places.into_iter().map(|place| Reply::or_nil(place.map(geohash::letters))).collect()))
}

/// `key member member [unit]`
pub fn geodist(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let unit = match args[3..] {
        [] => Unit::METRE,
        [name] => Unit::parse(name)?,
        _ => return Err(Error::Syntax),
    };
    let [Some(from), Some(to)] = locate_each(cx, key, &args[1..3])?[..] else { return Ok(Reply::Nil) };
    let metres = sphere::distance(from, to);
    cx.tracer(key).look(|| Did::Measure { from, to, metres });
    Ok(distance_reply(unit.measure(metres)))
}

fn locate_each(cx: &Context, key: &[u8], members: Args) -> Result<Vec<Option<Place>>, Error> {
    let Some((zset, trace)) = cx.read::<ZSet>(key)? else { return Ok(vec![None; members.len()]) };
    Ok(members.iter().map(|member| locate(zset, member, trace)).collect())
}

/// Looks a member up, and reads its score as a place.
pub fn locate(zset: &ZSet, member: &[u8], trace: Tracer) -> Option<Place> {
    let Some(score) = zset.peek_score(member, Tracer::OFF) else {
        // A member that is there is shown on the map. For one that is not, the search is all there is to show.
        zset.peek_score(member, trace);
        return None;
    };
    let place = geohash::decode(score);
    trace.look(|| Did::Decode { member: Label::new(member), score: score as u64, place });
    Some(place)
}

pub fn parse_place(longitude: &[u8], latitude: &[u8]) -> Result<Place, Error> {
    let longitude = args::float(longitude)?;
    let latitude = args::float(latitude)?;
    let place = Place { longitude, latitude };
    if !geohash::is_valid(place) {
        return Err(Error::Other(format!("invalid longitude,latitude pair {longitude:.6},{latitude:.6}")));
    }
    Ok(place)
}

pub fn place_reply(place: Place) -> Reply {
    Reply::Array(vec![Reply::score(place.longitude), Reply::score(place.latitude)])
}

/// With four decimals, whatever the unit.
pub fn distance_reply(distance: f64) -> Reply {
    let ten_thousandths = (distance * 10_000.0).round_ties_even() as u64;
    Reply::bulk(format!("{}.{:04}", ten_thousandths / 10_000, ten_thousandths % 10_000))
}

/// A unit of length. All the work is in metres; only arguments and replies are in a unit.
#[derive(Clone, Copy)]
pub struct Unit {
    metres: f64,
}

impl Unit {
    pub const METRE: Self = Self { metres: 1.0 };

    pub fn parse(name: &[u8]) -> Result<Self, Error> {
        match args::one_of(name, &[("M", 1.0), ("KM", 1000.0), ("FT", 0.3048), ("MI", 1609.34)]) {
            Ok(metres) => Ok(Self { metres }),
            Err(_) => Err(Error::Fixed("unsupported unit provided. please use M, KM, FT, MI")),
        }
    }

    /// So many of this unit, in metres.
    pub fn in_metres(self, length: f64) -> f64 {
        length * self.metres
    }

    /// So many metres, in this unit.
    pub fn measure(self, metres: f64) -> f64 {
        metres / self.metres
    }
}
