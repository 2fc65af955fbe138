//! The page's files, which are built into the program: no request reaches the disk.

use std::borrow::Cow;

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
fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    match Language::ALL.into_iter().find(|language| path == format!("locales/{}.json", language.code())) {
        Some(language) => Some(serde_json::to_vec(&Words::templates(language)).expect("they are plain data").into()),
        None => inarow_page::file(path),
    }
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
