//! A third-person camera.

use std::f64::consts::TAU;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Decay, Error, Mover, Spring, Sweep, World};

use crate::turn_by;

/// A camera that is within this of the yaw that it recentres on, in radians, is there.
const CENTRED: f64 = 1e-3;

/// It stops this share of its radius short of a solid, so that the next sweep starts clear.
const MARGIN: f64 = 0.02;

anyhz::settings! {
    /// How a camera orbits a character.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
    pub struct Orbit {
        /// From the point that it looks at, where no wall is in the way.
        distance: f64 = 4.5, in "m", slider 20;
        /// How far above the eye that point is.
        lift: f64 = 0.0, in "m", from -10_000 to 10_000, slider 3;
        /// How far to the right of the eye that point is.
        shoulder: f64 = 0.0, in "m", from -10_000 to 10_000, slider 2;
        /// The radius of the ball that it keeps clear of solids. If low, walls cut the near plane.
        radius: f64 = 0.2, in "m", from 0.01 to 10_000, slider 1;
        /// The rate of the spring that follows the character. If low, the camera trails far behind.
        follow: f64 = 14.0, in "/s", from 0.01 to 10_000, slider 40;
        /// The rate at which it goes back out once a wall has passed.
        ease_out: f64 = 4.0, in "/s", slider 20;
        /// The furthest that it looks down.
        min_pitch_degrees: f64 = -75.0, in "°", from -90 to 0;
        /// The furthest that it looks up.
        max_pitch_degrees: f64 = 60.0, in "°", from 0 to 90;
        /// The rate at which it swings round behind the character.
        recentre_rate: f64 = 8.0, in "/s", slider 20;
        /// It recentres by itself once it has been left alone for this long. Zero turns that off.
        recentre_delay: f64 = 0.0, in "s", slider 5;
    }

    /// Checks every setting against its range.
    pub fn validate("orbit.");
}

/// Where a camera is, in the world. It looks along its -z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// In metres.
    pub position: DVec3,
    /// It turns with the character's up.
    pub rotation: DQuat,
}

/// A camera that orbits a character. The player's turns show at once, and all else is exact.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    settings: Orbit,
    /// In radians, without the turn of the ground.
    yaw: f64,
    pitch: f64,
    /// When the player last turned it, and the yaw that it has been swinging to since some time.
    turned_at: Duration,
    swing: Option<(Duration, f64)>,
    last: Option<Sample>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    time: Duration,
    eye: DVec3,
    carry: DVec3,
    /// From the eye to the point that trails it, and that point's velocity over the ground.
    lag: DVec3,
    velocity: DVec3,
    /// How much of the distance walls have taken, in metres.
    pulled_in: f64,
}

impl Camera {
    /// Its settings.
    pub fn settings(&self) -> &Orbit {
        &self.settings
    }

    /// Takes new settings, if they are good.
    pub fn set_settings(&mut self, settings: Orbit) -> Result<(), Error> {
        settings.validate().map(|()| self.settings = settings)
    }

    /// The yaw to [steer](Mover::steer) by, in radians. It turns with spinning ground.
    pub fn yaw(&self, mover: &Mover) -> f64 {
        self.own_yaw(mover.time()) + mover.ground_turn()
    }

    /// In radians, upward.
    pub fn pitch(&self) -> f64 {
        let Orbit { min_pitch_degrees: least, max_pitch_degrees: most, .. } = self.settings;
        self.pitch.clamp(least.to_radians(), most.to_radians())
    }

    /// Turns it to the left and upward, by radians. Any turn calls off a recentring.
    pub fn turn(&mut self, mover: &Mover, yaw: f64, pitch: f64) -> Result<(), Error> {
        Error::check_range("yaw", yaw, -1e9, 1e9)?;
        Error::check_range("pitch", pitch, -1e9, 1e9)?;
        if (yaw, pitch) != (0.0, 0.0) {
            (self.yaw, self.pitch) = (self.own_yaw(mover.time()) + yaw, self.pitch() + pitch);
            (self.turned_at, self.swing) = (mover.time(), None);
        }
        Ok(())
    }

    /// Swings it round behind the character.
    pub fn recentre(&mut self, mover: &Mover) {
        let gap = libm::remainder(mover.yaw() - self.yaw(mover), TAU);
        self.yaw = self.own_yaw(mover.time());
        self.swing = (gap.abs() > CENTRED).then_some((mover.time(), self.yaw + gap));
    }

    /// Where it is now. Reading this changes nothing.
    pub fn view(&self, mover: &Mover, world: &dyn World) -> View {
        let (sample, rotation) = (self.sample_at(mover), self.rotation(mover));
        let (position, _) = self.place(&sample, mover, world);
        View { position: self.clear_of_head(position, rotation, mover, world), rotation }
    }

    pub(super) fn sample(&mut self, mover: &Mover, world: &dyn World) {
        let delay = self.settings.recentre_delay;
        let is_left = delay > 0.0 && mover.time().abs_diff(self.turned_at).as_secs_f64() >= delay;
        if is_left || self.swing.is_some() {
            self.recentre(mover);
        }
        let sample = self.sample_at(mover);
        self.last = Some(Sample { pulled_in: self.place(&sample, mover, world).1, ..sample });
    }

    /// Holds its springs through a replay, and goes with the eye.
    pub(super) fn wait(&mut self, mover: &Mover) {
        self.last.iter_mut().for_each(|last| (last.eye, last.carry) = (mover.eye(), mover.carry()));
    }

    fn own_yaw(&self, now: Duration) -> f64 {
        self.swing.map_or(self.yaw, |(since, goal)| {
            goal + (self.yaw - goal) * kept(self.settings.recentre_rate, now.saturating_sub(since))
        })
    }

    fn rotation(&self, mover: &Mover) -> DQuat {
        mover.drawn_pose().1 * turn_by(self.yaw(mover), self.pitch())
    }

    /// The springs as they stand now, given that the eye has come straight from the last sample.
    fn sample_at(&self, mover: &Mover) -> Sample {
        let (time, eye, carry) = (mover.time(), mover.eye(), mover.carry());
        let fresh =
            Sample { time, eye, carry, lag: DVec3::ZERO, velocity: DVec3::ZERO, pulled_in: 0.0 };
        let Some((last, t)) = self.last.and_then(|it| Some((it, super::since(it.time, mover)?)))
        else {
            let is_replay = |it: &Sample| it.time > time && it.time - time <= super::LONGEST_REPLAY;
            return self.last.filter(is_replay).map_or(fresh, |last| Sample { eye, ..last });
        };
        let moved = eye - last.eye - last.carry * t;
        let furthest = (mover.velocity() - carry).length().max(last.velocity.length()) * t;
        // Behind an eye at a steady pace, a critical spring settles at a lag of `2 pace / rate`.
        let rate = self.settings.follow;
        let settled = |pace: DVec3| pace * (-2.0 / rate);
        // It cuts to that at a teleport, so a run through a portal or a shift of the origin is seamless.
        if moved.length() > 2.0 * furthest + mover.tuning().height {
            let velocity = mover.real_velocity() - carry;
            return Sample { lag: settled(velocity), velocity, ..fresh };
        }
        if t == 0.0 {
            return Sample { eye, ..last };
        }
        let pace = moved / t;
        let spring = Decay::from_rate(rate).and_then(Spring::critical);
        let step = spring.and_then(|it| it.step(last.lag, last.velocity - pace, settled(pace), t));
        step.map_or(fresh, |step| Sample {
            lag: last.lag + step.distance,
            velocity: step.value + pace + last.carry - carry,
            pulled_in: last.pulled_in * kept(self.settings.ease_out, time - last.time),
            ..fresh
        })
    }

    /// Where the boom ends, and how far that is pulled in. It goes out from the eye, so no wall is
    /// ever between the two.
    fn place(&self, sample: &Sample, mover: &Mover, world: &dyn World) -> (DVec3, f64) {
        let Orbit { distance, lift, shoulder, .. } = self.settings;
        let rotation = self.rotation(mover);
        let aside =
            sample.lag + mover.drawn_pose().1 * DVec3::Y * lift + rotation * DVec3::X * shoulder;
        let head = self.head(mover);
        let aside = sample.eye - head + aside;
        let focus = head + aside * self.share_free(head, aside, mover, world);
        let boom = rotation * DVec3::Z;
        let free = distance * self.share_free(focus, boom * distance, mover, world);
        let pulled_in = sample.pulled_in.max(distance - free).min(distance);
        (focus + boom * (distance - pulled_in), pulled_in)
    }

    /// A camera that a wall has pushed to the body goes over its head, or else to one side.
    fn clear_of_head(
        &self,
        place: DVec3,
        rotation: DQuat,
        mover: &Mover,
        world: &dyn World,
    ) -> DVec3 {
        let (body, (foot, turn)) = (mover.body(), mover.drawn_pose());
        let (up, least) = (turn * DVec3::Y, body.radius + self.settings.radius);
        let top = (body.height - body.radius).max(body.radius);
        let nearest = foot + up * (place - foot).dot(up).clamp(body.radius, top);
        if place.distance(nearest) >= least {
            return place;
        }
        let right = rotation * DVec3::X;
        let ways_out = [
            (up, foot + up * top),
            (right, nearest),
            (-right, nearest),
            (up.cross(right), nearest),
        ];
        let out = ways_out.map(|(way, centre)| {
            // Where the line along `way` leaves the ball of radius `least` about `centre`.
            let (from, along) = (place - centre, (place - centre).dot(way));
            let length =
                (along * along + least * least - from.length_squared()).max(0.0).sqrt() - along;
            (way * length, self.share_free(place, way * length, mover, world))
        });
        let (way, share) =
            out.into_iter().reduce(|a, b| if b.1 > a.1 { b } else { a }).unwrap_or_default();
        place + way * share
    }

    /// The highest point of the body's axis at which the ball is within the body.
    fn head(&self, mover: &Mover) -> DVec3 {
        let body = mover.body();
        let depth = (self.settings.radius * (1.0 + MARGIN)).min(body.height / 2.0);
        body.from + body.up() * (body.height - depth)
    }

    /// How much of `way` the ball can go.
    fn share_free(&self, from: DVec3, way: DVec3, mover: &Mover, world: &dyn World) -> f64 {
        let radius = self.settings.radius.min(mover.tuning().radius * (1.0 - MARGIN));
        let mut ball = Sweep::new(radius, 2.0 * radius, from - DVec3::Y * radius, way);
        ball.time = mover.time();
        world
            .sweep(&ball)
            .map_or(1.0, |hit| (hit.fraction - MARGIN * radius / way.length()).max(0.0))
    }
}

fn kept(rate: f64, time: Duration) -> f64 {
    libm::exp(-rate * time.as_secs_f64())
}
