//! The arguments of GEOSEARCH, and of the GEORADIUS commands that it replaces.
//!
//! They spell the same [`Query`] in different ways: GEORADIUS gives the centre and the radius by
//! position, and GEOSEARCH by keyword. A centre that is a member is looked up as soon as it is read,
//! so that of two faults in a command the one reported is the one that Redis reports.

use super::Args;
use super::args::{self, is};
use super::geo::{self, Unit};
use crate::engine::value::ZSet;
use crate::engine::{Error, score};
use crate::trace::{Place, Region, Tracer};

/// The key that is searched, as `Context::read` gives it. `None` if there is no such key.
pub type Source<'a> = Option<(&'a ZSet, Tracer<'a>)>;

pub struct Query<'a> {
    pub centre: Place,
    pub area: Area,
    pub options: Options<'a>,
}

pub struct Area {
    pub region: Region,
    /// The unit that it was given in. Distances are replied and stored in the same.
    pub unit: Unit,
}

#[derive(Default)]
pub struct Options<'a> {
    pub with_distance: bool,
    pub with_hash: bool,
    pub with_place: bool,
    /// Without one, places come in the order in which they were found.
    pub order: Option<Order>,
    pub count: Option<usize>,
    /// ANY: the first `count` places found will do, so the search may stop there.
    pub takes_any: bool,
    pub destination: Option<&'a [u8]>,
    /// The stored scores are distances, not geohashes.
    pub stores_distance: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    NearestFirst,
    FarthestFirst,
}

/// How GEOSEARCH was given its centre. It may be given again, but only in the same way.
#[derive(Clone, Copy)]
enum Centre {
    Member(Place),
    Coordinates(Place),
}

impl<'a> Query<'a> {
    /// GEOSEARCH, from after the key.
    pub fn search(source: Source, mut rest: Args<'a>, destination: Option<&'a [u8]>) -> Result<Self, Error> {
        let mut options = Options { destination, ..Options::default() };
        let mut centre = None;
        let mut area: Option<Area> = None;
        while let Some(option) = rest.split_off_first() {
            let region = area.as_ref().map(|area| area.region);
            match option {
                _ if is(option, "FROMMEMBER") && !matches!(centre, Some(Centre::Coordinates(_))) => {
                    let [member] = args::take(&mut rest)?;
                    centre = Some(Centre::Member(place_of(source, member)?));
                }
                _ if is(option, "FROMLONLAT") && !matches!(centre, Some(Centre::Member(_))) => {
                    let [longitude, latitude] = args::take(&mut rest)?;
                    centre = Some(Centre::Coordinates(geo::parse_place(longitude, latitude)?));
                }
                _ if is(option, "BYRADIUS") && !matches!(region, Some(Region::Box { .. })) => {
                    let [radius, unit] = args::take(&mut rest)?;
                    area = Some(Area::circle(radius, unit)?);
                }
                _ if is(option, "BYBOX") && !matches!(region, Some(Region::Circle { .. })) => {
                    let [width, height, unit] = args::take(&mut rest)?;
                    area = Some(Area::rectangle(width, height, unit)?);
                }
                _ if is(option, "STOREDIST") && destination.is_some() => options.stores_distance = true,
                _ => options.read_shared(option, &mut rest)?,
            }
        }

        options.check_store("GEOSEARCHSTORE")?;
        let Some(Centre::Member(centre) | Centre::Coordinates(centre)) = centre else {
            return Err(Error::AboutCommand(
                "exactly one of FROMMEMBER or FROMLONLAT can be specified for {}",
            ));
        };
        let Some(area) = area else {
            return Err(Error::AboutCommand("exactly one of BYRADIUS and BYBOX can be specified for {}"));
        };
        options.settle_count()?;
        Ok(Self { centre, area, options })
    }

    /// GEORADIUS, from after the key: `longitude latitude radius unit [option ...]`
    pub fn around_place(args: Args<'a>, may_store: bool) -> Result<Self, Error> {
        let centre = geo::parse_place(args[0], args[1])?;
        let area = Area::circle(args[2], args[3])?;
        let options = Options::of_georadius(&args[4..], may_store)?;
        Ok(Self { centre, area, options })
    }

    /// GEORADIUSBYMEMBER, from after the key: `member radius unit [option ...]`
    pub fn around_member(source: Source, args: Args<'a>, may_store: bool) -> Result<Self, Error> {
        let centre = place_of(source, args[0])?;
        let area = match source {
            Some(_) => Area::circle(args[1], args[2])?,
            // Without a key Redis does not read the radius, so a bad one is no error.
            None => Area { region: Region::Circle { radius: 0.0 }, unit: Unit::METRE },
        };
        let options = Options::of_georadius(&args[3..], may_store)?;
        Ok(Self { centre, area, options })
    }
}

fn place_of(source: Source, member: &[u8]) -> Result<Place, Error> {
    // Without a key there is nothing to find, so any centre will do.
    let Some((zset, trace)) = source else { return Ok(Place::default()) };
    geo::locate(zset, member, trace).ok_or(Error::Fixed("could not decode requested zset member"))
}

impl Area {
    fn circle(radius: &[u8], unit: &[u8]) -> Result<Self, Error> {
        let radius = score::parse(radius).ok_or(Error::Fixed("need numeric radius"))?;
        if radius < 0.0 {
            return Err(Error::Fixed("radius cannot be negative"));
        }
        let unit = Unit::parse(unit)?;
        Ok(Self { region: Region::Circle { radius: unit.in_metres(radius) }, unit })
    }

    fn rectangle(width: &[u8], height: &[u8], unit: &[u8]) -> Result<Self, Error> {
        let width = score::parse(width).ok_or(Error::Fixed("need numeric width"))?;
        let height = score::parse(height).ok_or(Error::Fixed("need numeric height"))?;
        if width < 0.0 || height < 0.0 {
            return Err(Error::Fixed("height or width cannot be negative"));
        }
        let unit = Unit::parse(unit)?;
        let region = Region::Box { width: unit.in_metres(width), height: unit.in_metres(height) };
        Ok(Self { region, unit })
    }
}

impl<'a> Options<'a> {
    /// Whether each place in the reply is an array, rather than just a member.
    pub fn has_details(&self) -> bool {
        self.with_distance || self.with_hash || self.with_place
    }

    fn of_georadius(mut rest: Args<'a>, may_store: bool) -> Result<Self, Error> {
        let mut options = Self::default();
        while let Some(option) = rest.split_off_first() {
            if may_store && (is(option, "STORE") || is(option, "STOREDIST")) {
                let [destination] = args::take(&mut rest)?;
                options.destination = Some(destination);
                options.stores_distance = is(option, "STOREDIST");
            } else {
                options.read_shared(option, &mut rest)?;
            }
        }
        options.check_store("STORE option in GEORADIUS")?;
        options.settle_count()?;
        Ok(options)
    }

    /// One of the options that all the searches have.
    fn read_shared(&mut self, option: &[u8], rest: &mut Args) -> Result<(), Error> {
        match option {
            _ if is(option, "WITHDIST") => self.with_distance = true,
            _ if is(option, "WITHHASH") => self.with_hash = true,
            _ if is(option, "WITHCOORD") => self.with_place = true,
            _ if is(option, "ASC") => self.order = Some(Order::NearestFirst),
            _ if is(option, "DESC") => self.order = Some(Order::FarthestFirst),
            _ if is(option, "ANY") => self.takes_any = true,
            _ if is(option, "COUNT") => {
                let [count] = args::take(rest)?;
                let count = args::integer(count)?;
                if count <= 0 {
                    return Err(Error::Fixed("COUNT must be > 0"));
                }
                self.count = Some(args::clamp(count) as usize);
            }
            _ => return Err(Error::Syntax),
        }
        Ok(())
    }

    /// A sorted set has room for one number a member, so details cannot be stored.
    fn check_store(&self, subject: &str) -> Result<(), Error> {
        if self.destination.is_some() && self.has_details() {
            let conflict = "is not compatible with WITHDIST, WITHHASH and WITHCOORD options";
            return Err(Error::Other(format!("{subject} {conflict}")));
        }
        Ok(())
    }

    fn settle_count(&mut self) -> Result<(), Error> {
        if self.takes_any && self.count.is_none() {
            return Err(Error::Fixed("the ANY argument requires COUNT argument"));
        }
        // A plain COUNT means the nearest.
        if self.count.is_some() && !self.takes_any && self.order.is_none() {
            self.order = Some(Order::NearestFirst);
        }
        Ok(())
    }
}
