//! Every screen.

mod campaign;
mod demo_board;
mod help;
mod join;
mod menu;
mod menu_art;
mod new_game;
mod records;
mod remote;
mod replay;
mod room;
mod saved_games;
mod series;
mod settings;
mod solo;
mod solo_view;

pub(super) use self::campaign::CampaignMap;
use self::help::Help;
pub(super) use self::join::JoinScreen;
pub(super) use self::menu::Menu;
pub(super) use self::replay::ReplayScreen;
pub(super) use self::room::RoomScreen;
use self::settings::SettingsScreen;
pub(super) use self::solo::SoloScreen;
