//! The work of a union, an intersection or a difference, a member at a time.

use serde::Serialize;

use crate::trace::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Aggregate {
    Sum,
    Min,
    Max,
    Count,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Operand {
    pub key: Label,
    pub len: u32,
    pub weight: f64,
    /// Its first members with their scores, in the order in which it is walked.
    pub first: Vec<(Label, f64)>,
}

/// `operand` is an index into the operands of `Begin`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum AlgebraEvent {
    /// The operands are in the order of work. Plain sets have no `aggregate`.
    Begin {
        operation: Operation,
        aggregate: Option<Aggregate>,
        is_scored: bool,
        operands: Vec<Operand>,
    },
    Take {
        operand: u32,
        member: Label,
        score: f64,
    },
    Probe {
        operand: u32,
        member: Label,
        found: Option<f64>,
    },
    /// The member is in the result. `terms` are the scores and weights that make `total`.
    Keep {
        member: Label,
        terms: Vec<(f64, f64)>,
        earlier: Option<f64>,
        total: f64,
    },
    /// The member is taken out of the result, if it was in.
    Strike {
        member: Label,
        was_in: bool,
    },
    /// `unseen` members were worked on without steps of their own. `first` starts the result.
    Finish {
        walked: u32,
        probes: u32,
        unseen: u32,
        returned: u32,
        first: Vec<(Label, f64)>,
    },
}
