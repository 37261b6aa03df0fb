//! The built UI, for the window and the browser alike: embedded in a release build, else read from disk.

use std::borrow::Cow;

use rust_embed::{Embed, EmbeddedFile};

#[derive(Embed)]
#[folder = "../../../ui/dist"]
#[allow_missing = true]
struct Dist;

pub(crate) fn find(path: &str) -> Option<EmbeddedFile> {
    let path = path.trim_start_matches('/');
    if path.split(['/', '\\']).any(|part| part == "..") {
        return None;
    }
    Dist::get(path)
}

/// The content of one of the UI's files, such as `/index.html`.
pub fn ui_file(path: &str) -> Option<Cow<'static, [u8]>> {
    find(path).map(|file| file.data)
}
