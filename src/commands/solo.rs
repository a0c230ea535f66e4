//! `play` and `replay`.

use std::path::Path;

use board::{BoardCommand, BoardServer, Bot, Input, Order, Pack, Playback, Setup, Skill};
use serde_json::json;
use store::ReplayFile;

use super::Invocation;
use crate::cli::PlayArgs;
use crate::{Fallible, report};

pub fn playable_pack(invocation: &Invocation, wanted: &Path) -> Fallible<Pack> {
    let pack = invocation.profile.find_pack(wanted)?.pack;
    if pack.playable().next().is_none() {
        return Err(format!("{}: no level in it has anything to destroy", wanted.display()).into());
    }
    Ok(pack)
}

/// The pack's name, and the game that `args` ask for.
pub fn setup(invocation: &Invocation, args: &PlayArgs) -> Fallible<(board::Title, Setup)> {
    let Pack { name, levels } = playable_pack(invocation, &args.pack)?;
    if !levels.iter().skip(usize::from(args.level) - 1).any(board::Level::is_playable) {
        return Err(format!(
            "{} has {} levels, and none to play from level {} on",
            args.pack.display(),
            levels.len(),
            args.level
        )
        .into());
    }
    let setup = Setup::solo(levels.into(), args.seed.unwrap_or_else(node::random_seed));
    Ok((name, Setup { first_level: args.level - 1, difficulty: args.difficulty, ..setup }))
}

/// As fast as it can. With no bot, the ball is served and the paddle stands still.
pub fn play(invocation: &Invocation, args: &PlayArgs) -> Fallible {
    let (pack, setup) = setup(invocation, args)?;
    let seed = setup.seed;
    let mut server = BoardServer::new(setup, args.bot.then(|| Bot::new(Skill::Expert, seed)));
    server.handle(BoardCommand::Order(Order::Continue));
    while server.is_running() {
        if !args.bot && !server.board().world().has_flying_ball() {
            server.handle(BoardCommand::Input(Input::Launch));
        }
        server.tick();
        server.take_cues().for_each(drop);
    }
    let replay = server.take_ended_game().and_then(|game| game.replay);
    let stored = replay.map(|replay| invocation.profile.store_replay(&replay, &pack, "Bot"));
    let path = stored.and_then(|stored| {
        stored.inspect_err(|error| report::warn(format!("the replay was not stored: {error}"))).ok()
    });
    let (outcome, path) =
        (board::Outcome::of(server.board().world()), path.map(|path| path.display().to_string()));
    invocation.reporter.game_ended(
        &outcome,
        json!({"seed": seed, "replay": path}),
        &format!("Level {}: ", u32::from(outcome.level) + 1),
    );
    if !invocation.reporter.is_json
        && let Some(path) = path
    {
        report::warn(format!("the replay is {path}"));
    }
    Ok(())
}

pub fn verify(invocation: &Invocation, file: &Path) -> Fallible {
    let replay = ReplayFile::read(file)?.replay()?;
    let (claimed, real) = (replay.outcome, Playback::verify(replay));
    invocation.reporter.game_ended(
        &real,
        json!({"verified": real == claimed}),
        if real == claimed { "Verified: " } else { "In fact: " },
    );
    if real != claimed {
        return Err(format!(
            "{}: its inputs do not lead to the result that it claims ({} points)",
            file.display(),
            claimed.score
        )
        .into());
    }
    Ok(())
}
