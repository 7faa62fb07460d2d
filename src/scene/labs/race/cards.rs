//! What stands in the lanes: each call in its client's lane, and beside it in Redis's lane the key that it met.

use crate::console::print::brief;
use crate::engine::{KeyData, Reply};
use crate::reports::gesture::Gesture;
use crate::reports::race::{Frame, PICKS, Standing, Touched, Turn};
use crate::scene::canvas::Canvas;
use crate::scene::picture::Tone;
use crate::scene::text;
use crate::trace::{Kind, Label};
use crate::words::phrase;

const MOST_EMS: f32 = 60.0;
const MOST_ELEMENTS: usize = 20;

/// One row of one lane.
pub struct Card {
    /// `None` in Redis's lane.
    pub client: Option<usize>,
    pub row: usize,
    pub text: String,
    /// A call's reply, or a key's value.
    pub value: String,
    pub tone: Tone,
    pub arrow: Option<Arrow>,
    /// Only a call that is still to come has one.
    pub gesture: Option<Gesture>,
}

/// Which way the data goes between a call and Redis.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrow {
    Read,
    Write,
}

impl Card {
    fn new(client: Option<usize>, row: usize, text: String, value: String, tone: Tone) -> Self {
        Self { client, row, text, value, tone, arrow: None, gesture: None }
    }
}

/// Each call has a row to itself. A client's end, or its next call, stands under its last card.
pub fn deal(canvas: &Canvas, frame: &Frame) -> Vec<Card> {
    let mut cards = Vec::new();
    if let Some(key) = frame.start.first() {
        cards.push(Card::new(None, 0, show(&key.name), spell(key), Tone::Plain));
    }
    let mut rows = cards.len();
    let mut free_rows = vec![rows; frame.clients.len()];
    for (nth, turn) in frame.turns.iter().enumerate() {
        let is_stale = frame.stale_reads.iter().any(|stale| stale.read == nth);
        let is_latest = nth + 1 == frame.turns.len() && frame.verdict.is_none();
        let mut calls = call_cards(frame, turn, rows);
        for call in &mut calls {
            if is_stale {
                call.value = canvas.say(&phrase!("race.stale_mark", reply = brief(&turn.reply)));
                call.tone = Tone::Removed;
            } else if is_latest {
                call.tone = Tone::Visited;
            }
        }
        rows += calls.len();
        if let Some((call, key)) = calls.last_mut().zip(turn.touched.as_ref()) {
            call.arrow = Some(if key.has_changed { Arrow::Write } else { Arrow::Read });
            cards.push(key_card(canvas, key, call.row));
        }
        cards.extend(calls);
        free_rows[turn.choice.client] = rows;
    }
    for (client, standing) in frame.clients.iter().enumerate() {
        let row = if standing.is_waiting() { rows } else { free_rows[client] };
        cards.push(standing_card(canvas, frame, client, row));
    }
    cards
}

/// One for the turn's call, or one for each call that its script made.
fn call_cards(frame: &Frame, turn: &Turn, first_row: usize) -> Vec<Card> {
    let card = |nth: usize, command: String, reply: String| {
        Card::new(Some(turn.choice.client), first_row + nth, command, format!("→ {reply}"), Tone::Muted)
    };
    if !frame.is_atomic {
        return vec![card(0, text::command(&turn.argv, MOST_EMS), brief(&turn.reply))];
    }
    let mut cards = Vec::new();
    for (nth, (command, answer)) in turn.inner.iter().enumerate() {
        cards.push(card(
            nth,
            text::words(command, MOST_EMS),
            answer.as_ref().map(text::show).unwrap_or_default(),
        ));
    }
    cards
}

fn key_card(canvas: &Canvas, key: &Touched, row: usize) -> Card {
    let value = match &key.data {
        Some(data) => spell(data),
        None => canvas.say(&phrase!("slide.empty")),
    };
    Card::new(None, row, show(&key.name), value, if key.has_changed { Tone::New } else { Tone::Plain })
}

fn standing_card(canvas: &Canvas, frame: &Frame, client: usize, row: usize) -> Card {
    let card = |text, value, tone| Card::new(Some(client), row, text, value, tone);
    let say = |words: &'static str| canvas.say(&phrase!(words));
    match &frame.clients[client] {
        Standing::Waiting(argv) => {
            let command = if frame.is_atomic { "EVAL".into() } else { text::command(argv, MOST_EMS) };
            let gesture = Gesture::press(phrase!(PICKS[client]), PICKS[client]);
            Card { gesture: Some(gesture), ..card(command, say("race.send_mark"), Tone::Muted) }
        }
        Standing::Returned(error @ Reply::Error(_)) => card(brief(error), String::new(), Tone::Removed),
        Standing::Returned(result) => card(say("race.result_mark"), brief(result), Tone::Result),
        Standing::Crashed => card(say("race.crashed_mark"), String::new(), Tone::Removed),
        Standing::Stuck => card(say("race.stuck_mark"), String::new(), Tone::Removed),
    }
}

fn show(bytes: &[u8]) -> String {
    text::show(&Label::new(bytes))
}

fn spell(key: &KeyData) -> String {
    let mut elements = Vec::new();
    for element in key.elements.iter().take(MOST_ELEMENTS) {
        elements.push(match &element.value {
            Some(value) if key.kind == Kind::Hash => format!("{}: {}", show(&element.name), show(value)),
            _ => show(&element.name),
        });
    }
    let elements = elements.join(", ");
    match key.kind {
        Kind::Text => elements,
        Kind::List | Kind::Stream => format!("[{elements}]"),
        Kind::Set | Kind::ZSet | Kind::Hash => format!("{{{elements}}}"),
    }
}
