//! Beside the converting set: its memory after each command so far.

use super::{chart, played, reports};
use crate::reports::LabReport;
use crate::reports::conversion::Sample;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, StepInput, command, text};
use crate::trace::{Event, KeyEvent, Phase};
use crate::words::phrase;

/// The line goes through every sample, but only about this many get a mark.
const MARKS: usize = 12;
const SQUARE: (f32, f32, f32) = (8.0, 8.0, 0.0);
const DOT: (f32, f32, f32) = (10.0, 10.0, 5.0);

pub fn draw(canvas: &mut Canvas, input: &StepInput) -> (Heading, Narration) {
    let (main, panel) = canvas.beside_panel(250.0, false);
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
    draw_memory(canvas, panel, &samples);
    command::draw(canvas, Some(main), input)
}

fn draw_memory(canvas: &mut Canvas, area: Rect, samples: &[Sample]) {
    let largest = |field: fn(&Sample) -> u32| samples.iter().map(field).max().unwrap_or(0);
    let most_bytes = chart::round_up(largest(|sample| sample.bytes).into());
    let most_members = chart::round_up((largest(|sample| sample.members) + 1).into());
    let (area, foot) = area.split_top(area.height - 24.0);
    let plot = chart::frame(canvas, area, &phrase!("chart.memory"), &phrase!("chart.members"), most_bytes);
    chart::legend(
        canvas,
        area,
        &[(SQUARE, Tone::Meta, phrase!("chart.listpack")), (DOT, Tone::Plain, phrase!("chart.skiplist"))],
    );

    let x = |members: u32| plot.x + plot.width * members as f32 / most_members as f32;
    let point = |sample: &Sample| {
        (x(sample.members), plot.bottom() - plot.height * sample.bytes as f32 / most_bytes as f32)
    };
    for (nth, members) in [0, most_members / 2, most_members].into_iter().enumerate() {
        canvas.text(
            format!("members{nth}"),
            (x(members), plot.bottom() + 12.0),
            members.to_string(),
            Font::SMALL,
            Tone::Muted,
        );
    }
    let Some(last) = samples.last() else { return };
    canvas.line("memory", &samples.iter().map(point).collect::<Vec<_>>(), Tone::Plain);
    for (nth, sample) in samples.iter().enumerate() {
        let is_last = nth + 1 == samples.len();
        if nth % samples.len().div_ceil(MARKS) == 0 || nth + 4 >= samples.len() {
            let ((width, height, radius), tone) =
                if sample.is_skiplist { (DOT, Tone::Plain) } else { (SQUARE, Tone::Meta) };
            canvas.rect(
                format!("sample{nth}"),
                Rect::around(point(sample), width, height),
                radius,
                if is_last { Tone::New } else { tone },
            );
        }
    }
    let now =
        phrase!("chart.now", bytes = text::grouped(last.bytes), each = last.bytes / last.members.max(1));
    canvas.words((foot.x, foot.centre().1), &now, Font::sized(13.0).start(), Tone::Plain);
}
