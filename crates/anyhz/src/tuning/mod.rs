mod handling;

#[cfg(feature = "bevy_reflect")]
use bevy_reflect::std_traits::ReflectDefault;

pub use self::handling::{Blend, Handling, Heading, Law};
use crate::decay::Decay;
use crate::describe::choices;
use crate::error::Error;

// Logs of input are stored, and a positional format knows a field by its place. New ones go last.
crate::settings! {
    /// How a [`Mover`](crate::Mover) feels.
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
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
    #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "bevy_reflect", reflect(Default, no_auto_register))]
    pub struct Tuning {
        /// Downward acceleration. At Earth's 9.8, jumps feel floaty.
        gravity: f64 = 20.0, in "m/s²", group "Fall";
        /// The fastest fall.
        terminal_velocity: f64 = 50.0, in "m/s", slider 100, group "Fall";
        /// The fastest fall while jump is held. Set it to `terminal_velocity` for no glide.
        glide_terminal_velocity: f64 = 4.0, in "m/s", slider 100, group "Fall";
        /// How fast a fall that is over its limit slows to it. If high, opening a glide is a jolt.
        fall_brake: Decay = Decay { rate: 10.0 }, in "/s", group "Fall";
        /// The height of a full jump. Zero turns jumping off.
        jump_height: f64 = 1.5, in "m", slider 10, group "Jump";
        /// The share of the rise that is kept when jump is released early. Try 0.5 for short hops.
        jump_cut: f64 = 1.0, from 0 to 1, group "Jump";
        /// How long before a landing a press still jumps. If short, presses get lost.
        jump_buffer: f64 = 0.1, in "s", slider 0.5, group "Jump";
        /// How long after walking off an edge a press still jumps.
        coyote_time: f64 = 0.1, in "s", slider 0.5, group "Jump";
        /// The speed that a dash adds.
        dash_speed: f64 = 25.0, in "m/s", slider 100, group "Dash";
        /// The least time between dashes.
        dash_cooldown: f64 = 1.0, in "s", group "Dash";
        /// The radius of the body, or half the width of a box.
        radius: f64 = 0.4, in "m", from 0.01 to 5_000, group "Build";
        /// The height of the body. A capsule's is at least twice its radius.
        height: f64 = 1.8, in "m", from 0.02 to 10_000, group "Build";
        /// The height while crouching. It is held to what the body's shape and height allow.
        crouch_height: f64 = 1.0, in "m", slider 3, group "Body";
        /// The share of the ground speed that is left while crouching.
        crouch_speed_scale: f64 = 0.5, from 0 to 1, group "Body";
        /// The tallest step that can be walked up. If low, clutter blocks the way. Left as it is, it
        /// is held to a third of the body's height.
        step_height: f64 = 0.35, in "m", slider 1, group "Body";
        /// The steepest ground that can be stood on.
        max_slope_degrees: f64 = 45.0, in "°", from 0 to 89, group "Body";
        /// Which directions the body can move in: all, x and y, or x and z.
        mode: Mode = Mode::Free, group "Build";
        /// Horizontal motion while grounded.
        ground: Handling = Handling::default(), group "Ground";
        /// Horizontal motion while airborne.
        air: Handling = Handling::decaying(8.0, 0.8, 6.0), group "Air";
        /// How often the walk turns with the view under [`steer`](crate::Mover::steer). If long,
        /// turns feel coarse. If short, they cost more.
        look_period: f64 = 0.008, in "s", from 0.001 to 1, slider 0.05, group "View";
        /// How far the body must be able to go on, once lifted onto a step. With less room the step
        /// is a wall. If low, a wall of uneven blocks is a staircase.
        min_step_depth: f64 = 0.15, in "m", slider 1, group "Body";
        /// Whether the ground speed is measured along a slope. Otherwise it is measured on the
        /// level, and a run up or down a hill covers more ground.
        speed_along_slope: bool = false, group "Body";
        /// How far the [eye](crate::Mover::eye_height) rests below the top of the head. It is held
        /// to half the body's height.
        eye_depth: f64 = 0.15, in "m", slider 1, group "View";
        /// How fast the eye catches up after a step or a crouch. If high, stairs jolt. If low, the
        /// view sinks on the way uphill.
        eye_glide: Decay = Decay { rate: 20.0 }, in "/s", group "View";
        /// Whether the body drops the horizontal velocity of moving ground on leaving it. Otherwise
        /// the air's law acts relative to that, so a standing jump comes down where it left.
        drop_ground_velocity: bool = false, group "Body";
        /// Takes the place of `gravity` on the way down. Well above it, jumps feel snappy.
        fall_gravity: Option<f64> = None, in "m/s²", slider 120, follows "gravity", group "Fall";
        /// While jump is held, a rise or fall that is slower than this hangs. Zero turns that off.
        hang_speed: f64 = 0.0, in "m/s", slider 10, group "Jump";
        /// The share of gravity that is left while hanging.
        hang_gravity_scale: f64 = 0.5, from 0 to 1, group "Jump";
        /// A steady acceleration on top of the laws, such as wind. Its y is up, in 2D too. An upward
        /// part that beats gravity lifts the body, up to `terminal_velocity`.
        force: [f64; 3] = [0.0; 3], in "m/s²", from -10_000 to 10_000, group "Forces";
        /// The share of gravity that pulls a grounded body down a slope. At 1, it is a sledge.
        slope_gravity: f64 = 0.0, from 0 to 10, group "Forces";
        /// Whether ramps turn speed into height, so that a fast body runs up steep ones and flies
        /// off crests. Under the strafe law it can then surf.
        ramp_lift: bool = false, group "Forces";
        /// Whether the air's law steers up and down too, by [`set_climb`](crate::Mover::set_climb).
        /// There is then no gravity, and nothing is ground.
        flying: bool = false, group "Forces";
        /// A round foot sinks at a ledge, and a flat one stands level. A box keeps to the axes.
        shape: BodyShape = BodyShape::Capsule, group "Build";
        /// How far a body in the air is shifted to clear a corner that it runs into, up to its
        /// radius. Zero turns it off.
        corner_nudge: f64 = 0.0, in "m", slider 0.5, group "Body";
        /// Whether a sloping ceiling turns a rise aside. Otherwise it stops the rise, as a level one does.
        slide_on_ceiling: bool = true, group "Body";
        /// The deepest drop that the body walks down without leaving the ground.
        snap_distance: Option<f64> = None, in "m", slider 2, follows "step_height", group "Body";
        /// Whether up follows the ground's normal, for loops, walls and ceilings. In the air it is
        /// gravity's again.
        up_from_ground: bool = false, group "Up";
        /// With `up_from_ground`, a slower body drops off ground that is too steep for gravity's up.
        /// At zero it never does.
        drop_off_speed: f64 = 0.0, in "m/s", slider 30, group "Up";
        /// How fast the drawn body and the view catch up with a new up. If high, a flip is a jolt.
        up_glide: Decay = Decay { rate: 12.0 }, in "/s", group "Up";
        /// What the character turns to face: nothing, its walk, its velocity or its aim.
        face: Face = Face::Held, group "Facing";
        /// The rate of the spring that turns it. If low, it is slow to come round.
        turn_glide: Decay = Decay { rate: 20.0 }, in "/s", group "Facing";
        /// Above zero, it turns at this steady speed, and not by the spring.
        turn_speed_degrees: f64 = 0.0, in "°/s", slider 1440, group "Facing";
        /// Whether a body that crouches stays down once crouch is released, as in a slide.
        stays_low: bool = false, group "Body";
    }

    fn check_ranges("");
}

choices! {
    /// The shape of a body. Each stands along its up, and is placed by the lowest point of its axis.
    pub enum BodyShape {
        /// Round at the foot and the head.
        Capsule,
        /// Flat at the foot and the head.
        Cylinder,
        /// Twice the radius wide, along both x and z. It keeps to those axes.
        Box,
    }

    /// What a character turns to face.
    pub enum Face {
        /// Nothing. The game sets its yaw.
        Held,
        /// The walk, while one is held.
        Walk,
        /// Its velocity over the ground, while it has any.
        Velocity,
        /// The aim, or else the view that steers it.
        Aim,
    }

    /// Which directions the body can move in.
    pub enum Mode {
        /// All three.
        Free,
        /// x and y. The z of every input is dropped.
        SideView,
        /// x and z, with no gravity. The body is always grounded, and every solid is a wall.
        TopDown,
    }
}

impl Tuning {
    /// Checks every field against its range, as a [`Mover`](crate::Mover) does on being given it.
    pub fn validate(&self) -> Result<(), Error> {
        self.check_ranges()?;
        self.ground.check_as_ground()?;
        self.air.check_as_air()?;
        Error::check_range("height", self.height, self.least_height(), f64::MAX)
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
