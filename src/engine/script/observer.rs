//! Reports a run for stepping. Looking costs no fuel, so a traced run ends as a silent one does.

use std::cell::Cell;
use std::rc::Rc;

use super::CHUNK_NAME;
use crate::engine::Reply;
use crate::lua::{TableId, Value, Vm};
use crate::trace::{Label, ScriptEvent, Tracer, Variable};

/// It leaves room in the recording for the steps of the script's commands.
const MAX_LINES: u32 = 400;
/// A longer source would make each step slow to draw.
const MAX_SOURCE_BYTES: usize = 64 << 10;
/// A little more than a label keeps, so that it shows that it was cut.
const SPELT_BYTES: usize = 100;
const ERROR_BYTES: usize = 600;
const SPELT_DEPTH: u32 = 2;
const LISTED_WORDS: usize = 40;

pub struct Observer<'a> {
    trace: Tracer<'a>,
    source: &'a Rc<str>,
    lines: Cell<u32>,
    /// The last line of the script itself that is known to have run.
    line: Cell<u32>,
}

impl<'a> Observer<'a> {
    pub fn new(trace: Tracer<'a>, source: &'a Rc<str>) -> Self {
        let trace = if source.len() > MAX_SOURCE_BYTES { Tracer::OFF } else { trace };
        Self { trace, source, lines: Cell::new(0), line: Cell::new(1) }
    }

    pub fn begin(&self, vm: &mut Vm, keys: TableId, arguments: TableId) {
        vm.reports_lines = self.trace.is_on();
        let label = |table: TableId| label(vm, &table.into());
        self.trace.mention(|| ScriptEvent::Begin {
            source: Rc::clone(self.source),
            keys: label(keys),
            arguments: label(arguments),
        });
    }

    /// `None` in code that came from `loadstring`.
    fn locate(&self, vm: &Vm) -> Option<u32> {
        let (name, line) = vm.location()?;
        if name != CHUNK_NAME {
            return None;
        }
        self.line.set(line);
        Some(line)
    }

    pub fn line(&self, vm: &mut Vm) {
        if self.lines.replace(self.lines.get() + 1) == MAX_LINES {
            vm.reports_lines = false;
            self.trace.look(|| ScriptEvent::Hurry { lines: MAX_LINES });
        } else if let Some(line) = self.locate(vm) {
            let variables =
                vm.variables().into_iter().map(|(name, value)| Variable { name, value: label(vm, &value) });
            self.trace.look(|| ScriptEvent::Line { line, variables: variables.collect() });
        }
    }

    /// Returns its line.
    pub fn call(&self, vm: &Vm, argv: &[&[u8]]) -> u32 {
        let line = self.locate(vm).unwrap_or(self.line.get());
        self.trace.look(|| ScriptEvent::Call {
            line,
            command: argv.iter().take(LISTED_WORDS).map(|word| Label::new(word)).collect(),
        });
        line
    }

    pub fn answer(&self, vm: &Vm, value: &Value, reply: &Reply) {
        self.trace.look(|| {
            let (value, is_error) = outcome(vm, value, reply);
            ScriptEvent::Answer { line: self.line.get(), value, is_error }
        });
    }

    pub fn end(&self, vm: &Vm, value: &Value, reply: &Reply) {
        self.trace.look(|| {
            let (value, is_error) = outcome(vm, value, reply);
            ScriptEvent::End { line: self.locate(vm).unwrap_or(self.line.get()), value, is_error }
        });
    }
}

fn outcome(vm: &Vm, value: &Value, reply: &Reply) -> (Label, bool) {
    match reply {
        Reply::Error(error) => {
            // A message is there to be read, so more of it is kept than of a value.
            let message = error.split(" script: ").next().unwrap_or_default().as_bytes();
            let head = message[..message.len().min(ERROR_BYTES)].to_vec();
            (Label { head, len: message.len() as u32 }, true)
        }
        _ => (label(vm, value), false),
    }
}

fn label(vm: &Vm, value: &Value) -> Label {
    let mut text = Vec::new();
    vm.meter.waive(|| spell(vm, value, 0, &mut text));
    Label::new(&text)
}

fn spell(vm: &Vm, value: &Value, depth: u32, out: &mut Vec<u8>) {
    match value {
        Value::Text(text) => {
            out.extend([b"\"", &text.bytes[..text.bytes.len().min(SPELT_BYTES)], b"\""].concat())
        }
        Value::Table(_) if depth == SPELT_DEPTH => out.extend("{…}".bytes()),
        Value::Table(table) => spell_table(vm, *table, depth + 1, out),
        Value::Null => out.extend(b"cjson.null"),
        _ if value.is_function() => out.extend(b"function"),
        _ => out.extend(value.display().iter()),
    }
}

fn spell_table(vm: &Vm, table: TableId, depth: u32, out: &mut Vec<u8>) {
    let mut previous = Value::Nil;
    let mut position = 1_usize;
    out.push(b'{');
    while let Ok(Some((key, value))) = vm.next(table, &previous)
        && out.len() < SPELT_BYTES
    {
        out.extend(if previous.is_nil() { &b""[..] } else { b", " });
        let name = key.bytes();
        if key == position.into() {
            position += 1;
        } else if (1..SPELT_BYTES).contains(&name.len())
            && name.iter().all(|byte| byte.is_ascii_alphabetic() || *byte == b'_')
        {
            out.extend([name, b" = "].concat());
        } else {
            out.push(b'[');
            spell(vm, &key, depth, out);
            out.extend(b"] = ");
        }
        spell(vm, &value, depth, out);
        previous = key;
    }
    out.push(b'}');
}
