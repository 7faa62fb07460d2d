//! What a command handler works with: typed, traced access to keys.

use super::value::{Env, Typed};
use super::{Engine, Error, Recorder};
use crate::trace::{Cause, Focus, KeyEvent, Removal, Tracer};

pub struct Context<'a> {
    pub engine: &'a mut Engine,
    recorder: &'a Recorder,
    /// The running command's name, for error texts.
    pub command: &'static str,
}

impl<'a> Context<'a> {
    pub fn new(engine: &'a mut Engine, recorder: &'a Recorder) -> Self {
        Self { engine, recorder, command: "" }
    }

    pub fn tracer(&self, key: &[u8]) -> Tracer<'a> {
        self.recorder.tracer(key, &self.engine.keyspace)
    }

    pub fn read<T: Typed>(&self, key: &[u8]) -> Result<Option<(&T, Tracer<'a>)>, Error> {
        let trace = self.tracer(key);
        let slot = self.engine.keyspace.get(key);
        slot.map(|slot| Ok((T::of(&slot.value).ok_or(Error::WrongType)?, trace))).transpose()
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
        let Engine { keyspace, limits, heights, sampling, .. } = &mut *self.engine;
        let Some(value) = keyspace.value_mut(key) else { return Ok(None) };
        let value = T::of_mut(value).ok_or(Error::WrongType)?;
        let result = work(value, &mut Env { limits, heights, sampling, trace });
        if value.len() == 0 {
            self.delete(key, Removal::Emptied);
        }
        Ok(Some(result))
    }

    /// Like [`Self::edit`], but a missing key is first made by `create`.
    pub fn edit_or_create<T: Typed, R: Default>(
        &mut self,
        key: &[u8],
        create: impl FnOnce(&super::Limits) -> (T, Option<Cause>),
        work: impl FnOnce(&mut T, &mut Env) -> R,
    ) -> Result<R, Error> {
        if self.engine.keyspace.get(key).is_none() {
            let (value, cause) = create(&self.engine.limits);
            let value = value.into_value();
            self.tracer(key).change(|| KeyEvent::Create { view: value.view(&Focus::default()), cause });
            self.engine.keyspace.insert_new(key, value);
        }
        Ok(self.edit(key, work)?.unwrap_or_default())
    }

    /// Whether the key existed.
    pub fn delete(&mut self, key: &[u8], why: Removal) -> bool {
        let trace = self.tracer(key);
        let existed = self.engine.keyspace.remove(key);
        if existed {
            trace.change(|| KeyEvent::Drop { why });
        }
        existed
    }
}
