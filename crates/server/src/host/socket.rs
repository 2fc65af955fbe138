//! The WebSocket at `/games`, between a client and the hall.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use inarow_host::{Dismissed, Door, Guest, MOST_MESSAGE_BYTES, busy_message};
use tokio::runtime::Handle;

use crate::heartbeat::{Heartbeat, send, turn_away};
use crate::quota::{Quota, Visitor};

pub(super) struct Games {
    pub door: Door,
    pub sockets: Quota,
    /// It carries nothing but these sockets.
    pub runtime: Handle,
}

pub(super) async fn upgrade(
    State(games): State<Arc<Games>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    upgrade.read_buffer_size(MOST_MESSAGE_BYTES).on_upgrade(async move |mut socket| {
        let Some(place) = games.sockets.take(Some(visitor)) else {
            send(&mut socket, Message::text(busy_message())).await;
            return turn_away(socket, "too many connections").await;
        };
        let guest = games.door.enter(visitor.address());
        games.runtime.spawn(async move {
            converse(socket, guest).await;
            drop(place);
        });
    })
}

async fn converse(mut socket: WebSocket, mut guest: Guest) -> Option<()> {
    let mut heartbeat = Heartbeat::new();
    loop {
        let outgoing = tokio::select! {
            biased;
            heard = guest.hear() => heard.ok()?.map(Message::text),
            message = socket.recv(), if !guest.is_waiting() => {
                heartbeat.heard();
                receive(message?.ok()?, &mut guest).ok()?
            }
            ping = heartbeat.ping(), if !guest.is_waiting() => Some(ping?),
        };
        if let Some(message) = outgoing {
            send(&mut socket, message).await?;
        }
    }
}

fn receive(message: Message, guest: &mut Guest) -> Result<Option<Message>, Dismissed> {
    let answer = match message {
        Message::Text(text) => guest.ask(&text)?,
        // Only text is a message, and this is refused like any other that is empty.
        Message::Binary(_) => guest.ask("")?,
        // The socket answers these by itself, as it is next read.
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => guest.count_frame().map(|_| None)?,
    };
    Ok(answer.map(Message::text))
}
