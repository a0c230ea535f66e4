//! The faults that spoil a Breakout.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::chance::SeededRandom;
use crate::physics::rotate;

#[test]
fn the_angle_follows_where_the_paddle_is_hit_and_how_it_moves() {
    let slope = |board: &mut Board, offset| {
        let Flight { velocity, spin, .. } = board.drop_on_paddle(offset).flight;
        (velocity.x / -velocity.y, spin)
    };
    let [left, centre, right, edge] =
        [-20.0, 0.0, 20.0, 42.0].map(|offset| slope(&mut solo(&[]), offset).0);
    assert!(left < -0.4 && centre == 0.0 && right > 0.4 && edge > 1.4);

    let mut moving = solo(&[]);
    moving.apply(Input::Steer(Steer::push(1.0)));
    moving.run(Ticks::millis(150));
    let (slope, spin) = slope(&mut moving, 3.0);
    assert!(slope > 0.05 && spin > 0.4, "{slope} {spin}");
}

#[test]
fn spin_and_forces_visibly_bend_the_path() {
    let mut spun = solo(&[]);
    spun.throw(vec2(280.0, 470.0), vec2(0.0, -350.0));
    spun.world.balls[1].flight.spin = 1.0;
    spun.run(Ticks::seconds(1));
    assert!(spun.world.balls[1].flight.position.x > 380.0);

    let drift = |kind| {
        let level = Level {
            forces: vec![Force { kind, at: [8.0, 12.0], radius: 2.5, strength: 5.0 }],
            ..level(&[])
        };
        trace_flight(&level, 280.0, Vec2::NEG_Y).iter().find(|at| at.y < 160.0).unwrap().x - 280.0
    };
    let [well, repulsor, left, right] =
        [ForceKind::Well, ForceKind::Repulsor, ForceKind::WindLeft, ForceKind::WindRight]
            .map(drift);
    assert!(
        well > 20.0 && repulsor < -20.0 && left < -20.0 && right > 20.0,
        "{well} {repulsor} {left} {right}"
    );
}

#[test]
fn a_nearly_horizontal_ball_comes_down_soon() {
    let mut board = solo(&[]);
    board.throw(vec2(280.0, 200.0), vec2(350.0, 0.5));
    board.run(Ticks::seconds(4));
    assert!(
        board
            .world
            .balls
            .get(1)
            .is_none_or(|ball| ball.flight.position.y > 400.0 || ball.flight.velocity.y < 0.0)
    );
}

#[test]
fn a_loop_among_walls_is_broken_and_a_caged_ball_is_given_back() {
    let mut open = solo(&["", "", ".....#", "", "", ".....#"]);
    open.throw(vec2(220.0, 100.0), vec2(0.0, 350.0));
    open.world.bricks_left = 100;
    open.run(Ticks::seconds(7));
    assert!(
        open.world.balls.get(1).is_none_or(|ball| (ball.flight.position.x - 220.0).abs() > 26.0)
    );

    let mut caged = solo(&["", "", "....###", "....#.#", "....###"]);
    caged.world.balls.clear();
    caged.throw(spot(5, 3).rect().centre(), vec2(200.0, 300.0));
    caged.run(Ticks::seconds(15));
    assert_eq!((caged.world.balls[0].hold.is_some(), caged.world.lives), (true, 3));
}

/// Seconds until the level is cleared by a paddle that only returns the ball and never aims.
fn seconds_to_clear(mut board: Board, seed: u64) -> u32 {
    let mut chance = SeededRandom::new(seed);
    let mut offset = 0.0;
    while board.world.won.is_none() {
        if board.take_cues().any(|cue| matches!(cue, Cue::PaddleHit(_))) {
            offset = chance.spread(30.0);
        }
        board.apply(Input::Launch);
        board.apply(Input::Steer(Steer::to(board.world.balls[0].flight.position.x + offset)));
        board.world.lives = 3;
        board.tick();
    }
    board.world.tick.0 / TICK_RATE
}

#[test]
fn the_last_brick_takes_seconds_not_minutes() {
    let mut times: Vec<_> = (0..40).map(|seed| seconds_to_clear(solo(&[]), seed)).collect();
    times.sort();
    assert!(times[20] <= 12 && times[39] <= 22, "{times:?}");
}

#[test]
fn a_level_whose_bricks_cannot_be_reached_still_ends() {
    let sealed = ["rrrrrrrrrrrrrr", "CCCCCCCCCCCCCC", "##############"];
    assert!(seconds_to_clear(solo(&sealed), 1) < 50);
}

#[test]
fn a_paddle_cannot_pin_a_ball_to_the_wall() {
    let mut board = solo(&[]);
    board.throw(vec2(8.0, PADDLE_TOP + 8.0), vec2(-340.0, 100.0));
    board.apply(Input::Steer(Steer::to(0.0)));
    board.run(Ticks::millis(700));
    assert_eq!((board.world.balls.len(), board.world.paddle.rect().min.x), (1, 0.0));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn at_top_speed_no_ball_ends_a_tick_inside_or_beyond_anything(seed: u64, density in 0.05..0.6f32) {
        let mut chance = SeededRandom::new(seed);
        let kinds = [Brick::Wall, Brick::Wall, Brick::Prism, Brick::Armour3, Brick::Seed, Brick::Red];
        let mut level = Level { bricks: Grid::from_fn(|_| chance.pick(&kinds).filter(|_| chance.unit() < density)), ..Level::default() };
        level.bricks.0[0][0] = Some(Brick::Healing3);
        let mut board = board_of(VERSUS_BOARD, level);
        for _ in 0..1500 {
            board.world.lives = 3;
            if board.world.balls.len() < 4 {
                board.throw(vec2(WIDTH / 2.0 + chance.spread(270.0), 430.0), rotate(Vec2::X, chance.spread(3.2)));
            }
            match chance.below(150) {
                0 => board.collect(chance.pick(&[Bonus::Wider, Bonus::Narrower, Bonus::Floor, Bonus::Fade, Bonus::Sticky, Bonus::Reset]).unwrap()),
                1 => board.apply(Input::Attack { from: 0, rows: 1 }),
                2..20 => board.apply(Input::Steer(Steer::to(board.world.balls[0].flight.position.x + chance.spread(150.0)))),
                _ => {}
            }
            for ball in board.world.balls.iter_mut() {
ball.flight.velocity = ball.flight.velocity.normalize_or_zero() * TOP_SPEED;
}
            board.tick();
            let world = &board.world;
            for at in world.balls.iter().map(|ball| ball.flight.position) {
                let bricks = world.cells.iter().filter(|(_, cell)| cell.brick.is_some()).map(|(spot, _)| spot.rect());
                let solids = bricks.chain(world.paddle.is_solid.then(|| world.paddle.rect()));
                let clearance = solids.map(|rect| rect.distance(at)).chain([at.x, WIDTH - at.x, at.y]).fold(f32::MAX, f32::min);
                prop_assert!(clearance > BALL_RADIUS - 0.05, "{clearance} at {at}, tick {}", world.tick.0);
            }
        }
    }

    /// Nothing is thinner than a tick's flight, so a ball gets beyond a row only through a seam.
    #[test]
    fn at_top_speed_no_ball_slips_through_a_seam_or_corner(x in 7.0..553.0f32, angle in -1.3..1.3f32) {
        let mut board = solo(&["", "", "#.#.#.#.#.#.#.", ".#.#.#.#.#.#.#"]);
        board.collect(Bonus::Floor);
        board.throw(vec2(x, 120.0), rotate(Vec2::NEG_Y, angle));
        for _ in 0..1000 {
            board.world.balls[1].flight.velocity = board.world.balls[1].flight.velocity.normalize() * TOP_SPEED;
            board.tick();
            prop_assert!(board.world.balls[1].flight.position.y > spot(0, 3).rect().min.y);
        }
    }
}
