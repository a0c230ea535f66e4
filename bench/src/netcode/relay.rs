//! renet over its own netcode transport: clients send to a server, which relays on the unreliable channel.

use std::net::SocketAddr;
use std::time::Duration;

use renet::{ConnectionConfig, DefaultChannel, RenetClient, RenetServer};
use renetcode::{
    ClientAuthentication, NetcodeClient, NetcodeServer, ServerAuthentication, ServerConfig,
    ServerResult,
};
use wire::Node;

use super::workload::{Inbox, TICK, Workload};

const CHANNEL: DefaultChannel = DefaultChannel::Unreliable;

/// The server and its clients each send once in `frames_per_tick` sixtieths of a second.
pub fn nodes(
    addrs: &[SocketAddr],
    workload: &Workload,
    frames_per_tick: u32,
    relays_at_once: bool,
) -> Vec<Box<dyn Node + Send>> {
    let config = ServerConfig {
        current_time: Duration::ZERO,
        max_clients: workload.players,
        protocol_id: 0,
        public_addresses: vec![addrs[0]],
        authentication: ServerAuthentication::Unsecure,
    };
    let server = RelayHost {
        renet: RenetServer::new(ConnectionConfig::default()),
        netcode: NetcodeServer::new(config),
        tick: TICK * frames_per_tick,
        relays_at_once,
        ticked_at: None,
        replies: Vec::new(),
    };
    let client = |player: usize| -> Box<dyn Node + Send> {
        let authentication = ClientAuthentication::Unsecure {
            protocol_id: 0,
            client_id: player as u64,
            server_addr: addrs[0],
            user_data: None,
        };
        let netcode = NetcodeClient::new(Duration::ZERO, authentication).unwrap();
        Box::new(RelayGuest {
            renet: RenetClient::new(ConnectionConfig::default()),
            netcode,
            player,
            frames_per_tick,
            sent: None,
            inbox: workload.inbox(player),
        })
    };
    std::iter::once(Box::new(server) as _).chain((0..workload.players).map(client)).collect()
}

struct RelayHost {
    renet: RenetServer,
    netcode: NetcodeServer,
    tick: Duration,
    relays_at_once: bool,
    ticked_at: Option<Duration>,
    replies: Vec<(SocketAddr, Vec<u8>)>,
}

fn handle(
    result: ServerResult<'_, '_>,
    renet: &mut RenetServer,
    replies: &mut Vec<(SocketAddr, Vec<u8>)>,
) {
    match result {
        ServerResult::PacketToSend { addr, payload } => replies.push((addr, payload.into())),
        ServerResult::Payload { client_id, payload } => {
            _ = renet.process_packet_from(payload, client_id)
        }
        ServerResult::ClientConnected { client_id, addr, payload, .. } => {
            renet.add_connection(client_id);
            replies.push((addr, payload.into()));
        }
        ServerResult::None | ServerResult::ClientDisconnected { .. } => {}
    }
}

impl Node for RelayHost {
    fn receive(&mut self, _: Duration, from: SocketAddr, bytes: &[u8]) {
        handle(
            self.netcode.process_packet(from, &mut bytes.to_vec()),
            &mut self.renet,
            &mut self.replies,
        );
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let ticked_at = self.ticked_at.get_or_insert(now);
        let is_tick = now >= *ticked_at + self.tick;
        if is_tick {
            *ticked_at += self.tick;
            self.renet.update(self.tick);
            self.netcode.update(self.tick);
            for id in self.netcode.clients_id() {
                handle(self.netcode.update_client(id), &mut self.renet, &mut self.replies);
            }
        }
        let (clients, mut has_news) = (self.renet.clients_id(), false);
        let heard = if is_tick || self.relays_at_once { &clients[..] } else { &[] };
        for &id in heard {
            while let Some(state) = self.renet.receive_message(id, CHANNEL) {
                self.renet.broadcast_message_except(id, CHANNEL, state);
                has_news = true;
            }
        }
        let told = if has_news || is_tick { &clients[..] } else { &[] };
        for &id in told {
            for packet in self.renet.get_packets_to_send(id).unwrap_or_default() {
                if let Ok((to, bytes)) = self.netcode.generate_payload_packet(id, &packet) {
                    send(to, bytes.into());
                }
            }
        }
        for (to, bytes) in self.replies.drain(..) {
            send(to, bytes);
        }
        Some(*ticked_at + self.tick)
    }
}

struct RelayGuest {
    renet: RenetClient,
    netcode: NetcodeClient,
    player: usize,
    frames_per_tick: u32,
    sent: Option<u32>,
    inbox: Inbox,
}

impl Node for RelayGuest {
    fn receive(&mut self, now: Duration, _: SocketAddr, bytes: &[u8]) {
        if let Some(payload) = self.netcode.process_packet(&mut bytes.to_vec()) {
            self.renet.process_packet(payload);
        }
        while let Some(state) = self.renet.receive_message(CHANNEL) {
            self.inbox.take(
                state[0].into(),
                u32::from_be_bytes([state[1], state[2], state[3], state[4]]),
                now,
            );
        }
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let (workload, newest) =
            (&self.inbox.workload, self.inbox.workload.newest(self.player, now));
        // Each player's ticks have their own phase.
        let tick = (newest + self.player as u32) / self.frames_per_tick;
        if self.sent.replace(tick) != Some(tick) {
            self.renet.update(TICK * self.frames_per_tick);
            if let Some((bytes, to)) = self.netcode.update(TICK * self.frames_per_tick) {
                send(to, bytes.into());
            }
            if self.netcode.is_connected() {
                self.renet.set_connected();
                let mut state = [&[self.player as u8][..], &newest.to_be_bytes()].concat();
                state.resize(workload.size, 0);
                self.renet.send_message(CHANNEL, state);
                for packet in self.renet.get_packets_to_send() {
                    if let Ok((to, bytes)) = self.netcode.generate_payload_packet(&packet) {
                        send(to, bytes.into());
                    }
                }
            }
        }
        Some(workload.made_at(self.player, newest + 1) + Duration::from_micros(1))
    }
}
