use crate::engine::score::format;
use crate::scene::Narration;
use crate::scene::playback::Playback;
use crate::scene::text::{clip, grouped, quote};
use crate::trace::{Aggregate, AlgebraEvent as Did, Event, Operation};
use crate::words::phrase;

pub fn narrate(event: &Did, playback: &Playback) -> Option<Narration> {
    let (operation, aggregate, operands) = playback.nearest(|event| match event {
        Event::Algebra(Did::Begin { operation, aggregate, operands, .. }) => {
            Some((*operation, *aggregate, operands))
        }
        _ => None,
    })?;
    let name = |operand: u32| quote(&operands[operand as usize].key);
    let walked = playback.nearest(|event| {
        if let Event::Algebra(Did::Take { operand, .. }) = event { Some(*operand) } else { None }
    });
    let (begin, block, last_line) = match operation {
        Operation::Intersection => ("algebra.begin_intersection", "code.intersection", 5),
        Operation::Union => ("algebra.begin_union", "code.union", 4),
        Operation::Difference => ("algebra.begin_difference", "code.difference", 6),
    };
    let (sentence, line) = match event {
        Did::Begin { .. } => (phrase!(begin, key = name(0), count = grouped(operands[0].len)), 0),
        Did::Take { .. } => return None,
        Did::Probe { operand, member, found } => {
            let is_out = found.is_some() == (operation == Operation::Difference);
            let sentence = match (found, is_out) {
                (Some(_), false) => "algebra.present",
                (Some(_), true) => "algebra.present_out",
                (None, false) => "algebra.absent",
                (None, true) => "algebra.absent_out",
            };
            (phrase!(sentence, member = quote(member), key = name(*operand)), 2 + usize::from(is_out))
        }
        Did::Keep { member, terms, earlier, total } => {
            let (sentence, line) = match (operation, earlier) {
                (Operation::Intersection, _) => ("algebra.in_all", 4),
                (Operation::Difference, _) => ("algebra.stays", 4),
                (Operation::Union, None) => ("algebra.new", 2),
                (Operation::Union, Some(_)) => ("algebra.repeat", 3),
            };
            let sentence = phrase!(sentence, member = quote(member), key = name(walked.unwrap_or(0)));
            let score = aggregate.map(|aggregate| formula(aggregate, *earlier, terms, *total));
            (score.map_or(sentence.clone(), |formula| phrase!("algebra.scored", sentence, formula)), line)
        }
        Did::Strike { member, was_in } => {
            let sentence = if *was_in { "algebra.strike" } else { "algebra.no_strike" };
            (phrase!(sentence, member = quote(member), key = name(walked.unwrap_or(0))), 5)
        }
        Did::Finish { walked, probes, returned, .. } => {
            let [touched, walked, probes, returned] =
                [walked + probes, *walked, *probes, *returned].map(grouped);
            (phrase!("algebra.finish", touched, walked, probes, returned), last_line)
        }
    };
    Some(Narration::new(sentence, block, line))
}

/// Such as `3 × 2 + 4 = 10`, or `max(3, 4) = 4`.
fn formula(aggregate: Aggregate, earlier: Option<f64>, terms: &[(f64, f64)], total: f64) -> String {
    let term = |&(score, weight): &(f64, f64)| match aggregate {
        Aggregate::Count => format(weight),
        _ if weight == 1.0 => format(score),
        _ => format!("{} × {}", format(score), format(weight)),
    };
    let terms: Vec<String> = earlier.map(format).into_iter().chain(terms.iter().map(term)).collect();
    let work = match aggregate {
        Aggregate::Min if terms.len() > 1 => format!("min({})", terms.join(", ")),
        Aggregate::Max if terms.len() > 1 => format!("max({})", terms.join(", ")),
        _ => terms.join(" + "),
    };
    if work == format(total) { work } else { format!("{} = {}", clip(&work, 24.0), format(total)) }
}
