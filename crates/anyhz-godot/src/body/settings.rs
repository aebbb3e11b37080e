//! A body's settings, from its resources and its node. Where both have one, the node's holds
//! unless the tuning has been changed from its default.

use anyhz::{Error, Mode, Tuning};
use anyhz_host::{Followers, Setup};
use godot::prelude::*;

use super::host::{Host, Rules};
use super::outline::Outline;
use crate::convert::Units;
use crate::generated::{AnyhzAnimation, AnyhzMoves, AnyhzOrbit, AnyhzPush, AnyhzTuning};
use crate::resource;

#[derive(Default)]
pub struct Settings {
    given: Resources,
    /// What they were last taken in from, while that still stands.
    taken: Option<Sources>,
}

#[derive(Default)]
pub struct Resources {
    pub tuning: Option<Gd<AnyhzTuning>>,
    pub move_set: Option<Gd<AnyhzMoves>>,
    pub push: Option<Gd<AnyhzPush>>,
    pub animation: Option<Gd<AnyhzAnimation>>,
    pub orbit: Option<Gd<AnyhzOrbit>>,
}

/// The count of edits to resources, and all that [`fit`] reads of a node.
type Sources = (u64, Outline, Rules, Mode, bool, f64);

impl Settings {
    pub fn given(&self) -> &Resources {
        &self.given
    }

    pub fn edit(&mut self) -> &mut Resources {
        self.doubt();
        &mut self.given
    }

    /// For when the body may no longer have what it took in.
    pub fn doubt(&mut self) {
        self.taken = None;
    }

    /// Whether they may differ from when this was last asked.
    pub fn have_changed(&mut self, host: &impl Host, outline: Outline) -> bool {
        let (rules, mode, scale) = (host.rules(), host.mode(), host.units().scale());
        let now = (resource::edits(), outline, rules, mode, host.is_floating(), scale);
        self.taken.replace(now) != Some(now)
    }
}

impl Resources {
    pub fn read(&self, host: &impl Host, outline: Outline) -> Setup {
        let mut setup = Setup::default();
        setup.tuning = fit(self.own_tuning(), host, outline);
        setup.moves = self.move_set.as_ref().map(|set| set.bind().settings());
        setup.push = self.push.as_ref().map(|push| push.bind().settings);
        setup
    }

    /// Gives a body the camera and the animation state that it has settings for.
    pub fn fit_followers(
        &self,
        Followers { camera, animator, .. }: &mut Followers,
    ) -> Result<(), Error> {
        match &self.animation {
            Some(given) => animator.get_or_insert_default().settings = given.bind().settings,
            None => *animator = None,
        }
        match &self.orbit {
            Some(given) => camera.get_or_insert_default().set_settings(given.bind().settings)?,
            None => *camera = None,
        }
        Ok(())
    }

    pub fn own_tuning(&self) -> Tuning {
        self.tuning.as_ref().map_or_else(Tuning::default, |given| given.bind().settings)
    }
}

/// A tuning, with all that the node gives.
pub fn fit<H: Host>(mut tuning: Tuning, host: &H, outline: Outline) -> Tuning {
    let (usual, rules, Outline { shape, radius, height, .. }) =
        (Tuning::default(), host.rules(), outline);
    (tuning.shape, tuning.radius, tuning.height, tuning.mode) =
        (shape, radius, height, host.mode());
    if rules.floor_snap_length != H::USUAL_RULES.floor_snap_length {
        let length = f64::from(rules.floor_snap_length) / host.units().scale();
        tuning.snap_distance = tuning.snap_distance.or(Some(length));
    }
    if tuning.max_slope_degrees == usual.max_slope_degrees
        && rules.floor_max_angle != H::USUAL_RULES.floor_max_angle
    {
        tuning.max_slope_degrees = f64::from(rules.floor_max_angle).to_degrees().clamp(0.0, 89.0);
    }
    tuning.speed_along_slope |= rules.floor_constant_speed;
    tuning.slide_on_ceiling &= rules.slide_on_ceiling;
    tuning.drop_ground_velocity |= rules.platform_on_leave == Rules::DO_NOTHING;
    tuning.flying |= tuning.mode != Mode::TopDown && host.is_floating();
    tuning
}

/// The node's rules, with all that a tuning says otherwise. A metre is `scale` units.
pub fn overrule(rules: &mut Rules, tuning: &Tuning, scale: f64) {
    if let Some(distance) = tuning.snap_distance {
        rules.floor_snap_length = (distance * scale) as f32;
    }
    if tuning.max_slope_degrees != Tuning::default().max_slope_degrees {
        rules.floor_max_angle = tuning.max_slope_degrees.to_radians() as f32;
    }
    rules.floor_constant_speed |= tuning.speed_along_slope;
    rules.slide_on_ceiling &= tuning.slide_on_ceiling;
    if tuning.drop_ground_velocity {
        rules.platform_on_leave = Rules::DO_NOTHING;
    }
}
