//! Who follows whom. Each question about it is one command on two sets.

use super::{SEED, command, members, split, venn};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, LabReport, Press, Refusal, Scenario, Timeline, name};
use crate::reports::gesture::Gesture;
use crate::reports::network::Network;
use crate::reports::slide::{Body, Code, Mark, Panel, Slide, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

const CROWD: Field = Field { label: "social.crowd", ..SEED };
const FOLLOWER: Field = Field::choice("follower", "social.follower", &[("mei", ""), ("bo", "")]);
const PERSON: Field = Field::text("person", "social.person");
const FOLLOW: &str = "action.follow_person";
/// In the order of [`QUERIES`].
const ACTIONS: [&str; 5] =
    ["action.both_follow", "action.only_bo", "action.follow_back", "action.either_follows", FOLLOW];

pub const TOUR: Scenario = Scenario {
    question: "social.ask_follows",
    controls: &["seed"],
    ..Scenario::new(["follows", "case.follows", "about.follows"], &[CROWD], tour)
};
pub const FREE: Scenario = Scenario {
    question: "social.ask_free",
    controls: &["follower"],
    inputs: &[FOLLOWER, PERSON],
    actions: &ACTIONS,
    hides: |_, id| id == FOLLOW || id == PERSON.id,
    act,
    ..Scenario::new(["free", "case.free", "social.about_free"], &[CROWD], free)
};

const QUERIES: &str = "SINTER mei:follows bo:follows
SDIFF bo:follows mei:follows
SINTER mei:follows mei:fans
SUNION mei:follows bo:follows";
const SENTENCES: [&str; 4] = ["social.common", "social.suggested", "social.mutual", "social.either"];
const KEYS: [&str; 3] = ["mei:follows", "bo:follows", "mei:fans"];
const SET_SIZE: usize = 7;

fn crowd() -> Vec<String> {
    (7..21).map(name).collect()
}

fn set_up(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&CROWD)?);
    let mut load = Vec::new();
    for key in KEYS {
        let mut people = crowd();
        timeline.random.shuffle_front(&mut people, SET_SIZE);
        load.push(command(&format!("SADD {key} {}", people[..SET_SIZE].join(" "))));
    }
    timeline.load(load);
    Ok(timeline)
}

fn tour(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up(form)?;
    for line in 0..SENTENCES.len() {
        ask(&mut timeline, line, None, false);
    }
    Ok(timeline)
}

fn free(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up(form)?;
    ask(&mut timeline, 0, None, true);
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    if press.action != FOLLOW {
        let line = ACTIONS.iter().position(|action| *action == press.action).unwrap_or(0);
        ask(timeline, line, None, true);
        return Ok(());
    }
    let person = form.text(&PERSON)?.unwrap_or_default();
    if !crowd().iter().any(|known| known == person) {
        return Err(phrase!("social.no_person"));
    }
    let who = form.choice(&FOLLOWER);
    let key = format!("{who}:follows");
    let follows = timeline.peek(argv!["SISMEMBER", key, person]).whole() == 1;
    let (name, words) = if follows { ("SREM", "social.unfollows") } else { ("SADD", "social.follows") };
    timeline.send(argv![name, key, person]);
    // The latest question is asked again.
    let line = match timeline.reports().next_back() {
        Some(LabReport::Slide(slide)) => slide.line,
        _ => 0,
    };
    ask(timeline, line, Some(phrase!(words, who, person)), true);
    Ok(())
}

/// Sends one of the queries, and shows its answer. `change` is what was done just before.
fn ask(timeline: &mut Timeline, line: usize, change: Option<Phrase>, takes_clicks: bool) {
    let query = QUERIES.lines().nth(line).unwrap_or_default();
    let found = timeline.send(command(query)).sorted();
    let mut panels = vec![
        Panel::new(&phrase!("social.arrows"), Body::Network(network(timeline, query, &found, takes_clicks)))
            .at(Spot::Column(3)),
        venn(timeline, &query, &command(query)),
    ];
    for key in KEYS {
        let marks = found.iter().filter(|_| query.contains(key)).map(|person| (person.clone(), Mark::Answer));
        panels.push(timeline.key_panel(key, marks.collect()).at(Spot::Evidence));
    }
    let answer = phrase!(SENTENCES[line], count = found.len());
    let sentence = match change {
        Some(change) => phrase!("social.then", change, answer),
        None => answer,
    };
    timeline.present_slide(Slide { sentence, code: Code::Commands(QUERIES), line, panels });
    timeline.verdict = verdict(timeline);
}

/// It has the arrows of the sets that the query reads.
fn network(timeline: &Timeline, query: &str, found: &[String], takes_clicks: bool) -> Network {
    let mut network = Network::default();
    let mark = |person: &String| Mark::Answer.when(found.contains(person));
    network.row(&split("mei"), &|_| Mark::Active);
    for node in network.row(&crowd(), &mark).iter_mut().filter(|_| takes_clicks) {
        let label = phrase!("social.toggle", person = node.name);
        node.gesture = Some(Gesture::press(label, FOLLOW).with(PERSON.id, &node.name));
    }
    network.row(&split("bo"), &|_| if query.contains("bo:") { Mark::Active } else { Mark::Faint });
    for key in KEYS.into_iter().filter(|key| query.contains(key)) {
        for person in members(timeline, key) {
            match key.strip_suffix(":follows") {
                Some(follower) => network.arrow(follower, &person, mark(&person)),
                None => network.arrow(&person, "mei", mark(&person)),
            }
        }
    }
    network
}

fn verdict(timeline: &Timeline) -> Vec<Finding> {
    let count = |line: &str| timeline.peek(command(line)).items().len();
    let counts: Vec<usize> = QUERIES.lines().map(count).collect();
    let mei = count("SMEMBERS mei:follows");
    let bo = count("SMEMBERS bo:follows");
    vec![
        Finding::fact(phrase!("social.in_common", mei, bo, common = counts[0], either = counts[3])),
        Finding::fact(phrase!("social.to_suggest", suggested = counts[1], mutual = counts[2])),
    ]
}
