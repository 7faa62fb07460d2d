//! The skiplist behind a large sorted set.
//!
//! ```text
//! L3  head ---------4---------> wei ------------------> nil
//! L2  head ---2---> bo ---2---> wei ---2----> yu -----> nil
//! L1  head -> ana -> bo -> chen -> wei -> lin -> yu --> nil
//! ```
//!
//! Every node is on the lowest level; a random quarter of each level is also on the next. A search
//! runs right as far as it may, drops a level and repeats, so it passes O(log n) nodes.
//!
//! Like Redis's, it departs from Pugh's paper in three ways:
//! - Scores may repeat. Nodes are ordered by score, then by member bytes.
//! - Each link has a *span*, the number of ranks that it crosses. Adding spans gives a rank.
//! - The lowest level also points backward, for ranges in reverse.
//!
//! This file changes the list, `search` reads it, and `nodes` stores it. Lines that start with
//! `trace.` only report.

mod height;
mod image;
mod nodes;
mod search;

use crate::trace::{Goal, Label, Link, NodeId, SkiplistEvent as Did, Tracer};
pub use height::{DEFAULT_P, Heights};
pub use nodes::Node;
use nodes::Nodes;
pub use search::{Path, Stop};

pub const MAX_LEVELS: usize = 32;
const HEAD: NodeId = NodeId::HEAD;

#[derive(Clone, Debug)]
pub struct Skiplist {
    nodes: Nodes,
    tail: Option<NodeId>,
    len: u32,
    /// The height of the tallest node. The head's links above it are unused.
    levels: usize,
}

impl Default for Skiplist {
    fn default() -> Self {
        let mut nodes = Nodes::default();
        nodes.allocate(0.0, b"", MAX_LEVELS);
        Self { nodes, tail: None, len: 0, levels: 1 }
    }
}

impl Node<'_> {
    #[inline(always)]
    fn comes_before(self, score: f64, member: &[u8]) -> bool {
        self.score() < score || (self.score() == score && **self.member() < *member)
    }
}

impl Skiplist {
    /// Adds a member that is not in the list yet.
    pub fn insert(&mut self, score: f64, member: &[u8], heights: &mut Heights, trace: Tracer) -> NodeId {
        let path = self.path_to(score, member, Goal::Place, trace);
        let id = self.nodes.allocate(score, member, heights.draw(trace));
        self.link(id, &path, trace);
        id
    }

    pub fn remove(&mut self, id: NodeId, trace: Tracer) {
        let path = self.path_to(self.node(id).score(), self.node(id).member(), Goal::Unlink, trace);
        self.remove_after(id, &path, trace);
    }

    /// Removes the node that follows `path`. The path then leads to the next node, so a range
    /// is removed with one search.
    pub fn remove_after(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        self.unlink(id, path, trace);
        let member = self.nodes.release(id);
        trace.change(|| Did::Free { node: id, member: Label::new(&member) });
    }

    /// Gives a node a new score. It keeps its id and its height wherever it has to go.
    pub fn rescore(&mut self, id: NodeId, score: f64, trace: Tracer) {
        let node = self.node(id);
        let stays = node.backward().is_none_or(|before| self.node(before).score() < score)
            && node.link(0).next.is_none_or(|after| self.node(after).score() > score);
        if stays {
            self.nodes.set_score(id, score);
            trace.change(|| Did::Rescore { node: id, score });
            return;
        }
        let old_path = self.path_to(node.score(), node.member(), Goal::Unlink, trace);
        self.unlink(id, &old_path, trace);
        self.nodes.set_score(id, score);
        trace.change(|| Did::Lift { node: id, score });
        let new_path = self.path_to(score, self.node(id).member(), Goal::Place, trace);
        self.link(id, &new_path, trace);
    }

    /// The last node before `(score, member)` on every level.
    fn path_to(&self, score: f64, member: &[u8], goal: fn(f64, Label) -> Goal, trace: Tracer) -> Path {
        let goal = || goal(score, Label::new(member));
        self.path_past(|node, _| node.comes_before(score, member), goal, trace)
    }

    /// Puts a node just after the end of `path`.
    fn link(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        let height = self.node(id).height();
        let before = path.end();

        // A new level starts as one link from the head over the whole list.
        if height > self.levels {
            let over_all = Link { next: None, span: self.len };
            (self.levels..height).for_each(|level| self.nodes.set_link(HEAD, level, over_all));
            self.levels = height;
            trace.change(|| Did::Raise { levels: height as u8, span: self.len });
        }
        trace.change(|| {
            let (member, score) = (Label::new(self.node(id).member()), self.node(id).score());
            Did::Place { node: id, member, score, height: height as u8, after: before.node }
        });

        // On its own levels the node cuts a link in two, and they share the old span plus one.
        for level in 0..height {
            let previous = path.on(level);
            let old = self.node(previous.node).link(level);
            let between = before.rank - previous.rank;
            let (span, onward) = (between + 1, Link { next: old.next, span: old.span - between });
            self.nodes.set_link(previous.node, level, Link { next: Some(id), span });
            self.nodes.set_link(id, level, onward);
            trace.change(|| Did::Link {
                level: level as u8,
                previous: previous.node,
                span,
                node: id,
                onward,
            });
        }

        // The links that pass overhead cross one more rank.
        for level in height..self.levels {
            self.respan(path.on(level).node, level, 1, trace);
        }

        self.point_back(Some(id), before.node, trace.quiet());
        self.point_back(self.node(id).link(0).next, id, trace);
        self.len += 1;
    }

    /// Takes out the node that follows `path`.
    fn unlink(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        let height = self.node(id).height();

        // On its own levels two links become one, less the node's own rank.
        for level in 0..height {
            let previous = path.on(level).node;
            let (into, out) = (self.node(previous).link(level), self.node(id).link(level));
            let onward = Link { next: out.next, span: into.span + out.span - 1 };
            self.nodes.set_link(previous, level, onward);
            trace.change(|| Did::Unlink { level: level as u8, previous, node: id, onward });
        }

        for level in height..self.levels {
            self.respan(path.on(level).node, level, -1, trace);
        }

        self.point_back(self.node(id).link(0).next, path.end().node, trace);
        self.len -= 1;

        let old_levels = self.levels;
        while self.levels > 1 && self.node(HEAD).link(self.levels - 1).next.is_none() {
            self.levels -= 1;
        }
        if self.levels < old_levels {
            trace.change(|| Did::Lower { levels: self.levels as u8 });
        }
    }

    fn respan(&mut self, at: NodeId, level: usize, change: i32, trace: Tracer) {
        let mut link = self.node(at).link(level);
        link.span = link.span.wrapping_add_signed(change);
        self.nodes.set_link(at, level, link);
        trace.change(|| Did::Respan { level: level as u8, at, span: link.span, grew: change > 0 });
    }

    /// Sets the backward pointer of `node`, or the tail pointer if the list ends here.
    /// Nothing points back to the head.
    fn point_back(&mut self, node: Option<NodeId>, to: NodeId, trace: Tracer) {
        let to = (to != HEAD).then_some(to);
        match node {
            Some(node) => self.nodes.set_backward(node, to),
            None => self.tail = to,
        }
        trace.change(|| Did::Backward { node, to });
    }
}
