//! Every step of many timelines has a sentence, a line of pseudocode, and labels that stay clear of each other.

use zscope::console::print;
use zscope::labs::editor::FIELDS;
use zscope::labs::{FieldKind, LABS};
use zscope::scene::{Anchor, Figure, Picture, Shape};
use zscope::session::{Move, Request, Screen};
use zscope::trace::Level;
use zscope::words::Language;

use crate::support::generator::{Generator, PROFILES};
use crate::support::viewer::{Viewer, sentence};

const SCREENS: [(Language, f32, f32); 3] = [
    (Language::English, 1100.0, 330.0),
    (Language::Chinese, 880.0, 330.0),
    // As in a widget, which is only as tall as its picture.
    (Language::English, 340.0, 0.0),
];

/// Left, top, right, bottom. The height is that of the glyphs, without the line's leading.
fn extent(shape: &Shape) -> Option<[f32; 4]> {
    let Figure::Text { text, font } = &shape.figure else { return None };
    let width = font.width(text);
    let left = match font.anchor {
        Anchor::Start => shape.x,
        Anchor::Middle => shape.x - width / 2.0,
        Anchor::End => shape.x - width,
    };
    Some([left, shape.y - font.size * 0.45, left + width, shape.y + font.size * 0.45])
}

fn faults(screen: &Screen) -> Vec<String> {
    let said = sentence(screen);
    assert!(
        !said.is_empty()
            && (screen.code.current < screen.code.lines.len() || screen.code.current == usize::MAX),
        "{said}"
    );
    let pictures = std::iter::once(&screen.picture).chain(screen.picture.evidence.as_deref());
    pictures.flat_map(|picture| label_faults(picture, &said)).collect()
}

fn label_faults(picture: &Picture, said: &str) -> Vec<String> {
    let labels: Vec<_> =
        picture.shapes.iter().filter_map(|shape| Some((&shape.id, extent(shape)?))).collect();
    let mut faults = Vec::new();
    for (nth, (id, [left, top, right, bottom])) in labels.iter().enumerate() {
        if *left < -0.5 || *top < -0.5 || *right > picture.width + 0.5 || *bottom > picture.height + 0.5 {
            faults.push(format!("{id} is clipped at width {}: {said}", picture.width));
        }
        for (other, [other_left, other_top, other_right, other_bottom]) in &labels[..nth] {
            if right.min(*other_right) - left.max(*other_left) > 1.0
                && bottom.min(*other_bottom) > top.max(*other_top)
            {
                faults.push(format!("{id} overlaps {other} at width {}: {said}", picture.width));
            }
        }
    }
    faults
}

/// A picture never pans, and no box leaves it.
fn overflows(screen: &Screen, width: f32) -> Vec<String> {
    let picture = &screen.picture;
    let mut faults = Vec::new();
    if picture.width > width {
        faults.push(format!("it is {} wide, not {width}: {}", picture.width, sentence(screen)));
    }
    for shape in picture.shapes.iter().filter(|_| picture.map.is_none()) {
        if let Figure::Box { width, height, .. } = shape.figure
            && !(shape.x >= -1.0
                && shape.x + width <= picture.width + 1.0
                && shape.y + height <= picture.height + 1.0)
        {
            faults.push(format!("box {} leaves width {}: {}", shape.id, picture.width, sentence(screen)));
        }
    }
    faults
}

/// From the command on show to the end. A lab is checked at the level that it opens at, and at Data.
pub fn check_on_every_screen(viewer: &mut Viewer) {
    let start = viewer.screen.position.step;
    let is_lab = viewer.session.own_lab().is_some();
    let levels = if is_lab { &Level::ALL[..2] } else { &Level::ALL };
    let mut found = Vec::new();
    for &level in levels {
        for (language, width, height) in SCREENS {
            viewer.send(Request::Language(language));
            viewer.send(Request::Resize { width, height });
            viewer.send(Request::SetLevel(Level::Structure));
            viewer.go(Move::ToStep(start));
            viewer.send(Request::SetLevel(level));
            viewer.play(|screen| {
                let mut own = faults(screen);
                own.extend(overflows(screen, width));
                found.extend(own.into_iter().map(|fault| format!("{level:?}: {fault}")));
            });
        }
    }
    let sample: Vec<_> = found.iter().step_by(found.len() / 20 + 1).collect();
    assert!(found.is_empty(), "{} faults, such as {sample:#?}", found.len());
}

#[test]
fn random_commands() {
    for (seed, profile) in (0..).zip(PROFILES) {
        let mut viewer = Viewer::playground();
        let count = if profile.batch > 100 { 15 } else { 200 };
        let lines: Vec<String> =
            Generator::stream(seed, profile, count).iter().map(|argv| print::command(argv)).collect();
        // Whoever a command has left waiting is let go, so that the clients do not run out.
        assert_eq!(viewer.run(&lines.join("\nCLIENT UNBLOCK 1\nCLIENT UNBLOCK 2\n")).problem, None);
        check_on_every_screen(&mut viewer);
    }
}

#[test]
fn awkward_members_and_sizes() {
    let mut viewer = Viewer::playground();
    let many: String = (0..500).map(|n| format!(" {} user:{n}", 1_782_000_000_000_u64 + n)).collect();
    let awkward =
        format!("张三 👨‍👩‍👧‍👦🎉 上海市浦东新区张江高科技园区 <b>x</b> \"\" \"\\xff\\x00\" {}", "W".repeat(200));
    let scored: String =
        awkward.split(' ').map(|member| format!("ZADD z -1.2345678901234567e-300 {member}\n")).collect();
    viewer.run(&format!("{scored}ZINCRBY z 1 张三\nSADD s {awkward}\nRPUSH l {awkward}\nZADD big{many}"));
    check_on_every_screen(&mut viewer);
    viewer.run("ZADD big 1782000000250.5 new\nZRANK big user:400\nZINCRBY big 300 user:7\nZRANGE big 100 120\nZREMRANGEBYRANK big 1 -2");
    check_on_every_screen(&mut viewer);
}

#[test]
fn scripts_with_long_lines_and_many_variables() {
    let mut viewer = Viewer::playground();
    let locals: String = (0..30)
        .map(|n| format!("local a_long_variable_name_{n} = {{'张三', {n}, x = ('W'):rep(90)}} -- 注释\n"))
        .collect();
    for source in
        [FIELDS[0].default, &locals, "for i = 1, 500 do\nredis.pcall('SADD', 's', i % 3)\nend\nerror('stop')"]
    {
        assert_eq!(
            viewer.send(Request::RunScript([source, "demo:board", "wei"].map(String::from))).problem,
            None
        );
        check_on_every_screen(&mut viewer);
    }
}

#[test]
fn labs_at_their_extremes() {
    let runs: [(&str, &[(&str, &str)]); _] = [
        ("race", &[("clients", "4"), ("mode", "eval")]),
        ("race", &[("clients", "4"), ("arguments", "一个名字很长很长很长很长很长的玩家{client}")]),
        ("skiplist", &[("members", "1")]),
        ("skiplist", &[("members", "2000"), ("p", "0.5")]),
        ("conversion", &[("limit", "128")]),
        ("conversion", &[("cause", "length")]),
        ("conversion", &[("cause", "hint"), ("limit", "16")]),
        ("leaderboard", &[("players", "2000"), ("top", "10"), ("me", "一个名字很长很长很长的玩家")]),
        ("leaderboard", &[("players", "2"), ("top", "1")]),
        ("window", &[("limit", "100"), ("window", "60000")]),
        ("window", &[("limit", "1"), ("window", "100"), ("traffic", "steady")]),
        ("red-packet", &[("cap", "none"), ("total", "100000000"), ("people", "100")]),
        ("red-packet", &[("people", "1"), ("total", "1")]),
        ("red-packet", &[("total", "6")]),
    ];
    for (id, fields) in runs {
        let mut viewer = Viewer::lab(id, fields);
        assert_eq!(viewer.screen.problem, None);
        check_on_every_screen(&mut viewer);
    }
}

#[test]
fn each_setting_at_its_ends_and_in_each_choice() {
    for (lab, scenario) in LABS
        .iter()
        .filter(|lab| lab.id != "race")
        .flat_map(|lab| lab.scenarios.iter().map(move |scenario| (lab, scenario)))
    {
        for field in scenario
            .settings
            .iter()
            .filter(|field| field.id != "seed" && !["skiplist", "conversion"].contains(&lab.id))
        {
            let texts = match field.kind {
                FieldKind::Whole { least, most } => vec![least.to_string(), most.min(100_000).to_string()],
                FieldKind::Choice(choices) => choices.iter().map(|(value, _)| (*value).into()).collect(),
                _ => Vec::new(),
            };
            for text in texts {
                println!("{} {} {} {text}", lab.id, scenario.id, field.id);
                let mut viewer = Viewer::lab(lab.id, &[]);
                viewer.send(Request::SetFields(vec![
                    ("scenario".into(), scenario.id.into()),
                    (field.id.into(), text),
                ]));
                viewer.go(Move::ToStep(viewer.screen.position.steps.saturating_sub(12)));
                check_on_every_screen(&mut viewer);
            }
        }
    }
}

#[test]
fn a_member_keeps_its_shape_from_the_listpack_to_its_tower() {
    let mut viewer = Viewer::lab("conversion", &[]);
    let mut places = Vec::new();
    viewer.play(|screen| {
        let shape = screen.picture.shapes.iter().find(|shape| shape.id == "scores/member:chen").unwrap();
        places.push((screen.badges[0].clone(), shape.y as i32));
    });
    places.dedup();
    assert!(
        places.len() >= 3
            && places[0].0 == "zset · listpack"
            && places.last().unwrap().0 == "zset · skiplist + dict",
        "{places:?}"
    );
}

#[test]
fn maps_anywhere_and_with_any_number_of_places() {
    let mut viewer = Viewer::playground();
    let crowd: String = (0..900)
        .map(|n| {
            format!(" {} {} shop:{n}", 116.0 + f64::from(n % 30) / 97.0, 39.0 + f64::from(n / 30) / 89.0)
        })
        .collect();
    viewer.run(&format!(
        "GEOADD g 179.9 -17 a -179.9 -17.1 一个名字很长很长很长的地方 180 85.05112878 corner 20 84 ice -160 84 over 0 0 null
        GEODIST g a ice\nGEOPOS g corner nobody\nGEOSEARCH g FROMMEMBER a BYRADIUS 50 km DESC\nGEOSEARCH g FROMMEMBER ice BYRADIUS 1500 km
        GEOSEARCH g FROMMEMBER ice BYBOX 900 300 km\nGEORADIUS g 0 0 0 m\nGEORADIUS g 0 0 inf km COUNT 2\nGEOADD crowd{crowd}
        GEOSEARCH crowd FROMLONLAT 116.1 39.1 BYRADIUS 9 km COUNT 50\nGEOSEARCHSTORE near crowd FROMMEMBER shop:7 BYBOX 2 1 km COUNT 2 ANY
        ZADD odd -5 a inf b 1e18 c\nGEOPOS odd a b c"
    ));
    check_on_every_screen(&mut viewer);
}

#[test]
fn many_clients_with_long_queues_and_large_strings() {
    let mut viewer = Viewer::playground();
    let (queue, waits) =
        ("INCR n\n".repeat(30), "BLPOP 队列 a-key-with-a-very-long-name-indeed c d e f g 9\n".repeat(6));
    viewer.run(&format!(
        "{waits}WATCH a b c\nSET b 1\nMULTI\nSET k {}\nEXEC\nMULTI\n{queue}RPUSH 队列 x y\nEXEC",
        "W".repeat(300)
    ));
    check_on_every_screen(&mut viewer);
    viewer.send(Request::Jump(10_000));
    viewer.run("SETBIT far 80000000 1\nBITPOS far 1\nBITOP ONE all far far far far far n\nSETRANGE wide 5000000 张三\nPFCOUNT demo:visitors none");
    check_on_every_screen(&mut viewer);
}

#[test]
fn data_of_every_kind() {
    let mut viewer = Viewer::playground();
    let times: String =
        (0..40).map(|n| format!(" {} 订单:{n}", crate::support::NOW + (n * n - 400) * 1000)).collect();
    let words: String = (0..90).map(|n| format!(" 0 word{}", n * 37)).collect();
    let fields: String = (0..70).map(|n| format!(" field:{n} 一个很长很长很长很长很长很长的值{n}")).collect();
    viewer.run(&format!(
        r#"ZADD due{times}
        ZRANGE due -inf $now_ms BYSCORE LIMIT 1 3
        ZADD due 1782000000 seconds
        ZREMRANGEBYSCORE due 0 $now_ms
        ZADD old 1609459200 a 1609459260 b 1640995200 c
        ZRANGE old 1609459200000 +inf BYSCORE
        ZPOPMIN old 2
        ZADD words{words}
        ZRANGE words [word2 (word3 BYLEX
        ZREVRANGEBYLEX words + -
        ZREMRANGEBYLEX words [word1 [word2
        HSET h{fields}
        HEXPIRE h 90 FIELDS 2 field:1 field:2
        EXPIRE h 100000
        HSET h field:1 1
        HGETALL h
        SET j '{{"name":"张三","tags":["a","b"],"nested":{{"deep":[1,2,{{}}]}}}}' EX 5
        SET n 9223372036854775806
        INCR n
        SADD a 1 2 3 张三 a-rather-long-member-name
        SADD b 2 3 4
        SADD c 3 4 5 1
        SINTER a b c
        SDIFF a b c
        SUNION a b c demo:ids demo:tags
        ZUNIONSTORE u 2 demo:board due WEIGHTS 0.5 2
        ZINTER 3 a b c AGGREGATE MAX
        SPOP a 3
        SRANDMEMBER b -20
        MSET k1 1 k2 2 k3 3 k4 4 k5 5
        LMOVE demo:jobs done LEFT RIGHT
        RPOP demo:jobs 3
        LTRIM demo:jobs 1 -2
        KEYS *
        DEL demo:board h j"#
    ));
    check_on_every_screen(&mut viewer);
}
