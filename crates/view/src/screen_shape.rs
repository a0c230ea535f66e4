use egui::Ui;

/// What kind of layout a screen has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenShape {
    /// A window, a TV, or a tablet held sideways.
    Wide,
    /// A phone or a tablet held upright.
    Upright,
    /// A phone held sideways.
    Low,
}

impl ScreenShape {
    pub fn of(ui: &Ui) -> Self {
        let size = ui.ctx().content_rect().size();
        if size.x < size.y && size.x < 900.0 {
            Self::Upright
        } else if size.y < 520.0 || size.x < 900.0 {
            Self::Low
        } else {
            Self::Wide
        }
    }

    pub fn is_small(self) -> bool {
        self != Self::Wide
    }
}
