//! An engine with clients that speak to it in bytes.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;

use super::commands::prefetch;
use super::resp::{self, Reader};
use super::{Engine, Error, Recorder, Reply};
use crate::trace::ClientId;

/// As in Redis, a subscriber that lets so much pile up unread is dropped.
const MAX_UNREAD_BYTES: usize = 32 << 20;

#[derive(Default)]
struct Connection {
    reader: Reader,
    output: Vec<u8>,
    /// What arrives meanwhile is kept, and run once the wait is over.
    is_waiting: bool,
}

pub struct Server {
    engine: Engine,
    connections: BTreeMap<ClientId, Connection>,
    newest: ClientId,
    /// What has been pushed to the first client, which has no connection, and its size on the wire.
    unread: Vec<Reply>,
    unread_bytes: usize,
}

impl Server {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            connections: BTreeMap::new(),
            newest: ClientId::FIRST,
            unread: Vec::new(),
            unread_bytes: 0,
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Works on the engine directly, then serves the clients that this has woken.
    pub fn with_engine<R>(&mut self, work: impl FnOnce(&mut Engine) -> R) -> R {
        let result = work(&mut self.engine);
        self.serve(None);
        result
    }

    pub fn open(&mut self) -> ClientId {
        self.newest.0 += 1;
        self.engine.connect(self.newest);
        self.connections.insert(self.newest, Connection::default());
        self.newest
    }

    /// Takes bytes in any chunking. After QUIT or a protocol error they are dropped, as Redis would have hung up.
    pub fn write(&mut self, client: ClientId, bytes: &[u8]) {
        if is_connected(&self.engine, client)
            && let Some(connection) = self.connections.get_mut(&client)
        {
            connection.reader.feed(bytes);
            self.serve(Some(client));
        }
    }

    /// The replies that are ready.
    pub fn read(&mut self, client: ClientId) -> Vec<u8> {
        match self.connections.get_mut(&client) {
            Some(connection) => std::mem::take(&mut connection.output),
            None => Vec::new(),
        }
    }

    /// The messages for the first client since the last call.
    pub fn take_messages(&mut self) -> Vec<Reply> {
        self.unread_bytes = 0;
        std::mem::take(&mut self.unread)
    }

    /// False once it has quit, broken the protocol, been killed or read too slowly.
    pub fn is_open(&self, client: ClientId) -> bool {
        is_connected(&self.engine, client)
    }

    pub fn close(&mut self, client: ClientId) {
        self.connections.remove(&client);
        self.engine.hang_up(client);
    }

    /// Runs all of one client's requests, then those of each client that stopped waiting.
    fn serve(&mut self, first: Option<ClientId>) {
        let mut turns = VecDeque::from_iter(first);
        loop {
            for (client, reply) in self.engine.take_woken() {
                if let Some(connection) = self.connections.get_mut(&client) {
                    resp::encode(&reply, &mut connection.output);
                    connection.is_waiting = false;
                    turns.push_back(client);
                }
            }
            self.deliver();
            let Some(client) = turns.pop_front() else { return };
            while self.run_requests(client) {
                self.deliver();
            }
        }
    }

    /// Hands out what has been pushed.
    fn deliver(&mut self) {
        for (client, frame) in self.engine.take_pushed() {
            let unread_bytes = if let Some(connection) = self.connections.get_mut(&client) {
                resp::encode(&frame, &mut connection.output);
                connection.output.len()
            } else {
                let mut bytes = Vec::new();
                resp::encode(&frame, &mut bytes);
                self.unread.push(frame);
                self.unread_bytes += bytes.len();
                self.unread_bytes
            };
            if unread_bytes > MAX_UNREAD_BYTES {
                self.engine.hang_up(client);
            }
        }
    }

    /// Returns whether it has paused for something pushed, which must go out before the next reply.
    fn run_requests(&mut self, client: ClientId) -> bool {
        let engine = &mut self.engine;
        let Some(Connection { reader, output, is_waiting }) = self.connections.get_mut(&client) else {
            return false;
        };
        if *is_waiting || !is_connected(engine, client) {
            return false;
        }
        let recorder = Recorder::off();
        let mut served = 0;
        let outcome = reader.read(|argv, pipeline| {
            if served % prefetch::BATCH == 0 {
                prefetch::prefetch(engine.database(engine.selected(client)), argv, pipeline);
            }
            served += 1;
            match engine.request(client, argv, true, &recorder) {
                Some(reply) => resp::encode(&reply, output),
                None => *is_waiting = true,
            }
            if *is_waiting || !is_connected(engine, client) || !engine.clients.pushed.is_empty() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if let Err(problem) = outcome {
            engine.hang_up(client);
            resp::encode(&Error::Other(format!("Protocol error: {problem}")).into(), output);
        }
        !engine.clients.pushed.is_empty()
    }
}

/// A client that has quit keeps its connection until its last replies are read.
fn is_connected(engine: &Engine, client: ClientId) -> bool {
    engine.clients().get(client).is_some()
}
