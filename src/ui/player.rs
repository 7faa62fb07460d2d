//! The link to one session, and playing its steps in time.

use std::time::Duration;

use leptos::prelude::*;

use super::Speaker;
use super::address::Route;
use super::script::ScriptEditor;
use crate::console::Assist;
use crate::labs::{Lab, Scenario};
use crate::session::{Move, Position, Problem, Request, Response, Screen, Session, Sidebar};

/// How long Play rests on a step at normal speed.
const STEP_MILLIS: f64 = 1200.0;
const BRISK_STEP_MILLIS: f64 = 240.0;
const CHAPTER_MILLIS: f64 = 1600.0;
/// A command's first step only announces it.
const OPENING_MILLIS: f64 = 500.0;
const WORK_MILLIS: f64 = 30.0;

#[derive(Clone, Copy)]
pub struct Player {
    session: StoredValue<Session, LocalStorage>,
    pub lab: Option<&'static Lab>,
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
    pub by_chapter: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    pub clock_runs: RwSignal<bool>,
    pub history: StoredValue<Vec<String>>,
}

impl Player {
    pub fn new(route: Route) -> Self {
        let lab = route.lab();
        let playground =
            || Session::playground(getrandom::u32().unwrap_or_default(), js_sys::Date::now() as i64);
        let screen = RwSignal::new(Screen::default());
        Self {
            session: StoredValue::new_local(
                lab.and_then(|lab| Session::lab(lab.id)).unwrap_or_else(playground),
            ),
            lab,
            screen,
            position: Memo::new(move |_| screen.read().position),
            sidebar: RwSignal::default(),
            assist: RwSignal::default(),
            problem: RwSignal::default(),
            progress: RwSignal::default(),
            editor: ScriptEditor::new(),
            is_playing: RwSignal::new(false),
            by_chapter: RwSignal::new(lab.is_some_and(|lab| lab.scenarios[0].plays_by_chapter)),
            speed: RwSignal::new(1.0),
            clock_runs: RwSignal::new(true),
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
            } else if self.position.get().is_at_end() {
                return self.is_playing.set(false);
            }
            let motion = if self.by_chapter.get() { Move::NextChapter } else { Move::Forward };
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
        match self.session.try_update_value(|session| session.handle(request)) {
            Some(Response::Screen(screen)) => {
                if !only_looks {
                    self.problem.set(screen.problem.clone());
                }
                if screen.should_play {
                    self.is_playing.set(true);
                }
                if screen.controls.scenario != self.screen.read_untracked().controls.scenario {
                    self.by_chapter.set(
                        self.lab.is_some_and(|lab| lab.scenarios[screen.controls.scenario].plays_by_chapter),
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

    pub fn scenario(self) -> Option<&'static Scenario> {
        self.lab.map(|lab| &lab.scenarios[self.screen.read().controls.scenario])
    }

    /// A request by hand, which takes over from Play.
    pub fn steer(self, request: Request) {
        self.is_playing.set(false);
        self.send(request);
    }

    /// At the end, Play starts over: a lab from its beginning, the playground from its last command.
    pub fn toggle_play(self) {
        if self.is_playing.get_untracked() {
            return self.is_playing.set(false);
        }
        let position = self.position.get_untracked();
        self.send(Request::Move(match position.is_at_end() {
            true if self.lab.is_some() => Move::ToStep(0),
            true => Move::ToStep(position.step - position.step_in_chapter),
            false if self.by_chapter.get_untracked() => Move::NextChapter,
            false => Move::Forward,
        }));
        self.is_playing.set(true);
    }

    pub fn rest_millis(self) -> f64 {
        let position = self.position.get();
        let millis = match () {
            () if position.step_in_chapter == 0 && position.steps_in_chapter > 3 => OPENING_MILLIS,
            () if self.by_chapter.get() => CHAPTER_MILLIS,
            () if position.brisk => BRISK_STEP_MILLIS,
            () => STEP_MILLIS,
        };
        millis / self.speed.get()
    }
}
