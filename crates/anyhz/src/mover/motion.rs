//! Root motion, as a game gives it.

use glam::DVec3;
use tinyvec::ArrayVec;

use super::input::Input;
use super::name::Name;
use crate::error::{Error, no_longer_than, positive, within};
use crate::limits::{MAX_KEYS, MAX_MARKS, MAX_MOTION_SPEED, MAX_SETTING};
use crate::math;

/// A key that the others give to within this, in metres and radians, adds nothing.
const ON_THE_WAY: f64 = 1e-7;

/// Where a [`Motion`] has taken the body by some time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Key {
    /// In seconds from the start, up to 10,000.
    pub time: f64,
    /// From where it started, in metres. Forward is -z.
    pub position: DVec3,
    /// How far it has turned about its up, in radians.
    pub yaw: f64,
}

/// How a [`Motion`] is played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Play {
    /// It starts and ends as a [move](crate::EventKind::MoveStarted) of this name. The default is
    /// `"motion"`.
    pub name: Name,
    /// Seconds of the keys in each of the clock, from 0 to 100.
    pub speed: f64,
    /// Whether it starts again from where it ends, until it is stopped.
    pub loops: bool,
    /// Whether the body keeps its last velocity. Otherwise it ends at rest.
    pub keeps_velocity: bool,
    /// Whether the keys' -z is the way that the body [faces](crate::Mover::yaw), as it is by
    /// default. Otherwise they are in the frame of the walk.
    pub follows_facing: bool,
    /// Whether the facing goes on turning, and turns the keys with it, as for a walk cycle.
    pub steers: bool,
}

/// A path that takes the place of the walk, as an animation's root gives it. The body goes in
/// straight lines between the keys, along its ground if that moves, and solids act as always.
///
/// If any key has a y, it takes the place of gravity too.
///
/// ```
/// use anyhz::{Floor, Key, Motion, Mover, Tuning};
///
/// let keys = [Key::new(0.1, [0.0, 0.0, -0.5]), Key::new(0.7, [0.0, 0.0, -4.0])];
/// let roll = Motion::new(&keys)?.marked("untouchable", 0.1)?;
///
/// let world = Floor::default();
/// let mut player = Mover::new(Tuning::default(), [0.0; 3], &world)?;
/// player.play_motion(&roll)?;
/// player.advance(1.0, &world)?;
/// assert!((player.position().z + 4.0).abs() < 1e-9);
/// # Ok::<(), anyhz::Error>(())
/// ```
#[doc(alias = "root_motion")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// How it is played.
    pub play: Play,
    pub(crate) keys: ArrayVec<[Key; MAX_KEYS]>,
    /// Each with its time, in order.
    pub(crate) marks: ArrayVec<[(Name, f64); MAX_MARKS]>,
}

impl Key {
    /// One with no turn.
    pub fn new(time: f64, position: impl Into<DVec3>) -> Self {
        Self { time, position: position.into(), yaw: 0.0 }
    }

    /// The same, turned by `yaw` radians.
    #[must_use]
    pub fn turned(self, yaw: f64) -> Self {
        Self { yaw, ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        within("a key's time", self.time, 0.0, MAX_SETTING)?;
        no_longer_than("a key's position", self.position, MAX_SETTING)?;
        within("a key's yaw", self.yaw, -MAX_SETTING, MAX_SETTING).map(drop)
    }

    /// The key at `time` on the straight way to a later one.
    pub(crate) fn toward(self, next: Self, time: f64) -> Self {
        let share = (time - self.time) / (next.time - self.time);
        let yaw = self.yaw + (next.yaw - self.yaw) * share;
        Self { time, position: self.position.lerp(next.position, share), yaw }
    }

    fn follows(&self, earlier: &Self) -> Result<(), Error> {
        self.validate()?;
        let out_of_order = Error::KeysOutOfOrder { time: self.time, after: earlier.time };
        if self.time > earlier.time { Ok(()) } else { Err(out_of_order) }
    }
}

impl Default for Play {
    fn default() -> Self {
        let (name, (loops, keeps_velocity, steers)) =
            (Name::new("motion").unwrap_or_default(), Default::default());
        Self { name, speed: 1.0, loops, keeps_velocity, follows_facing: true, steers }
    }
}

impl Play {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        within("speed", self.speed, 0.0, MAX_MOTION_SPEED).map(drop)
    }
}

impl Motion {
    /// From keys in order of time. The start needs no key.
    ///
    /// A mover has room for 64. Of more, it keeps the last and those that bend the path most.
    pub fn new(keys: &[Key]) -> Result<Self, Error> {
        let keys = keys.strip_prefix(&[Key::default()]).unwrap_or(keys);
        Self::baked(keys)
    }

    /// From samples of an animation's root, in order of time and in the model's own space. The first
    /// is where the body starts, and yaws may wrap.
    ///
    /// Unless it `rises`, heights are left out, as the bob of a walk should be. So is a crouch before
    /// its highest point or after, which the ground would take and the rise would then add.
    pub fn of_root(samples: &mut [Key], rises: bool) -> Result<Self, Error> {
        let first = samples.first().copied().unwrap_or_default();
        let height = |key: &Key| key.position.y - first.position.y;
        let top = samples.iter().map(height).fold(0.0, f64::max);
        let (end, mut lowest, mut yaw) = (samples.last().map_or(0.0, height), 0.0, 0.0);
        for sample in samples.iter_mut() {
            sample.validate()?;
            let moved = sample.position - first.position;
            yaw += math::remainder(sample.yaw - first.yaw - yaw, core::f64::consts::TAU);
            let position = moved.with_y(if rises { moved.y.max(lowest) } else { 0.0 });
            lowest = if moved.y == top { end } else { lowest };
            *sample = Key { time: sample.time - first.time, position, yaw };
        }
        Self::new(samples)
    }

    /// Adds an instant at which it reports [`Marked`](crate::EventKind::Marked), such as the start of
    /// a hit window. There is room for 8.
    pub fn marked(mut self, name: &str, time: f64) -> Result<Self, Error> {
        self.add_mark(Name::new(name)?, time).map(|()| self)
    }

    /// The keys that it has kept.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// In seconds, at a speed of 1.
    pub fn duration(&self) -> f64 {
        self.keys.last().map_or(0.0, |last| last.time)
    }

    /// What [`Mover::play_motion`](crate::Mover::play_motion) does, for a log of inputs.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let keys = self.keys.iter().map(|&key| Input::MotionKey(key));
        let marks = self.marks.iter().map(|&(name, time)| Input::MotionMark(name, time));
        [Input::StopMotion].into_iter().chain(keys).chain(marks).chain([Input::Play(self.play)])
    }

    pub(crate) fn add_key(&mut self, key: Key) -> Result<(), Error> {
        key.follows(&self.keys.last().copied().unwrap_or_default())?;
        let too_many = Error::TooMany { name: "keys", max: MAX_KEYS };
        self.keys.try_push(key).map_or(Ok(()), |_| Err(too_many))
    }

    pub(crate) fn add_mark(&mut self, name: Name, time: f64) -> Result<(), Error> {
        // Engines keep a clip's length in an `f32`.
        let end = self.duration();
        let time =
            within("a mark's time", time, 0.0, end * (1.0 + f64::from(f32::EPSILON)))?.min(end);
        let place = self.marks.partition_point(|&(_, other)| other <= time);
        let too_many = Error::TooMany { name: "marks", max: MAX_MARKS };
        self.marks.try_insert(place, (name, time)).map_or(Ok(()), |_| Err(too_many))
    }

    /// Starts from the last key, and adds the one that is furthest off the way until none is.
    fn baked(keys: &[Key]) -> Result<Self, Error> {
        positive("the count of keys", keys.len() as f64)?;
        keys.iter().try_fold(Key::default(), |last, key| key.follows(&last).map(|()| *key))?;
        let mut motion = Self::default();
        motion.keys.extend(keys.last().copied());
        while motion.keys.len() < MAX_KEYS {
            let miss = |it: Key| {
                let place = motion.keys.partition_point(|kept| kept.time < it.time);
                let before = place.checked_sub(1).map_or(Key::default(), |it| motion.keys[it]);
                let on_way = before.toward(motion.keys[place], it.time);
                (on_way.position.distance(it.position).max((on_way.yaw - it.yaw).abs()), place, it)
            };
            match keys.iter().copied().map(miss).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((ON_THE_WAY.., place, furthest)) => motion.keys.insert(place, furthest),
                _ => break,
            }
        }
        Ok(motion)
    }
}
