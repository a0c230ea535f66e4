//! The most recent frames at one station, for its dashboard.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use wire::{DecodeError, Envelope, Instant, RoomKey};

use crate::bounded::push_bounded;
use crate::frame::{Frame, kind};
use crate::{Role, Roster};

const KEPT: usize = 1000;

#[derive(Clone)]
pub struct SeenFrame {
    pub number: u64,
    pub at: Instant,
    pub is_sent: bool,
    /// The vector, or its ack.
    pub is_of_a_lap: bool,
    pub peer: SocketAddr,
    pub bytes: Arc<[u8]>,
    key: Option<Arc<RoomKey>>,
}

impl SeenFrame {
    /// Also what is encrypted in it: this node is a member.
    pub fn decode(&self) -> Result<Frame, DecodeError> {
        Frame::decode(&Envelope::open(&self.bytes)?, self.key.as_deref())
    }
}

/// Laps are kept apart, or a second of them would push out the rare frames that are worth a look.
#[derive(Default)]
pub struct FrameLog {
    laps: VecDeque<SeenFrame>,
    others: VecDeque<SeenFrame>,
    count: u64,
    key: Option<Arc<RoomKey>>,
    watchers: Vec<SocketAddr>,
}

impl FrameLog {
    /// An admin's frames with its watchers are not kept: a class would see little but itself.
    pub fn leave_out_watchers(&mut self, roster: &Roster) {
        let members = roster.members.values();
        let watchers = members
            .filter(|member| member.role == Role::Spectator)
            .map(|member| member.contact.addr);
        if watchers.clone().eq(self.watchers.iter().copied()) {
            return;
        }
        self.watchers = watchers.collect();
        self.others.retain(|frame| !self.watchers.contains(&frame.peer));
    }
    /// For the frames to come, and for those of the way in, which were seen without it.
    pub fn set_key(&mut self, key: &RoomKey) {
        self.key = Some(Arc::new(key.clone()));
        for frame in &mut self.others {
            frame.key.clone_from(&self.key);
        }
    }

    pub fn record(&mut self, at: Instant, is_sent: bool, peer: SocketAddr, bytes: &[u8]) {
        if self.watchers.contains(&peer) {
            return;
        }
        let is_of_a_lap = matches!(bytes, [kind::VECTOR, ..] | [kind::ACK, _, _, _, 0, ..])
            && Envelope::open(bytes).is_ok();
        let bytes = bytes[..bytes.len().min(wire::MAX_FRAME + 1)].into();
        self.count += 1;
        let frame = SeenFrame {
            number: self.count,
            at,
            is_sent,
            is_of_a_lap,
            peer,
            bytes,
            key: self.key.clone(),
        };
        push_bounded(if is_of_a_lap { &mut self.laps } else { &mut self.others }, frame, KEPT);
    }

    /// Oldest first.
    pub fn frames(&self) -> Vec<SeenFrame> {
        let mut frames: Vec<_> = self.laps.iter().chain(&self.others).cloned().collect();
        frames.sort_by_key(|frame| frame.number);
        frames
    }
}
