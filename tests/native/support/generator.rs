//! Seeded streams of commands, made from the syntax lines of the engine's own table and then
//! sometimes damaged.

use zscope::engine::Argv;
use zscope::engine::commands::{COMMANDS, Command};
use zscope::structures::random::{Random, Stream};

/// `lex` only ever gets the score 0, since ranges by member are undefined on mixed scores.
pub const KEYS: [&str; 9] = ["z1", "z2", "lex", "s1", "s2", "ints", "l1", "l2", "other"];

#[rustfmt::skip]
const SCORES: &[&str] = &[
    "0", "-0", "1.5", "-2.25", "0.1", "0.2", "1e17", "5e18", "1e-7", "0.000001", "4611686018427387904", "4611686018427388928",
    "36028797018963969", "12345.678901234", "inf", "-inf", "+inf", "infinity", "0x10", "0x1.8p1", "+5", ".5", "5.", "1e300", "1782000000000",
];
#[rustfmt::skip]
const ODD_MEMBERS: &[&str] = &[
    "", "007", "-0", "+1", "127", "128", "-1", "4095", "4096", "-4096", "-4097", "32767", "32768", "-32769", "8388607", "8388608",
    "2147483647", "2147483648", "-2147483649", "9223372036854775807", "-9223372036854775808", "9223372036854775808", "张三", "😀", "a b", "a\0b",
];
#[rustfmt::skip]
const JUNK: &[&str] = &[
    "", "x", "0", "1", "-1", "2", "1.5", "nan", "1e400", "1e-400", " 1", "1 ", "(", "[", "(1", "+", "-", "9223372036854775807", "-9223372036854775808",
    "9223372036854775808", "NX", "XX", "GT", "LT", "INCR", "CH", "REV", "BYSCORE", "LIMIT", "COUNT", "WITHSCORES", "WITHSCORE", "WEIGHTS", "AGGREGATE", "MATCH", "NOVALUES",
];
const PATTERNS: &[&str] = &[
    "*", "m*", "?1", "*1*", "[a-m]*", "[^z]*", "m[12", "\\m*", "**", "*[0-9]", "[z-a]?", "l\\", "[\\]l]*", "",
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
    setup: "CONFIG SET zset-max-listpack-entries 0 set-max-listpack-entries 0 set-max-intset-entries 0 list-max-listpack-size 1",
    members: 30,
    ..BASE
};
pub const CONVERTING: Profile = Profile {
    setup: "CONFIG SET zset-max-listpack-entries 4 set-max-listpack-entries 4 set-max-intset-entries 6 list-max-listpack-size 4",
    reconfigures: true,
    ..BASE
};
pub const LARGE: Profile = Profile { members: 900, batch: 200, ..BASE };
pub const LONG_ELEMENTS: Profile =
    Profile { setup: "CONFIG SET list-max-listpack-size -1", long_member: 4097, batch: 8, ..BASE };
pub const PROFILES: [Profile; 5] = [COMPACT, EXPANDED, CONVERTING, LARGE, LONG_ELEMENTS];

pub struct Generator {
    random: Random,
    profile: Profile,
    /// The key that the current command is mostly about.
    key: &'static str,
    by: &'static str,
}

impl Generator {
    pub fn new(seed: u64, profile: Profile) -> Self {
        Self { random: Random::new(seed, Stream::Lab), profile, key: "", by: "" }
    }

    /// The set-up, then `count` commands.
    pub fn stream(seed: u64, profile: Profile, count: usize) -> Vec<Argv> {
        let mut generator = Self::new(seed, profile);
        super::commands(profile.setup).into_iter().chain((0..count).map(|_| generator.command())).collect()
    }

    fn command(&mut self) -> Argv {
        let command = self.pick_command();
        self.key = self.key_for(command.name);
        self.by = match command.name {
            name if name.contains("LEX") => "BYLEX",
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
                0..3 => self.pick(&["ZADD", "ZADD", "SADD", "SADD", "RPUSH", "LPUSH", "LINSERT"]),
                _ => COMMANDS[self.random.below(COMMANDS.len() as u32) as usize].name,
            };
            let wanted = match name {
                "FLUSHALL" => self.one_in(10),
                "CONFIG SET" => self.profile.reconfigures,
                "DEL" | "LTRIM" | "ZREMRANGEBYRANK" | "ZREMRANGEBYSCORE" => self.one_in(3),
                _ => true,
            };
            if wanted {
                return COMMANDS.iter().find(|command| command.name == name).unwrap();
            }
        }
    }

    fn key_for(&mut self, name: &str) -> &'static str {
        match name.as_bytes()[0] {
            _ if self.one_in(12) => self.pick(&["z1", "s1", "ints", "l1", "other"]),
            b'Z' if name == "ZADD" && self.one_in(4) => "lex",
            b'Z' => self.pick(&["z1", "z2"]),
            b'S' => self.pick(&["s1", "s2", "ints"]),
            b'L' | b'R' => self.pick(&["l1", "l2"]),
            _ => self.pick(&KEYS),
        }
    }

    fn expand(&mut self, command: &Command, words: &mut Vec<String>) {
        let key_count = 1 + self.random.below(3);
        let syntax = command
            .syntax
            .replace("numkeys key [key ...]", &format!("numkeys{}", " key".repeat(key_count as usize)));
        let syntax = syntax.replace("weight ...", "weight ".repeat(key_count as usize).trim_end());
        let mut first_key = true;
        for (nth, part) in syntax.split(['[', ']']).enumerate() {
            let times = match part {
                _ if nth % 2 == 0 => 1,
                "BYSCORE|BYLEX" => u32::from(!self.by.is_empty()),
                "INCR" if self.key == "lex" => 0,
                "key ..." => self.random.below(3),
                _ if part.ends_with("...") => {
                    if self.one_in(3) {
                        0
                    } else {
                        self.random.below(self.profile.batch)
                    }
                }
                _ if command.name == "ZADD" => u32::from(self.one_in(6)),
                _ => self.random.below(2),
            };
            for slot in (0..times).flat_map(|_| part.split_whitespace()).filter(|slot| *slot != "...") {
                words.push(match slot {
                    "numkeys" => key_count.to_string(),
                    "key" | "source" if std::mem::take(&mut first_key) => self.key.into(),
                    "key" | "destination" => self.key_for(command.name).into(),
                    _ => self.value(slot),
                });
            }
        }
    }

    fn value(&mut self, slot: &str) -> String {
        let spread = self.profile.batch * 3;
        match slot {
            "BYSCORE|BYLEX" => self.by.into(),
            _ if slot.starts_with(char::is_uppercase) => {
                self.pick(&slot.split('|').collect::<Vec<_>>()).into()
            }
            "member" | "element" | "pivot" | "message" => self.member(),
            "score" if self.key == "lex" => "0".into(),
            "score" | "increment" | "weight" => self.score(),
            "min" | "max" | "start" | "stop" if self.by == "BYSCORE" => {
                format!("{}{}", self.pick(&["", "", "("]), self.score())
            }
            "min" | "max" | "start" | "stop" if self.by == "BYLEX" => {
                match self.pick(&["-", "+", "[", "[", "("]) {
                    edge @ ("-" | "+") => edge.into(),
                    bracket => format!("{bracket}{}", self.member()),
                }
            }
            "min" | "max" | "start" | "stop" | "index" => {
                self.between(-i64::from(spread), spread.into()).to_string()
            }
            "count" | "offset" | "limit" | "rank" | "len" => {
                let most = if self.one_in(4) { spread.into() } else { 4 };
                self.between(-2, most).to_string()
            }
            // Far enough off that the real clock cannot reach them during a test.
            "seconds" => (self.between(-1, 9) * 100_000).to_string(),
            "milliseconds" => (self.between(-1, 9) * 100_000_000).to_string(),
            "unix-time-seconds" => self.pick(&["1", "4000000000", "4100000000"]).into(),
            "unix-time-milliseconds" => self.pick(&["1", "4000000000499", "4000000000500"]).into(),
            "cursor" => "0".into(),
            "pattern" => self.pick(PATTERNS).into(),
            "type" => self.pick(&["zset", "SET", "list", "hash", "nonsense"]).into(),
            "parameter" => self
                .pick(&[
                    "zset-max-*",
                    "SET-MAX-INTSET-ENTRIES",
                    "list-max-*list-size",
                    "set-max-l*",
                    "nonsense",
                ])
                .into(),
            _ => panic!("the generator does not know the slot {slot}"),
        }
    }

    fn member(&mut self) -> String {
        let number = self.random.below(self.profile.members);
        let has_long_elements = self.profile.long_member > 1000;
        match self.random.below(20) {
            _ if self.key == "ints" && !self.one_in(30 * self.profile.batch) => match self.one_in(20) {
                true => self.pick(&ODD_MEMBERS[4..21]).into(),
                false => number.to_string(),
            },
            0 => self.pick(ODD_MEMBERS).into(),
            1 if self.one_in(self.profile.batch) => {
                "w".repeat(self.profile.long_member - self.random.below(3) as usize)
            }
            2..8 if has_long_elements => "v".repeat(300 * (1 + number as usize % 6)),
            2..6 => number.to_string(),
            _ => format!("m{number}"),
        }
    }

    fn score(&mut self) -> String {
        if self.one_in(4) {
            self.pick(SCORES).into()
        } else {
            self.between(-3, self.profile.members.into()).to_string()
        }
    }

    fn setting(&mut self) -> [String; 2] {
        let (name, values): (_, &[&str]) = match self.random.below(6) {
            0 => (
                self.pick(&["zset-max-listpack-entries", "zset-max-ziplist-entries"]),
                &["0", "3", "6", "128", "-1", "x"],
            ),
            1 => ("zset-max-listpack-value", &["2", "8", "64", "1kb", "1x"]),
            2 => ("set-max-intset-entries", &["0", "3", "8", "512"]),
            3 => ("set-max-listpack-entries", &["0", "3", "8", "128"]),
            4 => ("set-max-listpack-value", &["2", "8", "64", "1kb"]),
            _ => ("list-max-listpack-size", &["0", "1", "2", "3", "5", "8", "-1", "-9", "3000000000"]),
        };
        [name.into(), self.pick(values).into()]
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
