//! The playground's script editor.

use leptos::prelude::*;

use super::address::{Address, Route};
use super::editor::{Editor, Texts};
use super::player::Player;
use crate::labs::editor::FIELDS;
use crate::session::Request;

#[derive(Clone, Copy)]
pub struct ScriptEditor {
    open: RwSignal<Option<Texts>>,
    draft: StoredValue<[String; 3]>,
}

impl ScriptEditor {
    pub fn new() -> Self {
        Self {
            open: RwSignal::default(),
            draft: StoredValue::new(FIELDS.each_ref().map(|field| field.default.into())),
        }
    }

    /// A pasted script does not take over the example's KEYS and ARGV.
    pub fn open(self, pasted: Option<String>) {
        if let Some(source) = pasted {
            self.draft.update_value(|draft| {
                let is_example = draft[0] == FIELDS[0].default;
                draft.iter_mut().filter(|_| is_example).for_each(String::clear);
                draft[0] = source;
            });
        }
        self.open.set(Some(FIELDS.iter().zip(self.draft.get_value()).collect()));
    }

    pub fn view(self, player: Player) -> impl IntoView {
        let address = use_context::<Address>();
        let act = Callback::new(move |(button, texts): (&str, Texts)| {
            let draft = std::array::from_fn(|nth| texts[nth].1.clone());
            self.draft.set_value(draft.clone());
            player.problem.set(None);
            if button == "console.run" {
                player.send(Request::RunScript(draft));
            } else if let Some(address) = address.filter(|_| button == "editor.find_race") {
                let fields = texts.into_iter().map(|(field, text)| (field.id.into(), text));
                address.go(Route::Lab("race"), fields.chain([("scenario".into(), "own".into())]).collect());
            }
        });
        let buttons = &["console.run", "editor.find_race"][..1 + usize::from(address.is_some())];
        view! { <Editor player open=self.open help="editor.script_help" buttons act /> }
    }
}
