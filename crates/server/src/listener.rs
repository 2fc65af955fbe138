//! Accepts connections, within a bound on their number and on how long they may sit idle.

use std::net::IpAddr;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;

use crate::quota::{Place, Quota, Visitor};

const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// Enough for a link to the longest game, with other local sites' cookies beside it.
const MOST_HEADER_BYTES: usize = 64 * 1024;

/// The other end of a request's connection, which may be a proxy.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub IpAddr);

pub(crate) struct Listener {
    pub socket: TcpListener,
    /// A connection that has become a WebSocket no longer counts here.
    pub connections: Quota,
    /// Each of these speaks for many visitors.
    pub proxies: Vec<IpAddr>,
}

impl Listener {
    /// Answers requests on the runtime `http`, for ever.
    pub async fn serve(self, app: Router, http: Handle) {
        loop {
            let Ok((stream, peer)) = self.socket.accept().await else {
                // A shortage of file descriptors passes, and so does a client that hung up first.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let peer = peer.ip().to_canonical();
            let visitor = (!self.proxies.contains(&peer)).then(|| Visitor::at(peer));
            if let Some(place) = self.connections.take(visitor) {
                http.spawn(answer(stream, peer, app.clone(), place));
            }
        }
    }
}

async fn answer(stream: TcpStream, peer: IpAddr, app: Router, _place: Place) {
    // Without this, a move's small messages wait for one another. A socket that refuses is only slower.
    stream.set_nodelay(true).ok();
    let app = TowerToHyperService::new(app);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(Peer(peer));
        request.extensions_mut().insert(Visitor::at(peer));
        app.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(LONGEST_SILENCE)
        .max_buf_size(MOST_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    // A connection that breaks concerns only its client.
    connection.with_upgrades().await.ok();
}
