use std::fs;
use std::path::Path;

use admin_gui::editor::Editor;
use admin_gui::{App, Launch};
use board::{Bonus, Brick, Level, Scenery};
use desktop::file_dialog::{FileAnswer, FileQuestion};
use egui::{Key, Modifiers, vec2};

use crate::rig::*;

fn level(window: &Window<Editor>) -> &Level {
    window.app().document().draft().level()
}

fn top_rows(window: &Window<Editor>) -> Vec<String> {
    board::formats::grid_rows(&level(window).bricks, |brick| brick.map(|brick| brick.rule().symbol))
}

/// With the pointer, from one (column, row) to another.
fn drag(window: &mut Window<Editor>, from: (f32, f32), to: (f32, f32)) {
    let grid = window.control("Level grid").rect();
    let at = |(column, row): (f32, f32)| {
        grid.min + vec2(column * 40.0 + 20.0, row * 20.0 + 30.0) * grid.width() / 560.0
    };
    window.0.hover_at(at(from));
    window.0.drag_at(at(from));
    window.0.step();
    window.0.hover_at(at(to));
    window.0.step();
    window.0.drop_at(at(to));
    window.0.run_steps(3);
}

fn editor_of(around: &Surroundings, path: &Path) -> Window<Editor> {
    Window::new(Editor::new(
        around.services(),
        Some((store::packs::read(path).unwrap().pack, Some(path.into()))),
        None,
    ))
}

#[test]
fn painting_mirroring_filling_and_undoing() {
    let mut window = Window::new(Editor::blank(Surroundings::new().services()));
    window.assert_keyboard_reaches_all();
    window.click("Wall brick");
    window.click("Mirror left and right");
    drag(&mut window, (0.0, 1.0), (6.0, 1.0));
    window.click("Fill");
    window.click("Blue brick");
    drag(&mut window, (3.0, 0.0), (3.0, 0.0));
    assert_eq!(top_rows(&window), ["bbbbbbbbbbbbbb", "##############"]);
    window.click("Undo");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.0.run_steps(2);
    assert!(top_rows(&window).is_empty() && !window.app().document().is_changed());
    window.click("Redo");
    window.click("Redo");

    window.click("Paint");
    window.click("Life bonus");
    window.control("Level grid").focus();
    window.0.run_steps(2);
    for key in [Key::ArrowRight, Key::Space] {
        window.press(key);
    }
    assert_eq!([1, 12].map(|column| level(&window).bonuses.0[0][column]), [Some(Bonus::Life); 2]);
    window.click("Eraser");
    drag(&mut window, (0.0, 0.0), (0.0, 0.0));
    assert_eq!(level(&window).bricks.0[0][..2], [None, Some(Brick::Blue)]);
}

#[test]
fn forces_levels_the_bot_and_playing_at_once() {
    let around = Surroundings::new();
    let mut window = Window::new(Editor::blank(around.services()));
    drag(&mut window, (3.0, 3.0), (9.0, 3.0));
    window.fill("Level name", "First try");
    window.click("Forces");
    window.click("Add a force");
    window.set("Strength", 9.0);
    drag(&mut window, (6.5, 10.5), (2.5, 12.5));
    assert_eq!(
        (level(&window).forces[0].at, level(&window).forces[0].strength),
        ([3.0, 13.0], 9.0)
    );
    window.click("Ask the bot");
    window.wait_for("The bot cleared it");
    window.click("Play this level");
    let Launch::Level(path) = around.launched.borrow()[0].clone() else { panic!("not a level") };
    let played = Level { scenery: Some(Scenery::Daybreak), ..level(&window).clone() };
    assert_eq!(store::packs::read(&path).unwrap().pack.levels, [played]);

    for action in [
        "Copy this level",
        "Add a level",
        "Move this level up",
        "Move this level up",
        "Move this level down",
    ] {
        window.click(action);
    }
    let names = |window: &Window<Editor>| {
        window
            .app()
            .document()
            .draft()
            .levels()
            .iter()
            .map(|level| level.name.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(&window), ["First try", "", "First try"]);
    window.click("Delete this level");
    assert_eq!(names(&window).len(), 2);
}

#[test]
fn the_list_shows_the_level_that_a_pack_is_opened_at() {
    let mut window = Window::new(Editor::blank(Surroundings::new().services()));
    window.click("Open…");
    window.fill("Search", "wormhole");
    window.click("Edit this pack");
    let current = window.app().document().draft().current();
    assert!(current > 10);
    window.wait_for(&format!("{}  Wormhole", current + 1));
}

#[test]
fn changes_are_dropped_only_when_the_user_says_so() {
    let around = Surroundings::new();
    let mut window = Window::new(Editor::blank(around.services()));
    drag(&mut window, (0.0, 0.0), (1.0, 0.0));
    assert!(!window.0.state_mut().may_close());
    window.click("Cancel");
    window.click("New");
    window.click("Save them");
    window.click("Save here");
    assert!(top_rows(&window).is_empty());

    drag(&mut window, (5.0, 0.0), (5.0, 0.0));
    window.click("Open…");
    window.click("Drop them");
    window.fill("Search", "my pack");
    window.click("Edit this pack");
    assert_eq!(
        (top_rows(&window), window.app().document().path()),
        (vec!["rr............".into()], Some(&*around.folder.path().join("packs/My-pack.toml")))
    );
}

#[test]
fn a_file_that_cannot_be_read_whole_is_never_overwritten_and_another_pack_only_on_request() {
    let around = Surroundings::new();
    let path = around.folder.path().join("pack.toml");
    let original = "# my notes\n[[level]]\nbricks = \"b\"\n";
    fs::write(&path, original).unwrap();
    let mut window = editor_of(&around, &path);
    drag(&mut window, (1.0, 0.0), (1.0, 0.0));

    fs::write(&path, "[[level]]\nbricks = \"bZ\"\n").unwrap();
    window.click("Save");
    assert!(window.shows("it is not replaced") && fs::read_to_string(&path).unwrap().contains('Z'));
    window.click("OK");

    fs::write(&path, original.replace("\"b\"", "\"g\"")).unwrap();
    window.click("Save");
    window.click("Replace it");
    assert_eq!(top_rows(&editor_of(&around, &path)), ["br............"]);
    let texts = fs::read_dir(around.folder.path())
        .unwrap()
        .filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
    assert_eq!(texts.filter(|text| text.contains("# my notes")).count(), 1);

    window.click("Save as…");
    window.fill("File name", &around.folder.path().join("Zoë's copy.toml").display().to_string());
    window.press(Key::Enter);
    assert!(around.folder.path().join("Zoë's copy.toml").exists());
}

#[test]
fn the_file_dialog_says_where_a_pack_is_saved_and_which_is_opened() {
    let mut around = Surroundings::new();
    around.file_dialog = |wish| {
        FileAnswer::Chosen(match wish {
            FileQuestion::Save { suggested } => suggested.with_file_name("chosen"),
            FileQuestion::Open { folder } => folder.join("chosen.toml"),
        })
    };
    let path = around.folder.path().join("packs/chosen.toml");
    let mut window = Window::new(Editor::blank(around.services()));
    drag(&mut window, (0.0, 0.0), (1.0, 0.0));
    window.click("Save");
    window.wait(|window| window.app().document().path() == Some(&path));
    window.click("New");
    window.click("Open…");
    window.click("Open a file…");
    window.wait(|window| top_rows(window) == ["rr............"]);
}

#[test]
fn lines_rectangles_and_a_selection_that_is_moved_copied_and_pasted() {
    let mut window = Window::new(Editor::blank(Surroundings::new().services()));
    window.click("Line");
    drag(&mut window, (0.0, 0.0), (2.0, 2.0));
    window.click("Rectangle");
    window.click("Blue brick");
    drag(&mut window, (6.0, 1.0), (4.0, 0.0));
    assert_eq!(top_rows(&window), ["r...bbb.......", ".r..bbb.......", "..r..........."]);

    window.click("Select");
    window.assert_keyboard_reaches_all();
    drag(&mut window, (0.0, 0.0), (2.0, 2.0));
    drag(&mut window, (1.0, 1.0), (5.0, 1.0));
    assert_eq!(top_rows(&window), ["....rbb.......", "....brb.......", "......r......."]);
    // It has harmed nothing under it, and stops at the edge.
    drag(&mut window, (4.0, 0.0), (13.0, 0.0));
    assert_eq!(top_rows(&window), ["....bbb....r..", "....bbb.....r.", ".............r"]);

    window.0.event(egui::Event::Cut);
    window.0.run_steps(2);
    assert_eq!(top_rows(&window), ["....bbb......."; 2]);
    window.click("Add a level");
    drag(&mut window, (0.0, 1.0), (0.0, 1.0));
    window.click("Paste cells");
    assert_eq!(top_rows(&window)[1..], ["r.............", ".r............", "..r..........."]);
    window.click("Undo");
    assert!(top_rows(&window).is_empty());
}

#[test]
fn a_guardian_is_made_with_a_group_a_phase_and_surprises_and_its_mistakes_are_shown() {
    let around = Surroundings::new();
    let mut window = Window::new(Editor::blank(around.services()));
    drag(&mut window, (5.0, 3.0), (8.0, 3.0));
    window.click("Groups");
    drag(&mut window, (5.0, 3.0), (8.0, 3.0));
    drag(&mut window, (8.5, 3.0), (13.0, 6.0));
    window.set("Speed", 2.0);
    assert_eq!(level(&window).groups[0].path, [[5.0, 3.0], [-2.0, 0.0]]);

    window.click("Guardian");
    window.click("Add a phase");
    window.set("Bolts at once", 3.0);
    window.wait_for("it has phases but no eye");
    window.click("Surprises");
    for bonus in ["Gun bonus", "Life bonus", "Wider bonus", "Life bonus"] {
        window.click(bonus);
    }
    assert_eq!(level(&window).surprises, [Bonus::Gun, Bonus::Wider]);

    window.click("Paint");
    window.click("Life bonus");
    drag(&mut window, (6.0, 4.0), (6.0, 4.0));
    window.wait_for("the bonus at [6, 4] has no brick to drop it");
    window.click("Eye brick");
    drag(&mut window, (6.0, 4.0), (6.0, 4.0));
    assert!(!window.shows("A mistake"));
    window.click("Save");
    window.click("Save here");
    let saved = store::packs::read(window.app().document().path().unwrap()).unwrap();
    assert_eq!(saved.pack.levels, [level(&window).clone()]);
}

#[test]
fn the_bot_tries_every_level_at_once() {
    let pack = board::formats::BuiltIn::CAMPAIGN.pack();
    let mut window =
        Window::new(Editor::new(Surroundings::new().services(), Some((pack, None)), None));
    window.click("Ask the bot");
    window.wait_for("Cleared 45 of 45 levels tried");
    drag(&mut window, (0.0, 0.0), (0.0, 0.0));
    window.wait_for("Cleared 44 of 44 levels tried");
}

#[test]
fn comments_stay_with_their_levels_and_no_other_file_appears() {
    let around = Surroundings::new();
    let path = around.folder.path().join("pack.toml");
    fs::write(&path, "name = 'Mine' # ours\r\n\r\n# Easy\r\n[[level]]\r\nbricks = 'b'\r\n\r\n# Hard\r\n[[level]]\r\nbricks = '3' # tough").unwrap();
    let mut window = editor_of(&around, &path);
    window.fill("Level name", "First");
    window.click("Move this level down");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("Easy", "Easy, added meanwhile"))
        .unwrap();
    window.click("Save");
    let saved = "name = 'Mine' # ours\n\n# Hard\n[[level]]\nbricks = '3' # tough\n\n# Easy, added meanwhile\n[[level]]\nbricks = 'b'\nname = \"First\"\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
    assert_eq!(fs::read_dir(around.folder.path()).unwrap().count(), 1);
}
