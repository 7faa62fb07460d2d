//! One playground or lab, driven by messages: a request goes in, and what to show comes out.
//!
//! Start at [`Session::handle`]. It carries out the request, which may change the [`Work`] or the
//! [`Preferences`], and then `screen.rs` draws the step on show.

mod backlog;
mod check;
mod clients;
mod cursor;
mod embedded;
mod failure;
mod keys;
mod lab;
mod levels;
mod log;
mod map;
mod messages;
mod predicting;
mod preferences;
mod preview;
mod replaying;
mod running;
mod saving;
mod screen;
mod stepping;
mod stills;
mod work;

use crate::console;
use crate::engine::Millis;
use crate::journal::{Input, Journal};
use crate::labs::{self, Refusal};
use crate::saved::{Saved, Start};
use crate::scene::WORDS;
use crate::trace::{Edition, Level};
use crate::words::{Phrase, phrase};
use backlog::Backlog;
pub use check::{Finding, check, looks_like_redis};
pub use messages::*;
use predicting::Score;
use preferences::Preferences;
pub use preview::preview;
pub use running::{MAX_ENTRIES, MAX_MEMORY_BYTES, MAX_PASTED_COMMANDS};
use screen::Drawn;
use work::Work;

pub struct Session {
    work: Work,
    backlog: Backlog,
    preferences: Preferences,
    drawn: Drawn,
    /// Set while the user predicts each step.
    score: Option<Score>,
    /// A Lua predicate that the data is to meet.
    goal: Option<String>,
    /// The fields and buttons that a figure's author has chosen, in place of the scenario's own.
    chosen_controls: Option<Vec<&'static str>>,
    /// The bytes that the whole program has allocated, where that is known.
    pub memory_in_use: fn() -> usize,
}

impl Session {
    pub fn playground(seed: u32, now: Millis) -> Self {
        Self::new(Work::journal(Edition::Second, seed, now, true))
    }

    pub fn lab(id: &str) -> Option<Self> {
        Self::start(Start::Lab(id.into()))
    }

    /// For a reader who comes to a lab with no work and no settings.
    pub fn first_experiment(id: &str) -> Option<Self> {
        let mut session = Self::lab(id)?;
        let lab = session.own_lab()?;
        if lab.scenarios[0].id != lab.original {
            session.work.timeline.job = None;
            session.set_fields(&[(labs::SCENARIO.into(), lab.scenarios[0].id.into())]).ok()?;
        }
        Some(session)
    }

    pub fn start(start: Start) -> Option<Self> {
        Work::start(&start).ok().map(Self::new)
    }

    fn new(work: Work) -> Self {
        // A lab is about how things work inside, and its own pictures already say what that means.
        let level = if work.lab.is_some() { Level::Structure } else { Level::Data };
        Self {
            work,
            backlog: Backlog::default(),
            preferences: Preferences { level, ..Preferences::default() },
            drawn: Drawn::default(),
            score: None,
            goal: None,
            chosen_controls: None,
            memory_in_use: || 0,
        }
    }

    pub fn own_lab(&self) -> Option<&'static labs::Lab> {
        Some(self.work.lab.as_ref()?.form.lab)
    }

    /// All that has been sent and replied so far.
    pub fn journal(&self) -> &Journal {
        &self.work.timeline.journal
    }

    /// A lab's steps, with what it has told at each.
    pub fn timeline(&self) -> &labs::Timeline {
        &self.work.timeline
    }

    /// The script editor's code, KEYS and ARGV, if the user has written any.
    pub fn script_draft(&self) -> Option<[String; 3]> {
        self.preferences.script_draft.clone()
    }

    pub fn handle(&mut self, request: Request) -> Response {
        if let Err(refusal) = self.check_turn(&request) {
            return self.respond(Err(refusal), false);
        }
        let steps_before = self.work.timeline.step_count();
        let plays_new_steps = request.adds_steps();

        let outcome = match self.carry_out(request) {
            Ok(Some(response)) => return response,
            Ok(None) => Ok(()),
            Err(refusal) => Err(refusal),
        };

        let resumes = self.work.timeline.resume_at.take();
        if let Some(step) = resumes {
            self.rewind(step);
        }
        let should_play = if std::mem::take(&mut self.work.cursor.has_jumped) {
            false
        } else {
            resumes.is_some() || (plays_new_steps && self.go_to_new_steps(steps_before))
        };
        self.respond(outcome, should_play)
    }

    /// Refuses a request that would cut into the long job that is under way.
    fn check_turn(&self, request: &Request) -> Result<(), Refusal> {
        let must_wait = match request {
            Request::Map(MapRequest::Click { .. })
            | Request::Gesture(_)
            | Request::AddClient
            | Request::PickClient(_)
            | Request::CloseClient(_)
            | Request::SetCluster(_)
            | Request::Jump(_)
            | Request::Fill(_)
            | Request::Edit { .. } => self.is_busy(),
            Request::Press { .. } | Request::PressWith { .. } => self.backlog.replay.is_some(),
            _ => false,
        };
        if must_wait { Err(phrase!("refusal.busy")) } else { Ok(()) }
    }

    /// Returns the response, unless that is simply the screen.
    fn carry_out(&mut self, request: Request) -> Result<Option<Response>, Refusal> {
        match request {
            Request::Typing(line) => return Ok(Some(self.assist(&line))),
            Request::Tick(millis) => return Ok(Some(self.tick(millis))),
            Request::Work => return Ok(self.do_slice()?.map(Response::Progress)),
            Request::Cancel => self.cancel(),

            Request::Run(text) => match running::as_script(&text) {
                Some(script) => return Ok(Some(Response::Script(script))),
                None => self.run_text(&text)?,
            },
            Request::Gesture(command) => self.run_gesture(command)?,
            Request::RunScript(texts) => self.run_script(texts)?,
            Request::Fill(count) => self.fill(&count)?,
            Request::Jump(millis) => self.jump(millis)?,
            Request::SetCluster(is_cluster) => self.run_input(Input::Cluster(is_cluster))?,
            Request::Map(request) => self.use_map(request)?,
            Request::AddClient => self.work.add_client()?,
            Request::PickClient(client) => self.work.pick_client(client),
            Request::CloseClient(client) => self.work.close_client(client)?,

            Request::SetFields(fields) => self.change_fields(&fields)?,
            Request::Press { action, after } => self.press(&action, after)?,
            Request::PressWith { action, inputs } => self.press_with(&action, &inputs)?,
            Request::ShowTime(time) => self.show_time(time),

            Request::Open(text) => self.open(Saved::read(&text)?)?,
            Request::Edit { entry, text } => self.edit(entry, &text)?,

            Request::Move(motion) => self.go(motion),
            Request::OpenEntry(entry) => self.open_entry(entry),
            Request::CloseEntry => self.close_entry(),
            Request::SetLevel(level) => self.set_level(level),
            Request::LookInside => self.look_inside(),
            Request::ShowAllKeys => self.work.cursor.shows_all_keys = true,
            Request::PickKey(key) => self.pick_key(key),
            Request::Predict(is_on) => self.score = is_on.then(Score::default),
            Request::Answer(option) => self.answer(option),

            Request::Language(language) => self.set_language(language),
            Request::Resize { width, height } => self.preferences.size = (width, height),
            Request::PreferPlain(is_plain) => self.prefer_plain(is_plain),
            Request::RunClock(runs) => self.preferences.clock_runs = runs,
            Request::DraftScript(texts) => self.preferences.keep_draft(texts)?,
            Request::FindKeys(text) => self.preferences.key_list.find(&text),
            Request::MoreKeys => self.preferences.key_list.show_more(),
        }
        Ok(None)
    }

    fn respond(&mut self, outcome: Result<(), Refusal>, should_play: bool) -> Response {
        let mut screen = self.screen();
        screen.should_play = should_play;
        screen.set_aside = self.hand_over_set_aside();
        let notice = self.work.timeline.notice.take();
        if let Some(refusal) = outcome.err().or(notice) {
            screen.problem = Some(Problem { text: self.say(&refusal), field: self.blamed_field(&refusal) });
        }
        Response::Screen(Box::new(screen))
    }

    fn assist(&self, line: &str) -> Response {
        let engine = self.journal().head();
        let keyspace = engine.database(engine.selected(self.work.timeline.client));
        Response::Assist(console::assist(line, keyspace))
    }

    fn say(&self, phrase: &Phrase) -> String {
        WORDS.text(self.preferences.language, phrase)
    }
}

impl Request {
    /// Whether steps that it makes follow those that are there, and so are worth playing.
    fn adds_steps(&self) -> bool {
        !matches!(self, Self::SetFields(_) | Self::Open(_) | Self::Edit { .. } | Self::Work | Self::Cancel)
    }
}
