//! A client is its program and the replies that it has had. To go on, the program runs again from its
//! start, up to the first call that has no reply yet.

use std::rc::Rc;

use crate::engine::script::{Launch, Redis, Script};
use crate::engine::{Argv, Reply};
use crate::lua::{FUEL, Random};
use crate::trace::Tracer;

/// A program that spins on a lock would have no end of schedules.
pub const MAX_CALLS: usize = 24;
/// A program runs many times over, so each run gets less than a script does.
pub const RUN_FUEL: i64 = FUEL / 50;

/// One history of replies: an index into the client's tree of them.
pub type History = u32;

pub enum Next {
    Call {
        argv: Argv,
        line: u32,
    },
    Return(Reply),
    /// It has made [`MAX_CALLS`] calls, and wants more.
    Stuck,
}

struct Node {
    parent: History,
    /// The last of the history.
    reply: Reply,
    next: Next,
    children: Vec<History>,
}

pub struct Client {
    program: Rc<Script>,
    keys: Argv,
    arguments: Argv,
    random: Random,
    /// The first is the empty history.
    nodes: Vec<Node>,
}

struct Log<'a> {
    /// The latest first.
    replies: Vec<&'a Reply>,
    unanswered: Next,
}

impl Redis for Log<'_> {
    fn call(&mut self, argv: &[&[u8]], line: u32) -> Option<(Reply, u64)> {
        let reply = self.replies.pop();
        if reply.is_none() {
            self.unanswered = Next::Call { argv: argv.iter().map(|word| word.to_vec()).collect(), line };
        }
        Some((reply?.clone(), 0))
    }
}

impl Client {
    pub fn new(program: Rc<Script>, keys: Argv, arguments: Argv, seed: u32) -> Self {
        let mut client = Self { program, keys, arguments, random: Random::new(seed), nodes: Vec::new() };
        let next = client.run(Vec::new());
        client.nodes.push(Node { parent: 0, reply: Reply::Nil, next, children: Vec::new() });
        client
    }

    pub fn next(&self, history: History) -> &Next {
        &self.nodes[history as usize].next
    }

    pub fn answer(&mut self, parent: History, reply: &Reply) -> History {
        let node = |history: History| &self.nodes[history as usize];
        if let Some(known) = node(parent).children.iter().find(|child| node(**child).reply == *reply) {
            return *known;
        }
        let earlier = std::iter::successors(Some(parent), |history| Some(node(*history).parent));
        let replies = [reply]
            .into_iter()
            .chain(earlier.take_while(|history| *history > 0).map(|history| &node(history).reply));
        let next = self.run(replies.collect());
        let history = self.nodes.len() as History;
        self.nodes[parent as usize].children.push(history);
        self.nodes.push(Node { parent, reply: reply.clone(), next, children: Vec::new() });
        history
    }

    fn run(&self, replies: Vec<&Reply>) -> Next {
        let [keys, arguments] =
            [&self.keys, &self.arguments].map(|words| words.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let mut random = self.random;
        let mut fuel = RUN_FUEL;
        let calls = replies.len();
        let launch = Launch {
            keys: &keys,
            arguments: &arguments,
            values: &[],
            random: &mut random,
            fuel: &mut fuel,
            trace: Tracer::OFF,
        };
        let mut log = Log { replies, unanswered: Next::Stuck };
        match self.program.run(launch, &mut log) {
            Some(result) => Next::Return(result),
            None if calls == MAX_CALLS => Next::Stuck,
            None => log.unanswered,
        }
    }
}
