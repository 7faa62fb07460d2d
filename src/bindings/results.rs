//! The objects that the API returns. `types.d.ts` declares and describes each.

use js_sys::Array;
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::engine::Keyspace;

#[derive(Serialize)]
pub struct Ran {
    pub line: u32,
    pub argv: Vec<String>,
    pub output: String,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Trace {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub reply: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub events: Array,
}

#[derive(Serialize)]
pub struct Inspection<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    encoding: &'static str,
    length: u32,
    #[serde(with = "serde_bytes", skip_serializing_if = "Option::is_none")]
    bytes: Option<&'a [u8]>,
}

impl<'a> Inspection<'a> {
    pub fn of(keyspace: &'a Keyspace, key: &[u8]) -> Option<Self> {
        let info = keyspace.key_info(key)?;
        let bytes = match info.encoding {
            "listpack" | "listpackex" | "intset" => keyspace.compact_blocks(key).pop(),
            _ => None,
        };
        Some(Self { kind: info.kind.name(), encoding: info.encoding, length: info.len, bytes })
    }
}
