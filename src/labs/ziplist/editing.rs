//! One insert or one removal, and what it does to the other entries of each form.

use super::twins::{KEY, OldList, Twins, name_of};
use crate::engine::Argv;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::reports::gesture::Gesture;
use crate::reports::packing::Packing;
use crate::reports::slide::Mark;
use crate::reports::verdict::Finding;
use crate::words::{Phrase, grouped, phrase};

const CODE: &str = "code.zip_cascade";
/// So few and so short that Redis keeps them in one block.
const MOST_ENTRIES: usize = 12;
const LONGEST: i64 = 300;

const ENTRIES: Field = Field::whole("entries", "zip.field_entries", "6", 2, 10);
const LENGTH: Field = Field::whole("length", "zip.field_length", "250", 240, 260);
const NEW_LENGTH: Field = Field::whole("new", "zip.field_new", "300", 1, LONGEST);
const PLACE: Field = Field::whole("place", "zip.field_place", "1", 1, MOST_ENTRIES as i64);
const LETTER: Field = Field::text("letter", "zip.field_letter");
const INSERT_ENTRY: &str = "action.insert_entry";
const DELETE_ENTRY: &str = "action.delete_entry";

pub const CASCADE: Scenario = Scenario {
    question: "zip.ask_cascade",
    controls: &["length", "new"],
    ..Scenario::new(
        ["cascade", "zip.tab_cascade", "zip.about_cascade"],
        &[LENGTH, NEW_LENGTH, ENTRIES],
        cascade,
    )
};
pub const DELETE: Scenario = Scenario {
    question: "zip.ask_delete",
    controls: &["length", "entries"],
    ..Scenario::new(["delete", "zip.tab_delete", "zip.about_delete"], &[LENGTH, ENTRIES], delete)
};
pub const FREE: Scenario = Scenario {
    question: "zip.ask_free",
    controls: &["new", "place"],
    inputs: &[NEW_LENGTH, PLACE, LETTER],
    actions: &[INSERT_ENTRY, DELETE_ENTRY],
    hides: |_, id| id == LETTER.id || id == DELETE_ENTRY,
    act: press,
    ..Scenario::new(["free", "case.free", "zip.about_free"], &[LENGTH, ENTRIES], free)
};

/// A list that starts with `first`, and goes on with the entries that the settings ask for.
fn opening(form: &Form, first: &[&str]) -> Result<Timeline, Refusal> {
    let length = form.whole(&LENGTH)? as usize;
    let mut commands: Vec<Argv> = first.iter().map(|value| argv!["RPUSH", KEY, value]).collect();
    for letter in ('a'..).take(form.whole(&ENTRIES)? as usize) {
        commands.push(argv!["RPUSH", KEY, letter.to_string().repeat(length)]);
    }
    let mut timeline = Timeline::for_lab(1);
    timeline.load(commands);
    Ok(timeline)
}

fn cascade(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = opening(form, &[])?;
    let mut editor = Editor::new(&mut timeline, 1);
    editor.present(phrase!("zip.ready"), usize::MAX);
    editor.run(argv!["LPUSH", KEY, "x".repeat(form.whole(&NEW_LENGTH)? as usize)]);
    editor.offer(&[("length", "250"), ("new", "300")]);
    Ok(timeline)
}

fn delete(form: &Form) -> Result<Timeline, Refusal> {
    const SMALL: &str = "ok";
    let mut timeline = opening(form, &[&"x".repeat(LONGEST as usize), SMALL])?;
    let mut editor = Editor::new(&mut timeline, 0);
    editor.present(phrase!("zip.shield", name = SMALL), usize::MAX);
    editor.run(argv!["LREM", KEY, 1, SMALL]);
    editor.offer(&[("length", "250")]);
    Ok(timeline)
}

fn free(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = opening(form, &[])?;
    let mut editor = Editor::new(&mut timeline, 1);
    editor.takes_clicks = true;
    let Twins { ziplist, listpack } = editor.twins();
    editor.present(phrase!("zip.ready"), usize::MAX);
    let (old, new) = (grouped(ziplist.size() as u64), grouped(listpack.size() as u64));
    timeline.verdict = vec![Finding::fact(phrase!("zip.verdict_untouched", old, new))];
    Ok(timeline)
}

fn press(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    let mut editor = Editor::new(timeline, usize::from(press.action == INSERT_ENTRY));
    editor.takes_clicks = true;
    let values = &editor.old.values;
    let starting_with = |letter: u8| values.iter().find(|value| value[0] == letter);
    let text = |value: &Vec<u8>| String::from_utf8_lossy(value).into_owned();

    let command = if press.action == DELETE_ENTRY {
        let letter = form.text(&LETTER)?.map_or(values[0][0], |letter| letter.as_bytes()[0]);
        let value = starting_with(letter).ok_or(phrase!("zip.no_such_entry"))?;
        if values.len() == 1 {
            return Err(phrase!("zip.last_entry"));
        }
        argv!["LREM", KEY, 1, text(value)]
    } else {
        let letter = (b'a'..=b'z').rfind(|letter| starting_with(*letter).is_none());
        let letter =
            letter.filter(|_| values.len() < MOST_ENTRIES).ok_or(phrase!("zip.full", most = MOST_ENTRIES))?;
        let value = char::from(letter).to_string().repeat(form.whole(&NEW_LENGTH)? as usize);
        match values.get(form.whole(&PLACE)? as usize - 1) {
            Some(pivot) => argv!["LINSERT", KEY, "BEFORE", text(pivot), value],
            None => argv!["RPUSH", KEY, value],
        }
    };
    editor.run(command);
    Ok(())
}

/// Shows one edit, a slide for each entry that it reaches.
struct Editor<'a> {
    timeline: &'a mut Timeline,
    old: OldList,
    columns: usize,
    takes_clicks: bool,
    /// The places of the new entry, of those whose size has changed, and of the one that was looked at last.
    added: Option<usize>,
    resized: Vec<usize>,
    current: Option<usize>,
}

impl<'a> Editor<'a> {
    fn new(timeline: &'a mut Timeline, spare_columns: usize) -> Self {
        let old = OldList::of(timeline);
        let columns = (old.values.len() + spare_columns).min(MOST_ENTRIES);
        Self { timeline, old, columns, takes_clicks: false, added: None, resized: Vec::new(), current: None }
    }

    fn twins(&self) -> Twins {
        Twins::of(self.timeline, &self.old, self.columns)
    }

    fn run(&mut self, command: Argv) {
        let before = self.twins();
        let value = command[command.len() - 1].clone();
        let mut stale = self.old.follow(&command);
        self.timeline.send(command);
        self.added = self.old.values.iter().position(|own| *own == value);
        let edit = phrase!(
            if self.added.is_some() { "zip.goes_in" } else { "zip.goes_out" },
            name = name_of(&value)
        );
        self.current = stale.as_ref().map(|entry| entry.index);
        let then = match self.current {
            Some(index) => phrase!("zip.new_neighbour", name = name_of(&self.old.values[index])),
            None => phrase!("zip.none_after"),
        };
        self.present(phrase!("data.then", first = edit, second = then), 0);

        while let Some(entry) = stale {
            let index = entry.index;
            let from = self.old.ziplist.entries[index].size();
            stale = self.old.mend(entry);
            let mended = &self.old.ziplist.entries[index];
            let to = mended.size();
            let (sentence, line) = match to.cmp(&from) {
                std::cmp::Ordering::Greater => ("zip.grows", 3),
                std::cmp::Ordering::Less => ("zip.shrinks", 3),
                std::cmp::Ordering::Equal => ("zip.fits", 2),
            };
            let sentence =
                phrase!(sentence, name = name_of(&self.old.values[index]), size = mended.previous, from, to);
            self.resized.extend((to != from).then_some(index));
            self.current = Some(index);
            self.present(sentence, line);
        }
        self.judge(&before);
    }

    fn present(&mut self, sentence: Phrase, line: usize) {
        let mut twins = self.twins();
        if let Some(index) = self.added {
            twins.mark(index, Mark::Good);
        }
        let entries = &mut twins.ziplist.entries;
        if let Some(index) = self.current {
            entries[index].mark = Mark::Active;
            entries[index].note_mark = Mark::Active;
        }
        for index in &self.resized {
            entries[*index].note_mark = Mark::Bad;
        }
        for entry in entries.iter_mut().filter(|_| self.takes_clicks) {
            let label = phrase!("zip.delete", name = entry.name);
            entry.gesture = Some(Gesture::press(label, DELETE_ENTRY).with(LETTER.id, &&entry.name[..1]));
        }
        twins.present(self.timeline, sentence, (CODE, line));
    }

    fn judge(&mut self, before: &Twins) {
        let after = self.twins();
        let others = before.ziplist.entries.len().min(after.ziplist.entries.len());
        let tell = |key, before: &Packing, after: &Packing| {
            let (from, to) = (grouped(before.size() as u64), grouped(after.size() as u64));
            phrase!(key, count = resized_between(before, after), others, from, to)
        };
        let old = tell("zip.verdict_ziplist", &before.ziplist, &after.ziplist);
        let new = tell("zip.verdict_listpack", &before.listpack, &after.listpack);
        self.timeline.verdict = vec![
            if self.has_cascaded() { Finding::broken(old) } else { Finding::fact(old) },
            Finding::sound(new),
        ];
    }

    /// One entry's change has forced another's.
    fn has_cascaded(&self) -> bool {
        self.resized.len() > 1
    }

    /// Where there was no cascade, the verdict offers these settings.
    fn offer(&mut self, showing: &'static [(&'static str, &'static str)]) {
        if !self.has_cascaded() {
            self.timeline.verdict[0] =
                Finding::not_shown(phrase!("zip.no_cascade", count = self.resized.len()), showing);
        }
    }
}

/// How many of the entries that both have differ in size.
fn resized_between(before: &Packing, after: &Packing) -> usize {
    let mut count = 0;
    for old in &before.entries {
        count +=
            usize::from(after.entries.iter().any(|new| new.name == old.name && new.size() != old.size()));
    }
    count
}
