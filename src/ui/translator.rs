//! The chosen language, for any component to speak in.

use leptos::prelude::*;

use crate::scene::WORDS;
use crate::words::{Language, Phrase, phrase};

#[derive(Clone, Copy)]
pub struct Translator {
    pub language: RwSignal<Language>,
}

impl Translator {
    /// For the calling component and all inside it.
    pub fn provide(language: Language) -> Self {
        let translator = Self { language: RwSignal::new(language) };
        provide_context(translator);
        translator
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn say(self, phrase: &Phrase) -> String {
        WORDS.text(self.language.get(), phrase)
    }
}

/// A phrase that follows the language.
pub fn translated(phrase: Phrase) -> Signal<String> {
    let translator = Translator::get();
    Signal::derive(move || translator.say(&phrase))
}

/// The same, for a phrase with no arguments.
pub fn words(key: &'static str) -> Signal<String> {
    translated(phrase!(key))
}
