use std::time::Duration;

use board::formats::{BUILT_IN, BuiltIn};
use board::*;

fn campaign(seed: u64) -> Setup {
    Setup::solo(BuiltIn::CAMPAIGN.pack().levels.into(), seed)
}

fn play_out(mut server: BoardServer) -> Replay {
    while server.is_running() {
        server.tick();
        server.take_cues().for_each(drop);
    }
    server.take_ended_game().unwrap().replay.unwrap()
}

#[test]
fn the_bot_clears_every_built_in_level_on_every_difficulty() {
    assert_eq!(BuiltIn::CAMPAIGN.pack().levels.len(), 45);
    for (level, difficulty) in BUILT_IN
        .iter()
        .flat_map(|pack| pack.pack().levels)
        .flat_map(|level| Difficulty::ALL.map(|difficulty| (level.clone(), difficulty)))
    {
        let name = level.name.clone();
        let setup = Setup { difficulty, ..Setup::solo([level].into(), 1) };
        // It may try again, as a player would.
        let tries = (0..3).map(|seed| {
            play_out(BoardServer::new(setup.clone(), Some(Bot::new(Skill::Expert, seed)))).outcome
        });
        let win = tries
            .into_iter()
            .find(|outcome| outcome.won)
            .unwrap_or_else(|| panic!("{name} on {difficulty:?}"));
        assert!(
            win.ticks.since_start() < Duration::from_secs(200),
            "{name} on {difficulty:?}: {win:?}"
        );
    }
}

#[test]
fn each_world_has_its_scenery_and_moving_bricks_and_ends_with_a_guardian() {
    let levels = BuiltIn::CAMPAIGN.pack().levels;
    for (world, scenery) in levels.chunks(9).zip(Scenery::ALL) {
        let (guardian, others) = world.split_last().unwrap();
        assert!(
            world.iter().all(|level| level.scenery == Some(scenery) && level.mistakes().is_empty())
        );
        assert!(guardian.is_guardian() && guardian.phases.len() > 1 && guardian.groups.len() > 1);
        assert!(
            !others.iter().any(Level::is_guardian)
                && others.iter().any(|level| !level.groups.is_empty())
        );
    }
}

#[test]
fn in_the_campaign_something_happens_every_second_or_two() {
    for level in BuiltIn::CAMPAIGN.pack().levels {
        let lull = BotTrial::lull_of(&level);
        assert!(lull < 1.6, "{}: every {lull} s", level.name);
    }
}

#[test]
fn the_state_table() {
    use Order::*;
    let mut server = BoardServer::new(campaign(1), Option::None);
    let mut after = |order| {
        server.handle(BoardCommand::Order(order));
        server.state()
    };
    assert_eq!(
        [Pause, Continue, Win, Pause, Pause, Pause, Continue].map(&mut after),
        [
            BoardState::Init,
            BoardState::Playing,
            BoardState::Playing,
            BoardState::Paused,
            BoardState::Playing,
            BoardState::Paused,
            BoardState::Playing
        ]
    );
    for state in [
        BoardState::Init,
        BoardState::Playing,
        BoardState::Paused,
        BoardState::Winner,
        BoardState::Loser,
        BoardState::End,
    ] {
        assert_eq!(
            [Exit, None, Next, Life].map(|order| state.after(order)),
            [BoardState::End, state, state, state]
        );
    }
    for (order, state) in [(Win, BoardState::Winner), (Lose, BoardState::Loser)] {
        assert_eq!(BoardState::Playing.after(order), state);
        assert_eq!(
            [Continue, Pause].map(|order| state.after(order)),
            [BoardState::Init, BoardState::End]
        );
    }
}

#[test]
fn in_a_match_the_player_cannot_pause() {
    let mut server =
        BoardServer::new(Setup { rules: board::tuning::RACE_BOARD, ..campaign(1) }, None);
    assert!(!server.is_running());
    server.handle(BoardCommand::Hold(false));
    server.handle(BoardCommand::Order(Order::Pause));
    assert!(server.is_running());
}

#[test]
fn the_paddle_does_not_jump_after_a_pause() {
    let mut server = BoardServer::new(campaign(1), None);
    server.handle(BoardCommand::Order(Order::Continue));
    server.handle(BoardCommand::Input(Input::Steer(Steer::to(500.0))));
    server.handle(BoardCommand::Order(Order::Pause));
    server.handle(BoardCommand::Input(Input::Steer(Steer::to(50.0))));
    server.handle(BoardCommand::Order(Order::Pause));
    for _ in 0..50 {
        server.tick();
    }
    assert_eq!(server.board().world().paddle.slide.x, tuning::WIDTH / 2.0);
}

#[test]
fn a_game_is_the_same_at_any_frame_rate_and_its_replay_agrees() {
    let replays = [7, 30, 144, 1000].map(|rate| {
        let mut server = BoardServer::new(campaign(3), Some(Bot::new(Skill::Novice, 3)));
        let mut frames = (0..).map(|frame| Duration::from_secs(frame) / rate);
        while server.advance(frames.next().unwrap()).is_some() {}
        server.take_ended_game().unwrap().replay.unwrap()
    });
    assert!(replays.iter().all(|replay| *replay == replays[0]));
    assert!(replays[0].setup.levels.len() < 40);
    assert_eq!(Playback::verify(replays[0].clone()), replays[0].outcome);
}

/// If this fails after a change of the rules, raise `RULES_VERSION` and record the new figure.
/// CI runs it unoptimised too.
#[test]
fn the_checksum_is_the_same_in_every_build() {
    let released = "012345g+lsmbwp<j*}&?-f>dc~{W!".chars().filter_map(Bonus::from_symbol);
    let setup = Setup { first_level: 41, mystery_pool: released.collect(), ..campaign(1) };
    let outcome = play_out(BoardServer::new(setup, Some(Bot::new(Skill::Expert, 1)))).outcome;
    assert_eq!((RULES_VERSION, outcome.checksum), (1, 1713080744), "{outcome:?}");
}

#[test]
fn a_replay_seeks_both_ways_and_exposes_a_false_score() {
    let mut replay = play_out(BoardServer::new(campaign(5), Some(Bot::new(Skill::Regular, 5))));
    let mut playback = Playback::new(replay.clone());
    let mut checksum_at = |tick| {
        playback.seek(Tick(tick), drop);
        playback.board().world().checksum()
    };
    let stops = [1000, 14_400, 40_000, 3000];
    assert!(replay.outcome.ticks > Tick(40_000));
    let [first, again] = [(); 2].map(|()| stops.map(&mut checksum_at));
    assert!(first == again && first[0] != first[3]);
    assert_eq!(checksum_at(u32::MAX), replay.outcome.checksum);
    replay.outcome.score += 100;
    assert_ne!(Playback::verify(replay.clone()), replay.outcome);
}

#[test]
fn a_checkpoint_resumes_with_every_brick_as_it_was() {
    let setup = Setup { first_level: 9, ..campaign(1) };
    let mut server = BoardServer::new(setup.clone(), Some(Bot::new(Skill::Expert, 1)));
    for _ in 0..3000 {
        server.tick();
    }
    let checkpoint = server.board().world().checkpoint();
    assert!(checkpoint.cleared > 0);
    let resumed = Board::new(Setup { resume: Some(Box::new(checkpoint.clone())), ..setup });
    assert_eq!(resumed.world().checkpoint(), checkpoint);
}

#[test]
fn a_game_too_long_for_a_replay_still_ends_with_its_outcome() {
    let levels = board::formats::BuiltIn::PARTY.pack().levels;
    let mut server = BoardServer::new(Setup::solo(levels.into(), 1), None);
    server.handle(BoardCommand::Order(Order::Continue));
    // The ball waits on the paddle for all that time.
    for _ in 0..=Replay::LONGEST.0 {
        server.tick();
    }
    while server.is_running() {
        server.handle(BoardCommand::Input(board::Input::Launch));
        server.tick();
    }
    let game = server.take_ended_game().unwrap();
    assert!(game.replay.is_none() && game.outcome.score > 0, "{:?}", game.outcome);
}
