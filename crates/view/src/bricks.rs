//! Bricks. What one does is always shown by a mark, never by its colour alone.

use board::{Brick, Cell, Grid, Placement, Scenery, Spot};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use crate::canvas::{add_band, add_gradient, mesh_for};
use crate::guardian::eye_shapes;
use crate::material::BrickBody;
use crate::{Appearance, Canvas, palette};

/// All the bricks of a board.
pub struct Bricks<'a> {
    pub cells: &'a Grid<Cell>,
    pub placement: &'a Placement,
    pub scenery: Scenery,
    pub appearance: Appearance,
}

impl Bricks<'_> {
    /// `shows_hidden` outlines the unseen ones. A guardian's eyes look towards `watched`.
    pub fn paint(&self, canvas: &Canvas, shows_hidden: bool, watched: board::Vec2) {
        // Groups pass in front of the bricks that stand still.
        for is_moving in [false, true] {
            let shown = || {
                self.cells.iter().filter(|&(spot, cell)| {
                    cell.brick.is_some()
                        && (shows_hidden || !cell.is_unseen())
                        && self.placement.group_of(spot).is_some() == is_moving
                })
            };
            let mut shapes = BrickShapes::new(shown().count(), self.scenery, self.appearance);
            for (spot, cell) in shown() {
                let rect = self.place_of(canvas, spot);
                shapes.add(rect, *cell, (canvas.at(watched) - rect.center()).normalized());
            }
            shapes.paint(&canvas.painter);
        }
    }

    /// A group is moved by whole pixels, so that its bricks neither blur nor tremble against each other.
    fn place_of(&self, canvas: &Canvas, spot: Spot) -> Rect {
        let shift = (self.placement.rect(spot).min - spot.rect().min) * canvas.scale;
        let shift = (vec2(shift.x, shift.y) / canvas.pixel()).round() * canvas.pixel();
        canvas.snap(canvas.area(spot.rect().grown(-1.0))).translate(shift)
    }

    /// A soft light behind each run of bricks.
    pub(crate) fn paint_halos(&self, canvas: &Canvas) {
        let mut mesh = Mesh::default();
        for (spot, cell) in
            self.cells.iter().filter(|(_, cell)| cell.is_breakable() && !cell.is_unseen())
        {
            let Some(brick) = cell.brick else { continue };
            let rect = canvas.area(self.placement.rect(spot));
            let lit = palette::light(
                palette::brick(brick, cell.hits, self.scenery, self.appearance),
                0.18,
            );
            for (edge, outward) in [(rect.top(), -1), (rect.bottom(), 1)] {
                if spot.offset(0, outward).is_none_or(|other| self.cells[other].brick.is_none()) {
                    let far = edge + 12.0 * canvas.scale * outward as f32;
                    add_band(
                        &mut mesh,
                        (across(rect, edge), lit),
                        (across(rect, far), Color32::TRANSPARENT),
                    );
                }
            }
        }
        canvas.painter.add(mesh);
    }
}

/// One brick, for a legend or a palette.
pub fn paint_brick_in(
    painter: &Painter,
    rect: Rect,
    brick: Brick,
    scenery: Scenery,
    appearance: Appearance,
) {
    let mut shapes = BrickShapes::new(1, scenery, appearance);
    shapes.add(rect, Cell::new(Some(brick), None), Vec2::ZERO);
    shapes.paint(painter);
}

/// The bodies of some bricks as one mesh, and the marks on them.
struct BrickShapes {
    mesh: Mesh,
    marks: Vec<Shape>,
    scenery: Scenery,
    appearance: Appearance,
}

impl BrickShapes {
    fn new(bricks: usize, scenery: Scenery, appearance: Appearance) -> Self {
        const RECTANGLES_IN_A_BODY: usize = 8;
        Self {
            mesh: mesh_for(bricks * RECTANGLES_IN_A_BODY),
            marks: Vec::new(),
            scenery,
            appearance,
        }
    }

    fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
        painter.extend(self.marks);
    }

    fn add(&mut self, rect: Rect, cell: Cell, gaze: Vec2) {
        let Self { mesh, marks, scenery, appearance } = self;
        let Some(brick) = cell.brick else { return };
        let (colour, unit) =
            (palette::brick(brick, cell.hits, *scenery, *appearance), rect.height() / 18.0);
        if cell.is_unseen() {
            let corners = [
                rect.left_top(),
                rect.right_top(),
                rect.right_bottom(),
                rect.left_bottom(),
                rect.left_top(),
            ];
            return marks.extend(Shape::dashed_line(
                &corners,
                Stroke::new(unit, colour),
                3.0 * unit,
                3.0 * unit,
            ));
        }
        if brick == Brick::Eye {
            return marks.extend(eye_shapes(rect, cell, gaze));
        }
        if brick.is_wall() {
            add_gradient(mesh, rect, colour, colour.lerp_to_gamma(palette::NIGHT, 0.28));
        } else {
            BrickBody { rect, colour, is_marked: !brick.is_plain() }.add_to(mesh, *scenery);
        }
        let (dark, bright) = (
            colour.lerp_to_gamma(palette::NIGHT, 0.72),
            colour.lerp_to_gamma(Color32::WHITE, 0.45),
        );
        let at = |x: f32, y: f32| rect.center() + vec2(x, y) * unit;
        let line = |points: &[(f32, f32)], width: f32, colour| {
            Shape::line(
                points.iter().map(|&(x, y)| at(x, y)).collect(),
                Stroke::new(width * unit, colour),
            )
        };
        let studs =
            (0..cell.hits).map(|stud| (f32::from(stud) - f32::from(cell.hits - 1) / 2.0) * 10.0);
        match brick {
            Brick::Armour1 | Brick::Armour2 | Brick::Armour3 | Brick::Hidden => {
                marks.extend(studs.map(|x| Shape::circle_filled(at(x, 0.0), 2.8 * unit, dark)))
            }
            _ if brick.heals() => {
                for x in studs {
                    for arm in [vec2(7.0, 2.2), vec2(2.2, 7.0)] {
                        mesh.add_colored_rect(Rect::from_center_size(at(x, 0.0), arm * unit), dark);
                    }
                }
            }
            Brick::Bomb => {
                let rays =
                    (0..4).map(|ray| Vec2::angled(ray as f32 * std::f32::consts::FRAC_PI_4) * 7.0);
                marks.extend(
                    rays.map(|ray| line(&[(-ray.x, -ray.y), (ray.x, ray.y)], 1.4, palette::GOLD)),
                );
                marks.push(Shape::circle_filled(at(0.0, 0.0), 3.6 * unit, palette::GOLD));
            }
            Brick::Seed => {
                marks.push(line(&[(0.0, 7.0), (0.0, -1.0)], 1.8, palette::GOOD));
                marks.extend([-1.0, 1.0].map(|side| {
                    Shape::ellipse_filled(
                        at(side * 4.5, -2.5),
                        vec2(4.2, 2.4) * unit,
                        palette::GOOD,
                    )
                }));
            }
            Brick::Wall => marks.extend(
                [-12.0, -4.0, 4.0, 12.0]
                    .map(|x| line(&[(x - 4.0, 6.0), (x + 4.0, -6.0)], 1.6, dark)),
            ),
            Brick::Stone => marks.extend(
                [
                    &[(-19.0, 0.0), (19.0, 0.0)],
                    &[(-6.0, -9.0), (-6.0, 0.0)],
                    &[(7.0, 0.0), (7.0, 9.0)],
                ]
                .map(|joint| line(joint, 1.3, dark)),
            ),
            Brick::Prism => marks.push(line(
                &[(-16.0, 5.0), (-8.0, -5.0), (0.0, 5.0), (8.0, -5.0), (16.0, 5.0)],
                1.5,
                bright,
            )),
            Brick::Rubble => {
                marks.push(line(&[(-9.0, -8.0), (-4.0, -1.0), (3.0, -3.0), (8.0, 8.0)], 1.3, dark))
            }
            _ => {}
        }
    }
}

fn across(rect: Rect, y: f32) -> [Pos2; 2] {
    [pos2(rect.left(), y), pos2(rect.right(), y)]
}
