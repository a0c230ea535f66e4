//! The groups of bricks that move: making one, its path on the grid, and its numbers.

use board::tuning::BRICK;
use board::{Block, Group, Level, Vec2, vec2};
use egui::{Button, Role, Shape, StrokeKind, Ui};
use view::widgets::{named, number_field, slider};
use view::{Canvas, palette};

use super::document::OpenPack;
use super::level_canvas::HANDLE_RADIUS;

/// How far a new group sways to each side, in columns, if there is room.
const FIRST_SWAY: f32 = 2.0;

#[derive(Default)]
pub(super) struct GroupTool {
    chosen: usize,
}

impl GroupTool {
    /// Chooses the group that `block` touches, or else makes it one.
    pub fn choose_or_add(&mut self, document: &mut OpenPack, block: Block) {
        let groups = &document.draft().level().groups;
        if let Some(touched) = groups.iter().position(|group| group.block.overlaps(block)) {
            self.chosen = touched;
        } else if groups.len() < Group::MAX_PER_LEVEL
            && block.spots().any(|spot| document.draft().level().bricks[spot].is_some())
        {
            self.chosen = groups.len();
            let leeway = block.leeway();
            let way = if leeway.size().x > 0.0 { Vec2::X } else { Vec2::Y };
            let ends = [FIRST_SWAY, -FIRST_SWAY]
                .map(|sway| (leeway.closest_point(way * sway) + 0.0).into());
            let group = Group { block, path: ends.into(), speed: Group::USUAL_SPEED };
            document.edit(None, |draft| draft.level_mut().groups.push(group));
        }
    }

    /// The stop of the chosen group whose handle is there.
    pub fn stop_at(&self, level: &Level, at: Vec2) -> Option<usize> {
        let group = level.groups.get(self.chosen)?;
        let is_near = |&stop: &[f32; 2]| place_of(group, stop).distance(at) < HANDLE_RADIUS * 0.7;
        group.path.iter().position(is_near)
    }

    pub fn drag_stop(&self, level: &mut Level, stop: usize, to: Vec2) {
        let Some(group) = level.groups.get_mut(self.chosen) else { return };
        let halves = ((to - group.block.rect().centre()) / BRICK * 2.0).round();
        if let Some(stop) = group.path.get_mut(stop) {
            *stop = (group.block.leeway().closest_point(halves / 2.0) + 0.0).into();
        }
    }

    /// With a `time`, as while this tool is in use, outlines go round the paths.
    pub fn paint(&self, canvas: &Canvas, level: &Level, time: Option<f32>) {
        for (index, group) in level.groups.iter().enumerate() {
            let is_chosen = time.is_some() && index == self.chosen;
            let stroke = canvas.stroke(
                if is_chosen { 2.2 } else { 1.2 },
                if is_chosen { palette::TEXT } else { palette::ACCENT },
            );
            let (area, painter) = (group.block.rect(), &canvas.painter);
            painter.rect_stroke(canvas.area(area), 3, stroke, StrokeKind::Outside);
            let Some(time) = time else { continue };
            painter.rect_filled(
                canvas.area(area.moved(group.offset_after(time))),
                3,
                palette::light(palette::ACCENT, 0.16),
            );
            let corners =
                Vec::from_iter(group.corners().map(|corner| canvas.at(area.centre() + corner)));
            painter.extend(Shape::dashed_line(&corners, stroke, 6.0, 4.0));
            for (&stop, number) in group.path.iter().zip(1..).filter(|_| is_chosen) {
                let at = canvas.at(place_of(group, stop));
                painter.circle(at, HANDLE_RADIUS * 0.6 * canvas.scale, palette::NIGHT, stroke);
                view::fitted_text(
                    painter,
                    at,
                    egui::Align2::CENTER_CENTER,
                    &format!("{number}"),
                    (13.0, 20.0),
                    palette::TEXT,
                );
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, groups: &mut Vec<Group>) {
        ui.weak("Drag across bricks to make them a group. It goes to each numbered stop and back; drag a stop to move it.");
        self.chosen = self.chosen.min(groups.len().saturating_sub(1));
        ui.horizontal_wrapped(|ui| {
            for index in 0..groups.len() {
                ui.selectable_value(&mut self.chosen, index, format!("Group {}", index + 1));
            }
        });
        let Some(group) = groups.get_mut(self.chosen) else { return };
        ui.add(slider(&mut group.speed, Group::SPEEDS).max_decimals(2).text("Speed"));
        show_stops(ui, group);
        if ui
            .button("Remove this group")
            .on_hover_text("Its bricks stay, and stand still")
            .clicked()
        {
            groups.remove(self.chosen);
        }
    }
}

fn place_of(group: &Group, stop: [f32; 2]) -> Vec2 {
    group.block.rect().centre() + Vec2::from(stop) * BRICK
}

fn show_stops(ui: &mut Ui, group: &mut Group) {
    let (leeway, count, mut removed) = (group.block.leeway(), group.path.len(), None);
    for (index, stop) in group.path.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.label(format!("Stop {}", index + 1));
            for (axis, way) in ["right", "down"].into_iter().enumerate() {
                let field = number_field(&mut stop[axis])
                    .range(leeway.min[axis]..=leeway.max[axis])
                    .speed(0.1)
                    .max_decimals(2);
                named(
                    ui.add(field.suffix(format!(" {way}"))),
                    Role::SpinButton,
                    &format!("Stop {} {way}", index + 1),
                );
            }
            let remove = ui.add_enabled(count > 1, Button::new("×"));
            if named(remove, Role::Button, &format!("Remove stop {}", index + 1)).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        group.path.remove(index);
    }
    if ui.add_enabled(count < Group::MAX_STOPS, Button::new("Add a stop")).clicked() {
        let last = group.path.last().map_or(Vec2::ZERO, |&stop| stop.into());
        group.path.push(leeway.closest_point(last + vec2(0.0, 2.0)).into());
    }
}
