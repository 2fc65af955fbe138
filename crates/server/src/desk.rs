//! One tab's desk, which holds the files that it has brought. They go when the tab does.
//!
//! A host has none: its visitors could fill its memory, and their files are their own.

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use inarow_controller::Desk;
use inarow_core::formats::MAX_DOCUMENT_BYTES;
use inarow_core::text::decode;
use tokio::sync::Semaphore;

use crate::page::PRIVATE_TABS;

/// The most that the page sends, with room for the names of its files.
const MOST_MESSAGE_BYTES: usize = MAX_DOCUMENT_BYTES + (32 << 20);

static DESKS: Semaphore = Semaphore::const_new(PRIVATE_TABS);

pub(super) async fn upgrade(upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    upgrade.on_upgrade(async |socket| {
        if let Ok(_place) = DESKS.try_acquire() {
            converse(socket).await;
        }
    })
}

async fn converse(mut socket: WebSocket) {
    let mut desk = Desk::new(decode);
    while let Some(Ok(message)) = socket.recv().await {
        let Message::Binary(request) = message else { continue };
        let work = tokio::task::spawn_blocking(move || (desk.answer(request.into()), desk));
        let Ok((answer, returned)) = work.await else { return };
        desk = returned;
        if socket.send(Message::text(answer)).await.is_err() {
            return;
        }
    }
}
