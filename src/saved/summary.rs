//! What the page needs to know of saved work without replaying it.

use super::{Line, Saved};
use crate::engine::Argv;
use crate::journal::Input;

impl Saved {
    /// Whether the reader made something that they would miss. A moved clock or a slider is not that.
    pub fn holds_work(&self) -> bool {
        self.extras.script_draft.is_some() || self.lines.iter().any(Line::is_work)
    }

    pub fn last_command(&self) -> Option<&Argv> {
        self.lines.iter().rev().find_map(|line| match line {
            Line::Input(Input::Command(argv)) => Some(argv),
            _ => None,
        })
    }

    pub fn has_dump(&self) -> bool {
        self.lines.iter().any(|line| matches!(line, Line::Input(Input::Dump(_))))
    }

    /// One to a line, without the unseen ones.
    pub fn commands_as_text(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            if let Line::Input(Input::Command(argv)) = line {
                text += &(crate::console::print::command(argv) + "\n");
            }
        }
        text
    }

    /// This work, on top of the unseen commands that `fresh` starts with in place of its own.
    pub fn with_setup_of(mut self, fresh: &Self) -> Self {
        let setup = fresh.lines.iter().filter(|line| line.is_setup()).cloned();
        self.lines.retain(|line| !line.is_setup());
        self.lines.splice(0..0, setup);
        self
    }
}

impl Line {
    fn is_work(&self) -> bool {
        match self {
            Self::Input(Input::Command(_) | Input::Unreadable(_) | Input::Load(_) | Input::Fill { .. }) => {
                true
            }
            Self::Input(Input::Dump(_)) | Self::Press { .. } => true,
            // Only a program has more than one line.
            Self::Fields(fields) => fields.iter().any(|(_, text)| text.contains('\n')),
            _ => false,
        }
    }

    fn is_setup(&self) -> bool {
        matches!(self, Self::Input(Input::Load(_)))
    }
}
