//! Keeps other sites away from a server that any page in the player's browser can address.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Whether a request's `Host` and any `Origin` are this server's own. Another `Host` is an attack by DNS
/// rebinding, and another `Origin` is some other site's script or form.
fn is_from_our_page(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |authority: &str| {
        let (name, stated) = authority.split_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && stated.parse() == Ok(port)
    };
    let all_are_ours = |name: HeaderName, scheme: &str| {
        let mut values = headers.get_all(name).iter();
        values.all(|value| value.to_str().ok().and_then(|text| text.strip_prefix(scheme)).is_some_and(is_ours))
    };
    headers.contains_key(header::HOST) && all_are_ours(header::HOST, "") && all_are_ours(header::ORIGIN, "http://")
}

pub(super) async fn only_our_page(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_from_our_page(request.headers(), port) {
        return (StatusCode::FORBIDDEN, "this server answers only its own page").into_response();
    }
    let mut response = next.run(request).await;
    // The page of a trace comes with a policy of its own.
    response.headers_mut().entry(header::CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(POLICY));
    let headers = [(header::X_CONTENT_TYPE_OPTIONS, "nosniff"), (header::CACHE_CONTROL, "no-store")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
