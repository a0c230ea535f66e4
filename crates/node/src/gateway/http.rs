//! The HTTP server. It has a thread of its own, so that no download or flood delays a lap, and hands
//! each connection that becomes a WebSocket to the station's thread.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio_io_timeout::TimeoutStream;
use tungstenite::handshake::server::create_response_with_body;

use super::limits::ConnectionLimits;
use super::line::Line;
use super::origin::OriginPolicy;
use super::page::{Reply, plain_reply, reply_with_file};
use super::permit::{Permit, Permits};
use crate::address::canonical;

/// For a request's head to be whole, and for a reader to take anything at all.
const PATIENCE: Duration = Duration::from_secs(5);
/// For a connection's whole life: thirty phones may share a poor cell while they download.
const LONGEST_CONNECTION: Duration = Duration::from_secs(180);
const LARGEST_HEAD: usize = 16 * 1024;
/// After a failed accept, such as for want of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);

type Connection = TokioIo<Pin<Box<TimeoutStream<TcpStream>>>>;

/// Serves until it is dropped.
pub(super) struct HttpServer {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

/// What a request needs in order to become a line.
#[derive(Clone)]
struct LineIntake {
    permits: Permits,
    origin_policy: OriginPolicy,
    station: Sender<(SocketAddr, Line)>,
}

impl HttpServer {
    pub fn start(
        listener: std::net::TcpListener,
        station: Sender<(SocketAddr, Line)>,
        origin_policy: OriginPolicy,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let limits = ConnectionLimits::configure();
        let permits = Permits::new(limits.websocket_count, limits.get_websockets_per_address());
        runtime.spawn(accept_all(listener, LineIntake { permits, origin_policy, station }, limits));
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new()
            .name("gateway".into())
            .spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for HttpServer {
    /// The port is free once this returns.
    fn drop(&mut self) {
        self.stop = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

async fn accept_all(listener: TcpListener, intake: LineIntake, limits: ConnectionLimits) {
    let permits = Permits::new(limits.request_count, limits.get_requests_per_address());
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let from = canonical(from);
        if let Some(permit) = permits.take(from.ip()) {
            tokio::spawn(serve(stream, from, intake.clone(), permit));
        }
    }
}

async fn serve(stream: TcpStream, from: SocketAddr, intake: LineIntake, _permit: Permit) {
    _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(PATIENCE));
    let connection: Connection = TokioIo::new(Box::pin(stream));
    let service = service_fn(|request| {
        let reply = reply_to(request, from, &intake);
        async { Ok::<_, Infallible>(reply) }
    });
    let mut server = http1::Builder::new();
    server.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LARGEST_HEAD);
    let served = server.serve_connection(connection, service).with_upgrades();
    _ = tokio::time::timeout(LONGEST_CONNECTION, served).await;
}

fn reply_to(request: Request<Incoming>, from: SocketAddr, intake: &LineIntake) -> Reply {
    match request.uri().path() {
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            plain_reply(StatusCode::METHOD_NOT_ALLOWED, "Only GET is served here.")
        }
        "/line" => open_line(request, from, intake),
        "/ping" => plain_reply(StatusCode::NO_CONTENT, ""),
        _ => reply_with_file(&request),
    }
}

fn open_line(request: Request<Incoming>, from: SocketAddr, intake: &LineIntake) -> Reply {
    let Ok(reply) = create_response_with_body(&request, Default::default) else {
        return plain_reply(StatusCode::BAD_REQUEST, "This is a WebSocket.");
    };
    if !intake.origin_policy.allows(request.headers()) {
        return plain_reply(StatusCode::FORBIDDEN, "Only a room's own page may connect.");
    }
    let Some(permit) = intake.permits.take(from.ip()) else {
        return plain_reply(StatusCode::SERVICE_UNAVAILABLE, "Too many connections.");
    };
    let station = intake.station.clone();
    tokio::spawn(async move {
        if let Some(line) = take_over(request, permit).await {
            _ = station.send((from, line));
        }
    });
    reply
}

async fn take_over(request: Request<Incoming>, permit: Permit) -> Option<Line> {
    let parts = hyper::upgrade::on(request).await.ok()?.downcast::<Connection>().ok()?;
    // A second handle, since the first belongs to this thread's runtime.
    let stream = SockRef::from(parts.io.inner().get_ref()).try_clone().ok()?.into();
    Some(Line::new(stream, parts.read_buf.into(), permit))
}
