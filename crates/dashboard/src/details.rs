//! One station, close up.

use arcade::RoomView;
use egui::{Grid, Sense, Ui, vec2};
use ring::Role;
use ring::health::StationHealth;
use view::words::millis;
use view::{Appearance, BOARD_ASPECT, Canvas, palette, words};

pub(super) fn show(ui: &mut Ui, station: Option<&StationHealth>, view: &RoomView) {
    let Some(station) = station else {
        ui.heading("Station");
        ui.weak("Click a station in the ring to see its board, its address and its figures.");
        ui.add_space(6.0);
        ui.weak(
            "A disc is a player, and the square the admin. A hop turns \
             thick and yellow at 2% loss or a round trip of 15 ms, and red at four times \
             that. A thin petal is a loop of one station, which the admin has cut out of \
             the ring; the Loops tab says why.",
        );
        return;
    };
    let figures = &station.figures;
    ui.heading(station.name.as_str());
    let role = match station.role {
        Role::Host => "Host",
        Role::Player if station.is_in_browser => "Player in a browser",
        Role::Player => "Player",
        Role::HostedBot => "The host's bot",
        Role::Spectator => "Spectator",
    };
    let state = if station.is_admin {
        "admin"
    } else if station.linked {
        "linked"
    } else {
        "away"
    };
    let hop = station.successor.as_ref().map(ToString::to_string);
    let mut rows = vec![
        ("State".to_string(), format!("{role}, {state}")),
        ("Address".into(), station.addr.to_string()),
        ("Passes to".into(), hop.unwrap_or("nobody".into())),
        (
            if station.has_own_loop { "Loop time" } else { "Hop time" }.into(),
            figures.round_trip.map_or("not measured".into(), |round_trip| {
                format!("{} there and back", millis(round_trip))
            }),
        ),
        ("Loss".into(), format!("{:.1}% over 10 s", figures.loss * 100.0)),
        ("Resends".into(), words::grouped(figures.resends)),
        (
            "Sends".into(),
            format!(
                "{:.1} kB/s, {} frames/s",
                f64::from(figures.bytes_per_second) / 1e3,
                figures.frames_per_second
            ),
        ),
    ];
    if let Some(cut) = &station.cut {
        rows.insert(1, ("Own loop".into(), cut.to_string()));
    }
    let drops: Vec<_> = station
        .drops()
        .map(|(cause, count)| format!("{}: {}", cause.label(), words::grouped(count)))
        .collect();
    rows.push(("Dropped".into(), if drops.is_empty() { "none".into() } else { drops.join("\n") }));
    Grid::new("figures").num_columns(2).min_row_height(0.0).show(ui, |ui| {
        for (label, value) in rows {
            ui.weak(label);
            ui.add(egui::Label::new(value).wrap());
            ui.end_row();
        }
    });
    if let Some(board) = view
        .running_round()
        .and_then(|round| round.boards.iter().find(|board| board.identity == station.identity))
    {
        ui.label(format!(
            "{}, {} points, level {}",
            words::ordinal(board.place),
            words::grouped(board.board.score),
            u32::from(board.board.level()) + 1
        ));
        let (rect, _) = ui.allocate_exact_size(
            vec2(1.0, 1.0 / BOARD_ASPECT) * ui.available_width(),
            Sense::hover(),
        );
        view::paint_miniature(
            &Canvas::new(ui.painter(), rect),
            &board.board,
            palette::player(board.colour),
            Appearance::default(),
        );
    }
}
