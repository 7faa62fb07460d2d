//! Fetching a lab's code when it is first needed, by Leptos's lazy loading. `make dev` has it all in one wasm.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::translator::words;
use crate::labs::{self, LISTINGS};

pub struct NotFetched;

/// After it, `labs::find` knows the lab. An id that is no lab's is left for its user to report.
pub async fn fetch(id: &str) -> Result<(), NotFetched> {
    match LISTINGS.iter().position(|listing| listing.id == id) {
        Some(place) if labs::find(id).is_none() => fetch_part(place).await,
        _ => Ok(()),
    }
}

#[wasm_bindgen(js_name = fetchLab)]
pub async fn fetch_lab(id: String) -> Result<(), JsError> {
    fetch(&id).await.map_err(|NotFetched| JsError::new(&id))
}

#[wasm_bindgen(js_name = labIds)]
pub fn lab_ids() -> Vec<String> {
    LISTINGS.iter().map(|listing| listing.id.into()).collect()
}

/// Shows its children once the lab, if there is one, has been fetched.
#[component]
pub fn WithLab(id: Option<String>, children: ChildrenFn) -> impl IntoView {
    let fetched = LocalResource::new(move || {
        let id = id.clone().unwrap_or_default();
        async move { fetch(&id).await.is_ok() }
    });
    move || {
        Some(if fetched.get()? {
            children().into_any()
        } else {
            view! { <p class="problem" role="alert">{words("notice.offline")}</p> }.into_any()
        })
    }
}

#[cfg(not(feature = "split"))]
async fn fetch_part(_: usize) -> Result<(), NotFetched> {
    Ok(())
}

#[cfg(feature = "split")]
#[wasm_bindgen(raw_module = "../www/js/lab-files.js")]
extern "C" {
    /// Gives the lab's words, in English and in Chinese.
    #[wasm_bindgen(catch, js_name = openLabFile)]
    async fn open_lab_file(place: usize) -> Result<JsValue, JsValue>;
}

#[cfg(feature = "split")]
async fn fetch_file(place: usize) -> Result<(), NotFetched> {
    use crate::words::Language;

    let files = js_sys::Array::from(&open_lab_file(place).await.map_err(|_| NotFetched)?);
    for (language, file) in [Language::English, Language::Chinese].into_iter().zip(files) {
        crate::scene::WORDS.learn_of_lab(language, file.as_string().ok_or(NotFetched)?);
    }
    Ok(())
}

/// A function for each place in `LABS`. All that only one of them reaches goes into a file of its own.
#[cfg(feature = "split")]
macro_rules! parts {
    ($($name:ident = $place:literal),*) => {
        use leptos::wasm_split::{SplitLoaderError, wasm_split};

        $(
            #[wasm_split($name, fallible, wasm_split_path = ::leptos::wasm_split)]
            fn $name() -> Result<&'static labs::Lab, SplitLoaderError> {
                static LAB: labs::Lab = labs::LABS[$place];
                Ok(&LAB)
            }
        )*

        const _: () = assert!([$($place),*].len() == labs::LABS.len(), "each lab needs a part");

        async fn fetch_part(place: usize) -> Result<(), NotFetched> {
            fetch_file(place).await?;
            let lab = match place {
                $($place => $name().await.map_err(|_| NotFetched)?,)*
                _ => return Err(NotFetched),
            };
            labs::catalogue::FETCHED.with_borrow_mut(|labs| labs.push(lab));
            Ok(())
        }
    };
}

#[cfg(feature = "split")]
parts!(
    lab0 = 0,
    lab1 = 1,
    lab2 = 2,
    lab3 = 3,
    lab4 = 4,
    lab5 = 5,
    lab6 = 6,
    lab7 = 7,
    lab8 = 8,
    lab9 = 9,
    lab10 = 10,
    lab11 = 11,
    lab12 = 12,
    lab13 = 13,
    lab14 = 14,
    lab15 = 15,
    lab16 = 16,
    lab17 = 17,
    lab18 = 18
);
