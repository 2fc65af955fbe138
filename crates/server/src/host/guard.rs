//! Which sites may use a host, and whose word is taken for a visitor's address.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use url::Url;

use crate::guard::{host_of, is_local, is_origin, with_safe_headers};
use crate::listener::Peer;
use crate::quota::Visitor;

/// A site, as a browser names it in the `Origin` header.
#[derive(Clone, Debug)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    /// Takes the address of any page of the site.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && !text.contains('*'));
        let url = url.ok_or("expected one site's address, such as https://example.org")?;
        Ok(Self(url.origin().ascii_serialization()))
    }
}

/// Who is trusted, beyond the host's own page.
#[derive(Clone, Debug)]
pub struct Access {
    /// Sites whose pages may play here.
    pub origins: Vec<Origin>,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
}

pub(super) struct Guard {
    pub access: Access,
    /// Whether only this computer should be able to reach the host.
    pub is_private: bool,
}

pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    if let Err(reason) = guard.admit(&request) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let visitor = Visitor::at(guard.client_of(peer, request.headers()));
    request.extensions_mut().insert(visitor);
    with_safe_headers(next.run(request).await)
}

impl Guard {
    /// A program that is no browser names no origin. It can do no more than any visitor can.
    fn admit(&self, request: &Request) -> Result<(), &'static str> {
        let host = host_of(request.headers()).ok_or("the request names no host\n")?;
        if self.is_private && !is_local(&host) {
            return Err("this host answers only its own computer; behind a proxy, start it with --trust-proxy\n");
        }
        let others = if request.uri().path() == "/games" { &self.access.origins[..] } else { &[] };
        let is_allowed = |sent: &HeaderValue| {
            ["http", "https"].iter().any(|scheme| is_origin(sent, &format!("{scheme}://{host}")))
                || others.iter().any(|origin| is_origin(sent, &origin.0))
        };
        if !request.headers().get_all(header::ORIGIN).iter().all(is_allowed) {
            return Err("this host does not allow that site; see --allow-origin\n");
        }
        Ok(())
    }

    /// Each proxy appends the address that it heard from, so the list is believed from its end, as far as trust goes.
    fn client_of(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b',')).map(parse_hop);
        let mut client = peer;
        while self.access.proxies.contains(&client)
            && let Some(Some(earlier)) = hops.next()
        {
            client = earlier.to_canonical();
        }
        client
    }
}

/// Some proxies add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(hop).ok()?.trim();
    text.parse().or_else(|_| text.parse().map(|address: SocketAddr| address.ip())).ok()
}
