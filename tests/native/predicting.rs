//! Questions come from the recording, and their answers are what the next step shows.

use zscope::session::{Move, Request};

use crate::support::viewer::Viewer;

/// Each question, its right answer, and the sentence that follows.
fn quiz(viewer: &mut Viewer) -> Vec<[String; 3]> {
    let mut asked = Vec::new();
    viewer.send(Request::Predict(true));
    while !viewer.screen.position.is_at_end() {
        let (step, quiz) = (viewer.screen.position.step, viewer.screen.quiz.clone().unwrap());
        let is_right = |option: &usize| {
            viewer.go(Move::ToStep(step));
            viewer.send(Request::Answer(*option)).quiz.clone().unwrap().verdict.unwrap().0
        };
        let right: Vec<usize> = (0..quiz.options.len()).filter(is_right).collect();
        assert_eq!(right.len(), quiz.options.len().min(1));
        viewer.go(Move::ToStep(step + 1));
        asked.extend(
            right.first().map(|right| [quiz.prompt, quiz.options[*right].clone(), viewer.sentence()]),
        );
    }
    asked
}

#[test]
fn right_or_down_and_the_new_span() {
    let asked = quiz(&mut Viewer::playground());
    let turns: Vec<_> = asked.iter().filter(|[prompt, ..]| prompt.contains("where next")).collect();
    assert_eq!(
        turns.iter().map(|[_, answer, _]| &answer[..]).collect::<Vec<_>>(),
        ["Right", "Down", "Down", "Right", "Down", "Stop"]
    );
    let spans: Vec<_> = asked.iter().filter(|[prompt, ..]| prompt.contains("span")).collect();
    assert!(!spans.is_empty() && spans.iter().all(|[_, answer, said]| said.contains(answer)), "{spans:?}");
}

#[test]
fn on_the_learners_own_data_and_in_labs() {
    let mut viewer = Viewer::playground();
    viewer.run(&format!(
        "ZADD demo:small 2 x\nZADD demo:small 2 {}\nPING\nSISMEMBER demo:ids 15",
        "y".repeat(65)
    ));
    let asked = quiz(&mut viewer);
    let answers = |start: &str| {
        asked
            .iter()
            .filter(|[prompt, ..]| prompt.starts_with(start))
            .map(|[_, answer, _]| &answer[..])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (
            answers("Will this command convert"),
            answers("Does Redis accept PING"),
            answers("What does SISMEMBER")
        ),
        (vec!["No", "Yes"], vec!["Yes"], vec!["1"])
    );
    let admitted: Vec<_> =
        quiz(&mut Viewer::lab("window", &[])).into_iter().map(|[_, answer, _]| answer).collect();
    assert_eq!(admitted[4..6], ["Both", "The fixed one"]);
}
