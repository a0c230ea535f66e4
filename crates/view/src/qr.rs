use std::sync::Arc;

use egui::{Color32, Id, Mesh, Painter, Rect, Vec2, vec2};
use qrcode::{Color, EcLevel, QrCode};

/// The light border that a scanner needs, in modules.
const QUIET_ZONE: usize = 3;

/// A QR code of `link`, as large as whole pixels allow within `space`. Returns where it is.
pub fn paint_qr(painter: &Painter, space: Rect, link: &str) -> Rect {
    let make = || Arc::new(QrCode::with_error_correction_level(link, EcLevel::L).ok());
    let code = painter
        .ctx()
        .data_mut(|data| data.get_temp_mut_or_insert_with(Id::unique(("qr", link)), make).clone());
    let Some(code) = &*code else { return Rect::NOTHING };

    let (pixels, modules) = (painter.pixels_per_point(), (code.width() + 2 * QUIET_ZONE) as f32);
    let module = (space.size().min_elem() * pixels / modules).floor().max(1.0) / pixels;
    let size = Vec2::splat(module * modules);
    let corner = ((space.center() - size / 2.0) * pixels).round() / pixels;
    let whole = Rect::from_min_size(corner, size);
    painter.rect_filled(whole, module, Color32::WHITE);

    let mut mesh = Mesh::default();
    for (row, column) in
        (0..code.width()).flat_map(|row| (0..code.width()).map(move |column| (row, column)))
    {
        if code[(column, row)] == Color::Dark {
            let offset = vec2((column + QUIET_ZONE) as f32, (row + QUIET_ZONE) as f32) * module;
            mesh.add_colored_rect(
                Rect::from_min_size(corner + offset, Vec2::splat(module)),
                Color32::BLACK,
            );
        }
    }
    painter.add(mesh);
    whole
}
