use super::*;

#[test]
fn every_brick_takes_its_hits_and_pays_on_removal() {
    for rule in Brick::RULES.iter().filter(|rule| rule.hits > 0 && rule.brick != Brick::Eye) {
        let mut board = solo(&["", "", &format!(".....{}", rule.symbol)]);
        for _ in 1..rule.hits {
            board.hit(spot(5, 2));
        }
        assert_eq!((board.hits_at(spot(5, 2)), board.world.score), (1, 0), "{}", rule.name);
        assert!(board.hit(spot(5, 2)).velocity.y > 0.0);
        assert_eq!(
            (board.world.cells[spot(5, 2)].brick, board.world.score),
            (None, rule.score.into())
        );
        assert_eq!(
            Cell::from_code(Cell::new(Some(rule.brick), None).code()),
            Cell::new(Some(rule.brick), None)
        );
    }
}

#[test]
fn walls_stand_and_do_not_count() {
    let mut board = solo(&["", "", "..#..%..@"]);
    let exits = [2, 5, 8].map(|column| board.hit(spot(column, 2)).velocity);
    assert!(exits[0].x == 0.0 && exits[1].x == 0.0 && exits[2].x != 0.0);
    assert_eq!(board.world.cells.iter().filter(|(_, cell)| cell.brick.is_some()).count(), 4);
    assert_eq!(board.world.bricks_left, 1);
}

#[test]
fn a_hidden_brick_shows_after_one_hit() {
    let mut board = solo(&["", "", "..?"]);
    assert!(board.world.cells[spot(2, 2)].is_unseen());
    board.hit(spot(2, 2));
    assert!(!board.world.cells[spot(2, 2)].is_unseen());
}

#[test]
fn a_healing_brick_mends_up_to_three_and_a_hit_restarts_its_timer() {
    let mut board = solo(&["", "", "..A..B"]);
    board.run(Ticks::seconds(3));
    board.hit(spot(5, 2));
    board.run(Ticks::seconds(2));
    assert_eq!([2, 5].map(|column| board.hits_at(spot(column, 2))), [2, 1]);
    board.run(Ticks::seconds(20));
    assert_eq!([2, 5].map(|column| board.hits_at(spot(column, 2))), [3, 3]);
}

#[test]
fn bombs_chain_after_a_fuse_and_spare_walls() {
    let mut board = solo(&["", "..3#%.3", "..C**3", "....."]);
    board.hit(spot(3, 2));
    board.run(Ticks::millis(100));
    assert_eq!(board.world.bricks_left, 6);
    board.run(Ticks::millis(250));
    assert_eq!(board.world.cells.breakable().collect::<Vec<_>>(), [spot(0, 0), spot(6, 1)]);
    assert_eq!(board.world.cells[spot(4, 1)].brick, Some(Brick::Stone));
}

#[test]
fn a_seed_fills_its_empty_neighbours_but_not_the_balls() {
    let mut level = level(&["", "", "..#+"]);
    level.bonuses[spot(4, 3)] = Some(Bonus::Life);
    let mut board = board_of(SOLO_BOARD, level);
    board.hit(spot(3, 2));
    assert_eq!((board.world.bricks_left, board.world.cells[spot(3, 3)].brick), (7, None));
    board.hit(spot(4, 3));
    assert_eq!(board.world.capsules[0].bonus, Bonus::Life);
}

#[test]
fn a_combo_multiplies_the_score_until_the_paddle_is_touched() {
    let mut board = solo(&["", "", "rrrrrrrr"]);
    for column in 0..7 {
        board.hit(spot(column, 2));
    }
    assert_eq!(board.world.score, 300 + 600 + 300);
    board.drop_on_paddle(0.0);
    board.hit(spot(7, 2));
    assert_eq!(board.world.score, 1300);
}

#[test]
fn the_ball_gets_faster_as_bricks_fall() {
    let mut board = solo(&["", "", "rrr"]);
    let before = board.cruising_speed();
    board.hit(spot(1, 2));
    assert!(board.cruising_speed() > before + 30.0);
}
