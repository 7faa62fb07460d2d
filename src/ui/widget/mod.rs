//! What a `<z-scope>` shows once it has started: a workspace, with a few buttons above it.

mod answer_box;
mod block;
mod element;
mod folded;
mod full_screen;
mod lines;
mod steps;
mod ties;
mod toolbar;

use std::any::Any;
use std::rc::Rc;

use leptos::prelude::*;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::ShadowRoot;

use super::coastline::Coastline;
use super::lessons::{QuestionMarkup, lone_question};
use super::note_reader::BlockReading;
use super::translator::{Translator, translated};
use super::workspace::{Home, Player, Workspace};
use crate::words::{Language, Phrase, phrase};
use answer_box::AnswerBox;
pub use block::Block;
pub use element::ReadersWork;
use element::{Element, ElementCalls, Unfolded};
use folded::{Folded, MoreSwitch};
use full_screen::FullScreen;
use lines::Lines;
pub use steps::Steps;
use toolbar::Toolbar;

/// What the site round a widget has chosen.
#[derive(Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Surroundings {
    language: String,
    is_dark: bool,
}

/// Freeing it takes the widget down.
#[wasm_bindgen]
pub struct MountedWidget {
    surroundings: ArcRwSignal<Surroundings>,
    element: Rc<Element>,
    _view: Box<dyn Any>,
}

#[wasm_bindgen]
impl MountedWidget {
    pub fn follow(&self, surroundings: Ts<Surroundings>) -> Result<(), JsError> {
        self.surroundings.set(surroundings.to_rust()?);
        Ok(())
    }
}

#[wasm_bindgen(js_name = mountWidget)]
pub fn mount_widget(
    root: ShadowRoot,
    block: Ts<Block>,
    work: Ts<ReadersWork>,
    surroundings: Ts<Surroundings>,
    calls: ElementCalls,
) -> Result<MountedWidget, JsError> {
    let block = block.to_rust()?;
    let element = Rc::new(Element::new(calls, work.to_rust()?));
    mount(root, surroundings, element.clone(), move |full_screen| {
        if block.has_answer_box() {
            return view! { <AnswerBox block element /> }.into_any();
        }
        let unfolded = block.has("figure").then(|| RwSignal::new(Unfolded::Brief));
        view! { <Opened block element full_screen unfolded /> }.into_any()
    })
}

/// A question of a docs site's. The element fires `solved` when it is answered rightly.
#[wasm_bindgen(js_name = mountQuestion)]
pub fn mount_question(
    root: ShadowRoot,
    question: Ts<QuestionMarkup>,
    surroundings: Ts<Surroundings>,
    calls: ElementCalls,
) -> Result<MountedWidget, JsError> {
    let question = question.to_rust()?;
    let element = Rc::new(Element::new(calls, ReadersWork::default()));
    mount(root, surroundings, element.clone(), move |_| {
        let element = StoredValue::new_local(element);
        lone_question(question, Callback::new(move |()| element.read_value().announce_solved()))
    })
}

/// A block of a note in auto mode, which is one line until it is opened.
#[wasm_bindgen(js_name = mountNoteBlock)]
pub fn mount_note_block(
    root: ShadowRoot,
    block: Ts<Block>,
    work: Ts<ReadersWork>,
    surroundings: Ts<Surroundings>,
    calls: ElementCalls,
    reading: &BlockReading,
    starts_open: bool,
) -> Result<MountedWidget, JsError> {
    let block = block.to_rust()?;
    let element = Rc::new(Element::new(calls, work.to_rust()?));
    let reading = Rc::clone(&reading.0);
    mount(root, surroundings, element.clone(), move |full_screen| {
        view! { <Folded block element full_screen reading starts_open /> }.into_any()
    })
}

fn mount(
    root: ShadowRoot,
    surroundings: Ts<Surroundings>,
    element: Rc<Element>,
    content: impl FnOnce(FullScreen) -> AnyView + 'static,
) -> Result<MountedWidget, JsError> {
    let surroundings = ArcRwSignal::new(surroundings.to_rust()?);
    let followed = surroundings.clone();
    let view = mount_to(root.unchecked_into(), move || frame(followed.into(), content));
    Ok(MountedWidget { surroundings, element, _view: Box::new(view) })
}

fn frame(surroundings: RwSignal<Surroundings>, content: impl FnOnce(FullScreen) -> AnyView) -> impl IntoView {
    let translator = follow_language(surroundings);
    Coastline::provide();
    let full_screen = FullScreen::new();
    let content = content(full_screen);
    view! {
        <div
            class="zscope"
            class:compact=move || !full_screen.is_on()
            class:filling=move || full_screen.fills_window()
            lang=move || translator.language.get().tag()
            data-theme=move || if surroundings.read().is_dark { "dark" } else { "light" }
            node_ref=full_screen.root
            on:fullscreenchange=move |_| full_screen.follow_browser()
            on:keydown=move |event| full_screen.take_escape(&event)
        >
            {content}
        </div>
    }
}

#[component]
fn Opened(
    mut block: Block,
    element: Rc<Element>,
    full_screen: FullScreen,
    /// For a figure or a block of a note, which have a brief form too.
    unfolded: Option<RwSignal<Unfolded>>,
) -> impl IntoView {
    if let Some(edited) = element.edited_commands() {
        block.commands = edited;
    }
    let (session, outcome) = block.session();
    let problem = RwSignal::new(outcome.err());
    let player = Player::new(session, Home::Widget, element.clone());
    let is_resumed = element.resume(player);
    let steps = Steps::of(&block);
    let is_picture_only = steps.loops;
    if !is_resumed {
        start_when_ready(player, steps, problem);
    }

    element.player.set(Some(player));
    let element = StoredValue::new_local(element);
    Effect::new(move || {
        player.screen.track();
        element.read_value().announce_drawn();
    });
    let task = block.has("task").then(|| view! { <TaskStatus player element /> });
    let alert = |why| view! { <p class="problem" role="alert">{translated(why)}</p> };
    let is_brief = move || unfolded.is_some_and(|unfolded| unfolded.get() == Unfolded::Brief);
    view! {
        <div class="app" class:picture-only=is_picture_only class:brief=is_brief>
            <Toolbar block player element full_screen problem />
            {move || problem.get().map(alert)}
            {task}
            {move || (is_brief() && player.lab.is_none()).then(|| view! { <Lines player /> })}
            <Workspace player />
            {unfolded.map(|unfolded| view! { <MoreSwitch unfolded /> })}
        </div>
    }
}

fn follow_language(surroundings: RwSignal<Surroundings>) -> Translator {
    let language = Memo::new(move |_| Language::of(&surroundings.read().language));
    let translator = Translator::provide(language.get_untracked());
    Effect::watch(move || language.get(), move |language, _, _| translator.choose(*language, None), false);
    translator
}

/// A long block or a lab's job must first run to its end, or the steps would not be there yet.
pub fn start_when_ready(player: Player, steps: Steps, problem: RwSignal<Option<Phrase>>) {
    let mut waiting = Some(steps);
    Effect::new(move || {
        if waiting.is_none() || player.progress.read().is_some() {
            return;
        }
        let Some(steps) = waiting.take() else { return };
        if problem.read_untracked().is_none() {
            problem.set(steps.problem(player.position.get_untracked().steps));
        }
        steps.start(player);
    });
}

#[component]
fn TaskStatus(player: Player, element: StoredValue<Rc<Element>, LocalStorage>) -> impl IntoView {
    let translator = Translator::get();
    let is_solved = Memo::new(move |_| player.screen.read().is_solved == Some(true));
    Effect::new(move || {
        if is_solved.get() {
            element.read_value().announce_solved();
        }
    });
    let status =
        move || translator.say(&phrase!(if is_solved.get() { "widget.solved" } else { "widget.unsolved" }));
    view! { <p class="task" class:solved=is_solved aria-live="polite">{status}</p> }
}
