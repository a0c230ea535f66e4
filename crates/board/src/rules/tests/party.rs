//! Ghosts, help and the token.

use super::modes::lose_ball;
use super::*;

fn break_bricks(board: &mut Board, count: u8) -> Vec<Cue> {
    for column in 0..usize::from(count) {
        board.break_brick(spot(column, 2), true);
    }
    board.run(Ticks(1))
}

fn wall(rules: BoardRules) -> Board {
    board_of(BoardRules { auto_serve: None, ..rules }, level(&["", "", "rrrrrrrrrrrrrr"]))
}

#[test]
fn a_net_keeps_the_ball_up_only_at_the_start() {
    let mut board = wall(VERSUS_BOARD);
    let miss = |board: &mut Board| {
        board.throw(vec2(20.0, 500.0), vec2(0.0, 350.0));
        let cues = board.run(Ticks::millis(200));
        board.world.balls.truncate(1);
        cues
    };
    assert!(matches!(miss(&mut board)[..], [Cue::Netted(_)]));
    board.run(VERSUS_BOARD.safe_start);
    assert!(matches!(miss(&mut board)[..], [Cue::BallLost(_)]));
}

#[test]
fn who_is_out_plays_on_with_nothing_to_lose_or_score_and_earns_deeds() {
    let mut board = wall(VERSUS_BOARD);
    board.apply(Input::Attack { from: 1, rows: 2 });
    for _ in 0..5 {
        lose_ball(&mut board);
    }
    board.apply(Input::Attack { from: 1, rows: 2 });
    assert_eq!(
        (board.world.fate(), board.world.won, board.world.lives),
        (Some(Fate::Out), None, 0)
    );
    assert!(board.world.incoming.is_empty() && board.world.balls.len() == 1);

    let cues = break_bricks(&mut board, 13);
    assert_eq!(cues.iter().filter(|&&cue| cue == Cue::GhostCharged).count(), 2);
    assert!(board.world.score == 0 && !cues.iter().any(|cue| matches!(cue, Cue::Attack { .. })));
}

#[test]
fn who_finishes_a_race_has_won_and_gets_more_bricks() {
    let mut board = board_of(RACE_BOARD, level(&[]));
    board.break_brick(spot(0, 0), true);
    assert!(board.run(Ticks(1)).contains(&Cue::BecameGhost(Fate::Finished)));
    assert!(Outcome::of(&board.world).won && board.world.bricks_left == 1);
}

#[test]
fn a_crowd_of_ghosts_drops_no_more_than_one() {
    let mut board = wall(VERSUS_BOARD);
    for from in 0..30 {
        board.apply(Input::Drop { from, bonus: Bonus::Narrower });
    }
    let caught =
        board.run(Ticks::seconds(2)).into_iter().filter(|cue| matches!(cue, Cue::Caught(_)));
    assert_eq!(caught.count(), 1);
}

#[test]
fn help_comes_with_the_second_miss_and_goes_with_returns() {
    let mut board = wall(BoardRules { speed_by_clock: None, ..RACE_BOARD });
    let (width, speed) = (board.world.paddle.width, board.cruising_speed());
    let mut after_a_miss = || {
        lose_ball(&mut board);
        board.run(Ticks::seconds(1));
        (board.world.paddle.width > width, board.cruising_speed() < speed)
    };
    assert_eq!([after_a_miss(), after_a_miss()], [(false, false), (true, true)]);
    for _ in 0..5 {
        board.drop_on_paddle(0.0);
    }
    board.run(Ticks::seconds(1));
    assert_eq!((board.world.paddle.width, board.cruising_speed()), (width, speed));
}

#[test]
fn a_token_leaves_by_the_ball_the_paddle_or_a_full_bank_and_else_takes_a_life() {
    let rules = TOKEN_BOARD.token.unwrap();
    let holding = || {
        let mut board = wall(TOKEN_BOARD);
        board.apply(Input::Token { from: 2 });
        board.run(rules.least_stay);
        board
    };
    let place = |board: &Board| board.world.party.token.unwrap().position;

    let mut board = holding();
    board.throw(place(&board), vec2(0.0, -350.0));
    assert!(board.run(Ticks(1)).contains(&Cue::TokenPassed));

    let mut board = holding();
    assert!(break_bricks(&mut board, rules.bricks_per_pass).contains(&Cue::TokenPassed));
    board.apply(Input::FuseOut);
    assert_eq!((board.world.lives, board.world.party.bank), (3, 0));

    let mut board = holding();
    while board.world.party.token.is_some() && board.world.tick < Tick(0) + Ticks::seconds(4) {
        board.apply(Input::Steer(Steer::to(place(&board).x)));
        board.tick();
    }
    assert!(board.run(Ticks(0)).contains(&Cue::TokenPassed));

    let mut board = holding();
    board.apply(Input::FuseOut);
    assert_eq!(
        (board.world.lives, board.world.last_loss, board.world.last_harmed_by),
        (2, Some(Loss::Token), Some(2))
    );
}

#[test]
fn without_help_a_beginner_misses_about_half_of_its_balls() {
    let rules = BoardRules { help: None, safe_start: Ticks(0), repeats_levels: true, ..RACE_BOARD };
    let setup = Setup { rules, ..Setup::solo(formats::BuiltIn::PARTY.pack().levels.into(), 1) };
    let mut server = BoardServer::new(setup, Some(Bot::new(Skill::Beginner, 1)));
    server.handle(BoardCommand::Hold(false));
    let (mut missed, mut returned) = (0.0, 0.0);
    while missed + returned < 500.0 {
        server.tick();
        for cue in server.take_cues() {
            missed += f32::from(matches!(cue, Cue::BallLost(_)));
            returned += f32::from(matches!(cue, Cue::Returned { .. }));
        }
    }
    assert!((0.43..0.57).contains(&(missed / (missed + returned))), "{missed} and {returned}");
}
