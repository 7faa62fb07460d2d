//! Strings as numbers.

use super::args::{self, is};
use super::expiry::{Timing, write_until};
use super::{Args, Notifies, Outcome};
use crate::engine::context::Context;
use crate::engine::long_double::LongDouble;
use crate::engine::value::Text;
use crate::engine::{Error, Reply};
use crate::structures::decimal;
use crate::trace::{Label, TextEvent};

pub const OVERFLOW: Error = Error::Fixed("increment or decrement would overflow");
pub const NOT_FINITE: Error = Error::Fixed("increment would produce NaN or Infinity");

pub fn long_double(text: &[u8]) -> Result<LongDouble, Error> {
    LongDouble::parse(text).ok_or(Error::Fixed("value is not a valid float"))
}

/// A missing key counts as 0.
fn digits<'a>(cx: &'a Context, key: &[u8]) -> Result<&'a [u8], Error> {
    Ok(cx.read::<Text>(key)?.map_or(b"0", |(text, _)| text.bytes()))
}

fn store(cx: &mut Context, key: &[u8], by: &[u8], sum: Text) {
    let trace = cx.tracer(key);
    let from = Label::new(digits(cx, key).unwrap_or_default());
    let to = Label::new(sum.bytes());
    cx.assign(key, sum, true, trace.quiet());
    trace.look(|| TextEvent::Add { from, by: Label::new(by), to });
}

fn add(cx: &mut Context, key: &[u8], by: i64) -> Outcome {
    let sum = args::integer(digits(cx, key)?)?.checked_add(by).ok_or(OVERFLOW)?;
    store(cx, key, &decimal::format(by), Text::new(key, &decimal::format(sum)));
    Ok(Reply::Int(sum))
}

pub fn incr(cx: &mut Context, args: Args) -> Outcome {
    add(cx, args[0], 1)
}

pub fn decr(cx: &mut Context, args: Args) -> Outcome {
    add(cx, args[0], -1)
}

pub fn incrby(cx: &mut Context, args: Args) -> Outcome {
    add(cx, args[0], args::integer(args[1])?)
}

pub fn decrby(cx: &mut Context, args: Args) -> Outcome {
    add(cx, args[0], args::integer(args[1])?.checked_neg().ok_or(Error::Fixed("decrement would overflow"))?)
}

pub fn incrbyfloat(cx: &mut Context, args: Args) -> Outcome {
    let sum = long_double(digits(cx, args[0])?)?.plus(long_double(args[1])?);
    if !sum.is_finite() {
        return Err(NOT_FINITE);
    }
    let sum = sum.format();
    store(cx, args[0], args[1], Text::spelt(args[0], sum.as_bytes()));
    Ok(Reply::bulk(sum))
}

/// INCREX's options, not yet read as numbers.
#[derive(Default)]
struct Bounded<'a> {
    is_float: bool,
    by: Option<&'a [u8]>,
    least: Option<&'a [u8]>,
    most: Option<&'a [u8]>,
    saturates: bool,
    /// `Some(None)` is PERSIST.
    deadline: Option<Option<i64>>,
    keeps_existing_deadline: bool,
}

/// The new value and what was really added, unless a bound refuses the change.
type Sum<T> = Option<(T, T)>;

impl<'a> Bounded<'a> {
    fn parse(cx: &Context, mut rest: Args<'a>) -> Result<Self, Error> {
        let mut options = Self::default();
        let mut timing = None;
        let mut persists = false;
        while let Some(option) = rest.split_off_first() {
            let mut value = || rest.split_off_first().copied().ok_or(Error::Syntax);
            match Timing::named(option) {
                Some(named) if timing.is_none() && !persists => timing = Some((named, value()?)),
                _ if is(option, "PERSIST")
                    && timing.is_none()
                    && !persists
                    && !options.keeps_existing_deadline =>
                {
                    persists = true
                }
                _ if is(option, "ENX") && !options.keeps_existing_deadline && !persists => {
                    options.keeps_existing_deadline = true
                }
                _ if is(option, "SATURATE") && !options.saturates => options.saturates = true,
                _ if is(option, "LBOUND") && options.least.is_none() => options.least = Some(value()?),
                _ if is(option, "UBOUND") && options.most.is_none() => options.most = Some(value()?),
                _ if options.by.is_none() => {
                    options.is_float = args::one_of(option, &[("BYINT", false), ("BYFLOAT", true)])?;
                    options.by = Some(value()?);
                    options.check_increment()?;
                }
                _ => return Err(Error::Syntax),
            }
        }
        if options.is_float {
            options.float_bounds()?;
        } else {
            options.integer_bounds()?;
        }
        if options.keeps_existing_deadline && timing.is_none() {
            return Err(Error::Fixed("ENX flag requires an expiration"));
        }
        if let Some((timing, amount)) = timing {
            options.deadline = Some(Some(timing.positive_deadline(cx, amount)?));
        } else if persists {
            options.deadline = Some(None);
        }
        Ok(options)
    }

    fn by(&self) -> &'a [u8] {
        self.by.unwrap_or(b"1")
    }

    fn check_increment(&self) -> Result<(), Error> {
        match (self.is_float, LongDouble::parse(self.by())) {
            (false, _) => args::integer(self.by())
                .map(drop)
                .or(Err(Error::Fixed("Increment is not an integer or out of range"))),
            (true, None) => Err(Error::Fixed("Increment is not a valid float")),
            (true, Some(by)) if by.is_finite() => Ok(()),
            (true, Some(_)) => Err(Error::Fixed("BYFLOAT increment cannot be Infinity")),
        }
    }

    fn bounds<T: PartialOrd>(
        &self,
        parse: fn(&[u8]) -> Option<T>,
        widest: (T, T),
        wanted: &str,
    ) -> Result<(T, T), Error> {
        let read = |name, text: Option<&[u8]>, default| {
            text.map_or(Some(default), parse).ok_or_else(|| Error::Other(format!("{name} is not {wanted}")))
        };
        let least = read("LBOUND", self.least, widest.0)?;
        let most = read("UBOUND", self.most, widest.1)?;
        if least > most {
            return Err(Error::Fixed("LBOUND can't be greater than UBOUND"));
        }
        Ok((least, most))
    }

    fn integer_bounds(&self) -> Result<(i64, i64), Error> {
        self.bounds(decimal::parse_canonical, (i64::MIN, i64::MAX), "an integer or out of range")
    }

    fn float_bounds(&self) -> Result<(LongDouble, LongDouble), Error> {
        self.bounds(
            LongDouble::parse,
            (LongDouble::largest().negated(), LongDouble::largest()),
            "a valid float",
        )
    }

    fn add_integer(&self, old: i64) -> Result<Sum<i64>, Error> {
        let (least, most) = self.integer_bounds()?;
        let sum = i128::from(old) + i128::from(args::integer(self.by())?);
        let kept = sum.clamp(least.into(), most.into()) as i64;
        if i128::from(kept) != sum && !self.saturates {
            return Ok(None);
        }
        Ok(Some((kept, kept.checked_sub(old).ok_or(Error::Fixed("applied increment would overflow"))?)))
    }

    fn add_float(&self, old: LongDouble) -> Result<Sum<LongDouble>, Error> {
        if !old.is_finite() {
            return Err(Error::Fixed("value cannot be Infinity"));
        }
        let (least, most) = self.float_bounds()?;
        let sum = old.plus(long_double(self.by())?);
        let kept = if sum < least {
            least
        } else if sum > most {
            most
        } else {
            sum
        };
        if kept != sum && !self.saturates {
            return Ok(None);
        }
        let applied = Some(kept.plus(old.negated())).filter(|applied| applied.is_finite());
        Ok(Some((kept, applied.ok_or(Error::Fixed("applied increment would be Infinity"))?)))
    }
}

pub fn increx(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let options = Bounded::parse(cx, &args[1..])?;
    let (is_applied, texts, reply) = if options.is_float {
        let old = long_double(digits(cx, key)?)?;
        let sum = options.add_float(old)?;
        let texts = <[_; 2]>::from(sum.unwrap_or((old, LongDouble::ZERO))).map(LongDouble::format);
        (sum.is_some(), texts.clone(), texts.map(Reply::bulk))
    } else {
        let old = args::integer(digits(cx, key)?)?;
        let sum = options.add_integer(old)?;
        let numbers = <[_; 2]>::from(sum.unwrap_or((old, 0)));
        (sum.is_some(), numbers.map(|number| number.to_string()), numbers.map(Reply::Int))
    };
    if is_applied {
        let make = if options.is_float { Text::spelt } else { Text::new };
        if options.is_float {
            cx.notifies = Notifies::As(&["incrbyfloat"]);
        }
        let has_deadline = cx.slot(key).is_some_and(|slot| slot.expires_at.is_some());
        let deadline = options.deadline.filter(|_| !(options.keeps_existing_deadline && has_deadline));
        write_until(cx, key, deadline.flatten(), |cx| {
            store(cx, key, texts[1].as_bytes(), make(key, texts[0].as_bytes()));
        });
        if deadline == Some(None) {
            cx.expire_at(key, None);
        }
    }
    Ok(Reply::Array(reply.into()))
}
