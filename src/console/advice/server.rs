//! Notes on settings, subscriptions and the slow log, where Redis's reply leaves out what matters.

use super::case::Case;
use crate::engine::{Engine, is_inert_setting};
use crate::words::{Phrase, phrase};

impl Case<'_> {
    pub fn about_server(&self) -> Option<Phrase> {
        let command = self.command?;
        let args = &self.words[command.words()..];
        match command.name {
            "CONFIG GET" => args.iter().find_map(|name| about_setting(self.engine, name, "")),
            "CONFIG SET" => {
                args.as_chunks().0.iter().find_map(|[name, value]| about_setting(self.engine, name, value))
            }
            "SLOWLOG GET" => Some(phrase!("advice.slow_log_unit")),
            "SUBSCRIBE" if let Some(name) = args.iter().find(|name| name.contains('*')) => {
                Some(phrase!("advice.literal_channel", name))
            }
            "SUBSCRIBE" | "PSUBSCRIBE" => {
                let wants_notifications = args.iter().any(|name| name.starts_with("__key"));
                (wants_notifications && !self.engine.notifies()).then(|| phrase!("advice.notifications_off"))
            }
            _ => None,
        }
    }
}

fn about_setting(engine: &Engine, name: &str, value: &str) -> Option<Phrase> {
    let is_about_sampling =
        name.eq_ignore_ascii_case("hz") || name.eq_ignore_ascii_case("active-expire-effort");
    if is_inert_setting(name) {
        Some(phrase!("advice.inert_setting", name))
    } else if is_about_sampling && engine.expires_on_the_dot() {
        Some(phrase!("advice.on_the_dot", name))
    } else if name.eq_ignore_ascii_case("maxmemory") && !matches!(value, "" | "0") {
        Some(phrase!("advice.only_keys_count"))
    } else if name.eq_ignore_ascii_case("slowlog-log-slower-than") {
        Some(phrase!("advice.slow_log_unit"))
    } else if name.eq_ignore_ascii_case("notify-keyspace-events") && value.contains(['S', 'T', 'I', 'V']) {
        Some(phrase!("advice.no_subkeys"))
    } else {
        None
    }
}
