//! One WebSocket to a gateway. Each binary message is one datagram.

use std::net::SocketAddr;
use std::rc::Rc;

use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::build_url;

/// More than this would be stale before it left.
const MAX_BUFFERED_BYTES: u32 = 64 * 1024;

pub enum SocketEvent<'a> {
    Opened,
    Message(&'a [u8]),
}

pub type SocketHandler = Rc<dyn Fn(SocketAddr, SocketEvent<'_>)>;

/// Dropping it closes the WebSocket, or cancels its handshake.
pub(super) struct Socket {
    websocket: WebSocket,
    _on_open: Closure<dyn FnMut()>,
    _on_message: Closure<dyn FnMut(MessageEvent)>,
}

impl Socket {
    /// `None` if the browser forbids the URL.
    pub fn connect(gateway: SocketAddr, handler: &SocketHandler) -> Option<Self> {
        let websocket = WebSocket::new(&build_url("ws", gateway, "line")).ok()?;
        websocket.set_binary_type(BinaryType::Arraybuffer);
        let (open_handler, message_handler) = (handler.clone(), handler.clone());
        let on_open =
            Closure::<dyn FnMut()>::new(move || open_handler(gateway, SocketEvent::Opened));
        let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
            if event.data().is_instance_of::<ArrayBuffer>() {
                let datagram = Uint8Array::new(&event.data()).to_vec();
                message_handler(gateway, SocketEvent::Message(&datagram));
            }
        });
        websocket.set_onopen(Some(on_open.as_ref().unchecked_ref()));
        websocket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Some(Self { websocket, _on_open: on_open, _on_message: on_message })
    }

    pub fn is_open(&self) -> bool {
        self.websocket.ready_state() == WebSocket::OPEN
    }

    pub fn is_closed(&self) -> bool {
        self.websocket.ready_state() > WebSocket::OPEN
    }

    pub fn send(&self, datagram: &[u8]) {
        if self.is_open() && self.websocket.buffered_amount() < MAX_BUFFERED_BYTES {
            _ = self.websocket.send_with_u8_array(datagram);
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.websocket.set_onopen(None);
        self.websocket.set_onmessage(None);
        _ = self.websocket.close();
    }
}
