use super::*;

const TAG: BallTag = BallTag { number: 1, generation: 7 };

pub(super) fn lose_ball(board: &mut Board) -> Order {
    let ball = &mut board.world.balls[0];
    (ball.hold, ball.flight.position) = (None, vec2(20.0, HEIGHT + 10.0));
    board.tick()
}

#[test]
fn solo_runs_through_its_levels_skipping_empty_ones_and_ends_with_its_lives() {
    let mut board = Board::new(Setup::solo([level(&[]), Level::default(), level(&[])].into(), 1));
    assert!(board.run(Ticks::seconds(5)).is_empty());
    board.break_brick(spot(0, 0), true);
    board.run(Ticks::seconds(2));
    board.apply(Input::Launch);
    assert!(board.run(Ticks(1)).contains(&Cue::Order(Order::Next)) && board.world.level == 2);
    board.break_brick(spot(0, 0), true);
    assert_eq!(board.tick(), Order::Win);

    let mut board = solo(&[]);
    assert_eq!([(); 3].map(|()| lose_ball(&mut board)), [Order::Life, Order::Life, Order::Lose]);
}

#[test]
fn in_a_race_a_lost_ball_costs_three_seconds_and_no_life() {
    let mut board = board_of(RACE_BOARD, level(&[]));
    assert_eq!(lose_ball(&mut board), Order::Life);
    board.run(Ticks::millis(2990));
    board.apply(Input::Launch);
    assert!(board.world.balls[0].hold.is_some());
    assert!(board.run(Ticks::millis(20)).contains(&Cue::Launched));
    assert_eq!(board.world.lives, 3);
}

fn versus(rows: &[&str]) -> Board {
    let mut board = board_of(VERSUS_BOARD, level(rows));
    board.world.balls[0].hold.as_mut().unwrap().until = None;
    board
}

#[test]
fn charge_cancels_incoming_rows_before_it_attacks_and_knockouts_strengthen_it() {
    let mut board = versus(&[]);
    board.apply(Input::Attack { from: 3, rows: 1 });
    board.add_charge(&VERSUS_ATTACKS, VERSUS_ATTACKS.full_charge * 2);
    board.apply(Input::Knockouts(2));
    board.add_charge(&VERSUS_ATTACKS, VERSUS_ATTACKS.full_charge * 2);
    assert_eq!(
        board.run(Ticks(0)),
        [Cue::Cancelled, Cue::Attack { rows: 3 }, Cue::Attack { rows: 6 }]
    );
}

#[test]
fn rows_land_at_a_paddle_touch_after_their_warning_and_never_on_a_ball() {
    let mut board = versus(&["", "", "rrrrrrrrrrrrrr"]);
    board.apply(Input::Attack { from: 3, rows: 1 });
    board.drop_on_paddle(0.0);
    board.run(VERSUS_ATTACKS.warning);
    assert_eq!(board.world.incoming.len(), 1);
    board.throw(spot(5, 3).rect().centre(), vec2(0.0, 300.0));
    board.drop_on_paddle(0.0);
    assert_eq!(
        board.world.cells.0[3].iter().filter(|cell| cell.brick == Some(Brick::Red)).count(),
        13
    );
    assert!(
        board.world.cells.0[0].iter().filter(|cell| cell.brick == Some(Brick::Rubble)).count()
            >= COLUMNS - usize::from(VERSUS_ATTACKS.gaps_per_row)
    );
}

#[test]
fn only_a_row_that_has_landed_names_its_sender() {
    let mut board = versus(&[]);
    board.apply(Input::Attack { from: 3, rows: 1 });
    board.run(VERSUS_ATTACKS.warning);
    assert_eq!(board.world.last_harmed_by, None);
    board.apply(Input::Attack { from: 5, rows: 1 });
    board.drop_on_paddle(0.0);
    assert_eq!((board.world.last_harmed_by, board.world.last_attacker), (Some(3), Some(5)));
}

#[test]
fn a_restart_costs_at_least_a_lost_ball_and_sudden_death_keeps_its_pace() {
    let restarted = |rules| {
        let mut board = board_of(rules, level(&[]));
        board.apply(Input::Restarted);
        board.tick();
        (board.world.lives, board.world.balls.first().map(|ball| ball.hold.unwrap().not_before))
    };
    assert_eq!(restarted(RACE_BOARD), (3, Some(Tick(0) + RACE_PENALTIES.restart)));
    assert_eq!(restarted(VERSUS_BOARD), (2, Some(Tick(1) + LEVEL_BREAK)));
    assert_eq!(restarted(COOP_BOARD), (3, None));
    assert_eq!(restarted(TOKEN_BOARD).0, 2);

    let [mut played, mut resumed] = [(); 2].map(|()| versus(&[]));
    for board in [&mut played, &mut resumed] {
        board.world.sudden_death = Some((Tick(1), VERSUS_ATTACKS.sudden_death.first_interval));
    }
    played.run(Ticks::seconds(30));
    resumed.world.tick = played.world.tick;
    resumed.apply(Input::Restarted);
    assert_eq!(resumed.world.sudden_death, played.world.sudden_death);
}

#[test]
fn sudden_death_crushes_an_idle_player_a_life_at_a_time() {
    let mut board = versus(&[]);
    board.world.sudden_death = Some((Tick(1), VERSUS_ATTACKS.sudden_death.first_interval));
    while board.tick() != Order::Life {}
    assert_eq!((board.world.lives, board.world.is_sudden_death(&VERSUS_ATTACKS)), (2, true));
    assert!(board.world.cells.breakable().all(|spot| spot.row()
        < VERSUS_ATTACKS.safe_rows() - usize::from(VERSUS_ATTACKS.rows_cleared_by_crush)));
    board.run(Ticks::seconds(30));
    assert_eq!((board.world.fate(), board.world.last_loss), (Some(Fate::Out), Some(Loss::Crushed)));
}

#[test]
fn a_shared_ball_crosses_with_its_speed_and_spin() {
    let mut board = board_of(COOP_BOARD, level(&[]));
    let arriving = Crossing {
        tag: TAG,
        side: Side::Right,
        y: 100.0,
        velocity: vec2(300.0, 150.0),
        spin: 0.05,
    };
    board.apply(Input::Arrive(arriving));
    let Flight { position, velocity, spin } = board.world.balls[0].flight;
    assert!(position.x < 0.0 && (position.y, velocity, spin) == (100.0, arriving.velocity, 0.05));
    let cues = board.run(Ticks::seconds(2));
    assert!(
        matches!(cues[..], [Cue::Crossed(Crossing { tag: TAG, side: Side::Right, .. })]),
        "{cues:?}"
    );
    assert!(board.world.balls.is_empty() && board.world.lives == 3);
}

#[test]
fn a_fallen_shared_ball_costs_time_and_a_cleared_board_refills_around_the_balls() {
    let mut board = board_of(COOP_BOARD, level(&[]));
    board.apply(Input::Serve(TAG));
    assert_eq!([(); 4].map(|()| lose_ball(&mut board)), [Order::Life; 4]);
    assert!(board.run(Ticks(0)).contains(&Cue::Dropped(TAG)));
    board.break_brick(spot(0, 0), true);
    assert_eq!(board.tick(), Order::Next);
    assert_eq!(
        (board.world.lives, board.world.bricks_left, board.world.balls[0].tag),
        (3, 1, Some(TAG))
    );
    let speed = board.cruising_speed();
    board.apply(Input::Stage(1));
    assert!(board.cruising_speed() > speed + 20.0);
    board.apply(Input::Withdraw(TAG));
    assert!(board.world.balls.is_empty());
}
