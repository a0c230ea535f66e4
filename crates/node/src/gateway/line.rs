//! One browser's WebSocket. Each message is one datagram, and nothing here ever waits.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::Duration;

use ring::frame::kind;
use socket2::SockRef;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};
use wire::{Instant, MAX_FRAME};

use super::permit::Permit;

/// What the system may hold for a line. All of it is stale by the time that a stall ends.
const SEND_BUFFER: usize = 32 * 1024;
/// What waits here while that is full, beside the newest vector. The ring resends the rest.
const MOST_WAITING: usize = 128;
/// So many messages are read before the others get their turn.
const MESSAGES_PER_TURN: usize = 32;
/// Messages that may come at once, enough for the acks of the largest document, and then in a second.
const BURST: f64 = 20_000.0;
const RATE: f64 = 1000.0;
/// Closes a connection that has been sent no vector and no ack for this long: it is unauthenticated or
/// suspended. Acks count, since joining over a slow path takes several round trips.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Line {
    socket: WebSocket<TcpStream>,
    waiting: VecDeque<Vec<u8>>,
    /// The system has not taken all of the last message.
    is_stalled: bool,
    /// The socket's own buffer may hold more, of which the system knows nothing.
    has_more: bool,
    is_broken: bool,
    last_used_at: Instant,
    /// The messages that it may send, and as of when.
    allowance: (f64, Instant),
    _permit: Permit,
}

impl Line {
    /// `stream` must not block. `early` is what has been read from it already.
    pub fn new(stream: TcpStream, early: Vec<u8>, permit: Permit) -> Self {
        _ = SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER);
        let config = WebSocketConfig::default()
            .read_buffer_size(4 * MAX_FRAME)
            .write_buffer_size(0)
            .max_write_buffer_size(4 * MAX_FRAME)
            .max_message_size(Some(MAX_FRAME))
            .max_frame_size(Some(MAX_FRAME));
        let now = crate::now();
        Self {
            socket: WebSocket::from_partially_read(stream, early, Role::Server, Some(config)),
            waiting: VecDeque::new(),
            is_stalled: false,
            has_more: true,
            is_broken: false,
            last_used_at: now,
            allowance: (BURST, now),
            _permit: permit,
        }
    }

    pub fn stream(&self) -> &TcpStream {
        self.socket.get_ref()
    }

    pub fn is_stalled(&self) -> bool {
        self.is_stalled
    }

    pub fn has_more(&self) -> bool {
        self.has_more
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.is_broken || now - self.last_used_at > IDLE_TIMEOUT
    }

    pub fn send(&mut self, now: Instant, datagram: &[u8]) {
        let is_vector = |datagram: &[u8]| datagram.first() == Some(&kind::VECTOR);
        if matches!(datagram.first(), Some(&(kind::VECTOR | kind::ACK))) {
            self.last_used_at = now;
        }
        if is_vector(datagram) {
            self.waiting.retain(|older| !is_vector(older));
        } else if self.waiting.len() >= MOST_WAITING {
            return;
        }
        self.waiting.push_back(datagram.into());
        if !self.is_stalled {
            self.send_waiting();
        }
    }

    /// For when the system can take more.
    pub fn unstall(&mut self) {
        let flushed = self.socket.flush();
        self.note_write(flushed);
        self.send_waiting();
    }

    fn send_waiting(&mut self) {
        while !self.is_stalled
            && let Some(datagram) = self.waiting.pop_front()
        {
            let sent = self.socket.send(Message::binary(datagram));
            self.note_write(sent);
        }
    }

    /// A message that would block stays in the socket's own buffer.
    fn note_write(&mut self, outcome: Result<(), Error>) {
        self.is_stalled = outcome.is_err();
        self.is_broken |= outcome.is_err_and(|error| !would_block(&error));
    }

    pub fn receive(&mut self, now: Instant, mut deliver: impl FnMut(&[u8])) {
        let (before, as_of) = self.allowance;
        let mut allowance = (before + (now - as_of).as_secs_f64() * RATE).min(BURST);
        self.has_more = true;
        for _ in 0..MESSAGES_PER_TURN {
            match self.socket.read() {
                Ok(Message::Binary(datagram)) => deliver(&datagram),
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                outcome => {
                    self.is_broken |= !outcome.is_err_and(|error| would_block(&error));
                    self.has_more = false;
                    break;
                }
            }
            allowance -= 1.0;
        }
        self.allowance = (allowance, now);
        self.is_broken |= allowance < 0.0;
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}
