//! Asking what the next step will be.

use super::{Move, Quiz, Session};
use crate::scene::Question;
use crate::trace::Phase;
use crate::words::{Arg, phrase};

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    right: u32,
    asked: u32,
    /// Whether the answer that led to this step was right.
    pub last: Option<bool>,
}

impl Session {
    fn question(&mut self) -> Option<Question> {
        let place = self.place();
        self.open(place.drawn);
        let entries = self.timeline.journal.entries();
        if let Some((opened, step)) = self
            .drawn_entry
            .as_ref()
            .zip(place.step)
            .filter(|(opened, step)| step + 1 < opened.recording.step_count())
        {
            let recording = &opened.recording;
            return Question::about_conversion(recording).filter(|_| step == 0).or_else(|| {
                match recording.phase(step + 1) {
                    Phase::Event(index) => Question::about_event(recording, index),
                    Phase::End => Question::about_reply(&entries[opened.index], opened.index),
                    Phase::Start | Phase::Skipped => None,
                }
            });
        }
        match self.timeline.step_groups.get(place.step_groups).filter(|_| self.opened.is_none())? {
            group if !group.is_stepped => Question::about_report(group.report.as_ref()?),
            group => Question::about_reply(&entries[group.entries.end - 1], group.entries.end)
                .filter(|_| group.steps == 1),
        }
    }

    pub(super) fn answer(&mut self, option: usize) {
        let Some((question, score)) = self.question().zip(self.predicts) else { return };
        let is_right = question.answer == option;
        self.go(Move::Forward);
        self.predicts = Some(Score {
            right: score.right + u32::from(is_right),
            asked: score.asked + 1,
            last: Some(is_right),
        });
        self.last_answer = question.options.into_iter().nth(question.answer);
    }

    pub(super) fn quiz(&mut self) -> Option<Quiz> {
        let (Score { right, asked, last }, question) = (self.predicts?, self.question());
        let spell = |arg: &Arg| self.say(&phrase!("answer.any", answer = *arg));
        let verdict = |(is_right, answer)| {
            (
                is_right,
                self.say(&phrase!(
                    if is_right { "answer.correct" } else { "answer.wrong" },
                    answer = spell(answer),
                    right,
                    asked
                )),
            )
        };
        Some(Quiz {
            verdict: last.zip(self.last_answer.as_ref()).map(verdict),
            prompt: question.as_ref().map(|question| self.say(&question.prompt)).unwrap_or_default(),
            options: question.iter().flat_map(|question| &question.options).map(spell).collect(),
        })
    }
}
