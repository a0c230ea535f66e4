use std::io::{self, IsTerminal};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// A code must be dark on light, whatever the terminal's own colours are.
const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const RESET: &str = "\x1b[0m";

/// A QR code in block characters. Empty if `link` is too long for one.
pub fn as_text(link: &str) -> String {
    let Ok(code) = QrCode::new(link) else { return String::new() };
    let (before, after) =
        if io::stdout().is_terminal() { (BLACK_ON_WHITE, RESET) } else { ("", "") };
    let picture = code.render::<Dense1x2>().build();
    Vec::from_iter(picture.lines().map(|line| format!("  {before}{line}{after}"))).join("\n")
}
