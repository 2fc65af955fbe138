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
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A foreign `Host` means a name rebound to loopback. The port is not compared, so that tunnels work.
fn is_our_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let is_local =
        |name: &str| ["127.0.0.1", "localhost", "[::1]"].iter().any(|local| name.eq_ignore_ascii_case(local));
    let own_origin = format!("http://{host}");
    !host.contains('@')
        && host.parse::<Authority>().is_ok_and(|authority| is_local(authority.host()))
        && headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes()))
}
