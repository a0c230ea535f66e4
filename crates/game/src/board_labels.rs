//! The words on a board in play. Each has a place of its own.

use board::tuning::{HEIGHT, WIDTH};
use board::{Snapshot, Spot, Ticks, vec2};
use egui::layers::ShapeIdx;
use egui::{Align2, Color32, Rect, Shape};
use view::{Canvas, crush_line_height, fitted_text, palette, wrapped_text};

const TITLE_SHOWN: Ticks = Ticks::seconds(3);
const LINE_EXPLAINED: Ticks = Ticks::seconds(15);
/// In board units: the foot of the one message that is shown at a time, and the top strip.
const MESSAGE_FOOT: f32 = 428.0;
const TOP_STRIP: f32 = 24.0;

/// What has just happened to the player.
#[derive(Clone)]
pub(crate) struct BoardNotice {
    pub text: String,
    pub colour: Color32,
}

pub(crate) struct BoardLabels<'a> {
    canvas: &'a Canvas,
    snapshot: &'a Snapshot,
    taken: Vec<Rect>,
}

impl<'a> BoardLabels<'a> {
    /// Returns the places that are taken.
    pub fn paint(
        canvas: &'a Canvas,
        snapshot: &'a Snapshot,
        notice: Option<&BoardNotice>,
        how_to_launch: Option<&str>,
    ) -> Vec<Rect> {
        // A match shows the running effects there.
        let top_strip = canvas.rect.with_max_y(canvas.rect.top() + TOP_STRIP);
        let mut labels = Self { canvas, snapshot, taken: vec![top_strip] };
        labels.paint_message(notice, how_to_launch);
        labels.paint_foot();
        labels.paint_crush_label();
        labels.taken
    }

    fn paint_message(&mut self, notice: Option<&BoardNotice>, how_to_launch: Option<&str>) {
        let Snapshot { world, setup, .. } = self.snapshot;
        let hold = if world.balls.iter().all(|ball| ball.hold.is_some()) {
            world.balls.first().and_then(|ball| ball.hold)
        } else {
            None
        };
        let is_waiting = hold.is_some_and(|hold| hold.until.is_none());
        let wait = hold.map_or(0.0, |hold| (hold.not_before - world.tick).as_seconds());
        let title_left = TITLE_SHOWN.as_seconds() - (world.tick - world.level_began).as_seconds();
        let presence = if is_waiting { 1.0 } else { title_left.min(1.0) };

        let foot = self.canvas.at(vec2(WIDTH / 2.0, MESSAGE_FOOT));
        if let Some(notice) = notice {
            self.message(foot, &notice.text, 20.0, notice.colour);
        } else if presence > 0.0
            && let Some(level) = setup.level(world.level)
        {
            let hint = self.message(
                foot,
                level.hint.as_str(),
                16.0,
                palette::ACCENT.gamma_multiply(presence),
            );
            self.message(
                hint.center_top(),
                level.name.as_str(),
                22.0,
                palette::TEXT.gamma_multiply(presence),
            );
        } else if setup.rules.time_penalties.is_some() && wait > 0.0 && !world.is_ghost() {
            self.message(
                foot,
                &format!("Ball lost. The next comes in {}", wait.ceil()),
                20.0,
                palette::DANGER,
            );
        } else if world.guide.is_some() {
            self.message(foot, "The ball bends towards the marked brick", 15.0, palette::DIM);
        }
        if is_waiting && let Some(how) = how_to_launch {
            self.line(
                vec2(WIDTH / 2.0, MESSAGE_FOOT + 4.0),
                Align2::CENTER_TOP,
                how,
                15.0,
                palette::DIM,
            );
        }
    }

    /// Below the paddle: why there is a net, and that the player is helped or a ghost.
    fn paint_foot(&mut self) {
        let Snapshot { world, setup, .. } = self.snapshot;
        let safe_for = setup.rules.safe_start.as_seconds() - world.tick.since_start().as_secs_f32();
        let (text, colour) = if safe_for > 0.0 {
            (format!("Safe start: the net holds for {} s", safe_for.ceil()), palette::ACCENT)
        } else if world.is_ghost() {
            ("You are a ghost".into(), palette::VIOLET)
        } else if world.help(&setup.rules) > 0 {
            let net = if world.has_net() { ", a net" } else { "" };
            (format!("Beginner's help: wider paddle, slower ball{net}"), palette::GOOD)
        } else {
            return;
        };
        self.line(vec2(WIDTH / 2.0, HEIGHT - 19.0), Align2::CENTER_CENTER, &text, 13.0, colour);
    }

    /// At first, and whenever bricks come near the line.
    fn paint_crush_label(&mut self) {
        let Snapshot { world, setup, .. } = self.snapshot;
        let Some(attacks) = setup.rules.attacks.as_ref().filter(|_| !world.is_ghost()) else {
            return;
        };
        let is_near = world.cells.breakable().last().map_or(0, Spot::row) + 4 > attacks.safe_rows();
        if is_near || world.tick.0 < LINE_EXPLAINED.0 {
            self.line(
                vec2(8.0, crush_line_height(attacks) + 2.0),
                Align2::LEFT_TOP,
                "Bricks pushed past this line cost a life",
                13.0,
                palette::DANGER,
            );
        }
    }

    fn text_size(&self, size: f32) -> f32 {
        size * self.canvas.scale.clamp(0.8, 1.0)
    }

    fn message(&mut self, foot: egui::Pos2, text: &str, size: f32, colour: Color32) -> Rect {
        let fit = (self.text_size(size), self.canvas.rect.width() - 16.0);
        let plate = self.canvas.painter.add(Shape::Noop);
        let rect =
            wrapped_text(&self.canvas.painter, foot, Align2::CENTER_BOTTOM, text, fit, colour);
        if !text.is_empty() {
            self.back(plate, rect, colour);
        }
        self.taken.push(rect);
        rect
    }

    /// It is left out where a long message has its place.
    fn line(&mut self, at: board::Vec2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let (at, fit) =
            (self.canvas.at(at), (self.text_size(size).max(11.0), self.canvas.rect.width() - 12.0));
        let row = anchor.anchor_size(at, egui::vec2(fit.1, fit.0 * 1.25));
        if self.taken.iter().all(|other| !other.intersects(row)) {
            let plate = self.canvas.painter.add(Shape::Noop);
            let rect = fitted_text(&self.canvas.painter, at, anchor, text, fit, colour);
            self.back(plate, rect, colour);
            self.taken.push(rect);
        }
    }

    /// A backdrop's horizon is too bright to read on. The plate fades with its text.
    fn back(&self, plate: ShapeIdx, text: Rect, ink: Color32) {
        let fill = palette::NIGHT.gamma_multiply(0.62 * f32::from(ink.a()) / 255.0);
        self.canvas
            .painter
            .set(plate, Shape::rect_filled(text.expand2(egui::vec2(8.0, 0.0)), 6, fill));
    }
}
