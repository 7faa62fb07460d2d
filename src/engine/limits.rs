//! The settings. Most decide when a value leaves its compact encoding.

use super::eviction::POLICY_NAMES;
use super::text_settings::TextSetting;

/// The settings that the engine acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    ZSetEntries,
    ZSetValue,
    IntsetEntries,
    SetEntries,
    SetValue,
    ListSize,
    HashEntries,
    HashValue,
    SparseBytes,
    StringBytes,
    Compression,
    StreamNodeEntries,
    StreamNodeBytes,
    KeyspaceEvents,
    SlowerThan,
    SlowLogLength,
    MaxMemory,
    Policy,
    Samples,
    LogFactor,
    DecayMinutes,
    Hz,
    ExpiryEffort,
}

pub struct Setting {
    /// The name, then any older one, such as that from before listpacks replaced ziplists.
    pub names: &'static [&'static str],
    pub form: Form,
    default: i64,
    /// It is remembered, but is about something that zscope lacks.
    is_inert: bool,
}

#[derive(Clone, Copy)]
pub enum Form {
    Number {
        least: i64,
        most: i64,
    },
    /// Takes units such as `1kb`.
    Memory {
        least: i64,
    },
    /// Bytes, or a percentage, which is kept as a negative number.
    MemoryOrShare,
    /// Any count is taken, and brought within these.
    Clamped {
        least: i64,
        most: i64,
    },
    /// `yes` or `no`.
    Switch,
    /// It is about something that zscope lacks, so it has only this value.
    Fixed(&'static str),
    /// One of these words.
    Word(&'static [&'static str]),
    /// The letters of `notify-keyspace-events`.
    Events,
    Text(TextSetting),
    /// Redis, too, reads it only when it starts.
    Immutable(&'static str),
}

const fn setting(names: &'static [&'static str], form: Form, default: i64) -> Setting {
    Setting { names, form, default, is_inert: false }
}

const fn inert(names: &'static [&'static str], form: Form, default: i64) -> Setting {
    Setting { names, form, default, is_inert: true }
}

const COUNT: Form = Form::Number { least: 0, most: i64::MAX };
pub const SMALL_COUNT: Form = Form::Number { least: 0, most: i32::MAX as i64 };
const PERIOD: Form = Form::Number { least: 1, most: i32::MAX as i64 };
const SIZE: Form = Form::Memory { least: 0 };

/// Those of [`Limit`] come first, in its order. The rest change nothing that a client could see.
#[rustfmt::skip]
pub const SETTINGS: &[Setting] = &[
    setting(&["zset-max-listpack-entries", "zset-max-ziplist-entries"], COUNT, 128),
    setting(&["zset-max-listpack-value", "zset-max-ziplist-value"], SIZE, 64),
    setting(&["set-max-intset-entries"], COUNT, 512),
    setting(&["set-max-listpack-entries"], COUNT, 128),
    setting(&["set-max-listpack-value"], COUNT, 64),
    setting(&["list-max-listpack-size", "list-max-ziplist-size"], Form::Number { least: i32::MIN as i64, most: i32::MAX as i64 }, -2),
    setting(&["hash-max-listpack-entries", "hash-max-ziplist-entries"], COUNT, 512),
    setting(&["hash-max-listpack-value", "hash-max-ziplist-value"], SIZE, 64),
    setting(&["hll-sparse-max-bytes"], SIZE, 3000),
    setting(&["proto-max-bulk-len"], Form::Memory { least: 1 << 20 }, 512 << 20),
    setting(&["rdbcompression"], Form::Switch, 1),
    setting(&["stream-node-max-entries"], COUNT, 100),
    setting(&["stream-node-max-bytes"], SIZE, 4096),
    setting(&["notify-keyspace-events"], Form::Events, 0),
    setting(&["slowlog-log-slower-than"], Form::Number { least: -1, most: i64::MAX }, 10_000),
    setting(&["slowlog-max-len"], COUNT, 128),
    setting(&["maxmemory"], SIZE, 0),
    setting(&["maxmemory-policy"], Form::Word(&POLICY_NAMES), POLICY_NAMES.len() as i64 - 1),
    setting(&["maxmemory-samples"], Form::Number { least: 1, most: 64 }, 5),
    setting(&["lfu-log-factor"], SMALL_COUNT, 10),
    setting(&["lfu-decay-time"], SMALL_COUNT, 1),
    setting(&["hz"], Form::Clamped { least: 1, most: 500 }, 10),
    setting(&["active-expire-effort"], Form::Number { least: 1, most: 10 }, 1),

    inert(&["dynamic-hz"], Form::Switch, 1),
    inert(&["maxmemory-clients"], Form::MemoryOrShare, 0),
    inert(&["maxmemory-eviction-tenacity"], Form::Number { least: 0, most: 100 }, 10),
    inert(&["list-compress-depth"], SMALL_COUNT, 0),
    inert(&["lazyfree-lazy-eviction"], Form::Switch, 0),
    inert(&["lazyfree-lazy-expire"], Form::Switch, 0),
    inert(&["lazyfree-lazy-server-del"], Form::Switch, 0),
    inert(&["lazyfree-lazy-user-del"], Form::Switch, 0),
    inert(&["lazyfree-lazy-user-flush"], Form::Switch, 0),
    inert(&["activerehashing"], Form::Switch, 1),
    inert(&["save"], Form::Text(TextSetting::SavePoints), 0),
    inert(&["stop-writes-on-bgsave-error"], Form::Switch, 1),
    inert(&["appendonly"], Form::Switch, 0),
    inert(&["appendfsync"], Form::Word(&["everysec", "always", "no"]), 0),
    inert(&["aof-use-rdb-preamble"], Form::Switch, 1),
    inert(&["no-appendfsync-on-rewrite"], Form::Switch, 0),
    inert(&["auto-aof-rewrite-percentage"], SMALL_COUNT, 100),
    inert(&["auto-aof-rewrite-min-size"], SIZE, 64 << 20),
    inert(&["min-replicas-to-write", "min-slaves-to-write"], SMALL_COUNT, 0),
    inert(&["min-replicas-max-lag", "min-slaves-max-lag"], SMALL_COUNT, 10),
    inert(&["repl-ping-replica-period", "repl-ping-slave-period"], PERIOD, 10),
    inert(&["repl-timeout"], PERIOD, 60),
    inert(&["repl-backlog-size"], Form::Memory { least: 1 }, 1 << 20),
    inert(&["replica-lazy-flush", "slave-lazy-flush"], Form::Switch, 0),
    inert(&["replica-read-only", "slave-read-only"], Form::Switch, 1),
    inert(&["port"], Form::Number { least: 0, most: 65_535 }, 6379),
    inert(&["timeout"], SMALL_COUNT, 0),
    inert(&["tcp-keepalive"], SMALL_COUNT, 300),
    inert(&["maxclients"], Form::Number { least: 1, most: u32::MAX as i64 }, 10_000),
    inert(&["client-output-buffer-limit"], Form::Text(TextSetting::OutputLimits), 0),
    inert(&["busy-reply-threshold", "lua-time-limit"], COUNT, 5000),
    inert(&["latency-monitor-threshold"], COUNT, 0),
    inert(&["loglevel"], Form::Word(&["debug", "verbose", "notice", "warning", "nothing"]), 2),
    inert(&["bind"], Form::Fixed("* -::*"), 0),
    inert(&["requirepass"], Form::Fixed(""), 0),
    inert(&["io-threads"], Form::Immutable("1"), 0),
    inert(&["replicaof", "slaveof"], Form::Immutable(""), 0),
    setting(&["databases"], Form::Immutable("16"), 0),
];

/// The current name of each setting.
pub fn setting_names() -> impl Iterator<Item = &'static str> {
    SETTINGS.iter().map(|setting| setting.names[0])
}

/// Whether it is a setting that changes nothing here.
pub fn is_inert_setting(name: &str) -> bool {
    SETTINGS
        .iter()
        .any(|setting| setting.is_inert && setting.names.iter().any(|own| own.eq_ignore_ascii_case(name)))
}

/// A limit that decides an encoding, as CONFIG SET would give it a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EncodingLimit {
    pub name: &'static str,
    pub value: i64,
}

impl Limit {
    const OF_ENCODINGS: [Self; 9] = [
        Self::ZSetEntries,
        Self::ZSetValue,
        Self::IntsetEntries,
        Self::SetEntries,
        Self::SetValue,
        Self::ListSize,
        Self::HashEntries,
        Self::HashValue,
        Self::SparseBytes,
    ];

    pub fn at(self, value: i64) -> EncodingLimit {
        EncodingLimit { name: SETTINGS[self as usize].names[0], value }
    }
}

/// The value of each of [`SETTINGS`].
#[derive(Clone, Debug)]
pub struct Limits(pub [i64; SETTINGS.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(std::array::from_fn(|place| SETTINGS[place].default))
    }
}

impl Limits {
    pub fn get(&self, limit: Limit) -> i64 {
        self.0[limit as usize]
    }

    pub fn of_encodings(&self) -> Vec<EncodingLimit> {
        Limit::OF_ENCODINGS.iter().map(|limit| limit.at(self.get(*limit))).collect()
    }

    /// The limit's value, if `amount` is over it.
    pub fn exceeded(&self, limit: Limit, amount: u32) -> Option<i64> {
        let value = self.get(limit);
        if i64::from(amount) > value { Some(value) } else { None }
    }
}
