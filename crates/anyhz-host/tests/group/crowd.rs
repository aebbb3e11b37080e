//! A group with its members, and what the tests measure of it.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Event, EventKind, Mover, Push, Tuning, World};
use anyhz_host::{Character, Group, Member};

use crate::stand::Stand;

/// Ids start here, clear of the levels' numbers.
pub const FIRST_ID: u64 = 1 << 40;

pub const SHAPES: [BodyShape; 3] = [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box];

#[derive(Clone)]
pub struct Crowd<'a> {
    pub group: Group,
    pub members: Vec<Member>,
    pub world: &'a dyn World,
    pub events: Vec<(u64, Event)>,
}

pub fn shaped(shape: BodyShape) -> Tuning {
    let mut tuning = Tuning::default();
    tuning.shape = shape;
    tuning
}

pub fn nudging(mass: f64, nudge_speed: f64) -> Option<Push> {
    let mut push = Push::default();
    (push.mass, push.nudge_speed) = (mass, nudge_speed);
    Some(push)
}

impl<'a> Crowd<'a> {
    pub fn new(world: &'a dyn World) -> Self {
        Self { group: Group::default(), members: Vec::new(), world, events: Vec::new() }
    }

    pub fn of(world: &'a dyn World, tuning: Tuning, feet: &[[f64; 3]]) -> Self {
        let mut crowd = Self::new(world);
        feet.iter().for_each(|&foot| _ = crowd.add(tuning, foot));
        crowd
    }

    pub fn add(&mut self, tuning: Tuning, foot: impl Into<DVec3>) -> &mut Member {
        let character = Character::new(Mover::new(tuning, foot, self.world).unwrap(), None);
        self.members.push_mut(Member::new(FIRST_ID + self.members.len() as u64, character))
    }

    /// Adds one at rest at `foot` on a `stand`.
    pub fn add_on(&mut self, stand: Stand, tuning: Tuning, foot: DVec3) -> &mut Member {
        let world = self.world;
        let mover = &mut self.add(tuning, DVec3::splat(1e3)).character.mover;
        mover.set_up(stand.tilt * DVec3::Y, world).unwrap();
        mover.teleport(stand.tilt * foot, stand.velocity, world).unwrap();
        // One that starts in the air is as if it had jumped there.
        [Some(stand.velocity), None].into_iter().for_each(|it| mover.set_carrier(it).unwrap());
        self.members.last_mut().unwrap()
    }

    /// Where a member is, as measured on a `stand`.
    pub fn foot_on(&self, stand: Stand, index: usize) -> DVec3 {
        let origin = stand.velocity * self.group.time().as_secs_f64();
        stand.tilt.conjugate() * (self.foot(index) - origin)
    }

    pub fn mover(&mut self, index: usize) -> &mut Mover {
        &mut self.members[index].character.mover
    }

    pub fn walk(&mut self, index: usize, walk: [f64; 2]) {
        self.mover(index).set_walk(walk).unwrap();
    }

    pub fn foot(&self, index: usize) -> DVec3 {
        self.members[index].character.mover.position()
    }

    pub fn feet(&self) -> Vec<DVec3> {
        (0..self.members.len()).map(|index| self.foot(index)).collect()
    }

    /// Plays exactly `seconds` at a steady rate, and looks after each frame.
    pub fn watch(&mut self, seconds: f64, hz: f64, mut look: impl FnMut(&mut Self)) {
        let end = self.group.time() + Duration::from_secs_f64(seconds);
        while self.group.time() < end {
            let time = end.min(self.group.time() + Duration::from_secs_f64(1.0 / hz));
            let note = |member: &mut Member, event| self.events.push((member.id, event));
            self.group.advance_to(time, &mut self.members, self.world, note).unwrap();
            look(self);
        }
    }

    pub fn play(&mut self, seconds: f64) {
        self.watch(seconds, 60.0, |_| {});
    }

    /// Plays on, and gives the deepest overlap on the way.
    pub fn deepest_in(&mut self, seconds: f64) -> f64 {
        let mut deepest = 0.0_f64;
        self.watch(seconds, 333.0, |crowd| deepest = deepest.max(crowd.deepest().0));
        deepest
    }

    /// Plays on, and gives the furthest that any member gets from where it is now.
    pub fn stir_in(&mut self, seconds: f64) -> f64 {
        let (before, mut stir) = (self.feet(), 0.0_f64);
        self.watch(seconds, 333.0, |crowd| {
            let moved =
                crowd.feet().into_iter().zip(&before).map(|(now, then)| now.distance(*then));
            stir = moved.fold(stir, f64::max);
        });
        stir
    }

    /// The deepest overlap of two members, and which they are.
    pub fn deepest(&self) -> (f64, [usize; 2]) {
        let bodies: Vec<_> = self.members.iter().map(|it| Body::of(&it.character.mover)).collect();
        let pairs = (0..bodies.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
        let depths = pairs.map(|[a, b]| (bodies[a].depth_in(&bodies[b]), [a, b]));
        depths.fold((0.0, [0, 0]), |worst, it| if it.0 > worst.0 { it } else { worst })
    }

    pub fn checksum(&self) -> u32 {
        self.group.checksum(self.members.iter().map(|member| &member.character))
    }

    pub fn count(&self, kind: &str) -> usize {
        self.events.iter().filter(|(_, event)| event.kind.name() == kind).count()
    }

    /// Each contact: who met what, when and how fast.
    pub fn contacts(&self) -> Vec<(u64, u64, f64, f64)> {
        let contact = |&(id, event): &(u64, Event)| match event.kind {
            EventKind::Contact { impact_speed, contact, .. } => {
                Some((id, contact.solid, event.time.as_secs_f64(), impact_speed))
            }
            _ => None,
        };
        self.events.iter().filter_map(contact).collect()
    }
}

/// A member as parry has it, which checks the group's own geometry.
struct Body(parry3d_f64::math::Pose, parry3d_f64::shape::SharedShape);

impl Body {
    fn of(mover: &Mover) -> Self {
        use parry3d_f64::shape::SharedShape;
        let (Tuning { shape, radius, .. }, half) = (*mover.tuning(), mover.shown().height / 2.0);
        let shape = match shape {
            BodyShape::Box => SharedShape::cuboid(radius, half, radius),
            BodyShape::Cylinder => SharedShape::cylinder(half, radius),
            _ => SharedShape::capsule_y(half - radius, radius),
        };
        let centre = mover.position() + mover.up() * half;
        Self(parry3d_f64::math::Pose::from_parts(centre, mover.orientation()), shape)
    }

    fn depth_in(&self, other: &Self) -> f64 {
        use parry3d_f64::bounding_volume::BoundingVolume;
        if !self.1.compute_aabb(&self.0).intersects(&other.1.compute_aabb(&other.0)) {
            return 0.0;
        }
        let contact = parry3d_f64::query::contact(&self.0, &*self.1, &other.0, &*other.1, 0.0);
        contact.unwrap().map_or(0.0, |contact| -contact.dist)
    }
}

#[track_caller]
pub fn assert_near(found: DVec3, expected: [f64; 3], tolerance: f64) {
    assert!(found.abs_diff_eq(expected.into(), tolerance), "{found} is not {expected:?}");
}

#[track_caller]
pub fn assert_under(found: f64, most: f64) {
    assert!(found <= most, "{found} is over {most}");
}
