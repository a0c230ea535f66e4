//! Guests in a browser: what the page costs a phone, and what 64 of them cost the host.

mod crowd;
pub mod outage;
mod page;

use crate::table::figures;

pub fn run() {
    figures("The page, in Chromium as a phone");
    page::run();
    figures("64 guests through the gateway, in a Race on loopback");
    crowd::run();
}
