//! One playground or lab, driven by messages: a request goes in, and what to show comes out.

mod clients;
mod cursor;
mod lab;
mod log;
mod map;
mod messages;
mod preview;
mod screen;

use crate::console;
use crate::engine::Millis;
use crate::labs::{self, Form, Refusal, Run};
use crate::scene::{Heading, Lens, MapFrame, MapViews, WORDS};
use crate::timeline::{Input, Moment};
use crate::trace::ClientId;
use crate::words::{Language, Phrase, phrase};
pub use messages::*;
pub use preview::Preview;

/// More than this in one paste would hold up the page.
pub const MAX_PASTED_COMMANDS: usize = 10_000;

pub struct Session {
    run: Run,
    /// A lab's.
    form: Option<Form>,
    step: u32,
    /// An entry that is open by itself, and the step in it.
    opened: Option<(usize, u32)>,
    picked_key: Option<Vec<u8>>,
    /// The entry last drawn, since the next step is usually in the same one.
    moment: Option<Moment>,
    /// The key in the picture.
    shown: Heading,
    plain_lenses: Vec<Lens>,
    /// The map in the picture.
    map: Option<MapFrame>,
    map_views: MapViews,
    tabs: Vec<ClientId>,
    newest_client: ClientId,
    console: log::Console,
    language: Language,
    size: (f32, f32),
}

impl Session {
    pub fn playground(seed: u32, now: Millis) -> Self {
        Self::new(labs::playground::start(seed, now), None)
    }

    pub fn lab(id: &str) -> Option<Self> {
        let form = Form::new(labs::find(id)?);
        Some(Self::new((form.scenario.start)(&form).ok()?, Some(form)))
    }

    fn new(run: Run, form: Option<Form>) -> Self {
        let (language, console) = Default::default();
        Self {
            run,
            form,
            step: 0,
            opened: None,
            picked_key: None,
            moment: None,
            shown: Heading::default(),
            plain_lenses: Vec::new(),
            map: None,
            map_views: MapViews::default(),
            tabs: vec![ClientId::FIRST],
            newest_client: ClientId::FIRST,
            console,
            language,
            size: (1100.0, 330.0),
        }
    }

    pub fn handle(&mut self, request: Request) -> Response {
        // A setting starts a new run rather than add to this one.
        let steps_before = if matches!(request, Request::SetFields(_) | Request::Work) {
            u32::MAX
        } else {
            self.run.step_count()
        };
        let outcome = match request {
            Request::Typing(line) => {
                let head = self.run.timeline.head();
                return Response::Assist(console::assist(
                    &line,
                    head.database(head.selected(self.run.client)),
                ));
            }
            Request::Tick(millis) => return self.tick(millis),
            Request::Run(text) => match console::find_script(&text) {
                Some(script) => return Response::Script(script),
                None => self.run_text(&text),
            },
            Request::RunScript(texts) => labs::editor::command(&texts).and_then(|argv| {
                self.run_statement(console::Statement { line: 1, argv: Ok(argv), notes: Vec::new() })
            }),
            Request::Work => match self.work() {
                Ok(Some(progress)) => return progress,
                ended => ended.map(|_| ()),
            },
            Request::Map(request) => self.use_map(request),
            Request::AddClient => self.add_client(),
            Request::CloseClient(client) => self.close_client(client),
            Request::SetCluster(is_cluster) => self.show(Input::Cluster(is_cluster)),
            Request::Press { action, after } => self.press(&action, after),
            Request::Jump(millis) => {
                self.run.now += millis.max(0);
                self.show(Input::Wait)
            }
            Request::SetFields(fields) => self.set_fields(&fields),
            other => {
                self.look(other);
                Ok(())
            }
        };
        let resumed = self.run.resume_at.take().inspect(|step| self.rewind(*step));
        let should_play = resumed.is_some() || self.go_to_new_steps(steps_before);
        let problem = outcome
            .err()
            .map(|refusal| Problem { text: self.say(&refusal), field: self.blamed_field(&refusal) });
        Response::Screen(Box::new(Screen { should_play, problem, ..self.screen() }))
    }

    fn say(&self, phrase: &Phrase) -> String {
        WORDS.text(self.language, phrase)
    }

    fn show(&mut self, input: Input) -> Result<(), Refusal> {
        self.run.show(input);
        Ok(())
    }

    /// The requests that change what is looked at, and nothing else.
    fn look(&mut self, request: Request) {
        match request {
            Request::Language(language) => {
                self.language = language;
                self.console.forget_printed();
            }
            Request::Resize { width, height } => self.size = (width, height),
            Request::PickKey(key) => (self.picked_key, self.map_views) = (Some(key), MapViews::default()),
            Request::PreferPlain(is_plain) => {
                self.plain_lenses.retain(|lens| Some(*lens) != self.shown.lens);
                self.plain_lenses.extend(self.shown.lens.filter(|_| is_plain));
            }
            Request::PickClient(client) if self.tabs.contains(&client) => self.run.client = client,
            Request::CloseEntry => self.opened = None,
            Request::Cancel => self.run.job.iter().for_each(labs::Job::cancel),
            Request::OpenEntry(entry) if entry < self.run.timeline.entries().len() => {
                let cue = self.run.cues.iter().find(|cue| cue.is_stepped && cue.entries.end == entry + 1);
                (self.step, self.opened) =
                    cue.map_or((self.step, Some((entry, 0))), |cue| (cue.first_step, None));
                self.picked_key = None;
            }
            Request::Move(motion) => self.go(motion),
            _ => {}
        }
    }

    fn go(&mut self, motion: Move) {
        let ends = self.chapter_ends();
        let skips_calls =
            matches!(motion, Move::Forward | Move::Back) && self.plain_lenses.contains(&Lens::Calls);
        loop {
            let step = self.opened.as_mut().map_or(&mut self.step, |(_, step)| step);
            *step = cursor::moved(*step, &ends, motion);
            if !skips_calls || !self.is_inside_call() {
                return self.picked_key = None;
            }
        }
    }

    fn run_text(&mut self, text: &str) -> Result<(), Refusal> {
        let too_long = || {
            phrase!(
                "refusal.paste",
                megabytes = console::MAX_PASTE_BYTES >> 20,
                commands = MAX_PASTED_COMMANDS
            )
        };
        let statements =
            console::read(text).ok().filter(|all| all.len() <= MAX_PASTED_COMMANDS).ok_or_else(too_long)?;
        self.map_views = MapViews::default();
        statements.into_iter().try_for_each(|statement| self.run_statement(statement))
    }

    /// An expiry or a timeout gets an entry of its own. It is shown only if the user is not looking at something else.
    fn tick(&mut self, millis: Millis) -> Response {
        self.run.now += millis.max(0);
        if self.run.timeline.head().next_change().is_none_or(|due| due > self.run.now) {
            return Response::Clock(self.sidebar());
        }
        let steps_before = self.run.step_count();
        let is_idle = self.step + 1 == steps_before && self.opened.is_none();
        self.run.show(Input::Wait);
        let should_play = is_idle && self.go_to_new_steps(steps_before);
        Response::Screen(Box::new(Screen { should_play, ..self.screen() }))
    }

    /// Whether there are any.
    fn go_to_new_steps(&mut self, steps_before: u32) -> bool {
        let has_new = self.run.step_count() > steps_before;
        if has_new {
            (self.step, self.opened, self.picked_key) = (steps_before, None, None);
        }
        has_new
    }
}
