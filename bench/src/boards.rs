//! What can be measured inside one process.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use arcade::{Mode, RoomSettings, StartRule};
use board::formats::BuiltIn;
use board::{Board, Bot, BotTrial, Setup, Skill, TICK};
use dashboard::{Dashboard, DashboardData};
use egui::{Context, RawInput, Rect, Ui};
use netsim::NodeId;
use trials::{HOST, Party, ms};

use crate::table::{figure, figures, millis, percentile};
use crate::{HEAP, heap_in_use};

pub fn run() {
    figures("The board, the picker and the dashboard");
    let (ticks, allocations, speed) = play_campaign();
    figure("A bot plays the campaign, on one core", format!("{speed:.0} times real time"), "5,000");
    figure(
        &format!("Allocations in its {} thousand ticks", ticks / 1000),
        allocations.to_string(),
        "0",
    );
    figure(
        "The best bot hits a brick or catches a bonus",
        pace_of_campaign(),
        "every second or two",
    );
    figure("The picker opens", open_picker(), "100 ms, 30 MB");
    let [early, late] = heap_over_an_hour();
    figure(
        "Heap of a room of 16 and its dashboard, in virtual time",
        format!("{:.1} MB after 20 minutes, {:.1} MB after 60", early / 1e6, late / 1e6),
        "flat",
    );
}

fn pace_of_campaign() -> String {
    let lulls = Vec::from_iter(BuiltIn::CAMPAIGN.pack().levels.iter().map(BotTrial::lull_of));
    format!(
        "every {:.1} s on the median level, {:.1} s on the slowest",
        percentile(&lulls, 50),
        percentile(&lulls, 100)
    )
}

fn play_campaign() -> (u32, usize, f64) {
    let (mut board, mut bot) = (
        Board::new(Setup::solo(BuiltIn::CAMPAIGN.pack().levels.into(), 1)),
        Bot::new(Skill::Expert, 1),
    );
    let (before, began) = (HEAP.stats(), Instant::now());
    while board.world().won.is_none() {
        if let Some(input) = bot.play(board.world()) {
            board.apply(input);
        }
        board.tick();
        board.take_cues().for_each(drop);
    }
    let (elapsed, after, ticks) = (began.elapsed(), HEAP.stats(), board.world().tick.0);
    (
        ticks,
        after.allocations + after.reallocations - before.allocations - before.reallocations,
        (TICK * ticks).div_duration_f64(elapsed),
    )
}

fn draw(context: &Context, content: impl FnMut(&mut Ui)) {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Default::default(), egui::vec2(1280.0, 720.0))),
        ..RawInput::default()
    };
    let mut output = context.run_ui(input, content);
    output.textures_delta.clear();
    context.tessellate(output.shapes, 1.0);
}

fn window() -> Context {
    let context = Context::default();
    view::theme::install(&context);
    draw(&context, |ui| _ = ui.label("The menu was here"));
    context
}

/// From the click to the first picture, with every installed set read from disk.
fn open_picker() -> String {
    let (context, folder) = (window(), tempfile::tempdir().unwrap());
    let (heap, began) = (heap_in_use(), Instant::now());
    let packs: Vec<_> = store::Profile::at(folder.path())
        .shelf()
        .0
        .into_iter()
        .map(|shelved| shelved.pack)
        .collect();
    let levels: usize = packs.iter().map(|pack| pack.levels.len()).sum();
    let mut picker = view::Picker::new(packs);
    draw(&context, |ui| _ = picker.show(ui, view::Appearance::default()));
    format!(
        "{:.0} ms and {:.1} MB more heap, on {levels} levels",
        millis(began.elapsed()),
        (heap_in_use() - heap) / 1e6
    )
}

/// Short rounds follow each other, and a station stalls long enough for a repair every 10 s.
fn heap_over_an_hour() -> [f64; 2] {
    let settings = RoomSettings {
        playlist: vec![Mode::Versus],
        start: StartRule::At(16),
        time_limit: Some(ms(3000)),
        ..RoomSettings::new("", 1)
    };
    let (mut party, context, mut dashboard) =
        (Party::open(settings, BuiltIn::PARTY.pack().into()), window(), Dashboard::default());
    party.net.timer_grain = ms(20);
    for number in 1..=16 {
        party.join_bot(number, Skill::Regular);
    }
    let frames = Rc::new(RefCell::new(ring::health::FrameLog::default()));
    let recorder = frames.clone();
    party.net.set_filter(move |now, datagram| {
        if datagram.from == Party::addr(0) {
            recorder.borrow_mut().record(
                wire::Instant::START + now,
                true,
                datagram.to,
                &datagram.bytes,
            );
        }
        true
    });
    [1200, 2400].map(|seconds| {
        for second in 0..seconds {
            if second % 10 == 0 {
                party.net.stall(NodeId(1 + second / 10 % 16), ms(800));
            }
            party.net.run_for(ms(1000));
            for id in party.net.ids() {
                party.net.node_mut(id).news = Vec::new();
            }
            let survey = party.net.node(HOST).peer.ring().survey(party.now());
            let readings = DashboardData {
                survey: &survey,
                view: &party.view(HOST),
                frames: &|| frames.borrow().frames(),
            };
            draw(&context, |ui| dashboard.show(ui, &readings, |_, _| {}));
        }
        heap_in_use()
    })
}
