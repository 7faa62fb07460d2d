use super::commands::wire_name;
use super::score;
use crate::structures::{Bytes, decimal};

/// A RESP2 value.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Status(String),
    Error(String),
    Int(i64),
    Bulk(Bytes),
    Nil,
    /// RESP2 has a second nil, for commands that otherwise return an array.
    NilArray,
    Array(Vec<Reply>),
}

impl Reply {
    pub fn ok() -> Self {
        Self::Status("OK".into())
    }

    pub fn bulk(bytes: impl AsRef<[u8]>) -> Self {
        Self::Bulk(bytes.as_ref().into())
    }

    pub fn score(score: f64) -> Self {
        match score::as_whole(score) {
            Some(whole) if whole != 0 => Self::Bulk(decimal::format(whole)),
            _ => Self::bulk(score::format(score)),
        }
    }

    pub fn count(count: impl TryInto<i64>) -> Self {
        Self::Int(count.try_into().unwrap_or(i64::MAX))
    }

    pub fn bulks(items: impl IntoIterator<Item = Bytes>) -> Self {
        Self::Array(items.into_iter().map(Self::Bulk).collect())
    }

    pub fn or_nil(bytes: Option<impl AsRef<[u8]>>) -> Self {
        bytes.map_or(Self::Nil, Self::bulk)
    }

    pub fn int(&self) -> Option<i64> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    pub fn text(&self) -> Option<String> {
        if let Self::Bulk(bytes) = self { Some(String::from_utf8_lossy(bytes).into_owned()) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Array(items) = self { items } else { &[] }
    }
}

/// The texts are Redis's own, since clients match on them.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("WRONGTYPE Operation against a key holding the wrong kind of value")]
    WrongType,
    #[error("ERR syntax error")]
    Syntax,
    #[error("ERR value is not an integer or out of range")]
    NotInteger,
    #[error("ERR wrong number of arguments for '{}' command", wire_name(.0))]
    Arity(&'static str),
    #[error("ERR {0}")]
    Fixed(&'static str),
    #[error("ERR {0}")]
    Other(String),
    /// The `{}` in it stands for the command's last name word, as the client spelt it.
    #[error("ERR {0}")]
    AboutCommand(&'static str),
    /// It starts with a code of its own.
    #[error("{0}")]
    Coded(&'static str),
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        // An error is one line on the wire, whatever argument it quotes.
        Self::Error(error.to_string().replace(['\r', '\n'], " "))
    }
}
