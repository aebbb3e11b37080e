//! The moves as the first release stored them: by position, with no names. Never edit this.

use std::time::Duration;

use serde::{Deserialize, Serialize};

macro_rules! frozen {
    ($($name:ident { $($field:ident: $type:ty),+ })+) => {$(
        #[derive(Deserialize, Serialize)]
        pub struct $name { $($field: $type),+ }
    )+};
}

frozen! {
    Moves {
        fly: Option<Fly>, mantle: Option<Mantle>, grapple: Option<Grapple>, dash: Option<Dash>,
        ladder: Option<Ladder>, swim: Option<Swim>, wall_jump: Option<WallJump>,
        wall_run: Option<WallRun>, slide: Option<Slide>, wall_slide: Option<WallSlide>,
        air_jump: Option<AirJump>, hop: Option<Hop>, held_jump: Option<HeldJump>,
        sprint: Option<Sprint>, memory: Memory
    }
    Fly { speed: f64, response: f64, follows_aim: bool }
    Mantle { reach: f64, speed: f64 }
    Grapple { range: f64, swings: bool, pull_speed: f64, steering: f64, cooldown: f64 }
    Dash {
        speed: f64, duration: f64, exit_speed: f64, cooldown: f64, air_dashes: u32,
        follows_aim: bool
    }
    Ladder { layer: u32, speed: f64, jump_height: f64, push_speed: f64 }
    Swim { layer: u32, speed: f64, drag: f64, buoyancy: f64, jump_height: f64, follows_aim: bool }
    WallJump { height: f64, push_speed: f64, steer_lock: f64, reach: f64 }
    WallRun {
        min_speed: f64, speed: f64, duration: f64, gravity_scale: f64, reach: f64,
        acceleration: f64, rise_kept: f64
    }
    Slide {
        min_speed: f64, speed: f64, friction: f64, end_speed: f64, steering: f64,
        slope_gravity: f64, duration: f64, cooldown: f64
    }
    WallSlide { speed: f64, slip: f64 }
    AirJump { count: u32, height: f64, redirect: f64 }
    Hop { gain: f64, top_speed: f64 }
    HeldJump { duration: f64 }
    Sprint { speed_scale: f64 }
    Memory {
        past: Past, fly: Record, mantle: Record, grapple: Record, dash: Record, ladder: Record,
        swim: Record, wall_jump: Record, wall_run: Record, slide: Record, wall_slide: Record,
        air_jump: Record, hop: Record, held_jump: Record, sprint: Record
    }
    Past {
        jump_pressed_at: Option<Duration>, facing: [f64; 3], wall: Option<([f64; 3], Duration)>,
        was_on_wall: bool, is_overriding: bool
    }
    Record { is_active: bool, began: Duration, until: Duration, uses: u32, vector: [f64; 3] }
}
