//! Judging answers, and marking hand-ins.

use zscope::homework::{Assignment, HandIn, Outcome, Row, Task};
use zscope::scene::WORDS;
use zscope::words::{Language, Phrase};

const STOCK_CASES: &str = "SET stock 3\n# zscope: answer => 1\n# zscope: answer => 1\nGET stock\n\"1\"\n---\n\
    SET stock 1\n# zscope: answer => 1\n# zscope: answer => 0\n---\n# zscope: answer => 0";
const TAKES_ONE: &str = "if (tonumber(redis.call('GET', KEYS[1])) or 0) < 1 then return 0 end\n\
    redis.call('DECR', KEYS[1]) return 1";
const FORGETS_MISSING_KEY: &str = "if tonumber(redis.call('GET', KEYS[1])) < 1 then return 0 end\n\
    redis.call('DECR', KEYS[1]) return 1";

fn no_memory() -> usize {
    0
}

fn say(phrase: &Phrase) -> String {
    WORDS.text(Language::English, phrase)
}

fn task(attributes: &[(&str, &str)], is_teachers: bool) -> Task {
    let attribute =
        |name: &str| attributes.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string());
    Task::new(&attribute, is_teachers)
}

fn stock_task() -> Task {
    task(&[("task", ""), ("script", ""), ("keys", "stock"), ("cases", STOCK_CASES)], false)
}

fn verdict(task: &Task, answer: &str) -> String {
    match task.judge(answer, no_memory) {
        Outcome::Passed(why) => format!("passed: {}", say(&why)),
        Outcome::Failed(why, _) => format!("failed: {}", say(&why)),
        Outcome::Broken(why) => format!("broken: {}", say(&why)),
    }
}

fn failing_run(task: &Task, answer: &str) -> String {
    let Outcome::Failed(_, Some(work)) = task.judge(answer, no_memory) else {
        panic!("{}", verdict(task, answer))
    };
    work.write()
}

#[test]
fn a_script_must_work_in_every_case() {
    assert_eq!(verdict(&stock_task(), TAKES_ONE), "passed: ✓ It works in all the cases: 3 of 3.");
    assert!(verdict(&stock_task(), FORGETS_MISSING_KEY).contains("attempt to compare nil with number"));
    assert_eq!(verdict(&stock_task(), " "), "failed: There is no answer.");
}

#[test]
fn the_smallest_case_that_fails_is_shown() {
    // It fails in all three.
    let run = failing_run(&stock_task(), "return 7");
    assert!(!run.contains("SET") && run.matches("EVAL").count() == 1, "{run}");
    // It passes the smallest.
    assert!(failing_run(&stock_task(), "return 0").contains("SET stock 1"));
}

#[test]
fn commands_run_on_unseen_data_and_hidden_cases_count_only_for_the_teacher() {
    let attributes = [
        (
            "task",
            "return redis.call('ZCARD', 'board') <= 2 and redis.call('ZSCORE', 'board', 'top') ~= false",
        ),
        ("cases", "ZADD board 1 a 2 b 9 top"),
        ("hidden-cases", "ZADD board 1 x 2 y 3 z 9 top"),
    ];
    for (answer, for_student, for_teacher) in [
        ("ZREMRANGEBYRANK board 0 -3", true, true),
        ("ZREM board a", true, false),
        ("DEL board", false, false),
    ] {
        let passes = |is_teachers| verdict(&task(&attributes, is_teachers), answer).starts_with("passed");
        assert_eq!((passes(false), passes(true)), (for_student, for_teacher), "{answer}");
    }
}

#[test]
fn a_case_can_move_the_clock() {
    let cases = "# zscope: answer\nEXISTS code\n(integer) 1\n# zscope: wait 61s\nEXISTS code\n(integer) 0";
    let task = task(&[("task", ""), ("cases", cases)], false);
    assert!(verdict(&task, "SET code 1 EX 60").starts_with("passed"));
    assert_eq!(verdict(&task, "SET code 1"), "failed: EXISTS code gives 1, but should give 0.");
}

#[test]
fn a_program_must_hold_under_every_interleaving() {
    let task =
        task(&[("task", "return redis.call('GET', KEYS[1]) == '2'"), ("clients", "2"), ("keys", "n")], false);
    let racy = "redis.call('SET', KEYS[1], (redis.call('GET', KEYS[1]) or 0) + 1)";
    assert_eq!(verdict(&task, "redis.call('INCR', KEYS[1])"), "passed: ✓ It holds in every order: 2 tried.");
    assert_eq!(verdict(&task, racy), "failed: It goes wrong in 4 of 6 orders.");
    assert!(failing_run(&task, racy).contains("lab race"));
    assert!(verdict(&task, "while true do redis.call('INCR', KEYS[1]) end").starts_with("failed"));
}

#[test]
fn a_task_whose_lua_is_broken_says_so() {
    for lua in ["return redis.call('SCARD', 's' == 2", "return redis.cal('SCARD', 's') == 2"] {
        let problem = task(&[("task", lua)], true).problem("SADD s a");
        assert!(problem.is_some_and(|why| say(&why).starts_with("The task's Lua is broken")), "{lua}");
    }
    assert_eq!(task(&[("task", "return redis.call('SCARD', 's') == 2")], true).problem("SADD s a"), None);
}

fn assignment() -> Assignment {
    let at_prompt = task(&[("task", "return redis.call('SCARD', 's') == 2")], true);
    Assignment {
        title: "Week 3".into(),
        tasks: vec![(at_prompt, false), (stock_task(), true)],
        questions: vec![vec![0, 2]],
    }
}

fn mark(text: &str) -> Row {
    assignment().mark("a.json", Ok(text.into()), no_memory)
}

fn hand_in(name: &str, commands: &str, script: &str, picked: &[usize]) -> String {
    HandIn::new(name, "Week 3", vec![commands.into(), script.into()], vec![picked.to_vec()]).write()
}

#[test]
fn a_hand_in_is_run_again_and_its_own_verdicts_count_for_nothing() {
    assert_eq!(mark(&hand_in("Ana", "SADD s a b", TAKES_ONE, &[2, 0])).marks, [true; 3]);
    let boastful = hand_in("Bo", "SADD s a", "return 1", &[0, 1, 2]).replacen(
        '{',
        r#"{"marks": [1, 1, 1], "solved": true,"#,
        1,
    );
    assert_eq!(mark(&boastful).marks, [false; 3]);
}

#[test]
fn a_runaway_answer_fails_its_own_task_only() {
    for script in ["while true do end", "local s = 'x' while true do s = s .. s end"] {
        let row = mark(&hand_in("Kai", "SADD s a b", script, &[0, 2]));
        assert_eq!((row.marks, row.remarks.len()), (vec![true, false, true], 1), "{script}");
    }
}

#[test]
fn what_cannot_be_marked_gets_its_reason() {
    let whole = hand_in("Ana", "", "", &[]);
    let other_note = HandIn::new("Ana", "Week 4", Vec::new(), Vec::new()).write();
    for (text, key) in [
        (&whole[..whole.len() / 2], "hand_in.damaged"),
        ("", "hand_in.damaged"),
        (&whole.replace("hand-in\": 1", "hand-in\": 2"), "hand_in.newer"),
        (&" ".repeat(HandIn::MAX_BYTES + 1), "hand_in.too_large"),
        (&other_note, "hand_in.other_shape"),
    ] {
        let row = mark(text);
        assert_eq!((row.marks.len(), row.remarks[0].key), (0, key));
    }
    assert_eq!(mark(&format!("\u{feff}{}", whole.replace('\n', "\r\n"))).name, "Ana");
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let names = ["=1+1", "＝1+1", "@SUM(A1)", "007", "Li, \"Wei\"", "a\nb\u{1b}[2J", "张三"];
    let rows = names.map(|name| mark(&hand_in(name, "SADD s a b", TAKES_ONE, &[0, 2])));
    let csv = assignment().sheet(&rows, &say).to_csv();
    let starts: Vec<&str> =
        csv.lines().skip(1).filter_map(|line| line.strip_suffix(",a.json,1,1,1,3,")).collect();
    assert_eq!(starts, ["'=1+1", "'＝1+1", "'@SUM(A1)", "'007", "\"Li, \"\"Wei\"\"\"", "a b [2J", "张三"]);
}
