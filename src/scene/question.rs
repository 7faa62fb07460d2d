//! Before a decision: what will happen? The answer is whatever the recording holds next.

use super::text;
use crate::console::print;
use crate::engine::Reply;
use crate::journal::{Entry, Input};
use crate::reports::red_packet::{self, Grab};
use crate::reports::{LabReport, window};
use crate::trace::{
    AlgebraEvent, DictEvent, Event, GeoEvent, Goal, IntsetEvent, KeyEvent, PackEvent, Recording,
    SkiplistEvent,
};
use crate::words::{Arg, Phrase, Say, phrase};

pub struct Question {
    pub prompt: Phrase,
    pub options: Vec<Arg>,
    pub answer: usize,
}

fn choice(prompt: Phrase, options: &[&'static str], answer: usize) -> Question {
    Question { prompt, options: options.iter().map(|option| phrase!(option).arg()).collect(), answer }
}

fn yes_or_no(prompt: Phrase, is_so: bool) -> Question {
    choice(prompt, &["answer.yes", "answer.no"], usize::from(!is_so))
}

/// Four numbers in a row. `salt` moves the answer's place among them.
fn number(prompt: Phrase, value: i64, salt: usize) -> Question {
    let first = value.saturating_sub((salt % 4) as i64).max(value.min(0)).min(i64::MAX - 3);
    Question {
        prompt,
        options: (first..=first + 3).map(|option| option.arg()).collect(),
        answer: (value - first) as usize,
    }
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

impl Question {
    /// At a command's start.
    pub fn about_conversion(recording: &Recording) -> Option<Self> {
        let happens = |is_it: fn(&Event) -> bool| recording.events.iter().any(|logged| is_it(&logged.event));
        let converts =
            happens(|event| matches!(event, Event::Key(KeyEvent::Convert { .. } | KeyEvent::Rewrap { .. })));
        let inserts = happens(|event| {
            matches!(
                event,
                Event::Listpack(PackEvent::Open { .. }) | Event::Intset(IntsetEvent::Insert { .. })
            )
        });
        let before = recording
            .keys
            .first()?
            .before
            .as_ref()
            .filter(|view| converts || (inserts && view.image.encoding() != "quicklist"))?;
        Some(yes_or_no(phrase!("question.converts", encoding = before.image.encoding()), converts))
    }

    pub fn about_event(recording: &Recording, index: usize) -> Option<Self> {
        let goal = || {
            let search = |logged: &crate::trace::Logged| {
                if let Event::Skiplist(SkiplistEvent::Search { goal, .. }) = &logged.event {
                    Some(spell(goal))
                } else {
                    None
                }
            };
            recording.events[..index].iter().rev().find_map(search)
        };
        let turn = |level: u8, goes_right: bool| {
            let options = ["answer.right", if level == 0 { "answer.stop" } else { "answer.down" }];
            Some(choice(
                phrase!("question.turn", goal = goal()?, level = level + 1),
                &options,
                usize::from(!goes_right),
            ))
        };
        let span =
            |prompt, level: u8, span: u32| number(phrase!(prompt, level = level + 1), span.into(), index);
        Some(match &recording.events[index].event {
            Event::Skiplist(SkiplistEvent::Advance { level, .. }) => turn(*level, true)?,
            Event::Skiplist(SkiplistEvent::Drop { level, .. }) => turn(*level, false)?,
            Event::Skiplist(SkiplistEvent::Link { level, span: new, .. }) if *level > 0 => {
                span("question.span_in", *level, *new)
            }
            Event::Skiplist(SkiplistEvent::Unlink { level, onward, .. })
                if *level > 0 && onward.next.is_some() =>
            {
                span("question.span_joined", *level, onward.span)
            }
            Event::Skiplist(SkiplistEvent::Respan { level, span: new, .. }) => {
                span("question.span_over", *level, *new)
            }
            Event::Skiplist(SkiplistEvent::Ranked { rank, by_descent: false, .. }) => {
                number(phrase!("question.rank"), (*rank).into(), index)
            }
            Event::Intset(IntsetEvent::Probe { value, wanted, low, high, .. }) => choice(
                phrase!("question.half", wanted, low, high),
                &["answer.left_half", "answer.found", "answer.right_half"],
                (wanted.cmp(value) as i8 + 1) as usize,
            ),
            Event::Dict(DictEvent::Probe { member, found, bucket, .. }) => yes_or_no(
                phrase!("question.in_bucket", member = text::quote(member), bucket = bucket.index),
                *found,
            ),
            Event::Algebra(AlgebraEvent::Probe { member, found, .. }) => {
                yes_or_no(phrase!("question.in_other", member = text::quote(member)), found.is_some())
            }
            Event::Geo(GeoEvent::Test { candidate, is_inside }) => yes_or_no(
                phrase!(
                    "question.inside",
                    member = text::quote(&candidate.member),
                    distance = text::distance(candidate.metres)
                ),
                *is_inside,
            ),
            _ => return None,
        })
    }

    pub fn about_reply(entry: &Entry, salt: usize) -> Option<Self> {
        let (Input::Command(argv), Some(reply)) = (&entry.input, &entry.reply) else { return None };
        let command = text::command(argv, 24.0);
        Some(match reply {
            Reply::Int(value) => number(phrase!("question.reply", command), *value, salt),
            Reply::Array(items) => {
                number(phrase!("question.reply_length", command), items.len() as i64, salt)
            }
            Reply::Bulk(_) | Reply::Nil | Reply::NilArray => {
                yes_or_no(phrase!("question.reply_nil", command), !matches!(reply, Reply::Bulk(_)))
            }
            Reply::Status(_) | Reply::Error(_) => yes_or_no(
                phrase!("question.accepted", command = print::readable(command.as_bytes())),
                matches!(reply, Reply::Status(_)),
            ),
        })
    }

    pub fn about_report(report: &LabReport) -> Option<Self> {
        Some(match report {
            LabReport::Window(window::Report::Decide { admitted: [fixed, sliding] }) => choice(
                phrase!("question.admitted"),
                &["answer.both", "answer.only_fixed", "answer.only_sliding", "answer.neither"],
                usize::from(!sliding) + 2 * usize::from(!fixed),
            ),
            LabReport::RedPacket(red_packet::Report::Grab { who, outcome }) => {
                yes_or_no(phrase!("question.wins", who = text::shorten(who)), matches!(outcome, Grab::Won(_)))
            }
            LabReport::Race(frame) => yes_or_no(phrase!("question.holds"), frame.verdict?),
            _ => return None,
        })
    }
}
