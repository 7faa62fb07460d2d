//! Sets that say who or what belongs to what.

use super::SEED;
use crate::engine::Argv;
use crate::labs::timeline::argv;
use crate::labs::{Form, Refusal, Timeline, name};
use crate::reports::slide::{Code, Mark, Panel, Slide, Spot};
use crate::words::{Say, phrase};

fn set(timeline: &Timeline, key: &str, marked: &[String], mark: Mark) -> Panel {
    Panel::chips(&key, &timeline.peek(argv!["SMEMBERS", key]).sorted(), &|member| {
        mark.when(marked.contains(member))
    })
}

fn column(timeline: &Timeline, keys: &[&str], marked: &[String], mark: Mark) -> Vec<Panel> {
    keys.iter()
        .enumerate()
        .map(|(nth, key)| {
            set(timeline, key, marked, mark).at(if nth == 0 { Spot::Column(2) } else { Spot::Below })
        })
        .collect()
}

fn answer(title: &dyn Say, members: &[String]) -> Panel {
    Panel::chips(title, members, &|_| Mark::Answer)
}

fn add(key: &str, members: &str) -> Argv {
    argv!["SADD", key].into_iter().chain(members.split(' ').map(Vec::from)).collect()
}

const FOLLOWS_CODE: &str = "SINTER mei:follows bo:follows
SDIFF bo:follows mei:follows
SINTER mei:follows mei:fans
SUNION mei:follows bo:follows";

pub fn follows(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let keys = ["mei:follows", "bo:follows", "mei:fans"];
    let load = keys.map(|key| {
        let mut people: Vec<String> = (7..21).map(name).collect();
        timeline.random.shuffle_front(&mut people, 7);
        add(key, &people[..7].join(" "))
    });
    timeline.load(load.into());
    let sentences = ["social.common", "social.suggested", "social.mutual", "social.either"];
    for (line, (command, sentence)) in FOLLOWS_CODE.lines().zip(sentences).enumerate() {
        let found = timeline.send(command.split(' ').map(Vec::from).collect()).sorted();
        let mut panels = column(&timeline, &keys, &found, Mark::Active);
        for (panel, key) in panels.iter_mut().zip(keys).filter(|(_, key)| !command.contains(key)) {
            panel.body = set(&timeline, key, &[], Mark::Plain).body;
        }
        panels.push(answer(&command, &found));
        let sentence = phrase!(sentence, count = found.len());
        timeline.present_slide(Slide { sentence, code: Code::Commands(FOLLOWS_CODE), line, panels });
    }
    Ok(timeline)
}

const TAGS_CODE: &str = "code.tags";

pub fn tags(_: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    let present = |timeline: &mut Timeline, sentence, line, marked: &[String], more: Vec<Panel>| {
        let columns = [
            column(timeline, &["p1:tags", "p2:tags", "p3:tags"], &[], Mark::Plain),
            column(timeline, &["redis:posts", "rust:posts", "wasm:posts"], marked, Mark::Active),
            more,
        ];
        timeline.present(sentence, (TAGS_CODE, line), columns.concat());
    };
    for (post, tags) in [("p1", "redis rust"), ("p2", "rust wasm"), ("p3", "redis rust wasm")] {
        timeline.send(add(&format!("{post}:tags"), tags));
        tags.split(' ').for_each(|tag| _ = timeline.send(add(&format!("{tag}:posts"), post)));
        present(
            &mut timeline,
            phrase!("social.tagged", post, tags = tags.replace(' ', ", ")),
            0,
            &[post.into()],
            vec![answer(&"redis ∩ rust", &[])],
        );
    }
    let search =
        |timeline: &mut Timeline| timeline.send(argv!["SINTER", "redis:posts", "rust:posts"]).sorted();
    let found = search(&mut timeline);
    present(
        &mut timeline,
        phrase!("social.searched", found = found.join(", ")),
        1,
        &found,
        vec![answer(&"redis ∩ rust", &found)],
    );
    timeline.send(argv!["SREM", "p1:tags", "rust"]);
    let stale = search(&mut timeline);
    let faulty =
        Panel::chips(&"redis ∩ rust", &stale, &|post| if post == "p1" { Mark::Bad } else { Mark::Answer })
            .sound(false);
    present(
        &mut timeline,
        phrase!("social.half_removed", found = stale.join(", ")),
        2,
        &["p1".into()],
        vec![faulty.clone()],
    );
    for argv in
        [argv!["MULTI"], argv!["SREM", "p1:tags", "rust"], argv!["SREM", "rust:posts", "p1"], argv!["EXEC"]]
    {
        timeline.send(argv);
    }
    let found = search(&mut timeline);
    present(
        &mut timeline,
        phrase!("social.removed", found = found.join(", ")),
        3,
        &found,
        vec![faulty, answer(&"redis ∩ rust", &found).sound(true).at(Spot::Below)],
    );
    Ok(timeline)
}

const ROLES_CODE: &str = "code.roles";

pub fn roles(_: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    let roles = ["role:reader", "role:editor", "role:admin"];
    timeline.load(vec![
        add(roles[0], "read comment"),
        add(roles[1], "read edit publish"),
        add(roles[2], "read ban configure"),
        add("mei:roles", "reader editor"),
    ]);
    for (sentence, line) in
        [("social.roles", 0), ("social.granted", 1), ("social.revoked", 3), ("social.rebuilt", 1)]
    {
        if line == 3 {
            timeline.send(argv!["SREM", "mei:roles", "editor"]);
        }
        let own: Argv = timeline
            .send(argv!["SMEMBERS", "mei:roles"])
            .sorted()
            .iter()
            .flat_map(|role| argv![format!("role:{role}")])
            .collect();
        let allowed = timeline.peek([argv!["SUNION"], own.clone()].concat()).sorted();
        if line == 1 {
            timeline.send([argv!["SUNIONSTORE", "mei:may"], own].concat());
        }
        let may = timeline.send(argv!["SISMEMBER", "mei:may", "publish"]).whole();
        let stored = timeline.peek(argv!["SMEMBERS", "mei:may"]).sorted();
        let cache = Panel::chips(&"mei:may", &stored, &|right| {
            if allowed.contains(right) { Mark::Answer } else { Mark::Bad }
        });
        let panels = [
            column(&timeline, &roles, &allowed, Mark::Active),
            vec![set(&timeline, "mei:roles", &[], Mark::Plain), cache.at(Spot::Below)],
        ]
        .concat();
        timeline.present(phrase!(sentence, may, count = stored.len()), (ROLES_CODE, line), panels);
    }
    Ok(timeline)
}
