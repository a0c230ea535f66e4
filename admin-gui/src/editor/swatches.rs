//! Bricks and bonuses to choose from.

use board::{Bonus, BonusRule, Brick, Level, Scenery};
use egui::{Align2, Painter, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use view::Appearance;
use view::widgets::slider;

use super::brush::Paint;

/// Says whether it was clicked.
fn swatch(
    ui: &mut Ui,
    (name, help): (&str, &str),
    is_chosen: bool,
    draw: impl FnOnce(&Painter, Rect),
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(44.0, 26.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    draw(ui.painter(), rect);
    if is_chosen || response.has_focus() {
        let colour = if response.has_focus() {
            ui.visuals().strong_text_color()
        } else {
            ui.visuals().hyperlink_color
        };
        ui.painter().rect_stroke(rect, 4.0, Stroke::new(2.0, colour), StrokeKind::Inside);
    }
    response.on_hover_text(format!("{name}: {help}")).clicked()
}

fn bonus_swatch(ui: &mut Ui, rule: &BonusRule, is_chosen: bool) -> bool {
    swatch(ui, (&format!("{} bonus", rule.name), rule.help), is_chosen, |painter, rect| {
        view::paint_bonus(painter, rect.shrink2(vec2(6.0, 4.0)), rule.bonus, Appearance::default());
    })
}

fn swatch_rows(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
        content(ui);
    });
}

pub(super) fn show_paints(ui: &mut Ui, chosen: &mut Paint, scenery: Scenery) {
    ui.weak("Bricks (the right button erases)");
    swatch_rows(ui, |ui| {
        for rule in Brick::RULES.iter().filter(|rule| rule.brick != Brick::Rubble) {
            let draw = |painter: &Painter, rect: Rect| {
                view::paint_brick_in(
                    painter,
                    rect.shrink(4.0),
                    rule.brick,
                    scenery,
                    Appearance::default(),
                )
            };
            if swatch(
                ui,
                (&format!("{} brick", rule.name), rule.help),
                *chosen == Paint::Brick(rule.brick),
                draw,
            ) {
                *chosen = Paint::Brick(rule.brick);
            }
        }
        let ink = ui.visuals().text_color();
        let draw = |painter: &Painter, rect: Rect| {
            view::fitted_text(
                painter,
                rect.center(),
                Align2::CENTER_CENTER,
                "Erase",
                (12.0, 44.0),
                ink,
            );
        };
        if swatch(ui, ("Eraser", "Empties the cell"), *chosen == Paint::Eraser, draw) {
            *chosen = Paint::Eraser;
        }
    });
    ui.weak("Bonuses");
    swatch_rows(ui, |ui| {
        for rule in Bonus::RULES {
            if bonus_swatch(ui, rule, *chosen == Paint::Bonus(rule.bonus)) {
                *chosen = Paint::Bonus(rule.bonus);
            }
        }
    });
}

pub(super) fn show_surprises(ui: &mut Ui, level: &mut Level) {
    ui.weak("Choose what a brick may drop when it has no bonus of its own.");
    let was_empty = level.surprises.is_empty();
    swatch_rows(ui, |ui| {
        for rule in Bonus::RULES {
            let is_chosen = level.surprises.contains(&rule.bonus);
            match (bonus_swatch(ui, rule, is_chosen), is_chosen) {
                (true, true) => level.surprises.retain(|&bonus| bonus != rule.bonus),
                (true, false) => level.surprises.push(rule.bonus),
                (false, _) => {}
            }
        }
    });
    if level.surprises.is_empty() {
        level.surprise_percent = 0;
        ui.label("None is chosen, so there are no surprises.");
        return;
    }
    if was_empty {
        level.surprise_percent = Level::USUAL_SURPRISE_PERCENT;
    }
    ui.add(slider(&mut level.surprise_percent, 0..=100).suffix("%").text("of the bricks"));
    ui.label(Vec::from_iter(level.surprises.iter().map(|bonus| bonus.rule().name)).join(", "));
}
