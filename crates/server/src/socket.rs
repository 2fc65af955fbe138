//! One tab's conversation with its controller. When the tab goes, so does its search.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use inarow_controller::Session;
use inarow_core::formats::MAX_GAME_BYTES;
use tokio::sync::mpsc;

use super::Shared;

/// The largest file that the page opens fits, even if JSON has to escape every character of it.
const MOST_MESSAGE_BYTES: usize = 8 * MAX_GAME_BYTES;
const QUEUED_UPDATES: usize = 16;

pub(super) async fn upgrade(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |mut socket| match shared.tabs.try_acquire() {
        Ok(_place) => converse(socket, &shared).await,
        // A page cannot see why an upgrade was refused, but it can see why a socket was closed.
        Err(_) => {
            let frame = CloseFrame { code: close_code::AGAIN, reason: "too many tabs".into() };
            socket.send(Message::Close(Some(frame))).await.ok();
        }
    })
}

async fn converse(mut socket: WebSocket, shared: &Shared) {
    let (sender, mut updates) = mpsc::channel(QUEUED_UPDATES);
    let forward = move |update| drop(sender.blocking_send(update));
    let Ok(mut session) = Session::new(shared.settings, shared.longest_move, forward) else {
        return;
    };
    let began = std::time::Instant::now();
    loop {
        let events = tokio::select! {
            Some(update) = updates.recv() => session.apply(|controller| {
                controller.set_time(began.elapsed());
                controller.update(update)
            }),
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => session.apply(|controller| {
                    controller.set_time(began.elapsed());
                    controller.request_json(&text)
                }),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                _ => return,
            },
        };
        let batch = serde_json::to_string(&events).expect("events are plain data");
        if !events.is_empty() && socket.send(Message::text(batch)).await.is_err() {
            return;
        }
    }
}
