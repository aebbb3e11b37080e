mod handling;

#[cfg(feature = "bevy_reflect")]
use bevy_reflect::std_traits::ReflectDefault;

pub use self::handling::{Blend, Handling, Heading, Law};
use crate::decay::Decay;
use crate::error::{Error, within};
use crate::limits::{LOOK_PERIODS, MAX_RATE, MAX_SETTING, MAX_SLOPE_GRAVITY};

/// How a [`Mover`](crate::Mover) feels. Units are metres and seconds.
///
/// Start from the default and change fields. Each runs from 0 to 10,000 unless it says otherwise.
///
/// ```
/// let mut tuning = anyhz::Tuning::default();
/// tuning.jump_height = 2.0;
/// tuning.air.friction = anyhz::Decay::from_half_life(1.5)?;
/// # tuning.validate()?;
/// # Ok::<(), anyhz::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "bevy_reflect", reflect(Default, no_auto_register))]
#[non_exhaustive]
pub struct Tuning {
    /// Downward acceleration, in m/s². At Earth's 9.8, jumps feel floaty.
    pub gravity: f64,
    /// The fastest fall, in m/s.
    pub terminal_velocity: f64,
    /// The fastest fall while jump is held, in m/s. Set it to `terminal_velocity` for no glide.
    pub glide_terminal_velocity: f64,
    /// How fast a fall that is over its limit slows to it. If high, opening a glide is a jolt.
    pub fall_brake: Decay,
    /// The height of a full jump, in metres. Zero turns jumping off.
    pub jump_height: f64,
    /// The share of the rise that is kept when jump is released early, from 0 to 1.
    pub jump_cut: f64,
    /// How long before a landing a press still jumps, in seconds. If short, presses get lost.
    pub jump_buffer: f64,
    /// How long after walking off an edge a press still jumps, in seconds.
    pub coyote_time: f64,
    /// The speed that a dash adds, in m/s.
    pub dash_speed: f64,
    /// The least time between dashes, in seconds.
    pub dash_cooldown: f64,
    /// The radius of the body, or half the width of a box, in metres, from 0.01.
    pub radius: f64,
    /// The height of the body, in metres, from 0.02. A capsule's is at least twice its radius.
    pub height: f64,
    /// The height while crouching, in metres. It is held between the least height and `height`.
    pub crouch_height: f64,
    /// The share of the ground speed that is left while crouching, from 0 to 1.
    pub crouch_speed_scale: f64,
    /// The tallest step that can be walked up or down, in metres. If low, clutter blocks the way.
    pub step_height: f64,
    /// The steepest ground that can be stood on, in degrees, up to 89.
    pub max_slope_degrees: f64,
    /// Which directions the body can move in.
    pub mode: Mode,
    /// Horizontal motion while grounded.
    pub ground: Handling,
    /// Horizontal motion while airborne.
    pub air: Handling,
    /// How often the walk turns with the view under [`steer`](crate::Mover::steer), in seconds,
    /// from 0.001 to 1. If long, turns feel coarse. If short, they cost more.
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_look_period"))]
    pub look_period: f64,
    /// How far the body must be able to go on, once lifted onto a step, in metres. With less room
    /// the step is a wall. If low, a wall of uneven blocks is a staircase.
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_min_step_depth"))]
    pub min_step_depth: f64,
    /// Whether `ground.speed` is measured along a slope. Otherwise it is measured on the level, and
    /// a run up or down a hill covers more ground.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub speed_along_slope: bool,
    /// How far the [eye](crate::Mover::eye_height) rests below the top of the head, in metres. It
    /// is held to half the body's height.
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_eye_depth"))]
    pub eye_depth: f64,
    /// How fast the eye catches up after a step or a crouch. If high, stairs jolt. If low, the view
    /// sinks on the way uphill.
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_eye_glide"))]
    pub eye_glide: Decay,
    /// Whether the body drops the horizontal velocity of moving ground on leaving it. Otherwise it
    /// keeps that, and the air's law acts relative to it, so a standing jump comes down where it left.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub drop_ground_velocity: bool,
    /// Takes the place of `gravity` on the way down. Well above it, jumps feel snappy.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub fall_gravity: Option<f64>,
    /// While jump is held, a rise or fall slower than this, in m/s, hangs. Zero turns that off.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub hang_speed: f64,
    /// The share of gravity that is left while hanging, from 0 to 1.
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_hang_gravity_scale"))]
    pub hang_gravity_scale: f64,
    /// A steady acceleration on top of the laws, such as wind, in m/s² and either way along each
    /// axis. An upward part that beats gravity lifts the body, up to `terminal_velocity`.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub force: [f64; 3],
    /// The share of gravity that pulls a grounded body down a slope, up to 10. At 1, it is a sledge.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub slope_gravity: f64,
    /// Whether ramps turn speed into height, so that a fast body runs up steep ones and flies off
    /// crests. Under [`Law::Strafe`] it can then surf.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub ramp_lift: bool,
    /// Whether the `air` law steers up and down too, by [`set_climb`](crate::Mover::set_climb).
    /// There is then no gravity, and nothing is ground.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub flying: bool,
    /// The shape of the body. A round foot sinks at a ledge, and a flat one stands level.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub shape: BodyShape,
    /// How far a body in the air is shifted to clear a corner that it runs into, in metres, up to
    /// its radius. Zero turns it off.
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub corner_nudge: f64,
    /// Whether a sloping ceiling turns a rise aside. Otherwise it stops the rise, as a level one does.
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_slide_on_ceiling"))]
    pub slide_on_ceiling: bool,
}

/// The shape of a body. Each is upright, and is placed by the lowest point of its axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub enum BodyShape {
    /// Round at the foot and the head.
    #[default]
    Capsule,
    /// Flat at the foot and the head.
    Cylinder,
    /// Twice the radius wide, along both x and z. It keeps to those axes.
    Box,
}

/// Which directions the body can move in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub enum Mode {
    /// All three.
    #[default]
    Free,
    /// x and y. The z of every input is dropped.
    SideView,
    /// x and z, with no gravity. The body is always grounded, and every solid is a wall.
    TopDown,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            gravity: 20.0,
            terminal_velocity: 50.0,
            glide_terminal_velocity: 4.0,
            fall_brake: Decay { rate: 10.0 },
            jump_height: 1.5,
            jump_cut: 1.0,
            jump_buffer: 0.1,
            coyote_time: 0.1,
            dash_speed: 25.0,
            dash_cooldown: 1.0,
            radius: 0.4,
            height: 1.8,
            crouch_height: 1.0,
            crouch_speed_scale: 0.5,
            step_height: 0.35,
            max_slope_degrees: 45.0,
            mode: Mode::Free,
            ground: Handling::decaying(8.0, 10.0, 20.0),
            air: Handling::decaying(8.0, 0.8, 6.0),
            look_period: usual_look_period(),
            min_step_depth: usual_min_step_depth(),
            speed_along_slope: false,
            drop_ground_velocity: false,
            shape: BodyShape::Capsule,
            corner_nudge: 0.0,
            slide_on_ceiling: usual_slide_on_ceiling(),
            eye_depth: usual_eye_depth(),
            eye_glide: usual_eye_glide(),
            fall_gravity: None,
            hang_speed: 0.0,
            hang_gravity_scale: usual_hang_gravity_scale(),
            force: [0.0; 3],
            slope_gravity: 0.0,
            ramp_lift: false,
            flying: false,
        }
    }
}

fn usual_look_period() -> f64 {
    0.008
}

fn usual_min_step_depth() -> f64 {
    0.15
}

fn usual_slide_on_ceiling() -> bool {
    true
}

fn usual_hang_gravity_scale() -> f64 {
    0.5
}

fn usual_eye_depth() -> f64 {
    0.15
}

fn usual_eye_glide() -> Decay {
    Decay { rate: 20.0 }
}

impl Tuning {
    /// Checks every field against its range, as a [`Mover`](crate::Mover) does on being given it.
    pub fn validate(&self) -> Result<(), Error> {
        let Self { ground, air, .. } = self;
        let ranges = [
            ("gravity", self.gravity, 0.0, MAX_SETTING),
            ("terminal_velocity", self.terminal_velocity, 0.0, MAX_SETTING),
            ("glide_terminal_velocity", self.glide_terminal_velocity, 0.0, MAX_SETTING),
            ("fall_brake", self.fall_brake.rate, 0.0, MAX_RATE),
            ("jump_height", self.jump_height, 0.0, MAX_SETTING),
            ("jump_cut", self.jump_cut, 0.0, 1.0),
            ("jump_buffer", self.jump_buffer, 0.0, MAX_SETTING),
            ("coyote_time", self.coyote_time, 0.0, MAX_SETTING),
            ("dash_speed", self.dash_speed, 0.0, MAX_SETTING),
            ("dash_cooldown", self.dash_cooldown, 0.0, MAX_SETTING),
            ("radius", self.radius, 0.01, MAX_SETTING / 2.0),
            ("height", self.height, self.least_height(), MAX_SETTING),
            ("crouch_height", self.crouch_height, 0.0, MAX_SETTING),
            ("crouch_speed_scale", self.crouch_speed_scale, 0.0, 1.0),
            ("step_height", self.step_height, 0.0, MAX_SETTING),
            ("max_slope_degrees", self.max_slope_degrees, 0.0, 89.0),
            ("ground.speed", ground.speed, 0.0, MAX_SETTING),
            ("ground.friction", ground.friction.rate, 0.0, MAX_RATE),
            ("ground.pushback", ground.pushback.rate, 0.0, MAX_RATE),
            ("ground.idle", ground.idle.unwrap_or_default().rate, 0.0, MAX_RATE),
            ("air.speed", air.speed, 0.0, MAX_SETTING),
            ("air.friction", air.friction.rate, 0.0, MAX_RATE),
            ("air.pushback", air.pushback.rate, 0.0, MAX_RATE),
            ("air.idle", air.idle.unwrap_or_default().rate, 0.0, MAX_RATE),
            ("look_period", self.look_period, LOOK_PERIODS.0, LOOK_PERIODS.1),
            ("min_step_depth", self.min_step_depth, 0.0, MAX_SETTING),
            ("corner_nudge", self.corner_nudge, 0.0, MAX_SETTING),
            ("eye_depth", self.eye_depth, 0.0, MAX_SETTING),
            ("eye_glide", self.eye_glide.rate, 0.0, MAX_RATE),
            ("ground.acceleration", ground.acceleration, 0.0, MAX_SETTING),
            ("ground.braking", ground.braking, 0.0, MAX_SETTING),
            ("ground.stop_speed", ground.stop_speed, 0.0, MAX_SETTING),
            ("air.acceleration", air.acceleration, 0.0, MAX_SETTING),
            ("air.braking", air.braking, 0.0, MAX_SETTING),
            ("air.stop_speed", air.stop_speed, 0.0, MAX_SETTING),
            ("fall_gravity", self.fall_gravity.unwrap_or_default(), 0.0, MAX_SETTING),
            ("hang_speed", self.hang_speed, 0.0, MAX_SETTING),
            ("hang_gravity_scale", self.hang_gravity_scale, 0.0, 1.0),
            ("slope_gravity", self.slope_gravity, 0.0, MAX_SLOPE_GRAVITY),
        ];
        let force = self.force.map(|part| ("force", part, -MAX_SETTING, MAX_SETTING));
        for (name, value, min, max) in ranges.into_iter().chain(force) {
            within(name, value, min, max)?;
        }
        Ok(())
    }

    pub(crate) fn least_height(&self) -> f64 {
        if self.shape == BodyShape::Capsule { 2.0 * self.radius } else { 0.02 }
    }
}

impl Mode {
    /// `vector` without its part along the axis that is held.
    pub(crate) fn confine(self, vector: glam::DVec3) -> glam::DVec3 {
        match self {
            Self::Free => vector,
            Self::SideView => vector.with_z(0.0),
            Self::TopDown => vector.with_y(0.0),
        }
    }

    /// The part of a spin that keeps to the plane of motion.
    pub(crate) fn confine_spin(self, spin: glam::DVec3) -> glam::DVec3 {
        if self == Self::Free { spin } else { spin - self.confine(spin) }
    }
}
