//! Before a decision: what will happen? The answer is whatever the recording holds next.

use std::cmp::Ordering;

use super::text;
use crate::console::print;
use crate::engine::Reply;
use crate::journal::{Entry, Input};
use crate::reports::red_packet::{self, Grab};
use crate::reports::{LabReport, window};
use crate::trace::data::{DataStep, Effect, Intent, Item};
use crate::trace::{
    AlgebraEvent, DictEvent, Event, GeoEvent, Goal, IntsetEvent, KeyEvent, Kind, Logged, PackEvent,
    Recording, SkiplistEvent,
};
use crate::words::{Arg, Phrase, Say, phrase};

pub struct Question {
    pub prompt: Phrase,
    pub options: Vec<Arg>,
    /// The index of the right option.
    pub answer: usize,
}

impl Question {
    /// At the start of a command that adds to a compact encoding: will the key have to leave it?
    pub fn about_conversion(recording: &Recording) -> Option<Self> {
        let mut converts = false;
        let mut inserts = false;
        for logged in &recording.events {
            match logged.event {
                Event::Key(KeyEvent::Convert { .. } | KeyEvent::Rewrap { .. }) => converts = true,
                Event::Listpack(PackEvent::Open { .. }) | Event::Intset(IntsetEvent::Insert { .. }) => {
                    inserts = true
                }
                _ => {}
            }
        }
        let encoding = recording.keys.first()?.before.as_ref()?.image.encoding();
        // A quicklist inserts into listpacks too, but it has no larger encoding to go to.
        let might_convert = inserts && encoding != "quicklist";
        if !converts && !might_convert {
            return None;
        }
        Some(yes_or_no(phrase!("question.converts", encoding), converts))
    }

    /// `None` if the event at `index` decides nothing.
    pub fn about_event(recording: &Recording, index: usize) -> Option<Self> {
        match &recording.events[index].event {
            Event::Skiplist(event) => about_skiplist(event, &recording.events[..index]),
            Event::Intset(IntsetEvent::Probe { value, wanted, low, high, .. }) => {
                let options = ["answer.left_half", "answer.found", "answer.right_half"];
                let answer = match wanted.cmp(value) {
                    Ordering::Less => 0,
                    Ordering::Equal => 1,
                    Ordering::Greater => 2,
                };
                Some(choice(phrase!("question.half", wanted, low, high), &options, answer))
            }
            Event::Dict(DictEvent::Probe { member, found, bucket, .. }) => {
                let member = text::quote(member);
                Some(yes_or_no(phrase!("question.in_bucket", member, bucket = bucket.index), *found))
            }
            Event::Algebra(AlgebraEvent::Probe { member, found, .. }) => {
                let member = text::quote(member);
                Some(yes_or_no(phrase!("question.in_other", member), found.is_some()))
            }
            Event::Geo(GeoEvent::Test { candidate, is_inside }) => {
                let member = text::quote(&candidate.member);
                let distance = text::distance(candidate.metres);
                Some(yes_or_no(phrase!("question.inside", member, distance), *is_inside))
            }
            _ => None,
        }
    }

    /// `None` if the step has no outcome of its own to guess.
    pub fn about_effect(step: &DataStep, salt: usize) -> Option<Self> {
        let command = step.command;
        match &step.effect {
            Effect::One {
                intent: Intent::Write | Intent::Increment | Intent::Rank,
                now: Some(item @ Item { score: Some(_), .. }),
                ..
            } if !step.keys.iter().any(|key| key.holds_places) => Some(number(
                phrase!("question.data_rank", name = text::quote(&item.name)),
                item.position.into(),
                salt,
            )),
            Effect::One {
                intent: Intent::Write | Intent::Increment | Intent::Read | Intent::Remove,
                name,
                was,
                ..
            } => {
                let is_list = step
                    .keys
                    .iter()
                    .filter_map(|key| key.contents.as_ref())
                    .any(|held| held.kind == Kind::List);
                (!is_list).then(|| {
                    yes_or_no(phrase!("question.data_there", name = text::quote(name)), was.is_some())
                })
            }
            Effect::Several(several) if several.query.is_some() => {
                Some(number(phrase!("question.data_count", command), several.count.into(), salt))
            }
            Effect::Combined(combination) => {
                Some(number(phrase!("question.data_count", command), combination.count.into(), salt))
            }
            _ => None,
        }
    }

    /// `salt` varies where the right option stands.
    pub fn about_reply(entry: &Entry, salt: usize) -> Option<Self> {
        let Input::Command(argv) = &entry.input else { return None };
        let reply = entry.reply.as_ref()?;
        let command = text::command(argv, 24.0);
        Some(match reply {
            Reply::Int(value) => number(phrase!("question.reply", command), *value, salt),
            Reply::Array(items) => {
                number(phrase!("question.reply_length", command), items.len() as i64, salt)
            }
            Reply::Bulk(_) | Reply::Typed(..) => yes_or_no(phrase!("question.reply_nil", command), false),
            Reply::Nil | Reply::NilArray => yes_or_no(phrase!("question.reply_nil", command), true),
            Reply::Status(_) | Reply::Error(_) => {
                let command = print::readable(command.as_bytes());
                yes_or_no(phrase!("question.accepted", command), matches!(reply, Reply::Status(_)))
            }
        })
    }

    pub fn about_report(report: &LabReport) -> Option<Self> {
        match report {
            LabReport::Window(window::Report::Decide { admitted }) => {
                let options = ["answer.both", "answer.only_fixed", "answer.only_sliding", "answer.neither"];
                let answer = match admitted[..] {
                    [is_admitted] => return Some(yes_or_no(phrase!("window.will_admit"), is_admitted)),
                    [true, true] => 0,
                    [true, false] => 1,
                    [false, true] => 2,
                    _ => 3,
                };
                Some(choice(phrase!("question.admitted"), &options, answer))
            }
            LabReport::RedPacket(red_packet::Report::Grab { who, outcome }) => {
                let who = text::shorten(who);
                Some(yes_or_no(phrase!("question.wins", who), matches!(outcome, Grab::Won(_))))
            }
            LabReport::Race(frame) if frame.common_error().is_none() => {
                Some(yes_or_no(phrase!("question.holds"), frame.verdict?))
            }
            _ => None,
        }
    }
}

fn about_skiplist(event: &SkiplistEvent, earlier: &[Logged]) -> Option<Question> {
    let salt = earlier.len();
    let about_span =
        |prompt, level: u8, span: u32| Some(number(phrase!(prompt, level = level + 1), span.into(), salt));
    match *event {
        SkiplistEvent::Advance { level, .. } => about_turn(earlier, level, true),
        SkiplistEvent::Drop { level, .. } => about_turn(earlier, level, false),
        // On the lowest level every span is 1, which is not worth a question.
        SkiplistEvent::Link { level: level @ 1.., span, .. } => about_span("question.span_in", level, span),
        SkiplistEvent::Unlink { level: level @ 1.., ref onward, .. } if onward.next.is_some() => {
            about_span("question.span_joined", level, onward.span)
        }
        SkiplistEvent::Respan { level, span, .. } => about_span("question.span_over", level, span),
        SkiplistEvent::Ranked { rank, by_descent: false, .. } => {
            Some(number(phrase!("question.rank"), rank.into(), salt))
        }
        _ => None,
    }
}

/// Does the search go right, or down?
fn about_turn(earlier: &[Logged], level: u8, goes_right: bool) -> Option<Question> {
    let goal = earlier.iter().rev().find_map(|logged| match &logged.event {
        Event::Skiplist(SkiplistEvent::Search { goal, .. }) => Some(goal),
        _ => None,
    })?;
    let prompt = phrase!("question.turn", goal = spell(goal), level = level + 1);
    let otherwise = if level == 0 { "answer.stop" } else { "answer.down" };
    Some(choice(prompt, &["answer.right", otherwise], if goes_right { 0 } else { 1 }))
}

fn spell(goal: &Goal) -> Phrase {
    match goal {
        Goal::Place(score, member) | Goal::Unlink(score, member) | Goal::RankOf(score, member) => {
            phrase!("goal.pair", member = text::quote(member), score)
        }
        Goal::Position(position) | Goal::Before(position) => phrase!("goal.position", position),
        Goal::Member(label) | Goal::Lower(label) | Goal::Upper(label) => {
            phrase!("goal.bound", bound = text::quote(label))
        }
    }
}

/// `options` are translation keys.
fn choice(prompt: Phrase, options: &[&'static str], answer: usize) -> Question {
    let options = options.iter().map(|option| phrase!(option).arg()).collect();
    Question { prompt, options, answer }
}

fn yes_or_no(prompt: Phrase, is_so: bool) -> Question {
    choice(prompt, &["answer.yes", "answer.no"], if is_so { 0 } else { 1 })
}

/// Four numbers in a row, of which one is `value`. `salt` moves its place among them.
fn number(prompt: Phrase, value: i64, salt: usize) -> Question {
    // A negative option would be no temptation where the answer is a count.
    let lowest = value.min(0);
    let first = value.saturating_sub((salt % 4) as i64).clamp(lowest, i64::MAX - 3);
    let options = (first..=first + 3).map(|option| option.arg()).collect();
    Question { prompt, options, answer: (value - first) as usize }
}
