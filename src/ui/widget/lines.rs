//! A block's commands, each with its reply on the same line.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;

use crate::console::print;
use crate::session::{LogLine, Move, Request};
use crate::trace::ClientId;
use crate::ui::translator::words;
use crate::ui::workspace::{Player, Repair, keep_in_view};

#[component]
pub fn Lines(player: Player) -> impl IntoView {
    let list = NodeRef::<html::Div>::new();
    let lines = Memo::new(move |_| {
        let mut lines = player.screen.read().log.lines.clone();
        // The data from earlier blocks is in the picture, and needs no line.
        lines.retain(|line| line.is_command || line.raw_output.is_none());
        lines
    });
    let current = Memo::new(move |_| player.screen.read().log.current.start);
    let is_shared = move || lines.read().iter().any(|line| line.client > Some(ClientId::FIRST));
    Effect::new(move || {
        if let Some(list) = list.get() {
            keep_in_view(&list, lines.read().partition_point(|line| line.entry < current.get()));
        }
    });
    view! {
        <div class="lines" class:shared=is_shared role="log" aria-label=words("widget.lines") node_ref=list>
            <For each=move || lines.get() key=|line| line.serial let:line>
                <Line player line=Arc::unwrap_or_clone(line) current />
            </For>
        </div>
    }
}

#[component]
fn Line(
    player: Player,
    line: LogLine,
    /// The entry that the step on show is about.
    current: Memo<usize>,
) -> impl IntoView {
    let entry = line.entry;
    let go_to_end = move |_| {
        player.steer(Request::OpenEntry(entry));
        let at = player.position.get_untracked();
        if at.commands_done() == at.command {
            player.steer(Request::Move(Move::NextCommand));
        }
    };
    let is_waiting = line.client.is_some() && line.values.is_empty();
    // The picture explains an error.
    let has_notes = !is_waiting && !line.is_error;
    let value = move |printed: String| {
        let text = print::unquoted(&printed).to_owned();
        let printed = StoredValue::new(Some(printed));
        view! {
            <span
                class:lit=move || current.get() == entry && *player.pointed.read() == *printed.read_value()
                on:pointerenter=move |_| player.pointed.set(printed.get_value())
                on:pointerleave=move |_| player.pointed.set(None)
            >
                {text}
            </span>
        }
    };
    let values = line.values.into_iter().map(value).collect_view();
    let note = |text: String| view! { <p class="note">{text}</p> };
    view! {
        <div class="line" class:current=move || current.get() == entry>
            <button data-client=line.client.map(|client| client.0) on:click=go_to_end>
                <code class:remark=!line.is_command>{with_line_breaks(line.input)}</code>
                " "
                <samp class:error=line.is_error title=line.output>
                    {values} {is_waiting.then(|| view! { <span>{words("widget.waits")}</span> })}
                </samp>
            </button>
            {line.notes.into_iter().filter(|_| has_notes).map(note).collect_view()}
            {line.repair.map(|text| view! { <Repair player entry text /> })}
        </div>
    }
}

/// A script is shown in its lines, as it was written, rather than with `\n` between them.
fn with_line_breaks(input: String) -> String {
    if !input.to_uppercase().starts_with("EVAL ") {
        return input;
    }
    // A doubled backslash is itself, whatever follows it.
    input.split(r"\\").map(|part| part.replace(r"\n", "\n")).collect::<Vec<_>>().join(r"\\")
}
