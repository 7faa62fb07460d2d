//! A report that is only data: a sentence, and tables and charts beside each other. The scene lays it out.

use super::diagram::Diagram;
use super::network::Network;
use super::plan::Plan;
use super::shop::Shop;
use crate::engine::Millis;
use crate::trace::data::{Combination, KeyState};
use crate::words::{Arg, Phrase, Say, phrase};

/// What a thing is to the step. The scene gives each its tone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Plain,
    Faint,
    /// The step is about it.
    Active,
    Good,
    Bad,
    /// It is what was asked for.
    Answer,
}

#[derive(Clone, Debug)]
pub struct Slide {
    pub sentence: Phrase,
    pub code: Code,
    /// The line of the code that the step ran. Past the last line, none is marked.
    pub line: usize,
    pub panels: Vec<Panel>,
}

/// What stands beside a slide.
#[derive(Clone, Copy, Debug)]
pub enum Code {
    /// The translation key of a block of pseudocode.
    Pseudocode(&'static str),
    /// Real commands, one to a line, which are the same in every language.
    Commands(&'static str),
}

#[derive(Clone, Debug)]
pub struct Panel {
    pub title: Arg,
    /// Whether it shows the repair, if it is one side of a comparison.
    pub is_sound: Option<bool>,
    pub spot: Spot,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// It starts a column, with this share of the width.
    Column(u8),
    Below,
    /// Over all columns.
    Across,
    /// It starts a column of the evidence, which stands under the verdict. `Below` follows it there.
    Evidence,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// With the translation key of each column's name.
    Table(&'static [&'static str], Vec<Row>),
    Figures(Vec<Amount>),
    Bars(Vec<Amount>),
    Board(super::board::Board),
    Towers(super::towers::Towers),
    Packing(super::packing::Packing),
    Shelf(Vec<super::completion::Shelved>),
    SearchBox(super::completion::SearchBox),
    /// The parts of a whole.
    Stack(Vec<Amount>),
    Chart(Chart),
    Lanes(Lanes),
    Schedule(super::schedule::Schedule),
    /// Whole numbers in binary, with the digits that a double keeps.
    Bits(Vec<(Arg, u64)>),
    Plan(Plan),
    Network(Network),
    Memory(super::memory::Memory),
    /// Sets as a Venn diagram, with the result of a command shaded.
    Venn(Combination),
    Shop(Shop),
    Relay(Vec<super::relay::Lane>),
    Diagram(Diagram),
    Key(ShownKey),
    Traffic(super::window::Traffic),
    /// Sums of money, each a bar that is cut into shares.
    Cuts(Vec<super::red_packet::CutBar>),
    Containers(super::visitors::Containers),
}

/// A key, drawn as the Data level draws it.
#[derive(Clone, Debug)]
pub struct ShownKey {
    pub state: KeyState,
    pub now: Millis,
    /// By the member's or the field's name.
    pub marks: Vec<(String, Mark)>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub mark: Mark,
    pub cells: Vec<Arg>,
}

#[derive(Clone, Debug)]
pub struct Amount {
    pub name: Arg,
    pub value: f64,
    pub text: Arg,
    pub mark: Mark,
}

#[derive(Clone, Debug)]
pub struct Chart {
    /// The x axis's name, and where it ends.
    pub x: (Phrase, f64),
    pub series: Vec<Series>,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: Arg,
    pub mark: Mark,
    pub is_columns: bool,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Debug)]
pub struct Lanes {
    /// The time axis's name, and where it ends.
    pub x: (Phrase, f64),
    pub now: f64,
    pub lanes: Vec<(Arg, Vec<Stretch>)>,
}

#[derive(Clone, Debug)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub mark: Mark,
    pub label: String,
}

/// `row![mark; a, b]`, from anything that prints and from phrases.
macro_rules! row {
    ($mark:expr; $($cell:expr),* $(,)?) => { $crate::reports::slide::Row::new($mark, &[$(&$cell),*]) };
}
pub(crate) use row;

impl Mark {
    pub(crate) fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::Plain }
    }

    pub(crate) fn verdict(is_good: bool) -> Self {
        if is_good { Self::Good } else { Self::Bad }
    }

    /// For a count of things that should not happen.
    pub(crate) fn harm(count: impl TryInto<u64>) -> Self {
        Self::Bad.when(count.try_into().ok() != Some(0))
    }
}

impl Row {
    pub(crate) fn new(mark: Mark, cells: &[&dyn Say]) -> Self {
        Self { mark, cells: cells.iter().map(|cell| cell.arg()).collect() }
    }
}

impl Amount {
    pub(crate) fn new(name: &dyn Say, value: f64, text: &dyn Say, mark: Mark) -> Self {
        Self { name: name.arg(), value, text: text.arg(), mark }
    }

    /// Named by a translation key.
    pub(crate) fn count(name: &'static str, count: impl TryInto<u64>, mark: Mark) -> Self {
        let count = count.try_into().unwrap_or(0);
        Self::new(&phrase!(name), count as f64, &crate::words::grouped(count), mark)
    }
}

impl Series {
    pub(crate) fn line(name: &dyn Say, mark: Mark, points: &[(f64, f64)]) -> Self {
        Self { name: name.arg(), mark, is_columns: false, points: points.to_vec() }
    }

    pub(crate) fn columns(name: &dyn Say, mark: Mark, points: &[(f64, f64)]) -> Self {
        Self { is_columns: true, ..Self::line(name, mark, points) }
    }
}

impl Panel {
    pub(crate) fn new(title: &dyn Say, body: Body) -> Self {
        Self { title: title.arg(), is_sound: None, spot: Spot::Column(2), body }
    }

    pub(crate) fn table(title: &dyn Say, head: &'static [&'static str], rows: Vec<Row>) -> Self {
        Self::new(title, Body::Table(head, rows))
    }

    pub(crate) fn chart(title: Phrase, x: (Phrase, f64), series: Vec<Series>) -> Self {
        Self::new(&title, Body::Chart(Chart { x, series }))
    }

    pub(crate) fn figures(figures: Vec<Amount>) -> Self {
        Self::new(&"", Body::Figures(figures)).at(Spot::Below)
    }

    pub(crate) fn sound(self, is_sound: bool) -> Self {
        Self { is_sound: Some(is_sound), ..self }
    }

    pub(crate) fn at(self, spot: Spot) -> Self {
        Self { spot, ..self }
    }
}
