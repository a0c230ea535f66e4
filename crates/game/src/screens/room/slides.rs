use arcade::{RoomView, SLIDE};
use wire::Instant;

/// What is shown between two rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Slide {
    #[default]
    Result,
    Table,
    Finale,
}

/// Goes from the result to the table or the finale by itself, unless the player chooses.
#[derive(Default)]
pub(super) struct Slides {
    round: Option<u32>,
    slide: Slide,
    since: Instant,
    is_chosen: bool,
}

impl Slides {
    /// Says whether the finale has just begun by itself.
    pub fn follow(&mut self, view: &RoomView) -> bool {
        let round = view.last_result().map(|result| result.number);
        if self.round != round {
            *self = Self { round, since: view.now, ..Self::default() };
        }
        let is_due = round.is_some()
            && !self.is_chosen
            && self.slide == Slide::Result
            && view.now - self.since >= SLIDE;
        if is_due {
            self.turn(view);
        }
        is_due && self.slide == Slide::Finale
    }

    pub fn slide(&self) -> Slide {
        self.slide
    }

    /// Of the slide, in seconds.
    pub fn age(&self, view: &RoomView) -> f32 {
        (view.now - self.since).as_secs_f32()
    }

    pub fn next(&self, view: &RoomView) -> Slide {
        match self.slide {
            Slide::Result if view.is_series_over() => Slide::Finale,
            Slide::Result | Slide::Finale => Slide::Table,
            Slide::Table => Slide::Result,
        }
    }

    pub fn choose_next(&mut self, view: &RoomView) {
        self.is_chosen = true;
        self.turn(view);
    }

    fn turn(&mut self, view: &RoomView) {
        self.slide = self.next(view);
        self.since = view.now;
    }
}
