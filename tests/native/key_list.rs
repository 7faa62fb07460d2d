//! Every key can be reached from the sidebar.

use zscope::session::{Request, Screen};

use crate::support::viewer::Viewer;

fn with_250_keys() -> Viewer {
    let mut viewer = Viewer::playground();
    let pairs: String = (0..250).map(|n| format!(" user:{n} v")).collect();
    viewer.finish(&format!("FLUSHALL\nMSET{pairs}\nGET user:0"));
    viewer
}

/// How many keys are listed, and how many more there are.
fn counts(screen: &Screen) -> (usize, u32) {
    (screen.sidebar.keys.len(), screen.sidebar.hidden_keys)
}

#[test]
fn more_keys_come_a_hundred_at_a_time() {
    let mut viewer = with_250_keys();
    // The key in the picture is listed besides the hundred.
    assert_eq!(counts(&viewer.screen), (101, 149));
    assert_eq!(counts(viewer.send(Request::MoreKeys)), (201, 49));
    assert_eq!(counts(viewer.send(Request::MoreKeys)), (250, 0));
}

#[test]
fn a_filter_finds_any_key_by_a_part_of_its_name() {
    let mut viewer = with_250_keys();
    for number in 100..250 {
        let screen = viewer.send(Request::FindKeys(format!(" R:{number}")));
        assert_eq!(counts(screen), (1, 0));
        assert_eq!(screen.sidebar.keys[0].name, format!("user:{number}"));
    }
    assert_eq!(counts(viewer.send(Request::FindKeys("user:1*".into()))), (100, 11));
    assert_eq!(counts(viewer.send(Request::MoreKeys)), (111, 0));
    assert_eq!(counts(viewer.send(Request::FindKeys("nobody".into()))), (0, 0));
    assert_eq!(counts(viewer.send(Request::FindKeys(String::new()))), (101, 149));
}
