//! Saved work as text, always in the newest format.

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::{Extras, Line, MAX_BYTES, Saved, Start, VERSION};
use crate::console::print;
use crate::journal::Input;
use crate::trace::Edition;

impl Saved {
    pub fn write(&self) -> String {
        let text = self.write_with(self.lines.iter());
        if text.len() <= MAX_BYTES {
            return text;
        }
        // Notes must not be the reason why the commands cannot be opened.
        self.write_with(self.lines.iter().filter(|line| !matches!(line, Line::Note(_))))
    }

    fn write_with<'a>(&self, lines: impl Iterator<Item = &'a Line>) -> String {
        let mut text = format!("zscope {VERSION}\n");
        text += &write_start(&self.start);
        text.extend(lines.map(write_line));
        text += &write_extras(&self.extras);
        text += &format!("end {} {}\n", self.place.command, self.place.step);
        text
    }
}

fn write_start(start: &Start) -> String {
    match start {
        Start::Journal { seed, time, has_demo, edition } => {
            let data = if *has_demo { "demo" } else { "empty" };
            let edition = if *edition == Edition::Second { "edition 2\n" } else { "" };
            format!("journal {seed} {time} {data}\n{edition}")
        }
        Start::Lab(id) => format!("lab {id}\n"),
    }
}

fn write_line(line: &Line) -> String {
    match line {
        Line::Time(time) => format!("at {time}\n"),
        Line::Client(client) => format!("client {}\n", client.0),
        Line::Input(input) => write_input(input, ">"),
        Line::Note(note) => format!("note {} {}\n", quoted(&note.english), quoted(&note.chinese)),
        Line::Fields(fields) => {
            let pairs = fields.iter().map(|(id, text)| format!(" {} {}", quoted(id), quoted(text)));
            format!("set{}\n", pairs.collect::<String>())
        }
        Line::Press { action, after, step } => {
            format!("press {} {after} {step}\n", action.trim_start_matches("action."))
        }
    }
}

/// `mark` is the word that stands before a command.
fn write_input(input: &Input, mark: &str) -> String {
    match input {
        Input::Command(argv) => format!("{mark} {}\n", print::command(argv)),
        Input::Load(inputs) => inputs.iter().map(|input| write_input(input, "load")).collect(),
        Input::Unreadable(text) => format!("unreadable {}\n", quoted(text)),
        Input::Wait => "wait\n".into(),
        Input::HangUp => "hang-up\n".into(),
        Input::Cluster(is_on) => format!("cluster {is_on}\n"),
        Input::Fill { key, count } => format!("fill {} {count}\n", print::word(key)),
        Input::Dump(file) => format!("rdb {}\n", BASE64_STANDARD.encode(&file.bytes)),
        // Only labs and the demo set towers, and neither is saved by its inputs.
        Input::Towers { .. } => String::new(),
    }
}

fn write_extras(extras: &Extras) -> String {
    let mut text = String::new();
    if extras.is_clock_stopped {
        text += "clock stopped\n";
    }
    if let Some(level) = extras.level {
        text += &format!("level {}\n", level.name());
    }
    if let Some(key) = &extras.picked_key {
        text += &format!("key {}\n", print::word(key));
    }
    for view in &extras.views {
        text += &format!("view {}\n", view.name());
    }
    if let Some([code, keys, arguments]) = &extras.script_draft {
        text += &format!("draft {} {} {}\n", quoted(code), quoted(keys), quoted(arguments));
    }
    text
}

fn quoted(text: &str) -> String {
    print::word(text.as_bytes())
}
