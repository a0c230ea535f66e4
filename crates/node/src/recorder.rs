//! Stores a room's results, and a host's whole room, as they change. It writes on a thread of its
//! own, so that a slow disk cannot hold up the ring.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use arcade::{News, Peer, RoundResult, SavedRoom};
use board::Title;
use parking_lot::Mutex;
use ring::RingStatus;
use store::{Profile, RETRY_INTERVAL, RoomFolder};
use wire::{Instant, Salt};

use crate::host_plan::HostRecord;
use crate::notices;

/// A host's room is looked over this often, and at once when something happens in it.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);
/// One that has not changed is written this often, so that it does not seem long abandoned.
const REFRESH_INTERVAL: Duration = Duration::from_secs(60);

/// What a host needs beside its room to open it again, and where both are kept.
pub(crate) struct Hosting {
    pub record: Arc<Mutex<HostRecord>>,
    /// A resumed room has one already.
    pub folder: Option<RoomFolder>,
}

/// Is given the results that an earlier run stored of this room.
pub(crate) type OnRecall = Box<dyn Fn(Vec<RoundResult>) + Send>;

enum DiskJob {
    /// Gives the station what an earlier run stored of this room.
    Recall(Salt),
    StoreSeries(Salt, Title, Vec<RoundResult>),
    StoreRoom(SavedRoom),
    ForgetRoom,
}

/// Dropping it waits until all is written.
pub(crate) struct RoomRecorder {
    jobs: Option<Sender<DiskJob>>,
    thread: Option<JoinHandle<()>>,
    has_recalled: bool,
    /// When to look at the room next. None but for a host whose room is open.
    save_at: Option<Instant>,
    saved: Option<(SavedRoom, Instant)>,
}

impl RoomRecorder {
    pub fn start(profile: Profile, hosting: Option<Hosting>, on_recall: OnRecall) -> Self {
        let (jobs, queue) = mpsc::channel();
        let save_at = hosting.is_some().then_some(Instant::START);
        let writer =
            DiskWriter { profile, hosting, on_recall, pending_room: None, is_room_failing: false };
        let thread = Some(thread::spawn(move || writer.run(&queue)));
        Self { jobs: Some(jobs), thread, has_recalled: false, save_at, saved: None }
    }

    /// `news` is what `peer` has just told.
    pub fn follow(&mut self, now: Instant, peer: &Peer, news: &[News]) {
        let (Some(key), Some(settings)) = (peer.ring().key(), peer.settings()) else { return };
        if !self.has_recalled {
            self.has_recalled = true;
            self.order(DiskJob::Recall(key.salt()));
        }
        let mut stored = None;
        for news in news {
            if let News::MatchEnded(result) = news
                && stored != Some(result.series)
            {
                stored = Some(result.series);
                let rounds = peer.results().filter(|round| round.series == result.series);
                let rounds = rounds.cloned().collect();
                self.order(DiskJob::StoreSeries(key.salt(), settings.name.clone(), rounds));
            }
        }
        let Some(save_at) = self.save_at else { return };
        if matches!(peer.ring().status(now), RingStatus::Leaving | RingStatus::Closed(_)) {
            self.save_at = None;
            self.order(DiskJob::ForgetRoom);
        } else if save_at <= now || news.iter().any(|news| !matches!(news, News::Boards(_))) {
            self.save_room(now, peer);
        }
    }

    fn save_room(&mut self, now: Instant, peer: &Peer) {
        let Some(room) = peer.save(now) else { return };
        self.save_at = Some(now + SAVE_INTERVAL);
        let is_fresh = |(saved, at): &(SavedRoom, Instant)| {
            now - *at < REFRESH_INTERVAL && saved.is_same_as(&room)
        };
        if !self.saved.as_ref().is_some_and(is_fresh) {
            self.saved = Some((room.clone(), now));
            self.order(DiskJob::StoreRoom(room));
        }
    }

    fn order(&self, job: DiskJob) {
        if let Some(jobs) = &self.jobs {
            _ = jobs.send(job);
        }
    }
}

impl Drop for RoomRecorder {
    fn drop(&mut self) {
        self.jobs = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

struct DiskWriter {
    profile: Profile,
    hosting: Option<Hosting>,
    on_recall: OnRecall,
    /// The newest state of the room, until it has been written.
    pending_room: Option<SavedRoom>,
    /// The room is written so often that only the first of a run of failures is told.
    is_room_failing: bool,
}

impl DiskWriter {
    fn run(mut self, queue: &Receiver<DiskJob>) {
        loop {
            // With a timeout, so that a failed write of the room is retried even if nothing changes.
            let first_job = match queue.recv_timeout(RETRY_INTERVAL) {
                Ok(job) => Some(job),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            for job in first_job.into_iter().chain(queue.try_iter()) {
                self.handle_job(job);
            }
            self.write_pending_room();
        }
    }

    fn handle_job(&mut self, job: DiskJob) {
        match job {
            DiskJob::Recall(room) => self.recall(room),
            DiskJob::StoreSeries(room, name, rounds) => {
                if let Err(error) = self.profile.store_series(room, &name, &rounds) {
                    notices::post(format!(
                        "The results are not stored yet; Ringout keeps trying. {error}"
                    ));
                }
            }
            DiskJob::StoreRoom(room) => self.pending_room = Some(room),
            DiskJob::ForgetRoom => {
                if let Some(folder) = self.hosting.take().and_then(|hosting| hosting.folder) {
                    folder.discard();
                }
            }
        }
    }

    fn write_pending_room(&mut self) {
        let Some(room) = self.pending_room.clone() else { return };
        let outcome = self.store_room(room);
        let was_failing = std::mem::replace(&mut self.is_room_failing, outcome.is_err());
        match outcome {
            Ok(()) => self.pending_room = None,
            Err(_) if was_failing => {}
            Err(error) => {
                notices::post(format!("This room could not be resumed after a crash. {error}"));
            }
        }
    }

    fn recall(&self, room: Salt) {
        let results = self.profile.results_of_room(room).into_values().collect();
        (self.on_recall)(results);
    }

    fn store_room(&mut self, room: SavedRoom) -> Result<(), store::Error> {
        let Some(Hosting { record, folder }) = &mut self.hosting else { return Ok(()) };
        let folder = match folder {
            Some(folder) => folder,
            None => folder.insert(self.profile.new_room_folder()?),
        };
        let record = record.lock().clone();
        folder.write(&record, room)
    }
}
