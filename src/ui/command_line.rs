//! What the `zscope` command asks of the wasm, which then runs with no page.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::widget::{Block, Steps};
use super::workspace::screen_as_svg;
use crate::scene::WORDS;
use crate::session::{self, Move, Request, Response, Screen, Session};
use crate::words::{Language, Phrase};

const PICTURE_WIDTH: f32 = 880.0;
const PICTURE_HEIGHT: f32 = 330.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    block: usize,
    line: usize,
    is_fault: bool,
    text: String,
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
pub fn check(texts: Vec<String>, language: &str) -> Result<Vec<Ts<Finding>>, JsError> {
    let mut findings = Vec::new();
    for session::Finding { block, line, is_fault, text } in session::check(&texts, Language::of(language)) {
        findings.push(Finding { block, line, is_fault, text }.into_ts()?);
    }
    Ok(findings)
}

/// Runs a `<z-scope>` as a page would.
#[wasm_bindgen(js_name = tryBlock)]
pub fn try_block(block: Ts<Block>, language: &str) -> Result<Ts<Trial>, JsError> {
    let block = block.to_rust()?;
    let language = Language::of(language);
    let trial = match run_to_step(&block, language, u32::MAX) {
        Ok(screen) => Trial {
            problem: Steps::of(&block).problem(screen.position.steps).map(|why| WORDS.text(language, &why)),
            is_solved: screen.is_solved == Some(true),
        },
        Err(why) => Trial { problem: Some(WORDS.text(language, &why)), is_solved: false },
    };
    Ok(trial.into_ts()?)
}

#[wasm_bindgen(js_name = drawBlock)]
pub fn draw_block(block: Ts<Block>, options: Ts<DrawingOptions>) -> Result<Ts<Drawing>, JsError> {
    let options = options.to_rust()?;
    let language = Language::of(&options.language);
    let step = options.step.map_or(u32::MAX, |step| step.saturating_sub(1));
    let screen = run_to_step(&block.to_rust()?, language, step)
        .map_err(|why| JsError::new(&WORDS.text(language, &why)))?;
    let svg = screen_as_svg(&screen, options.is_dark, &options.coastline);
    Ok(Drawing { steps: screen.position.steps, svg }.into_ts()?)
}

fn run_to_step(block: &Block, language: Language, step: u32) -> Result<Screen, Phrase> {
    let (mut session, outcome) = Session::embedded(&block.options());
    outcome?;
    while matches!(session.handle(Request::Work), Response::Progress(_)) {}
    session.handle(Request::Language(language));
    session.handle(Request::Resize { width: PICTURE_WIDTH, height: PICTURE_HEIGHT });
    match session.handle(Request::Move(Move::ToStep(step))) {
        Response::Screen(screen) => Ok(*screen),
        _ => unreachable!("a move is answered with a screen"),
    }
}
