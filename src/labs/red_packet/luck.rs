//! Packet after packet: does it matter who grabs first?

use super::batch::{Batch, CODE, PACKETS, SHOWN, TEN_PEOPLE, is_power_of_ten, latest};
use super::rule::{CAP, SEED, TOTAL};
use super::tally::Tally;
use crate::labs::timeline::argv;
use crate::labs::{Form, Refusal, Scenario, Timeline};
use crate::reports::red_packet::Fen;
use crate::reports::slide::{Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase, yuan};

pub const LUCK: Scenario = Scenario {
    question: "packets.ask_luck",
    controls: &["people", "packets"],
    ..Scenario::new(
        ["luck", "packets.case_luck", "packets.about_luck"],
        &[PACKETS, TOTAL, TEN_PEOPLE, CAP, SEED],
        luck,
    )
};

fn luck(form: &Form) -> Result<Timeline, Refusal> {
    let batch = Batch::read(form)?;
    let packets = form.whole(&PACKETS)?;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(batch.seed);
        let mut tally = Tally::new(batch.rule);
        for number in 1..=packets {
            let shares = batch.shares(number);
            tally.add(&shares);
            let is_cancelled = batch.pauses_at(number) && !pace.pause(number as f32 / packets as f32).await;
            let is_round = is_power_of_ten(number) || number % 3 == 0 && is_power_of_ten(number / 3);
            if number <= SHOWN || is_round || number == packets || is_cancelled {
                present_luck(&mut timeline, batch, &tally, &shares);
            }
            if is_cancelled {
                break;
            }
        }
        timeline.verdict = judge_luck(&tally);
        Ok(timeline)
    })
}

/// `shares` are the latest packet's. Only such packets, which have a step of their own, go to Redis.
fn present_luck(timeline: &mut Timeline, batch: Batch, tally: &Tally, shares: &[Fen]) {
    let number = tally.packets;
    let mut push = argv!["RPUSH", format!("packet:{number}")];
    for share in shares {
        push.extend(argv![share]);
    }
    timeline.send(push);
    let most = shares.iter().copied().fold(0, Fen::max);
    let place = shares.iter().take_while(|share| **share < most).count() + 1;
    let sentence = if number <= SHOWN {
        phrase!("packets.single", number, place, most = yuan(most))
    } else {
        let (first, last) = luck_of_ends(tally);
        phrase!(
            "packets.luck_so_far",
            packets = grouped(number),
            first = percent(first),
            last = percent(last)
        )
    };
    let bars = Panel::new(&phrase!("packets.latest"), batch.bars(&latest(number), Mark::Answer));
    let mut panels = vec![bars.at(Spot::Column(3)), tally.luck_chart()];
    panels.extend(tally.evidence());
    timeline.present(sentence, CODE, panels);
}

fn percent(share: f64) -> String {
    format!("{share:.1}")
}

/// In what percentage of packets the first grab is the luckiest, and the last.
fn luck_of_ends(tally: &Tally) -> (f64, f64) {
    let positions = tally.by_position();
    (positions[0].luck, positions[positions.len() - 1].luck)
}

fn judge_luck(tally: &Tally) -> Vec<Finding> {
    let (first, last) = luck_of_ends(tally);
    // Chance alone seldom parts the two by more than twice their difference's standard error.
    let chance = 2.0 * libm::sqrt(100.0 * (first + last) / f64::from(tally.packets));
    let sentence = match last - first {
        lead if lead > chance => "packets.last_wins",
        lead if lead < -chance => "packets.first_wins",
        _ => "packets.too_close",
    };
    let positions = tally.by_position();
    let mean = |nth: usize| yuan(positions[nth].mean.round() as u64);
    let packets = grouped(tally.packets);
    vec![
        Finding::fact(phrase!(sentence, first = percent(first), last = percent(last))),
        Finding::fact(phrase!("packets.means", packets, first = mean(0), last = mean(positions.len() - 1))),
    ]
}
