use std::f32::consts::TAU;
use std::sync::LazyLock;

use board::tuning::{HEIGHT, WIDTH};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::palette;

pub const BOARD_ASPECT: f32 = WIDTH / HEIGHT;

/// A painter that works in board units. The board keeps its shape in any space.
#[derive(Clone)]
pub struct Canvas {
    pub painter: Painter,
    pub rect: Rect,
    pub scale: f32,
    pixels_per_point: f32,
}

impl Canvas {
    /// The largest board that fits `space`, at its centre.
    pub fn fit(space: Rect) -> Rect {
        let scale = (space.width() / WIDTH).min(space.height() / HEIGHT).max(0.01);
        Rect::from_center_size(space.center(), vec2(WIDTH, HEIGHT) * scale)
    }

    pub fn new(painter: &Painter, space: Rect) -> Self {
        let rect = Self::fit(space);
        Self {
            painter: painter.clone(),
            rect,
            scale: rect.width() / WIDTH,
            pixels_per_point: painter.pixels_per_point(),
        }
    }

    /// For things that may stick out over the board's edge.
    pub fn clipped(&self) -> Self {
        Self { painter: self.painter.with_clip_rect(self.rect), ..self.clone() }
    }

    pub fn at(&self, point: board::Vec2) -> Pos2 {
        self.rect.min + vec2(point.x, point.y) * self.scale
    }

    pub fn to_board(&self, point: Pos2) -> board::Vec2 {
        let offset = (point - self.rect.min) / self.scale;
        board::vec2(offset.x, offset.y)
    }

    pub fn area(&self, rect: board::physics::Rect) -> Rect {
        Rect::from_min_max(self.at(rect.min), self.at(rect.max))
    }

    /// On whole pixels, so that edges are sharp.
    pub(crate) fn snap(&self, rect: Rect) -> Rect {
        let snap = |point: Pos2| (point * self.pixels_per_point).round() / self.pixels_per_point;
        Rect::from_min_max(snap(rect.min), snap(rect.max))
    }

    pub(crate) fn pixel(&self) -> f32 {
        1.0 / self.pixels_per_point
    }

    pub fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new(width * self.scale, colour)
    }

    pub fn glow(&self, centre: board::Vec2, radius: f32, colour: Color32, strength: f32) {
        let mut mesh = Mesh::default();
        let stops = [(0.0, strength), (0.35, strength * 0.45), (0.7, strength * 0.1), (1.0, 0.0)];
        add_rings(
            &mut mesh,
            self.at(centre),
            &stops.map(|(share, strength)| {
                (share * radius * self.scale, palette::light(colour, strength))
            }),
        );
        self.painter.add(mesh);
    }
}

/// With room for this many rectangles. In a browser, growing a mesh costs as much as filling it.
pub(crate) fn mesh_for(rectangles: usize) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * rectangles);
    mesh.reserve_triangles(2 * rectangles);
    mesh
}

pub(crate) fn add_gradient(mesh: &mut Mesh, rect: Rect, top: Color32, bottom: Color32) {
    add_band(
        mesh,
        ([rect.left_top(), rect.right_top()], top),
        ([rect.left_bottom(), rect.right_bottom()], bottom),
    );
}

/// Fills between two edges, fading from the colour of one to that of the other.
pub(crate) fn add_band(mesh: &mut Mesh, from: ([Pos2; 2], Color32), to: ([Pos2; 2], Color32)) {
    let first = mesh.vertices.len() as u32;
    for (ends, colour) in [from, to] {
        for end in ends {
            mesh.colored_vertex(end, colour);
        }
    }
    mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|index| first + index));
}

/// All of its outline must be in sight of its first corner.
pub(crate) fn add_fan(mesh: &mut Mesh, corners: impl IntoIterator<Item = (Pos2, Color32)>) {
    let first = mesh.vertices.len() as u32;
    for (corner, colour) in corners {
        mesh.colored_vertex(corner, colour);
    }
    for corner in first + 2..mesh.vertices.len() as u32 {
        mesh.add_triangle(first, corner - 1, corner);
    }
}

/// A round gradient through `stops` of (radius, colour).
pub(crate) fn add_rings(mesh: &mut Mesh, centre: Pos2, stops: &[(f32, Color32)]) {
    const SPOKES: u32 = 24;
    let (first, count) = (mesh.vertices.len() as u32, stops.len() as u32);
    static DIRECTIONS: LazyLock<[Vec2; SPOKES as usize]> = LazyLock::new(|| {
        std::array::from_fn(|spoke| Vec2::angled(spoke as f32 * TAU / SPOKES as f32))
    });
    mesh.reserve_vertices((SPOKES * count) as usize);
    mesh.reserve_triangles((2 * SPOKES * (count - 1)) as usize);
    for (spoke, &direction) in (0..).zip(DIRECTIONS.iter()) {
        for &(radius, colour) in stops.iter() {
            mesh.colored_vertex(centre + direction * radius, colour);
        }
        let (here, next) = (first + spoke * count, first + (spoke + 1) % SPOKES * count);
        mesh.indices.extend((0..count - 1).flat_map(|stop| {
            [here, here + 1, next, next, here + 1, next + 1].map(|index| index + stop)
        }));
    }
}
