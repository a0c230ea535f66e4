use std::sync::Arc;
use std::time::Duration;

use desktop::Platform;
use eframe::NativeOptions;
use egui::gui_zoom::kb_shortcuts;
use egui::{Context, Ui, Vec2, ViewportBuilder, ViewportCommand, vec2};
use store::Profile;
use winit::window::Window;

use crate::App;
use desktop::placement::Placement;

const HEARTBEAT: Duration = Duration::from_millis(350);
const USUAL_SIZE: [u16; 2] = [1240, 780];
/// The layouts need this much. In a smaller window everything shrinks, and nothing is cut off.
const LEAST_SPACE: Vec2 = vec2(980.0, 570.0);

struct AdminShell<'a> {
    app: &'a mut dyn App,
    on_frame: &'a mut dyn FnMut(Option<Duration>) -> bool,
    profile: &'a Profile,
    window: Option<(Arc<Window>, Placement)>,
    text_size: f32,
    /// By Ctrl and + or -.
    magnification: f32,
    has_focus: bool,
    is_interrupted: bool,
    is_closing: bool,
}

/// Runs `app` in a window, titled for its `kind`, until it is closed. `on_frame` is told the CPU time
/// of each frame drawn, and says whether to close without asking.
pub fn run(
    kind: &'static str,
    profile: &Profile,
    app: &mut dyn App,
    on_frame: &mut dyn FnMut(Option<Duration>) -> bool,
) -> eframe::Result {
    let viewport = ViewportBuilder::default().with_app_id("ringout").with_icon(view::window_icon());
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        view::theme::install(&creation.egui_ctx);
        creation.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let place = |window: &Arc<Window>| {
            (window.clone(), Placement::open(window, profile, kind, USUAL_SIZE))
        };
        Ok(Box::new(AdminShell {
            app,
            on_frame,
            profile,
            window: creation.winit_window().map(place),
            text_size: text_size(profile),
            magnification: 1.0,
            has_focus: false,
            is_interrupted: false,
            is_closing: false,
        }))
    });
    let options = NativeOptions {
        viewport,
        dithering: false,
        event_loop_builder: Some(Box::new(leave_out_menu)),
        ..NativeOptions::default()
    };
    eframe::run_native(&format!("Ringout {kind}"), options, create)
}

/// Without macOS's menu, Cmd-Q reaches egui, which closes the window like its button does.
fn leave_out_menu(_builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(_builder, false);
}

fn text_size(profile: &Profile) -> f32 {
    profile.settings().unwrap_or_default().text_size
}

impl AdminShell<'_> {
    fn zoom(&mut self, context: &Context) {
        // The game's window may have changed it meanwhile.
        let has_focus = context.input(|input| input.focused);
        if has_focus && !self.has_focus {
            self.text_size = text_size(self.profile);
        }
        self.has_focus = has_focus;
        let is_keyed = |shortcut| context.input_mut(|input| input.consume_shortcut(&shortcut));
        if is_keyed(kb_shortcuts::ZOOM_IN) || is_keyed(kb_shortcuts::ZOOM_IN_SECONDARY) {
            self.magnification = (self.magnification + 0.1).min(3.0);
        } else if is_keyed(kb_shortcuts::ZOOM_OUT) {
            self.magnification = (self.magnification - 0.1).max(0.5);
        } else if is_keyed(kb_shortcuts::ZOOM_RESET) {
            self.magnification = 1.0;
        }
        let space = context.content_rect().size() * context.zoom_factor();
        let zoom = (self.text_size * self.magnification).min((space / LEAST_SPACE).min_elem());
        if zoom > 0.1 && (zoom - context.zoom_factor()).abs() > 0.01 {
            context.set_zoom_factor(zoom);
        }
    }
}

impl eframe::App for AdminShell<'_> {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.app.tend();
        let work = frame.info().cpu_usage.map(Duration::from_secs_f32);
        if work.is_some()
            && let Some((window, placement)) = &mut self.window
        {
            placement.settle(window);
        }
        self.is_interrupted |= (self.on_frame)(work);
        let is_asked_to_close = context.input(|input| input.viewport().close_requested());
        if self.is_interrupted {
            context.send_viewport_cmd(ViewportCommand::Close);
            self.is_closing = true;
        } else if is_asked_to_close {
            self.is_closing = self.app.may_close();
            if !self.is_closing {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        context.request_repaint_after(HEARTBEAT);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Some((window, placement)) = self.window.take() {
            placement.remember(&window);
        }
        if !self.is_closing && Platform::current().quits_unasked() {
            self.app.abandon();
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        view::theme::ground(visuals).to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.zoom(ui.ctx());
        self.app.ui(ui);
    }
}
