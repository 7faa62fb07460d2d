//! Handing the reader a file.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlAnchorElement, Url};

/// A browser may start a download only after the reader has answered it.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn download_text(extension: &str, text: &str) {
    download_named(&format!("zscope.{extension}"), text);
}

/// The browser takes out of the name what a file's cannot have.
pub fn download_named(name: &str, text: &str) {
    if let Ok(blob) = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())) {
        _ = save(name, &blob);
    }
}

pub fn download(extension: &str, content: &Blob) -> Result<(), JsValue> {
    save(&format!("zscope.{extension}"), content)
}

fn save(name: &str, content: &Blob) -> Result<(), JsValue> {
    let address = Url::create_object_url_with_blob(content)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    set_timeout(move || _ = Url::revoke_object_url(&address), PATIENCE);
    Ok(())
}
