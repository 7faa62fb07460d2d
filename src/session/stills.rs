//! Steps as pictures for a file.

use std::ops::Range;

use super::{Move, Screen, Session};
use crate::scene::Still;

impl Screen {
    pub fn still(&self) -> Still {
        let mut heading = [std::slice::from_ref(&self.title), &self.badges].concat();
        heading.retain(|part| !part.is_empty());
        Still {
            title: heading.join("  ·  "),
            picture: self.picture.clone(),
            sentence: self.sentence.iter().map(|span| span.text.as_str()).collect(),
        }
    }
}

impl Session {
    /// These steps of the level on show, from 0. The reader's place stays as it is.
    pub fn stills(&mut self, steps: Range<u32>) -> Vec<Still> {
        let cursor = self.work.cursor.clone();
        let score = self.score.take();
        let mut stills = Vec::new();
        for step in steps {
            self.go(Move::ToStep(step));
            stills.push(self.screen().still());
        }
        self.work.cursor = cursor;
        self.score = score;
        // The session goes by the last screen that it drew.
        self.screen();
        stills
    }
}
