//! Every colour.

use arcade::{COLOURS, Colour};
use board::{BonusKind, Brick, Scenery};
use egui::Color32;

use crate::Appearance;

pub(crate) const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const NIGHT: Color32 = rgb(0x070913);
pub const FIELD: Color32 = rgb(0x0c1022);
pub const FIELD_FOOT: Color32 = rgb(0x131a38);
pub const PANEL: Color32 = rgb(0x141a31);
pub const RAISED: Color32 = rgb(0x202949);
pub const EDGE: Color32 = rgb(0x344070);
pub const TEXT: Color32 = rgb(0xeef1fc);
pub const DIM: Color32 = rgb(0x97a1c6);
pub const ACCENT: Color32 = rgb(0x3fe0e8);
pub const GOLD: Color32 = rgb(0xffd166);
pub const DANGER: Color32 = rgb(0xff5d73);
pub const GOOD: Color32 = rgb(0x5ce89b);
pub const FLAME: Color32 = rgb(0xff7a29);
pub const VIOLET: Color32 = rgb(0xb48cff);

/// Red, orange, yellow, green, blue, magenta, white, slate.
const fn bricks_of(scenery: Scenery) -> [u32; 8] {
    match scenery {
        Scenery::Daybreak => {
            [0xff5c77, 0xff9a4d, 0xffd95e, 0x5fe08f, 0x55a8ff, 0xe07bff, 0xfff1ec, 0xa59ac4]
        }
        Scenery::Foundry => {
            [0xe2573f, 0xe88a3a, 0xe6bd4f, 0x62b08e, 0x6297c9, 0xb873a5, 0xdadde2, 0x8f9299]
        }
        Scenery::Wildwood => {
            [0xe8604f, 0xe0933f, 0xe3cf58, 0x7cc850, 0x55b0c4, 0xc67fd0, 0xefeeda, 0x97a08a]
        }
        Scenery::Gale => {
            [0xff8591, 0xffb37d, 0xfbe99a, 0x86e8c0, 0x74bfff, 0xcfa6ff, 0xf4fbff, 0x9fb4cc]
        }
        Scenery::Orbit => {
            [0xff4271, 0xff8a2b, 0xffe83d, 0x35f59a, 0x2fb8ff, 0xe455ff, 0xe8f0ff, 0x8f9bd6]
        }
    }
}
/// After Okabe and Ito's palette, whose hues stay apart in each kind of colour blindness.
const BRICKS_COLOUR_BLIND: [u32; 8] =
    [0xd55e00, 0xe69f00, 0xf0e442, 0x009e73, 0x56b4e9, 0xcc79a7, 0xffffff, 0x8391b5];

const PLAYERS: [u32; COLOURS as usize] = [
    0x3fe0e8, 0xff6b8b, 0xffd166, 0x7bed7b, 0xb48cff, 0xff9f52, 0x5aa9ff, 0xff8ae2, 0xc8f056,
    0x4fd6a8, 0xe0b48c, 0xd7defa,
];

/// A backdrop's top, its middle, and where the grid ends.
pub fn sky(scenery: Scenery) -> [Color32; 3] {
    let shades = match scenery {
        Scenery::Daybreak => [0x130f33, 0x2c1848, 0x56244a],
        Scenery::Foundry => [0x0e0d10, 0x1c1516, 0x371914],
        Scenery::Wildwood => [0x05140f, 0x0b2a1f, 0x143d2a],
        Scenery::Gale => [0x0b1828, 0x142c45, 0x1a384f],
        Scenery::Orbit => [0x02020a, 0x08061c, 0x0e0a2c],
    };
    shades.map(rgb)
}

/// For what stands for a world, as on the map.
pub fn accent(scenery: Scenery) -> Color32 {
    rgb(match scenery {
        Scenery::Daybreak => 0xffb36b,
        Scenery::Foundry => 0xff7a45,
        Scenery::Wildwood => 0x8fdc6a,
        Scenery::Gale => 0x8fd4ff,
        Scenery::Orbit => 0xc08cff,
    })
}

pub fn brick(brick: Brick, hits: u8, scenery: Scenery, appearance: Appearance) -> Color32 {
    let plain = if appearance.colour_blind { BRICKS_COLOUR_BLIND } else { bricks_of(scenery) };
    let by_hits = |shades: [u32; 3]| shades[usize::from(hits.clamp(1, 3)) - 1];
    rgb(match brick {
        Brick::Armour1 | Brick::Armour2 | Brick::Armour3 | Brick::Hidden => {
            by_hits([0x9fd8e6, 0x5fb0cc, 0x3a7fae])
        }
        Brick::Healing1 | Brick::Healing2 | Brick::Healing3 => {
            by_hits([0xa5e8c0, 0x55c795, 0x27957a])
        }
        Brick::Bomb => 0xb8283f,
        Brick::Seed => 0x8a6a3c,
        Brick::Wall => 0x596180,
        Brick::Stone => 0x7b7680,
        Brick::Prism => 0x6f5bd0,
        Brick::Rubble => 0x8f6f78,
        Brick::Eye => 0xfff6e0,
        colour => plain[colour as usize],
    })
}

/// Whoever has no chair, as the host, is grey.
pub fn player(colour: Colour) -> Color32 {
    PLAYERS.get(usize::from(colour.0)).map_or(DIM, |&hex| rgb(hex))
}

pub fn bonus_kind(kind: BonusKind, appearance: Appearance) -> Color32 {
    match (kind, appearance.colour_blind) {
        (BonusKind::Good, false) => GOOD,
        (BonusKind::Bad, false) => DANGER,
        (BonusKind::Good, true) => rgb(0x56b4e9),
        (BonusKind::Bad, true) => rgb(0xe69f00),
        (BonusKind::Unknown, _) => TEXT,
    }
}

/// Light that adds to what is beneath it.
pub fn light(colour: Color32, strength: f32) -> Color32 {
    colour.gamma_multiply(strength.clamp(0.0, 1.0)).additive()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG has it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(|colour| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn in_every_scenery_and_both_palettes_a_coloured_brick_stands_out_from_the_sky() {
        for scenery in Scenery::ALL {
            for colour_blind in [false, true] {
                let appearance = Appearance { colour_blind, ..Appearance::default() };
                for rule in &Brick::RULES[..BRICKS_COLOUR_BLIND.len()] {
                    let colour = brick(rule.brick, 1, scenery, appearance);
                    let least = sky(scenery)
                        .map(|sky| contrast(colour, sky))
                        .into_iter()
                        .fold(f32::MAX, f32::min);
                    assert!(least >= 3.0, "{} in {scenery:?}: {least}", rule.name);
                }
            }
        }
    }
}
