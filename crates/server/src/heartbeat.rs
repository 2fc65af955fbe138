//! Finds the WebSockets whose other end has gone without a word. The pings also keep a proxy from closing a quiet one.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};

const BEAT: Duration = Duration::from_secs(20);
const MOST_UNANSWERED: u32 = 2;
const LONGEST_SEND: Duration = Duration::from_secs(120);

pub(crate) struct Heartbeat {
    beats: Interval,
    unanswered: u32,
}

impl Heartbeat {
    pub fn new() -> Self {
        let mut beats = interval_at(Instant::now() + BEAT, BEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { beats, unanswered: 0 }
    }

    /// Call it for every frame that comes.
    pub fn heard(&mut self) {
        self.unanswered = 0;
    }

    /// Waits until a ping is due, and gives it, or none if the socket should be given up. It is safe to cancel.
    pub async fn ping(&mut self) -> Option<Message> {
        self.beats.tick().await;
        self.unanswered += 1;
        (self.unanswered <= MOST_UNANSWERED).then(|| Message::Ping(Bytes::new()))
    }
}

/// Gives none if the client has gone, or does not read.
pub(crate) async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(LONGEST_SEND, socket.send(message)).await.ok()?.ok()
}

/// A page cannot see why an upgrade was refused, but it can see why a socket was closed.
pub(crate) async fn turn_away(mut socket: WebSocket, reason: &'static str) {
    send(&mut socket, Message::Close(Some(CloseFrame { code: close_code::AGAIN, reason: reason.into() }))).await;
}
