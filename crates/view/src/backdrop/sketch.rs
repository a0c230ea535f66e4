use board::tuning::{HEIGHT, WIDTH};
use board::{Vec2, vec2};
use egui::{Color32, Mesh};

use crate::Canvas;
use crate::canvas::{add_band, add_fan, add_rings, mesh_for};
use crate::palette::light;

/// Where the grid ends, and so the last of a sky's three colours.
const GRID_FOOT: f32 = 380.0;
/// A backdrop has about as many triangles as these.
const USUAL_RECTANGLES: usize = 600;

/// Plain shapes in board units, gathered into one mesh. Later ones cover earlier ones.
pub(super) struct Sketch<'a> {
    canvas: &'a Canvas,
    mesh: Mesh,
}

/// From 0 to 1: scattered, but the same for the same numbers.
pub(super) fn scatter(index: u16, purpose: u8) -> f32 {
    let mixed = (u32::from(index) * 257 + u32::from(purpose) + 1).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65536.0
}

impl<'a> Sketch<'a> {
    pub fn new(canvas: &'a Canvas) -> Self {
        Self { canvas, mesh: mesh_for(USUAL_RECTANGLES) }
    }

    pub fn finish(self) -> Mesh {
        self.mesh
    }

    /// `horizon` is the colour at the board's foot.
    pub fn sky(&mut self, [top, middle, low]: [Color32; 3], horizon: Color32) {
        let stops = [(0.0, top), (GRID_FOOT * 0.6, middle), (GRID_FOOT, low), (HEIGHT, horizon)];
        for &[(from, above), (to, below)] in stops.array_windows() {
            self.band(
                ([vec2(0.0, from), vec2(WIDTH, from)], above),
                ([vec2(0.0, to), vec2(WIDTH, to)], below),
            );
        }
    }

    /// Between two edges, fading from the colour of one to that of the other.
    pub fn band(&mut self, from: ([Vec2; 2], Color32), to: ([Vec2; 2], Color32)) {
        let [from, to] =
            [from, to].map(|(ends, colour)| (ends.map(|end| self.canvas.at(end)), colour));
        add_band(&mut self.mesh, from, to);
    }

    /// All of its outline must be in sight of its first corner.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Color32) {
        add_fan(&mut self.mesh, corners.into_iter().map(|corner| (self.canvas.at(corner), colour)));
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color32) {
        let side = (to - from).perp().normalize_or_zero() * width / 2.0;
        self.polygon([from - side, from + side, to + side, to - side], colour);
    }

    pub fn speck(&mut self, at: Vec2, radius: f32, colour: Color32) {
        self.polygon(
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| at + way * radius),
            colour,
        );
    }

    /// Through `stops` of (radius, colour).
    pub fn rings<const N: usize>(&mut self, centre: Vec2, stops: [(f32, Color32); N]) {
        let stops = stops.map(|(radius, colour)| (radius * self.canvas.scale, colour));
        add_rings(&mut self.mesh, self.canvas.at(centre), &stops);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Color32) {
        self.rings(centre, [(0.0, colour), (radius, colour), (radius + 1.2, Color32::TRANSPARENT)]);
    }

    pub fn glow(&mut self, centre: Vec2, radius: f32, colour: Color32, strength: f32) {
        let stops = [(0.0, strength), (0.45, strength * 0.35), (1.0, 0.0)];
        self.rings(
            centre,
            stops.map(|(share, strength)| (share * radius, light(colour, strength))),
        );
    }

    /// Across the board, from the height that `edge` gives for each x to `base`, with a soft edge.
    pub fn ridge(
        &mut self,
        edge: impl Fn(f32) -> f32,
        base: f32,
        [at_edge, at_base]: [Color32; 2],
    ) {
        const STEPS: u32 = 56;
        let first = self.mesh.vertices.len() as u32;
        for step in 0..=STEPS {
            let x = step as f32 * WIDTH / STEPS as f32;
            let y = edge(x);
            let column = [
                (y + 1.5f32.copysign(y - base), Color32::TRANSPARENT),
                (y, at_edge),
                (base, at_base),
            ];
            for (y, colour) in column {
                self.mesh.colored_vertex(self.canvas.at(vec2(x, y)), colour);
            }
        }
        for corner in (0..STEPS).flat_map(|step| [0, 1].map(|row| first + step * 3 + row)) {
            self.mesh.indices.extend([0, 1, 3, 3, 1, 4].map(|offset| corner + offset));
        }
    }
}

/// Like a sine of this `length` along x, but of parabolas: a backdrop takes a thousand in each frame.
pub(super) fn wave(x: f32, length: f32) -> f32 {
    let turns = x / length;
    let along = turns - turns.floor() - 0.5;
    16.0 * along * (along.abs() - 0.5)
}
