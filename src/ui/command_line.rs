//! What the `zscope` command and the build ask of the wasm, which then runs with no page.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::memory_in_use;
use super::note_reader::Finding;
use super::widget::{Block, Steps};
use crate::homework::Outcome;
use crate::scene::animation::{MOST_STEPS, animate};
use crate::scene::{Pointing, WORDS};
use crate::session::{self, Move, Request, Response, Screen, Session};
use crate::words::{Language, Phrase, phrase};

const PICTURE_WIDTH: f32 = 880.0;
const PICTURE_HEIGHT: f32 = 330.0;
const ARTICLE_WIDTH: f32 = 680.0;

#[derive(Serialize, Tsify)]
pub struct FindingInText {
    /// Which of the texts, from 0.
    text: usize,
    finding: Finding,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// What is wrong with the block's attributes.
    #[tsify(optional)]
    problem: Option<String>,
    is_solved: bool,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DrawingOptions {
    language: String,
    /// From 1. Without it, the last step.
    #[tsify(optional)]
    step: Option<u32>,
    is_dark: bool,
    /// It plays from that step, or else from the first.
    is_animated: bool,
    /// It is as tall as it needs, for an article.
    #[serde(default)]
    #[tsify(optional)]
    is_snug: Option<bool>,
    coastline: String,
}

#[derive(Serialize, Tsify)]
pub struct Drawing {
    steps: u32,
    svg: String,
}

#[wasm_bindgen(js_name = looksLikeRedis)]
pub fn looks_like_redis(text: &str) -> bool {
    session::looks_like_redis(text)
}

/// Runs the texts on one engine, in order.
#[wasm_bindgen]
pub fn check(texts: Vec<String>, language: &str) -> Result<Vec<Ts<FindingInText>>, JsError> {
    let mut findings = Vec::new();
    for session::Finding { block, line, is_fault, text } in session::check(&texts, Language::of(language)) {
        let finding = Finding { line, kind: if is_fault { "fault" } else { "hint" }, message: text };
        findings.push(FindingInText { text: block, finding }.into_ts()?);
    }
    Ok(findings)
}

/// Runs a `<z-scope>` as a page would.
#[wasm_bindgen(js_name = tryBlock)]
pub fn try_block(block: Ts<Block>, language: &str) -> Result<Ts<Trial>, JsError> {
    let block = block.to_rust()?;
    let language = Language::of(language);
    if block.has("task")
        && let Some(problem) = task_problem(&block)
    {
        return Ok(Trial { problem: Some(WORDS.text(language, &problem)), is_solved: false }.into_ts()?);
    }
    if block.has_answer_box() {
        let is_solved = matches!(block.task(true).judge(&block.commands, memory_in_use), Outcome::Passed(_));
        return Ok(Trial { problem: None, is_solved }.into_ts()?);
    }
    let trial = match run(&block, language).map(|mut session| screen_at(&mut session, u32::MAX)) {
        Ok(screen) => Trial {
            problem: Steps::of(&block).problem(screen.position.steps).map(|why| WORDS.text(language, &why)),
            is_solved: screen.is_solved == Some(true),
        },
        Err(why) => Trial { problem: Some(WORDS.text(language, &why)), is_solved: false },
    };
    Ok(trial.into_ts()?)
}

fn task_problem(block: &Block) -> Option<Phrase> {
    let task = block.task(true);
    match block
        .has_answer_box()
        .then(|| task.judge(block.attribute("solution").unwrap_or(&block.commands), memory_in_use))
    {
        Some(Outcome::Broken(why)) => Some(why),
        Some(Outcome::Failed(why, _)) if block.has("solution") => Some(phrase!("task.bad_solution", why)),
        _ => task.problem(&block.commands),
    }
}

/// Whether some step has a shape with this label, for a word that is tied to it.
#[wasm_bindgen(js_name = hasShape)]
pub fn has_shape(block: Ts<Block>, text: String, language: &str) -> Result<bool, JsError> {
    let language = Language::of(language);
    let mut session = run(&block.to_rust()?, language).map_err(|why| refusal(language, &why))?;
    let pointing = Pointing { text: Some(text), tone: None };
    let steps = screen_at(&mut session, 0).position.steps;
    Ok((0..steps).any(|step| !screen_at(&mut session, step).picture.pointed_at(&pointing).is_empty()))
}

#[wasm_bindgen(js_name = drawBlock)]
pub fn draw_block(block: Ts<Block>, options: Ts<DrawingOptions>) -> Result<Ts<Drawing>, JsError> {
    let options = options.to_rust()?;
    let language = Language::of(&options.language);
    let mut session = run(&block.to_rust()?, language).map_err(|why| refusal(language, &why))?;
    if (options.is_animated || options.is_snug == Some(true)) && session.own_lab().is_none() {
        session.handle(Request::Resize { width: ARTICLE_WIDTH, height: 0.0 });
    }
    let step = options.step.map(|step| step.saturating_sub(1));
    let screen = screen_at(&mut session, step.unwrap_or(u32::MAX));
    let steps = screen.position.steps;
    let svg = if options.is_animated {
        // Of a very long block, the end says the most.
        let first = step.unwrap_or(steps.saturating_sub(MOST_STEPS));
        let stills = session.stills(first..steps.min(first + MOST_STEPS));
        animate(&stills, options.is_dark, &options.coastline)
    } else {
        screen.still().to_svg(options.is_dark, &options.coastline)
    };
    Ok(Drawing { steps, svg }.into_ts()?)
}

/// For the lab's card in the gallery.
#[wasm_bindgen(js_name = drawPreview)]
pub fn draw_preview(lab: &str, language: &str) -> Result<String, JsError> {
    let picture = session::preview(lab, Language::of(language)).ok_or_else(|| JsError::new(lab))?;
    Ok(picture.to_inline_svg())
}

/// The sentence of each step.
#[wasm_bindgen(js_name = listSteps)]
pub fn list_steps(block: Ts<Block>, language: &str) -> Result<Vec<String>, JsError> {
    let language = Language::of(language);
    let mut session = run(&block.to_rust()?, language).map_err(|why| refusal(language, &why))?;
    let steps = screen_at(&mut session, 0).position.steps;
    Ok((0..steps).map(|step| screen_at(&mut session, step).still().sentence).collect())
}

fn refusal(language: Language, why: &Phrase) -> JsError {
    JsError::new(&WORDS.text(language, why))
}

fn run(block: &Block, language: Language) -> Result<Session, Phrase> {
    let (mut session, outcome) = block.session();
    outcome?;
    while matches!(session.handle(Request::Work), Response::Progress(_)) {}
    session.handle(Request::Language(language));
    session.handle(Request::Resize { width: PICTURE_WIDTH, height: PICTURE_HEIGHT });
    Ok(session)
}

fn screen_at(session: &mut Session, step: u32) -> Screen {
    match session.handle(Request::Move(Move::ToStep(step))) {
        Response::Screen(screen) => *screen,
        _ => unreachable!("a move is answered with a screen"),
    }
}
