//! Every screen of the game, worked with clicks and keys, against rooms and boards in virtual time.

mod alone;
mod campaign;
mod closure;
mod evening;
mod joining;
mod memory;
mod phone;
mod room;
mod virtual_links;
mod window;
