//! The steps in which a post is delivered and a feed is read, each with the arrows that it takes.

use super::network::{Design, Network, POPULAR, READER, STAR, friend, inbox, posts};
use crate::labs::timeline::argv;
use crate::labs::{Field, Timeline};
use crate::reports::diagram::Diagram;
use crate::reports::gesture::Gesture;
use crate::reports::slide::{Body, Mark, Panel, Spot, row};
use crate::words::{Phrase, grouped, phrase};

pub const AUTHOR: Field = Field::choice("author", "feed.author", &[(STAR, ""), ("bo", ""), ("wei", "")]);
pub const PUBLISH: &str = "action.publish_post";
pub const OPEN: &str = "action.open_feed";
/// A feed that takes so many reads is called slow.
pub const MANY_READS: usize = 10;
const CODE: &str = "code.timelines";
/// The parts that stand for many keys.
const OTHER_LISTS: &str = "lists";
const OTHER_INBOXES: &str = "inboxes";

pub fn introduce(timeline: &mut Timeline, network: Network) {
    let sentence = phrase!("feed.network", friends = network.friends, fans = grouped(network.fans));
    let follows = key_panel(timeline, "feed.follows_key", &format!("follows:{READER}"), STAR, Mark::Active);
    let diagram = diagram(timeline, network, READER);
    present(timeline, sentence, usize::MAX, diagram, follows);
}

pub fn publish(timeline: &mut Timeline, network: Network, author: &str) {
    let post = network.publish(timeline, author);
    let mut diagram = diagram(timeline, network, author);
    let own = posts(author);
    diagram.link(author, &own, None, Mark::Good);
    if post.copies == 0 {
        let list = key_panel(timeline, "feed.zset_key", &own, &post.name, Mark::Good);
        return present(timeline, phrase!("feed.kept_own", author), 0, diagram, list);
    }
    let mark = Mark::verdict((post.copies as i64) < POPULAR);
    diagram.link(&own, &inbox(READER), None, Mark::Good);
    diagram.link(&own, OTHER_INBOXES, None, mark);
    if let Some(others) = diagram.parts.iter_mut().find(|part| part.id == OTHER_INBOXES) {
        others.mark = mark;
        others.detail(&phrase!("feed.more", count = grouped(post.copies as u64 - 1)));
    }
    let list = key_panel(timeline, "feed.zset_key", &inbox(READER), &post.name, Mark::Good);
    present(timeline, phrase!("feed.pushed", author, copies = grouped(post.copies as u64)), 1, diagram, list);
}

pub fn open(timeline: &mut Timeline, network: Network) {
    let reading = network.read(timeline);
    let reads = reading.keys.len();
    let mut diagram = diagram(timeline, network, READER);
    for key in &reading.keys {
        if diagram.parts.iter().any(|part| part.id == *key) {
            diagram.link(key, READER, None, Mark::Answer);
        }
    }
    if diagram.links.len() < reads {
        diagram.link(OTHER_LISTS, READER, None, if reads < MANY_READS { Mark::Answer } else { Mark::Bad });
    }
    let rows = reading.posts.iter().map(|post| row![Mark::Answer; post.name, post.key]).collect();
    let screen = Panel::table(&phrase!("feed.screen"), &["feed.post", "feed.read_from"], rows);
    let line = if network.design == Design::Push { 2 } else { 3 };
    present(timeline, phrase!("feed.opened", reads), line, diagram, screen);
}

/// Authors, their own lists, the inboxes and Ana, with no arrows yet.
fn diagram(timeline: &Timeline, network: Network, actor: &str) -> Diagram {
    let mut copy = timeline.journal.head().clone();
    let mut count = |command: &str, key: &str| grouped(copy.call(&argv![command, key]).whole() as u64);
    let mut diagram = Diagram::default();
    for (row, author) in [STAR, &friend(0), &friend(1)].into_iter().enumerate() {
        let part = diagram.part(author, (0.0, row as f32), &author, Mark::Active.when(author == actor));
        part.detail(&phrase!("feed.followers", count = count("SCARD", &format!("followers:{author}"))));
        part.gesture =
            Some(Gesture::press(phrase!("feed.post_as", author), PUBLISH).with(AUTHOR.id, &author));
        let list = diagram.part(&posts(author), (1.0, row as f32), &phrase!("feed.own_list"), Mark::Plain);
        list.detail(&phrase!("feed.posts", count = count("ZCARD", &posts(author))));
    }
    if network.friends > 2 {
        let more = phrase!("feed.more", count = network.friends - 2);
        diagram.part("friends", (0.0, 3.0), &phrase!("feed.other_friends"), Mark::Faint).detail(&more);
        diagram.part(OTHER_LISTS, (1.0, 3.0), &phrase!("feed.other_lists"), Mark::Faint).detail(&more);
    }
    if network.design != Design::Pull {
        let own = diagram.part(&inbox(READER), (2.0, 1.5), &phrase!("feed.inbox"), Mark::Plain);
        own.detail(&phrase!("feed.inbox_holds", count = count("ZCARD", &inbox(READER))));
        let others = diagram.part(OTHER_INBOXES, (2.0, 3.0), &phrase!("feed.other_inboxes"), Mark::Faint);
        others.detail(&phrase!("feed.of_others"));
    }
    let cell = match network.design {
        Design::Pull => (2.0, 1.5),
        Design::Push => (3.0, 1.5),
        // Level with the star, so that the arrow from the star's list passes no inbox.
        Design::Mixed => (3.0, 0.0),
    };
    let reader = diagram.part(READER, cell, &READER, Mark::Active.when(actor == READER));
    reader.detail(&phrase!("feed.reader")).gesture = Some(Gesture::press(phrase!(OPEN), OPEN));
    diagram
}

fn key_panel(timeline: &Timeline, title: &'static str, key: &str, member: &str, mark: Mark) -> Panel {
    Panel::new(&phrase!(title, key), Body::Key(timeline.shown_key(key, vec![(member.into(), mark)])))
}

fn present(timeline: &mut Timeline, sentence: Phrase, line: usize, diagram: Diagram, beside: Panel) {
    let system = Panel::new(&"", Body::Diagram(diagram)).at(Spot::Column(5));
    timeline.present(sentence, (CODE, line), vec![system, beside]);
}
