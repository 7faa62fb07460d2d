//! What a session has sent and heard, as text that can be kept beside a fixture.

use zscope::console::print::{self, Script};
use zscope::journal::{Entry, Input};

use super::viewer::Viewer;

/// A longer run is given by this many lines at each end. The digest still covers all of it.
const LINES_AT_EACH_END: usize = 15;
const MAX_LINE_CHARS: usize = 140;

/// The step on show, and then each input with its time, its client and its reply.
pub fn transcript(viewer: &Viewer) -> String {
    let entries = viewer.session.journal().entries();
    let start = entries.first().map_or(0, |entry| entry.at);
    let mut lines = Vec::new();
    for entry in entries {
        describe_entry(entry, entry.at - start, &mut lines);
    }

    let position = viewer.screen.position;
    let mut text = format!(
        "on show: command {} of {}, step {} of {}\nit says: {}\n{} lines from time {start}, SHA-1 {}\n",
        position.command + 1,
        position.commands,
        position.step + 1,
        position.steps,
        viewer.sentence(),
        lines.len(),
        sha1_smol::Sha1::from(lines.join("\n")).digest(),
    );
    if lines.len() > 2 * LINES_AT_EACH_END {
        let middle = LINES_AT_EACH_END..lines.len() - LINES_AT_EACH_END;
        let gap = format!("… {} lines …", middle.len());
        lines.splice(middle, [gap]);
    }
    for line in lines {
        text += &clipped(&line);
        text.push('\n');
    }
    text
}

fn describe_entry(entry: &Entry, millis: i64, lines: &mut Vec<String>) {
    let sender = format!("+{millis} c{}", entry.client.0);
    match &entry.input {
        Input::Load(inputs) => {
            lines.extend(inputs.iter().map(|input| format!("{sender} load {}", describe_input(input))));
        }
        input => lines.push(format!("{sender} {}", describe_input(input))),
    }
    if let Some(reply) = &entry.reply {
        lines.push(format!("  {}", on_one_line(&print::reply(reply, Script::Readable))));
    }
    for (client, reply) in &entry.woken {
        lines.push(format!("  wakes c{}: {}", client.0, on_one_line(&print::reply(reply, Script::Readable))));
    }
}

fn describe_input(input: &Input) -> String {
    match input {
        Input::Command(argv) => print::command(argv),
        Input::Unreadable(text) => format!("(not sent: {text})"),
        Input::Wait => "(waits)".into(),
        Input::HangUp => "(hangs up)".into(),
        Input::Cluster(is_on) => format!("(cluster {is_on})"),
        Input::Towers { p, next_height } => format!("(towers {p} {next_height:?})"),
        Input::Load(inputs) => inputs.iter().map(describe_input).collect(),
        Input::Dump(file) => format!("(opens {file:?})"),
        Input::Fill { key, count } => format!("(fills {} with {count})", print::word(key)),
    }
}

fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

fn clipped(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}
