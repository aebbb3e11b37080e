//! Which way is up, facing, walking to a point, and root motion.

use anyhz::glam::DVec3;
use anyhz::{Key, Name};
use anyhz_host::turn_by;
use wasm_bindgen::prelude::*;

use crate::mover::Mover;
use crate::port::{Fault, Outcome, fault, outcome, put, put_pose};

#[wasm_bindgen]
pub struct Motion(anyhz::Motion);

#[wasm_bindgen]
impl Motion {
    /// Each key is a time, a position and a yaw. With `rises`, they are samples of a model's root.
    #[wasm_bindgen(constructor)]
    pub fn new(keys: &[f64], rises: Option<bool>) -> Result<Self, Fault> {
        let key = |&[time, x, y, z, yaw]: &[f64; 5]| Key::new(time, [x, y, z]).turned(yaw);
        let mut keys: Vec<_> = keys.as_chunks().0.iter().map(key).collect();
        let motion = match rises {
            Some(rises) => anyhz::Motion::of_root(&mut keys, rises),
            None => anyhz::Motion::new(&keys),
        };
        motion.map(Self).map_err(fault)
    }

    pub fn mark(&mut self, name: &str, time: f64) -> Outcome {
        outcome(self.0.marked(name, time).map(|marked| self.0 = marked))
    }

    pub fn set_play(
        &mut self,
        name: &str,
        loops: bool,
        keeps_velocity: bool,
        follows_facing: bool,
        steers: bool,
    ) -> Outcome {
        let play = &mut self.0.play;
        (play.loops, play.keeps_velocity) = (loops, keeps_velocity);
        (play.follows_facing, play.steers) = (follows_facing, steers);
        outcome(Name::new(name).map(|name| play.name = name))
    }

    pub fn duration(&self) -> f64 {
        self.0.duration()
    }
}

#[wasm_bindgen]
impl Mover {
    pub fn set_up(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        let scene = &self.level.0.borrow().scene;
        let world = self.actor.world(scene);
        outcome(self.actor.body.mover.set_up([x, y, z], &world))
    }

    /// Puts its up, and then its exact orientation.
    pub fn frame(&self) {
        put_pose(self.actor.body.mover.up(), self.actor.body.mover.orientation());
    }

    pub fn drawn_pose(&self, with_yaw: bool) {
        let (position, rotation) = self.actor.body.mover.drawn_pose();
        let yaw = if with_yaw { self.actor.body.mover.yaw() } else { 0.0 };
        put_pose(position, rotation * turn_by(yaw, 0.0));
    }

    pub fn shift(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.shift([x, y, z]))
    }

    pub fn yaw(&self) -> f64 {
        self.actor.body.mover.yaw()
    }

    pub fn set_yaw(&mut self, yaw: f64) -> Outcome {
        outcome(self.actor.body.mover.set_yaw(yaw))
    }

    pub fn forward(&self) {
        put(&[self.actor.body.mover.forward()]);
    }

    pub fn face_toward(&mut self, x: f64, y: f64, z: f64, has_target: bool) -> Outcome {
        outcome(self.actor.body.mover.face_toward(has_target.then_some(DVec3::new(x, y, z))))
    }

    pub fn walk_to(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.walk_to([x, y, z]))
    }

    /// Says whether there is one, and puts it.
    pub fn destination(&self) -> bool {
        self.actor.body.mover.destination().inspect(|&point| put(&[point])).is_some()
    }

    pub fn play_motion(&mut self, motion: &Motion, speed: f64) -> Outcome {
        let mut motion = motion.0;
        motion.play.speed = speed;
        outcome(self.actor.body.mover.play_motion(&motion))
    }

    pub fn stop_motion(&mut self) {
        self.actor.body.mover.stop_motion();
    }

    pub fn set_motion_speed(&mut self, speed: f64) -> Outcome {
        outcome(self.actor.body.mover.set_motion_speed(speed))
    }

    pub fn warp_motion(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.warp_motion([x, y, z]))
    }

    pub fn motion_name(&self) -> Option<String> {
        self.actor.body.mover.motion().map(|(name, _)| name.as_str().into())
    }

    /// NaN if none is playing.
    pub fn motion_time(&self) -> f64 {
        self.actor.body.mover.motion().map_or(f64::NAN, |(_, time)| time)
    }
}
