//! What must hold once all clients have ended.

use super::client::RUN_FUEL;
use super::world::{OBSERVER, State, World};
use super::{Form, Refusal, editor};
use crate::engine::script::{Launch, Redis, Script};
use crate::engine::{Argv, Engine, KeyData, Reply};
use crate::lua::Random;
use crate::trace::Tracer;
use crate::words::phrase;

pub enum Invariant {
    /// With the first client's KEYS and ARGV.
    Predicate(Script, (Argv, Argv)),
    /// For want of a predicate: all that can come of running the clients one after another.
    Serial(Vec<Outcome>),
}

pub struct Outcome {
    data: Vec<KeyData>,
    /// `None` for a client that has not run. A crash may look like that, or like a whole run.
    results: Vec<Option<Reply>>,
}

struct Observer(Box<Engine>);

impl Redis for Observer {
    fn call(&mut self, argv: &[&[u8]], _: u32) -> Option<(Reply, u64)> {
        Some((self.0.call_as(OBSERVER, argv), 0))
    }
}

impl Invariant {
    pub fn new(form: &Form, words: (Argv, Argv), world: &mut World) -> Result<Self, Refusal> {
        let field = super::invariant("");
        let text = editor::tidy(&field, form.raw(&field))?;
        if text.trim().is_empty() {
            let mut outcomes = Vec::new();
            in_every_order(world, &world.start.clone(), &vec![None; world.clients.len()], &mut outcomes)?;
            return Ok(Self::Serial(outcomes));
        }
        // A bare expression will do.
        let body = Some(format!("return {text}"))
            .filter(|body| editor::compile(&field, body).is_ok())
            .unwrap_or(text);
        editor::compile(&field, &body)?;
        let counted = "local function judge(...) return {select('#', ...), ... and 1 or 0} end";
        let source =
            format!("{counted} local results, crashed = ... return judge((function() {body}\nend)())");
        Ok(Self::Predicate(editor::compile(&field, &source)?, words))
    }

    pub fn holds(&self, results: Vec<Reply>, state: State) -> Result<bool, Refusal> {
        let (script, (keys, arguments)) = match self {
            Self::Predicate(script, words) => (script, words),
            Self::Serial(outcomes) => {
                let data = state.engine.database(0).snapshot();
                let agrees = |(client, result): (usize, &Option<Reply>)| {
                    state.crashed == Some(client) || result.as_ref() == Some(&results[client])
                };
                return Ok(outcomes
                    .iter()
                    .any(|outcome| outcome.data == data && outcome.results.iter().enumerate().all(agrees)));
            }
        };
        let [keys, arguments] =
            [keys, arguments].map(|words| words.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let values =
            [Reply::Array(results), state.crashed.map_or(Reply::Nil, |client| Reply::count(client + 1))];
        let mut random = Random::new(1);
        let mut fuel = RUN_FUEL;
        let launch = Launch {
            keys: &keys,
            arguments: &arguments,
            values: &values,
            random: &mut random,
            fuel: &mut fuel,
            trace: Tracer::OFF,
        };
        let refuse = |why| Err(super::invariant("").refuse(why));
        match script.run(launch, &mut Observer(state.engine)).unwrap_or(Reply::Nil) {
            Reply::Error(error) => refuse(phrase!("refusal.redis", error)),
            reply if reply.items().first() == Some(&Reply::Int(0)) => refuse(phrase!("refusal.no_verdict")),
            reply => Ok(reply.items().get(1) == Some(&Reply::Int(1))),
        }
    }
}

fn in_every_order(
    world: &mut World,
    state: &State,
    results: &[Option<Reply>],
    found: &mut Vec<Outcome>,
) -> Result<(), Refusal> {
    found.push(Outcome { data: state.engine.database(0).snapshot(), results: results.to_vec() });
    for client in (0..results.len()).filter(|client| results[*client].is_none()) {
        let mut state = state.clone();
        let mut results = results.to_vec();
        while world.can_go(&state, client) {
            world.call(&mut state, client)?;
        }
        results[client] = Some(world.results(&state).swap_remove(client));
        in_every_order(world, &state, &results, found)?;
    }
    Ok(())
}
