//! The loop that runs any [`Node`] on a real socket, as `netsim` runs it on a virtual one.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use netsim::Faults;
use wire::Node;

use crate::port::{FaultyOutput, TappedSocket};
use crate::socket::{BUFFER_LEN, Socket};
use crate::{Error, Listen, now, prompt};

/// Commands are looked for at least this often.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// What the lab can do to a node's socket and thread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sabotage {
    /// On all that it sends from now on.
    Faults(Faults),
    CorruptNextVector,
    Stall(Duration),
    /// It stops without a word, as if its process had been killed.
    Kill,
}

/// A thread that runs one node.
pub struct Driver {
    sabotage: Sender<Sabotage>,
    thread: Option<JoinHandle<()>>,
}

impl Driver {
    /// Binds a socket, and runs the node that `make` builds for its address.
    pub fn start<N: Node + Send + 'static>(
        listen: Listen,
        make: impl FnOnce(SocketAddr) -> N,
    ) -> Result<Self, Error> {
        let socket = Socket::bind(listen)?;
        let node = make(socket.addr);
        Ok(Self::spawn("node", TappedSocket::new(socket, None)?, node))
    }

    /// Runs `node` until it has no more deadlines.
    pub(crate) fn spawn(name: &str, port: TappedSocket, node: impl Node + Send + 'static) -> Self {
        Self::spawn_tending(name, port, node, |_, _| {})
    }

    /// `tend` runs before each of the node's turns.
    pub(crate) fn spawn_tending<N: Node + Send + 'static>(
        name: &str,
        port: TappedSocket,
        node: N,
        tend: fn(&mut N, &mut TappedSocket),
    ) -> Self {
        let (sabotage, orders) = mpsc::channel();
        let outlet = FaultyOutput::new(port);
        Self {
            sabotage,
            thread: Some(prompt::spawn(name, move || run(outlet, node, tend, &orders))),
        }
    }

    pub fn sabotage(&self, sabotage: Sabotage) {
        _ = self.sabotage.send(sabotage);
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl Drop for Driver {
    /// The owner has told the node to end; this lets its farewells go out.
    fn drop(&mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn run<N: Node>(
    mut outlet: FaultyOutput,
    mut node: N,
    tend: fn(&mut N, &mut TappedSocket),
    orders: &Receiver<Sabotage>,
) {
    let mut buffer = vec![0; BUFFER_LEN];
    loop {
        tend(&mut node, &mut outlet.port);
        let time = now().since_start();
        let Some(deadline) = node.advance(time, &mut |to, bytes| outlet.send(time, to, bytes))
        else {
            return;
        };
        let deadline = outlet.release(time).map_or(deadline, |due| due.min(deadline));

        for order in orders.try_iter() {
            match order {
                Sabotage::Faults(faults) => outlet.faults = faults,
                Sabotage::CorruptNextVector => outlet.corrupts_next = true,
                Sabotage::Stall(span) => thread::sleep(span),
                Sabotage::Kill => return,
            }
        }
        let longest = deadline.saturating_sub(now().since_start()).min(LONGEST_WAIT);
        outlet.port.receive(longest, &mut buffer, |from, bytes| {
            node.receive(now().since_start(), from, bytes)
        });
    }
}
