//! The routes of the page, and what its tabs share.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::routing::{get, post};
use inarow_controller::{practice_json, search_tree_json};
use inarow_core::formats::MAX_GAME_BYTES;
use inarow_platform::Settings;
use serde_json::json;
use tokio::runtime::Builder;
use tokio::sync::Semaphore;

use crate::quota::Quota;
use crate::searches::Searches;
use crate::{HostLimits, assets, queries, tab};

pub(crate) const PRIVATE_TABS: usize = 16;
const PRIVATE_QUERIES: usize = 2;
/// On a host, a search holds a turn that others may be waiting for.
const PUBLIC_LONGEST_MOVE: Duration = Duration::from_secs(20);
/// Recorded searches and puzzles that wait for a turn. Each holds its request in memory.
const MOST_WAITING_QUERIES: usize = 128;

pub(crate) struct Page {
    pub settings: Settings,
    pub longest_move: Duration,
    pub tabs: Quota,
    pub most_message_bytes: usize,
    /// The turns that a host's tabs take at searching. With none, each tab keeps a thread and tables of its own.
    pub searches: Option<Searches>,
    /// The turns for recorded searches and puzzles, which thus never keep a computer's move waiting.
    pub queries: Searches,
    pub waiting_queries: Quota,
    /// Turns at a controller, for the usual requests. Few are at work at once, so that they leave time for games.
    pub quick_lane: Semaphore,
    /// The same for large files, which so wait only for each other.
    pub slow_lane: Semaphore,
}

impl Page {
    /// For one person.
    pub fn private(settings: Settings, longest_move: Duration) -> Self {
        Self {
            settings,
            longest_move,
            tabs: Quota::new(PRIVATE_TABS, PRIVATE_TABS),
            // The largest file that the page opens fits, even if JSON has to escape every character of it.
            most_message_bytes: 8 * MAX_GAME_BYTES,
            searches: None,
            queries: Searches::new(PRIVATE_QUERIES),
            waiting_queries: Quota::new(MOST_WAITING_QUERIES, MOST_WAITING_QUERIES),
            quick_lane: Semaphore::new(4),
            slow_lane: Semaphore::new(1),
        }
    }

    /// For the visitors of a host.
    pub fn public(limits: &HostLimits) -> Self {
        Self {
            tabs: Quota::new(limits.tabs, limits.devices),
            most_message_bytes: MAX_GAME_BYTES,
            searches: Some(Searches::in_background(limits.searches)),
            queries: Searches::in_background(limits.searches.div_ceil(4)),
            waiting_queries: Quota::new(2 * MOST_WAITING_QUERIES, MOST_WAITING_QUERIES),
            ..Self::private(Settings::default().hash_mib(limits.hash_mib), PUBLIC_LONGEST_MOVE)
        }
    }

    pub fn is_public(&self) -> bool {
        self.searches.is_some()
    }

    pub fn routes(self) -> Router {
        let host_json = json!({"games": self.is_public().then_some("games")}).to_string();
        Router::new()
            .route("/engine", get(tab::upgrade))
            .route("/tree", post(|State(page), request| queries::run(search_tree_json, page, request)))
            .route("/practice", post(|State(page), request| queries::run(practice_json, page, request)))
            .route("/host.json", get(([(header::CONTENT_TYPE, "application/json")], host_json)))
            .fallback(get(assets::serve))
            .with_state(Arc::new(self))
    }
}

/// A runtime for those routes. The controllers work on its blocking threads, with as much stack as a main thread has.
pub(crate) fn runtime() -> Builder {
    let mut builder = Builder::new_current_thread();
    builder.enable_all().thread_name("controller").thread_stack_size(8 << 20);
    builder
}
