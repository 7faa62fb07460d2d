//! Walks a shell line's tree, and collects what it would send to Redis.

mod blocks;
mod simple;
mod variables;

use std::collections::BTreeSet;

use super::Shell;
use super::arguments::notes_on;
use super::expand::cannot_run;
use super::parse::parse;
use super::stream::{self, Stream};
use super::tree::{Body, Heredoc, Input, Pipeline, Stage};
use super::word::Word;
use crate::console::guess;
use crate::console::lexer::Lexer;
use crate::console::statement::{Statement, add_note};
use crate::words::{Phrase, phrase};
use variables::Replaced;

pub struct Ran {
    pub statements: Vec<Statement>,
    /// The statement whose reply the terminal would show, if that is all that it would show.
    pub answered: Option<usize>,
}

impl Shell {
    /// Runs the line that starts here, with any further lines that belong to it.
    pub(in crate::console) fn run(&mut self, lexer: &mut Lexer, line: usize, is_prompted: bool) -> Ran {
        let tree = parse(lexer, line, is_prompted);
        let mut runner = Runner {
            shell: self,
            heredocs: &tree.heredocs,
            statements: Vec::new(),
            commands: Vec::new(),
            refused: BTreeSet::new(),
            replaced: Vec::new(),
            depth: 0,
            is_sure_of_success: true,
            hides_replies: false,
        };
        // Only what prints into a pipe passes a refusal on.
        _ = runner.pipelines(&tree.pipelines, Target::Terminal);
        let answered = match runner.commands[..] {
            [only] if !runner.hides_replies => Some(only),
            _ => None,
        };
        Ran { statements: runner.statements, answered }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Terminal,
    Pipe,
}

struct Runner<'r, 'a> {
    shell: &'r mut Shell,
    heredocs: &'r [Heredoc<'a>],
    statements: Vec<Statement>,
    /// The places in `statements` of the user's own commands, without the SELECTs round them.
    commands: Vec<usize>,
    /// By line and text, so that a loop says only once what it cannot run.
    refused: BTreeSet<(usize, &'a str)>,
    /// Oldest first, so that a subshell can undo its own changes.
    replaced: Vec<Replaced>,
    /// How many blocks are running.
    depth: u32,
    /// Of the last pipeline. redis-cli counts as a success even if Redis replies with an error.
    is_sure_of_success: bool,
    /// A reply went into a pipe or a file.
    hides_replies: bool,
}

impl<'a> Runner<'_, 'a> {
    fn pipelines(&mut self, pipelines: &[Pipeline<'a>], target: Target) -> Result<Stream, Phrase> {
        let mut output = Stream::EMPTY;
        let mut joint = None;
        for pipeline in pipelines {
            let commands_before = self.commands.len();
            let outcome = match joint {
                Some(joint @ ("&&" | "||")) if !self.is_sure_of_success => {
                    Err(phrase!("note.condition", joint))
                }
                Some("||") => self.skip(pipeline),
                _ => self.pipeline(pipeline, target),
            };
            match outcome {
                Ok(printed) => output.append(printed),
                Err(why) if target == Target::Pipe => return Err(why),
                Err(why) => self.refuse(pipeline, why),
            }
            joint = pipeline.separator;
            if self.commands.len() > commands_before {
                match joint {
                    Some("&") => self.note(phrase!("note.background")),
                    Some(joint @ (";" | "&&")) if self.depth == 0 => self.note(phrase!("note.joined", joint)),
                    _ => {}
                }
            }
        }
        Ok(output)
    }

    /// What stands after `||` is not run after a success.
    fn skip(&mut self, pipeline: &Pipeline) -> Result<Stream, Phrase> {
        let why = phrase!("note.or", text = pipeline.written);
        if self.commands.is_empty() {
            return Err(why);
        }
        self.note(why);
        Ok(Stream::EMPTY)
    }

    fn refuse(&mut self, pipeline: &Pipeline<'a>, why: Phrase) {
        if self.refused.insert((pipeline.line, pipeline.written)) {
            self.statements.push(Statement::refused(pipeline.line, pipeline.written, why));
        }
    }

    /// On the last command.
    fn note(&mut self, note: Phrase) {
        let Some(last) = self.commands.last() else { return };
        add_note(&mut self.statements[*last].notes, note);
    }

    fn send(&mut self, command: Statement) {
        self.commands.push(self.statements.len());
        self.statements.push(command);
    }

    fn pipeline(&mut self, pipeline: &Pipeline<'a>, target: Target) -> Result<Stream, Phrase> {
        self.is_sure_of_success = true;
        if let [only] = &pipeline.stages[..] {
            return self.stage(only, None, target);
        }
        let mut piped = None;
        for (nth, stage) in pipeline.stages.iter().enumerate() {
            let is_last = nth + 1 == pipeline.stages.len();
            let target = if is_last { target } else { Target::Pipe };
            piped = Some(match piped {
                Some(Stream::Replies) => self.filter_replies(stage)?,
                input => self.in_subshell(|runner| runner.stage(stage, input, target))?,
            });
        }
        Ok(piped.unwrap_or(Stream::EMPTY))
    }

    /// `| head` changes only what is shown, so the command before it stands. `| xargs redis-cli` does more.
    fn filter_replies(&mut self, stage: &Stage) -> Result<Stream, Phrase> {
        self.hides_replies = true;
        self.is_sure_of_success = false;
        if guess::mentions_cli(stage.written) || !matches!(stage.body, Body::Simple(_)) {
            return Err(phrase!("note.from_reply"));
        }
        self.note(phrase!("note.filter", text = stage.written));
        Ok(Stream::Replies)
    }

    fn stage(&mut self, stage: &Stage<'a>, piped: Option<Stream>, target: Target) -> Result<Stream, Phrase> {
        let redirections = &stage.redirections;
        let commands_before = self.commands.len();
        let output = match &stage.body {
            Body::Refused(why) => {
                self.is_sure_of_success = false;
                return Err(why.clone());
            }
            Body::Simple(words) => {
                let input = match &redirections.input {
                    Some(input) => Some(self.read_input(input, stage.line)?),
                    None => piped,
                };
                self.simple(stage, words, input)?
            }
            _ if piped.is_some() || redirections.input.is_some() => return Err(cannot_run(stage.written)),
            Body::Group(body) => self.block(body, target)?,
            Body::Subshell(body) => self.in_subshell(|runner| runner.block(body, target))?,
            Body::Loop(header, body) => self.run_loop(header, body, stage.written, target)?,
        };

        if let Stream::Text(lines) = &output
            && !lines.is_empty()
        {
            if let Some(file) = redirections.output_file {
                return Err(phrase!("note.file", file));
            }
            if target == Target::Terminal {
                self.show(stage.line, &stream::text_of(lines));
                return Ok(Stream::EMPTY);
            }
        }
        if self.commands.len() > commands_before {
            if !redirections.outputs.is_empty() {
                self.hides_replies |= redirections.output_file.is_some();
                self.note(phrase!("note.redirection", text = redirections.outputs.join(" ")));
            }
            if let Some(note) = &stage.note {
                self.note(note.clone());
            }
        }
        Ok(output)
    }

    /// The console has only replies to show, so a shell's own output goes through Redis's ECHO.
    fn show(&mut self, line: usize, text: &str) {
        let text = text.strip_suffix('\n').unwrap_or(text);
        let mut echo = Statement::new(line, vec![b"ECHO".to_vec(), text.into()]);
        echo.notes.push(phrase!("note.echo"));
        self.hides_replies = true;
        self.send(echo);
    }

    fn read_input(&mut self, input: &Input, line: usize) -> Result<Stream, Phrase> {
        let heredoc = match input {
            Input::File(file) => return Err(phrase!("note.file", file)),
            Input::Text(word) => return self.line_of_input(word, line),
            Input::Heredoc(index) => &self.heredocs[*index],
        };
        let mut stream = Stream::EMPTY;
        for (number, text) in (heredoc.first_line..).zip(&heredoc.lines) {
            let word = if heredoc.expands { Word::heredoc_line(text) } else { Word::literal(text, None) };
            self.shell.spend(text.len())?;
            stream.append(self.line_of_input(&word, number)?);
        }
        Ok(stream)
    }

    fn line_of_input(&mut self, word: &Word, line: usize) -> Result<Stream, Phrase> {
        let text = self.shell.joined(word)?;
        let notes = notes_on(word, std::slice::from_ref(&text));
        Ok(Stream::printed(line, &(text + "\n"), notes))
    }
}
