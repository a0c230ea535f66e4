//! What the lab does to the ring: it slows, freezes, steps and rebuilds it.

use super::RingLoop;
use crate::admin::context::LoopContext;
use crate::frame::Request;
use crate::health::RepairCause;
use crate::vector::LabStyle;
use crate::{Epoch, Lap, Seat, timers};

impl RingLoop {
    pub fn set_style(&mut self, context: &mut LoopContext<'_>, style: LabStyle) {
        context.publisher.show_style(context.station, style);
        let thaws = context.lab.set_style(context.now, style);
        if thaws {
            self.step_holder(context, true);
        }
    }

    pub fn step(&mut self, context: &mut LoopContext<'_>) {
        if self.laps.is_held() {
            context.lab.order_step();
        } else {
            self.step_holder(context, false);
        }
    }

    pub fn rebuild_on_request(&mut self, context: &mut LoopContext<'_>) {
        self.repair.start_timing(context.now, RepairCause::Requested);
        for &seat in self.laps.order() {
            context.members.set_links(seat, None);
        }
        self.rebuild(context);
    }

    /// Tells the station that has the frozen vector to pass it on.
    fn step_holder(&self, context: &mut LoopContext<'_>, thaws: bool) {
        if let Some(holder) = context.lab.holder()
            && holder != self.epoch().admin
            && let Some(contact) = context.contact(holder)
        {
            let step = Request::Step(self.epoch(), self.laps.lap(), thaws);
            context.station.port.request(context.now, contact, step, timers::UNHURRIED);
        }
    }

    /// A station says that it has the slowed vector. Such word can come out of order.
    pub fn hear_sighting(
        &mut self,
        context: &mut LoopContext<'_>,
        seat: Seat,
        epoch: Epoch,
        lap: Lap,
    ) {
        let place = |seat| self.laps.order().iter().position(|&other| Some(other) == seat);
        let is_further = place(Some(seat)) > place(context.lab.holder());
        if (epoch, lap) == (self.epoch(), self.laps.lap()) && is_further && self.is_circling() {
            context.note_holder(seat);
        }
    }
}
