//! What the map tells and draws, and what a click on it does.

use std::collections::BTreeSet;

use zscope::scene::{Figure, Tone};
use zscope::session::{MapRequest, MapTool, Move, Request};

use crate::support::viewer::Viewer;

fn dot(viewer: &Viewer, member: &str) -> Option<((f32, f32), Tone)> {
    let shape =
        viewer.screen.picture.shapes.iter().find(|shape| shape.id.ends_with(&format!("/place:{member}")))?;
    let Figure::Box { width, .. } = shape.figure else { return None };
    Some(((shape.x + width / 2.0, shape.y + width / 2.0), shape.tone))
}

/// By the even-odd rule, in each copy of the region's outline.
fn is_in_region(viewer: &Viewer, (x, y): (f32, f32)) -> bool {
    let region = viewer.screen.picture.shapes.iter().find(|shape| shape.id.ends_with("/region")).unwrap();
    let Figure::Area(path) = &region.figure else { unreachable!() };
    path.split(['M', 'Z']).filter(|copy| !copy.is_empty()).any(|copy| {
        let corners: Vec<(f32, f32)> = copy
            .split('L')
            .map(|pair| pair.split_once(' ').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap())
            .collect();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges
            .filter(|(a, b)| (a.1 > y) != (b.1 > y) && x < a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1))
            .count()
            % 2
            == 1
    })
}

#[test]
fn an_add_is_told_from_halving_to_the_place_in_the_set() {
    Viewer::playground().assert_tells("GEOADD g 116.4074 39.9042 Beijing", &[
        "Halving 1: the place is east of 0°, which gives 1, and north of 0°, which gives 1.",
        "Halving 2: the place is east of 90°, which gives 1, and south of 42.526°, which gives 0.",
        "The bits are taken in turn, longitude first. The 52 of them, the geohash, are the score: 4069885372147137.",
        "Write 4069885372147137 as an integer, not as digits: 10 bytes with its back-length.",
    ]);
}

#[test]
fn a_search_is_told_from_cells_to_count() {
    Viewer::playground().assert_tells("GEOSEARCH demo:cities FROMMEMBER Wuhan BYRADIUS 780 km COUNT 2", &[
        "A region of this size asks for the grid of 4 halvings. Its cells here measure 2,238 km × 1,182 km.",
        "The middle cell is the scores from 4046202790215680 to below 4063794976260096: one range, with 3 members.",
        "Guangzhou is in the cell, but at 837 km it is outside the region.",
        "7 candidates were measured and 3 are inside. Only now does COUNT cut them to 2.",
    ]);
}

#[test]
fn the_drawn_region_holds_the_places_that_were_accepted_and_no_others() {
    let mut viewer = Viewer::playground();
    for (key, (east, north), spacing, size) in [
        ("line", (179.6, -17.0), 1.0, 610),
        ("pole", (20.0, 78.0), 9.0, 1530),
        ("city", (116.4, 39.9), 0.01, 5),
    ] {
        let place = |n: i32| {
            let longitude: f64 = east + f64::from(n % 19 - 9) * spacing;
            format!(
                " {} {} p{n}",
                (longitude + 180.0).rem_euclid(360.0) - 180.0,
                north + f64::from(n / 19 - 7) * spacing.min(1.0)
            )
        };
        viewer.finish(&format!("GEOADD {key}{}", (0..285).map(place).collect::<String>()));
        for region in [format!("BYRADIUS {size}"), format!("BYBOX {} {size}", size * 2)] {
            viewer.finish(&format!("GEOSEARCH {key} FROMLONLAT {east} {north} {region} km"));
            let dots: Vec<_> = (0..285).filter_map(|n| dot(&viewer, &format!("p{n}"))).collect();
            // The outline is a polygon, so a place right on it may fall on either side.
            let agrees = |&((x, y), tone): &((f32, f32), Tone)| {
                [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
                    .iter()
                    .any(|(dx, dy)| is_in_region(&viewer, (x + dx, y + dy)) == (tone == Tone::Result))
            };
            assert!(dots.iter().all(agrees), "{key} {region}");
            assert!(
                [Tone::Result, Tone::Removed]
                    .iter()
                    .all(|wanted| dots.iter().any(|(_, tone)| tone == wanted)),
                "{key} {region}"
            );
        }
    }
}

#[test]
fn a_place_lands_where_the_map_was_clicked_however_it_was_moved() {
    let mut viewer = Viewer::playground();
    viewer.send(Request::PickKey(b"demo:cities".into()));
    let near = |a: (f32, f32), b: (f32, f32)| {
        assert!((a.0 - b.0).abs() < 1.5 && (a.1 - b.1).abs() < 1.5, "{a:?} {b:?}")
    };
    let (beijing, _) = dot(&viewer, "Beijing").unwrap();
    viewer.send(Request::Map(MapRequest::Zoom { factor: 8.0, at: beijing }));
    near(dot(&viewer, "Beijing").unwrap().0, beijing);
    viewer.send(Request::Map(MapRequest::Drag { right: 50.0, down: 30.0 }));
    near(dot(&viewer, "Beijing").unwrap().0, (beijing.0 + 50.0, beijing.1 + 30.0));
    for (name, at) in [("p1", (200.0, 150.0)), ("p2", (600.0, 280.0))] {
        assert!(viewer.send(Request::Map(MapRequest::Click { tool: MapTool::Add, at })).should_play);
        viewer.go(Move::NextCommand);
        near(dot(&viewer, name).unwrap().0, at);
    }
    viewer.send(Request::Map(MapRequest::Click { tool: MapTool::Circle, at: (205.0, 150.0) }));
    assert!(viewer.screen.log.lines.last().unwrap().output.starts_with("1) 1) \"p1\""));
}

/// Searches a square of places. Returns the members of the reply, and the viewer at the last step.
fn search_square(side: u32, search: &str) -> (BTreeSet<String>, Viewer) {
    let mut places = String::new();
    for n in 0..side * side {
        let longitude = 116.0 + f64::from(n % side) / 997.0;
        let latitude = 39.0 + f64::from(n / side) / 991.0;
        places += &format!(" {longitude} {latitude} p{n}");
    }
    let mut viewer = Viewer::playground();
    viewer.finish(&format!("GEOADD g{places}"));
    let output = &viewer.finish(&format!("GEOSEARCH g FROMLONLAT 116.004 39.004 {search}")).log.lines.last();
    let replied = output.unwrap().output.split('"').skip(1).step_by(2).map(String::from).collect();
    (replied, viewer)
}

fn places_on_map(viewer: &Viewer, is_wanted: fn(Tone) -> bool) -> BTreeSet<String> {
    let shapes = viewer.screen.picture.shapes.iter().filter(|shape| is_wanted(shape.tone));
    shapes.filter_map(|shape| shape.id.strip_prefix("g/place:")).map(String::from).collect()
}

#[test]
fn the_map_marks_the_places_of_the_reply_and_no_others() {
    for (side, search) in [
        (10, "BYRADIUS 5 km COUNT 50"),
        (10, "BYRADIUS 5 km COUNT 41 DESC"),
        (10, "BYRADIUS 5 km COUNT 50 ANY"),
        (40, "BYRADIUS 1 km"),
        (40, "BYBOX 9 9 km COUNT 150 DESC"),
    ] {
        let (replied, viewer) = search_square(side, search);
        assert!(replied.len() > 40, "{search}");
        assert_eq!(places_on_map(&viewer, |tone| tone == Tone::Result), replied, "{search}");
    }
}

#[test]
fn of_a_long_reply_the_map_shows_a_sample_and_says_so() {
    let (replied, viewer) = search_square(30, "BYRADIUS 9 km COUNT 800");
    let marked = places_on_map(&viewer, |tone| tone == Tone::Result);
    assert_eq!((replied.len(), marked.len()), (800, 400));
    assert!(marked.is_subset(&replied));
    assert!(places_on_map(&viewer, |tone| tone != Tone::Result).is_disjoint(&replied));
    assert!(viewer.labels().contains(&"The reply: 800 (400 on the map)"));
}
