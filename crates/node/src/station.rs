//! A [`Peer`] on its own thread and socket.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;

use arcade::{News, Peer, PeerCommand, RoomView, RoundResult, keep_best};
use parking_lot::{Mutex, RwLock};
use ring::health::{FrameLog, HealthSurvey, SeenFrame};
use ring::{Access, Credentials, Ring, Role, TokenProvider};
use wire::{Instant, Node, Salt};

use crate::discovery::Announcer;
use crate::driver::Driver;
use crate::gateway_keeper::GatewayKeeper;
use crate::port::TappedSocket;
use crate::recorder::{Hosting, RoomRecorder};
use crate::socket::Socket;
use crate::{Error, Listen, Sabotage, SharedTable, entropy, now};

/// News that nobody collects is dropped past this.
const NEWS_QUEUE: usize = 4096;

pub struct JoinPlan {
    pub access: Access,
    pub profile: Credentials,
    pub listen: Listen,
    pub table: SharedTable,
    pub capture: Option<PathBuf>,
    /// Where the room's results are stored.
    pub files: Option<store::Profile>,
}

/// What a station stores, and where.
pub(crate) struct StationStorage {
    pub profile: store::Profile,
    pub hosting: Option<Hosting>,
}

/// For a station's thread, which takes them in order.
pub(crate) enum StationRequest {
    Command(PeerCommand),
    Question(Box<dyn FnOnce(&Peer) + Send>),
}

/// The handle of a station that runs on its own thread. Its owner reads snapshots and news from it and
/// sends it commands, and never waits for the network. Dropping it leaves the room in order.
pub struct StationHandle {
    pub addr: SocketAddr,
    pub table: SharedTable,
    /// Filled only for a station without a board, since only that shows a dashboard.
    frames: Arc<Mutex<FrameLog>>,
    requests: Sender<StationRequest>,
    /// A host's bot has nobody to tell.
    news: Option<Receiver<News>>,
    files: Option<store::Profile>,
    view: Arc<Published<RoomView>>,
    survey: Arc<Published<HealthSurvey>>,
    driver: Driver,
}

/// A snapshot that is made anew only once the last has been read, so an idle window costs nothing.
struct Published<T> {
    latest: RwLock<Arc<T>>,
    is_wanted: AtomicBool,
}

impl<T> Published<T> {
    fn new(first: T) -> Arc<Self> {
        Arc::new(Self { latest: RwLock::new(Arc::new(first)), is_wanted: AtomicBool::new(false) })
    }

    fn read(&self) -> Arc<T> {
        self.is_wanted.store(true, Ordering::Relaxed);
        self.latest.read().clone()
    }

    fn refresh(&self, is_forced: bool, make: impl FnOnce() -> T) {
        if self.is_wanted.swap(false, Ordering::Relaxed) || is_forced {
            let fresh = Arc::new(make());
            *self.latest.write() = fresh;
        }
    }
}

impl StationHandle {
    pub fn join(plan: JoinPlan) -> Result<Self, Error> {
        Self::join_with_token_provider(plan, None)
    }

    /// `token_provider` replaces the token in `plan` once the room is known.
    pub fn join_with_token_provider(
        plan: JoinPlan,
        token_provider: Option<TokenProvider>,
    ) -> Result<Self, Error> {
        let (socket, role) = (Socket::bind(plan.listen)?, plan.profile.role);
        let mut ring = Ring::join(now(), plan.profile, plan.access, entropy());
        if let Some(token_provider) = token_provider {
            ring.set_token_provider(token_provider);
        }
        let peer = Peer::join(ring);
        let port = TappedSocket::new(socket, plan.capture.as_deref())?;
        let storage = plan.files.map(|profile| StationStorage { profile, hosting: None });
        Ok(Self::spawn(port, peer, plan.table, role, storage, GatewayKeeper::default()))
    }

    pub(crate) fn spawn(
        mut port: TappedSocket,
        peer: Peer,
        table: SharedTable,
        role: Role,
        storage: Option<StationStorage>,
        gateway_keeper: GatewayKeeper,
    ) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (reporter, news) =
            (role != Role::HostedBot).then(|| mpsc::sync_channel(NEWS_QUEUE)).unzip();
        let (view, survey) =
            (Published::new(peer.view(now())), Published::new(peer.ring().survey(now())));
        let (addr, frames) = (port.socket.addr, Arc::<Mutex<FrameLog>>::default());
        port.copies.frames = (!role.plays()).then(|| frames.clone());
        if let Some(key) = peer.ring().key() {
            frames.lock().set_key(key);
        }
        let files = storage.as_ref().map(|storage| storage.profile.clone());
        let runner = StationRunner {
            peer,
            table: table.clone(),
            inbox,
            reporter,
            view: view.clone(),
            survey: survey.clone(),
            gateway_keeper,
            announcer: Announcer::new(addr),
            frames: frames.clone(),
            recorder: storage.map(|StationStorage { profile, hosting }| {
                let requests = requests.clone();
                let on_recall = move |results| {
                    _ = requests.send(StationRequest::Command(PeerCommand::Recall(results)))
                };
                RoomRecorder::start(profile, hosting, Box::new(on_recall))
            }),
        };
        let driver = Driver::spawn_tending("station", port, runner, |runner, port| {
            runner.gateway_keeper.tend(now(), &mut runner.peer, port)
        });
        Self { addr, table, frames, requests, news, files, view, survey, driver }
    }

    pub fn send(&self, command: PeerCommand) {
        _ = self.requests.send(StationRequest::Command(command));
    }

    /// Waits for the station's thread, which first takes all that was sent before. None if it has ended.
    fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Peer) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        let question = Box::new(move |peer: &Peer| _ = reply.send(question(peer)));
        self.requests.send(StationRequest::Question(question)).ok()?;
        answer.recv().ok()
    }

    /// The room as it is now, for a caller that can wait a few milliseconds.
    pub fn present_view(&self) -> Option<RoomView> {
        self.ask(|peer| peer.view(now()))
    }

    /// Which room it is in, once it is in one.
    pub fn salt(&self) -> Option<Salt> {
        self.ask(|peer| peer.ring().key().map(|key| key.salt()))?
    }

    /// The result of every round that it knows of or has stored, oldest first.
    pub fn results(&self) -> Vec<RoundResult> {
        let mut results = match (&self.files, self.salt()) {
            (Some(profile), Some(room)) => profile.results_of_room(room),
            _ => Default::default(),
        };
        for result in self.ask(|peer| Vec::from_iter(peer.results().cloned())).unwrap_or_default() {
            keep_best(&mut results, result);
        }
        results.into_values().collect()
    }

    pub fn sabotage(&self, sabotage: Sabotage) {
        self.driver.sabotage(sabotage);
    }

    /// As of just after the last call, or of the last command or news if that is later.
    pub fn view(&self) -> Arc<RoomView> {
        self.view.read()
    }

    /// As of just after the last call.
    pub fn survey(&self) -> Arc<HealthSurvey> {
        self.survey.read()
    }

    /// Oldest first.
    pub fn frames(&self) -> Vec<SeenFrame> {
        self.frames.lock().frames()
    }

    pub fn next_news(&self, wait: Duration) -> Option<News> {
        self.news.as_ref()?.recv_timeout(wait).ok()
    }

    pub fn is_finished(&self) -> bool {
        self.driver.is_finished()
    }
}

impl Drop for StationHandle {
    fn drop(&mut self) {
        self.send(PeerCommand::Leave);
    }
}

struct StationRunner {
    peer: Peer,
    table: SharedTable,
    inbox: Receiver<StationRequest>,
    reporter: Option<SyncSender<News>>,
    view: Arc<Published<RoomView>>,
    survey: Arc<Published<HealthSurvey>>,
    announcer: Announcer,
    frames: Arc<Mutex<FrameLog>>,
    gateway_keeper: GatewayKeeper,
    recorder: Option<RoomRecorder>,
}

impl Node for StationRunner {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        self.peer.handle_datagram(Instant::START + now, from, bytes);
    }

    fn advance(
        &mut self,
        time: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let (now, peer) = (Instant::START + time, &mut self.peer);
        let (mut has_obeyed, mut question) = (false, None);
        while question.is_none()
            && let Ok(request) = self.inbox.try_recv()
        {
            match request {
                StationRequest::Command(command) => {
                    peer.handle_command(now, command);
                    has_obeyed = true;
                }
                StationRequest::Question(asked) => question = Some(asked),
            }
        }
        let deadline = {
            let mut table = self.table.lock();
            table.advance(time);
            peer.advance(now, &mut table)
        };
        // The vector goes first: all that follows would otherwise add to every lap.
        while let Some((to, bytes)) = peer.poll_transmit() {
            send(to, bytes);
        }
        let news: Vec<_> = std::iter::from_fn(|| peer.poll_news()).collect();
        for news in &news {
            if let (News::AdminAt(admin_addr, _), Some(key)) = (news, peer.ring().key()) {
                self.frames.lock().set_key(key);
                self.gateway_keeper.origin_policy.add_room_address(admin_addr.ip());
            }
        }
        if peer.ring().is_admin() {
            self.frames.lock().leave_out_watchers(peer.ring().roster());
        }
        if let Some(question) = question {
            question(peer);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.follow(now, peer, &news);
        }
        let has_told = self.reporter.is_some() && !news.is_empty();
        self.view.refresh(has_obeyed || has_told, || peer.view(now));
        self.survey.refresh(false, || peer.ring().survey(now));
        if let Some(reporter) = &self.reporter {
            for news in news {
                _ = reporter.try_send(news);
            }
        }
        self.announcer.follow(now, peer);
        deadline.map(Instant::since_start)
    }
}
