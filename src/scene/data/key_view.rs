//! One key as a Data picture shows it: its items, with what the steps so far have done to each.

use crate::engine::{Argv, Millis};
use crate::scene::picture::Tone;
use crate::trace::data::{
    Contents, DataPhase, DataRecording, Effect, Intent, Item, KeyState, Query, Several, StreamDid,
};
use crate::trace::{ClientId, Event, Kind, Label, Logged, Recording};

pub struct KeyView<'a> {
    pub state: &'a KeyState,
    /// Before the step on show or, at a command's end, before the command.
    pub earlier: &'a KeyState,
    /// The items that it holds, with those that have just gone among them.
    pub rows: Vec<Row<'a>>,
    /// The step's own effect, if that is about this key.
    pub effect: Option<&'a Effect>,
    /// The structure's events for that effect.
    pub events: &'a [Logged],
    /// The positions that the next step is about, to keep in view.
    pub coming: Vec<u32>,
    pub now: Millis,
    pub waiting: Vec<ClientId>,
    /// The command on show, if sending it again with another range would only read.
    pub repeatable: Option<&'a Argv>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub item: &'a Item,
    /// Its position now. For an item that has gone, that of the item after it.
    pub position: u32,
    pub tone: Tone,
    pub has_gone: bool,
    /// What it was, if it has just changed.
    pub was: Option<&'a Item>,
}

impl<'a> KeyView<'a> {
    pub fn at_rest(state: &'a KeyState, now: Millis) -> Self {
        Self {
            state,
            earlier: state,
            rows: items_of(state).iter().map(Row::plain).collect(),
            effect: None,
            events: &[],
            coming: landmarks(state),
            now,
            waiting: Vec::new(),
            repeatable: None,
        }
    }

    /// A step marks what it does itself, and a command's end what all its steps did.
    pub fn in_phase(state: &'a KeyState, recording: &'a Recording, phase: DataPhase, now: Millis) -> Self {
        let data = &recording.data;
        let marking = match phase {
            DataPhase::Step(index) => index..index + 1,
            DataPhase::End if data.after_skipped.is_none() => 0..data.steps.len(),
            DataPhase::Start | DataPhase::End => 0..0,
        };
        let mut view = Self::at_rest(state, now);
        if !marking.is_empty() {
            view.earlier = data.state_after(state, marking.start);
        }
        let mut marks = Marks {
            is_ordered: matches!(view.kind(), Some(Kind::ZSet | Kind::List | Kind::Stream)),
            rows: Vec::new(),
        };
        for index in marking {
            let step = &data.steps[index];
            if step.keys.iter().any(|key| key.is_same_key(state)) {
                marks.follow(&step.effect, data, state, index);
                view.effect = Some(&step.effect);
                view.events = &recording.events[step.events.clone()];
            }
        }
        if !marks.rows.is_empty() {
            view.coming.clear();
        }
        view.apply(marks);
        if phase == DataPhase::Start {
            let first = data.steps.iter().find(|step| step.keys.iter().any(|key| key.is_same_key(state)));
            view.coming = first.map(|step| step.effect.window().positions).unwrap_or_default();
        }
        view
    }

    fn apply(&mut self, marks: Marks<'a>) {
        let (gone, staying): (Vec<Row>, Vec<Row>) = marks.rows.into_iter().partition(|row| row.has_gone);
        let span = self
            .several()
            .filter(|several| !several.intent.removes())
            .and_then(|several| several.span.clone());
        let inside = self.query().filter(|_| span.is_some()).map(|query| query.inside.clone());
        for row in &mut self.rows {
            let is_same = |mark: &&Row| {
                if marks.is_ordered { mark.position == row.position } else { mark.item.name == row.item.name }
            };
            if span.as_ref().is_some_and(|span| span.contains(&row.position)) {
                row.tone = Tone::Result;
            } else if inside.as_ref().is_some_and(|inside| inside.contains(&row.position)) {
                row.tone = Tone::Visited;
            } else if let Some(mark) = staying.iter().rfind(is_same) {
                row.tone = mark.tone;
                row.was = mark.was;
            }
        }
        let allows_repeats = self.kind() == Some(Kind::List);
        for row in gone {
            if allows_repeats || self.rows.iter().all(|other| other.item.name != row.item.name) {
                self.rows.push(row);
            }
        }
        self.rows.sort_by(|a, b| {
            let by_score = a.item.score.partial_cmp(&b.item.score).unwrap_or(std::cmp::Ordering::Equal);
            let by_place = (a.position, !a.has_gone).cmp(&(b.position, !b.has_gone));
            by_place.then(by_score).then(a.item.position.cmp(&b.item.position))
        });
    }

    /// Those that it has or, if it has just gone, had.
    pub fn contents(&self) -> Option<&'a Contents> {
        self.state.contents.as_ref().or(self.earlier.contents.as_ref())
    }

    pub fn kind(&self) -> Option<Kind> {
        self.contents().map(|contents| contents.kind)
    }

    pub fn len(&self) -> u32 {
        self.state.contents.as_ref().map_or(0, |contents| contents.len)
    }

    /// Whether it holds more items than the rows, which are then a sample.
    pub fn is_large(&self) -> bool {
        self.len() as usize > self.rows.len()
    }

    pub fn several(&self) -> Option<&'a Several> {
        if let Effect::Several(several) = self.effect? { Some(several) } else { None }
    }

    pub fn query(&self) -> Option<&'a Query> {
        self.several()?.query.as_ref()
    }

    pub fn intent(&self) -> Option<Intent> {
        match self.effect? {
            Effect::One { intent, .. } => Some(*intent),
            Effect::Several(several) => Some(several.intent),
            _ => None,
        }
    }

    /// The name that the step has looked for in vain.
    pub fn missing(&self) -> Option<&'a Label> {
        if let Effect::One { name, was: None, now: None, .. } = self.effect? { Some(name) } else { None }
    }

    /// Whether the step counts from the highest score down.
    pub fn is_reversed(&self) -> bool {
        self.intent() == Some(Intent::ReverseRank) || self.query().is_some_and(|query| query.is_reversed)
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &'a Event> + use<'a> {
        self.events.iter().map(|logged| &logged.event)
    }
}

impl<'a> Row<'a> {
    fn plain(item: &'a Item) -> Self {
        Self { item, position: item.position, tone: Tone::Plain, has_gone: false, was: None }
    }

    pub fn is_popped(&self) -> bool {
        self.has_gone && self.tone == Tone::Result
    }
}

/// In a stream, the places of the groups' cursors and of their oldest pending entries.
fn landmarks(state: &KeyState) -> Vec<u32> {
    let mut positions = Vec::new();
    for group in state.contents.iter().flat_map(Contents::groups) {
        positions.extend(group.pending.first().map(|pending| pending.position));
        positions.push(group.passed.saturating_sub(1));
    }
    positions
}

fn items_of(state: &KeyState) -> &[Item] {
    state.contents.as_ref().map_or(&[], Contents::items)
}

/// The rows that effects have touched. Their positions follow later inserts and removals.
struct Marks<'a> {
    is_ordered: bool,
    rows: Vec<Row<'a>>,
}

impl<'a> Marks<'a> {
    fn follow(&mut self, effect: &'a Effect, data: &'a DataRecording, key: &'a KeyState, step: usize) {
        let before = data.state_after(key, step);
        let after = data.state_after(key, step + 1);
        match effect {
            Effect::One { intent, was: Some(was), now: None, .. } => self.remove(was, *intent, before),
            Effect::One { intent, was, now: Some(now), .. } if was.as_ref() == Some(now) => {
                self.mark(now, if intent.writes() { Tone::Visited } else { Tone::Result }, None);
            }
            Effect::One { was, now: Some(now), .. } => {
                if let Some(was) = was {
                    self.close_up(was.position);
                }
                self.open_up(now.position);
                self.mark(now, Tone::New, was.as_ref());
            }
            Effect::Several(several) if several.intent.removes() => self.remove_several(several, before),
            Effect::Several(several) => {
                several.items.iter().for_each(|item| self.mark(item, Tone::Result, None))
            }
            Effect::Stream(effect) if effect.did.removes() => self.remove_several(&effect.entries, before),
            Effect::Stream(effect) => {
                let tone = if effect.did == StreamDid::Add { Tone::New } else { Tone::Result };
                for item in &effect.entries.items {
                    self.mark(item, tone, None);
                }
            }
            Effect::Whole | Effect::Rest { .. } if before.contents != after.contents => {
                self.compare(effect, before, after)
            }
            _ => {}
        }
    }

    /// For a change that is not told item by item.
    fn compare(&mut self, effect: &Effect, before: &'a KeyState, after: &'a KeyState) {
        self.rows.clear();
        match (effect, &after.contents) {
            (Effect::Whole, Some(contents)) => {
                contents.items().iter().for_each(|item| self.mark(item, Tone::New, None))
            }
            (Effect::Whole, None) => {
                let gone =
                    |item| Row { position: 0, tone: Tone::Removed, has_gone: true, ..Row::plain(item) };
                self.rows.extend(items_of(before).iter().map(gone));
            }
            _ => {}
        }
    }

    fn mark(&mut self, item: &'a Item, tone: Tone, was: Option<&'a Item>) {
        self.rows.push(Row { tone, was, ..Row::plain(item) });
    }

    fn remove(&mut self, item: &'a Item, intent: Intent, before: &KeyState) {
        let position = if self.is_ordered {
            item.position
        } else {
            items_of(before).iter().find(|other| other.name == item.name).map_or(0, |other| other.position)
        };
        self.close_up(position);
        let tone = if intent == Intent::Pop { Tone::Result } else { Tone::Removed };
        self.rows.push(Row { position, tone, has_gone: true, ..Row::plain(item) });
    }

    fn remove_several(&mut self, several: &'a Several, before: &KeyState) {
        let mut last_first: Vec<&Item> = several.items.iter().collect();
        last_first.sort_by_key(|item| std::cmp::Reverse(item.position));
        let is_all_known = last_first.len() == several.count as usize;
        if !is_all_known {
            self.rows.clear();
        }
        for item in last_first {
            self.remove(item, several.intent, before);
        }
        if let Some(span) = several.span.as_ref().filter(|_| !is_all_known) {
            self.rows.iter_mut().for_each(|row| row.position = span.start);
        }
    }

    fn close_up(&mut self, position: u32) {
        let is_ordered = self.is_ordered;
        self.rows.retain(|row| !is_ordered || row.has_gone || row.position != position);
        for row in self.rows.iter_mut().filter(|row| row.position > position) {
            row.position -= 1;
        }
    }

    fn open_up(&mut self, position: u32) {
        if !self.is_ordered {
            return;
        }
        for row in &mut self.rows {
            if row.position > position || (row.position == position && !row.has_gone) {
                row.position += 1;
            }
        }
    }
}
