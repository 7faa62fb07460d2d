//! What a Lua script does between its commands. Lines count from 1, and values are as Lua spells them.

use std::rc::Rc;

use serde::Serialize;

use crate::trace::Label;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum ScriptEvent {
    Begin {
        source: Rc<str>,
        keys: Label,
        arguments: Label,
    },
    /// This line is about to run.
    Line {
        line: u32,
        variables: Vec<Variable>,
    },
    /// So many lines have been stepped through, and the rest are not.
    Hurry {
        lines: u32,
    },
    Call {
        line: u32,
        command: Vec<Label>,
    },
    Answer {
        line: u32,
        value: Label,
        is_error: bool,
    },
    /// `value` is what it returned, or its error.
    End {
        line: u32,
        value: Label,
        is_error: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variable {
    pub name: Rc<str>,
    pub value: Label,
}
