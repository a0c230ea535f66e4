//! A board drawn large.

use board::physics::Rect as Area;
use board::tuning::*;
use board::{AttackRules, BoardRules, Bonus, Cell, Grid, Setup, Spot, Vec2, World, vec2};
use egui::{Color32, Mesh, Shape, StrokeKind};

use crate::canvas::{add_gradient, add_rings};
use crate::guardian::paint_guardian;
use crate::{
    Appearance, Bricks, Canvas, Effects, paint_backdrop, paint_bonus, paint_forces, paint_token,
    palette,
};

pub struct Playfield<'a> {
    pub setup: &'a Setup,
    pub world: &'a World,
    pub effects: &'a Effects,
    /// The player's own.
    pub colour: Color32,
    /// Of each player of a round, for the balls that they have served.
    pub owners: &'a [Color32],
    pub appearance: Appearance,
}

impl Playfield<'_> {
    pub fn paint(&self, outer: &Canvas) {
        let (world, appearance, canvas) = (self.world, self.appearance, &outer.clipped());
        let (level, scenery) = (self.setup.level(world.level), self.setup.scenery(world.level));
        let time = if appearance.reduced_motion { 0.0 } else { self.effects.time };
        paint_backdrop(canvas, scenery, time);
        paint_forces(canvas, level.map_or(&[], |level| &level.forces), time);
        if let Some(attacks) = &self.setup.rules.attacks
            && !world.is_ghost()
        {
            paint_crush_line(canvas, attacks, &world.cells);
        }
        let bricks =
            Bricks { cells: &world.cells, placement: &world.placement, scenery, appearance };
        bricks.paint_halos(canvas);
        bricks.paint(canvas, world.guide.is_some(), world.paddle.rect().centre());
        if world.is_ghost() {
            paint_ghost_veil(canvas);
        }
        if world.has_net() {
            paint_net(canvas, (world.party.net_until - world.tick).as_seconds());
        }
        if world.has(Bonus::Darkness) {
            self.paint_darkness(canvas);
        }
        if let Some(spot) = world.guide {
            canvas.painter.rect_stroke(
                canvas.area(world.placement.rect(spot).grown(2.0)),
                4.0 * canvas.scale,
                canvas.stroke(1.5, palette::light(palette::TEXT, 0.7)),
                StrokeKind::Outside,
            );
        }
        if world.has(Bonus::Floor) {
            let mut mesh = Mesh::default();
            add_gradient(
                &mut mesh,
                canvas.area(Area { min: vec2(0.0, HEIGHT - 12.0), max: vec2(WIDTH, HEIGHT) }),
                Color32::TRANSPARENT,
                palette::GOOD,
            );
            canvas.painter.add(mesh);
        }
        for capsule in &world.capsules {
            paint_bonus(
                &canvas.painter,
                canvas.area(Area::around(capsule.position, CAPSULE)),
                capsule.bonus,
                appearance,
            );
        }
        for &shot in &world.shots {
            canvas.painter.line_segment(
                [canvas.at(shot), canvas.at(shot + vec2(0.0, 14.0))],
                canvas.stroke(2.5, palette::GOLD),
            );
        }
        paint_guardian(canvas, world, self.setup, appearance);
        self.paint_paddle(canvas);
        self.paint_balls(canvas);
        if let Some(token) = world.party.token {
            paint_token(
                &canvas.painter,
                canvas.at(token.position),
                TOKEN_RADIUS * canvas.scale,
                time,
            );
        }
        self.effects.paint(canvas);
        paint_walls(outer, &self.setup.rules, self.colour, world.party.token.is_some());
    }

    fn paint_darkness(&self, canvas: &Canvas) {
        let lamp =
            self.world.balls.first().map_or(vec2(WIDTH / 2.0, HEIGHT), |ball| ball.flight.position);
        let stops =
            [(50.0, Color32::TRANSPARENT), (120.0, palette::NIGHT), (2.0 * WIDTH, palette::NIGHT)];
        let mut mesh = Mesh::default();
        add_rings(
            &mut mesh,
            canvas.at(lamp),
            &stops.map(|(radius, colour)| (radius * canvas.scale, colour)),
        );
        canvas.painter.add(mesh);
    }

    fn paint_paddle(&self, canvas: &Canvas) {
        let (world, mut rect) = (self.world, self.world.paddle.rect());
        let dip = (1.0 - (self.effects.time - self.effects.paddle_hit_at) * 7.0).clamp(0.0, 1.0)
            * if self.appearance.reduced_motion { 0.0 } else { 3.0 };
        (rect.min.y, rect.max.y) = (rect.min.y + dip, rect.max.y + dip);
        let colour = if world.has(Bonus::Freeze) { palette::TEXT } else { self.colour };
        if !world.paddle.is_solid {
            canvas.painter.rect_stroke(
                canvas.area(rect),
                6.0 * canvas.scale,
                canvas.stroke(1.0, colour.gamma_multiply(0.45)),
                StrokeKind::Inside,
            );
            return;
        }
        let barrels: &[f32] =
            if world.has(Bonus::Gun) { &[rect.min.x + 4.0, rect.max.x - 4.0] } else { &[] };
        for &x in barrels {
            canvas.painter.rect_filled(
                canvas.area(Area::around(vec2(x, rect.min.y), vec2(4.0, 14.0))),
                canvas.scale,
                palette::GOLD,
            );
        }
        paint_paddle(canvas, rect, colour);
        if world.has(Bonus::Sticky) {
            canvas.painter.line_segment(
                [
                    canvas.at(rect.min + vec2(5.0, 0.0)),
                    canvas.at(vec2(rect.max.x - 5.0, rect.min.y)),
                ],
                canvas.stroke(3.0, palette::GOOD),
            );
        }
    }

    fn paint_balls(&self, canvas: &Canvas) {
        let tints = [
            (Bonus::Energy, palette::VIOLET),
            (Bonus::Blast, palette::GOLD),
            (Bonus::Weak, palette::DIM),
            (Bonus::Chaos, palette::DANGER),
        ];
        let tint =
            tints.into_iter().find(|&(bonus, _)| self.world.has(bonus)).map(|(_, tint)| tint);
        let owners_colour = |index: usize| {
            self.owners.get(usize::from(self.world.balls.get(index)?.tag?.number)).copied()
        };
        if !self.appearance.reduced_motion {
            self.effects
                .paint_trails(canvas, |index| owners_colour(index).or(tint).unwrap_or(self.colour));
        }
        for (index, ball) in self.world.balls.iter().enumerate() {
            let tint = owners_colour(index).or(tint);
            let at = ball.flight.position;
            paint_ball(
                canvas,
                at,
                tint.unwrap_or(self.colour),
                tint.unwrap_or(Color32::WHITE).lerp_to_gamma(Color32::WHITE, 0.2),
            );
            if ball.flight.spin.abs() > 0.15 {
                let start = if self.appearance.reduced_motion {
                    0.0
                } else {
                    self.effects.time * 22.0 * ball.flight.spin.signum()
                };
                let arc = (0..8u8).map(|step| {
                    canvas.at(at
                        + board::physics::rotate(Vec2::X, start + f32::from(step) * 0.35)
                            * (BALL_RADIUS + 3.5))
                });
                canvas.painter.line(
                    arc.collect(),
                    canvas.stroke(1.3, palette::light(palette::TEXT, ball.flight.spin.abs() * 1.5)),
                );
            }
        }
    }
}

pub(crate) fn paint_paddle(canvas: &Canvas, area: Area, colour: Color32) {
    let (rect, radius) = (canvas.area(area), 6.0 * canvas.scale);
    canvas.painter.add(
        egui::epaint::RectShape::filled(
            rect.expand(2.0 * canvas.scale),
            radius,
            palette::light(colour, 0.4),
        )
        .with_blur_width(22.0 * canvas.scale),
    );
    canvas.painter.rect_filled(rect, radius, colour);
    canvas.painter.hline(
        rect.x_range().shrink(radius),
        rect.top() + 3.0 * canvas.scale,
        canvas.stroke(1.6, colour.lerp_to_gamma(Color32::WHITE, 0.7)),
    );
}

pub(crate) fn paint_ball(canvas: &Canvas, at: Vec2, glow: Color32, body: Color32) {
    canvas.glow(at, 26.0, glow, 0.55);
    canvas.painter.circle_filled(canvas.at(at), BALL_RADIUS * canvas.scale, body);
}

/// Open walls are dashed, and a board with a token is alight.
pub(crate) fn paint_walls(canvas: &Canvas, rules: &BoardRules, colour: Color32, has_token: bool) {
    if has_token {
        canvas.painter.rect_stroke(
            canvas.rect,
            0,
            canvas.stroke(5.0, palette::FLAME),
            StrokeKind::Outside,
        );
        return;
    }
    let (rect, stroke) = (
        canvas.rect.expand(1.5 * canvas.scale),
        canvas.stroke(3.0, palette::EDGE.lerp_to_gamma(colour, 0.25)),
    );
    if rules.shares_balls {
        canvas.painter.hline(rect.x_range(), rect.top(), stroke);
        for side in [[rect.left_top(), rect.left_bottom()], [rect.right_top(), rect.right_bottom()]]
        {
            canvas.painter.extend(Shape::dashed_line(
                &side,
                canvas.stroke(1.5, colour.gamma_multiply(0.6)),
                5.0 * canvas.scale,
                11.0 * canvas.scale,
            ));
        }
    } else {
        canvas.painter.line(
            vec![rect.left_bottom(), rect.left_top(), rect.right_top(), rect.right_bottom()],
            stroke,
        );
    }
}

pub(crate) fn paint_ghost_veil(canvas: &Canvas) {
    canvas.painter.rect_filled(
        canvas.rect,
        0,
        palette::NIGHT.lerp_to_gamma(palette::VIOLET, 0.16).gamma_multiply(0.5),
    );
}

/// It fades in its last seconds.
fn paint_net(canvas: &Canvas, seconds_left: f32) {
    const MESH: f32 = 10.0;
    let stroke = canvas.stroke(1.3, palette::ACCENT.gamma_multiply((seconds_left / 2.0).min(0.8)));
    for side in [0, 1] {
        let knots = (0..=(WIDTH / MESH) as u8).map(|knot| {
            canvas.at(vec2(f32::from(knot) * MESH, HEIGHT - f32::from((knot + side) % 2) * MESH))
        });
        canvas.painter.line(knots.collect(), stroke);
    }
}

/// In board units, from the top.
pub fn crush_line_height(attacks: &AttackRules) -> f32 {
    GRID_TOP + BRICK.y * attacks.safe_rows() as f32 + 1.0
}

/// A brick pushed past it costs a life. It brightens as they come near.
pub(crate) fn paint_crush_line(canvas: &Canvas, attacks: &AttackRules, cells: &Grid<Cell>) {
    let y = crush_line_height(attacks);
    let nearness =
        cells.breakable().last().map_or(0, Spot::row) as f32 / attacks.safe_rows() as f32;
    let stroke =
        canvas.stroke(1.5, palette::light(palette::DANGER, 0.55 + nearness * nearness * 0.45));
    canvas.painter.extend(Shape::dashed_line(
        &[canvas.at(vec2(0.0, y)), canvas.at(vec2(WIDTH, y))],
        stroke,
        9.0 * canvas.scale,
        7.0 * canvas.scale,
    ));
}
