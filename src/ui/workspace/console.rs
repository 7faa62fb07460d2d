//! The commands so far with their replies. Any of them can be opened and stepped through.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use leptos::either::Either;
use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::player::{Editing, Player};
use super::prompt::Prompt;
use super::standing::{Standing, standings};
use super::tabs::Tabs;
use crate::session::{LogLine, Request};
use crate::trace::ClientId;
use crate::ui::browser::after_next_paint;
use crate::ui::translator::{Translator, words};
use crate::words::phrase;

/// How many entries are added on each side at a time, and the pause before each time.
const BATCH: usize = 12;
const BATCH_PAUSE: Duration = Duration::from_millis(60);
/// A log this short is always shown whole.
const SHORT_LOG: usize = 3 * BATCH;
/// The lines of a longer reply are not linked to the picture.
const MOST_POINTABLE: usize = 120;

type Lines = Vec<Arc<LogLine>>;

#[component]
pub fn Console(player: Player) -> impl IntoView {
    let translator = Translator::get();
    let log = NodeRef::<html::Div>::new();
    let current = Memo::new(move |_| player.screen.read().log.current.clone());
    let lines = unfolding(Memo::new(move |_| player.screen.read().log.lines.clone()), current);
    let earlier = Memo::new(move |_| player.screen.read().log.hidden_before);
    let later = Memo::new(move |_| player.screen.read().log.hidden_after);
    let is_playground = player.lab.is_none();
    let marked = if is_playground { lagging(current, lines) } else { current.into() };
    let standing_of = standings(marked);

    let has_several_clients = Memo::new(move |_| {
        player.sidebar.read().clients.iter().any(|tab| tab.id != ClientId::FIRST)
            || lines.read().iter().any(|line| line.client > Some(ClientId::FIRST))
    });
    let is_empty = move || lines.read().is_empty() && earlier.get() + later.get() == 0;
    let left_out = move |key, count: usize| {
        (count > 0).then(|| view! { <p class="remark">{translator.say(&phrase!(key, count))}</p> })
    };
    Effect::new(move || {
        let first = marked.get().start;
        let nth = lines.read().partition_point(|line| line.entry < first);
        if let Some(log) = log.get() {
            request_animation_frame(move || scroll_to_entry(&log, nth));
        }
    });

    view! {
        <section class="console" class:shared=has_several_clients>
            {is_playground.then(|| view! { <Tabs player /> })}
            <div class="log" role="log" tabindex="0" aria-label=words("console.name") node_ref=log>
                {move || left_out("console.earlier", earlier.get())}
                <For each=move || lines.get() key=|line| line.serial let:line>
                    <Entry player standing=standing_of(line.entry) line=LogLine::clone(&line) />
                </For>
                {move || left_out("console.later", later.get())}
                <p class="remark" hidden=move || is_playground || !is_empty()>{words("console.empty")}</p>
            </div>
            {is_playground.then(|| view! { <Prompt player /> })}
        </section>
    }
}

/// Follows `current` once the step's picture is painted, since one frame is too short for both.
/// When the lines change, it follows at once.
fn lagging(current: Memo<Range<usize>>, lines: Memo<Lines>) -> Signal<Range<usize>> {
    let painted = Trigger::new();
    Effect::new(move || {
        current.track();
        after_next_paint(move || painted.notify());
    });
    Memo::new(move |_| {
        painted.track();
        lines.track();
        current.get_untracked()
    })
    .into()
}

/// Puts it at the top, with as much of what follows as fits.
fn scroll_to_entry(log: &Element, nth: usize) {
    let top = match log.query_selector(&format!(".entry:nth-of-type({})", nth + 1)) {
        Ok(Some(entry)) => entry.unchecked_into::<HtmlElement>().offset_top(),
        _ => log.scroll_height(),
    };
    log.set_scroll_top(top);
}

/// After a far seek, at first only the lines round the current one. The rest follow once the reader rests.
fn unfolding(all: Memo<Lines>, current: Memo<Range<usize>>) -> Memo<Lines> {
    let unfolded = StoredValue::new(0..0);
    let widened = Trigger::new();
    let lines = Memo::new(move |_| {
        widened.track();
        let first = current.get().start;
        let entries = join_or_jump(unfolded.get_value(), first.saturating_sub(2)..first + BATCH);
        unfolded.set_value(entries.clone());
        let mut lines = all.get();
        if lines.len() > SHORT_LOG {
            lines.retain(|line| entries.contains(&line.entry));
        }
        lines
    });
    let widen = move || {
        unfolded.update_value(|entries| *entries = entries.start.saturating_sub(BATCH)..entries.end + BATCH);
        widened.notify();
    };
    Effect::new(move || {
        current.track();
        widened.track();
        if lines.read().len() < all.read().len()
            && let Ok(timer) = set_timeout_with_handle(widen, BATCH_PAUSE)
        {
            on_cleanup(move || timer.clear());
        }
    });
    lines
}

/// Both ranges if they touch, and otherwise the new one.
fn join_or_jump(old: Range<usize>, new: Range<usize>) -> Range<usize> {
    let touch = new.start <= old.end && old.start <= new.end;
    if touch { new.start.min(old.start)..new.end.max(old.end) } else { new }
}

#[component]
fn Entry(player: Player, line: LogLine, standing: RwSignal<Standing>) -> impl IntoView {
    let entry = line.entry;
    let class = move || match standing.get() {
        Standing::Past => "entry",
        Standing::Current => "entry current",
        Standing::Ahead => "entry ahead",
    };
    let hint = match &line.raw_output {
        Some(whole) if !line.is_command => Signal::stored(whole.clone()),
        _ => words("console.open"),
    };
    let pencil = line
        .is_editable
        .then(|| view! { <Pencil player editing=Editing { entry, text: line.input.clone() } /> });
    let has_output = !line.output.is_empty();
    let is_short = line.output.lines().nth(MOST_POINTABLE).is_none();
    // A reply is cut into its lines when it is first the current one. Joining them again would only cost time.
    let mut is_cut = false;
    let reply = move || {
        let is_current = standing.get() == Standing::Current;
        is_cut |= is_current && is_short;
        if is_cut {
            let pointed = if is_current { player.pointed.get() } else { None };
            let reply_line = |text: &str| {
                let is_lit = pointed.is_some() && pointed == member_in(text);
                view! { <span class=is_lit.then_some("lit")>{text.to_owned()}</span> }
            };
            Either::Left(line.output.split_inclusive('\n').map(reply_line).collect_view())
        } else {
            Either::Right(line.output.clone())
        }
    };
    // Pointing at a line of the reply lights its member in the picture, and the other way round.
    let point = move |event: ev::PointerEvent| {
        let is_current = standing.get_untracked() == Standing::Current;
        let line = event_target::<Element>(&event);
        let text = line.text_content().filter(|_| is_current && line.local_name() == "span");
        player.pointed.set(text.and_then(|text| member_in(&text)));
    };
    let output = view! {
        <pre
            class:error=line.is_error
            title=line.raw_output
            on:pointerover=point
            on:pointerleave=move |_| player.pointed.set(None)
        >
            {reply}
        </pre>
    };
    let woken =
        |(client, reply): (ClientId, String)| view! { <pre class="woken" data-client=client.0>{reply}</pre> };
    let note = |text: String| view! { <p class="note">{text}</p> };
    view! {
        <div class=class>
            <button
                class:remark=!line.is_command
                data-client=line.client.map(|client| client.0)
                title=hint
                on:click=move |_| player.steer(Request::OpenEntry(entry))
            >
                {line.input}
            </button>
            {pencil}
            {has_output.then_some(output)}
            {line.woken.into_iter().map(woken).collect_view()}
            {line.notes.into_iter().map(note).collect_view()}
            {line.repair.map(|text| view! { <Repair player entry text /> })}
        </div>
    }
}

/// The quoted member in one line of a reply.
fn member_in(line: &str) -> Option<String> {
    line.find('"').map(|start| line[start..].trim_end().to_owned())
}

#[component]
fn Pencil(player: Player, editing: Editing) -> impl IntoView {
    view! {
        <button
            class="pencil"
            aria-label=words("console.edit")
            title=words("console.edit")
            on:click=move |_| player.editing.set(Some(editing.clone()))
        ></button>
    }
}

#[component]
pub fn Repair(
    player: Player,
    entry: usize,
    /// The command that was certainly meant.
    text: String,
) -> impl IntoView {
    let request = Request::Edit { entry, text: text.clone() };
    view! {
        <button class="repair" on:click=move |_| player.steer(request.clone())>
            {words("console.repair")}
            <code>{text}</code>
        </button>
    }
}
