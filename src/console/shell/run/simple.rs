//! Running what a shell calls a simple command: assignments, or a program with its arguments.

use super::Runner;
use crate::console::guess;
use crate::console::shell::arguments::Argument;
use crate::console::shell::cli::{self, Call};
use crate::console::shell::expand::cannot_run;
use crate::console::shell::stream::Stream;
use crate::console::shell::tree::Stage;
use crate::console::shell::word::Word;
use crate::console::shell::{assigned_name, programs};
use crate::console::statement::{Statement, add_note};
use crate::words::{Phrase, phrase};

/// Programs that are run for their verdict, so that nothing after `&&` can be taken for granted.
const TESTS: [&str; 7] = ["[", "[[", "test", "grep", "false", "!", "read"];

impl Runner<'_, '_> {
    pub(super) fn simple(
        &mut self,
        stage: &Stage,
        words: &[Word],
        input: Option<Stream>,
    ) -> Result<Stream, Phrase> {
        let assigning = words.iter().take_while(|word| assigned_name(word.written).is_some()).count();
        let (assignments, words) = words.split_at(assigning);
        if words.is_empty() {
            return self.assign(assignments);
        }
        let Some(name) = assignments.first().and_then(|word| assigned_name(word.written)) else {
            return self.program(stage, words, input);
        };
        // `NAME=value program` sets the variable inside that program only.
        let unkept = phrase!("note.assignment", name);
        match self.program(stage, words, input) {
            Ok(output) => {
                self.note(unkept);
                Ok(output)
            }
            Err(why) if matches!(why.key, "note.variable" | "note.program") => Err(unkept),
            Err(why) => Err(why),
        }
    }

    /// A variable whose new value is not known loses its old one, so that no later line is sent with that.
    fn assign(&mut self, words: &[Word]) -> Result<Stream, Phrase> {
        for word in words {
            let Some(name) = assigned_name(word.written) else { continue };
            let is_array = word.written[name.len()..].starts_with("=(");
            let text = if is_array { Err(cannot_run(word.written)) } else { self.shell.joined(word) };
            self.unset_variable(name);
            self.set_variable(name, text?.split_off(name.len() + 1));
        }
        Ok(Stream::EMPTY)
    }

    fn program(&mut self, stage: &Stage, words: &[Word], input: Option<Stream>) -> Result<Stream, Phrase> {
        if words[0].written == "export" {
            return self.assign(&words[1..]);
        }
        let arguments = self.shell.arguments(words);
        if let Some(arguments) = cli::arguments_of_cli(&arguments) {
            let call = self.shell.call_cli(stage.line, arguments, input)?;
            self.send_call(call, stage.line);
            return Ok(Stream::Replies);
        }
        let Some((program, rest)) = arguments.split_first() else { return Err(cannot_run(stage.written)) };
        let program = program.value.clone()?;
        match &program[..] {
            "echo" => self.print(programs::echo, rest, stage),
            "printf" => self.print(programs::printf, rest, stage),
            "seq" => self.print(programs::seq, rest, stage),
            "cat" => match rest.first() {
                Some(file) => Err(phrase!("note.file", file = file.written)),
                None => input.ok_or_else(|| cannot_run(stage.written)),
            },
            "unset" => {
                for name in rest {
                    self.unset_variable(name.text());
                }
                Ok(Stream::EMPTY)
            }
            "true" | ":" | "wait" if rest.is_empty() => Ok(Stream::EMPTY),
            "sleep" => Err(phrase!("note.sleep")),
            _ if input.is_none() && is_for_redis(&program, stage.written) => {
                self.send(cli::statement(stage.line, &arguments)?);
                Ok(Stream::Replies)
            }
            _ => {
                self.is_sure_of_success = !TESTS.contains(&&program[..]);
                Err(phrase!("note.program", program))
            }
        }
    }

    fn print(
        &mut self,
        program: fn(&[&str], &str) -> Result<String, Phrase>,
        arguments: &[Argument],
        stage: &Stage,
    ) -> Result<Stream, Phrase> {
        let mut values = Vec::new();
        let mut notes = Vec::new();
        for argument in arguments {
            values.push(argument.value.as_deref().map_err(Phrase::clone)?);
            for note in &argument.notes {
                add_note(&mut notes, note.clone());
            }
        }
        let text = program(&values, stage.written)?;
        self.shell.spend(text.len())?;
        Ok(Stream::printed(stage.line, &text, notes))
    }

    /// A database that redis-cli chose lasts only as long as it runs. Without commands it stays open for
    /// the lines that follow.
    fn send_call(&mut self, call: Call, line: usize) {
        let selects = call.commands.len() > 1 && call.commands.iter().any(|command| command.is("SELECT"));
        let last_line = call.commands.last().map(|command| command.line);
        if let Some(database) = &call.database {
            self.statements.push(Statement::select(line, database));
        }
        for command in call.commands {
            self.send(command);
        }
        if let Some(line) = last_line
            && (call.database.is_some() || selects)
        {
            let mut back = Statement::select(line, "0");
            if call.database.is_none() {
                back.notes.push(phrase!("note.select_back"));
            }
            self.statements.push(back);
        }
        self.is_sure_of_success = !call.fails_on_error;
    }
}

/// Articles leave out `redis-cli`, as in `K=a; ZCARD $K`. But `set -e` and `watch redis-cli …` are a shell's.
fn is_for_redis(program: &str, written: &str) -> bool {
    guess::is_command_name(program) && !guess::sets_shell_options(written) && !guess::mentions_cli(written)
}
