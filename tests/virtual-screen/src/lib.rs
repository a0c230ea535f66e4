//! Xvfb and openbox, started together and ended on drop.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub struct VirtualScreen {
    /// The value for `DISPLAY`.
    pub display: String,
    folder: tempfile::TempDir,
    servers: [Child; 2],
}

impl VirtualScreen {
    /// Returns once the window manager answers.
    pub fn start(width: usize, height: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut screen = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
            .args(["-screen", "0", &format!("{width}x{height}x24"), "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(screen.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let manager = Command::new("openbox")
            .env("DISPLAY", &display)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox is installed");
        let screen = Self { display, folder, servers: [manager, screen] };
        let is_managed = (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            screen.run("xdotool", "get_num_desktops").is_some()
        });
        assert!(is_managed, "openbox did not start");
        screen
    }

    /// What `tool` prints on this screen, if it succeeds. `args` are split at spaces.
    pub fn run(&self, tool: &str, args: &str) -> Option<String> {
        let mut command = Command::new(tool);
        let output = command.args(args.split_whitespace()).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("{tool}: {error}"));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    #[track_caller]
    pub fn xdotool(&self, args: &str) -> String {
        self.run("xdotool", args).unwrap_or_else(|| panic!("xdotool {args}"))
    }

    /// The screen as it is now: a header, and then four bytes for each pixel.
    pub fn pixel_file(&self) -> PathBuf {
        self.folder.path().join("Xvfb_screen0")
    }
}

impl Drop for VirtualScreen {
    fn drop(&mut self) {
        for server in &mut self.servers {
            // Not `Child::kill`: Xvfb has a socket to remove.
            _ = Command::new("sh").args(["-c", &format!("kill {}", server.id())]).status();
            _ = server.wait();
        }
    }
}
