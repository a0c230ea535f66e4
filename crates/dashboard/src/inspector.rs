//! The frames at this node: filtered, decoded beside their bytes, or as a sequence diagram.

use std::net::SocketAddr;

use egui::text::LayoutJob;
use egui::{Button, ComboBox, FontId, Grid, Label, RichText, Role, ScrollArea, TextFormat, Ui};
use ring::frame::kind;
use ring::health::HealthSurvey;
use ring::health::SeenFrame;
use view::palette;

use super::peer_name::name_of;
use super::{describe, sequence};
use view::theme::legible;
use view::widgets::{choice_row, named};

const ROW_HEIGHT: f32 = 22.0;
/// Large enough for a projector.
const TEXT_SIZE: f32 = 16.0;

#[derive(Default)]
pub(super) struct FrameInspector {
    kind: FrameFilter,
    peer: Option<SocketAddr>,
    frozen: Option<Vec<SeenFrame>>,
    as_sequence: bool,
    selected: Option<SeenFrame>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum FrameFilter {
    #[default]
    All,
    /// All but the vector and its acks, which are nearly all there is.
    NoLaps,
    Kind(u8),
}

impl FrameFilter {
    fn name(self) -> &'static str {
        match self {
            Self::All => "All types",
            Self::NoLaps => "All but laps",
            Self::Kind(kind) => kind::name(kind).unwrap_or_default(),
        }
    }

    fn passes(self, frame: &SeenFrame) -> bool {
        match self {
            Self::All => true,
            Self::NoLaps => !frame.is_of_a_lap,
            Self::Kind(kind) => frame.bytes.first() == Some(&kind),
        }
    }
}

impl FrameInspector {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        survey: &HealthSurvey,
        source: &dyn Fn() -> Vec<SeenFrame>,
    ) {
        ui.horizontal_wrapped(|ui| self.show_controls(ui, survey, source));
        let live = if self.frozen.is_none() { source() } else { Vec::new() };
        let is_wanted = |frame: &&SeenFrame| {
            self.kind.passes(frame) && self.peer.is_none_or(|peer| peer == frame.peer)
        };
        let frames: Vec<_> =
            self.frozen.as_ref().unwrap_or(&live).iter().filter(is_wanted).collect();
        if frames.is_empty() {
            ui.weak("No such frame has been here lately.");
        } else if self.as_sequence {
            sequence::show(ui, survey, &frames);
        } else {
            let shown = self.selected.as_ref().or(frames.last().copied());
            if let Some(frame) = shown
                && ui.available_width() < crate::LEAST_WITH_SIDE_PANEL
            {
                return show_frame(ui, frame);
            }
            let clicked = ui.columns_const(|[list, decoded]| {
                if let Some(frame) = shown {
                    show_frame(decoded, frame);
                }
                show_list(list, survey, &frames, self.selected.as_ref())
            });
            if let Some(frame) = clicked.cloned() {
                // It would scroll out of sight in an instant.
                self.frozen.get_or_insert(live);
                self.selected = Some(frame);
            }
        }
    }

    fn show_controls(
        &mut self,
        ui: &mut Ui,
        survey: &HealthSurvey,
        source: &dyn Fn() -> Vec<SeenFrame>,
    ) {
        let kinds = ComboBox::from_id_salt("kind")
            .width(160.0)
            .height(420.0)
            .selected_text(self.kind.name())
            .show_ui(ui, |ui| {
                for filter in [FrameFilter::All, FrameFilter::NoLaps]
                    .into_iter()
                    .chain((1..=kind::NAMES.len() as u8).map(FrameFilter::Kind))
                {
                    ui.selectable_value(&mut self.kind, filter, filter.name());
                }
            });
        named(kinds.response, Role::ComboBox, "Frame type");
        let peers = ComboBox::from_id_salt("peer")
            .width(160.0)
            .selected_text(self.peer.map_or("All stations".into(), |peer| name_of(survey, peer)))
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.peer, None, "All stations");
                for station in
                    survey.stations.iter().filter(|station| !station.is_me && !station.is_watcher())
                {
                    ui.selectable_value(
                        &mut self.peer,
                        Some(station.addr),
                        format!("With {}", station.name),
                    );
                }
            });
        named(peers.response, Role::ComboBox, "Frame station");
        choice_row(ui, &mut self.as_sequence, [(false, "List"), (true, "Sequence")]);
        if ui.checkbox(&mut self.frozen.is_some(), "Freeze the frames").clicked() {
            (self.frozen, self.selected) = (self.frozen.is_none().then(source), None);
        }
    }
}

fn show_list<'a>(
    ui: &mut Ui,
    survey: &HealthSurvey,
    frames: &[&'a SeenFrame],
    selected: Option<&SeenFrame>,
) -> Option<&'a SeenFrame> {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.button_padding.y, spacing.interact_size.y) =
        (0.0, 0.0, ROW_HEIGHT);
    let list = ScrollArea::vertical()
        .id_salt("frames")
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show_rows(ui, ROW_HEIGHT, frames.len(), |ui, rows| {
            let clicked = frames[rows].iter().filter(|frame| {
                let (way, name) = (
                    if frame.is_sent { "to  " } else { "from" },
                    plain::line(&name_of(survey, frame.peer), 15),
                );
                let text = format!(
                    "{:9.4} {way} {name:15} {}",
                    frame.at.since_start().as_secs_f64(),
                    describe::summary(frame)
                );
                ui.add(
                    Button::selectable(
                        selected.is_some_and(|selected| selected.number == frame.number),
                        RichText::new(text).font(FontId::monospace(TEXT_SIZE)),
                    )
                    .truncate(),
                )
                .clicked()
            });
            clicked.last().copied()
        });
    list.inner
}

fn show_frame(ui: &mut Ui, frame: &SeenFrame) {
    ScrollArea::both().id_salt("frame").auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            ui.vertical(|ui| {
                ui.label(hex(ui, &frame.bytes));
                ui.horizontal(|ui| {
                    for (name, colour) in parts(ui) {
                        ui.label(RichText::new(name).size(TEXT_SIZE).color(colour));
                    }
                });
            });
            Grid::new("fields").num_columns(2).min_row_height(0.0).spacing([10.0, 2.0]).show(
                ui,
                |ui| {
                    for (name, value) in describe::fields(frame) {
                        ui.label(RichText::new(name).size(TEXT_SIZE).weak());
                        ui.add(Label::new(RichText::new(value).size(TEXT_SIZE)).extend());
                        ui.end_row();
                    }
                },
            );
        });
    });
}

fn parts(ui: &Ui) -> [(&'static str, egui::Color32); 4] {
    [
        ("header", legible(ui, palette::ACCENT)),
        ("body", ui.visuals().text_color()),
        ("tag", legible(ui, palette::VIOLET)),
        ("CRC", legible(ui, palette::GOLD)),
    ]
}

fn hex(ui: &Ui, bytes: &[u8]) -> LayoutJob {
    let (mut job, parts) = (LayoutJob::default(), parts(ui));
    for (index, byte) in bytes.iter().enumerate() {
        let part = match (index, bytes.len() - index) {
            (..4, _) => 0,
            (_, ..=4) => 3,
            (_, ..=12) => 2,
            _ => 1,
        };
        job.append(
            &format!("{byte:02x}{}", if index % 8 == 7 { '\n' } else { ' ' }),
            0.0,
            TextFormat::simple(FontId::monospace(TEXT_SIZE), parts[part].1),
        );
    }
    job
}
