//! ggrs: every player sends a 4-byte input to every other. As for every system, an input has arrived
//! when the datagram that brings it has been read.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ggrs::{
    Config, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType, PredictRepeatLast,
    SessionBuilder,
};
use parking_lot::Mutex;
use wire::Node;

use super::workload::{Inbox, Workload};

struct MeshConfig;

impl Config for MeshConfig {
    type Input = u32;
    type InputPredictor = PredictRepeatLast;
    type State = ();
    type Address = SocketAddr;
}

type Queue = Arc<Mutex<Vec<(SocketAddr, Message)>>>;

#[derive(Clone, Default)]
struct Queues {
    received: Queue,
    unsent: Queue,
}

impl NonBlockingSocket<SocketAddr> for Queues {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        self.unsent.lock().push((*to, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        std::mem::take(&mut self.received.lock())
    }
}

/// How a message that carries inputs begins on the wire: a magic number, its kind, and for each
/// player whether it is gone and the last frame that the sender has of it. The session keeps this
/// to itself until its next frame, which would count the wait for that frame as the network's.
type InputsStart = (u16, u32, Vec<(bool, i32)>);
const INPUTS_KIND: u32 = 2;

/// The state that each player gave as its input for each frame.
type MeshInputs = Arc<Vec<Mutex<Vec<u32>>>>;

struct MeshPlayer {
    addrs: Vec<SocketAddr>,
    inputs: MeshInputs,
    session: P2PSession<MeshConfig>,
    queues: Queues,
    player: usize,
    played: Option<u32>,
    inbox: Inbox,
}

pub fn nodes(addrs: &[SocketAddr], workload: &Workload) -> Vec<Box<dyn Node + Send>> {
    let inputs: MeshInputs = Arc::new(addrs.iter().map(|_| Mutex::default()).collect());
    let node = |player: usize| -> Box<dyn Node + Send> {
        let seat = |builder: SessionBuilder<MeshConfig>, (handle, &addr)| {
            builder.add_player(
                if handle == player { PlayerType::Local } else { PlayerType::Remote(addr) },
                handle,
            )
        };
        let (builder, queues) = (
            addrs
                .iter()
                .enumerate()
                .try_fold(SessionBuilder::new().with_num_players(addrs.len()).unwrap(), seat),
            Queues::default(),
        );
        Box::new(MeshPlayer {
            addrs: addrs.to_vec(),
            inputs: inputs.clone(),
            session: builder.unwrap().start_p2p_session(queues.clone()).unwrap(),
            queues,
            player,
            played: None,
            inbox: workload.inbox(player),
        })
    };
    (0..addrs.len()).map(node).collect()
}

impl MeshPlayer {
    fn note_arrival(&mut self, now: Duration, sender: usize, message: &[u8]) {
        let Ok((_, INPUTS_KIND, players)) = bincode::deserialize::<InputsStart>(message) else {
            return;
        };
        let frame = players.get(sender).and_then(|&(_, frame)| usize::try_from(frame).ok());
        if let Some(state) = frame.and_then(|frame| self.inputs[sender].lock().get(frame).copied())
        {
            self.inbox.take(sender, state, now);
        }
    }

    fn play_frame(&mut self, state: u32) {
        let frame = self.session.current_frame() as usize;
        let added = self.session.add_local_input(self.player, state);
        let Ok(requests) = added.and_then(|()| self.session.advance_frame()) else { return };
        // A session that has stalled keeps the first input that it was given for its frame.
        let mut own = self.inputs[self.player].lock();
        if own.len() == frame {
            own.push(state);
        }
        for request in requests {
            if let GgrsRequest::SaveGameState { cell, frame } = request {
                cell.save(frame, Some(()), None);
            }
        }
    }
}

impl Node for MeshPlayer {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        // The encoding of ggrs's own UDP socket.
        self.queues
            .received
            .lock()
            .extend(bincode::deserialize(bytes).map(|message| (from, message)));
        if let Some(sender) = self.addrs.iter().position(|&addr| addr == from) {
            self.note_arrival(now, sender, bytes);
        }
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let newest = self.inbox.workload.newest(self.player, now);
        if self.played.replace(newest) != Some(newest) {
            self.session.poll_remote_clients();
            self.session.events().for_each(drop);
            // Sessions finish their handshakes at different times. One that began early would stay frames ahead,
            // and its lead would count as delay; so all begin with the same frame.
            if newest >= self.inbox.workload.common_start() {
                self.play_frame(newest);
            }
            for (to, message) in self.queues.unsent.lock().drain(..) {
                send(to, bincode::serialize(&message).unwrap());
            }
        }
        Some(self.inbox.workload.made_at(self.player, newest + 1) + Duration::from_micros(1))
    }
}
