//! Bonuses. Each has a picture of its own; good ones are round and bad ones spiked.

use board::{Bonus, BonusKind};
use egui::{Align2, Painter, Rect, Shape, Stroke, StrokeKind, vec2};

use crate::{Appearance, fitted_text, palette};

/// In a capsule of 32 by 18, from its centre.
enum Mark {
    Line(&'static [(i8, i8)]),
    Ring(i8, i8, f32),
    Dot(i8, i8, f32),
    Word(&'static str),
}

fn marks(bonus: Bonus) -> &'static [Mark] {
    use Mark::*;
    match bonus {
        Bonus::Points200 => &[Word("200")],
        Bonus::Points500 => &[Word("500")],
        Bonus::Points1000 => &[Word("1k")],
        Bonus::Points2000 => &[Word("2k")],
        Bonus::Points5000 => &[Word("5k")],
        Bonus::Points10000 => &[Word("10k")],
        Bonus::GoldRush => &[Word("$$$")],
        Bonus::Mystery => &[Word("?")],
        Bonus::Wider => &[
            Line(&[(-9, 0), (9, 0)]),
            Line(&[(-5, -4), (-9, 0), (-5, 4)]),
            Line(&[(5, -4), (9, 0), (5, 4)]),
        ],
        Bonus::Narrower => &[
            Line(&[(-10, 0), (-2, 0)]),
            Line(&[(2, 0), (10, 0)]),
            Line(&[(-6, -4), (-2, 0), (-6, 4)]),
            Line(&[(6, -4), (2, 0), (6, 4)]),
        ],
        Bonus::Life => {
            &[Dot(-2, -2, 3.0), Dot(2, -2, 3.0), Dot(0, 1, 3.0), Line(&[(-4, 0), (0, 4), (4, 0)])]
        }
        Bonus::Sticky => &[
            Dot(0, -2, 3.2),
            Line(&[(-9, 2), (9, 2)]),
            Line(&[(-5, 2), (-5, 6)]),
            Line(&[(4, 2), (4, 5)]),
        ],
        Bonus::Energy => &[Line(&[(3, -6), (-4, 1), (4, -1), (-3, 6)])],
        Bonus::ExtraBall => &[Dot(-4, 0, 3.8), Line(&[(2, 0), (10, 0)]), Line(&[(6, -4), (6, 4)])],
        Bonus::Floor => &[Line(&[(-10, 5), (10, 5)]), Line(&[(-6, -5), (0, 2), (6, -5)])],
        Bonus::Gun => &[
            Line(&[(-7, 1), (-7, 5), (7, 5), (7, 1)]),
            Line(&[(-7, -2), (-7, -6)]),
            Line(&[(7, -2), (7, -6)]),
        ],
        Bonus::Slow => &[Line(&[(-1, -5), (-6, 0), (-1, 5)]), Line(&[(6, -5), (1, 0), (6, 5)])],
        Bonus::Fast => &[Line(&[(-6, -5), (-1, 0), (-6, 5)]), Line(&[(1, -5), (6, 0), (1, 5)])],
        Bonus::Joker => {
            &[Line(&[(-6, 5), (-7, -3), (-3, 1), (0, -5), (3, 1), (7, -3), (6, 5), (-6, 5)])]
        }
        Bonus::Blast => &[
            Dot(0, 0, 3.0),
            Line(&[(-9, 0), (9, 0)]),
            Line(&[(-5, -5), (5, 5)]),
            Line(&[(-5, 5), (5, -5)]),
        ],
        Bonus::Magnet => &[
            Line(&[(-4, -5), (-4, 2), (-2, 5), (2, 5), (4, 2), (4, -5)]),
            Line(&[(-6, -3), (-2, -3)]),
            Line(&[(2, -3), (6, -3)]),
        ],
        Bonus::Jinx => &[
            Line(&[(-4, 5), (-4, -2), (-2, -5), (2, -5), (4, -2), (4, 5)]),
            Line(&[(-6, 3), (-2, 3)]),
            Line(&[(2, 3), (6, 3)]),
        ],
        Bonus::MoreTime => &[Ring(0, 0, 5.8), Line(&[(0, -4), (0, 0), (3, 1)])],
        Bonus::Freeze => {
            &[Line(&[(0, -6), (0, 6)]), Line(&[(-5, -3), (5, 3)]), Line(&[(-5, 3), (5, -3)])]
        }
        Bonus::Darkness => &[
            Line(&[(-8, -3), (-4, 1), (0, 2), (4, 1), (8, -3)]),
            Line(&[(-4, 1), (-6, 5)]),
            Line(&[(0, 2), (0, 6)]),
            Line(&[(4, 1), (6, 5)]),
        ],
        Bonus::Chaos => &[Line(&[(-9, 3), (-5, -5), (-2, 5), (2, -3), (4, 4), (9, -4)])],
        Bonus::Fade => &[
            Line(&[
                (-6, 5),
                (-6, -2),
                (-3, -6),
                (3, -6),
                (6, -2),
                (6, 5),
                (3, 3),
                (0, 5),
                (-3, 3),
                (-6, 5),
            ]),
            Dot(-2, -2, 1.1),
            Dot(2, -2, 1.1),
        ],
        Bonus::Weak => &[Ring(0, 0, 5.0), Line(&[(-7, 6), (7, -6)])],
        Bonus::Reset => &[Line(&[(-5, -5), (5, 5)]), Line(&[(-5, 5), (5, -5)])],
    }
}

pub fn paint_bonus(painter: &Painter, rect: Rect, bonus: Bonus, appearance: Appearance) {
    let (kind, unit) = (bonus.rule().kind, rect.height() / 18.0);
    let colour = if bonus.rule().points > 0 || bonus == Bonus::GoldRush {
        palette::GOLD
    } else {
        palette::bonus_kind(kind, appearance)
    };
    let (fill, outline) =
        (colour.lerp_to_gamma(palette::NIGHT, 0.8), Stroke::new(1.4 * unit, colour));
    let at = |x: i8, y: i8| rect.center() + vec2(x.into(), y.into()) * unit;
    match kind {
        BonusKind::Bad => {
            let corners = [(-18, 0), (-12, -8), (12, -8), (18, 0), (12, 8), (-12, 8)];
            painter.add(Shape::convex_polygon(
                corners.map(|(x, y)| at(x, y)).to_vec(),
                fill,
                outline,
            ))
        }
        BonusKind::Good => {
            painter.rect(rect, rect.height() / 2.0, fill, outline, StrokeKind::Inside)
        }
        BonusKind::Unknown => painter.rect(rect, 2.0 * unit, fill, outline, StrokeKind::Inside),
    };
    let pen = Stroke::new(1.6 * unit, palette::TEXT);
    for mark in marks(bonus) {
        match *mark {
            Mark::Line(points) => painter.extend(points.windows(2).map(|pair| {
                Shape::line_segment([at(pair[0].0, pair[0].1), at(pair[1].0, pair[1].1)], pen)
            })),
            Mark::Ring(x, y, radius) => _ = painter.circle_stroke(at(x, y), radius * unit, pen),
            Mark::Dot(x, y, radius) => {
                _ = painter.circle_filled(at(x, y), radius * unit, palette::TEXT)
            }
            Mark::Word(word) => {
                _ = fitted_text(
                    painter,
                    rect.center(),
                    Align2::CENTER_CENTER,
                    word,
                    (11.5 * unit, f32::INFINITY),
                    palette::TEXT,
                )
            }
        }
    }
}
