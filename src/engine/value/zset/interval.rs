//! A range of a sorted set, by score or by member.

use crate::engine::{Error, score};
use crate::trace::{Goal, Label};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Lex<'a> {
    Least,
    At(&'a [u8]),
    Greatest,
}

#[derive(Clone, Copy)]
enum Edge<'a> {
    Score(f64),
    Lex(Lex<'a>),
}

#[derive(Clone, Copy)]
struct Bound<'a> {
    edge: Edge<'a>,
    open: bool,
    spelt: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct Interval<'a> {
    min: Bound<'a>,
    max: Bound<'a>,
}

impl<'a> Interval<'a> {
    pub fn by_score(min: &'a [u8], max: &'a [u8]) -> Result<Self, Error> {
        let bound = |spelt: &'a [u8]| {
            let number = spelt.strip_prefix(b"(");
            let score = score::parse_bound(number.unwrap_or(spelt))
                .ok_or(Error::Fixed("min or max is not a float"))?;
            Ok(Bound { edge: Edge::Score(score), open: number.is_some(), spelt })
        };
        Ok(Self { min: bound(min)?, max: bound(max)? })
    }

    /// From `scores.start` up to, but without, `scores.end`.
    pub fn half_open(scores: std::ops::Range<f64>) -> Self {
        let bound = |score, open| Bound { edge: Edge::Score(score), open, spelt: b"" };
        Self { min: bound(scores.start, false), max: bound(scores.end, true) }
    }

    pub fn by_lex(min: &'a [u8], max: &'a [u8]) -> Result<Self, Error> {
        let bound = |spelt: &'a [u8]| {
            let lex = match spelt {
                [b'-'] | [b'-', 0, ..] => Lex::Least,
                [b'+'] | [b'+', 0, ..] => Lex::Greatest,
                [b'(' | b'[', member @ ..] => Lex::At(member),
                _ => return Err(Error::Fixed("min or max not valid string range item")),
            };
            Ok(Bound { edge: Edge::Lex(lex), open: spelt[0] != b'[', spelt })
        };
        Ok(Self { min: bound(min)?, max: bound(max)? })
    }

    /// Whether the pair is at or past the lower end.
    pub(super) fn has_begun(&self, score: f64, member: &[u8]) -> bool {
        self.min.admits(score, member, false)
    }

    /// Whether the pair is past the upper end.
    pub(super) fn has_ended(&self, score: f64, member: &[u8]) -> bool {
        !self.max.admits(score, member, true)
    }

    /// Whether a walk in this direction has come to the range.
    pub(super) fn reached(&self, backward: bool, score: f64, member: &[u8]) -> bool {
        if backward { !self.has_ended(score, member) } else { self.has_begun(score, member) }
    }

    /// Whether a walk in this direction has gone out of the range again.
    pub(super) fn left(&self, backward: bool, score: f64, member: &[u8]) -> bool {
        !self.reached(!backward, score, member)
    }

    /// The end that a walk in this direction looks for.
    pub(super) fn goal(&self, backward: bool) -> Goal {
        if backward {
            Goal::Upper(Label::new(self.max.spelt))
        } else {
            Goal::Lower(Label::new(self.min.spelt))
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        let order = match (self.min.edge, self.max.edge) {
            (Edge::Score(min), Edge::Score(max)) => min.partial_cmp(&max),
            (Edge::Lex(min), Edge::Lex(max)) => min.partial_cmp(&max),
            _ => None,
        };
        order.is_none_or(|order| order.is_gt() || (order.is_eq() && (self.min.open || self.max.open)))
    }
}

impl Bound<'_> {
    #[inline(always)]
    fn admits(&self, score: f64, member: &[u8], is_upper: bool) -> bool {
        let (is_below, is_on) = match self.edge {
            Edge::Score(edge) => (score < edge, score == edge),
            Edge::Lex(edge) => (Lex::At(member) < edge, Lex::At(member) == edge),
        };
        if is_on { !self.open } else { is_below == is_upper }
    }
}
