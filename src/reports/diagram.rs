//! A system as boxes and arrows, with things that travel between the boxes.

use super::gesture::Gesture;
use super::slide::Mark;
use crate::words::{Arg, Say};

/// It runs from left to right. On a narrow screen it is turned to run from top to bottom.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    pub parts: Vec<Part>,
    pub links: Vec<Link>,
    pub tokens: Vec<Token>,
    /// Its arrows leave and arrive along the flow, and bend in between.
    pub is_curved: bool,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub id: String,
    /// Its column and its row, from 0. A half stands between two.
    pub cell: (f32, f32),
    pub name: Arg,
    /// A few words under the name, such as "12 waiting".
    pub detail: Option<Arg>,
    /// How full it is, from 0 to 1.
    pub gauge: Option<f32>,
    pub mark: Mark,
    /// It is a model rather than Redis, and is dashed.
    pub is_model: bool,
    pub gesture: Option<Gesture>,
    /// It is drawn as so many dots over its name, and not as a box.
    pub crowd: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub from: String,
    pub to: String,
    pub label: Option<Arg>,
    pub mark: Mark,
}

/// A request or a message on a link. It slides from step to step while it keeps its id.
#[derive(Clone, Debug)]
pub struct Token {
    pub id: String,
    /// Its link's place in the diagram.
    pub link: usize,
    /// How far along, from 0 to 1.
    pub share: f32,
    pub mark: Mark,
}

impl Diagram {
    pub(crate) fn part(&mut self, id: &str, cell: (f32, f32), name: &dyn Say, mark: Mark) -> &mut Part {
        self.parts.push_mut(Part { cell, ..Part::new(id, name, mark) })
    }

    /// Returns its place, for tokens.
    pub(crate) fn link(&mut self, from: &str, to: &str, label: Option<&dyn Say>, mark: Mark) -> usize {
        self.links.push(Link { from: from.into(), to: to.into(), label: label.map(Say::arg), mark });
        self.links.len() - 1
    }
}

impl Part {
    pub(crate) fn new(id: &str, name: &dyn Say, mark: Mark) -> Self {
        Self {
            id: id.into(),
            cell: (0.0, 0.0),
            name: name.arg(),
            detail: None,
            gauge: None,
            mark,
            is_model: false,
            gesture: None,
            crowd: None,
        }
    }

    pub(crate) fn detail(&mut self, detail: &dyn Say) -> &mut Self {
        self.detail = Some(detail.arg());
        self
    }
}
