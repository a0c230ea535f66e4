//! Every brick and every bonus, with its picture.

use board::{Bonus, Brick, Scenery};
use egui::{Align2, Painter, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use view::{Appearance, ScreenShape, fitted_text, palette};

/// An icon, a name and a line of help.
type LegendItem<'a> = (Box<dyn Fn(&Painter, Rect) + 'a>, String, &'a str);

/// In `columns` on a wide screen, and else as a list to scroll.
fn show_legend(ui: &mut Ui, columns: usize, entries: Vec<LegendItem<'_>>) {
    if !ScreenShape::of(ui).is_small() {
        return paint_legend(ui, ui.max_rect(), columns, entries);
    }
    ScrollArea::vertical().id_salt(columns).auto_shrink(false).show(ui, |ui| {
        for (icon, name, help) in entries {
            ui.horizontal(|ui| {
                let (place, _) = ui.allocate_exact_size(vec2(50.0, 27.0), Sense::hover());
                icon(ui.painter(), place);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(RichText::new(name).size(16.0));
                    ui.label(RichText::new(help).size(14.0).color(palette::DIM));
                });
            });
        }
    });
}

fn paint_legend(ui: &Ui, space: Rect, columns: usize, entries: Vec<LegendItem<'_>>) {
    let rows = entries.len().div_ceil(columns);
    let cell = vec2(space.width() / columns as f32, (space.height() / rows as f32).min(96.0));
    let (scale, painter) = ((cell.y / 50.0).min(cell.x / 370.0).min(1.15), ui.painter());
    for (place, (icon, name, help)) in entries.into_iter().enumerate() {
        let middle = space.min + vec2((place / rows) as f32, (place % rows) as f32 + 0.5) * cell;
        icon(
            painter,
            Rect::from_center_size(middle + vec2(30.0 * scale, 0.0), vec2(50.0, 27.0) * scale),
        );
        let (at, width) = (middle + vec2(70.0 * scale, 0.0), cell.x - 76.0 * scale);
        fitted_text(painter, at, Align2::LEFT_BOTTOM, &name, (17.0 * scale, width), palette::TEXT);
        fitted_text(painter, at, Align2::LEFT_TOP, help, (15.0 * scale, width), palette::DIM);
    }
}

pub(super) fn show_bricks(ui: &mut Ui, appearance: Appearance) {
    let kinds =
        [(Brick::Blue, "Coloured"), (Brick::Armour3, "Armour"), (Brick::Healing2, "Healing")];
    let others = [
        Brick::Hidden,
        Brick::Bomb,
        Brick::Seed,
        Brick::Wall,
        Brick::Stone,
        Brick::Prism,
        Brick::Rubble,
        Brick::Eye,
    ];
    let entry = |(brick, name): (Brick, &str)| -> LegendItem<'_> {
        let icon = move |painter: &Painter, rect: Rect| {
            view::paint_brick_in(
                painter,
                rect.shrink2(vec2(0.0, 2.0)),
                brick,
                Scenery::default(),
                appearance,
            );
        };
        (Box::new(icon), name.into(), brick.rule().help)
    };
    show_legend(
        ui,
        2,
        kinds
            .into_iter()
            .chain(others.map(|brick| (brick, brick.rule().name)))
            .map(entry)
            .collect(),
    );
}

pub(super) fn show_bonuses(ui: &mut Ui, appearance: Appearance) {
    let entry = |rule: &'static board::BonusRule| -> LegendItem<'_> {
        let name = match rule.seconds {
            0 => rule.name.into(),
            seconds => format!("{}, {seconds} s", rule.name),
        };
        let icon =
            move |painter: &Painter, rect| view::paint_bonus(painter, rect, rule.bonus, appearance);
        (Box::new(icon), name, rule.help)
    };
    show_legend(ui, 3, Bonus::RULES.iter().map(entry).collect());
}
