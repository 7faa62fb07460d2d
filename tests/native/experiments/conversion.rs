use zscope::reports::verdict::Outcome;
use zscope::session::Move;

use super::{check_shape, number, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("conversion");
}

fn bytes(viewer: &Viewer, key: &str) -> f64 {
    viewer.session.journal().head().keyspace().estimate_memory(key.as_bytes()).unwrap().into()
}

fn is_packed(viewer: &Viewer, key: &str) -> bool {
    viewer.session.journal().head().keyspace().key_info(key.as_bytes()).unwrap().encoding == "listpack"
}

fn count(viewer: &Viewer, key: &str) -> f64 {
    slides(viewer).filter(|slide| slide.key == key).count() as f64
}

#[test]
fn every_member_is_packed_and_then_moves() {
    sweep("conversion", "fill", 15, |viewer| {
        let limit = setting(viewer, "limit");
        assert_eq!(count(viewer, "convert.packs"), limit);
        assert_eq!(count(viewer, "convert.moves"), limit);
        let [packed, towers] = verdict(viewer) else { panic!() };
        assert!(!is_packed(viewer, "scores"));
        assert_eq!(number(&towers.sentence, "bytes"), bytes(viewer, "scores"));
        let times = bytes(viewer, "scores") / number(&packed.sentence, "bytes");
        assert!((number(&towers.sentence, "times") - times).abs() < 0.051);
    });
}

#[test]
fn a_member_flies_from_the_block_to_its_tower() {
    let mut viewer = Viewer::lab("conversion", &[("scenario", "fill")]);
    viewer.go(Move::ToStep(0));
    let mut heights = Vec::new();
    viewer.play(|screen| {
        heights
            .extend(screen.picture.shapes.iter().find(|shape| shape.id == "/name:chen").map(|shape| shape.y))
    });
    assert_eq!(heights.len() as u32, viewer.screen.position.steps);
    assert!(heights[0] + 100.0 < heights[heights.len() - 1]);
}

#[test]
fn memory_buys_speed_only_in_a_large_set() {
    sweep("conversion", "trade", 10, |viewer| {
        let [pack, list] = verdict(viewer) else { panic!() };
        assert!(is_packed(viewer, "packed") && !is_packed(viewer, "scores"));
        assert_eq!(number(&pack.sentence, "bytes"), bytes(viewer, "packed"));
        assert_eq!(number(&list.sentence, "bytes"), bytes(viewer, "scores"));
        assert!(bytes(viewer, "packed") < bytes(viewer, "scores"));
        let walked = (setting(viewer, "members") * 9.0 / 10.0).floor();
        assert_eq!(number(&pack.sentence, "steps"), walked);
        assert_eq!(list.outcome == Outcome::Sound, 2.0 * number(&list.sentence, "steps") <= walked);
    });
}

#[test]
fn a_name_converts_from_65_bytes() {
    sweep("conversion", "long", 20, |viewer| {
        let is_too_long = setting(viewer, "length") > 64.0;
        assert_eq!(is_packed(viewer, "scores"), !is_too_long);
        assert_eq!(verdict(viewer)[0].outcome == Outcome::Broken, is_too_long);
        assert_eq!(number(&verdict(viewer)[0].sentence, "bytes"), bytes(viewer, "scores"));
        assert!(number(&verdict(viewer)[1].sentence, "bytes") < bytes(viewer, "scores"));
    });
}

#[test]
fn only_writing_the_set_anew_packs_it_again() {
    sweep("conversion", "shrink", 15, |viewer| {
        let fits = setting(viewer, "kept") <= 5.0;
        let journal = viewer.session.journal();
        let before = journal.engine_after(journal.entries().len() - 1);
        assert_eq!(before.keyspace().key_info(b"scores").unwrap().encoding, "skiplist");
        assert_eq!(is_packed(viewer, "scores"), fits);
        assert_eq!(verdict(viewer)[0].outcome == Outcome::Broken, fits);
        if let [stays, repacked] = verdict(viewer) {
            assert_eq!(
                number(&stays.sentence, "bytes") as u32,
                before.keyspace().estimate_memory(b"scores").unwrap()
            );
            assert_eq!(number(&repacked.sentence, "bytes"), bytes(viewer, "scores"));
        }
    });
}

#[test]
fn free_play_tells_how_the_set_ends() {
    sweep("conversion", "main", 10, |viewer| {
        let end = &verdict(viewer)[0].sentence;
        assert_eq!(end.key == "convert.ends_as_pack", is_packed(viewer, "scores"));
        assert_eq!(number(end, "bytes"), bytes(viewer, "scores"));
    });
}

#[test]
fn each_conversion_names_its_cause_and_deleting_does_not_undo_it() {
    for (limit, cause, named, carried) in [
        ("4", "count", "Count: 5 is over the limit of 4", 4),
        ("128", "count", "Count: 129 is over the limit of 128", 128),
        ("4", "length", "Length: a member of 65 bytes is over the limit of 64", 3),
        (
            "128",
            "hint",
            "Size hint: the command brings 129 members, counting repeats, and the limit is 128",
            127,
        ),
    ] {
        let told = Viewer::lab("conversion", &[("limit", limit), ("cause", cause)]).sentences();
        assert!(told.contains(&format!("{named}, so the key converts to a skiplist.")), "{told:#?}");
        assert_eq!(told.iter().filter(|sentence| sentence.contains("gets a tower")).count(), carried);
        assert!(told.last().unwrap().contains("skiplist"));
    }
}

#[test]
fn the_fewest_and_the_most_members_stay_clear() {
    let cases = [
        ("fill", "limit", "2"),
        ("fill", "limit", "8"),
        ("trade", "members", "4"),
        ("trade", "members", "25"),
        ("trade", "members", "40"),
        ("trade", "members", "90"),
        ("long", "length", "64"),
    ];
    super::check_ends("conversion", &cases);
}
