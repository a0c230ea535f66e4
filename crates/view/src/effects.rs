//! Sparks, trails, pop-ups and shake: what lingers on the screen after the board has moved on.

use std::collections::VecDeque;

use board::physics::Rect as Area;
use board::tuning::{COMBO_STEP, HEIGHT, PADDLE_TOP, WIDTH};
use board::{Brick, Cue, Order, Placement, Scenery, Vec2, World, vec2};
use egui::{Color32, Mesh, Rect};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::canvas::{add_band, mesh_for};
use crate::popups::Popups;
use crate::{Appearance, Canvas, palette, words};

const MAX_SPARKS: usize = 900;
const TRAIL_SECONDS: f32 = 0.2;
const FLASH_SECONDS: f32 = 0.28;

pub struct Effects {
    dice: Pcg32,
    /// The time played, which stands still with the board.
    pub(crate) time: f32,
    sparks: Vec<Spark>,
    popups: Popups,
    flashes: Vec<(f32, Flash)>,
    /// For each ball, newest first.
    trails: Vec<VecDeque<(f32, Vec2)>>,
    shake: f32,
    pub(crate) paddle_hit_at: f32,
}

/// The board that a cue has come from.
pub struct CueSite<'a> {
    pub paddle_x: f32,
    pub placement: &'a Placement,
    pub scenery: Scenery,
    pub appearance: Appearance,
}

impl<'a> CueSite<'a> {
    pub fn of(world: &'a World, scenery: Scenery, appearance: Appearance) -> Self {
        Self { paddle_x: world.paddle.slide.x, placement: &world.placement, scenery, appearance }
    }
}

struct Spark {
    position: Vec2,
    velocity: Vec2,
    life: f32,
    colour: Color32,
}

enum Flash {
    Brick(Area),
    Blast(Vec2),
    Lightning(Vec<Vec2>),
}

impl Default for Effects {
    fn default() -> Self {
        let (sparks, popups, flashes, trails) = Default::default();
        Self {
            dice: Pcg32::seed_from_u64(0),
            time: 0.0,
            sparks,
            popups,
            flashes,
            trails,
            shake: 0.0,
            paddle_hit_at: -1.0,
        }
    }
}

impl Effects {
    pub fn show(&mut self, cue: Cue, site: &CueSite<'_>) {
        let &CueSite { paddle_x, placement, scenery, appearance } = site;
        let over_paddle = vec2(paddle_x, PADDLE_TOP - 24.0);
        match cue {
            Cue::BrickBroken { spot, brick, points, combo } => {
                self.burst(
                    placement.rect(spot).centre(),
                    palette::brick(brick, 1, scenery, appearance),
                    14,
                );
                self.flashes.push((self.time, Flash::Brick(placement.rect(spot))));
                self.shake = self.shake.max(0.9);
                if combo >= COMBO_STEP && points > 0 {
                    self.pop_up(
                        placement.rect(spot).centre(),
                        format!("+{}", words::grouped(points)),
                        palette::GOLD,
                    );
                }
            }
            Cue::BrickHit(spot) => {
                self.burst(placement.rect(spot).centre(), palette::TEXT, 4);
                self.flashes.push((self.time, Flash::Brick(placement.rect(spot))));
            }
            Cue::PaddleHit(at) => {
                self.burst(at, palette::ACCENT, 5);
                self.paddle_hit_at = self.time;
            }
            Cue::WallHit(at) => self.burst(at, palette::DIM, 3),
            Cue::Blast(spot) => {
                self.flashes.push((self.time, Flash::Blast(placement.rect(spot).centre())));
                self.shake = self.shake.max(4.0);
            }
            Cue::Lightning(spot) => {
                let end = placement.rect(spot).centre();
                let bolt = (0..=8u8)
                    .map(|joint| {
                        vec2(
                            end.x + self.spread(16.0) * f32::from(8 - joint) / 5.0,
                            end.y * f32::from(joint) / 8.0,
                        )
                    })
                    .collect();
                self.flashes.push((self.time, Flash::Lightning(bolt)));
            }
            Cue::Caught(bonus) => {
                let colour = palette::bonus_kind(bonus.rule().kind, appearance);
                self.burst(over_paddle + vec2(0.0, 24.0), colour, 12);
                self.pop_up(over_paddle, bonus.rule().name.into(), colour);
            }
            Cue::BallLost(x) => self.burst(vec2(x, HEIGHT), palette::DANGER, 26),
            Cue::Order(Order::Life) => self.shake = self.shake.max(6.0),
            Cue::Netted(x) => self.burst(vec2(x, HEIGHT), palette::ACCENT, 12),
            Cue::TokenPassed => self.pop_up(over_paddle, "Passed!".into(), palette::GOLD),
            Cue::TokenBlew(at) => {
                self.burst(at, palette::FLAME, 60);
                self.flashes.push((self.time, Flash::Blast(at)));
                self.shake = 10.0;
            }
            Cue::Returned { is_close: true, .. } => {
                self.pop_up(over_paddle, "Close!".into(), palette::TEXT)
            }
            Cue::EyeHit(at) | Cue::BoltHit(at) => {
                self.burst(at, palette::FLAME, 24);
                self.shake = self.shake.max(4.0);
            }
            Cue::PhaseBegan(_) => {
                self.pop_up(vec2(WIDTH / 2.0, 60.0), "It grows angry!".into(), palette::DANGER);
                self.shake = 9.0;
            }
            Cue::GuardianFell(at) => {
                self.burst(at, palette::GOLD, 90);
                self.flashes.push((self.time, Flash::Blast(at)));
                self.shake = 14.0;
            }
            Cue::RowLanded => self.shake = self.shake.max(3.0),
            Cue::Cancelled => self.pop_up(over_paddle, "Row blocked!".into(), palette::ACCENT),
            _ => {}
        }
        if appearance.reduced_motion {
            self.sparks.clear();
            self.flashes.retain(|(_, flash)| matches!(flash, Flash::Lightning(_)));
            self.shake = 0.0;
        }
    }

    pub fn firework(&mut self, site: &CueSite<'_>) {
        if site.appearance.reduced_motion {
            return;
        }
        let position = vec2(WIDTH / 2.0 + self.spread(230.0), 190.0 + self.spread(140.0));
        let brick = Brick::RULES[self.dice.random_range(0..6)].brick;
        let colour = palette::brick(brick, 1, site.scenery, site.appearance);
        for ray in 0..48.min(MAX_SPARKS - self.sparks.len()) {
            let velocity = Vec2::from_angle(ray as f32 * 2.4) * (210.0 + self.spread(50.0));
            self.sparks.push(Spark { position, velocity, life: 0.7, colour });
        }
    }

    /// `balls` are where they are now.
    pub fn advance(&mut self, seconds: f32, balls: impl ExactSizeIterator<Item = Vec2>) {
        self.time += seconds;
        let time = self.time;
        self.shake *= (1.0 - seconds * 11.0).max(0.0);
        self.flashes.retain(|(born, _)| time - born < FLASH_SECONDS);
        self.popups.drop_old(time);
        self.sparks.retain_mut(|spark| {
            spark.velocity =
                spark.velocity * (1.0 - seconds * 2.0).max(0.0) + vec2(0.0, 420.0 * seconds);
            spark.position += spark.velocity * seconds;
            spark.life -= seconds;
            spark.life > 0.0
        });
        self.trails.resize_with(balls.len(), VecDeque::new);
        for (trail, position) in self.trails.iter_mut().zip(balls) {
            if trail
                .front()
                .is_some_and(|&(_, last)| last.distance(position) > 20.0 + seconds * 1000.0)
            {
                trail.clear();
            }
            trail.push_front((time, position));
            trail.retain(|&(at, _)| time - at < TRAIL_SECONDS);
        }
    }

    pub fn is_still(&self) -> bool {
        self.sparks.is_empty()
            && self.popups.is_empty()
            && self.flashes.is_empty()
            && self.shake() == egui::Vec2::ZERO
    }

    /// How far to move the board, in board units.
    pub fn shake(&self) -> egui::Vec2 {
        egui::Vec2::angled(self.time * 71.0) * if self.shake < 0.2 { 0.0 } else { self.shake }
    }

    /// `colour_of` is given a ball's index.
    pub(crate) fn paint_trails(&self, canvas: &Canvas, colour_of: impl Fn(usize) -> Color32) {
        let mut mesh = Mesh::default();
        for (ball, trail) in self.trails.iter().enumerate() {
            let (colour, mut last) = (colour_of(ball), None);
            for (&(at, position), &(_, earlier)) in trail.iter().zip(trail.iter().skip(1)) {
                let strength = 1.0 - (self.time - at) / TRAIL_SECONDS;
                let side = (position - earlier).perp().normalize_or_zero() * 5.0 * strength;
                let edge = (
                    [canvas.at(position + side), canvas.at(position - side)],
                    palette::light(colour, 0.55 * strength),
                );
                if let Some(last) = last {
                    add_band(&mut mesh, last, edge);
                }
                last = Some(edge);
            }
        }
        canvas.painter.add(mesh);
    }

    pub(crate) fn paint(&self, canvas: &Canvas) {
        for (born, flash) in &self.flashes {
            let age = (self.time - born) / FLASH_SECONDS;
            match flash {
                Flash::Brick(area) => {
                    _ = canvas.painter.rect_filled(
                        canvas.area(area.grown(age * 5.0)),
                        4.0 * canvas.scale,
                        palette::light(palette::TEXT, 0.6 * (1.0 - age) * (1.0 - age)),
                    )
                }
                Flash::Blast(at) => {
                    canvas.glow(*at, 90.0, palette::GOLD, 0.7 * (1.0 - age));
                    canvas.painter.circle_stroke(
                        canvas.at(*at),
                        age.sqrt() * 70.0 * canvas.scale,
                        canvas.stroke(3.0, palette::light(palette::GOLD, 1.0 - age)),
                    );
                }
                Flash::Lightning(bolt) => {
                    _ = canvas.painter.line(
                        bolt.iter().map(|&joint| canvas.at(joint)).collect(),
                        canvas.stroke(2.5, palette::light(palette::TEXT, 1.0 - age)),
                    )
                }
            }
        }
        self.paint_sparks(canvas);
    }

    pub fn paint_sparks(&self, canvas: &Canvas) {
        let mut mesh = mesh_for(self.sparks.len());
        for spark in &self.sparks {
            let size = egui::Vec2::splat((1.5 + spark.life * 5.0) * canvas.scale);
            mesh.add_colored_rect(
                Rect::from_center_size(canvas.at(spark.position), size),
                palette::light(spark.colour, spark.life * 3.0),
            );
        }
        canvas.painter.add(mesh);
    }

    /// After all other labels, which are `taken`.
    pub fn paint_popups(&self, canvas: &Canvas, taken: Vec<Rect>) {
        self.popups.paint(canvas, self.time, taken);
    }

    fn spread(&mut self, most: f32) -> f32 {
        self.dice.random_range(-most..most)
    }

    fn burst(&mut self, at: Vec2, colour: Color32, count: usize) {
        for _ in 0..count.min(MAX_SPARKS - self.sparks.len()) {
            let offset = vec2(self.spread(1.0), self.spread(1.0));
            let spark = Spark {
                position: at + offset * vec2(1.0, 0.5) * count as f32,
                velocity: offset * 150.0 - vec2(0.0, 50.0),
                life: 0.45 + self.spread(0.2),
                colour,
            };
            self.sparks.push(spark);
        }
    }

    fn pop_up(&mut self, at: Vec2, text: String, colour: Color32) {
        self.popups.add(self.time, at, text, colour);
    }
}
