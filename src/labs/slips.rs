//! Commands as they are often printed, beside what was meant. Each side starts from the same data.

use super::{Refusal, Timeline};
use crate::console::{self, print};
use crate::engine::{Argv, Reply};
use crate::journal::Input;
use crate::reports::slide::{Code, Mark, Panel, Slide, row};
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

pub fn show(slips: &[Slip]) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    for slip in slips {
        let sides = [(false, "slip.faulty", slip.faulty), (true, "slip.repaired", slip.repaired)].map(
            |(is_sound, title, text)| {
                let setup = commands("FLUSHALL").chain(commands(slip.setup)).map(Input::Command);
                timeline.prepare(Input::Load(
                    [Input::Cluster(slip.in_cluster)].into_iter().chain(setup).collect(),
                ));
                let mut rows = Vec::new();
                for (line, argv) in text.lines().zip(commands(text)) {
                    let reply = timeline.send(argv);
                    let is_telling = text.ends_with(line) || matches!(reply, Reply::Error(_));
                    rows.extend([
                        row![Mark::Faint; line],
                        row![Mark::verdict(is_sound).when(is_telling); format!("→ {}", print::brief(&reply))],
                    ]);
                }
                Panel::table(&phrase!(title), &[], rows).sound(is_sound)
            },
        );
        timeline.present_slide(Slide {
            sentence: phrase!(slip.why),
            code: Code::Commands(slip.setup),
            line: usize::MAX,
            panels: sides.into(),
        });
    }
    Ok(timeline)
}
