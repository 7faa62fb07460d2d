//! Opening a file that has been chosen or dropped: saved work, or a `dump.rdb`.

use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

use super::file_menu::read_saved;
use super::router::Router;
use crate::engine::rdb::{DumpFile, MAX_FILE_BYTES};
use crate::saved::Saved;

/// More than a dump file's header.
const TELLING_BYTES: usize = 16;

/// By its name, or else by how it starts, since a backup can be called anything.
pub async fn is_dump(file: &File) -> bool {
    let name = file.name().to_lowercase();
    name.ends_with(".rdb")
        || name.ends_with(".rdb.gz")
        || DumpFile::version_in(&first_bytes(file, TELLING_BYTES).await).is_some()
}

pub async fn open(file: &File, router: Router) {
    if !is_dump(file).await {
        return router.open(&read_saved(file).await);
    }
    // Of a file that is too large, only enough is read for it to be refused.
    let bytes = first_bytes(file, MAX_FILE_BYTES + 1).await;
    let work = Saved::of_dump(&bytes, getrandom::u32().unwrap_or_default(), js_sys::Date::now() as i64);
    match work {
        Ok(work) => router.show_work(&work.start, &work.write()),
        Err(why) => router.notices.warn(why),
    }
}

async fn first_bytes(file: &Blob, count: usize) -> Vec<u8> {
    let Ok(start) = file.slice_with_i32_and_i32(0, count as i32) else { return Vec::new() };
    let Ok(buffer) = JsFuture::from(start.array_buffer()).await else { return Vec::new() };
    Uint8Array::new(&buffer).to_vec()
}
