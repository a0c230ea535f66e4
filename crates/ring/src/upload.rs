//! The one document that a station can send to its admin.

use std::sync::Arc;

use wire::Instant;

use crate::bulk::DocumentStore;
use crate::deliveries::{BulkLimits, Deliveries};
use crate::frame::{Piece, Reply, Request};
use crate::port::Port;
use crate::{Contact, Slot, timers};

#[derive(Default)]
pub(crate) struct Upload {
    documents: DocumentStore,
    deliveries: Deliveries,
    /// It is meant for the admin of the moment, and ends with that one.
    is_under_way: bool,
}

impl Upload {
    pub fn begin(&mut self, bytes: Arc<[u8]>) {
        self.documents.publish_anew(Slot::UPLOAD, bytes);
        self.is_under_way = true;
    }

    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    pub fn abandon(&mut self, port: &mut Port) {
        self.is_under_way = false;
        self.deliveries.interrupt();
        port.outbox.cancel(|sent| matches!(sent.request, Request::Piece(_)));
    }

    pub fn advance(&mut self, now: Instant, port: &mut Port, admin: Contact) {
        if self.is_under_way {
            self.deliveries.feed(
                now,
                &self.documents,
                false,
                &mut BulkLimits::for_one(),
                |piece| {
                    port.request(now, admin, Request::Piece(piece), timers::UNHURRIED);
                },
            );
        }
    }

    /// `reply` is `None` if every try went unanswered.
    pub fn piece_answered(&mut self, now: Instant, piece: &Piece, reply: Option<Reply>) {
        self.deliveries.answered(now, piece, reply);
        self.is_under_way &= !self.deliveries.has_all(&self.documents);
    }
}
