//! Opens a window within the screen, at the size it was left, and stores that size.

use store::{Profile, WindowSize};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::window::Window;

/// Enough for a title bar with a taskbar, a dock or panels, in logical pixels.
const FURNITURE: [u16; 2] = [80, 110];
/// In real pixels, since what a window shows shrinks to fit.
const SMALLEST: PhysicalSize<u32> = PhysicalSize::new(560, 320);

pub struct Placement {
    profile: Profile,
    kind: &'static str,
    opened: WindowSize,
    is_settled: bool,
}

/// Only the window manager knows the free area exactly, so a window that needs it all is maximised.
fn fit(wanted: WindowSize, [width, height]: [u16; 2]) -> WindowSize {
    let width = wanted.width.min(width.saturating_sub(FURNITURE[0]));
    let height = wanted.height.min(height.saturating_sub(FURNITURE[1]));
    let is_cramped = width < wanted.width / 5 * 4 || height < wanted.height / 5 * 4;
    WindowSize { width, height, is_maximised: wanted.is_maximised || is_cramped }
}

impl Placement {
    /// To be called before the window is shown. `kind` names the file that holds its size.
    pub fn open(
        window: &Window,
        profile: &Profile,
        kind: &'static str,
        [width, height]: [u16; 2],
    ) -> Self {
        let usual = WindowSize { width, height, is_maximised: false };
        let mut opened = profile.window_size(kind).unwrap_or(usual);
        // Wayland does not say which screen a window will be on.
        let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
        let scale =
            monitor.as_ref().map_or(window.scale_factor(), |monitor| monitor.scale_factor());
        if let Some(monitor) = &monitor {
            opened = fit(opened, monitor.size().to_logical::<u16>(scale).into());
        }
        let smallest = SMALLEST.to_logical::<u16>(scale);
        opened.width = opened.width.max(smallest.width);
        opened.height = opened.height.max(smallest.height);
        let size = LogicalSize::new(opened.width, opened.height);
        window.set_min_inner_size(Some(smallest));
        _ = window.request_inner_size(size);
        if let Some(monitor) = monitor {
            let (corner, screen, size) =
                (monitor.position(), monitor.size().cast::<i32>(), size.to_physical::<i32>(scale));
            // Above the middle, since the title bar is still to come, and taskbars lie below.
            window.set_outer_position(PhysicalPosition::new(
                corner.x + (screen.width - size.width) / 2,
                corner.y + (screen.height - size.height) / 4,
            ));
        }
        Self { profile: profile.clone(), kind, opened, is_settled: false }
    }

    /// To be called once the window shows: X11 maximises no other.
    pub fn settle(&mut self, window: &Window) {
        if !self.is_settled && self.opened.is_maximised {
            window.set_maximized(true);
        }
        self.is_settled = true;
    }

    pub fn remember(&self, window: &Window) {
        let LogicalSize { width, height } = window.inner_size().to_logical(window.scale_factor());
        let left = if window.fullscreen().is_some()
            || window.is_minimized() == Some(true)
            || height == 0
        {
            self.opened
        } else if window.is_maximized() {
            WindowSize { is_maximised: true, ..self.opened }
        } else {
            WindowSize { width, height, is_maximised: false }
        };
        if left != self.opened {
            // The window is closing, and a size is not worth an alarm.
            _ = self.profile.store_window_size(self.kind, left);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_fits_any_screen_at_any_scale() {
        let wanted = WindowSize { width: 1280, height: 720, is_maximised: false };
        assert_eq!(fit(wanted, [1920, 1080]), wanted);
        assert_eq!(fit(wanted, [1366, 768]), WindowSize { height: 658, ..wanted });
        for percent in [100, 125, 150, 200] {
            let screen = [1024, 600].map(|side: u32| (side * 100 / percent) as u16);
            let fitted = fit(wanted, screen);
            assert!(fitted.is_maximised && fitted.width < screen[0] && fitted.height < screen[1]);
        }
    }
}
