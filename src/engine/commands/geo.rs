//! Places in a sorted set: adding them, and reading them back.

use super::args::{self, is};
use super::zset::Add;
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::keyspace::Usage;
use crate::engine::value::ZSet;
use crate::engine::{Error, Reply};
use crate::structures::geohash::{self, sphere};
use crate::trace::{GeoEvent as Did, Label, Place, Tracer};

pub fn place(longitude: &[u8], latitude: &[u8]) -> Result<Place, Error> {
    let (longitude, latitude) = (args::float(longitude)?, args::float(latitude)?);
    let invalid = || Error::Other(format!("invalid longitude,latitude pair {longitude:.6},{latitude:.6}"));
    Some(Place { longitude, latitude }).filter(|place| geohash::is_valid(*place)).ok_or_else(invalid)
}

/// In metres.
pub fn unit(name: &[u8]) -> Result<f64, Error> {
    let unit = args::one_of(name, &[("M", 1.0), ("KM", 1000.0), ("FT", 0.3048), ("MI", 1609.34)]);
    unit.or(Err(Error::Fixed("unsupported unit provided. please use M, KM, FT, MI")))
}

pub fn distance_reply(distance: f64) -> Reply {
    let ten_thousandths = (distance * 10_000.0).round_ties_even() as u64;
    Reply::bulk(format!("{}.{:04}", ten_thousandths / 10_000, ten_thousandths % 10_000))
}

pub fn place_reply(place: Place) -> Reply {
    Reply::Array(vec![Reply::score(place.longitude), Reply::score(place.latitude)])
}

/// Looks a member up, and reads its score as a place.
pub fn locate(zset: &ZSet, member: &[u8], trace: Tracer) -> Option<Place> {
    let score = zset.peek_score(member, Tracer::OFF).or_else(|| zset.peek_score(member, trace))?;
    let place = geohash::decode(score);
    trace.look(|| Did::Decode { member: Label::new(member), score: score as u64, place });
    Some(place)
}

fn locate_all(cx: &Context, key: &[u8], members: Args) -> Result<Vec<Option<Place>>, Error> {
    let zset = cx.read::<ZSet>(key)?;
    Ok(members.iter().map(|member| zset.and_then(|(zset, trace)| locate(zset, member, trace))).collect())
}

pub fn geoadd(cx: &mut Context, args: Args) -> Outcome {
    let mut add = Add::default();
    let mut rest = &args[1..];
    while let [option, after @ ..] = rest {
        *match option {
            _ if is(option, "NX") => &mut add.rule.only_new,
            _ if is(option, "XX") => &mut add.rule.only_existing,
            _ if is(option, "CH") => &mut add.count_changed,
            _ => break,
        } = true;
        rest = after;
    }
    if rest.is_empty() || !rest.len().is_multiple_of(3) || (add.rule.only_new && add.rule.only_existing) {
        return Err(Error::Syntax);
    }
    let mut places = Vec::with_capacity(rest.len() / 3);
    while let [longitude, latitude, member, after @ ..] = rest {
        let place = place(longitude, latitude)?;
        places.push(place);
        add.pairs.push((geohash::encode(place) as f64, member));
        rest = after;
    }
    let reply =
        add.apply(cx, args[0], &|nth, member, trace| geohash::explain(member, places[nth], nth == 0, trace))?;
    cx.note_usage(args[0], Usage::Places);
    Ok(reply)
}

pub fn geopos(cx: &mut Context, args: Args) -> Outcome {
    let places = locate_all(cx, args[0], &args[1..])?;
    Ok(Reply::Array(places.into_iter().map(|place| place.map_or(Reply::NilArray, place_reply)).collect()))
}

pub fn geohash(cx: &mut Context, args: Args) -> Outcome {
    let places = locate_all(cx, args[0], &args[1..])?;
    Ok(Reply::Array(places.into_iter().map(|place| Reply::or_nil(place.map(geohash::letters))).collect()))
}

pub fn geodist(cx: &mut Context, args: Args) -> Outcome {
    let unit = match args[3..] {
        [] => 1.0,
        [name] => unit(name)?,
        _ => return Err(Error::Syntax),
    };
    let [Some(from), Some(to)] = locate_all(cx, args[0], &args[1..3])?[..] else { return Ok(Reply::Nil) };
    let metres = sphere::distance(from, to);
    cx.tracer(args[0]).look(|| Did::Measure { from, to, metres });
    Ok(distance_reply(metres / unit))
}
