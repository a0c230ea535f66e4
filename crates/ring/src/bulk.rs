//! Documents: bulk data that the admin sends to each station, or a station uploads, in acked pieces.

use std::collections::BTreeMap;
use std::sync::Arc;

use wire::digest;

use crate::Slot;
use crate::frame::{Piece, Reply};

pub const MAX_DOCUMENT: usize = 16 << 20;
pub const MAX_UPLOAD: usize = 2 << 20;
const PIECE_LEN: usize = 1100;

#[derive(Clone)]
pub(crate) struct Document {
    pub version: u32,
    digest: [u8; 16],
    bytes: Arc<[u8]>,
}

impl Document {
    pub fn pieces(&self) -> u32 {
        piece_count(self.bytes.len()) as u32
    }

    pub fn piece(&self, slot: Slot, index: u32) -> Piece {
        let Self { version, digest, ref bytes } = *self;
        let part = bytes.chunks(PIECE_LEN).nth(index as usize).unwrap_or_default();
        Piece { slot, version, digest, total: bytes.len() as u32, index, bytes: part.to_vec() }
    }
}

fn piece_count(len: usize) -> usize {
    len.div_ceil(PIECE_LEN).max(1)
}

/// The documents that a station holds, and those still arriving.
#[derive(Default)]
pub(crate) struct DocumentStore {
    held: BTreeMap<Slot, Document>,
    arriving: BTreeMap<Slot, Assembly>,
}

struct Assembly {
    version: u32,
    bytes: Vec<u8>,
    missing: Vec<bool>,
    missing_count: usize,
}

impl DocumentStore {
    pub fn get(&self, slot: Slot) -> Option<&Arc<[u8]>> {
        self.held.get(&slot).map(|document| &document.bytes)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Slot, &Document)> {
        self.held.iter().map(|(&slot, document)| (slot, document))
    }

    pub fn version(&self, slot: Slot) -> u32 {
        self.held.get(&slot).map_or(0, |document| document.version)
    }

    /// How much of a document on its way has arrived, from 0 to 1.
    pub fn progress(&self, slot: Slot) -> Option<f32> {
        let assembly = self.arriving.get(&slot)?;
        Some(1.0 - assembly.missing_count as f32 / assembly.missing.len() as f32)
    }

    pub fn publish(&mut self, slot: Slot, bytes: Arc<[u8]>) {
        if self.get(slot) != Some(&bytes) {
            self.publish_anew(slot, bytes);
        }
    }

    /// As a new version, even if the bytes are the same.
    pub fn publish_anew(&mut self, slot: Slot, bytes: Arc<[u8]>) {
        let version = self.version(slot).saturating_add(1);
        self.held.insert(slot, Document { version, digest: digest(&bytes), bytes });
    }

    /// Versions count within one reign. The bytes stay, to spare the next admin a transfer.
    pub fn begin_reign(&mut self) {
        self.arriving.clear();
        for document in self.held.values_mut() {
            document.version = 0;
        }
    }

    /// For a new admin: all that it holds becomes its reign's first version.
    pub fn number_anew(&mut self) {
        self.arriving.clear();
        self.held.retain(|&slot, _| slot > Slot::JOURNAL);
        for document in self.held.values_mut() {
            document.version = 1;
        }
    }

    /// The reply to `piece`, and whether it brought its slot up to a new version.
    pub fn take(&mut self, piece: Piece) -> Option<(Reply, bool)> {
        let Piece { slot, version, total, index, .. } = piece;
        let (total, index) = (total as usize, index as usize);
        let start = index.checked_mul(PIECE_LEN)?;
        let fits =
            index < piece_count(total) && piece.bytes.len() == (total - start).min(PIECE_LEN);
        if !slot.exists() || total > MAX_DOCUMENT || !fits {
            return None;
        }
        let newest_arriving = self.arriving.get(&slot).map_or(0, |assembly| assembly.version);
        if version <= self.version(slot) || version < newest_arriving {
            return Some((Reply::Whole, false));
        }
        if let Some(held) = self.held.get_mut(&slot).filter(|held| held.digest == piece.digest) {
            held.version = version;
            self.arriving.remove(&slot);
            return Some((Reply::Whole, true));
        }
        if version > newest_arriving {
            let count = piece_count(total);
            let assembly = Assembly {
                version,
                bytes: vec![0; total],
                missing: vec![true; count],
                missing_count: count,
            };
            self.arriving.insert(slot, assembly);
        }
        let assembly = self.arriving.get_mut(&slot)?;
        assembly.bytes.get_mut(start..start + piece.bytes.len())?.copy_from_slice(&piece.bytes);
        assembly.missing_count -= usize::from(std::mem::take(assembly.missing.get_mut(index)?));
        if assembly.missing_count > 0 {
            return Some((Reply::Done, false));
        }
        let bytes = self.arriving.remove(&slot)?.bytes;
        if digest(&bytes) != piece.digest {
            return None;
        }
        self.held.insert(slot, Document { version, digest: piece.digest, bytes: bytes.into() });
        Some((Reply::Whole, true))
    }
}

#[cfg(test)]
mod tests {
    use wire::Instant;

    use super::*;
    use crate::deliveries::{BulkLimits, Deliveries, LEAST_WINDOW};

    const SLOT: Slot = Slot::application(0);

    /// Runs a transfer with each window reversed, and counts its pieces.
    fn transfer(admin: &DocumentStore, station: &mut DocumentStore) -> usize {
        let (mut deliveries, mut count) = (Deliveries::default(), 0);
        while !deliveries.has_all(admin) {
            let mut window = Vec::new();
            deliveries.feed(Instant::START, admin, false, &mut BulkLimits::for_one(), |piece| {
                window.push(piece)
            });
            for piece in window.into_iter().rev() {
                count += 1;
                deliveries.answered(
                    Instant::START,
                    &piece,
                    Some(station.take(piece.clone()).unwrap().0),
                );
            }
        }
        count
    }

    #[test]
    fn documents_of_any_length_arrive_whole_and_only_once() {
        for len in [0, 1, PIECE_LEN, PIECE_LEN + 1, 50_000] {
            let (mut admin, mut station) = (DocumentStore::default(), DocumentStore::default());
            admin.publish(SLOT, (0..len).map(|i| (i % 251) as u8).collect());
            assert_eq!(transfer(&admin, &mut station), piece_count(len));
            assert_eq!(station.get(SLOT), admin.get(SLOT));
            station.begin_reign();
            assert!(transfer(&admin, &mut station) <= LEAST_WINDOW);
        }
    }

    #[test]
    fn pieces_that_contradict_themselves_are_refused() {
        let piece = |total, index, len| Piece {
            slot: SLOT,
            version: 1,
            digest: [0; 16],
            total,
            index,
            bytes: vec![0; len],
        };
        for bad in
            [piece(10, 0, 11), piece(10, 1, 10), piece(u32::MAX, 0, PIECE_LEN), piece(10, 0, 10)]
        {
            assert!(DocumentStore::default().take(bad).is_none());
        }
    }
}
