//! Pushing, against a rigid body that is stepped here.

use anyhz::glam::{DMat3, DVec3};
use anyhz::{
    BodyShape, Course, Floor, Hit, Mover, Nudger, Push, Pusher, RigidBodies, RigidBody, Sweep,
    Tuning, World,
};

const TICK: f64 = 1.0 / 60.0;

/// A 2 m cube on frictionless ground, which does not turn.
struct Crate {
    body: RigidBody,
    course: Course,
    /// The sum of all that it has been given.
    impulse: DVec3,
}

impl Crate {
    fn new(mass: f64, centre: [f64; 3]) -> Self {
        let mut body = RigidBody::default();
        (body.centre, body.inverse_mass) = (centre.into(), 1.0 / mass);
        body.gravity = DVec3::NEG_Y * 10.0;
        Self { body, course: Course::default(), impulse: DVec3::ZERO }
    }

    /// Plays frames of one tick each.
    fn play(&mut self, push: Push, mover: &mut Mover, seconds: f64) {
        let mut pusher = Pusher::default();
        for _ in 0..(seconds / TICK).round() as u32 {
            pusher.tick(TICK, self);
            self.body.centre += self.body.velocity * TICK;
            self.course = Course::default();
            self.course.time = mover.time().as_secs_f64() + TICK;
            (self.course.pivot, self.course.belt) = (self.body.centre, self.body.velocity);
            self.course.give_way(mover.position());
            mover.world_changed();
            pusher.begin(push, mover, self).unwrap();
            mover.advance(TICK, &(&*self, Floor::default())).unwrap().for_each(|e| pusher.hear(&e));
            pusher.feel(mover, None);
        }
    }
}

impl World for Crate {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.course.sweep(sweep, |sweep, shift| {
            let centre = shift.transform_point3(self.body.centre);
            sweep.hit_convex(|point| point.clamp(centre - 1.0, centre + 1.0))
        })
    }
}

impl RigidBodies for Crate {
    fn get(&mut self, solid: u64) -> Option<RigidBody> {
        (solid == 0).then_some(self.body)
    }

    fn apply_impulse(&mut self, _: u64, impulse: DVec3, _: DVec3) {
        self.impulse += impulse;
        self.body.velocity += impulse.with_y(0.0) * self.body.inverse_mass;
    }
}

fn mover_at(position: [f64; 3]) -> Mover {
    Mover::new(Tuning::default(), position, &Floor::default()).unwrap()
}

fn push(mass: f64, strength: f64, nudge_speed: f64) -> Push {
    let mut push = Push::default();
    (push.mass, push.strength, push.nudge_speed) = (mass, strength, nudge_speed);
    push
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn a_heavy_crate_takes_the_whole_strength_and_a_light_one_only_the_walking_speed() {
    for (mass, speed) in [(300.0, 600.0 / 300.0 * (2.0 - TICK)), (1.0, 8.0)] {
        let (mut solid, mut mover) = (Crate::new(mass, [1.4, 1.0, 0.0]), mover_at([0.0; 3]));
        mover.set_walk([1.0, 0.0]).unwrap();
        solid.play(push(0.0, 600.0, 0.0), &mut mover, 2.0);
        assert_near(solid.body.velocity.x, speed, 1e-9);
        assert_near(mover.velocity().x, speed, 1e-6);
    }
}

#[test]
fn a_collision_keeps_the_momentum_of_the_two() {
    let mut tuning = Tuning::default();
    tuning.ground.friction = Default::default();
    let (mut solid, mut mover) = (Crate::new(20.0, [3.0, 1.0, 0.0]), mover_at([0.0; 3]));
    mover.set_tuning(tuning).and(mover.add_impulse([10.0, 0.0, 0.0])).unwrap();
    solid.play(Push::default(), &mut mover, 1.0);
    assert_near(solid.body.velocity.x, 10.0 * 80.0 / (80.0 + 20.0), 1e-9);
    assert_near(mover.velocity().x, 8.0, 1e-9);
}

#[test]
fn it_weighs_on_its_ground_as_far_as_that_can_bear() {
    for (mass, borne) in [(500.0, 80.0), (1.0, 4.0)] {
        let mut solid = Crate::new(mass, [0.0, 1.0, 0.0]);
        let mut mover = Mover::new(Tuning::default(), [0.0, 2.0, 0.0], &solid).unwrap();
        solid.play(Push::default(), &mut mover, 1.0);
        assert_near(solid.impulse.y, -borne * 10.0 * (1.0 - TICK), 1e-9);
    }
}

#[test]
fn a_landing_off_the_centre_feels_less_mass() {
    let mut solid = Crate::new(60.0, [0.0, 1.0, 0.0]);
    solid.body.inverse_inertia = DMat3::IDENTITY / 15.0;
    solid.body.gravity = DVec3::ZERO;
    solid.play(Push::default(), &mut mover_at([0.5, 4.5, 0.0]), 1.0);
    // It lands at 10 m/s on what feels like 1 / (1/60 + 0.5²/15) = 30 kg.
    assert_near(solid.impulse.y, -10.0 * 80.0 * 30.0 / (80.0 + 30.0), 1e-4);
}

#[test]
fn a_body_that_is_no_longer_advanced_lets_go_and_a_broken_solid_gets_nothing() {
    let mut solid = Crate::new(500.0, [0.0, 1.0, 0.0]);
    let mut pusher = Pusher::default();
    pusher.feel(&Mover::new(Tuning::default(), [0.0, 2.0, 0.0], &solid).unwrap(), None);
    solid.body.gravity = DVec3::NAN;
    pusher.tick(0.0, &mut solid);
    solid.body.gravity = DVec3::NEG_Y;
    (0..100).for_each(|_| pusher.tick(0.125, &mut solid));
    assert_near(solid.impulse.y, -80.0 * 5.0 * 0.125, 0.0);
}

#[test]
fn settings_out_of_range_are_named() {
    let (mut pusher, mut mover) = (Pusher::default(), mover_at([0.0; 3]));
    let bad = [push(-1.0, 0.0, 1.0), push(1.0, f64::NAN, 1.0), push(1.0, 1.0, 1e5)];
    let names =
        bad.map(|push| pusher.begin(push, &mut mover, &Floor::default()).unwrap_err().name());
    assert_eq!(names, ["mass", "strength", "nudge_speed"]);
    assert_eq!(bad.map(|push| Nudger::new(0, push, &mover)), [None; 3]);
}

#[test]
fn a_nudge_is_shared_by_mass_and_needs_the_two_side_by_side() {
    let nudger = |id, mass, place| Nudger::new(id, push(mass, 0.0, 2.0), &mover_at(place)).unwrap();
    let pair = [nudger(0, 30.0, [0.0; 3]), nudger(1, 90.0, [0.0; 3])];
    assert_eq!(pair.map(|one| one.impulse(&pair, 1.0).x), [-3.0, 1.0]);
    assert_near(pair[1].impulse(&pair, 0.01).x, 0.2, 1e-12);
    let clear = [nudger(1, 90.0, [0.85, 0.0, 0.0]), nudger(2, 90.0, [0.1, 1.75, 0.0])];
    assert_eq!(pair[0].impulse(&clear, 1.0), DVec3::ZERO);
}

#[test]
fn boxes_touch_at_their_corners_and_squat_bodies_touch_at_all() {
    let nudger = |id, shape, place: [f64; 3]| {
        let mut tuning = Tuning::default();
        (tuning.shape, tuning.height) = (shape, 0.3);
        let mover = Mover::new(tuning, place, &Floor::default()).unwrap();
        Nudger::new(id, push(80.0, 0.0, 2.0), &mover).unwrap()
    };
    let touch = |one, other, place| {
        nudger(0, one, [0.0; 3]).impulse([&nudger(1, other, place)], 1.0) != DVec3::ZERO
    };
    // Along the diagonal, a disc reaches `0.4 / √2` on each axis and a box 0.4.
    let disc = 0.4 / 2_f64.sqrt();
    let (round, square) = (BodyShape::Cylinder, BodyShape::Box);
    for (one, other, at) in
        [(round, round, 2.0 * disc), (round, square, 0.4 + disc), (square, square, 0.8)]
    {
        assert!(touch(one, other, [at, 0.0, -at]));
        assert!(!touch(one, other, [at + 0.05, 0.0, -at - 0.05]));
        assert!(!touch(one, other, [0.1, 0.3, 0.0]), "it is on the other's head");
    }
}

#[test]
fn a_move_that_speeds_the_walk_pushes_a_crate_that_fast() {
    let (mut solid, mut mover) = (Crate::new(10.0, [1.4, 1.0, 0.0]), mover_at([0.0; 3]));
    let mut sprint = Tuning::default();
    sprint.ground.speed = 12.0;
    mover.override_tuning(Some(sprint)).unwrap();
    mover.set_walk([1.0, 0.0]).unwrap();
    solid.play(push(0.0, 600.0, 0.0), &mut mover, 2.0);
    assert_near(solid.body.velocity.x, 12.0, 1e-9);
}
