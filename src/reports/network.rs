//! People and things in rows, with arrows between the rows.

use super::gesture::Gesture;
use super::slide::Mark;

#[derive(Clone, Debug, Default)]
pub struct Network {
    /// From the top down.
    pub rows: Vec<Vec<Node>>,
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// No other node has it.
    pub name: String,
    pub mark: Mark,
    pub gesture: Option<Gesture>,
}

#[derive(Clone, Debug)]
pub struct Arrow {
    pub from: String,
    pub to: String,
    pub mark: Mark,
}

impl Network {
    pub(crate) fn row(&mut self, names: &[String], mark: &dyn Fn(&String) -> Mark) -> &mut [Node] {
        let nodes = names.iter().map(|name| Node { name: name.clone(), mark: mark(name), gesture: None });
        self.rows.push_mut(nodes.collect())
    }

    pub(crate) fn arrow(&mut self, from: &str, to: &str, mark: Mark) {
        self.arrows.push(Arrow { from: from.into(), to: to.into(), mark });
    }
}
