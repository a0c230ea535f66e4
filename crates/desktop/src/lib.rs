//! Everything that differs by platform, as decisions that any platform can test.

#[cfg(feature = "gui")]
pub mod exporter;
#[cfg(feature = "gui")]
pub mod file_dialog;
#[cfg(feature = "gui")]
pub mod placement;
pub mod sleep_inhibitor;
#[cfg(windows)]
mod windows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Windows,
    MacOs,
    X11,
    Wayland,
}

/// How the pointer is kept in the window, and out of sight, while it steers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerHold {
    ConfinedAndHidden,
    /// On Windows, winit pins a pointer that is both confined and hidden to one pixel.
    ConfinedWithBlankImage,
    /// macOS cannot confine a pointer, so it is locked, and its movements are added up.
    LockedAndHidden,
}

impl Platform {
    pub fn current() -> Self {
        // winit chooses by the same variables.
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        Self::of(std::env::consts::OS, is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"))
    }

    pub fn of(system: &str, has_wayland: bool) -> Self {
        match system {
            "windows" => Self::Windows,
            "macos" => Self::MacOs,
            _ if has_wayland => Self::Wayland,
            _ => Self::X11,
        }
    }

    pub fn pointer_hold(self) -> PointerHold {
        match self {
            Self::Windows => PointerHold::ConfinedWithBlankImage,
            Self::MacOs => PointerHold::LockedAndHidden,
            Self::X11 | Self::Wayland => PointerHold::ConfinedAndHidden,
        }
    }

    /// A new macOS window is occluded until it says otherwise, and ggez would wait for it for ever.
    pub fn opens_occluded(self) -> bool {
        self == Self::MacOs
    }

    /// Wayland never says that a window is hidden. It only stops asking for frames, and one that is
    /// drawn unasked can block.
    pub fn draws_only_when_asked(self) -> bool {
        self == Self::Wayland
    }

    /// With both Shift keys down, Windows reports the release of only the second.
    pub fn loses_shift_releases(self) -> bool {
        self == Self::Windows
    }

    /// Quit in macOS's menu ends the process from within the event loop, with no chance to ask.
    pub fn quits_unasked(self) -> bool {
        self == Self::MacOs
    }

    /// Linux has a file dialog only where a desktop portal or zenity is installed.
    pub fn may_lack_file_dialog(self) -> bool {
        matches!(self, Self::X11 | Self::Wayland)
    }
}

/// To be called first of all.
pub fn prepare_process() {
    #[cfg(windows)]
    {
        windows::attach_console();
        windows::sharpen_timers();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What winit does with each way of holding the pointer: whether the game sees it move.
    fn sees_movement(platform: Platform, hold: PointerHold) -> bool {
        match hold {
            PointerHold::ConfinedAndHidden => {
                !matches!(platform, Platform::Windows | Platform::MacOs)
            }
            PointerHold::ConfinedWithBlankImage => platform != Platform::MacOs,
            PointerHold::LockedAndHidden => platform != Platform::X11,
        }
    }

    #[test]
    fn each_system_gets_its_own_workarounds_and_no_other() {
        // A stray WAYLAND_DISPLAY, as under Wine or WSL, means nothing off Linux.
        let systems = [("windows", true), ("macos", true), ("linux", false), ("freebsd", true)];
        let platforms = systems.map(|(system, has_wayland)| Platform::of(system, has_wayland));
        assert!(
            platforms.into_iter().all(|platform| sees_movement(platform, platform.pointer_hold()))
        );
        assert_eq!(platforms.map(Platform::loses_shift_releases), [true, false, false, false]);
        assert_eq!(platforms.map(Platform::opens_occluded), [false, true, false, false]);
        assert_eq!(platforms.map(Platform::quits_unasked), [false, true, false, false]);
        assert_eq!(platforms.map(Platform::draws_only_when_asked), [false, false, false, true]);
        assert_eq!(platforms.map(Platform::may_lack_file_dialog), [false, false, true, true]);
    }
}
