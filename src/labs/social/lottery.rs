//! Prizes drawn one at a time: SRANDMEMBER leaves the winner in the set, and SPOP takes them out.

use super::{SEED, command, members};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::network::Network;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::phrase;

const PEOPLE: Field = Field::whole("people", "field.people", "8", 2, 24);
const PRIZES: Field = Field::whole("prizes", "field.prizes", "5", 1, 8);

pub const SCENARIO: Scenario = Scenario {
    question: "social.ask_lottery",
    controls: &["people", "prizes"],
    ..Scenario::new(["lottery", "case.lottery", "about.lottery"], &[PEOPLE, PRIZES, SEED], start)
};

const CODE: &str = "code.lottery";
const SHOWING: &[(&str, &str)] = &[("people", "8"), ("prizes", "5"), ("seed", "1")];

struct Draw {
    command: &'static str,
    key: &'static str,
    title: &'static str,
    winners: Vec<String>,
}

impl Draw {
    fn next(&mut self, timeline: &mut Timeline) -> String {
        let winner = timeline.send(argv![self.command, self.key]).text().unwrap_or_default();
        self.winners.push(winner.clone());
        winner
    }

    fn is_repeat(&self, nth: usize) -> bool {
        self.winners[..nth].contains(&self.winners[nth])
    }

    fn repeats(&self) -> usize {
        (0..self.winners.len()).filter(|nth| self.is_repeat(*nth)).count()
    }

    /// An arrow from each prize to its winner.
    fn panel(&self, timeline: &Timeline, people: &[String], prizes: &[String]) -> Panel {
        let in_set = members(timeline, self.key);
        let mark = |who: &String| match self.winners.iter().filter(|winner| *winner == who).count() {
            0 => Mark::Plain,
            1 if in_set.contains(who) => Mark::Good,
            1 => Mark::Faint,
            _ => Mark::Bad,
        };
        let mut network = Network::default();
        network.row(prizes, &|prize| Mark::Active.when(*prize == prizes[self.winners.len() - 1]));
        network.row(people, &mark);
        for (nth, winner) in self.winners.iter().enumerate() {
            network.arrow(&prizes[nth], winner, Mark::verdict(!self.is_repeat(nth)));
        }
        Panel::new(&phrase!(self.title), Body::Network(network))
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let people: Vec<String> = (0..form.whole(&PEOPLE)?).map(name).collect();
    let count = people.len().min(form.whole(&PRIZES)? as usize);
    let prizes: Vec<String> = (1..=count).map(|number| format!("★{number}")).collect();
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut keeping =
        Draw { command: "SRANDMEMBER", key: "entrants:kept", title: "social.keeps", winners: Vec::new() };
    let mut popping =
        Draw { command: "SPOP", key: "entrants:popped", title: "social.pops", winners: Vec::new() };
    timeline.load(
        [keeping.key, popping.key].map(|key| command(&format!("SADD {key} {}", people.join(" ")))).into(),
    );
    for nth in 0..count {
        let kept = keeping.next(&mut timeline);
        let popped = popping.next(&mut timeline);
        let panels = vec![
            Panel {
                is_sound: (keeping.repeats() > 0).then_some(false),
                ..keeping.panel(&timeline, &people, &prizes)
            },
            popping.panel(&timeline, &people, &prizes).sound(true),
            timeline.key_panel(keeping.key, vec![(kept.clone(), Mark::Good)]).at(Spot::Evidence),
            timeline.key_panel(popping.key, Vec::new()).at(Spot::Evidence),
        ];
        let words = if keeping.is_repeat(nth) { "social.wins_again" } else { "social.wins" };
        timeline.present(phrase!(words, prize = nth + 1, kept, popped), (CODE, 1), panels);
    }
    let with_repeats = match keeping.repeats() {
        0 => Finding::not_shown(phrase!("social.no_repeats"), SHOWING),
        repeats => Finding::broken(phrase!("social.repeats", repeats, count)),
    };
    timeline.verdict = vec![
        with_repeats,
        Finding::sound(phrase!("social.all_differ", count, winners = count - popping.repeats())),
    ];
    Ok(timeline)
}
