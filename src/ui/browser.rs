//! The calls to the browser that JavaScript makes for the UI. www/js/app.js provides them.

use std::cell::RefCell;

use leptos::prelude::{request_animation_frame, window};
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen(typescript_custom_section)]
const DECLARATION: &str = "
export interface Browser {
  playground: string;
  loadWords(languageTag: string): Promise<void>;
  coastline(): Promise<string>;
  preview(languageTag: string, lab: string): Promise<string | undefined>;
  lessons(languageTag: string, id: string | undefined): Promise<Course>;
  parseNote(source: string): Promise<Article>;
  bundledNote: string | undefined;
  studentsCopy(source: string): Promise<string>;
  offlinePageWith(source: string): Promise<string>;
  toPng(svg: string): Promise<Blob>;
  toGif(svgs: string[], stepMillis: number, endMillis: number): Promise<Blob>;
  enterFullScreen(element: Element): Promise<boolean>;
  isBroken(): boolean;
  hasRecovered(): boolean;
  lastSaved(route: string): string | undefined;
  noteSaved(route: string, text: string): void;
}";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Browser")]
    pub type Browser;

    /// The playground's address. It is empty in Obsidian, which has none.
    #[wasm_bindgen(method, getter)]
    pub fn playground(this: &Browser) -> String;

    #[wasm_bindgen(method, catch, js_name = loadWords)]
    pub async fn load_words(this: &Browser, language_tag: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub async fn coastline(this: &Browser) -> Result<JsValue, JsValue>;

    /// The SVG that the build has drawn for a lab's card.
    #[wasm_bindgen(method, catch)]
    pub async fn preview(this: &Browser, language_tag: &str, lab: &str) -> Result<JsValue, JsValue>;

    /// All are listed, and the one with this id has its text.
    #[wasm_bindgen(method, catch)]
    pub async fn lessons(this: &Browser, language_tag: &str, id: Option<String>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = parseNote)]
    pub async fn parse_note(this: &Browser, source: &str) -> Result<JsValue, JsValue>;

    /// The note that a teacher has put in this offline file.
    #[wasm_bindgen(method, getter, js_name = bundledNote)]
    pub fn bundled_note(this: &Browser) -> Option<String>;

    /// A note without its hidden cases and withheld solutions.
    #[wasm_bindgen(method, catch, js_name = studentsCopy)]
    pub async fn students_copy(this: &Browser, source: &str) -> Result<JsValue, JsValue>;

    /// The offline file, with the students' copy of the note in it.
    #[wasm_bindgen(method, catch, js_name = offlinePageWith)]
    pub async fn offline_page_with(this: &Browser, source: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = toPng)]
    pub async fn to_png(this: &Browser, svg: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = toGif)]
    pub async fn to_gif(
        this: &Browser,
        svgs: Vec<String>,
        step_millis: u32,
        end_millis: u32,
    ) -> Result<JsValue, JsValue>;

    /// Whether the browser allowed it.
    #[wasm_bindgen(method, js_name = enterFullScreen)]
    pub async fn enter_full_screen(this: &Browser, element: &Element) -> JsValue;

    /// The wasm has trapped, so nothing in its memory may be saved.
    #[wasm_bindgen(method, js_name = isBroken)]
    pub fn is_broken(this: &Browser) -> bool;

    /// The page has loaded again after a trap.
    #[wasm_bindgen(method, js_name = hasRecovered)]
    pub fn has_recovered(this: &Browser) -> bool;

    /// The work as it was before the trap.
    #[wasm_bindgen(method, js_name = lastSaved)]
    pub fn last_saved(this: &Browser, route: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = noteSaved)]
    pub fn note_saved(this: &Browser, route: &str, text: &str);
}

thread_local! {
    static BROWSER: RefCell<Option<Browser>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = setBrowser)]
pub fn set_browser(browser: Browser) {
    console_error_panic_hook::set_once();
    BROWSER.set(Some(browser));
}

pub fn browser() -> Browser {
    BROWSER.with_borrow(Option::clone).expect("setBrowser is called before anything is mounted")
}

pub fn matches_media(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

pub fn prefers_stillness() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

/// Calls back at the start of the frame after the next.
pub fn after_next_paint(callback: impl FnOnce() + 'static) {
    request_animation_frame(|| request_animation_frame(callback));
}
