//! The parts of a picture that can be pointed at, clicked or dragged. Each gesture sends a real command.

use serde::{Deserialize, Serialize};

use super::rect::Rect;
use crate::engine::{Argv, Millis};
use crate::trace::Kind;
use crate::words::{Phrase, phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handle {
    Member(MemberHandle),
    Slider(Slider),
    Button(Button),
    Grip(Grip),
}

/// A point of a lab's picture that is dragged, or moved with the arrow keys. Each way changes one setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grip {
    pub area: Rect,
    pub label: String,
    pub across: GripAxis,
    /// `None` if it only moves sideways.
    pub down: Option<GripAxis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GripAxis {
    pub field: String,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    /// The setting is a multiple of it.
    pub step: f64,
    /// What the setting gains for each unit of the picture to the right, or down.
    pub per_unit: f64,
}

impl Grip {
    /// The settings after a move by so many units of the picture.
    pub fn moved(&self, right: f64, down: f64) -> Vec<(String, String)> {
        let mut settings = vec![self.across.moved(right)];
        settings.extend(self.down.as_ref().map(|axis| axis.moved(down)));
        settings
    }
}

impl GripAxis {
    fn moved(&self, units: f64) -> (String, String) {
        let steps = ((self.value + units * self.per_unit) / self.step).round();
        let value = (steps * self.step).clamp(self.min, self.max);
        (self.field.clone(), (value as i64).to_string())
    }
}

/// A part of a lab's picture that can be clicked. See [`Gesture`](crate::reports::gesture::Gesture).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub area: Rect,
    pub label: String,
    pub action: Option<String>,
    pub fields: Vec<(String, String)>,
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
    /// In a lab the command is sent by pressing one of its buttons: the action, and the inputs for it.
    pub press: Option<(String, Vec<(String, String)>)>,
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
    pub target: Target,
}

/// What a slider's number is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// It is added to the end of the word at `place`, and the command is sent.
    Command { words: Argv, place: usize },
    /// It goes in a lab's field. With an action, the field is an input and that button is pressed.
    Field { id: String, action: Option<String> },
    /// It is so many milliseconds after `origin`, and the lab's step at that time is shown.
    Time { origin: Millis },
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
        Kind::Stream => vec![offer("gesture.remove", "XDEL", &[])],
        Kind::Text => Vec::new(),
    }
}
