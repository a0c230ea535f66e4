//! The game's ggez window. It has a loop of its own in place of ggez's, which never sleeps: this
//! one draws only when the picture has changed, and not at all while the window is hidden.

use std::time::{Duration, Instant};

use desktop::Platform;
use desktop::placement::Placement;
use egui::ViewportId;
use egui::epaint::ClippedShape;
use game::{Game, SCREEN, WindowRequests};
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::PhysicalPosition;
use ggez::winit::event::{DeviceEvent, DeviceId, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, Icon, Window, WindowId};
use ggez::{ContextBuilder, GameError, GameResult};
use gilrs::Gilrs;

use super::frames::FrameMeter;
use super::geometry::Geometry;
use super::input::{pass_gamepad_event, pass_window_event};
use super::pointer::Pointer;
use super::renderer::Renderer;
use crate::invocation::Invocation;
use crate::once_a_second::OncePerSecond;
use crate::{Fallible, interrupt};

/// Signals and the room's news are looked for at least this often.
const HEARTBEAT: Duration = Duration::from_millis(200);
const GAMEPAD_POLL: Duration = Duration::from_millis(25);

struct GameShell<'a> {
    game: &'a mut Game,
    // Declared before the window, which its clipboard must not outlive.
    input: egui_winit::State,
    renderer: Renderer,
    ggez: ggez::Context,
    platform: Platform,
    placement: Placement,
    geometry: Geometry,
    pointer: Pointer,
    title: String,
    gamepads: Option<Gilrs>,
    meter: FrameMeter,
    frame_interval: Duration,
    /// The window may have come to another screen.
    monitor_check: OncePerSecond,
    last_frame: Instant,
    next_frame: Instant,
    /// What the window shows; nothing if it must be drawn anew.
    shown: Option<Vec<ClippedShape>>,
    is_occluded: bool,
    /// The compositor has yet to ask for the next frame, and will not while the window is hidden.
    awaits_request: bool,
    granted: WindowRequests,
    error: Option<GameError>,
    retry_queue: store::RetryQueue,
    /// The user has been told that closing loses data, and the next request closes the window.
    has_warned_of_loss: bool,
}

/// `kind` says whose size the window takes.
pub fn run(game: &mut Game, invocation: &Invocation, kind: &'static str) -> Fallible {
    let mode = WindowMode::default().resizable(true).visible(false);
    let builder = ContextBuilder::new("ringout", "Ringout")
        .with_conf_file(false)
        .backend(Backend::OnlyPrimary);
    let (mut ggez, event_loop) = builder
        .window_setup(WindowSetup::default().title(&game.title()))
        .window_mode(mode)
        .build()
        .map_err(why_no_window)?;
    let usual_size = [SCREEN.x as u16, SCREEN.y as u16];
    let placement = Placement::open(ggez.gfx.window(), &invocation.profile, kind, usual_size);
    // Wayland resizes at once, and sends no event.
    let (mut id, size) = (ggez.gfx.window().id(), ggez.gfx.window().inner_size());
    ggez::event::process_window_event(&mut ggez, &mut id, &mut WindowEvent::Resized(size));
    let (window, icon, platform) = (ggez.gfx.window(), view::window_icon(), Platform::current());
    window.set_window_icon(Icon::from_rgba(icon.rgba, icon.width, icon.height).ok());
    window.set_visible(true);
    let context = egui::Context::default();
    view::theme::install_for_game(&context);
    view::add_system_fonts(&context);

    let mut shell = GameShell {
        title: game.title(),
        game,
        platform,
        placement,
        geometry: Geometry::new(),
        pointer: Pointer::new(platform.pointer_hold(), &event_loop),
        input: egui_winit::State::new(
            context,
            ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            Some(4096),
        ),
        renderer: Renderer::default(),
        gamepads: Gilrs::new().ok(),
        meter: FrameMeter::new(invocation.reporter),
        frame_interval: frame_interval(window),
        monitor_check: OncePerSecond::new(),
        last_frame: Instant::now(),
        next_frame: Instant::now(),
        shown: None,
        is_occluded: platform.opens_occluded(),
        awaits_request: false,
        granted: WindowRequests::default(),
        error: None,
        retry_queue: invocation.profile.get_retry_queue().clone(),
        has_warned_of_loss: false,
        ggez,
    };
    event_loop.run_app(&mut shell)?;
    shell.error.map_or(Ok(()), |error| Err(format!("the window failed: {error}").into()))
}

pub fn finish(game: &mut Game) {
    for trouble in game.finish() {
        crate::report::warn(trouble);
    }
}

fn frame_interval(window: &Window) -> Duration {
    let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    let millihertz = rate.filter(|&rate| rate >= 30_000).unwrap_or(60_000);
    // A little short, so that where the display paces the frames, it alone does.
    Duration::from_secs(970) / millihertz
}

fn why_no_window(error: GameError) -> String {
    match error {
        GameError::FilesystemError(cause) => format!("cannot open a window ({cause})"),
        _ if !cfg!(target_os = "linux") => {
            format!(
                "cannot open a window ({error}). Update your graphics driver, or add --headless."
            )
        }
        GameError::GraphicsInitializationError => {
            "the game window needs a Vulkan driver, and none works here. Install your graphics \
             card's (on Debian and Ubuntu: mesa-vulkan-drivers)."
                .into()
        }
        _ => format!(
            "cannot open a window ({error}). Check that DISPLAY names a running display, or add \
             --headless."
        ),
    }
}

impl ApplicationHandler for GameShell<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        mut id: WindowId,
        mut event: WindowEvent,
    ) {
        ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event);
        if !(self.pointer.is_locked() && matches!(event, WindowEvent::CursorMoved { .. })) {
            _ = self.input.on_window_event(self.ggez.gfx.window(), &event);
        }
        pass_window_event(self.game.controls(), &event, self.platform);
        self.geometry.hear(&event);
        match &event {
            WindowEvent::CloseRequested => self.request_close(event_loop),
            WindowEvent::Occluded(is_occluded) => {
                (self.is_occluded, self.shown) = (*is_occluded, None)
            }
            WindowEvent::RedrawRequested if self.awaits_request => self.awaits_request = false,
            WindowEvent::Resized(_) | WindowEvent::RedrawRequested => self.shown = None,
            _ => {}
        }
        self.hurry();
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && let Some(position) = self.pointer.follow(self.ggez.gfx.window(), delta)
        {
            self.point_at(position);
        }
    }

    /// After Cmd-Q on macOS, the process ends with this.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.placement.remember(self.ggez.gfx.window());
        finish(self.game);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.poll_gamepads();
        if self.frame_due() <= Instant::now() {
            self.error = self.frame().err();
        }
        if self.error.is_some() || interrupt::is_requested() {
            event_loop.exit();
        } else if std::mem::take(&mut self.granted.quits) {
            self.request_close(event_loop);
        }
        let has_gamepad =
            self.gamepads.as_ref().is_some_and(|gamepads| gamepads.gamepads().next().is_some());
        event_loop.set_control_flow(ControlFlow::WaitUntil(
            self.frame_due()
                .min(Instant::now() + if has_gamepad { GAMEPAD_POLL } else { HEARTBEAT }),
        ));
    }
}

impl GameShell<'_> {
    fn request_close(&mut self, event_loop: &ActiveEventLoop) {
        match self.retry_queue.flush() {
            Err(failure) if !self.has_warned_of_loss => {
                self.has_warned_of_loss = true;
                node::post_notice(format!(
                    "{failure}. Ringout keeps trying while this window is open. Close it again to \
                     give up."
                ));
            }
            _ => event_loop.exit(),
        }
    }

    fn hurry(&mut self) {
        self.next_frame = self.next_frame.min(self.last_frame + self.frame_interval);
    }

    fn frame_due(&self) -> Instant {
        if self.awaits_request { self.last_frame + HEARTBEAT } else { self.next_frame }
    }

    fn point_at(&mut self, position: PhysicalPosition<f64>) {
        let moved = WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position };
        _ = self.input.on_window_event(self.ggez.gfx.window(), &moved);
        self.hurry();
    }

    fn poll_gamepads(&mut self) {
        while let Some(event) = self.gamepads.as_mut().and_then(Gilrs::next_event) {
            let key = pass_gamepad_event(self.game.controls(), &event);
            // A gamepad is heard by every window, so only the one in front obeys it.
            let input = self.input.egui_input_mut();
            if input.focused
                && let Some(key) = key
            {
                input.events.extend(game::keystroke(key));
            }
            self.hurry();
        }
    }

    fn frame(&mut self) -> GameResult {
        self.last_frame = Instant::now();
        let (window, context) = (self.ggez.gfx.window(), self.input.egui_ctx().clone());
        self.geometry.refresh(window);
        if self.monitor_check.is_due() {
            self.frame_interval = frame_interval(window);
        }
        let size = self.geometry.shown_size().filter(|_| !self.is_occluded && !self.awaits_request);
        let is_hidden = size.is_none();
        if let Some(size) = size {
            context.set_zoom_factor(self.game.zoom(size));
        }
        let input = self.geometry.take_input(&mut self.input);
        let mut requests = WindowRequests::default();
        let mut output = context.run_ui(input, |ui| requests = self.game.ui(ui));
        self.renderer.update_textures(&mut output.textures_delta);
        output.platform_output.cursor_icon = self.pointer.icon(output.platform_output.cursor_icon);
        self.input.handle_platform_output(window, output.platform_output);
        self.grant(requests, output.pixels_per_point);
        let wanted = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(HEARTBEAT, |viewport| viewport.repaint_delay);
        self.next_frame = self.last_frame
            + if is_hidden { HEARTBEAT } else { wanted.clamp(self.frame_interval, HEARTBEAT) };
        if is_hidden || self.shown.as_ref() == Some(&output.shapes) {
            return Ok(());
        }
        // A moving picture will differ next time anyway, so it is not worth keeping.
        self.shown = (!wanted.is_zero()).then(|| output.shapes.clone());
        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        let work = self.last_frame.elapsed();

        self.ggez.gfx.begin_frame()?;
        let drawing = Instant::now();
        self.renderer.draw(&mut self.ggez, &primitives, output.pixels_per_point)?;
        let work = work + drawing.elapsed();
        self.ggez.gfx.end_frame()?;
        self.meter.record(work);
        self.placement.settle(self.ggez.gfx.window());
        if self.platform.draws_only_when_asked() {
            self.awaits_request = true;
            self.ggez.gfx.window().request_redraw();
        }
        Ok(())
    }

    fn grant(&mut self, requests: WindowRequests, pixels_per_point: f32) {
        let window = self.ggez.gfx.window();
        if requests.is_fullscreen != self.granted.is_fullscreen {
            window.set_fullscreen(requests.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let title = self.game.title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        let to = requests.pointer_to.map(|to| {
            PhysicalPosition::new(to.x * pixels_per_point, to.y * pixels_per_point).cast()
        });
        if let Some(position) = self.pointer.grant(window, requests.holds_pointer, to) {
            self.point_at(position);
        }
        self.granted = requests;
    }
}
