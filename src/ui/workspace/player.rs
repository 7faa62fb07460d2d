//! The link to one session: it sends the requests, and keeps the responses in signals for the views.

use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;

use super::playing::Playing;
use super::script::ScriptEditor;
use crate::console::Assist;
use crate::labs::{Lab, Scenario};
use crate::scene::{Pointing, Still};
use crate::session::{MapRequest, Position, Problem, Request, Response, Screen, Session, Sidebar};
use crate::ui::browser::after_next_paint;

/// How long a long job runs before the page may paint and take a click.
const WORK_MILLIS: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Page,
    Widget,
}

/// Whoever keeps a player's work: the page's autosave, or a widget's element.
pub trait Keeper {
    /// An input is about to run, and could bring the engine down.
    fn before_input(&self, player: Player);
    fn after_change(self: Rc<Self>, player: Player);
    /// A replay was cancelled. The session now holds only a part of this work.
    fn set_aside(&self, whole: String);
}

/// For a run that is only there to be looked at.
pub struct NoKeeper;

impl Keeper for NoKeeper {
    fn before_input(&self, _: Player) {}
    fn after_change(self: Rc<Self>, _: Player) {}
    fn set_aside(&self, _: String) {}
}

/// A command of the past, which the prompt is editing.
#[derive(Clone)]
pub struct Editing {
    pub entry: usize,
    pub text: String,
}

#[derive(Clone, Copy)]
pub struct Player {
    session: StoredValue<Session, LocalStorage>,
    keeper: StoredValue<Rc<dyn Keeper>, LocalStorage>,
    pub home: Home,
    pub lab: Option<&'static Lab>,

    pub screen: RwSignal<Screen>,
    pub position: Memo<Position>,
    pub sidebar: RwSignal<Sidebar>,
    pub assist: RwSignal<Assist>,
    /// It stays up until the reader does something other than look.
    pub problem: RwSignal<Option<Problem>>,
    /// The share that is done, while a long job runs.
    pub progress: RwSignal<Option<f32>>,

    /// The member that the pointer is on, in the picture or in a reply, as the console prints it.
    pub pointed: RwSignal<Option<String>>,
    /// What the word under the pointer stands for, in the text round a figure.
    pub pointing: RwSignal<Option<Pointing>>,
    pub playing: Playing,
    pub script_editor: ScriptEditor,
    pub editing: RwSignal<Option<Editing>>,
    /// What has been typed at the prompt, oldest first.
    pub history: StoredValue<Vec<String>>,
}

/// How much a request can change.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// The reader did nothing.
    Background,
    Looking,
    /// It goes on with work that is already there.
    Replay,
    Input,
}

impl Reach {
    fn of(request: &Request) -> Self {
        match request {
            Request::Resize { .. } | Request::Tick(_) | Request::Language(_) | Request::Typing(_) => {
                Self::Background
            }
            Request::Map(MapRequest::Click { .. }) => Self::Input,
            Request::Move(_) | Request::PreferPlain(_) | Request::Map(_) => Self::Looking,
            Request::SetLevel(_) | Request::LookInside | Request::ShowTime(_) => Self::Looking,
            Request::FindKeys(_) | Request::MoreKeys | Request::ShowAllKeys => Self::Looking,
            Request::Work | Request::Open(_) => Self::Replay,
            _ => Self::Input,
        }
    }
}

impl Player {
    pub fn new(mut session: Session, home: Home, keeper: Rc<dyn Keeper>) -> Self {
        session.memory_in_use = crate::ui::memory_in_use;
        let lab = session.own_lab();
        let screen = RwSignal::new(Screen::default());
        Self {
            session: StoredValue::new_local(session),
            keeper: StoredValue::new_local(keeper),
            home,
            lab,
            screen,
            position: Memo::new(move |_| screen.read().position),
            sidebar: RwSignal::default(),
            assist: RwSignal::default(),
            problem: RwSignal::default(),
            progress: RwSignal::default(),
            pointed: RwSignal::default(),
            pointing: RwSignal::default(),
            playing: Playing::new(lab.is_some_and(|lab| lab.scenarios[0].plays_by_command)),
            script_editor: ScriptEditor::new(),
            editing: RwSignal::default(),
            history: StoredValue::default(),
        }
    }

    pub fn with_session<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.session.with_value(read)
    }

    pub fn stills(self, steps: Range<u32>) -> Vec<Still> {
        self.session.write_value().stills(steps)
    }

    pub fn saved_text(self) -> String {
        self.with_session(Session::save).write()
    }

    pub fn scenario(self) -> Option<&'static Scenario> {
        Some(&self.lab?.scenarios[self.screen.read().controls.scenario])
    }

    pub fn is_busy(self) -> bool {
        self.progress.try_get_untracked().flatten().is_some()
    }

    /// Saved work, in place of what is there.
    pub fn open(self, text: String) {
        self.steer(Request::Open(text));
    }

    /// A request by hand, which takes over from Play.
    pub fn steer(self, request: Request) {
        self.playing.is_on.set(false);
        self.send(request);
    }

    pub fn send(self, request: Request) {
        // A timer may outlive its widget.
        let Some(keeper) = self.keeper.try_get_value() else { return };
        let reach = Reach::of(&request);
        if reach == Reach::Input {
            keeper.before_input(self);
        }
        // These number the entries anew, so the prompt would replace the wrong one.
        let renumbers = matches!(request, Request::Open(_) | Request::Edit { .. });

        if matches!(request, Request::Move(_)) {
            self.look_ahead_soon();
        }
        let response = self.session.write_value().handle(request);
        match response {
            Response::Screen(mut screen) => {
                if let Some(whole) = screen.set_aside.take() {
                    keeper.set_aside(whole);
                }
                if renumbers && screen.problem.is_none() {
                    self.editing.set(None);
                }
                let has_changed = reach != Reach::Background || screen.should_play;
                self.show(*screen, reach);
                if has_changed {
                    keeper.after_change(self);
                }
            }
            Response::Assist(assist) => self.assist.set(assist),
            Response::Clock(sidebar) => self.sidebar.set(sidebar),
            Response::Progress(done) => self.progress.set(Some(done)),
            Response::Script(script) => {
                self.problem.set(None);
                self.script_editor.open_with(self, script);
            }
        }
    }

    fn show(self, screen: Screen, reach: Reach) {
        if matches!(reach, Reach::Replay | Reach::Input) || screen.problem.is_some() {
            self.problem.set(screen.problem.clone());
        }
        if screen.should_play {
            self.playing.is_on.set(true);
        }
        let scenario = screen.controls.scenario;
        if let Some(lab) = self.lab
            && scenario != self.screen.read_untracked().controls.scenario
        {
            self.playing.by_command.set(lab.scenarios[scenario].plays_by_command);
        }
        if screen.is_busy && !self.is_busy() {
            self.progress.set(Some(0.0));
            self.work_soon();
        } else if !screen.is_busy && self.is_busy() {
            self.progress.set(None);
        }
        if *self.sidebar.read_untracked() != screen.sidebar {
            self.sidebar.set(screen.sidebar.clone());
        }
        self.screen.set(screen);
    }

    /// Between frames, once this step is painted and its shapes have set off.
    fn look_ahead_soon(self) {
        let look_ahead = move || _ = self.session.try_update_value(Session::look_ahead);
        after_next_paint(move || set_timeout(look_ahead, Duration::ZERO));
    }

    /// Works on the long job in turns.
    fn work_soon(self) {
        let take_turn = move || {
            let until = js_sys::Date::now() + WORK_MILLIS;
            while self.is_busy() && js_sys::Date::now() < until {
                self.send(Request::Work);
            }
            if self.is_busy() {
                self.work_soon();
            }
        };
        set_timeout(take_turn, Duration::ZERO);
    }
}
