//! What Help says, for this player's device and keys. Each section is a title and a text.

use arcade::Mode;
use records::Action;

use crate::context::GameContext;
use crate::surroundings::Device;

pub(super) type Section = (&'static str, String);

pub(super) fn of_playing(context: &GameContext) -> Vec<Section> {
    let key = |action| context.key_name(action);
    let (left, right, launch) = (key(Action::Left), key(Action::Right), key(Action::Launch));
    let moving = match context.device {
        Device::TouchBrowser => {
            "Drag anywhere to move the paddle, and tap to launch. The three bars open the menu."
                .into()
        }
        Device::Browser => format!(
            "Move with the mouse, or {left} and {right}. Click or press {launch} to launch. Esc opens the menu."
        ),
        Device::Desktop => format!(
            "Move with the mouse, {left} and {right}, or a gamepad. Click or press {launch} to launch. \
             Esc pauses, or opens the menu in a room."
        ),
    };
    let basics = [
        ("Controls", moving.as_str()),
        (
            "Aiming",
            "The nearer the paddle's end, the wider the angle. A moving paddle gives spin, which curves the ball.",
        ),
        (
            "Combos",
            "Every three bricks broken before the ball comes back raise your multiplier, up to ×5.",
        ),
        ("Forces", "Chevrons show which way wind, wells and repulsors push the ball."),
        (
            "The last bricks",
            "If you break nothing for a while, the ball bends towards a marked brick; later, lightning takes them.",
        ),
        (
            "Guardians",
            "Break every eye. They glare before they fire, and a bolt that hits your paddle curses it.",
        ),
        (
            "Stars",
            "One for clearing a level, one for losing no life, and one for keeping within par. Your best run plays along in violet.",
        ),
    ];
    basics.map(|(title, text)| (title, text.to_string())).into()
}

pub(super) fn of_mode(context: &GameContext, mode: Mode) -> Section {
    let rules = mode.rules();
    let mut text = rules.summary();
    if rules.board_rules(rules.time_limit(), 2).attacks.is_some() {
        text += " Your own charge cancels incoming rows first. ";
        text += &match context.device.is_touch() {
            true => "Tap a rival to aim at them.".into(),
            false => format!(
                "{} or the keys 1 to 4 change your target.",
                context.key_name(Action::Target)
            ),
        };
    }
    (rules.name(), text)
}

pub(super) fn of_any_round(context: &GameContext) -> [Section; 3] {
    let reacting = if context.device.is_touch() { "Tap a face" } else { "Press 5 to 8" };
    [
        ("Ghosts", "Out, finished or late? You play on as a ghost, and your bricks send gifts or pranks to the others.".into()),
        ("Beginners", "A round begins with a net. If you miss often, your paddle grows and your ball slows, and all can see it.".into()),
        ("Reactions", format!("{reacting} to react during a round or its results.")),
    ]
}
