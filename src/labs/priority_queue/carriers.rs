//! The same messages go through a list, a channel and a stream, and the consumers of all three crash at once.
//!
//! What a consumer has in hand and has done is its own memory. All else is read from Redis.

use crate::engine::Reply;
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::relay::{Lane, Message};
use crate::reports::slide::{Body, Code, Mark, Panel, Slide, Spot};
use crate::reports::verdict::Finding;
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};

const MESSAGES: u32 = 5;
/// The consumers crash over this message.
const FATAL: u32 = 2;
/// One message is sent in so many milliseconds. An entry that has been pending so long may be claimed.
const ROUND: i64 = 1000;
const PRODUCER: ClientId = ClientId::FIRST;
const COMMANDS: &str = "LPUSH list n; PUBLISH channel n; XADD stream * n n
RPOP list; XREADGROUP GROUP crew me STREAMS stream >
XACK stream crew id
SUBSCRIBE channel; XAUTOCLAIM stream crew me 1000 0";

const MOMENT: Field = Field::choice(
    "moment",
    "carrier.moment",
    &[("working", "carrier.working"), ("unconfirmed", "carrier.unconfirmed"), ("idle", "carrier.idle")],
);
const DOWN: Field = Field::whole("down", "carrier.down", "2", 0, 3);

pub const SCENARIO: Scenario = Scenario {
    question: "carrier.ask",
    controls: &["moment", "down"],
    ..Scenario::new(["carriers", "carrier.tab", "carrier.about"], &[MOMENT, DOWN], start)
};

#[derive(Clone, Copy, PartialEq)]
enum Carrier {
    List,
    Channel,
    Stream,
}

struct Consumer {
    carrier: Carrier,
    client: ClientId,
    in_hand: Vec<String>,
    /// The ids of the stream's entries that it has in hand.
    ids: Vec<String>,
    done: Vec<String>,
}

struct Run {
    timeline: Timeline,
    consumers: [Consumer; 3],
    sent: u32,
    is_up: bool,
    /// In the stream's group. After the crash another consumer takes over.
    name: &'static str,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let down = form.whole(&DOWN)?;
    let moment = form.choice(&MOMENT);
    let mut run = Run::new();
    run.present(phrase!("carrier.start"), usize::MAX);
    for number in 1..=MESSAGES {
        run.send(number);
        if number == FATAL {
            run.crash(moment);
        } else if run.is_up {
            run.finish();
        }
        run.timeline.now += ROUND;
        if number == FATAL + down {
            run.restart();
        }
    }
    run.present(phrase!("carrier.end"), usize::MAX);
    run.timeline.verdict = run.verdict();
    Ok(run.timeline)
}

impl Run {
    fn new() -> Self {
        let consumer = |carrier, client| Consumer {
            carrier,
            client: ClientId(client),
            in_hand: Vec::new(),
            ids: Vec::new(),
            done: Vec::new(),
        };
        let mut timeline = Timeline::for_lab(1);
        timeline.send(argv!["XGROUP", "CREATE", "stream", "crew", "$", "MKSTREAM"]);
        let consumers =
            [consumer(Carrier::List, 2), consumer(Carrier::Channel, 3), consumer(Carrier::Stream, 4)];
        timeline.client = consumers[1].client;
        timeline.send(argv!["SUBSCRIBE", "channel"]);
        Self { timeline, consumers, sent: 0, is_up: true, name: "ana" }
    }

    fn send(&mut self, number: u32) {
        self.sent = number;
        self.timeline.client = PRODUCER;
        self.timeline.send(argv!["LPUSH", "list", number]);
        self.timeline.send(argv!["XADD", "stream", "*", "n", number]);
        let listeners = self.timeline.send(argv!["PUBLISH", "channel", number]).whole();
        if let Some(entry) = self.timeline.journal.entries().last() {
            self.consumers[1]
                .in_hand
                .extend(entry.pushed.iter().filter_map(|(_, message)| message.texts().pop()));
        }
        if self.is_up {
            self.take();
            self.present(phrase!("carrier.sent", number), 1);
        } else {
            self.present(phrase!("carrier.sent_to_none", number, listeners), 0);
        }
    }

    /// The consumers of the list and of the stream take all that waits for them.
    fn take(&mut self) {
        let [list, _, stream] = &mut self.consumers;
        self.timeline.client = list.client;
        list.in_hand.extend(self.timeline.send(argv!["RPOP", "list", MESSAGES]).texts());
        self.timeline.client = stream.client;
        let reply =
            self.timeline.send(argv!["XREADGROUP", "GROUP", "crew", self.name, "STREAMS", "stream", ">"]);
        for of_key in reply.items() {
            stream.take_entries(of_key);
        }
    }

    fn work(&mut self) {
        for consumer in &mut self.consumers {
            consumer.done.append(&mut consumer.in_hand);
        }
    }

    fn finish(&mut self) {
        self.work();
        let stream = &mut self.consumers[2];
        self.timeline.client = stream.client;
        for id in std::mem::take(&mut stream.ids) {
            self.timeline.send(argv!["XACK", "stream", "crew", id]);
        }
        self.present(phrase!("carrier.finished"), 2);
    }

    fn crash(&mut self, moment: &str) {
        let sentence = match moment {
            "working" => "carrier.crash_working",
            "unconfirmed" => {
                self.work();
                "carrier.crash_unconfirmed"
            }
            _ => {
                self.finish();
                "carrier.crash_idle"
            }
        };
        self.is_up = false;
        for consumer in &mut self.consumers {
            consumer.in_hand.clear();
            consumer.ids.clear();
            self.timeline.client = consumer.client;
            self.timeline.prepare(Input::HangUp);
        }
        self.present(phrase!(sentence, number = FATAL), usize::MAX);
    }

    fn restart(&mut self) {
        self.is_up = true;
        self.name = "bo";
        let [_, channel, stream] = &mut self.consumers;
        self.timeline.client = channel.client;
        self.timeline.send(argv!["SUBSCRIBE", "channel"]);
        self.timeline.client = stream.client;
        stream.take_entries(&self.timeline.send(argv!["XAUTOCLAIM", "stream", "crew", self.name, ROUND, 0]));
        let sentence = match stream.in_hand.first() {
            Some(number) => phrase!("carrier.back_and_claims", number),
            None => phrase!("carrier.back"),
        };
        self.take();
        self.present(sentence, 3);
        if !self.consumers[2].in_hand.is_empty() {
            self.finish();
        }
    }

    /// A message in the stream is marked while it is pending, and faint once it is acknowledged.
    fn in_redis(&self, carrier: Carrier) -> Vec<Message> {
        let peek = |argv| self.timeline.peek(argv);
        let mut messages = Vec::new();
        if carrier == Carrier::List {
            messages = marked(&peek(argv!["LRANGE", "list", 0, -1]).sorted(), Mark::Plain);
        } else if carrier == Carrier::Stream {
            let undelivered = peek(argv!["XREADGROUP", "GROUP", "crew", "", "STREAMS", "stream", ">"]);
            let undelivered = undelivered.items().first().map_or(&[][..], entries_in);
            for entry in peek(argv!["XRANGE", "stream", "-", "+"]).items() {
                let (id, number) = id_and_number(entry);
                let mark = match peek(argv!["XPENDING", "stream", "crew", id, id, 1]).items() {
                    [_] => Mark::Active,
                    _ if undelivered.contains(entry) => Mark::Plain,
                    _ => Mark::Faint,
                };
                messages.push(Message { number, mark });
            }
        }
        messages
    }

    /// Those that are not done, and that neither the consumer nor Redis will bring up again.
    fn lost(&self, consumer: &Consumer) -> Vec<String> {
        let in_redis = self.in_redis(consumer.carrier);
        let mut lost: Vec<String> = (1..=self.sent).map(|number| number.to_string()).collect();
        lost.retain(|number| {
            let will_come =
                in_redis.iter().any(|message| message.number == *number && message.mark != Mark::Faint);
            !will_come && !consumer.in_hand.contains(number) && !consumer.done.contains(number)
        });
        lost
    }

    fn present(&mut self, sentence: Phrase, line: usize) {
        let mut lanes = Vec::new();
        for (consumer, name) in
            self.consumers.iter().zip(["carrier.list", "carrier.channel", "carrier.stream"])
        {
            let mut done = marked(&consumer.done, Mark::Good);
            for (nth, message) in done.iter_mut().enumerate() {
                if consumer.done[..nth].contains(&message.number) {
                    message.mark = Mark::Answer;
                }
            }
            lanes.push(Lane {
                name: phrase!(name),
                in_redis: self.in_redis(consumer.carrier),
                in_hand: self.is_up.then(|| marked(&consumer.in_hand, Mark::Active)),
                done,
                lost: marked(&self.lost(consumer), Mark::Bad),
            });
        }
        let key = Body::Key(self.timeline.shown_key("stream", Vec::new()));
        let panels = vec![
            Panel::new(&"", Body::Relay(lanes)).at(Spot::Column(3)),
            Panel::new(&phrase!("carrier.key"), key),
        ];
        self.timeline.present_slide(Slide { sentence, code: Code::Commands(COMMANDS), line, panels });
    }

    fn verdict(&self) -> Vec<Finding> {
        let [list, channel, stream] = self.consumers.each_ref().map(|consumer| self.lost(consumer).len());
        let total = MESSAGES;
        let others = if list + channel > 0 {
            Finding::broken(phrase!("carrier.others_lose", list, channel, total))
        } else {
            Finding::not_shown(phrase!("carrier.none_lost"), &[("moment", "working")])
        };
        let twice = self.consumers[2].done.len() + stream - MESSAGES as usize;
        let sentence = if twice > 0 { "carrier.stream_repeats" } else { "carrier.stream_keeps" };
        vec![others, Finding::sound(phrase!(sentence, lost = stream, twice, total))]
    }
}

impl Consumer {
    fn take_entries(&mut self, reply: &Reply) {
        for entry in entries_in(reply) {
            let (id, number) = id_and_number(entry);
            self.ids.push(id);
            self.in_hand.push(number);
        }
    }
}

/// XAUTOCLAIM has them second, and so has XREADGROUP for each key.
fn entries_in(reply: &Reply) -> &[Reply] {
    reply.items().get(1).map_or(&[], Reply::items)
}

fn id_and_number(entry: &Reply) -> (String, String) {
    let number = entry.items().last().and_then(|fields| fields.texts().pop());
    (entry.texts().pop().unwrap_or_default(), number.unwrap_or_default())
}

fn marked(numbers: &[String], mark: Mark) -> Vec<Message> {
    numbers.iter().map(|number| Message { number: number.clone(), mark }).collect()
}
