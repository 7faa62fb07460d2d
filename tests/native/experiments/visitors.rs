use std::collections::BTreeSet;

use zscope::labs::LabReport;
use zscope::reports::slide::Body;
use zscope::reports::verdict::Outcome;
use zscope::session::Move;

use super::journal::{ask, click, sent, start};
use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("visitors");
}

fn check_stream(viewer: &Viewer) {
    let mut seen = BTreeSet::new();
    let visits = sent(viewer, &["SETBIT"]);
    let sentences: Vec<_> = slides(viewer).collect();
    for ((visit, add), three) in visits.iter().zip(sent(viewer, &["PFADD"])).zip(sentences.chunks(3)) {
        let is_new = seen.insert(&visit.words[2]);
        assert!(three.iter().all(|sentence| said(sentence, "user") == visit.words[2]));
        let says_new = [0, 1, 2].map(|nth| three[nth].key.ends_with("_new"));
        assert_eq!(says_new, [is_new, is_new, add.reply.int() == Some(1)]);
    }
    let [first, second] = verdict(viewer) else { panic!() };
    assert_eq!(number(&second.sentence, "exact") as usize, seen.len());
    assert_eq!(ask(viewer, "BITCOUNT bits").int(), Some(seen.len() as i64));
    assert_eq!(ask(viewer, "PFCOUNT sketch").int(), Some(number(&second.sentence, "estimate") as i64));
    match first.sentence.key {
        "visitors.overcounts" => {
            assert_eq!(number(&first.sentence, "again") as usize, visits.len() - seen.len())
        }
        "visitors.no_return" => assert_eq!(visits.len(), seen.len()),
        _ => {}
    }
}

#[test]
fn each_visit_is_told_as_it_was() {
    sweep("visitors", "stream", 6, check_stream);
    sweep("visitors", "free", 2, check_stream);
    let mut viewer = Viewer::lab("visitors", &[("scenario", "free")]);
    for user in ["15", "15", "800000"] {
        click(&mut viewer, "visit", "user", user);
        check_stream(&viewer);
    }
    assert_eq!(said(&verdict(&viewer)[0].sentence, "bitmap"), "100.0 KB");
}

#[test]
fn the_verdict_on_the_last_minutes_holds() {
    sweep("visitors", "sliding", 4, |viewer| {
        let adds = sent(viewer, &["PFADD"]);
        let visitors = |minute: usize| -> BTreeSet<&String> {
            adds.iter()
                .filter(|add| add.words[1] == format!("sketch:{minute}"))
                .flat_map(|add| &add.words[2..])
                .collect()
        };
        let window = |end: usize| end.saturating_sub(setting(viewer, "window") as usize) + 1..=end;
        let exact = |end| window(end).flat_map(visitors).collect::<BTreeSet<_>>().len() as f64;
        for ((minute, sentence), bits) in (1..).zip(slides(viewer)).zip(sent(viewer, &["BITCOUNT"])) {
            let exact = exact(minute);
            assert_eq!([number(sentence, "exact"), bits.reply.int().unwrap() as f64], [exact, exact]);
            assert!((number(sentence, "estimate") - exact).abs() <= 1.0 + 3.0 * 0.0081 * exact);
        }
        let sum = window(14).map(|minute| visitors(minute).len()).sum::<usize>() as f64;
        let [first, second] = verdict(viewer) else { panic!() };
        assert_eq!(number(&second.sentence, "exact"), exact(14));
        assert_eq!(first.outcome == Outcome::Broken, sum > exact(14));
        assert!(sum == exact(14) || sum == number(&first.sentence, "sum"));
    });
}

#[test]
fn the_verdict_on_memory_holds() {
    sweep("visitors", "crowd", 6, |viewer| {
        let highest = setting(viewer, "stray").max(setting(viewer, "visitors") - 1.0);
        let first = &verdict(viewer)[0];
        let (size, unit) = said(&first.sentence, "bitmap").split_once(' ').unwrap();
        let unit = 1000_f64.powi(["B", "KB", "MB"].iter().position(|own| *own == unit).unwrap() as i32);
        assert!((size.parse::<f64>().unwrap() - (highest / 8.0 + 1.0).floor() / unit).abs() <= 0.051);
        assert_eq!(first.outcome == Outcome::Broken, highest > 1e6);
        assert!(number(&verdict(viewer)[1].sentence, "error") < 3.0 * 0.81);
    });
}

#[test]
fn with_a_million_visitors() {
    let run = start("visitors", &[("scenario", "crowd"), ("visitors", "1000000"), ("stray", "1000000000")]);
    let bytes = |step: usize| {
        let Some(LabReport::Slide(slide)) = &run.step_groups[step].report else { panic!() };
        let Body::Containers(picture) = &slide.panels[0].body else { panic!() };
        [0, 1, 2].map(|nth| picture.containers[nth].bytes)
    };
    let [zset, bitmap, sketch] = bytes(9);
    // What MEMORY USAGE says on Redis 8.8.0, whose used_memory grows by 67 MB.
    assert!((zset - 85_726_296.0).abs() < 1e5);
    assert_eq!([bitmap, sketch, bytes(10)[1]], [125_000.0, 12_304.0, 125_000_001.0]);
}

#[test]
fn huge_commands_take_a_line_of_the_console() {
    let mut viewer = Viewer::lab("visitors", &[("visits", "500")]);
    let lines = &viewer.go(Move::ToStep(1)).log.lines;
    assert!(lines[0].input.starts_with("ZADD seen") && lines[0].input.ends_with("… and 996 more words"));
    assert_eq!(lines[1].output, "(500 replies)");
    assert!(lines.iter().all(|line| line.input.len() + line.output.len() < 120));
}
