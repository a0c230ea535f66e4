//! The controls of every window. They take their sizes and colours from the [theme](crate::theme).

mod buttons;
mod chat_pane;
mod dialog;
mod fields;
mod join_form;
mod layout;
mod page;
mod question;

pub use self::buttons::{
    add_primary, button, choice, choice_row, first_button, menu_button, theme_switch,
};
pub use self::chat_pane::ChatPane;
pub use self::dialog::dialog;
pub use self::fields::{is_entered, is_escaped, named, number_field, slider, text_field};
pub use self::join_form::{JoinForm, JoinPurpose, JoinRequest};
pub use self::layout::{card, column, panel, within};
pub use self::page::Page;
pub use self::question::{ask, tell};
