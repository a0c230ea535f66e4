use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Painter, Pos2, Rect,
};

use crate::reading_order::{ReadingOrder, is_right_to_left};

/// Inter first; egui's own fonts stay behind it for symbols.
pub fn install_fonts(context: &Context) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("Inter".into(), Arc::new(FontData::from_static(ttf_inter::REGULAR)));
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "Inter".into());
    #[cfg(not(target_family = "wasm"))]
    add_emoji(&mut fonts);
    context.set_fonts(fonts);
    context.add_plugin(ReadingOrder);
}

/// A browser draws what the fonts lack by itself, and so is spared 10 MB.
#[cfg(not(target_family = "wasm"))]
fn add_emoji(fonts: &mut FontDefinitions) {
    let emoji = FontData::from_static(damascene_fonts_emoji::NOTO_COLOR_EMOJI);
    fonts.font_data.insert("Emoji".into(), Arc::new(emoji));
    for family in fonts.families.values_mut() {
        family.push("Emoji".into());
    }
}

/// For names and chat in scripts that no built-in font has. eframe does this by itself.
#[cfg(not(target_family = "wasm"))]
pub fn add_system_fonts(context: &Context) {
    context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
}

/// Centred text, in as many lines of `width` as it needs.
pub fn wrapped_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    (size, width): (f32, f32),
    colour: Color32,
) -> Rect {
    let mut job =
        LayoutJob::simple(text.into(), FontId::proportional(size.round().max(1.0)), colour, width);
    job.halign = egui::Align::Center;
    let galley = painter.layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.center_top(), galley, colour);
    rect
}

/// One line of text, cut short with an ellipsis if it is wider than `width`.
pub fn fitted_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    (size, width): (f32, f32),
    colour: Color32,
) -> Rect {
    // Whole sizes only: each new one is rasterised afresh.
    let font = FontId::proportional(size.round().max(1.0));
    let lay_out = |text: String| {
        let mut job = LayoutJob::simple_singleline(text, font.clone(), colour);
        job.wrap = TextWrapping::truncate_at_width(width);
        painter.layout_job(job)
    };
    let mut galley = lay_out(text.into());
    // egui cuts on the right, which is where such a word begins.
    if galley.elided && text.chars().any(is_right_to_left) {
        let shown = galley.rows.first().map_or(0, |row| row.glyphs.len());
        let mut kept: String = text.chars().take(shown).collect();
        while galley.elided && kept.pop().is_some() {
            galley = lay_out(format!("{kept}…"));
        }
    }
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect
}
