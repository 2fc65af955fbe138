//! One tab's conversation with its controller. When the tab goes, so does its search.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use inarow_controller::{Job, JobUpdate, Session};
use inarow_platform::Stop;
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, spawn_blocking};
use tokio::time::{Instant, sleep_until};

use crate::heartbeat::{Heartbeat, send, turn_away};
use crate::page::Page;
use crate::quota::Visitor;
use crate::searches::Searches;

const QUEUED_UPDATES: usize = 16;
const READ_BUFFER_BYTES: usize = 16 << 10;
/// A longer message is a file, and takes the slow lane.
const LONGEST_QUICK_MESSAGE: usize = 64 << 10;
/// So does whatever follows a request that took longer than this.
const LONGEST_QUICK_WORK: Duration = Duration::from_millis(250);

enum Input {
    Request(Utf8Bytes),
    Update(Box<JobUpdate>),
}

struct Tab {
    session: Session,
    began: Instant,
    was_slow: bool,
}

pub(super) async fn upgrade(
    State(page): State<Arc<Page>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(page.most_message_bytes).max_frame_size(page.most_message_bytes);
    upgrade.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(async move |socket| match page.tabs.take(Some(visitor)) {
        Some(_place) => converse(socket, &page).await.unwrap_or_default(),
        None => turn_away(socket, "too many tabs").await,
    })
}

async fn converse(mut socket: WebSocket, page: &Page) -> Option<()> {
    let (sender, mut updates) = mpsc::channel(QUEUED_UPDATES);
    let session = match &page.searches {
        Some(searches) => Session::with_launcher(launcher(searches.clone(), page, sender)),
        None => {
            Session::new(page.settings, page.longest_move, move |update| drop(sender.blocking_send(update))).ok()?
        }
    };
    let mut tab = Box::new(Tab { session, began: Instant::now(), was_slow: false });
    let mut heartbeat = Heartbeat::new();
    loop {
        let input = tokio::select! {
            Some(update) = updates.recv() => Input::Update(Box::new(update)),
            message = socket.recv() => {
                heartbeat.heard();
                match message?.ok()? {
                    Message::Text(text) => Input::Request(text),
                    Message::Ping(_) | Message::Pong(_) => continue,
                    Message::Binary(_) | Message::Close(_) => return None,
                }
            }
            ping = heartbeat.ping(), if page.is_public() => {
                send(&mut socket, ping?).await?;
                continue;
            }
        };
        let is_file = matches!(&input, Input::Request(text) if text.len() > LONGEST_QUICK_MESSAGE);
        let lane = if is_file || tab.was_slow { &page.slow_lane } else { &page.quick_lane };
        let turn = lane.acquire().await.ok()?;
        let batch;
        (batch, tab) = spawn_blocking(move || (tab.apply(input), tab)).await.ok()?;
        drop(turn);
        if let Some(batch) = batch {
            send(&mut socket, Message::text(batch)).await?;
        }
    }
}

impl Tab {
    /// Gives the events that come of it, if any, as JSON.
    fn apply(&mut self, input: Input) -> Option<String> {
        let now = Instant::now();
        self.session.set_time(now - self.began);
        let events = self.session.apply(|controller| match input {
            Input::Request(text) => controller.request_json(&text),
            Input::Update(update) => controller.update(*update),
        });
        let batch = (!events.is_empty()).then(|| serde_json::to_string(&events).expect("events are plain data"));
        self.was_slow = now.elapsed() > LONGEST_QUICK_WORK;
        batch
    }
}

/// Takes a job out of the queue for turns when its tab no longer wants it.
struct AbortOnDrop(AbortHandle);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Runs each of a tab's jobs when its turn comes, among those of all tabs.
fn launcher(searches: Searches, page: &Page, updates: mpsc::Sender<JobUpdate>) -> impl FnMut(Job, Stop) + use<> {
    let settings = page.settings;
    let longest_move = page.longest_move;
    let runtime = Handle::current();
    let mut latest = None;
    move |job, stop| {
        let searches = searches.clone();
        let updates = updates.clone();
        let task = runtime.spawn(async move {
            let id = job.id;
            let due = Instant::now() + Duration::from_millis(job.pace_ms.into());
            let progress = updates.clone();
            // A tab that does not read misses some progress, and cannot hold up a turn.
            let search = move || job.run_alone(settings, longest_move, &stop, |update| drop(progress.try_send(update)));
            let last = searches.run(search).await.unwrap_or_else(|| JobUpdate::failure(id, "the search crashed"));
            sleep_until(due).await;
            updates.send(last).await.ok();
        });
        latest.replace(AbortOnDrop(task.abort_handle()));
    }
}
