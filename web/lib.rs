//! The page's files, built into the programs so that no request reaches the disk.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "."]
struct Page;

/// The file at a path such as `js/main.js`.
pub fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    Page::get(path).map(|file| file.data)
}
