//! Puts together what the page shows at the current step.

use super::{Code, KeyLine, Position, Screen, Session, Sidebar, cursor};
use crate::console::print;
use crate::engine::{Engine, KeyInfo, Millis, cluster};
use crate::labs::{LabReport, StepGroup};
use crate::scene::{self, StepInput, WORDS};
use crate::structures::order;
use crate::trace::{Event, Phase, ScriptEvent};
use crate::words::phrase;

const MAX_LISTED_KEYS: usize = 100;

/// Where the cursor stands in the run.
pub(super) struct Place {
    /// The step groups up to and with the current one.
    pub step_groups: usize,
    /// The entries that the step is about.
    entries: std::ops::Range<usize>,
    /// The entry to draw, and the step in it unless a report sums it up.
    pub drawn: Option<usize>,
    pub step: Option<u32>,
}

impl Session {
    pub(super) fn place(&self) -> Place {
        if let Some((entry, step)) = self.opened {
            return Place { step_groups: 0, entries: entry..entry + 1, drawn: Some(entry), step: Some(step) };
        }
        let step_groups = &self.timeline.step_groups
            [..self.timeline.step_groups.partition_point(|group| group.first_step <= self.step)];
        match step_groups {
            [.., group] if group.is_stepped => {
                let entry = group.entries.end - 1;
                Place {
                    step_groups: step_groups.len(),
                    entries: entry..entry + 1,
                    drawn: Some(entry),
                    step: Some(self.step - group.first_step),
                }
            }
            // These need no entry opened, which for a large load would be slow.
            [.., group @ StepGroup { report: Some(LabReport::Slide(_) | LabReport::Race(_)), .. }] => Place {
                step_groups: step_groups.len(),
                entries: group.entries.clone(),
                drawn: None,
                step: None,
            },
            // A report that closes a stepped command keeps that command's picture.
            [.., stepped, group] if stepped.is_stepped => Place {
                step_groups: step_groups.len(),
                entries: group.entries.clone(),
                drawn: Some(stepped.entries.end - 1),
                step: None,
            },
            [.., group] => Place {
                step_groups: step_groups.len(),
                entries: group.entries.clone(),
                drawn: group.entries.end.checked_sub(1),
                step: None,
            },
            [] => Place { step_groups: 0, entries: 0..0, drawn: None, step: None },
        }
    }

    pub(super) fn open(&mut self, entry: Option<usize>) {
        if self.drawn_entry.as_ref().map(|opened| opened.index) != entry {
            self.drawn_entry = entry.map(|entry| self.timeline.journal.open(entry));
        }
    }

    fn phase(&self, place: &Place) -> Phase {
        self.drawn_entry
            .as_ref()
            .zip(place.step)
            .map_or(Phase::End, |(opened, step)| opened.recording.phase(step))
    }

    /// Whether the step is between a script's command and its answer.
    pub(super) fn is_inside_call(&mut self) -> bool {
        let place = self.place();
        self.open(place.drawn);
        let (Some(opened), Phase::Event(index)) = (&self.drawn_entry, self.phase(&place)) else {
            return false;
        };
        let mut earlier = opened.recording.events[..=index].iter().rev().enumerate();
        let last =
            earlier.find_map(
                |(back, logged)| {
                    if let Event::Script(did) = &logged.event { Some((back, did)) } else { None }
                },
            );
        matches!(last, Some((1.., ScriptEvent::Call { .. })))
    }

    pub(super) fn command_ends(&mut self) -> Vec<u32> {
        let Some((entry, _)) = self.opened else { return cursor::command_ends(&self.timeline.step_groups) };
        self.open(Some(entry));
        self.drawn_entry.iter().map(|opened| opened.recording.step_count()).collect()
    }

    pub(super) fn screen(&mut self) -> Screen {
        let (place, language) = (self.place(), self.language);
        self.open(place.drawn);
        let scene = scene::compose(&StepInput {
            entries: self.timeline.journal.entries(),
            opened: self.drawn_entry.as_deref(),
            phase: self.phase(&place),
            step_groups: &self.timeline.step_groups[..place.step_groups],
            next_report: self
                .timeline
                .step_groups
                .get(place.step_groups)
                .and_then(|group| group.report.as_ref()),
            picked_key: self.picked_key.as_deref(),
            database: self.engine().map_or(0, |engine| engine.selected(self.timeline.client)),
            plain_views: &self.plain_views,
            map_views: &self.map_views,
            size: self.size,
            language,
        });
        (self.shown, self.map) = (scene.heading, scene.picture.map);
        let first_editable = self.form.is_none().then(|| self.first_own_entry());
        let (block, current) = scene.narration.code;
        let position =
            cursor::position(self.opened.map_or(self.step, |(_, step)| step), &self.command_ends());
        Screen {
            title: match &self.form {
                Some(form) if self.shown.title.is_empty() => self.say(&phrase!(form.scenario.name)),
                _ => self.shown.title.clone(),
            },
            has_legend: self.shown.has_legend,
            views: self
                .shown
                .view_switch
                .into_iter()
                .flat_map(|view_switch| {
                    let is_plain = self.plain_views.contains(&view_switch);
                    view_switch.names().into_iter().zip([!is_plain, is_plain])
                })
                .map(|(name, is_on)| (self.say(&phrase!(name)), is_on))
                .collect(),
            badges: self.shown.badges.iter().map(|badge| WORDS.text(language, badge)).collect(),
            picture: scene.picture,
            sentence: WORDS.spans(language, &scene.narration.sentence),
            code: Code {
                lines: match &scene.narration.listing {
                    Some(listing) => listing.lines().map(String::from).collect(),
                    None => WORDS.text(language, &phrase!(block)).split(" | ").map(String::from).collect(),
                },
                current,
            },
            position: Position {
                brisk: scene.narration.brisk,
                in_opened_entry: self.opened.is_some(),
                ..position
            },
            log: self.console.log(self.timeline.journal.entries(), place.entries, first_editable, language),
            sidebar: self.sidebar(),
            controls: self.controls(),
            is_busy: self.is_busy(),
            quiz: self.quiz(),
            is_solved: self.is_solved(),
            problem: None,
            should_play: false,
        }
    }

    /// As it stands at the current step, or before the command that is under way.
    fn engine(&self) -> Option<&Engine> {
        self.drawn_entry.as_ref().map(|opened| {
            if self.phase(&self.place()) == Phase::End { &opened.after } else { &opened.before }
        })
    }

    /// The keys and the time at the current step. At the newest entry, the time is the running clock's.
    pub(super) fn sidebar(&self) -> Sidebar {
        let (Some(opened), Some(engine), None) = (&self.drawn_entry, self.engine(), &self.form) else {
            return Sidebar::default();
        };
        let (database, is_cluster) =
            (engine.selected(self.timeline.client), self.timeline.journal.head().is_cluster());
        let keyspace = engine.database(database);
        let now = if opened.index + 1 == self.timeline.journal.entries().len() {
            self.timeline.now
        } else {
            opened.after.now()
        };

        // The key in the picture is listed as it stands there, even in the middle of a command.
        let shown = self.shown.key.as_ref().filter(|_| self.shown.database == database);
        let mut keys: Vec<_> =
            keyspace.keys().filter(|key| Some(&key.name) != shown).take(MAX_LISTED_KEYS).collect();
        let stored = shown.and_then(|name| keyspace.key_info(name));
        let hidden_keys = keyspace.key_count() - keys.len() as u32 - u32::from(stored.is_some());
        keys.extend(shown.cloned().zip(self.shown.state).map(|(name, (kind, encoding, len))| KeyInfo {
            name,
            kind,
            encoding,
            len,
            expires_at: stored.as_ref().and_then(|key| key.expires_at),
            usage: Default::default(),
        }));
        order::sort_by(&mut keys, |a, b| a.name.cmp(&b.name));
        let line = |key: KeyInfo| KeyLine {
            name: print::readable(&key.name[..key.name.len().min(200)]),
            detail: format!("{} · {} · {}", key.kind.name(), key.encoding, key.len),
            seconds_left: key.expires_at.map(|deadline| seconds_until(deadline, now)),
            slot: is_cluster.then(|| cluster::slot(&key.name)),
            is_shown: shown == Some(&key.name),
            key: key.name,
        };
        // The tabs take the next command, so they are as that will find them.
        let clients = self.client_tabs(self.timeline.journal.head(), self.timeline.now);
        Sidebar {
            keys: keys.into_iter().map(line).collect(),
            hidden_keys,
            now,
            database,
            is_cluster,
            clients,
        }
    }
}

pub(super) fn seconds_until(deadline: Millis, now: Millis) -> i64 {
    (deadline - now).max(0).saturating_add(999) / 1000
}
