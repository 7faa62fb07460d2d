use super::commands::wire_name;
use super::score;
use crate::structures::{Bytes, decimal};

/// What a client is sent.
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
    /// One of the types that only RESP3 has, round what RESP2 sends in its place.
    Typed(Type, Box<Reply>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    /// For either nil.
    Null,
    /// For 1 or 0.
    Bool,
    Double,
    BigNumber,
    /// Text to be shown as it is, with three letters for its format, such as `txt`.
    Verbatim([u8; 3]),
    /// For an array in which keys and values take turns.
    Map,
    Set,
    /// For an array that the client has not just asked for, such as a channel's message.
    Push,
}

/// A client starts with RESP2, and chooses with HELLO.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Protocol {
    #[default]
    Resp2 = 2,
    Resp3 = 3,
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

    pub fn typed(self, kind: Type) -> Self {
        Self::Typed(kind, Box::new(self))
    }

    /// Without the RESP3 type that it may have. Its items keep theirs.
    pub fn untyped(&self) -> &Self {
        if let Self::Typed(_, inner) = self { inner } else { self }
    }

    /// With no RESP3 type at any depth.
    pub fn into_resp2(self) -> Self {
        match self {
            Self::Typed(_, inner) => inner.into_resp2(),
            Self::Array(items) => Self::Array(items.into_iter().map(Self::into_resp2).collect()),
            plain => plain,
        }
    }

    pub fn int(&self) -> Option<i64> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    pub fn text(&self) -> Option<String> {
        if let Self::Bulk(bytes) = self.untyped() {
            Some(String::from_utf8_lossy(bytes).into_owned())
        } else {
            None
        }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Array(items) = self.untyped() { items } else { &[] }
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
    #[error("NOGROUP {0}")]
    NoGroup(String),
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        // An error is one line on the wire, whatever argument it quotes.
        Self::Error(error.to_string().replace(['\r', '\n'], " "))
    }
}
