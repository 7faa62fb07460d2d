//! The Data level: what the keys hold, and what a command does to that.
//!
//! [`draw`] finds the keys that a step is about. `key_view` marks their items, `panels` picks a picture for
//! each kind of key, `sentence` says what happened, and `cost` what that took inside.

mod axis;
mod bitmap;
mod choice;
mod cloud;
mod combination;
mod cost;
mod dictionary;
mod failure;
mod fields;
mod key_view;
mod log;
mod overview;
mod panels;
mod queue;
mod ranking;
mod sentence;
mod string;
mod time_axis;
mod times;
mod venn;

use super::canvas::{Canvas, Rect};
use super::picture::{Font, Tone};
use super::playback::Playback;
use super::views::channels::Stage;
use super::views::payload::Strip;
use super::views::script::Progress;
use super::{Heading, Narration, StepInput, ViewSwitch, map, narration, subject, text, views};
use crate::console::print;
use crate::engine::commands::{self, Flag, Group};
use crate::engine::{Engine, Reply, Usage};
use crate::journal::{Entry, Input, OpenedEntry};
use crate::trace::data::{Body, Combination, DataPhase, DataStep, Effect, Intent, KeyState, Window};
use crate::trace::{ClientDid, Event, Kind, Phase};
use crate::words::{Phrase, phrase};
pub use combination::draw as draw_combination;
pub use failure::Failure;
use key_view::KeyView;
pub use overview::brief as describe_key;
pub use panels::draw_marked as draw_key;
use sentence::Telling;
pub use times::duration;

/// A key of so few items is drawn larger.
const FEW_ITEMS: u32 = 7;
const ABSENT_HEIGHT: f32 = 86.0;
const MAGNIFIED_WIDTH: f32 = 780.0;

/// One step of one entry.
struct ShownStep<'a> {
    input: &'a StepInput<'a>,
    opened: &'a OpenedEntry,
    entry: &'a Entry,
    phase: DataPhase,
    is_last: bool,
}

/// A lab gives an `area` if it has a panel beside it.
pub fn draw(
    canvas: &mut Canvas,
    area: Option<Rect>,
    input: &StepInput,
    opened: &OpenedEntry,
) -> (Heading, Narration) {
    let data = &opened.recording.data;
    let step = ShownStep {
        input,
        opened,
        entry: &input.entries[opened.index],
        phase: data.phase(input.data_step),
        is_last: input.data_step.saturating_add(1) >= data.step_count(),
    };
    canvas.is_snug = area.is_none() && input.size.1 == 0.0;
    if area.is_none() && step.is_small() {
        canvas.magnify(MAGNIFIED_WIDTH);
    }
    let mut area = area.unwrap_or(canvas.area());
    if input.shows_all_keys {
        let heading = step.draw_overview(canvas, area, None);
        return (heading, Narration::plain(phrase!("data.all_keys")));
    }
    if let Some(name) = input.picked_key {
        let state = step.engine().key_state(input.database, name, &Window::default());
        let heading = step.draw_keys(canvas, area, vec![KeyView::at_rest(&state, input.now)], 0);
        return (heading, Narration::plain(at_rest(&state)));
    }

    if let Some(failure) = input.failure.filter(|failure| step.is_last && !failure.words.is_empty()) {
        area = area.below(failure::draw(canvas, area, failure));
    }
    if let Some(strip) = step.payload() {
        area = strip.draw(canvas, area, step.phase != DataPhase::Start);
    }
    let mut heading = step.draw_subject(canvas, area);
    heading.cost = step.cost();
    (heading, step.narrate())
}

impl<'a> ShownStep<'a> {
    fn engine(&self) -> &'a Engine {
        if self.is_last { &self.opened.after } else { &self.opened.before }
    }

    /// It holds for all of an entry's steps, so that the picture keeps its scale.
    fn is_small(&self) -> bool {
        let data = &self.opened.recording.data;
        let name = match (self.input.picked_key, &data.before[..]) {
            _ if self.input.shows_all_keys || self.input.failure.is_some() => return false,
            (Some(name), _) => name,
            (None, [key]) if self.combination().is_none() && self.payload().is_none() => &key.name[..],
            _ => return false,
        };
        let engines = [&self.opened.before, &self.opened.after];
        let mut stored =
            engines.into_iter().filter_map(|engine| engine.database(self.input.database).key_info(name));
        stored.all(|key| {
            key.usage == Usage::Plain
                && key.kind != Kind::Stream
                && key.len <= if key.kind == Kind::Text { 40 } else { FEW_ITEMS }
        })
    }

    /// The step on show; at the start the first, and at the end the last.
    fn nearest_step(&self) -> Option<&'a DataStep> {
        let data = &self.opened.recording.data;
        data.played(self.phase).last().or(data.steps.first())
    }

    /// What DUMP has written or RESTORE reads.
    fn payload(&self) -> Option<Strip<'a>> {
        let events = self.opened.recording.events.get(self.nearest_step()?.events.clone())?;
        events.iter().find_map(|logged| Strip::of(&logged.event))
    }

    /// The union, intersection or difference to draw. At the end it says more than the key that stores it.
    fn combination(&self) -> Option<&'a Combination> {
        let step = match (self.phase, &self.opened.recording.data.steps[..]) {
            (DataPhase::End, [first, second]) if first.command == second.command => first,
            _ => self.nearest_step()?,
        };
        if let Effect::Combined(combination) = &step.effect { Some(combination) } else { None }
    }

    fn draw_subject(&self, canvas: &mut Canvas, area: Rect) -> Heading {
        let recording = &self.opened.recording;
        if let Some(combination) = self.combination() {
            combination::draw(canvas, area, combination, self.phase != DataPhase::Start);
            return Heading { title: canvas.say(&combination::title(combination)), ..Heading::default() };
        }
        let Some(step) = self.nearest_step() else { return self.draw_without_steps(canvas, area) };
        if let Effect::Published(message) = &step.effect {
            let stage = if self.phase == DataPhase::Start { Stage::Before } else { Stage::Done };
            let title = views::channels::draw_message(canvas, area, &self.opened.after, message, stage);
            return Heading { title: canvas.say(&title), ..Heading::default() };
        }
        let states = recording.data.states(self.phase);
        let is_subject = |state: &&KeyState| step.keys.iter().any(|key| key.is_same_key(state));
        let subject = states.iter().position(is_subject).unwrap_or(0);
        let keys =
            states.into_iter().map(|state| KeyView::in_phase(state, recording, self.phase, self.input.now));
        self.draw_keys(canvas, area, keys.collect(), subject)
    }

    /// For an entry that has touched no data.
    fn draw_without_steps(&self, canvas: &mut Canvas, area: Rect) -> Heading {
        let events = &self.opened.recording.events;
        if events.iter().any(|logged| matches!(logged.event, Event::Client(_))) {
            let title = views::clients::draw(
                canvas,
                area,
                self.opened,
                &Playback::new(events.iter().collect(), events.len(), true),
            );
            return Heading { title: canvas.say(&title), ..Heading::default() };
        }
        let keyspace = self.engine().database(self.input.database);
        let named = match &self.entry.input {
            // A command with too few words has no list of keys, but its key is nearly always the second word.
            Input::Command(argv) if self.input.failure.is_some() => argv.get(1).map(Vec::as_slice),
            _ => subject::first_key(self.entry),
        };
        if let Some(name) = named.filter(|name| keyspace.key_info(name).is_some()) {
            let state = self.engine().key_state(self.input.database, name, &Window::default());
            return self.draw_keys(canvas, area, vec![KeyView::at_rest(&state, self.input.now)], 0);
        }
        let lists_keys = self.command().is_some_and(|command| command.group == Group::Generic);
        self.draw_overview(canvas, area, self.entry.reply.as_ref().filter(|_| lists_keys))
    }

    fn draw_overview(&self, canvas: &mut Canvas, area: Rect, reply: Option<&Reply>) -> Heading {
        let database = self.input.database;
        overview::draw(canvas, area, self.engine(), database, reply);
        let count = text::grouped(self.engine().database(database).key_count());
        Heading {
            title: canvas.say(&phrase!("keys.all")),
            badges: vec![phrase!("badge.keys", count)],
            ..Heading::default()
        }
    }

    fn command(&self) -> Option<&'static commands::Command> {
        let Input::Command(argv) = &self.entry.input else { return None };
        commands::find(argv)
    }

    fn draw_keys<'k>(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        mut keys: Vec<KeyView<'k>>,
        subject: usize,
    ) -> Heading
    where
        'a: 'k,
    {
        for key in &mut keys {
            key.waiting = self.engine().clients().waiting_for(key.state.database, &key.state.name).to_vec();
            if let (Input::Command(argv), Some(command)) = (&self.entry.input, self.command())
                && command.group == Group::SortedSet
                && command.has(Flag::ReadOnly)
            {
                key.repeatable = Some(argv);
            }
        }
        let key = &keys[subject];
        let mut heading = self.heading(key);
        if heading.view_switch == Some(ViewSwitch::Map) && !self.input.plain_views.contains(&ViewSwitch::Map)
        {
            let marked = key.rows.iter().map(|row| (row.item, row.tone, row.has_gone)).collect();
            let places =
                map::Places { name: &key.state.name, database: key.state.database, len: key.len(), marked };
            map::draw_plainly(canvas, area, places, key.events, self.engine(), self.input.map_views);
        } else if keys.len() == 1 && self.is_never_there(key) {
            let (top, rest) = area.split_top(ABSENT_HEIGHT);
            panels::draw(canvas, top, &keys, subject, self.input);
            canvas.caption(
                (rest.centre().0, rest.y + 8.0),
                &phrase!("data.existing_keys"),
                rest.width,
                Font::NOTE,
                Tone::Muted,
            );
            overview::draw(canvas, rest.below(rest.y + 18.0), self.engine(), key.state.database, None);
        } else {
            panels::draw(canvas, area, &keys, subject, self.input);
            if keys.len() > 1 {
                heading.title = canvas.say(&phrase!("badge.keys", count = keys.len()));
                heading.badges.clear();
            }
        }
        heading
    }

    /// A command on a missing key is often a slip, so the keys that there are get shown with it.
    fn is_never_there(&self, key: &KeyView) -> bool {
        let KeyState { database, name, .. } = key.state;
        let lacks_it = |engine: &Engine| {
            let keyspace = engine.database(*database);
            keyspace.key_info(name).is_none() && keyspace.key_count() > 0
        };
        let is_awaited = !self.opened.after.clients().waiting_for(*database, name).is_empty();
        let is_untouched = self
            .opened
            .recording
            .data
            .steps
            .iter()
            .flat_map(|step| &step.keys)
            .all(|key| key.contents.is_none());
        lacks_it(&self.opened.before)
            && lacks_it(&self.opened.after)
            && is_untouched
            && !is_awaited
            && key.waiting.is_empty()
    }

    fn heading(&self, key: &KeyView) -> Heading {
        let state = key.state;
        let engines = [&self.opened.after, &self.opened.before];
        let stored =
            engines.into_iter().filter_map(|engine| engine.database(state.database).key_info(&state.name));
        let encodings: Vec<&str> = stored.map(|info| info.encoding).collect();
        let is_sketch = key.contents().is_some_and(|contents| matches!(contents.body, Body::Estimate(_)));
        let goes_by_score =
            key.query().is_some() || matches!(key.intent(), Some(Intent::Rank | Intent::ReverseRank));
        let is_searched = key.events().any(|event| matches!(event, Event::Geo(_)));
        let view_switch = if key.kind() != Some(Kind::ZSet) {
            None
        } else if (state.holds_places && !goes_by_score) || is_searched {
            Some(ViewSwitch::Map)
        } else {
            time_axis::suits(key).then_some(ViewSwitch::Times)
        };
        let mut badges = panels::describe(state);
        if state.database > 0 {
            badges.push(phrase!("badge.database", database = state.database));
        }
        Heading {
            key: Some(state.name.clone()),
            database: state.database,
            view_switch,
            has_bytes: !is_sketch
                && encodings.iter().any(|encoding| !["skiplist", "hashtable"].contains(encoding)),
            follows_clock: state.lifetime.is_some()
                || key
                    .contents()
                    .is_some_and(|contents| contents.groups().iter().any(|group| group.pending_count > 0))
                || view_switch == Some(ViewSwitch::Times)
                || key.rows.iter().any(|row| row.item.deadline.is_some()),
            state: key
                .kind()
                .filter(|_| panels::exists(state))
                .zip(encodings.first())
                .map(|(kind, encoding)| (kind, *encoding, key.len())),
            title: text::shorten(&print::readable(&state.name)),
            badges,
            ..Heading::default()
        }
    }

    fn cost(&self) -> Vec<Phrase> {
        let recording = &self.opened.recording;
        let events = match self.phase {
            DataPhase::Start => return Vec::new(),
            DataPhase::Step(index) => recording.data.steps[index].events.clone(),
            DataPhase::End => 0..recording.events.len(),
        };
        let is_cut_short = recording.skipped > 0 && events.end == recording.events.len();
        if recording.data.steps.is_empty() {
            Vec::new()
        } else {
            cost::describe(&recording.events[events], is_cut_short)
        }
    }

    fn narrate(&self) -> Narration {
        let recording = &self.opened.recording;
        let telling = |index| Telling { recording, index, now: self.entry.at, language: self.input.language };
        let of_entry = |phase| narration::entry(self.entry, phase, 0).sentence;
        let client_event = recording.events.iter().find_map(|logged| match &logged.event {
            Event::Client(event) => Some(event),
            _ => None,
        });
        let reply = self.entry.reply.as_ref().filter(|_| self.is_last);
        let block = client_event.filter(|event| self.is_last && matches!(event.did, ClientDid::Block { .. }));
        let sentence = match (self.phase, reply) {
            (DataPhase::Start, _) => of_entry(Phase::Start),
            _ if let Some(block) = block => narration::client(block).sentence,
            (_, Some(Reply::Error(_))) => of_entry(Phase::End),
            (DataPhase::Step(index), Some(reply)) => {
                telling(index).with_reply(telling(index).sentence(), reply)
            }
            (DataPhase::Step(index), None) => telling(index).sentence(),
            (DataPhase::End, _) => match (recording.data.steps.len(), client_event) {
                (0, Some(event)) => narration::client(event).sentence,
                (0, None) => of_entry(Phase::End),
                (count, _) => sentence::summary(telling(count - 1), self.entry),
            },
        };
        match Progress::at(recording, self.input.phase) {
            Some(script) => script.narration(sentence),
            None => Narration::plain(sentence),
        }
    }
}

/// For a key that the user has picked, with no command at work on it.
fn at_rest(state: &KeyState) -> Phrase {
    let key = sentence::name_of(state);
    let Some(contents) = &state.contents else { return phrase!("data.absent", key) };
    let sentence = match (contents.kind, &contents.body) {
        (Kind::ZSet, _) if state.holds_places => "data.rest_places",
        (Kind::ZSet, _) => "data.rest_zset",
        (Kind::Set, _) => "data.rest_set",
        (Kind::Hash, _) => "data.rest_hash",
        (Kind::List, _) => "data.rest_list",
        (Kind::Stream, _) => "data.rest_stream",
        (Kind::Text, Body::Bits(_)) => "data.rest_bitmap",
        (Kind::Text, Body::Estimate(_)) => "data.rest_sketch",
        (Kind::Text, _) => "data.rest_string",
    };
    phrase!(sentence, key)
}
