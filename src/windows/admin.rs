//! The commands whose window is egui's.

use std::cell::RefCell;
use std::io::Read;
use std::path::PathBuf;
use std::rc::Rc;

use admin_gui::editor::Editor;
use admin_gui::{App, HostApp, JoinCause, Launch, ResumeQuestion, Services, WatchApp};
use arcade::{GuestPart, HostCommand, PeerCommand};
use desktop::sleep_inhibitor::{InhibitScope, SleepInhibitor};
use node::{HostPlan, HostedRoom, Listen, StationHandle};
use ring::Token;
use wire::{RoomCode, Salt};

use super::frames::FrameMeter;
use super::launcher::Launcher;
use crate::cli::{HostArgs, RoomArgs, wrong_call};
use crate::commands::{host, solo};
use crate::invocation::Invocation;
use crate::joining::GuestPlan;
use crate::once_a_second::OncePerSecond;
use crate::{Fallible, interrupt, report};

fn services(invocation: &Invocation, launcher: &Launcher) -> Services {
    let (starter, watcher, reporter, mut once_a_second) =
        (launcher.clone(), launcher.clone(), invocation.reporter, OncePerSecond::new());
    let report_health = move |station: &StationHandle| {
        let survey = station.survey();
        if once_a_second.is_due() {
            reporter.health(&survey, false);
        }
    };
    let sleep_inhibitor = RefCell::new(SleepInhibitor::new(InhibitScope::SystemAndDisplay));
    Services {
        profile: invocation.profile.clone(),
        file_dialog: desktop::file_dialog::system_file_dialog,
        launch: Rc::new(move |launch| {
            let secret = match &launch {
                Launch::Player { pass: Some(pass), .. } => pass.0.to_vec(),
                _ => Vec::new(),
            };
            starter.launch(arguments(launch), &secret);
        }),
        take_notice: Rc::new(move || watcher.take_failure().or_else(node::take_notice)),
        report: Rc::new(move |news| reporter.news(news)),
        report_opening: Rc::new(move |room| reporter.room_listening(room)),
        report_health: Rc::new(RefCell::new(report_health)),
        set_sleep_inhibited: Rc::new(move |is_active| {
            sleep_inhibitor.borrow_mut().set_active(is_active)
        }),
    }
}

fn arguments(launch: Launch) -> Vec<std::ffi::OsString> {
    let visit = |command: &[&str], room: Listen, code: Option<RoomCode>| {
        let mut args: Vec<String> = command
            .iter()
            .map(ToString::to_string)
            .chain([room.local_addr().to_string()])
            .collect();
        args.extend(code.into_iter().flat_map(|code| ["--code".into(), code.as_str().into()]));
        if let Listen::At(addr) = room.with_port(0) {
            args.extend(["--listen".into(), addr.to_string()]);
        }
        args.into_iter().map(Into::into).collect()
    };
    match launch {
        Launch::Player { room, code, pass: None } => visit(&["join"], room, code),
        Launch::Player { room, code, pass: Some(_) } => visit(&["join", "--with-pass"], room, code),
        Launch::Projector { room, code } => visit(&["watch", "--boards"], room, code),
        Launch::Level(path) => vec!["play".into(), "--for-editor".into(), path.into()],
    }
}

fn show(invocation: &Invocation, kind: &'static str, app: &mut dyn App) -> Fallible {
    show_then(invocation, kind, app, || ())
}

fn show_then(
    invocation: &Invocation,
    kind: &'static str,
    app: &mut dyn App,
    once_drawn: impl FnOnce(),
) -> Fallible {
    let (mut meter, mut once_drawn) = (FrameMeter::new(invocation.reporter), Some(once_drawn));
    let shown = admin_gui::run(kind, &invocation.profile, app, &mut |work| {
        if let Some(work) = work {
            meter.record(work);
            if let Some(action) = once_drawn.take() {
                action();
            }
        }
        interrupt::is_requested()
    });
    shown.map_err(|error| {
        format!(
            "cannot open a window ({error}). It needs a display and OpenGL (on Debian: libgl1 \
             libgl1-mesa-dri); or add --headless."
        )
        .into()
    })
}

/// How the host's window begins.
#[derive(Default)]
struct HostOpening {
    room: Option<HostedRoom>,
    /// Why the room that was asked for is not open.
    failure: Option<String>,
    question: Option<ResumeQuestion>,
}

fn run_room(
    invocation: &Invocation,
    launcher: &Launcher,
    plan: HostPlan,
    HostOpening { room, failure, question }: HostOpening,
    once_drawn: impl FnOnce(),
) -> Fallible {
    let closes_by_itself = plan.settings.closes_after_series;
    let mut app = HostApp::new(services(invocation, launcher), plan, room, failure.clone());
    (app.quits_with_room, app.resume_question) = (closes_by_itself, question);
    show_then(invocation, "host", &mut app, once_drawn)?;
    rescue(app.editor_mut())?;
    match (app.has_opened_a_room(), app.into_room(), failure) {
        (_, Some(room), _) => {
            room.order(HostCommand::Close);
            host::attend(invocation, room, None, None)
        }
        (false, None, Some(failure)) => Err(failure.into()),
        _ => Ok(()),
    }
}

pub fn host(invocation: &Invocation, launcher: &Launcher, args: &HostArgs) -> Fallible {
    if args.export.is_some() {
        return Err(wrong_call("--export goes with --headless; the window has buttons for it"));
    }
    let mut plan = host::plan(invocation, args)?;
    let beginning = begin(invocation, args, &mut plan).unwrap_or_else(|error| {
        report::warn(&error);
        HostOpening { failure: Some(error.to_string()), ..HostOpening::default() }
    });
    run_room(invocation, launcher, plan, beginning, || ())
}

fn begin(invocation: &Invocation, args: &HostArgs, plan: &mut HostPlan) -> Fallible<HostOpening> {
    plan.pack = solo::playable_pack(invocation, &args.levels)?.into();
    let mut beginning = HostOpening::default();
    if let Some(admin) = args.inherit {
        let (mut token, mut salt) = (Token([0; 16]), Salt([0; 16]));
        std::io::stdin().read_exact(&mut token.0)?;
        std::io::stdin().read_exact(&mut salt.0)?;
        beginning.room = Some(HostedRoom::inherit(plan, admin, salt, token)?);
    } else if let Some(room) = host::interrupted_rooms(invocation, args).into_iter().next() {
        beginning.question = Some(ResumeQuestion { room, opens_another: !args.form });
    } else if !args.form {
        beginning.room = Some(HostedRoom::open(plan)?);
    }
    Ok(beginning)
}

pub fn demo(invocation: &Invocation, launcher: &Launcher, bots: u8) -> Fallible {
    let mut plan = host::demo_plan(invocation, bots, bots + 1);
    plan.settings = plan.settings.mixed();
    let room = HostedRoom::open(&plan)?;
    let player =
        arguments(Launch::Player { room: room.listen(), code: room.code.clone(), pass: None });
    // The game's window is the one to be in front, so it comes second.
    let beginning = HostOpening { room: Some(room), ..HostOpening::default() };
    let outcome = run_room(invocation, launcher, plan, beginning, || launcher.launch(player, &[]));
    launcher.end_all();
    outcome
}

pub fn watch(invocation: &Invocation, launcher: &Launcher, args: &RoomArgs) -> Fallible {
    let guest = invocation.guest(args, GuestPart::Spectator);
    let join = move |target: &wire::Target, code, cause| {
        // Each attempt of a search would create another capture file.
        let capture = guest.capture.clone().filter(|_| cause == JoinCause::User);
        GuestPlan { code, capture, ..guest.clone() }.watch(target)
    };
    let mut app = WatchApp::new(
        services(invocation, launcher),
        args.host.clone(),
        args.code.clone(),
        Box::new(join),
    );
    show(invocation, "dashboard", &mut app)?;
    let (station, failure) = app.finish();
    if let Some(station) = station {
        station.send(PeerCommand::Leave);
        invocation.reporter.closed(ring::Closed::Left);
    }
    failure.map_or(Ok(()), |failure| Err(failure.into()))
}

pub fn edit(invocation: &Invocation, launcher: &Launcher, wanted: Option<PathBuf>) -> Fallible {
    let open = |path: PathBuf| match invocation.profile.find_pack(&path) {
        Ok(reading) => {
            Ok((reading.pack, Some(path).filter(|path| path.is_file() && !reading.is_lbreakout)))
        }
        Err(_) if !path.exists() => Ok((
            board::Pack {
                name: board::Title::new(&path.file_stem().unwrap_or_default().to_string_lossy()),
                levels: Vec::new(),
            },
            Some(path),
        )),
        Err(error) => Err(error.to_string()),
    };
    let opened = wanted.map(open).transpose();
    let failure = opened.as_ref().err().cloned();
    let mut editor =
        Editor::new(services(invocation, launcher), opened.unwrap_or_default(), failure.clone());
    show(invocation, "editor", &mut editor)?;
    rescue(&mut editor)?;
    failure.map_or(Ok(()), |failure| Err(failure.into()))
}

/// Only a signal gets past the question about unsaved changes.
fn rescue(editor: &mut Editor) -> Fallible {
    if interrupt::is_requested()
        && let Some(path) = editor.rescue()?
    {
        report::warn(format!("the unsaved changes are in {}", path.display()));
    }
    Ok(())
}

pub fn notice(invocation: &Invocation, text: String) -> Fallible {
    struct Notice(String);

    impl App for Notice {
        fn ui(&mut self, ui: &mut egui::Ui) {
            let frame = egui::Frame::new().inner_margin(48);
            egui::CentralPanel::default()
                .frame(frame)
                .show(ui, |ui| ui.heading(format!("Ringout: {}", self.0)));
        }
    }

    show(invocation, "notice", &mut Notice(text))
}
