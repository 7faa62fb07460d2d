//! From a client's request to its reply: checks, queueing, running, waiting and being woken.

use smallvec::SmallVec;

use super::commands::{self, Args, Command, Flag, Group, Keys, stream_read};
use super::context::{Context, Via};
use super::effort::Sizes;
use super::eviction::Measure;
use super::notifications::Class;
use super::{Engine, Error, Protocol, Recorder, Reply, cluster};
use crate::trace::{ClientDid, ClientId, Kind, Label};

impl Engine {
    /// One command of the first client. A blocking command answers as if its time had run out.
    pub fn call(&mut self, argv: &[impl AsRef<[u8]>]) -> Reply {
        self.call_recorded(argv, &Recorder::off())
    }

    pub fn call_recorded(&mut self, argv: &[impl AsRef<[u8]>], recorder: &Recorder) -> Reply {
        self.request(ClientId::FIRST, &slices(argv), false, recorder).unwrap_or(Reply::NilArray)
    }

    /// [`Self::call`] for any client.
    pub fn call_as(&mut self, client: ClientId, argv: &[impl AsRef<[u8]>]) -> Reply {
        self.request(client, &slices(argv), false, &Recorder::off()).unwrap_or(Reply::NilArray)
    }

    /// `None` if the client now waits; its reply will come from [`Self::take_woken`].
    /// It must send nothing more until then.
    pub fn send(
        &mut self,
        client: ClientId,
        argv: &[impl AsRef<[u8]>],
        recorder: &Recorder,
    ) -> Option<Reply> {
        self.request(client, &slices(argv), true, recorder)
    }

    /// The replies to clients that have stopped waiting, in the order in which they did.
    pub fn take_woken(&mut self) -> Vec<(ClientId, Reply)> {
        std::mem::take(&mut self.clients.woken)
    }

    pub(super) fn request(
        &mut self,
        client: ClientId,
        argv: Args,
        may_block: bool,
        recorder: &Recorder,
    ) -> Option<Reply> {
        let mut cx = Context::new(self, client, recorder);
        cx.may_block = may_block;
        let reply = cx.respond(argv);
        cx.engine.work += cx.effort.total();
        if cx.is_last_request {
            self.hang_up(client);
        }
        if !self.clients.ready.is_empty() {
            self.serve_waiting(recorder);
        }
        reply
    }

    /// Runs the commands of waiting clients again, oldest first, for as long as their key has something.
    pub(super) fn serve_waiting(&mut self, recorder: &Recorder) {
        while let Some((database, key)) = self.clients.ready.pop_front() {
            for client in self.clients.waiting_for(database, &key).to_vec() {
                let slot = self.database(database).get(&key).filter(|slot| !slot.is_overdue(self.now));
                let kind = slot.map(|slot| slot.value.kind());
                let wants_it = self
                    .clients
                    .get(client)
                    .and_then(|client| client.wait.as_ref())
                    .is_some_and(|wait| Some(wait.kind) == kind || stream_read::reads_group(&wait.argv));
                if wants_it
                    && let Some(wait) = self.clients.unblock(client)
                    && let Some(command) = commands::find(&wait.argv)
                {
                    let mut cx = Context::new(self, client, recorder);
                    if wait.kind == Kind::Stream && stream_read::waits_on(&mut cx, &slices(&wait.argv)) {
                        self.clients.block(client, wait);
                        continue;
                    }
                    cx.via = Via::Waking;
                    cx.tell(|| ClientDid::Wake { key: Label::new(&key) });
                    // It was counted when it blocked.
                    let calls = &mut cx.engine.statistics.of(command).run;
                    *calls = calls.saturating_sub(1);
                    let reply = cx.run(command, &slices(&wait.argv));
                    self.clients.woken.push((client, reply));
                }
            }
        }
    }
}

pub(super) fn slices(argv: &[impl AsRef<[u8]>]) -> SmallVec<[&[u8]; 8]> {
    argv.iter().map(AsRef::as_ref).collect()
}

impl Context<'_> {
    fn respond(&mut self, argv: Args) -> Option<Reply> {
        let Some(command) = commands::find(argv) else {
            return Some(self.refuse(None, commands::unknown(argv)));
        };
        let now = self.engine.now;
        let client = self.client_mut();
        client.active_at = now;
        client.last_command = command.name;
        let objection = client.objection_to(command);
        let is_queued = client.transaction.is_some() && command.is_queued;

        if let Some(error) = self.check(command, argv).err().or(objection) {
            return Some(self.refuse(Some(command), error));
        }
        if let Err(error) = self.check_memory(command) {
            return Some(self.refuse(Some(command), error));
        }
        if is_queued && let Some(transaction) = &mut self.client_mut().transaction {
            transaction.queue.push_back_mut(argv.iter().map(|arg| arg.to_vec()).collect());
            let count = transaction.queue.len() as u32;
            self.tell(|| ClientDid::Queue { count });
            return Some(Reply::Status("QUEUED".into()));
        }
        let reply = self.run(command, argv);
        let Some(mut wait) = self.wait.take() else { return Some(reply) };
        if wait.argv.is_empty() {
            wait.argv = argv.iter().map(|arg| arg.to_vec()).collect();
        }
        if self.protocol == Protocol::Resp3 {
            commands::resp3::unite_nils(&mut wait.on_timeout);
        }
        self.tell(|| ClientDid::Block {
            key: wait.keys.first().map(|key| Label::new(key)),
            millis: wait.deadline.map(|deadline| deadline - now),
            ahead: wait
                .keys
                .first()
                .map_or(0, |key| self.engine.clients.waiting_for(self.database, key).len() as u32),
        });
        self.engine.clients.block(self.client, wait);
        None
    }

    fn check(&self, command: &'static Command, argv: Args) -> Result<(), Error> {
        if !command.takes(argv.len()) {
            return Err(Error::Arity(command.name));
        }
        if self.engine.is_cluster {
            self.check_slots(command.keys.of(argv).unwrap_or_default().into_iter())
        } else {
            Ok(())
        }
    }

    /// In a cluster, all keys of a command or a transaction must be in one slot.
    pub(super) fn check_slots<'k>(&self, keys: impl Iterator<Item = &'k [u8]>) -> Result<(), Error> {
        if !self.engine.is_cluster {
            return Ok(());
        }
        let mut slots = keys.map(cluster::slot);
        if let Some(first) = slots.next()
            && slots.any(|slot| slot != first)
        {
            return Err(Error::Coded("CROSSSLOT Keys in request don't hash to the same slot"));
        }
        Ok(())
    }

    /// For a request that is turned away before it runs, which dooms an open transaction.
    fn refuse(&mut self, command: Option<&'static Command>, error: Error) -> Reply {
        let mut reply = Reply::from(error);
        if let Some(transaction) = &mut self.client_mut().transaction {
            transaction.is_doomed = true;
        }
        if let (Some("EXEC"), Reply::Error(why)) = (command.map(|command| command.name), &mut reply) {
            *why = format!("EXECABORT Transaction discarded because of: {}", why.trim_start_matches("ERR "));
            self.client_mut().transaction = None;
            self.engine.clients.unwatch(self.client);
        }
        if let Some(command) = command {
            self.engine.statistics.of(command).rejected += 1;
        }
        self.engine.statistics.note(&reply);
        reply
    }

    /// Runs a command that has passed the checks.
    pub(super) fn run(&mut self, command: &'static Command, argv: Args) -> Reply {
        self.expire_keys_of(command, argv);
        self.note_use(command, argv);
        self.command = command.name;
        self.is_read_only = command.has(Flag::ReadOnly);
        self.replaced = None;
        self.notifies = command.notifies;
        if self.may_notify() {
            self.notify_misses_of(command, argv);
        }
        // A script is shown to monitors before the commands that it sends.
        let is_shown_first = command.has(Flag::SkipMonitor);
        if is_shown_first {
            self.show_to_monitors(command, argv);
        }
        let elements_before = self.elements_so_far();
        let reply = self.run_within_bounds(command, argv).unwrap_or_else(|error| match error {
            Error::AboutCommand(text) => {
                Error::Other(text.replace("{}", &String::from_utf8_lossy(argv[command.words() - 1]))).into()
            }
            error => error.into(),
        });
        // An empty result has left no key in the place of the old one.
        if let Some((key, _)) = self.replaced.take() {
            self.notify(Class::Generic, "del", &key);
        }
        self.log_if_slow(command, argv, self.elements_so_far().saturating_sub(elements_before));
        if !is_shown_first {
            self.show_to_monitors(command, argv);
        }
        self.settle(command.name);
        let calls = self.engine.statistics.of(command);
        calls.run = calls.run.wrapping_add(1);
        calls.failed += u32::from(matches!(reply, Reply::Error(_)));
        self.engine.statistics.note(&reply);
        match self.protocol {
            Protocol::Resp2 => reply,
            Protocol::Resp3 => command.in_resp3(argv, reply),
        }
    }

    /// A command is refused before it runs, or after if it has changed nothing.
    fn run_within_bounds(&mut self, command: &'static Command, argv: Args) -> Result<Reply, Error> {
        if command.cost.walks_keys() {
            self.effort.spend(Sizes::of(command, argv, self.keyspace()).walk())?;
        } else {
            self.effort.check()?;
        }
        let reply = (command.handler)(self, &argv[command.words()..])?;
        if matches!(reply, Reply::Bulk(_) | Reply::Array(_) | Reply::Typed(..)) && command.name != "EXEC" {
            self.effort.count(&reply);
            if command.group != Group::Scripting && !command.has(Flag::Write) {
                self.effort.check()?;
            }
        }
        Ok(reply)
    }

    /// For eviction and OBJECT IDLETIME, and for INFO's hits and misses.
    fn note_use(&mut self, command: &Command, argv: Args) {
        match command.keys {
            Keys::Range(1, 1, _) => self.note_use_of(argv[1], command),
            keys => {
                for key in keys.of(argv).unwrap_or_default() {
                    self.note_use_of(key, command);
                }
            }
        }
    }

    fn note_use_of(&mut self, key: &[u8], command: &Command) {
        let used_at = self.keyspace().get(key).map(|slot| slot.used_at);
        let reads = u64::from(command.has(Flag::ReadOnly));
        let Some(used_at) = used_at else {
            self.engine.statistics.misses += reads;
            return;
        };
        self.engine.statistics.hits += reads;

        // A script's keys are counted as it uses them.
        let counts_later = command.runs_script() && self.engine.policy().measure == Measure::Frequency;
        if command.resets_idle_time && !counts_later {
            self.touch(key, used_at);
        }
    }
}
