//! Well-known ways for a character to handle.

use anyhz::{BodyShape, Decay, Error, Law, Mode, Tuning};

use crate::settings::MOST;
use crate::{Dash, HeldJump, Hop, Moves, WallJump, WallSlide};

/// A tuning and moves to start from.
///
/// ```
/// use anyhz::{Controller, Floor, Mover};
/// use anyhz_moves::Feel;
///
/// let mover = Mover::new(Feel::Strafe.tuning(), [0.0; 3], &Floor::default())?;
/// let player = Controller::new(mover, Feel::Strafe.moves());
/// assert!(player.moves.hop.is_some());
/// # Ok::<(), anyhz::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub enum Feel {
    /// The default tuning: quick on the ground, with boosts that last in the air, and a glide.
    #[default]
    Default,
    /// Godot's `CharacterBody3D` template at 60 ticks: instant starts and stops, and a floaty jump.
    Template,
    /// A strafing shooter: turning in the air gains speed, holding jump hops, and ramps can be surfed.
    Strafe,
    /// A tight side-view platformer, with a held jump, wall slide, wall jump and dash. A tile is a metre.
    Platformer,
}

/// The strafing shooter's lengths are known in its own units, of which a body is 72 tall.
const UNIT: f64 = 1.0 / 40.0;

/// The platformer's are known in pixels, of which a tile is 8 wide.
const PIXEL: f64 = 1.0 / 8.0;

impl Feel {
    /// Every feel.
    pub const ALL: &'static [Self] =
        &[Self::Default, Self::Template, Self::Strafe, Self::Platformer];

    /// Its name in files, such as `"strafe"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Template => "template",
            Self::Strafe => "strafe",
            Self::Platformer => "platformer",
        }
    }

    /// Its tuning.
    pub fn tuning(self) -> Tuning {
        let mut tuning = Tuning::default();
        match self {
            Self::Default => return tuning,
            Self::Template => script(&mut tuning, 5.0, 4.5, 9.8, 1.0 / 60.0),
            Self::Strafe => strafe(&mut tuning),
            Self::Platformer => platformer(&mut tuning),
        }
        tuning.glide_terminal_velocity = tuning.terminal_velocity;
        tuning
    }

    /// The [`Template`](Self::Template)'s tuning with another script's numbers. That script moves at
    /// `jump_speed` for the first `tick` of a jump, in seconds, and adds gravity in each one after.
    pub fn of_script(
        speed: f64,
        jump_speed: f64,
        gravity: f64,
        tick: f64,
    ) -> Result<Tuning, Error> {
        Error::check_range("jump_speed", jump_speed, -MOST, MOST)?;
        let mut tuning = Self::Template.tuning();
        script(&mut tuning, speed, jump_speed, gravity, tick);
        if gravity == 0.0 || jump_speed <= 0.0 {
            tuning.jump_height = 0.0;
        }
        tuning.validate().map(|()| tuning)
    }

    /// The moves that belong to it.
    pub fn moves(self) -> Moves {
        let mut moves = Moves::default();
        match self {
            Self::Default | Self::Template => {}
            Self::Strafe => moves.hop = Some(Hop::default()),
            Self::Platformer => {
                let height = self.tuning().jump_height;
                moves.held_jump = Some(HeldJump { duration: 0.2 });
                moves.wall_slide =
                    Some(WallSlide { speed: 20.0 * PIXEL, slip: 140.0 / 1.2 * PIXEL });
                moves.wall_jump = Some(WallJump {
                    height,
                    push_speed: 130.0 * PIXEL,
                    steer_lock: 0.16,
                    reach: 0.0,
                });
                let (speed, exit_speed) = (240.0 * PIXEL, 160.0 * PIXEL);
                moves.dash = Some(Dash { speed, exit_speed, cooldown: 0.05, ..Dash::default() });
            }
        }
        moves
    }
}

fn script(tuning: &mut Tuning, speed: f64, jump_speed: f64, gravity: f64, tick: f64) {
    // A script moves before it first applies gravity, which is worth half a tick of launch speed.
    set_jump(tuning, gravity, jump_speed + gravity * tick / 2.0);
    (tuning.terminal_velocity, tuning.jump_buffer, tuning.coyote_time) = (MOST, 0.0, 0.0);
    let ground = &mut tuning.ground;
    (ground.law, ground.speed, ground.acceleration, ground.braking) =
        (Law::Approach, speed, MOST, MOST);
    tuning.air = tuning.ground;
}

fn strafe(tuning: &mut Tuning) {
    (tuning.gravity, tuning.jump_height) = (800.0 * UNIT, 45.0 * UNIT);
    (tuning.step_height, tuning.terminal_velocity) = (18.0 * UNIT, 3500.0 * UNIT);
    tuning.max_slope_degrees = libm::acos(0.7).to_degrees();
    (tuning.look_period, tuning.ramp_lift) = (0.015, true);
    let ground = &mut tuning.ground;
    (ground.law, ground.speed, ground.acceleration) = (Law::Strafe, 320.0 * UNIT, 3200.0 * UNIT);
    (ground.friction, ground.stop_speed) =
        (Decay::from_rate(4.0).unwrap_or_default(), 100.0 * UNIT);
    tuning.air = tuning.ground;
    (tuning.air.speed, tuning.air.friction) = (30.0 * UNIT, Decay::ZERO);
}

fn platformer(tuning: &mut Tuning) {
    (tuning.mode, tuning.shape) = (Mode::SideView, BodyShape::Box);
    (tuning.radius, tuning.height, tuning.crouch_height) = (4.0 * PIXEL, 11.0 * PIXEL, 6.0 * PIXEL);
    (tuning.step_height, tuning.corner_nudge, tuning.slide_on_ceiling) =
        (PIXEL, 4.0 * PIXEL, false);
    set_jump(tuning, 900.0 * PIXEL, 105.0 * PIXEL);
    (tuning.terminal_velocity, tuning.hang_speed) = (160.0 * PIXEL, 40.0 * PIXEL);
    for (handling, share) in [(&mut tuning.ground, 1.0), (&mut tuning.air, 0.65)] {
        (handling.law, handling.speed) = (Law::Approach, 90.0 * PIXEL);
        handling.acceleration = 1000.0 * PIXEL * share;
        handling.braking = handling.acceleration;
    }
}

fn set_jump(tuning: &mut Tuning, gravity: f64, launch_speed: f64) {
    (tuning.gravity, tuning.jump_height) = (gravity, launch_speed * launch_speed / (2.0 * gravity));
}
