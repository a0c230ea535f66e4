use super::*;
use crate::chance::SeededRandom;
use crate::physics::Rect;

fn group(from: Spot, to: Spot, path: &[[f32; 2]], speed: f32) -> Group {
    Group { block: Block::between(from, to), path: path.into(), speed }
}

fn moving(rows: &[&str], group: Group) -> Board {
    board_of(SOLO_BOARD, Level { groups: vec![group], ..level(rows) })
}

#[test]
fn a_group_goes_round_its_path_and_is_hit_where_it_is() {
    let brick = spot(2, 2);
    let mut board = moving(&["", "", "..2"], group(brick, brick, &[[8.0, 0.0]], 2.0));
    board.run(Ticks::seconds(2));
    let place = board.world.placement.rect(brick);
    assert!((place.min.x - 220.0).abs() < 2.0 && place.min.y == brick.rect().min.y, "{place:?}");
    let seen_from_afar = Placement::after(&board.setup.levels[0].groups, 2.0).rect(brick);
    assert!(seen_from_afar.min.distance(place.min) < 2.0);

    assert!(board.hit(brick).velocity.y < 0.0, "it is no longer where it was drawn");
    board.throw(place.centre() + vec2(0.0, 17.0), vec2(0.0, -350.0));
    board.run(Ticks(2));
    assert_eq!(board.hits_at(brick), 1);
}

#[test]
fn a_brick_that_runs_into_a_ball_is_hit_and_bats_it_away() {
    let brick = spot(2, 8);
    let mut rows = [""; 9];
    rows[8] = "..3";
    let mut board = moving(&rows, group(brick, brick, &[[10.0, 0.0]], 4.0));
    board.run(Ticks::seconds(1));
    let place = board.world.placement.rect(brick);
    board.throw(vec2(place.max.x + 9.0, place.max.y - 2.0), vec2(0.0, -350.0));
    board.run(Ticks(8));
    assert_eq!(board.hits_at(brick), 2);
    assert!(board.world.balls[1].flight.velocity.x > 160.0);
}

#[test]
fn a_bomb_spares_the_neighbours_that_have_moved_away() {
    let mut board = moving(&["", "", ".r*g"], group(spot(3, 2), spot(3, 2), &[[6.0, 0.0]], 2.0));
    board.run(Ticks::seconds(1));
    board.hit(spot(2, 2));
    board.run(Ticks::millis(200));
    assert_eq!([1, 3].map(|column| board.hits_at(spot(column, 2))), [0, 1]);
}

#[test]
fn groups_stand_still_where_rows_push_bricks_down() {
    let brick = spot(2, 2);
    let groups = vec![group(brick, brick, &[[8.0, 0.0]], 2.0)];
    let mut board = board_of(VERSUS_BOARD, Level { groups, ..level(&["", "", "..2"]) });
    board.run(Ticks::seconds(1));
    assert_eq!(board.world.placement.rect(brick), brick.rect());
}

/// Mostly walls, in fast groups that run through each other and right up to the board's sides.
fn crusher(chance: &mut SeededRandom) -> Level {
    let mut level = level(&[]);
    for _ in 0..12 {
        let corner = spot(chance.below(COLUMNS), 1 + chance.below(ROWS - 1));
        let other = corner.offset(chance.below(5) as isize, chance.below(3) as isize);
        let block = Block::between(corner, other.unwrap_or(corner));
        let Rect { min, max } = block.leeway();
        let mut part = |least: f32, most: f32| {
            [least, most, 0.0, least + (most - least) * chance.unit()][chance.below(4)]
        };
        let path = (0..3).map(|_| [part(min.x, max.x), part(min.y, max.y)]).collect();
        let group = Group { block, path, speed: 1.0 + 3.0 * chance.unit() };
        if group.fault(&level.groups).is_none() && chance.below(4) > 0 {
            level.groups.push(group);
        }
        for spot in block.spots() {
            level.bricks[spot] =
                [None, Some(Brick::Armour3), Some(Brick::Wall), Some(Brick::Wall)][chance.below(4)];
        }
    }
    level
}

/// Whether a point that goes from `from` to `to` is inside `rect` on the way.
fn passes_through(from: Vec2, to: Vec2, rect: Rect) -> bool {
    (0..=8u8).any(|step| rect.contains(from.lerp(to, f32::from(step) / 8.0)))
}

#[test]
fn a_moving_brick_never_swallows_tunnels_or_traps_a_ball() {
    /// A ball that stays this near one place for this long is trapped.
    const CAGE: (f32, Ticks) = (20.0, Ticks::seconds(4));
    let (mut squeezes, mut rescues) = (0, 0);
    for seed in 0..60 {
        let mut chance = SeededRandom::new(seed);
        let rules = BoardRules { safe_start: Ticks::seconds(3600), ..BoardRules::PLAIN };
        let difficulty = Difficulty::ALL[chance.below(3)];
        let setup = Setup { rules, difficulty, ..Setup::solo([crusher(&mut chance)].into(), seed) };
        assert!(setup.is_valid());
        let mut board = Board::new(setup);
        board.world.balls.clear();
        for _ in 0..4 {
            board.throw(
                vec2(20.0 + chance.unit() * 500.0, 440.0),
                vec2(chance.spread(300.0), -300.0),
            );
        }
        let mut last_seen =
            Vec::from_iter(board.world.balls.iter().map(|ball| (ball.flight.position, Tick(0))));

        for _ in 0..Ticks::seconds(25).0 {
            let before = board.world.clone();
            board.run(Ticks(1));
            let world = &board.world;
            if world.balls.iter().any(|ball| ball.hold.is_some()) {
                rescues += 1;
                board.apply(Input::Launch);
                last_seen.fill((Vec2::ZERO, board.world.tick));
                continue;
            }
            if world.won.is_some() {
                break;
            }
            let has_stalled =
                |((_, old), (_, new)): (&(Block, physics::Drift), &(Block, physics::Drift))| {
                    old.offset == new.offset && new.velocity.length() > 20.0
                };
            squeezes += before
                .placement
                .groups
                .iter()
                .zip(&world.placement.groups)
                .filter(|&pair| has_stalled(pair))
                .count();

            for (index, ball) in world.balls.iter().enumerate() {
                let (from, to) = (before.balls[index].flight.position, ball.flight.position);
                let context = || format!("seed {seed}, {:?}, {to}", world.tick);
                assert!(
                    to.x > 5.9 && to.x < WIDTH - 5.9 && to.y > 5.9,
                    "pushed out: {}",
                    context()
                );
                for (spot, _) in world.cells.iter().filter(|(_, cell)| cell.brick.is_some()) {
                    let (was, is) = (before.placement.rect(spot), world.placement.rect(spot));
                    let distance = is.distance(to);
                    assert!(distance > BALL_RADIUS - 0.1, "swallowed: {}", context());
                    let has_tunnelled =
                        distance < 40.0 && passes_through(from + is.min - was.min, to, is);
                    assert!(!has_tunnelled, "tunnelled: {}", context());
                }
                let (place, since) = &mut last_seen[index];
                if place.distance(to) > CAGE.0 {
                    (*place, *since) = (to, world.tick);
                }
                assert!(world.tick - *since < CAGE.1, "trapped: {}", context());
            }
        }
    }
    assert!(squeezes > 1000, "groups gave way only {squeezes} times");
    assert!(rescues < 40, "{rescues} balls in 100 minutes of flight had to be served anew");
}
