//! A room on a small screen, under a thumb.

use arcade::{HostCommand, Mode, RoomSettings};
use board::Skill;
use egui::{Pos2, Rect, Vec2, pos2, vec2};
use game::sound::Sound;

use crate::window::GameWindow;

const UPRIGHT: Vec2 = vec2(360.0, 640.0);
const BOT_MARK: &str = "[bot] ";

fn versus_among(bots: usize, size: Vec2) -> GameWindow {
    let settings = RoomSettings { playlist: vec![Mode::Versus], ..RoomSettings::new("Kitchen", 1) };
    let mut phone = GameWindow::on_a_phone(settings, size);
    for number in 1..=bots {
        phone.world().party.join_bot(number, Skill::Novice);
    }
    phone.wait_for(&format!("{bots} of {} ready", bots + 1));
    phone
}

fn start(phone: &mut GameWindow) {
    phone.world().party.order(HostCommand::Start);
    phone.wait_for_screen("match:running");
}

fn paddle(phone: &GameWindow) -> f32 {
    let world = phone.world();
    world.party.net.node(world.me.unwrap()).table.world().unwrap().paddle.slide.x
}

#[track_caller]
fn assert_fit_for_a_thumb(phone: &mut GameWindow, size: Vec2) {
    phone.frames(10);
    let (controls, screen) = (phone.controls(), Rect::from_min_size(Pos2::ZERO, size));
    assert!(!controls.is_empty());
    for (index, (label, rect)) in controls.iter().enumerate() {
        assert!(
            rect.size().min_elem() >= 43.9 && screen.contains_rect(*rect),
            "{label} at {rect} in {size}"
        );
        let overlapped =
            controls[..index].iter().find(|(_, other)| other.intersects(rect.shrink(0.5)));
        assert_eq!(overlapped, None, "{label} at {rect} in {size}");
    }
}

#[test]
fn every_control_is_on_the_screen_by_itself_and_large_enough() {
    for size in [UPRIGHT, vec2(640.0, 360.0), vec2(560.0, 860.0), vec2(1024.0, 700.0)] {
        let mut phone = versus_among(3, size);
        assert_fit_for_a_thumb(&mut phone, size);
        assert!(phone.requests().chat_field.is_some_and(|field| field.height() >= 44.0));
        for button in ["Menu", "Settings", "Back", "Help", "Bonuses", "Back", "Back to the room"] {
            phone.click(button);
            assert_fit_for_a_thumb(&mut phone, size);
        }
        start(&mut phone);
        assert_fit_for_a_thumb(&mut phone, size);
        phone.world().party.order(HostCommand::End);
        phone.wait_for_screen("results");
        assert_fit_for_a_thumb(&mut phone, size);
    }
}

#[test]
fn a_drag_anywhere_moves_the_paddle_by_as_much_and_a_tap_launches_without_moving_it() {
    let mut phone = versus_among(1, UPRIGHT);
    start(&mut phone);
    let before = paddle(&phone);
    phone.touch(&[pos2(30.0, 600.0), pos2(50.0, 600.0), pos2(70.0, 605.0)]);
    phone.frames(3);
    let after = paddle(&phone);
    assert!((80.0..95.0).contains(&(after - before)), "{before} to {after}");
    assert!(!phone.memory().sounds.contains(&Sound::Launch));

    phone.touch(&[pos2(10.0, 400.0)]);
    phone.frames(3);
    assert!(phone.memory().sounds.contains(&Sound::Launch));
    assert!((paddle(&phone) - after).abs() < 1.0);
}

#[test]
fn a_tap_on_a_rival_aims_at_them_and_a_full_room_shows_only_some() {
    let mut phone = versus_among(20, UPRIGHT);
    start(&mut phone);
    phone.wait_for(" more are playing");
    let target = phone.texts().into_iter().find(|text| text.starts_with("ATTACK → ")).unwrap();
    let is_another =
        |text: &String| text.strip_prefix(BOT_MARK).is_some_and(|name| !target.ends_with(name));
    let rival = phone.texts().into_iter().find(is_another).unwrap();
    phone.touch(&[phone.place_of(&rival) - vec2(0.0, 25.0)]);
    phone.wait_for(&format!("ATTACK → {}", &rival[BOT_MARK.len()..]));
}

#[test]
fn a_line_from_the_pages_own_field_is_said_and_leaving_ends_the_visit() {
    let mut phone = versus_among(1, UPRIGHT);
    phone.game().controls().enter_chat_line("hello".into());
    phone.wait_for("hello");
    phone.click("Leave");
    assert!(phone.has_asked_to_quit());
}
