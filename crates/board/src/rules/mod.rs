//! The rules. Each file below adds one part of a tick to [`Board`].

mod assist;
mod attacks;
mod bonuses;
mod bricks;
mod flight;
mod ghosts;
mod groups;
mod guardian;
mod help;
mod level_end;
mod paddle;
#[cfg(test)]
mod tests;
mod token;

pub use flight::trace_flight;

use crate::chance::SeededRandom;
use crate::physics::Slide;
use crate::tuning::*;
use crate::world::Paddle;
use crate::{
    BallTag, Cell, Checkpoint, Cue, Fate, Grid, Group, Input, Loss, Order, PartyState, Placement,
    Setup, Steer, Tick, Ticks, World,
};

/// One game of Breakout. Give it [`Input`]s with [`apply`](Self::apply), step it with
/// [`tick`](Self::tick), and then read its [`World`] and take its [`Cue`]s. It has no clock: a
/// [`BoardServer`](crate::BoardServer) or a [`Playback`](crate::Playback) decides when to step.
#[derive(Clone)]
pub struct Board {
    setup: Setup,
    world: World,
    cues: Vec<Cue>,
    /// A restart has taken the ball, and the next tick is to name that as the cause.
    is_ball_forfeited: bool,
}

impl Board {
    pub fn new(setup: Setup) -> Self {
        let size = paddle::first_size(&setup);
        let world = World {
            tick: Tick(0),
            level: setup.first_level,
            level_began: Tick(0),
            score: 0,
            lives: setup.first_lives(),
            combo: 0,
            bricks_left: 0,
            bricks_at_start: 0,
            cleared: 0,
            won: None,
            paddle: Paddle {
                slide: Slide { x: WIDTH / 2.0, speed: 0.0 },
                steer: Steer::Push(0),
                sway: 0.0,
                width: PADDLE_WIDTHS[usize::from(size)],
                size,
                is_solid: true,
                moved_at: Tick(0),
            },
            // At full size from the start, so that no tick allocates.
            balls: Vec::with_capacity(MAX_BALLS),
            capsules: Vec::with_capacity(MAX_CAPSULES),
            shots: Vec::with_capacity(MAX_SHOTS),
            effects: Vec::with_capacity(crate::Bonus::RULES.len()),
            incoming: Vec::with_capacity(MAX_INCOMING),
            bolts: Vec::with_capacity(MAX_BOLTS),
            placement: Placement { groups: Vec::with_capacity(Group::MAX_PER_LEVEL) },
            travel: 0,
            guardian: None,
            attempt: None,
            drought: Ticks(0),
            guide: None,
            charge: 0,
            knockouts: 0,
            last_attacker: None,
            party: PartyState {
                net_until: Tick(0) + setup.rules.safe_start,
                ..PartyState::default()
            },
            last_harmed_by: None,
            last_loss: None,
            sudden_death: attacks::first_sudden_death_row(&setup),
            next_due: None,
            chance: SeededRandom::new(setup.seed),
            cells: Grid::default(),
        };
        let mut board =
            Self { setup, world, cues: Vec::with_capacity(512), is_ball_forfeited: false };
        match board.setup.resume.clone() {
            Some(checkpoint) => board.resume(&checkpoint),
            None => board.begin_level(board.setup.first_level, Ticks(0)),
        }
        board
    }

    fn resume(&mut self, at: &Checkpoint) {
        let world = &mut self.world;
        (world.tick, world.score, world.lives, world.cleared) =
            (at.tick, at.score, at.lives, at.cleared);
        // It was left at a tally.
        if self.setup.rules.has_tallies && at.cells.breakable().next().is_none() {
            return self.begin_level(at.level.saturating_add(1), Ticks(0));
        }
        self.begin_level(at.level, Ticks(0));
        let untouched = self.world.cells;
        self.lay(at.cells);
        if let Some(attempt) = &mut self.world.attempt {
            attempt.is_partial = self.world.cells != untouched;
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Goes on from `world`, as a client does when the server corrects it.
    pub fn set_world(&mut self, world: World) {
        self.world = world;
    }

    /// What has happened since this was last called.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..)
    }

    /// Takes effect before the next tick.
    pub fn apply(&mut self, input: Input) {
        match input {
            Input::Steer(steer) if steer.is_in_range() => self.world.paddle.steer = steer,
            Input::Steer(_) => {}
            Input::Launch
                if self.world.attempt.is_some_and(|attempt| attempt.may_go_on(self.world.tick)) =>
            {
                self.go_to_next_level()
            }
            Input::RestartLevel => self.restart_level(),
            Input::Launch => self.launch(|hold, now| hold.not_before <= now),
            Input::Attack { from, rows } => self.receive_attack(from, rows),
            Input::Knockouts(count) => self.world.knockouts = count,
            Input::Serve(tag) => self.serve(Some(tag), Ticks(0)),
            Input::Arrive(crossing) => self.take_in(crossing),
            Input::Withdraw(tag) => self.world.balls.retain(|ball| ball.tag != Some(tag)),
            Input::Restarted => self.pay_for_restart(),
            Input::BecomeGhost => self.become_ghost(Fate::Out),
            Input::Drop { from, bonus } => self.receive_drop(from, bonus),
            Input::Token { from } => self.receive_token(from),
            Input::FuseOut => self.blow_token(),
            Input::OverdueAttack { from, rows } => self.land_overdue_rows(from, rows),
            Input::MissedFuse { from } => self.blow_missed_token(from),
            Input::Stage(stage) => self.begin_stage(stage),
        }
    }

    /// Plays one tick, unless the game is decided. Returns the order that it gave rise to.
    pub fn tick(&mut self) -> Order {
        if let Some(won) = self.world.won {
            return if won { Order::Win } else { Order::Lose };
        }
        self.world.tick = self.world.tick + Ticks(1);
        let first_cue = self.cues.len();
        self.move_paddle();
        if self.world.tally().is_some() {
            return Order::None;
        }
        self.move_groups();
        self.fly_balls();
        self.run_guardian();
        self.run_bonuses();
        self.run_cell_timers();
        self.assist();
        self.run_sudden_death();
        self.run_token();
        self.follow_attempt();
        self.settle();
        let mut orders = self.cues[first_cue..].iter().filter_map(|cue| cue.order());
        orders.next_back().unwrap_or(Order::None)
    }

    /// Moves on if the level is cleared, the last ball is gone, or no life is left.
    fn settle(&mut self) {
        let rules = self.setup.rules;
        if rules.shares_balls && !rules.repeats_levels {
            // A cleared board plays on, to keep the others' balls up.
            return;
        }
        if self.world.bricks_left == 0 {
            self.charge_for_level();
            if !self.show_tally() {
                self.go_to_next_level();
            }
            return;
        }
        if rules.shares_balls {
            return;
        }
        if self.world.balls.is_empty() {
            self.reset_paddle();
            self.replace_lost_ball();
        }
        if self.world.lives > 0 || self.world.is_ghost() {
            return;
        }
        if rules.ghosts.is_some() {
            self.become_ghost(Fate::Out);
            self.begin_level(self.world.level.saturating_add(1), GHOST_BREAK);
        } else {
            self.world.won = Some(false);
            self.world.balls.clear();
            self.cues.push(Cue::Order(Order::Lose));
        }
    }

    fn go_to_next_level(&mut self) {
        self.begin_level(self.world.level.saturating_add(1), LEVEL_BREAK);
        self.cues.push(Cue::Order(if self.world.won.is_some() { Order::Win } else { Order::Next }));
    }

    fn replace_lost_ball(&mut self) {
        if self.world.is_ghost() {
            return self.serve(None, LEVEL_BREAK);
        }
        self.world.party.bank = 0;
        self.pay_for_ball(None);
    }

    /// With time or with a life. The next ball is then served.
    fn pay_for_ball(&mut self, tag: Option<BallTag>) {
        self.note_miss();
        if let Some(penalties) = self.setup.rules.time_penalties {
            self.cues.push(Cue::Order(Order::Life));
            self.serve(tag, penalties.lost_ball);
        } else {
            let is_forfeited = std::mem::take(&mut self.is_ball_forfeited);
            self.lose_life(if is_forfeited { Loss::Restart } else { Loss::Ball });
            self.serve(tag, LEVEL_BREAK);
        }
    }

    fn begin_stage(&mut self, stage: u8) {
        self.world.party.stage = stage;
        self.begin_level(self.world.level.saturating_add(1), LEVEL_BREAK);
        self.cues.push(Cue::StageBegan(stage));
    }

    /// It costs no less than a lost ball, or it would be a way to save one.
    fn pay_for_restart(&mut self) {
        self.skip_past_sudden_death_rows();
        self.world.balls.clear();
        let rules = self.setup.rules;
        if rules.token.is_some() {
            // The token that it may have held is gone.
            self.lose_life(Loss::Restart);
        }
        match (rules.time_penalties, rules.shares_balls) {
            (Some(penalties), false) => self.serve(None, penalties.restart),
            (None, true) => self.lose_life(Loss::Restart),
            // The match serves the shared balls anew.
            (Some(_), true) => {}
            // The next tick finds no ball, and takes a life.
            (None, false) => self.is_ball_forfeited = true,
        }
    }

    fn lose_life(&mut self, loss: Loss) {
        self.world.lives = self.world.lives.saturating_sub(1);
        self.world.last_loss = Some(loss);
        if let Some(attempt) = &mut self.world.attempt {
            attempt.lives_lost = attempt.lives_lost.saturating_add(1);
        }
        self.spread_net();
        self.cues.push(Cue::LifeLost(loss));
        self.cues.push(Cue::Order(Order::Life));
    }

    fn reset_paddle(&mut self) {
        let world = &mut self.world;
        world.paddle.size = paddle::first_size(&self.setup);
        world.combo = 0;
        world.effects.clear();
        world.capsules.clear();
        world.shots.clear();
        world.bolts.clear();
    }

    /// Begins the first playable level from `number` on; wins the game if there is none.
    fn begin_level(&mut self, number: u16, wait: Ticks) {
        let rules = self.setup.rules;
        if !rules.repeats_levels && usize::from(number) >= self.setup.levels.len() {
            self.become_ghost(Fate::Finished);
        }
        let stage = self.world.party.stage;
        let mut candidates = (number..=u16::MAX).take(self.setup.levels.len());
        let found = candidates.find_map(|number| {
            Some((
                number,
                self.setup.level(number).filter(|level| self.setup.is_due(level, stage))?,
            ))
        });
        self.world.balls.retain(|ball| ball.tag.is_some());
        let Some((number, level)) = found else {
            self.world.won = Some(true);
            return;
        };
        let cells = Grid::from_fn(|spot| {
            Cell::new(
                level.bricks[spot],
                level.bonuses[spot].or_else(|| bonuses::surprise(&self.setup, number, level, spot)),
            )
        });
        (self.world.level, self.world.level_began) = (number, self.world.tick);
        self.place_groups();
        self.lay(cells);
        self.clear_around_balls();
        self.begin_attempt();
        self.world.bricks_at_start = self.world.bricks_left;
        self.reset_paddle();
        if !rules.shares_balls {
            self.serve(None, wait);
        }
    }
}
