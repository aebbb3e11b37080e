//! A body's size over time, as it crouches and as its shapes change.

use std::time::Duration;

use anyhz::glam::{DAffine3, DMat3, DQuat};
use anyhz::{Mode, Mover};
use godot::prelude::*;

use super::host::Host;
use super::outline::Outline;
use crate::convert::Units;

/// After a crouch, a shape that has been still for this long has stopped growing back.
const SETTLED: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Stature {
    /// The node's shapes as they are. With none enabled, it meets nothing.
    pub shapes: Option<Outline>,
    /// A script may shrink the shape to match a crouch and let it grow back afterward, and neither
    /// changes this.
    standing: Option<Outline>,
    /// Until the shape has grown back: its height, and the time that it has had it since.
    shrunk: Option<(f64, Duration)>,
    /// What other bodies meet during a crouch, and the outline and shapes that it was made for.
    stand_in: Option<(Gd<Resource>, (Outline, Outline))>,
    /// The flaw that the user was last told of.
    told: Option<&'static str>,
}

/// `righting` stands a node that is tilted upright.
pub fn outline_of(host: &impl Host, righting: Option<DMat3>) -> Option<Outline> {
    let (mut basis, mut pieces) = host.pieces();
    if let Some(righting) = righting.map(DAffine3::from_mat3) {
        basis = righting * basis;
        pieces.iter_mut().for_each(|piece| piece.placed = righting * piece.placed);
    }
    Outline::of((basis, pieces), host.units().scale())
}

impl Stature {
    pub fn standing(&self) -> Outline {
        self.standing.unwrap_or(Outline::NONE)
    }

    pub fn read(&mut self, host: &impl Host, mover: &Mover, righting: Option<DMat3>) {
        self.shapes = outline_of(host, righting);
        let (Some(shapes), now) = (self.shapes, mover.time()) else { return };
        if mover.is_crouching() && self.standing.is_some() {
            self.shrunk = Some((0.0, now));
            return;
        }
        self.shrunk = (self.shrunk.filter(|_| shapes.height < self.standing().height))
            .map(|(height, since)| {
                (shapes.height, if height == shapes.height { since } else { now })
            })
            .filter(|&(_, since)| now.abs_diff(since) < SETTLED);
        if self.shrunk.is_none() {
            self.standing = Some(shapes);
        }
    }

    /// Says once that the outline is only the nearest to the node's shapes.
    pub fn warn<H: Host>(&mut self, host: &H) {
        let outline = self.standing();
        if outline.flaw.is_some() && std::mem::replace(&mut self.told, outline.flaw) != outline.flaw
        {
            let (name, warning) =
                (host.node().get_name(), outline.warning(host.shape_names()).unwrap_or_default());
            godot_warn!("anyhz: {} \"{name}\": {warning}", H::NAME);
        }
    }

    /// Makes the shape that other bodies meet follow a crouch.
    pub fn show(&mut self, host: &mut impl Host, mover: &Mover, tilt: DQuat) {
        let is_low = mover.is_crouching() && mover.tuning().mode != Mode::TopDown;
        let crouched = || self.standing().crouched(mover.tuning_in_force().crouch_height);
        let wanted = self.shapes.filter(|_| is_low).map(|shapes| (crouched(), shapes));
        if wanted != self.stand_in.as_ref().map(|&(_, made_for)| made_for) {
            self.stand_in.take().inspect(|(shape, _)| host.stand_down(shape));
            self.stand_in = wanted.map(|wanted| (host.stand_in(wanted.0, tilt), wanted));
        }
    }
}
