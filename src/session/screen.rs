//! Puts together what the page shows at the current step.

use std::rc::Rc;

use super::log::Console;
use super::stepping::ShownStep;
use super::{Code, Levels, Position, Screen, Session, Sidebar};
use crate::engine::Engine;
use crate::journal::OpenedEntry;
use crate::scene::{self, Heading, MapFrame, Narration, Scene, StepInput, WORDS};
use crate::trace::{Level, Phase};
use crate::words::phrase;

/// What the last screen was made from. The next one usually needs the same.
#[derive(Default)]
pub(super) struct Drawn {
    pub entry: Option<Rc<OpenedEntry>>,
    /// The entry that was on show before, or the one that the next step will show.
    spare_entry: Option<Rc<OpenedEntry>>,
    pub heading: Heading,
    /// The map in the picture, for turning a click into a place.
    pub map: Option<MapFrame>,
    pub console: Console,
}

impl Drawn {
    /// For when entries have changed, rather than been added to.
    pub fn forget(&mut self) {
        self.entry = None;
        self.spare_entry = None;
        self.console.forget_printed();
    }
}

impl Session {
    pub(super) fn screen(&mut self) -> Screen {
        let language = self.preferences.language;
        let shown = self.shown_step();
        self.load_entry(shown.entry_to_draw);
        let Scene { heading, picture, narration } = self.compose(&shown);
        self.drawn.heading = heading;
        self.drawn.map = picture.map;
        Screen {
            title: self.drawn.heading.title.clone(),
            badges: self.drawn.heading.badges.iter().map(|badge| self.say(badge)).collect(),
            picture,
            views: self.views(),
            has_legend: self.drawn.heading.has_legend,
            levels: self.levels(),
            cost: self.cost(),
            sentence: WORDS.spans(language, &narration.sentence),
            code: self.code(&narration),
            position: Position { brisk: narration.brisk, ..self.position() },
            log: self.drawn.console.log(&self.work, shown.entries, language),
            sidebar: self.sidebar(),
            controls: self.controls(),
            verdict: self.verdict_lines(),
            quiz: self.quiz(),
            is_solved: self.is_solved(),
            is_busy: self.is_busy(),
            problem: None,
            should_play: false,
            set_aside: None,
        }
    }

    /// Replays an entry to get its recording, unless it is the one in hand.
    pub(super) fn load_entry(&mut self, index: Option<usize>) {
        if self.drawn.entry.as_ref().map(|opened| opened.index) != index {
            let opened = index.map(|index| self.spare_or_replayed(index));
            self.drawn.spare_entry = std::mem::replace(&mut self.drawn.entry, opened);
        }
    }

    /// At an entry's last step, replays the next entry, so that the step into it need not. Nothing on show changes.
    pub fn look_ahead(&mut self) {
        let next_group = self.work.timeline.step_groups.get(self.shown_step().group_count);
        if let Some(group) = next_group.filter(|group| group.is_stepped)
            && self.is_entry_done()
            && !self.is_busy()
        {
            self.drawn.spare_entry = Some(self.spare_or_replayed(group.entries.end - 1));
        }
    }

    fn spare_or_replayed(&self, index: usize) -> Rc<OpenedEntry> {
        let spare = self.drawn.spare_entry.clone().filter(|spare| spare.index == index);
        spare.unwrap_or_else(|| self.journal().open(index))
    }

    pub(super) fn phase(&self, shown: &ShownStep) -> Phase {
        match (&self.drawn.entry, shown.step_in_entry) {
            (Some(opened), Some(step)) => opened.recording.phase(step),
            _ => Phase::End,
        }
    }

    fn compose(&self, shown: &ShownStep) -> Scene {
        let timeline = &self.work.timeline;
        let next_group = timeline.step_groups.get(shown.group_count);
        let shows_present = self.shows_present();
        let entry_time = self.drawn.entry.as_ref().map_or(timeline.now, |opened| opened.after.now());
        scene::compose(&StepInput {
            data_step: self.data_step(),
            level: self.preferences.level,
            now: if shows_present { timeline.now } else { entry_time },
            failure: self.failure().as_ref(),
            takes_gestures: shows_present && !self.is_busy(),
            shows_all_keys: self.work.cursor.shows_all_keys,
            entries: timeline.journal.entries(),
            opened: self.drawn.entry.as_deref(),
            phase: self.phase(shown),
            step_groups: &timeline.step_groups[..shown.group_count],
            next_report: next_group.and_then(|group| group.report.as_ref()),
            picked_key: self.work.cursor.picked_key.as_deref(),
            database: self.shown_engine().map_or(0, |engine| engine.selected(timeline.client)),
            plain_views: &self.preferences.plain_views,
            map_views: &self.preferences.map_views,
            size: self.preferences.size,
            language: self.preferences.language,
        })
    }

    /// Whether the step on show is the end of the playground's last entry.
    pub(super) fn shows_present(&self) -> bool {
        let is_newest = self
            .drawn
            .entry
            .as_ref()
            .is_some_and(|opened| opened.index + 1 == self.journal().entries().len());
        self.work.lab.is_none() && is_newest && self.is_entry_done()
    }

    fn is_entry_done(&self) -> bool {
        match (&self.drawn.entry, self.preferences.level) {
            (Some(opened), Level::Data) => self.data_step() + 1 == opened.recording.data.step_count(),
            _ => self.phase(&self.shown_step()) == Phase::End,
        }
    }

    fn levels(&self) -> Option<Levels> {
        let Heading { has_levels, has_bytes, .. } = self.drawn.heading;
        let shown = match self.preferences.level {
            _ if self.work.cursor.shows_all_keys => Level::Data,
            Level::Bytes if !has_bytes => Level::Structure,
            level => level,
        };
        has_levels.then_some(Levels { shown, has_bytes })
    }

    fn cost(&self) -> Option<String> {
        let parts: Vec<String> = self.drawn.heading.cost.iter().map(|part| self.say(part)).collect();
        let parts = parts.join(self.preferences.language.comma());
        (!parts.is_empty()).then(|| self.say(&phrase!("cost.line", parts)))
    }

    fn views(&self) -> Vec<(String, bool)> {
        let Some(switch) = self.drawn.heading.view_switch else { return Vec::new() };
        let is_plain = self.preferences.plain_views.contains(&switch);
        let [usual, plain] = switch.names();
        vec![(self.say(&phrase!(usual)), !is_plain), (self.say(&phrase!(plain)), is_plain)]
    }

    fn code(&self, narration: &Narration) -> Code {
        let (block, current) = narration.code;
        let lines = match &narration.listing {
            Some(listing) => listing.lines().map(String::from).collect(),
            None => self.say(&phrase!(block)).split(" | ").map(String::from).collect(),
        };
        Code { lines, current }
    }

    /// As it stands at the current step, or before the command that is under way.
    fn shown_engine(&self) -> Option<&Engine> {
        let opened = self.drawn.entry.as_ref()?;
        Some(if self.is_entry_done() { &opened.after } else { &opened.before })
    }

    /// The keys and the time at the current step. At the newest entry, the time is the running clock's.
    pub(super) fn sidebar(&self) -> Sidebar {
        if self.work.lab.is_some() {
            return Sidebar::default();
        }
        let clock_runs = self.preferences.clock_runs;
        let (Some(opened), Some(engine)) = (&self.drawn.entry, self.shown_engine()) else {
            return Sidebar { clock_runs, ..Sidebar::default() };
        };
        let is_newest = opened.index + 1 == self.journal().entries().len();
        let now = if is_newest { self.work.timeline.now } else { opened.after.now() };
        let database = engine.selected(self.work.timeline.client);
        let listed = self.list_keys(engine, database, now);
        Sidebar {
            keys: listed.lines,
            hidden_keys: listed.left_out,
            now,
            clock_runs,
            database,
            is_cluster: self.journal().head().is_cluster(),
            clients: self.client_tabs(),
        }
    }
}
