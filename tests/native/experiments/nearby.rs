use zscope::engine::Reply;
use zscope::reports::verdict::Outcome;
use zscope::scene::{Grip, Handle};
use zscope::session::{Move, Request};

use super::sent::{check_slips, replies, sorted};
use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::pictures::check_on_every_screen;
use crate::support::viewer::Viewer;

const RUNS: u64 = 20;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("nearby");
    check_slips("nearby");
}

/// Each search's shops, with their distances.
fn searches(viewer: &Viewer) -> Vec<Vec<(String, f64)>> {
    let place =
        |pair: &Reply| (pair.items()[0].text().unwrap(), pair.items()[1].text().unwrap().parse().unwrap());
    replies(viewer, "GEOSEARCH").iter().map(|reply| reply.items().iter().map(place).collect()).collect()
}

#[test]
fn a_box_adds_only_shops_beyond_the_radius() {
    sweep("nearby", "shops", RUNS, |viewer| {
        let [circled, boxed] = &searches(viewer)[..] else { panic!() };
        let [by_box, by_radius] = verdict(viewer) else { panic!() };
        let beyond = boxed.iter().filter(|(_, metres)| *metres > setting(viewer, "radius")).count() as f64;
        assert_eq!(by_box.outcome == Outcome::Broken, beyond > 0.0);
        assert_eq!(number(slides(viewer).last().unwrap(), "more"), beyond);
        if beyond > 0.0 {
            assert_eq!(number(&by_box.sentence, "more"), beyond);
            assert_eq!(number(&by_box.sentence, "metres"), boxed.last().unwrap().1.round());
        }
        if let Some((nearest, _)) = circled.first() {
            assert_eq!(number(&by_radius.sentence, "count"), boxed.len() as f64 - beyond);
            assert_eq!(said(&by_radius.sentence, "shop"), nearest);
        }
    });
}

#[test]
fn the_neighbours_find_what_the_own_cell_misses() {
    sweep("nearby", "cells", RUNS, |viewer| {
        let truth = &searches(viewer)[0];
        let cells: Vec<_> = replies(viewer, "ZRANGE").into_iter().map(sorted).collect();
        let missed = |read: usize| {
            truth.iter().filter(|(shop, _)| !cells[..read].concat().contains(shop)).count() as f64
        };
        for (nth, sentence) in slides(viewer).enumerate() {
            assert_eq!(number(sentence, "missed"), missed(nth + 1));
        }
        let [alone, all] = verdict(viewer) else { panic!() };
        assert_eq!(alone.outcome == Outcome::Broken, missed(1) > 0.0);
        assert_eq!([missed(cells.len()), number(&all.sentence, "missed")], [0.0; 2]);
        assert_eq!(number(&all.sentence, "cells"), cells.len() as f64);
        assert_eq!(number(&all.sentence, "read"), cells.concat().len() as f64);
    });
}

#[test]
fn any_is_blamed_only_for_what_it_misses() {
    sweep("nearby", "count", RUNS, |viewer| {
        let mut missed = 0;
        for (pair, sentence) in searches(viewer).chunks(2).zip(slides(viewer)) {
            missed = pair[1].iter().filter(|shop| !pair[0].contains(shop)).count();
            assert_eq!(number(sentence, "missed"), missed as f64);
            assert_eq!(sentence.key == "nearby.any", missed > 0);
        }
        let [any, nearest] = verdict(viewer) else { panic!() };
        assert_eq!(any.outcome == Outcome::Broken, missed > 0);
        assert_eq!(number(&nearest.sentence, "found"), searches(viewer).last().unwrap().len() as f64);
    });
}

#[test]
fn each_crossing_of_the_fence_is_one_alarm() {
    sweep("nearby", "drivers", RUNS, |viewer| {
        let inside: Vec<i64> =
            replies(viewer, "GEOSEARCHSTORE").iter().filter_map(|reply| reply.int()).collect();
        let entries: usize = replies(viewer, "ZDIFF 2 now").iter().map(|reply| reply.items().len()).sum();
        let sightings = inside.iter().sum::<i64>() as f64;
        let [naive, compared] = verdict(viewer) else { panic!() };
        assert_eq!(number(&compared.sentence, "entries"), entries as f64);
        assert_eq!(number(&compared.sentence, "exits"), entries as f64 - *inside.last().unwrap() as f64);
        assert_eq!(naive.outcome == Outcome::Broken, sightings > entries as f64);
        if naive.outcome == Outcome::Broken {
            assert_eq!(number(&naive.sentence, "sightings"), sightings);
        }
    });
}

#[test]
fn free_play_counts_its_one_search() {
    sweep("nearby", "free", RUNS, |viewer| {
        assert_eq!(number(&verdict(viewer)[0].sentence, "count"), searches(viewer)[0].len() as f64);
        assert_eq!(number(&verdict(viewer)[0].sentence, "shops"), setting(viewer, "shops"));
    });
}

fn grips(viewer: &Viewer) -> Vec<Grip> {
    let grip = |handle: &Handle| if let Handle::Grip(grip) = handle { Some(grip.clone()) } else { None };
    viewer.screen.picture.handles.iter().filter_map(grip).collect()
}

#[test]
fn a_grip_ends_up_where_it_was_dragged_and_stays_on_the_map() {
    let mut viewer = Viewer::lab("nearby", &[("scenario", "cells"), ("shops", "300")]);
    for (nth, right, down) in [(0, 20.0, 0.0), (1, -30.0, 25.0)] {
        let before = grips(&viewer).remove(nth);
        viewer.send(Request::SetFields(before.moved(right.into(), down.into())));
        let after = grips(&viewer).remove(nth).area;
        assert!(
            (after.x - before.area.x - right).abs() < 1.0 && (after.y - before.area.y - down).abs() < 1.0
        );
    }
    viewer.send(Request::SetFields(grips(&viewer)[1].moved(9e3, 9e3)));
    assert_eq!([setting(&viewer, "east"), setting(&viewer, "north")], [3100.0, 100.0]);
    viewer.go(Move::ToStep(0));
    check_on_every_screen(&mut viewer);
}
