//! The converting set. Its memory after each command so far is the evidence.

use super::{played, reports, slide};
use crate::reports::LabReport;
use crate::reports::conversion::Sample;
use crate::reports::slide::{Mark, Panel, Series};
use crate::scene::canvas::Canvas;
use crate::scene::{Heading, Narration, StepInput, command};
use crate::trace::{Event, KeyEvent, Phase};
use crate::words::phrase;

pub fn draw(canvas: &mut Canvas, input: &StepInput) -> (Heading, Narration) {
    let mut samples: Vec<Sample> = reports(input)
        .flat_map(|report| if let LabReport::Conversion(samples) = report { &samples[..] } else { &[] })
        .copied()
        .collect();
    let has_own_sample = input.opened.is_some_and(|opened| opened.after.keyspace().key_count() > 0);
    if input.phase != Phase::End && has_own_sample {
        // Until the command ends its sample is not known, but the conversion reports a figure of its own.
        samples.pop();
        let converted = played(input).find_map(|event| {
            if let Event::Key(KeyEvent::Converted { memory_after, .. }) = event {
                Some(*memory_after)
            } else {
                None
            }
        });
        let members = samples.last().map_or(0, |last| last.members);
        samples.extend(converted.map(|bytes| Sample { members, bytes, is_skiplist: true }));
    }
    canvas.evidence(|canvas| slide::lay_out(canvas, &[memory(&samples)]));
    command::draw(canvas, None, input)
}

fn memory(samples: &[Sample]) -> Panel {
    let mut packed = Series::line(&phrase!("chart.listpack"), Mark::Answer, &[]);
    let mut towers = Series::line(&phrase!("chart.skiplist"), Mark::Active, &[]);
    // Enough for the axis to count in whole members.
    let mut most = 20;
    for sample in samples {
        let series = if sample.is_skiplist { &mut towers } else { &mut packed };
        series.points.push((sample.members.into(), sample.bytes.into()));
        most = most.max(sample.members + 1);
    }
    Panel::chart(phrase!("chart.memory"), (phrase!("chart.members"), most.into()), vec![packed, towers])
}
