//! Redis runs one command at a time, so a big intersection holds up all others. The work is counted
//! as it is done; the time that it takes is a model.

use std::ops::Range;

use crate::engine::{Argv, Recorder};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Body, Lanes, Mark, Panel, Spot, Stretch};
use crate::reports::verdict::Finding;
use crate::trace::{AlgebraEvent, Event};
use crate::words::{Phrase, Say, grouped, phrase};

const MILLIS_PER_TOUCH: f64 = 0.0001;
const BATCHES: u32 = 16;
const WAITERS: usize = 4;
const FANS: Field = Field::whole("fans", "field.fans", "20000", 1000, 100_000);

pub const SCENARIO: Scenario = Scenario {
    question: "social.ask_big",
    controls: &["fans"],
    ..Scenario::new(["big-sinter", "case.big_sinter", "about.big_sinter"], &[FANS], start)
};

const CODE: &str = "code.big_intersection";

/// The members that the command walks and looks up.
fn touches(timeline: &Timeline, argv: &Argv) -> u32 {
    let recorder = Recorder::on();
    timeline.journal.head().clone().call_recorded(argv, &recorder);
    for logged in recorder.into_events().events {
        if let Event::Algebra(AlgebraEvent::Finish { walked, probes, .. }) = logged.event {
            return walked + probes;
        }
    }
    0
}

/// Adds every `step`th user, for these numbers.
fn add_fans(key: &str, numbers: Range<u32>, step: u32) -> Argv {
    let mut add = argv!["SADD", key];
    add.extend(numbers.map(|number| format!("u{}", number * step).into_bytes()));
    add
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let fans = form.whole(&FANS)?;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(1);
        timeline.send(argv!["SET", "motto", "hello"]);
        for from in (0..fans).step_by(1000) {
            let numbers = from..fans.min(from + 1000);
            timeline.load(vec![add_fans("a:fans", numbers.clone(), 1), add_fans("b:fans", numbers, 10)]);
            if !pace.pause(from as f32 / fans as f32).await {
                return Err(phrase!("refusal.cancelled"));
            }
        }
        let touched = touches(&timeline, &argv!["SINTER", "a:fans", "b:fans"]);
        let common = timeline.send(argv!["SINTERSTORE", "both", "a:fans", "b:fans"]).whole();
        let whole = Run { commands: vec![touched], in_all: touched, is_batched: false };
        let mut batches = Run { commands: Vec::new(), in_all: touched, is_batched: true };
        let sentence =
            phrase!("social.holds_up", touched = grouped(touched), common = grouped(common as u64));
        present(&mut timeline, sentence, 0, [&whole, &batches]);

        let mut cursor = "0".to_owned();
        let mut common = 0;
        while batches.commands.is_empty() || cursor != "0" {
            let page = timeline.send(argv!["SSCAN", "a:fans", cursor, "COUNT", fans / BATCHES]);
            let [next, members] = page.items() else { break };
            let mut ask = argv!["SMISMEMBER", "b:fans"];
            ask.extend(members.texts().into_iter().map(String::into_bytes));
            common += timeline.send(ask).items().iter().filter(|answer| answer.whole() == 1).count() as u64;
            cursor = next.text().unwrap_or_default();
            batches.commands.push(2 * members.items().len() as u32);
            let count = batches.commands.len();
            if count.is_multiple_of(4) || cursor == "0" {
                let words = if cursor == "0" { "social.batched" } else { "social.batch" };
                present(
                    &mut timeline,
                    phrase!(words, count, common = grouped(common)),
                    2,
                    [&whole, &batches],
                );
            }
            pace.pause(1.0).await;
        }
        timeline.verdict = vec![
            Finding::broken(whole.finding("social.one_go")),
            Finding::sound(batches.finding("social.many_goes")),
        ];
        Ok(timeline)
    })
}

fn present(timeline: &mut Timeline, sentence: Phrase, line: usize, [whole, batches]: [&Run; 2]) {
    timeline.send(argv!["GET", "motto"]);
    let mut panels = vec![whole.lanes(), batches.lanes()];
    panels.extend(["a:fans", "b:fans"].map(|key| timeline.key_panel(key, Vec::new()).at(Spot::Evidence)));
    timeline.present(sentence, (CODE, line), panels);
}

/// One way to find the common fans.
struct Run {
    /// The members that each of its commands, or batches, has touched.
    commands: Vec<u32>,
    /// Those that the whole job touches, which sets the time axis.
    in_all: u32,
    is_batched: bool,
}

impl Run {
    /// A GET that arrives just after the largest command has begun waits for all of it.
    fn finding(&self, words: &'static str) -> Phrase {
        let most = self.commands.iter().copied().max().unwrap_or(0);
        let millis = format!("{:.2}", f64::from(most) * MILLIS_PER_TOUCH);
        phrase!(words, count = self.commands.len(), touched = grouped(most), millis)
    }

    /// The long commands, and the GETs that arrive while they run. Each GET waits for the command that is under way.
    fn lanes(&self) -> Panel {
        let span = f64::from(self.in_all) * MILLIS_PER_TOUCH;
        let label = if self.is_batched { "" } else { "SINTERSTORE" };
        let mut now = 0.0;
        let mut work = Vec::new();
        for touches in &self.commands {
            let from = now;
            now += f64::from(*touches) * MILLIS_PER_TOUCH;
            work.push(Stretch { from, to: now, mark: Mark::Active, label: label.into() });
        }
        let mut lanes = vec![(phrase!("social.redis_busy").arg(), work.clone())];
        for nth in 0..WAITERS {
            let from = span * (nth as f64 + 0.3) / WAITERS as f64;
            let mut waits = Vec::new();
            if let Some(command) = work.iter().find(|command| command.to > from) {
                waits.push(Stretch {
                    from,
                    to: command.to,
                    mark: Mark::verdict(self.is_batched),
                    label: String::new(),
                });
            }
            lanes.push((phrase!("social.waiter", number = nth + 1).arg(), waits));
        }
        let lanes = Lanes { x: (phrase!("axis.modelled_millis"), span * 1.05), now, lanes };
        let title = phrase!(if self.is_batched { "social.in_batches" } else { "social.at_once" });
        Panel::new(&title, Body::Lanes(lanes)).sound(self.is_batched)
    }
}
