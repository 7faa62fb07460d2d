//! One playground or lab, driven by messages: a request goes in, and what to show comes out.

mod backlog;
mod check;
mod clients;
mod cursor;
mod embedded;
mod keeping;
mod lab;
mod log;
mod map;
mod messages;
mod predicting;
mod preview;
mod screen;

use crate::console::{self, Advisor, Shell};
use crate::engine::Millis;
use crate::journal::{Input, Journal, OpenedEntry};
use crate::labs::{self, Form, Refusal, Timeline};
use crate::saved::{MAX_TIME, Saved, Start};
use crate::scene::{Heading, MapFrame, MapViews, ViewSwitch, WORDS};
use crate::trace::ClientId;
use crate::words::{Language, Phrase, phrase};
use backlog::Task;
pub use backlog::{MAX_ENTRIES, MAX_MEMORY_BYTES};
pub use check::{Finding, check, looks_like_redis};
pub use messages::*;
pub use preview::Preview;

pub const MAX_PASTED_COMMANDS: usize = 10_000;

pub struct Session {
    start: Start,
    /// A lab's settings, and each press since.
    lab_history: Vec<crate::saved::Line>,
    shell: Shell,
    advisor: Advisor,
    backlog: std::collections::VecDeque<Task>,
    /// When it was last added to.
    backlog_size: usize,
    /// This request has set the position itself.
    has_jumped: bool,
    /// A Lua predicate that the data is to meet.
    task: Option<String>,
    /// Set while the user predicts each step.
    predicts: Option<predicting::Score>,
    last_answer: Option<crate::words::Arg>,
    /// The bytes that the whole program has allocated, where that is known.
    pub memory_in_use: fn() -> usize,
    timeline: Timeline,
    /// A lab's.
    form: Option<Form>,
    step: u32,
    /// An entry that is open by itself, and the step in it.
    opened: Option<(usize, u32)>,
    picked_key: Option<Vec<u8>>,
    /// The entry last drawn, since the next step is usually in the same one.
    drawn_entry: Option<std::rc::Rc<OpenedEntry>>,
    /// The key in the picture.
    shown: Heading,
    plain_views: Vec<ViewSwitch>,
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
        Self::new(
            Start::Journal { seed, time: now, has_demo: true },
            labs::playground::start(seed, now),
            None,
        )
    }

    pub fn lab(id: &str) -> Option<Self> {
        Self::start(Start::Lab(id.into()))
    }

    pub fn own_lab(&self) -> Option<&'static labs::Lab> {
        self.form.as_ref().map(|form| form.lab)
    }

    /// All that has been sent and replied so far.
    pub fn journal(&self) -> &Journal {
        &self.timeline.journal
    }

    fn new(start: Start, timeline: Timeline, form: Option<Form>) -> Self {
        let (language, console, advisor, backlog) = Default::default();
        let shell = Shell::new(if let Start::Journal { seed, .. } = start { seed } else { 1 });
        Self {
            start,
            timeline,
            form,
            shell,
            advisor,
            backlog,
            backlog_size: 0,
            has_jumped: false,
            lab_history: Vec::new(),
            task: None,
            predicts: None,
            last_answer: None,
            memory_in_use: || 0,
            step: 0,
            opened: None,
            picked_key: None,
            drawn_entry: None,
            shown: Heading::default(),
            plain_views: Vec::new(),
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
        let steps_before = if matches!(
            request,
            Request::SetFields(_) | Request::Work | Request::Open(_) | Request::Edit { .. }
        ) {
            u32::MAX
        } else {
            self.timeline.step_count()
        };
        let outcome = match request {
            Request::Typing(line) => {
                let head = self.timeline.journal.head();
                return Response::Assist(console::assist(
                    &line,
                    head.database(head.selected(self.timeline.client)),
                ));
            }
            Request::Tick(millis) => return self.tick(millis),
            Request::Run(text) => match Some(&text)
                .filter(|text| text.len() <= console::MAX_PASTE_BYTES)
                .and_then(|text| console::find_script(text))
            {
                Some(script) => return Response::Script(script),
                None => self.run_text(&text),
            },
            Request::RunScript(texts) => labs::editor::command(&texts).and_then(|argv| {
                self.accept([Task::Statement(console::Statement::new(1, argv))].into_iter())
            }),
            Request::Work => match self.work() {
                Ok(Some(progress)) => return progress,
                ended => ended.map(|_| ()),
            },
            Request::Open(text) => Saved::read(&text).and_then(|saved| self.restore(saved)),
            Request::Edit { entry, text } => self.edit(entry, &text),
            Request::Map(MapRequest::Click { .. })
            | Request::CloseClient(_)
            | Request::SetCluster(_)
            | Request::Jump(_)
            | Request::Fill(_)
                if self.is_busy() =>
            {
                Err(phrase!("refusal.busy"))
            }
            Request::Fill(count) => self.fill(&count),
            Request::Map(request) => self.use_map(request),
            Request::AddClient => self.add_client(),
            Request::CloseClient(client) => self.close_client(client),
            Request::SetCluster(is_cluster) => self.show(Input::Cluster(is_cluster)),
            Request::Press { action, after } => self.press(&action, after),
            Request::Jump(millis) => {
                self.timeline.now = self.timeline.now.saturating_add(millis.max(0)).min(MAX_TIME);
                self.show(Input::Wait)
            }
            Request::SetFields(fields) => self.set_fields(&fields),
            other => {
                self.look(other);
                Ok(())
            }
        };
        let resumed = self.timeline.resume_at.take().inspect(|step| self.rewind(*step));
        let should_play = !std::mem::take(&mut self.has_jumped)
            && (resumed.is_some() || self.go_to_new_steps(steps_before));
        let problem = outcome
            .err()
            .or(self.timeline.notice.take())
            .map(|refusal| Problem { text: self.say(&refusal), field: self.blamed_field(&refusal) });
        Response::Screen(Box::new(Screen { should_play, problem, ..self.screen() }))
    }

    fn say(&self, phrase: &Phrase) -> String {
        WORDS.text(self.language, phrase)
    }

    fn show(&mut self, input: Input) -> Result<(), Refusal> {
        self.check_room()?;
        self.timeline.show(input);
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
                self.plain_views.retain(|view_switch| Some(*view_switch) != self.shown.view_switch);
                self.plain_views.extend(self.shown.view_switch.filter(|_| is_plain));
            }
            Request::PickClient(client) if self.tabs.contains(&client) => self.timeline.client = client,
            Request::CloseEntry => self.opened = None,
            Request::Cancel => self.cancel(),
            Request::Predict(is_on) => self.predicts = is_on.then(Default::default),
            Request::Answer(option) => self.answer(option),
            Request::OpenEntry(entry) if entry < self.timeline.journal.entries().len() => {
                let group = self
                    .timeline
                    .step_groups
                    .iter()
                    .find(|group| group.is_stepped && group.entries.end == entry + 1);
                (self.step, self.opened) =
                    group.map_or((self.step, Some((entry, 0))), |group| (group.first_step, None));
                self.picked_key = None;
            }
            Request::Move(motion) => self.go(motion),
            _ => {}
        }
    }

    fn go(&mut self, motion: Move) {
        let ends = self.command_ends();
        self.predicts.iter_mut().for_each(|score| score.last = None);
        let skips_calls =
            matches!(motion, Move::Forward | Move::Back) && self.plain_views.contains(&ViewSwitch::Calls);
        loop {
            let step = self.opened.as_mut().map_or(&mut self.step, |(_, step)| step);
            *step = cursor::moved(*step, &ends, motion);
            if !skips_calls || !self.is_inside_call() {
                return self.picked_key = None;
            }
        }
    }

    fn read(&mut self, text: &str, now: Millis) -> Result<Vec<console::Statement>, Refusal> {
        let too_long = || {
            phrase!(
                "refusal.paste",
                megabytes = console::MAX_PASTE_BYTES >> 20,
                commands = MAX_PASTED_COMMANDS
            )
        };
        self.shell.read(text, now).ok().filter(|all| all.len() <= MAX_PASTED_COMMANDS).ok_or_else(too_long)
    }

    fn run_text(&mut self, text: &str) -> Result<(), Refusal> {
        let statements = self.read(text, self.timeline.now)?;
        self.map_views = MapViews::default();
        self.accept(statements.into_iter().map(Task::Statement))
    }

    /// An expiry or a timeout gets an entry of its own. It is shown only if the user is not looking at something else.
    fn tick(&mut self, millis: Millis) -> Response {
        if self.is_busy() || self.check_room().is_err() {
            return Response::Clock(self.sidebar());
        }
        self.timeline.now = self.timeline.now.saturating_add(millis.max(0)).min(MAX_TIME);
        if self.timeline.journal.head().next_change().is_none_or(|due| due > self.timeline.now) {
            return Response::Clock(self.sidebar());
        }
        let steps_before = self.timeline.step_count();
        let is_idle = self.step + 1 == steps_before && self.opened.is_none();
        self.timeline.show(Input::Wait);
        let should_play = is_idle && self.go_to_new_steps(steps_before);
        Response::Screen(Box::new(Screen { should_play, ..self.screen() }))
    }

    /// Whether there are any.
    fn go_to_new_steps(&mut self, steps_before: u32) -> bool {
        let has_new = self.timeline.step_count() > steps_before;
        if has_new {
            (self.step, self.opened, self.picked_key) = (steps_before, None, None);
        }
        has_new
    }
}
