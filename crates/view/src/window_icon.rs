use egui::Color32;

/// A ring of bricks round a ball.
pub fn window_icon() -> egui::IconData {
    const SIZE: u32 = 64;
    let pixel = |index: u32| {
        let offset = egui::vec2((index % SIZE) as f32, (index / SIZE) as f32)
            - egui::Vec2::splat((SIZE - 1) as f32 / 2.0);
        let turn = (offset.angle() / std::f32::consts::TAU + 1.0) * 6.0;
        let ring = (7.0 - (offset.length() - 24.0).abs())
            .min((0.5 - (turn.fract() - 0.5).abs()) * 24.0 - 1.0);
        let (colour, cover) = match offset.length() {
            ..12.0 => (Color32::WHITE, 8.0 - offset.length()),
            _ => (
                crate::palette::brick(
                    board::Brick::RULES[turn as usize % 6].brick,
                    1,
                    board::Scenery::default(),
                    crate::Appearance::default(),
                ),
                ring,
            ),
        };
        [colour.r(), colour.g(), colour.b(), (cover.clamp(0.0, 1.0) * 255.0) as u8]
    };
    egui::IconData { rgba: (0..SIZE * SIZE).flat_map(pixel).collect(), width: SIZE, height: SIZE }
}
