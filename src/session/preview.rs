//! A lab's picture for the gallery.

use super::{Move, Request, Session};
use crate::labs::Lab;
use crate::scene::Picture;
use crate::words::Language;

const SLICES_AT_ONCE: usize = 4;

pub struct Preview(Session);

impl Preview {
    /// With no lab, the playground's.
    pub fn new(lab: Option<&Lab>) -> Self {
        let session = lab.and_then(|lab| Session::lab(lab.id));
        Self(Session { size: (880.0, 330.0), ..session.unwrap_or_else(|| Session::playground(1, 0)) })
    }

    /// From well into the run. `None` while that is being worked out: ask again.
    pub fn picture(&mut self, language: Language) -> Option<Picture> {
        let session = &mut self.0;
        (0..SLICES_AT_ONCE).try_for_each(|_| session.work().map(drop)).ok()?;
        session.timeline.job.is_none().then(|| {
            session.look(Request::Language(language));
            // Later on, the conversion looks like any skiplist.
            let is_early = session.form.as_ref().is_some_and(|form| form.lab.id == "conversion");
            session.go(Move::ToStep(session.timeline.step_count() * if is_early { 1 } else { 9 } / 15));
            session.screen().picture
        })
    }
}
