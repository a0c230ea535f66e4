use super::*;

fn with(bonus: Bonus, rows: &[&str]) -> Board {
    let mut board = solo(rows);
    board.collect(bonus);
    board
}

#[test]
fn there_are_29_and_each_timed_one_runs_for_its_time() {
    assert_eq!(Bonus::RULES.len(), 29);
    for rule in Bonus::RULES {
        let mut board = with(rule.bonus, &[]);
        assert_eq!(
            (Bonus::from_symbol(rule.symbol), board.world.score),
            (Some(rule.bonus), rule.points.into())
        );
        if rule.seconds > 0 {
            board.run(Ticks(Ticks::seconds(rule.seconds).0 - 1));
            assert!(board.world.has(rule.bonus), "{}", rule.name);
            board.tick();
        }
        assert!(board.world.effects.is_empty(), "{}", rule.name);
    }
}

#[test]
fn a_capsule_falls_from_its_brick_and_is_caught_or_missed() {
    let mut level = level(&["", "", "..r....r"]);
    (level.bonuses[spot(2, 2)], level.bonuses[spot(7, 2)]) = (Some(Bonus::Life), Some(Bonus::Life));
    let mut board = board_of(SOLO_BOARD, level);
    board.hit(spot(2, 2));
    board.hit(spot(7, 2));
    board.run(Ticks::seconds(4));
    assert_eq!((board.world.lives, board.world.capsules.len()), (4, 0));
}

#[test]
fn surprises_and_mysteries_are_the_same_for_all_who_share_a_seed() {
    let level = Level {
        surprises: vec![Bonus::Mystery, Bonus::Gun],
        surprise_percent: 50,
        ..level(&["", "", "rrrrrrrrrrrrrr"])
    };
    let drops = |seed, columns: &mut dyn Iterator<Item = usize>| {
        let mut board = Board::new(Setup::solo([level.clone()].into(), seed));
        for column in columns {
            board.hit(spot(column, 2));
        }
        board.world.capsules.sort_by_key(|capsule| capsule.position.x as u32);
        board
            .world
            .capsules
            .iter()
            .map(|capsule| (capsule.position.x as u32, capsule.content))
            .collect::<Vec<_>>()
    };
    let first = drops(1, &mut (0..14));
    assert!(first.len() > 2 && first.iter().all(|&(_, content)| content != Bonus::Mystery));
    assert_eq!(first, drops(1, &mut (0..14).rev()));
    assert_ne!(first, drops(2, &mut (0..14)));
}

#[test]
fn easy_withholds_bad_drops() {
    let mut board = Board::new(Setup { difficulty: Difficulty::Easy, ..solo(&[]).setup });
    for spot in Spot::all().take(40) {
        board.drop_capsule(spot, Bonus::Mystery);
    }
    board.drop_capsule(spot(1, 1), Bonus::Freeze);
    assert_eq!(board.world.capsules.len(), 40);
    assert!(
        board.world.capsules.iter().all(|capsule| capsule.content.rule().kind == BonusKind::Good)
    );
}

#[test]
fn effects_add_up_replace_their_rivals_gain_time_and_are_reset() {
    let mut board = solo(&[]);
    for bonus in [
        Bonus::Slow,
        Bonus::Energy,
        Bonus::Energy,
        Bonus::Fast,
        Bonus::Freeze,
        Bonus::Freeze,
        Bonus::MoreTime,
    ] {
        board.collect(bonus);
    }
    let left: Vec<_> = board
        .world
        .effects
        .iter()
        .map(|effect| (effect.bonus, effect.until.0 / TICK_RATE))
        .collect();
    assert_eq!(left, [(Bonus::Energy, 17), (Bonus::Fast, 27), (Bonus::Freeze, 8)]);
    board.collect(Bonus::Reset);
    assert!(board.world.effects.is_empty());
}

#[test]
fn the_paddle_grows_shrinks_freezes_and_fades() {
    let width = |bonus| {
        let mut board = with(bonus, &[]);
        board.run(Ticks::seconds(1));
        board.world.paddle.width
    };
    assert_eq!([Bonus::Narrower, Bonus::Points200, Bonus::Wider].map(width), [72.0, 88.0, 106.0]);

    let mut frozen = with(Bonus::Freeze, &[]);
    frozen.apply(Input::Steer(Steer::to(100.0)));
    frozen.run(Ticks::millis(900));
    assert_eq!(frozen.world.paddle.slide.x, WIDTH / 2.0);

    let mut fading = with(Bonus::Fade, &[]);
    fading.run(Ticks::seconds(1));
    assert!(fading.drop_on_paddle(20.0).flight.velocity.y > 0.0);
    fading.apply(Input::Steer(Steer::push(0.3)));
    fading.run(Ticks::millis(50));
    assert!(fading.drop_on_paddle(20.0).flight.velocity.y < 0.0);
}

#[test]
fn balls_stick_multiply_and_change_speed() {
    assert!(with(Bonus::Sticky, &[]).drop_on_paddle(10.0).hold.is_some());
    let mut extra = with(Bonus::ExtraBall, &[]);
    extra.tick();
    assert_eq!(
        extra.world.balls.iter().map(|ball| ball.hold.is_some()).collect::<Vec<_>>(),
        [true, false]
    );
    let [slow, usual, fast] =
        [Bonus::Slow, Bonus::Points200, Bonus::Fast].map(|bonus| with(bonus, &[]).cruising_speed());
    assert!(slow < usual && usual < fast);
}

#[test]
fn the_floor_keeps_a_missed_ball_in() {
    let mut board = with(Bonus::Floor, &[]);
    board.throw(vec2(30.0, 490.0), vec2(0.0, 350.0));
    board.run(Ticks::millis(300));
    assert!(board.world.balls[1].flight.velocity.y < 0.0);
}

#[test]
fn an_energy_ball_cuts_through_all_but_walls() {
    let mut board = with(Bonus::Energy, &["", "..#", "..@", "..%", "..3"]);
    board.throw(vec2(100.0, 140.0), vec2(0.0, -350.0));
    board.run(Ticks::millis(300));
    assert_eq!(
        (1..5).map(|row| board.world.cells[spot(2, row)].brick).collect::<Vec<_>>(),
        [Some(Brick::Wall), None, None, None]
    );
    assert!(board.world.balls[1].flight.velocity.y > 0.0);
}

#[test]
fn blast_weak_and_chaos_change_what_a_hit_does() {
    let mut blast = with(Bonus::Blast, &["", "..333", "..333"]);
    blast.hit(spot(3, 2));
    blast.run(FUSE);
    assert_eq!(blast.world.bricks_left, 1);

    let mut weak = with(Bonus::Weak, &[]);
    let broken = (0..200).filter(|_| {
        weak.world.cells[spot(3, 2)] = Cell::new(Some(Brick::Red), None);
        weak.world.bricks_left = 2;
        weak.hit(spot(3, 2));
        weak.hits_at(spot(3, 2)) == 0
    });
    assert!((100..140).contains(&broken.count()));

    assert_ne!(with(Bonus::Chaos, &["", "", "..r"]).hit(spot(2, 2)).velocity.x, 0.0);
}

#[test]
fn the_gun_breaks_the_bricks_above_the_paddle() {
    let mut board = with(Bonus::Gun, &["", "", "rrrrrrrrrrrrrr"]);
    board.run(Ticks::seconds(2));
    assert_eq!(board.world.bricks_left, 13);
}

#[test]
fn gold_rush_magnets_and_the_joker_act_on_capsules() {
    let mut gold = with(Bonus::GoldRush, &["", "", "..r"]);
    gold.hit(spot(2, 2));
    assert_eq!(gold.world.capsules[0].bonus, Bonus::Points1000);

    let after = |bonus| {
        let mut board = solo(&[]);
        board.drop_capsule(spot(0, 1), Bonus::Life);
        board.drop_capsule(spot(13, 1), Bonus::Narrower);
        board.collect(bonus);
        board.run(Ticks::seconds(4));
        (board.world.lives, board.world.paddle.size)
    };
    assert_eq!(
        [Bonus::Points200, Bonus::Magnet, Bonus::Jinx, Bonus::Joker].map(after),
        [(3, 3), (4, 3), (3, 2), (5, 3)]
    );
}
