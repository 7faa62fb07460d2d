//! A lane for each client, with time running down, and the data beside them.

use crate::console::print::brief;
use crate::engine::{Element, KeyData, Reply};
use crate::reports::race::{Frame, Report, Standing, Turn};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, text};
use crate::trace::{Kind, Label};
use crate::words::{Phrase, phrase};

const FONT: Font = Font::sized(13.0).mono().start();
const PITCH: f32 = 30.0;
const HEAD: f32 = 32.0;
const LEAST_LANE: f32 = 190.0;
const DATA_WIDTH: f32 = 250.0;

/// One row of one lane.
struct Card {
    client: usize,
    row: usize,
    text: String,
    reply: Option<String>,
    tone: Tone,
    /// It is still to come.
    is_planned: bool,
}

pub fn draw(canvas: &mut Canvas, frame: &Frame) -> (Heading, Narration) {
    canvas.widen(LEAST_LANE * frame.clients.len() as f32 + DATA_WIDTH + 28.0);
    let (lanes, data) = canvas.area().split_left(canvas.area().width - DATA_WIDTH - 20.0);
    draw_lanes(canvas, lanes, frame);
    draw_data(canvas, data.split_left(20.0).1, frame);
    let pre_emptions = frame.turns.iter().filter(|turn| turn.pre_empts.is_some()).count();
    let mut badges = vec![
        phrase!(if frame.is_atomic { "race.as_eval" } else { "race.in_application" }),
        phrase!("race.pre_emptions", count = pre_emptions),
    ];
    if let Some(report) = frame.report.filter(|report| report.schedules > 0.0 && !report.has_only_errors()) {
        badges.push(phrase!(
            "race.tally",
            failing = count(report.failing),
            schedules = count(report.schedules)
        ));
    }
    let heading = Heading { title: canvas.say(&phrase!("lab.race")), badges, ..Heading::default() };
    let line = match frame.turns.last() {
        Some(turn) if !frame.is_atomic && frame.verdict.is_none() => turn.line as usize - 1,
        _ => usize::MAX,
    };
    (heading, Narration::with_listing(describe(frame), frame.source.to_string(), line))
}

fn count(schedules: f64) -> String {
    if schedules < 1e15 { text::grouped(schedules as u64) } else { format!("{schedules:.2e}") }
}

fn both(first: Phrase, second: Phrase) -> Phrase {
    phrase!("race.both", first, second)
}

fn describe(frame: &Frame) -> Phrase {
    if let Some(holds) = frame.verdict {
        return describe_end(frame, holds);
    }
    match (frame.turns.last(), frame.report) {
        (Some(turn), _) => describe_turn(frame, turn),
        (None, Some(report)) => {
            let playing = if report.failing > 0.0 { "race.playing" } else { "race.playing_serial" };
            both(conclusion(report), phrase!(playing))
        }
        (None, None) => {
            let start = if frame.is_atomic { "race.start_atomic" } else { "race.start" };
            phrase!(start, count = frame.clients.len())
        }
    }
}

fn describe_end(frame: &Frame, holds: bool) -> Phrase {
    let verdict = match (frame.common_error(), holds, frame.has_predicate) {
        (Some(error), ..) => phrase!("race.all_fail", error = script_error(error)),
        (None, true, true) => phrase!("race.holds"),
        (None, true, false) => phrase!("race.serial"),
        (None, false, true) => phrase!("race.broken"),
        (None, false, false) => phrase!("race.not_serial"),
    };
    let next = match frame.report {
        Some(report) => conclusion(report),
        None if frame.common_error().is_some() => return verdict,
        None if holds => phrase!("race.invite"),
        None => phrase!("race.invite_repair"),
    };
    both(verdict, next)
}

/// Without the script's hash, which Redis puts at the end.
fn script_error(error: &str) -> String {
    text::error(error.split(" script: ").next().unwrap_or(error))
}

/// What the search has found.
fn conclusion(report: Report) -> Phrase {
    if report.has_only_errors() {
        return phrase!("race.only_errors");
    }
    if report.schedules == 0.0 {
        return phrase!("race.nothing_judged");
    }
    let sentence = match (report.failing > 0.0, report.is_cut_short) {
        (true, false) => "race.found",
        (true, true) => "race.found_so_far",
        (false, false) => "race.none",
        (false, true) => "race.none_so_far",
    };
    let mut found = phrase!(sentence, failing = count(report.failing), schedules = count(report.schedules));
    if report.with_error > 0.0 {
        found = both(found, phrase!("race.some_errors", count = count(report.with_error)));
    }
    if report.has_stuck {
        found = both(found, phrase!("race.left_out"));
    }
    found
}

fn describe_turn(frame: &Frame, turn: &Turn) -> Phrase {
    let tell = |reply: &Reply| match reply {
        Reply::Error(error) => script_error(error),
        _ => text::clip(&brief(reply), 22.0),
    };
    let client = turn.choice.client + 1;
    let command = text::command(&turn.argv, 22.0);
    let reply = tell(&turn.reply);
    let sent = match turn.pre_empts {
        _ if frame.is_atomic => return phrase!("race.evaluates", client, count = turn.inner.len(), reply),
        Some(other) => phrase!("race.cuts_in", client, other = other + 1, command, reply),
        None => phrase!("race.sends", client, command, reply),
    };
    let then = match &frame.clients[turn.choice.client] {
        Standing::Waiting(_) => return sent,
        Standing::Returned(Reply::Error(error)) => phrase!("race.fails", error = script_error(error)),
        Standing::Returned(result) => phrase!("race.returns", result = tell(result)),
        Standing::Crashed => phrase!("race.crashes"),
        Standing::Stuck => phrase!("race.stuck"),
    };
    both(sent, then)
}

/// A client's end, or its next call, stands under its last card. Each call has a row to itself.
fn cards(canvas: &Canvas, frame: &Frame) -> Vec<Card> {
    let mut cards = Vec::new();
    let mut rows = 0;
    let mut free_rows = vec![0; frame.clients.len()];
    for (nth, turn) in frame.turns.iter().enumerate() {
        let tone =
            if nth + 1 == frame.turns.len() && frame.verdict.is_none() { Tone::Visited } else { Tone::Plain };
        let mut calls: Vec<_> = turn
            .inner
            .iter()
            .map(|(command, answer)| (text::words(command, 60.0), answer.as_ref().map(text::show)))
            .collect();
        calls.extend((!frame.is_atomic).then(|| (text::command(&turn.argv, 60.0), Some(brief(&turn.reply)))));
        for (text, reply) in calls {
            cards.push(Card { client: turn.choice.client, row: rows, text, reply, tone, is_planned: false });
            rows += 1;
        }
        free_rows[turn.choice.client] = rows;
    }
    for (client, standing) in frame.clients.iter().enumerate() {
        let (text, tone) = match standing {
            Standing::Waiting(_) if frame.is_atomic => ("EVAL".into(), Tone::Muted),
            Standing::Waiting(argv) => (text::command(argv, 60.0), Tone::Muted),
            Standing::Returned(error @ Reply::Error(_)) => (brief(error), Tone::Removed),
            Standing::Returned(result) => (format!("return {}", brief(result)), Tone::Result),
            Standing::Crashed => (canvas.say(&phrase!("race.crashed_mark")), Tone::Removed),
            Standing::Stuck => (canvas.say(&phrase!("race.stuck_mark")), Tone::Removed),
        };
        let is_planned = standing.is_waiting();
        cards.push(Card {
            client,
            row: if is_planned { rows } else { free_rows[client] },
            text,
            reply: None,
            tone,
            is_planned,
        });
    }
    cards
}

fn draw_lanes(canvas: &mut Canvas, area: Rect, frame: &Frame) {
    let width = area.width / frame.clients.len() as f32;
    let cards = cards(canvas, frame);
    let lane = |client: usize| Rect { x: area.x + client as f32 * width, width: width - 8.0, ..area };
    let first_row = (cards.iter().map(|card| card.row + 1).max().unwrap_or(0))
        .saturating_sub(((area.height - HEAD) / PITCH) as usize);
    for client in 0..frame.clients.len() {
        let (x, _) = lane(client).centre();
        canvas.band(format!("lane{client}"), lane(client), Tone::Muted);
        canvas.text(
            format!("name{client}"),
            (x, area.y + 16.0),
            canvas.say(&phrase!("clients.name", client = client + 1)),
            Font::MEMBER,
            Tone::Plain,
        );
        canvas
            .line(format!("time{client}"), &[(x, area.y + HEAD - 4.0), (x, area.bottom())], Tone::Muted)
            .dashed(true);
    }
    let mut counts = vec![0; frame.clients.len()];
    for card in &cards {
        counts[card.client] += 1;
        let Some(row) = card.row.checked_sub(first_row) else { continue };
        let id = format!("card{}:{}", card.client, counts[card.client]);
        let lane = lane(card.client);
        let at = Rect::new(lane.x + 5.0, area.y + HEAD + row as f32 * PITCH, lane.width - 10.0, PITCH - 4.0);
        let y = at.centre().1;
        let reply = card.reply.as_ref().map_or(String::new(), |reply| format!("→ {reply}"));
        let reply_width =
            FONT.width(&reply).min((at.width - 22.0 - FONT.width(&card.text)).max(at.width * 0.3));
        canvas
            .rect(&id, at, 5.0, if card.tone == Tone::Plain { Tone::Muted } else { card.tone })
            .dashed(card.is_planned);
        let tone = if card.is_planned { Tone::Muted } else { Tone::Plain };
        canvas.fitted(
            format!("{id}:text"),
            (at.x + 7.0, y),
            &card.text,
            at.width - reply_width - 20.0,
            FONT,
            tone,
        );
        canvas.fitted(
            format!("{id}:reply"),
            (at.right() - 7.0, y),
            &reply,
            reply_width,
            FONT.bold().end(),
            Tone::Plain,
        );
        if card.tone == Tone::Visited {
            canvas.focus(at.centre().0);
        }
    }
}

fn spell(key: &KeyData) -> String {
    let show = |bytes: &[u8]| text::show(&Label::new(bytes));
    let elements = key.elements.iter().take(20).map(|Element { name, value, .. }| {
        show(name) + &value.as_ref().map_or(String::new(), |value| format!(": {}", show(value)))
    });
    let elements = elements.collect::<Vec<_>>().join(", ");
    match key.kind {
        Kind::Text => format!("\"{elements}\""),
        Kind::List => format!("[{elements}]"),
        Kind::Set | Kind::ZSet | Kind::Hash => format!("{{{elements}}}"),
    }
}

fn draw_data(canvas: &mut Canvas, area: Rect, frame: &Frame) {
    const KEY_PITCH: f32 = 52.0;
    let (list, foot) = area.split_top(area.height - 40.0);
    canvas.words((area.x, area.y + 16.0), &phrase!("race.data"), Font::TITLE, Tone::Muted);
    let gone = frame
        .data_before
        .iter()
        .filter(|old| frame.data.iter().all(|key| key.name != old.name))
        .map(|key| (key, Tone::Removed));
    let mut keys: Vec<_> = frame
        .data
        .iter()
        .map(|key| (key, if frame.data_before.contains(key) { Tone::Plain } else { Tone::New }))
        .chain(gone)
        .collect();
    let total = keys.len();
    let fitting = ((list.height - HEAD) / KEY_PITCH) as usize;
    if total > fitting {
        keys.sort_by_key(|(_, tone)| *tone == Tone::Plain);
        canvas.words(
            (area.right(), area.y + 16.0),
            &phrase!("view.left_out", count = total - fitting),
            Font::SMALL.end(),
            Tone::Muted,
        );
    }
    for (nth, (key, tone)) in keys.into_iter().take(fitting).enumerate() {
        let name = text::show(&Label::new(&key.name));
        let at = Rect { y: list.y + HEAD + nth as f32 * KEY_PITCH, height: KEY_PITCH - 6.0, ..list };
        let id = format!("key:{name}");
        canvas.rect(&id, at, 6.0, tone);
        canvas.fitted(
            format!("{id}:name"),
            (at.x + 8.0, at.y + 13.0),
            &name,
            at.width - 70.0,
            Font::TITLE,
            Tone::Plain,
        );
        canvas.text(
            format!("{id}:kind"),
            (at.right() - 8.0, at.y + 13.0),
            key.kind.name(),
            Font::SMALL.end(),
            Tone::Muted,
        );
        canvas.fitted(
            format!("{id}:value"),
            (at.x + 8.0, at.y + 32.0),
            &spell(key),
            at.width - 16.0,
            Font::NOTE.mono().start(),
            Tone::Plain,
        );
    }
    let (verdict, tone) = match frame.verdict {
        Some(_) if frame.common_error().is_some() => ("race.error_mark", Tone::Removed),
        Some(true) => ("race.holds_mark", Tone::New),
        Some(false) => ("race.broken_mark", Tone::Removed),
        None => ("race.pending_mark", Tone::Muted),
    };
    canvas.rect("verdict", foot, 6.0, tone).dashed(frame.verdict.is_none());
    let (font, tone) =
        if frame.verdict.is_some() { (Font::MEMBER, Tone::Plain) } else { (Font::SMALL, Tone::Muted) };
    canvas.words(foot.centre(), &phrase!(verdict), font, tone);
    if frame.verdict.is_some() {
        canvas.focus(foot.centre().0);
    }
}
