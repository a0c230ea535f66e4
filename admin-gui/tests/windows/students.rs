//! A class that watches from browsers: real stations, on WebSockets to the host's gateway.

use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use admin_gui::{App, HostApp};
use arcade::{Peer, RoomView};
use board::Table;
use dashboard::{Dashboard, DashboardData};
use node::{HostPlan, HostedRoom, PageFile};
use ring::health::HealthSurvey;
use ring::{Access, Credentials, Name, Ring, Role, Token};
use tungstenite::{Message, WebSocket};

use crate::rig::*;

pub const STUDENTS: usize = 30;

pub struct Class {
    pub teacher: Window<HostApp>,
    /// The dashboard of one of them.
    pub student: Window<StudentsPage>,
}

impl Class {
    /// With the dashboard and the lab open, once all are watching.
    pub fn begin(bots: usize) -> Self {
        node::install_page(&[PageFile {
            path: "/",
            content_type: "text/html",
            etag: "\"\"",
            gzipped: &[],
        }]);
        let plan = HostPlan { serves_browsers: true, code: None, ..plan(bots) };
        let room = HostedRoom::open(&plan).unwrap();
        let page = StudentsPage::of_a_class_at(room.station.addr);
        let mut teacher =
            Window::new(HostApp::new(Surroundings::new().services(), plan, Some(room), None));
        teacher.click("Dashboard");
        teacher.click("Lab");
        let mut class = Self { teacher, student: Window::new(page) };
        class.all_see(&format!("{STUDENTS} watching"));
        class.all_see(&format!("{} stations", bots + 1));
        class
    }

    #[track_caller]
    pub fn all_see(&mut self, text: &str) {
        self.teacher.wait_for(text);
        self.student.wait_for(text);
    }

    #[track_caller]
    pub fn all_click(&mut self, label: &str) {
        self.teacher.click(label);
        self.student.click(label);
    }

    /// Returns the teacher's.
    #[track_caller]
    pub fn all_wait(&mut self, test: impl Fn(&HealthSurvey) -> bool) -> Arc<HealthSurvey> {
        self.student.wait(|window| test(&window.app().look().0));
        self.teacher.wait_survey(test)
    }

    #[track_caller]
    pub fn assert_no_label_is_crossed(&mut self) {
        self.teacher.assert_no_line_crosses_a_label();
        self.student.assert_no_line_crosses_a_label();
    }
}

type Sight = (HealthSurvey, RoomView);

/// The class goes home when this is dropped.
pub struct StudentsPage {
    host: SocketAddr,
    questions: Sender<Sender<Sight>>,
    dashboard: Dashboard,
}

impl StudentsPage {
    fn of_a_class_at(host: SocketAddr) -> Self {
        let (questions, asked) = mpsc::channel::<Sender<Sight>>();
        std::thread::spawn(move || {
            let mut students =
                Vec::from_iter((0..STUDENTS).map(|number| Student::join(host, number as u8)));
            loop {
                for student in &mut students {
                    student.run(host);
                }
                match asked.recv_timeout(Duration::from_millis(4)) {
                    Ok(reply) => {
                        let (peer, now) = (&students[0].peer, node::now());
                        _ = reply.send((peer.ring().survey(now), peer.view(now)));
                    }
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self { host, questions, dashboard: Dashboard::default() }
    }

    fn look(&self) -> Sight {
        let (reply, answer) = mpsc::channel();
        self.questions.send(reply).unwrap();
        answer.recv().unwrap()
    }
}

impl App for StudentsPage {
    fn ui(&mut self, ui: &mut egui::Ui) {
        let (survey, view) = self.look();
        let data = DashboardData { survey: &survey, view: &view, frames: &Vec::new };
        self.dashboard.show_watched(ui, &data, &self.host.into());
    }
}

struct Student {
    peer: Peer,
    table: Table,
    line: WebSocket<TcpStream>,
}

impl Student {
    fn join(host: SocketAddr, number: u8) -> Self {
        let stream = TcpStream::connect(host).unwrap();
        stream.set_nodelay(true).unwrap();
        let (line, _) = tungstenite::client(format!("ws://{host}/line"), stream).unwrap();
        line.get_ref().set_nonblocking(true).unwrap();
        let credentials = Credentials {
            name: Name::new("Watcher"),
            role: Role::Spectator,
            token: Token([number; 16]),
        };
        let ring = Ring::join_from_browser(
            node::now(),
            credentials,
            host,
            Access::default(),
            node::entropy(),
        );
        Self { peer: Peer::join(ring), table: Table::default(), line }
    }

    fn run(&mut self, host: SocketAddr) {
        while let Ok(message) = self.line.read() {
            self.peer.handle_datagram(node::now(), host, &message.into_data());
        }
        self.peer.advance(node::now(), &mut self.table);
        while let Some((_, datagram)) = self.peer.poll_transmit() {
            _ = self.line.send(Message::binary(datagram));
        }
        while self.peer.poll_news().is_some() {}
    }
}
