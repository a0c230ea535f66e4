//! Listens to every vector on the wire.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::rc::Rc;

use netsim::{Datagram, Network};
use ring::frame::kind;
use ring::vector::Route;
use ring::{Epoch, Lap};

use crate::VirtualStation;

#[derive(Clone, Default)]
pub(super) struct Tap(Rc<RefCell<Heard>>);

#[derive(Default)]
struct Heard {
    /// By sender and recipient.
    newest: BTreeMap<(SocketAddr, SocketAddr), (Epoch, Lap)>,
    doubled: Option<String>,
    /// Of the ring's vectors.
    epochs: BTreeSet<Epoch>,
    /// Whether the last vector that each station sent was the ring's. Admins are not among them.
    is_on_the_ring: BTreeMap<SocketAddr, bool>,
    cuts: u64,
    returns: u64,
}

impl Tap {
    pub fn on(net: &mut Network<VirtualStation>) -> Self {
        let tap = Self::default();
        let listener = tap.clone();
        net.set_filter(move |_, datagram| {
            listener.0.borrow_mut().listen(datagram);
            true
        });
        tap
    }

    /// A restarted host may count a lap that its last run had counted.
    pub fn forget_laps(&self) {
        self.0.borrow_mut().newest.clear();
    }

    pub fn forget_epochs(&self) {
        self.0.borrow_mut().epochs.clear();
    }

    pub fn epochs(&self) -> usize {
        self.0.borrow().epochs.len()
    }

    /// How often a station has left the ring for a loop of its own, and how often the other way.
    pub fn moves(&self) -> (u64, u64) {
        let heard = self.0.borrow();
        (heard.cuts, heard.returns)
    }

    /// The first time that a station passed one lap on twice.
    pub fn doubled(&self) -> Option<String> {
        self.0.borrow().doubled.clone()
    }
}

/// The epoch, the lap, the attempt, four numbers, and the route.
type VectorStart = (Epoch, Lap, u8, [u32; 4], Route);

impl Heard {
    fn follow_shape(&mut self, sender: SocketAddr, route: Route) {
        if matches!(route, Route::Out { .. }) {
            self.is_on_the_ring.remove(&sender);
            return;
        }
        match (self.is_on_the_ring.insert(sender, route.is_ring()), route.is_ring()) {
            (Some(true), false) => self.cuts += 1,
            (Some(false), true) => self.returns += 1,
            _ => {}
        }
    }

    fn listen(&mut self, datagram: &Datagram) {
        let [kind::VECTOR, _, _, _, body @ ..] = &datagram.bytes[..] else { return };
        // Only a first attempt is a pass; the rest are resends.
        let Ok((epoch, lap, 0, _, route)) = postcard::from_bytes::<VectorStart>(body) else {
            return;
        };
        if route.is_ring() {
            self.epochs.insert(epoch);
        }
        self.follow_shape(datagram.from, route);
        if self.newest.insert((datagram.from, datagram.to), (epoch, lap)) == Some((epoch, lap)) {
            let deed = format!("{} passed lap {} of epoch {epoch} twice", datagram.from, lap.0);
            self.doubled.get_or_insert(deed);
        }
    }
}
