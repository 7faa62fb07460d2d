//! Why a command probably did not do what was meant.

use super::print;
use crate::engine::commands::{self, COMMANDS, Command, is_keyword, is_redis_command};
use crate::engine::{Argv, Engine, Reply, score};
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::trace::{ClientId, Kind};
use crate::words::{Phrase, narrow, phrase};

const MAX_BYTES: usize = 10_000;
/// Unix times from 2001 to 2096.
const SECONDS: std::ops::Range<f64> = 1e9..4e9;
/// Each with what takes its place. `$n` is its nth argument, and `$*` all from the next on.
const DEPRECATED: [(&str, &str); 14] = [
    ("ZREVRANGE", "ZRANGE $1 $2 $3 REV $*"),
    ("ZRANGEBYSCORE", "ZRANGE $1 $2 $3 BYSCORE $*"),
    ("ZREVRANGEBYSCORE", "ZRANGE $1 $2 $3 BYSCORE REV $*"),
    ("ZRANGEBYLEX", "ZRANGE $1 $2 $3 BYLEX $*"),
    ("ZREVRANGEBYLEX", "ZRANGE $1 $2 $3 BYLEX REV $*"),
    ("GEORADIUS", "GEOSEARCH $1 FROMLONLAT $2 $3 BYRADIUS $*"),
    ("GEORADIUSBYMEMBER", "GEOSEARCH $1 FROMMEMBER $2 BYRADIUS $*"),
    ("HMSET", "HSET $*"),
    ("SETEX", "SET $1 $3 EX $2"),
    ("PSETEX", "SET $1 $3 PX $2"),
    ("SETNX", "SET $1 $2 NX"),
    ("GETSET", "SET $1 $2 GET"),
    ("RPOPLPUSH", "LMOVE $1 $2 RIGHT LEFT"),
    ("BRPOPLPUSH", "BLMOVE $1 $2 RIGHT LEFT $3"),
];
/// For these a missing key is nothing odd.
const PROBING: [&str; 4] = ["EXISTS", "TYPE", "TTL", "PTTL"];

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub why: Phrase,
    /// What was certainly meant. It has been tried on a copy of the engine.
    pub repair: Option<Argv>,
}

/// It remembers which keys have ever held something.
#[derive(Clone, Default)]
pub struct Advisor(Dict<Bytes>);

struct Case<'a> {
    /// Before the command.
    engine: &'a Engine,
    client: ClientId,
    argv: &'a Argv,
    words: Vec<String>,
    /// In capitals.
    name: String,
    command: Option<&'static Command>,
}

fn number(word: &str) -> Option<f64> {
    score::parse(word.trim_start_matches('(').as_bytes())
}

fn is_near(a: &str, b: &str) -> bool {
    a != b
        && a.len().abs_diff(b.len()) <= 2
        && a.len() < 40
        && strsim::osa_distance(a, b) <= 1 + usize::from(a.len() > 8)
}

impl Advisor {
    pub fn note_keys(&mut self, engine: &Engine, client: ClientId, argv: &Argv) {
        let keyspace = engine.database(engine.selected(client));
        for key in keys(argv).into_iter().filter(|key| keyspace.key_info(key).is_some()) {
            self.0.note(key);
        }
    }

    pub fn advise(
        &mut self,
        [before, after]: [&Engine; 2],
        client: ClientId,
        argv: &Argv,
        reply: Option<&Reply>,
    ) -> Vec<Advice> {
        [before, after].into_iter().for_each(|engine| self.note_keys(engine, client, argv));
        if argv.iter().map(|word| word.len() + 1).sum::<usize>() > MAX_BYTES || argv.is_empty() {
            return Vec::new();
        }
        let words: Vec<String> = argv.iter().map(|word| String::from_utf8_lossy(word).into()).collect();
        let case = Case {
            engine: before,
            client,
            argv,
            name: words[0].to_ascii_uppercase(),
            words,
            command: commands::find(argv),
        };
        match reply {
            Some(Reply::Error(error)) => case.explain(error).into_iter().collect(),
            Some(Reply::Status(status)) if status == "QUEUED" => Vec::new(),
            _ => [
                case.imprecise(),
                case.mixed_units(),
                self.never_filled(&case).filter(|_| reply.is_some()),
                case.deprecated(),
            ]
            .into_iter()
            .flatten()
            .collect(),
        }
    }

    fn never_filled(&self, case: &Case) -> Option<Advice> {
        let reads = |command: &&Command| {
            (command.flags.starts_with("readonly")
                || command.name.contains("POP")
                || command.name.ends_with("STORE"))
                && !PROBING.contains(&command.name)
        };
        let stores = usize::from(case.command.filter(reads)?.name.ends_with("STORE"));
        let key = print::readable(keys(case.argv).into_iter().skip(stores).find(|key| !self.0.has(key))?);
        let is_alike = |other: &String| {
            let without_digits = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
            is_near(&key, other) && without_digits(&key) != without_digits(other)
        };
        let why = case
            .engine
            .database(case.engine.selected(case.client))
            .keys()
            .take(1000)
            .map(|other| print::readable(&other.name))
            .find(is_alike)
            .map_or(phrase!("advice.never_filled", key), |other| phrase!("advice.other_key", key, other));
        Some(Advice { why, repair: None })
    }
}

fn keys(argv: &Argv) -> Vec<&[u8]> {
    let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
    commands::find(argv)
        .filter(|command| command.takes(argv.len()))
        .and_then(|command| command.keys.of(&words))
        .unwrap_or_default()
        .into_vec()
}

impl Case<'_> {
    /// With the repair only if Redis takes it.
    fn advice(&self, why: Phrase, repair: Argv) -> Advice {
        let is_costly = commands::find(&repair).is_some_and(|command| command.name.starts_with("EVAL"));
        let works =
            is_costly || !matches!(self.engine.clone().call_as(self.client, &repair), Reply::Error(_));
        Advice { why, repair: works.then_some(repair) }
    }

    fn with(&self, place: usize, word: &str) -> Argv {
        let mut argv = self.argv.clone();
        argv[place] = word.into();
        argv
    }

    /// Where the scores and members, or the places, begin.
    fn after_flags(&self) -> usize {
        let is_flag =
            |word: &&String| ["NX", "XX", "GT", "LT", "CH", "INCR"].contains(&&word.to_ascii_uppercase()[..]);
        (2 + self.words.iter().skip(2).take_while(is_flag).count()).min(self.words.len())
    }

    fn explain(&self, error: &str) -> Option<Advice> {
        let plain = |why| Advice { why, repair: None };
        let found = self
            .full_width()
            .or_else(|| self.misspelt())
            .or_else(|| self.scores_misplaced())
            .or_else(|| self.places_misplaced(error));
        found.or_else(|| {
            let (command, keyspace) =
                (self.command?, self.engine.database(self.engine.selected(self.client)));
            let missing = keys(self.argv).into_iter().find(|key| keyspace.key_info(key).is_none());
            if error.starts_with("WRONGTYPE") {
                let key = keys(self.argv).into_iter().find_map(|key| keyspace.key_info(key))?;
                Some(plain(phrase!(
                    "advice.wrong_type",
                    key = print::readable(&key.name),
                    kind = key.kind.name(),
                    command = command.name
                )))
            } else if error.starts_with("ERR wrong number") || error == "ERR syntax error" {
                Some(plain(phrase!("advice.syntax", command = command.name, syntax = command.syntax)))
            } else {
                missing
                    .filter(|_| error.contains("no such key") || error.contains("could not decode"))
                    .map(|key| plain(phrase!("advice.never_filled", key = print::readable(key))))
            }
        })
    }

    fn full_width(&self) -> Option<Advice> {
        let narrowed = |word: &String| {
            Some(word.chars().map(narrow).collect::<String>()).filter(|plain| {
                plain != word && (number(plain).is_some() || is_redis_command(plain.as_bytes()))
            })
        };
        let word = self.words.iter().find(|word| narrowed(word).is_some())?;
        let repair = self
            .words
            .iter()
            .zip(self.argv)
            .map(|(word, bytes)| narrowed(word).map_or(bytes.clone(), String::into_bytes));
        Some(self.advice(phrase!("advice.full_width", word), repair.collect()))
    }

    fn misspelt(&self) -> Option<Advice> {
        let (place, mut meant): (usize, Vec<&str>) = match self.command {
            None if is_redis_command(self.name.as_bytes()) => return None,
            None => (
                0,
                COMMANDS
                    .iter()
                    .filter_map(|command| command.name.split(' ').next())
                    .filter(|name| is_near(&self.name, name))
                    .collect(),
            ),
            Some(command) => {
                let keywords: Vec<&str> = command
                    .syntax
                    .split(|c: char| !c.is_ascii_alphabetic())
                    .filter(|word| word.len() > 3 && is_keyword(word))
                    .collect();
                let near = |word: String| {
                    keywords
                        .iter()
                        .copied()
                        .filter(|keyword| is_near(&word, keyword) && !keywords.contains(&&word[..]))
                        .collect::<Vec<_>>()
                };
                self.words
                    .iter()
                    .map(|word| near(word.to_ascii_uppercase()))
                    .enumerate()
                    .skip(2)
                    .find(|(_, meant)| !meant.is_empty())?
            }
        };
        meant.dedup();
        let advise = |word: &&str| {
            self.advice(
                phrase!("advice.misspelt", word = self.words[place], meant = word),
                self.with(place, word),
            )
        };
        let mut working: Vec<Advice> =
            meant.iter().map(advise).filter(|advice| advice.repair.is_some()).collect();
        match working.len() {
            1 => working.pop(),
            _ => (place == 0 && !meant.is_empty()).then(|| Advice {
                why: phrase!("advice.misspelt", word = self.words[0], meant = meant.join(" / ")),
                repair: None,
            }),
        }
    }

    fn scores_misplaced(&self) -> Option<Advice> {
        let start = ["ZADD", "ZINCRBY"].contains(&&self.name[..]).then(|| self.after_flags())?;
        let ((lead, rest), is_number) =
            (self.argv.split_at(start), |word: &Vec<u8>| score::parse(word).is_some());
        let (why, pairs): (_, Argv) = match rest {
            [first, _, ..]
                if !is_number(first) && rest.chunks(2).all(|pair| pair.get(1).is_some_and(is_number)) =>
            {
                (
                    phrase!("advice.member_first", member = self.words[start]),
                    rest.chunks(2).flat_map(|pair| pair.iter().rev().cloned()).collect(),
                )
            }
            [score, members @ ..]
                if is_number(score) && members.len() > 1 && !members.iter().any(is_number) =>
            {
                (
                    phrase!("advice.one_score"),
                    members.iter().flat_map(|member| [score.clone(), member.clone()]).collect(),
                )
            }
            _ => return None,
        };
        Some(self.advice(why, [lead, &pairs].concat()))
    }

    fn places_misplaced(&self, error: &str) -> Option<Advice> {
        let is_place =
            |at: usize| self.words.iter().skip(at).take(2).filter_map(|word| number(word)).count() == 2;
        let starts: Vec<usize> = match &self.name[..] {
            "GEOADD" => (self.after_flags()..self.words.len()).step_by(3).collect(),
            "GEORADIUS" | "GEORADIUS_RO" => vec![2],
            _ => vec![1 + self.words.iter().position(|word| word.eq_ignore_ascii_case("FROMLONLAT"))?],
        };
        if let Some(at) = starts.iter().find(|at| !is_place(**at)) {
            return Some(Advice {
                why: phrase!(
                    "advice.missing_coordinate",
                    word = self.words.get(at + 1).or(self.words.last())?
                ),
                repair: None,
            });
        }
        let latitude = starts
            .iter()
            .map(|at| &self.words[at + 1])
            .find(|word| number(word).is_some_and(|degrees| degrees.abs() > 85.06));
        let mut repair = self.argv.clone();
        starts.iter().for_each(|at| repair.swap(*at, at + 1));
        latitude
            .filter(|_| error.contains("invalid longitude"))
            .map(|word| self.advice(phrase!("advice.swapped", word), repair))
    }

    fn scores(&self) -> Vec<&String> {
        let is_by_score = self.name.ends_with("BYSCORE")
            || self.name == "ZCOUNT"
            || (self.name == "ZRANGE" && self.words.iter().any(|word| word.eq_ignore_ascii_case("BYSCORE")));
        match &self.name[..] {
            "ZADD" | "ZINCRBY" => self.words.iter().skip(self.after_flags()).step_by(2).collect(),
            _ => self.words.iter().skip(2).take(if is_by_score { 2 } else { 0 }).collect(),
        }
    }

    fn imprecise(&self) -> Option<Advice> {
        let (word, whole) = self.scores().into_iter().find_map(|word| {
            Some((word, word.parse::<i128>().ok().filter(|whole| whole.unsigned_abs() > 1 << 53)?))
        })?;
        Some(Advice { why: phrase!("advice.imprecise", word, stored = whole as f64 as i128), repair: None })
    }

    fn mixed_units(&self) -> Option<Advice> {
        let is_in_millis = |value: f64| {
            [value, value / 1000.0].iter().position(|value| SECONDS.contains(value)).map(|nth| nth == 1)
        };
        if let Some(wants_millis) =
            ["EXPIREAT", "PEXPIREAT"].iter().position(|name| *name == self.name).map(|nth| nth == 1)
        {
            let other = if wants_millis { "EXPIREAT" } else { "PEXPIREAT" };
            return (is_in_millis(number(&self.words[2])?)? != wants_millis).then(|| {
                self.advice(phrase!("advice.deadline_unit", word = self.words[2], other), self.with(0, other))
            });
        }
        let (word, own) =
            self.scores().into_iter().find_map(|word| Some((word, is_in_millis(number(word)?)?)))?;
        let keyspace = self.engine.database(self.engine.selected(self.client));
        keyspace.key_info(&self.argv[1]).filter(|key| key.kind == Kind::ZSet)?;
        let stored = keyspace
            .spread(&self.argv[1], 8)
            .into_iter()
            .find(|ranked| is_in_millis(ranked.score) == Some(!own))?;
        Some(Advice {
            why: phrase!(
                if own { "advice.millis_on_seconds" } else { "advice.seconds_on_millis" },
                word,
                stored = stored.score
            ),
            repair: None,
        })
    }

    fn deprecated(&self) -> Option<Advice> {
        let (old, template) = DEPRECATED.into_iter().find(|(old, _)| *old == self.name)?;
        let (mut repair, mut used) = (Argv::new(), 0);
        for word in template.split(' ') {
            match word.strip_prefix('$').map(str::parse::<usize>) {
                None => repair.push(word.into()),
                Some(Ok(nth)) => (used, _) = (used.max(nth), repair.push(self.argv.get(nth)?.clone())),
                Some(Err(_)) => repair.extend_from_slice(&self.argv[used + 1..]),
            }
        }
        Some(self.advice(phrase!("advice.deprecated", old, new = template.split(' ').next()?), repair))
    }
}
