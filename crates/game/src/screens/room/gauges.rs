//! The figures and bars around a player's board in a match. Every bar says what it is.

use arcade::modes::Figure;
use arcade::{DeedKind, RoundView, TeamGoal};
use board::World;
use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use view::{Appearance, fitted_text, palette, words};

use crate::hud;

/// `seat` is None for a latecomer.
pub(super) fn paint_scoreboard(
    painter: &Painter,
    strip: Rect,
    round: &RoundView,
    seat: Option<usize>,
) {
    let left = round.limit - round.clock;
    let mut figures = vec![Figure { label: "NOW PLAYING", value: round.mode.name().into() }];
    if let Some(view) = seat.map(|seat| &round.boards[seat]) {
        figures[0] = match view.team {
            Some(team) => Figure { label: "TEAM", value: team.name().into() },
            None => Figure { label: "SCORE", value: words::grouped(view.board.score) },
        };
        figures.extend(round.mode.rules().scoreboard(&round.boards, view, round.levels));
    }
    figures.push(Figure { label: "TIME", value: words::clock(left) });

    let is_small = strip.width() < 480.0;
    let (value_size, label_size, margin) =
        if is_small { (19.0, 10.0, 3.0) } else { (26.0, 12.0, 6.0) };
    let width = strip.width() / figures.len() as f32;
    for (place, Figure { label, value }) in figures.iter().enumerate() {
        let is_urgent = place + 1 == figures.len() && left.as_secs() < 15;
        let colour = if is_urgent { palette::DANGER } else { palette::TEXT };
        let at = pos2(strip.left() + width * (place as f32 + 0.5), strip.bottom() - margin);
        let value =
            fitted_text(painter, at, Align2::CENTER_BOTTOM, value, (value_size, width), colour);
        fitted_text(
            painter,
            value.center_top(),
            Align2::CENTER_BOTTOM,
            label,
            (label_size, width),
            palette::DIM,
        );
    }
}

/// Along the top of the board, above the bricks.
pub(super) fn paint_effects(painter: &Painter, area: Rect, world: &World, appearance: Appearance) {
    let fitting = ((area.width() - 90.0) / 80.0) as u8;
    for (effect, place) in world.effects.iter().zip(0..fitting) {
        let corner = area.min + vec2(6.0 + 80.0 * f32::from(place), 3.0);
        hud::paint_effect(
            painter,
            Rect::from_min_size(corner, vec2(70.0, 19.0)),
            world,
            effect,
            appearance,
        );
    }
    if world.multiplier() > 1 && !world.is_ghost() {
        let text = format!("Combo ×{}", world.multiplier());
        fitted_text(
            painter,
            area.right_top() + vec2(-6.0, 2.0),
            Align2::RIGHT_TOP,
            &text,
            (15.0, 84.0),
            palette::GOLD,
        );
    }
}

/// A bar with its meaning written in it.
pub(super) struct Gauge {
    pub share: f32,
    pub colour: Color32,
    pub label: String,
    /// At its other end, in as much room as the label leaves.
    pub note: (String, Color32),
}

impl Gauge {
    pub fn paint(&self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, 4, palette::PANEL);
        let filled = rect.with_max_x(rect.left() + rect.width() * self.share.clamp(0.0, 1.0));
        painter.rect_filled(filled, 4, self.colour.gamma_multiply(0.35));
        painter.rect_filled(filled.with_min_y(rect.bottom() - 3.0), 1, self.colour);
        let (inner, size) = (rect.shrink2(vec2(6.0, 0.0)), (rect.height() * 0.62).max(12.0));
        let label = fitted_text(
            painter,
            inner.left_center(),
            Align2::LEFT_CENTER,
            &self.label,
            (size, inner.width() * 0.62),
            palette::TEXT,
        );
        let (note, colour) = &self.note;
        fitted_text(
            painter,
            inner.right_center(),
            Align2::RIGHT_CENTER,
            note,
            (size, inner.right() - label.right() - 8.0),
            *colour,
        );
    }

    /// What the whole room is watching, if anything: the fuse, or the team's goal.
    pub fn of_the_room(round: &RoundView) -> Option<Self> {
        if let Some(goal) = round.goal {
            return Some(Self::of_goal(round, goal));
        }
        let fuse = round.fuse?;
        let Some(left) = fuse.left_at(round.clock) else {
            return Some(Self {
                share: 0.0,
                colour: palette::FLAME,
                label: "New tokens are being lit…".into(),
                note: Default::default(),
            });
        };
        let colour = if left.as_secs() < 3 { palette::DANGER } else { palette::FLAME };
        let note = (format!("blows in {}", left.as_secs_f32().ceil()), palette::TEXT);
        Some(Self {
            share: left.div_duration_f32(fuse.length()),
            colour,
            label: "FUSE".into(),
            note,
        })
    }

    fn of_goal(round: &RoundView, goal: TeamGoal) -> Self {
        let share = goal.broken as f32 / goal.needed as f32;
        // The first seconds say nothing of the pace.
        let is_behind = share + 0.05 < round.clock.div_duration_f32(round.limit);
        let note = if is_behind {
            ("behind: hurry!".into(), palette::DANGER)
        } else {
            ("on time".into(), palette::GOOD)
        };
        let label = format!(
            "STAGE {}/{}: {} to break",
            goal.stage() + 1,
            TeamGoal::STAGES,
            goal.left_in_stage()
        );
        Self { share, colour: palette::GOOD, label, note }
    }

    /// What this player's bricks are earning, and for whom. `how_to_aim` is a few words.
    pub fn of_next_deed(round: &RoundView, world: &World, how_to_aim: &str) -> Option<Self> {
        let (kind, rules) = (round.next_deed?, &round.rules);
        let banked = |full: u8| f32::from(world.party.bank) / f32::from(full.max(1));
        let (name, share, colour) = match kind {
            DeedKind::Attack => (
                "ATTACK",
                f32::from(world.charge) / f32::from(rules.attacks?.full_charge),
                palette::GOLD,
            ),
            DeedKind::Token => ("PASS", banked(rules.token?.bricks_per_pass), palette::GOLD),
            DeedKind::Gift => ("GIFT", banked(rules.ghosts?.bricks_per_deed), palette::GOOD),
            DeedKind::Prank => ("PRANK", banked(rules.ghosts?.bricks_per_deed), palette::VIOLET),
        };
        let target = round.target.map_or("nobody", |seat| round.boards[seat].name.as_str());
        let note = if let Some(row) = world.incoming.first() {
            let sender = round.board(row.from).map_or("", |view| view.name.as_str());
            (
                format!("{} from {sender}!", words::count(world.incoming.len(), "row")),
                palette::DANGER,
            )
        } else if rules.attacks.is_some_and(|attacks| world.is_sudden_death(&attacks)) {
            ("Sudden death: rows fall".into(), palette::DANGER)
        } else if kind == DeedKind::Token && share >= 1.0 {
            ("ready for a token".into(), palette::GOOD)
        } else if kind.is_aimed() && round.boards.len() > 2 {
            (how_to_aim.into(), palette::DIM)
        } else {
            ("bricks fill this bar".into(), palette::DIM)
        };
        Some(Self { share, colour, label: format!("{name} → {target}"), note })
    }
}

/// Who gets a ball that leaves by either side.
pub(super) fn paint_neighbours(painter: &Painter, strip: Rect, round: &RoundView, mine: usize) {
    let count = round.boards.len();
    let [left, right] = [count - 1, 1].map(|step| &round.boards[(mine + step) % count]);
    for (neighbour, at, anchor, text) in [
        (left, strip.left_center(), Align2::LEFT_CENTER, format!("← to {}", left.name)),
        (right, strip.right_center(), Align2::RIGHT_CENTER, format!("to {} →", right.name)),
    ] {
        fitted_text(
            painter,
            at,
            anchor,
            &text,
            (15.0, strip.width() / 2.2),
            palette::player(neighbour.colour),
        );
    }
}
