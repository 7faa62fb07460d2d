//! The settings that decide when a value leaves its compact encoding.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    ZSetEntries,
    ZSetValue,
    IntsetEntries,
    SetEntries,
    SetValue,
    ListSize,
}

pub struct Setting {
    pub limit: Limit,
    /// The name, then the one from before listpacks replaced ziplists.
    pub names: &'static [&'static str],
    default: i64,
    /// Takes units such as `1kb`.
    pub is_memory: bool,
    pub range: (i64, i64),
}

const fn setting(limit: Limit, names: &'static [&'static str], default: i64) -> Setting {
    Setting { limit, names, default, is_memory: false, range: (0, i64::MAX) }
}

/// In the order of [`Limit`].
pub const SETTINGS: [Setting; 6] = [
    setting(Limit::ZSetEntries, &["zset-max-listpack-entries", "zset-max-ziplist-entries"], 128),
    Setting {
        is_memory: true,
        ..setting(Limit::ZSetValue, &["zset-max-listpack-value", "zset-max-ziplist-value"], 64)
    },
    setting(Limit::IntsetEntries, &["set-max-intset-entries"], 512),
    setting(Limit::SetEntries, &["set-max-listpack-entries"], 128),
    setting(Limit::SetValue, &["set-max-listpack-value"], 64),
    Setting {
        range: (i32::MIN as i64, i32::MAX as i64),
        ..setting(Limit::ListSize, &["list-max-listpack-size", "list-max-ziplist-size"], -2)
    },
];

/// The current name of each setting.
pub fn setting_names() -> impl Iterator<Item = &'static str> {
    SETTINGS.iter().map(|setting| setting.names[0])
}

#[derive(Clone, Debug)]
pub struct Limits([i64; SETTINGS.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(SETTINGS.map(|setting| setting.default))
    }
}

impl Limits {
    pub fn get(&self, limit: Limit) -> i64 {
        self.0[limit as usize]
    }

    pub fn set(&mut self, limit: Limit, value: i64) {
        self.0[limit as usize] = value;
    }

    /// The limit's value, if `amount` is over it.
    pub fn exceeded(&self, limit: Limit, amount: u32) -> Option<i64> {
        Some(self.get(limit)).filter(|&value| i64::from(amount) > value)
    }
}
