//! What a command handler works with: typed, traced access to keys.

use std::rc::Rc;

use super::clients::{Client, Wait};
use super::commands::Notifies;
use super::effort::{ELEMENT_FUEL, Effort};
use super::eviction::Frequency;
use super::keyspace::{Keyspace, Slot, Usage};
use super::notifications::Class;
use super::value::{Collection, Env, Typed, Value};
use super::{Engine, Error, Limits, Millis, Protocol, Recorder};
use crate::structures::Bytes;
use crate::trace::{Cause, ClientDid, ClientEvent, ClientId, Focus, KeyEvent, Kind, Origin, Removal, Tracer};

/// How a command has come to run.
#[derive(Clone, Copy, PartialEq)]
pub enum Via {
    Request,
    Transaction,
    Script,
    /// It had blocked.
    Waking,
}

pub struct Context<'a> {
    pub engine: &'a mut Engine,
    recorder: &'a Recorder,
    pub client: ClientId,
    pub database: u8,
    /// The client's, except in a script, which makes its own choice.
    pub protocol: Protocol,
    /// The running command's name, for error texts.
    pub command: &'static str,
    /// The running command may not write. This tells SORT_RO from SORT, which share a handler.
    pub is_read_only: bool,
    /// Inside a transaction a blocking command answers at once.
    pub may_block: bool,
    /// Memory was over its limit when the request came, and no key could be evicted.
    pub is_out_of_memory: bool,
    /// Set by a command that has no answer yet.
    pub wait: Option<Wait>,
    /// The key that was just deleted to make way for a result, and what it held.
    pub(super) replaced: Option<(Bytes, Kind)>,
    /// The keyspace event for a change by the running command. A handler may pick another.
    pub notifies: Notifies,
    pub(super) is_hushed: bool,
    pub via: Via,
    /// The client has killed itself, and is dropped once it has its reply.
    pub is_last_request: bool,
    /// How many elements the request has added and removed, for the slow log.
    pub elements_changed: u64,
    pub(super) effort: Effort,
}

impl<'a> Context<'a> {
    pub fn new(engine: &'a mut Engine, client: ClientId, recorder: &'a Recorder) -> Self {
        let known = engine.clients.get(client);
        let (database, protocol) = known.map(|client| (client.database, client.protocol)).unwrap_or_default();
        recorder.set_edition(engine.edition);
        Self {
            engine,
            recorder,
            client,
            database,
            protocol,
            command: "",
            is_read_only: false,
            may_block: false,
            is_out_of_memory: false,
            wait: None,
            replaced: None,
            notifies: Notifies::NOTHING,
            is_hushed: false,
            via: Via::Request,
            is_last_request: false,
            elements_changed: 0,
            effort: Effort::default(),
        }
    }

    pub fn keyspace(&self) -> &Keyspace {
        self.engine.database(self.database)
    }

    pub fn keyspace_mut(&mut self) -> &mut Keyspace {
        &mut self.engine.databases[usize::from(self.database)]
    }

    pub fn in_database<R>(&mut self, database: u8, work: impl FnOnce(&mut Self) -> R) -> R {
        let own = std::mem::replace(&mut self.database, database);
        let result = work(self);
        self.database = own;
        result
    }

    pub fn client_mut(&mut self) -> &mut Client {
        self.engine.clients.enter(self.client, self.engine.now)
    }

    /// Changes the protocol, starting with the reply to the running command.
    pub fn speak(&mut self, protocol: Protocol) {
        self.protocol = protocol;
        self.client_mut().protocol = protocol;
    }

    pub fn tracer(&self, key: &[u8]) -> Tracer<'a> {
        self.recorder.tracer(self.database, key, self.keyspace())
    }

    /// For work that is about several keys, or none.
    pub fn keyless_tracer(&self) -> Tracer<'a> {
        self.recorder.keyless_tracer()
    }

    pub fn tell(&self, did: impl FnOnce() -> ClientDid) {
        self.keyless_tracer().look(|| ClientEvent { client: self.client, did: did() });
    }

    /// Looks a key up, and makes it the one in the picture.
    pub(super) fn slot(&self, key: &[u8]) -> Option<&Slot> {
        self.tracer(key);
        self.keyspace().get(key)
    }

    /// Like [`Self::read`], but it leaves the key out of the recording. The command need not have named it.
    pub fn peek<T: Typed>(&self, key: &[u8]) -> Result<Option<&T>, Error> {
        let slot = self.keyspace().get(key).filter(|slot| !slot.is_overdue(self.engine.now));
        let Some(slot) = slot else { return Ok(None) };
        let value = T::of(&slot.value).ok_or(Error::WrongType)?;
        Ok(Some(value))
    }

    pub fn read<T: Typed>(&self, key: &[u8]) -> Result<Option<(&T, Tracer<'a>)>, Error> {
        let trace = self.tracer(key);
        Ok(self.peek(key)?.map(|value| (value, trace)))
    }

    /// The length of a key of this type; 0 if there is none.
    pub fn length<T: Typed>(&self, key: &[u8]) -> Result<u32, Error> {
        let Some((value, trace)) = self.read::<T>(key)? else { return Ok(0) };
        trace.look(|| KeyEvent::Length { len: value.len() });
        Ok(value.len())
    }

    /// Runs `work` on the key if it exists, and deletes it if that leaves it empty.
    /// Lookups come here too, since any lookup in a dict may move a bucket.
    pub fn edit<T: Typed, R>(
        &mut self,
        key: &[u8],
        work: impl FnOnce(&mut T, &mut Env) -> R,
    ) -> Result<Option<R>, Error> {
        let trace = self.tracer(key);
        let Engine { edition, databases, limits, heights, sampling, now, work: toil, .. } = &mut *self.engine;
        let Some(slot) = databases[usize::from(self.database)].get_mut(key) else { return Ok(None) };
        // A value that is shared has its tables of pages copied.
        if Rc::strong_count(&slot.value) > 1 {
            *toil += u64::from(slot.value.len());
        }
        let kind = slot.value.kind();
        let value = T::of_mut(Rc::make_mut(&mut slot.value)).ok_or(Error::WrongType)?;

        let len_before = value.len();
        let mut env =
            Env { edition: *edition, limits, heights, sampling, now: *now, trace, is_modified: false };
        let result = work(value, &mut env);
        *toil += u64::from(value.len().abs_diff(len_before)) * ELEMENT_FUEL;

        if kind != Kind::Text {
            self.elements_changed += u64::from(value.len().abs_diff(len_before));
        }

        let has_changed = env.is_modified || value.len() != len_before;
        if value.is_spent() {
            self.remove(key, Removal::Emptied);
            self.notify_change(kind, key);
            self.notify(Class::Generic, "del", key);
        } else if has_changed {
            let fields_due = value.fields_due();
            if fields_due != slot.fields_due {
                self.keyspace_mut().set_fields_due(key, fields_due);
            }
            self.note_change(key);
            self.notify_change(kind, key);
        } else if kind == Kind::Stream {
            // Its groups take memory, though a change to them is none to the key.
            self.account_for_size(key);
        }
        Ok(Some(result))
    }

    /// Like [`Self::edit`], but a missing key is first made by `create`.
    pub fn edit_or_create<T: Typed, R: Default>(
        &mut self,
        key: &[u8],
        create: impl FnOnce(&Limits) -> (T, Option<Cause>),
        work: impl FnOnce(&mut T, &mut Env) -> R,
    ) -> Result<R, Error> {
        self.create_if_missing(key, create);
        Ok(self.edit(key, work)?.unwrap_or_default())
    }

    /// `create` gives an empty value, and the reason if that is not in its smallest encoding.
    /// An edit must follow, since no key may stay empty.
    pub fn create_if_missing<T: Typed>(
        &mut self,
        key: &[u8],
        create: impl FnOnce(&Limits) -> (T, Option<Cause>),
    ) {
        if self.keyspace().get(key).is_some() {
            return;
        }
        let (value, cause) = create(&self.engine.limits);
        let value = value.into_value();
        self.tracer(key).change(|| KeyEvent::Create { view: value.view(&Focus::default()), cause });
        self.insert(key, Slot { value: Rc::new(value), used_at: self.engine.now, ..Slot::default() });
    }

    /// Gives a key a whole value, whatever it held. Its deadline stays only if `keeps_deadline`.
    pub fn assign(&mut self, key: &[u8], value: impl Typed, keeps_deadline: bool, trace: Tracer) {
        let value: Value = value.into_value();
        trace.change(|| KeyEvent::Assign { view: value.view(&Focus::default()), origin: Origin::Written });
        let kind = value.kind();
        let mut slot = Slot { value: Rc::new(value), used_at: self.engine.now, ..Slot::default() };
        if let Some(old) = self.keyspace().get(key) {
            slot.frequency = old.frequency;
            if keeps_deadline {
                slot.expires_at = old.expires_at;
                slot.expiry_set_at = old.expiry_set_at;
            }
        }
        self.insert(key, slot);
        self.note_change(key);
        self.notify_change(kind, key);
    }

    /// Gives a key the value and the deadline of another, whatever it held.
    pub(super) fn adopt(&mut self, key: &[u8], mut slot: Slot, origin: Origin) {
        if let Value::Text(text) = &*slot.value
            && text.encoding() == "embstr"
        {
            slot.value = Rc::new(Value::Text(text.clone().under(key)));
        }
        self.tracer(key).change(|| KeyEvent::Assign { view: slot.value.view(&Focus::default()), origin });
        self.recorder.close(self.database, key, &slot.value);
        slot.frequency = Frequency::default();
        self.insert(key, slot);
        self.note_change(key);
    }

    /// Whether the key existed.
    pub fn delete(&mut self, key: &[u8], why: Removal) -> bool {
        let existed = self.remove(key, why);
        match why {
            _ if existed && why.is_expiry() => self.notify(Class::Expired, "expired", key),
            Removal::Evicted if existed => self.notify(Class::Evicted, "evicted", key),
            Removal::Deleted | Removal::Emptied if existed => self.notify(Class::Generic, "del", key),
            _ => {}
        }
        existed
    }

    /// [`Self::delete`] without its keyspace event.
    fn remove(&mut self, key: &[u8], why: Removal) -> bool {
        let trace = self.tracer(key);
        let Some(slot) = self.keyspace_mut().remove(key) else { return false };
        trace.change(|| KeyEvent::Drop { why });
        // A consumer that waits in a group must hear that the group has gone.
        if slot.value.kind() == Kind::Stream {
            self.engine.clients.key_appeared(self.database, key);
        }
        self.replaced = if why == Removal::Replaced { Some((key.into(), slot.value.kind())) } else { None };
        self.engine.statistics.expired_keys += u64::from(why.is_expiry());
        self.engine.statistics.evicted_keys += u64::from(why == Removal::Evicted);
        self.elements_changed += 1;
        self.note_change(key);
        true
    }

    /// Sets or clears the deadline of a key that exists. One that has come already deletes it.
    pub fn expire_at(&mut self, key: &[u8], deadline: Option<Millis>) {
        let now = self.engine.now;
        if deadline.is_some_and(|deadline| deadline <= now) {
            if self.remove(key, Removal::Expired) {
                self.notify(Class::Generic, "del", key);
            }
        } else if self.slot(key).is_some_and(|slot| slot.expires_at.or(deadline).is_some()) {
            self.keyspace_mut().set_key_deadline(key, deadline, now);
            self.tracer(key).look(|| KeyEvent::Expiry { in_millis: deadline.map(|deadline| deadline - now) });
            self.note_change(key);
            self.notify(Class::Generic, if deadline.is_some() { "expire" } else { "persist" }, key);
        }
    }

    pub fn note_usage(&mut self, key: &[u8], usage: Usage) {
        if let Some(slot) = self.keyspace_mut().get_mut(key) {
            slot.usage = usage;
        }
    }

    /// Ends a command or an expiry in the recording.
    pub(super) fn settle(&self, command: &'static str) {
        self.recorder.settle(command, self.engine);
    }

    /// Spoils the transactions of those who watch the key.
    pub fn note_change(&mut self, key: &[u8]) {
        self.recorder.note_change(self.database, key);
        self.account_for_change(key);
        self.engine.clients.key_changed(self.database, key, self.recorder.keyless_tracer());
    }

    fn insert(&mut self, key: &[u8], slot: Slot) {
        let kind = slot.value.kind();
        let is_new = self.may_notify() && self.keyspace().get(key).is_none();
        self.keyspace_mut().insert(Slot { key: key.into(), ..slot });
        match self.replaced.take() {
            // Redis wakes no one for a result that overwrites a key, even one that had another type.
            Some((replaced, old)) if *replaced == *key => return self.notify_overwrite(key, Some(old), kind),
            _ => self.engine.clients.key_appeared(self.database, key),
        }
        if is_new {
            self.notify(Class::New, "new", key);
        }
    }
}
