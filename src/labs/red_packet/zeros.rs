//! Many packets: can someone get nothing?

use super::batch::{Batch, CODE, PACKETS, SHOWN, TEN_PEOPLE, is_power_of_ten, latest};
use super::packet::open;
use super::rule::{BOUND, CAP, METHOD, SEED, TOTAL};
use super::tally::Tally;
use super::verdict;
use crate::labs::{Field, Form, Job, Press, Refusal, Scenario, Timeline};
use crate::reports::red_packet::{Bound, Rule};
use crate::reports::slide::{Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

/// How many packets the search for a zero looks at.
const SEARCHED: u32 = 100_000;

pub const ZEROS: Scenario = Scenario {
    question: "packets.ask_zeros",
    controls: &["bound"],
    actions: &["action.find_zero"],
    act: replay_zero,
    ..Scenario::new(
        ["statistics", "case.statistics", "about.statistics"],
        &[PACKETS, TOTAL, TEN_PEOPLE, Field { default: "inclusive", ..BOUND }, METHOD, CAP, SEED],
        zeros,
    )
};

/// The chosen rule beside the safe one, on the same random numbers.
struct Search {
    chosen: Batch,
    safe: Batch,
    tally: Tally,
    safe_zeros: u32,
    /// The first few packets in which someone gets nothing.
    found: Vec<u32>,
}

impl Search {
    fn add(&mut self, number: u32) {
        let shares = self.chosen.shares(number);
        self.tally.add(&shares);
        self.safe_zeros += u32::from(self.safe.shares(number).contains(&0));
        if shares.contains(&0) && self.found.len() < SHOWN as usize {
            self.found.push(number);
        }
    }

    fn present(&self, timeline: &mut Timeline, sentence: &'static str) {
        let Tally { packets, with_zero, .. } = self.tally;
        let (title, numbers) = if with_zero > 0 {
            ("packets.with_zero", self.found.clone())
        } else {
            ("packets.none_yet", latest(packets))
        };
        let chosen = Panel::new(&phrase!(title), self.chosen.bars(&numbers, Mark::Plain));
        let safe = Panel::new(&phrase!("packets.with_safe"), self.safe.bars(&numbers, Mark::Plain));
        let mut panels = vec![if with_zero > 0 { chosen.sound(false) } else { chosen }, safe.sound(true)];
        panels.extend(self.tally.evidence());
        panels.push(self.tally.luck_chart().at(Spot::Evidence));
        timeline.present(
            phrase!(sentence, packets = grouped(packets), zeros = grouped(with_zero)),
            CODE,
            panels,
        );
    }

    fn verdict(&self) -> Vec<Finding> {
        let packets = grouped(self.tally.packets);
        let first = match self.tally.with_zero {
            0 => Finding::not_shown(
                phrase!("packets.no_zero_yet"),
                &[("bound", "inclusive"), ("total", "100"), ("people", "10"), ("packets", "1000")],
            ),
            zeros => Finding::broken(phrase!("packets.zeros", zeros = grouped(zeros), packets)),
        };
        vec![first, Finding::sound(phrase!("packets.safe_zeros", zeros = self.safe_zeros, packets))]
    }
}

fn zeros(form: &Form) -> Result<Timeline, Refusal> {
    let chosen = Batch::read(form)?;
    let safe = Batch { rule: Rule { bound: Bound::Safe, ..chosen.rule }, ..chosen };
    let packets = form.whole(&PACKETS)?;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(chosen.seed);
        let mut search =
            Search { chosen, safe, tally: Tally::new(chosen.rule), safe_zeros: 0, found: Vec::new() };
        for number in 1..=packets {
            search.add(number);
            if chosen.pauses_at(number) && !pace.pause(number as f32 / packets as f32).await {
                break;
            } else if number < packets && number >= 10 && is_power_of_ten(number) {
                search.present(&mut timeline, "packets.so_far");
            }
        }
        search.present(
            &mut timeline,
            if search.tally.packets < packets { "packets.cancelled" } else { "packets.so_far" },
        );
        Ok(Timeline { opens_at_end: true, verdict: search.verdict(), ..timeline })
    })
}

fn replay_zero(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    let batch = Batch::read(form)?;
    timeline.job = Some(Job::new(async move |pace| {
        for number in 1..=SEARCHED {
            if batch.shares(number).contains(&0) {
                let seed = batch.seed_of(number);
                let replay = open(batch.rule, seed, Some(number), true);
                let verdict = verdict::of_packet(&replay, batch.rule, seed);
                return Ok(Timeline { resume_at: Some(0), verdict, ..replay });
            } else if batch.pauses_at(number) && !pace.pause(number as f32 / SEARCHED as f32).await {
                return Err(phrase!("refusal.no_zero", count = grouped(number)));
            }
        }
        Err(phrase!("refusal.no_zero", count = grouped(SEARCHED)))
    }));
    Ok(())
}
