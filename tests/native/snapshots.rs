//! One picture of each view, a line to a shape, so that a change of layout shows in a diff.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test snapshots` writes them again.

use std::fmt::Write;

use zscope::scene::{Anchor, Figure, Font, Shape};
use zscope::session::{Move, Request, Screen};
use zscope::trace::Level;

use crate::support::viewer::{Viewer, sentence};

/// Saves or compares the picture that is `percent` of the way from the step on show to the last.
fn check(name: &str, mut viewer: Viewer, percent: u32) {
    assert_eq!(viewer.problem(), "");
    let position = viewer.screen.position;
    let steps_ahead = position.steps - 1 - position.step;
    viewer.send(Request::Resize { width: 880.0, height: 330.0 });
    let screen = viewer.go(Move::ToStep(position.step + steps_ahead * percent / 100));
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, describe_screen(screen));
    });
}

fn describe_screen(screen: &Screen) -> String {
    let picture = &screen.picture;
    let mut text = String::new();
    writeln!(text, "{} {:?}", screen.title, screen.badges).unwrap();
    writeln!(text, "{}", sentence(screen)).unwrap();
    writeln!(text, "{:.0}x{:.0}", picture.width, picture.height).unwrap();
    for shape in &picture.shapes {
        writeln!(text, "{}", describe_shape(shape)).unwrap();
    }
    text
}

fn describe_shape(shape: &Shape) -> String {
    let at = format!("{:.0},{:.0}", shape.x, shape.y);
    let figure = match &shape.figure {
        Figure::Land => "land".into(),
        Figure::Band { width, height } => format!("band {at} {width:.0}x{height:.0}"),
        Figure::Box { width, height, radius } => format!("box {at} {width:.0}x{height:.0} r{radius:.0}"),
        Figure::Area(path) => format!("area {}", describe_path(path)),
        Figure::Path(path) => format!("path {}", describe_path(path)),
        Figure::Text { text, font } => format!("text {at} {} {text:?}", describe_font(*font)),
    };
    let mut line = format!("{} {} {figure}", shape.id, shape.tone.name());
    if shape.dashed {
        line += " dashed";
    }
    if let Some(hint) = &shape.hint {
        write!(line, " hint {hint:?}").unwrap();
    }
    line
}

/// A long path is given by its start and a hash of the whole.
fn describe_path(path: &str) -> String {
    match path.get(..80) {
        Some(start) => format!("{start}… #{:08x}", xxhash_rust::xxh3::xxh3_64(path.as_bytes()) as u32),
        None => path.into(),
    }
}

fn describe_font(font: Font) -> String {
    let anchor = match font.anchor {
        Anchor::Start => " start",
        Anchor::Middle => "",
        Anchor::End => " end",
    };
    let weight = if font.bold { " bold" } else { "" };
    let family = if font.mono { " mono" } else { "" };
    format!("{:.0}px{anchor}{weight}{family}", font.size)
}

pub struct Case {
    name: &'static str,
    /// Commands to run first.
    pub before: String,
    /// The commands to draw, and how far into them.
    pub commands: &'static str,
    percent: u32,
}

/// At least one for each view.
pub fn playground_cases() -> Vec<Case> {
    let convert = "CONFIG SET zset-max-listpack-entries 3";
    let fill = format!("ZADD big{}", (0..300).map(|n| format!(" {n} user:{n}")).collect::<String>());
    let script = r#"EVAL "local n = redis.call('INCR', KEYS[1])\nlocal twice = n * 2\nreturn twice" 1 n"#;
    let cases = [
        ("skiplist", "", "ZADD demo:board 750 new", 60),
        ("skiplist_elided", &fill, "ZRANK big user:200", 60),
        ("listpack", "", "ZADD demo:small 2 new", 70),
        ("listpack_of_fields", "", "HSET demo:cart rice 5", 70),
        ("intset", "", "SADD demo:ids 100", 60),
        ("dict", "", "SADD demo:tags new", 70),
        ("quicklist", "", "LINSERT demo:jobs BEFORE sync new", 70),
        ("conversion", convert, "ZADD demo:small 2 new", 40),
        ("string", "", "APPEND demo:motto !", 70),
        ("counter", "SET n 41", "INCR n", 100),
        ("bits", "", "SETBIT demo:sign-ins 9 1", 70),
        ("bits_combined", "SET a abc", "BITOP AND both a demo:sign-ins", 40),
        ("sketch", "", "PFADD demo:visitors new", 70),
        ("map_at_rest", "", "GEODIST demo:cities Wuhan Beijing", 100),
        ("map_encoding", "", "GEOADD demo:cities 120.15 30.28 Hangzhou", 20),
        ("map_search", "", "GEOSEARCH demo:cities FROMMEMBER Wuhan BYRADIUS 780 km COUNT 2", 100),
        ("clients", "BLPOP queue 0\nMULTI\nSET a 1", "INCR a", 50),
        ("script", "", script, 80),
        ("algebra", "SADD other redis go rust", "SINTER demo:tags other", 60),
        ("missing_key", "", "GET nothing", 100),
    ];
    cases
        .map(|(name, before, commands, percent)| Case { name, before: before.into(), commands, percent })
        .into()
}

#[test]
fn views_of_the_playground() {
    for case in playground_cases() {
        let mut viewer = Viewer::playground();
        viewer.finish(&case.before);
        viewer.run(case.commands);
        check(case.name, viewer, case.percent);
    }
}

#[test]
fn views_of_the_data_and_of_cells() {
    let cases = [
        ("data_ranking", Level::Data, "ZRANGE demo:board (340 900 BYSCORE LIMIT 1 2"),
        (
            "data_times",
            Level::Data,
            "ZADD q 1782000030 mail 1781999940 sms\nZRANGE q -inf 1782000000 BYSCORE",
        ),
        ("data_dictionary", Level::Data, "ZADD w 0 pear 0 apple 0 plum\nZRANGE w [p + BYLEX"),
        ("data_cloud", Level::Data, "SPOP demo:tags"),
        ("data_venn", Level::Data, "SADD other redis go rust\nSINTER demo:tags other"),
        ("data_table", Level::Data, "ZUNION 1 demo:small WEIGHTS 2"),
        ("data_fields", Level::Data, "EXPIRE demo:cart 42\nHINCRBY demo:cart tea 1"),
        ("data_queue", Level::Data, "RPOP demo:jobs"),
        ("data_counter", Level::Data, "SET n 41\nINCR n"),
        ("data_bitmap", Level::Data, "SETBIT b 9 1"),
        ("data_map", Level::Data, "GEOSEARCH demo:cities FROMMEMBER Wuhan BYRADIUS 780 km"),
        ("data_overview", Level::Data, "KEYS *ar*"),
        ("data_failure", Level::Data, "ZADD demo:small top 5"),
        ("cells", Level::Structure, "ZADD demo:small 2 new"),
    ];
    for (name, level, commands) in cases {
        let mut viewer = Viewer::at(level);
        viewer.run(commands);
        check(name, viewer, 100);
    }
}

/// Each case is a name, a lab, a scenario, and how far into it.
#[test]
fn pictures_of_labs_and_panels_of_slides() {
    let cases = [
        ("lab_skiplist", "skiplist", "main", 50),
        ("lab_conversion", "conversion", "main", 100),
        ("lab_leaderboard", "leaderboard", "live", 100),
        ("lab_window", "window", "boundary", 70),
        ("lab_red_packet", "red-packet", "split", 80),
        ("lab_race", "race", "oversold", 70),
        ("slide_table", "leaderboard", "paging", 100),
        ("slide_towers", "skiplist", "express", 30),
        ("slide_board", "leaderboard", "overtake", 50),
        ("slide_search_box", "autocomplete", "chinese", 100),
        ("slide_slips", "cart", "slips", 50),
        ("slide_network", "social", "tags", 100),
        ("slide_cuts", "red-packet", "stale", 100),
        ("slide_bars", "feed", "hot", 100),
        ("slide_containers", "visitors", "stream", 100),
        ("slide_stack", "red-packet", "refund", 100),
        ("slide_lines", "window", "kinds", 100),
        ("slide_columns", "red-packet", "statistics", 100),
        ("slide_lanes", "delay-queue", "reliable", 60),
        ("slide_bits", "leaderboard", "composite", 100),
        ("slide_plan", "nearby", "shops", 100),
    ];
    for (name, lab, scenario, percent) in cases {
        let mut viewer = Viewer::lab(lab, &[("scenario", scenario)]);
        viewer.go(Move::ToStep(0));
        check(name, viewer, percent);
    }
}
