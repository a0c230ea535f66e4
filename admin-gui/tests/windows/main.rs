//! The windows, driven by the labels of their controls, over real rooms on loopback.

mod classroom;
mod dashboard;
mod editor;
mod lobby;
mod loops_lesson;
mod next_room;
mod rig;
mod students;
mod unstored;
