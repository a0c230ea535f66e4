//! A virtual screen with a window manager, worked by real key and mouse events.

use std::process::Command;

use virtual_screen::VirtualScreen;

use crate::process::*;

pub struct Desktop(VirtualScreen);

impl Desktop {
    pub fn new() -> Option<Self> {
        Self::of_size(2800, 1700)
    }

    pub fn of_size(width: usize, height: usize) -> Option<Self> {
        let has_tools = ["Xvfb", "openbox", "xdotool", "setxkbmap"].into_iter().all(is_installed);
        has_tools.then(|| Self(VirtualScreen::start(width, height)))
    }

    pub fn start(&self, mut command: Command) -> Process {
        // No sound device, so the game must play on without one.
        command.env("DISPLAY", &self.0.display).env("ALSA_CONFIG_PATH", "/dev/null");
        Process::spawn(command)
    }

    #[track_caller]
    pub fn xdotool(&self, args: &str) -> String {
        self.0.xdotool(args)
    }

    pub fn use_layout(&self, layout: &str) {
        // The first key from xdotool would bring its own layout with it.
        self.xdotool("key shift");
        self.0.run("setxkbmap", layout).unwrap();
    }

    /// `title` is a pattern, with a dot for each space.
    pub fn window(&self, title: &str) -> String {
        eventually(|| self.0.run("xdotool", &format!("search --onlyvisible --name ^{title}$")))
    }

    /// Panels ignore input as they appear, so the key is pressed until it has led to `screen`.
    #[track_caller]
    pub fn press_until(&self, game: &mut Process, key: &str, screen: &str) {
        eventually(|| {
            self.xdotool(&format!("sleep 0.5 key {key}"));
            (0..30).find_map(|_| {
                std::thread::sleep(std::time::Duration::from_millis(100));
                game.catch_up();
                (game.all("screen").last()?["name"] == screen).then_some(())
            })
        });
    }

    pub fn size(&self, window: &str) -> [u32; 2] {
        let geometry = self.xdotool(&format!("getwindowgeometry {window}"));
        let (width, height) =
            geometry.split_whitespace().next_back().unwrap().split_once('x').unwrap();
        [width, height].map(|side| side.parse().unwrap())
    }

    pub fn pointer_x(&self) -> i32 {
        self.xdotool("getmouselocation").split([':', ' ']).nth(1).unwrap().parse().unwrap()
    }
}
