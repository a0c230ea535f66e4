use std::path::PathBuf;

use egui::{Align, Layout, Rect, Ui, vec2};
use records::SaveHeader;
use view::widgets::{JoinPurpose, button, first_button, within};

use super::menu_art::{RingOfBoards, paint_logo};
use super::new_game::NewGame;
use super::records::Records;
use super::saved_games::SavedGames;
use super::{CampaignMap, Help, JoinScreen, SettingsScreen, SoloScreen};
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use crate::surroundings::OtherWindow;

const WIDTH: f32 = 380.0;

/// The newest saved game, and whether there are others.
struct Unfinished {
    path: PathBuf,
    header: SaveHeader,
    has_others: bool,
}

#[derive(Default)]
pub struct Menu {
    /// Read when the menu is first shown.
    loaded: Option<(Option<Unfinished>, RingOfBoards)>,
}

impl Screen for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let (save, ring) =
            self.loaded.get_or_insert_with(|| (find_unfinished(context), RingOfBoards::default()));
        let all = Rect::from_center_size(
            ui.max_rect().center(),
            ui.max_rect().size().min(vec2(1280.0, 720.0)),
        );
        let (left, right) = all.split_left_right_at_x(all.left() + WIDTH + all.width() * 0.11);
        ring.show(ui, right.shrink(30.0), context.appearance());
        let height = 509.0 + if save.is_some() { 53.0 } else { 0.0 };
        let column = Rect::from_center_size(
            left.center() + vec2(all.width() * 0.02, 0.0),
            vec2(WIDTH, height),
        );
        paint_logo(ui, column, context.appearance());
        within(ui, column.with_min_y(column.top() + 128.0), Layout::top_down(Align::Min), |ui| {
            show_buttons(ui, context, save.as_ref())
        })
    }
}

fn find_unfinished(context: &mut GameContext) -> Option<Unfinished> {
    for (path, header) in context.storage.saves() {
        match header {
            Ok(header) => {
                let has_others = context.storage.save_count() > 1;
                return Some(Unfinished { path, header, has_others });
            }
            Err(error) => context.notify(format!("A saved game cannot be opened. {error}")),
        }
    }
    None
}

fn show_continue(ui: &mut Ui, context: &mut GameContext, save: &Unfinished) -> NextScreen {
    const OTHERS_WIDTH: f32 = 96.0;
    let label = format!("Continue {}, level {}", save.header.pack_name, save.header.level);
    let width = if save.has_others { WIDTH - OTHERS_WIDTH - 10.0 } else { WIDTH };
    if first_button(ui, &label, width).clicked() {
        return SoloScreen::resume(context, &save.path);
    }
    if save.has_others && button(ui, "Others…", OTHERS_WIDTH).clicked() {
        return NextScreen::Push(Box::new(SavedGames::default()));
    }
    NextScreen::Stay
}

#[derive(Clone, Copy)]
enum MenuButton {
    Campaign,
    AllPacks,
    JoinRoom,
    HostRoom,
    Records,
    Editor,
    RemoteBoard,
    Settings,
    Help,
    Quit,
}

const LARGE_BUTTONS: [(MenuButton, &str); 3] = [
    (MenuButton::Campaign, "Campaign"),
    (MenuButton::JoinRoom, "Join a room"),
    (MenuButton::HostRoom, "Host a room"),
];

/// Two to a row.
const SMALL_BUTTONS: [(MenuButton, &str); 7] = [
    (MenuButton::AllPacks, "All packs"),
    (MenuButton::Editor, "Level editor"),
    (MenuButton::Records, "Records"),
    (MenuButton::RemoteBoard, "Remote board"),
    (MenuButton::Settings, "Settings"),
    (MenuButton::Help, "Help"),
    (MenuButton::Quit, "Quit"),
];

fn show_buttons(ui: &mut Ui, context: &mut GameContext, save: Option<&Unfinished>) -> NextScreen {
    let mut next = NextScreen::Stay;
    if let Some(save) = save {
        next = ui.horizontal(|ui| show_continue(ui, context, save)).inner;
    }
    for (index, (choice, label)) in LARGE_BUTTONS.into_iter().enumerate() {
        let add = if index == 0 { first_button } else { button };
        if add(ui, label, WIDTH).clicked() {
            next = open(context, choice);
        }
    }
    ui.add_space(10.0);
    for row in SMALL_BUTTONS.chunks(2) {
        ui.horizontal(|ui| {
            for &(choice, label) in row {
                if button(ui, label, (WIDTH + 10.0) / row.len() as f32 - 10.0).clicked() {
                    next = open(context, choice);
                }
            }
        });
    }
    next
}

fn open(context: &mut GameContext, choice: MenuButton) -> NextScreen {
    match choice {
        MenuButton::Campaign => return NextScreen::Push(Box::new(CampaignMap::default())),
        MenuButton::AllPacks => return NextScreen::Push(Box::new(NewGame::new(context))),
        MenuButton::JoinRoom => {
            return NextScreen::Push(Box::new(JoinScreen::new(context, JoinPurpose::Room, None)));
        }
        MenuButton::RemoteBoard => {
            return NextScreen::Push(Box::new(JoinScreen::new(
                context,
                JoinPurpose::RemoteBoard,
                None,
            )));
        }
        MenuButton::Records => return NextScreen::Push(Box::new(Records::new(context))),
        MenuButton::Settings => return NextScreen::Push(Box::new(SettingsScreen::default())),
        MenuButton::Help => return NextScreen::Push(Box::new(Help::default())),
        MenuButton::HostRoom => context.program.open_window(OtherWindow::Host),
        MenuButton::Editor => context.program.open_window(OtherWindow::Editor),
        MenuButton::Quit => context.requests.quits = true,
    }
    NextScreen::Stay
}
