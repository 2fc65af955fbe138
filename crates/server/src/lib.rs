//! Serves the page on loopback, and runs a controller for each tab over a WebSocket.

mod assets;
mod guard;
mod listener;
mod queries;
mod socket;

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Router, middleware};
use inarow_controller::{LONGEST_MOVE, practice_json, search_tree_json};
use inarow_platform::Settings;
use tokio::sync::Semaphore;

/// A browser keeps its settings by port, so it helps to use the same one each time.
const USUAL_PORT: u16 = 4453;
/// Each tab has a search thread and tables of its own.
const MOST_TABS: usize = 16;
/// Further requests for a recorded search or a puzzle wait their turn.
const MOST_QUERIES: usize = 2;

/// A bound port, ready to serve the page.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
    longest_move: Duration,
}

/// What every request's handler can see.
struct Shared {
    settings: Settings,
    longest_move: Duration,
    tabs: Semaphore,
    queries: Arc<Semaphore>,
}

impl Server {
    /// Listens on loopback. Port 0 picks a free one; with no port, the usual one is tried first.
    pub fn bind(port: Option<u16>, settings: Settings) -> io::Result<Self> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port)?,
            None => listen(USUAL_PORT).or_else(|_| listen(0))?,
        };
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, settings, longest_move: LONGEST_MOVE })
    }

    /// Lets a computer's move take this long, if that is more than the page may ask for by itself.
    #[must_use]
    pub fn allow_time(self, time: Duration) -> Self {
        Self { longest_move: self.longest_move.max(time), ..self }
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Prints the page's address with a query, opens it in the browser if asked, and serves until the process ends.
    pub fn present(self, query: &str, open: bool) -> io::Result<()> {
        let url = self.url() + query;
        writeln!(io::stdout(), "{url}")?;
        writeln!(io::stderr(), "Serving the page at that address. Press Ctrl-C to stop.").ok();
        if open {
            // A browser in the terminal returns only when it is closed.
            std::thread::spawn(move || {
                if webbrowser::open(&url).is_err() {
                    writeln!(io::stderr(), "No browser could be started, so open the address yourself.").ok();
                }
            });
        }
        self.run()
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let shared = Shared {
            settings: self.settings,
            longest_move: self.longest_move,
            tabs: Semaphore::new(MOST_TABS),
            queries: Arc::new(Semaphore::new(MOST_QUERIES)),
        };
        let app = Router::new()
            .route("/engine", get(socket::upgrade))
            .route("/tree", post(|State(shared), body| queries::run(search_tree_json, shared, body)))
            .route("/practice", post(|State(shared), body| queries::run(practice_json, shared, body)))
            .route("/host.json", get(async || r#"{"games": null}"#))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn(guard::check))
            .with_state(Arc::new(shared));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { listener::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await })
    }
}
