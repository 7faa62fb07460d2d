//! What a command handler works with: typed, traced access to keys.

use std::rc::Rc;

use super::clients::{Client, Wait};
use super::effort::{ELEMENT_FUEL, Effort};
use super::keyspace::{Keyspace, Slot, Usage};
use super::value::{Collection, Env, Typed, Value};
use super::{Engine, Error, Limits, Millis, Recorder};
use crate::structures::Bytes;
use crate::trace::{Cause, ClientDid, ClientEvent, ClientId, Focus, KeyEvent, Origin, Removal, Tracer};

pub struct Context<'a> {
    pub engine: &'a mut Engine,
    recorder: &'a Recorder,
    pub client: ClientId,
    pub database: u8,
    /// The running command's name, for error texts.
    pub command: &'static str,
    /// The running command may not write. This tells SORT_RO from SORT, which share a handler.
    pub is_read_only: bool,
    /// Inside a transaction a blocking command answers at once.
    pub may_block: bool,
    /// Set by a command that has no answer yet.
    pub wait: Option<Wait>,
    /// The key that was just deleted to make way for a result.
    pub(super) replaced: Option<Bytes>,
    pub(super) effort: Effort,
}

impl<'a> Context<'a> {
    pub fn new(engine: &'a mut Engine, client: ClientId, recorder: &'a Recorder) -> Self {
        let database = engine.selected(client);
        Self {
            engine,
            recorder,
            client,
            database,
            command: "",
            is_read_only: false,
            may_block: false,
            wait: None,
            replaced: None,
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

    /// Like [`Self::read`], but it leaves the key out of the recording.
    pub fn peek<T: Typed>(&self, key: &[u8]) -> Result<Option<&T>, Error> {
        let Some(slot) = self.keyspace().get(key) else { return Ok(None) };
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
        let Engine { databases, limits, heights, sampling, now, work: toil, .. } = &mut *self.engine;
        let Some(slot) = databases[usize::from(self.database)].get_mut(key) else { return Ok(None) };
        // A value that is shared has its tables of pages copied.
        if Rc::strong_count(&slot.value) > 1 {
            *toil += u64::from(slot.value.len());
        }
        let value = T::of_mut(Rc::make_mut(&mut slot.value)).ok_or(Error::WrongType)?;

        let len_before = value.len();
        let mut env = Env { limits, heights, sampling, now: *now, trace, is_modified: false };
        let result = work(value, &mut env);
        *toil += u64::from(value.len().abs_diff(len_before)) * ELEMENT_FUEL;

        if value.is_spent() {
            self.delete(key, Removal::Emptied);
        } else if env.is_modified || value.len() != len_before {
            let fields_due = value.fields_due();
            if fields_due != slot.fields_due {
                self.keyspace_mut().set_fields_due(key, fields_due);
            }
            self.note_change(key);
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
        let mut slot = Slot { value: Rc::new(value), used_at: self.engine.now, ..Slot::default() };
        if keeps_deadline && let Some(old) = self.keyspace().get(key) {
            slot.expires_at = old.expires_at;
            slot.expiry_set_at = old.expiry_set_at;
        }
        self.insert(key, slot);
        self.note_change(key);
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
        self.insert(key, slot);
        self.note_change(key);
    }

    /// Whether the key existed.
    pub fn delete(&mut self, key: &[u8], why: Removal) -> bool {
        let trace = self.tracer(key);
        let existed = self.keyspace_mut().remove(key).is_some();
        if existed {
            trace.change(|| KeyEvent::Drop { why });
            self.replaced = if why == Removal::Replaced { Some(key.into()) } else { None };
            self.engine.statistics.expired_keys += u64::from(why == Removal::Expired);
            self.note_change(key);
        }
        existed
    }

    /// Sets or clears the deadline of a key that exists. One that has come already deletes it.
    pub fn expire_at(&mut self, key: &[u8], deadline: Option<Millis>) {
        let now = self.engine.now;
        if deadline.is_some_and(|deadline| deadline <= now) {
            self.delete(key, Removal::Expired);
        } else if self.slot(key).is_some_and(|slot| slot.expires_at.or(deadline).is_some()) {
            self.keyspace_mut().set_key_deadline(key, deadline, now);
            self.tracer(key).look(|| KeyEvent::Expiry { in_millis: deadline.map(|deadline| deadline - now) });
            self.note_change(key);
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
        self.engine.clients.key_changed(self.database, key, self.recorder.keyless_tracer());
    }

    fn insert(&mut self, key: &[u8], slot: Slot) {
        self.keyspace_mut().insert(Slot { key: key.into(), ..slot });
        // Redis wakes no one for a result that overwrites a key, even one that had another type.
        if self.replaced.take().is_none_or(|replaced| *replaced != *key) {
            self.engine.clients.key_appeared(self.database, key);
        }
    }
}
