//! All that passes between the page and a session. It is plain data, so a session can live in a worker.

use serde::{Deserialize, Serialize};

use crate::console::Assist;
use crate::engine::{Argv, Millis};
pub use crate::reports::verdict::Outcome;
use crate::scene::{Picture, Target};
use crate::trace::{ClientId, Level};
use crate::words::{Language, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Language(Language),
    /// The picture's size, in its own units.
    Resize {
        width: f32,
        height: f32,
    },
    Move(Move),
    /// Text from the console.
    Run(String),
    /// The command that a click or a drag in the picture stands for.
    Gesture(Argv),
    /// A script, its KEYS and its ARGV.
    RunScript([String; 3]),
    /// The script editor's code, KEYS and ARGV, to be saved with the work but not run.
    DraftScript([String; 3]),
    /// The console's unfinished line.
    Typing(String),
    /// Real time has passed. It counts only while the clock runs.
    Tick(Millis),
    /// Starts or stops the clock.
    RunClock(bool),
    /// Moves the clock on, whether or not it runs.
    Jump(Millis),
    SetLevel(Level),
    /// From a step of the Data level to the steps that did its work.
    LookInside,
    PickKey(Vec<u8>),
    ShowAllKeys,
    /// Lists only the keys whose names contain this text, a hundred at first.
    FindKeys(String),
    /// Lists a hundred more keys.
    MoreKeys,
    /// Which of the screen's two views to use.
    PreferPlain(bool),
    Map(MapRequest),
    AddClient,
    PickClient(ClientId),
    CloseClient(ClientId),
    SetCluster(bool),
    /// Steps through a journal entry. If the timeline has no step group for it, it is opened by itself.
    OpenEntry(usize),
    CloseEntry,
    /// Each field's id and its text.
    SetFields(Vec<(String, String)>),
    /// Saved work, in place of what is there.
    Open(String),
    /// Replays with this text in place of an entry.
    Edit {
        entry: usize,
        text: String,
    },
    /// A new sorted set, with as many members as the text says.
    Fill(String),
    Predict(bool),
    Answer(usize),
    /// One slice of the long job that is under way.
    Work,
    /// Stops the long job. An edit is undone, and opened work is handed back in [`Screen::set_aside`].
    Cancel,
    Press {
        action: String,
        after: Millis,
    },
    /// A press from the picture, with inputs that hold for it alone.
    PressWith {
        action: String,
        inputs: Vec<(String, String)>,
    },
    /// Goes to a lab's last step at this time of its clock.
    ShowTime(Millis),
}

/// In the picture's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapRequest {
    Drag { right: f32, down: f32 },
    Zoom { factor: f32, at: (f32, f32) },
    Fit,
    Click { tool: MapTool, at: (f32, f32) },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapTool {
    Add,
    Circle,
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Forward,
    Back,
    /// To the end of this command or, from there, of the next.
    NextCommand,
    PreviousCommand,
    ToStep(u32),
    /// 0 is the very start; `n` is the end of the nth command.
    ToCommand(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Response {
    Screen(Box<Screen>),
    Assist(Assist),
    /// Only the time moved.
    Clock(Sidebar),
    /// The share of a long job that is done.
    Progress(f32),
    /// The text that was to be run is Lua, for the editor.
    Script(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub title: String,
    pub badges: Vec<String>,
    pub picture: Picture,
    /// The ways to draw the key, if it has two, and which is in use. The plain one is last.
    pub views: Vec<(String, bool)>,
    /// The picture uses the four tones by their usual names.
    pub has_legend: bool,
    /// `None` for a lab's own picture.
    pub levels: Option<Levels>,
    pub sentence: Vec<Span>,
    /// What a step of the Data level took inside.
    pub cost: Option<String>,
    pub code: Code,
    pub position: Position,
    pub log: Log,
    pub sidebar: Sidebar,
    pub controls: Controls,
    pub verdict: Vec<VerdictLine>,
    /// While the user predicts.
    pub quiz: Option<Quiz>,
    /// If there is a task.
    pub is_solved: Option<bool>,
    /// A long job waits for [`Request::Work`].
    pub is_busy: bool,
    /// Why the last request was refused.
    pub problem: Option<Problem>,
    /// The request added steps, and the position is at the first of them.
    pub should_play: bool,
    /// The whole saved text of work whose opening has just stopped short. Only one screen carries it, so the
    /// page must keep it.
    pub set_aside: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// Structure, if Bytes is chosen and the key has none.
    pub shown: Level,
    pub has_bytes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub text: String,
    /// The id of the field that it is about.
    pub field: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quiz {
    /// On the answer that led to this step, with whether it was right.
    pub verdict: Option<(bool, String)>,
    pub prompt: String,
    /// None if the next step decides nothing.
    pub options: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VerdictLine {
    pub outcome: Outcome,
    pub sentence: Vec<Span>,
    /// Settings that would show the fault, where this run has not.
    pub showing: Vec<(String, String)>,
}

/// The state of a lab's form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub scenario: usize,
    /// The ids of the fields that stand by the picture.
    pub main: Vec<String>,
    /// Each field's id and its text.
    pub texts: Vec<(String, String)>,
    /// The fields and actions that have no use just now.
    pub hidden: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub lines: Vec<String>,
    /// Past the last line if none is running.
    pub current: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// In the whole timeline, from 0, at the chosen level.
    pub step: u32,
    pub steps: u32,
    /// From 0.
    pub command: u32,
    pub commands: u32,
    pub step_in_command: u32,
    pub steps_in_command: u32,
    pub brisk: bool,
    /// An entry is open by itself, and the numbers are about it alone.
    pub in_opened_entry: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    /// The entries near the current one.
    pub lines: Vec<std::sync::Arc<LogLine>>,
    pub current: std::ops::Range<usize>,
    pub hidden_before: usize,
    pub hidden_after: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    /// Differs each time a line is printed, as it is again in another language.
    pub serial: u32,
    pub entry: usize,
    /// Who sent it, if it is a command.
    pub client: Option<ClientId>,
    /// A command, or a remark about something that is not one.
    pub input: String,
    pub is_command: bool,
    pub output: String,
    /// The reply's values alone, for where it stands beside its command.
    pub values: Vec<String>,
    /// The output with its bytes escaped, where that differs.
    pub raw_output: Option<String>,
    pub is_error: bool,
    pub notes: Vec<String>,
    /// The command that was certainly meant.
    pub repair: Option<String>,
    pub is_editable: bool,
    /// The replies to clients whose wait it ended.
    pub woken: Vec<(ClientId, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sidebar {
    pub keys: Vec<KeyLine>,
    /// How many more keys [`Request::MoreKeys`] can reach.
    pub hidden_keys: u32,
    pub now: Millis,
    pub clock_runs: bool,
    pub database: u8,
    pub is_cluster: bool,
    pub clients: Vec<ClientTab>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClientTab {
    pub id: ClientId,
    /// Nothing if it is idle.
    pub state: Option<String>,
    pub is_active: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyLine {
    pub key: Vec<u8>,
    pub name: String,
    pub detail: String,
    /// Negative for a key that is past its deadline, and still in memory.
    pub seconds_left: Option<i64>,
    /// In a cluster.
    pub slot: Option<u16>,
    pub is_shown: bool,
}

impl Controls {
    pub fn text(&self, id: &str) -> &str {
        self.texts.iter().find(|(own, _)| own == id).map_or("", |(_, text)| text)
    }

    pub fn hides(&self, id: &str) -> bool {
        self.hidden.iter().any(|own| own == id)
    }
}

impl Position {
    pub fn is_at_end(&self) -> bool {
        self.step + 1 >= self.steps
    }

    /// The commands that have been played to their end.
    pub fn commands_done(&self) -> u32 {
        self.command + u32::from(self.step_in_command + 1 == self.steps_in_command)
    }
}

impl Request {
    /// For a click in a lab's picture.
    pub fn for_lab(action: Option<String>, fields: Vec<(String, String)>) -> Self {
        match action {
            Some(action) => Self::PressWith { action, inputs: fields },
            None => Self::SetFields(fields),
        }
    }

    /// For a slider in a picture, which now stands at this number.
    pub fn for_slider(target: Target, number: String) -> Self {
        match target {
            Target::Command { mut words, place } => {
                words[place].extend(number.as_bytes());
                Self::Gesture(words)
            }
            Target::Field { id, action } => Self::for_lab(action, vec![(id, number)]),
            Target::Time { origin } => {
                Self::ShowTime(origin + number.parse::<f64>().unwrap_or(0.0) as Millis)
            }
        }
    }
}
