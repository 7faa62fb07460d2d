//! Who is most like Mei? A union's sum also counts what is not shared.

use super::{command, venn};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Amount, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::phrase;

const HOBBIES: Field = Field::whole("hobbies", "social.hobbies", "4", 1, 4);

pub const SCENARIO: Scenario = Scenario {
    question: "social.ask_interests",
    controls: &["hobbies"],
    ..Scenario::new(["interests", "case.interests", "about.interests"], &[HOBBIES], start)
};

const CODE: &str = "code.interests";
const ANAS_LIKES: [&str; 4] = ["9 jazz", "9 film", "8 chess", "7 yoga"];

/// One way to score a match, and the scores so far.
struct Method {
    command: &'static str,
    title: &'static str,
    matches: Vec<Match>,
}

#[derive(Clone, Copy, Default)]
struct Match {
    who: &'static str,
    score: f64,
    /// How many interests went into the score.
    counted: usize,
}

impl Method {
    fn new(command: &'static str, title: &'static str) -> Self {
        Self { command, title, matches: Vec::new() }
    }

    /// Of two with one score, the earlier.
    fn best(&self) -> Match {
        self.matches
            .iter()
            .copied()
            .reduce(|best, next| if next.score > best.score { next } else { best })
            .unwrap_or_default()
    }

    fn score(&mut self, timeline: &mut Timeline, who: &'static str) -> Match {
        let pairs =
            timeline.send(argv![self.command, 2, "likes:mei", format!("likes:{who}"), "WITHSCORES"]).pairs();
        let score = pairs.iter().fold(0.0, |sum, (_, weight)| sum + weight);
        *self.matches.push_mut(Match { who, score, counted: pairs.len() })
    }

    fn panels(&self, timeline: &Timeline, who: &str) -> [Panel; 2] {
        let best = self.best().who;
        let figure = |own: &Match| {
            let name =
                phrase!(if own.who == best { "social.best_match" } else { "social.match" }, who = own.who);
            Amount::new(&name, own.score, &own.score, Mark::Answer.when(own.who == best))
        };
        let query = argv![self.command, 2, "likes:mei", format!("likes:{who}")];
        [
            venn(timeline, &phrase!(self.title), &query),
            Panel::figures(self.matches.iter().map(figure).collect()),
        ]
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let anas = ANAS_LIKES[..form.whole(&HOBBIES)? as usize].join(" ");
    let likes =
        [("mei", "9 go 8 k8s 3 tea"), ("bo", "8 go 6 k8s"), ("ana", &anas), ("wei", "9 tea 7 film 5 chess")];
    let mut timeline = Timeline::for_lab(1);
    timeline.load(likes.map(|(who, likes)| command(&format!("ZADD likes:{who} {likes}"))).into());

    let mut by_union = Method::new("ZUNION", "social.by_union");
    let mut by_intersection = Method::new("ZINTER", "social.by_intersection");
    for &(who, _) in &likes[1..] {
        let all = by_union.score(&mut timeline, who);
        let shared = by_intersection.score(&mut timeline, who);
        let panels = panels(&timeline, [&by_union, &by_intersection], who);
        let sentence =
            phrase!("social.compared", who, shared = shared.counted, union = all.score, inter = shared.score);
        timeline.present(sentence, (CODE, 2), panels);
    }

    let wrong = by_union.best();
    let right = by_intersection.best();
    let mut panels = Vec::new();
    for (method, is_sound) in [(&by_union, false), (&by_intersection, true)] {
        let [diagram, scores] = method.panels(&timeline, method.best().who);
        panels.extend([diagram.sound(is_sound), scores]);
    }
    panels.extend(keys(&timeline, wrong.who));
    timeline.present(phrase!("social.ranked", union = wrong.who, inter = right.who), (CODE, 3), panels);

    let shared = by_intersection.matches.iter().find(|own| own.who == wrong.who).map_or(0, |own| own.counted);
    timeline.verdict = vec![
        Finding::broken(phrase!("social.union_picks", who = wrong.who, score = wrong.score, shared)),
        Finding::sound(phrase!(
            "social.intersection_picks",
            who = right.who,
            score = right.score,
            shared = right.counted
        )),
    ];
    Ok(timeline)
}

fn panels(timeline: &Timeline, methods: [&Method; 2], who: &str) -> Vec<Panel> {
    [methods[0].panels(timeline, who), methods[1].panels(timeline, who), keys(timeline, who)].concat()
}

fn keys(timeline: &Timeline, who: &str) -> [Panel; 2] {
    ["mei", who].map(|who| timeline.key_panel(&format!("likes:{who}"), Vec::new()).at(Spot::Evidence))
}
