//! Each feature with the others, under an up that turns. A minute has one setting and a random few of
//! the features, or those that `ANYHZ_FEATURES` lists, such as `rope,train`.

use std::f64::consts::TAU;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{BodyShape, Down, Gravity, Input, Mode, Mover};
use anyhz_moves::Moves;
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use super::onlooker::Onlooker;
use super::{Stage, chosen_seeds, play};
use crate::piece::{Form, Piece};
use crate::planets::sky;
use crate::room::{Room, between, scatter};
use crate::scene::SHAPES;
use crate::script::{Script, steady};

struct Medley {
    script: Script,
    moves: Option<Moves>,
    /// The solids that no body may be in.
    pieces: Vec<Piece>,
    /// For each of those, its belt and its friction.
    surfaces: Vec<(DVec3, f64)>,
    /// Zones, and solids that are one-way.
    others: Vec<Solid>,
    /// Each with its velocity in the scene.
    lifts: Vec<(Solid, DVec3)>,
    /// Somewhere that the body may come to.
    spot: Box<dyn Fn(&mut Rng) -> DVec3>,
    /// What the body stays in.
    room: Option<Room>,
    /// Whether its only gravity is a sky that pulls toward the origin.
    is_radial: bool,
    lists_contacts: bool,
    /// Of the whole scene.
    velocity: DVec3,
    spin: DVec3,
}

type Feature = fn(&mut Medley, &mut Rng);

/// In the order in which they are added. Each has random numbers of its own, so that a fault stays when
/// those that have no part in it are left out.
const FEATURES: [(&str, Feature); 14] = [
    ("laws", |it, rng| play::widen(&mut it.script.tuning, rng)),
    ("moves", |it, rng| it.moves = Some(play::add_moves(&mut it.script, rng))),
    ("rope", |it, rng| play::add_ropes(&mut it.script, &it.spot, rng)),
    ("guides", |it, rng| play::add_guides(&mut it.script, &it.spot, rng)),
    ("one_way", Medley::add_one_way_ledges),
    ("belts", Medley::add_belts_and_ice),
    ("zones", Medley::add_pools_and_ladders),
    ("fields", Medley::add_fields),
    ("train", |it, rng| it.velocity = scatter(rng) * 20.0),
    ("side_view", Medley::flatten),
    ("small", Medley::shrink),
    ("sweeps", |it, _| it.lists_contacts = false),
    ("lifts", Medley::add_one_way_lifts),
    ("clinging", |it, _| it.script.tuning.up_from_ground = true),
];

impl Medley {
    /// A minute of walks, jumps, crouches, dashes and shoves.
    fn new(shape: BodyShape, pieces: Vec<Piece>, rng: &mut Rng) -> Self {
        let script = (0..200).fold(Script::new(60.0).shaped(shape), |script, place| {
            let way = DVec2::from_angle(between(rng, 0.0, TAU));
            let input = match rng.u8(..10) {
                0..4 => Input::Walk(way),
                4..7 => Input::Jump(rng.bool()),
                7 => Input::Impulse(scatter(rng) * 8.0),
                8 => Input::Crouch(rng.u8(..3) == 0),
                _ => Input::Dash(way),
            };
            script.at(f64::from(place) * 0.3, input)
        });
        let (surfaces, spot) = (vec![(DVec3::ZERO, 1.0); pieces.len()], Box::new(scatter));
        let (moves, others, lifts, room, is_radial, velocity, spin) = Default::default();
        Self {
            script,
            moves,
            pieces,
            surfaces,
            others,
            lifts,
            spot,
            room,
            is_radial,
            lists_contacts: true,
            velocity,
            spin,
        }
    }

    fn in_a_room(shape: BodyShape, rng: &mut Rng) -> Self {
        let mut room = Room::random(rng);
        room.body = shape;
        let (mut medley, half) = (Self::new(shape, room.pieces.clone(), rng), room.half);
        medley.script.position = play::free_spot(&room, &medley.script.tuning, rng);
        let spot = move |rng: &mut Rng| (scatter(rng) * half).with_y(half.y * rng.f64());
        Self { spot: Box::new(spot), room: Some(room), ..medley }
    }

    fn with_jumping_up(shape: BodyShape, rng: &mut Rng) -> Self {
        let mut medley = Self::in_a_room(shape, rng);
        for (_, input) in medley.script.inputs.iter_mut().skip(1).step_by(5) {
            *input = Input::Up(scatter(rng));
        }
        medley
    }

    fn on_a_planet(shape: BodyShape, rng: &mut Rng) -> Self {
        let radius = between(rng, 5.0, 25.0);
        let globe = Piece::new(Form::Capsule { radius, length: 0.0 }, DVec3::ZERO, DQuat::IDENTITY);
        let mut rock = |_| {
            let (place, size) = (scatter(rng).normalize() * radius, scatter(rng).abs() * 3.0 + 0.1);
            Piece::new(Form::Cuboid(size), place, DQuat::from_scaled_axis(scatter(rng) * 3.0))
        };
        let pieces = (0..(radius * 6.0) as u32).map(&mut rock).chain([globe]).collect();
        let mut medley = Self::new(shape, pieces, rng);
        medley.script.position = DVec3::Y * (radius + 4.0);
        let spot = move |rng: &mut Rng| scatter(rng).normalize() * (radius + 3.0 * rng.f64());
        Self { others: vec![sky(radius)], spot: Box::new(spot), is_radial: true, ..medley }
    }

    fn block(&self, size: DVec3, rng: &mut Rng) -> Solid {
        let turn = DQuat::from_scaled_axis(scatter(rng) * rng.choice([0.0, 0.3, 3.0]).unwrap());
        Solid::cuboid(size).at((self.spot)(rng)).rotated(turn)
    }

    fn add_one_way_ledges(&mut self, rng: &mut Rng) {
        for _ in 0..20 {
            let size = DVec3::new(between(rng, 1.0, 5.0), 0.3 * rng.f64() + 0.01, 4.0);
            self.others.push(self.block(size, rng).one_way());
            self.script
                .inputs
                .push((Duration::from_secs_f64(60.0 * rng.f64()), Input::DropThrough));
        }
    }

    fn add_belts_and_ice(&mut self, rng: &mut Rng) {
        for (belt, friction) in &mut self.surfaces {
            *belt = scatter(rng).with_y(0.0) * rng.choice([0.0, 0.0, 3.0]).unwrap();
            *friction = rng.choice([1.0, 1.0, 0.05]).unwrap();
        }
    }

    fn add_pools_and_ladders(&mut self, rng: &mut Rng) {
        let moves = self.moves.get_or_insert_default();
        (moves.swim, moves.ladder) = (Some(Default::default()), Some(Default::default()));
        for _ in 0..5 {
            let pool = self.block(scatter(rng).abs() * 6.0 + 0.5, rng).zone(0b010);
            let ladder = self.block(DVec3::new(1.0, 6.0, 1.0), rng).zone(0b100);
            self.others.extend([pool, ladder]);
        }
    }

    /// None is at the start, where its up might put the body into a solid.
    fn add_fields(&mut self, rng: &mut Rng) {
        self.is_radial = false;
        for _ in 0..5 {
            let mut gravity = Gravity::new(Down::Along(scatter(rng)));
            (gravity.priority, gravity.scale) = (rng.i32(1..3), rng.choice([0.5, 1.0]).unwrap());
            let (size, place) = (scatter(rng).abs() * 6.0 + 1.0, (self.spot)(rng));
            if place.distance(self.script.position) > size.length() / 2.0 + 2.0 {
                self.others.push(self.block(size, rng).at(place).gravity(gravity));
            }
        }
    }

    fn flatten(&mut self, _: &mut Rng) {
        (self.script.tuning.mode, self.velocity.z) = (Mode::SideView, 0.0);
        self.spin *= DVec3::Z;
        if let Some(moves) = &mut self.moves {
            moves.wall_run = None;
        }
        for (_, input) in &mut self.script.inputs {
            if let Input::Up(up) = input {
                up.z = 0.0;
            }
        }
    }

    fn shrink(&mut self, rng: &mut Rng) {
        let tuning = &mut self.script.tuning;
        tuning.radius = between(rng, 0.08, 0.4);
        tuning.height = between(rng, 2.0 * tuning.radius, 1.8);
    }

    /// They must never crush, so the checks for a jam still hold.
    fn add_one_way_lifts(&mut self, rng: &mut Rng) {
        for _ in 0..40 {
            let (velocity, arrival) = (scatter(rng) * 3.0, 60.0 * rng.f64());
            let start = (self.spot)(rng) - velocity * arrival;
            self.lifts.push((Solid::cuboid([5.0, 0.2, 5.0]).at(start).one_way(), velocity));
        }
    }

    fn stage(&self) -> Stage {
        let mut stage = Stage::of(self.level());
        stage.lists_contacts = self.lists_contacts;
        stage
    }

    fn level(&self) -> Level {
        let surfaces = self.pieces.iter().zip(&self.surfaces);
        let solids =
            surfaces.map(|(it, &(belt, grip))| it.solid().conveying(belt).friction_scale(grip));
        let on_course = |it: Solid| it.moving(self.velocity).spinning(self.spin).about(DVec3::ZERO);
        let lifts = self.lifts.iter().map(|(it, own)| it.clone().moving(self.velocity + own));
        Level::new(solids.chain(self.others.iter().cloned()).map(on_course).chain(lifts)).unwrap()
    }

    /// Of a `setting` and a seed, with the shapes in turn. It gives the names of its features too.
    fn random(setting: impl Fn(BodyShape, &mut Rng) -> Self, seed: u64) -> (Self, String) {
        Self::with(std::env::var("ANYHZ_FEATURES").ok().as_deref(), setting, seed)
    }

    fn with(
        listed: Option<&str>,
        setting: impl Fn(BodyShape, &mut Rng) -> Self,
        seed: u64,
    ) -> (Self, String) {
        let rng = &mut Rng::with_seed(seed);
        let (mut medley, mut names) = (setting(SHAPES[seed as usize % 3], rng), Vec::new());
        for (name, add) in FEATURES {
            let (is_drawn, mut own) = (rng.u8(..4) == 0, rng.fork());
            if listed.map_or(is_drawn, |it| it.split(',').any(|it| it == name)) {
                add(&mut medley, &mut own);
                names.push(name);
            }
        }
        medley.script.inputs.sort_by_key(|&(time, _)| time);
        (medley, names.join(","))
    }

    /// Where in the scene the body ends, if all of that has this `velocity`.
    fn end_at(&mut self, velocity: DVec3) -> DVec3 {
        self.velocity = velocity;
        let (stage, script) = (self.stage(), self.script.carried(velocity));
        let (run, _) = stage.play((&script, self.moves), steady(1.0), |_, _| {});
        run.mover.position() - velocity * script.duration.as_secs_f64()
    }

    fn first_fault(&self) -> Option<(&'static str, Duration)> {
        let (mut stage, script) = (self.stage(), &self.script.carried(self.velocity));
        let mut onlooker = Onlooker::new(script, &self.pieces, (self.velocity, self.spin));
        let (run, _) = stage.play((script, self.moves), steady(120.0), |event, mover: &Mover| {
            let Some(event) = event else {
                let (time, to_scene) = (mover.time(), onlooker.to_scene(mover.time()));
                let (middle, up) =
                    (to_scene * mover.body().centre(), to_scene.rotation * mover.up());
                let is_out = self.room.as_ref().is_some_and(|room| !room.contains(middle));
                onlooker.note(is_out, "escaped", time);
                // A flight or an updraught can take it out of the sky, which is on no layer.
                let is_in_sky = self.is_radial && mover.zones().any(|zone| zone.layers == 0);
                let is_upright = is_in_sky && !script.tuning.up_from_ground;
                onlooker.note(is_upright && up.angle_between(middle) > 0.1, "leaning", time);
                return onlooker.frame(mover);
            };
            onlooker.event(event);
        });
        stage.stores = true;
        let (other, _) = stage.play((script, self.moves), steady(2.3), |_, _| {});
        onlooker.note(other.bits() != run.bits(), "differs when stored", script.duration);
        onlooker.fault
    }
}

fn soak(setting: impl Fn(BodyShape, &mut Rng) -> Medley) {
    let play = |seed| {
        let (medley, features) = Medley::random(&setting, seed);
        let found = catch_unwind(AssertUnwindSafe(|| medley.first_fault()));
        let (fault, time) = found.unwrap_or(Some(("an error", Duration::ZERO)))?;
        Some(format!("{seed}: {fault} at {time:.3?} with {features}"))
    };
    let faults: Vec<_> = chosen_seeds(6).filter_map(play).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn in_a_room() {
    soak(Medley::in_a_room);
}

#[test]
fn on_a_planet() {
    soak(Medley::on_a_planet);
}

#[test]
fn on_a_planet_that_spins() {
    soak(|shape, rng| {
        let mut medley = Medley::on_a_planet(shape, rng);
        // Each rock may be anywhere on its orbit, so a level asks all of them.
        medley.pieces.drain(..medley.pieces.len() * 3 / 4);
        Medley { spin: scatter(rng) * 0.1, ..medley }
    });
}

#[test]
fn under_an_up_that_jumps() {
    soak(Medley::with_jumping_up);
}

#[track_caller]
fn assert_clean(setting: fn(BodyShape, &mut Rng) -> Medley, features: &str, seeds: &[u64]) {
    for &seed in seeds {
        assert_eq!(
            Medley::with(Some(features), setting, seed).0.first_fault(),
            None,
            "seed {seed}"
        );
    }
}

#[test]
fn each_way_of_turning_alone() {
    let seeds = [0, 1, 2, 3, 4, 5];
    assert_clean(Medley::on_a_planet, "", &seeds);
    assert_clean(Medley::with_jumping_up, "", &seeds);
    assert_clean(Medley::in_a_room, "clinging", &seeds);
}

#[test]
fn minutes_with_rare_meetings_of_features() {
    // A turn takes the body back out of its new field.
    assert_clean(Medley::in_a_room, "fields", &[0, 9, 12, 22, 33, 48]);
    // A body that hangs on a rope is led.
    assert_clean(Medley::in_a_room, "rope,guides", &[0, 21, 41, 83]);
    // A lift takes the body up to a ceiling, beside a slope.
    assert_clean(Medley::in_a_room, "lifts", &[0, 8]);
    // It rises under a swimmer that is at a ceiling.
    assert_clean(Medley::in_a_room, "rope,belts,zones,fields,lifts", &[1071]);
    // It is stored between losing the ground and the apex.
    assert_clean(Medley::with_jumping_up, "rope", &[209]);
}

/// Random play makes much of a rounding, so each trial is brief, and one in fifty may stray.
#[test]
fn has_the_symmetry_of_a_train() {
    let strays = |seed: u64| {
        let setting = if seed.is_multiple_of(4) { Medley::on_a_planet } else { Medley::in_a_room };
        let (mut medley, features) = Medley::random(setting, seed);
        medley.script.duration = Duration::from_secs(3);
        let depth = f64::from(medley.script.tuning.mode == Mode::Free);
        let velocity = scatter(&mut Rng::with_seed(seed)) * DVec3::new(20.0, 0.0, 20.0 * depth);
        let distance = medley.end_at(DVec3::ZERO).distance(medley.end_at(velocity));
        (distance > 0.02).then(|| format!("{seed}: {distance:.3} m with {features}"))
    };
    let strays: Vec<_> = chosen_seeds(200).filter_map(strays).collect();
    println!("{strays:#?}");
    assert!(strays.len() * 50 <= chosen_seeds(200).count());
}
