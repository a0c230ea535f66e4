//! The game in a made-up window. Each frame moves the virtual clock on.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

use arcade::{GuestPart, RoomSettings};
use egui::accesskit::{Action, Role};
use egui::{Key, Pos2, Rect, Shape, TouchPhase, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use game::surroundings::{Guest, Surroundings};
use game::{Game, Opening, SCREEN, WindowRequests};
use ring::Name;
use trials::ms;

use crate::memory::{Memory, Remembered};
use crate::virtual_links::{ME, VirtualConnector, VirtualWorld};

const FRAME: Duration = ms(50);
/// In frames: a dialog ignores clicks at first.
const DIALOG_GUARD: usize = 8;

pub struct GameWindow {
    harness: Harness<'static, (Game, WindowRequests)>,
    connector: VirtualConnector,
    memory: Memory,
}

impl GameWindow {
    pub fn at_menu() -> Self {
        Self::open(RoomSettings::new("Kitchen", 1), GuestPart::Person, Opening::Menu)
    }

    /// `room` is the one that is there to be joined.
    pub fn open(room: RoomSettings, part: GuestPart, opening: Opening) -> Self {
        Self::build(room, part, (SCREEN, false), |around, guest| Game::new(around, guest, opening))
    }

    /// As "P50", in the room already.
    pub fn on_a_phone(room: RoomSettings, size: Vec2) -> Self {
        let visit =
            |around, guest| Game::visit(around, guest, trials::Party::addr(0).into()).unwrap();
        Self::build(room, GuestPart::Person, (size, true), visit)
    }

    pub fn campaign_on_a_phone(size: Vec2) -> Self {
        Self::build(RoomSettings::new("", 1), GuestPart::Person, (size, true), Game::campaign)
    }

    fn build(
        room: RoomSettings,
        part: GuestPart,
        (size, is_a_phone): (Vec2, bool),
        make: impl FnOnce(Surroundings, Guest) -> Game,
    ) -> Self {
        let connector = VirtualConnector(Rc::new(RefCell::new(VirtualWorld::new(room))));
        if is_a_phone {
            connector.0.borrow_mut().party.browsers.push(ME);
        }
        let memory = Memory::default();
        memory.0.borrow_mut().is_a_phone = is_a_phone;
        let surroundings = Surroundings {
            connector: Box::new(connector.clone()),
            storage: Box::new(memory.clone()),
            speaker: Box::new(memory.clone()),
            program: Box::new(memory.clone()),
        };
        let guest = Guest { name: Name::new("Tester"), part, code: None };
        let game = make(surroundings, guest);
        let draw = |ui: &mut egui::Ui, (game, requests): &mut (Game, WindowRequests)| {
            let asked = game.ui(ui);
            *requests = WindowRequests { quits: requests.quits || asked.quits, ..asked };
        };
        let harness = Harness::builder()
            .with_size(size)
            .with_step_dt(FRAME.as_secs_f32())
            .with_context_setup(move |context| {
                view::theme::install_for_game(context);
                if is_a_phone {
                    view::theme::enlarge_for_touch(context);
                }
            })
            .build_ui_state(draw, (game, WindowRequests::default()));
        Self { harness, connector, memory }
    }

    pub fn game(&mut self) -> &mut Game {
        &mut self.harness.state_mut().0
    }

    pub fn requests(&self) -> WindowRequests {
        self.harness.state().1
    }

    pub fn has_asked_to_quit(&self) -> bool {
        self.requests().quits
    }

    /// How long a shell that draws only on request would wait for the next frame.
    pub fn get_repaint_delay(&self) -> std::time::Duration {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    }

    pub fn world(&self) -> RefMut<'_, VirtualWorld> {
        self.connector.0.borrow_mut()
    }

    pub fn memory(&self) -> RefMut<'_, Remembered> {
        self.memory.0.borrow_mut()
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.world().run_for(FRAME);
            self.harness.step();
        }
    }

    /// All the text that was painted in the last frame, with the part of each row that shows.
    fn labels(&self) -> Vec<(String, Vec<Rect>)> {
        fn collect(shape: &Shape, clip: Rect, labels: &mut Vec<(String, Vec<Rect>)>) {
            match shape {
                Shape::Text(text) => {
                    let rows = text.galley.rows.iter().map(|row| {
                        row.visuals.mesh_bounds.translate(text.pos.to_vec2() + row.pos.to_vec2())
                    });
                    let shown = rows.filter(Rect::is_positive).map(|row| row.intersect(clip));
                    labels.push((
                        text.galley.text().into(),
                        shown.filter(Rect::is_positive).collect(),
                    ));
                }
                Shape::Vec(shapes) => {
                    for shape in shapes {
                        collect(shape, clip, labels);
                    }
                }
                _ => {}
            }
        }
        let mut labels = Vec::new();
        for clipped in &self.harness.output().shapes {
            collect(&clipped.shape, clipped.clip_rect, &mut labels);
        }
        labels
    }

    pub fn texts(&self) -> Vec<String> {
        self.labels().into_iter().map(|(text, _)| text).collect()
    }

    /// A capsule with its points on it is a thing that falls, and no label.
    #[track_caller]
    pub fn assert_no_label_overlaps(&self, capsule_texts: &[&str]) {
        let mut earlier: Vec<(String, Rect)> = Vec::new();
        for (text, rows) in self.labels() {
            if capsule_texts.contains(&text.as_str()) {
                continue;
            }
            for row in &rows {
                let other = earlier.iter().find(|(_, other)| other.intersects(row.shrink(2.0)));
                assert_eq!(
                    other,
                    None,
                    "{text:?} at {row}, on the screen {}",
                    self.memory().screen
                );
            }
            earlier.extend(rows.into_iter().map(|row| (text.clone(), row)));
        }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    /// For a virtual minute at most.
    #[track_caller]
    pub fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..1200 {
            self.frames(1);
            if is_done(self) {
                return;
            }
        }
        panic!("it never happened, on the screen {}:\n{:#?}", self.memory().screen, self.texts());
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait(|window| window.shows(text));
    }

    #[track_caller]
    pub fn wait_for_screen(&mut self, name: &str) {
        self.wait(|window| window.memory().screen == name);
    }

    /// The last enabled control with this label, which is a dialog's if there is one.
    fn control<'a>(&'a self, label: &'a str) -> Option<egui_kittest::Node<'a>> {
        let mut usable = self.harness.query_all_by_label(label).filter(|node| {
            let node = node.accesskit_node();
            let takes_focus = node.data().supports_action(Action::Focus);
            !node.is_disabled() && (takes_focus || node.role() == Role::Button)
        });
        usable.next_back()
    }

    /// With the pointer, where the control is drawn.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.wait(|window| window.control(label).is_some());
        self.frames(DIALOG_GUARD);
        self.control(label).unwrap().click();
        self.frames(2);
    }

    /// For a control whose label has figures in it.
    #[track_caller]
    pub fn click_containing(&mut self, part: &str) {
        self.wait_for(part);
        let label = self.texts().into_iter().find(|text| text.contains(part)).unwrap();
        self.click(&label);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.wait(|window| window.control(label).is_some());
        self.control(label).unwrap().focus();
        self.frames(1);
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.into()));
        self.frames(2);
    }

    /// One finger goes down at the first place, passes the rest, and lifts.
    pub fn touch(&mut self, path: &[Pos2]) {
        let moves = path[1..].iter().map(|&at| (TouchPhase::Move, at));
        let lift = (TouchPhase::End, path[path.len() - 1]);
        for (phase, pos) in [(TouchPhase::Start, path[0])].into_iter().chain(moves).chain([lift]) {
            let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(1));
            self.harness.event(egui::Event::Touch { device_id, id, phase, pos, force: None });
            self.frames(1);
        }
    }

    /// Where this text was painted.
    #[track_caller]
    pub fn place_of(&self, wanted: &str) -> Pos2 {
        let place = self.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text() == wanted => {
                Some(text.visual_bounding_rect().center())
            }
            _ => None,
        });
        place.unwrap()
    }

    /// The label and the place of each enabled button, tick box and slider.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        let roles = [Role::Button, Role::CheckBox, Role::Slider];
        let nodes = roles.into_iter().flat_map(|role| self.harness.query_all_by_role(role));
        let enabled = nodes.filter(|node| !node.accesskit_node().is_disabled());
        enabled
            .map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect()))
            .collect()
    }

    /// For the menus.
    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.frames(2);
    }

    /// For the paddle: holds the key at `place`, which has `print` on it, for some frames.
    pub fn hold(&mut self, place: &str, print: &str, frames: usize) {
        self.game().controls().press(records::Key { place: place.into(), print: print.into() });
        self.frames(frames);
        self.game().controls().release(place);
        self.frames(1);
    }
}
