//! Changing a skiplist. Each change finds the [`Path`] to its place, then mends the links out of it.

use super::links::Arrow;
use super::{HEAD, Heights, LOWEST, Path, Skiplist, Stop};
use crate::trace::{Goal, Label, NodeId, SkiplistEvent as Did, Tracer};

impl Skiplist {
    /// Adds a member that is not in the list yet.
    pub fn insert(&mut self, score: f64, member: &[u8], heights: &mut Heights, trace: Tracer) -> NodeId {
        // The height does not depend on the place. Redis draws it first; older work shows it after the search.
        let drawn = if trace.is_first_edition() { None } else { Some(heights.draw(trace)) };
        let path = self.path_to(score, member, Goal::Place, trace);
        let height = drawn.unwrap_or_else(|| heights.draw(trace));
        let id = self.allocate(score, member, height);
        self.link(id, &path, trace);
        id
    }

    /// Knowing the node is not enough: only a search finds the links that lead to it.
    pub fn remove(&mut self, id: NodeId, trace: Tracer) {
        let node = self.nodes[id];
        let path = self.path_to(node.score, self.member(id), Goal::Unlink, trace);
        self.remove_after(id, &path, trace);
    }

    /// Removes the node that follows `path`. The path then leads to the next node, so a range
    /// is removed with one search.
    pub fn remove_after(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        self.unlink(id, path, trace);
        let member = self.release(id);
        trace.change(|| Did::Free { node: id, member: Label::new(&member) });
    }

    /// Gives a node a new score. It keeps its id and its height wherever it has to go.
    pub fn rescore(&mut self, id: NodeId, score: f64, trace: Tracer) {
        if self.would_keep_its_rank(id, score) {
            self.update_copies_of_score(id, score);
            self.nodes[id].score = score;
            trace.change(|| Did::Rescore { node: id, score });
            return;
        }

        let node = self.nodes[id];
        let mut path = self.path_to(node.score, self.member(id), Goal::Unlink, trace);
        self.unlink(id, &path, trace);

        self.nodes[id].score = score;
        trace.change(|| Did::Lift { node: id, score });

        // Redis searches from the head again, so a picture must. Going on from the old place is quicker.
        if score > node.score && !trace.is_on() {
            self.extend_path(&mut path, score, self.member(id));
        } else {
            path = self.path_to(score, self.member(id), Goal::Place, trace);
        }
        self.link(id, &path, trace);
    }

    /// Redis keeps no copies, and needs no search here. So this one is not traced.
    fn update_copies_of_score(&mut self, id: NodeId, score: f64) {
        let node = self.nodes[id];
        let height = node.height();
        if height > 1 {
            let path = self.path_to(node.score, self.member(id), Goal::Place, Tracer::OFF);
            for level in 1..height {
                self.upper[(path.on(level).tower, level)].next_score = score;
            }
        }
    }

    /// A tie with a neighbour counts as a move, so that no members have to be compared here.
    fn would_keep_its_rank(&self, id: NodeId, score: f64) -> bool {
        let above_previous = self.previous(id).is_none_or(|previous| self.nodes[previous].score < score);
        let below_next = self.next(id).is_none_or(|next| score < self.nodes[next].score);
        above_previous && below_next
    }

    /// Puts a node just after the end of `path`. On each of its own levels it cuts one link in two:
    ///
    /// ```text
    /// before   previous ------------5-----------> next
    /// after    previous ---2---> node -----4----> next      2 + 4 = 5 + 1 for the new rank
    /// ```
    fn link(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        let height = self.nodes[id].height();
        let neighbour = path.end();
        let rank = neighbour.rank + 1;

        if height > self.levels {
            self.raise_head(height, trace);
        }
        trace.change(|| Did::Place {
            node: id,
            member: Label::new(self.member(id)),
            score: self.nodes[id].score,
            height: height as u8,
            after: neighbour.node,
        });

        let new = self.stop_at(id, rank);
        let next_score = self.nodes[id].score;
        for level in 0..height {
            let previous = path.on(level);
            let old = self.link_at(previous, level);
            let inward =
                Arrow { next: Some(id), span: rank - previous.rank, next_tower: new.tower, next_score };
            let onward = Arrow { span: old.span + 1 - inward.span, ..old };
            self.set_link(previous, level, inward);
            self.set_link(new, level, onward);
            trace.change(|| Did::Link {
                level: level as u8,
                previous: previous.node,
                span: inward.span,
                node: id,
                onward: onward.link(),
            });
        }

        // The links that pass overhead now cross one more rank.
        for level in height..self.levels {
            self.add_to_span(path.on(level), level, 1, trace);
        }

        self.point_back(Some(id), neighbour.node, trace.quiet());
        self.point_back(self.next(id), id, trace);
        self.len += 1;
    }

    /// Takes out the node that follows `path`. On each of its own levels two links become one:
    ///
    /// ```text
    /// before   previous ---2---> node -----4----> next
    /// after    previous ------------5-----------> next      5 = 2 + 4 - 1 for the lost rank
    /// ```
    fn unlink(&mut self, id: NodeId, path: &Path, trace: Tracer) {
        let height = self.nodes[id].height();
        let leaving = self.stop_at(id, path.end().rank + 1);

        for level in 0..height {
            let previous = path.on(level);
            let inward = self.link_at(previous, level);
            let onward = self.link_at(leaving, level);
            let joined = Arrow { span: inward.span + onward.span - 1, ..onward };
            self.set_link(previous, level, joined);
            trace.change(|| Did::Unlink {
                level: level as u8,
                previous: previous.node,
                node: id,
                onward: joined.link(),
            });
        }

        // The links that pass overhead now cross one rank fewer.
        for level in height..self.levels {
            self.add_to_span(path.on(level), level, -1, trace);
        }

        self.point_back(self.next(id), path.end().node, trace);
        self.len -= 1;
        self.lower_head(trace);
    }

    /// Opens new levels. Each starts as one link from the head over the whole list.
    fn raise_head(&mut self, levels: usize, trace: Tracer) {
        for level in self.levels..levels {
            self.set_link(self.stop_at(HEAD, 0), level, Arrow { span: self.len, ..Arrow::default() });
        }
        self.levels = levels;
        trace.change(|| Did::Raise { levels: levels as u8, span: self.len });
    }

    /// Closes the levels that have become empty, so that searches do not start on them.
    fn lower_head(&mut self, trace: Tracer) {
        let mut top = self.levels - 1;
        while top > LOWEST && self.link_of(HEAD, top).next.is_none() {
            top -= 1;
        }
        if top + 1 < self.levels {
            self.levels = top + 1;
            trace.change(|| Did::Lower { levels: self.levels as u8 });
        }
    }

    #[inline(always)]
    fn add_to_span(&mut self, at: Stop, level: usize, change: i32, trace: Tracer) {
        let link = &mut self.upper[(at.tower, level)];
        link.span = link.span.wrapping_add_signed(change);
        trace.change(|| Did::Respan { level: level as u8, at: at.node, span: link.span, grew: change > 0 });
    }

    /// Sets the backward pointer of `node`, or the tail pointer if the list ends here.
    fn point_back(&mut self, node: Option<NodeId>, to: NodeId, trace: Tracer) {
        // The head is no member, so a walk in reverse must end before it.
        let to = if to == HEAD { None } else { Some(to) };
        match node {
            Some(node) => self.nodes[node].backward = to,
            None => self.tail = to,
        }
        trace.change(|| Did::Backward { node, to });
    }
}
