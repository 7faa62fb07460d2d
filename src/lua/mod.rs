//! Lua 5.1: a compiler to a stack machine, and the libraries that scripts may use. It knows no Redis.
//!
//! A run is metered by fuel and memory, never by time, so it ends the same way everywhere. Calls
//! between Lua functions use no native stack, and all other recursion has a fixed depth.

mod code;
mod compiler;
mod heap;
mod lexer;
mod library;
mod meter;
pub mod number;
mod table;
mod value;
mod vm;

pub use code::Chunk;
pub use compiler::compile;
pub use lexer::{Style, highlight};
pub use library::{Library, Random};
pub use meter::{FUEL, MEMORY_BYTES};
pub use value::{Fault, Native, Outcome, Stop, TableId, Value, Values};
pub use vm::{Host, Vm};
