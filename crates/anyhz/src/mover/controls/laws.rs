//! The laws that the held input and the tuning call for, before walls have their say.

use glam::{DVec2, DVec3};

use super::Controls;
use crate::limits::{MAX_RATE, MAX_SETTING};
use crate::math::with_height;
use crate::mover::contact::Body;
use crate::mover::law::{Drive, Fall, Rates, Rule, Strafe, Weight, Wish};
use crate::mover::tolerance::PULL_FADE;
use crate::tuning::{Heading, Law, Tuning};

/// The vertical law in the air.
pub fn fall(controls: &Controls, body: &Body, tuning: &Tuning) -> Fall {
    let (lift, speed) = (tuning.force[1], body.velocity.y - body.ground_velocity().y);
    if controls.lead.is_some_and(|lead| lead.rises) {
        return Fall::Free { speed, gravity: 0.0, until: speed, terminal: speed };
    }
    let weight = Weight {
        rising: body.build.gravity - lift,
        falling: (tuning.fall_gravity.unwrap_or(tuning.gravity) * body.field.scale - lift).max(0.0),
        hang_speed: if controls.jump { tuning.hang_speed } else { 0.0 },
        hang_scale: tuning.hang_gravity_scale,
        fastest_rise: tuning.terminal_velocity,
    };
    let limit =
        if controls.jump { tuning.glide_terminal_velocity } else { tuning.terminal_velocity };
    Fall::new(speed, &weight, limit, tuning.fall_brake.rate)
}

/// The steering law for the ground or the air.
pub fn drive(controls: &Controls, body: &Body, tuning: &Tuning, fall: Fall) -> Drive {
    if let Some(lead) = &controls.lead {
        return lead.drive(body);
    }
    let grounded = body.is_grounded();
    let handling = if grounded { &tuning.ground } else { &tuning.air };
    let grip = body.ground().filter(|_| grounded).map_or(1.0, |ground| ground.friction_scale);
    let rate = |decay: crate::Decay| (decay.rate * grip).min(MAX_RATE);
    let strength = |acceleration: f64| (acceleration * grip).min(MAX_SETTING);
    let wish = wish(controls, body, tuning);
    let is_idle = wish.walk == DVec3::ZERO;
    let rule = match handling.law {
        Law::Decay => {
            let idle = is_idle.then(|| handling.idle.unwrap_or(handling.friction));
            Rule::Decay(Rates {
                friction: rate(idle.unwrap_or(handling.friction)),
                pushback: rate(idle.unwrap_or(handling.pushback)),
                blend: handling.blend,
                fall: if handling.heading == Heading::Full { fall } else { Fall::STILL },
            })
        }
        Law::Approach if is_idle => Rule::Approach(strength(handling.braking)),
        Law::Approach => Rule::Approach(strength(handling.acceleration)),
        Law::Strafe => Rule::Strafe(Strafe {
            acceleration: strength(handling.acceleration),
            friction: rate(handling.friction),
            stop_speed: handling.stop_speed,
        }),
    };
    Drive { speed: if grounded { body.build.pace } else { handling.speed }, wish, rule }
}

/// The way that the walk and the forces drive the body on the level, as an acceleration of any size.
pub fn push(controls: &Controls, body: &Body, tuning: &Tuning) -> DVec3 {
    let Wish { walk, force } =
        controls.lead.map_or_else(|| wish(controls, body, tuning), |lead| lead.drive(body).wish);
    if walk == DVec3::ZERO { force } else { walk }.with_y(0.0)
}

/// The acceleration that presses the body to its walls, were it at rest.
pub fn press(controls: &Controls, body: &Body, tuning: &Tuning) -> DVec3 {
    let mut drive = drive(controls, body, tuning, Fall::STILL);
    // However little of a walk a wall leaves, an approach follows it at full strength.
    if matches!(drive.rule, Rule::Approach(_)) && drive.wish.walk != DVec3::ZERO {
        drive.wish.force = DVec3::ZERO;
    }
    let steering = drive.acceleration(DVec3::ZERO);
    let falls = !body.is_level() && !body.build.is_flying;
    if falls { steering.with_y(tuning.force[1] - body.build.gravity) } else { steering }
}

/// The steady acceleration of a body that swings on a tether with this `steering`.
pub fn swing(controls: &Controls, body: &Body, tuning: &Tuning, steering: f64) -> DVec3 {
    let pushed =
        with_height(controls.walk * steering, -body.build.gravity) + DVec3::from(tuning.force);
    tuning.mode.confine(pushed)
}

/// The level acceleration that ground with this `normal` gives.
pub fn slope_pull(controls: &Controls, body: &Body, tuning: &Tuning, normal: DVec3) -> DVec3 {
    // Gravity's part along a plane is `g (n (n · zenith) - zenith)`.
    let part = |way: DVec3, share: f64| {
        way.with_y(0.0) * (share * body.build.gravity * tuning.slope_gravity)
    };
    let pull = part(normal, normal.dot(body.field.zenith)) - part(body.field.zenith, 1.0);
    if body.build.is_walkable(normal) {
        return pull;
    }
    // The face of a step gives none, so a weak drive would rock across the point where that begins.
    let coasts = controls.walk == DVec2::ZERO && tuning.force == [0.0; 3];
    let past = body.build.steepest - normal.y;
    pull * if coasts { 0.0 } else { (1.0 - past / PULL_FADE).max(0.0) }
}

fn wish(controls: &Controls, body: &Body, tuning: &Tuning) -> Wish {
    let mut force = tuning.mode.confine(tuning.force.into());
    if body.build.is_flying {
        return Wish {
            walk: with_height(controls.walk, controls.climb).clamp_length_max(1.0),
            force,
        };
    }
    if let Some(ground) = body.ground() {
        force += slope_pull(controls, body, tuning, ground.normal);
    }
    Wish { walk: with_height(controls.walk, 0.0), force: force.with_y(0.0) }
}
