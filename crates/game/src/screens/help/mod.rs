//! Help. Where there is room, a board plays beside the words.

mod legend;
mod texts;

use arcade::Mode;
use board::formats::BuiltIn;
use egui::{Rect, RichText, ScrollArea, Ui, vec2};
use view::widgets::{Page, choice, column, panel};
use view::{Canvas, ScreenShape, palette};

use self::texts::Section;
use super::demo_board::{DemoBoard, is_watched};
use super::room::paint_rule;
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};

#[derive(Clone, Copy, Default, PartialEq)]
enum HelpTopic {
    #[default]
    Playing,
    /// On a small screen it is part of the first.
    Rooms,
    Bricks,
    Bonuses,
}

#[derive(Default)]
pub struct Help {
    topic: HelpTopic,
    /// With the level of the campaign that it plays.
    demo: Option<(usize, DemoBoard)>,
}

/// A level of the campaign, counted from zero, and its share of the page: the first guardian, and one with many kinds of brick.
const PLAYING_DEMO: (usize, f32) = (8, 0.44);
const BRICKS_DEMO: (usize, f32) = (25, 0.33);

impl Screen for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let (page, appearance) = (Page::new(ui, "Help"), context.appearance());
        let is_small = page.shape.is_small();
        match self.topic {
            HelpTopic::Playing | HelpTopic::Rooms if is_small => {
                let mut sections = texts::of_playing(context);
                sections.extend(Mode::ALL.map(|mode| texts::of_mode(context, mode)));
                sections.extend(texts::of_any_round(context));
                panel(ui, page.body, |ui| show_sections(ui, &sections));
            }
            HelpTopic::Playing => {
                let rest = self.show_demo(ui, context, &page, PLAYING_DEMO);
                panel(ui, rest, |ui| show_sections(ui, &texts::of_playing(context)));
            }
            HelpTopic::Rooms => show_modes(ui, context, page.body),
            HelpTopic::Bricks => {
                let rest = if is_small {
                    page.body
                } else {
                    self.show_demo(ui, context, &page, BRICKS_DEMO)
                };
                panel(ui, rest, |ui| legend::show_bricks(ui, appearance));
            }
            HelpTopic::Bonuses => panel(ui, page.body, |ui| legend::show_bonuses(ui, appearance)),
        }
        let mut topics = vec![(HelpTopic::Bonuses, "Bonuses"), (HelpTopic::Bricks, "Bricks")];
        if !is_small {
            topics.push((HelpTopic::Rooms, "In a room"));
        }
        topics.push((HelpTopic::Playing, "Playing"));
        if page.back(ui, |ui| choice(ui, &mut self.topic, topics)) {
            NextScreen::Back
        } else {
            NextScreen::Stay
        }
    }
}

impl Help {
    /// Returns what it leaves of the page's body.
    fn show_demo(
        &mut self,
        ui: &Ui,
        context: &GameContext,
        page: &Page,
        (level, share): (usize, f32),
    ) -> Rect {
        let (space, rest) = page.split(share);
        self.demo.take_if(|(shown, _)| *shown != level);
        let (_, demo) = self.demo.get_or_insert_with(|| {
            (level, DemoBoard::new(&BuiltIn::CAMPAIGN.pack().levels[level], 1))
        });
        if is_watched(ui, context.appearance()) {
            demo.advance(ui.input(|input| input.unstable_dt), context.appearance());
        }
        demo.paint(
            &Canvas::new(ui.painter(), space.shrink(3.0)),
            palette::ACCENT,
            context.appearance(),
        );
        rest
    }
}

fn show_section(ui: &mut Ui, (title, text): &Section) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(RichText::new(*title).size(20.0).color(palette::ACCENT));
        ui.label(RichText::new(text).size(17.0));
    });
}

fn show_sections(ui: &mut Ui, sections: &[Section]) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let count = if ScreenShape::of(ui) == ScreenShape::Upright { 1 } else { 2 };
        ui.columns(count, |columns| {
            for (ui, sections) in
                columns.iter_mut().zip(sections.chunks(sections.len().div_ceil(count)))
            {
                ui.set_max_width(ui.available_width() - 16.0);
                for section in sections {
                    show_section(ui, section);
                    ui.add_space(12.0);
                }
            }
        });
    });
}

/// Each with the film of its rule, two to a row; and under them what holds in all.
fn show_modes(ui: &mut Ui, context: &GameContext, space: Rect) {
    let (modes, foot) = space.split_top_bottom_at_y(space.bottom() - 104.0);
    let step = modes.size() / vec2(2.0, Mode::ALL.len().div_ceil(2) as f32);
    for (index, mode) in Mode::ALL.into_iter().enumerate() {
        let corner = modes.min + vec2((index % 2) as f32, (index / 2) as f32) * step;
        panel(ui, Rect::from_min_size(corner, step).shrink(4.0), |ui| {
            let (film, words) = ui.max_rect().split_left_right_at_fraction(0.48);
            let rules = mode.rules().board_rules(mode.rules().time_limit(), 2);
            paint_rule(ui, film.with_max_x(film.right() - 10.0), &rules, context.appearance());
            column(ui, words, |ui| show_section(ui, &texts::of_mode(context, mode)));
        });
    }
    column(ui, foot.shrink(8.0), |ui| {
        ui.columns(3, |columns| {
            for (ui, section) in columns.iter_mut().zip(texts::of_any_round(context)) {
                show_section(ui, &section);
            }
        });
    });
}
