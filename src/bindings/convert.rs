//! Between JavaScript values and the engine's.

use js_sys::{Array, BigInt, Number, RangeError, TypeError};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::engine::{Argv, Reply};
use crate::trace::Logged;

pub fn argv(values: &Array) -> Result<Argv, JsValue> {
    values.iter().map(|value| argument(&value)).collect()
}

pub fn argument(value: &JsValue) -> Result<Vec<u8>, JsValue> {
    let text = if let Some(number) = value.as_f64() {
        // Rust never prints an exponent, so a large whole number still reads as an integer.
        Some(number.to_string())
    } else if let Some(big) = value.dyn_ref::<BigInt>() {
        Some(big.to_string(10)?.into())
    } else {
        value.as_string()
    };
    let refusal = || {
        TypeError::new(
            "an argument must be a string, a number or a BigInt; send binary values through connect()",
        )
    };
    Ok(text.ok_or_else(refusal)?.into_bytes())
}

pub fn whole_number(name: &str, value: &JsValue) -> Result<i64, JsValue> {
    match value.as_f64() {
        Some(number) if Number::is_safe_integer(value) && number >= 0.0 => Ok(number as i64),
        _ => Err(RangeError::new(&format!("{name} must be a whole number, 0 or more")).into()),
    }
}

pub fn reply(reply: &Reply) -> Result<JsValue, JsValue> {
    Ok(match reply {
        Reply::Error(message) => return Err(JsError::new(message).into()),
        Reply::Status(status) => status.into(),
        Reply::Int(value) if (*value as f64).abs() <= Number::MAX_SAFE_INTEGER => (*value as f64).into(),
        Reply::Int(value) => (*value).into(),
        Reply::Bulk(bytes) => JsValue::from_str(&String::from_utf8_lossy(bytes)),
        Reply::Nil | Reply::NilArray => JsValue::NULL,
        Reply::Typed(_, inner) => self::reply(inner)?,
        Reply::Array(items) => items.iter().map(self::reply).collect::<Result<Array, _>>()?.into(),
    })
}

/// Its integers are numbers, unless one of them is past 2^53.
pub fn event(logged: &Logged) -> Result<JsValue, JsValue> {
    let with =
        |bigints| logged.event.serialize(&Serializer::new().serialize_large_number_types_as_bigints(bigints));
    Ok(with(false).or_else(|_| with(true))?)
}

/// A struct becomes a plain object.
pub fn value(result: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(result)?)
}
