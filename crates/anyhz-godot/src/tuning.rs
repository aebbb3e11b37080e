//! The tuning as a resource. Every property is checked as it is set, so the whole is always valid.

use anyhz::{Blend, Decay, Error, Heading, Tuning};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::{inspector, report};

/// The `idle` that stands for "the same as friction".
const LIKE_FRICTION: f64 = -1.0;

/// How a field of the tuning shows as a property.
trait Property: Sized {
    type Shown;
    fn show(self) -> Self::Shown;
    fn take(shown: Self::Shown) -> Result<Self, Error>;
}

impl Property for f64 {
    type Shown = f64;
    fn show(self) -> f64 {
        self
    }
    fn take(shown: f64) -> Result<Self, Error> {
        Ok(shown)
    }
}

impl Property for bool {
    type Shown = bool;
    fn show(self) -> bool {
        self
    }
    fn take(shown: bool) -> Result<Self, Error> {
        Ok(shown)
    }
}

impl Property for Decay {
    type Shown = f64;
    fn show(self) -> f64 {
        self.rate()
    }
    fn take(shown: f64) -> Result<Self, Error> {
        Self::from_rate(shown)
    }
}

impl Property for Option<Decay> {
    type Shown = f64;
    fn show(self) -> f64 {
        self.map_or(LIKE_FRICTION, Decay::rate)
    }
    fn take(shown: f64) -> Result<Self, Error> {
        // A slider passes through the values between.
        (!(LIKE_FRICTION..0.0).contains(&shown)).then(|| Decay::from_rate(shown)).transpose()
    }
}

impl Property for Blend {
    type Shown = bool;
    fn show(self) -> bool {
        self == Self::Linear
    }
    fn take(linear: bool) -> Result<Self, Error> {
        Ok(if linear { Self::Linear } else { Self::Clamped })
    }
}

impl Property for Heading {
    type Shown = bool;
    fn show(self) -> bool {
        self == Self::Full
    }
    fn take(full: bool) -> Result<Self, Error> {
        Ok(if full { Self::Full } else { Self::Horizontal })
    }
}

impl AnyhzTuning {
    pub fn holding(tuning: Tuning) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().tuning = tuning;
        resource
    }

    /// Has the inspector show lengths in the unit of the body that was last given this.
    pub fn show_in_pixels(mut this: Gd<Self>, is_in_pixels: bool) {
        let was_in_pixels = std::mem::replace(&mut this.bind_mut().is_in_pixels, is_in_pixels);
        if was_in_pixels != is_in_pixels {
            this.notify_property_list_changed();
        }
    }
}

#[godot_api]
impl IResource for AnyhzTuning {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if self.is_in_pixels {
            inspector::to_pixels(property);
        }
    }
}

/// Declares the class, with a getter and a checked setter for each property.
macro_rules! properties {
    ($($(#$attribute:tt)* $name:ident($get:ident, $set:ident): $type:ident = $($field:ident).+;)*) => {
        /// How an `AnyhzBody3D` or `AnyhzBody2D` feels. It can be edited while the game runs.
        ///
        /// The body's size comes from its collision shape.
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct AnyhzTuning {
            $($(#$attribute)* #[var(get = $get, set = $set)] $name: PhantomVar<$type>,)*
            pub tuning: Tuning,
            is_in_pixels: bool,
            base: Base<Resource>,
        }

        #[godot_api]
        impl AnyhzTuning {$(
            #[func]
            fn $get(&self) -> $type {
                self.tuning.$($field).+.show()
            }

            #[func]
            fn $set(&mut self, value: $type) {
                let mut tuning = self.tuning;
                let taken = Property::take(value).map(|value| tuning.$($field).+ = value);
                let checked = taken.and_then(|()| tuning.validate());
                if report(concat!("AnyhzTuning.", stringify!($name)), checked).is_some() {
                    self.tuning = tuning;
                    self.base_mut().emit_changed();
                }
            }
        )*}
    };
}

properties! {
    /// The speed that a full walk settles at on the floor.
    #[export_group(name = "Ground", prefix = "ground_")]
    #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m/s"))]
    ground_speed(get_ground_speed, set_ground_speed): f64 = ground.speed;

    /// The rate of decay when steering with the velocity. If low, boosts last and starts are slow.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    ground_friction(get_ground_friction, set_ground_friction): f64 = ground.friction;

    /// The rate of decay when steering against the velocity. If high, holding back stops a dash.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    ground_pushback(get_ground_pushback, set_ground_pushback): f64 = ground.pushback;

    /// The rate of decay with no walk. -1 means the same as the friction.
    #[export(range = (-1.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    ground_idle(get_ground_idle, set_ground_idle): f64 = ground.idle;

    /// Off, steering sideways is all pushback. On, it is half pushback and half friction.
    #[export]
    ground_linear_blend(get_ground_linear_blend, set_ground_linear_blend): bool = ground.blend;

    /// Counts the fall in the heading, so that a fast fall brakes like steering sideways.
    #[export]
    ground_full_heading(get_ground_full_heading, set_ground_full_heading): bool = ground.heading;

    /// The speed that a full walk settles at in the air.
    #[export_group(name = "Air", prefix = "air_")]
    #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m/s"))]
    air_speed(get_air_speed, set_air_speed): f64 = air.speed;

    /// The rate of decay when steering with the velocity. If low, boosts last and starts are slow.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    air_friction(get_air_friction, set_air_friction): f64 = air.friction;

    /// The rate of decay when steering against the velocity. If high, holding back stops a dash.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    air_pushback(get_air_pushback, set_air_pushback): f64 = air.pushback;

    /// The rate of decay with no walk. -1 means the same as the friction.
    #[export(range = (-1.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    air_idle(get_air_idle, set_air_idle): f64 = air.idle;

    /// Off, steering sideways is all pushback. On, it is half pushback and half friction.
    #[export]
    air_linear_blend(get_air_linear_blend, set_air_linear_blend): bool = air.blend;

    /// Counts the fall in the heading, so that a fast fall brakes like steering sideways.
    #[export]
    air_full_heading(get_air_full_heading, set_air_full_heading): bool = air.heading;

    /// Downward acceleration. At Earth's 9.8, jumps feel floaty.
    #[export_group(name = "Fall")]
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "m/s²"))]
    gravity(get_gravity, set_gravity): f64 = gravity;

    /// The fastest fall.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
    terminal_velocity(get_terminal_velocity, set_terminal_velocity): f64 = terminal_velocity;

    /// The fastest fall while jump is held. Set it to `terminal_velocity` for no glide.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
    glide_terminal_velocity(get_glide_terminal_velocity, set_glide_terminal_velocity): f64 = glide_terminal_velocity;

    /// The rate at which a faster fall slows to its limit. If high, opening a glide is a jolt.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    fall_brake(get_fall_brake, set_fall_brake): f64 = fall_brake;

    /// The height of a full jump. Zero turns jumping off.
    #[export_group(name = "Jump")]
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    jump_height(get_jump_height, set_jump_height): f64 = jump_height;

    /// The share of the rise that is kept when jump is released early. Try 0.5 for short hops.
    #[export(range = (0.0, 1.0, 0.01))]
    jump_cut(get_jump_cut, set_jump_cut): f64 = jump_cut;

    /// How long before a landing a press still jumps. If short, presses get lost.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    jump_buffer(get_jump_buffer, set_jump_buffer): f64 = jump_buffer;

    /// How long after walking off an edge a press still jumps.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    coyote_time(get_coyote_time, set_coyote_time): f64 = coyote_time;

    /// The speed that a dash adds.
    #[export_group(name = "Dash", prefix = "dash_")]
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
    dash_speed(get_dash_speed, set_dash_speed): f64 = dash_speed;

    /// The least time between dashes.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    dash_cooldown(get_dash_cooldown, set_dash_cooldown): f64 = dash_cooldown;

    /// The height while crouching. A capsule's is at least its width.
    #[export_group(name = "Body")]
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    crouch_height(get_crouch_height, set_crouch_height): f64 = crouch_height;

    /// The share of the ground speed that is left while crouching.
    #[export(range = (0.0, 1.0, 0.01))]
    crouch_speed_scale(get_crouch_speed_scale, set_crouch_speed_scale): f64 = crouch_speed_scale;

    /// The tallest step that can be walked up or down. If low, clutter blocks the way. Left as it
    /// is, it is held to a third of a 2D body's height.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    step_height(get_step_height, set_step_height): f64 = step_height;

    /// How far the body must be able to go on along a step. If low, uneven walls are stairs.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    min_step_depth(get_min_step_depth, set_min_step_depth): f64 = min_step_depth;

    /// The steepest ground that can be stood on.
    #[export(range = (0.0, 89.0, 0.1, degrees))]
    max_slope_degrees(get_max_slope_degrees, set_max_slope_degrees): f64 = max_slope_degrees;

    /// Measures the ground speed along a slope, and not on the level.
    #[export]
    speed_along_slope(get_speed_along_slope, set_speed_along_slope): bool = speed_along_slope;

    /// How far a body in the air is shifted to clear a corner, up to half of its width.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "m"))]
    corner_nudge(get_corner_nudge, set_corner_nudge): f64 = corner_nudge;

    /// On, a sloping ceiling turns a jump aside. Off, it stops the rise.
    #[export]
    slide_on_ceiling(get_slide_on_ceiling, set_slide_on_ceiling): bool = slide_on_ceiling;

    /// Drops a platform's horizontal velocity on leaving it, so a jump comes down behind.
    #[export]
    drop_ground_velocity(get_drop_ground_velocity, set_drop_ground_velocity): bool = drop_ground_velocity;

    /// How far the eye of `get_eye_offset` rests below the top of the head.
    #[export_group(name = "View")]
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    eye_depth(get_eye_depth, set_eye_depth): f64 = eye_depth;

    /// The rate at which the eye catches up after a step or a crouch. If high, stairs jolt.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "/s"))]
    eye_glide(get_eye_glide, set_eye_glide): f64 = eye_glide;

    /// How often the walk turns with the view under `steer`. If long, turns feel coarse.
    #[export(range = (0.001, 0.05, 0.001, or_greater, suffix = "s"))]
    look_period(get_look_period, set_look_period): f64 = look_period;
}
