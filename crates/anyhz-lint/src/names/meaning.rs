//! What a name suggests. Values are traced wherever they can be, and names settle the rest.

use super::{fold, has_word, with_folded, words};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Meaning: u32 {
        /// The length of a frame.
        const DELTA = 1;
        /// Some other time.
        const TIME = 1 << 1;
        /// Something that counts up or down to a deadline.
        const TIMER = 1 << 2;
        /// How far along a tween is.
        const PROGRESS = 1 << 3;
        /// Where a thing is, or how it looks.
        const POSE = 1 << 4;
        const VELOCITY = 1 << 5;
        const ACCELERATION = 1 << 6;
        /// Some other amount for each unit of time.
        const RATE = 1 << 7;
        const DAMPING = 1 << 8;
        /// An amount that is applied once.
        const IMPULSE = 1 << 9;
        /// A size or a period, such as things wrap around by.
        const EXTENT = 1 << 10;
        /// A difference that was measured, and so already covers one frame.
        const CHANGE = 1 << 11;
        /// A copy from the frame before.
        const PREVIOUS = 1 << 12;
        /// Something that has just happened.
        const EVENT = 1 << 13;
        const CONTACT = 1 << 14;
        /// A contact that lasts.
        const GROUND = 1 << 15;
        const POINTER = 1 << 16;
        const INPUT = 1 << 17;
        /// A position in a list, a sum or a statistic.
        const TALLY = 1 << 18;
        const SCRATCH = 1 << 19;
        /// A function that moves the game on.
        const UPDATE = 1 << 20;
        const HEADING = 1 << 21;
        /// Time that a fixed tick has yet to catch up on.
        const BACKLOG = 1 << 22;

        const PACE = Self::VELOCITY.bits() | Self::ACCELERATION.bits() | Self::RATE.bits()
            | Self::DAMPING.bits();
        const MOTION = Self::POSE.bits() | Self::VELOCITY.bits();
    }
}

impl Meaning {
    pub fn of(name: &str) -> Self {
        let meaning: Self = words(name).map(|word| with_folded(word, Self::of_word)).collect();
        if is_delta(name, meaning) {
            Self::DELTA
        } else if meaning.contains(Self::TIME) && has_word(name, &["scale", "multiplier", "factor"])
        {
            // Slow motion is a plain ratio.
            Self::empty()
        } else if meaning.contains(Self::POINTER) && has_word(name, &["dx", "dy", "scroll"]) {
            Self::POINTER | Self::CHANGE
        } else {
            meaning
        }
    }

    /// `mouse_delta` and its kin.
    pub fn is_mouse_motion(self) -> bool {
        self.contains(Self::POINTER | Self::CHANGE)
    }

    #[rustfmt::skip]
    fn of_word(word: &str) -> Self {
        match word {
            "time" | "elapsed" | "now" | "seconds" | "secs" | "ms" | "millis" | "milliseconds"
            | "timestamp" | "clock" | "dt" | "timestep" | "deltatime" | "gametime" => Self::TIME,
            "timer" | "cooldown" | "countdown" | "counter" | "frame" | "frames" | "ticks"
            | "ticker" | "life" | "lifetime" | "lifespan" | "age" | "ttl" | "delay" | "timeout"
            | "wait" | "cd" | "reload" | "invincible" | "invincibility" | "coyote"
            | "remaining" | "invulnerable" | "stun" | "blink" => Self::TIMER,
            "tick" => Self::TIMER | Self::UPDATE,
            "t" | "progress" | "percent" | "percentage" | "fraction" | "ratio" => Self::PROGRESS,
            "x" | "y" | "z" | "pos" | "position" | "location" | "translation" | "origin" | "rot"
            | "rotation" | "angle" | "angles" | "yaw" | "pitch" | "roll" | "heading" | "theta"
            | "phi" | "phase" | "scale" | "zoom" | "fov" | "alpha" | "opacity" | "modulate"
            | "color" | "colour" | "hue" | "offset" | "transform" | "volume" | "intensity"
            | "posx" | "posy" | "xpos" | "ypos" | "px" | "py" | "degrees" => Self::POSE,
            "radius" | "size" => Self::POSE | Self::EXTENT,
            "vel" | "velocity" | "velocities" | "speed" | "spd" | "vx" | "vy" | "vz" | "dx" | "dy"
            | "dz" | "velx" | "vely" | "xvel" | "yvel" | "speedx" | "speedy" | "xspeed" | "yspeed"
            | "hspeed" | "vspeed" | "xv" | "yv" | "momentum" | "spin" | "linvel"
            | "angvel" => Self::VELOCITY,
            "acc" | "accel" | "acceleration" | "gravity" | "grav" | "force" | "forces" | "thrust"
            | "torque" | "ax" | "ay" | "az" | "wind" => Self::ACCELERATION,
            "rate" | "regen" | "drain" | "growth" | "increment" => Self::RATE,
            "friction" | "fric" | "damp" | "damping" | "dampening" | "dampen" | "drag" | "decay"
            | "fade" | "resistance" | "inertia" | "decel" | "deceleration" | "decceleration"
            | "deacceleration"
            | "slowdown" | "brake" | "braking" | "falloff" | "shrink" => Self::DAMPING,
            "jump" | "impulse" | "knockback" | "recoil" | "kick" | "bounce" | "bounciness"
            | "restitution" | "damage" | "correction" | "mtv" | "cost" | "bonus"
            | "reward" | "snap" => Self::IMPULSE,
            "penetration" => Self::IMPULSE | Self::CONTACT,
            "width" | "height" | "length" | "pi" | "tau" | "duration" | "interval" | "period"
            | "spacing" | "tile" | "cell" | "grid" | "margin" | "padding" => Self::EXTENT,
            "delta" | "diff" | "relative" | "rel" | "xrel" | "yrel" | "displacement" | "motion"
            | "movement" | "moved" => Self::CHANGE,
            "last" | "prev" | "previous" | "old" | "was" | "then" | "before" => Self::PREVIOUS,
            "just" | "clicked" | "click" | "released" | "triggered" | "requested" | "tapped"
            | "changed" | "event" | "events" | "once" | "first" | "expired" | "finished"
            | "landed" | "destroyed" | "died" | "killed" | "swipe" | "dirty"
            | "pending" | "remove" => Self::EVENT,
            "hit" | "hits" | "collide" | "collides" | "collided" | "colliding" | "collision"
            | "collisions" | "overlap" | "overlaps" | "overlapping" | "intersect" | "intersects"
            | "intersection" | "intersecting" | "touches" | "touching" | "contact" | "aabb"
            | "raycast" => Self::CONTACT,
            "ground" | "grounded" | "floor" | "water" | "air" | "ladder" => Self::GROUND,
            "mouse" | "cursor" | "pointer" | "touch" | "wheel" => Self::POINTER,
            "input" | "key" | "keys" | "keyboard" | "button" | "axis" | "held" | "pressed"
            | "joystick" | "gamepad" | "stick" | "controls" => Self::INPUT,
            "index" | "idx" | "i" | "id" | "count" | "cnt" | "num" | "total" | "sum" | "fps"
            | "samples" | "calls" | "stats" | "version" | "level" | "score" | "lives" | "ammo"
            | "round" | "rounds" | "generation" | "points" | "coins" | "money" | "slot" | "page"
            | "selected" | "depth" | "avg" | "average" => Self::TALLY,
            "dir" | "direction" | "forward" => Self::HEADING,
            "lag" | "accumulator" | "accum" | "remainder" => Self::BACKLOG,
            "tmp" | "temp" | "scratch" => Self::SCRATCH,
            "update" | "process" | "step" | "animate" | "simulate" | "loop" | "think" => {
                Self::UPDATE
            }
            _ => Self::empty(),
        }
    }
}

/// Every word is one that names of a frame's length are made of, and one of them says so.
fn is_delta(name: &str, meaning: Meaning) -> bool {
    if !meaning.intersects(Meaning::TIME | Meaning::CHANGE) {
        return false;
    }
    // `GH_DT`, with the initials of the game.
    if let Some(initials) = name.strip_suffix("_DT") {
        return initials.len() <= 3 && initials != "MAX" && initials != "MIN";
    }
    let (mut is_named, mut is_span, mut is_time) = (false, false, false);
    for word in words(name) {
        match fold(word).as_str() {
            "dt" | "delta" | "deltatime" | "timestep" => is_named = true,
            "frame" | "step" => is_span = true,
            "time" => is_time = true,
            "t" | "m" | "p" | "f" | "g" | "s" | "ms" | "sec" | "secs" | "seconds" | "fixed"
            | "smooth" | "unscaled" | "scaled" | "real" | "raw" | "physics" | "game" | "in" => {}
            _ => return false,
        }
    }
    is_named || (is_span && is_time)
}
