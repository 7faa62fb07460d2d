//! A position among a run's steps.

use super::{Move, Position};
use crate::labs::Cue;

/// The step after each chapter.
pub fn chapter_ends(cues: &[Cue]) -> Vec<u32> {
    cues.iter().filter(|cue| cue.ends_chapter).map(|cue| cue.first_step + cue.steps).collect()
}

pub fn moved(step: u32, ends: &[u32], motion: Move) -> u32 {
    let last_steps = || ends.iter().map(|end| end - 1);
    let last = last_steps().next_back().unwrap_or(0);
    let target = match motion {
        Move::Forward => step + 1,
        Move::Back => step.saturating_sub(1),
        Move::NextChapter => last_steps().find(|end| *end > step).unwrap_or(last),
        Move::PreviousChapter => last_steps().rfind(|end| *end < step).unwrap_or(0),
        Move::ToStep(step) => step,
        Move::ToChapter(chapter) => last_steps().take(chapter as usize).next_back().unwrap_or(0),
    };
    target.min(last)
}

pub fn position(step: u32, ends: &[u32]) -> Position {
    let chapter = ends.partition_point(|end| *end <= step);
    let start = chapter.checked_sub(1).map_or(0, |previous| ends[previous]);
    Position {
        step,
        steps: ends.last().copied().unwrap_or(0),
        chapter: chapter as u32,
        chapters: ends.len() as u32,
        step_in_chapter: step - start,
        steps_in_chapter: ends.get(chapter).map_or(0, |end| end - start),
        ..Position::default()
    }
}
