//! The parts of a picture that can be pointed at, clicked or dragged. Each gesture sends a real command.

use serde::{Deserialize, Serialize};

use super::rect::Rect;
use crate::engine::Argv;
use crate::trace::Kind;
use crate::words::{Phrase, phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handle {
    Member(MemberHandle),
    Slider(Slider),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemberHandle {
    pub area: Rect,
    pub name: String,
    /// As the console prints it in a reply.
    pub printed: String,
    /// None unless the picture shows the data as it is now.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub label: String,
    pub command: Argv,
}

/// A number that is dragged along an axis, which runs across the whole of `area`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slider {
    pub area: Rect,
    pub label: String,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    pub value: f64,
    /// The number is added to the end of the word at `place`.
    pub command: Argv,
    pub place: usize,
}

impl Slider {
    pub fn command_for(&self, number: &str) -> Argv {
        let mut command = self.command.clone();
        command[self.place].extend(number.as_bytes());
        command
    }
}

/// What can be done with a member of a key of this kind.
pub(super) fn offers(kind: Kind, key: &[u8], member: &[u8]) -> Vec<(Phrase, Argv)> {
    let offer = |label, name: &str, options: &[&str]| {
        let mut command = vec![name.into(), key.to_vec()];
        command.extend(options.iter().map(|option| option.as_bytes().to_vec()));
        command.push(member.to_vec());
        (phrase!(label), command)
    };
    match kind {
        Kind::ZSet => vec![
            offer("gesture.rank", "ZRANK", &[]),
            offer("gesture.reverse_rank", "ZREVRANK", &[]),
            offer("gesture.remove", "ZREM", &[]),
        ],
        Kind::Set => vec![offer("gesture.is_member", "SISMEMBER", &[]), offer("gesture.remove", "SREM", &[])],
        Kind::Hash => vec![offer("gesture.value", "HGET", &[]), offer("gesture.remove", "HDEL", &[])],
        Kind::List => {
            vec![offer("gesture.index", "LPOS", &[]), offer("gesture.remove_first", "LREM", &["1"])]
        }
        Kind::Text => Vec::new(),
    }
}
