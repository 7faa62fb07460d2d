//! A lab's picture for the gallery.

use super::{Move, Session};
use crate::labs::Lab;
use crate::scene::Picture;
use crate::words::Language;

const SLICES_AT_ONCE: usize = 4;

pub struct Preview(Session);

impl Preview {
    /// With no lab, the playground's.
    pub fn new(lab: Option<&Lab>) -> Self {
        let lab_session = lab.and_then(|lab| Session::first_experiment(lab.id));
        let mut session = lab_session.unwrap_or_else(|| Session::playground(1, 0));
        session.preferences.size = (880.0, 330.0);
        Self(session)
    }

    /// From well into the lab's steps. `None` while those are being worked out: ask again.
    pub fn picture(&mut self, language: Language) -> Option<Picture> {
        let session = &mut self.0;
        for _ in 0..SLICES_AT_ONCE {
            session.do_slice().ok()?;
        }
        if session.is_busy() {
            return None;
        }
        let steps = session.work.timeline.step_count();
        let step = match session.own_lab() {
            // It opens at its end, where the search box is full.
            Some(_) if session.work.timeline.opens_at_end => steps,
            Some(_) => steps * 3 / 5,
            None => steps,
        };
        session.set_language(language);
        session.go(Move::ToStep(step));
        Some(session.screen().picture)
    }
}
