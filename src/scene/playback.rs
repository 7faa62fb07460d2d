//! One key's events, and how far they have been played.
//!
//! A command's events fall into operations. `ZADD k 1 a 2 b` has a search and an insert for `a`, and then
//! the same for `b`. A view marks only what the operation under way has touched.

use std::ops::Range;

use crate::trace::{DictEvent, Event, IntsetEvent, KeyEvent, Logged, PackEvent, SkiplistEvent};

#[derive(Default)]
pub struct Playback<'a> {
    events: Vec<&'a Logged>,
    /// How many of the events are past.
    played: usize,
    /// Whether the last played event is the step on show. At a command's start and end it is not.
    at_event: bool,
    /// The events of the operation that is under way, played or not.
    operation: Range<usize>,
}

impl<'a> Playback<'a> {
    pub fn new(events: Vec<&'a Logged>, played: usize, at_event: bool) -> Self {
        let is_first_of_operation = |&index: &usize| {
            index == 0 || begins_operation(&events[index].event) || ends_operation(&events[index - 1].event)
        };
        let start = (0..played).rfind(is_first_of_operation).unwrap_or(0);
        let end = (played.max(1)..events.len()).find(is_first_of_operation).unwrap_or(events.len());
        Self { events, played, at_event, operation: start..end }
    }

    /// The event that is the step on show.
    pub fn current(&self) -> Option<&'a Event> {
        if !self.at_event {
            return None;
        }
        Some(&self.played().last()?.event)
    }

    pub fn played(&self) -> &[&'a Logged] {
        &self.events[..self.played]
    }

    pub fn all(&self) -> &[&'a Logged] {
        &self.events
    }

    /// What `pick` finds in the latest played event that has it, or else in the first one to come.
    pub fn nearest<T>(&self, pick: impl Fn(&'a Event) -> Option<T>) -> Option<T> {
        let (past, to_come) = self.events.split_at(self.played);
        past.iter().rev().chain(to_come).find_map(|logged| pick(&logged.event))
    }

    /// The played events from the last one that `begins` something.
    /// If no such event has been played, the first one to come, by itself.
    pub fn since(&self, begins: impl Fn(&Event) -> bool) -> &[&'a Logged] {
        if let Some(start) = self.played().iter().rposition(|logged| begins(&logged.event)) {
            return &self.played()[start..];
        }
        match self.events.iter().position(|logged| begins(&logged.event)) {
            Some(first) => &self.events[first..=first],
            None => &[],
        }
    }

    /// The played part of the operation.
    pub fn operation(&self) -> &[&'a Logged] {
        &self.events[self.operation.start..self.played]
    }

    /// The unplayed part of the operation.
    pub fn ahead(&self) -> &[&'a Logged] {
        &self.events[self.played..self.operation.end]
    }

    /// The things, such as nodes or entries, that the events round the step on show touch.
    ///
    /// The operation's events are cut into pages that touch at most `most` things each, and this gives the
    /// page that holds the step. So the picture of a large key holds still until the page turns.
    pub fn page<T, I>(&self, most: usize, touched: impl Fn(&Logged) -> I) -> Vec<T>
    where
        T: PartialEq,
        I: IntoIterator<Item = T>,
    {
        let mut page: Vec<T> = Vec::new();
        for index in self.operation.start..self.events.len() {
            let things: Vec<T> = touched(self.events[index]).into_iter().collect();
            let new_things = things.iter().filter(|thing| !page.contains(thing)).count();
            let is_full = page.len() + new_things > most;
            let is_past_step = index >= self.played;
            let is_past_operation = index >= self.operation.end;
            // An operation that touches nothing borrows the page of the next one.
            if is_past_step && !page.is_empty() && (is_full || is_past_operation) {
                break;
            }
            if is_full {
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

    /// Events by how much the picture needs them: the operation's, nearest first, then some after and before it.
    pub fn by_relevance(&self) -> Vec<&'a Logged> {
        const NEARBY: usize = 60;
        let mut indices: Vec<usize> = self.operation.clone().collect();
        indices.sort_by_key(|index| (index + 1).abs_diff(self.played));
        indices.extend((self.operation.end..self.events.len()).take(NEARBY));
        indices.extend((0..self.operation.start).rev().take(NEARBY));
        indices.into_iter().map(|index| self.events[index]).collect()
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
