//! Reads pasted text: commands with comments, a transcript, a shell script, a list, or a mix of them.
//!
//! Only a comment, a fence or a printed reply leaves no trace. Any other line is run, or has a note
//! that says why not.

use super::lexer::{Lexer, is_blank, with_plain_line_ends};
use super::monitor::{self, Logged};
use super::prompt::{self, Prompt};
use super::shell::{self, EPOCH, Shell};
use super::statement::{Statement, add_note};
use super::{command, guess, list, output, waiting};
use crate::engine::Millis;
use crate::engine::commands::{self, Command};
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};

pub const MAX_PASTE_BYTES: usize = 4 << 20;
pub const MAX_CLIENTS: usize = 8;

#[derive(Debug, thiserror::Error)]
#[error("the text is longer than {} MB, so none of it was run", MAX_PASTE_BYTES >> 20)]
pub struct TooLong;

/// With a shell of its own, whose clock stands at [`EPOCH`].
pub fn read(text: &str) -> Result<Vec<Statement>, TooLong> {
    Shell::new(1).read(text, EPOCH)
}

impl Shell {
    pub fn read(&mut self, text: &str, now: Millis) -> Result<Vec<Statement>, TooLong> {
        if text.len() > MAX_PASTE_BYTES {
            return Err(TooLong);
        }
        self.begin_paste(now);
        let text = with_plain_line_ends(text);
        let reader = Reader {
            shell: self,
            line: 1,
            statements: Vec::new(),
            context: Context::default(),
            monitored_database: "0".into(),
            unplaced: None,
            wait: 0,
        };
        Ok(reader.read_all(Lexer::new(&text)))
    }
}

struct Reader<'s> {
    shell: &'s mut Shell,
    line: usize,
    statements: Vec<Statement>,
    context: Context,
    /// The database of the last line of MONITOR's output.
    monitored_database: String,
    /// A line that was passed over before there was a statement to carry its note.
    unplaced: Option<Statement>,
    /// The time that is to pass before the next statement.
    wait: Millis,
}

/// What the last command says about the lines after it.
#[derive(Default)]
struct Context {
    /// There has been a prompt since the last fence, so a line without one is probably output.
    in_transcript: bool,
    /// A prompt has been a client's number, so a line without one is plainly client 1's.
    numbers_clients: bool,
    in_list: bool,
    /// Its output may look like commands, as that of HELP does.
    may_print_commands: bool,
    /// The statement that printed lines belong to. None if they are not one command's own reply.
    answered: Option<usize>,
}

impl Reader<'_> {
    fn read_all(mut self, mut lexer: Lexer) -> Vec<Statement> {
        while !lexer.rest.is_empty() {
            let start = lexer;
            lexer.skip_blanks();
            let count = self.statements.len();
            self.read_line(&mut lexer);
            if let Some(first) = self.statements.get_mut(count) {
                first.wait_before = std::mem::take(&mut self.wait);
            }
            lexer.skip_line();
            self.line += lexer.since(start).matches('\n').count();
        }
        if let Some(unplaced) = self.unplaced {
            match self.statements.first_mut() {
                Some(first) => first.notes.extend(unplaced.notes),
                None => self.statements.push(unplaced),
            }
        }
        match self.statements.last_mut() {
            Some(last) => last.wait_after = self.wait,
            None if self.wait > 0 => {
                self.statements.push(Statement::refused(1, "", phrase!("note.only_wait")))
            }
            None => {}
        }
        number_clients(&mut self.statements);
        self.statements
    }

    /// Leaves the lexer on the last line of what it has read.
    fn read_line(&mut self, lexer: &mut Lexer) {
        let line = lexer.line().trim_end_matches(is_blank);
        if line.is_empty() || output::is_timing(line) {
            return;
        }
        if guess::is_fence(line) {
            self.context.in_transcript = false;
            self.context.may_print_commands = false;
        } else if guess::is_comment(line) {
            self.pass_comment(line);
        } else if let Some(logged) = monitor::parse(line) {
            self.replay(logged, line);
        } else if self.is_output(line) {
            self.take_output(line);
        } else {
            self.read_input(lexer);
        }
    }

    /// Puts a note about a line that is not run on the nearest statement.
    fn pass_over(&mut self, line: &str, why: Phrase) {
        match self.statements.last_mut().or(self.unplaced.as_mut()) {
            Some(nearest) => add_note(&mut nearest.notes, why),
            None => self.unplaced = Some(Statement::refused(self.line, line, why)),
        }
    }

    fn pass_comment(&mut self, line: &str) {
        match waiting::asked_for(line) {
            Some(Ok(millis)) => {
                self.wait += millis;
                self.shell.move_clock(millis);
            }
            Some(Err(why)) => self.statements.push(Statement::refused(self.line, line, why)),
            None => {}
        }
        let mut lexer = Lexer::new(line);
        if lexer.eat("# ") && guess::is_cli(lexer.peek()) {
            self.pass_over(line, phrase!("note.root_prompt", line = self.line));
        }
    }

    fn is_output(&self, line: &str) -> bool {
        let context = &self.context;
        if self.statements.is_empty() && !context.in_transcript {
            return false;
        }
        if output::is_reply(line) {
            return true;
        }
        let mut lexer = Lexer::new(line);
        let is_item = list::take_mark(&mut lexer).is_some();
        if prompt::take(&mut lexer).is_some() || (is_item && context.in_list) {
            return false;
        }
        if !context.in_transcript && output::array_item(line).is_none() {
            return false;
        }
        context.may_print_commands || !(guess::is_surely_command(line) || sets_variable(line))
    }

    fn take_output(&mut self, line: &str) {
        // After `OK`, a bare `MULT` is more likely a slip than the rest of the reply.
        let first_printed =
            self.context.answered.and_then(|answered| self.statements[answered].printed.first());
        let has_had_reply = first_printed.is_some_and(|first| output::is_typed_reply(first));
        let is_clear = output::is_reply(line) || (output::is_bare_value(line) && !has_had_reply);
        if !is_clear {
            self.pass_over(line, phrase!("note.output", line = self.line));
        }
        if let Some(answered) = self.context.answered {
            self.statements[answered].printed.push(line.into());
        }
    }

    /// A command, with whatever stands before it.
    fn read_input(&mut self, lexer: &mut Lexer) {
        let mark = list::take_mark(lexer);
        let before_prompt = *lexer;
        let prompt = prompt::take(lexer);
        let prompt_text = lexer.since(before_prompt).trim().trim_end_matches('>').to_owned();
        let text = lexer.line();
        let code = list::inline_code(text).filter(|code| guess::is_surely_command(code));

        let first = self.statements.len();
        match code {
            Some(code) => self.read_command(&mut Lexer::new(code), prompt),
            None => self.read_command(lexer, prompt),
        }

        let mut notes = Vec::new();
        if let Some(mark) = mark {
            notes.push(phrase!("note.list", mark));
        }
        if code.is_some() {
            notes.push(phrase!("note.inline_code"));
        }
        if prompt.is_none() && mark.is_none() && self.context.in_transcript && !self.context.numbers_clients {
            notes.push(phrase!("note.no_prompt"));
        }
        if prompt == Some(Prompt::Windows) && text.contains(['\'', '^', '%', '`', '$']) {
            notes.push(phrase!("note.windows"));
        }
        self.context.in_transcript |= prompt.is_some();
        self.context.numbers_clients |= prompt_text.parse::<u32>().is_ok();
        self.context.in_list = mark.is_some();
        self.context.may_print_commands = false;
        if let Some(statement) = self.statements.get_mut(first) {
            statement.notes.extend(notes);
            statement.prompt = (prompt == Some(Prompt::Redis)).then_some(prompt_text);
            self.context.may_print_commands = may_print_commands(statement, text);
        }
    }

    fn read_command(&mut self, lexer: &mut Lexer, prompt: Option<Prompt>) {
        let text = lexer.line();
        let first = self.statements.len();
        let at_shell_prompt = matches!(prompt, Some(Prompt::Unix | Prompt::Windows));
        self.context.answered = None;

        if guess::is_comment(text) {
            return;
        }
        if guess::is_shell(text) || (at_shell_prompt && !guess::is_command_name(lexer.peek())) {
            let ran = self.shell.run(lexer, self.line, at_shell_prompt);
            self.context.answered = ran.answered.map(|index| first + index);
            self.statements.extend(ran.statements);
        } else if prompt.is_none() && guess::opens_lua(text) {
            self.refuse_lua(lexer);
        } else if let Some(statement) = command::read(lexer, self.line, Some(self.shell)) {
            self.context.answered = Some(first);
            self.statements.push(statement);
        }
    }

    /// Lua among commands cannot be run, since nothing says what its KEYS and ARGV are.
    /// It goes on up to the next command or fence.
    fn refuse_lua(&mut self, lexer: &mut Lexer) {
        let source = lexer.line();
        let start = *lexer;
        let mut ahead = *lexer;
        ahead.skip_line();
        while !ahead.rest.is_empty()
            && !guess::is_fence(ahead.line())
            && !guess::is_surely_command(ahead.line())
        {
            let line = ahead.line().trim_matches(is_blank);
            if !line.is_empty() && !guess::is_comment(line) {
                *lexer = ahead;
            }
            ahead.skip_line();
        }
        let last = self.line + lexer.since(start).matches('\n').count();
        self.statements.push(Statement::refused(self.line, source, phrase!("note.lua", last)));
    }

    /// Sends again what MONITOR saw, in the database where it saw it.
    fn replay(&mut self, logged: Logged, line: &str) {
        if logged.is_from_script && self.statements.last().is_some_and(runs_script) {
            return self.pass_over(line, phrase!("note.monitor_script"));
        }
        let statement = command::statement(self.line, logged.argv, vec![phrase!("note.monitor")]);
        if logged.database != self.monitored_database && !statement.is("SELECT") {
            let mut select = Statement::select(self.line, logged.database);
            select.notes.push(phrase!("note.monitor_database", database = logged.database));
            self.statements.push(select);
        }
        self.monitored_database = logged.database.into();
        self.context.answered = None;
        self.statements.push(statement);
    }
}

/// Once one prompt is a client's number, as in `2> GET k`, the lines without a number are client 1's.
fn number_clients(statements: &mut [Statement]) {
    let number_of = |statement: &Statement| {
        let number = statement.prompt.as_ref()?.parse().ok()?;
        (1..=MAX_CLIENTS as u32).contains(&number).then_some(ClientId(number))
    };
    if statements.iter().any(|statement| number_of(statement).is_some()) {
        for statement in statements {
            statement.client = Some(number_of(statement).unwrap_or(ClientId::FIRST));
        }
    }
}

/// `NAME=value`, but not the `id=3 addr=…` that CLIENT LIST prints.
fn sets_variable(line: &str) -> bool {
    match shell::assigned_name(line) {
        Some(name) => guess::is_one_word(line) || !name.contains(|c: char| c.is_ascii_lowercase()),
        None => line.starts_with("export "),
    }
}

fn may_print_commands(statement: &Statement, text: &str) -> bool {
    let is_help = statement.is("HELP") || statement.has_word_at(1, "HELP") || statement.is("COMMAND");
    let prints_without_quotes = guess::mentions_cli(text) && text.contains(" --raw ");
    is_help || prints_without_quotes
}

fn runs_script(statement: &Statement) -> bool {
    let Ok(argv) = &statement.argv else { return false };
    commands::find(argv).is_some_and(Command::runs_script)
}
