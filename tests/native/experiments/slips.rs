//! The tab of common slips, which several labs have.

use zscope::labs::LabReport;
use zscope::reports::slide::{Body, Panel};
use zscope::words::Arg;

use crate::support::viewer::Viewer;

fn last_reply(panel: &Panel) -> String {
    let Body::Table(_, rows) = &panel.body else { panic!("a slip is a table") };
    let Arg::Text(reply) = &rows.last().unwrap().cells[0] else { panic!("a reply is text") };
    reply.clone()
}

/// For each slip, the faulty side's and the repaired side's.
fn last_replies(lab: &str) -> Vec<[String; 2]> {
    let viewer = Viewer::lab(lab, &[("scenario", "slips")]);
    let groups = viewer.session.timeline().step_groups.iter();
    let replies = groups.filter_map(|group| match &group.report {
        Some(LabReport::Slide(slide)) => Some([0, 1].map(|side| last_reply(&slide.panels[side]))),
        _ => None,
    });
    replies.collect()
}

#[test]
fn each_slip_differs_from_its_repair() {
    for [faulty, repaired] in
        ["window", "red-packet", "nearby", "social", "cart"].into_iter().flat_map(last_replies)
    {
        assert!(faulty != repaired && !repaired.contains("ERR"), "{faulty} {repaired}");
    }
    let social = last_replies("social");
    assert!(social[1][0].starts_with("→ CROSSSLOT") && social[3][0] == "→ (nil)");
}
