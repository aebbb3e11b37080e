//! Each ready-made move as a resource.

use anyhz_moves::*;
use godot::prelude::*;

use crate::resource::resource;

resource! {
    /// Jumps again in the air.
    AnyhzAirJump holds settings: AirJump;
    properties {
        /// How many. One is a double jump.
        #[export(range = (0.0, 10.0, 1.0, or_greater))]
        count(get_count, set_count): i64 = count;
        /// The height of each.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        height(get_height, set_height): f64 = height;
        /// How far the jump turns the body to the walk. At 1 it can double back at full speed.
        #[export(range = (0.0, 1.0, 0.01))]
        redirect(get_redirect, set_redirect): f64 = redirect;
    }
}

resource! {
    /// Jumps at each landing while jump is held.
    AnyhzHop holds settings: Hop;
    properties {
        /// The speed that each hop adds.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        gain(get_gain, set_gain): f64 = gain;
        /// The speed at which hops add no more.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        top_speed(get_top_speed, set_top_speed): f64 = top_speed;
    }
}

resource! {
    /// Keeps a jump rising while jump is held.
    AnyhzHeldJump holds settings: HeldJump;
    properties {
        /// For how long at most.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        duration(get_duration, set_duration): f64 = duration;
    }
}

resource! {
    /// A timed dash, on `set_button(&"dash", held)`.
    AnyhzDash holds settings: Dash;
    properties {
        /// How fast it goes.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
        /// How long it lasts.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        duration(get_duration, set_duration): f64 = duration;
        /// The speed that is left at the end. If low, the dash stops dead.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        exit_speed(get_exit_speed, set_exit_speed): f64 = exit_speed;
        /// From the end of one to the start of the next.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        cooldown(get_cooldown, set_cooldown): f64 = cooldown;
        /// How many there are for each time in the air.
        #[export(range = (0.0, 10.0, 1.0, or_greater))]
        air_dashes(get_air_dashes, set_air_dashes): i64 = air_dashes;
        /// Whether it goes along the aim instead, up and down too.
        #[export]
        follows_aim(get_follows_aim, set_follows_aim): bool = follows_aim;
    }
}

resource! {
    /// Runs faster, on `set_button(&"sprint", held)`.
    AnyhzSprint holds settings: Sprint;
    properties {
        /// Multiplies the speed on the ground and in the air.
        #[export(range = (0.0, 3.0, 0.01, or_greater))]
        speed_scale(get_speed_scale, set_speed_scale): f64 = speed_scale;
    }
}

resource! {
    /// Slides on crouching at a run.
    AnyhzSlide holds settings: Slide;
    properties {
        /// The least speed that starts one.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        min_speed(get_min_speed, set_min_speed): f64 = min_speed;
        /// A slower run is boosted to this.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
        /// The rate at which it slows. If low, it goes far.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "/s"))]
        friction(get_friction, set_friction): f64 = friction;
        /// It ends under this speed, which is at most `speed`.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        end_speed(get_end_speed, set_end_speed): f64 = end_speed;
        /// How hard the walk turns it.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s²"))]
        steering(get_steering, set_steering): f64 = steering;
        /// The share of gravity that pulls it down a slope.
        #[export(range = (0.0, 10.0, 0.01))]
        slope_gravity(get_slope_gravity, set_slope_gravity): f64 = slope_gravity;
        /// For how long at most. Zero is no limit.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        duration(get_duration, set_duration): f64 = duration;
        /// From the end of one to the start of the next.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        cooldown(get_cooldown, set_cooldown): f64 = cooldown;
    }
}

resource! {
    /// Slows a fall while the walk presses into a wall.
    AnyhzWallSlide holds settings: WallSlide;
    properties {
        /// The speed that the fall is set to.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
        /// How fast the grip slips from there. At zero it holds for good.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s²"))]
        slip(get_slip, set_slip): f64 = slip;
    }
}

resource! {
    /// Jumps off a wall.
    AnyhzWallJump holds settings: WallJump;
    properties {
        /// How high it goes.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        height(get_height, set_height): f64 = height;
        /// The speed away from the wall.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        push_speed(get_push_speed, set_push_speed): f64 = push_speed;
        /// For how long the walk has no say. If short, one wall can be climbed.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        steer_lock(get_steer_lock, set_steer_lock): f64 = steer_lock;
        /// How far from a wall it can be made. At zero the body must touch it.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
        reach(get_reach, set_reach): f64 = reach;
    }
}

resource! {
    /// Runs along a wall that is met at speed. It is for 3D.
    AnyhzWallRun holds settings: WallRun;
    properties {
        /// The least speed along the wall.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        min_speed(get_min_speed, set_min_speed): f64 = min_speed;
        /// A slower run is boosted to this.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
        /// For how long at most.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        duration(get_duration, set_duration): f64 = duration;
        /// The share of gravity that is left once the body has stopped rising.
        #[export(range = (0.0, 1.0, 0.01))]
        gravity_scale(get_gravity_scale, set_gravity_scale): f64 = gravity_scale;
        /// How far from a wall a run can start. At zero the body must touch it.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
        reach(get_reach, set_reach): f64 = reach;
        /// How fast the walk builds up to `speed`. At zero the run starts there.
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s²"))]
        acceleration(get_acceleration, set_acceleration): f64 = acceleration;
        /// The share of an upward speed that is kept on starting.
        #[export(range = (0.0, 1.0, 0.01))]
        rise_kept(get_rise_kept, set_rise_kept): f64 = rise_kept;
    }
}

resource! {
    /// Climbs onto a ledge that the walk presses toward.
    AnyhzMantle holds settings: Mantle;
    properties {
        /// How far above the feet the ledge can be.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        reach(get_reach, set_reach): f64 = reach;
        /// How fast it goes.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
    }
}

resource! {
    /// Climbs within an area, by walking into the wall behind it or by `set_climb`.
    AnyhzLadder holds settings: Ladder;
    properties {
        /// The collision layer of the areas that are ladders.
        #[export(range = (1.0, 32.0, 1.0))]
        layer(get_layer, set_layer): i64 = layer;
        /// How fast it goes.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
        /// The height of a leap off it.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        jump_height(get_jump_height, set_jump_height): f64 = jump_height;
        /// The speed of that leap, away from the wall or else along the walk.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        push_speed(get_push_speed, set_push_speed): f64 = push_speed;
    }
}

resource! {
    /// Swims in an area. Jump goes up and crouch goes down.
    AnyhzSwim holds settings: Swim;
    properties {
        /// The collision layer of the areas that are water.
        #[export(range = (1.0, 32.0, 1.0))]
        layer(get_layer, set_layer): i64 = layer;
        /// How fast it goes.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
        /// The rate at which the water takes and gives speed. If low, a dive goes deep.
        #[export(range = (0.01, 20.0, 0.01, or_greater, suffix = "/s"))]
        drag(get_drag, set_drag): f64 = drag;
        /// The speed at which an idle body floats up. Below zero it sinks.
        #[export(range = (-5.0, 5.0, 0.01, or_less, or_greater, suffix = "m/s"))]
        buoyancy(get_buoyancy, set_buoyancy): f64 = buoyancy;
        /// The height of a leap from the surface.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        jump_height(get_jump_height, set_jump_height): f64 = jump_height;
        /// Whether swimming forward follows the aim up and down.
        #[export]
        follows_aim(get_follows_aim, set_follows_aim): bool = follows_aim;
    }
}

resource! {
    /// Flies, from one press of `set_button(&"fly", held)` to the next.
    AnyhzFly holds settings: Fly;
    properties {
        /// How fast it goes.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        speed(get_speed, set_speed): f64 = speed;
        /// The rate at which it starts and stops. If low, it drifts.
        #[export(range = (0.01, 20.0, 0.01, or_greater, suffix = "/s"))]
        response(get_response, set_response): f64 = response;
        /// Whether flying forward follows the aim up and down.
        #[export]
        follows_aim(get_follows_aim, set_follows_aim): bool = follows_aim;
    }
}

resource! {
    /// Hooks what `set_aim` points at, on `set_button(&"grapple", held)`.
    AnyhzGrapple holds settings: Grapple;
    properties {
        /// How far it reaches from the eye.
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
        range(get_range, set_range): f64 = range;
        /// Whether the body swings on the rope. Otherwise it is pulled straight to the hook.
        #[export]
        swings(get_swings, set_swings): bool = swings;
        /// The speed of a pull.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s"))]
        pull_speed(get_pull_speed, set_pull_speed): f64 = pull_speed;
        /// How hard the walk pushes a swing.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m/s²"))]
        steering(get_steering, set_steering): f64 = steering;
        /// From letting go to the next throw.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
        cooldown(get_cooldown, set_cooldown): f64 = cooldown;
    }
}
