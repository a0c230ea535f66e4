//! One board with its figures, and a panel for each of its states. It may run here or elsewhere.

use board::{BoardCommand, BoardLink, BoardState, Input, Order, Snapshot};
use egui::{Align, Layout, Rect, Ui, vec2};
use view::widgets::{button, dialog, first_button, is_escaped, menu_button, within};
use view::{ScreenShape, palette, words};

use super::{Help, SettingsScreen};
use crate::best_race::BestRace;
use crate::context::GameContext;
use crate::hud;
use crate::play::BoardPlay;
use crate::screen::NextScreen;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Controller {
    Person,
    /// The keys pause and leave, but do not steer.
    Bot,
    Watcher,
}

#[derive(Clone, Copy)]
enum PanelButton {
    Continue,
    Restart,
    Settings,
    Help,
    Leave,
}

pub(super) struct SoloView {
    play: BoardPlay,
    controller: Controller,
    /// The label of the button that leaves: a game under way, and any other.
    ways_out: [&'static str; 2],
    /// For a board that the player cannot pause.
    has_menu: bool,
    state: BoardState,
    /// Said beside the score when the game ends.
    pub remark: Option<String>,
}

impl SoloView {
    pub fn new(controller: Controller, ways_out: [&'static str; 2]) -> Self {
        Self {
            play: BoardPlay::default(),
            controller,
            ways_out,
            has_menu: false,
            state: BoardState::Init,
            remark: None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self.state {
            BoardState::Init => "board:init",
            BoardState::Playing => "board:playing",
            BoardState::Paused => "board:paused",
            BoardState::Winner => "board:winner",
            BoardState::Loser => "board:loser",
            BoardState::End => "board:end",
        }
    }

    /// Nothing, if there is no board yet.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut GameContext,
        link: &dyn BoardLink,
        race: Option<&BestRace>,
    ) -> Option<NextScreen> {
        let (area, sides) = hud::lay_out(ui);
        let has_paddle = self.controller == Controller::Person && !self.has_menu;
        let snapshot = self.play.drive(ui, context, link, area, has_paddle)?;
        self.state = snapshot.state;

        let standing = race.and_then(|race| race.standing(&snapshot.world));
        self.play.remarks = Vec::from_iter(standing.clone());
        if snapshot.state == BoardState::Winner {
            self.play.remarks.push((self.final_score(&snapshot).join(". "), palette::GOLD));
        }
        let canvas = self.play.paint(ui, context, &snapshot, area, palette::ACCENT);
        if let Some(race) = race {
            race.paint_ghost(&canvas, &snapshot.world);
        }
        let has_dialog =
            self.has_menu || !matches!(snapshot.state, BoardState::Playing | BoardState::Winner);
        // On a small screen a dialog covers them.
        if !(has_dialog && ScreenShape::of(ui).is_small()) {
            let level_count =
                (!snapshot.setup.rules.repeats_levels).then(|| snapshot.setup.levels.len());
            hud::Figures {
                snapshot: &snapshot,
                level_count,
                standing,
                appearance: context.appearance(),
            }
            .paint(ui, sides);
        }

        let is_own_game =
            self.controller != Controller::Watcher && !snapshot.setup.rules.is_in_match;
        let pressed = if is_own_game {
            self.show_state(ui, context, link, &snapshot, area)
        } else {
            self.show_onlooker(ui, &snapshot, area)
        };
        Some(match pressed {
            Some(PanelButton::Settings) => NextScreen::Push(Box::new(SettingsScreen::default())),
            Some(PanelButton::Help) => NextScreen::Push(Box::new(Help::default())),
            Some(button @ (PanelButton::Continue | PanelButton::Restart)) => {
                link.send(BoardCommand::Order(Order::Continue));
                if matches!(button, PanelButton::Restart) {
                    link.send(BoardCommand::Input(Input::RestartLevel));
                }
                self.has_menu = false;
                ui.ctx().request_repaint();
                NextScreen::Stay
            }
            Some(PanelButton::Leave) => NextScreen::Back,
            None => NextScreen::Stay,
        })
    }

    fn menu_buttons(&self, may_restart: bool) -> Vec<(PanelButton, &'static str)> {
        let mut buttons = vec![(PanelButton::Continue, "Resume")];
        if may_restart {
            buttons.push((PanelButton::Restart, "Restart the level"));
        }
        buttons.extend([
            (PanelButton::Settings, "Settings"),
            (PanelButton::Help, "Help"),
            (PanelButton::Leave, self.ways_out[0]),
        ]);
        buttons
    }

    fn final_score(&self, snapshot: &Snapshot) -> Vec<String> {
        let mut lines = vec![format!("{} points in all", words::grouped(snapshot.world.score))];
        lines.extend(self.remark.clone());
        lines
    }

    fn show_state(
        &mut self,
        ui: &mut Ui,
        context: &GameContext,
        link: &dyn BoardLink,
        snapshot: &Snapshot,
        board: Rect,
    ) -> Option<PanelButton> {
        let is_escaped = is_escaped(ui);
        let is_unattended = self.controller == Controller::Person
            && (!ui.is_enabled()
                || !ui.input(|input| input.focused)
                || context.controls.is_unplugged());
        let wants_pause = snapshot.state == BoardState::Playing
            && (is_unattended || (context.device.is_touch() && menu_button(ui)));
        if is_escaped || wants_pause {
            link.send(BoardCommand::Order(Order::Pause));
            ui.ctx().request_repaint();
        }
        let area = if ScreenShape::of(ui).is_small() { ui.max_rect() } else { board.expand(4.0) };
        let leave = (PanelButton::Leave, self.ways_out[1]);
        match snapshot.state {
            BoardState::Init | BoardState::Winner | BoardState::Loser if is_escaped => {
                Some(PanelButton::Leave)
            }
            BoardState::Init => {
                let title = format!("Level {}", u32::from(snapshot.world.level) + 1);
                dialog(
                    ui,
                    area,
                    (&title, palette::TEXT),
                    &introduction(snapshot),
                    &[(PanelButton::Continue, "Start"), leave],
                )
            }
            BoardState::Playing | BoardState::End => None,
            BoardState::Paused => {
                let buttons = self.menu_buttons(snapshot.world.attempt.is_some());
                dialog(ui, area, ("Paused", palette::TEXT), &[], &buttons)
            }
            BoardState::Winner
                if snapshot.world.tally().is_some() && !self.play.is_tally_complete() =>
            {
                None
            }
            BoardState::Winner => show_under_tally(ui, board, leave.1),
            BoardState::Loser => dialog(
                ui,
                area,
                ("Game over", palette::DANGER),
                &self.final_score(snapshot),
                &[(PanelButton::Continue, "Try this level again"), leave],
            ),
        }
    }

    /// For a watcher, and for a board in somebody's room.
    fn show_onlooker(
        &mut self,
        ui: &mut Ui,
        snapshot: &Snapshot,
        area: egui::Rect,
    ) -> Option<PanelButton> {
        self.has_menu ^= is_escaped(ui);
        if self.has_menu {
            return dialog(
                ui,
                area.expand(4.0),
                ("Menu", palette::TEXT),
                &["The game goes on meanwhile.".into()],
                &self.menu_buttons(false),
            );
        }
        let words = match snapshot.state {
            BoardState::Playing if snapshot.is_held => "Waiting for the room",
            BoardState::Playing => return None,
            BoardState::Init => "Waiting for the player to start",
            BoardState::Paused => "Paused",
            BoardState::Winner if snapshot.world.tally().is_some() => return None,
            BoardState::Winner => "Cleared!",
            BoardState::Loser => "Game over",
            BoardState::End => "Waiting for the next game",
        };
        hud::paint_banner(ui.painter(), area, words, palette::TEXT);
        None
    }
}

fn introduction(Snapshot { setup, world, .. }: &Snapshot) -> [String; 2] {
    let name = setup.level(world.level).map(|level| level.name.to_string()).unwrap_or_default();
    let lives = if world.lives == 1 { "life" } else { "lives" };
    [name, format!("{}, {} {lives}", setup.difficulty.name(), world.lives)]
}

fn show_under_tally(ui: &mut Ui, board: Rect, way_out: &str) -> Option<PanelButton> {
    let width = (board.width() / 2.0 - 14.0).min(210.0);
    let row =
        Rect::from_center_size(board.lerp_inside([0.5, 0.85]), vec2(2.0 * width + 10.0, 44.0));
    within(ui, row, Layout::left_to_right(Align::Center), |ui| {
        let (leaves, goes_again) =
            (first_button(ui, way_out, width).clicked(), button(ui, "Play again", width).clicked());
        if leaves { Some(PanelButton::Leave) } else { goes_again.then_some(PanelButton::Continue) }
    })
}
