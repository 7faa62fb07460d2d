//! Commands on streams. Their ids must rise, and must mostly name entries that are there.

use zscope::engine::Argv;
use zscope::engine::commands::{COMMANDS, Command, Group};

use super::{COMPACT, Generator, Profile};

impl Generator {
    /// After `setup`, `count` commands that are nearly all on streams.
    pub fn on_streams(seed: u64, setup: &'static str, count: usize) -> Vec<Argv> {
        let mut generator = Self { keeps_to_streams: true, ..Self::new(seed, Profile { setup, ..COMPACT }) };
        crate::support::commands(setup).into_iter().chain((0..count).map(|_| generator.command())).collect()
    }

    pub(super) fn stream_command(&mut self) -> &'static str {
        let all: Vec<&str> = COMMANDS
            .iter()
            .filter(|command| command.group == Group::Stream)
            .map(|command| command.name)
            .collect();
        match self.random.below(100) {
            0 => self.pick(&["DEL", "COPY", "RENAME", "TYPE"]),
            1..35 => "XADD",
            35..50 => {
                self.pick(&["XREADGROUP", "XREADGROUP", "XGROUP CREATE", "XINFO STREAM", "XINFO GROUPS"])
            }
            _ => self.pick(&all),
        }
    }

    pub(super) fn expand_for_stream(&mut self, command: &Command, words: &mut Vec<String>) {
        let syntax = match command.name {
            "XADD" if self.one_in(8) => "key [NOMKSTREAM] [KEEPREF|DELREF|ACKED] trim new-id field value",
            "XADD" if self.one_in(4) => "key new-id field value [field,value]",
            "XADD" => "key new-id ITEM value",
            "XTRIM" => "key trim [KEEPREF|DELREF|ACKED]",
            "XREAD" if self.one_in(3) => "[COUNT,count] [BLOCK,0] STREAMS key key after after",
            "XREAD" => "[COUNT,count] STREAMS key after",
            "XREADGROUP" if self.one_in(3) => {
                "GROUP group consumer [COUNT,count] [BLOCK,0] [CLAIM,min-idle-time] [NOACK] STREAMS key key from from"
            }
            "XREADGROUP" => "GROUP group consumer [COUNT,count] STREAMS key from",
            "XPENDING" if self.one_in(3) => "key group",
            "XPENDING" => "key group [IDLE,min-idle-time] start end count [consumer]",
            "XINFO STREAM" => self.pick(&["key", "key FULL", "key FULL COUNT count"]),
            "XGROUP CREATE" | "XGROUP SETID" if self.one_in(2) => self.pick(&["key group 0", "key group $"]),
            _ => "",
        };
        let clauses: Vec<&str> = match syntax {
            "" => command.clauses().iter().map(|clause| clause.0).collect(),
            _ => syntax.split(' ').collect(),
        };
        let ids = self.between(1, 3);
        let mut is_first_key = true;
        for clause in clauses {
            let times = match clause {
                "[id ...]" => ids - 1,
                _ if clause.starts_with('[') => self.one_in(3).into(),
                _ => 1,
            };
            let slots = clause.trim_matches(['[', ']']).trim_end_matches(" ...").split([' ', ',']);
            for slot in slots.collect::<Vec<_>>().repeat(times as usize) {
                match slot {
                    "key" if std::mem::take(&mut is_first_key) => words.push(self.key.into()),
                    "key" => words.push(self.key_for(command).into()),
                    "numids" => words.push(ids.to_string()),
                    "trim" => words.extend(self.trim().split(' ').map(String::from)),
                    _ => words.push(self.stream_value(slot)),
                }
            }
        }
    }

    fn trim(&mut self) -> String {
        let sign = self.pick(&["", "= ", "~ ", "~ "]);
        let limit = if sign == "~ " && self.one_in(3) {
            format!(" LIMIT {}", self.between(0, 8))
        } else {
            String::new()
        };
        match self.one_in(2) {
            true => format!("MAXLEN {sign}{}{limit}", self.between(0, 30)),
            false => format!("MINID {sign}{}{limit}", (self.millis - self.between(-2, 60)).max(0)),
        }
    }

    fn stream_value(&mut self, slot: &str) -> String {
        match slot {
            "0" | "$" => slot.into(),
            "group" => self.pick(&["g1", "g1", "g1", "g2"]).into(),
            "consumer" => self.pick(&["ann", "bo", "张三"]).into(),
            "new-id" => {
                self.millis += self.between(0, 1);
                let sequence = self.pick(&["-*", "-*", "-*", "-*", "", "-1", "-200"]);
                format!("{}{sequence}", self.millis)
            }
            "from" if !self.one_in(4) => ">".into(),
            "from" | "after" if self.one_in(2) => self.pick(&["0", "0", "$", "+"]).into(),
            "start" if self.one_in(2) => "-".into(),
            "end" if self.one_in(2) => "+".into(),
            "start" | "end" if self.one_in(3) => format!("({}", self.stream_value("id")),
            "id" if self.one_in(60) => {
                self.pick(&["0-0", "007", "1-", "1-2-3", "18446744073709551616", "$"]).into()
            }
            "id" | "start" | "end" | "from" | "after" => {
                let reach = if self.one_in(2) { 3 } else { 12 };
                format!(
                    "{}{}",
                    (self.millis - self.between(0, reach)).max(0),
                    self.pick(&["", "-0", "-0", "-1"])
                )
            }
            // Between two of the idle times that XCLAIM is given, so that the real clock makes no difference.
            "min-idle-time" => self.pick(&["0", "0", "250000000"]).into(),
            _ => self.value(slot),
        }
    }
}
