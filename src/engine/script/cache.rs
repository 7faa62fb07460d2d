//! The scripts that EVALSHA can name.

use std::collections::VecDeque;
use std::rc::Rc;

use rpds::RedBlackTreeMap;

use super::{Script, sha1};
use crate::engine::Error;

/// As in Redis, so many scripts that came by EVAL are kept. Those of SCRIPT LOAD all are.
const MAX_EVALUATED: usize = 500;

#[derive(Clone, Default)]
pub struct Cache {
    by_sha: RedBlackTreeMap<String, Rc<Script>>,
    /// Those that may be dropped, the least recently used first.
    evaluated: VecDeque<Rc<Script>>,
}

impl Cache {
    pub fn get(&self, sha: &[u8]) -> Option<Rc<Script>> {
        self.by_sha.get(&String::from_utf8_lossy(sha).to_ascii_lowercase()).cloned()
    }

    pub fn note_use(self: &mut Rc<Self>, script: &Rc<Script>) {
        let place = self.evaluated.iter().rposition(|other| Rc::ptr_eq(other, script));
        if let Some(place) = place
            && place + 1 < self.evaluated.len()
        {
            let evaluated = &mut Rc::make_mut(self).evaluated;
            evaluated.remove(place);
            evaluated.push_back(Rc::clone(script));
        }
    }

    pub fn load(self: &mut Rc<Self>, source: &[u8], is_for_good: bool) -> Result<Rc<Script>, Error> {
        if let Some(script) = self.get(sha1(source).as_bytes()) {
            return Ok(script);
        }
        let script = Rc::new(Script::compile(source)?);
        let cache = Rc::make_mut(self);
        cache.by_sha.insert_mut(script.sha.clone(), Rc::clone(&script));
        if !is_for_good {
            cache.evaluated.push_back(Rc::clone(&script));
        }
        if cache.evaluated.len() > MAX_EVALUATED
            && let Some(oldest) = cache.evaluated.pop_front()
        {
            cache.by_sha.remove_mut(&oldest.sha);
        }
        Ok(script)
    }
}
