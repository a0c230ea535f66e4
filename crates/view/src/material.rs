//! What each world's bricks are made of. A material keeps to the edges, and leaves the middle to a brick's mark.

use board::Scenery;
use egui::{Color32, Mesh, Rect, pos2, vec2};

use crate::canvas::{add_band, add_fan, add_gradient};
use crate::palette::{NIGHT, light};

/// One brick's body.
pub(crate) struct BrickBody {
    pub rect: Rect,
    pub colour: Color32,
    /// It needs an even ground for a mark.
    pub is_marked: bool,
}

impl BrickBody {
    pub fn add_to(&self, mesh: &mut Mesh, scenery: Scenery) {
        match scenery {
            Scenery::Daybreak => self.add_glaze(mesh),
            Scenery::Foundry => self.add_metal(mesh),
            Scenery::Wildwood => self.add_leaf(mesh),
            Scenery::Gale => self.add_ice(mesh),
            Scenery::Orbit => self.add_neon(mesh),
        }
    }

    /// A brick is 38 of these wide and 18 high.
    fn unit(&self) -> f32 {
        self.rect.height() / 18.0
    }

    fn lighter(&self, share: f32) -> Color32 {
        self.colour.lerp_to_gamma(Color32::WHITE, share)
    }

    fn darker(&self, share: f32) -> Color32 {
        self.colour.lerp_to_gamma(NIGHT, share)
    }

    /// Its corners are cut by `cuts`, clockwise from the top left.
    fn add_slab(&self, mesh: &mut Mesh, cuts: [f32; 4], top: Color32, bottom: Color32) {
        let (rect, [a, b, c, d]) = (self.rect, cuts.map(|cut| cut * self.unit()));
        let outline = [
            rect.left_top() + vec2(0.0, a),
            rect.left_top() + vec2(a * 0.3, a * 0.3),
            rect.left_top() + vec2(a, 0.0),
            rect.right_top() + vec2(-b, 0.0),
            rect.right_top() + vec2(0.0, b),
            rect.right_bottom() + vec2(0.0, -c),
            rect.right_bottom() - vec2(c * 0.3, c * 0.3),
            rect.right_bottom() + vec2(-c, 0.0),
            rect.left_bottom() + vec2(d, 0.0),
            rect.left_bottom() + vec2(0.0, -d),
        ];
        let shade = |y: f32| top.lerp_to_gamma(bottom, (y - rect.top()) / rect.height());
        add_fan(mesh, outline.map(|corner| (corner, shade(corner.y))));
    }

    fn add_glaze(&self, mesh: &mut Mesh) {
        self.add_slab(mesh, [3.0, 2.0, 3.0, 2.0], self.lighter(0.12), self.darker(0.25));
        let gloss = self.rect.shrink2(vec2(3.0, 1.5) * self.unit());
        let gloss = gloss.with_max_y(gloss.top() + 6.5 * self.unit());
        add_gradient(mesh, gloss, light(Color32::WHITE, 0.36), light(Color32::WHITE, 0.04));
    }

    fn add_metal(&self, mesh: &mut Mesh) {
        let (outer, inner) = (self.rect, self.rect.shrink(2.6 * self.unit()));
        let corners = |rect: Rect| {
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
        };
        let bevels = [self.lighter(0.45), self.darker(0.35), self.darker(0.58), self.lighter(0.15)];
        for (side, shade) in bevels.into_iter().enumerate() {
            let edge = |rect| ([corners(rect)[side], corners(rect)[(side + 1) % 4]], shade);
            add_band(mesh, edge(outer), edge(inner));
        }
        let upright = |share: f32, shade| {
            let x = inner.left() + inner.width() * share;
            ([pos2(x, inner.top()), pos2(x, inner.bottom())], shade)
        };
        let sheen = upright(0.35, self.lighter(0.16));
        add_band(mesh, upright(0.0, self.darker(0.18)), sheen);
        add_band(mesh, sheen, upright(1.0, self.darker(0.28)));
    }

    fn add_leaf(&self, mesh: &mut Mesh) {
        self.add_slab(mesh, [9.0, 1.0, 9.0, 1.0], self.lighter(0.14), self.darker(0.32));
        if self.is_marked {
            return;
        }
        let at = |x: f32, y: f32| (self.rect.lerp_inside([x, y]), self.darker(0.42));
        add_fan(mesh, [at(0.03, 0.86), at(0.05, 0.96), at(0.95, 0.12)]);
        for (x, y) in [(0.24, 0.73), (0.5, 0.51)] {
            add_fan(mesh, [at(x, y), at(x + 0.05, y - 0.04), at(x + 0.1, y - 0.42)]);
            add_fan(mesh, [at(x, y), at(x + 0.04, y - 0.06), at(x + 0.26, y + 0.14)]);
        }
    }

    fn add_ice(&self, mesh: &mut Mesh) {
        mesh.add_colored_rect(self.rect, self.lighter(0.4));
        add_gradient(mesh, self.rect.shrink(1.2 * self.unit()), self.darker(0.34), self.colour);
        for (x, width) in [(0.08, 0.15), (0.29, 0.05)] {
            let edge = |x: f32, y: f32| [x, x + width].map(|x| self.rect.lerp_inside([x, y]));
            add_band(
                mesh,
                (edge(x + 0.17, 0.0), light(Color32::WHITE, 0.3)),
                (edge(x, 1.0), light(Color32::WHITE, 0.06)),
            );
        }
    }

    fn add_neon(&self, mesh: &mut Mesh) {
        self.add_slab(mesh, [0.0, 4.0, 0.0, 4.0], self.lighter(0.3), self.colour);
        let core = Self { rect: self.rect.shrink(2.0 * self.unit()), ..*self };
        let depth = if self.is_marked { 0.1 } else { 0.62 };
        core.add_slab(mesh, [0.0, 4.0, 0.0, 4.0], self.darker(depth), self.darker(depth * 0.6));
    }
}
