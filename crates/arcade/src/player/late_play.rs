//! A latecomer's part in a round: a ghost's board, which is in no result.

use board::{BoardCommand, BoardRules, Cue, Input, Setup, Table};
use ring::Ring;
use wire::Instant;

use super::deeds::DeedSender;
use crate::Stage;
use crate::knowledge::RoomKnowledge;
use crate::room::RoundId;

pub(super) struct LatePlay {
    pub round: RoundId,
    pub deeds: DeedSender,
    is_running: bool,
}

impl LatePlay {
    /// None if the round's levels are not here.
    pub fn begin(known: &RoomKnowledge, table: &mut Table) -> Option<Self> {
        let (round, setup) = (known.round()?, known.board_setup()?.clone());
        table.start(Setup { rules: BoardRules { shares_balls: false, ..setup.rules }, ..setup });
        table.stop_recording();
        table.send(BoardCommand::Input(Input::BecomeGhost));
        Some(Self { round: round.id, deeds: DeedSender::new(None), is_running: false })
    }

    /// Says whether the round is still being played without this player.
    pub fn play(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        table: &mut Table,
    ) -> bool {
        let Some(round) = known.round().filter(|round| round.id == self.round && !round.is_over())
        else {
            return false;
        };
        if round.is_played_by(ring.identity()) {
            return false;
        }
        let is_running = known
            .scene(now)
            .is_some_and(|scene| scene.stage == Stage::Running && scene.clock() < round.limit);
        if std::mem::replace(&mut self.is_running, is_running) != is_running {
            table.send(BoardCommand::Hold(!is_running));
        }
        for cue in table.take_match_cues() {
            if cue == Cue::GhostCharged && is_running {
                self.deeds.send_as_ghost(now, ring, known);
            }
        }
        self.deeds.flush(now, ring, known);
        true
    }
}
