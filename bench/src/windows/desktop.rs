//! One user's screen and profile, and how long a picture takes to appear there.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use virtual_screen::VirtualScreen;

use crate::program::{RunningProgram, ringout};
use crate::table::millis;

const WIDTH: usize = 1366;
const HEIGHT: usize = 900;
const ROW_BYTES: usize = WIDTH * 4;

pub struct Desktop {
    pub home: tempfile::TempDir,
    pub screen: VirtualScreen,
}

impl Desktop {
    pub fn new() -> Self {
        Self { home: tempfile::tempdir().unwrap(), screen: VirtualScreen::start(WIDTH, HEIGHT) }
    }

    pub fn start(&self, mut command: Command) -> RunningProgram {
        command
            .env("DISPLAY", &self.screen.display)
            .env("HOME", self.home.path())
            .env("SDL_AUDIODRIVER", "dummy")
            .env_remove("WAYLAND_DISPLAY");
        RunningProgram::start(command)
    }

    pub fn ringout(&self, args: &str) -> RunningProgram {
        self.start(ringout(self.home.path(), args))
    }

    /// Some thousand bytes from all over the screen.
    fn glance(&self) -> Vec<u8> {
        let (mut pixels, mut row) = (File::open(self.screen.pixel_file()).unwrap(), [0; ROW_BYTES]);
        let mut read_row = |number: usize| {
            pixels.seek(SeekFrom::Start((number * ROW_BYTES) as u64)).unwrap();
            pixels.read_exact(&mut row).unwrap();
            row.into_iter().step_by(37)
        };
        (1..HEIGHT).step_by(23).flat_map(&mut read_row).collect()
    }

    /// The milliseconds from `action` until four fifths of what it changes within `patience` show.
    pub fn time_to_draw<T>(&self, patience: Duration, action: impl FnOnce() -> T) -> (f64, T) {
        let (before, began, result) = (self.glance(), Instant::now(), action());
        let look = || {
            sleep(Duration::from_millis(5));
            (began.elapsed() < patience).then(|| (self.glance(), began.elapsed()))
        };
        let glances: Vec<_> = std::iter::from_fn(look).collect();
        let (after, _) = glances.last().unwrap();
        // What fades in counts once it is nearer to its end than to its start.
        let drawn = |glance: &[u8]| {
            let is_drawn =
                |&at: &usize| glance[at].abs_diff(after[at]) < glance[at].abs_diff(before[at]);
            (0..after.len()).filter(is_drawn).count()
        };
        assert!(drawn(after) > after.len() / 20, "nothing much was drawn");
        let found = glances.iter().find(|(glance, _)| drawn(glance) * 5 >= drawn(after) * 4);
        (millis(found.unwrap().1), result)
    }
}
