//! The commands so far with their replies. Any of them can be opened and stepped through.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::player::Player;
use super::prompt::Prompt;
use super::tabs::Tabs;
use super::{Speaker, words};
use crate::session::{LogLine, Request};
use crate::trace::ClientId;
use crate::words::phrase;

/// How many entries are added on each side at a time, and the pause before each time.
const BATCH: usize = 12;
const BATCH_PAUSE: Duration = Duration::from_millis(60);

/// After a far seek, at first only the lines round the current one. The rest follow once the user rests.
fn unfolding(all: Memo<Vec<Arc<LogLine>>>, current: Memo<Range<usize>>) -> Memo<Vec<Arc<LogLine>>> {
    let (reach, rested) = (StoredValue::new(0..0), Trigger::new());
    let lines = Memo::new(move |_| {
        rested.track();
        let (all, at, old) = (all.read(), current.get().start, reach.get_value());
        let near = at.saturating_sub(2)..at + BATCH;
        let new = if near.start <= old.end && old.start <= near.end {
            near.start.min(old.start)..near.end.max(old.end)
        } else {
            near
        };
        reach.set_value(new.clone());
        all.iter()
            .filter(|line| all.len() <= 3 * BATCH || new.contains(&line.entry))
            .cloned()
            .collect::<Vec<_>>()
    });
    Effect::new(move |_| {
        current.track();
        rested.track();
        let widen = move || {
            reach.update_value(|old| *old = old.start.saturating_sub(BATCH)..old.end + BATCH);
            rested.notify();
        };
        let timer = (lines.read().len() < all.read().len())
            .then(|| set_timeout_with_handle(widen, BATCH_PAUSE).ok())
            .flatten();
        on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
    });
    lines
}

#[component]
pub fn Console(player: Player) -> impl IntoView {
    let (speaker, log) = (Speaker::get(), NodeRef::<html::Div>::new());
    let current = Memo::new(move |_| player.screen.read().log.current.clone());
    let lines = unfolding(Memo::new(move |_| player.screen.read().log.lines.clone()), current);
    let hidden =
        Memo::new(move |_| player.screen.with(|screen| (screen.log.hidden_before, screen.log.hidden_after)));
    let is_shared = Memo::new(move |_| {
        player.sidebar.read().clients.iter().any(|tab| tab.id != ClientId::FIRST)
            || lines.read().iter().any(|line| line.client > Some(ClientId::FIRST))
    });
    let remainder = move |key, count: usize| {
        (count > 0).then(|| view! { <p class="remark">{speaker.say(&phrase!(key, count))}</p> })
    };

    // Keeps the current entry at the top, with as much of what follows as fits.
    Effect::new(move |_| {
        let start = current.get().start;
        let nth = lines.read().partition_point(|line| line.entry < start);
        let log = log.get()?;
        request_animation_frame(move || {
            let entry = log.query_selector(&format!(".entry:nth-of-type({})", nth + 1)).ok().flatten();
            log.set_scroll_top(entry.map_or(log.scroll_height(), |entry| {
                entry.unchecked_into::<web_sys::HtmlElement>().offset_top()
            }));
        });
        Some(())
    });

    view! {
        <section class="console" class:shared=is_shared>
            {player.lab.is_none().then(|| view! { <Tabs player /> })}
            <div class="log" role="log" tabindex="0" aria-label=words("console.name") node_ref=log>
                {move || remainder("console.earlier", hidden.get().0)}
                <For each=move || lines.get() key=|line| line.serial let:line>
                    <Entry player line current />
                </For>
                {move || remainder("console.later", hidden.get().1)}
                <p class="remark" hidden=move || player.lab.is_none() || !lines.read().is_empty() || hidden.get() != (0, 0)>{words("console.empty")}</p>
            </div>
            {player.lab.is_none().then(|| view! { <Prompt player /> })}
        </section>
    }
}

#[component]
fn Entry(
    player: Player,
    line: Arc<LogLine>,
    /// The entries that the step on show is about.
    current: Memo<Range<usize>>,
) -> impl IntoView {
    let LogLine {
        entry,
        input,
        is_command,
        output,
        raw_output,
        is_error,
        notes,
        client,
        woken,
        repair,
        is_editable,
        ..
    } = Arc::unwrap_or_clone(line);
    let (is_current, is_ahead) = (
        Memo::new(move |_| current.read().contains(&entry)),
        Memo::new(move |_| entry >= current.read().end),
    );
    let open_hint = words("console.open");
    let hint = raw_output.clone().filter(|_| !is_command);
    let text = input.clone();
    let edit = is_editable.then(|| view! { <button class="pencil" aria-label=words("console.edit") title=words("console.edit") on:click=move |_| player.editing.set(Some((entry, text.clone())))></button> });
    let repair = repair.map(|text| {
let shown = text.clone();
view! { <button class="repair" on:click=move |_| player.steer(Request::Edit { entry, text: text.clone() })>{words("console.repair")}<code>{shown}</code></button> }
});
    let open = move |_| player.steer(Request::OpenEntry(entry));
    view! {
        <div class="entry" class:current=is_current class:ahead=is_ahead>
            <button data-client=client.map(|client| client.0) class:remark=!is_command title=move || hint.clone().unwrap_or_else(|| open_hint.get()) on:click=open>{input}</button>
            {edit}
            {(!output.is_empty()).then(|| view! { <pre class:error=is_error title=raw_output>{output}</pre> })}
            {woken.into_iter().map(|(client, reply)| view! { <pre class="woken" data-client=client.0>{reply}</pre> }).collect_view()}
            {notes.into_iter().map(|note| view! { <p class="note">{note}</p> }).collect_view()}
            {repair}
        </div>
    }
}
