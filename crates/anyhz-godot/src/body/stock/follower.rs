//! A mover that trails the engine's body, for the sake of its clock, timers, buttons and zones.

use anyhz::glam::DVec3;
use anyhz::{
    BodyShape, Contact, Decay, Error, Event, EventKind, Hit, Law, Mover, OpenAir, Sweep, Tuning,
    World, Zone,
};

/// A follower that is further than this from the body's foot, in radii, is put there.
const ASTRAY: f64 = 0.01;

/// How long a copy of the body is played for, to learn what it leans on, in seconds.
const LEAN: f64 = 0.02;

/// Sets the mover going straight from one place to another, in `delta` seconds. Its tuning is
/// overridden until the caller puts that back.
pub fn set_out(mover: &mut Mover, from: DVec3, to: DVec3, delta: f64) -> Result<(), Error> {
    mover.override_tuning(Some(coasting(*mover.tuning())))?;
    if mover.ground().is_some() || mover.position().distance(from) > ASTRAY * mover.tuning().radius
    {
        mover.teleport(from, DVec3::ZERO, &OpenAir)?;
    }
    let velocity = (to - mover.position()) / delta;
    mover.set_velocity(velocity).or_else(|_| mover.teleport(to, DVec3::ZERO, &OpenAir))
}

/// Whether an event is true of the body too. The engine says what happens to its motion.
pub fn is_shared(event: &Event) -> bool {
    use EventKind::{Apex, Contact, Crushed, Landed, LeftGround, LeftWall, Stalled, Wedged};
    !matches!(
        event.kind,
        Apex | Contact { .. } | Crushed | Landed { .. } | LeftGround | LeftWall | Stalled | Wedged
    )
}

/// A body that has just run into the engine's contacts at `velocity`, and what it met.
pub fn leaning(
    tuning: &Tuning,
    foot: DVec3,
    velocity: DVec3,
    contacts: &[Contact],
) -> Result<(Mover, Vec<Event>), Error> {
    let planes = Planes(contacts);
    let mut copy = Mover::new(coasting(*tuning), foot, &planes)?;
    copy.set_velocity(velocity)?;
    let events = copy.advance(LEAN, &planes)?.collect();
    Ok((copy, events))
}

/// The same build, with no gravity or friction.
fn coasting(mut tuning: Tuning) -> Tuning {
    (tuning.gravity, tuning.fall_gravity, tuning.fall_brake) = (0.0, None, Decay::ZERO);
    (tuning.force, tuning.flying, tuning.up_from_ground) = Default::default();
    for handling in [&mut tuning.ground, &mut tuning.air] {
        handling.law = Law::Decay;
        (handling.friction, handling.pushback, handling.idle) = Default::default();
    }
    tuning
}

/// The zones of a world, without its solids.
pub struct ZonesOf<'a>(pub &'a dyn World);

impl World for ZonesOf<'_> {
    fn sweep(&self, _: &Sweep) -> Option<Hit> {
        None
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.0.zones(sweep, found);
    }

    fn supports_tilt(&self) -> bool {
        true
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}

/// All that is behind each contact.
struct Planes<'a>(&'a [Contact]);

impl World for Planes<'_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        sweep.first(self.0.iter().filter_map(|&Contact { point, normal, solid, .. }| {
            let mut hit = sweep.hit_convex(|it| it - normal * normal.dot(it - point).max(0.0))?;
            hit.solid = solid;
            Some(hit)
        }))
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}
