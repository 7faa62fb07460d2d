//! The global table and the libraries in it. They are built once, and no run can change them.

mod arguments;
mod base;
mod bit;
mod coroutine;
mod format;
mod json_decode;
mod json_encode;
mod math;
mod msgpack_decode;
mod msgpack_encode;
mod pattern;
mod search;
mod string;
mod structs;
mod table;

use super::heap::FROZEN;
use super::meter::Meter;
use super::table::Table;
use super::value::{Native, Outcome, TableId, Value};
use super::vm::Vm;
pub(super) use coroutine::RESUMER;
pub use math::Random;

static JSON: [Native; 2] =
    [Native("encode", Some(json_encode::encode)), Native("decode", Some(json_decode::decode))];
static MESSAGE_PACK: [Native; 4] = [
    Native("pack", Some(msgpack_encode::pack)),
    Native("unpack", Some(msgpack_decode::unpack)),
    Native("unpack_one", Some(msgpack_decode::unpack_one)),
    Native("unpack_limit", Some(msgpack_decode::unpack_limit)),
];
static MISSING_GLOBAL: Native = Native("__index", Some(missing_global));

pub struct Library {
    pub(super) tables: Vec<Table>,
    pub(super) globals: TableId,
    pub(super) string_metatable: TableId,
    pub(super) variable_count: u32,
}

fn one(value: impl Into<Value>) -> Outcome {
    Ok([value.into()].into_iter().collect())
}

fn several<const N: usize>(values: [Value; N]) -> Outcome {
    Ok(values.into_iter().collect())
}

fn missing_global(vm: &mut Vm, args: &[Value]) -> Outcome {
    Err(vm.raise(&match args.get(1).and_then(Value::to_text).as_deref().map(String::from_utf8_lossy) {
        Some(name) => format!("Script attempted to access nonexistent global variable '{name}'"),
        None => "Second argument to luaProtectedTableError must be a string or number".into(),
    }))
}

impl Default for Library {
    fn default() -> Self {
        let mut library = Self {
            tables: Vec::new(),
            globals: TableId(FROZEN),
            string_metatable: TableId(FROZEN),
            variable_count: 0,
        };
        library.globals = library.new_table(&base::FUNCTIONS, &[]);
        library.tables[0].metatable = Some(library.new_table(std::slice::from_ref(&MISSING_GLOBAL), &[]));
        library.define("_G", library.globals.into());
        library.define("_VERSION", Value::text("Lua 5.1"));
        let string = library.add("string", &string::FUNCTIONS, &[]);
        library.string_metatable = library.new_table(&[], &[("__index", string.into())]);
        library.add("table", &table::FUNCTIONS, &[]);
        library.add(
            "math",
            &math::FUNCTIONS,
            &[("pi", std::f64::consts::PI.into()), ("huge", f64::INFINITY.into())],
        );
        library.add("bit", &bit::FUNCTIONS, &[]);
        library.add("os", &base::OS, &[]);
        library.add(
            "cjson",
            &JSON,
            &[("null", Value::Null), ("_NAME", Value::text("cjson")), ("_VERSION", Value::text("2.1.0"))],
        );
        library.add("coroutine", &coroutine::FUNCTIONS, &[]);
        library.add("struct", &structs::FUNCTIONS, &[]);
        library.add(
            "cmsgpack",
            &MESSAGE_PACK,
            &[("_NAME", Value::text("cmsgpack")), ("_VERSION", Value::text("lua-cmsgpack 0.4.0"))],
        );
        library
    }
}

impl Library {
    /// A global table of functions and constants.
    pub fn add(&mut self, name: &str, functions: &'static [Native], constants: &[(&str, Value)]) -> TableId {
        let table = self.new_table(functions, constants);
        self.define(name, table.into());
        table
    }

    /// A global table that each run has afresh, and may change.
    pub fn add_variable(&mut self, name: &str) -> TableId {
        let table = TableId(self.variable_count);
        self.variable_count += 1;
        self.define(name, table.into());
        table
    }

    fn define(&mut self, name: &str, value: Value) {
        self.tables[0].set(Value::text(name), value, &Meter::new(0));
    }

    fn new_table(&mut self, functions: &'static [Native], constants: &[(&str, Value)]) -> TableId {
        let mut table = Table::default();
        for (name, value) in
            functions.iter().map(|native| (native.0, Value::Native(native))).chain(constants.iter().cloned())
        {
            table.set(Value::text(name), value, &Meter::new(0));
        }
        self.tables.push(table);
        TableId(FROZEN + self.tables.len() as u32 - 1)
    }
}
