//! Moves others' paddles and balls on between the updates that the network brings.

use arcade::{Miniature, RoundView};
use board::Vec2;

/// Seconds. An update takes this long to be reached at least, and at most.
const GLIDE_BOUNDS: (f64, f64) = (0.016, 0.4);
/// A glide outlasts the usual wait by this much, so that a late update finds it still moving.
const GLIDE_MARGIN: f64 = 1.3;
/// No ball flies faster, in units a second. One that seems to has been served anew, and jumps.
const FASTEST_BALL: f32 = 900.0;
const LEAST_JUMP: f32 = 60.0;

/// Give it each frame's round. Every board then glides from where it is shown to where it was last
/// seen, in the time that its updates usually take.
#[derive(Default)]
pub struct MotionSmoother {
    round: u32,
    boards: Vec<Glide>,
}

#[derive(Clone, Default, PartialEq)]
struct Pose {
    paddle: Vec2,
    balls: Vec<Vec2>,
    seconds_travelled: f32,
}

#[derive(Default)]
struct Glide {
    from: Pose,
    to: Pose,
    began: Option<f64>,
    usual_wait: f64,
}

impl MotionSmoother {
    /// `now` is in seconds.
    pub fn smooth(&mut self, now: f64, round: &mut RoundView) {
        if std::mem::replace(&mut self.round, round.number) != round.number {
            self.boards.clear();
        }
        self.boards.resize_with(round.boards.len(), Glide::default);
        for (glide, view) in self.boards.iter_mut().zip(&mut round.boards) {
            glide.smooth(now, &mut view.board);
        }
    }
}

impl Glide {
    fn smooth(&mut self, now: f64, board: &mut Miniature) {
        let seen = Pose {
            paddle: board.paddle,
            balls: std::mem::take(&mut board.balls),
            seconds_travelled: board.seconds_travelled,
        };
        if seen != self.to {
            self.aim_at(now, seen);
        }
        Pose {
            paddle: board.paddle,
            balls: board.balls,
            seconds_travelled: board.seconds_travelled,
        } = self.pose_at(now);
    }

    fn aim_at(&mut self, now: f64, target: Pose) {
        let Some(began) = self.began else {
            return *self =
                Self { from: target.clone(), to: target, began: Some(now), usual_wait: 0.0 };
        };
        let (shown, waited) = (self.pose_at(now), (now - began).min(GLIDE_BOUNDS.1));
        self.usual_wait += (waited - self.usual_wait) * 0.25;

        let reach = LEAST_JUMP + FASTEST_BALL * (waited + self.length()) as f32;
        let nearest_shown = |&ball: &Vec2| {
            let near = shown.balls.iter().copied().filter(|other| other.distance(ball) < reach);
            near.min_by(|a, b| a.distance(ball).total_cmp(&b.distance(ball))).unwrap_or(ball)
        };
        // The balls keep their order until one comes or goes.
        let are_same_balls = shown.balls.len() == target.balls.len()
            && shown.balls.iter().zip(&target.balls).all(|(a, b)| a.distance(*b) < reach);
        let balls = if are_same_balls {
            shown.balls.clone()
        } else {
            target.balls.iter().map(nearest_shown).collect()
        };
        // It goes back only when another level begins.
        let seconds_travelled = shown.seconds_travelled.min(target.seconds_travelled);
        (self.from, self.to, self.began) =
            (Pose { paddle: shown.paddle, balls, seconds_travelled }, target, Some(now));
    }

    fn length(&self) -> f64 {
        (self.usual_wait * GLIDE_MARGIN).clamp(GLIDE_BOUNDS.0, GLIDE_BOUNDS.1)
    }

    fn pose_at(&self, now: f64) -> Pose {
        let share = ((now - self.began.unwrap_or(now)) / self.length()).clamp(0.0, 1.0) as f32;
        let balls = self.from.balls.iter().zip(&self.to.balls);
        Pose {
            paddle: self.from.paddle.lerp(self.to.paddle, share),
            balls: balls.map(|(from, &to)| from.lerp(to, share)).collect(),
            seconds_travelled: egui::lerp(
                self.from.seconds_travelled..=self.to.seconds_travelled,
                share,
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use board::vec2;

    use super::*;

    /// The steps on screen, from the second second on, of a ball that goes 2 units a frame.
    fn steps(arrives: impl Fn(u32) -> bool) -> Vec<f32> {
        let (mut glide, mut known, mut shown) =
            (Glide::default(), Miniature::default(), Vec::new());
        for frame in 0..240 {
            if arrives(frame) {
                known.balls = vec![vec2(frame as f32 * 2.0, 100.0)];
            }
            let mut board = known.clone();
            glide.smooth(f64::from(frame) / 60.0, &mut board);
            shown.push(board.balls[0].x);
        }
        shown[120..].windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    #[test]
    fn a_ball_moves_evenly_at_any_rate_of_arrival() {
        for frames_apart in [1, 2, 4, 12] {
            let steps = steps(|frame| frame % frames_apart == 0);
            assert!(
                steps.iter().all(|step| (1.7..2.3).contains(step)),
                "{frames_apart}: {steps:?}"
            );
        }
    }

    #[test]
    fn uneven_arrivals_neither_stop_it_nor_make_it_leap() {
        let steps = steps(|frame| [0, 3, 8, 12, 14].contains(&(frame % 19)));
        assert!(steps.iter().all(|step| (0.5..3.5).contains(step)), "{steps:?}");
    }

    #[test]
    fn a_ball_served_anew_does_not_fly_across_the_board() {
        let (mut glide, mut board) = (Glide::default(), Miniature::default());
        for (frame, x) in [10.0, 12.0, 400.0].into_iter().enumerate() {
            board.balls = vec![vec2(x, 500.0)];
            glide.smooth(frame as f64 / 60.0, &mut board);
        }
        assert_eq!(board.balls, [vec2(400.0, 500.0)]);
    }
}
