//! The link to one session, and playing its steps in time.

use std::time::Duration;

use leptos::prelude::*;

use super::Speaker;
use super::address::Route;
use super::host::SharedHost;
use super::script::ScriptEditor;
use crate::console::Assist;
use crate::labs::{Lab, Scenario};
use crate::session::{Move, Position, Problem, Request, Response, Screen, Session, Sidebar};

/// How long Play rests on a step at normal speed.
const STEP_MILLIS: f64 = 1200.0;
const BRISK_STEP_MILLIS: f64 = 240.0;
const COMMAND_MILLIS: f64 = 1600.0;
/// A command's first step only announces it.
const OPENING_MILLIS: f64 = 500.0;
const WORK_MILLIS: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Player {
    session: StoredValue<Session, LocalStorage>,
    pub lab: Option<&'static Lab>,
    /// `None` for a widget.
    pub route: Option<Route>,
    pub host: SharedHost,
    /// What is wrong with a widget's attributes. It shows until the user does something.
    pub standing_problem: StoredValue<Option<Problem>>,
    /// The entry whose command the prompt is editing, and its text.
    pub editing: RwSignal<Option<(usize, String)>>,
    /// The first and last step, if Play goes round and round.
    looped: StoredValue<Option<(u32, u32)>>,
    pub screen: RwSignal<Screen>,
    pub position: Memo<Position>,
    pub sidebar: RwSignal<Sidebar>,
    pub assist: RwSignal<Assist>,
    /// Stays up until the user does something other than look.
    pub problem: RwSignal<Option<Problem>>,
    /// The share that is done, while a long job runs.
    pub progress: RwSignal<Option<f32>>,
    pub editor: ScriptEditor,
    pub is_playing: RwSignal<bool>,
    pub by_command: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    pub clock_runs: RwSignal<bool>,
    pub history: StoredValue<Vec<String>>,
}

impl Player {
    pub fn new(mut session: Session, route: Option<Route>) -> Self {
        session.memory_in_use = || super::ALLOCATOR.allocated();
        let lab = session.own_lab();
        let screen = RwSignal::new(Screen::default());
        Self {
            session: StoredValue::new_local(session),
            lab,
            route,
            host: expect_context(),
            standing_problem: StoredValue::default(),
            editing: RwSignal::default(),
            looped: StoredValue::default(),
            screen,
            position: Memo::new(move |_| screen.read().position),
            sidebar: RwSignal::default(),
            assist: RwSignal::default(),
            problem: RwSignal::default(),
            progress: RwSignal::default(),
            editor: ScriptEditor::new(),
            is_playing: RwSignal::new(false),
            by_command: RwSignal::new(lab.is_some_and(|lab| lab.scenarios[0].plays_by_command)),
            speed: RwSignal::new(1.0),
            clock_runs: RwSignal::new(route.is_some()),
            history: StoredValue::default(),
        }
    }

    /// Keeps the player going for as long as the calling component is on the page.
    pub fn attach(self, speaker: Speaker) {
        self.is_playing.set(false);
        self.send(Request::Language(speaker.0.get_untracked()));
        Effect::watch(
            move || speaker.0.get(),
            move |language, _, _| self.send(Request::Language(*language)),
            false,
        );
        Effect::new(move || {
            if !self.is_playing.get() {
                return;
            }
            let (at, asks) = (self.position.get(), self.asks());
            let motion = match self.looped.get_value() {
                Some((first, last)) if at.step >= last || at.is_at_end() => Move::ToStep(first),
                _ if at.is_at_end() || asks => return self.is_playing.set(false),
                None if self.by_command.get() && self.screen.read_untracked().quiz.is_none() => {
                    Move::NextCommand
                }
                _ => Move::Forward,
            };
            let timer = set_timeout_with_handle(
                move || self.send(Request::Move(motion)),
                Duration::from_millis(self.rest_millis() as u64),
            );
            let timer = timer.ok();
            on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
        });
    }

    pub fn send(self, request: Request) {
        let only_looks = matches!(
            request,
            Request::Move(_) | Request::PreferPlain(_) | Request::Resize { .. } | Request::Tick(_)
        );
        let is_passive = matches!(request, Request::Resize { .. } | Request::Language(_) | Request::Tick(_));
        // Should this request bring the engine down, all before it has been saved.
        if !only_looks
            && !is_passive
            && !matches!(request, Request::Typing(_) | Request::Work | Request::Map(_))
        {
            self.standing_problem.set_value(None);
            self.host.get_value().settle();
        }
        match self.session.try_update_value(|session| session.handle(request)) {
            Some(Response::Screen(screen)) => {
                if !only_looks {
                    self.problem.set(screen.problem.clone().or(self.standing_problem.get_value()));
                }
                if screen.should_play {
                    self.is_playing.set(true);
                }
                if screen.controls.scenario != self.screen.read_untracked().controls.scenario {
                    self.by_command.set(
                        self.lab.is_some_and(|lab| lab.scenarios[screen.controls.scenario].plays_by_command),
                    );
                }
                match (screen.is_busy, self.progress.get_untracked()) {
                    (true, None) => {
                        self.progress.set(Some(0.0));
                        self.work_soon();
                    }
                    (false, Some(_)) => self.progress.set(None),
                    _ => {}
                }
                if !screen.is_busy && (!is_passive || screen.should_play) {
                    self.host.get_value().changed(
                        &self.route.map(Route::href).unwrap_or_default(),
                        screen.is_solved == Some(true),
                    );
                }
                self.sidebar.set(screen.sidebar.clone());
                self.screen.set(*screen);
            }
            Some(Response::Assist(assist)) => self.assist.set(assist),
            Some(Response::Clock(sidebar)) => self.sidebar.set(sidebar),
            Some(Response::Progress(done)) => self.progress.set(Some(done)),
            Some(Response::Script(script)) => {
                self.problem.set(None);
                self.editor.open(Some(script));
            }
            None => {}
        }
    }

    /// Works on the long job in turns, between which the page can paint and take a click.
    fn work_soon(self) {
        let is_busy = move || self.progress.try_get_untracked().flatten().is_some();
        let work = move || {
            let until = js_sys::Date::now() + WORK_MILLIS;
            while is_busy() && js_sys::Date::now() < until {
                self.send(Request::Work);
            }
            if is_busy() {
                self.work_soon();
            }
        };
        set_timeout(work, Duration::ZERO);
    }

    pub fn with_session<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.session.with_value(read)
    }

    /// With `loop_to`, it goes back to `from` after that step.
    pub fn play(self, from: u32, loop_to: Option<u32>) {
        self.looped.set_value(loop_to.map(|to| (from, to)));
        self.send(Request::Move(Move::ToStep(from)));
        self.is_playing.set(true);
    }

    fn asks(self) -> bool {
        self.screen.read_untracked().quiz.as_ref().is_some_and(|quiz| !quiz.options.is_empty())
    }

    pub fn scenario(self) -> Option<&'static Scenario> {
        self.lab.map(|lab| &lab.scenarios[self.screen.read().controls.scenario])
    }

    /// A request by hand, which takes over from Play.
    pub fn steer(self, request: Request) {
        self.is_playing.set(false);
        self.send(request);
    }

    /// At the end, Play starts over: a lab or a widget from its beginning, the playground from its last command.
    pub fn toggle_play(self) {
        if self.is_playing.get_untracked() || self.asks() {
            return self.is_playing.set(false);
        }
        let position = self.position.get_untracked();
        self.send(Request::Move(match position.is_at_end() {
            true if self.lab.is_some() || self.route.is_none() => Move::ToStep(0),
            true => Move::ToStep(position.step - position.step_in_command),
            false if self.by_command.get_untracked() => Move::NextCommand,
            false => Move::Forward,
        }));
        self.is_playing.set(true);
    }

    pub fn rest_millis(self) -> f64 {
        let position = self.position.get();
        let millis = match () {
            () if position.step_in_command == 0 && position.steps_in_command > 3 => OPENING_MILLIS,
            () if self.by_command.get() => COMMAND_MILLIS,
            () if position.brisk => BRISK_STEP_MILLIS,
            () => STEP_MILLIS,
        };
        millis / self.speed.get()
    }
}
