//! Each lab's picture.

mod conversion;
mod leaderboard;
mod race;
mod red_packet;
mod skiplist;
mod slide;
mod window;

use super::canvas::Canvas;
use super::{Heading, Narration, StepInput};
use crate::reports::LabReport;
use crate::trace::Event;

/// `None` where no lab has anything to tell, as in the playground.
pub fn draw(canvas: &mut Canvas, input: &StepInput) -> Option<(Heading, Narration)> {
    match reports(input).next_back()? {
        LabReport::Skiplist(statistics) => Some(skiplist::draw(canvas, input, statistics)),
        LabReport::Conversion(_) => Some(conversion::draw(canvas, input)),
        LabReport::Leaderboard(standings) => Some(leaderboard::draw(canvas, input, standings)),
        LabReport::Race(frame) => Some(race::draw(canvas, frame)),
        // A command that is stepped through after a slide has its own picture.
        LabReport::Slide(_) if input.step_groups.last()?.is_stepped => None,
        LabReport::Slide(slide) => Some(slide::draw(canvas, slide)),
        LabReport::Window(_) => window::draw(canvas, input),
        LabReport::RedPacket(_) => red_packet::draw(canvas, input),
    }
}

fn reports<'a>(input: &StepInput<'a>) -> impl DoubleEndedIterator<Item = &'a LabReport> + use<'a> {
    input.step_groups.iter().filter_map(|group| group.report.as_ref())
}

/// The events of the command on show that have been played.
fn played<'a>(input: &StepInput<'a>) -> impl DoubleEndedIterator<Item = &'a Event> + use<'a> {
    input
        .opened
        .map_or(&[][..], |opened| opened.recording.played(input.phase))
        .iter()
        .map(|logged| &logged.event)
}
