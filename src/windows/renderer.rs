//! Draws a frame's shapes with ggez: one mesh for each clip rectangle.

use std::sync::LazyLock;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{Color32, ColorImage, TextureId, TexturesDelta};
use ggez::graphics::{
    BlendMode, Canvas, Color, DrawParam, Image, ImageFormat, Mesh, MeshData, Rect, Vertex,
};
use ggez::{Context, GameResult};
use view::palette;

/// The shapes' colours are sRGB, and ggez blends in linear light.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| egui::ecolor::linear_f32_from_gamma_u8(level as u8))
});

fn linear(colour: Color32, table: &[f32; 256]) -> [f32; 4] {
    let [red, green, blue, alpha] = colour.to_array().map(usize::from);
    // What shows through is scaled too, so that a veil darkens as much as it would in sRGB.
    [table[red], table[green], table[blue], 1.0 - table[255 - alpha]]
}

/// The glyphs are the only texture.
#[derive(Default)]
pub struct Renderer {
    glyphs: ColorImage,
    texture: Option<Image>,
    vertices: Vec<Vertex>,
}

impl Renderer {
    pub fn update_textures(&mut self, changes: &mut TexturesDelta) {
        for change in changes.set.remove(&TextureId::default()).into_iter().flatten() {
            let ImageData::Color(patch) = change.image;
            match change.pos {
                None => self.glyphs = ColorImage::clone(&patch),
                Some([left, top]) => {
                    for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
                        let start = (top + row) * self.glyphs.width() + left;
                        self.glyphs.pixels_mut()[start..start + pixels.len()]
                            .copy_from_slice(pixels);
                    }
                }
            }
            self.texture = None;
        }
        changes.clear();
    }

    pub fn draw(
        &mut self,
        context: &mut Context,
        primitives: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) -> GameResult {
        let [width, height] = self.glyphs.resolution().map(|side| side as u32);
        let texture = self.texture.get_or_insert_with(|| {
            Image::from_pixels(
                context,
                self.glyphs.as_raw(),
                ImageFormat::Rgba8UnormSrgb,
                width,
                height,
            )
        });
        let mut canvas = Canvas::from_frame(
            context,
            Color::from_rgb(palette::NIGHT.r(), palette::NIGHT.g(), palette::NIGHT.b()),
        );
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        let table = &*LINEAR;
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let clip = (*clip_rect * pixels_per_point).intersect(
                egui::Rect::everything_right_of(0.0).intersect(egui::Rect::everything_below(0.0)),
            );
            let Primitive::Mesh(mesh) = primitive else { continue };
            // ggez refuses a clip that is empty or off the window, and then there is nothing to draw.
            if mesh.is_empty()
                || canvas
                    .set_scissor_rect(Rect::new(
                        clip.left().round(),
                        clip.top().round(),
                        clip.width().round(),
                        clip.height().round(),
                    ))
                    .is_err()
            {
                continue;
            }
            self.vertices.clear();
            self.vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
                position: (vertex.pos * pixels_per_point).into(),
                uv: vertex.uv.into(),
                color: linear(vertex.color, table),
            }));
            let mesh = Mesh::from_data(
                context,
                MeshData { vertices: &self.vertices, indices: &mesh.indices },
            );
            canvas.draw_textured_mesh(mesh, texture.clone(), DrawParam::new());
        }
        canvas.finish(context)
    }
}
