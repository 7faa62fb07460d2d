//! Many packets under one rule: is it fair, and can someone get nothing?

use super::open;
use super::rule::{BOUND, CAP, METHOD, PEOPLE, SEED, TOTAL};
use crate::labs::{Field, Form, Job, Press, Refusal, Scenario, Timeline};
use crate::reports::red_packet::{Fen, Rule};
use crate::reports::slide::{Amount, Mark, Panel, Series, Spot};
use crate::words::{grouped, phrase};

const PACKETS: Field = Field::whole("packets", "field.packets", "10000", 1, 100_000);
/// How many packets the search for a zero looks at.
const SEARCHED: u32 = 100_000;
const BINS: u32 = 30;

pub const SCENARIO: Scenario = Scenario {
    actions: &["action.find_zero"],
    act,
    ..Scenario::new(
        ["statistics", "case.statistics", "about.statistics"],
        &[
            PACKETS,
            TOTAL,
            Field { default: "10", ..PEOPLE },
            Field { default: "inclusive", ..BOUND },
            METHOD,
            CAP,
            SEED,
        ],
        start,
    )
};

const CODE: &str = "code.many_packets";

#[derive(Clone, Default)]
struct Position {
    sum: f64,
    squares: f64,
    /// A tie is shared out.
    crowns: f64,
}

pub struct Tally {
    pub packets: u32,
    pub with_zero: u32,
    positions: Vec<Position>,
    bin_width: Fen,
    bins: [u32; BINS as usize],
}

impl Tally {
    pub fn new(rule: Rule) -> Self {
        // The last bin also takes the few shares above three times the mean.
        let bin_width = (3 * rule.total / rule.people).div_ceil(BINS);
        Self {
            packets: 0,
            with_zero: 0,
            positions: vec![Position::default(); rule.people as usize],
            bin_width,
            bins: [0; _],
        }
    }

    pub fn add(&mut self, shares: &[Fen]) {
        let best = shares.iter().max();
        let ties = shares.iter().filter(|share| Some(*share) == best).count() as f64;
        self.packets += 1;
        self.with_zero += u32::from(shares.contains(&0));
        for (position, share) in self.positions.iter_mut().zip(shares) {
            position.sum += f64::from(*share);
            position.squares += f64::from(*share) * f64::from(*share);
            position.crowns += if Some(share) == best { 1.0 / ties } else { 0.0 };
            self.bins[(share / self.bin_width).min(BINS - 1) as usize] += 1;
        }
    }

    /// For each position: its mean, its standard deviation, and the percentage of packets in which it is the luckiest.
    pub fn by_position(&self) -> Vec<[f64; 3]> {
        let packets = f64::from(self.packets);
        let summary = |position: &Position| {
            let mean = position.sum / packets;
            [
                mean,
                libm::sqrt((position.squares / packets - mean * mean).max(0.0)),
                100.0 * position.crowns / packets,
            ]
        };
        self.positions.iter().map(summary).collect()
    }

    fn present(&self, timeline: &mut Timeline, sentence: &'static str) {
        let summaries = self.by_position();
        let people = self.positions.len();
        let points = |nth: usize| {
            (1..)
                .zip(&summaries)
                .map(|(position, summary): (u32, _)| (f64::from(position), summary[nth]))
                .collect::<Vec<_>>()
        };
        let width = f64::from(self.bin_width);
        let shares = f64::from(self.packets) * people as f64;
        let bins: Vec<_> = (0..)
            .zip(self.bins)
            .map(|(nth, count): (u32, _)| ((f64::from(nth) + 0.5) * width, 100.0 * f64::from(count) / shares))
            .collect();
        let [first_mean, first_spread, first_luck] = summaries[0];
        let [last_mean, last_spread, last_luck] = summaries[people - 1];
        let by_position = (phrase!("axis.position"), people as f64 + 0.6);
        let zeros = format!("{:.3}%", 100.0 * f64::from(self.with_zero) / f64::from(self.packets));
        let figures = vec![
            Amount::count("packets.count", self.packets, Mark::Plain),
            Amount::new(
                &phrase!("packets.zeros"),
                self.with_zero.into(),
                &format!("{} ({zeros})", grouped(self.with_zero)),
                Mark::harm(self.with_zero),
            ),
            Amount::new(
                &phrase!("packets.means"),
                first_mean,
                &format!("{first_mean:.0} / {last_mean:.0}"),
                Mark::Plain,
            ),
            Amount::new(
                &phrase!("packets.spreads"),
                first_spread,
                &format!("{first_spread:.0} / {last_spread:.0}"),
                Mark::Plain,
            ),
        ];
        let panels = vec![
            Panel::figures(figures).at(Spot::Across),
            Panel::chart(
                phrase!("packets.distribution"),
                (phrase!("axis.fen"), width * f64::from(BINS)),
                vec![Series::columns(&phrase!("packets.all_shares"), Mark::Plain, &bins)],
            ),
            Panel::chart(
                phrase!("packets.by_position"),
                by_position.clone(),
                vec![
                    Series::columns(&phrase!("packets.mean"), Mark::Plain, &points(0)),
                    Series::line(&phrase!("packets.spread"), Mark::Active, &points(1)),
                ],
            ),
            Panel::chart(
                phrase!("packets.luckiest"),
                by_position,
                vec![Series::columns(&phrase!("packets.of_packets"), Mark::Answer, &points(2))],
            ),
        ];
        let [first_luck, last_luck] = [first_luck, last_luck].map(|luck| format!("{luck:.1}"));
        timeline.present(
            phrase!(
                sentence,
                packets = grouped(self.packets),
                first_luck,
                last_luck,
                zeros = grouped(self.with_zero)
            ),
            (CODE, 1),
            panels,
        );
    }
}

/// Each packet has a seed of its own, so that any can be replayed.
fn packet_seed(seed: u32, number: u32) -> u32 {
    seed.wrapping_mul(1_000_003).wrapping_add(number)
}

/// How many packets make a slice of work.
fn slice(rule: Rule) -> u32 {
    10_000_u32.div_ceil(rule.people)
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let rule = Rule::read(form)?;
    let seed = form.whole(&SEED)?;
    let packets = form.whole(&PACKETS)?;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(seed);
        let mut tally = Tally::new(rule);
        for number in 1..=packets {
            tally.add(&rule.shares(packet_seed(seed, number)));
            if number % slice(rule) == 0 && !pace.pause(number as f32 / packets as f32).await {
                break;
            } else if number < packets && number >= 10 && 10_u32.pow(number.ilog10()) == number {
                tally.present(&mut timeline, "packets.so_far");
            }
        }
        tally.present(
            &mut timeline,
            if tally.packets < packets { "packets.cancelled" } else { "packets.done" },
        );
        Ok(Timeline { opens_at_end: true, ..timeline })
    })
}

fn act(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    let rule = Rule::read(form)?;
    let seed = form.whole(&SEED)?;
    timeline.job = Some(Job::new(async move |pace| {
        for number in 1..=SEARCHED {
            if rule.shares(packet_seed(seed, number)).contains(&0) {
                return Ok(Timeline {
                    resume_at: Some(0),
                    ..open(rule, packet_seed(seed, number), Some(number), true)
                });
            } else if number % slice(rule) == 0 && !pace.pause(number as f32 / SEARCHED as f32).await {
                return Err(phrase!("refusal.no_zero", count = grouped(number)));
            }
        }
        Err(phrase!("refusal.no_zero", count = grouped(SEARCHED)))
    }));
    Ok(())
}
