use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn closest_point(self, to: Vec2) -> Vec2 {
        to.max(self.min).min(self.max)
    }

    pub fn distance(self, to: Vec2) -> f32 {
        self.closest_point(to).distance(to)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// How much of the motion came before it, from 0 to 1.
    pub time: f32,
    /// Out of the box.
    pub normal: Vec2,
}

/// Where a circle that moves from `from` by `motion` first presses on `rect`.
pub fn sweep(from: Vec2, motion: Vec2, radius: f32, rect: Rect) -> Option<Impact> {
    let time = if rect.distance(from) <= radius {
        0.0
    } else {
        time_of_touch(from, motion, radius, rect)?
    };
    let centre = from + motion * time;
    let normal = (centre - rect.closest_point(centre)).try_normalize()?;
    (time <= 1.0 && motion.dot(normal) < 0.0).then_some(Impact { time, normal })
}

/// The centre's path against the box grown by the radius, whose corners are round.
fn time_of_touch(from: Vec2, motion: Vec2, radius: f32, rect: Rect) -> Option<f32> {
    let outer = rect.grown(radius);
    let (mut enter, mut leave) = (0.0f32, 1.0f32);
    for axis in 0..2 {
        if motion[axis] != 0.0 {
            let [a, b] =
                [outer.min, outer.max].map(|side| (side[axis] - from[axis]) / motion[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if from[axis] < outer.min[axis] || from[axis] > outer.max[axis] {
            return None;
        }
    }
    if enter > leave {
        return None;
    }
    let entry = from + motion * enter;
    let corner = rect.closest_point(entry);
    if !corner.cmpne(entry).all() {
        return Some(enter);
    }
    let offset = from - corner;
    let (a, half_b) = (motion.length_squared(), offset.dot(motion));
    let discriminant = half_b * half_b - a * (offset.length_squared() - radius * radius);
    (half_b < 0.0 && discriminant >= 0.0).then(|| ((-half_b - discriminant.sqrt()) / a).max(0.0))
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const BOX: Rect = Rect { min: vec2(0.0, 0.0), max: vec2(40.0, 20.0) };

    #[test]
    fn a_face_is_hit_however_long_the_step() {
        let contact = sweep(vec2(20.0, 105.0), vec2(0.0, -1000.0), 5.0, BOX).unwrap();
        assert_eq!(contact, Impact { time: 0.08, normal: Vec2::Y });
    }

    #[test]
    fn a_corner_is_round() {
        let contact = sweep(vec2(43.0, 34.0), vec2(0.0, -20.0), 5.0, BOX).unwrap();
        assert!(
            (contact.time - 0.5).abs() < 1e-6 && contact.normal.distance(vec2(0.6, 0.8)) < 1e-6
        );
        assert_eq!(sweep(vec2(38.0, 30.0), vec2(12.0, -12.0), 5.0, BOX), None);
    }

    #[test]
    fn a_touching_circle_may_leave_but_not_press_on() {
        assert_eq!(sweep(vec2(20.0, 25.0), vec2(1.0, 1.0), 5.0, BOX), None);
        assert_eq!(sweep(vec2(20.0, 25.0), vec2(1.0, -1.0), 5.0, BOX).unwrap().time, 0.0);
    }
}
