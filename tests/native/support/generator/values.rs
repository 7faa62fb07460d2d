//! A value for each named place in a syntax line.

use super::Generator;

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
const PATTERNS: &[&str] = &[
    "*", "m*", "?1", "*1*", "[a-m]*", "[^z]*", "m[12", "\\m*", "**", "*[0-9]", "[z-a]?", "l\\", "[\\]l]*", "",
];

#[rustfmt::skip]
const INTEGERS: &[&str] = &["0", "1", "-1", "7", "-30", "127", "255", "256", "-129", "9223372036854775807", "-9223372036854775807", "-9223372036854775808"];
#[rustfmt::skip]
const FLOATS: &[&str] = &["0.1", "0.2", "-0.3", "1", "-7", "5.0e3", "1e-18", "3.14159265358979323846", "1e30", "1.1e4932", "-0", "0x1p-2", "inf"];

/// Values in ASCII: three strings, a list, two sets, a sorted set, a hash, and then some that are no value.
#[rustfmt::skip]
const PAYLOADS: &[&str] = &[
    "\0\x02hi", "\0\x0212", "\0\0", "\x01\x03\x01a\x017\x01a", "\x02\x02\x019\x013", "\x02\x02\x011\x02m1", "\x03\x02\x01b\x032.5\x01a\x013",
    "\x04\x02\x01b\x011\x01a\x01x", "\x02\0", "\x02\x02\x01a\x01a", "\x03\x01\x01a\x03nan",
];
/// A version and a checksum, for which zeros will do.
const TRAILERS: &[&str] = &[
    "\x09\0\0\0\0\0\0\0\0\0",
    "\x0e\0\0\0\0\0\0\0\0\0",
    "\x0e\0\0\0\0\0\0\0\0\0",
    "\x0f\0\0\0\0\0\0\0\0\0",
    "\x09\0checksum",
];

impl Generator {
    pub(super) fn value(&mut self, slot: &str) -> String {
        let spread = self.profile.batch * 3;
        match slot {
            "BYSCORE|BYLEX" => self.by.into(),
            _ if slot.starts_with(char::is_uppercase) => {
                self.pick(&slot.split('|').collect::<Vec<_>>()).into()
            }
            "value" if self.key == "num" || self.one_in(5) => self.pick(&[INTEGERS, FLOATS].concat()).into(),
            "value" if self.one_in(8) => "e".repeat(36 + self.random.below(8) as usize),
            "member" | "element" | "pivot" | "message" | "field" | "value" => self.member(),
            "integer" | "least" | "most" => self.pick(INTEGERS).into(),
            "float" => self.pick(FLOATS).into(),
            // Those of "1" and of "".
            "digest" => self.pick(&["65CD25028F98F158", "2d06800538d394c2", "0000000000000000"]).into(),
            "bit" => self.random.below(2).to_string(),
            "encoding" => self
                .pick(&["u1", "i1", "u4", "i5", "u8", "i8", "i16", "u31", "u63", "i64", "u64", "I8"])
                .into(),
            "offset" if self.key.starts_with('b') => {
                format!("{}{}", self.pick(&["", "", "", "#"]), self.between(-1, (spread * 8).into()))
            }
            "longitude" => self.coordinate(0),
            "latitude" => self.coordinate(1),
            "radius" | "width" | "height" => {
                self.pick(&["0", "5", "20", "150", "400.5", "1500", "6000", "25000", "900000"]).into()
            }
            "key-pattern" => self.pick(&["#", "*", "m*", "h*->m1", "h1->*", "nosort", "*->"]).into(),
            "database" => self.pick(&["0", "0", "0", "1", "16"]).into(),
            "timeout" => self.pick(&["0", "1000", "1000.5"]).into(),
            "numreplicas" | "numlocal" => self.pick(&["0", "0", "1"]).into(),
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
            "min" | "max" | "start" | "stop" | "end" | "index" => {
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
            "payload" => format!("{}{}", self.pick(PAYLOADS), self.pick(TRAILERS)),
            "frequency" => self.pick(&["0", "255", "256"]).into(),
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

    pub(super) fn setting(&mut self) -> [String; 2] {
        let (name, values): (_, &[&str]) = match self.random.below(9) {
            0 => (
                self.pick(&["zset-max-listpack-entries", "zset-max-ziplist-entries"]),
                &["0", "3", "6", "128", "-1", "x"],
            ),
            1 => ("zset-max-listpack-value", &["2", "8", "64", "1kb", "1x"]),
            6 => ("hash-max-listpack-entries", &["0", "3", "8", "512"]),
            7 => ("hash-max-ziplist-value", &["2", "8", "64"]),
            8 => ("hll-sparse-max-bytes", &["0", "30", "3000"]),
            2 => ("set-max-intset-entries", &["0", "3", "8", "512"]),
            3 => ("set-max-listpack-entries", &["0", "3", "8", "128"]),
            4 => ("set-max-listpack-value", &["2", "8", "64", "1kb"]),
            _ => ("list-max-listpack-size", &["0", "1", "2", "3", "5", "8", "-1", "-9", "3000000000"]),
        };
        [name.into(), self.pick(values).into()]
    }

    /// Near the middle of the current area, which is by turns a city, the date line, a pole or anywhere.
    fn coordinate(&mut self, axis: usize) -> String {
        let (middle, spread, limit) =
            [([116.4, 39.9], 0.3), ([180.0, -17.0], 4.0), ([20.0, 83.0], 9.0), ([0.0, 0.0], 180.0)]
                .map(|(middle, spread)| (middle[axis], spread, [180.0, 85.05112878][axis]))[self.area];
        let value = middle + spread * self.between(-1_000_000, 1_000_000) as f64 / 1e6;
        match value {
            _ if self.one_in(60) => {
                self.pick(&["180", "-180", "85.05112878", "-85.05112878", "0", "86", "181"]).into()
            }
            _ if value.abs() > limit => format!("{:.6}", if axis == 0 { value - 360.0 } else { value / 2.2 }),
            _ => format!("{value:.6}"),
        }
    }
}
