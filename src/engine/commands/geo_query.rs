//! The arguments of GEOSEARCH and of the GEORADIUS commands that it replaces.

use super::args::{self, is};
use super::{Args, geo};
use crate::engine::value::ZSet;
use crate::engine::{Error, score};
use crate::trace::{Place, Region, Tracer};

pub type Source<'a> = Option<(&'a ZSet, Tracer<'a>)>;

#[derive(Default)]
pub struct Query<'a> {
    pub centre: Place,
    /// With the metres in the unit that it was given in.
    pub region: Option<(Region, f64)>,
    pub with_distance: bool,
    pub with_hash: bool,
    pub with_place: bool,
    pub descending: Option<bool>,
    pub count: Option<usize>,
    pub takes_any: bool,
    pub destination: Option<&'a [u8]>,
    pub stores_distance: bool,
    from_member: Option<bool>,
}

fn length(text: &[u8], error: &'static str) -> Result<f64, Error> {
    score::parse(text).ok_or(Error::Fixed(error))
}

fn circle(radius: &[u8], unit: &[u8]) -> Result<(Region, f64), Error> {
    let radius = Some(length(radius, "need numeric radius")?)
        .filter(|radius| *radius >= 0.0)
        .ok_or(Error::Fixed("radius cannot be negative"))?;
    geo::unit(unit).map(|unit| (Region::Circle { radius: radius * unit }, unit))
}

fn rectangle(width: &[u8], height: &[u8], unit: &[u8]) -> Result<(Region, f64), Error> {
    let (width, height) = (length(width, "need numeric width")?, length(height, "need numeric height")?);
    if width < 0.0 || height < 0.0 {
        return Err(Error::Fixed("height or width cannot be negative"));
    }
    geo::unit(unit).map(|unit| (Region::Box { width: width * unit, height: height * unit }, unit))
}

/// Without a key there is nothing to find, so any centre will do.
fn place_of(source: Source, member: &[u8]) -> Result<Place, Error> {
    let place = source.map_or(Some(Place::default()), |(zset, trace)| geo::locate(zset, member, trace));
    place.ok_or(Error::Fixed("could not decode requested zset member"))
}

impl<'a> Query<'a> {
    /// GEORADIUS, from after the key.
    pub fn round_place(args: Args<'a>, may_store: bool) -> Result<Self, Error> {
        let query = Self {
            centre: geo::place(args[0], args[1])?,
            region: Some(circle(args[2], args[3])?),
            ..Self::default()
        };
        query.with_radius_options(&args[4..], may_store)
    }

    /// GEORADIUSBYMEMBER, from after the key.
    pub fn round_member(source: Source, args: Args<'a>, may_store: bool) -> Result<Self, Error> {
        let (centre, region) =
            (place_of(source, args[0])?, source.map(|_| circle(args[1], args[2])).transpose()?);
        Self { centre, region, ..Self::default() }.with_radius_options(&args[3..], may_store)
    }

    fn with_radius_options(mut self, mut rest: Args<'a>, may_store: bool) -> Result<Self, Error> {
        while let Some(option) = rest.split_off_first() {
            if let Ok(stores_distance) = args::one_of(option, &[("STORE", false), ("STOREDIST", true)])
                && may_store
            {
                (self.destination, self.stores_distance) =
                    (Some(*rest.split_off_first().ok_or(Error::Syntax)?), stores_distance);
            } else {
                self.read_common(option, &mut rest)?;
            }
        }
        self.check_store("STORE option in GEORADIUS")?;
        self.checked_count()
    }

    /// GEOSEARCH, from after the key.
    pub fn search(source: Source, mut rest: Args<'a>, destination: Option<&'a [u8]>) -> Result<Self, Error> {
        let mut query = Self { destination, ..Self::default() };
        while let Some(option) = rest.split_off_first() {
            let is_box = query.region.map(|(region, _)| matches!(region, Region::Box { .. }));
            match rest {
                [member, after @ ..] if is(option, "FROMMEMBER") && query.from_member != Some(false) => {
                    (query.centre, query.from_member, rest) = (place_of(source, member)?, Some(true), after);
                }
                [longitude, latitude, after @ ..]
                    if is(option, "FROMLONLAT") && query.from_member != Some(true) =>
                {
                    (query.centre, query.from_member, rest) =
                        (geo::place(longitude, latitude)?, Some(false), after);
                }
                [radius, unit, after @ ..] if is(option, "BYRADIUS") && is_box != Some(true) => {
                    (query.region, rest) = (Some(circle(radius, unit)?), after);
                }
                [width, height, unit, after @ ..] if is(option, "BYBOX") && is_box != Some(false) => {
                    (query.region, rest) = (Some(rectangle(width, height, unit)?), after);
                }
                _ if is(option, "STOREDIST") && destination.is_some() => query.stores_distance = true,
                _ => query.read_common(option, &mut rest)?,
            }
        }
        query.check_store("GEOSEARCHSTORE")?;
        query
            .from_member
            .ok_or(Error::AboutCommand("exactly one of FROMMEMBER or FROMLONLAT can be specified for {}"))?;
        query
            .region
            .ok_or(Error::AboutCommand("exactly one of BYRADIUS and BYBOX can be specified for {}"))?;
        query.checked_count()
    }

    fn read_common(&mut self, option: &[u8], rest: &mut Args) -> Result<(), Error> {
        match option {
            _ if is(option, "WITHDIST") => self.with_distance = true,
            _ if is(option, "WITHHASH") => self.with_hash = true,
            _ if is(option, "WITHCOORD") => self.with_place = true,
            _ if is(option, "ANY") => self.takes_any = true,
            _ if is(option, "COUNT") => {
                let count = args::clamp(args::integer(rest.split_off_first().ok_or(Error::Syntax)?)?);
                self.count = Some(
                    Some(count as usize)
                        .filter(|count| *count > 0)
                        .ok_or(Error::Fixed("COUNT must be > 0"))?,
                );
            }
            _ => self.descending = Some(args::one_of(option, &[("ASC", false), ("DESC", true)])?),
        }
        Ok(())
    }

    pub fn has_details(&self) -> bool {
        self.with_distance || self.with_hash || self.with_place
    }

    fn check_store(&self, subject: &str) -> Result<(), Error> {
        match self.destination.is_some() && self.has_details() {
            true => Err(Error::Other(format!(
                "{subject} is not compatible with WITHDIST, WITHHASH and WITHCOORD options"
            ))),
            false => Ok(()),
        }
    }

    /// A plain COUNT means the nearest, so it implies ASC.
    fn checked_count(mut self) -> Result<Self, Error> {
        match (self.count, self.takes_any) {
            (None, true) => return Err(Error::Fixed("the ANY argument requires COUNT argument")),
            (Some(_), false) => self.descending = self.descending.or(Some(false)),
            _ => {}
        }
        Ok(self)
    }
}
