//! Running a group or a `for` loop.

use super::{Runner, Target};
use crate::console::shell::expand::cannot_run;
use crate::console::shell::stream::Stream;
use crate::console::shell::tree::{Body, Header, Pipeline};
use crate::words::{Phrase, phrase};

/// Commands after which it is not known what else would run.
const JUMPS: [&str; 3] = ["break", "continue", "exit"];

impl<'a> Runner<'_, 'a> {
    pub(super) fn block(&mut self, body: &[Pipeline<'a>], target: Target) -> Result<Stream, Phrase> {
        self.depth += 1;
        let output = self.pipelines(body, target);
        self.depth -= 1;
        output
    }

    /// A loop that cannot go all the way sends nothing.
    pub(super) fn run_loop(
        &mut self,
        header: &Header,
        body: &[Pipeline<'a>],
        written: &str,
        target: Target,
    ) -> Result<Stream, Phrase> {
        let statements_before = self.statements.len();
        let commands_before = self.commands.len();
        let outcome = self.go_round(header, body, written, target);
        if outcome.is_err() {
            self.statements.truncate(statements_before);
            self.commands.truncate(commands_before);
        }
        outcome
    }

    fn go_round(
        &mut self,
        header: &Header,
        body: &[Pipeline<'a>],
        written: &str,
        target: Target,
    ) -> Result<Stream, Phrase> {
        if let Some(jump) = find_jump(body) {
            return Err(cannot_run(jump));
        }
        let rounds = self.shell.rounds(header)?;
        let count = rounds.values.len();
        if count == 0 {
            return Err(phrase!("note.no_rounds"));
        }
        let first_command = self.commands.len();
        let mut output = Stream::EMPTY;
        for value in rounds.values {
            self.shell.spend_round(written.len())?;
            self.set_variable(&rounds.variable, value);
            output.append(self.block(body, target)?);
        }
        if let Some(first) = self.commands.get(first_command) {
            self.statements[*first].notes.push(phrase!("note.loop", count));
        }
        Ok(output)
    }
}

/// A `break` or the like that a loop's body may come to. After `||` it is taken for error handling.
fn find_jump<'a>(body: &[Pipeline<'a>]) -> Option<&'a str> {
    let mut joint = None;
    for pipeline in body {
        let mut words = pipeline.written.split(|c: char| c.is_whitespace() || c == ';');
        let jump = match pipeline.stages[0].body {
            Body::Simple(_) => words.next().filter(|word| JUMPS.contains(word)),
            _ => words.find(|word| JUMPS.contains(word)),
        };
        if jump.is_some() && joint != Some("||") {
            return jump;
        }
        joint = pipeline.separator;
    }
    None
}
