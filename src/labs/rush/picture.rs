//! The system as boxes and arrows, with this tick's requests and messages on the arrows.

use super::front::{PACKETS, Stock, TOTAL, key};
use super::run::Rush;
use super::{BREAK_GATEWAY, DUPLICATE, FAIL_SEND, KILL_CONSUMER, STOP_SHARD, Stage};
use crate::labs::faults::PART;
use crate::reports::diagram::{Diagram, Part, Token};
use crate::reports::gesture::Gesture;
use crate::reports::red_packet::Fen;
use crate::reports::slide::{Amount, Body, Mark, Panel, Series, Spot, row};
use crate::words::{Phrase, Say, phrase, yuan};

/// The row along which requests go, and the row for those that leave it.
const MAIN_ROW: f32 = 1.5;
const SIDE_ROW: f32 = 3.0;
/// A dot stands for up to so many requests, as far as there is room.
const PER_DOT: u32 = 12;
const MOST_DOTS: u32 = 2;

pub fn panels(rush: &Rush) -> Vec<Panel> {
    let stock = rush.front.stock(&rush.timeline);
    let mut drawing = Drawing { rush, diagram: Diagram { is_curved: true, ..Diagram::default() } };
    drawing.gateway();
    drawing.shards(&stock);
    if rush.has_ledger() {
        drawing.sender();
        drawing.consumer();
    } else {
        drawing.answers();
    }
    let title = if rush.has_ledger() { "rush.models" } else { "rush.dots" };
    let mut panels = vec![Panel::new(&phrase!(title), Body::Diagram(drawing.diagram)).at(Spot::Column(1))];
    let winners = rush.timeline.key_panel(&key(0, 0, "won"), Vec::new());
    let title = phrase!("rush.winners_key", key = winners.title).arg();
    let mut evidence = vec![Panel { title, ..winners }, chart(rush)];
    evidence.push(if rush.has_ledger() { money(rush, &stock) } else { funnel(rush) });
    if rush.setup.stage == Stage::Whole {
        evidence.push(counters(rush));
    }
    panels.extend(evidence.into_iter().map(|panel| panel.at(Spot::Evidence)));
    panels
}

struct Drawing<'a> {
    rush: &'a Rush,
    diagram: Diagram,
}

impl Drawing<'_> {
    /// A part that is not Redis. Its name is its id.
    fn model(&mut self, name: &'static str, cell: (f32, f32), detail: Phrase, mark: Mark) -> &mut Part {
        let part = self.diagram.part(name, cell, &phrase!(name), mark).detail(&detail);
        part.is_model = true;
        part
    }

    /// `None` where the experiment does not have that fault.
    fn click(&self, label: Phrase, action: &'static str) -> Option<Gesture> {
        self.rush.setup.actions.contains(&action).then(|| Gesture::press(label, action))
    }

    /// An arrow with dots for `count` things. At the next step, a dot moves on to the next column.
    fn flow(&mut self, from: &str, to: &str, count: u32, mark: Mark) {
        let is_way_out = mark == Mark::Bad && count > 0;
        let link = self.diagram.link(from, to, None, Mark::Bad.when(is_way_out));
        let place = |id: &str| self.diagram.parts.iter().find(|part| part.id == id).map(|part| part.cell);
        let Some((from, to)) = place(from).zip(place(to)) else { return };
        let wave = self.rush.backlog.len() as f32 - from.0;
        // Arrows that fan out have room for one.
        let dots = count.div_ceil(PER_DOT).min(if from.1 == to.1 { MOST_DOTS } else { 1 });
        for nth in 0..dots {
            let share = (nth as f32 + 0.45) / dots as f32;
            let id = format!("{wave}:{nth}:{}", from.1 + to.1 - MAIN_ROW);
            self.diagram.tokens.push(Token { id, link, share, mark });
        }
    }

    fn gateway(&mut self) {
        let front = &self.rush.front;
        let to_come = self.rush.setup.crowd - front.in_all.requests;
        let crowd =
            self.diagram.part("crowd", (0.0, MAIN_ROW), &phrase!("rush.to_come", to_come), Mark::Plain);
        crowd.crowd = Some(to_come.div_ceil(PER_DOT));
        let (detail, mark) = match front.limit() {
            Some(limit) => (phrase!("rush.limit", limit), Mark::Plain),
            None if self.rush.setup.gate.is_some() => (phrase!("rush.wide_open"), Mark::Bad),
            None => (phrase!("rush.absent"), Mark::Faint),
        };
        let click = self.click(phrase!("rush.click_gateway"), BREAK_GATEWAY).filter(|_| mark == Mark::Plain);
        let gateway = self.diagram.part("gateway", (1.0, MAIN_ROW), &phrase!("rush.gateway"), mark);
        gateway.detail(&detail).gesture = click;
        let refused = self.diagram.part("refused", (1.0, SIDE_ROW), &phrase!("rush.refused"), Mark::Faint);
        refused.detail(&front.in_all.refused());
        self.flow("crowd", "gateway", front.in_tick.requests, Mark::Active);
        self.flow("gateway", "refused", front.in_tick.refused(), Mark::Plain);
    }

    fn shards(&mut self, stock: &[Stock]) {
        let rush = self.rush;
        let count = stock.len() as f32;
        let pitch = (SIDE_ROW / (count - 1.0)).min(1.0);
        let is_crowded = count > 4.0;
        let capacity = rush.setup.capacity;
        for (shard, stock) in stock.iter().enumerate() {
            let load = rush.front.shards[shard].load;
            let (detail, short, gauge) = if rush.has_ledger() {
                let gauge = stock.shares as f32 * count / (PACKETS * rush.setup.shares) as f32;
                (phrase!("rush.left", left = stock.shares), stock.shares, gauge)
            } else {
                (phrase!("rush.load", load, capacity), load as usize, load as f32 / capacity as f32)
            };
            let is_down = rush.front.is_down(shard);
            let detail = match (is_down, is_crowded) {
                (true, true) => "✕".arg(),
                (true, false) => phrase!("rush.down").arg(),
                (false, true) => short.arg(),
                (false, false) => detail.arg(),
            };
            let name = if is_crowded { format!("#{shard}") } else { format!("Redis {shard}") };
            let click = self.click(phrase!("rush.click_shard", shard), STOP_SHARD);
            let cell = (2.0, MAIN_ROW + (shard as f32 - (count - 1.0) / 2.0) * pitch);
            let id = format!("shard{shard}");
            let part = self.diagram.part(&id, cell, &name, Mark::Bad.when(is_down || load > capacity));
            part.detail(&detail).gauge = Some(gauge);
            part.gesture = click.map(|click| click.with(PART.id, &shard));
            self.flow("gateway", &id, load, Mark::Active);
        }
    }

    fn wins_to(&mut self, part: &str) {
        for (nth, shard) in self.rush.front.shards.iter().enumerate() {
            self.flow(&format!("shard{nth}"), part, shard.won, Mark::Good);
        }
    }

    /// Where a request ends while there is no ledger yet.
    fn answers(&mut self) {
        let front = &self.rush.front;
        let late = front.in_all.timed_out();
        self.diagram
            .part("won", (3.0, MAIN_ROW), &phrase!("rush.winners"), Mark::Good)
            .detail(&front.in_all.won);
        let mark = if late > 0 { Mark::Bad } else { Mark::Faint };
        self.diagram.part("late", (3.0, SIDE_ROW), &phrase!("rush.too_late"), mark).detail(&late);
        self.wins_to("won");
        for (nth, shard) in front.shards.iter().enumerate().filter(|(_, shard)| shard.timed_out > 0) {
            self.flow(&format!("shard{nth}"), "late", shard.timed_out, Mark::Bad);
        }
    }

    fn sender(&mut self) {
        let rush = self.rush;
        let ledger = &rush.ledger;
        let traffic = &ledger.in_tick;
        let is_failing = traffic.failed > 0 || ledger.failing_sends.is_pending();
        let wins = phrase!("rush.wins", count = rush.front.in_all.won);
        self.model("rush.sender", (3.0, MAIN_ROW), wins, Mark::Bad.when(is_failing)).gesture =
            self.click(phrase!("rush.click_sender"), FAIL_SEND);
        let is_doubling = traffic.doubled > 0 || ledger.doubled_deliveries.is_pending();
        let waiting = phrase!("rush.waiting", count = ledger.backlog() - ledger.outbox.len());
        self.model("rush.queue", (4.0, MAIN_ROW), waiting, Mark::Bad.when(is_doubling)).gesture =
            self.click(phrase!("rush.click_queue"), DUPLICATE);
        self.wins_to("rush.sender");
        if is_failing {
            self.diagram.link("rush.sender", "rush.queue", Some(&"✕"), Mark::Bad);
        } else {
            self.flow("rush.sender", "rush.queue", traffic.sent, Mark::Good);
        }

        if rush.setup.has_outbox {
            let count = ledger.outbox.len();
            self.model(
                "rush.outbox",
                (3.0, SIDE_ROW),
                phrase!("rush.wins", count),
                Mark::Active.when(count > 0),
            );
            self.flow("rush.sender", "rush.outbox", traffic.failed, Mark::Active);
            self.flow("rush.outbox", "rush.queue", traffic.resent, Mark::Good);
        } else if let count @ 1.. = ledger.failing_sends.done {
            self.model("rush.lost", (3.0, SIDE_ROW), phrase!("rush.wins", count), Mark::Bad);
            self.flow("rush.sender", "rush.lost", traffic.failed, Mark::Bad);
        }
    }

    fn consumer(&mut self) {
        let ledger = &self.rush.ledger;
        let traffic = &ledger.in_tick;
        let is_down = ledger.is_down(0);
        let state = phrase!(if is_down { "rush.one_down" } else { "rush.both_up" });
        self.model("rush.consumers", (5.0, MAIN_ROW), state, Mark::Bad.when(is_down)).gesture =
            self.click(phrase!("rush.click_consumer"), KILL_CONSUMER);
        let paid = phrase!("rush.payments", count = ledger.rows.len());
        self.model("rush.ledger", (6.0, MAIN_ROW), paid, Mark::Good.when(!ledger.rows.is_empty()));
        self.flow("rush.queue", "rush.consumers", traffic.delivered, Mark::Good);
        if let Some(link) = self.diagram.links.last_mut().filter(|_| traffic.doubled > 0) {
            link.label = Some("×2".arg());
            link.mark = Mark::Bad;
        }
        self.flow("rush.consumers", "rush.ledger", traffic.written, Mark::Good);

        if let count @ 1.. = ledger.dead_letters.len() {
            self.model("rush.given_up", (5.0, SIDE_ROW), phrase!("rush.wins", count), Mark::Bad);
            self.flow("rush.consumers", "rush.given_up", traffic.given_up, Mark::Bad);
        }
        if let count @ 1.. = ledger.repeats {
            let (name, mark) = match self.rush.setup.has_unique_key {
                true => ("rush.ignored", Mark::Answer),
                false => ("rush.overpaid", Mark::Bad),
            };
            self.model(name, (6.0, SIDE_ROW), phrase!("rush.copies", count), mark);
            self.flow("rush.ledger", name, traffic.doubled, mark);
        }
    }
}

fn chart(rush: &Rush) -> Panel {
    let end = (rush.backlog.len().max(1).div_ceil(20) * 2) as f64;
    let x = (phrase!("axis.seconds"), end);
    if rush.has_ledger() {
        let messages = Series::line(&phrase!("rush.messages"), Mark::Active, &rush.backlog);
        return Panel::chart(phrase!("rush.backlog"), x, vec![messages]);
    }
    let capacity = rush.setup.capacity.into();
    let series = vec![
        Series::line(&phrase!("rush.busiest"), Mark::Active, &rush.busiest),
        Series::line(&phrase!("rush.capacity"), Mark::Faint, &[(0.0, capacity), (end, capacity)]),
    ];
    Panel::chart(phrase!("rush.calls"), x, series)
}

fn money(rush: &Rush, stock: &[Stock]) -> Panel {
    let parts = [
        ("rush.money_paid", rush.ledger.paid(), Mark::Good),
        ("rush.money_moving", rush.ledger.in_flight(), Mark::Active),
        ("rush.money_left", stock.iter().map(|stock| stock.money).sum(), Mark::Plain),
        ("rush.money_refunded", rush.refunded, Mark::Answer),
    ];
    let sum: Fen = parts.iter().map(|(_, fen, _)| fen).sum();
    let total = PACKETS * TOTAL;
    let title = if sum == total { "rush.balanced" } else { "rush.unbalanced" };
    let bars = parts.map(|(name, fen, mark)| Amount::new(&phrase!(name), fen.into(), &yuan(fen), mark));
    Panel::new(&phrase!(title, total = total / 100, sum = yuan(sum)), Body::Bars(bars.into()))
        .sound(sum == total)
}

fn funnel(rush: &Rush) -> Panel {
    let funnel = rush.front.in_all;
    let bars = vec![
        Amount::count("rush.requests", funnel.requests, Mark::Plain),
        Amount::count("rush.past_gate", funnel.past_gate, Mark::Plain),
        Amount::count("rush.not_listed", funnel.not_listed, Mark::Plain),
        Amount::count("rush.first_try", funnel.first_try, Mark::Plain),
        Amount::count("rush.served", funnel.served, Mark::Plain),
        Amount::count("rush.won", funnel.won, Mark::Good),
    ];
    Panel::new(&phrase!("rush.funnel"), Body::Bars(bars))
}

fn counters(rush: &Rush) -> Panel {
    let funnel = rush.front.in_all;
    let counters = [
        ("rush.bots", funnel.past_gate - funnel.not_listed),
        ("rush.second_taps", funnel.not_listed - funnel.first_try),
        ("rush.time_outs", funnel.timed_out()),
        ("rush.fallbacks", rush.front.fallbacks),
        ("rush.shed", rush.front.shed),
        ("rush.retries", rush.ledger.retries as u32),
    ];
    let rows = counters.map(|(name, count)| row![Mark::Plain; phrase!(name), count]);
    Panel::table(&phrase!("rush.counters"), &[], rows.into())
}
