//! The files that a browser is given. They are all in memory, so no path can lead anywhere else.

use std::sync::OnceLock;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Request, Response, StatusCode};

pub(crate) const MISSING: &str = "This Ringout was built without its web page, so phones cannot join. \
    To get it, run `rustup target add wasm32-unknown-unknown` and build Ringout again.";

/// Scripts come only from here. Connections may go to an heir's gateway too.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self'; media-src blob:; connect-src * ws: wss:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static PAGE: OnceLock<&'static [PageFile]> = OnceLock::new();

pub struct PageFile {
    /// Any but `/` has a hash of its content in it, and so can be cached for ever.
    pub path: &'static str,
    pub content_type: &'static str,
    /// Quoted, as in HTTP.
    pub etag: &'static str,
    pub gzipped: &'static [u8],
}

/// Gives every gateway of this process its page. Without one, a host opens no gateway.
pub fn install_page(files: &'static [PageFile]) {
    _ = PAGE.set(files);
}

pub(crate) fn is_installed() -> bool {
    PAGE.get().is_some_and(|files| !files.is_empty())
}

pub(super) type Reply = Response<Full<Bytes>>;

pub(super) fn plain_reply(status: StatusCode, text: &'static str) -> Reply {
    let mut reply = Response::new(Full::from(text));
    *reply.status_mut() = status;
    reply
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    reply
}

pub(super) fn reply_with_file<B>(request: &Request<B>) -> Reply {
    if !is_installed() {
        return plain_reply(StatusCode::SERVICE_UNAVAILABLE, MISSING);
    }
    let mut files = PAGE.get().copied().unwrap_or_default().iter();
    let Some(file) = files.find(|file| file.path == request.uri().path()) else {
        return plain_reply(StatusCode::NOT_FOUND, "There is no such file.");
    };
    let is_cached =
        request.headers().get(header::IF_NONE_MATCH).is_some_and(|tag| tag == file.etag);
    let mut reply = Response::new(Full::from(if is_cached { &[] } else { file.gzipped }));
    if is_cached {
        *reply.status_mut() = StatusCode::NOT_MODIFIED;
    }
    // The front page names the others, so a browser that asks for it each time never mixes releases.
    let caching = if file.path == "/" { "no-cache" } else { "max-age=31536000, immutable" };
    for (name, value) in [
        (header::CONTENT_TYPE, file.content_type),
        (header::CONTENT_ENCODING, "gzip"),
        (header::ETAG, file.etag),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    reply
}
