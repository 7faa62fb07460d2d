//! Text that has to be read whole is wrapped, not cut.

use zscope::scene::{Anchor, Font};
use zscope::session::{Move, Request};

use crate::support::viewer::Viewer;

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn number_in(tag: &str, attribute: &str) -> f32 {
    let (_, rest) = tag.split_once(&format!(" {attribute}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn an_exported_picture_has_its_whole_sentence_within_its_edges() {
    let sentences = [
        "A near place may lie just over the edge, so its eight neighbours count too. ".repeat(6),
        "近处的地点可能刚好在格子边界之外，所以八个邻格（neighbour）也要算上。".repeat(5),
        "W".repeat(400),
    ];
    let mut viewer = Viewer::playground();
    for width in [340.0, 1100.0] {
        let picture = &viewer.send(Request::Resize { width, height: 330.0 }).picture;
        for sentence in &sentences {
            let still = zscope::scene::Still {
                title: "title".into(),
                picture: picture.clone(),
                sentence: sentence.to_string(),
            };
            let svg = still.to_svg(false, "");
            let bottom = number_in(&svg, "height") - 38.0;
            let mut written = String::new();
            for element in svg.split("<text").skip(1) {
                let y = number_in(element, "y");
                if y < picture.height {
                    continue;
                }
                let line = element.split(['>', '<']).nth(1).unwrap();
                let size = number_in(element, "font-size");
                let font = Font { size, anchor: Anchor::Start, bold: false, mono: false };
                assert!(number_in(element, "x") + font.width(line) <= picture.width, "{line}");
                assert!(y + size / 2.0 <= bottom, "{line}");
                written += line;
            }
            assert_eq!(without_spaces(&written), without_spaces(sentence));
        }
    }
}

#[test]
fn a_lua_error_is_whole_in_the_picture_and_in_the_sentence() {
    let chinese = "库存不足，请稍后再试，或者联系客服查询这个订单的最新状态以及退款进度和到账时间";
    let raise = format!("error('{chinese}')");
    let cases = [
        ("return redis.call('GET', 'none') + 1", "attempt to perform arithmetic on a boolean value"),
        ("return a_variable_with_a_long_name", "nonexistent global variable 'a_variable_with_a_long_name'"),
        ("redis.call('INCR', 'demo:board')", "Operation against a key holding the wrong kind of value"),
        (&raise, chinese),
    ];
    for (source, error) in cases {
        let mut viewer = Viewer::playground();
        viewer.send(Request::Resize { width: 880.0, height: 330.0 });
        viewer.send(Request::RunScript([source, "", ""].map(String::from)));
        viewer.go(Move::ToStep(u32::MAX));
        assert!(viewer.sentence().contains(error), "{}", viewer.sentence());

        viewer.go(Move::Back);
        assert!(viewer.sentence().contains(error), "{}", viewer.sentence());
        let labels = viewer.labels();
        let drawn = labels[labels.iter().position(|label| *label == "fails").unwrap()..].concat();
        assert!(without_spaces(&drawn).contains(&without_spaces(error)), "{drawn}");
    }
}
