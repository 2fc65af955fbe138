//! The page's files, which are built into the program: no request reaches the disk.

use std::borrow::Cow;
use std::sync::LazyLock;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use inarow_controller::Words;
use inarow_core::language::Language;

pub(super) async fn serve(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    match file(path).zip(media_type(path)) {
        Some((file, media_type)) => ([(header::CONTENT_TYPE, media_type)], file).into_response(),
        None => (StatusCode::NOT_FOUND, "no such page\n").into_response(),
    }
}

/// The page's phrases are no files, but the controller's own, parsed.
static PHRASES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let json = |language| serde_json::to_vec(&Words::templates(language)).expect("they are plain data");
    Language::ALL.into_iter().map(|language| (format!("locales/{}.json", language.code()), json(language))).collect()
});

fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    let phrases = || PHRASES.iter().find(|(name, _)| name == path).map(|(_, json)| Cow::from(json));
    inarow_page::file(path).or_else(phrases)
}

fn media_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => return None,
    })
}
