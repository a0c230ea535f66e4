//! The players in seating order, and what the host can do to each.

use arcade::{HostCommand, PlayerView, Progress, RoomView, Team};
use board::{Handicap, Skill};
use egui::{
    Align, Button, Color32, DragAndDrop, Grid, Label, Layout, RichText, Role, ScrollArea, Sense,
    Ui, vec2,
};
use node::HostedRoom;
use ring::{Identity, Name};
use view::palette;
use view::theme::legible;
use view::widgets::{ask, named, number_field};

#[derive(Default)]
pub(super) struct PlayersPanel {
    /// The host is being asked about it.
    removal: Option<Removal>,
}

struct Removal {
    who: Identity,
    name: Name,
    is_ban: bool,
}

impl PlayersPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: &mut HostedRoom,
        view: &RoomView,
        notice: &mut Option<String>,
    ) {
        show_header(ui, room, view);
        show_bot_buttons(ui, room, view, notice);
        ui.add_space(6.0);
        if view.players.is_empty() {
            ui.weak("Nobody yet. Guests scan the code above, or choose Join in Ringout's menu.");
        }
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("players").striped(true).spacing([14.0, 8.0]).min_col_width(16.0).show(
                ui,
                |ui| {
                    if !view.players.is_empty() {
                        for heading in
                            ["", "Name (drag to seat)", "State", "Points", "Paddle", "Seating", ""]
                        {
                            ui.weak(heading);
                        }
                        ui.end_row();
                    }
                    for (place, team) in view.preview_teams().into_iter().enumerate() {
                        show_player(ui, room, view, place, team);
                        ui.horizontal(|ui| {
                            let player = &view.players[place];
                            self.offer_removal(ui, player.identity, &player.name, !player.is_local)
                        });
                        ui.end_row();
                    }
                },
            );
            for (identity, name) in &view.spectators {
                ui.horizontal(|ui| {
                    ui.weak(format!("{name} is watching"));
                    self.offer_removal(ui, *identity, name, false);
                });
            }
        });
        self.confirm_removal(ui, room);
    }

    fn offer_removal(&mut self, ui: &mut Ui, who: Identity, name: &Name, can_ban: bool) {
        let kicks = action(ui, "Kick…", &format!("Kick {name}"));
        let is_ban = can_ban && action(ui, "Ban…", &format!("Ban {name}'s address"));
        if kicks || is_ban {
            self.removal = Some(Removal { who, name: name.clone(), is_ban });
        }
    }

    fn confirm_removal(&mut self, ui: &Ui, room: &HostedRoom) {
        let Some(Removal { who, name, is_ban }) = &self.removal else { return };
        let (verb, outcome, command) = match is_ban {
            true => (
                "Ban",
                "Nobody at their address can join until the room closes.",
                HostCommand::Ban(*who),
            ),
            false => (
                "Kick",
                "They leave the room at once, and can join again.",
                HostCommand::Kick(*who),
            ),
        };
        let answers = [(true, verb), (false, "Cancel")];
        let Some(is_sure) = ask(ui.ctx(), &format!("{verb} {name}?"), outcome, &answers) else {
            return;
        };
        if is_sure {
            room.order(command);
        }
        self.removal = None;
    }
}

fn show_header(ui: &mut Ui, room: &HostedRoom, view: &RoomView) {
    ui.horizontal(|ui| {
        ui.heading(format!("Players  {} / {}", view.players.len(), view.max_players));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .checkbox(&mut view.is_locked.clone(), "Lock")
                .on_hover_text("No new player can join")
                .clicked()
            {
                room.order(HostCommand::Lock(!view.is_locked));
            }
            if ui.add_enabled(view.players.len() > 2, Button::new("Shuffle the seating")).clicked()
            {
                room.order(HostCommand::ShuffleSeating);
            }
        });
    });
}

fn show_bot_buttons(
    ui: &mut Ui,
    room: &mut HostedRoom,
    view: &RoomView,
    notice: &mut Option<String>,
) {
    ui.add_enabled_ui(view.players.len() < view.max_players.into(), |ui| {
        ui.horizontal(|ui| {
            ui.label("Add a bot:");
            for skill in Skill::ALL {
                if action(
                    ui,
                    &format!("+ {}", skill.name()),
                    &format!("Add a bot: {}", skill.name()),
                ) {
                    *notice = room.add_bot(skill).err().map(|error| error.to_string());
                }
            }
        });
    });
}

fn action(ui: &mut Ui, text: &str, name: &str) -> bool {
    let button = ui.button(text);
    if button.gained_focus() {
        button.scroll_to_me(None);
    }
    named(button, Role::Button, name).on_hover_text(name).clicked()
}

fn state_of(view: &RoomView, player: &PlayerView) -> (String, Color32) {
    let round = view.running_round();
    let board = round.and_then(|round| {
        round.boards.iter().find(|board| board.identity == player.identity && !board.has_left)
    });
    match (board.map(|view| view.board.progress), player.pack_percent) {
        (Some(Progress::Out { .. }), _) => ("Out".into(), palette::VIOLET),
        _ if !player.linked => ("Away".into(), palette::DANGER),
        (Some(Progress::Won { .. }), _) => ("Finished".into(), palette::GOOD),
        (Some(_), _) => ("Playing".into(), palette::ACCENT),
        (None, Some(percent)) => (format!("Pack {percent}%"), palette::GOLD),
        (None, None) if round.is_some() => ("Came late".into(), palette::DIM),
        (None, None) if player.ready => ("Ready".into(), palette::GOOD),
        (None, None) => ("Not ready".into(), palette::DIM),
    }
}

/// The name, which can be dragged, and on which another can be dropped.
fn show_name(ui: &mut Ui, room: &HostedRoom, view: &RoomView, place: usize, team: Option<Team>) {
    let player = &view.players[place];
    let (dot, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    ui.painter().circle_filled(
        dot.center(),
        7.0,
        legible(ui, palette::player(team.map_or(player.colour, Team::colour))),
    );

    let cell =
        ui.allocate_ui_with_layout(vec2(170.0, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(170.0);
            let label = Label::new(RichText::new(player.format_label()).size(16.0))
                .truncate()
                .sense(Sense::DRAG);
            ui.add(label)
                .on_hover_cursor(egui::CursorIcon::Grab)
                .dnd_set_drag_payload(player.identity);
        });
    let row = cell.response.rect.expand2(vec2(0.0, 4.0)).with_max_x(ui.clip_rect().right());
    if let Some(dragged) = DragAndDrop::payload::<Identity>(ui.ctx())
        && ui.rect_contains_pointer(row)
    {
        ui.painter().rect_stroke(row, 4, (1.5, palette::ACCENT), egui::StrokeKind::Inside);
        if ui.input(|input| input.pointer.any_released()) {
            room.order(HostCommand::Seat { player: *dragged, place });
        }
    }
}

fn show_player(ui: &mut Ui, room: &HostedRoom, view: &RoomView, place: usize, team: Option<Team>) {
    let player = &view.players[place];
    let (name, identity) = (&player.name, player.identity);
    show_name(ui, room, view, place, team);
    let (state, colour) = state_of(view, player);
    ui.horizontal(|ui| {
        ui.set_min_width(80.0);
        ui.colored_label(legible(ui, colour), state);
    });
    ui.label(player.points.to_string());

    let mut steps = player.handicap.0;
    let handicap = number_field(&mut steps)
        .range(-Handicap::MOST..=Handicap::MOST)
        .speed(0.05)
        .custom_formatter(|steps, _| format!("{steps:+}"));
    let handicap = named(ui.add(handicap), Role::SpinButton, &format!("Paddle of {name}"));
    if handicap.on_hover_text("A handicap: a wider or a narrower paddle").changed() {
        room.order(HostCommand::SetHandicap(identity, Handicap(steps)));
    }
    let count = view.players.len();
    ui.horizontal(|ui| {
        for (arrow, word, step) in [("↑", "earlier", count - 1), ("↓", "later", 1)] {
            if action(ui, arrow, &format!("Seat {name} {word}")) {
                room.order(HostCommand::Seat { player: identity, place: (place + step) % count });
            }
        }
    });
}
