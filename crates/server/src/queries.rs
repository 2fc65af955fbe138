//! Answers the Search and Practice views, whose requests each stand alone.

use std::sync::Arc;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use inarow_platform::Stop;

use super::Shared;

/// Ends the search when its request is abandoned.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

pub(super) async fn run(answer: fn(&str, &Stop) -> String, shared: Arc<Shared>, request: String) -> Response {
    let Ok(turn) = Arc::clone(&shared.queries).acquire_owned().await else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let stop = Stop::new();
    let _guard = StopOnDrop(stop.clone());
    let search = move || {
        // The turn lasts as long as the search, even if its request is abandoned.
        let _turn = turn;
        answer(&request, &stop)
    };
    match tokio::task::spawn_blocking(search).await {
        Ok(answer) => ([(header::CONTENT_TYPE, "application/json")], answer).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
