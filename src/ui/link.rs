//! Saved work, a note or a hand-in in an address: compressed in zlib's format, then in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::route::{HAND_IN_PREFIX, WORK_PREFIX};
use crate::saved::MAX_BYTES;
use crate::words::{Phrase, phrase};

/// Browsers take more, but chat programs and mail do not.
const MAX_LENGTH: usize = 200_000;
const COMPRESSION_LEVEL: u8 = 6;

/// `page` is the address of a playground. Any route in it is dropped.
pub fn to_work(page: &str, saved: &str) -> Result<String, Phrase> {
    to(page, WORK_PREFIX, saved)
}

/// A link that holds any text, with the prefix that says what it is.
pub fn to(page: &str, prefix: &str, saved: &str) -> Result<String, Phrase> {
    let too_long = phrase!("share.too_long", most = MAX_LENGTH);
    if saved.len() > MAX_BYTES {
        return Err(too_long);
    }
    let page = page.split_once('#').map_or(page, |(before, _)| before);
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(saved.as_bytes(), COMPRESSION_LEVEL));
    let link = format!("{page}#/{prefix}{packed}");
    if link.len() > MAX_LENGTH { Err(too_long) } else { Ok(link) }
}

/// The saved text. What a chat program has stuck to the link's end, such as a bracket, is passed over.
pub fn unpack(packed: &str) -> Result<String, Phrase> {
    let is_digit = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let digits = packed.split(|c| !is_digit(c)).next().unwrap_or_default();
    let compressed = URL_SAFE_NO_PAD.decode(digits).map_err(|_| phrase!("saved.cut_off"))?;
    match decompress_to_vec_zlib_with_limit(&compressed, MAX_BYTES) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(phrase!("saved.too_large", megabytes = MAX_BYTES >> 20))
        }
        Err(_) => Err(phrase!("saved.cut_off")),
    }
}

/// A hand-in's file may hold a link in its place, as when a teacher has saved one from a chat.
pub fn hand_in_text(file: String) -> Result<String, Phrase> {
    let is_json = file.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).starts_with('{');
    match file.split_once(&format!("#/{HAND_IN_PREFIX}")) {
        Some((_, packed)) if !is_json => unpack(packed),
        _ => Ok(file),
    }
}
