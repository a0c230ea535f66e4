//! A board on the screen and under the player's hands: the one path for local and remote boards.

use board::tuning::{BALL_RADIUS, SLOW_MOTION, WIDTH};
use board::{BoardCommand, BoardLink, BoardState, Bonus, Cue, Input, Snapshot, Steer, World};
use egui::{Color32, Pos2, Rect, Ui};
use records::Action;
use view::{Canvas, CueSite, Effects, Playfield, palette};

use crate::board_labels::{BoardLabels, BoardNotice};
use crate::context::GameContext;
use crate::pointer_steering::PointerSteering;
use crate::sound::Sound;
use crate::tally::{COMPLETE_AT, STARS_AT, Tally};
use crate::touch_steering::TouchSteering;

/// A thumb covers less than a phone's width in comfort, so the paddle goes further than it does.
const DRAG_GAIN: f32 = 1.35;
const FIREWORKS: u8 = 20;

#[derive(Default)]
pub(crate) struct BoardPlay {
    effects: Effects,
    pointer: PointerSteering,
    touch: TouchSteering,
    /// Where the screen was tapped in this frame.
    taps: Vec<Pos2>,
    /// Of this frame.
    cues: Vec<Cue>,
    /// Shown in place of the level's name.
    pub notice: Option<BoardNotice>,
    /// See [`Playfield::owners`].
    pub owners: Vec<Color32>,
    /// What a tally says under its figures.
    pub remarks: Vec<(String, Color32)>,
    /// For how many seconds it has been up.
    tally_age: f32,
    /// Present while the player has the paddle.
    steer: Option<Steer>,
}

impl BoardPlay {
    /// Sends the player's input, and returns the board to draw. `has_hands` is false for a bot, a
    /// watcher, and while a menu is up.
    pub fn drive(
        &mut self,
        ui: &Ui,
        context: &mut GameContext,
        link: &dyn BoardLink,
        area: Rect,
        has_paddle: bool,
    ) -> Option<Snapshot> {
        let mut snapshot = link.snapshot()?;
        let is_running = snapshot.state == BoardState::Playing && !snapshot.is_held;
        let in_play = has_paddle && snapshot.state == BoardState::Playing;
        let gestures = ui.input(|input| self.touch.follow(input, in_play));
        self.taps = if has_paddle && ui.is_enabled() { gestures.taps } else { Vec::new() };
        if is_running && has_paddle && ui.is_enabled() && ui.input(|input| input.focused) {
            let canvas = Canvas::new(ui.painter(), area);
            let steer = if self.touch.is_in_use() && context.controls.push(&context.settings) == 0.0
            {
                let gain = DRAG_GAIN * context.settings.mouse_sensitivity / canvas.scale;
                self.drag(gestures.drag * gain, &snapshot.world)
            } else {
                self.steer(ui, context, &canvas, snapshot.world.paddle.slide.x)
            };
            link.send(BoardCommand::Input(Input::Steer(steer)));
            let is_clicked =
                !self.touch.is_in_use() && ui.input(|input| input.pointer.primary_pressed());
            if is_clicked
                || !self.taps.is_empty()
                || context.controls.is_pressed(Action::Launch, &context.settings)
            {
                link.send(BoardCommand::Input(Input::Launch));
            }
            anticipate(&mut snapshot, steer);
        } else if let Some(Steer::Push(_)) = self.steer.take() {
            link.send(BoardCommand::Input(Input::Steer(Steer::Push(0))));
        }
        self.animate(ui, context, &snapshot, link.take_cues(), is_running);
        Some(snapshot)
    }

    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    pub fn taps(&self) -> &[Pos2] {
        &self.taps
    }

    /// `distance` is in board units. At a wall it is lost, so that turning back answers at once.
    fn drag(&mut self, distance: f32, world: &World) -> Steer {
        let from = match self.steer {
            Some(Steer::To(quarters)) => f32::from(quarters) / 4.0,
            _ => world.paddle.slide.x,
        };
        let half = world.paddle.width / 2.0;
        *self.steer.insert(Steer::to((from + distance).max(half).min(WIDTH - half)))
    }

    /// The last of keys, stick and pointer to be used has the paddle.
    fn steer(&mut self, ui: &Ui, context: &mut GameContext, canvas: &Canvas, paddle: f32) -> Steer {
        let sensitivity = context.settings.mouse_sensitivity;
        let push = context.controls.push(&context.settings);
        context.requests.holds_pointer = true;
        let has_let_go =
            push == 0.0 && matches!(self.steer, Some(Steer::Push(amount)) if amount != 0);
        if self.steer.is_none() || has_let_go {
            context.requests.pointer_to = Some(canvas.at(board::vec2(
                self.pointer.tie(paddle, sensitivity),
                board::tuning::PADDLE_TOP - 80.0,
            )));
        }
        let pointed = ui
            .input(|input| input.pointer.latest_pos())
            .and_then(|at| self.pointer.follow(canvas.to_board(at).x, paddle, sensitivity));
        let steer = match (pointed, self.steer) {
            _ if push != 0.0 => Steer::push(push),
            (Some(x), _) => Steer::to(x),
            (None, Some(Steer::To(x))) => Steer::To(x),
            (None, _) => Steer::Push(0),
        };
        *self.steer.insert(steer)
    }

    pub fn animate(
        &mut self,
        ui: &Ui,
        context: &mut GameContext,
        snapshot: &Snapshot,
        cues: Vec<Cue>,
        is_running: bool,
    ) {
        let Snapshot { world, setup, state, .. } = snapshot;
        let (scenery, seconds) =
            (setup.scenery(world.level), ui.input(|input| input.stable_dt).min(0.05));
        let site = CueSite::of(world, scenery, context.appearance());
        for &cue in &cues {
            self.effects.show(cue, &site);
        }
        context.music = scenery;
        context.play_cues(&cues);
        self.cues = cues;
        self.follow_tally(context, snapshot, &site, seconds);

        // The last sparks of a game fall to the end; those of a pause hang in the air.
        let is_tally_moving = world.tally().is_some() && !self.is_tally_complete();
        if is_running || is_tally_moving || (state.is_over() && !self.effects.is_still()) {
            let is_slow = world.is_slowed()
                || (world.tally().is_some() && self.tally_age < STARS_AT[0] / 2.0);
            let balls = world.balls.iter().map(|ball| ball.flight.position);
            self.effects.advance(if is_slow { seconds * SLOW_MOTION } else { seconds }, balls);
            ui.ctx().request_repaint();
        }
    }

    fn follow_tally(
        &mut self,
        context: &GameContext,
        snapshot: &Snapshot,
        site: &CueSite<'_>,
        seconds: f32,
    ) {
        let Some(attempt) = snapshot.world.tally() else { return self.tally_age = 0.0 };
        let passed = self.tally_age..self.tally_age + seconds;
        self.tally_age = passed.end;
        for (is_earned, at) in attempt.stars().each().into_iter().zip(STARS_AT) {
            if is_earned && passed.contains(&at) {
                context.speaker.play(Sound::Good);
            }
        }
        let mut rockets = (2..2 + FIREWORKS).map(|rocket| f32::from(rocket) * 0.3);
        if snapshot.state == BoardState::Winner && rockets.any(|at| passed.contains(&at)) {
            self.effects.firework(site);
        }
    }

    pub fn is_tally_complete(&self) -> bool {
        self.tally_age >= COMPLETE_AT
    }

    /// Returns where the board is.
    pub fn paint(
        &self,
        ui: &Ui,
        context: &GameContext,
        snapshot: &Snapshot,
        area: Rect,
        colour: Color32,
    ) -> Canvas {
        let (Snapshot { setup, world, .. }, appearance) = (snapshot, context.appearance());
        let shaken = Canvas::new(ui.painter(), area.translate(self.effects.shake()));
        Playfield {
            setup,
            world,
            effects: &self.effects,
            colour,
            owners: &self.owners,
            appearance,
        }
        .paint(&shaken);
        let canvas = Canvas::new(ui.painter(), area);
        let is_running = snapshot.state == BoardState::Playing && !snapshot.is_held;
        if let Some(attempt) = world.tally().filter(|_| snapshot.state != BoardState::Paused) {
            let mut remarks = self.remarks.clone();
            if self.steer.is_some() && self.is_tally_complete() {
                remarks.push((
                    match context.device.is_touch() {
                        true => "Tap to go on".into(),
                        false => {
                            format!("Click or press {} to go on", context.key_name(Action::Launch))
                        }
                    },
                    palette::ACCENT,
                ));
            }
            Tally {
                world,
                attempt,
                is_won: snapshot.state == BoardState::Winner,
                age: self.tally_age,
                remarks: &remarks,
                appearance,
            }
            .paint(&canvas);
            // Again, over its veil.
            self.effects.paint_sparks(&canvas.clipped());
        } else if is_running {
            let how_to_launch = self.steer.map(|_| match context.device.is_touch() {
                true => "Drag to steer. Tap to launch.".into(),
                false => format!("Click or press {} to launch", context.key_name(Action::Launch)),
            });
            let taken = BoardLabels::paint(
                &canvas,
                snapshot,
                self.notice.as_ref(),
                how_to_launch.as_deref(),
            );
            // A label must never hide a ball.
            for ball in world.balls.iter().map(|ball| canvas.at(ball.flight.position)) {
                if taken.iter().any(|label| label.expand(8.0).contains(ball)) {
                    canvas.painter.circle_filled(ball, BALL_RADIUS * canvas.scale, Color32::WHITE);
                }
            }
            self.effects.paint_popups(&canvas, taken);
        }
        canvas
    }
}

/// Shows the paddle where this frame's input is taking it, though the server has yet to run it.
fn anticipate(snapshot: &mut Snapshot, steer: Steer) {
    let world = &mut snapshot.world;
    let shift = if world.has(Bonus::Freeze) {
        0.0
    } else {
        world.paddle.anticipate(steer) - world.paddle.slide.x
    };
    world.paddle.slide.x += shift;
    for ball in world.balls.iter_mut().filter(|ball| ball.hold.is_some()) {
        ball.flight.position.x += shift;
    }
}
