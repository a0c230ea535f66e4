use board::tuning::WIDTH;

/// The share of each move of the pointer that goes to closing its gap to the paddle.
const REALIGNMENT: f32 = 0.25;

/// Ties the pointer to the paddle. Positions are in board units, whatever the window's size.
///
/// When play resumes the pointer is moved to the paddle. Where the platform forbids that, the gap
/// between them is kept and then closed as the pointer moves: the paddle never jumps.
#[derive(Default)]
pub(crate) struct PointerSteering {
    /// Where the paddle was when the pointer was sent to it, until the pointer gets there.
    awaited: Option<f32>,
    last_aim: Option<f32>,
    gap: f32,
}

impl PointerSteering {
    /// Returns where to put the pointer.
    pub fn tie(&mut self, paddle: f32, sensitivity: f32) -> f32 {
        *self = Self { awaited: Some(paddle), ..Self::default() };
        WIDTH / 2.0 + (paddle - WIDTH / 2.0) / sensitivity
    }

    /// Where the paddle should go, if the pointer has moved.
    pub fn follow(&mut self, pointer: f32, paddle: f32, sensitivity: f32) -> Option<f32> {
        let aim = WIDTH / 2.0 + (pointer - WIDTH / 2.0) * sensitivity;
        let Some(before) = self.last_aim.replace(aim) else {
            self.gap = paddle - aim;
            return None;
        };
        let moved = (aim - before).abs();
        // A pointer that was put there arrives in one leap; one that is merely passing does not.
        let is_leap = moved > self.gap.abs() / 2.0;
        if self.awaited.take_if(|awaited| is_leap && (aim - *awaited).abs() < moved).is_some() {
            self.gap = 0.0;
        }
        self.gap -= self.gap.abs().min(moved * REALIGNMENT).copysign(self.gap);
        (aim != before).then_some(aim + self.gap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointer_that_could_not_be_moved_does_not_make_the_paddle_jump() {
        let mut steering = PointerSteering::default();
        assert_eq!(steering.tie(100.0, 2.0), 190.0);
        assert_eq!(steering.follow(500.0, 100.0, 1.0), None);
        let path: Vec<_> = (1..=400)
            .filter_map(|step| steering.follow(500.0 - (step % 2 * 10) as f32, 100.0, 1.0))
            .collect();
        assert!(
            (path[0] - 100.0).abs() < 10.0
                && path.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 12.5)
        );
        assert_eq!(path.last(), Some(&500.0));
    }

    #[test]
    fn a_pointer_that_passes_where_it_was_sent_does_not_make_the_paddle_jump() {
        let mut steering = PointerSteering::default();
        steering.tie(400.0, 1.0);
        let path: Vec<_> =
            (10..=50).filter_map(|step| steering.follow(step as f32 * 10.0, 400.0, 1.0)).collect();
        assert_eq!(path.len(), 40);
        assert!(path.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 12.5), "{path:?}");
    }

    #[test]
    fn a_pointer_that_arrives_late_leaves_no_gap() {
        let mut steering = PointerSteering::default();
        steering.tie(400.0, 1.0);
        let path = [100.0, 100.0, 400.0, 420.0].map(|pointer| steering.follow(pointer, 400.0, 1.0));
        assert_eq!(path, [None, None, Some(400.0), Some(420.0)]);
    }
}
