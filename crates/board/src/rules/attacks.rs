//! Charge, attack rows and sudden death.

use super::Board;
use crate::tuning::*;
use crate::{AttackRules, Brick, COLUMNS, Cell, Cue, Incoming, Loss, Setup, Tick, Ticks};

pub(super) fn first_sudden_death_row(setup: &Setup) -> Option<(Tick, Ticks)> {
    let sudden_death = setup.rules.attacks?.sudden_death;
    Some((sudden_death.begins?, sudden_death.first_interval))
}

impl Board {
    pub(super) fn charge_for_brick(&mut self) {
        let Some(rules) = self.setup.rules.attacks else { return };
        let for_combo =
            rules.charge_per_combo.saturating_mul(self.world.combo.min(rules.longest_combo));
        self.add_charge(&rules, rules.charge_per_brick.saturating_add(for_combo));
    }

    pub(super) fn charge_for_level(&mut self) {
        if let Some(rules) = self.setup.rules.attacks {
            self.add_charge(&rules, rules.charge_per_level);
        }
    }

    /// A full charge cancels incoming rows if there are any, and attacks otherwise.
    pub(super) fn add_charge(&mut self, rules: &AttackRules, amount: u16) {
        let world = &mut self.world;
        if world.is_ghost() {
            return;
        }
        let boost = rules.knockout_boost.saturating_mul(world.knockouts.into());
        let percent = 100 + u64::from(boost.min(rules.max_knockout_boost));
        let full = u64::from(rules.full_charge);
        let charge = u64::from(world.charge).min(full) + u64::from(amount) * percent / 100;
        world.charge = (charge % full) as u16;

        let rows = (charge / full * (1 + u64::from(rules.extra_rows))).min(u8::MAX.into()) as usize;
        let cancelled = rows.min(world.incoming.len());
        self.cues.extend(world.incoming.drain(..cancelled).map(|_| Cue::Cancelled));
        if rows > cancelled {
            self.cues.push(Cue::Attack { rows: (rows - cancelled) as u8 });
        }
    }

    pub(super) fn receive_attack(&mut self, from: u8, rows: u8) {
        let Some(rules) = self.setup.rules.attacks else { return };
        let world = &mut self.world;
        if world.is_ghost() {
            return;
        }
        let rows = usize::from(rows).min(MAX_INCOMING.saturating_sub(world.incoming.len()));
        world.incoming.extend(std::iter::repeat_n(
            Incoming { from, ready_at: world.tick + rules.warning },
            rows,
        ));
        world.last_attacker = Some(from);
    }

    pub(super) fn land_overdue_rows(&mut self, from: u8, rows: u8) {
        for _ in 0..rows {
            if self.world.is_ghost() || self.world.lives <= 0 {
                return;
            }
            (self.world.last_attacker, self.world.last_harmed_by) = (Some(from), Some(from));
            self.push_down();
        }
    }

    /// At a paddle touch.
    pub(super) fn land_rows(&mut self) {
        let Some(rules) = self.setup.rules.attacks else { return };
        for _ in 0..rules.rows_per_touch {
            if self.world.incoming.first().is_some_and(|row| row.ready_at <= self.world.tick) {
                self.world.last_harmed_by = Some(self.world.incoming.remove(0).from);
                self.push_down();
            }
        }
    }

    pub(super) fn run_sudden_death(&mut self) {
        let Some(rules) = &self.setup.rules.attacks else { return };
        let now = self.world.tick;
        if let Some((_, interval)) = self.world.sudden_death.filter(|&(due, _)| due <= now) {
            self.world.sudden_death =
                Some((now + interval, rules.sudden_death.interval_after(interval)));
            self.push_down();
        }
    }

    /// A resumed board has had the rows that were due, and goes on at the pace that they had reached.
    pub(super) fn skip_past_sudden_death_rows(&mut self) {
        let Some(rules) = &self.setup.rules.attacks else { return };
        let now = self.world.tick;
        while let Some((due, interval)) = self.world.sudden_death.filter(|&(due, _)| due < now) {
            self.world.sudden_death =
                Some((due + interval, rules.sudden_death.interval_after(interval)));
        }
    }

    /// A row of rubble enters at the top, and all else moves down.
    fn push_down(&mut self) {
        let Some(rules) = self.setup.rules.attacks else { return };
        let world = &mut self.world;
        let rows = &mut world.cells.0;
        let is_crushed =
            rows[rules.safe_rows() - 1..].as_flattened().iter().any(Cell::is_breakable);
        rows.rotate_right(1);
        rows[0] = [Cell::new(Some(Brick::Rubble), None); COLUMNS];
        for _ in 0..rules.gaps_per_row {
            rows[0][world.chance.below(COLUMNS)] = Cell::default();
        }
        if is_crushed {
            rows[rules.safe_rows().saturating_sub(rules.rows_cleared_by_crush.into())..]
                .fill(Default::default());
            self.lose_life(Loss::Crushed);
        }
        self.clear_around_balls();
        self.world.guide = None;
        self.cues.push(Cue::RowLanded);
    }
}
