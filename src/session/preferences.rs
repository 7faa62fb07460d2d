//! How the reader wants to see the work. These outlast an edit of the past, and some are saved.

use super::Session;
use super::keys::KeyList;
use crate::console::MAX_PASTE_BYTES;
use crate::labs::Refusal;
use crate::saved::{Extras, View};
use crate::scene::{MapViews, ViewSwitch};
use crate::trace::Level;
use crate::words::{Language, phrase};

pub(super) struct Preferences {
    pub language: Language,
    pub level: Level,
    /// The picture's width and height.
    pub size: (f32, f32),
    /// The switches that are set to their plain view.
    pub plain_views: Vec<ViewSwitch>,
    pub map_views: MapViews,
    pub key_list: KeyList,
    pub clock_runs: bool,
    pub script_draft: Option<[String; 3]>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: Language::default(),
            level: Level::Data,
            size: (1100.0, 330.0),
            plain_views: Vec::new(),
            map_views: MapViews::default(),
            key_list: KeyList::default(),
            clock_runs: true,
            script_draft: None,
        }
    }
}

impl Preferences {
    pub fn keep_draft(&mut self, texts: [String; 3]) -> Result<(), Refusal> {
        if texts.iter().map(String::len).sum::<usize>() > MAX_PASTE_BYTES {
            return Err(phrase!("refusal.draft", megabytes = MAX_PASTE_BYTES >> 20));
        }
        self.script_draft = Some(texts);
        Ok(())
    }

    pub fn to_extras(&self, picked_key: Option<Vec<u8>>) -> Extras {
        let views = self.plain_views.iter().map(|switch| match switch {
            ViewSwitch::Map => View::SortedSet,
            ViewSwitch::Bits => View::Bytes,
            ViewSwitch::Calls => View::OverCalls,
            ViewSwitch::Times => View::Numbers,
        });
        Extras {
            is_clock_stopped: !self.clock_runs,
            level: Some(self.level).filter(|level| *level != Level::Bytes),
            picked_key,
            views: views.collect(),
            script_draft: self.script_draft.clone(),
        }
    }

    /// Takes those of opened work. The language and the size are the page's, so they stay.
    pub fn adopt(&mut self, extras: &Extras) {
        let plain_views = extras.views.iter().map(|view| match view {
            View::SortedSet => ViewSwitch::Map,
            View::Bytes => ViewSwitch::Bits,
            View::OverCalls => ViewSwitch::Calls,
            View::Numbers => ViewSwitch::Times,
        });
        *self = Self {
            language: self.language,
            level: extras.level.unwrap_or(Level::Bytes),
            size: self.size,
            plain_views: plain_views.collect(),
            clock_runs: !extras.is_clock_stopped,
            script_draft: extras.script_draft.clone(),
            ..Self::default()
        };
    }
}

impl Session {
    pub(super) fn set_language(&mut self, language: Language) {
        self.preferences.language = language;
        self.drawn.console.forget_printed();
    }

    /// Sets the switch of the picture on show, if it has one.
    pub(super) fn prefer_plain(&mut self, is_plain: bool) {
        let Some(switch) = self.drawn.heading.view_switch else { return };
        self.preferences.plain_views.retain(|other| *other != switch);
        if is_plain {
            self.preferences.plain_views.push(switch);
        }
    }
}
