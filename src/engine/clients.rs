//! What the engine keeps for each client, and who watches or waits for which key.

use std::collections::{BTreeMap, VecDeque};

use rpds::{RedBlackTreeMap, Vector};

use super::{Argv, Millis, Protocol, Reply};
use crate::structures::Bytes;
use crate::trace::{ClientDid, ClientEvent, ClientId, Kind, Label, Topic, Tracer};

/// A database's number, and a key in it.
pub type Address = (u8, Bytes);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Client {
    pub database: u8,
    pub protocol: Protocol,
    pub transaction: Option<Transaction>,
    pub watched: Vector<Address>,
    /// The first watched key that has changed.
    pub spoiled_by: Option<Address>,
    pub wait: Option<Wait>,
    /// How many it has of each [`Topic`].
    pub subscriptions: [u32; Topic::ALL.len()],
    pub is_monitor: bool,
    pub(super) name: Bytes,
    pub(super) library_name: Bytes,
    pub(super) library_version: Bytes,
    pub(super) connected_at: Millis,
    pub(super) active_at: Millis,
    pub(super) last_command: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transaction {
    pub queue: Vector<Argv>,
    /// A command was refused, so EXEC will run none.
    pub is_doomed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    /// It is run again when one of the keys holds a value of this kind.
    pub argv: Argv,
    pub keys: Vec<Bytes>,
    pub kind: Kind,
    pub deadline: Option<Millis>,
    pub(super) on_timeout: Reply,
}

#[derive(Clone, Default)]
pub struct Clients {
    pub(super) all: BTreeMap<ClientId, Client>,
    watchers: Queues,
    /// In order of arrival, which is the order of service.
    waiters: Queues,
    /// Keys that someone waits for and that have got a value during this command.
    pub(super) ready: VecDeque<Address>,
    /// Replies to commands that had blocked, until they are collected.
    pub(super) woken: Vec<(ClientId, Reply)>,
    /// By a [`Topic`], in the place of a database's number, and its name.
    pub(super) subscribers: Queues,
    pub(super) monitors: Vec<ClientId>,
    /// What clients get without asking, until it is collected.
    pub(super) pushed: Vec<(ClientId, Reply)>,
}

/// The clients at each key, in order of arrival. A key without any has no entry.
#[derive(Clone, Default)]
pub(super) struct Queues(pub(super) RedBlackTreeMap<Address, Vec<ClientId>>);

impl Queues {
    pub(super) fn at(&self, address: &Address) -> &[ClientId] {
        self.0.get(address).map_or(&[], Vec::as_slice)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the client is new there.
    pub(super) fn join(&mut self, address: &Address, id: ClientId) -> bool {
        match self.0.get_mut(address) {
            Some(queue) if queue.contains(&id) => return false,
            Some(queue) => queue.push(id),
            None => self.0.insert_mut(address.clone(), vec![id]),
        }
        true
    }

    pub(super) fn leave(&mut self, address: &Address, id: ClientId) {
        let Some(queue) = self.0.get_mut(address) else { return };
        queue.retain(|other| *other != id);
        if queue.is_empty() {
            self.0.remove_mut(address);
        }
    }
}

impl Clients {
    pub fn get(&self, id: ClientId) -> Option<&Client> {
        self.all.get(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (ClientId, &Client)> {
        self.all.iter().map(|(id, client)| (*id, client))
    }

    /// Those that wait for the key, the next to be served first.
    pub fn waiting_for(&self, database: u8, key: &[u8]) -> &[ClientId] {
        self.waiters.at(&(database, key.into()))
    }

    pub(super) fn awaited(&self) -> impl Iterator<Item = &Address> {
        self.waiters.0.keys()
    }

    pub(super) fn watched(&self) -> impl Iterator<Item = &Address> {
        self.watchers.0.keys()
    }

    /// A client is there from its first use.
    pub(super) fn enter(&mut self, id: ClientId, now: Millis) -> &mut Client {
        self.all.entry(id).or_insert_with(|| Client {
            connected_at: now,
            active_at: now,
            ..Client::default()
        })
    }

    pub(super) fn remove(&mut self, id: ClientId) {
        self.unwatch(id);
        self.unblock(id);
        self.stop_listening(id);
        self.all.remove(&id);
    }

    pub(super) fn watch(&mut self, id: ClientId, address: Address) {
        let Some(client) = self.all.get_mut(&id) else { return };
        if self.watchers.join(&address, id) {
            client.watched.push_back_mut(address);
        }
    }

    /// Whether a key that it watched has changed.
    pub(super) fn unwatch(&mut self, id: ClientId) -> bool {
        let Some(client) = self.all.get_mut(&id) else { return false };
        for address in &std::mem::take(&mut client.watched) {
            self.watchers.leave(address, id);
        }
        client.spoiled_by.take().is_some()
    }

    pub(super) fn key_changed(&mut self, database: u8, key: &[u8], trace: Tracer) {
        if self.watchers.is_empty() {
            return;
        }
        let address = (database, key.into());
        for &id in self.watchers.at(&address) {
            if let Some(client) = self.all.get_mut(&id)
                && client.spoiled_by.is_none()
            {
                client.spoiled_by = Some(address.clone());
                trace.look(|| ClientEvent { client: id, did: ClientDid::Spoil { key: Label::new(key) } });
            }
        }
    }

    pub(super) fn key_appeared(&mut self, database: u8, key: &[u8]) {
        if !self.waiters.is_empty() && !self.waiting_for(database, key).is_empty() {
            self.ready.push_back((database, key.into()));
        }
    }

    pub(super) fn block(&mut self, id: ClientId, wait: Wait) {
        let Some(client) = self.all.get_mut(&id) else { return };
        for key in &wait.keys {
            self.waiters.join(&(client.database, key.clone()), id);
        }
        client.wait = Some(wait);
    }

    pub(super) fn unblock(&mut self, id: ClientId) -> Option<Wait> {
        let client = self.all.get_mut(&id)?;
        let wait = client.wait.take()?;
        for key in &wait.keys {
            self.waiters.leave(&(client.database, key.clone()), id);
        }
        Some(wait)
    }

    pub(super) fn next_timeout(&self) -> Option<(Millis, ClientId)> {
        self.iter().filter_map(|(id, client)| Some((client.wait.as_ref()?.deadline?, id))).min()
    }
}
