//! Puts together what the page shows at the current step.

use super::{Code, KeyLine, Position, Screen, Session, Sidebar, cursor};
use crate::console::print;
use crate::engine::KeyInfo;
use crate::scene::{self, Shot, WORDS};
use crate::trace::Phase;
use crate::words::phrase;

const MAX_LISTED_KEYS: usize = 100;

/// Where the cursor stands in the run.
struct Place {
    /// The cues up to and with the current one.
    cues: usize,
    /// The entries that the step is about.
    entries: std::ops::Range<usize>,
    /// The entry to draw, and the step in it unless a beat sums it up.
    drawn: Option<usize>,
    step: Option<u32>,
}

impl Session {
    fn place(&self) -> Place {
        if let Some((entry, step)) = self.opened {
            return Place { cues: 0, entries: entry..entry + 1, drawn: Some(entry), step: Some(step) };
        }
        let cues = &self.run.cues[..self.run.cues.partition_point(|cue| cue.first_step <= self.step)];
        match cues {
            [.., cue] if cue.is_stepped => {
                let entry = cue.entries.end - 1;
                Place {
                    cues: cues.len(),
                    entries: entry..entry + 1,
                    drawn: Some(entry),
                    step: Some(self.step - cue.first_step),
                }
            }
            // A beat that closes a stepped command keeps that command's picture.
            [.., stepped, cue] if stepped.is_stepped => Place {
                cues: cues.len(),
                entries: cue.entries.clone(),
                drawn: Some(stepped.entries.end - 1),
                step: None,
            },
            [.., cue] => Place {
                cues: cues.len(),
                entries: cue.entries.clone(),
                drawn: cue.entries.end.checked_sub(1),
                step: None,
            },
            [] => Place { cues: 0, entries: 0..0, drawn: None, step: None },
        }
    }

    fn open(&mut self, entry: Option<usize>) {
        if self.moment.as_ref().map(|moment| moment.index) != entry {
            self.moment = entry.map(|entry| self.run.timeline.open(entry));
        }
    }

    fn phase(&self, place: &Place) -> Phase {
        self.moment.as_ref().zip(place.step).map_or(Phase::End, |(moment, step)| moment.recording.phase(step))
    }

    pub(super) fn chapter_ends(&mut self) -> Vec<u32> {
        let Some((entry, _)) = self.opened else { return cursor::chapter_ends(&self.run.cues) };
        self.open(Some(entry));
        self.moment.iter().map(|moment| moment.recording.step_count()).collect()
    }

    pub(super) fn screen(&mut self) -> Screen {
        let (place, language) = (self.place(), self.language);
        self.open(place.drawn);
        let scene = scene::compose(&Shot {
            entries: self.run.timeline.entries(),
            moment: self.moment.as_ref(),
            phase: self.phase(&place),
            cues: &self.run.cues[..place.cues],
            next_beat: self.run.cues.get(place.cues).and_then(|cue| cue.beat.as_ref()),
            picked_key: self.picked_key.as_deref(),
            size: self.size,
            language,
        });
        self.shown = scene.heading;
        let (block, current) = scene.narration.code;
        let position =
            cursor::position(self.opened.map_or(self.step, |(_, step)| step), &self.chapter_ends());
        Screen {
            title: self.shown.title.clone(),
            has_legend: self.shown.key.is_some(),
            badges: self.shown.badges.iter().map(|badge| WORDS.text(language, badge)).collect(),
            picture: scene.picture,
            sentence: WORDS.spans(language, &scene.narration.sentence),
            code: Code {
                lines: WORDS.text(language, &phrase!(block)).split(" | ").map(String::from).collect(),
                current,
            },
            position: Position {
                brisk: scene.narration.brisk,
                in_opened_entry: self.opened.is_some(),
                ..position
            },
            log: self.console.log(self.run.timeline.entries(), place.entries, language),
            sidebar: self.sidebar(),
            fields: self.lab.iter().flat_map(|(_, form)| form.texts()).collect(),
            problem: None,
            should_play: false,
        }
    }

    /// The keys and the time at the current step. At the newest entry, the time is the running clock's.
    pub(super) fn sidebar(&self) -> Sidebar {
        let (Some(moment), None) = (&self.moment, &self.lab) else { return Sidebar::default() };
        let is_done = self.phase(&self.place()) == Phase::End;
        let engine = if is_done { &moment.after } else { &moment.before };
        let now = if moment.index + 1 == self.run.timeline.entries().len() {
            self.run.now
        } else {
            moment.after.now()
        };

        // The key in the picture is listed as it stands there, even in the middle of a command.
        let shown = self.shown.key.as_ref();
        let mut keys: Vec<_> =
            engine.keys().filter(|key| Some(&key.name) != shown).take(MAX_LISTED_KEYS).collect();
        let stored = shown.and_then(|name| engine.key_info(name));
        let hidden_keys = engine.key_count() - keys.len() as u32 - u32::from(stored.is_some());
        keys.extend(shown.cloned().zip(self.shown.state).map(|(name, (kind, encoding, len))| KeyInfo {
            name,
            kind,
            encoding,
            len,
            expires_at: stored.and_then(|key| key.expires_at),
        }));
        keys.sort_by(|a, b| a.name.cmp(&b.name));
        let line = |key: KeyInfo| KeyLine {
            name: print::readable(&key.name[..key.name.len().min(200)]),
            detail: format!("{} · {} · {}", key.kind.name(), key.encoding, key.len),
            seconds_left: key.expires_at.map(|deadline| (deadline - now).max(0).saturating_add(999) / 1000),
            is_shown: self.shown.key.as_ref() == Some(&key.name),
            key: key.name,
        };
        Sidebar { keys: keys.into_iter().map(line).collect(), hidden_keys, now }
    }
}
