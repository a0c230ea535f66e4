use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use admin_gui::{App, HostApp, Launch, Services};
use arcade::{RoomSettings, RoomView};
use board::formats::BuiltIn;
use board::{Skill, Table};
use egui::accesskit::Action;
use egui::{Key, Shape};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use node::{HostPlan, HostedRoom, JoinPlan, Listen, SharedTable, StationHandle};
use ring::health::HealthSurvey;
use ring::{Access, Name, Role, Token};

pub struct Surroundings {
    pub folder: tempfile::TempDir,
    pub file_dialog: desktop::file_dialog::FileDialog,
    pub launched: Rc<RefCell<Vec<Launch>>>,
    pub is_sleep_inhibited: Rc<Cell<bool>>,
}

impl Surroundings {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            file_dialog: |_| desktop::file_dialog::FileAnswer::NoDialog,
            launched: Rc::default(),
            is_sleep_inhibited: Rc::default(),
        }
    }

    pub fn services(&self) -> Services {
        let launched = self.launched.clone();
        let is_sleep_inhibited = self.is_sleep_inhibited.clone();
        Services {
            profile: store::Profile::at(self.folder.path()),
            file_dialog: self.file_dialog,
            launch: Rc::new(move |launch| launched.borrow_mut().push(launch)),
            take_notice: Rc::new(|| None),
            report: Rc::new(|_| {}),
            report_opening: Rc::new(|_| {}),
            report_health: Rc::new(RefCell::new(|_: &StationHandle| {})),
            set_sleep_inhibited: Rc::new(move |is_active| is_sleep_inhibited.set(is_active)),
        }
    }

    pub fn host(&self, bots: usize) -> Window<HostApp> {
        let plan = plan(bots);
        let mut window = Window::new(HostApp::new(
            self.services(),
            plan.clone(),
            Some(HostedRoom::open(&plan).unwrap()),
            None,
        ));
        window.wait_for(&format!("{bots} of {bots} ready"));
        window
    }
}

pub fn plan(bots: usize) -> HostPlan {
    let (settings, pack) = (RoomSettings::new("Test", 1), BuiltIn::PARTY.pack().into());
    HostPlan {
        listen: Listen::LOOPBACK,
        code: "7KQ2MX".parse().ok(),
        settings,
        pack,
        max_players: 64,
        is_one_ring: false,
        serves_browsers: false,
        bots: vec![Skill::Expert; bots],
        capture: None,
        files: None,
        launch_options: Default::default(),
    }
}

pub fn guest(room: &HostedRoom, name: &str, role: Role) -> StationHandle {
    let plan = JoinPlan {
        access: Access {
            addresses: vec![room.station.addr],
            code: room.code.clone(),
            ..Access::default()
        },
        profile: ring::Credentials {
            name: Name::new(name),
            role,
            token: Token(node::entropy().draw()),
        },
        listen: Listen::LOOPBACK,
        table: SharedTable::new(Table::default()),
        capture: None,
        files: None,
    };
    StationHandle::join(plan).unwrap()
}

pub struct Window<A: 'static>(pub Harness<'static, A>);

impl<A: App> Window<A> {
    pub fn new(app: A) -> Self {
        let draw = |ui: &mut egui::Ui, app: &mut A| {
            app.tend();
            app.ui(ui);
        };
        Self(
            Harness::builder()
                .with_size([1240.0, 800.0])
                .with_context_setup(view::theme::install)
                .build_ui_state(draw, app),
        )
    }

    pub fn app(&self) -> &A {
        self.0.state()
    }

    #[track_caller]
    pub fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        self.0.step();
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never happened:\n{:#?}", self.texts());
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
        }
    }

    pub fn texts(&self) -> Vec<String> {
        self.0
            .root()
            .children_recursive()
            .filter_map(|node| node.accesskit_node().label().or(node.value()))
            .collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait(|window| window.shows(text));
    }

    /// The control with this label, once it is there and enabled.
    #[track_caller]
    pub fn control<'a>(&'a mut self, label: &'a str) -> egui_kittest::Node<'a> {
        let is_usable = |node: &egui_kittest::Node<'_>| {
            !node.accesskit_node().is_disabled()
                && node.accesskit_node().data().supports_action(Action::Focus)
        };
        self.wait(|window| window.0.query_all_by_label(label).any(|node| is_usable(&node)));
        self.0.query_all_by_label(label).find(is_usable).unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.control(label).click_accesskit();
        self.0.run_steps(3);
    }

    #[track_caller]
    pub fn set(&mut self, label: &str, value: f64) {
        self.control(label).set_value_accesskit(value);
        self.0.run_steps(3);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.control(label).focus();
        self.0.step();
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.0.event(egui::Event::Text(text.into()));
        self.0.run_steps(2);
    }

    /// A digit at a time, with frames between, and then Enter.
    pub fn type_number(&mut self, label: &str, digits: &str) {
        let is_the_field = |node: &egui_kittest::Node<'_>| {
            let node = node.accesskit_node();
            node.role() == egui::accesskit::Role::SpinButton
                && node.label().is_some_and(|name| name.contains(label))
        };
        self.0.root().children_recursive().find(is_the_field).unwrap().focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        for digit in digits.chars() {
            self.0.event(egui::Event::Text(digit.into()));
            self.0.run_steps(3);
        }
        self.press(Key::Enter);
    }

    /// With the pointer, from one text to another.
    pub fn drag_label(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|label| self.0.get_by_label(label).rect().center());
        let button = |pos, pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let moved = egui::Event::PointerMoved;
        for event in [
            moved(from),
            button(from, true),
            moved(from.lerp(to, 0.5)),
            moved(to),
            button(to, false),
        ] {
            self.0.event(event);
            self.0.run_steps(2);
        }
    }

    pub fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(2);
    }

    #[track_caller]
    pub fn assert_no_line_crosses_a_label(&mut self) {
        self.0.step();
        let (mut labels, mut lines) = (Vec::new(), Vec::new());
        for clipped in &self.0.output().shapes {
            let points = match &clipped.shape {
                Shape::Text(text) if text.angle == 0.0 => {
                    labels.push((
                        text.galley.text(),
                        text.visual_bounding_rect().intersect(clipped.clip_rect),
                    ));
                    continue;
                }
                Shape::LineSegment { points, .. } => points.to_vec(),
                Shape::Path(path) if !path.closed => path.points.clone(),
                Shape::CubicBezier(curve) => curve.flatten(Some(0.5)),
                _ => continue,
            };
            let dots = points.array_windows().flat_map(|&[from, to]| {
                let steps = from.distance(to).ceil().clamp(1.0, 2000.0) as u16;
                (0..=steps).map(move |step| from.lerp(to, f32::from(step) / f32::from(steps)))
            });
            lines.extend(dots.filter(|&dot| clipped.clip_rect.contains(dot)));
        }
        assert!(lines.len() > 200, "nothing is drawn");
        for (text, place) in labels {
            assert!(
                !lines.iter().any(|&dot| place.contains(dot)),
                "a line crosses {text:?} at {place}"
            );
        }
    }

    /// Tab must reach every enabled control.
    #[track_caller]
    pub fn assert_keyboard_reaches_all(&mut self) {
        let controls = |window: &Self, only_focused: bool| -> BTreeSet<String> {
            let nodes = window
                .0
                .root()
                .children_recursive()
                .filter(|node| !only_focused || node.is_focused())
                .map(|node| node.accesskit_node());
            nodes
                .filter(|node| !node.is_disabled() && node.data().supports_action(Action::Focus))
                .filter_map(|node| node.label())
                .collect()
        };
        let mut unreached = controls(self, false);
        assert!(unreached.len() >= 3);
        for _ in 0..unreached.len() * 3 {
            self.press(Key::Tab);
            unreached = &unreached - &controls(self, true);
        }
        assert!(unreached.is_empty(), "{unreached:?}");
    }
}

impl Window<HostApp> {
    pub fn room(&self) -> &HostedRoom {
        self.app().room().unwrap()
    }

    #[track_caller]
    pub fn wait_view(&mut self, test: impl Fn(&RoomView) -> bool) {
        self.wait(|window| test(&window.room().station.view()));
    }

    #[track_caller]
    pub fn wait_survey(&mut self, test: impl Fn(&HealthSurvey) -> bool) -> Arc<HealthSurvey> {
        self.wait(|window| test(&window.room().station.survey()));
        self.room().station.survey()
    }
}
