//! Frames as arrows between lifelines, with time running down.

use egui::{Align2, Rect, Role, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2};
use ring::frame::kind;
use ring::health::{HealthSurvey, SeenFrame};
use view::theme::legible;
use view::widgets::named;
use view::words::millis;
use view::{fitted_text, palette};

use super::describe;
use super::peer_name::name_of;

const ROW_HEIGHT: f32 = 28.0;
const TIME_WIDTH: f32 = 100.0;
/// Between this node's lifeline and the next.
const LABEL_WIDTH: f32 = 270.0;

/// One arrow: a frame, or a run of probes that nothing else came between.
struct Arrow<'a> {
    first: &'a SeenFrame,
    last: &'a SeenFrame,
    count: usize,
}

fn is_probe(frame: &SeenFrame) -> bool {
    frame.bytes.first() == Some(&kind::PROBE)
}

fn fold<'a>(frames: &[&'a SeenFrame]) -> Vec<Arrow<'a>> {
    let mut arrows: Vec<Arrow<'a>> = Vec::new();
    for &frame in frames {
        let mut latest_probes = arrows.iter_mut().rev().take_while(|arrow| is_probe(arrow.first));
        let same_way = latest_probes
            .find(|arrow| (arrow.first.peer, arrow.first.is_sent) == (frame.peer, frame.is_sent));
        match same_way {
            Some(arrow) if is_probe(frame) => (arrow.last, arrow.count) = (frame, arrow.count + 1),
            _ => arrows.push(Arrow { first: frame, last: frame, count: 1 }),
        }
    }
    arrows
}

impl Arrow<'_> {
    fn label(&self) -> String {
        match self.count {
            1 => describe::summary(self.first),
            count => format!("Probe × {count}, over {}", millis(self.last.at - self.first.at)),
        }
    }
}

pub(super) fn show(ui: &mut Ui, survey: &HealthSurvey, frames: &[&SeenFrame]) {
    let (heading, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 16.0, 22.0), Sense::hover());
    let arrows = fold(frames);
    let folded = arrows.iter().filter(|arrow| arrow.count > 1).map(Arrow::label);
    named(
        response,
        Role::Image,
        &Vec::from_iter(["Sequence diagram".into()].into_iter().chain(folded)).join(". "),
    );
    let heading_painter = ui.painter().clone();
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("sequence").auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ROW_HEIGHT, arrows.len(), |ui, rows| {
        let shown = &arrows[rows];
        let mut peers: Vec<_> = shown.iter().map(|arrow| arrow.first.peer).collect();
        peers.sort();
        peers.dedup();
        let own = heading.left() + TIME_WIDTH + 20.0;
        let stride = (heading.right() - own - LABEL_WIDTH).max(0.0) / peers.len().max(1) as f32;
        let lane = |place: usize| own + LABEL_WIDTH + stride * place as f32;
        let (body, _) = ui.allocate_exact_size(
            vec2(heading.width(), ROW_HEIGHT * shown.len() as f32),
            Sense::hover(),
        );

        let others =
            peers.iter().enumerate().map(|(place, &peer)| (lane(place), name_of(survey, peer)));
        for (x, name) in others.chain([(own, "This node".into())]) {
            let (at, ink) = (pos2(x, heading.center().y), ui.visuals().strong_text_color());
            fitted_text(
                &heading_painter,
                at,
                Align2::CENTER_CENTER,
                &name,
                (16.0, stride.max(80.0)),
                ink,
            );
            ui.painter().vline(x, body.y_range(), Stroke::new(1.0, ui.visuals().weak_text_color()));
        }
        for (row, arrow) in shown.iter().enumerate() {
            let far = lane(peers.partition_point(|&peer| peer < arrow.first.peer));
            let top = body.top() + ROW_HEIGHT * row as f32;
            paint_arrow(ui, arrow, Rect::from_x_y_ranges(own..=far, top..=top + ROW_HEIGHT));
        }
    });
}

/// `span` reaches from this node's lifeline to the other's.
fn paint_arrow(ui: &Ui, arrow: &Arrow<'_>, span: Rect) {
    let (painter, visuals, y) = (ui.painter(), ui.visuals(), span.bottom() - 4.0);
    let (tip, back, colour) = match arrow.first.is_sent {
        true => (span.right(), -9.0, legible(ui, palette::ACCENT)),
        false => (span.left(), 9.0, legible(ui, palette::GOLD)),
    };
    painter.hline(span.x_range(), y, Stroke::new(if arrow.count > 1 { 3.0 } else { 1.4 }, colour));
    let head = vec![pos2(tip, y), pos2(tip + back, y - 4.0), pos2(tip + back, y + 4.0)];
    painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
    let fit = (15.0, LABEL_WIDTH - 24.0);
    fitted_text(
        painter,
        pos2(span.left() + 14.0, y - 2.0),
        Align2::LEFT_BOTTOM,
        &arrow.label(),
        fit,
        visuals.text_color(),
    );
    let time = format!("{:.4} s", arrow.first.at.since_start().as_secs_f64());
    fitted_text(
        painter,
        pos2(span.left() - 12.0, y),
        Align2::RIGHT_CENTER,
        &time,
        (14.0, TIME_WIDTH),
        visuals.weak_text_color(),
    );
}
