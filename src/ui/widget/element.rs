//! The `<z-scope>` round a widget. It holds the reader's work while the widget is started again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::saved::Saved;
use crate::session::Session;
use crate::ui::workspace::{Keeper, Player};

#[derive(Clone, Default, Serialize, Deserialize, Tsify)]
pub struct ReadersWork {
    /// The block's commands, if the reader has edited them.
    #[tsify(optional)]
    edited: Option<String>,
    /// The whole session, once the reader has typed or pressed something.
    #[tsify(optional)]
    saved: Option<String>,
    /// What stands in a task's box.
    #[tsify(optional)]
    answer: Option<String>,
    /// How much of a note's block the reader has chosen to see.
    #[tsify(optional)]
    unfolded: Option<Unfolded>,
}

impl ReadersWork {
    /// What a student hands in for a task: the box's text, or else all the commands, with the author's.
    pub fn into_answer(self, authors: &str) -> String {
        let typed =
            self.saved.and_then(|saved| Saved::read(&saved).ok()).map(|saved| saved.commands_as_text());
        self.answer.or(typed).or(self.edited).unwrap_or_else(|| authors.into())
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Unfolded {
    Line,
    Brief,
    Whole,
}

#[wasm_bindgen(typescript_custom_section)]
const DECLARATION: &str = "
export interface ElementCalls {
  keep(work: ReadersWork): void;
  restart(): void;
  solved(): void;
  drawn(): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ElementCalls")]
    pub type ElementCalls;

    #[wasm_bindgen(method)]
    fn keep(this: &ElementCalls, work: &JsValue);

    /// Starts this widget again, and those that build on it.
    #[wasm_bindgen(method)]
    fn restart(this: &ElementCalls);

    #[wasm_bindgen(method)]
    fn solved(this: &ElementCalls);

    /// The picture has changed, and with it perhaps the colours of the words that are tied to it.
    #[wasm_bindgen(method)]
    fn drawn(this: &ElementCalls);
}

pub struct Element {
    calls: ElementCalls,
    work: RefCell<ReadersWork>,
    has_unkept_input: Cell<bool>,
    /// That of the picture on show.
    pub player: Cell<Option<Player>>,
}

impl Element {
    pub fn new(calls: ElementCalls, work: ReadersWork) -> Self {
        Self { calls, work: RefCell::new(work), has_unkept_input: Cell::new(false), player: Cell::new(None) }
    }

    pub fn edited_commands(&self) -> Option<String> {
        self.work.borrow().edited.clone()
    }

    pub fn answer(&self) -> Option<String> {
        self.work.borrow().answer.clone()
    }

    pub fn keep_answer(&self, answer: String) {
        self.work.borrow_mut().answer = Some(answer);
        self.hand_over_work();
    }

    pub fn announce_drawn(&self) {
        self.calls.drawn();
    }

    pub fn unfolded(&self) -> Option<Unfolded> {
        self.work.borrow().unfolded
    }

    pub fn keep_unfolded(&self, unfolded: Unfolded) {
        self.work.borrow_mut().unfolded = Some(unfolded);
        self.hand_over_work();
    }

    /// Replays what the reader did before the restart, and tells whether there was any.
    pub fn resume(&self, player: Player) -> bool {
        let saved = self.work.borrow().saved.as_deref().map(Saved::read);
        let Some(Ok(saved)) = saved else { return false };
        // The blocks before this one may have been edited since.
        player.open(saved.with_setup_of(&player.with_session(Session::save)).write());
        true
    }

    /// With these commands or, with none, the author's.
    pub fn restart(&self, edited: Option<String>) {
        self.work.replace(ReadersWork { edited, unfolded: self.unfolded(), ..ReadersWork::default() });
        self.hand_over_work();
        self.calls.restart();
    }

    pub fn announce_solved(&self) {
        self.calls.solved();
    }

    fn hand_over_work(&self) {
        if let Ok(work) = self.work.borrow().into_js() {
            self.calls.keep(&work.into());
        }
    }
}

impl Keeper for Element {
    fn before_input(&self, _: Player) {
        self.has_unkept_input.set(true);
    }

    fn after_change(self: Rc<Self>, player: Player) {
        if !player.is_busy() && self.has_unkept_input.replace(false) {
            self.work.borrow_mut().saved = Some(player.saved_text());
            self.hand_over_work();
        }
    }

    fn set_aside(&self, whole: String) {
        self.has_unkept_input.set(false);
        self.work.borrow_mut().saved = Some(whole);
        self.hand_over_work();
    }
}
