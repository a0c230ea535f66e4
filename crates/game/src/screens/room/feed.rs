//! What is happening in the room, a line at a time: knock-outs, close calls, saves, chat and reactions.

use std::collections::VecDeque;
use std::time::Duration;

use arcade::{Act, ActView, BoardView, Progress, RoomView, RoundView};
use egui::{Align2, Color32, Painter, Rect, vec2};
use view::{fitted_text, palette};
use wire::Instant;

const MOST_LINES: usize = 12;
const SHOWN_FOR: Duration = Duration::from_secs(10);
/// Of the small things that happen to others, one is told in this long.
const GOSSIP_INTERVAL: Duration = Duration::from_millis(1200);

#[derive(Default)]
pub(super) struct Feed {
    /// Newest first.
    lines: VecDeque<(Instant, String, Color32)>,
    gossip_at: Instant,
    /// The last of each that has been seen. None before the first look.
    last_chat: Option<Option<u32>>,
    last_reaction: u64,
    round: u32,
    last_act: u64,
    /// Of each seat.
    is_decided: Vec<bool>,
}

/// What a frame has brought, for whoever makes the sounds.
#[derive(Default)]
pub(super) struct Happenings {
    pub acts: Vec<Act>,
    pub has_knockout: bool,
}

impl Feed {
    pub fn follow(&mut self, view: &RoomView) -> Happenings {
        self.lines.retain(|(at, ..)| view.now - *at < SHOWN_FOR);
        self.follow_people(view);
        let Some(round) = view.running_round() else { return Happenings::default() };
        if std::mem::replace(&mut self.round, round.number) != round.number {
            self.last_act = 0;
            self.is_decided =
                round.boards.iter().map(|view| view.board.progress.is_decided()).collect();
        }
        let mut happenings = Happenings::default();
        for seen in round.acts.iter().rev() {
            if seen.serial > self.last_act {
                self.tell_act(view.now, round, seen);
                happenings.acts.push(seen.act);
            }
        }
        self.last_act = round.acts.first().map_or(0, |seen| seen.serial);
        self.is_decided.resize(round.boards.len(), false);
        for (seat, player) in round.boards.iter().enumerate() {
            if player.board.progress.is_decided()
                && !std::mem::replace(&mut self.is_decided[seat], true)
            {
                self.add(view.now, fate(round, player), palette::TEXT);
                happenings.has_knockout |= player.board.progress.is_out();
            }
        }
        happenings
    }

    fn follow_people(&mut self, view: &RoomView) {
        let newest = view.chat.last().map(|line| line.number);
        let told = self.last_chat.replace(newest).unwrap_or(newest);
        for line in view.chat.iter().filter(|line| Some(line.number) > told) {
            self.add(
                view.now,
                format!("{}: {}", line.from, line.text),
                palette::player(line.colour),
            );
        }
        let told = std::mem::replace(
            &mut self.last_reaction,
            view.reactions.first().map_or(0, |seen| seen.serial),
        );
        for seen in view.reactions.iter().rev().filter(|seen| seen.serial > told) {
            if let Some(player) = view.player(seen.by) {
                self.add(
                    seen.at,
                    format!("{} {}", seen.what.emoji(), player.name),
                    palette::player(player.colour),
                );
            }
        }
    }

    fn tell_act(&mut self, now: Instant, round: &RoundView, seen: &ActView) {
        let name = &round.boards[seen.by].name;
        let ball = |owner: u8| match round.board(owner) {
            Some(view) if usize::from(owner) != seen.by => format!("{}'s ball", view.name),
            _ => "a ball".into(),
        };
        let (text, colour, other) = match seen.act {
            Act::Sent { .. } => return,
            Act::Saved { owner } => {
                (format!("{name} saved {}", ball(owner)), palette::GOOD, Some(owner))
            }
            Act::Dropped { owner } => {
                (format!("{name} dropped {}", ball(owner)), palette::DANGER, Some(owner))
            }
            Act::Burned => (format!("Boom! {name} loses a life"), palette::FLAME, None),
            Act::NarrowReturn => (format!("Close call for {name}!"), palette::GOLD, None),
            Act::NarrowPass { .. } => (format!("{name} passed just in time!"), palette::GOLD, None),
        };
        let is_mine =
            round.mine.is_some_and(|mine| mine == seen.by || Some(mine) == other.map(usize::from));
        if is_mine || seen.act == Act::Burned {
            self.add(now, text, colour);
        } else if now - self.gossip_at >= GOSSIP_INTERVAL {
            self.gossip_at = now;
            self.add(now, text, colour);
        }
    }

    fn add(&mut self, at: Instant, text: String, colour: Color32) {
        self.lines.truncate(MOST_LINES - 1);
        self.lines.push_front((at, text, colour));
    }

    /// As many lines as fit, the newest at the foot.
    pub fn paint(&self, painter: &Painter, rect: Rect, size: f32) {
        let step = size * 1.35;
        for (row, (_, text, colour)) in
            self.lines.iter().take((rect.height() / step) as usize).enumerate()
        {
            let (at, colour) = (
                rect.left_bottom() - vec2(0.0, step * row as f32),
                colour.gamma_multiply(1.0 - 0.07 * row as f32),
            );
            fitted_text(painter, at, Align2::LEFT_BOTTOM, text, (size, rect.width()), colour);
        }
    }
}

fn fate(round: &RoundView, player: &BoardView) -> String {
    let Progress::Out { by, .. } = player.board.progress else {
        return format!("{} has finished!", player.name);
    };
    match round.board(by) {
        Some(rival) if rival.identity != player.identity => {
            format!("{} knocked out {}", rival.name, player.name)
        }
        _ => format!("{} is out", player.name),
    }
}
