//! Tells a player what has just happened on their board, and why.

use arcade::{DeedKind, RoundView, TeamGoal};
use board::{BonusKind, Cue, Fate, Loss, Tick, Ticks, World};
use view::{palette, words};

use crate::board_labels::BoardNotice;

/// How long a notice stays. None gives way to one that would stay less long.
const BRIEF: Ticks = Ticks::millis(1800);
const USUAL: Ticks = Ticks::seconds(3);
const LONG: Ticks = Ticks::seconds(7);

#[derive(Default)]
pub(super) struct Notices {
    shown: Option<(BoardNotice, Tick, Ticks)>,
}

impl Notices {
    /// Takes one frame's cues, and returns the notice to show.
    pub fn follow(
        &mut self,
        cues: &[Cue],
        round: &RoundView,
        world: &World,
    ) -> Option<BoardNotice> {
        self.shown.take_if(|(_, since, span)| world.tick - *since >= *span);
        for (notice, span) in cues.iter().filter_map(|&cue| describe(cue, round, world)) {
            if self.shown.as_ref().is_none_or(|(.., held)| span >= *held) {
                self.shown = Some((notice, world.tick, span));
            }
        }
        self.shown.as_ref().map(|(notice, ..)| notice.clone())
    }
}

fn describe(cue: Cue, round: &RoundView, world: &World) -> Option<(BoardNotice, Ticks)> {
    let name = |number: u8| round.board(number).map_or("A latecomer", |view| view.name.as_str());
    let (text, colour, span) = match cue {
        Cue::LifeLost(loss) if world.lives > 0 => {
            let left = if world.lives == 1 {
                "Last life!".into()
            } else {
                format!("{} lives left.", world.lives)
            };
            (format!("{}. {left}", cause(loss, round, world)), palette::DANGER, USUAL)
        }
        Cue::BecameGhost(fate) => (ghost_story(fate, round, world), palette::TEXT, LONG),
        Cue::DropArrived { from, bonus } if bonus.rule().kind == BonusKind::Bad => {
            (format!("{} sent a prank. Dodge it!", name(from)), palette::VIOLET, BRIEF)
        }
        Cue::DropArrived { from, .. } => {
            (format!("{} sent a gift. Catch it!", name(from)), palette::GOOD, BRIEF)
        }
        Cue::TokenArrived => ("Hit the token, or break bricks!".into(), palette::FLAME, BRIEF),
        Cue::StageBegan(_) if world.guardian.is_some() => {
            ("A guardian! Dodge its bolts".into(), palette::GOLD, USUAL)
        }
        Cue::StageBegan(stage) => (
            format!("Stage {} of {}: a faster ball!", stage.saturating_add(1), TeamGoal::STAGES),
            palette::GOOD,
            USUAL,
        ),
        Cue::Netted(_) => ("The net saved your ball".into(), palette::ACCENT, BRIEF),
        Cue::Dropped(tag) if round.mine != Some(tag.number.into()) => {
            (format!("You dropped {}'s ball", name(tag.number)), palette::DANGER, BRIEF)
        }
        _ => return None,
    };
    Some((BoardNotice { text, colour }, span))
}

fn cause(loss: Loss, round: &RoundView, world: &World) -> String {
    let rival = world
        .last_harmed_by
        .filter(|&number| round.mine != Some(number.into()))
        .and_then(|number| round.board(number));
    match (loss, rival) {
        (Loss::Ball, _) => "The ball fell".into(),
        (Loss::Crushed, Some(rival)) => {
            format!("{}'s rows pushed your bricks past the line", rival.name)
        }
        (Loss::Crushed, None) => "Your bricks were pushed past the line".into(),
        (Loss::Token, _) => "The token blew up on you".into(),
        (Loss::MissedFuse, _) => "A token blew up while you were away".into(),
        (Loss::Restart, _) => "Coming back in mid-round cost a life".into(),
    }
}

fn ghost_story(fate: Fate, round: &RoundView, world: &World) -> String {
    let mine = round.mine.map(|seat| &round.boards[seat]);
    let ending = match (mine, fate, world.last_loss) {
        (None, ..) => "You are in from the next round.".into(),
        (Some(mine), Fate::Finished, _) if mine.team.is_none() => {
            let before = round.boards.iter().filter(|other| {
                other.identity != mine.identity && other.board.progress.is_decided()
            });
            format!("Finished {}!", words::ordinal(before.count() as u8 + 1))
        }
        (_, Fate::Finished, _) => "Finished!".into(),
        (_, Fate::Out, Some(loss)) => format!("{}, and you are out.", cause(loss, round, world)),
        (_, Fate::Out, None) => "Your own game is over.".into(),
    };
    let deeds = if round.mode.rules().ghost_deed() == DeedKind::Gift { "gifts" } else { "pranks" };
    format!("{ending} Play on as a ghost: your bricks send {deeds}.")
}
