//! A restarted player's board, from what the others saw of it last.

use board::{BoardCommand, Checkpoint, Feats, Input, Setup, Table};

use super::RoundPlay;
use crate::message::SeenBoard;
use crate::scene::Scene;

impl RoundPlay {
    pub(super) fn take_up_again(
        &mut self,
        table: &mut Table,
        mut setup: Setup,
        scene: Scene,
        seen: Option<Box<SeenBoard>>,
    ) {
        let (mut rows, mut from, mut feats) = (0, self.number, Feats::default());
        // With no earlier board there is no ball that a restart could have saved.
        let is_restart = seen.is_some() && scene.clock_millis > 0;
        if let Some(mut seen) = seen {
            restore_bonuses(&setup, &mut seen.checkpoint);
            // The tally is up to a second newer than the feats.
            feats = Feats { bricks: seen.feats.bricks.max(seen.progress.cleared()), ..seen.feats };
            setup.resume = Some(seen.checkpoint.into());
            if seen.progress.is_decided() {
                self.fate = Some(seen.progress);
            }
            (rows, from) = (seen.incoming, seen.attacker.unwrap_or(from));
        }
        table.start(setup);
        table.restore_feats(feats);
        if self.fate.is_some() {
            return table.send(BoardCommand::Input(Input::BecomeGhost));
        }
        if !is_restart {
            return;
        }
        table.send(BoardCommand::Input(Input::Restarted));
        if let Some(attacks) = self.rules.attacks {
            let rows = rows.saturating_add(attacks.rows_for_a_restart);
            table.send(BoardCommand::Input(Input::Attack { from, rows }));
        }
    }
}

/// The others saw only the bricks. A brick that is still where the level put it still has its bonus.
fn restore_bonuses(setup: &Setup, checkpoint: &mut Checkpoint) {
    let fresh = board::Board::new(Setup { first_level: checkpoint.level, ..setup.clone() });
    for (spot, cell) in fresh.world().cells.iter() {
        if cell.brick == checkpoint.cells[spot].brick {
            checkpoint.cells[spot].bonus = cell.bonus;
        }
    }
}
