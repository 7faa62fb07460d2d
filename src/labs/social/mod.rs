//! What sets are used for: follows, tags, roles, interests and lotteries.

mod blocking;
mod relations;

use super::slips::{self, Slip, slip};
use super::timeline::argv;
use super::{Field, Form, Lab, Refusal, Scenario, Timeline, name};
use crate::reports::slide::{Mark, Panel, Spot, row};
use crate::words::phrase;

const PEOPLE: Field = Field::whole("people", "field.people", "8", 2, 24);
const PRIZES: Field = Field::whole("prizes", "field.prizes", "5", 1, 8);
const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "social",
    name: "lab.social",
    about: "about.social",
    scenarios: &[
        Scenario::new(["follows", "case.follows", "about.follows"], &[SEED], relations::follows),
        Scenario::new(["tags", "case.tags", "about.tags"], &[], relations::tags),
        Scenario::new(["roles", "case.roles", "about.roles"], &[], relations::roles),
        Scenario::new(["interests", "case.interests", "about.interests"], &[], interests),
        Scenario::new(["lottery", "case.lottery", "about.lottery"], &[PEOPLE, PRIZES, SEED], lottery),
        blocking::SCENARIO,
        Scenario::new(["slips", "case.set_slips", "about.slips"], &[], |_| slips::show(&SLIPS)),
    ],
};

const SLIPS: [Slip; 4] = [
    slip("slip.member_first", "", "ZADD likes go 0.9 rust 0.7", "ZADD likes 0.9 go 0.7 rust"),
    Slip {
        in_cluster: true,
        ..slip(
            "slip.cross_slot",
            "SADD mei:follows bo\nSADD mei:fans bo\nSADD {mei}:follows bo\nSADD {mei}:fans bo",
            "SINTER mei:follows mei:fans",
            "SINTER {mei}:follows {mei}:fans",
        )
    },
    slip("slip.comment", "", "SADD s a b # x y\nSMEMBERS s", "SADD s a b\nSMEMBERS s"),
    slip("slip.comment_deletes", "SET a precious", "DEL nokey # a\nGET a", "DEL nokey\nGET a"),
];

const INTERESTS_CODE: &str = "code.interests";

fn interests(_: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    let likes = [
        ("mei", "9 go 8 k8s 3 tea"),
        ("bo", "8 go 6 k8s"),
        ("ana", "9 jazz 9 film 8 chess 7 yoga"),
        ("wei", "9 tea 7 film 5 chess"),
    ];
    timeline.load(
        likes
            .map(|(who, likes)| {
                argv!["ZADD", format!("likes:{who}")]
                    .into_iter()
                    .chain(likes.split(' ').map(Vec::from))
                    .collect()
            })
            .into(),
    );
    let mut matches: [Vec<(&str, f64)>; 2] = Default::default();
    for (nth, (who, _)) in likes.into_iter().enumerate().skip(1) {
        let keys = ["likes:mei".into(), format!("likes:{who}")];
        let found = ["ZUNION", "ZINTER"]
            .map(|command| timeline.send(argv![command, 2, keys[0], keys[1], "WITHSCORES"]).pairs());
        let chips = |title: &str, pairs: &[(String, f64)]| {
            let labels: Vec<_> = pairs.iter().rev().map(|(tag, weight)| format!("{tag} {weight}")).collect();
            Panel::chips(&title, &labels, &|label| {
                Mark::Answer.when(found[1].iter().any(|(tag, _)| label.split(' ').next() == Some(tag)))
            })
        };
        let own = keys
            .each_ref()
            .map(|key| chips(key, &timeline.peek(argv!["ZRANGE", key, 0, -1, "WITHSCORES"]).pairs()));
        let mut panels = vec![own[0].clone(), own[1].clone().at(Spot::Below)];
        let sums = found.each_ref().map(|pairs| pairs.iter().fold(0.0, |sum, (_, weight)| sum + weight));
        for (side, ranking) in matches.iter_mut().enumerate() {
            ranking.insert(ranking.partition_point(|(_, other)| *other >= sums[side]), (who, sums[side]));
            let rows = ranking.iter().map(|(other, sum)| row![Mark::Active.when(*other == who); other, sum]);
            panels.push(chips(["ZUNION", "ZINTER"][side], &found[side]).sound(side == 1));
            panels.push(
                Panel::table(
                    &phrase!("social.best_matches"),
                    &["column.member", "column.score"],
                    rows.collect(),
                )
                .at(Spot::Below),
            );
        }
        timeline.present(
            phrase!("social.compared", who, shared = found[1].len(), union = sums[0], inter = sums[1]),
            (INTERESTS_CODE, 2),
            panels.clone(),
        );
        if nth + 1 == likes.len() {
            timeline.present(
                phrase!("social.ranked", union = matches[0][0].0, inter = matches[1][0].0),
                (INTERESTS_CODE, 3),
                panels,
            );
        }
    }
    Ok(timeline)
}

const LOTTERY_CODE: &str = "code.lottery";

fn lottery(form: &Form) -> Result<Timeline, Refusal> {
    let people = form.whole(&PEOPLE)?;
    let prizes = form.whole(&PRIZES)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let sides = [("SRANDMEMBER", "entrants:kept"), ("SPOP", "entrants:popped")];
    timeline.load(
        sides
            .map(|(_, key)| {
                argv!["SADD", key]
                    .into_iter()
                    .chain((0..people).map(|number| name(number).into_bytes()))
                    .collect()
            })
            .into(),
    );
    let mut winners: [Vec<String>; 2] = Default::default();
    for prize in 1..=prizes.min(people) {
        let mut panels = Vec::new();
        let mut again = false;
        for ((command, key), winners) in sides.into_iter().zip(&mut winners) {
            let winner = timeline.send(argv![command, key]).text().unwrap_or_default();
            again |= winners.contains(&winner);
            winners.push(winner);
            let rows = winners.iter().enumerate().map(|(nth, who)| row![if winners[..nth].contains(who) { Mark::Bad } else { Mark::Good }; nth + 1, who]);
            panels.push(
                Panel::chips(&command, &timeline.peek(argv!["SMEMBERS", key]).sorted(), &|who| {
                    Mark::Active.when(winners.contains(who))
                })
                .sound(command == "SPOP"),
            );
            panels.push(
                Panel::table(&phrase!("social.winners"), &["column.prize", "column.member"], rows.collect())
                    .at(Spot::Column(1)),
            );
        }
        let [kept, popped] = winners.each_ref().map(|winners| &winners[prize as usize - 1]);
        timeline.present(
            phrase!(if again { "social.wins_again" } else { "social.wins" }, prize, kept, popped),
            (LOTTERY_CODE, 1),
            panels,
        );
    }
    Ok(timeline)
}
