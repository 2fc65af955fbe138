//! Answers the Search and Practice views, whose requests each stand alone.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use inarow_platform::Stop;
use tokio::time::timeout;

use crate::page::Page;

const LONGEST_UPLOAD: Duration = Duration::from_secs(60);

/// Ends the search when its request is abandoned.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

pub(super) async fn run(answer: fn(&str, &Stop) -> String, page: Arc<Page>, request: Request) -> Response {
    let Some(_place) = page.waiting_queries.take(request.extensions().get().copied()) else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let query = match timeout(LONGEST_UPLOAD, String::from_request(request, &())).await {
        Ok(Ok(query)) => query,
        Ok(Err(rejection)) => return rejection.into_response(),
        Err(_) => return StatusCode::REQUEST_TIMEOUT.into_response(),
    };
    let stop = Stop::new();
    let _guard = StopOnDrop(stop.clone());
    match page.queries.run(move || answer(&query, &stop)).await {
        Some(answer) => ([(header::CONTENT_TYPE, "application/json")], answer).into_response(),
        None => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
