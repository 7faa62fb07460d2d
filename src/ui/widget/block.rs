//! What an author has written for one widget.

use std::collections::BTreeMap;

use serde::Deserialize;
use tsify::Tsify;

#[derive(Deserialize, Tsify)]
pub struct Block {
    #[tsify(type = "Record<string, string>")]
    attributes: BTreeMap<String, String>,
    /// The texts of the blocks whose data it builds on, in reading order.
    earlier: Vec<String>,
    pub commands: String,
}

impl Block {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.attributes.contains_key(name)
    }

    /// For [`Session::embedded`](crate::session::Session::embedded).
    pub fn options(&self) -> Vec<(String, String)> {
        let mut options: Vec<_> =
            self.earlier.iter().map(|text| ("setup".to_owned(), text.clone())).collect();
        options.extend(self.attributes.clone());
        options.push(("commands".into(), self.commands.clone()));
        options
    }
}
