//! The sending end of bulk transfer. It sends as fast as the path takes pieces without queueing them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use wire::Instant;

use crate::Slot;
use crate::bulk::{Document, DocumentStore};
use crate::frame::{Piece, Reply};

/// Pieces of one document on their way to one station at a time.
pub(crate) const LEAST_WINDOW: usize = 4;
/// A recipient takes control frames up to 128 out of order, and no more.
const MOST_WINDOW: usize = 112;
/// What the windows of all large transfers share.
const ALL_WINDOWS: usize = 384;
/// A late ack costs the window this much, and a timely one gains it one.
const SHRINK: usize = 4;
/// An ack is late once it takes a third longer than the quickest did, and this.
const JITTER_ALLOWED: Duration = Duration::from_millis(2);
/// A document of no more pieces is the room's everyday business, and is never held back.
const SMALL_DOCUMENT: u32 = 16;

/// What large transfers may take just now.
pub(crate) struct BulkLimits {
    window: usize,
    /// Counts down as they are sent.
    pub pieces: usize,
}

impl BulkLimits {
    pub fn for_one() -> Self {
        Self::among(1, usize::MAX)
    }

    pub fn among(recipients: usize, pieces: usize) -> Self {
        let window = (ALL_WINDOWS / recipients.max(1)).clamp(LEAST_WINDOW, MOST_WINDOW);
        Self { window, pieces }
    }
}

/// What has been sent to one recipient.
#[derive(Default)]
pub(crate) struct Deliveries {
    delivered: BTreeMap<Slot, u32>,
    under_way: BTreeMap<Slot, Transfer>,
}

struct Transfer {
    document: Document,
    /// The first piece that has never been sent.
    next: u32,
    /// When each was first sent.
    unacked: BTreeMap<u32, Instant>,
    to_repeat: BTreeSet<u32>,
    window: usize,
    quickest_ack: Duration,
}

impl Transfer {
    fn of(document: &Document) -> Self {
        Self {
            document: document.clone(),
            next: 0,
            unacked: BTreeMap::new(),
            to_repeat: BTreeSet::new(),
            window: LEAST_WINDOW,
            quickest_ack: Duration::MAX,
        }
    }

    fn is_large(&self) -> bool {
        self.document.pieces() > SMALL_DOCUMENT
    }

    fn take_next(&mut self) -> Option<u32> {
        if let Some(index) = self.to_repeat.pop_first() {
            return Some(index);
        }
        if self.next == self.document.pieces() {
            return None;
        }
        self.next += 1;
        Some(self.next - 1)
    }

    fn adapt_window(&mut self, waited: Duration) {
        self.quickest_ack = self.quickest_ack.min(waited);
        if waited <= self.quickest_ack * 4 / 3 + JITTER_ALLOWED {
            self.window += 1;
        } else {
            self.window = self.window.saturating_sub(SHRINK).max(LEAST_WINDOW);
        }
    }

    fn is_all_acked(&self) -> bool {
        self.next == self.document.pieces() && self.unacked.is_empty() && self.to_repeat.is_empty()
    }
}

impl Deliveries {
    pub fn has(&self, slot: Slot, version: u32) -> bool {
        self.delivered.get(&slot).is_some_and(|&delivered| delivered >= version)
    }

    /// Whether the station holds all that the ring's user has published.
    pub fn has_all(&self, documents: &DocumentStore) -> bool {
        documents
            .iter()
            .all(|(slot, document)| slot <= Slot::JOURNAL || self.has(slot, document.version))
    }

    pub fn has_large_transfer(&self) -> bool {
        self.under_way.values().any(Transfer::is_large)
    }

    /// Gives `send` the pieces that may go now.
    pub fn feed(
        &mut self,
        now: Instant,
        documents: &DocumentStore,
        with_journal: bool,
        limits: &mut BulkLimits,
        mut send: impl FnMut(Piece),
    ) {
        for (slot, newest) in documents.iter() {
            if self.has(slot, newest.version) || (slot == Slot::JOURNAL && !with_journal) {
                continue;
            }
            let transfer = self.under_way.entry(slot).or_insert_with(|| Transfer::of(newest));
            // A short transfer is finished first: a roster that keeps changing must still arrive.
            if transfer.document.version != newest.version && transfer.is_large() {
                *transfer = Transfer::of(newest);
            }
            transfer.window = transfer.window.min(limits.window);
            while transfer.unacked.len() < transfer.window
                && (limits.pieces > 0 || !transfer.is_large())
                && let Some(index) = transfer.take_next()
            {
                limits.pieces -= usize::from(transfer.is_large());
                transfer.unacked.insert(index, now);
                send(transfer.document.piece(slot, index));
            }
        }
    }

    /// `reply` is `None` if every try went unanswered.
    pub fn answered(&mut self, now: Instant, piece: &Piece, reply: Option<Reply>) {
        let same = |transfer: &&mut Transfer| transfer.document.version == piece.version;
        let Some(transfer) = self.under_way.get_mut(&piece.slot).filter(same) else { return };
        let Some(sent_at) = transfer.unacked.remove(&piece.index) else { return };
        if reply.is_none() {
            transfer.to_repeat.insert(piece.index);
            transfer.window = LEAST_WINDOW;
            return;
        }
        transfer.adapt_window(now - sent_at);
        if reply == Some(Reply::Whole) {
            self.delivered.insert(piece.slot, piece.version);
        }
        // With every piece acked and the document not whole, the station lost some: start again.
        if reply == Some(Reply::Whole) || transfer.is_all_acked() {
            self.under_way.remove(&piece.slot);
        }
    }

    /// The pieces on their way have been given up. A large transfer will go on where it was.
    pub fn interrupt(&mut self) {
        self.under_way.retain(|_, transfer| transfer.is_large());
        for transfer in self.under_way.values_mut() {
            transfer.to_repeat.extend(std::mem::take(&mut transfer.unacked).into_keys());
            transfer.window = LEAST_WINDOW;
        }
    }

    /// The recipient may have followed another admin meanwhile, and hold other versions.
    pub fn doubt_all(&mut self) {
        self.delivered.clear();
        self.interrupt();
    }
}
