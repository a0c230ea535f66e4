use board::tuning::SHOW_BOARD;
use board::{Board, Bot, Level, Setup, Skill, TICK_RATE};
use egui::Color32;
use view::{Appearance, Canvas, CueSite, Effects, Playfield};

/// A level that a bot plays over and over, to be looked at. It makes no sound.
pub(super) struct DemoBoard {
    board: Board,
    bot: Bot,
    effects: Effects,
    /// Ticks due but not yet played.
    credit: f32,
}

impl DemoBoard {
    pub fn new(level: &Level, seed: u64) -> Self {
        let setup = Setup { rules: SHOW_BOARD, ..Setup::solo([level.clone()].into(), seed) };
        Self {
            board: Board::new(setup),
            bot: Bot::new(Skill::Expert, seed),
            effects: Effects::default(),
            credit: 0.0,
        }
    }

    pub fn advance(&mut self, seconds: f32, appearance: Appearance) {
        let seconds = seconds.min(0.1);
        let due = self.credit + seconds * TICK_RATE as f32;
        self.credit = due.fract();
        for _ in 0..due as u32 {
            if let Some(input) = self.bot.play(self.board.world()) {
                self.board.apply(input);
            }
            self.board.tick();
        }
        let cues = Vec::from_iter(self.board.take_cues());
        let (world, scenery) = (self.board.world(), self.board.setup().scenery(0));
        let site = CueSite::of(world, scenery, appearance);
        for cue in cues {
            self.effects.show(cue, &site);
        }
        self.effects.advance(seconds, world.balls.iter().map(|ball| ball.flight.position));
    }

    pub fn paint(&self, canvas: &Canvas, colour: Color32, appearance: Appearance) {
        let (setup, world) = (self.board.setup(), self.board.world());
        Playfield { setup, world, effects: &self.effects, colour, owners: &[], appearance }
            .paint(canvas);
    }
}

/// Says whether what moves only for show is to move in this frame. It rests when nobody seems to be
/// looking, so that a window left open costs nothing.
pub(super) fn is_watched(ui: &egui::Ui, appearance: Appearance) -> bool {
    const ATTENTION_SECONDS: f64 = 20.0;
    const FRAME: std::time::Duration = std::time::Duration::from_millis(33);

    let (now, is_touched, has_focus) =
        ui.input(|input| (input.time, !input.events.is_empty(), input.focused));
    let touched_at = ui.data_mut(|data| {
        let touched_at = data.get_temp_mut_or(egui::Id::unique("touched at"), now);
        if is_touched {
            *touched_at = now;
        }
        *touched_at
    });
    let is_watched =
        has_focus && !appearance.reduced_motion && now - touched_at < ATTENTION_SECONDS;
    if is_watched {
        ui.ctx().request_repaint_after(FRAME);
    }
    is_watched
}
