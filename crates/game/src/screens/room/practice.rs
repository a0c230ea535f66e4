//! A board to try out while the lobby waits. Nothing of it is kept.

use arcade::RoomView;
use board::formats::BuiltIn;
use board::tuning::PRACTICE_BOARD;
use board::{BoardCommand, BoardLink, Order, Setup, Table};
use egui::Ui;
use view::widgets::{Page, button, column, is_escaped};
use view::{Canvas, ScreenShape, palette};

use crate::context::GameContext;
use crate::play::BoardPlay;

pub(super) struct Practice {
    board: Box<dyn BoardLink>,
    play: BoardPlay,
}

impl Practice {
    pub fn begin(context: &GameContext) -> Self {
        let mut table = Table::default().unrecorded();
        // From the far end, which an evening does not reach.
        let levels = BuiltIn::PARTY.pack().levels.into_iter().rev().collect();
        table.start(Setup {
            rules: PRACTICE_BOARD,
            ..Setup::solo(levels, context.program.random_seed())
        });
        table.send(BoardCommand::Order(Order::Continue));
        Self { board: context.connector.run_board(table), play: BoardPlay::default() }
    }

    /// Says whether the player has had enough.
    pub fn show(&mut self, ui: &mut Ui, context: &mut GameContext, view: &RoomView) -> bool {
        let page = Page::new(ui, "Practice");
        let is_touch = context.device.is_touch();
        page.subtitle(
            ui,
            if is_touch {
                "It ends by itself when the round starts."
            } else {
                "Esc goes back. It ends by itself when the round starts."
            },
        );
        let space = if page.shape == ScreenShape::Upright {
            page.body.with_max_y(page.body.top() + page.body.width())
        } else {
            page.body.union(page.footer)
        };
        let area = Canvas::fit(space);
        if let Some(snapshot) = self.play.drive(ui, context, self.board.as_ref(), area, true) {
            let colour = view.my_player().map_or(palette::ACCENT, |me| palette::player(me.colour));
            self.play.paint(ui, context, &snapshot, area, colour);
        }
        // A mouse has the paddle, and a key that launches must not press a button.
        (is_touch && column(ui, page.footer, |ui| button(ui, "Lobby", 90.0).clicked()))
            || is_escaped(ui)
    }
}
