//! The chosen language, for any component to speak in.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::browser::browser;
use super::notices::Notices;
use crate::scene::WORDS;
use crate::words::{Language, Phrase, phrase};

/// `file` is that language's translation files, joined.
#[wasm_bindgen(js_name = learnWords)]
pub fn learn_words(language_tag: &str, file: String) {
    WORDS.learn(Language::of(language_tag), file);
}

#[derive(Clone, Copy)]
pub struct Translator {
    pub language: RwSignal<Language>,
}

impl Translator {
    /// For the calling component and all inside it.
    pub fn provide(language: Language) -> Self {
        let known = if WORDS.knows(language) { language } else { language.other() };
        let translator = Self { language: RwSignal::new(known) };
        provide_context(translator);
        if known != language {
            translator.choose(language, None);
        }
        translator
    }

    /// It changes once the language's words have been fetched. A page has notices to tell of a failure.
    pub fn choose(self, language: Language, notices: Option<Notices>) {
        if WORDS.knows(language) {
            return self.language.set(language);
        }
        spawn_local(async move {
            if browser().load_words(language.tag()).await.is_ok() {
                self.language.try_set(language);
            } else if let Some(notices) = notices {
                notices.warn(phrase!("notice.offline"));
            }
        });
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
