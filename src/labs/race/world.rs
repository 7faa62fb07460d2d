//! The clients and the data, and what one turn does to them.

use std::rc::Rc;

use super::client::{Client, History, Next};
use super::invariant::Invariant;
use super::presets::{Story, story};
use super::{Form, MODE, Refusal, SEED, VERSION, client_count, editor};
use crate::console;
use crate::engine::{Argv, Engine, Recorder, Reply};
use crate::labs::timeline::LAB_START;
use crate::reports::race::Choice;
use crate::trace::ClientId;
use crate::words::phrase;

pub const MAX_CLIENTS: usize = 4;
const MAX_SETUP_COMMANDS: usize = 200;
/// Every state is hashed, so the data must be small.
const MAX_ELEMENTS: u32 = 2000;
/// It is none of the racing clients.
pub const OBSERVER: ClientId = ClientId(MAX_CLIENTS as u32 + 1);

#[derive(Clone)]
pub struct State {
    /// Boxed, since a search moves it at every turn.
    pub engine: Box<Engine>,
    pub histories: [History; MAX_CLIENTS],
    pub crashed: Option<usize>,
}

pub struct World {
    pub seed: u32,
    pub source: Rc<str>,
    pub setup: Vec<Argv>,
    pub start: State,
    pub is_atomic: bool,
    pub may_crash: bool,
    pub invariant: Invariant,
    /// `None` for the reader's own code.
    pub story: Option<Story>,
    pub clients: Vec<Client>,
}

impl Choice {
    pub fn id(self) -> ClientId {
        ClientId(self.client as u32 + 1)
    }
}

impl World {
    pub fn new(form: &Form) -> Result<Self, Refusal> {
        let field = if form.choice(&VERSION) == "repaired" { super::repair("") } else { editor::program("") };
        let seed = form.whole(&SEED)?;
        let is_atomic = form.choice(&MODE) == "eval";
        let source = editor::tidy(&field, form.raw(&field))?;
        let mut program = editor::compile(&field, &source)?;
        if is_atomic {
            // The client's one call is the EVAL.
            program = editor::compile(&field, "return redis.pcall(unpack(ARGV))")?;
        }
        let words = |number: usize| {
            let own =
                |field| editor::words(&field, &form.raw(&field).replace("{client}", &number.to_string()));
            Ok::<_, Refusal>((own(editor::keys(""))?, own(editor::arguments(""))?))
        };
        let program = Rc::new(program);
        let mut clients = Vec::new();
        for number in 1..=client_count(form) {
            let (keys, arguments) = words(number)?;
            let (keys, arguments) = if is_atomic {
                (Vec::new(), editor::eval(&source, keys, arguments))
            } else {
                (keys, arguments)
            };
            clients.push(Client::new(
                Rc::clone(&program),
                keys,
                arguments,
                seed.wrapping_mul(31).wrapping_add(number as u32),
            ));
        }
        let (setup, engine) = set_up(form, seed)?;
        let mut world = Self {
            seed,
            setup,
            is_atomic,
            clients,
            source: source.into(),
            start: State { engine: Box::new(engine), histories: [0; MAX_CLIENTS], crashed: None },
            may_crash: form.choice(&super::crashes("0")) == "1",
            invariant: Invariant::Serial(Vec::new()),
            story: story(form),
        };
        world.invariant = Invariant::new(form, words(1)?, &mut world)?;
        Ok(world)
    }

    /// `None` once it has crashed, and for a client that is not in the race.
    pub fn next(&self, state: &State, client: usize) -> Option<&Next> {
        if state.crashed == Some(client) {
            return None;
        }
        Some(self.clients.get(client)?.next(state.histories[client]))
    }

    pub fn can_go(&self, state: &State, client: usize) -> bool {
        matches!(self.next(state, client), Some(Next::Call { .. }))
    }

    pub fn is_stuck(&self, state: &State) -> bool {
        (0..self.clients.len()).any(|client| matches!(self.next(state, client), Some(Next::Stuck)))
    }

    /// Sends the client's next call, and returns the reply.
    pub fn call(&mut self, state: &mut State, client: usize) -> Result<Reply, Refusal> {
        let Some(Next::Call { argv, line }) = self.next(state, client) else {
            return Err(phrase!("refusal.has_ended", client = client + 1));
        };
        let reply = state.engine.send(Choice { client, crashes: false }.id(), argv, &Recorder::off());
        let reply = reply.ok_or_else(|| phrase!("refusal.blocks", line))?;
        state.histories[client] = self.clients[client].answer(state.histories[client], &reply);
        Ok(reply)
    }

    /// What each client returned, and nil for one that did not.
    pub fn results(&self, state: &State) -> Vec<Reply> {
        let result = |client| {
            if let Some(Next::Return(result)) = self.next(state, client) {
                result.clone()
            } else {
                Reply::Nil
            }
        };
        (0..self.clients.len()).map(result).collect()
    }
}

impl State {
    pub fn crash(&mut self, choice: Choice) {
        self.crashed = Some(choice.client);
        self.engine.hang_up(choice.id());
    }
}

fn set_up(form: &Form, seed: u32) -> Result<(Vec<Argv>, Engine), Refusal> {
    let field = super::setup("");
    let too_large = || {
        field.refuse(phrase!("refusal.large_setup", commands = MAX_SETUP_COMMANDS, elements = MAX_ELEMENTS))
    };
    let statements = console::read(form.raw(&field))
        .ok()
        .filter(|all| all.len() <= MAX_SETUP_COMMANDS)
        .ok_or_else(too_large)?;
    let mut commands = Vec::new();
    let mut engine = Engine::new(seed.into(), LAB_START);
    for statement in statements {
        let argv = statement.argv.map_err(|_| field.refuse(phrase!("refusal.quotes")))?;
        match engine.send(OBSERVER, &argv, &Recorder::off()) {
            Some(Reply::Error(error)) => {
                return Err(field.refuse(phrase!("refusal.line", line = statement.line, error)));
            }
            None => return Err(field.refuse(phrase!("refusal.blocks", line = statement.line))),
            Some(_) => commands.push(argv),
        }
    }
    let elements: u64 =
        engine.databases().flat_map(|keyspace| keyspace.keys()).map(|key| u64::from(key.len)).sum();
    if elements > MAX_ELEMENTS.into() { Err(too_large()) } else { Ok((commands, engine)) }
}
