use super::*;

fn two_levels() -> Board {
    Board::new(Setup::solo([level(&["", "", "..r"]), level(&[])].into(), 1))
}

/// Leaves the ball on its way to the last brick.
fn all_but_clear(board: &mut Board) {
    board.hit(spot(2, 2));
    board.world.balls.clear();
    board.throw(spot(0, 0).rect().centre() + vec2(0.0, 90.0), vec2(0.0, -350.0));
}

#[test]
fn the_last_brick_is_slowed_and_its_tally_stays_until_a_launch() {
    let mut board = two_levels();
    all_but_clear(&mut board);
    board.run(Ticks::millis(300));
    assert!(board.world.is_slowed() && board.world.bricks_left == 1);
    assert!(board.run(Ticks::millis(500)).contains(&Cue::LevelCleared));
    board.apply(Input::Launch);
    board.run(Ticks::seconds(30));
    assert_eq!((board.world.level, board.world.tally().unwrap().stars().count()), (0, 3));

    let resume = Some(Box::new(board.world.checkpoint()));
    assert_eq!(Board::new(Setup { resume, ..board.setup.clone() }).world.level, 1);
    board.apply(Input::Launch);
    assert_eq!((board.world.level, board.world.tally()), (1, None));
}

#[test]
fn a_lost_life_and_a_slow_game_each_cost_their_star() {
    let stars_after = |spoil: fn(&mut Board)| {
        let mut board = two_levels();
        spoil(&mut board);
        all_but_clear(&mut board);
        board.run(Ticks::seconds(1));
        board.world.tally().unwrap().stars().each()
    };
    let lose_the_ball = |board: &mut Board| {
        board.world.balls.clear();
        board.tick();
    };
    assert_eq!(stars_after(lose_the_ball), [true, false, true]);
    assert_eq!(stars_after(|board| _ = board.run(Ticks::seconds(99))), [true; 3], "the ball waits");
    let dawdle =
        |board: &mut Board| board.world.attempt.as_mut().unwrap().time = Ticks::seconds(99);
    assert_eq!(stars_after(dawdle), [true, true, false]);
}

#[test]
fn a_level_resumed_halfway_earns_only_its_first_star() {
    let mut board = two_levels();
    let is_partial = |board: &Board| {
        let resume = Some(Box::new(board.world.checkpoint()));
        Board::new(Setup { resume, ..board.setup.clone() }).world.attempt.unwrap().is_partial
    };
    assert!(!is_partial(&board));
    board.hit(spot(2, 2));
    assert!(is_partial(&board));
}

#[test]
fn a_restart_takes_back_the_levels_gains_and_does_nothing_in_a_match() {
    let mut board = two_levels();
    board.hit(spot(2, 2));
    board.collect(Bonus::Life);
    board.apply(Input::RestartLevel);
    assert_eq!((board.world.score, board.world.lives, board.world.bricks_left), (0, 3, 2));

    let mut board = board_of(RACE_BOARD, level(&["", "", "..r"]));
    board.hit(spot(2, 2));
    board.apply(Input::RestartLevel);
    assert_eq!(board.world.bricks_left, 1);
}
