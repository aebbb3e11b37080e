//! A body's shape in the world, and the plane that parts two.

use anyhz::glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};
use anyhz::{BodyShape, Sweep};

/// One that is sunk into another from above by less than this share of a height comes out upward.
/// Any deeper, it comes out sideways, so that those who spawn together make no tower.
const SUNK_FROM_ABOVE: f64 = 0.25;

/// A length in metres, or a part of a unit vector, that is under this is rounding.
const NOISE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Figure {
    pub shape: BodyShape,
    pub radius: f64,
    pub height: f64,
    pub foot: DVec3,
    /// `None` if its up is y.
    pub tilt: Option<DQuat>,
}

/// Every shape is a square, widened by a disc, drawn out along its axis and wrapped in a ball. Two
/// meet where the offset of their centres is in the shape whose sizes are the sums of theirs.
#[derive(Clone, Copy)]
struct Sizes {
    square: f64,
    disc: f64,
    axis: f64,
    ball: f64,
}

impl Figure {
    /// Where a sweep starts.
    pub fn of(&Sweep { shape, radius, height, from, tilt, .. }: &Sweep) -> Self {
        Self { shape, radius, height, foot: from, tilt }
    }

    pub fn up(&self) -> DVec3 {
        self.outward(DVec3::Y)
    }

    pub fn centre(&self) -> DVec3 {
        self.foot + self.half_axis()
    }

    /// From its foot to its centre.
    pub fn half_axis(&self) -> DVec3 {
        self.up() * (self.height / 2.0)
    }

    pub fn has_on_axis(&self, point: DVec3) -> bool {
        self.inward(point - self.foot).xz().abs().max_element() < NOISE
    }

    /// The length that its tolerances are shares of, in metres.
    pub fn scale(&self) -> f64 {
        self.radius.min(self.height / 2.0)
    }

    /// Half the size of a box round it.
    pub fn half_size(&self) -> DVec3 {
        let upright = DVec3::new(self.radius, self.height / 2.0, self.radius);
        self.tilt.map_or(upright, |tilt| DMat3::from_quat(tilt).abs() * upright)
    }

    /// How far it reaches from its centre along a unit vector.
    pub fn extent(&self, way: DVec3) -> f64 {
        let (way, half) = (self.inward(way).abs(), self.height / 2.0);
        match self.shape {
            BodyShape::Box => self.radius * (way.x + way.z) + half * way.y,
            BodyShape::Cylinder => self.radius * way.xz().length() + half * way.y,
            _ => self.radius + (half - self.radius) * way.y,
        }
    }

    /// Its point that leads along a unit vector. Of a whole side, it is the nearest to `near`. Both
    /// are measured from its centre.
    pub fn tip(&self, way: DVec3, near: DVec3) -> DVec3 {
        let Sizes { square, disc, axis, ball } = self.sizes();
        let (way, near) = (self.inward(way), self.inward(near));
        let half = DVec3::new(square, axis, square);
        let within = near.max(-half).min(half);
        let corner =
            DVec3::select(way.abs().cmplt(DVec3::splat(NOISE)), within, way.signum() * half);
        let on_disc = match way.with_y(0.0).normalize_and_length() {
            (level, NOISE..) => level * disc,
            _ => near.with_y(0.0).clamp_length_max(disc),
        };
        self.outward(corner + on_disc + way * ball)
    }

    /// Its point that is nearest to one in the world, which is that one if it is inside.
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        let Sizes { square, disc, axis, ball } = self.sizes();
        let (offset, half) = (self.inward(point - self.centre()), DVec3::new(square, axis, square));
        let mut beyond = offset - offset.max(-half).min(half);
        beyond -= beyond.with_y(0.0).clamp_length_max(disc);
        point - self.outward(beyond - beyond.clamp_length_max(ball))
    }

    /// The gap to `other` along a unit `normal`, if this one's centre is `apart` from the other's.
    pub fn gap(&self, other: &Self, apart: DVec3, normal: DVec3) -> f64 {
        normal.dot(apart) - (self.extent(normal) + other.extent(normal))
    }

    /// The direction from `other` in which that gap is widest. On one axis, they part along `aside`.
    ///
    /// For two with different ups it is exact only between capsules. Any plane keeps them apart.
    pub fn normal(&self, other: &Self, apart: DVec3, aside: impl Fn() -> DVec2) -> DVec3 {
        let in_frame_of = |it: &Self| it.outward(self.aligned(other, it.inward(apart), &aside));
        let own = in_frame_of(self);
        if self.tilt == other.tilt {
            return own;
        }
        let gap = |normal| self.gap(other, apart, normal);
        let rivals = [Some(in_frame_of(other)), self.across_axes(other, apart)];
        rivals
            .into_iter()
            .flatten()
            .fold(own, |best, it| if gap(it) > gap(best) { it } else { best })
    }

    /// The direction from the other's axis to the nearest point of its own.
    fn across_axes(&self, other: &Self, apart: DVec3) -> Option<DVec3> {
        let [(mine, up), (theirs, their_up)] = [self, other].map(|it| (it.sizes().axis, it.up()));
        let cosine = up.dot(their_up);
        let free = (cosine * their_up.dot(apart) - up.dot(apart)) / (1.0 - cosine * cosine);
        let on_theirs = |own: f64| their_up * their_up.dot(apart + up * own).clamp(-theirs, theirs);
        let nearest = on_theirs(free.max(-mine).min(mine));
        let across = apart + up * up.dot(nearest - apart).clamp(-mine, mine) - nearest;
        (across.length() > NOISE).then(|| across.normalize())
    }

    /// The normal in a frame where both are upright.
    fn aligned(&self, other: &Self, apart: DVec3, aside: impl Fn() -> DVec2) -> DVec3 {
        let apart = DVec3::select(apart.abs().cmplt(DVec3::splat(NOISE)), DVec3::ZERO, apart);
        let (mine, theirs) = (self.sizes(), other.sizes());
        let beyond = apart.xz().abs() - (mine.square + theirs.square);
        let (way, level) = if beyond.max_element() > 0.0 {
            let (way, length) = beyond.max(DVec2::ZERO).normalize_and_length();
            (way * apart.xz().signum(), length)
        } else if apart.xz() == DVec2::ZERO {
            (DVec2::ZERO, beyond.x)
        } else {
            let way = if beyond.x >= beyond.y { DVec2::X } else { DVec2::Y };
            (way * apart.xz().signum(), beyond.max_element())
        };
        let level = level - (mine.disc + theirs.disc);
        let upright = apart.y.abs() - (mine.axis + theirs.axis);
        let up = DVec3::Y * apart.y.signum();
        let sideways = |way: DVec2| DVec3::new(way.x, 0.0, way.y);
        if level > 0.0 && upright > 0.0 {
            (sideways(way) * level + up * upright).normalize_or(up)
        } else if upright > level.max(-SUNK_FROM_ABOVE * self.height.min(other.height)) {
            up
        } else {
            sideways(if way == DVec2::ZERO { aside() } else { way })
        }
    }

    /// From the world's axes to its own.
    pub fn inward(&self, vector: DVec3) -> DVec3 {
        self.tilt.map_or(vector, |tilt| tilt.conjugate() * vector)
    }

    pub fn outward(&self, vector: DVec3) -> DVec3 {
        self.tilt.map_or(vector, |tilt| tilt * vector)
    }

    fn sizes(&self) -> Sizes {
        let flat = Sizes { square: 0.0, disc: 0.0, axis: self.height / 2.0, ball: 0.0 };
        match self.shape {
            BodyShape::Box => Sizes { square: self.radius, ..flat },
            BodyShape::Cylinder => Sizes { disc: self.radius, ..flat },
            _ => Sizes { axis: (flat.axis - self.radius).max(0.0), ball: self.radius, ..flat },
        }
    }
}
