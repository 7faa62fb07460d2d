//! The options of `new Engine`. They are read one by one, since the API promises which error each gives.

use js_sys::{Date, Object, Reflect, TypeError};
use wasm_bindgen::prelude::*;

use super::convert::whole_number;
use crate::engine::Millis;

pub struct Options {
    pub seed: u64,
    pub now: Millis,
    pub is_cluster: bool,
}

impl Options {
    pub fn read(options: Option<&Object>) -> Result<Self, JsValue> {
        let seed = match field(options, "seed")? {
            Some(seed) => whole_number("seed", &seed)? as u64,
            None => getrandom::u64().map_err(|error| JsError::new(&error.to_string()))?,
        };
        let now = match field(options, "now")? {
            Some(now) => whole_number("now", &now)?,
            None => Date::now() as Millis,
        };
        let is_cluster = match field(options, "cluster")? {
            Some(cluster) => {
                cluster.as_bool().ok_or_else(|| TypeError::new("cluster must be true or false"))?
            }
            None => false,
        };
        Ok(Self { seed, now, is_cluster })
    }
}

/// `None` if it is left out or `undefined`.
fn field(options: Option<&Object>, name: &str) -> Result<Option<JsValue>, JsValue> {
    let Some(options) = options else { return Ok(None) };
    let value = Reflect::get(options, &name.into())?;
    Ok(if value.is_undefined() { None } else { Some(value) })
}
