//! A session for a block in someone's page.

use super::Session;
use super::backlog::Task;
use super::running::read_paste;
use super::work::Work;
use crate::console::{EPOCH, Statement};
use crate::engine::{Millis, Reply};
use crate::journal::Input;
use crate::labs::{self, Form, LISTINGS, Refusal, SCENARIO};
use crate::saved::{Place, Saved};
use crate::trace::{Edition, Level};
use crate::words::phrase;

const DEFAULT_SEED: u32 = 1;

/// The attributes that any `<z-scope>` may have.
const OWN_ATTRIBUTES: [&str; 15] = [
    "autoplay", "commands", "controls", "figure", "isolated", "lab", "lang", "level", "loop", "seed",
    "setup", "solution", "step", "task", "theme",
];

/// HTML's global attributes, and those that Markdown tools leave on an element.
const SITE_ATTRIBUTES: [&str; 24] = [
    "accesskey",
    "autofocus",
    "class",
    "contenteditable",
    "dir",
    "draggable",
    "exportparts",
    "height",
    "hidden",
    "id",
    "inert",
    "itemprop",
    "markdown",
    "name",
    "nonce",
    "part",
    "role",
    "slot",
    "spellcheck",
    "style",
    "tabindex",
    "title",
    "translate",
    "width",
];
const SITE_PREFIXES: [&str; 5] = ["aria-", "data-", "on", "v-", "x-"];

/// Each attribute's name and text.
type Attributes = [(String, String)];

impl Session {
    /// From a `<z-scope>`'s attributes, with its text as `commands`. Each `setup` runs unseen, in order.
    /// A refusal comes with the session, which then shows what it can.
    pub fn embedded(options: &Attributes) -> (Self, Result<(), Refusal>) {
        let (mut session, outcome) = match attribute(options, "lab").and_then(Self::lab) {
            Some(mut session) => {
                let outcome = session.embed_lab(options);
                (session, outcome)
            }
            None => {
                let seed = read_seed(options).unwrap_or(DEFAULT_SEED);
                let mut session = Self::new(Work::journal(Edition::First, seed, EPOCH, false));
                let outcome = session.embed_commands(options);
                (session, outcome)
            }
        };
        // Every reader of the page is to see the same replies.
        session.preferences.clock_runs = false;
        let leveled = session.embed_level(options);
        (session, outcome.and(leveled))
    }

    /// For a block of a note, whose commands and data have been worked out already.
    pub fn of_note_block(work: Saved, options: &Attributes) -> (Self, Result<(), Refusal>) {
        let mut session = Self::new(Work::journal(Edition::First, DEFAULT_SEED, EPOCH, false));
        let outcome = session.open(work).and_then(|()| session.embed_level(options));
        (session, outcome)
    }

    /// Step numbers that were written before there were levels keep the steps and the picture that they had.
    fn embed_level(&mut self, attributes: &Attributes) -> Result<(), Refusal> {
        if let Some(name) = attribute(attributes, "level") {
            self.set_level(Level::named(name).ok_or(phrase!("refusal.no_level", name))?);
        } else if attribute(attributes, "step").or(attribute(attributes, "loop")).is_some() {
            self.set_level(Level::Bytes);
        }
        Ok(())
    }

    /// The lab runs with the settings that are known, even if another is not.
    fn embed_lab(&mut self, attributes: &Attributes) -> Result<(), Refusal> {
        let Some(lab) = self.own_lab() else { return Ok(()) };
        let mut form = Form::new(lab);
        if let Some(scenario) = attribute(attributes, SCENARIO) {
            form.set(SCENARIO, scenario)?;
        }
        let mut settings = attributes.to_vec();
        settings.retain(|(name, _)| form.field(name).is_some() || is_meant_as_setting(name));
        let all_are_known = form.set_all(&settings);
        let chosen = attribute(attributes, "controls").map(|names| chosen_controls(&form, names)).transpose();
        self.start_lab(form)?;
        self.chosen_controls = chosen?;
        all_are_known
    }

    fn embed_commands(&mut self, attributes: &Attributes) -> Result<(), Refusal> {
        self.goal = attribute(attributes, "task").map(String::from);
        if let Some(id) = attribute(attributes, "lab") {
            return Err(phrase!("refusal.no_lab", id));
        }
        read_seed(attributes)?;

        let mut setup = Vec::new();
        for (_, text) in attributes.iter().filter(|(name, _)| name == "setup") {
            for statement in read_paste(&mut self.work.shell, text, self.work.timeline.now)? {
                self.wait_in_setup(&mut setup, statement.wait_before);
                setup.extend(statement.argv.ok().map(Input::Command));
                self.wait_in_setup(&mut setup, statement.wait_after);
            }
        }
        if !setup.is_empty() {
            self.work.set_up(setup);
        }

        let now = self.work.timeline.now;
        let commands = attribute(attributes, "commands").unwrap_or("");
        let mut statements = read_paste(&mut self.work.shell, commands, now)?;
        if statements.is_empty() {
            statements.push(Statement::new(1, vec![b"DBSIZE".to_vec()]));
        }
        let show = Task::Show { place: Place { command: Place::LAST, step: Place::LAST }, picked_key: None };
        self.accept(Task::for_statements(statements, now).into_iter().chain([show]))?;

        if let Some(id) = attribute(attributes, SCENARIO) {
            let known = LISTINGS.each_ref().map(|lab| lab.id).join(", ");
            return Err(phrase!("refusal.scenario_alone", id, known));
        }
        Ok(())
    }

    /// The commands so far run first, since a set-up is one entry and has one time.
    fn wait_in_setup(&mut self, setup: &mut Vec<Input>, millis: Millis) {
        if millis > 0 && !setup.is_empty() {
            self.work.set_up(std::mem::take(setup));
        }
        self.move_clock(millis);
    }

    /// Whether the data meets the block's task, if it has one.
    pub(super) fn is_solved(&self) -> Option<bool> {
        let goal = self.goal.clone()?;
        let reply = self.work.timeline.peek(vec![b"EVAL".to_vec(), goal.into(), b"0".to_vec()]);
        Some(reply == Reply::Int(1))
    }
}

/// The ids of the fields and buttons that `controls="limit kill"` names.
fn chosen_controls(form: &Form, names: &str) -> Result<Vec<&'static str>, Refusal> {
    let id_of = |name: &str| match (form.field(name), form.action(&format!("action.{name}"))) {
        (Some(field), _) => Ok(field.id),
        (None, Ok(action)) => Ok(action),
        (None, Err(_)) => Err(phrase!("refusal.no_control", name, scenario = form.scenario.id)),
    };
    names.split([' ', ',']).filter(|name| !name.is_empty()).map(id_of).collect()
}

fn attribute<'a>(attributes: &'a Attributes, wanted: &str) -> Option<&'a str> {
    let (_, text) = attributes.iter().find(|(name, _)| name == wanted)?;
    Some(text)
}

fn read_seed(attributes: &Attributes) -> Result<u32, Refusal> {
    match attribute(attributes, "seed") {
        Some(text) => labs::SEED.read_whole(text),
        None => Ok(DEFAULT_SEED),
    }
}

/// Whether an attribute can only be a lab's setting, so that its author should hear if the lab has none such.
fn is_meant_as_setting(name: &str) -> bool {
    // Frameworks mark elements with names such as `_ngcontent-c1` and `client:load`.
    let is_plain = !name.starts_with('_') && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_plain
        && !OWN_ATTRIBUTES.contains(&name)
        && !SITE_ATTRIBUTES.contains(&name)
        && !SITE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}
