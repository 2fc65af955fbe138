//! Serves the page, and runs a controller for each tab over a WebSocket.
//!
//! A [`Server`] does so for one person, on loopback. A [`Host`] does so for many, and carries their games to the hall.

mod assets;
mod desk;
mod guard;
mod heartbeat;
mod host;
mod listener;
mod page;
mod queries;
mod quota;
mod searches;
mod tab;

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::middleware;
use axum::routing::get;
pub use host::{Access, Host, HostLimits, Origin};
use inarow_controller::LONGEST_MOVE;
pub use inarow_host::{Hall, HallLimits};
use inarow_platform::Settings;
use tokio::runtime::Handle;

use crate::listener::Listener;
use crate::page::Page;
use crate::quota::Quota;

/// A browser keeps its settings by port, so it helps to use the same one each time.
const USUAL_PORT: u16 = 4453;
const MOST_CONNECTIONS: usize = 128;

/// A bound port, ready to serve the page.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
    longest_move: Duration,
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
        let routes = Page::private(self.settings, self.longest_move).routes();
        let app = routes.route("/desk", get(desk::upgrade)).layer(middleware::from_fn(guard::check));
        page::runtime().build()?.block_on(async {
            let listener = Listener {
                socket: tokio::net::TcpListener::from_std(self.listener)?,
                connections: Quota::new(MOST_CONNECTIONS, MOST_CONNECTIONS),
                proxies: Vec::new(),
            };
            listener.serve(app, Handle::current()).await;
            Ok(())
        })
    }
}
