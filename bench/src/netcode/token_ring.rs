//! Ringout's own ring, with a room code, hop acks and tags.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::Duration;

use ring::{Access, Credentials, Identity, Name, Payload, Ring, RingEvent, Role, Slot, Token};
use wire::{Entropy, Instant, Node, RoomKey, Salt};

use super::workload::{Inbox, Workload};

static KEY: LazyLock<RoomKey> =
    LazyLock::new(|| RoomKey::derive("7KQ2MX".parse().ok().as_ref(), Salt([1; 16])));
/// The game's scene is this long.
const SCENE: usize = 8;
/// In a piece's first byte, above seven bits of its state's number.
const LAST_PIECE: u8 = 0x80;

struct RingNode {
    /// Made at the first call, since that is when its clock is known.
    ring: Option<Ring>,
    make: Box<dyn FnMut(Instant) -> Ring + Send>,
    states: States,
    workload: Workload,
    document: Option<(Duration, usize)>,
    /// At the host: whether each member had a loop of its own when last linked.
    shape: BTreeMap<Identity, bool>,
}

/// A state too large for its station's share goes in pieces, over several laps.
struct States {
    player: Option<(usize, Inbox)>,
    numbers: BTreeMap<Identity, usize>,
    sending: u32,
    unsent: usize,
}

/// The default is a match with default settings.
#[derive(Clone, Copy)]
pub struct RingOptions {
    pub pace: Duration,
    pub is_one_ring: bool,
    /// When the host publishes a document, and its bytes.
    pub document: Option<(Duration, usize)>,
}

impl Default for RingOptions {
    fn default() -> Self {
        Self { pace: ring::timers::BUSY_PACE, is_one_ring: false, document: None }
    }
}

pub fn nodes(
    addrs: &[SocketAddr],
    workload: &Workload,
    options: RingOptions,
) -> Vec<Box<dyn Node + Send>> {
    let (host, token) = (addrs[0], |number: usize| Token([number as u8; 16]));
    let numbers: BTreeMap<_, _> =
        (0..workload.players).map(|player| (token(player + 1).identity(), player)).collect();
    let station = |number: usize| -> Box<dyn Node + Send> {
        let make = Box::new(move |now| {
            let (name, entropy) = (Name::new(&number.to_string()), Entropy::new(&[number as u8]));
            let mut ring = match number {
                0 => Ring::host(
                    now,
                    Credentials { name, role: Role::Host, token: token(0) },
                    host,
                    KEY.clone(),
                    64,
                    entropy,
                ),
                _ => Ring::join(
                    now,
                    Credentials { name, role: Role::Player, token: token(number) },
                    Access { addresses: vec![host], key: Some(KEY.clone()), ..Access::default() },
                    entropy,
                ),
            };
            ring.set_pace(options.pace);
            ring.set_one_ring(options.is_one_ring);
            ring
        });
        let player = number.checked_sub(1).map(|player| (player, workload.inbox(player)));
        Box::new(RingNode {
            ring: None,
            make,
            workload: workload.clone(),
            document: options.document,
            shape: BTreeMap::new(),
            states: States { player, numbers: numbers.clone(), sending: 0, unsent: 0 },
        })
    };
    (0..addrs.len()).map(station).collect()
}

impl Node for RingNode {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        for ring in self.ring.iter_mut() {
            ring.handle_datagram(Instant::START + now, from, bytes);
        }
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let ring = self.ring.get_or_insert_with(|| (self.make)(Instant::START + now));
        if let Some((_, bytes)) = self.document.take_if(|(at, _)| *at <= now) {
            ring.publish(Slot::application(0), vec![0; bytes].into());
        }
        let deadline = ring.advance(Instant::START + now, &mut self.states);
        while let Some((to, bytes)) = ring.poll_transmit() {
            send(to, bytes);
        }
        while let Some(event) = ring.poll_event() {
            match event {
                RingEvent::Document(_) => self.workload.note_download(now),
                RingEvent::Roster if ring.is_admin() => {
                    for member in ring.roster().linked() {
                        let before = self.shape.insert(member.identity, member.has_own_loop);
                        if before == Some(!member.has_own_loop) {
                            self.workload.note_shape_change(now);
                        }
                    }
                }
                _ => {}
            }
        }
        deadline.map(Instant::since_start)
    }
}

impl Payload for States {
    fn write_scene(&mut self, _: Instant) -> Vec<u8> {
        vec![0; SCENE]
    }

    fn read_scene(&mut self, _: Instant, _: &[u8]) {}

    fn write_state(&mut self, now: Instant, room: usize) -> Vec<u8> {
        let Some((player, inbox)) = &mut self.player else { return Vec::new() };
        inbox.note_pass(now.since_start());
        let newest = inbox.workload.newest(*player, now.since_start());
        if self.unsent == 0 && newest > self.sending {
            // The byte that numbers it is part of the state, as the peers' numbers are.
            (self.sending, self.unsent) = (newest, inbox.workload.size - 1);
        }
        let taken = self.unsent.min(room.saturating_sub(1));
        self.unsent -= taken;
        let head = (self.sending % 128) as u8 | if self.unsent == 0 { LAST_PIECE } else { 0 };
        if taken == 0 { Vec::new() } else { vec![head; taken + 1] }
    }

    fn read_state(&mut self, now: Instant, from: Identity, piece: &[u8]) {
        if piece[0] & LAST_PIECE != 0
            && let Some((_, inbox)) = &mut self.player
        {
            let (from, now) = (self.numbers[&from], now.since_start());
            let newest = inbox.workload.newest(from, now) + 1;
            inbox.take(from, newest - (newest + 128 - u32::from(piece[0] % 128)) % 128, now);
        }
    }

    fn resend_state(&mut self) {}

    /// The newest whole state replaces all before it.
    fn merge_states(&self, states: &[&[u8]]) -> Vec<u8> {
        let whole = states.iter().rfind(|state| state[0] & LAST_PIECE != 0);
        whole.or(states.last()).map(|state| state.to_vec()).unwrap_or_default()
    }
}
