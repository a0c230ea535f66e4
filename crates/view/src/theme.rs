//! The light and the dark look.

use std::time::Duration;

use egui::{Color32, Context, FontId, Stroke, TextStyle, Theme, Ui, Vec2, vec2};
use ring::health::Grade;

use crate::palette;

/// How often a window with something moving in it is drawn.
pub const LIVE: Duration = Duration::from_millis(50);

/// The fonts, sizes and colours of a window on a desk.
pub fn install(context: &Context) {
    crate::text::install_fonts(context);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Small, 11.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Heading, 19.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(8.0, 6.0), vec2(10.0, 4.0));
        style.spacing.interact_size.y = 24.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        // The window is cleared to its `ground`. Without a graphics card, painting that again is most of a frame.
        style.visuals.panel_fill = Color32::TRANSPARENT;
    });
    context.style_mut_of(Theme::Dark, |style| {
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
            (palette::PANEL, palette::NIGHT, palette::PANEL);
        (visuals.hyperlink_color, visuals.weak_text_color) = (palette::ACCENT, Some(palette::DIM));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (Color32::from_rgb(0x16, 0x62, 0x73), palette::TEXT);
        (visuals.window_stroke.color, visuals.error_fg_color) = (palette::EDGE, palette::DANGER);
        visuals.widgets.noninteractive.bg_stroke.color = palette::RAISED;
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, palette::PANEL),
            (&mut widgets.inactive, palette::RAISED),
            (&mut widgets.hovered, palette::EDGE),
            (&mut widgets.active, palette::EDGE),
            (&mut widgets.open, palette::EDGE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) =
                (fill, fill, palette::TEXT);
        }
    });
    context.style_mut_of(Theme::Light, |style| {
        let visuals = &mut style.visuals;
        visuals.faint_bg_color = Color32::from_rgb(0xea, 0xed, 0xf6);
        visuals.weak_text_color = Some(Color32::from_rgb(0x5a, 0x62, 0x7c));
        let fill = Color32::from_rgb(0xd6, 0xdb, 0xea);
        (visuals.widgets.inactive.bg_fill, visuals.widgets.inactive.weak_bg_fill) = (fill, fill);
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0x1c, 0x22, 0x38);
    });
}

/// For a window that is read from a sofa and worked with a gamepad: always dark, and larger.
pub fn install_for_game(context: &Context) {
    install(context);
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Small, 14.0),
            (TextStyle::Body, 18.0),
            (TextStyle::Button, 18.0),
            (TextStyle::Heading, 24.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
            (vec2(10.0, 9.0), vec2(14.0, 6.0), 30.0);
        (
            spacing.icon_width,
            spacing.icon_width_inner,
            spacing.icon_spacing,
            spacing.slider_width,
        ) = (22.0, 13.0, 10.0, 190.0);
        let visuals = &mut style.visuals;
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        (visuals.slider_trailing_fill, visuals.disabled_alpha, visuals.error_fg_color) =
            (true, 0.45, palette::DANGER);
        (visuals.selection.stroke.color, visuals.widgets.inactive.bg_stroke) =
            (palette::ACCENT, Stroke::new(1.0, palette::EDGE));
        visuals.widgets.active.bg_stroke = Stroke::new(2.0, palette::ACCENT);
        for widget in [
            &mut visuals.widgets.inactive,
            &mut visuals.widgets.hovered,
            &mut visuals.widgets.active,
        ] {
            widget.corner_radius = 6.into();
        }
    });
}

/// The least that a finger can be sure to hit.
pub const TOUCH_TARGET: f32 = 44.0;

/// After either of the others.
pub fn enlarge_for_touch(context: &Context) {
    context.all_styles_mut(|style| {
        style.spacing.interact_size = Vec2::splat(TOUCH_TARGET);
        // A list is dragged, so its bar only shows where one is.
        style.spacing.scroll = egui::style::ScrollStyle::thin();
    });
}

/// What lies behind every panel.
pub fn ground(visuals: &egui::Visuals) -> Color32 {
    if visuals.dark_mode { palette::FIELD } else { Color32::from_rgb(0xf7, 0xf8, 0xfc) }
}

/// A colour of the game, darkened where the background is light.
pub fn legible(ui: &Ui, colour: Color32) -> Color32 {
    if ui.visuals().dark_mode { colour } else { colour.lerp_to_gamma(Color32::BLACK, 0.42) }
}

pub fn grade_colour(ui: &Ui, grade: Grade) -> Color32 {
    legible(ui, [palette::GOOD, palette::GOLD, palette::DANGER][grade as usize])
}
