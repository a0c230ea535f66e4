use super::*;

const EYES: [(usize, usize); 2] = [(4, 2), (8, 2)];

/// Two eyes in a body that hardly moves, and a second phase that regrows it.
fn guardian() -> Level {
    let body = Block::between(spot(3, 2), spot(9, 2));
    let second = Phase { bolts: 3, curse: Bonus::Darkness, regrows: true, ..Phase::default() };
    Level {
        groups: vec![Group { block: body, path: vec![[0.1, 0.0]], speed: 0.2 }],
        phases: vec![Phase::default(), second],
        ..level(&["", "", "...rE.g.E#"])
    }
}

fn wound(board: &mut Board, eye: usize, hits: u8) -> Vec<Cue> {
    let mut cues = Vec::new();
    for _ in 0..hits {
        board.throw(
            spot(EYES[eye].0, EYES[eye].1).rect().centre() + vec2(0.0, 17.0),
            vec2(0.0, -350.0),
        );
        cues.extend(board.run(Ticks(12)));
        board.world.balls.truncate(1);
        cues.extend(board.run(EYE_SHUT));
    }
    cues
}

#[test]
fn an_eye_takes_one_hit_from_anything_and_none_while_it_is_shut() {
    for bonus in [Bonus::Points200, Bonus::Energy, Bonus::Blast] {
        let (mut board, eye) = (board_of(SOLO_BOARD, guardian()), spot(4, 2));
        board.collect(bonus);
        assert!(board.hit(eye).velocity.y > 0.0);
        board.hit(eye);
        assert_eq!((board.hits_at(eye), board.world.guardian.unwrap().health), (3, 7), "{bonus:?}");
    }
}

#[test]
fn it_grows_back_in_its_second_phase_and_falls_whole_with_its_last_eye() {
    let mut board = board_of(SOLO_BOARD, guardian());
    board.hit(spot(6, 2));
    assert!(wound(&mut board, 0, 4).contains(&Cue::PhaseBegan(1)));
    assert_eq!([4, 6].map(|column| board.hits_at(spot(column, 2))), [0, 1]);

    let resume = Some(Box::new(board.world.checkpoint()));
    let resumed = Board::new(Setup { resume, ..board.setup.clone() });
    assert_eq!(
        resumed.world.guardian.map(|guardian| (guardian.health, guardian.phase)),
        Some((4, 1))
    );

    assert!(wound(&mut board, 1, 4).iter().any(|cue| matches!(cue, Cue::GuardianFell(_))));
    assert_eq!((board.world.won, board.world.cells), (Some(true), Grid::default()));
}

#[test]
fn it_fires_at_the_paddle_once_the_ball_flies_and_can_be_dodged() {
    for dodges in [false, true] {
        let rules = BoardRules { safe_start: Ticks::seconds(60), ..SOLO_BOARD };
        let mut board = board_of(rules, guardian());
        board.run(Ticks::seconds(9));
        assert!(board.world.bolts.is_empty());
        board.apply(Input::Launch);
        board.run(Ticks::seconds(4));
        assert_eq!(board.world.bolts.len(), 1);
        if dodges {
            board.apply(Input::Steer(Steer::to(60.0)));
        }
        let is_cursed = board.run(Ticks::seconds(3)).contains(&Cue::Caught(Bonus::Narrower));
        assert_eq!(is_cursed, !dodges);
    }
}

#[test]
fn a_team_meets_the_guardian_in_its_stage_and_not_before() {
    let rules = BoardRules { guardian_stage: Some(2), ..COOP_BOARD };
    let mut board = Board::new(Setup { rules, ..Setup::solo([level(&[]), guardian()].into(), 1) });
    let met = [1, 2, 2].map(|stage| {
        board.apply(Input::Stage(stage));
        board.world.guardian.is_some()
    });
    assert_eq!(met, [false, true, true]);
}
