//! The same members in both forms: what the towers buy, and how to be rid of them.

use super::{KEY, SEED, bytes, memory};
use crate::labs::skiplist::race::{self, Lane};
use crate::labs::skiplist::{build, members, search};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Body, Panel, Spot};
use crate::reports::towers::Towers;
use crate::reports::verdict::Finding;
use crate::structures::skiplist::DEFAULT_P;
use crate::words::{Phrase, grouped, phrase};

const PACKED: &str = "packed";
const SHRINK_LIMIT: u32 = 5;
const GROWN: u32 = 8;

const MEMBERS: Field = Field::whole("members", "field.members", "200", 4, 400);
const KEPT: Field = Field::whole("kept", "convert.field_kept", "3", 1, GROWN as i64 - 1);

pub const TRADE: Scenario = Scenario {
    question: "convert.ask_trade",
    controls: &["members"],
    ..Scenario::new(["trade", "convert.trade", "about.trade"], &[MEMBERS, SEED], trade)
};
pub const SHRINK: Scenario = Scenario {
    question: "convert.ask_shrink",
    controls: &["kept"],
    ..Scenario::new(["shrink", "convert.shrink", "about.shrink"], &[KEPT, SEED], shrink)
};

fn trade(form: &Form) -> Result<Timeline, Refusal> {
    let count = form.whole(&MEMBERS)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    build(&mut timeline, KEY, count, DEFAULT_P);
    timeline.send(argv!["CONFIG", "SET", "zset-max-listpack-entries", count]);
    timeline.load(members(PACKED, count));

    let goal = (count * 9 / 10) as usize;
    let list = Lane::by_score(&mut timeline, "convert.list_lane", KEY, goal);
    // A listpack is read from its start, so a member's rank is also the entries that come before it.
    let before = timeline.send(argv!["ZRANK", PACKED, list.goal().member]).whole() as usize;
    let pack = Lane::new("convert.pack_lane", search::towers(&timeline, PACKED), search::walk(before + 1));

    let pack_bytes = bytes(&timeline, PACKED);
    let list_bytes = bytes(&timeline, KEY);
    let opening = phrase!("convert.ready", count, member = list.goal().member, score = list.goal().score);
    race::run(&mut timeline, &opening, &pack, &list, &[memory(pack_bytes, list_bytes)]);
    let slow = phrase!("convert.verdict_pack", bytes = grouped(pack_bytes), steps = pack.steps());
    let bytes = grouped(list_bytes);
    let steps = list.steps();
    timeline.verdict = if 2 * steps <= pack.steps() {
        vec![Finding::broken(slow), Finding::sound(phrase!("convert.verdict_list", bytes, steps))]
    } else {
        let showing = &[("members", "200"), ("seed", "142")];
        vec![Finding::fact(slow), Finding::not_shown(phrase!("convert.no_gain", bytes, steps), showing)]
    };
    Ok(timeline)
}

fn shrink(form: &Form) -> Result<Timeline, Refusal> {
    let kept = form.whole(&KEPT)?;
    let limit = SHRINK_LIMIT;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    timeline.send(argv!["CONFIG", "SET", "zset-max-listpack-entries", limit]);
    timeline.load(members(KEY, GROWN));
    let levels = search::towers(&timeline, KEY).levels.max(2);
    present_form(&mut timeline, phrase!("convert.grown", count = GROWN, limit), 0, levels);
    for count in (kept..GROWN).rev() {
        let member = timeline.send(argv!["ZPOPMAX", KEY]).texts().swap_remove(0);
        let sentence = if count <= limit { "convert.would_fit" } else { "convert.leaves" };
        present_form(&mut timeline, phrase!(sentence, member, count, limit), 0, levels);
    }
    let before = grouped(bytes(&timeline, KEY));

    timeline.send(argv!["ZUNIONSTORE", KEY, 1, KEY]);
    let is_packed = search::towers(&timeline, KEY).levels == 0;
    let sentence = if is_packed { "convert.repacked" } else { "convert.still_too_many" };
    present_form(&mut timeline, phrase!(sentence, count = kept, limit), 1, levels);
    timeline.verdict = if is_packed {
        vec![
            Finding::broken(phrase!("convert.verdict_stays", count = kept, bytes = before)),
            Finding::sound(phrase!("convert.verdict_repacked", bytes = grouped(bytes(&timeline, KEY)))),
        ]
    } else {
        vec![Finding::not_shown(phrase!("convert.verdict_too_many", count = kept, limit), &[("kept", "3")])]
    };
    Ok(timeline)
}

/// The members stand in whichever of the two rows is their form now.
fn present_form(timeline: &mut Timeline, sentence: Phrase, line: usize, levels: usize) {
    let now = search::towers(timeline, KEY);
    let empty = Towers { columns: GROWN as usize, ..Towers::default() };
    let mut pack = Towers { capacity: SHRINK_LIMIT as usize, ..empty.clone() };
    let mut list = Towers { levels: levels.max(now.levels), ..empty };
    let own = if now.levels == 0 { &mut pack } else { &mut list };
    own.nodes = now.nodes;
    let panels = vec![
        Panel::new(&phrase!("convert.pack"), Body::Towers(pack)),
        Panel::new(&phrase!("convert.list"), Body::Towers(list)).at(Spot::Below),
    ];
    timeline.present(sentence, ("code.shrink", line), panels);
}
