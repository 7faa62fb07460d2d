use crate::engine::score;
use crate::scene::Narration;
use crate::scene::playback::Playback;
use crate::scene::text::quote;
use crate::trace::{Event, Goal, NodeId, SkiplistEvent as Did, SkiplistImage};
use crate::words::{Arg, Phrase, Say, phrase};

/// The line of `code.insert` that `code.insert_drawn` has first.
const DRAW_LINE: usize = 3;

struct Teller<'a> {
    list: &'a SkiplistImage,
    /// What the latest search was after.
    goal: Option<&'a Goal>,
}

pub fn narrate(event: &Did, list: &SkiplistImage, playback: &Playback) -> Narration {
    let goal = playback.played().iter().rev().find_map(|logged| match &logged.event {
        Event::Skiplist(Did::Search { goal, .. }) => Some(goal),
        _ => None,
    });
    let teller = Teller { list, goal };
    let is_removal = playback
        .operation()
        .iter()
        .chain(playback.ahead())
        .any(|logged| matches!(logged.event, Event::Skiplist(Did::Unlink { .. })));
    let search = match goal {
        Some(Goal::Place(..)) => "code.insert",
        Some(Goal::RankOf(..)) => "code.rank_textbook",
        _ if is_removal => "code.remove",
        _ => "code.search",
    };
    let (sentence, block, line) = teller.tell(event, search);
    if block == "code.insert" && draws_first(playback) {
        let line = if line <= DRAW_LINE { (line + 1) % (DRAW_LINE + 1) } else { line };
        return Narration::new(sentence, "code.insert_drawn", line);
    }
    Narration::new(sentence, block, line)
}

/// Whether the height is drawn before the search, as it is from the second edition on.
fn draws_first(playback: &Playback) -> bool {
    playback.all().windows(2).any(|pair| {
        matches!(pair[0].event, Event::Skiplist(Did::Draw { .. } | Did::Chosen { .. }))
            && matches!(pair[1].event, Event::Skiplist(Did::Search { .. }))
    })
}

impl Teller<'_> {
    /// `search` is the pseudocode that the current search belongs to.
    fn tell(&self, event: &Did, search: &'static str) -> (Phrase, &'static str, usize) {
        let inserting = search == "code.insert";
        match *event {
            Did::Search { ref goal, level } => (self.begin(goal, level + 1), search, 0),
            Did::Advance { to, level, span, rank, .. } => (
                phrase!("skip.advance", level = level + 1, reason = self.reason(to, true, rank), span),
                search,
                1,
            ),
            Did::Drop { at, level, blocker } => {
                let reason = blocker.map_or(phrase!("why.nil"), |blocker| self.reason(blocker, false, 0));
                let sentence = if level == 0 { "skip.stop" } else { "skip.drop" };
                (phrase!(sentence, level = level + 1, below = level, reason, at = self.name(at)), search, 2)
            }
            Did::Draw { height, rises, p } => {
                (phrase!(if rises { "skip.rise" } else { "skip.settle" }, height, p), "code.insert", 3)
            }
            Did::Chosen { height } => (phrase!("skip.chosen", height), "code.insert", 3),
            Did::Raise { levels, .. } => (phrase!("skip.raise", levels), "code.insert", 4),
            Did::Place { node, after, height, .. } => (
                phrase!("skip.place", node = self.name(node), after = self.name(after), height),
                "code.insert",
                4,
            ),
            Did::Link { level, previous, span, node, onward } => {
                let previous = self.name(previous);
                let node = self.name(node);
                let old = span + onward.span - 1;
                let sentence = if level == 0 { "skip.link_lowest" } else { "skip.link" };
                let next = self.name_or_nil(onward.next);
                (
                    phrase!(
                        sentence,
                        level = level + 1,
                        previous,
                        node,
                        next,
                        old,
                        span,
                        onward = onward.span
                    ),
                    "code.insert",
                    5,
                )
            }
            Did::Respan { level, at, span, grew } => {
                let (sentence, block, line) =
                    if grew { ("skip.stretch", "code.insert", 6) } else { ("skip.shrink", "code.remove", 4) };
                (phrase!(sentence, level = level + 1, at = self.name(at), span), block, line)
            }
            Did::Backward { node, to } => {
                let sentence = match node {
                    Some(node) => phrase!("skip.backward", node = self.name(node), to = self.name_or_nil(to)),
                    None => phrase!("skip.tail", to = self.name_or_nil(to)),
                };
                if inserting { (sentence, "code.insert", 7) } else { (sentence, "code.remove", 5) }
            }
            Did::Unlink { level, previous, node, onward } => {
                let previous = self.name(previous);
                let node = self.name(node);
                let next = self.name_or_nil(onward.next);
                (
                    phrase!("skip.unlink", level = level + 1, previous, node, next, span = onward.span),
                    "code.remove",
                    3,
                )
            }
            Did::Lower { levels } => (phrase!("skip.lower", levels), "code.remove", 6),
            Did::Free { ref member, .. } => (phrase!("skip.free", node = quote(member)), "code.remove", 7),
            Did::Lift { node, score } => {
                (phrase!("skip.lift", node = self.name(node), score = score::format(score)), "code.remove", 7)
            }
            Did::Rescore { node, score } => (
                phrase!("skip.rescore", node = self.name(node), score = score::format(score)),
                "code.rescore",
                1,
            ),
            Did::CountBehind { node } => {
                (phrase!("skip.count_behind", node = self.name(node)), "code.rank_redis", 0)
            }
            Did::Climb { from, level, link, behind } => {
                let from = self.name(from);
                let next = self.name_or_nil(link.next);
                (
                    phrase!("skip.climb", from, next, level = level + 1, span = link.span, behind),
                    "code.rank_redis",
                    2,
                )
            }
            Did::Ranked { node, rank, by_descent: true } => (
                phrase!("skip.ranked_textbook", node = self.name(node), sum = rank + 1, rank),
                "code.rank_textbook",
                3,
            ),
            Did::Ranked { node, rank, by_descent: false } => {
                let len = self.list.towers.len - 1;
                (
                    phrase!("skip.ranked_redis", node = self.name(node), len, behind = len - 1 - rank, rank),
                    "code.rank_redis",
                    4,
                )
            }
            Did::Read { node, from } => (self.read(node, from), "code.search", 4),
            Did::Skip { node } => (phrase!("skip.offset", node = self.pair(node)), "code.search", 3),
            Did::Beyond { node } => (phrase!("skip.beyond", node = self.pair(node)), "code.search", 5),
        }
    }

    fn begin(&self, goal: &Goal, level: u8) -> Phrase {
        let goal = match goal {
            Goal::RankOf(_, member) => return phrase!("skip.search_textbook", member = quote(member), level),
            Goal::Place(score, member) => {
                phrase!("goal.place", member = quote(member), score = score::format(*score))
            }
            Goal::Unlink(_, member) | Goal::Member(member) => phrase!("goal.unlink", member = quote(member)),
            Goal::Position(position) | Goal::Before(position) => phrase!("goal.position", position),
            Goal::Lower(bound) => phrase!("goal.lower", bound = quote(bound)),
            Goal::Upper(bound) => phrase!("goal.upper", bound = quote(bound)),
        };
        phrase!("skip.search", goal, level)
    }

    /// Why the search moved on to `id`, at this sum of spans, or did not.
    fn reason(&self, id: NodeId, passed: bool, rank: u32) -> Phrase {
        let either = |yes, no| if passed { yes } else { no };
        let node = self.pair(id);
        let tower = self.list.tower(id);
        match self.goal {
            Some(Goal::Place(score, member) | Goal::Unlink(score, member) | Goal::RankOf(score, member)) => {
                match tower {
                    Some(tower) if tower.member == *member && tower.score == *score => {
                        phrase!("why.itself", node = self.name(id))
                    }
                    Some(tower) if tower.score == *score => phrase!(
                        either("why.tie_before", "why.tie_after"),
                        node = self.name(id),
                        member = quote(member)
                    ),
                    _ => phrase!(either("why.less", "why.greater"), node, score = score::format(*score)),
                }
            }
            Some(Goal::Position(position)) => phrase!(
                either("why.rank_within", "why.rank_past"),
                node = self.name(id),
                rank,
                wanted = position + 1
            ),
            Some(Goal::Before(position)) => phrase!(
                either("why.rank_within", "why.rank_past"),
                node = self.name(id),
                rank,
                wanted = position
            ),
            Some(Goal::Lower(bound)) => {
                phrase!(either("why.below_range", "why.reaches_range"), node, bound = quote(bound))
            }
            Some(Goal::Upper(bound)) => {
                phrase!(either("why.within_range", "why.above_range"), node, bound = quote(bound))
            }
            Some(Goal::Member(_)) | None => phrase!("why.nil"),
        }
    }

    fn read(&self, id: NodeId, from: Option<NodeId>) -> Phrase {
        let came_backward = from.and_then(|from| self.list.tower(from)).map(|from| from.backward == Some(id));
        let sentence = came_backward.map_or("step.read", |backward| {
            if backward { "skip.read_backward" } else { "skip.read_forward" }
        });
        phrase!(sentence, member = self.name(id))
    }

    fn name(&self, id: NodeId) -> Arg {
        match self.list.tower(id) {
            Some(tower) if id != NodeId::HEAD => quote(&tower.member).arg(),
            _ => phrase!("name.head").arg(),
        }
    }

    fn name_or_nil(&self, id: Option<NodeId>) -> Arg {
        id.map_or("nil".arg(), |id| self.name(id))
    }

    fn pair(&self, id: NodeId) -> Phrase {
        phrase!(
            "name.pair",
            member = self.name(id),
            score = score::format(self.list.tower(id).map_or(0.0, |tower| tower.score))
        )
    }
}
