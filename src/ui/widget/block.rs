//! What an author has written for one widget.

use std::collections::BTreeMap;

use serde::Deserialize;
use tsify::Tsify;

use crate::homework::Task;
use crate::labs::Refusal;
use crate::saved::Saved;
use crate::session::Session;

#[derive(Clone, Deserialize, Tsify)]
pub struct Block {
    #[tsify(type = "Record<string, string>")]
    attributes: BTreeMap<String, String>,
    /// The texts of the blocks whose data it builds on, in reading order.
    earlier: Vec<String>,
    pub commands: String,
    /// In auto mode, the saved work that takes the place of both.
    #[tsify(optional)]
    pub work: Option<String>,
}

impl Block {
    pub fn new(attributes: BTreeMap<String, String>, earlier: Vec<String>, commands: String) -> Self {
        Self { attributes, earlier, commands, work: None }
    }

    pub fn task(&self, has_hidden_cases: bool) -> Task {
        Task::new(&|name| self.attributes.get(name).cloned(), has_hidden_cases)
    }

    pub fn has_answer_box(&self) -> bool {
        Task::has_box(&|name| self.attributes.get(name).cloned())
    }

    /// Unless its author withholds it.
    pub fn shown_solution(&self) -> Option<String> {
        self.attribute("solution")
            .filter(|_| !self.has("withhold"))
            .map(|solution| solution.trim().to_owned())
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.attributes.contains_key(name)
    }

    /// A refusal comes with the session, which then shows what it can.
    pub fn session(&self) -> (Session, Result<(), Refusal>) {
        let mut options: Vec<_> = self.attributes.clone().into_iter().collect();
        if let Some(Ok(work)) = self.work.as_deref().map(Saved::read) {
            return Session::of_note_block(work, &options);
        }
        options.splice(0..0, self.earlier.iter().map(|text| ("setup".to_owned(), text.clone())));
        options.push(("commands".into(), self.commands.clone()));
        Session::embedded(&options)
    }
}
