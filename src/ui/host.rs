//! What the UI asks of the JavaScript round it, and what that may ask back. None of it is a stable API.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::address::Route;
use super::app::{App, Workspace, Workspaces};
use super::player::Player;
use super::{Speaker, land};
use crate::saved::{Saved, Start};
use crate::scene::WORDS;
use crate::session::{self, Move, Request, Response, Screen, Session};
use crate::words::{Language, Phrase, Say};

#[wasm_bindgen]
extern "C" {
    /// See `Host` in www/js/runtime.js.
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method, js_name = importLand)]
    pub fn import_land(this: &Host) -> js_sys::Promise;
    #[wasm_bindgen(method)]
    pub fn restore(this: &Host, route: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn changed(this: &Host, route: &str, is_solved: bool);
    #[wasm_bindgen(method)]
    pub fn settle(this: &Host);
    #[wasm_bindgen(method)]
    pub fn command(this: &Host, name: &str);
    #[wasm_bindgen(method)]
    pub fn speak(this: &Host, language: &str);
    #[wasm_bindgen(method, js_name = showCourse)]
    pub fn show_course(this: &Host, element: &web_sys::Element, route: &str, language: &str);
}

pub type SharedHost = StoredValue<Host, LocalStorage>;

fn provide(host: Host, language: Language) -> Speaker {
    let (host, speaker): (SharedHost, _) = (StoredValue::new_local(host), Speaker(RwSignal::new(language)));
    provide_context(host);
    provide_context(land::Land::new(host));
    provide_context(speaker);
    speaker
}

fn pairs(flat: &[String]) -> Vec<(String, String)> {
    flat.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect()
}

fn svg(screen: &Screen, is_dark: bool, land: &str) -> String {
    let (title, sentence) = (
        [std::slice::from_ref(&screen.title), &screen.badges].concat().join("  ·  "),
        screen.sentence.iter().map(|span| &span.text[..]).collect::<String>(),
    );
    screen.picture.to_svg(&title, &sentence, is_dark, land)
}

#[wasm_bindgen(js_name = addWords)]
pub fn add_words(language: &str, file: String) {
    WORDS.add(Language::of(language), file.leak());
}

#[wasm_bindgen(js_name = firstLanguage)]
pub fn first_language() -> String {
    super::address::first_language().tag().into()
}

/// `args` are names and values by turns.
#[wasm_bindgen]
pub fn say(key: &str, language: &str, args: Vec<String>) -> String {
    let (key, names) = WORDS.parameters(Language::of(language), key);
    let values = names.iter().map(|name| {
        (*name, args.chunks_exact(2).find(|pair| pair[0] == *name).map_or("", |pair| &pair[1][..]).arg())
    });
    WORDS.text(Language::of(language), &Phrase { key, args: values.collect() })
}

#[wasm_bindgen(js_name = looksLikeRedis)]
pub fn looks_like_redis(text: &str) -> bool {
    session::looks_like_redis(text)
}

/// Each finding is its block, its line, 1 for a fault, and its text, with tabs between.
#[wasm_bindgen]
pub fn check(blocks: Vec<String>, language: &str) -> Vec<String> {
    let findings = session::check(&blocks, Language::of(language));
    findings
        .iter()
        .map(|found| format!("{}\t{}\t{}\t{}", found.block, found.line, u8::from(found.is_fault), found.text))
        .collect()
}

/// A `<z-scope>` run without a page: whether it meets its task, its steps, and an SVG of one of them.
#[wasm_bindgen]
pub fn rehearse(
    options: Vec<String>,
    language: &str,
    step: Option<u32>,
    is_dark: bool,
    land: &str,
) -> Result<Vec<String>, String> {
    let ((mut session, outcome), language) = (Session::embedded(&pairs(&options)), Language::of(language));
    outcome.map_err(|why| WORDS.text(language, &why))?;
    while matches!(session.handle(Request::Work), Response::Progress(_)) {}
    session.handle(Request::Language(language));
    session.handle(Request::Resize { width: 880.0, height: 330.0 });
    let Response::Screen(screen) = session.handle(Request::Move(Move::ToStep(step.unwrap_or(u32::MAX))))
    else {
        return Ok(Vec::new());
    };
    Ok(vec![
        (screen.is_solved == Some(true)).to_string(),
        screen.position.steps.to_string(),
        svg(&screen, is_dark, land),
    ])
}

/// A mounted page or widget. Freeing it takes it down.
#[wasm_bindgen]
pub struct Mounted {
    _handle: Box<dyn std::any::Any>,
    speaker: Speaker,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Page(Workspaces),
    Widget(Player),
}

fn mount<V: IntoView + 'static>(
    element: web_sys::HtmlElement,
    host: Host,
    language: Language,
    content: impl FnOnce() -> (Content, V) + 'static,
) -> Option<Mounted> {
    let made = std::rc::Rc::new(std::cell::Cell::new(None));
    let result = std::rc::Rc::clone(&made);
    let handle = mount_to(element, move || {
        let (speaker, (content, view)) = (provide(host, language), content());
        made.set(Some((speaker, content)));
        view
    });
    result.get().map(|(speaker, content)| Mounted { _handle: Box::new(handle), speaker, content })
}

#[wasm_bindgen(js_name = mountPage)]
pub fn mount_page(element: web_sys::HtmlElement, host: Host) -> Option<Mounted> {
    mount(element, host, super::address::first_language(), || {
        let workspaces = Workspaces::new();
        (Content::Page(workspaces), view! { <App workspaces /> })
    })
}

/// `options` are names and values by turns.
#[wasm_bindgen(js_name = mountWidget)]
pub fn mount_widget(
    element: web_sys::HtmlElement,
    host: Host,
    language: &str,
    options: Vec<String>,
) -> Option<Mounted> {
    let language = Language::of(language);
    mount(element, host, language, move || {
        let (session, outcome) = Session::embedded(&pairs(&options));
        let player = Player::new(session, None);
        let problem =
            outcome.err().map(|why| session::Problem { text: WORDS.text(language, &why), field: None });
        player.standing_problem.set_value(problem);
        (Content::Widget(player), view! { <Workspace player /> })
    })
}

#[wasm_bindgen]
impl Mounted {
    /// With no route, the one on show.
    fn player(&self, route: Option<String>) -> Option<Player> {
        match self.content {
            Content::Widget(player) => Some(player),
            Content::Page(workspaces) => workspaces
                .player(route.map_or(Some(workspaces.address.route()), |route| Route::parse(&route))?),
        }
    }

    pub fn route(&self) -> String {
        if let Content::Page(workspaces) = self.content {
            workspaces.address.route().href()
        } else {
            String::new()
        }
    }

    pub fn language(&self) -> String {
        self.speaker.0.get_untracked().tag().into()
    }

    #[wasm_bindgen(js_name = setLanguage)]
    pub fn set_language(&self, language: &str) {
        self.speaker.0.set(Language::of(language));
    }

    pub fn save(&self, route: Option<String>) -> Option<String> {
        Some(self.player(route)?.with_session(|session| session.save().write()))
    }

    /// Throws the reason if the text cannot be opened, and then changes nothing.
    pub fn open(&self, text: &str) -> Result<(), String> {
        let (Content::Page(workspaces), saved) = (self.content, Saved::read(text)) else { return Ok(()) };
        let saved = saved.map_err(|why| WORDS.text(self.speaker.0.get_untracked(), &why))?;
        let route = if let Start::Lab(id) = &saved.start { Route::parse(&format!("lab/{id}")) } else { None }
            .unwrap_or(Route::Playground);
        workspaces.player(route).inspect(|player| player.steer(Request::Open(text.into())));
        workspaces.address.replace(route);
        Ok(())
    }

    pub fn commands(&self) -> Option<String> {
        Some(self.player(None)?.with_session(Session::for_redis_cli))
    }

    pub fn svg(&self, is_dark: bool, land: &str) -> Option<String> {
        Some(svg(&self.player(None)?.screen.read_untracked(), is_dark, land))
    }

    /// From one step to another, once or over and over.
    pub fn play(&self, from: u32, to: u32, loops: bool) {
        self.player(None).inspect(|player| player.play(from, loops.then_some(to)));
    }

    pub fn seek(&self, step: u32) {
        self.player(None).inspect(|player| player.steer(Request::Move(Move::ToStep(step))));
    }
}
