use zscope::engine::rdb::dump_ziplist;
use zscope::labs::LabReport;
use zscope::reports::packing::Packing;
use zscope::reports::slide::Body;
use zscope::reports::verdict::Outcome;
use zscope::session::Request;
use zscope::structures::listpack::Item;
use zscope::structures::ziplist::{self, Ziplist};

use super::{check_shape, number, setting, slides, sweep, verdict};
use crate::pictures::check_on_every_screen;
use crate::support::dumps::redis_6_edits;
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("ziplist");
    check_on_every_screen(&mut Viewer::lab("ziplist", &[("scenario", "delete"), ("entries", "10")]));
}

/// The bytes of the ziplist and of the listpack on each slide.
fn pictured(viewer: &Viewer) -> Vec<[Vec<u8>; 2]> {
    let bytes = |packing: &Packing| {
        let mut bytes = packing.header.clone();
        for entry in &packing.entries {
            let parts =
                if packing.is_ziplist { [&entry.note, &entry.body] } else { [&entry.body, &entry.note] };
            bytes.extend(parts.into_iter().flatten());
        }
        [bytes, vec![0xff]].concat()
    };
    let slides = viewer.session.timeline().step_groups.iter().map(|group| {
        let Some(LabReport::Slide(slide)) = &group.report else { panic!() };
        [0, 1].map(|nth| {
            if let Body::Packing(packing) = &slide.panels[nth].body { bytes(packing) } else { panic!() }
        })
    });
    slides.collect()
}

/// The last picture is a sound ziplist, beside the engine's own listpack of the same elements.
fn check_last_picture(viewer: &Viewer) -> [Vec<u8>; 2] {
    let [old, new] = pictured(viewer).pop().unwrap();
    let keyspace = viewer.session.journal().head().keyspace();
    assert_eq!(keyspace.compact_blocks(b"list"), [&new[..]]);
    assert_eq!(ziplist::read(&old).unwrap(), zscope::structures::listpack::read(&new).unwrap());
    [old, new]
}

#[test]
fn the_pictures_have_the_bytes_that_redis_6_dumps() {
    let edits = redis_6_edits();
    let runs = edits.split(|(argv, _)| argv[0] == b"DEL").skip(1);
    for (scenario, run) in ["layout", "cascade", "delete"].into_iter().zip(runs) {
        let [old, _] = check_last_picture(&Viewer::lab("ziplist", &[("scenario", scenario)]));
        assert_eq!(dump_ziplist(&old), run.last().unwrap().1, "{scenario}");
    }
}

#[test]
fn a_ziplist_is_edited_as_in_redis_6() {
    let mut list = Ziplist::default();
    let mut values: Vec<Vec<u8>> = Vec::new();
    let mut left_wide = 0;
    for (argv, dump) in redis_6_edits() {
        let value = argv.last().unwrap();
        let place_of = |wanted: &Vec<u8>| values.iter().position(|own| own == wanted).unwrap();
        let mut index = match &argv[0][..] {
            b"DEL" => {
                (list, values) = Default::default();
                continue;
            }
            b"LPUSH" => 0,
            b"RPUSH" => values.len(),
            _ => place_of(&argv[3]),
        };
        let mut may_narrow = true;
        if argv[0] == b"LREM" {
            values.remove(index);
            list.remove(index);
        } else {
            values.insert(index, value.clone());
            list.insert(index, Item::new(value));
            may_narrow = list.may_narrow_after(index);
            index += 1;
        }
        while index < values.len() && list.mend(index, std::mem::take(&mut may_narrow)) {
            index += 1;
        }
        assert_eq!(dump_ziplist(&list.to_bytes()), dump);
        left_wide += list.entries.iter().filter(|entry| entry.is_wide && entry.previous < 254).count();
    }
    assert!(left_wide > 0, "no note was left wide for a small size");
}

#[test]
fn only_the_ziplists_note_goes_by_its_neighbour() {
    sweep("ziplist", "layout", 20, |viewer| {
        let [old, new] = verdict(viewer) else { panic!() };
        let sizes = check_last_picture(viewer).map(|bytes| bytes.len() as f64);
        assert_eq!([number(&old.sentence, "bytes"), number(&new.sentence, "bytes")], sizes);
        assert_eq!(number(&old.sentence, "note"), if setting(viewer, "length") > 250.0 { 5.0 } else { 1.0 });
        assert_eq!(number(&new.sentence, "note"), 1.0);
    });
}

/// `is_pushed` if the first of the row has to note a large neighbour.
fn check_cascade(viewer: &Viewer, is_pushed: bool) {
    let grown = match setting(viewer, "length") as u32 {
        _ if !is_pushed => 0.0,
        247..=250 => setting(viewer, "entries"),
        _ => 1.0,
    };
    let [old, new] = verdict(viewer) else { panic!() };
    assert_eq!(number(&old.sentence, "count"), grown);
    assert_eq!(slides(viewer).filter(|slide| slide.key == "zip.grows").count() as f64, grown);
    assert_eq!(old.outcome == Outcome::Broken, grown > 1.0);
    assert_eq!(number(&new.sentence, "count"), 0.0);

    let before = pictured(viewer).remove(0);
    let after = check_last_picture(viewer);
    for (nth, finding) in [old, new].into_iter().enumerate().filter(|(_, finding)| finding.showing.is_empty())
    {
        assert_eq!(number(&finding.sentence, "from"), before[nth].len() as f64);
        assert_eq!(number(&finding.sentence, "to"), after[nth].len() as f64);
    }
}

#[test]
fn a_cascade_takes_a_row_of_entries_just_under_the_limit() {
    sweep("ziplist", "cascade", 60, |viewer| check_cascade(viewer, setting(viewer, "new") > 250.0));
    sweep("ziplist", "delete", 40, |viewer| check_cascade(viewer, true));
}

#[test]
fn free_play_keeps_both_forms_in_step() {
    sweep("ziplist", "free", 5, |viewer| {
        let sentence = &verdict(viewer)[0].sentence;
        let sizes = check_last_picture(viewer).map(|bytes| bytes.len() as f64);
        assert_eq!([number(sentence, "old"), number(sentence, "new")], sizes);
    });
    let mut viewer = Viewer::lab("ziplist", &[("scenario", "free"), ("entries", "10"), ("place", "3")]);
    let delete = |letter: &str| Request::PressWith {
        action: "action.delete_entry".into(),
        inputs: vec![("letter".into(), letter.into())],
    };
    viewer.press("insert_entry");
    assert_eq!(number(&verdict(&viewer)[0].sentence, "count"), 8.0);
    viewer.send(delete("z"));
    assert!(slides(&viewer).any(|slide| slide.key == "zip.shrinks"));
    check_last_picture(&viewer);
    viewer.send(delete("z"));
    assert!(viewer.problem().contains("no longer in the list"));
    (0..3).for_each(|_| _ = viewer.press("insert_entry"));
    assert!(viewer.problem().contains("room for 12 entries"));
    check_last_picture(&viewer);
}
