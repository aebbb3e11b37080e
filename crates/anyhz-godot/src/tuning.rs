//! The tuning as a resource.

use anyhz::Tuning;
use godot::prelude::*;

use crate::moves::feel_named;
use crate::resource::{Holder, resource};

resource! {
    /// How an `AnyhzBody3D` or `AnyhzBody2D` feels. It can be edited while the game runs.
    ///
    /// The body's size comes from its collision shape.
    AnyhzTuning holds tuning: Tuning;
    methods {
        /// The tuning of a feel: "default", "template", "strafe" or "platformer".
        #[func]
        fn from_feel(name: StringName) -> Option<Gd<Self>> {
            feel_named("AnyhzTuning", &name).map(|feel| Self::holding(feel.tuning()))
        }
    }
    properties {
        /// The speed that a full walk settles at on the floor.
        #[export_group(name = "Ground", prefix = "ground_")]
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m/s"))]
        ground_speed(get_ground_speed, set_ground_speed): f64 = ground.speed;

        /// Decay eases toward the walk, by friction and pushback. Approach goes straight there, by
        /// acceleration and braking. Strafe has friction and acceleration, and gains speed in a turn.
        #[export(enum = (Decay, Approach, Strafe))]
        ground_law(get_ground_law, set_ground_law): i64 = ground.law;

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

        /// How fast the velocity changes with a walk, under Approach and Strafe.
        #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "m/s²"))]
        ground_acceleration(get_ground_acceleration, set_ground_acceleration): f64 = ground.acceleration;

        /// How fast it stops with no walk, under Approach.
        #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "m/s²"))]
        ground_braking(get_ground_braking, set_ground_braking): f64 = ground.braking;

        /// Under Strafe, friction weakens no further below this speed, so that a stop is crisp.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
        ground_stop_speed(get_ground_stop_speed, set_ground_stop_speed): f64 = ground.stop_speed;

        /// The speed that a full walk settles at in the air.
        #[export_group(name = "Air", prefix = "air_")]
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m/s"))]
        air_speed(get_air_speed, set_air_speed): f64 = air.speed;

        /// Decay eases toward the walk, by friction and pushback. Approach goes straight there, by
        /// acceleration and braking. Strafe has friction and acceleration, and gains speed in a turn.
        #[export(enum = (Decay, Approach, Strafe))]
        air_law(get_air_law, set_air_law): i64 = air.law;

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

        /// How fast the velocity changes with a walk, under Approach and Strafe.
        #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "m/s²"))]
        air_acceleration(get_air_acceleration, set_air_acceleration): f64 = air.acceleration;

        /// How fast it stops with no walk, under Approach.
        #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "m/s²"))]
        air_braking(get_air_braking, set_air_braking): f64 = air.braking;

        /// Under Strafe, friction weakens no further below this speed, so that a stop is crisp.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
        air_stop_speed(get_air_stop_speed, set_air_stop_speed): f64 = air.stop_speed;

        /// Downward acceleration. At Earth's 9.8, jumps feel floaty.
        #[export_group(name = "Fall")]
        #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "m/s²"))]
        gravity(get_gravity, set_gravity): f64 = gravity;

        /// Gravity on the way down. Well above `gravity`, jumps feel snappy. -1 means the same.
        #[export(range = (-1.0, 120.0, 0.01, or_greater, suffix = "m/s²"))]
        fall_gravity(get_fall_gravity, set_fall_gravity): f64 = fall_gravity;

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

        /// While jump is held, a rise or fall that is slower than this hangs.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
        hang_speed(get_hang_speed, set_hang_speed): f64 = hang_speed;

        /// The share of gravity that is left while hanging.
        #[export(range = (0.0, 1.0, 0.01))]
        hang_gravity_scale(get_hang_gravity_scale, set_hang_gravity_scale): f64 = hang_gravity_scale;

        /// The speed that a dash adds.
        #[export_group(name = "Dash", prefix = "dash_")]
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
        dash_speed(get_dash_speed, set_dash_speed): f64 = dash_speed;

        /// The least time between dashes.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        dash_cooldown(get_dash_cooldown, set_dash_cooldown): f64 = dash_cooldown;

        /// A steady acceleration, such as wind. Its y is up, in 2D too.
        #[export_group(name = "Forces")]
        #[export]
        force(get_force, set_force): Vector3 = force;

        /// The share of gravity that pulls the body down a slope. At 1, it is a sledge.
        #[export(range = (0.0, 10.0, 0.01))]
        slope_gravity(get_slope_gravity, set_slope_gravity): f64 = slope_gravity;

        /// Ramps turn speed into height, so a fast body flies off them. With Strafe, it can surf.
        #[export]
        ramp_lift(get_ramp_lift, set_ramp_lift): bool = ramp_lift;

        /// The air steers up and down too, by `set_climb`. There is no gravity and no floor.
        #[export]
        flying(get_flying, set_flying): bool = flying;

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
}
