//! The playground's script editor. Its draft is part of the session, and is saved with it.

use leptos::prelude::*;

use super::editor::{Action, Editor, Texts};
use super::player::{Home, Player};
use crate::labs::SCENARIO;
use crate::labs::editor::FIELDS;
use crate::session::{Request, Session};
use crate::ui::route::{Route, Settings};

/// A script, its KEYS and its ARGV.
type Draft = [String; 3];

#[derive(Clone, Copy)]
pub struct ScriptEditor {
    opened: RwSignal<Option<Texts>>,
}

impl ScriptEditor {
    pub fn new() -> Self {
        Self { opened: RwSignal::new(None) }
    }

    /// On the draft or, with none, on an example.
    pub fn open(self, player: Player) {
        let example = || FIELDS.each_ref().map(|field| field.default.to_owned());
        self.show(player.with_session(Session::script_draft).unwrap_or_else(example));
    }

    /// A pasted script keeps the draft's KEYS and ARGV, but does not take over the example's.
    pub fn open_with(self, player: Player, script: String) {
        let [earlier, keys, arguments] = player.with_session(Session::script_draft).unwrap_or_default();
        let draft = if earlier == FIELDS[0].default {
            [script, String::new(), String::new()]
        } else {
            [script, keys, arguments]
        };
        player.send(Request::DraftScript(draft.clone()));
        self.show(draft);
    }

    fn show(self, draft: Draft) {
        self.opened.set(Some(FIELDS.iter().zip(draft).collect()));
    }
}

fn as_draft(texts: Texts) -> Draft {
    let texts: Vec<String> = texts.into_iter().map(|(_, text)| text).collect();
    texts.try_into().unwrap_or_default()
}

#[component]
pub fn ScriptDialog(player: Player) -> impl IntoView {
    let keep = Callback::new(move |texts| player.send(Request::DraftScript(as_draft(texts))));
    let run = Action {
        name: "console.run",
        run: Callback::new(move |texts| player.send(Request::RunScript(as_draft(texts)))),
    };
    let find_race = Action {
        name: "editor.find_race",
        run: Callback::new(move |texts: Texts| {
            player.problem.set(None);
            let mut settings: Settings =
                texts.into_iter().map(|(field, text)| (field.id.into(), text)).collect();
            settings.push((SCENARIO.into(), "own".into()));
            Route::Lab("race").visit(&settings);
        }),
    };
    let other = (player.home == Home::Page).then_some(find_race);
    let on_close = Callback::new(move |_| player.problem.set(None));
    view! {
        <Editor player opened=player.script_editor.opened help="editor.script_help" main=run other on_change=keep on_close />
    }
}
