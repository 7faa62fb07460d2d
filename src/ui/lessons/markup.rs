//! A lesson or a note as www/js/markdown.js has parsed it. No HTML of the author's is ever in it.

use std::collections::BTreeMap;

use serde::Deserialize;
use tsify::Tsify;

#[derive(Deserialize, Tsify)]
pub struct Course {
    pub lessons: Vec<Lesson>,
}

#[derive(Clone, Deserialize, Tsify)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    pub article: Article,
}

#[derive(Clone, Deserialize, Tsify)]
pub struct Article {
    pub body: Vec<Markup>,
}

#[derive(Clone, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Markup {
    Text {
        text: String,
    },
    Element {
        tag: String,
        #[tsify(type = "Record<string, string>")]
        attributes: BTreeMap<String, String>,
        children: Vec<Markup>,
    },
    Link {
        target: String,
        children: Vec<Markup>,
    },
    Image {
        source: String,
        description: String,
    },
    Widget(WidgetMarkup),
    Question {
        answers: Vec<Vec<Markup>>,
        /// Which of the answers, from 0.
        right: usize,
        explanation: Vec<Markup>,
    },
}

#[derive(Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WidgetMarkup {
    #[tsify(type = "Record<string, string>")]
    pub attributes: BTreeMap<String, String>,
    pub commands: String,
    /// Its commands are on show in a code block before it.
    pub follows_block: bool,
    /// That block is not marked as Redis, and may turn out not to be.
    pub is_guess: bool,
    /// It is read in auto mode, as a note's blocks are.
    pub is_auto: bool,
}

impl Markup {
    /// How many tasks and questions it holds.
    pub fn exercises(&self) -> usize {
        match self {
            Self::Question { .. } => 1,
            Self::Widget(widget) => usize::from(widget.attributes.contains_key("task")),
            Self::Element { children, .. } => children.iter().map(Self::exercises).sum(),
            _ => 0,
        }
    }
}
