//! Each lab's picture.

mod chart;
mod conversion;
mod leaderboard;
mod race;
mod red_packet;
mod skiplist;
mod slide;
mod window;

use super::canvas::Canvas;
use super::{Heading, Narration, Shot};
use crate::labs::Beat;
use crate::trace::Event;

/// `None` where no lab has anything to tell, as in the playground.
pub fn draw(canvas: &mut Canvas, shot: &Shot) -> Option<(Heading, Narration)> {
    beats(shot).next_back().and_then(|beat| draw_beat(canvas, shot, beat))
}

/// Kept apart, so that the build can move it to the labs' own file.
#[inline(never)]
fn draw_beat(canvas: &mut Canvas, shot: &Shot, beat: &Beat) -> Option<(Heading, Narration)> {
    match beat {
        Beat::Skiplist(statistics) => Some(skiplist::draw(canvas, shot, statistics)),
        Beat::Conversion(_) => Some(conversion::draw(canvas, shot)),
        Beat::Leaderboard(standings) => Some(leaderboard::draw(canvas, shot, standings)),
        Beat::Race(frame) => Some(race::draw(canvas, frame)),
        Beat::Slide(slide) => {
            shot.cues.last().filter(|cue| !cue.is_stepped).map(|_| slide::draw(canvas, slide))
        }
        Beat::Window(_) => window::draw(canvas, shot),
        Beat::RedPacket(_) => red_packet::draw(canvas, shot),
    }
}

fn beats<'a>(shot: &Shot<'a>) -> impl DoubleEndedIterator<Item = &'a Beat> + use<'a> {
    shot.cues.iter().filter_map(|cue| cue.beat.as_ref())
}

/// The events of the command on show that have been played.
fn played<'a>(shot: &Shot<'a>) -> impl DoubleEndedIterator<Item = &'a Event> + use<'a> {
    shot.moment
        .map_or(&[][..], |moment| moment.recording.played(shot.phase))
        .iter()
        .map(|logged| &logged.event)
}
