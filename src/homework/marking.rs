//! Marking hand-ins against the teacher's copy, and the table that comes of it.

use super::{HandIn, Outcome, Task};
use crate::words::{Phrase, phrase};

/// So much of a name is shown.
const NAME_CHARS: usize = 80;

/// The teacher's copy.
#[derive(Default)]
pub struct Assignment {
    pub title: String,
    /// Each with whether its answer is written in a box, rather than typed at a prompt.
    pub tasks: Vec<(Task, bool)>,
    /// The right answers of each, in ascending order.
    pub questions: Vec<Vec<usize>>,
}

pub struct Row {
    pub file: String,
    pub name: String,
    /// The tasks, and then the questions. Empty if the file could not be marked.
    pub marks: Vec<bool>,
    pub remarks: Vec<Phrase>,
}

impl Assignment {
    /// `text` is the hand-in, or why it could not be read.
    pub fn mark(&self, file: &str, text: Result<String, Phrase>, memory_in_use: fn() -> usize) -> Row {
        let mut row = Row { file: file.into(), name: String::new(), marks: Vec::new(), remarks: Vec::new() };
        let hand_in = match text.and_then(|text| HandIn::read(&text)) {
            Ok(hand_in) => hand_in,
            Err(why) => return Row { remarks: vec![why], ..row },
        };
        row.name = hand_in.name.chars().take(NAME_CHARS).collect();
        if hand_in.tasks.len() != self.tasks.len() || hand_in.questions.len() != self.questions.len() {
            let (tasks, questions) = (hand_in.tasks.len(), hand_in.questions.len());
            return Row { remarks: vec![phrase!("hand_in.other_shape", tasks, questions)], ..row };
        }
        if hand_in.lesson != self.title {
            row.remarks.push(phrase!(
                "hand_in.other_title",
                title = hand_in.lesson.chars().take(NAME_CHARS).collect::<String>()
            ));
        }

        for (number, ((task, has_box), answer)) in (1..).zip(self.tasks.iter().zip(&hand_in.tasks)) {
            let outcome = if *has_box {
                task.judge(answer, memory_in_use)
            } else {
                task.judge_session(answer, memory_in_use)
            };
            row.marks.push(matches!(outcome, Outcome::Passed(_)));
            if let Outcome::Failed(why, _) | Outcome::Broken(why) = outcome {
                row.remarks.push(phrase!("marks.remark", number, why));
            }
        }
        for (right, picked) in self.questions.iter().zip(&hand_in.questions) {
            row.marks.push(
                picked.iter().all(|one| right.contains(one)) && right.iter().all(|one| picked.contains(one)),
            );
        }
        row
    }

    pub fn sheet(&self, rows: &[Row], say: &dyn Fn(&Phrase) -> String) -> Sheet {
        let mut head = vec![phrase!("marks.name"), phrase!("marks.file")];
        head.extend((1..=self.tasks.len()).map(|number| phrase!("marks.task", number)));
        head.extend((1..=self.questions.len()).map(|number| phrase!("marks.question", number)));
        let count = self.tasks.len() + self.questions.len();
        head.extend([phrase!("marks.total", count), phrase!("marks.remarks")]);

        let mut cells = vec![head.iter().map(say).collect()];
        for row in rows {
            let mut line = vec![row.name.clone(), row.file.clone()];
            line.extend(
                (0..count)
                    .map(|nth| row.marks.get(nth).map_or(String::new(), |mark| u8::from(*mark).to_string())),
            );
            let total = row.marks.iter().filter(|mark| **mark).count();
            line.push(if row.marks.len() == count { total.to_string() } else { String::new() });
            line.push(row.remarks.iter().map(say).collect::<Vec<_>>().join(" "));
            cells.push(line.iter().map(|cell| on_one_line(cell)).collect());
        }
        Sheet(cells)
    }
}

/// A name must not move a terminal's cursor, or turn the rest of its row round.
fn on_one_line(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        " ",
    )
}

/// The headings, and then a row for each hand-in.
#[derive(Clone, PartialEq)]
pub struct Sheet(pub Vec<Vec<String>>);

impl Sheet {
    /// With a byte order mark, without which Excel misreads Chinese.
    pub fn to_csv(&self) -> String {
        let mut csv = String::from('\u{feff}');
        for row in &self.0 {
            let last = row.len() - 1;
            let cells = row
                .iter()
                .enumerate()
                .map(|(nth, cell)| if nth < 2 || nth == last { as_text(cell) } else { quoted(cell) });
            csv += &cells.collect::<Vec<_>>().join(",");
            csv += "\r\n";
        }
        csv
    }
}

/// A spreadsheet would run `=1+1`, and make 7 of a student number such as `007`.
fn as_text(cell: &str) -> String {
    let start = cell.trim_start().chars().next().map(crate::words::narrow);
    let looks_numeric = !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || " ./-:Ee".contains(c));
    let is_misread = matches!(start, Some('=' | '+' | '-' | '@')) || looks_numeric;
    quoted(&if is_misread { format!("'{cell}") } else { cell.into() })
}

fn quoted(cell: &str) -> String {
    if cell.contains([',', '"', ';']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() }
}
