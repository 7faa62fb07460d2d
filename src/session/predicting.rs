//! Asking what the next step will be.

use super::{Move, Quiz, Session};
use crate::journal::OpenedEntry;
use crate::scene::Question;
use crate::trace::data::DataPhase;
use crate::trace::{Level, Phase};
use crate::words::{Arg, phrase};

#[derive(Default)]
pub(super) struct Score {
    right: u32,
    asked: u32,
    /// Set if an answer led to the step on show.
    pub last_answer: Option<Answer>,
}

pub(super) struct Answer {
    was_right: bool,
    right_option: Arg,
}

impl Session {
    pub(super) fn answer(&mut self, option: usize) {
        if self.score.is_none() {
            return;
        }
        let Some(question) = self.question() else { return };
        self.go(Move::Forward);

        let Some(score) = &mut self.score else { return };
        let was_right = question.answer == option;
        score.asked += 1;
        score.right += u32::from(was_right);
        if let Some(right_option) = question.options.into_iter().nth(question.answer) {
            score.last_answer = Some(Answer { was_right, right_option });
        }
    }

    pub(super) fn quiz(&mut self) -> Option<Quiz> {
        let mut quiz = Quiz { verdict: self.verdict(self.score.as_ref()?), ..Quiz::default() };
        if let Some(question) = self.question() {
            quiz.prompt = self.say(&question.prompt);
            quiz.options = question.options.iter().map(|option| self.spell(option)).collect();
        }
        Some(quiz)
    }

    fn verdict(&self, score: &Score) -> Option<(bool, String)> {
        let last = score.last_answer.as_ref()?;
        let key = if last.was_right { "answer.correct" } else { "answer.wrong" };
        let answer = self.spell(&last.right_option);
        Some((last.was_right, self.say(&phrase!(key, answer, right = score.right, asked = score.asked))))
    }

    fn spell(&self, option: &Arg) -> String {
        self.say(&phrase!("answer.any", answer = *option))
    }

    /// About the next step. `None` if that decides nothing.
    fn question(&mut self) -> Option<Question> {
        let shown = self.shown_step();
        self.load_entry(shown.entry_to_draw);
        let is_data = self.preferences.level == Level::Data;
        if let (Some(opened), Some(step)) = (&self.drawn.entry, shown.step_in_entry) {
            if is_data && self.data_step() + 1 < opened.recording.data.step_count() {
                return self.question_about_data(opened);
            } else if !is_data && step + 1 < opened.recording.step_count() {
                return self.question_within(opened, step);
            }
        }
        if self.work.cursor.lone_entry.is_some() {
            return None;
        }

        let next = self.work.timeline.step_groups.get(shown.group_count)?;
        if !next.is_stepped {
            Question::about_report(next.report.as_ref()?)
        } else if (if is_data { next.data_steps } else { next.steps }) == 1 {
            Question::about_reply(&self.journal().entries()[next.entries.end - 1], next.entries.end)
        } else {
            None
        }
    }

    /// For a step of the Data level that is not its command's last.
    fn question_about_data(&self, opened: &OpenedEntry) -> Option<Question> {
        let data = &opened.recording.data;
        let next = self.data_step() + 1;
        if let DataPhase::Step(index) = data.phase(next)
            && let Some(question) = Question::about_effect(&data.steps[index], opened.index + index)
        {
            return Some(question);
        }
        let entry = &self.journal().entries()[opened.index];
        Question::about_reply(entry, opened.index).filter(|_| next + 1 == data.step_count())
    }

    /// For a step that is not its command's last.
    fn question_within(&self, opened: &OpenedEntry, step: u32) -> Option<Question> {
        let recording = &opened.recording;
        if step == 0
            && let Some(question) = Question::about_conversion(recording)
        {
            return Some(question);
        }
        match recording.phase(step + 1) {
            Phase::Event(index) => Question::about_event(recording, index),
            Phase::End => Question::about_reply(&self.journal().entries()[opened.index], opened.index),
            Phase::Start | Phase::Skipped => None,
        }
    }
}
