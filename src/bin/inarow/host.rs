//! `inarow host`: the page for many people, and their games with each other.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::RangedI64ValueParser;
use clap::{Args, value_parser};
use inarow_platform::{MAX_HASH_MIB, parse_duration};
use inarow_server::{Access, Hall, HallLimits, HostLimits, Origin};
use signal_hook::consts::{SIGINT, SIGTERM};

const USUAL_PORT: u16 = 4454;
/// The messages in a second that an address may send for each of its devices.
const DEVICE_RATE: u32 = 5;

const EXAMPLES: &str = "\
Examples:
  inarow host --listen 0.0.0.0              For a class or a club, on its own network
  inarow host --trust-proxy 127.0.0.1       Behind a proxy with HTTPS, on this computer";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Host {
    /// An address, a port, or both; 0.0.0.0 lets other computers in, and port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:4454", value_parser = parse_address)]
    listen: SocketAddr,
    /// The SQLite database of the games, which is made if there is none
    #[arg(long, value_name = "FILE", default_value = "inarow-host.sqlite")]
    data: PathBuf,
    /// Let the pages of another site play here; may be repeated
    #[arg(long, value_name = "URL")]
    allow_origin: Vec<Origin>,
    /// Take visitors' addresses from the X-Forwarded-For of the proxy at this address; may be repeated
    #[arg(long, value_name = "IP")]
    trust_proxy: Vec<IpAddr>,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// Players and watchers connected at once
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = count())]
    max_sockets: u32,
    /// Tabs that show this host's page at once
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = count())]
    max_tabs: u32,
    /// Devices behind one address; each adds a tab, two sockets and five messages a second to its share
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count())]
    max_devices: u32,
    /// Messages a second from one socket; ten seconds' worth may come at once
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count())]
    max_rate: u32,
    /// New games a day from one address
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = count())]
    max_daily_games: u32,
    /// Games in the database, finished ones included
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = count())]
    max_games: u32,
    /// Days for which a game is kept after its last change
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = count())]
    keep_days: u32,
    /// How long a clock waits for its player after the host was down
    #[arg(long, value_name = "TIME", default_value = "2min", value_parser = parse_duration)]
    reconnect_time: Duration,
    /// Visitors' searches at once; others wait their turn
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = count())]
    searches: u32,
    /// Table memory of each search, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 16, value_parser = value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    hash: u32,
}

fn count() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=10_000_000)
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().to_ascii_lowercase().replace("localhost", "127.0.0.1");
    let with_port = || text.trim_matches(['[', ']']).parse().map(|address| SocketAddr::new(address, USUAL_PORT));
    let on_loopback = || text.parse().map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let address = text.parse().or_else(|_| with_port()).or_else(|_| on_loopback());
    address.map_err(|_| "expected an IP address, a port, or both, such as 0.0.0.0, 8080 or 0.0.0.0:8080")
}

impl LimitFlags {
    fn for_hall(&self) -> HallLimits {
        HallLimits {
            games: self.max_games as usize,
            daily_games: self.max_daily_games,
            socket_rate: self.max_rate,
            address_rate: self.max_rate.max(DEVICE_RATE * self.max_devices),
            keep: Duration::from_hours(24) * self.keep_days,
            reconnect_time: self.reconnect_time,
        }
    }

    fn for_host(&self) -> HostLimits {
        HostLimits {
            sockets: self.max_sockets as usize,
            tabs: self.max_tabs as usize,
            devices: self.max_devices as usize,
            searches: self.searches as usize,
            hash_mib: self.hash as usize,
        }
    }
}

impl Host {
    pub fn run(self) -> Result<ExitCode> {
        let data = self.data.display();
        let host = inarow_server::Host::bind(self.listen)
            .with_context(|| format!("cannot listen on {}; --listen chooses another address", self.listen))?;
        let (hall, door) =
            Hall::open(&self.data, self.limits.for_hall()).with_context(|| format!("cannot keep games in {data}"))?;
        let must_stop = Arc::default();
        // A handler for SIGHUP would undo `nohup`.
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&must_stop))?;
        }

        let urls = host.urls()?;
        let is_private = self.listen.ip().is_loopback() && self.trust_proxy.is_empty();
        host.start(door, Access { origins: self.allow_origin, proxies: self.trust_proxy }, self.limits.for_host())?;
        writeln!(io::stdout(), "{}", urls.join("\n"))?;
        writeln!(io::stderr(), "Hosting games there, and keeping them in {data}. Press Ctrl-C to stop.").ok();
        if is_private {
            writeln!(io::stderr(), "Only this computer can reach it; --listen 0.0.0.0 lets others in.").ok();
        }
        hall.run(&must_stop);
        Ok(ExitCode::SUCCESS)
    }
}
