//! Accepts connections, within a bound on their number and on how long they may sit idle.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

const MOST_CONNECTIONS: usize = 128;
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// Enough for a link to the longest game, with other local sites' cookies beside it.
const MOST_HEADER_BYTES: usize = 64 * 1024;

pub(super) async fn serve(listener: TcpListener, app: Router) -> io::Result<()> {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let place = places.clone().acquire_owned().await.map_err(io::Error::other)?;
        let Ok((stream, _)) = listener.accept().await else {
            // A shortage of file descriptors passes, and so does a client that hung up first.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        // Without this, a move's small messages wait for one another. A socket that refuses is only slower.
        stream.set_nodelay(true).ok();
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(LONGEST_SILENCE)
            .max_buf_size(MOST_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(app.clone()))
            .with_upgrades();
        tokio::spawn(async move {
            // A connection that breaks concerns only its client.
            connection.await.ok();
            drop(place);
        });
    }
}
