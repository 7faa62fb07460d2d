//! A lab's picture for the gallery.

use super::{Move, Session};
use crate::scene::Picture;
use crate::words::Language;

/// From well into its first experiment.
pub fn preview(lab: &str, language: Language) -> Option<Picture> {
    let mut session = Session::first_experiment(lab)?;
    session.preferences.size = (880.0, 330.0);
    while session.is_busy() {
        session.do_slice().ok()?;
    }
    let steps = session.work.timeline.step_count();
    // One that opens at its end is at its best there.
    let step = if session.work.timeline.opens_at_end { steps } else { steps * 3 / 5 };
    session.set_language(language);
    session.go(Move::ToStep(step));
    Some(session.screen().picture)
}
