use egui::Ui;
use view::widgets::JoinPurpose;
use wire::{Closed, Target};

use crate::context::GameContext;

/// One page of the game. [`Game`](crate::Game) keeps a stack of them, and shows the top one.
pub(crate) trait Screen {
    /// For the `screen` event. Screens whose names agree up to a colon follow each other without a fade.
    fn name(&self) -> &'static str;

    /// What tells this window's title from the others'.
    fn subject(&self) -> Option<String> {
        None
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen;

    /// Runs also while another screen is on top, and while the window is hidden.
    fn tend(&mut self, _: &mut GameContext) {}

    /// Says once that the screens above this one are to close, as when a round begins.
    fn take_call_to_front(&mut self) -> bool {
        false
    }

    /// The window is hidden, and may be destroyed without another call.
    fn suspend(&mut self, _: &mut GameContext) {}

    /// The screen is about to be dropped.
    fn close(&mut self, _: &mut GameContext) {}
}

/// Where a screen wants to go after this frame.
pub(crate) enum NextScreen {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Back,
    /// To the join form, which says why the link to this target has ended.
    Disconnected(JoinPurpose, Target, Closed),
}
