//! In a room: its lobby, the match, and the results.

mod arena;
mod arena_layout;
mod arrangement;
mod briefing;
mod chat_box;
mod connection;
mod feed;
mod finale;
mod flights;
mod focus;
mod gallery;
mod gauges;
mod invitation;
mod lobby;
mod menu;
mod next_room;
mod notices;
mod player_list;
mod practice;
mod projector;
mod reactions;
mod results;
mod room_words;
mod round_buttons;
mod round_show;
mod rule_picture;
mod slides;
mod sounds;
mod spotlight;
mod stage_veil;
mod table_row;

pub(super) use self::rule_picture::paint_rule;
use std::sync::Arc;
use std::time::Duration;

use arcade::{DeedKind, GuestPart, HostCommand, News, PeerCommand, RoomView, Stage};
use egui::Ui;
use ring::RingStatus;
use view::widgets::{ChatPane, JoinPurpose, dialog, is_escaped, menu_button};
use view::{MotionSmoother, palette};
use wire::{Closed, Instant, Target};

use self::arena::Arena;
use self::feed::Feed;
use self::invitation::Invitation;
use self::lobby::LobbyPage;
use self::menu::{RoomButton, show_menu};
use self::next_room::{NextRoomSearch, SearchOutcome};
use self::practice::Practice;
use self::projector::Projector;
use self::results::ResultsPage;
use self::round_show::RoundShow;
use self::slides::{Slide, Slides};
use self::sounds::RoomSounds;
pub(super) use self::table_row::TableRow;
use super::{Help, JoinScreen, SettingsScreen};
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use crate::sound::Sound;
use crate::surroundings::{GameEvent, Guest, RoomLink};

/// For this long, an heir is told that they host.
const NEW_HOST_TOLD: Duration = Duration::from_secs(12);
/// After this long without an admin, any heir would have taken over: the room has probably closed.
const ROOM_LOST_TIMEOUT: Duration = Duration::from_secs(15);
/// How often a room is drawn in which nothing moves.
const CALM_FRAME: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, PartialEq)]
enum RoomPage {
    Connecting,
    Lobby,
    Practice,
    Briefing,
    /// In a round whose boards stand still.
    Waiting,
    Playing,
    Results,
    Finale,
    Projector,
}

pub struct RoomScreen {
    link: Box<dyn RoomLink>,
    target: Target,
    guest: Guest,
    page: RoomPage,
    has_joined: bool,
    closed: Option<Closed>,
    /// By the room's clock, and by the window's.
    closed_at: Option<(Instant, Duration)>,
    has_menu: bool,
    /// The results stay up until the player moves on.
    shows_results: bool,
    lobby: LobbyPage,
    arena: Arena,
    smoother: MotionSmoother,
    round_show: RoundShow,
    slides: Slides,
    feed: Feed,
    sounds: RoomSounds,
    chat: ChatPane,
    practice: Option<Practice>,
    /// The last round that has been on this screen, and whether the last frame was.
    round_seen: Option<u32>,
    was_shown: bool,
    hosts_since: Option<Instant>,
    seeking_since: Option<Instant>,
    /// The room has closed, and the screens above this one have yet to give way.
    has_unseen_closure: bool,
    next_room_search: Option<NextRoomSearch>,
}

impl RoomScreen {
    pub fn join(context: &GameContext, guest: Guest, target: Target) -> Result<Self, String> {
        Ok(Self::with_link(context.connector.join_room(&guest, &target)?, guest, target))
    }

    fn with_link(link: Box<dyn RoomLink>, guest: Guest, target: Target) -> Self {
        Self {
            link,
            target,
            guest,
            page: RoomPage::Connecting,
            has_joined: false,
            closed: None,
            closed_at: None,
            has_menu: false,
            shows_results: false,
            lobby: LobbyPage::default(),
            arena: Arena::default(),
            smoother: MotionSmoother::default(),
            round_show: RoundShow::default(),
            slides: Slides::default(),
            feed: Feed::default(),
            sounds: RoomSounds::default(),
            chat: ChatPane::default(),
            practice: None,
            round_seen: None,
            was_shown: false,
            hosts_since: None,
            seeking_since: None,
            has_unseen_closure: false,
            next_room_search: None,
        }
    }

    fn hear(&mut self, context: &mut GameContext, news: &News) {
        context.program.report(GameEvent::News(news));
        match news {
            News::Joined { .. } => {
                self.has_joined = true;
                // A port on this machine means nothing tomorrow.
                if self.target.addresses.iter().any(|addr| !addr.ip().is_loopback()) {
                    context.settings.last_room.clone_from(&self.target.typed);
                }
            }
            News::MatchEnded(result) if self.is_last_round(result.number) => {
                self.shows_results = true;
                self.has_menu = false;
                context.speaker.play(Sound::Win);
            }
            News::DeedReceived(news) if news.deed.kind() == DeedKind::Attack => {
                context.speaker.play(Sound::Warning)
            }
            News::Chat(_) => context.speaker.play(Sound::Chat),
            News::Closed(why) => {
                self.closed = Some(*why);
                self.has_unseen_closure = true;
                self.has_menu = false;
            }
            _ => {}
        }
    }

    /// Earlier rounds' results may come late, from those who were out of reach.
    fn is_last_round(&self, number: u32) -> bool {
        self.link.view().round.as_ref().is_some_and(|round| round.number == number)
    }

    fn show_page(
        &mut self,
        ui: &mut Ui,
        context: &mut GameContext,
        view: &RoomView,
    ) -> Option<RoomButton> {
        let link = self.link.as_ref();
        if self.guest.part == GuestPart::Spectator {
            self.page = RoomPage::Projector;
            let invitation = Invitation::to(view, self.guest.code.as_ref());
            Projector {
                view,
                invitation,
                feed: &self.feed,
                slides: &self.slides,
                show: &mut self.round_show,
            }
            .paint(ui, context, link);
        } else if let Some(round) = view.running_round() {
            self.practice = None;
            self.page = match round.stage {
                Stage::Running => RoomPage::Playing,
                stage if stage.is_briefing() => RoomPage::Briefing,
                _ => RoomPage::Waiting,
            };
            if self.page == RoomPage::Briefing {
                briefing::paint_briefing(ui, ui.max_rect(), view, context.appearance());
            } else {
                let has_paddle = self.guest.part == GuestPart::Person && !self.has_menu;
                self.arena.show(ui, context, link, (view, &self.feed), has_paddle);
            }
        } else if let Some(practice) = &mut self.practice {
            self.page = RoomPage::Practice;
            if practice.show(ui, context, view) {
                self.practice = None;
            }
        } else if self.shows_results
            && let Some(result) = view.last_result()
        {
            self.page = if self.slides.slide() == Slide::Finale {
                RoomPage::Finale
            } else {
                RoomPage::Results
            };
            let mut page = ResultsPage {
                view,
                result,
                slides: &mut self.slides,
                feed: &self.feed,
                chat: &mut self.chat,
                is_closed: self.closed.is_some(),
            };
            self.shows_results = !page.show(ui, context, link);
        } else {
            self.page = RoomPage::Lobby;
            return self.lobby.show(ui, context, link, view, &mut self.chat);
        }
        None
    }

    /// What moves on with the room, whichever page is shown.
    fn follow_room(&mut self, context: &mut GameContext, view: &RoomView) {
        if let Some(first) = view.running_round().and_then(|round| round.boards.first())
            && self.guest.part == GuestPart::Spectator
        {
            context.music = first.board.scenery;
        }
        let (speaker, happenings) = (context.speaker.as_ref(), self.feed.follow(view));
        self.sounds.follow(speaker, view);
        if self.guest.part == GuestPart::Spectator {
            self.sounds.play_happenings(speaker, view, &happenings);
        }
        if self.slides.follow(view) && self.page != RoomPage::Lobby {
            speaker.play(Sound::Fanfare);
        }
        self.was_shown = true;
        if let Some(round) = view.running_round()
            && self.round_seen.replace(round.number) != Some(round.number)
        {
            self.has_menu = false;
        }
        self.hosts_since = view.is_admin.then(|| self.hosts_since.unwrap_or(view.now));
    }

    /// Whether the admin has been unreachable for `ROOM_LOST_TIMEOUT`.
    fn is_room_lost(&self, view: &RoomView) -> bool {
        self.seeking_since.is_some_and(|since| view.now - since >= ROOM_LOST_TIMEOUT)
    }

    /// Whether this is a projector whose room is gone.
    fn needs_next_room(&self, context: &GameContext, view: &RoomView) -> bool {
        let is_gone = match self.closed {
            Some(why) => matches!(why, Closed::RoomClosed | Closed::Unreachable),
            // A browser's station closes by itself when it finds another room at its page's address.
            None => !context.device.is_browser() && self.is_room_lost(view),
        };
        is_gone && self.has_joined && self.guest.part == GuestPart::Spectator
    }

    /// Returns the screen to go to, once the next room has answered.
    fn poll_next_room(&mut self, now: Duration, context: &mut GameContext) -> Option<NextScreen> {
        let search = self.next_room_search.get_or_insert_default();
        let target = self.target.clone();
        Some(match search.poll(now, context, &self.guest, &target)? {
            SearchOutcome::Joined(link, all_news) => {
                let mut screen = Self::with_link(link, self.guest.clone(), target);
                for news in &all_news {
                    screen.hear(context, news);
                }
                NextScreen::Replace(Box::new(screen))
            }
            // A browser has a form of its own.
            SearchOutcome::Refused(why @ (Closed::WrongCode | Closed::NeedsCode))
                if !context.device.is_browser() =>
            {
                NextScreen::Replace(Box::new(JoinScreen::for_next_room(context, &target, why)))
            }
            SearchOutcome::Refused(why) => NextScreen::Disconnected(JoinPurpose::Room, target, why),
        })
    }

    fn obey(&mut self, context: &GameContext, pressed: RoomButton, view: &RoomView) -> NextScreen {
        match pressed {
            RoomButton::Settings => return NextScreen::Push(Box::new(SettingsScreen::default())),
            RoomButton::Help => return NextScreen::Push(Box::new(Help::default())),
            RoomButton::Leave => return NextScreen::Back,
            RoomButton::Practise => self.practice = Some(Practice::begin(context)),
            RoomButton::Conduct(conduct) => self.link.send(PeerCommand::Conduct(conduct)),
            RoomButton::HostWindow if !view.expects_host => {
                if let Some(host) = self.link.open_host_window() {
                    self.link.send(PeerCommand::Host(HostCommand::HandOver(host)));
                }
            }
            RoomButton::HostWindow | RoomButton::CloseMenu => {}
        }
        self.has_menu = false;
        NextScreen::Stay
    }

    /// In a match a mouse belongs to the paddle, and a projector is only looked at.
    fn offers_menu_button(&self, context: &GameContext) -> bool {
        match self.page {
            RoomPage::Lobby | RoomPage::Results | RoomPage::Finale => self.closed.is_none(),
            RoomPage::Practice => false,
            _ => context.device.is_touch(),
        }
    }
}

fn show_next_room_dialog(ui: &mut Ui, target: &Target) -> NextScreen {
    let lines = [format!("Waiting for the next one at {target}…")];
    let title = ("The room has closed", palette::TEXT);
    let answer = dialog(ui, ui.max_rect(), title, &lines, &[((), "Leave")]);
    if answer.is_some() || is_escaped(ui) { NextScreen::Back } else { NextScreen::Stay }
}

impl Screen for RoomScreen {
    fn name(&self) -> &'static str {
        match self.page {
            _ if self.has_menu => "match:menu",
            RoomPage::Connecting => "connecting",
            RoomPage::Lobby => "lobby",
            RoomPage::Waiting => "match:waiting",
            RoomPage::Playing => "match:running",
            RoomPage::Results => "results",
            RoomPage::Finale => "finale",
            RoomPage::Practice => "practice",
            RoomPage::Briefing => "briefing",
            RoomPage::Projector => "projector",
        }
    }

    fn subject(&self) -> Option<String> {
        Some(match self.guest.part {
            GuestPart::Spectator => "projector".into(),
            _ => format!("player: {}", self.guest.name),
        })
    }

    fn tend(&mut self, context: &mut GameContext) {
        while let Some(news) = self.link.next_news() {
            self.hear(context, &news);
        }
        if let Some(replay) = self.link.board().take_ended_game().and_then(|game| game.replay) {
            let pack =
                self.link.view().pack.as_ref().map(|pack| pack.name.clone()).unwrap_or_default();
            context.store("replay", |storage| {
                storage.store_replay(&replay, &pack, self.guest.name.as_str())
            });
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let mut view = Arc::unwrap_or_clone(self.link.view());
        let time = Duration::from_secs_f64(ui.input(|input| input.time));
        let is_seeking = view.status == RingStatus::Seeking;
        self.seeking_since = is_seeking.then(|| self.seeking_since.unwrap_or(view.now));
        if self.closed.is_some() {
            // Its clock may have stopped with it, and the finale is still to come.
            let (by_room, by_window) = *self.closed_at.get_or_insert((view.now, time));
            view.now = by_room + (time - by_window);
        }
        if let Some(round) = &mut view.round {
            self.smoother.smooth(ui.input(|input| input.time), round);
        }
        let is_moving = view.running_round().is_some_and(|round| round.stage != Stage::Paused);
        ui.ctx().request_repaint_after(if is_moving { Duration::ZERO } else { CALM_FRAME });
        let needs_next_room = self.needs_next_room(context, &view);
        if !needs_next_room {
            self.next_room_search = None;
        } else if let Some(next) = self.poll_next_room(time, context) {
            return next;
        }
        match self.closed {
            // A projector keeps the last results up while it waits.
            Some(_) if needs_next_room && view.last_result().is_some() => {}
            Some(_) if needs_next_room => return show_next_room_dialog(ui, &self.target),
            // The last results outlive the room.
            Some(Closed::RoomClosed) if self.shows_results => {}
            Some(why) => {
                return NextScreen::Disconnected(JoinPurpose::Room, self.target.clone(), why);
            }
            None => {}
        }
        if !self.has_joined || view.settings.is_none() {
            let lines = [self.target.to_string()];
            let answer =
                dialog(ui, ui.max_rect(), ("Joining", palette::TEXT), &lines, &[((), "Cancel")]);
            return if answer.is_some() || is_escaped(ui) {
                NextScreen::Back
            } else {
                NextScreen::Stay
            };
        }

        self.follow_room(context, &view);
        let has_own_way_out =
            matches!(self.page, RoomPage::Results | RoomPage::Finale | RoomPage::Practice);
        if (self.has_menu || !has_own_way_out) && is_escaped(ui) {
            self.has_menu = !self.has_menu;
        }
        let is_page_usable = !self.has_menu || view.running_round().is_some();
        let mut pressed =
            ui.add_enabled_ui(is_page_usable, |ui| self.show_page(ui, context, &view)).inner;
        if self.closed.is_none() {
            let is_new_host =
                self.hosts_since.is_some_and(|since| view.now - since < NEW_HOST_TOLD);
            let is_room_lost = self.is_room_lost(&view);
            connection::paint_warning(ui, &view, context.device, is_new_host, is_room_lost);
        } else if needs_next_room {
            connection::paint_strip(ui, &view, "The room has closed. Waiting for the next one…");
        }
        if self.has_menu {
            pressed = show_menu(ui, &view);
        } else if self.offers_menu_button(context) && menu_button(ui) {
            self.has_menu = true;
        }
        pressed.map_or(NextScreen::Stay, |pressed| self.obey(context, pressed, &view))
    }

    fn take_call_to_front(&mut self) -> bool {
        if std::mem::take(&mut self.has_unseen_closure) {
            return true;
        }
        if std::mem::take(&mut self.was_shown) {
            return false;
        }
        let Some(number) = self.link.view().running_round().map(|round| round.number) else {
            return false;
        };
        self.round_seen != Some(number)
    }

    fn close(&mut self, context: &mut GameContext) {
        if self.closed.is_none() {
            for news in self.link.leave() {
                self.hear(context, &news);
            }
        }
        self.tend(context);
    }
}
