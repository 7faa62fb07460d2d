//! Three columns, joined by arrows. On a narrow screen the publisher stands over the other two.

use super::{Row, Stage, Switchboard};
use crate::scene::canvas::{Canvas, Point, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::text::show;
use crate::trace::{ClientId, Publication, Topic};
use crate::words::{Phrase, phrase};

const MOST_ROWS: usize = 4;
const MOST_WIDTH: f32 = 900.0;
const HEAD: f32 = 24.0;
const HEIGHT: f32 = 52.0;
const PITCH: f32 = 60.0;
const ELISION_HEIGHT: f32 = 22.0;
const NAME: Font = Font::sized(13.0).bold().mono();
const NARROW_NAME: Font = Font::sized(12.0).bold().mono();
const TEXT: Font = Font::sized(12.0).mono();

/// Each starts at the top of the boxes, under its heading.
struct Columns {
    publisher: Rect,
    names: Rect,
    clients: Rect,
    is_narrow: bool,
}

impl Columns {
    /// `height` is that of the longer list.
    fn new(canvas: &Canvas, area: Rect, height: f32) -> Self {
        if is_narrow(area) {
            let publisher = Rect::new(area.x, area.y + 4.0, area.width, HEIGHT);
            let lists = Rect { y: publisher.bottom() + 8.0 + HEAD, height, ..area };
            let names = Rect { x: area.x + 22.0, width: area.width - 148.0, ..lists };
            return Self {
                publisher,
                names,
                clients: Rect { x: area.right() - 94.0, width: 94.0, ..lists },
                is_narrow: true,
            };
        }
        let area = canvas.settle(area.narrowed(MOST_WIDTH), HEAD + height);
        let column = |from: f32, share: f32| {
            Rect::new(area.x + area.width * from, area.y + HEAD, area.width * share, height)
        };
        Self {
            publisher: slot(column(0.0, 0.23), 0, 1),
            names: column(0.35, 0.3),
            clients: column(0.77, 0.23),
            is_narrow: false,
        }
    }
}

/// The place of the `nth` of `count` boxes, which stand in the middle of their column.
fn slot(column: Rect, nth: usize, count: usize) -> Rect {
    let top = column.y + (column.height - PITCH * count as f32) / 2.0;
    Rect { y: top + PITCH * nth as f32, height: HEIGHT, ..column }
}

fn left_of(at: Rect) -> Point {
    (at.x - 3.0, at.centre().1)
}

fn right_of(at: Rect) -> Point {
    (at.right() + 2.0, at.centre().1)
}

/// Leaves the involved rows and as many others as fit, in their order. Returns how many have gone.
fn thin_out(rows: &mut Vec<Row>) -> usize {
    let count = rows.len();
    let mut room_for_others = MOST_ROWS.saturating_sub(rows.iter().filter(|row| row.is_involved).count());
    rows.retain(|row| {
        let is_kept = row.is_involved || room_for_others > 0;
        room_for_others = room_for_others.saturating_sub(usize::from(!row.is_involved));
        is_kept
    });
    rows.truncate(MOST_ROWS);
    count - rows.len()
}

impl Switchboard<'_> {
    /// The subscribers of the rows, in order, and how many are left out. Those that the step is about stay.
    fn clients(&self) -> (Vec<ClientId>, usize) {
        let mut clients = Vec::from_iter(self.change.map(|(client, _)| client));
        for is_involved in [true, false] {
            for row in self.rows.iter().filter(|row| row.is_involved == is_involved) {
                for client in row.subscribers {
                    if !clients.contains(client) {
                        clients.push(*client);
                    }
                }
            }
        }
        let left_out = clients.len().saturating_sub(MOST_ROWS);
        clients.truncate(MOST_ROWS);
        // Each stands by its first row, so that few arrows cross.
        let mut in_order = Vec::new();
        for client in self.rows.iter().flat_map(|row| row.subscribers).chain(&clients) {
            if clients.contains(client) && !in_order.contains(client) {
                in_order.push(*client);
            }
        }
        (in_order, left_out)
    }

    /// The message, once it has come as far as it will.
    fn delivered(&self) -> Option<&Publication> {
        self.message.filter(|(_, stage)| *stage == Stage::Done).map(|(message, _)| message)
    }

    /// The tone of the arrow from a row to one of its subscribers.
    fn link_tone(&self, row: &Row, client: ClientId) -> Tone {
        match self.change {
            Some((changing, tone)) if changing == client && row.is_involved => tone,
            _ if self.delivered().is_some() && row.is_involved => Tone::Result,
            _ => Tone::Muted,
        }
    }
}

/// Returns the picture's title.
pub fn draw(canvas: &mut Canvas, area: Rect, mut board: Switchboard) -> Phrase {
    let rows_left_out = thin_out(&mut board.rows);
    let (clients, clients_left_out) = board.clients();
    // A message that nobody hears ends in a box of its own, over the clients.
    let lost = board.delivered().filter(|message| message.copies == 0);
    let first_client = usize::from(lost.is_some());
    let boxes = first_client + clients.len();
    let columns = Columns::new(canvas, area, PITCH * board.rows.len().max(boxes).max(1) as f32);
    let client_box = |nth: usize| slot(columns.clients, first_client + nth, boxes);

    draw_publisher(canvas, &columns, board.message);
    draw_column(canvas, columns.names, "channel.names", rows_left_out);
    draw_column(canvas, columns.clients, "channel.subscribers", clients_left_out);
    if board.rows.is_empty() {
        canvas.caption(
            columns.names.centre(),
            &phrase!("channel.none"),
            columns.names.width,
            Font::NOTE,
            Tone::Muted,
        );
    }
    for (nth, row) in board.rows.iter().enumerate() {
        let at = slot(columns.names, nth, board.rows.len());
        let id = format!("topic{}:{}", row.topic as u8, show(&row.name));
        draw_row(canvas, &columns, &id, at, row);
        for (nth, client) in clients.iter().enumerate().filter(|(_, client)| row.subscribers.contains(client))
        {
            let tone = board.link_tone(row, *client);
            canvas
                .arrow(format!("{id}:to{}", client.0), right_of(at), left_of(client_box(nth)), 0.0, tone)
                .dashed(tone == Tone::Removed);
        }
        if let Some(message) = lost.filter(|_| row.is_involved) {
            let end = slot(columns.clients, 0, boxes);
            canvas.arrow("lost:arrow", right_of(at), left_of(end), 0.0, Tone::Removed).dashed(true);
            draw_box(canvas, "lost", end, &phrase!("channel.nobody"), Tone::Muted, true);
            draw_text(canvas, "message0", end, &show(&message.text), Tone::Removed);
        }
    }

    let mut copies_drawn = 0;
    for (nth, client) in clients.iter().enumerate() {
        let at = client_box(nth);
        let id = format!("client{}", client.0);
        draw_box(canvas, &id, at, &phrase!("clients.name", client = client.0), Tone::Meta, false);
        let routes = board.rows.iter().filter(|row| row.subscribers.contains(client));
        match (board.delivered(), routes.filter(|row| board.link_tone(row, *client) != Tone::Removed).count())
        {
            (Some(message), _) if let count @ 1.. = message.copies_for(*client) => {
                let times = if count > 1 { format!("{count}× ") } else { String::new() };
                // The first copy has the id of the publisher's text, so that it travels.
                draw_text(
                    canvas,
                    &format!("message{copies_drawn}"),
                    at,
                    &(times + &show(&message.text)),
                    Tone::Result,
                );
                copies_drawn += 1;
            }
            (Some(_), _) => draw_detail(canvas, &id, at, "channel.hears_nothing"),
            (None, 0) => draw_detail(canvas, &id, at, "channel.has_left"),
            (None, _) => draw_detail(canvas, &id, at, "channel.listens"),
        }
    }
    phrase!("channel.title")
}

fn draw_column(canvas: &mut Canvas, column: Rect, head: &'static str, left_out: usize) {
    let x = column.centre().0;
    canvas.caption((x, column.y - HEAD / 2.0 - 2.0), &phrase!(head), column.width, Font::SMALL, Tone::Muted);
    let foot = Rect::new(x - 32.0, column.bottom(), 64.0, ELISION_HEIGHT);
    if left_out > 0 {
        canvas.elision(&format!("{head}:more"), foot, left_out as u32);
    }
    canvas.reach(if left_out > 0 { foot.bottom() } else { foot.y });
}

fn draw_publisher(canvas: &mut Canvas, columns: &Columns, message: Option<(&Publication, Stage)>) {
    let at = columns.publisher;
    if !columns.is_narrow {
        draw_column(canvas, Rect { x: at.x, width: at.width, ..columns.names }, "channel.publisher", 0);
    }
    let Some((message, stage)) = message else {
        draw_box(canvas, "publisher", at, &phrase!("channel.anyone"), Tone::Muted, true);
        return draw_detail(canvas, "publisher", at, "channel.may_publish");
    };
    let name = match message.sender {
        Some(ClientId(client)) => phrase!("clients.name", client),
        None => phrase!("channel.server"),
    };
    draw_box(canvas, "publisher", at, &name, Tone::Meta, false);
    if stage == Stage::Done {
        let sent = canvas.say(&phrase!("channel.to", channel = show(&message.channel)));
        canvas.fitted("publisher:detail", lower_line(at), &sent, at.width - 8.0, Font::SMALL, Tone::Plain);
    } else {
        draw_text(canvas, "message0", at, &show(&message.text), Tone::New);
    }
}

fn draw_row(canvas: &mut Canvas, columns: &Columns, id: &str, at: Rect, row: &Row) {
    let radius = if row.topic == Topic::Pattern { 4.0 } else { HEIGHT / 2.0 };
    canvas.rect(id, at, radius, row.tone).dashed(row.subscribers.is_empty());
    let font = if columns.is_narrow { NARROW_NAME } else { NAME };
    canvas.fitted(
        format!("{id}:name"),
        upper_line(at),
        &show(&row.name),
        at.width - 14.0,
        font,
        row.tone.ink(),
    );
    draw_detail(canvas, id, at, row.detail);
    if row.tone != Tone::Visited {
        return;
    }
    let mut from = right_of(columns.publisher);
    if columns.is_narrow {
        from = (columns.publisher.x + 8.0, at.centre().1);
        canvas.line(format!("{id}:down"), &[(from.0, columns.publisher.bottom()), from], Tone::Visited);
    }
    canvas.arrow(format!("{id}:from"), from, left_of(at), 0.0, Tone::Visited);
}

fn upper_line(at: Rect) -> Point {
    (at.centre().0, at.y + 15.0)
}

fn lower_line(at: Rect) -> Point {
    (at.centre().0, at.y + 37.0)
}

fn draw_box(canvas: &mut Canvas, id: &str, at: Rect, name: &Phrase, tone: Tone, is_dashed: bool) {
    canvas.rect(id, at, 8.0, tone).dashed(is_dashed);
    canvas.fitted(
        format!("{id}:name"),
        upper_line(at),
        &canvas.say(name),
        at.width - 8.0,
        Font::CHIP,
        Tone::Plain,
    );
}

fn draw_detail(canvas: &mut Canvas, id: &str, at: Rect, detail: &'static str) {
    let detail = canvas.say(&phrase!(detail));
    canvas.fitted(format!("{id}:detail"), lower_line(at), &detail, at.width - 8.0, Font::SMALL, Tone::Muted);
}

/// A message's text, on a slip inside a box.
fn draw_text(canvas: &mut Canvas, id: &str, at: Rect, text: &str, tone: Tone) {
    let width = (TEXT.width(text) + 16.0).min(at.width - 8.0);
    canvas.rect(id, Rect::around(lower_line(at), width, 20.0), 4.0, tone);
    canvas.fitted(format!("{id}:text"), lower_line(at), text, width - 6.0, TEXT, tone.ink());
}
