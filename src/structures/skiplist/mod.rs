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
//! This file changes the list; `search` reads it. Lines that start with `trace.` only report.

mod height;
mod image;
mod search;

use smallvec::{SmallVec, smallvec};

use super::Bytes;
use super::arena::Arena;
use crate::trace::{Goal, Label, Link, NodeId, SkiplistEvent as Did, Tracer};
pub use height::{DEFAULT_P, Heights};
pub use search::{Path, Stop};

pub const MAX_LEVELS: usize = 32;
const HEAD: NodeId = NodeId::HEAD;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub score: f64,
    pub member: Bytes,
    backward: Option<NodeId>,
    /// One link per level. Fifteen nodes in sixteen have at most two, which are stored inline.
    links: SmallVec<[Link; 2]>,
}

impl Node {
    pub fn height(&self) -> usize {
        self.links.len()
    }

    fn comes_before(&self, score: f64, member: &[u8]) -> bool {
        self.score < score || (self.score == score && *self.member < *member)
    }
}

#[derive(Clone, Debug)]
pub struct Skiplist {
    nodes: Arena<Node>,
    tail: Option<NodeId>,
    len: u32,
    /// The height of the tallest node. The head's links above it are unused.
    levels: usize,
}

impl Default for Skiplist {
    fn default() -> Self {
        let mut nodes = Arena::default();
        nodes.allocate(Node { links: smallvec![Link::default(); MAX_LEVELS], ..Node::default() });
        Self { nodes, tail: None, len: 0, levels: 1 }
    }
}

impl Skiplist {
    /// Adds a member that is not in the list yet.
    pub fn insert(&mut self, score: f64, member: &[u8], heights: &mut Heights, trace: Tracer) -> NodeId {
        let path = self.path_to(score, member, Goal::Place, trace);
        let links = smallvec![Link::default(); heights.draw(trace)];
        let id = self.nodes.allocate(Node { score, member: member.into(), backward: None, links });
        self.link(id, &path, trace);
        id
    }

    pub fn remove(&mut self, id: NodeId, trace: Tracer) -> Node {
        let node = &self.nodes[id];
        let path = self.path_to(node.score, &node.member, Goal::Unlink, trace);
        self.remove_after(id, &path, trace)
    }

    /// Removes the node that follows `path`. The path then leads to the next node, so a range
    /// is removed with one search.
    pub fn remove_after(&mut self, id: NodeId, path: &Path, trace: Tracer) -> Node {
        self.unlink(id, path, trace);
        let node = self.nodes.release(id);
        trace.change(|| Did::Free { node: id, member: Label::new(&node.member) });
        node
    }

    /// Gives a node a new score. It keeps its id and its height wherever it has to go.
    pub fn rescore(&mut self, id: NodeId, score: f64, trace: Tracer) {
        let node = &self.nodes[id];
        let stays = node.backward.is_none_or(|before| self.nodes[before].score < score)
            && node.links[0].next.is_none_or(|after| self.nodes[after].score > score);
        if stays {
            self.nodes[id].score = score;
            trace.change(|| Did::Rescore { node: id, score });
            return;
        }
        let old_path = self.path_to(node.score, &node.member, Goal::Unlink, trace);
        self.unlink(id, &old_path, trace);
        self.nodes[id].score = score;
        trace.change(|| Did::Lift { node: id, score });
        let new_path = self.path_to(score, &self.nodes[id].member, Goal::Place, trace);
        self.link(id, &new_path, trace);
    }

    /// The last node before `(score, member)` on every level.
    fn path_to(&self, score: f64, member: &[u8], goal: fn(f64, Label) -> Goal, trace: Tracer) -> Path {
        let goal = || goal(score, Label::new(member));
        self.path_past(|node, _| node.comes_before(score, member), goal, trace)
    }

    /// Puts a node just after the end of `path`.
    fn link(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        let height = self.nodes[id].height();
        let before = path.end();

        // A new level starts as one link from the head over the whole list.
        if height > self.levels {
            let over_all = Link { next: None, span: self.len };
            self.nodes[HEAD].links[self.levels..height].fill(over_all);
            self.levels = height;
            trace.change(|| Did::Raise { levels: height as u8, span: self.len });
        }
        trace.change(|| {
            let (member, score) = (Label::new(&self.nodes[id].member), self.nodes[id].score);
            Did::Place { node: id, member, score, height: height as u8, after: before.node }
        });

        // On its own levels the node cuts a link in two, and they share the old span plus one.
        for level in 0..height {
            let previous = path.on(level);
            let old = self.nodes[previous.node].links[level];
            let between = before.rank - previous.rank;
            let (span, onward) = (between + 1, Link { next: old.next, span: old.span - between });
            self.nodes[previous.node].links[level] = Link { next: Some(id), span };
            self.nodes[id].links[level] = onward;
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
        self.point_back(self.nodes[id].links[0].next, id, trace);
        self.len += 1;
    }

    /// Takes out the node that follows `path`.
    fn unlink(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        let height = self.nodes[id].height();

        // On its own levels two links become one, less the node's own rank.
        for level in 0..height {
            let previous = path.on(level).node;
            let (into, out) = (self.nodes[previous].links[level], self.nodes[id].links[level]);
            let onward = Link { next: out.next, span: into.span + out.span - 1 };
            self.nodes[previous].links[level] = onward;
            trace.change(|| Did::Unlink { level: level as u8, previous, node: id, onward });
        }

        for level in height..self.levels {
            self.respan(path.on(level).node, level, -1, trace);
        }

        self.point_back(self.nodes[id].links[0].next, path.end().node, trace);
        self.len -= 1;

        let old_levels = self.levels;
        while self.levels > 1 && self.nodes[HEAD].links[self.levels - 1].next.is_none() {
            self.levels -= 1;
        }
        if self.levels < old_levels {
            trace.change(|| Did::Lower { levels: self.levels as u8 });
        }
    }

    fn respan(&mut self, at: NodeId, level: usize, change: i32, trace: Tracer) {
        let link = &mut self.nodes[at].links[level];
        link.span = link.span.wrapping_add_signed(change);
        trace.change(|| Did::Respan { level: level as u8, at, span: link.span, grew: change > 0 });
    }

    /// Sets the backward pointer of `node`, or the tail pointer if the list ends here.
    /// Nothing points back to the head.
    fn point_back(&mut self, node: Option<NodeId>, to: NodeId, trace: Tracer) {
        let to = (to != HEAD).then_some(to);
        match node {
            Some(node) => self.nodes[node].backward = to,
            None => self.tail = to,
        }
        trace.change(|| Did::Backward { node, to });
    }
}
