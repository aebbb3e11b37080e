//! How a node is turned: to its mover's up, and to the way that the mover faces.

use std::f64::consts::{PI, TAU};

use anyhz::glam::{DMat3, DQuat, DVec3};
use anyhz::{Error, Face, Mode, Mover, World};
use anyhz_host::turn_by;

use super::host::Host;
use super::outline::rounded;
use super::outline::straightened;

/// Directions, and yaws in radians, that differ by less than this differ by the rounding of an `f32`.
const ROUNDING: f64 = 1e-6;

/// A node whose y is within this of a direction, in radians, has been stood along it.
const ALONG: f64 = 1e-4;

pub struct Bearing {
    /// The `up_direction` that the node was last given.
    up: DVec3,
    /// The mover's rotation, as it was last drawn.
    tilt: DQuat,
    /// The node's turn and scale with no tilt, and what it was last found or made to have with it.
    level: DMat3,
    basis: DMat3,
    /// The mover's yaw that `level` stands for, while the node follows that.
    yaw: Option<f64>,
    /// Whether the mover has been told to face a point.
    pub has_target: bool,
    /// Whether the node's front is its +z, as a glTF model's is.
    is_reversed: bool,
}

impl Default for Bearing {
    fn default() -> Self {
        let (tilt, level, basis, yaw, has_target, is_reversed) = Default::default();
        Self { up: DVec3::Y, tilt, level, basis, yaw, has_target, is_reversed }
    }
}

impl Bearing {
    /// As it was before the mover ever turned the node.
    pub fn reset(&mut self) {
        *self = Self { is_reversed: self.is_reversed, ..Self::default() };
    }

    pub fn is_reversed(&self) -> bool {
        self.is_reversed
    }

    pub fn set_reversed(&mut self, is_reversed: bool) {
        if std::mem::replace(&mut self.is_reversed, is_reversed) != is_reversed {
            self.yaw = None;
        }
    }

    /// A vector of the upright body, as the node is drawn.
    pub fn tilted(&self, vector: DVec3) -> DVec3 {
        if self.tilt == DQuat::IDENTITY { vector } else { self.tilt * vector }
    }

    pub fn tilt(&self) -> DQuat {
        self.tilt
    }

    /// The rotation that stands the node upright, if it is tilted.
    pub fn righting(&self, host: &impl Host) -> Option<DMat3> {
        (self.tilt != DQuat::IDENTITY).then_some(())?;
        let basis = host.basis();
        let level = if basis == self.basis { self.level } else { Self::levelled(basis, self.tilt) };
        Some(level * basis.try_inverse()?)
    }

    /// Whether a script has set `up_direction`. Seen from above, that means nothing.
    pub fn has_new_up(&self, host: &impl Host) -> bool {
        host.up() != self.up && host.mode() != Mode::TopDown
    }

    /// Takes in any new up, and says whether there was one.
    pub fn take_in_up(
        &mut self,
        host: &impl Host,
        mover: &mut Mover,
        world: &dyn World,
    ) -> Result<bool, Error> {
        if !self.has_new_up(host) {
            return Ok(false);
        }
        self.up = host.up();
        mover.set_up(self.up, world).map(|()| true)
    }

    /// Takes in any turn of the node by a script. A mover that turns the node is turned with it.
    pub fn take_in_turn(&mut self, host: &impl Host, mover: &mut Mover) -> Result<(), Error> {
        let is_leading = self.is_leading(host, mover);
        if self.tilt == DQuat::IDENTITY && mover.orientation() == DQuat::IDENTITY && !is_leading {
            self.yaw = None;
            return Ok(());
        }
        let is_turned = self.read(host, mover);
        if !is_leading {
            self.yaw = None;
        } else if is_turned || self.yaw.is_none() {
            self.lead(mover)?;
        }
        Ok(())
    }

    /// For a node that has been put somewhere whose gravity is yet to be found. It stands along its own y.
    pub fn take_in_stance(&mut self, host: &impl Host) {
        let basis = host.basis();
        let Some(up) = basis.y_axis.try_normalize().filter(|_| basis != self.basis) else { return };
        if !up.abs_diff_eq(DVec3::Y, ALONG) {
            // The mover will take the shortest turn, and a half turn about its z.
            self.tilt *= match self.tilt.conjugate() * up {
                own if own.abs_diff_eq(DVec3::NEG_Y, ALONG) => DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0),
                own => DQuat::from_rotation_arc(DVec3::Y, own),
            };
            (self.basis, self.level, self.yaw) = (basis, Self::levelled(basis, self.tilt), None);
        }
    }

    /// Has the mover face as the node does, and turn the node from now on.
    pub fn hand_over(&mut self, host: &impl Host, mover: &mut Mover) -> Result<(), Error> {
        let is_new = self.read(host, mover) || self.yaw.is_none();
        if is_new && host.can_face() { self.lead(mover) } else { Ok(()) }
    }

    /// How a motion's keys are scaled and turned. A node that cannot face turns and mirrors them itself.
    pub fn axes_of_motion(&self, host: &impl Host) -> DMat3 {
        let scale = [0, 1, 2].map(|axis| rounded(self.level.col(axis).length(), 1.0));
        let [x, y, z] = [0, 1, 2].map(|axis| self.level.col(axis).normalize_or_zero());
        let turn = if host.can_face() { self.front() } else { DMat3::from_cols(x, y, z) };
        turn * DMat3::from_diagonal(scale.into())
    }

    /// For a mover that has been restored, and so says which way the node faces.
    pub fn obey(&mut self, host: &impl Host, mover: &Mover) {
        self.read(host, mover);
        self.yaw = self.is_leading(host, mover).then(|| self.node_yaw());
    }

    pub fn show(&mut self, host: &mut impl Host, mover: &Mover, tilt: DQuat) {
        let yaw = self.yaw.map(|_| mover.yaw());
        if (tilt, yaw) != (self.tilt, self.yaw) {
            self.read(host, mover);
            if let Some((new, old)) = yaw.zip(self.yaw) {
                self.level = DMat3::from_quat(turn_by(new - old, 0.0)) * self.level;
            }
            host.set_basis(DMat3::from_quat(tilt) * self.level);
            (self.tilt, self.yaw, self.basis) = (tilt, yaw, host.basis());
        }
        if !self.up.abs_diff_eq(mover.up(), ROUNDING) && host.mode() != Mode::TopDown {
            host.set_up(mover.up());
            self.up = host.up();
        }
    }

    /// The half turn, if any, between the node's axes and those of a mover that faces as it does.
    fn front(&self) -> DMat3 {
        let sign = if self.is_reversed { -1.0 } else { 1.0 };
        DMat3::from_diagonal(DVec3::new(sign, 1.0, sign))
    }

    /// About y, with zero for a front that is along -z.
    fn node_yaw(&self) -> f64 {
        let back = (self.level * self.front()).z_axis;
        libm::atan2(back.x, back.z)
    }

    fn is_leading(&self, host: &impl Host, mover: &Mover) -> bool {
        host.can_face()
            && (mover.tuning().face != Face::Held || self.has_target || mover.motion().is_some())
    }

    fn lead(&mut self, mover: &mut Mover) -> Result<(), Error> {
        let turn = (self.node_yaw() - mover.yaw() + PI).rem_euclid(TAU) - PI;
        let outcome =
            if turn.abs() > ROUNDING { mover.set_yaw(mover.yaw() + turn) } else { Ok(()) };
        self.yaw = Some(mover.yaw());
        outcome
    }

    /// True if a script has turned the node.
    fn read(&mut self, host: &impl Host, mover: &Mover) -> bool {
        let basis = host.basis();
        if std::mem::replace(&mut self.basis, basis) == basis {
            return false;
        }
        // A script that sets an up may also have turned the node to it.
        let lean = |tilt: DQuat| (tilt * DVec3::Y).dot(basis.y_axis);
        if lean(mover.orientation()) > lean(self.tilt) {
            self.tilt = mover.orientation();
        }
        // Or it has set the node as if up were y, as a respawn does.
        let is_along = |up: DVec3| basis.y_axis.normalize_or_zero().abs_diff_eq(up, ALONG);
        if is_along(DVec3::Y) && !is_along(self.tilt * DVec3::Y) {
            self.tilt = DQuat::IDENTITY;
        }
        self.level = Self::levelled(basis, self.tilt);
        true
    }

    /// A body that is upright may lean as a script likes. Any other keeps to its up.
    fn levelled(basis: DMat3, tilt: DQuat) -> DMat3 {
        match tilt == DQuat::IDENTITY {
            true => basis,
            false => straightened(DMat3::from_quat(tilt.conjugate()) * basis),
        }
    }
}
