//! Serves the page and its games to many people.
//!
//! Nothing that a visitor asks of the page can delay a move, as each kind of work has threads of its own:
//!
//! | Thread | Does | Priority |
//! |---|---|---|
//! | The caller's | The hall: the referees and the database | Normal |
//! | `games` | Accepts connections, and carries the sockets of `/games` | Normal |
//! | `pages`, `controller` | HTTP, and the tabs' controllers | Lower |
//! | `search` | The tabs' searches, a few at once | Lowest |

mod guard;
mod socket;

use std::future::pending;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::{io, thread};

use axum::middleware;
use axum::routing::get;
pub use guard::{Access, Origin};
use inarow_host::Door;
use thread_priority::ThreadPriority;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};

use self::guard::Guard;
use self::socket::Games;
use crate::listener::Listener;
use crate::page::{self, Page};
use crate::quota::Quota;

/// After a restart, everybody comes back at once.
const BACKLOG: u32 = 4096;
/// A browser opens up to six, and then its WebSockets.
const CONNECTIONS_FOR_A_TAB: usize = 8;
/// A device may reconnect before its lost socket has been noticed.
const SOCKETS_FOR_A_DEVICE: usize = 2;
/// On a scale from 0 to 99, where normal is about 50.
const PAGE_PRIORITY: u8 = 30;

/// How much of the machine a host's visitors may have at once.
#[derive(Clone, Copy, Debug)]
pub struct HostLimits {
    /// Sockets at `/games`.
    pub sockets: usize,
    /// Tabs with the host's own page.
    pub tabs: usize,
    /// The devices behind one address that there is room for.
    pub devices: usize,
    pub searches: usize,
    /// The tables of each search.
    pub hash_mib: usize,
}

/// A bound port, ready to host games.
#[derive(Debug)]
pub struct Host {
    socket: TcpListener,
    address: SocketAddr,
    games: Runtime,
}

impl Host {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let games = Builder::new_current_thread().enable_all().build()?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // This lets a restarted host have its port at once. On Windows it would let another program share it.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let socket = games.block_on(async { socket.listen(BACKLOG) })?;
        Ok(Self { address: socket.local_addr()?, socket, games })
    }

    /// The addresses of the page. On all interfaces, they are those that other computers can use, if there are any.
    pub fn urls(&self) -> io::Result<Vec<String>> {
        let mut addresses = vec![self.address.ip()];
        if self.address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs()?;
            let usable = interfaces.iter().filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
            addresses = usable.map(|it| it.ip()).filter(|ip| ip.is_ipv4() == self.address.is_ipv4()).collect();
            // Bridges of containers usually have addresses in 172.16/12, and a room's network seldom does.
            addresses.sort_by_key(|ip| matches!(ip, IpAddr::V4(ip) if ip.octets()[0] == 172));
        }
        if addresses.is_empty() {
            addresses.push(Ipv4Addr::LOCALHOST.into());
        }
        Ok(addresses.into_iter().map(|ip| format!("http://{}/", SocketAddr::new(ip, self.address.port()))).collect())
    }

    /// Serves on other threads until the process ends, and sends the players through a hall's door.
    pub fn start(self, door: Door, mut access: Access, limits: HostLimits) -> io::Result<()> {
        // Many systems start a program with room for only a thousand sockets, or fewer.
        rlimit::increase_nofile_limit(u64::MAX)?;
        access.proxies.iter_mut().for_each(|proxy| *proxy = proxy.to_canonical());
        // Each socket of a game begins as a connection too, however few tabs are allowed.
        let connections = (CONNECTIONS_FOR_A_TAB * limits.tabs).max(BACKLOG as usize);
        let listener = Listener {
            socket: self.socket,
            connections: Quota::new(connections, CONNECTIONS_FOR_A_TAB * limits.devices),
            proxies: access.proxies.clone(),
        };
        let sockets = Quota::new(limits.sockets, SOCKETS_FOR_A_DEVICE * limits.devices);
        let games = Games { door, sockets, runtime: self.games.handle().clone() };
        let guard = Guard { is_private: self.address.ip().is_loopback() && access.proxies.is_empty(), access };
        let app = Page::public(&limits)
            .routes()
            .route("/games", get(socket::upgrade).with_state(Arc::new(games)))
            .layer(middleware::from_fn_with_state(Arc::new(guard), guard::check));

        let pages = page::runtime().on_thread_start(give_way_to_games).build()?;
        let serve = listener.serve(app, pages.handle().clone());
        thread::Builder::new().name("pages".into()).spawn(move || {
            give_way_to_games();
            pages.block_on(pending::<()>());
        })?;
        thread::Builder::new().name("games".into()).spawn(move || self.games.block_on(serve))?;
        Ok(())
    }
}

/// If the system refuses, as when the whole program has a lower priority already, the bounds on the work still hold.
fn give_way_to_games() {
    let priority = PAGE_PRIORITY.try_into().expect("it is on the scale");
    ThreadPriority::Crossplatform(priority).set_for_current().ok();
}
