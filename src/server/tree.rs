//! Records a search for the page's Search view.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::Shared;
use crate::controller::search_tree_json;
use crate::platform::Stop;

/// Ends the search when its request is abandoned.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

pub(super) async fn record(State(shared): State<Arc<Shared>>, request: String) -> Response {
    let (Ok(turn), stop) = (Arc::clone(&shared.trees).acquire_owned().await, Stop::new()) else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let _guard = StopOnDrop(stop.clone());
    match tokio::task::spawn_blocking(move || (search_tree_json(&request, &stop), turn)).await {
        Ok((answer, _)) => ([(header::CONTENT_TYPE, "application/json")], answer).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
