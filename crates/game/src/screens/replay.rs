use board::{BoardState, Playback, Replay, Snapshot, TICK_RATE, Tick, Ticks};
use egui::{Align, Layout, Slider, Ui, WidgetInfo};
use records::ReplayHeader;
use view::{palette, words};

use crate::context::GameContext;
use crate::hud;
use crate::play::BoardPlay;
use crate::screen::{NextScreen, Screen};
use view::widgets::{button, choice, first_button, is_escaped, within};

const SPEEDS: [(f32, &str); 4] = [(0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (8.0, "8×")];

pub struct ReplayScreen {
    playback: Playback,
    header: ReplayHeader,
    play: BoardPlay,
    is_paused: bool,
    speed: f32,
    /// Ticks due but not yet played.
    credit: f32,
}

impl ReplayScreen {
    pub fn new(replay: Replay, header: ReplayHeader) -> Self {
        Self {
            playback: Playback::new(replay),
            header,
            play: BoardPlay::default(),
            is_paused: false,
            speed: 1.0,
            credit: 0.0,
        }
    }

    fn seek(&mut self, tick: Tick) {
        self.playback.seek(tick, drop);
        self.play = BoardPlay::default();
    }

    /// Says whether Back was pressed.
    fn show_controls(&mut self, ui: &mut Ui) -> bool {
        let (start, end) =
            (self.playback.replay().setup.start(), self.playback.replay().outcome.ticks);
        let goes_back = button(ui, "Back", 100.0).clicked();
        let is_finished = self.playback.is_finished();
        if first_button(
            ui,
            if is_finished {
                "Again"
            } else if self.is_paused {
                "Play"
            } else {
                "Pause"
            },
            110.0,
        )
        .clicked()
        {
            self.is_paused = !self.is_paused && !is_finished;
            if is_finished {
                self.seek(start);
            }
        }
        choice(ui, &mut self.speed, SPEEDS);
        let now = self.playback.board().world().tick;
        ui.spacing_mut().slider_width = ui.available_width() - 140.0;
        let mut tick = now.0;
        let slider = ui.add(Slider::new(&mut tick, start.0..=end.0).show_value(false));
        slider.widget_info(|| WidgetInfo::slider(true, tick.into(), "Seek"));
        if slider.changed() {
            self.seek(Tick(tick));
        }
        ui.weak(format!(
            "{} / {}",
            words::clock(now.since_start()),
            words::clock(end.since_start())
        ));
        goes_back
    }
}

impl Screen for ReplayScreen {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn subject(&self) -> Option<String> {
        Some("replay".into())
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let (mut cues, is_running) = (Vec::new(), !self.is_paused && !self.playback.is_finished());
        if is_running {
            let due = self.credit
                + ui.input(|input| input.stable_dt).min(0.1) * self.speed * TICK_RATE as f32;
            self.credit = due.fract();
            self.playback
                .seek(self.playback.board().world().tick + Ticks(due as u32), |cue| cues.push(cue));
        }
        let board = self.playback.board();
        let snapshot = Snapshot {
            state: if board.world().won == Some(true) {
                BoardState::Winner
            } else {
                BoardState::Playing
            },
            is_held: false,
            setup: board.setup().clone(),
            world: board.world().clone(),
        };
        let all = ui.max_rect().shrink(18.0);
        let (space, bar) = all.split_top_bottom_at_y(all.bottom() - 44.0);
        let (area, sides) = hud::split(space.with_max_y(space.bottom() - 12.0), 150.0);
        self.play.animate(ui, context, &snapshot, cues, is_running);
        let result =
            format!("{} scored {}", self.header.player, words::grouped(snapshot.world.score));
        self.play.remarks =
            Vec::from_iter(self.playback.is_finished().then(|| (result.clone(), palette::GOLD)));
        self.play.paint(ui, context, &snapshot, area, palette::ACCENT);
        // A replay holds only the levels that were reached.
        hud::Figures {
            snapshot: &snapshot,
            level_count: None,
            standing: None,
            appearance: context.appearance(),
        }
        .paint(ui, sides);
        if self.playback.is_finished() && snapshot.world.tally().is_none() {
            hud::paint_banner(ui.painter(), area, &result, palette::GOLD);
        }
        if within(ui, bar, Layout::left_to_right(Align::Center), |ui| self.show_controls(ui))
            || is_escaped(ui)
        {
            NextScreen::Back
        } else {
            NextScreen::Stay
        }
    }
}
