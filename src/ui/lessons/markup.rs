//! A lesson or a note as www/js/markdown.js has parsed it. No HTML of the author's is ever in it.

use std::collections::BTreeMap;

use serde::Deserialize;
use tsify::Tsify;

use crate::homework::Assignment;
use crate::notes::{self, NoteReader};
use crate::ui::widget::Block;

#[derive(Deserialize, Tsify)]
pub struct Course {
    pub lessons: Vec<Lesson>,
}

#[derive(Clone, Deserialize, Tsify)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// How many tasks and questions it holds.
    pub exercises: usize,
    /// Only the lesson that is being read has it.
    #[tsify(optional)]
    pub article: Option<Article>,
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
    Question(QuestionMarkup),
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

#[derive(Clone, Deserialize, Tsify)]
pub struct QuestionMarkup {
    pub answers: Vec<Vec<Markup>>,
    /// Which of the answers, from 0.
    pub right: Vec<usize>,
    pub explanation: Vec<Markup>,
}

impl Article {
    /// Every node, in reading order.
    fn nodes(&self) -> Vec<&Markup> {
        let mut nodes = Vec::new();
        let mut waiting: Vec<&Markup> = self.body.iter().rev().collect();
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            if let Markup::Element { children, .. } = node {
                waiting.extend(children.iter().rev());
            }
        }
        nodes
    }

    pub fn title(&self) -> String {
        self.nodes().into_iter().find_map(Markup::heading).unwrap_or_default()
    }

    pub fn assignment(&self) -> Assignment {
        let mut assignment = Assignment { title: self.title(), ..Assignment::default() };
        for node in self.nodes() {
            match node {
                Markup::Question(question) => assignment.questions.push(question.right.clone()),
                Markup::Widget(widget) if widget.attributes.contains_key("task") => {
                    let block = Block::new(widget.attributes.clone(), Vec::new(), String::new());
                    assignment.tasks.push((block.task(true), block.has_answer_box()));
                }
                _ => {}
            }
        }
        assignment
    }

    /// Its widgets but for the tasks, each with the heading that it stands under.
    pub fn figures(&self) -> Vec<(String, Block)> {
        let mut figures = Vec::new();
        let mut heading = String::new();
        let mut earlier = Vec::new();
        let mut reader = NoteReader::default();
        let mut starts_section = false;
        for node in self.nodes() {
            if let Some(text) = node.heading() {
                heading = text;
                starts_section = true;
            }
            let Markup::Widget(WidgetMarkup { attributes, commands, is_auto, is_guess, .. }) = node else {
                continue;
            };
            let is_isolated =
                ["isolated", "figure", "lab", "task"].iter().any(|name| attributes.contains_key(*name));
            let mut block = Block::new(
                attributes.clone(),
                if is_isolated { Vec::new() } else { earlier.clone() },
                commands.clone(),
            );
            if *is_auto {
                let starts_section = std::mem::take(&mut starts_section);
                let read = reader.read(&notes::Block {
                    text: commands,
                    is_marked: !is_guess,
                    starts_section,
                    is_isolated,
                });
                let Some(run) = read.run else { continue };
                block.work = Some(run.work().write());
            }
            if !is_isolated {
                earlier.extend(attributes.get("setup").into_iter().chain([commands]).cloned());
            }
            if !attributes.contains_key("task") {
                figures.push((heading.clone(), block));
            }
        }
        figures
    }
}

impl Markup {
    fn heading(&self) -> Option<String> {
        let Self::Element { tag, .. } = self else { return None };
        matches!(tag.as_bytes(), [b'h', b'1'..=b'6']).then(|| self.text())
    }

    fn text(&self) -> String {
        match self {
            Self::Text { text } => text.clone(),
            Self::Element { children, .. } | Self::Link { children, .. } => {
                children.iter().map(Self::text).collect()
            }
            _ => String::new(),
        }
    }
}
