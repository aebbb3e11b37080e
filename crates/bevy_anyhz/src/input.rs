use std::mem::discriminant;
use std::time::Duration;

use anyhz::glam::DVec2;
use anyhz::{Error, Input, Motion, Name, Tether};
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};

use crate::Character;

/// What a [`Character`](crate::Character) is told to do.
///
/// Calls wait here until the character next moves, so a tap between two fixed ticks is not lost.
/// Held inputs stay held, and repeating one every frame changes nothing.
#[derive(Component, Clone, Debug, Default)]
pub struct CharacterInput {
    /// In order of time on the virtual clock. Zero, like any time that has passed, means at once.
    pub(crate) queue: Vec<(Duration, Input)>,
    /// Why a call could not be queued.
    refused: Option<Error>,
}

impl CharacterInput {
    /// Holds a direction. Its y is ignored, and a length over 1 is cut to 1.
    ///
    /// It is in the body's frame, which is the world's until up turns. `Mover::to_frame` converts.
    pub fn set_walk(&mut self, direction: impl Into<Vec3>) {
        self.hold(Input::Walk(horizontal(direction.into())));
    }

    /// Walks by a stick, with x to the right and y back, as seen from a view that is turned by `yaw`
    /// about y. Call it every frame, and the walk turns the same at any frame rate.
    pub fn steer(&mut self, stick: impl Into<Vec2>, yaw: f32) {
        self.hold(Input::Steer { stick: stick.into().as_dvec2(), yaw: yaw.into(), dt: 0.0 });
    }

    /// Walks straight to a point in the world, stops on it, and reports `Arrived`. Setting the walk
    /// calls that off.
    pub fn walk_to(&mut self, point: impl Into<Vec3>) {
        self.hold(Input::WalkTo(point.into().as_dvec3()));
    }

    /// Says which way is up, wherever no gravity zone does.
    pub fn set_up(&mut self, up: impl Into<Vec3>) {
        self.hold(Input::Up(up.into().as_dvec3()));
    }

    /// Faces this way at once, in radians about its up.
    pub fn set_yaw(&mut self, yaw: f32) {
        self.hold(Input::Yaw(yaw.into()));
    }

    /// Turns to keep facing a point, or with `None` as the tuning's `face` says again.
    pub fn face_toward(&mut self, target: Option<Vec3>) {
        self.hold(Input::FaceToward(target.map(Vec3::as_dvec3)));
    }

    /// Plays [root motion](crate::root_motion), in place of any that is playing.
    pub fn play_motion(&mut self, motion: &Motion) {
        self.play_motion_at(Duration::ZERO, motion);
    }

    /// The same, [`at`](Self::at) an exact time.
    pub fn play_motion_at(&mut self, time: Duration, motion: &Motion) {
        match motion.inputs().try_for_each(|input| input.validate()) {
            Ok(()) => motion.inputs().for_each(|input| self.at(time, input)),
            Err(error) => self.refused = Some(error),
        }
    }

    /// Cuts the motion short, if one is playing.
    pub fn stop_motion(&mut self) {
        self.at(Duration::ZERO, Input::StopMotion);
    }

    /// Changes how fast the motion plays. Zero pauses it.
    pub fn set_motion_speed(&mut self, speed: f32) {
        self.at(Duration::ZERO, Input::MotionSpeed(speed.into()));
    }

    /// Bends the rest of the motion so that it ends at a point in the world.
    pub fn warp_motion(&mut self, target: impl Into<Vec3>) {
        self.at(Duration::ZERO, Input::Warp(target.into().as_dvec3()));
    }

    /// Holds the upward part of the walk, from -1 to 1, for a body that flies or swims.
    pub fn set_climb(&mut self, climb: f32) {
        self.hold(Input::Climb(climb.into()));
    }

    /// Says where the player is pointing, such as the camera's `forward()`. Only moves read it.
    pub fn set_aim(&mut self, aim: impl Into<Vec3>) {
        // It goes first, so that a press of the same frame sees it, whichever call came first.
        let aim = Input::Aim(aim.into().as_dvec3());
        match self.queue.first_mut() {
            Some((Duration::ZERO, last @ Input::Aim(_))) => *last = aim,
            _ => self.queue.insert(0, (Duration::ZERO, aim)),
        }
    }

    /// Ties the body to a point by a rope, or unties it, as a teleport also does.
    #[doc(alias = "rope")]
    pub fn set_tether(&mut self, tether: Option<Tether>) {
        self.hold(Input::Tether(tether));
    }

    /// Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.
    pub fn set_jump(&mut self, held: bool) {
        self.hold(Input::Jump(held));
    }

    /// Holds or releases crouch. After a release, the body stands as soon as there is room.
    pub fn set_crouch(&mut self, held: bool) {
        self.hold(Input::Crouch(held));
    }

    /// Drops through the one-way collider that it stands on. Anywhere else it does nothing.
    pub fn drop_through(&mut self) {
        self.hold(Input::DropThrough);
    }

    /// Dashes along a direction, whose x and z must not both be zero. During the cooldown it does
    /// nothing.
    pub fn dash(&mut self, direction: impl Into<Vec3>) {
        self.at(Duration::ZERO, Input::Dash(horizontal(direction.into())));
    }

    /// Adds to the velocity, in m/s. Walking steers it but does not overwrite it.
    #[doc(alias = "knockback")]
    pub fn add_impulse(&mut self, impulse: impl Into<Vec3>) {
        self.at(Duration::ZERO, Input::Impulse(impulse.into().as_dvec3()));
    }

    /// Sets the velocity, in m/s.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec3>) {
        self.at(Duration::ZERO, Input::Velocity(velocity.into().as_dvec3()));
    }

    /// Holds or releases a button of the game's own, for its [moves](crate::CharacterMoves) to hear.
    pub fn set_button(&mut self, name: &str, held: bool) {
        self.hold_named(name, |name| Input::Button(name, held));
    }

    /// Starts a timer on the character's clock, or starts it again.
    pub fn start_timer(&mut self, name: &str, seconds: f64) {
        self.hold_named(name, |name| Input::StartTimer(name, seconds));
    }

    /// Stops a timer, if it is running, with no event.
    pub fn stop_timer(&mut self, name: &str) {
        self.hold_named(name, Input::StopTimer);
    }

    /// Applies an input when `Time::elapsed` is `time`, even in the middle of a frame. This is how
    /// a replay or a fuse gives the same path at every frame rate.
    pub fn at(&mut self, time: Duration, input: Input) {
        self.queue.insert(self.due_by(time), (time, input));
    }

    /// How many of the inputs are at or before `time`.
    pub(crate) fn due_by(&self, time: Duration) -> usize {
        self.queue.partition_point(|&(at, _)| at <= time)
    }

    /// Drops every input that the mover would refuse, and says why for the first.
    pub(crate) fn drop_invalid(&mut self) -> Result<(), Error> {
        let verdict = self.queue.iter().try_for_each(|(_, input)| input.validate());
        verdict.inspect_err(|_| self.queue.retain(|(_, input)| input.validate().is_ok()))?;
        self.refused.take().map_or(Ok(()), Err)
    }

    fn hold_named(&mut self, name: &str, input: impl FnOnce(Name) -> Input) {
        match Name::new(name) {
            Ok(name) => self.hold(input(name)),
            Err(error) => self.refused = Some(error),
        }
    }

    /// Keeps the queue short while nothing drains it, as when fixed ticks are paused.
    fn hold(&mut self, input: Input) {
        let due = self.due_by(Duration::ZERO);
        let mut waiting = self.queue[..due].iter_mut().map(|(_, waiting)| waiting);
        match waiting.rfind(|waiting| set_the_same_thing(waiting, &input)) {
            Some(last) if *last == input => {}
            Some(last) if is_continuous(last) => *last = input,
            _ => self.at(Duration::ZERO, input),
        }
    }
}

/// Whether only its latest value counts, where each press of a button does.
fn is_continuous(input: &Input) -> bool {
    use Input::{Climb, FaceToward, Steer, Tether, Up, Walk, WalkTo, Yaw};
    matches!(
        input,
        Walk(_) | Steer { .. } | WalkTo(_) | Climb(_) | Tether(_) | Up(_) | Yaw(_) | FaceToward(_)
    )
}

fn set_the_same_thing(a: &Input, b: &Input) -> bool {
    use Input::{Button, StartTimer, Steer, StopTimer, Walk, WalkTo};
    match (a, b) {
        (Walk(_) | Steer { .. } | WalkTo(_), Walk(_) | Steer { .. } | WalkTo(_)) => true,
        (Button(a, _), Button(b, _))
        | (StartTimer(a, _) | StopTimer(a), StartTimer(b, _) | StopTimer(b)) => a == b,
        _ => discriminant(a) == discriminant(b),
    }
}

fn horizontal(direction: Vec3) -> DVec2 {
    DVec2::new(direction.x.into(), direction.z.into())
}

/// What an entity is told while it is no character, as in a seat, must not all act when it is one again.
pub(crate) fn drop_unheard(mut all: Query<&mut CharacterInput, Without<Character>>) {
    all.iter_mut().for_each(|mut input| input.queue.clear());
}
