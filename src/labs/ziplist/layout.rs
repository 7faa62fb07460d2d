//! The same entries in both forms: where each keeps its notes, and what those are for.

use super::twins::{KEY, OldList, Twins, listpack_of, name_of};
use crate::engine::rdb;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::Mark;
use crate::reports::verdict::Finding;
use crate::words::phrase;

const CODE: &str = "code.zip_layout";
const UPGRADED: &str = "upgraded";
const LENGTH: Field = Field::whole("length", "zip.field_third", "5", 1, 300);

pub const LAYOUT: Scenario = Scenario {
    question: "zip.ask_layout",
    controls: &["length"],
    ..Scenario::new(["layout", "zip.tab_layout", "zip.about_layout"], &[LENGTH], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let third = "x".repeat(form.whole(&LENGTH)? as usize);
    let values = ["ana", "7", &third, "bo"];
    let last = values.len() - 1;
    let mut timeline = Timeline::for_lab(1);
    timeline.load(values.iter().map(|value| argv!["RPUSH", KEY, value]).collect());
    let old = OldList::of(&timeline);
    let twins = |timeline: &Timeline| Twins::of(timeline, &old, values.len());
    twins(&timeline).present(&mut timeline, phrase!("zip.one_block"), (CODE, usize::MAX));

    for index in (0..last).rev() {
        let mut shown = twins(&timeline);
        shown.mark(index, Mark::Answer);
        let after = &mut shown.ziplist.entries[index + 1];
        let own = &mut shown.listpack.entries[index];
        after.note_mark = Mark::Active;
        own.note_mark = Mark::Active;
        let sentence = phrase!(
            "zip.steps_back",
            name = own.name,
            after = after.name,
            size = after.noted,
            own = own.noted
        );
        shown.present(&mut timeline, sentence, (CODE, 0));
    }

    let mut restore = argv!["RESTORE", UPGRADED, 0];
    restore.push(rdb::dump_ziplist(&old.ziplist.to_bytes()));
    timeline.send(restore);
    let mut shown = twins(&timeline);
    shown.listpack.entries = listpack_of(&timeline, UPGRADED).entries;
    for entry in &mut shown.listpack.entries {
        entry.mark = Mark::Good;
    }

    let name = name_of(values[last].as_bytes());
    let old_note = shown.ziplist.entries[last].note.len();
    let new_note = shown.listpack.entries[last].note.len();
    timeline.verdict = vec![
        Finding::fact(phrase!("zip.verdict_neighbour", name, note = old_note, bytes = shown.ziplist.size())),
        Finding::fact(phrase!("zip.verdict_own", name, note = new_note, bytes = shown.listpack.size())),
    ];
    shown.present(&mut timeline, phrase!("zip.upgrade"), (CODE, 1));
    Ok(timeline)
}
