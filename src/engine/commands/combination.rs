//! A union, an intersection or a difference for the Data level: which keys hold each member.

use super::algebra::Source;
use crate::engine::OrderedMap;
use crate::engine::value::Scored;
use crate::structures::Bytes;
use crate::trace::data::{Combination, CombinedKey, CombinedMember};
use crate::trace::{Aggregate, Label, Operation};

const MOST_OF_RESULT: usize = 24;
const MOST_OF_EACH_SOURCE: usize = 16;
/// No picture has room for more keys.
const MOST_SOURCES: usize = 32;

pub fn describe(
    operation: Operation,
    aggregate: Option<Aggregate>,
    sources: &[Source],
    result: &[Scored],
) -> Combination {
    let mut sources: Vec<&Source> = sources.iter().collect();
    sources.sort_by_key(|source| source.place);
    sources.truncate(MOST_SOURCES);

    let mut totals = OrderedMap::<Bytes, Option<f64>>::default();
    totals.extend(result.iter().take(MOST_OF_RESULT).map(|(member, _)| (member.clone(), None)));
    for source in &sources {
        totals.extend(source.iter().take(MOST_OF_EACH_SOURCE).map(|(member, _)| (member, None)));
    }
    for (member, score) in result {
        if let Some(total) = totals.get_mut(member) {
            *total = Some(*score);
        }
    }

    let describe_member = |(member, total): (Bytes, Option<f64>)| CombinedMember {
        name: Label::new(&member),
        scores: sources.iter().map(|source| source.score(&member)).collect(),
        total,
    };
    let describe_key = |source: &&Source| CombinedKey {
        name: Label::new(source.key),
        len: source.len(),
        weight: source.weight,
    };
    Combination {
        operation,
        aggregate,
        sources: sources.iter().map(describe_key).collect(),
        members: totals.into_iter().map(describe_member).collect(),
        count: result.len() as u32,
    }
}
