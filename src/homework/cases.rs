//! Judging an answer on data that the student has not seen.
//!
//! A case is a transcript. The answer runs at each line `# zscope: answer`, or else at the end, and every reply
//! that the case prints must come true.

use super::attempt::Attempt;
use super::{Outcome, Task};
use crate::console::{Shell, print};
use crate::engine::commands::{self, Answer};
use crate::engine::{Argv, Reply};
use crate::notes::{Printed, calls_in};
use crate::words::{Phrase, phrase};

/// At lines of three dashes.
pub fn split(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let cases = lines.split(|line| *line == "---").map(|lines| lines.join("\n"));
    cases.filter(|case| !case.trim().is_empty()).collect()
}

/// Why a case has stopped.
enum Stop {
    Answer(Phrase),
    /// It has no run to show, or one that is too slow to.
    Unshown(Phrase),
    Task(Phrase),
}

pub fn judge(task: &Task, answer: &str, memory_in_use: fn() -> usize) -> Outcome {
    let mut cases: Vec<&str> = task.cases.iter().map(String::as_str).collect();
    cases.sort_by_key(|case| case.split_whitespace().count());
    if cases.is_empty() {
        cases.push("");
    }
    for case in &cases {
        let mut run =
            Run { task, attempt: Attempt::new(memory_in_use), shell: Shell::new(1), has_expected: false };
        match run.whole(case, answer) {
            Ok(()) => {}
            Err(Stop::Answer(why)) => return Outcome::Failed(why, Some(run.attempt.into_work())),
            Err(Stop::Unshown(why)) => return Outcome::Failed(why, None),
            Err(Stop::Task(why)) => return Outcome::Broken(why),
        }
    }
    Outcome::Passed(phrase!("task.passed_cases", count = cases.len()))
}

/// What follows `# zscope: answer` on its line.
fn after_mark(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start().strip_prefix("zscope:")?.trim_start().strip_prefix("answer")
}

struct Run<'a> {
    task: &'a Task,
    attempt: Attempt,
    shell: Shell,
    /// The case has printed a reply, so it needs no Lua to judge it.
    has_expected: bool,
}

impl Run<'_> {
    fn whole(&mut self, case: &str, answer: &str) -> Result<(), Stop> {
        let mut text = format!("{}\n", self.task.setup);
        let mut has_answered = false;
        for line in case.lines() {
            let Some(rest) = after_mark(line) else {
                text += &format!("{line}\n");
                continue;
            };
            self.own_commands(&std::mem::take(&mut text), has_answered)?;
            self.answer(answer, rest)?;
            has_answered = true;
        }
        self.own_commands(&text, has_answered)?;
        if !has_answered {
            self.answer(answer, "")?;
        }

        match self.task.check.trim() {
            "" if self.has_expected => Ok(()),
            "" => Err(Stop::Task(phrase!("task.no_check"))),
            _ if self.task.holds(&self.attempt.engine).unwrap_or(false) => Ok(()),
            _ => Err(Stop::Answer(phrase!("task.unmet_case"))),
        }
    }

    /// `rest` has the script's ARGV, and after `=>` the reply that is wanted.
    fn answer(&mut self, answer: &str, rest: &str) -> Result<(), Stop> {
        let (arguments, wanted) =
            rest.split_once("=>").map_or((rest, None), |(before, after)| (before, Some(after)));
        let commands = self.task.commands_for(answer, arguments.trim()).map_err(Stop::Unshown)?;
        let count = commands.len();
        for (nth, argv) in (1..).zip(commands) {
            let printed = wanted.filter(|_| nth == count).map(|wanted| Printed::exactly(wanted.trim()));
            let name = phrase!("task.your_answer");
            self.send(argv, printed.as_ref(), name, Stop::Answer)?;
        }
        if count == 0 { Err(Stop::Unshown(phrase!("task.empty"))) } else { Ok(()) }
    }

    /// Until the answer has run, a failure can only be the task's.
    fn own_commands(&mut self, text: &str, has_answered: bool) -> Result<(), Stop> {
        let mut calls = calls_in(text, &mut self.shell, self.attempt.engine.now());
        // A wait between two answers has no command to go with.
        if calls.iter().all(|call| call.statement.argv.is_err()) && text.contains("zscope") {
            calls = calls_in(&format!("{text}\nPING"), &mut self.shell, self.attempt.engine.now());
            self.attempt.wait(calls.pop().map_or(0, |ping| ping.statement.wait_before));
        }
        for call in calls {
            let statement = call.statement;
            let argv = statement.argv.map_err(|text| Stop::Task(phrase!("task.bad_case", text)))?;
            let name = phrase!("task.command", command = print::command(&argv));
            self.attempt.wait(statement.wait_before);
            self.send(
                argv,
                call.printed.as_ref(),
                name,
                if has_answered { Stop::Answer } else { Stop::Task },
            )?;
            self.attempt.wait(statement.wait_after);
        }
        Ok(())
    }

    fn send(
        &mut self,
        argv: Argv,
        printed: Option<&Printed>,
        name: Phrase,
        stop: fn(Phrase) -> Stop,
    ) -> Result<(), Stop> {
        let is_unordered = commands::find(&argv).is_some_and(|command| command.answer == Answer::Unordered);
        let reply = self.attempt.send(argv).map_err(Stop::Unshown)?;
        let output = print::plain(&reply);
        self.has_expected |= printed.is_some();
        match printed {
            Some(printed) if printed.agrees(&reply, is_unordered) => Ok(()),
            Some(printed) => Err(stop(phrase!(
                "task.differs",
                name,
                output,
                wanted = printed.text.trim_start_matches("(integer) ")
            ))),
            None if matches!(reply, Reply::Error(_)) => Err(stop(phrase!("task.refused", name, output))),
            None => Ok(()),
        }
    }
}
