//! The settings. Most decide when a value leaves its compact encoding.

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
}

pub struct Setting {
    /// The name, then any from before listpacks replaced ziplists.
    pub names: &'static [&'static str],
    pub form: Form,
    default: i64,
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
    /// `yes` or `no`.
    Switch,
    /// It is about something that zscope lacks, so it has only this value.
    Fixed(&'static str),
}

const fn setting(names: &'static [&'static str], form: Form, default: i64) -> Setting {
    Setting { names, form, default }
}

const COUNT: Form = Form::Number { least: 0, most: i64::MAX };
const SIZE: Form = Form::Memory { least: 0 };

/// Those of [`Limit`] come first, in its order. The rest change nothing that a client could see.
#[rustfmt::skip]
pub const SETTINGS: [Setting; 23] = [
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

    setting(&["list-compress-depth"], Form::Number { least: 0, most: i32::MAX as i64 }, 0),
    setting(&["lazyfree-lazy-eviction"], Form::Switch, 0),
    setting(&["lazyfree-lazy-expire"], Form::Switch, 0),
    setting(&["lazyfree-lazy-server-del"], Form::Switch, 0),
    setting(&["lazyfree-lazy-user-del"], Form::Switch, 0),
    setting(&["lazyfree-lazy-user-flush"], Form::Switch, 0),
    setting(&["appendonly"], Form::Fixed("no"), 0),
    setting(&["databases"], Form::Fixed("16"), 0),
    setting(&["maxmemory"], Form::Fixed("0"), 0),
    setting(&["maxmemory-policy"], Form::Fixed("noeviction"), 0),
    setting(&["notify-keyspace-events"], Form::Fixed(""), 0),
    setting(&["save"], Form::Fixed(""), 0),
    setting(&["timeout"], Form::Fixed("0"), 0),
];

/// The current name of each setting.
pub fn setting_names() -> impl Iterator<Item = &'static str> {
    SETTINGS.iter().map(|setting| setting.names[0])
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
        Self(SETTINGS.map(|setting| setting.default))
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
