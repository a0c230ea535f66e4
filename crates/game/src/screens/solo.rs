//! A game on this machine.

use std::path::{Path, PathBuf};

use board::{BoardCommand, Order, Setup, Skill, Title};
use egui::Ui;
use view::words;

use super::solo_view::{Controller, SoloView};
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use crate::solo_game::{Keeping, SoloGame};

pub struct SoloScreen {
    game: SoloGame,
    view: SoloView,
}

impl SoloScreen {
    pub fn new(
        context: &mut GameContext,
        pack: Title,
        setup: Setup,
        bot: Option<Skill>,
        save: Option<PathBuf>,
    ) -> Self {
        let (keeping, controller, way_out) = match bot {
            Some(_) => (Keeping::Replay, Controller::Bot, "Leave"),
            None if context.device.is_browser() => {
                (Keeping::Progress, Controller::Person, "Save and leave")
            }
            None => (Keeping::Everything, Controller::Person, "Save and leave"),
        };
        let game = SoloGame::start(context, keeping, pack, setup, bot, save);
        Self { game, view: SoloView::new(controller, [way_out, "Leave"]) }
    }

    pub fn for_the_editor(context: &mut GameContext, setup: Setup) -> Self {
        let game = SoloGame::start(context, Keeping::Nothing, Title::default(), setup, None, None);
        game.board().send(BoardCommand::Order(Order::Continue));
        Self { game, view: SoloView::new(Controller::Person, ["Back to the editor"; 2]) }
    }

    /// Goes on with the saved game at `path`, or says why it cannot.
    pub fn resume(context: &mut GameContext, path: &Path) -> NextScreen {
        match context.storage.read_save(path) {
            Ok(save) => NextScreen::Push(Box::new(Self::new(
                context,
                save.pack_name,
                save.setup,
                None,
                Some(path.into()),
            ))),
            Err(error) => {
                context.notify(format!("The saved game cannot be opened. {error}"));
                NextScreen::Stay
            }
        }
    }
}

impl Screen for SoloScreen {
    fn name(&self) -> &'static str {
        self.view.name()
    }

    fn subject(&self) -> Option<String> {
        Some("solo game".into())
    }

    fn tend(&mut self, context: &mut GameContext) {
        self.game.tend(context);
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        self.view.remark = self.game.high_score_place().map(|place| match place {
            1 => "A new high score!".into(),
            _ => format!("{} on the high score list", words::ordinal(place)),
        });
        self.view.show(ui, context, self.game.board(), self.game.race()).unwrap_or(NextScreen::Back)
    }

    fn suspend(&mut self, context: &mut GameContext) {
        self.game.suspend(context);
    }

    fn close(&mut self, context: &mut GameContext) {
        self.game.close(context);
    }
}
