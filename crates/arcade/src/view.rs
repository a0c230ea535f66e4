//! The room as a window draws it.

use std::net::SocketAddr;
use std::sync::Arc;

use board::Handicap;
use ring::health::LinkTrouble;
use ring::{Identity, Member, Name, Ring, RingStatus, Role};
use wire::{Instant, RunId};

use crate::bot_label::format_label;
use crate::knowledge::RoomKnowledge;
use crate::player::Player;
use crate::referee::Referee;
use crate::room::{Entrant, Room};
use crate::team_roster::TeamRoster;
use crate::{
    COLOURS, ChatLine, Colour, CompressedPack, Mode, Reaction, RoomSettings, RoundResult,
    RoundView, Seen, SeriesSummary, Team, Wait,
};

/// A snapshot of all that one station knows of its room. A window reads it, and answers with a
/// [`PeerCommand`](crate::PeerCommand).
#[derive(Clone, Debug)]
pub struct RoomView {
    pub status: RingStatus,
    pub me: Option<Identity>,
    pub is_admin: bool,
    /// This station may send a [`Conduct`](crate::Conduct).
    pub may_conduct: bool,
    /// The host has a player of their own in the room.
    pub is_host_seated: bool,
    /// No round starts by itself until the host says so.
    pub is_on_hold: bool,
    /// When this snapshot was made.
    pub now: Instant,
    /// Of the round being played, or else the next.
    pub mode: Mode,
    /// Missing until the room's document has arrived.
    pub settings: Option<RoomSettings>,
    pub pack: Option<Arc<CompressedPack>>,
    /// Where a browser can join.
    pub page_addr: Option<SocketAddr>,
    /// Where this station reaches its admin.
    pub admin_addr: Option<SocketAddr>,
    pub is_locked: bool,
    pub max_players: u8,
    /// At the admin: the start has been ordered, and the round has yet to begin.
    pub is_starting: bool,
    /// At the admin: the room is about to be handed to a host that is on its way in.
    pub expects_host: bool,
    /// At the admin: for whom the start, or the room's close, is waiting.
    pub wait: Option<Wait>,
    /// Too many are out of reach, so a result could only be provisional.
    pub is_cut_off: bool,
    /// What is wrong with this station's own link.
    pub link_trouble: Option<LinkTrouble>,
    /// In seating order.
    pub players: Vec<PlayerView>,
    pub spectators: Vec<(Identity, Name)>,
    /// Of the current series.
    pub rounds_played: u16,
    /// The one being played, or else the last.
    pub round: Option<RoundView>,
    pub series: Arc<SeriesSummary>,
    pub chat: Vec<ChatLine>,
    /// This station's lines that the room does not show yet.
    pub unsent_chat: Vec<String>,
    /// Newest first.
    pub reactions: Vec<Seen<Reaction>>,
    /// What the next round's teams are dealt from.
    team_roster: TeamRoster,
}

#[derive(Clone, Debug)]
pub struct PlayerView {
    pub identity: Identity,
    pub name: Name,
    pub colour: Colour,
    pub handicap: Handicap,
    /// In the series.
    pub points: u32,

    pub linked: bool,
    pub ready: bool,
    pub is_bot: bool,
    pub is_in_browser: bool,
    pub is_admin: bool,
    /// It could take the room over.
    pub is_heir: bool,
    /// It runs on the admin's machine, where a ban would hit the host too.
    pub is_local: bool,
    /// How much of the pack it has, until it has all.
    pub pack_percent: Option<u8>,
}

impl PlayerView {
    pub fn format_label(&self) -> String {
        format_label(&self.name, self.is_bot)
    }
}

impl RoomView {
    pub(crate) fn of(
        now: Instant,
        ring: &Ring,
        known: &RoomKnowledge,
        player: &Player,
        referee: Option<&Referee>,
    ) -> Self {
        let (roster, room) = (ring.roster(), known.room.as_ref());
        let chairs = room.map_or(&[][..], |room| &room.chairs);
        let conductor = room.and_then(|room| room.conductor);
        let describe = |member: &Member| {
            let chair = room.and_then(|room| room.chair(member.identity));
            let lobby = known.lobby.get(&member.identity).copied().unwrap_or_default();

            PlayerView {
                identity: member.identity,
                name: member.name.clone(),
                colour: chair.map_or(Colour(COLOURS), |chair| chair.colour),
                handicap: chair.map(|chair| chair.handicap).unwrap_or_default(),
                points: known.series.table.points(member.identity),
                linked: member.linked,
                ready: lobby.ready,
                is_bot: lobby.is_bot || member.role == Role::HostedBot,
                is_in_browser: member.is_in_browser,
                is_admin: roster.admin() == Some(member),
                is_heir: member.could_lead() && member.linked,
                is_local: member.contact.addr.ip().is_loopback() || member.role == Role::HostedBot,
                pack_percent: (lobby.pack != room.map(|room| room.pack.short()))
                    .then_some(lobby.pack_percent),
            }
        };
        let members = roster.members();
        let mut players: Vec<_> =
            members.iter().copied().filter(|member| member.role.plays()).map(describe).collect();
        players.sort_by_cached_key(|player| {
            chairs.iter().position(|chair| chair.player == player.identity).unwrap_or(usize::MAX)
        });
        Self {
            status: ring.status(now),
            me: ring.me().map(|me| me.identity),
            is_admin: ring.is_admin(),
            may_conduct: ring.is_admin() || conductor == Some(ring.identity()),
            is_host_seated: conductor.is_some_and(|player| roster.is_linked(player)),
            is_on_hold: room.is_some_and(|room| room.is_on_hold),
            now,
            mode: room.map_or(Mode::Race, Room::mode),
            settings: room.map(|room| room.settings.clone()),
            pack: room.and_then(|room| known.packs.get(room.pack)).cloned(),
            page_addr: roster.page_addr(),
            admin_addr: roster.admin().map(|admin| admin.contact.addr),
            is_locked: roster.is_locked(),
            max_players: roster.max_players(),
            is_starting: referee.is_some_and(Referee::is_starting),
            expects_host: referee.is_some_and(Referee::expects_host),
            wait: referee.and_then(Referee::wait).cloned(),
            is_cut_off: room.is_some_and(|room| room.is_cut_off(|who| roster.is_linked(who))),
            link_trouble: ring.link_trouble(),
            players,
            spectators: members
                .iter()
                .filter(|member| member.role == Role::Spectator)
                .map(|member| (member.identity, member.name.clone()))
                .collect(),
            rounds_played: room.map_or(0, |room| room.rounds_played()),
            round: known.round().map(|round| RoundView::of(now, ring, known, player, round)),
            series: known.series.clone(),
            chat: known.chat.lines().to_vec(),
            unsent_chat: player.outbox.get_unsent_lines(),
            reactions: known.reactions.newest_first().copied().collect(),
            team_roster: room
                .filter(|room| !room.is_series_over())
                .map(|room| room.teams.clone())
                .unwrap_or_default(),
        }
    }

    /// The team that each of `players` would have in a round that began now.
    pub fn preview_teams(&self) -> Vec<Option<Team>> {
        let create_entrant =
            |player: &PlayerView| Entrant::new(player.identity, RunId([0; 6]), player.name.clone());
        let mut entrants: Vec<_> = self.players.iter().map(create_entrant).collect();
        let team_count = self.settings.as_ref().map_or(0, |settings| settings.teams);
        self.team_roster.clone().assign_all(&mut entrants, team_count);
        entrants.into_iter().map(|entrant| entrant.team).collect()
    }

    pub fn player(&self, who: Identity) -> Option<&PlayerView> {
        self.players.iter().find(|player| player.identity == who)
    }

    pub fn my_player(&self) -> Option<&PlayerView> {
        self.player(self.me?)
    }

    /// Between two rounds of a series that runs by itself.
    pub fn goes_on_by_itself(&self) -> bool {
        let runs_by_itself = self.settings.as_ref().is_some_and(|settings| settings.runs_by_itself);
        runs_by_itself && self.last_result().is_some() && !self.is_series_over()
    }

    /// The next colour after `worn` that nobody wears, or just the next if all are worn.
    pub fn next_colour(&self, worn: Colour) -> Colour {
        let after = |steps: u8| Colour((worn.0 % COLOURS + steps) % COLOURS);
        let is_free = |colour: &Colour| self.players.iter().all(|player| player.colour != *colour);
        (1..=COLOURS).map(after).find(is_free).unwrap_or(after(1))
    }

    /// Of the last round, unless another is being played.
    pub fn last_result(&self) -> Option<&RoundResult> {
        self.round.as_ref()?.result.as_ref()
    }

    pub fn running_round(&self) -> Option<&RoundView> {
        self.round.as_ref().filter(|round| round.result.is_none())
    }

    /// Of the round being played, or else the next, within its series.
    pub fn round_number(&self) -> u16 {
        if self.is_series_over() { 1 } else { self.rounds_played + 1 }
    }

    pub fn ready_count(&self) -> usize {
        self.players.iter().filter(|player| player.ready).count()
    }

    /// It has played its last round, and closes once all have the results.
    pub fn is_closing(&self) -> bool {
        self.is_series_over()
            && self.settings.as_ref().is_some_and(|settings| settings.closes_after_series)
    }

    pub fn is_series_over(&self) -> bool {
        self.settings.as_ref().is_some_and(|settings| self.rounds_played >= settings.rounds)
    }
}
