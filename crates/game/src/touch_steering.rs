//! Fingers on the glass. A drag anywhere moves the paddle by as much, so that no thumb need cover it.

use std::collections::BTreeMap;

use egui::{Event, InputState, Pos2, TouchId, TouchPhase};

/// A finger that strays less than this many points, and lifts within these seconds, has tapped.
const TAP_SLACK: f32 = 12.0;
const TAP_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(crate) struct TouchSteering {
    fingers: BTreeMap<TouchId, Finger>,
    /// The screen was touched since the mouse last moved.
    is_in_use: bool,
}

struct Finger {
    began: (Pos2, f64),
    at: Pos2,
    has_strayed: bool,
}

/// What the fingers did in one frame.
#[derive(Default)]
pub(crate) struct Gestures {
    /// Sideways, in points.
    pub drag: f32,
    pub taps: Vec<Pos2>,
}

impl TouchSteering {
    /// A touch also moves egui's pointer, which must then not steer.
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// A finger that lands while the game is not `in_play` is on a button, and its lifting is no tap.
    pub fn follow(&mut self, input: &InputState, in_play: bool) -> Gestures {
        let (mut gestures, mut was_touched) = (Gestures::default(), false);
        for event in &input.events {
            if let Event::Touch { id, phase, pos, .. } = *event {
                was_touched = true;
                self.follow_finger(id, phase, (pos, input.time), &mut gestures);
                if !in_play && let Some(finger) = self.fingers.get_mut(&id) {
                    finger.has_strayed = true;
                }
            }
        }
        let has_mouse_moved =
            input.events.iter().any(|event| matches!(event, Event::PointerMoved(_)));
        self.is_in_use = was_touched || (self.is_in_use && !has_mouse_moved);
        gestures
    }

    fn follow_finger(
        &mut self,
        id: TouchId,
        phase: TouchPhase,
        (at, now): (Pos2, f64),
        gestures: &mut Gestures,
    ) {
        if phase == TouchPhase::Start {
            self.fingers.remove(&id);
        }
        // One that was down before the round began counts from where it is now.
        let finger = self.fingers.entry(id).or_insert(Finger {
            began: (at, now),
            at,
            has_strayed: phase != TouchPhase::Start,
        });
        gestures.drag += at.x - finger.at.x;
        finger.at = at;
        finger.has_strayed |= at.distance(finger.began.0) > TAP_SLACK;
        if phase == TouchPhase::End && !finger.has_strayed && now - finger.began.1 < TAP_SECONDS {
            gestures.taps.push(at);
        }
        if matches!(phase, TouchPhase::End | TouchPhase::Cancel) {
            self.fingers.remove(&id);
        }
    }
}
