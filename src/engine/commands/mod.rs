//! The commands, a module per group. Each handler parses all of its arguments, then applies them.

mod algebra;
mod args;
mod bitfield;
mod bitmap;
mod blocking;
mod combination;
mod config;
mod connection;
mod counter;
mod database;
mod description;
mod expiry;
mod geo;
mod geo_query;
mod geo_search;
mod hash;
mod hash_expiry;
mod hyperloglog;
mod info;
mod introspection;
mod keys;
mod lcs;
mod list;
mod names;
mod sampling;
mod scan;
mod scripting;
mod server;
mod set;
mod set_algebra;
mod sort;
mod string;
mod syntax;
mod table;
mod traits;
mod transaction;
mod zset;
mod zset_add;
mod zset_algebra;
mod zset_pop;
mod zset_range;
mod zset_result;
mod zset_selection;

use super::{Error, Reply};
pub use description::{Command, Group, Keys};
pub use names::{find, is_redis_command, lacking_name};
pub(super) use names::{unknown, wire_name};
pub use syntax::{Clause, is_keyword};
pub use table::COMMANDS;
pub use traits::{Answer, Cost, Flag, Numbers, Role};

/// The arguments after the command's name.
pub(super) type Args<'a> = &'a [&'a [u8]];
pub(super) type Outcome = Result<Reply, Error>;
