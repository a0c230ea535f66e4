/// A state that is also its own rate of change.
pub(super) trait OdeState: Copy {
    /// `self + rate * dt`
    fn moved(self, rate: Self, dt: f32) -> Self;
}

/// One step of the classic fourth-order Runge-Kutta method.
pub(super) fn rk4<P: OdeState>(state: P, dt: f32, rate: impl Fn(P) -> P) -> P {
    let k1 = rate(state);
    let k2 = rate(state.moved(k1, dt / 2.0));
    let k3 = rate(state.moved(k2, dt / 2.0));
    let k4 = rate(state.moved(k3, dt));
    state.moved(k1.moved(k2, 2.0).moved(k3, 2.0).moved(k4, 1.0), dt / 6.0)
}
