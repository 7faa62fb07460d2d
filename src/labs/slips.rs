//! Commands as they are often printed, beside what was meant. Each side starts from the same data.

use super::{Refusal, Timeline};
use crate::console::{self, print};
use crate::engine::{Argv, Reply};
use crate::journal::Input;
use crate::reports::slide::{Code, Mark, Panel, Slide, row};
use crate::reports::verdict::Finding;
use crate::words::phrase;

pub struct Slip {
    /// The translation key of its sentence.
    pub why: &'static str,
    pub setup: &'static str,
    /// As redis-cli would send them.
    pub faulty: &'static str,
    pub repaired: &'static str,
    pub in_cluster: bool,
}

pub const fn slip(
    why: &'static str,
    setup: &'static str,
    faulty: &'static str,
    repaired: &'static str,
) -> Slip {
    Slip { why, setup, faulty, repaired, in_cluster: false }
}

fn commands(text: &str) -> impl Iterator<Item = Argv> {
    text.lines().filter_map(console::script_words)
}

/// One way of writing a slip, and what Redis made of it.
struct Side {
    panel: Panel,
    has_error: bool,
    last_reply: Reply,
}

fn run(timeline: &mut Timeline, slip: &Slip, is_repair: bool) -> Side {
    let (title, text) =
        if is_repair { ("slip.repaired", slip.repaired) } else { ("slip.faulty", slip.faulty) };
    let mut setup = vec![Input::Cluster(slip.in_cluster)];
    setup.extend(commands("FLUSHALL").chain(commands(slip.setup)).map(Input::Command));
    let mut last_reply = timeline.prepare(Input::Load(setup));
    let mut has_error = false;
    let mut rows = Vec::new();
    for (line, argv) in text.lines().zip(commands(text)) {
        last_reply = timeline.send(argv);
        let is_error = matches!(last_reply, Reply::Error(_));
        has_error |= is_error;
        let mark = Mark::verdict(is_repair).when(is_error || text.ends_with(line));
        rows.push(row![Mark::Faint; line]);
        rows.push(row![mark; format!("→ {}", print::brief(&last_reply))]);
    }
    Side { panel: Panel::table(&phrase!(title), &[], rows).sound(is_repair), has_error, last_reply }
}

pub fn show(slips: &[Slip]) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    let mut errors = 0;
    let mut silent = 0;
    let mut mended = 0;
    for slip in slips {
        let faulty = run(&mut timeline, slip, false);
        let repaired = run(&mut timeline, slip, true);
        if faulty.has_error {
            errors += 1;
        } else if faulty.last_reply != repaired.last_reply {
            silent += 1;
        }
        if !repaired.has_error {
            mended += 1;
        }
        timeline.present_slide(Slide {
            sentence: phrase!(slip.why),
            code: Code::Commands(slip.setup),
            line: usize::MAX,
            panels: vec![faulty.panel, repaired.panel],
        });
    }
    let count = slips.len();
    timeline.verdict = vec![
        Finding::broken(phrase!("slip.verdict_faulty", count, errors, silent)),
        Finding::sound(phrase!("slip.verdict_repaired", count, mended)),
    ];
    Ok(timeline)
}
