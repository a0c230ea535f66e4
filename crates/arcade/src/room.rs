//! The documents that the admin publishes. Every player holds them, so any can take over.

use std::collections::BTreeMap;
use std::time::Duration;

use board::{BallTag, BoardRules, Difficulty, Handicap};
use ring::{Identity, Name, Slot};
use serde::{Deserialize, Serialize};
use wire::RunId;

use crate::packs::PackId;
use crate::quorum::is_quorum;
use crate::series_table::Points;
use crate::team_roster::TeamRoster;
use crate::{Colour, Mode, RoomSettings, RoundResult, Team};

pub(crate) const ROOM: Slot = Slot::application(0);
pub(crate) const CHAT: Slot = Slot::application(1);
pub(crate) const RESULTS: Slot = Slot::application(2);
pub(crate) const PACK: Slot = Slot::application(3);

pub const MAX_CHAT_CHARS: usize = 120;
pub const MAX_UNSENT_CHAT_LINES: usize = 20;
/// Every player of a full room may have been left alone with it, and more than once.
const MAX_AUTHORS: usize = 256;

/// All that the stations must agree on, but for the clock. Only the admin writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub author: RunId,
    /// The newest revision of each admin that this one has grown from or outranked.
    pub revisions: BTreeMap<RunId, u32>,
    pub settings: RoomSettings,
    pub pack: PackId,
    /// In seating order, which makes the neighbours.
    pub chairs: Vec<Chair>,
    pub teams: TeamRoster,
    pub attendees: Vec<Attendee>,
    /// The host's own player, who may start and pause from the game's window.
    pub conductor: Option<Identity>,
    /// No round starts by itself.
    pub is_on_hold: bool,
    /// Rises with each step that an admin takes while most of the voters are with it.
    pub authority: u32,
    /// The number of the last round whose result is final.
    pub last_settled: u32,
    /// From those rounds of a long series that the log of results no longer counts.
    pub carried_points: Points,
    /// The one being played, or else the last.
    pub round: Option<Round>,
}

/// A host, or a player on a machine of their own, who has been in the room and has not said goodbye.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attendee {
    pub identity: Identity,
    pub run: RunId,
    pub name: Name,
    /// Given only while most of the voters are present, so that a cut-off side cannot outvote the rest.
    pub has_vote: bool,
    pub is_in_browser: bool,
}

/// A player's place in the seating, which is the game's own order and not the ring's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chair {
    pub player: Identity,
    pub colour: Colour,
    pub handicap: Handicap,
}

/// Tells a round from any other, also from one that the far side of a partition began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RoundId(pub [u8; 4]);

impl RoundId {
    /// Enough of it for an entry, and never the same in two rounds running.
    pub fn tag(self) -> u8 {
        self.0[0]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub id: RoundId,
    /// Counts all of the room's rounds, from one.
    pub number: u32,
    /// The number of the first round of its series.
    pub series: u32,
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub seed: u64,
    /// The admin's, so that all play alike though their own builds have the mode tuned otherwise.
    pub rules: BoardRules,
    pub pack: PackId,
    /// Which of the pack's levels, going round it.
    pub first_level: u16,
    pub level_count: u8,
    pub limit: Duration,
    /// Where all play as one team: the bricks that each adds to its goal.
    pub goal_per_player: Option<u16>,
    /// In seating order. A player's number is its place in this list.
    pub players: Vec<Entrant>,
    /// Seated before the match clock ran, but not yet able to play. Each is appended to `players` when it is.
    pub reserved: Vec<Identity>,
    /// Where boards share them.
    pub balls: Vec<SharedBall>,
    /// Those whose quorum makes its result final.
    pub voters: Vec<Voter>,
    /// The result that is being voted on.
    pub proposal: Option<RoundResult>,
    pub result: Option<RoundResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Voter {
    pub identity: Identity,
    /// The process that it had when the round began. Any other may have forgotten a vote.
    pub run: RunId,
    /// False for a browser.
    pub could_lead: bool,
}

/// One of a round's players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub identity: Identity,
    /// The process that began the round. Any other must ask for its board back.
    pub run: RunId,
    pub name: Name,
    pub colour: Colour,
    pub handicap: Handicap,
    pub team: Option<Team>,
    /// A bot has played this seat at some time in the round.
    pub is_bot: bool,
    pub has_left: bool,
    /// It left by saying goodbye, and gets its board back if it returns during the round.
    pub may_return: bool,
    /// By the match clock. Zero for one who was listed before that began to run.
    pub entered_at: Duration,
    /// Until then by the match clock, no deed could be sent to it.
    pub targetable_from: Duration,
}

impl Entrant {
    pub fn new(identity: Identity, run: RunId, name: Name) -> Self {
        Self {
            identity,
            run,
            name,
            colour: Colour::default(),
            handicap: Handicap::default(),
            team: None,
            is_bot: false,
            has_left: false,
            may_return: false,
            entered_at: Duration::ZERO,
            targetable_from: Duration::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SharedBall {
    pub tag: BallTag,
    pub served_by: RunId,
}

impl SharedBall {
    pub fn first_of(player_number: u8, served_by: RunId) -> Self {
        Self { tag: BallTag { number: player_number, generation: 0 }, served_by }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    pub number: u32,
    /// Chosen by its sender. It stays the same under any admin.
    pub id: u64,
    pub from: Name,
    pub colour: Colour,
    #[serde(deserialize_with = "chat_text")]
    pub text: String,
}

fn chat_text<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(|text| plain::line(&text, MAX_CHAT_CHARS))
}

impl Room {
    pub fn new(author: RunId, settings: RoomSettings, pack: PackId) -> Self {
        Self {
            author,
            revisions: BTreeMap::new(),
            settings,
            pack,
            chairs: Vec::new(),
            teams: TeamRoster::default(),
            attendees: Vec::new(),
            conductor: None,
            is_on_hold: false,
            authority: 0,
            last_settled: 0,
            carried_points: Points::new(),
            round: None,
        }
    }
    pub fn running_round(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| !round.is_over())
    }

    pub fn voters(&self) -> impl Iterator<Item = Voter> {
        let voters = self.attendees.iter().filter(|attendee| attendee.has_vote);
        voters.map(|attendee| Voter {
            identity: attendee.identity,
            run: attendee.run,
            could_lead: !attendee.is_in_browser,
        })
    }

    /// Whether the voters that are linked to this station's admin are no quorum.
    pub fn is_cut_off(&self, is_linked: impl Fn(Identity) -> bool) -> bool {
        !is_quorum(self.voters(), |voter| is_linked(voter.identity))
    }

    pub fn chair(&self, player: Identity) -> Option<&Chair> {
        self.chairs.iter().find(|chair| chair.player == player)
    }

    /// Whether this room has grown from `other`, or its admin has weighed that one.
    pub fn has_absorbed(&self, other: &Self) -> bool {
        self.revisions.get(&other.author) >= other.revisions.get(&other.author)
    }

    /// When two rings meet, the room that ranks higher stands: the one that most of the voters were
    /// with last, and failing that the one that has got further.
    pub fn outranks(&self, other: &Self) -> bool {
        let rank =
            |room: &Self| (room.last_settled, room.authority, room.round.as_ref().map(Round::rank));
        rank(self) > rank(other)
    }

    /// Notes that `other` has been weighed.
    pub fn absorb_revisions(&mut self, other: &Self) {
        for (&author, &theirs) in &other.revisions {
            let ours = self.revisions.entry(author).or_default();
            *ours = theirs.max(*ours);
        }
        let (ours, theirs, mut surplus) =
            (self.author, other.author, self.revisions.len().saturating_sub(MAX_AUTHORS));
        self.revisions.retain(|&author, _| {
            let is_dropped = surplus > 0 && author != ours && author != theirs;
            surplus -= usize::from(is_dropped);
            !is_dropped
        });
    }

    /// Whether its numbers fit their bytes. One from the network may hold anything.
    pub fn is_sound(&self) -> bool {
        let most = usize::from(ring::MAX_PLAYERS);
        self.round.as_ref().is_none_or(|round| {
            round.players.len() <= most
                && round.balls.len() <= most
                && round.rules.is_valid()
                && round.limit <= RoomSettings::LONGEST_ROUND
                && (1..=round.number).contains(&round.series)
        })
    }
}

impl Round {
    pub fn number_of(&self, player: Identity) -> Option<u8> {
        self.players
            .iter()
            .position(|entrant| entrant.identity == player)
            .map(|number| number as u8)
    }

    pub fn player(&self, number: u8) -> Option<&Entrant> {
        self.players.get(usize::from(number))
    }

    pub fn staying(&self) -> impl Iterator<Item = &Entrant> + Clone {
        self.players.iter().filter(|entrant| !entrant.has_left)
    }

    pub fn is_played_by(&self, player: Identity) -> bool {
        self.staying().any(|entrant| entrant.identity == player)
    }

    /// The other players, nearest first, going round to the right or to the left of `number`.
    pub fn neighbours(&self, number: u8, rightwards: bool) -> impl Iterator<Item = (u8, &Entrant)> {
        let count = self.players.len();
        let others = (1..count).map(move |step| {
            (usize::from(number) + if rightwards { step } else { count - step }) % count
        });
        others.map(|other| (other as u8, &self.players[other]))
    }

    /// It has a result, if only a provisional one.
    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    pub fn is_settled(&self) -> bool {
        self.result.as_ref().is_some_and(|result| !result.is_provisional)
    }

    /// A later round beats an earlier, and a larger a smaller. Of one round, a game that is still
    /// being played beats a provisional result.
    fn rank(&self) -> (u32, usize, RoundId, bool, bool) {
        (self.number, self.players.len(), self.id, self.is_settled(), !self.is_over())
    }
}
