//! Turns a body's contacts into impulses on rigid bodies.

use glam::DVec3;
use tinyvec::ArrayVec;

use super::Push;
use super::rigid::{RigidBodies, RigidBody};
use crate::error::Error;
use crate::limits::MAX_WALLS;
use crate::math::with_height;
use crate::mover::{Contact, Event, EventKind, Mover};
use crate::world::World;

/// A solid bears no more than this many times its own mass. An engine's solver cannot hold a
/// light crate still under a heavy load, and squirts it out sideways.
const MAX_BURDEN: f64 = 4.0;

/// Contacts that have not been felt for this many seconds are let go.
const STALE: f64 = 0.5;

/// Blows that can wait for one tick.
const MAX_BLOWS: usize = 8;

/// What a body is doing to rigid bodies, kept from its frames for the engine's ticks.
///
/// In each frame, call [`begin`](Self::begin), then [`hear`](Self::hear) for each event, then
/// [`feel`](Self::feel). Before each of the engine's steps, call [`tick`](Self::tick). The world
/// should let its loose solids [give way](crate::Course::give_way), so that the body can follow them.
#[derive(Clone, Debug, Default)]
pub struct Pusher {
    push: Push,
    /// Landings and collisions since the last tick.
    blows: ArrayVec<[Press; MAX_BLOWS]>,
    /// The ground and the walls that it bears on, and for how many seconds they have been known.
    presses: ArrayVec<[Press; MAX_WALLS + 1]>,
    age: f64,
    /// A solid stops the body dead. This is the velocity that it should have kept, in m/s.
    owed: DVec3,
    /// The mover's, at the start of the frame.
    up: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Press {
    solid: u64,
    point: DVec3,
    /// The normal there, if it is one that bears the body.
    footing: Option<DVec3>,
    /// A unit vector into the solid.
    way: DVec3,
    load: Load,
}

#[derive(Clone, Copy, Debug, Default)]
enum Load {
    #[default]
    Weight,
    /// Up to a force in newtons, until the solid goes at a speed in m/s, in the world.
    Lean { force: f64, speed: f64 },
    /// The two met at this speed, in m/s, and go on together.
    Blow { speed: f64 },
}

impl Pusher {
    /// Takes the settings for a frame, and gives the mover back the speed that light solids did not
    /// take from it.
    pub fn begin(&mut self, push: Push, mover: &mut Mover, world: &dyn World) -> Result<(), Error> {
        push.validate()?;
        (self.push, self.up) = (push, Some(mover.up()));
        match core::mem::take(&mut self.owed) {
            DVec3::ZERO => Ok(()),
            owed => mover.follow_wall(owed, world),
        }
    }

    /// Takes note of a landing or a collision.
    pub fn hear(&mut self, event: &Event) {
        self.blows.try_push(match event.kind {
            EventKind::Landed { impact_speed: speed, contact } => {
                Press::down(contact, self.up(), Load::Blow { speed })
            }
            EventKind::Contact { impact_speed: speed, contact } => {
                Press::new(contact, -contact.normal, Load::Blow { speed })
            }
            _ => return,
        });
    }

    /// Takes note of what the mover stands on and walks into. `wish` is the velocity that it is
    /// trying for, in m/s, where a game sets that itself and holds no walk.
    pub fn feel(&mut self, mover: &Mover, wish: Option<DVec3>) {
        let level = |vector: DVec3| vector.reject_from_normalized(mover.up());
        let wish = level(wish.unwrap_or_else(|| walking_velocity(mover)));
        let lean = |wall: Contact| {
            let way = -level(wall.normal).try_normalize()?;
            let speed = wish.dot(way);
            let force = self.push.strength * speed / wish.length();
            let load = Load::Lean { force, speed: speed + mover.ground_velocity().dot(way) };
            (speed > 0.0).then(|| Press::new(wall, way, load))
        };
        let weight = mover.ground().map(|ground| Press::down(ground, mover.up(), Load::Weight));
        self.presses = weight.into_iter().chain(mover.walls().filter_map(lean)).collect();
        self.age = 0.0;
    }

    /// Gives the impulses for one of the engine's steps, which will be `seconds` long.
    pub fn tick(&mut self, seconds: f64, bodies: &mut dyn RigidBodies) {
        if self.age > STALE {
            self.presses.clear();
        }
        self.age += seconds;
        let up = self.up();
        for press in self.blows.drain(..).chain(self.presses) {
            let Some(body) = bodies.get(press.solid) else { continue };
            let press = Press { point: press.point_on(&body), ..press };
            let impulse = press.impulse(&body, self.push.mass, seconds);
            if impulse > 0.0 && impulse.is_finite() {
                bodies.apply_impulse(press.solid, press.way * impulse, press.point);
                if let Load::Blow { speed } = press.load {
                    self.owed +=
                        press.way.reject_from_normalized(up) * (speed - impulse / self.push.mass);
                }
            }
        }
    }

    fn up(&self) -> DVec3 {
        self.up.unwrap_or(DVec3::Y)
    }
}

impl Press {
    fn new(Contact { solid, point, .. }: Contact, way: DVec3, load: Load) -> Self {
        Self { solid, point, footing: None, way, load }
    }

    fn down(ground: Contact, up: DVec3, load: Load) -> Self {
        Self { footing: Some(ground.normal), ..Self::new(ground, -up, load) }
    }

    /// A footing is pressed over where its normal passes the level of the centre. So a plank tips, and a
    /// ball does not roll, which would take its rider and the same leverage along for ever.
    fn point_on(&self, body: &RigidBody) -> DVec3 {
        let Some(normal) = self.footing.filter(|it| it.dot(self.way) < 0.0) else {
            return self.point;
        };
        let aside = normal.reject_from_normalized(self.way);
        self.point - aside * ((self.point - body.centre).dot(self.way) / normal.dot(self.way))
    }

    /// In newton seconds, from a character of this `mass` over a tick.
    fn impulse(&self, body: &RigidBody, mass: f64, seconds: f64) -> f64 {
        let felt = body.mass_at(self.point, self.way);
        match self.load {
            Load::Weight => mass.min(MAX_BURDEN * felt) * body.gravity.dot(self.way) * seconds,
            Load::Lean { force, speed } => {
                let enough = felt * (speed - body.speed_at(self.point, self.way));
                if enough > force * seconds { force * seconds } else { enough }
            }
            Load::Blow { speed } => speed * mass * felt / (mass + felt),
        }
    }
}

/// The velocity that the held walk settles at.
fn walking_velocity(mover: &Mover) -> DVec3 {
    let tuning = mover.tuning_in_force();
    let speed = match (mover.is_grounded(), mover.is_crouching()) {
        (true, true) => tuning.ground.speed * tuning.crouch_speed_scale,
        (true, false) => tuning.ground.speed,
        (false, _) => tuning.air.speed,
    };
    mover.to_world(with_height(mover.walk() * speed, 0.0))
}
