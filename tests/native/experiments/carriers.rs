//! A list, pub/sub and a stream through the same crash.

use zscope::engine::Reply;
use zscope::journal::Input;
use zscope::reports::verdict::Outcome;

use super::{check_ends, number, setting, slides, sweep, verdict};

#[test]
fn its_pictures_are_clear_at_the_ends_of_its_settings() {
    let ends = [("down", "0"), ("down", "3"), ("moment", "unconfirmed"), ("moment", "idle")];
    check_ends("priority-queue", &ends.map(|(id, text)| ("carriers", id, text)));
}

#[test]
fn the_verdict_counts_what_the_replies_show() {
    sweep("priority-queue", "carriers", 40, |viewer| {
        let journal = viewer.session.journal();
        let replies = |name: &str| -> Vec<Reply> {
            let is_named =
                |input: &Input| matches!(input, Input::Command(argv) if argv[0] == name.as_bytes());
            journal
                .entries()
                .iter()
                .filter(|entry| is_named(&entry.input))
                .map(|entry| entry.reply.clone().unwrap())
                .collect()
        };
        let moment = viewer.screen.controls.text("moment");
        let cut_short = f64::from(moment == "working");
        let popped: usize = replies("RPOP").iter().map(|reply| reply.items().len()).sum();
        let unheard = replies("PUBLISH").iter().filter(|reply| **reply == Reply::Int(0)).count() as f64;
        let claimed = replies("XAUTOCLAIM")[0].items()[1].items().len();
        assert_eq!((popped, unheard, claimed), (5, setting(viewer, "down"), usize::from(moment != "idle")));
        assert_eq!(replies("XACK"), vec![Reply::Int(1); 5]);
        assert_eq!(journal.head().clone().call(&["XPENDING", "stream", "crew"]).items()[0], Reply::Int(0));

        let [others, stream] = verdict(viewer) else { panic!("two findings") };
        if cut_short + unheard == 0.0 {
            assert_eq!(others.outcome, Outcome::Neutral);
        } else {
            assert_eq!(others.outcome, Outcome::Broken);
            assert_eq!(number(&others.sentence, "list"), cut_short);
            assert_eq!(number(&others.sentence, "channel"), cut_short + unheard);
        }
        assert_eq!(number(&stream.sentence, "lost"), 0.0);
        assert_eq!(number(&stream.sentence, "twice"), f64::from(moment == "unconfirmed"));
        assert_eq!(slides(viewer).filter(|said| said.key == "carrier.back_and_claims").count(), claimed);
        assert_eq!(slides(viewer).filter(|said| said.key == "carrier.sent_to_none").count() as f64, unheard);
    });
}
