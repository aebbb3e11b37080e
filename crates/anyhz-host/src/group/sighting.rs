//! All that the others know of a member from one beat to the next.

use std::cmp::Ordering;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Hit, Mode, Nudger};

use super::BEAT;
use super::figure::Figure;
use super::neighbours::Range;
use crate::Character;

/// How far a member may stray from its velocity within a beat and still be fenced, in radii. At the
/// usual size, that is a sudden 25 m/s.
const SURPRISE: f64 = 0.5;

/// A rider is within this of its carrier, in radii.
const FOOTHOLD: f64 = 0.05;

/// Steps that spread points evenly over a square: the inverse powers of the plastic number.
const SPREAD: DVec2 = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

/// Which members of a [`Group`](super::Group) block which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layers {
    /// One bit for each layer that it is on.
    pub layer: u32,
    /// It is blocked by those that are on any of these.
    pub mask: u32,
}

impl Layers {
    /// It blocks all, and all block it. This is the default.
    pub const ALL: Self = Self { layer: u32::MAX, mask: u32::MAX };
    /// It passes through all, and they through it. It can still nudge.
    pub const NONE: Self = Self { layer: 0, mask: 0 };
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

/// Velocities are in m/s, and are those of [`anyhz::Shown`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sighting {
    pub id: u64,
    pub layers: Layers,
    pub figure: Figure,
    pub is_side_view: bool,
    pub velocity: DVec3,
    /// The mean velocity of its head over the last beat.
    pub pace: DVec3,
    bend: f64,
    /// The velocity of the solid that it stands on or last stood on, through any members between.
    /// This is what counts as standing still.
    pub frame: DVec3,
    /// Whether its ground, or its last ground, is a member.
    pub is_rider: bool,
    pub shoved: DVec3,
    pub walk: DVec3,
    pub ground: Option<u64>,
    /// How much taller it would be if it stood up, in metres, and whether it is trying to.
    pub growth: f64,
    pub is_rising: bool,
    /// Its place among those that are on its very axis.
    pub rank: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub nudger: Option<Nudger>,
}

impl Sighting {
    pub fn new(id: u64, layers: Layers, Character { mover, push, .. }: &Character) -> Self {
        let (shown, tuning) = (mover.shown(), mover.tuning_in_force());
        let (shape, radius) = (tuning.shape, tuning.radius);
        Self {
            id,
            layers,
            figure: Figure {
                shape,
                radius,
                height: shown.height,
                foot: shown.foot,
                tilt: shown.tilt,
            },
            is_side_view: tuning.mode == Mode::SideView,
            velocity: shown.velocity,
            pace: shown.velocity,
            bend: shown.bend,
            frame: shown.carried,
            growth: (tuning.height - shown.height).max(0.0),
            is_rising: mover.is_crouching() && !mover.is_crouch_held(),
            shoved: shown.shoved,
            walk: shown.walk,
            ground: shown.ground,
            is_rider: false,
            rank: 0,
            nudger: push.and_then(|push| Nudger::new(0, push, mover)),
        }
    }

    /// Takes its pace from the sighting `before`. A teleport or a step down is no travel, so the
    /// pace is kept between the two velocities.
    pub fn follow(&mut self, before: &Self) {
        let mean = (self.figure.foot - before.figure.foot) / BEAT;
        let [mean, now, then] =
            [mean, self.velocity, before.velocity].map(|it| self.figure.inward(it));
        self.pace = self.figure.outward(mean.max(now.min(then)).min(now.max(then)));
        if self.bend != 0.0 {
            let run = (self.pace - self.frame).reject_from_normalized(self.figure.up());
            self.pace += run * (self.bend * self.figure.height);
        }
        if before.is_rider && (self.ground.is_none() || self.ground == before.ground) {
            self.ride(before.frame);
        }
    }

    /// Takes its frame from its carrier. What it is carried into does not drive it on.
    pub fn ride(&mut self, frame: DVec3) {
        (self.is_rider, self.frame, self.shoved) = (true, frame, DVec3::ZERO);
    }

    /// Whether the two are alike to any that they do not overlap. The walk counts only for nudges.
    pub fn looks_like(&self, other: &Self) -> bool {
        let walk = if self.nudger.is_some() { self.walk } else { other.walk };
        Self { walk, rank: other.rank, ..*self } == *other
    }

    /// The shape that it asks room for.
    pub fn wanted(&self) -> Figure {
        let growth = if self.is_rising { self.growth } else { 0.0 };
        Figure { height: self.figure.height + growth, ..self.figure }
    }

    /// How much further it would reach along a unit vector if it stood up, in metres.
    pub fn growth_along(&self, way: DVec3) -> f64 {
        self.growth * way.dot(self.figure.up()).max(0.0)
    }

    /// Whether it has a footing, and that is on top of the `other`.
    pub fn stands_on(&self, other: &Self) -> bool {
        let apart = self.figure.centre() - other.figure.centre();
        let normal = self.figure.normal(&other.figure, apart, || DVec2::X);
        self.ground.is_some()
            && self.is_blocked_by(other)
            && normal.dot(self.figure.up()) >= Hit::ON_TOP
            && self.figure.gap(&other.figure, apart, normal) <= FOOTHOLD * self.figure.scale()
    }

    pub fn is_blocked_by(&self, other: &Self) -> bool {
        self.layers.mask & other.layers.layer != 0
    }

    /// How far from its course it is taken to stay within a beat, in metres.
    pub fn leeway(&self) -> f64 {
        SURPRISE * self.figure.radius
    }

    /// A box round all that it may touch before the next beat.
    pub fn range(&self) -> Range {
        let standing = Figure { height: self.figure.height + self.growth, ..self.figure };
        let (centre, travel) = (standing.centre(), self.velocity * BEAT);
        let half = standing.half_size() + self.leeway();
        Range { low: centre.min(centre + travel) - half, high: centre.max(centre + travel) + half }
    }

    /// The level way that it parts from another on its axis. Many spread out in a disc.
    pub fn aside(&self, other: &Self) -> DVec2 {
        let spot = |it: &Self| (SPREAD * f64::from(it.rank)).fract();
        let by_order = if self.order(other).is_lt() { DVec2::NEG_X } else { DVec2::X };
        let way = spot(self) - spot(other);
        let is_flat = self.is_side_view || other.is_side_view;
        if is_flat { by_order } else { way.normalize_or(by_order) }
    }

    /// By what can be seen. Ids differ between peers, so they settle only between perfect twins.
    pub fn order(&self, other: &Self) -> Ordering {
        let looks = |it: &Self| {
            let size = DVec3::new(it.figure.radius, it.figure.height, it.mass());
            let layers = (it.figure.shape as u8, it.layers.layer, it.layers.mask);
            ([it.figure.foot, it.velocity, it.walk, size].map(|it| it.to_array()), layers, it.id)
        };
        looks(self).partial_cmp(&looks(other)).unwrap_or(Ordering::Equal)
    }

    fn mass(&self) -> f64 {
        self.nudger.map_or(0.0, |nudger| nudger.mass())
    }
}
