//! Keeps other sites out: a browser lets any of them send requests to loopback.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub(super) async fn check(request: Request, next: Next) -> Response {
    if !is_our_own(request.headers()) {
        return (StatusCode::FORBIDDEN, "inarow only answers its own page on this computer\n").into_response();
    }
    with_safe_headers(next.run(request).await)
}

pub(super) fn with_safe_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The port is not compared, so that tunnels work.
fn is_our_own(headers: &HeaderMap) -> bool {
    let Some(host) = host_of(headers).filter(is_local) else { return false };
    headers.get_all(header::ORIGIN).iter().all(|origin| is_origin(origin, &format!("http://{host}")))
}

/// The name and port by which the client knows us.
pub(super) fn host_of(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::HOST)?.to_str().ok().filter(|host| !host.contains('@'))?.parse().ok()
}

/// Any other name, in a request to loopback, may have been rebound to it.
pub(super) fn is_local(host: &Authority) -> bool {
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|local| host.host().eq_ignore_ascii_case(local))
}

pub(super) fn is_origin(sent: &HeaderValue, origin: &str) -> bool {
    sent.as_bytes().eq_ignore_ascii_case(origin.as_bytes())
}
