//! The way into the room, on the projector.

use arcade::RoomView;
use egui::{Align2, Painter, Rect, vec2};
use view::{fitted_text, paint_qr, palette, words};
use wire::RoomCode;

pub(super) struct Invitation {
    /// For a phone's camera.
    link: Option<String>,
    address: Option<String>,
    code: Option<String>,
}

impl Invitation {
    pub fn to(view: &RoomView, code: Option<&RoomCode>) -> Self {
        // A loopback address is of no use to the room; they find it in the list.
        let is_useful =
            |addr: &std::net::SocketAddr| !addr.ip().is_loopback() && !addr.ip().is_unspecified();
        let admin_addr = view.admin_addr.filter(is_useful).map(wire::shortest_form);
        Self {
            link: view.page_addr.map(|addr| wire::page_link(addr, code)),
            address: view.page_addr.map(|addr| addr.to_string()).or(admin_addr),
            code: code.map(|code| format!("code {}", code.grouped())),
        }
    }

    /// The code to scan above the words, for a lobby.
    pub fn paint_large(&self, painter: &Painter, rect: Rect) {
        let mut at = rect.center_top();
        let title = if self.link.is_some() { "Scan to join" } else { "Join with Ringout" };
        at.y += fitted_text(
            painter,
            at,
            Align2::CENTER_TOP,
            title,
            (34.0, rect.width()),
            palette::TEXT,
        )
        .height()
            + 10.0;
        if let Some(link) = &self.link {
            let side = rect.width().min(rect.height() - 184.0);
            at.y = paint_qr(
                painter,
                Rect::from_center_size(at + vec2(0.0, side / 2.0), vec2(side, side)),
                link,
            )
            .bottom()
                + 14.0;
        }
        for line in self.address.iter().chain(&self.code) {
            at.y += fitted_text(
                painter,
                at,
                Align2::CENTER_TOP,
                line,
                (32.0, rect.width()),
                palette::GOLD,
            )
            .height();
        }
        if self.link.is_some() {
            let fit = (17.0, rect.width());
            fitted_text(
                painter,
                at,
                Align2::CENTER_TOP,
                words::MOBILE_DATA_HINT,
                fit,
                palette::DIM,
            );
        }
    }

    /// The code to scan beside the words, for a corner.
    pub fn paint_small(&self, painter: &Painter, rect: Rect) {
        let mut words = rect;
        if let Some(link) = &self.link {
            let square = rect.with_max_x(rect.left() + rect.height());
            words.min.x = paint_qr(painter, square, link).right() + 8.0;
        }
        let mut at = words.left_center() - vec2(0.0, 30.0);
        let title = (self.address.is_some() || self.code.is_some()).then(|| "Join in".to_string());
        for (line, size) in [(&title, 18.0), (&self.address, 15.0), (&self.code, 18.0)] {
            if let Some(line) = line {
                at.y += fitted_text(
                    painter,
                    at,
                    Align2::LEFT_TOP,
                    line,
                    (size, words.width()),
                    palette::GOLD,
                )
                .height();
            }
        }
    }
}
