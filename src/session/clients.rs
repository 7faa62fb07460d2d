//! The console's tabs, each a client of the one engine.

use super::keys::seconds_until;
use super::work::Work;
use super::{ClientTab, Session};
use crate::console::{MAX_CLIENTS, Statement};
use crate::journal::Input;
use crate::labs::Refusal;
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};

pub(super) struct Tabs {
    open: Vec<ClientId>,
    /// A new tab's number has not been used before, as with CLIENT ID.
    newest: ClientId,
}

impl Default for Tabs {
    fn default() -> Self {
        Self { open: vec![ClientId::FIRST], newest: ClientId::FIRST }
    }
}

impl Work {
    pub fn add_client(&mut self) -> Result<(), Refusal> {
        self.open_tab(ClientId(self.tabs.newest.0 + 1))
    }

    fn open_tab(&mut self, client: ClientId) -> Result<(), Refusal> {
        if self.tabs.open.len() == MAX_CLIENTS {
            return Err(phrase!("refusal.clients", most = MAX_CLIENTS));
        }
        self.tabs.open.push(client);
        self.tabs.newest = self.tabs.newest.max(client);
        self.timeline.client = client;
        Ok(())
    }

    pub fn pick_client(&mut self, client: ClientId) {
        if self.tabs.open.contains(&client) {
            self.timeline.client = client;
        }
    }

    /// For a client that saved work names.
    pub fn adopt_client(&mut self, client: ClientId) -> Result<(), Refusal> {
        if self.tabs.open.contains(&client) {
            self.timeline.client = client;
            return Ok(());
        }
        // A tab that was closed before it sent anything has left no trace.
        let connected = self.timeline.journal.head().clients();
        self.tabs.open.retain(|tab| connected.get(*tab).is_some());
        self.open_tab(client)
    }

    /// Closing the only tab opens another, which is the way out of a wait with no timeout.
    pub fn close_client(&mut self, client: ClientId) -> Result<(), Refusal> {
        let active = self.timeline.client;
        if self.timeline.journal.head().clients().get(client).is_some() {
            self.timeline.client = client;
            self.add(Input::HangUp);
        }
        self.tabs.open.retain(|tab| *tab != client);
        let Some(first) = self.tabs.open.first() else { return self.add_client() };
        self.timeline.client = if active == client { *first } else { active };
        Ok(())
    }

    /// A client that waits can send nothing, so its line goes to one that is free. So does a line that a
    /// subscriber may not send, unless it names its client. The note says so.
    pub fn switch_to_free_client(&mut self, statement: &Statement) -> Result<Option<Phrase>, Refusal> {
        let active = self.timeline.client;
        let engine = self.timeline.journal.head();
        let only_listens =
            |id| statement.argv.as_ref().is_ok_and(|argv| engine.is_too_busy_listening(id, argv));
        let is_waiting = self.is_waiting(active);
        if !is_waiting && (statement.client.is_some() || !only_listens(active)) {
            return Ok(None);
        }
        let is_free = |id| !self.is_waiting(id) && !self.is_in_transaction(id) && !only_listens(id);
        match self.tabs.open.iter().find(|tab| is_free(**tab)) {
            Some(free) => self.timeline.client = *free,
            None => self.add_client().map_err(|_| phrase!("refusal.all_waiting", line = statement.line))?,
        }
        let client = self.timeline.client.0;
        Ok(Some(if is_waiting {
            phrase!("note.other_client", waiting = active.0, client)
        } else {
            phrase!("note.listening_client", listening = active.0, client)
        }))
    }

    fn is_waiting(&self, id: ClientId) -> bool {
        let Some(client) = self.timeline.journal.head().clients().get(id) else { return false };
        let Some(wait) = &client.wait else { return false };
        wait.deadline.is_none_or(|deadline| deadline > self.timeline.now)
    }

    fn is_in_transaction(&self, id: ClientId) -> bool {
        self.timeline.journal.head().clients().get(id).is_some_and(|client| client.transaction.is_some())
    }

    /// What a tab says beside its number. Nothing if the client is idle.
    fn client_state(&self, id: ClientId) -> Option<Phrase> {
        let client = self.timeline.journal.head().clients().get(id)?;
        if let Some(wait) = &client.wait {
            Some(match wait.deadline {
                Some(deadline) => {
                    phrase!("tab.waiting_for", seconds = seconds_until(deadline, self.timeline.now))
                }
                None => phrase!("tab.waiting"),
            })
        } else if let Some(transaction) = &client.transaction {
            Some(phrase!("tab.multi", count = transaction.queue.len()))
        } else if client.is_subscribed() {
            Some(phrase!("clients.subscribed"))
        } else if client.is_monitor {
            Some(phrase!("clients.monitoring"))
        } else if !client.watched.is_empty() {
            Some(phrase!("tab.watching"))
        } else if client.database > 0 {
            Some(phrase!("badge.database", database = client.database))
        } else {
            None
        }
    }
}

impl Session {
    /// The tabs take the next command, so they are as that will find them, whichever step is on show.
    pub(super) fn client_tabs(&self) -> Vec<ClientTab> {
        let tab = |&id: &ClientId| ClientTab {
            id,
            state: self.work.client_state(id).map(|state| self.say(&state)),
            is_active: id == self.work.timeline.client,
        };
        self.work.tabs.open.iter().map(tab).collect()
    }
}
