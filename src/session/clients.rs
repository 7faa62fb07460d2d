//! The console's tabs, each a client of the one engine.

use super::{ClientTab, Session};
use crate::console::{Advice, Statement};
use crate::engine::{Engine, Millis};
use crate::journal::{Entry, Input};
use crate::labs::Refusal;
use crate::trace::ClientId;
use crate::words::phrase;

pub const MAX_CLIENTS: usize = 8;

impl Session {
    /// A new tab's number has not been used before, as with CLIENT ID.
    pub(super) fn add_client(&mut self) -> Result<(), Refusal> {
        if self.tabs.len() == MAX_CLIENTS {
            return Err(phrase!("refusal.clients", most = MAX_CLIENTS));
        }
        self.newest_client.0 += 1;
        self.tabs.push(self.newest_client);
        self.timeline.client = self.newest_client;
        Ok(())
    }

    /// For a client that saved work names.
    pub(super) fn adopt_client(&mut self, client: ClientId) -> Result<(), Refusal> {
        if !self.tabs.contains(&client) {
            // A tab that was closed before it sent anything has left no trace.
            let clients = self.timeline.journal.head().clients();
            self.tabs.retain(|tab| clients.get(*tab).is_some());
            let newest = std::mem::replace(&mut self.newest_client, ClientId(client.0 - 1));
            self.add_client()?;
            self.newest_client = newest.max(client);
        }
        self.timeline.client = client;
        Ok(())
    }

    /// Closing the only tab opens another, which is the way out of a wait with no timeout.
    pub(super) fn close_client(&mut self, client: ClientId) -> Result<(), Refusal> {
        let active = std::mem::replace(&mut self.timeline.client, client);
        if self.timeline.journal.head().clients().get(client).is_some() {
            self.timeline.show(Input::HangUp);
        }
        self.tabs.retain(|tab| *tab != client);
        let Some(first) = self.tabs.first() else { return self.add_client() };
        self.timeline.client = if active == client { *first } else { active };
        Ok(())
    }

    /// A client that waits can send nothing, so its line goes to one that is free.
    pub(super) fn run_statement(
        &mut self,
        Statement { line, argv, mut notes, .. }: Statement,
    ) -> Result<(), Refusal> {
        self.check_room()?;
        let (clients, now, active) =
            (self.timeline.journal.head().clients(), self.timeline.now, self.timeline.client);
        let waits = |id| {
            clients
                .get(id)
                .and_then(|client| client.wait.as_ref())
                .is_some_and(|wait| wait.deadline.is_none_or(|at| at > now))
        };
        if waits(active) {
            let is_free = |id: &&ClientId| {
                !waits(**id) && clients.get(**id).is_none_or(|client| client.transaction.is_none())
            };
            match self.tabs.iter().find(is_free) {
                Some(free) => self.timeline.client = *free,
                None => self.add_client().or(Err(phrase!("refusal.all_waiting", line)))?,
            }
            notes.push(phrase!("note.other_client", waiting = active.0, client = self.timeline.client.0));
        }
        let (index, before) = (self.timeline.journal.entries().len(), self.timeline.journal.head().clone());
        self.timeline.show(argv.map_or_else(Input::Unreadable, Input::Command));
        let advice = match &self.timeline.journal.entries()[index] {
            Entry { input: Input::Command(argv), client, reply, .. } => {
                self.advisor.advise([&before, self.timeline.journal.head()], *client, argv, reply.as_ref())
            }
            _ => Vec::new(),
        };
        self.console.annotate(
            index,
            notes.into_iter().map(|why| Advice { why, repair: None }).chain(advice).collect(),
        );
        Ok(())
    }

    pub(super) fn client_tabs(&self, engine: &Engine, now: Millis) -> Vec<ClientTab> {
        let tab = |&id: &ClientId| {
            let client = engine.clients().get(id).cloned().unwrap_or_default();
            let state = match (&client.wait, &client.transaction) {
                (Some(wait), _) => Some(wait.deadline.map_or(phrase!("tab.waiting"), |at| {
                    phrase!("tab.waiting_for", seconds = super::screen::seconds_until(at, now))
                })),
                (_, Some(transaction)) => Some(phrase!("tab.multi", count = transaction.queue.len())),
                _ if !client.watched.is_empty() => Some(phrase!("tab.watching")),
                _ => (client.database > 0).then(|| phrase!("badge.database", database = client.database)),
            };
            ClientTab {
                id,
                state: state.map(|state| self.say(&state)),
                is_active: id == self.timeline.client,
            }
        };
        self.tabs.iter().map(tab).collect()
    }
}
