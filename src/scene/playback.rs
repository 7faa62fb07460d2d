//! One key's events, and how far they have been played.

use std::ops::Range;

use crate::structures::order;
use crate::trace::{DictEvent, Event, IntsetEvent, KeyEvent, Logged, PackEvent, SkiplistEvent};

#[derive(Default)]
pub struct Playback<'a> {
    events: Vec<&'a Logged>,
    played: usize,
    /// Whether the last played event is the step on show, as it is not at a command's start and end.
    at_event: bool,
    /// The events of the search or edit that is under way, played or not.
    operation: Range<usize>,
}

impl<'a> Playback<'a> {
    pub fn new(events: Vec<&'a Logged>, played: usize, at_event: bool) -> Self {
        let begins = |index: &usize| {
            *index == 0 || begins_operation(&events[*index].event) || ends_operation(&events[index - 1].event)
        };
        let start = (0..played).rev().find(begins).unwrap_or(0);
        let end = (played.max(1)..events.len()).find(begins).unwrap_or(events.len());
        Self { events, played, at_event, operation: start..end }
    }

    pub fn current(&self) -> Option<&'a Event> {
        self.played().last().filter(|_| self.at_event).map(|logged| &logged.event)
    }

    pub fn played(&self) -> &[&'a Logged] {
        &self.events[..self.played]
    }

    pub fn all(&self) -> &[&'a Logged] {
        &self.events
    }

    /// The last played event, or at the start the first. A view that has one thing to show shows this.
    pub fn nearest<T>(&self, pick: impl Fn(&'a Event) -> Option<T>) -> Option<T> {
        self.played().iter().rev().chain(&self.events[self.played..]).find_map(|logged| pick(&logged.event))
    }

    /// The played events from the last one that `begins` something; at the start, the first such event alone.
    pub fn since(&self, begins: impl Fn(&Event) -> bool) -> &[&'a Logged] {
        let first =
            || self.events.iter().position(|logged| begins(&logged.event)).map_or(0..0, |at| at..at + 1);
        &self.events[self
            .played()
            .iter()
            .rposition(|logged| begins(&logged.event))
            .map_or_else(first, |at| at..self.played)]
    }

    /// The played part of the operation.
    pub fn operation(&self) -> &[&'a Logged] {
        &self.events[self.operation.start..self.played]
    }

    /// The unplayed part of the operation.
    pub fn ahead(&self) -> &[&'a Logged] {
        &self.events[self.played..self.operation.end]
    }

    /// What the operation touches round about now. Its events are cut into pages of at most `most`
    /// different things, so that a picture of a large key holds still from one step to the next.
    pub fn page<T: PartialEq, I: IntoIterator<Item = T>>(
        &self,
        most: usize,
        touched: impl Fn(&Logged) -> I,
    ) -> Vec<T> {
        let mut page: Vec<T> = Vec::new();
        for index in self.operation.start..self.events.len() {
            let things: Vec<T> = touched(self.events[index]).into_iter().collect();
            let is_full = page.len() + things.iter().filter(|thing| !page.contains(thing)).count() > most;
            // An operation that touches nothing borrows the page of the next one.
            if index >= self.played && !page.is_empty() && (is_full || index >= self.operation.end) {
                break;
            } else if is_full {
                page.clear();
            }
            for thing in things {
                if !page.contains(&thing) {
                    page.push(thing);
                }
            }
        }
        page
    }

    /// Events by how much the picture needs them: the operation's, nearest first, then those after and before it.
    pub fn by_relevance(&self) -> Vec<&'a Logged> {
        const NEARBY: usize = 60;
        let Range { start, end } = self.operation;
        let mut own: Vec<usize> = (start..end).collect();
        order::sort_by_key(&mut own, |index| (index + 1).abs_diff(self.played));
        let others = (end..self.events.len()).take(NEARBY).chain((0..start).rev().take(NEARBY));
        own.into_iter().chain(others).map(|index| self.events[index]).collect()
    }
}

fn begins_operation(event: &Event) -> bool {
    matches!(
        event,
        Event::Skiplist(SkiplistEvent::Search { .. } | SkiplistEvent::CountBehind { .. })
            | Event::Listpack(PackEvent::Scan { .. })
            | Event::Intset(IntsetEvent::Search { .. })
            | Event::Key(KeyEvent::Convert { .. } | KeyEvent::Rewrap { .. } | KeyEvent::Converted { .. })
            | Event::Dict(DictEvent::Probe { .. })
    )
}

fn ends_operation(event: &Event) -> bool {
    matches!(event, Event::Key(KeyEvent::Carry { .. } | KeyEvent::Store { .. } | KeyEvent::Again { .. }))
}
