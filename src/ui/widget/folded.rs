//! A block of a note: one line that says what it did, and opens on a press.

use std::rc::Rc;

use leptos::prelude::*;

use super::element::{Element, Unfolded};
use super::full_screen::FullScreen;
use super::{Block, Opened};
use crate::notes::{self, Headline, Reading};
use crate::ui::translator::Translator;
use crate::words::{Phrase, phrase};

#[component]
pub fn Folded(
    block: Block,
    element: Rc<Element>,
    full_screen: FullScreen,
    reading: Rc<Reading>,
    /// Unless the reader has chosen otherwise.
    starts_open: bool,
) -> impl IntoView {
    let by_author = if starts_open { Unfolded::Brief } else { Unfolded::Line };
    let unfolded = RwSignal::new(element.unfolded().unwrap_or(by_author));
    let is_open = Memo::new(move |_| unfolded.get() != Unfolded::Line);
    let line = reading.run.as_ref().map(|run| view! { <Line headline=run.headline.clone() unfolded /> });

    let element = StoredValue::new_local(element);
    let reading = StoredValue::new_local(reading);
    Effect::watch(move || unfolded.get(), move |now, _, _| element.read_value().keep_unfolded(*now), false);
    let opened = move || {
        is_open.get().then(|| {
            let work = reading.read_value().run.as_ref().map(|run| run.work().write());
            let mut block = block.clone();
            block.work = work;
            view! { <Opened block element=element.get_value() full_screen unfolded=Some(unfolded) /> }
        })
    };
    view! { {line} {opened} }
}

#[component]
fn Line(headline: Headline, unfolded: RwSignal<Unfolded>) -> impl IntoView {
    let translator = Translator::get();
    let say =
        move |phrase: Phrase| Signal::derive(move || notes::WORDS.text(translator.language.get(), &phrase));
    let is_open = move || unfolded.get() != Unfolded::Line;
    let action = move || {
        translator.say(&match (is_open(), headline.has_repair) {
            (true, _) => phrase!("widget.hide"),
            (false, true) => phrase!("widget.show_repair"),
            (false, false) => phrase!("widget.show"),
        })
    };
    let text = say(headline.text);
    view! {
        <button
            class="headline"
            class:fault=headline.is_fault
            aria-expanded=move || is_open().to_string()
            title=text
            on:click=move |_| unfolded.set(if is_open() { Unfolded::Line } else { Unfolded::Brief })
        >
            <b>{say(headline.title)}</b>
            " "
            <span>{text}</span>
            " "
            <em>{action}</em>
        </button>
    }
}

/// Between the brief form and the whole widget, with its prompt and its buttons.
#[component]
pub fn MoreSwitch(unfolded: RwSignal<Unfolded>) -> impl IntoView {
    let translator = Translator::get();
    let is_whole = move || unfolded.get() == Unfolded::Whole;
    let label = move || translator.say(&phrase!(if is_whole() { "widget.less" } else { "widget.more" }));
    view! {
        <button
            class="more-switch"
            aria-label=label
            title=label
            on:click=move |_| unfolded.set(if is_whole() { Unfolded::Brief } else { Unfolded::Whole })
        >
            {move || if is_whole() { label() } else { "⋯".into() }}
        </button>
    }
}
