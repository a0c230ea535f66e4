use board::{BonusKind, Cue, Fate, Order};

use super::synth::Timbre::*;
use super::synth::{Tone, render};

/// A pentatonic scale that suits every song, which a combo climbs.
const SCALE: [f32; 10] = [69.0, 72.0, 74.0, 76.0, 79.0, 81.0, 84.0, 86.0, 88.0, 91.0];

/// More at once would only be noise, and could clip.
const MOST_AT_ONCE: usize = 2;

/// When several come at once, the later in this list are the ones heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Wall,
    Shot,
    Dent,
    Launch,
    Brick(u8),
    Paddle,
    Chat,
    Blast,
    Good,
    Bad,
    Attack,
    Warning,
    Thud,
    Tick,
    Pass,
    Token,
    Count,
    Go,
    Life,
    Boom,
    Next,
    Win,
    Lose,
    Fanfare,
}

impl Sound {
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        use Sound::*;
        let plain = [
            Wall, Shot, Dent, Launch, Paddle, Chat, Blast, Good, Bad, Attack, Warning, Thud, Count,
            Go, Life, Next, Win, Lose, Tick, Pass, Token, Boom, Fanfare,
        ];
        plain.into_iter().chain((0..SCALE.len() as u8).map(Brick))
    }

    /// What is to be played for the cues of one frame.
    pub(crate) fn heard_of(cues: &[Cue]) -> Vec<Self> {
        let mut sounds: Vec<_> = cues.iter().filter_map(|&cue| Self::of(cue)).collect();
        sounds.sort_by(|a, b| b.cmp(a));
        sounds.dedup();
        sounds.truncate(MOST_AT_ONCE);
        sounds
    }

    fn of(cue: Cue) -> Option<Self> {
        Some(match cue {
            Cue::WallHit(_) => Self::Wall,
            Cue::Shot => Self::Shot,
            Cue::BrickHit(_) => Self::Dent,
            Cue::Launched | Cue::Crossed(_) => Self::Launch,
            Cue::BrickBroken { combo, .. } => Self::Brick(combo.min(SCALE.len() as u16 - 1) as u8),
            Cue::PaddleHit(_) => Self::Paddle,
            Cue::Blast(_) | Cue::Lightning(_) => Self::Blast,
            Cue::Caught(bonus) if bonus.rule().kind == BonusKind::Bad => Self::Bad,
            Cue::Caught(_) | Cue::Cancelled => Self::Good,
            Cue::Attack { .. } => Self::Attack,
            Cue::RowLanded => Self::Thud,
            Cue::Order(Order::Life) => Self::Life,
            Cue::Order(Order::Next) => Self::Next,
            Cue::Order(Order::Win) => Self::Win,
            Cue::Order(Order::Lose) => Self::Lose,
            Cue::Netted(_) => Self::Wall,
            Cue::TokenArrived => Self::Token,
            Cue::TokenPassed | Cue::GhostCharged => Self::Pass,
            Cue::TokenBlew(_) => Self::Boom,
            Cue::StageBegan(_) => Self::Next,
            Cue::LevelCleared => Self::Win,
            Cue::EyeHit(_) | Cue::BoltHit(_) => Self::Thud,
            Cue::PhaseBegan(_) => Self::Warning,
            Cue::Volley(_) => Self::Attack,
            Cue::GuardianFell(_) => Self::Boom,
            Cue::BecameGhost(Fate::Finished) => Self::Win,
            Cue::BecameGhost(Fate::Out) => Self::Lose,
            Cue::Order(_)
            | Cue::BallLost(_)
            | Cue::Returned { .. }
            | Cue::Dropped(_)
            | Cue::LifeLost(_)
            | Cue::DropArrived { .. } => return None,
        })
    }

    pub fn render(self) -> Vec<f32> {
        let run = |timbre, pitches: &[f32], gap: f32, seconds| -> Vec<_> {
            pitches
                .iter()
                .zip(0u8..)
                .map(|(&pitch, place)| {
                    Tone::new(timbre, pitch, seconds, 0.17).at(gap * f32::from(place))
                })
                .collect()
        };
        let notes = match self {
            Self::Wall => vec![Tone::new(Pure, 64.0, 0.05, 0.14)],
            Self::Shot => vec![Tone::new(Reed, 93.0, 0.08, 0.14).gliding_to(74.0)],
            Self::Dent => {
                vec![Tone::new(Bell, 62.0, 0.09, 0.2), Tone::new(Noise, 105.0, 0.03, 0.1)]
            }
            Self::Launch => vec![Tone::new(Pure, 62.0, 0.12, 0.2).gliding_to(76.0)],
            Self::Brick(step) => vec![
                Tone::new(Bell, SCALE[usize::from(step) % SCALE.len()], 0.22, 0.2),
                Tone::new(Noise, 112.0, 0.04, 0.07),
            ],
            Self::Paddle => vec![Tone::new(Reed, 57.0, 0.11, 0.28).gliding_to(52.0)],
            Self::Chat => run(Pure, &[81.0, 88.0], 0.07, 0.1),
            Self::Blast => vec![
                Tone::new(Noise, 80.0, 0.38, 0.16).gliding_to(45.0),
                Tone::new(Pure, 45.0, 0.3, 0.16).gliding_to(28.0),
            ],
            Self::Good => run(Bell, &[76.0, 81.0, 88.0], 0.055, 0.16),
            Self::Bad => run(Reed, &[58.0, 52.0], 0.09, 0.18),
            Self::Attack => vec![Tone::new(Reed, 60.0, 0.25, 0.2).gliding_to(88.0)],
            Self::Warning => run(Reed, &[70.0, 70.0], 0.13, 0.1),
            Self::Thud => vec![
                Tone::new(Pure, 48.0, 0.25, 0.24).gliding_to(33.0),
                Tone::new(Noise, 60.0, 0.12, 0.08),
            ],
            Self::Tick => vec![Tone::new(Bell, 91.0, 0.04, 0.14)],
            Self::Pass => vec![Tone::new(Pure, 70.0, 0.18, 0.2).gliding_to(94.0)],
            Self::Token => run(Reed, &[82.0, 76.0, 82.0], 0.07, 0.09),
            Self::Boom => vec![
                Tone::new(Noise, 85.0, 0.8, 0.16).gliding_to(40.0),
                Tone::new(Pure, 50.0, 0.7, 0.17).gliding_to(24.0),
            ],
            Self::Fanfare => {
                run(Reed, &[67.0, 72.0, 76.0, 79.0, 76.0, 79.0, 84.0, 84.0, 88.0, 91.0], 0.17, 0.4)
            }
            Self::Count => vec![Tone::new(Reed, 69.0, 0.16, 0.22)],
            Self::Go => vec![Tone::new(Reed, 81.0, 0.45, 0.24)],
            Self::Life => vec![Tone::new(Reed, 62.0, 0.55, 0.26).gliding_to(38.0)],
            Self::Next => run(Bell, &[69.0, 72.0, 76.0, 81.0], 0.09, 0.3),
            Self::Win => run(Bell, &[72.0, 76.0, 79.0, 84.0, 79.0, 84.0, 88.0], 0.13, 0.4),
            Self::Lose => run(Reed, &[64.0, 62.0, 60.0, 57.0, 45.0], 0.2, 0.45),
        };
        render(&notes, notes.iter().map(|note| note.start + note.seconds).fold(0.0, f32::max))
    }
}
