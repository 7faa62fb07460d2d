//! Seeded streams of commands, made from the syntax lines of the engine's own table and then
//! sometimes damaged.

mod stream;
mod values;

use zscope::engine::Argv;
use zscope::engine::commands::{COMMANDS, Command, Group};
use zscope::structures::random::{Random, Stream};

/// `lex` only ever gets the score 0, since ranges by member are undefined on mixed scores.
pub const KEYS: [&str; 21] = [
    "lex", "z1", "z2", "s1", "s2", "ints", "l1", "l2", "h1", "h2", "m1", "m2", "num", "b1", "b2", "p1", "p2",
    "geo", "other", "x1", "x2",
];

#[rustfmt::skip]
const JUNK: &[&str] = &[
    "", "x", "0", "1", "-1", "2", "1.5", "nan", "1e400", "1e-400", " 1", "1 ", "(", "[", "(1", "+", "-", "9223372036854775807", "-9223372036854775808",
    "9223372036854775808", "NX", "XX", "GT", "LT", "INCR", "CH", "REV", "BYSCORE", "LIMIT", "COUNT", "WITHSCORES", "WITHSCORE", "WEIGHTS", "AGGREGATE", "MATCH", "NOVALUES",
    "EX", "PXAT", "KEEPTTL", "PERSIST", "GET", "FIELDS", "ANY", "ASC", "BIT", "STORE", "ENX", "FNX", "IFEQ", "km", "inf",
];
#[derive(Clone, Copy)]
pub struct Profile {
    /// Run first, and after each FLUSHALL.
    pub setup: &'static str,
    /// How many different members there are, and how many one command may bring.
    pub members: u32,
    pub batch: u32,
    pub long_member: usize,
    /// Whether CONFIG SET keeps changing the limits.
    pub reconfigures: bool,
}

const BASE: Profile = Profile { setup: "PING", members: 12, batch: 4, long_member: 65, reconfigures: false };
pub const COMPACT: Profile = Profile { long_member: 64, ..BASE };
pub const EXPANDED: Profile = Profile {
    setup: "CONFIG SET zset-max-listpack-entries 0 set-max-listpack-entries 0 set-max-intset-entries 0 list-max-listpack-size 1 hash-max-listpack-entries 0 hll-sparse-max-bytes 0",
    members: 30,
    ..BASE
};
pub const CONVERTING: Profile = Profile {
    setup: "CONFIG SET zset-max-listpack-entries 4 set-max-listpack-entries 4 set-max-intset-entries 6 list-max-listpack-size 4 hash-max-listpack-entries 4 hll-sparse-max-bytes 40",
    reconfigures: true,
    ..BASE
};
pub const LARGE: Profile = Profile { members: 900, batch: 200, ..BASE };
pub const LONG_ELEMENTS: Profile =
    Profile { setup: "CONFIG SET list-max-listpack-size -1", long_member: 4097, batch: 8, ..BASE };
pub const PROFILES: [Profile; 5] = [COMPACT, EXPANDED, CONVERTING, LARGE, LONG_ELEMENTS];

/// The rest are about Lua, a connection or the server, and have scripts of their own.
pub fn is_generated(command: &Command) -> bool {
    let is_about_data = !matches!(
        command.group,
        Group::PubSub | Group::Transactions | Group::Scripting | Group::Connection | Group::Server
    );
    (is_about_data
        && !["XGROUP HELP", "XINFO HELP", "OBJECT HELP", "OBJECT FREQ", "PFSELFTEST"].contains(&command.name))
        || [
            "PING",
            "ECHO",
            "SELECT",
            "SWAPDB",
            "DBSIZE",
            "FLUSHDB",
            "FLUSHALL",
            "TIME",
            "CONFIG GET",
            "CONFIG SET",
        ]
        .contains(&command.name)
}

pub struct Generator {
    random: Random,
    profile: Profile,
    /// The key that the current command is mostly about.
    key: &'static str,
    by: &'static str,
    /// Which part of the world its places are in.
    area: usize,
    /// The time of the newest id that it has given XADD.
    millis: i64,
    /// It makes hardly any commands but those on streams.
    keeps_to_streams: bool,
}

impl Generator {
    pub fn new(seed: u64, profile: Profile) -> Self {
        Self {
            random: Random::new(seed, Stream::Lab),
            profile,
            key: "",
            by: "",
            area: 0,
            millis: 0,
            keeps_to_streams: false,
        }
    }

    /// The set-up, then `count` commands.
    pub fn stream(seed: u64, profile: Profile, count: usize) -> Vec<Argv> {
        let mut generator = Self::new(seed, profile);
        super::commands(profile.setup).into_iter().chain((0..count).map(|_| generator.command())).collect()
    }

    fn command(&mut self) -> Argv {
        let command = self.pick_command();
        self.key = self.key_for(command);
        if self.one_in(200) {
            self.area = self.random.below(4) as usize;
        }
        self.by = match command.name {
            name if name.starts_with('Z') && name.contains("LEX") => "BYLEX",
            "ZRANGE" | "ZRANGESTORE" => self.pick(&["", "BYSCORE", "BYLEX"]),
            name if name.contains("BYSCORE") || name == "ZCOUNT" => "BYSCORE",
            _ => "",
        };
        if self.by == "BYLEX" {
            self.key = "lex";
        }
        let mut words: Vec<String> = command.name.split(' ').map(String::from).collect();
        match command.name {
            "CONFIG SET" => words.extend(self.setting()),
            _ if command.group == Group::Stream => self.expand_for_stream(command, &mut words),
            _ => self.expand(command, &mut words),
        }
        if self.one_in(7) && self.key != "lex" && command.name != "CONFIG SET" {
            self.damage(&mut words);
        }
        if self.one_in(5) {
            words[0] = words[0].to_lowercase();
        }
        words.into_iter().map(String::into_bytes).collect()
    }

    fn pick_command(&mut self) -> &'static Command {
        loop {
            let name = match self.random.below(10) {
                _ if self.keeps_to_streams => self.stream_command(),
                0..3 => self.pick(&[
                    "ZADD",
                    "ZADD",
                    "SADD",
                    "SADD",
                    "RPUSH",
                    "LPUSH",
                    "LINSERT",
                    "HSET",
                    "HSET",
                    "SET",
                    "PFADD",
                    "GEOADD",
                    "GEOSEARCH",
                    "XADD",
                ]),
                _ => COMMANDS[self.random.below(COMMANDS.len() as u32) as usize].name,
            };
            let wanted = match name {
                "FLUSHALL" | "FLUSHDB" | "SWAPDB" | "SELECT" => self.one_in(10),
                "CONFIG SET" => self.profile.reconfigures,
                "DEL" | "UNLINK" | "LTRIM" | "ZREMRANGEBYRANK" | "ZREMRANGEBYSCORE" => self.one_in(3),
                _ => true,
            };
            let command = COMMANDS.iter().find(|command| command.name == name).unwrap();
            if wanted && is_generated(command) {
                return command;
            }
        }
    }

    fn key_for(&mut self, command: &Command) -> &'static str {
        match command.group {
            _ if self.one_in(12) => self.pick(&["z1", "s1", "ints", "l1", "h1", "m1", "p1", "other"]),
            Group::SortedSet if command.name == "ZADD" && self.one_in(4) => "lex",
            Group::SortedSet => self.pick(&["z1", "z2"]),
            Group::Set => self.pick(&["s1", "s2", "ints"]),
            Group::List => self.pick(&["l1", "l2"]),
            Group::Hash => self.pick(&["h1", "h2"]),
            Group::String if command.name.contains("CR") => "num",
            Group::String => self.pick(&["m1", "m2", "num"]),
            Group::Bitmap => self.pick(&["b1", "b2"]),
            Group::HyperLogLog => self.pick(&["p1", "p2"]),
            Group::Geo => "geo",
            _ if command.group == Group::Stream || self.keeps_to_streams => self.pick(&["x1", "x1", "x2"]),
            _ if command.name.starts_with("SORT") => self.pick(&["l1", "ints", "s1", "z2"]),
            _ => self.pick(&KEYS[1..]),
        }
    }

    fn expand(&mut self, command: &Command, words: &mut Vec<String>) {
        let (count, mut is_counting, mut counted) = (1 + self.random.below(3), false, Vec::new());
        let mut slots = Vec::new();
        for clause in command.clauses() {
            let times = match clause.0 {
                _ if !clause.is_optional() => 1,
                _ if std::mem::take(&mut is_counting) => count - 1,
                "[BYSCORE|BYLEX]" => u32::from(!self.by.is_empty()),
                "[INCR]" if self.key == "lex" => 0,
                "[WEIGHTS weight ...]" => {
                    counted = vec!["weight"; count as usize - 1];
                    self.random.below(2)
                }
                text if clause.repeats() && (text.contains("key") || text.contains("source")) => {
                    self.random.below(3)
                }
                _ if clause.repeats() => {
                    if self.one_in(3) {
                        0
                    } else {
                        self.random.below(self.profile.batch)
                    }
                }
                _ if command.name.ends_with("ADD") => u32::from(self.one_in(6)),
                _ if command.clauses().len() > 6 => u32::from(self.one_in(3)),
                _ => self.random.below(2),
            };
            is_counting |= clause.is_count();
            let forms: Vec<_> = clause.forms().collect();
            for _ in 0..times {
                slots.extend(&forms[self.random.below(forms.len() as u32) as usize]);
                slots.append(&mut counted);
            }
            counted.clear();
        }
        let mut first_key = true;
        for slot in slots {
            words.push(match slot {
                "numkeys" | "numfields" => count.to_string(),
                "destination" if command.group == Group::Geo || command.name == "SORT" => "other".into(),
                "key" | "source" if std::mem::take(&mut first_key) => self.key.into(),
                "key" | "source" | "destination" => self.key_for(command).into(),
                _ => self.value(slot),
            });
        }
    }

    fn damage(&mut self, words: &mut Vec<String>) {
        let at = self.random.below(words.len() as u32) as usize;
        match self.random.below(4) {
            0 if at > 0 => _ = words.remove(at),
            1 => words.truncate(at + 1),
            2 if at > 1 => words[at] = self.pick(JUNK).into(),
            _ => words.push(self.pick(JUNK).into()),
        }
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.below(chances) == 0
    }

    fn between(&mut self, least: i64, most: i64) -> i64 {
        least + i64::from(self.random.below((most - least + 1) as u32))
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.below(choices.len() as u32) as usize]
    }
}
