//! Members fill a listpack until one does not fit, and then they all move into towers.

use super::{KEY, SEED, bytes, memory};
use crate::engine::Argv;
use crate::labs::skiplist::{members, search};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::towers::{Flag, Towers};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, grouped, phrase};

const CODE: &str = "code.outgrow";
/// In the experiment with a long name, the members that come before it.
const SHORT_NAMES: u32 = 4;

const LIMIT: Field = Field::whole("limit", "convert.field_limit", "5", 2, 8);
const LENGTH: Field = Field::whole("length", "convert.field_length", "65", 56, 72);

pub const FILL: Scenario = Scenario {
    question: "convert.ask_fill",
    controls: &["limit"],
    ..Scenario::new(["fill", "convert.fill", "about.fill"], &[LIMIT, SEED], fill)
};
pub const LONG: Scenario = Scenario {
    question: "convert.ask_long",
    controls: &["length"],
    ..Scenario::new(["long", "convert.long", "about.long"], &[LENGTH, SEED], long)
};

/// The two rows of the picture, of which one is usually empty.
struct Rows {
    pack: Towers,
    list: Towers,
    /// The bytes of each, as last measured.
    pack_bytes: u32,
    list_bytes: u32,
}

impl Rows {
    fn new(columns: u32, capacity: u32) -> Self {
        let empty = Towers { columns: columns as usize, ..Towers::default() };
        let pack = Towers { capacity: capacity as usize, ..empty.clone() };
        Self { pack, list: Towers { levels: 3, ..empty }, pack_bytes: 0, list_bytes: 0 }
    }

    fn present(&self, timeline: &mut Timeline, sentence: Phrase, line: usize) {
        let list_title = if self.list_bytes == 0 { "convert.unused" } else { "convert.list" };
        let panels = vec![
            Panel::new(&phrase!("convert.pack"), Body::Towers(self.pack.clone())),
            Panel::new(&phrase!(list_title), Body::Towers(self.list.clone())).at(Spot::Below),
            memory(self.pack_bytes, self.list_bytes),
        ];
        timeline.present(sentence, (CODE, line), panels);
    }

    /// Reads the listpack again. Its last member is the new one, whose name is returned.
    fn read_pack(&mut self, timeline: &Timeline) -> String {
        self.pack.nodes = search::towers(timeline, KEY).nodes;
        self.pack_bytes = bytes(timeline, KEY);
        let Some(newest) = self.pack.nodes.last_mut() else { return String::new() };
        newest.mark = Mark::Good;
        newest.member.clone()
    }

    /// Shows the conversion that has just happened: why, then each member's move, then the newcomer's tower.
    fn move_out(&mut self, timeline: &mut Timeline, why: Phrase, flag: Phrase) {
        let after = search::towers(timeline, KEY);
        let rank = after.nodes.len();
        self.pack.nodes[rank - 2].mark = Mark::Plain;
        self.pack.flag = Some(Flag { rank, words: flag, note: None, mark: Mark::Bad });
        self.present(timeline, why, 1);

        self.list.levels = after.levels.max(self.list.levels);
        self.list_bytes = bytes(timeline, KEY);
        for (nth, node) in after.nodes.into_iter().enumerate() {
            let is_newcomer = nth + 1 == rank;
            let sentence = if is_newcomer {
                self.pack.flag = None;
                phrase!("convert.joins", height = node.height)
            } else {
                self.pack.moved_out += 1;
                phrase!("convert.moves", member = node.member, height = node.height)
            };
            self.list.nodes.push_mut(node).mark = Mark::Good;
            self.present(timeline, sentence, if is_newcomer { 3 } else { 2 });
            self.list.nodes[nth].mark = Mark::Plain;
        }
    }
}

fn fill(form: &Form) -> Result<Timeline, Refusal> {
    let limit = form.whole(&LIMIT)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    timeline.send(argv!["CONFIG", "SET", "zset-max-listpack-entries", limit]);
    let mut rows = Rows::new(limit + 1, limit);
    for (count, argv) in (1..).zip(members(KEY, limit + 1)) {
        timeline.send(argv);
        if is_packed(&timeline) {
            let member = rows.read_pack(&timeline);
            rows.present(&mut timeline, phrase!("convert.packs", member, count, limit), 0);
        } else {
            rows.move_out(&mut timeline, phrase!("convert.full", count, limit), phrase!("convert.no_room"));
        }
    }
    timeline.verdict = vec![
        Finding::fact(phrase!("convert.verdict_packed", limit, bytes = grouped(rows.pack_bytes))),
        Finding::fact(phrase!(
            "convert.verdict_converted",
            bytes = grouped(rows.list_bytes),
            times = format!("{:.1}", f64::from(rows.list_bytes) / f64::from(rows.pack_bytes))
        )),
    ];
    Ok(timeline)
}

fn is_packed(timeline: &Timeline) -> bool {
    timeline.peek(argv!["OBJECT", "ENCODING", KEY]).text().is_some_and(|encoding| encoding == "listpack")
}

fn add_last(member: &str) -> Argv {
    argv!["ZADD", KEY, 20, member]
}

fn long(form: &Form) -> Result<Timeline, Refusal> {
    let length = form.whole(&LENGTH)? as usize;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    timeline.load(members(KEY, SHORT_NAMES));
    let mut rows = Rows::new(SHORT_NAMES + 1, SHORT_NAMES + 1);
    rows.read_pack(&timeline);
    rows.pack.nodes[SHORT_NAMES as usize - 1].mark = Mark::Plain;
    rows.present(&mut timeline, phrase!("convert.roomy", count = SHORT_NAMES, length), 0);

    timeline.send(add_last(&format!("{:x<length$}", "https://")));
    let own = grouped(bytes(&timeline, KEY));
    let first = if is_packed(&timeline) {
        rows.read_pack(&timeline);
        rows.present(&mut timeline, phrase!("convert.fits", length), 0);
        Finding::not_shown(phrase!("convert.verdict_fits", length, bytes = own), &[("length", "65")])
    } else {
        rows.move_out(
            &mut timeline,
            phrase!("convert.too_long", length),
            phrase!("convert.long_flag", length),
        );
        Finding::broken(phrase!("convert.verdict_long", length, bytes = own))
    };

    let mut repaired = Timeline::for_lab(1);
    repaired.load(members(KEY, SHORT_NAMES));
    repaired.send(add_last("url:7"));
    let second = Finding::sound(phrase!("convert.verdict_short", bytes = grouped(bytes(&repaired, KEY))));
    timeline.verdict = vec![first, second];
    Ok(timeline)
}
