//! Tags are kept twice, by post and by tag, so each change must reach both.

use super::{command, members, split, venn};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::network::Network;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

const TAG: Field = Field::choice("tag", "social.untag", &[("rust", ""), ("redis", "")]);

pub const SCENARIO: Scenario = Scenario {
    question: "social.ask_tags",
    controls: &["tag"],
    ..Scenario::new(["tags", "case.tags", "about.tags"], &[TAG], start)
};

const CODE: &str = "code.tags";
const POSTS: [(&str, &str); 3] = [("p1", "redis rust"), ("p2", "rust wasm"), ("p3", "redis rust wasm")];
const TAGS: &str = "redis rust wasm";
const SEARCH: &str = "SINTER redis:posts rust:posts";

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let tag = form.choice(&TAG);
    let mut timeline = Timeline::for_lab(1);
    for (post, tags) in POSTS {
        timeline.send(command(&format!("SADD {post}:tags {tags}")));
        for tag in split(tags) {
            timeline.send(argv!["SADD", format!("{tag}:posts"), post]);
        }
        present(&mut timeline, phrase!("social.tagged", post, tags = tags.replace(' ', ", ")), 0, tag);
    }
    let search = |timeline: &mut Timeline| timeline.send(command(SEARCH)).sorted().join(", ");
    let found = search(&mut timeline);
    present(&mut timeline, phrase!("social.searched", found), 1, tag);

    let from_post = argv!["SREM", "p1:tags", tag];
    timeline.send(from_post.clone());
    let stale = search(&mut timeline);
    present(&mut timeline, phrase!("social.half_removed", tag), 2, tag);

    for argv in [argv!["MULTI"], from_post, argv!["SREM", format!("{tag}:posts"), "p1"], argv!["EXEC"]] {
        timeline.send(argv);
    }
    let found = search(&mut timeline);
    present(&mut timeline, phrase!("social.removed", found), 3, tag);
    timeline.verdict = vec![
        Finding::broken(phrase!("social.one_set", tag, found = stale)),
        Finding::sound(phrase!("social.both_sets", found)),
    ];
    Ok(timeline)
}

/// `removed` is the tag that p1 loses.
fn present(timeline: &mut Timeline, sentence: Phrase, line: usize, removed: &str) {
    let mut network = Network::default();
    let found = timeline.peek(command(SEARCH)).sorted();
    let mut wrong = Vec::new();
    for (post, _) in POSTS {
        let own = members(timeline, &format!("{post}:tags"));
        for tag in split(TAGS) {
            if own.contains(&tag) {
                network.arrow(post, &tag, Mark::Plain);
            }
            if timeline.peek(argv!["SISMEMBER", format!("{tag}:posts"), post]).whole() == 0 {
                continue;
            }
            let is_stale = !own.contains(&tag);
            network.arrow(&tag, post, Mark::Bad.when(is_stale));
            if is_stale {
                wrong.push(post.to_owned());
            }
        }
    }
    let mark = |post: &String| {
        if wrong.contains(post) { Mark::Bad } else { Mark::Answer.when(found.contains(post)) }
    };
    network.row(&POSTS.map(|(post, _)| post.to_owned()), &mark);
    network.row(&split(TAGS), &|tag| Mark::Active.when(SEARCH.contains(tag.as_str())));
    let search = venn(timeline, &phrase!("social.search"), &command(SEARCH));
    let stale_marks = wrong.iter().map(|post| (post.clone(), Mark::Active)).collect();
    let panels = vec![
        Panel::new(&phrase!("social.tag_arrows"), Body::Network(network)),
        Panel { is_sound: (line >= 2).then_some(wrong.is_empty()), ..search },
        timeline.key_panel("p1:tags", Vec::new()).at(Spot::Evidence),
        timeline.key_panel(&format!("{removed}:posts"), stale_marks).at(Spot::Evidence),
    ];
    timeline.present(sentence, (CODE, line), panels);
}
