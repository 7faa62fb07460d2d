//! A range of a sorted set, by score or by member.
//!
//! ```text
//! ZRANGE key (1 5 BYSCORE      scores above 1, up to and with 5
//! ZRANGE key [a + BYLEX        members from "a" on
//! ```

use std::cmp::Ordering;
use std::ops::Range;

use crate::engine::{Error, score};
use crate::trace::data::{End, Limits};
use crate::trace::{Goal, Label};

#[derive(Clone, Copy)]
pub struct Interval<'a> {
    min: Bound<'a>,
    max: Bound<'a>,
}

/// One end of an interval.
#[derive(Clone, Copy)]
struct Bound<'a> {
    edge: Edge<'a>,
    /// Whether what lies exactly on the edge is left out.
    open: bool,
    /// As the command gave it, for the picture.
    spelt: &'a [u8],
}

/// Both ends of an interval are of the same kind, so a score is never compared with a member.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Edge<'a> {
    Score(f64),
    Lex(Lex<'a>),
}

/// The derived order is that of the variants: `-`, then the members by their bytes, then `+`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Lex<'a> {
    Least,
    At(&'a [u8]),
    Greatest,
}

impl<'a> Bound<'a> {
    fn by_score(spelt: &'a [u8]) -> Result<Self, Error> {
        let open = spelt.starts_with(b"(");
        let number = if open { &spelt[1..] } else { spelt };
        let Some(score) = score::parse_bound(number) else {
            return Err(Error::Fixed("min or max is not a float"));
        };
        Ok(Self { edge: Edge::Score(score), open, spelt })
    }

    fn by_lex(spelt: &'a [u8]) -> Result<Self, Error> {
        let lex = match spelt {
            // Redis reads these two as C strings, which end at a zero byte.
            [b'-'] | [b'-', 0, ..] => Lex::Least,
            [b'+'] | [b'+', 0, ..] => Lex::Greatest,
            [b'(' | b'[', member @ ..] => Lex::At(member),
            _ => return Err(Error::Fixed("min or max not valid string range item")),
        };
        Ok(Self { edge: Edge::Lex(lex), open: !spelt.starts_with(b"["), spelt })
    }

    fn score(&self) -> f64 {
        if let Edge::Score(score) = self.edge { score } else { 0.0 }
    }

    fn member(&self) -> Option<Label> {
        if let Edge::Lex(Lex::At(member)) = self.edge { Some(Label::new(member)) } else { None }
    }

    /// Where a member with this score lies, compared with the edge.
    #[inline]
    fn compare(&self, score: f64, member: &[u8]) -> Option<Ordering> {
        match self.edge {
            Edge::Score(edge) => score.partial_cmp(&edge),
            Edge::Lex(edge) => Lex::At(member).partial_cmp(&edge),
        }
    }
}

impl<'a> Interval<'a> {
    pub fn by_score(min: &'a [u8], max: &'a [u8]) -> Result<Self, Error> {
        Ok(Self { min: Bound::by_score(min)?, max: Bound::by_score(max)? })
    }

    pub fn by_lex(min: &'a [u8], max: &'a [u8]) -> Result<Self, Error> {
        Ok(Self { min: Bound::by_lex(min)?, max: Bound::by_lex(max)? })
    }

    /// From `scores.start` up to, but without, `scores.end`.
    pub fn half_open(scores: Range<f64>) -> Self {
        Self {
            min: Bound { edge: Edge::Score(scores.start), open: false, spelt: b"" },
            max: Bound { edge: Edge::Score(scores.end), open: true, spelt: b"" },
        }
    }

    /// Whether a member is not below the interval.
    #[inline]
    pub(super) fn has_begun(&self, score: f64, member: &[u8]) -> bool {
        match self.min.compare(score, member) {
            Some(Ordering::Less) => false,
            Some(Ordering::Equal) => !self.min.open,
            _ => true,
        }
    }

    /// Whether a member is above the interval.
    #[inline]
    pub(super) fn has_ended(&self, score: f64, member: &[u8]) -> bool {
        match self.max.compare(score, member) {
            Some(Ordering::Less) => false,
            Some(Ordering::Equal) => self.max.open,
            _ => true,
        }
    }

    /// Whether a walk in this direction has come to the interval.
    pub(super) fn is_reached(&self, backward: bool, score: f64, member: &[u8]) -> bool {
        if backward { !self.has_ended(score, member) } else { self.has_begun(score, member) }
    }

    /// Whether a walk in this direction has come out on the far side.
    pub(super) fn is_passed(&self, backward: bool, score: f64, member: &[u8]) -> bool {
        if backward { !self.has_begun(score, member) } else { self.has_ended(score, member) }
    }

    /// For the Data level.
    pub fn limits(&self) -> Limits {
        let ends = [self.min, self.max];
        match self.min.edge {
            Edge::Score(_) => Limits::Scores(ends.map(|end| End { at: end.score(), is_open: end.open })),
            Edge::Lex(_) => Limits::Names(ends.map(|end| End { at: end.member(), is_open: end.open })),
        }
    }

    pub(super) fn lower_goal(&self) -> Goal {
        Goal::Lower(Label::new(self.min.spelt))
    }

    pub(super) fn upper_goal(&self) -> Goal {
        Goal::Upper(Label::new(self.max.spelt))
    }

    /// Whether nothing can lie in it, as with `5 1` or `(3 3`.
    pub(super) fn is_empty(&self) -> bool {
        match self.min.edge.partial_cmp(&self.max.edge) {
            Some(Ordering::Less) => false,
            Some(Ordering::Equal) => self.min.open || self.max.open,
            _ => true,
        }
    }
}
