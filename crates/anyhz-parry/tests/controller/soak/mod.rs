//! Random input and violent knockback in random closed rooms, and random walks through real levels.

mod judge;
mod medley;
mod onlooker;
mod play;
mod stage;

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, EventKind};
use anyhz_moves::Moves;
use fastrand::Rng;

use self::judge::{HZ, Judge};
use self::play::Minute;
pub use self::play::{free_spot, minute, random_script, random_tip};
pub use self::stage::Stage;
use crate::room::Room;
use crate::scene::{SHAPES, contact, landed};
use crate::script::{RATES, Script, jitter, steady};

#[derive(Debug, Default)]
struct Tally {
    minutes: u64,
    deepest: f64,
    walks_away: u64,
    landings: usize,
    contacts: usize,
    wedges: usize,
    crushes: usize,
    queries: u64,
    most_queries_in_a_minute: u64,
    /// How many minutes had each kind.
    faults: BTreeMap<&'static str, u32>,
}

impl Tally {
    /// Plays a minute twice: before the judge, and at another rate or with jitter.
    fn play(&mut self, seed: u64, room: &Room, stage: &Stage, play: (&Script, Option<Moves>)) {
        let mut judge = Judge::new(room, stage, play.0, Rng::with_seed(seed));
        let (watched, queries) = stage.play(play, steady(HZ), |event, mover| match event {
            Some(event) => judge.event(event, mover),
            None => judge.frame(mover),
        });

        let (other, _) = match RATES.get(seed as usize % (RATES.len() + 1)) {
            Some(&hz) => stage.play(play, steady(hz), |_, _| {}),
            None => stage.play(play, jitter(seed), |_, _| {}),
        };
        if other.bits() != watched.bits() {
            judge.faults.push(("differs between rates", String::new()));
        }
        for (kind, place) in judge.faults {
            println!("{:?} {seed}: {kind}, {place}", room.body);
            *self.faults.entry(kind).or_default() += 1;
        }
        self.minutes += 1;
        self.deepest = self.deepest.max(judge.deepest);
        self.walks_away += judge.walks_away;
        self.landings += watched.times(landed).len();
        self.contacts += watched.times(contact).len();
        self.wedges += watched.times(|kind| *kind == EventKind::Wedged).len();
        self.crushes += watched.times(|kind| *kind == EventKind::Crushed).len();
        self.queries += queries;
        self.most_queries_in_a_minute = self.most_queries_in_a_minute.max(queries);
    }

    fn assert_clean(&self) {
        assert!(self.faults.is_empty(), "{self:#?}");
        assert!(self.walks_away > 0 && self.landings > 0 && self.contacts > 0);
    }
}

/// A minute for each seed, in a room of its own.
fn soak(shape: BodyShape, seeds: impl IntoIterator<Item = u64>) -> Tally {
    soak_of(|seed| minute(shape, seed), true, seeds)
}

fn plain_soak(shape: BodyShape, seeds: impl IntoIterator<Item = u64>) -> Tally {
    soak_of(|seed| play::plain_minute(shape, seed), true, seeds)
}

fn roped_soak(shape: BodyShape, seeds: impl IntoIterator<Item = u64>) -> Tally {
    soak_of(|seed| play::roped_minute(shape, seed), true, seeds)
}

fn rubble_soak(shape: BodyShape, seeds: impl IntoIterator<Item = u64>) -> Tally {
    soak_of(|seed| play::rubble_minute(shape, seed), true, seeds)
}

fn guided_soak(shape: BodyShape, seeds: impl IntoIterator<Item = u64>) -> Tally {
    soak_of(|seed| play::guided_minute(shape, seed), true, seeds)
}

fn soak_of(
    minute: impl Fn(u64) -> Minute,
    lists_contacts: bool,
    seeds: impl IntoIterator<Item = u64>,
) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let Minute { room, script, moves } = minute(seed);
        tally.play(seed, &room, &Stage::new(&room, lists_contacts), (&script, moves));
    }
    tally
}

fn tipped_soak(shape: BodyShape, seeds: impl IntoIterator<Item = u64>) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let Minute { room, script, moves } = minute(shape, seed);
        let tip = random_tip(&script.tuning, &mut Rng::with_seed(seed));
        tally.play(seed, &room, &Stage::tipped(&room, true, tip), (&script.tipped(tip), moves));
    }
    tally
}

/// The seeds in `ANYHZ_SEEDS`, such as `7..9`, or else the first `count`.
pub fn chosen_seeds(count: u64) -> Range<u64> {
    let Ok(seeds) = std::env::var("ANYHZ_SEEDS") else { return 0..count };
    let range = || seeds.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    range().expect("ANYHZ_SEEDS must be a range, such as 7..9")
}

/// The shape in `ANYHZ_SHAPE`, or else all of them.
fn chosen_shapes() -> Vec<BodyShape> {
    let Ok(name) = std::env::var("ANYHZ_SHAPE") else { return SHAPES.into() };
    let named = SHAPES.into_iter().find(|shape| format!("{shape:?}").eq_ignore_ascii_case(&name));
    vec![named.expect("ANYHZ_SHAPE must be capsule, cylinder or box")]
}

/// Prints the tally of each chosen shape, and only then fails.
fn each_shape(mut play: impl FnMut(BodyShape) -> Tally) {
    let printed = |shape| {
        let tally = play(shape);
        println!("{shape:?}: {tally:?}");
        tally
    };
    chosen_shapes()
        .into_iter()
        .map(printed)
        .collect::<Vec<_>>()
        .iter()
        .for_each(Tally::assert_clean);
}

#[test]
fn short_soak() {
    // The later seeds have a slope beside a wall, nooks, a brief wedge and a shallow crease.
    let tally = plain_soak(BodyShape::Capsule, (0..12).chain([63, 297, 321, 425, 878, 1314]));
    tally.assert_clean();
    assert!(tally.crushes > 0);
}

#[test]
fn minutes_with_rare_contacts() {
    // A spinning edge in a crease, an edge beside a wall, and solids met at a glance in side view.
    plain_soak(BodyShape::Capsule, [263, 1103, 2533, 1730, 8513]).assert_clean();
    // Jumps from under an overhang, and a crease that holds the body only for a moment.
    plain_soak(BodyShape::Capsule, [1461, 1928, 4774]).assert_clean();
    // Walks off an edge into a slope, two grounds under an overhang, and a roll down into a nook.
    plain_soak(BodyShape::Capsule, [2744, 4114, 7653, 2335, 9188]).assert_clean();
    // A crease under an overhang, and the end of a narrow wedge.
    plain_soak(BodyShape::Box, [629, 1115]).assert_clean();
    // The edge of a ledge, a step down past the end of a wall, and a shaft as wide as the body.
    plain_soak(BodyShape::Box, [550, 2162, 2633]).assert_clean();
    // The planes that a bulge leaves behind, and swings that begin in a corner or on a step's face.
    plain_soak(BodyShape::Capsule, [488, 3700, 5819]).assert_clean();
    plain_soak(BodyShape::Cylinder, [2174, 3561]).assert_clean();
    // Steep faces that are steps from below, stairs met from the side, and swings with a rest in them.
    plain_soak(BodyShape::Box, [1985, 4174, 8770, 3091, 6072]).assert_clean();
    plain_soak(BodyShape::Cylinder, [1985, 4100]).assert_clean();
    // Swings that are wide, or few.
    plain_soak(BodyShape::Capsule, [3742]).assert_clean();
    plain_soak(BodyShape::Box, [3085]).assert_clean();
}

#[test]
fn minutes_with_rare_jams() {
    // Crushes by two solids at once, and an overhang above a crease that is met at speed.
    soak(BodyShape::Capsule, [30315, 30859, 20042]).assert_clean();
    // A walk out of a crush, two grounds under a flat foot, and a wall that presses a flight down.
    soak(BodyShape::Box, [30547, 30242, 30735, 30895]).assert_clean();
    // A tall step under a wall that leans in, and a side view's slope that also leans out of its plane.
    soak(BodyShape::Box, [31373, 31581]).assert_clean();
    soak(BodyShape::Capsule, [30398]).assert_clean();
    // A sledge in a crease that a wall ends, and a shallow corner of slopes that is seen from above.
    soak(BodyShape::Capsule, [20134, 62516]).assert_clean();
    // Corners of slopes that a flat foot meets at a glance, within its plane of motion.
    soak(BodyShape::Box, [71810, 62610, 60481]).assert_clean();
    // A walk along a level wedge, into the wall at its end.
    soak(BodyShape::Cylinder, [71006]).assert_clean();
    // Slivers of wall and ground that a flat foot's corner runs into, and one in a narrow way.
    soak(BodyShape::Box, [72001, 72260, 72310, 61399, 201_192, 100_960]).assert_clean();
    soak(BodyShape::Cylinder, [105_366]).assert_clean();
    // A corner of an upright wall and one that leans, and a slot that the body slides away from.
    soak(BodyShape::Capsule, [101_806, 201_185, 103_261]).assert_clean();
    // Pushed out of a wall while on the face of a step, and let go by a vice.
    soak(BodyShape::Capsule, [105_368, 304_309]).assert_clean();
    soak(BodyShape::Box, [104_375, 305_031]).assert_clean();
    // Pressed into a hollow by a solid, and to a ceiling by an updraught, after leaving a platform.
    soak(BodyShape::Cylinder, [403_103]).assert_clean();
    soak(BodyShape::Capsule, [401_815]).assert_clean();
    // In a corner that only the foot of a leaning wall makes.
    soak(BodyShape::Box, [403_171]).assert_clean();
    // Crushed against a ceiling that moves, and taken by it toward a low edge.
    soak(BodyShape::Box, [700_811]).assert_clean();
    // Under an overhang, on two grounds of which one rises.
    soak(BodyShape::Capsule, [901_767, 904_407, 908_431]).assert_clean();
    soak(BodyShape::Box, [902_167, 906_139]).assert_clean();
    // In a curved groove that closes, and in a slot that a wind blows the body out of.
    soak(BodyShape::Capsule, [900_383, 907_098]).assert_clean();
    // An edge at just the slope's limit, grazed in flight and come down on in a corner.
    soak(BodyShape::Capsule, [906_269, 901_927]).assert_clean();
    // Squeezed out by a wall that spins, and steering toward the side of a gentle crease.
    soak(BodyShape::Capsule, [1_029_423, 1_026_560]).assert_clean();
    soak(BodyShape::Box, [1_001_087, 901_335, 1_023_546]).assert_clean();
}

#[test]
fn minutes_with_rare_steps() {
    // Under an overhang that turns the body off again.
    soak(BodyShape::Box, [50094, 50106]).assert_clean();
    soak(BodyShape::Cylinder, [31628]).assert_clean();
    // A steep face that runs on down, far below the ground that the body came from.
    soak(BodyShape::Box, [31222]).assert_clean();
    soak(BodyShape::Capsule, [31425]).assert_clean();
    // An overhang that bars the climb, and a roll off an edge, past ground that has ended.
    soak(BodyShape::Capsule, [1315, 62564, 20420]).assert_clean();
    // A riser that is topped by a steep face, and a groove of three such faces.
    soak(BodyShape::Cylinder, [61507, 62769, 60998]).assert_clean();
    // Up a slope into a corner of steeper ones.
    soak(BodyShape::Cylinder, [62073]).assert_clean();
    // Pressed into a hollow of gentle and steep faces, and held on an edge at the slope's limit.
    soak(BodyShape::Cylinder, [62785]).assert_clean();
    soak(BodyShape::Box, [62862]).assert_clean();
    soak(BodyShape::Capsule, [62313]).assert_clean();
    // Ground that curves past the slope's limit beside a wall.
    soak(BodyShape::Capsule, [202_521, 202_212, 104_079]).assert_clean();
    soak(BodyShape::Cylinder, [74223]).assert_clean();
    // A walk that turns back on curved ground, to end where it began.
    soak(BodyShape::Capsule, [309_551]).assert_clean();
    // In a corner with one wall a hair away, and on a slope's foot under an overhang.
    soak(BodyShape::Capsule, [302_010, 307_132, 308_083, 301_444]).assert_clean();
    // Held at rest by a law that changes with the heading, and wedged in a wind.
    soak(BodyShape::Capsule, [104_110, 205_208, 305_474, 307_582]).assert_clean();
    // A sloping tread under an overhang, and a steep face that is met in an updraught.
    soak(BodyShape::Box, [200_444, 200_649, 105_590]).assert_clean();
    // A second riser just past the first, and a brief flight that ends in a skim.
    soak(BodyShape::Cylinder, [200_425, 205_319]).assert_clean();
    // Nudges to and fro between two corners, and again and again into a slot that is too shallow.
    soak(BodyShape::Box, [305_952, 303_826, 300_692]).assert_clean();
    soak(BodyShape::Cylinder, [300_428]).assert_clean();
    // Clutter that a flat foot can cross only by a very steep face.
    soak(BodyShape::Box, [402_779, 409_037]).assert_clean();
    // Such faces that are curved, and a step that only a slide against the walk gets onto.
    soak(BodyShape::Cylinder, [305_564, 405_036, 405_112, 309_325]).assert_clean();
    soak(BodyShape::Box, [300_889, 402_594]).assert_clean();
    // One such face that leads to another, and one that curves down to the floor.
    soak(BodyShape::Box, [402_300, 403_326]).assert_clean();
    soak(BodyShape::Cylinder, [403_862]).assert_clean();
    // Ground that runs out into a steep face, and a step with a hair too little room over it.
    soak(BodyShape::Box, [401_174, 404_601, 406_240, 405_982]).assert_clean();
    // A sloping tread that is found only by giving way, and a riser that is only brushed.
    soak(BodyShape::Box, [600_006, 602_373, 602_883]).assert_clean();
    // On the way down a steep face, below the ground that the body came from.
    soak(BodyShape::Cylinder, [601_111]).assert_clean();
    soak(BodyShape::Box, [406_979]).assert_clean();
    // A low step under an overhang.
    soak(BodyShape::Box, [802_529]).assert_clean();
    soak(BodyShape::Cylinder, [805_465]).assert_clean();
    // A tilted block whose top runs on up past a step, and a low one that a side view only grazes.
    soak(BodyShape::Cylinder, [602_758, 1_021_554]).assert_clean();
    soak(BodyShape::Box, [1_104_014]).assert_clean();
    // Let down a steep face to the floor, beside a wall.
    soak(BodyShape::Box, [906_727, 1_002_000, 1_041_051]).assert_clean();
    // Along a wall, into a face that is all but upright.
    soak(BodyShape::Cylinder, [1_100_501]).assert_clean();
    // Down a slope that curves on to the upright.
    soak(BodyShape::Cylinder, [1_029_875, 901_506, 903_284]).assert_clean();
}

#[test]
fn minutes_with_rare_swings() {
    // Hanging beside a wall and in a corner, and hooked on a solid that draws the body into others.
    soak(BodyShape::Capsule, [61046, 61381, 50266, 31591, 40143]).assert_clean();
    // A flight from a solid that spins, and falls away as fast as the body does.
    soak(BodyShape::Capsule, [62471]).assert_clean();
    // At the end of a rope: over a step down, along the foot of a wall, and just off the ground.
    soak(BodyShape::Box, [100_308, 103_380]).assert_clean();
    soak(BodyShape::Capsule, [102_537]).assert_clean();
    // At the end of a wedge, and a flat sledge at the foot of a slope.
    soak(BodyShape::Cylinder, [406_037]).assert_clean();
    soak(BodyShape::Box, [405_008]).assert_clean();
    // Lifted by a rope under an overhang.
    soak(BodyShape::Cylinder, [700_631]).assert_clean();
    // A sledge in a curved crease, whose far side is a hair away.
    soak(BodyShape::Capsule, [1_002_777]).assert_clean();
    // A sledge that a weak walk holds on an edge, at the slope's limit.
    soak(BodyShape::Capsule, [806_229, 205_296, 205_250, 1_010_302, 1_010_992]).assert_clean();
    // On slopes that take the weight off a rope.
    soak(BodyShape::Capsule, [905_786, 1_010_082]).assert_clean();
    // Swung up against the ceiling that the rope hangs from, after leaving a platform.
    soak(BodyShape::Box, [1_021_627, 1_010_343]).assert_clean();
    // A sledge that sets out from low on the edge of a ledge.
    soak(BodyShape::Capsule, [1_002_895]).assert_clean();
    // Pushed past a rope's end by a wall, and by standing up, and at its end in a crease.
    roped_soak(BodyShape::Capsule, [151, 327]).assert_clean();
    roped_soak(BodyShape::Box, [207, 330, 338]).assert_clean();
    // Drawn into a corner, straight toward an anchor that leaves the room.
    rubble_soak(BodyShape::Capsule, [311]).assert_clean();
}

#[test]
fn short_soak_with_every_setting() {
    each_shape(|shape| soak(shape, 0..8));
}

#[test]
fn short_soak_on_ropes() {
    each_shape(|shape| roped_soak(shape, chosen_seeds(8)));
}

#[test]
fn short_soak_on_rubble() {
    each_shape(|shape| rubble_soak(shape, chosen_seeds(4)));
}

#[test]
fn short_soak_of_guided_bodies() {
    each_shape(|shape| guided_soak(shape, chosen_seeds(4)));
}

#[test]
fn short_soak_in_tipped_rooms() {
    each_shape(|shape| tipped_soak(shape, chosen_seeds(4)));
}

#[test]
fn short_soak_of_a_world_that_only_sweeps() {
    each_shape(|shape| soak_of(|seed| minute(shape, seed), false, 8..12));
}

#[test]
#[ignore = "500 simulated minutes for each shape; run it in a release build"]
fn sweep_only_soak() {
    each_shape(|shape| soak_of(|seed| minute(shape, seed), false, chosen_seeds(500)));
}

#[test]
#[ignore = "10,000 simulated minutes for each shape; run it in a release build"]
fn long_soak() {
    each_shape(|shape| soak(shape, chosen_seeds(10_000)));
}

#[test]
#[ignore = "needs the path of an OBJ file in ANYHZ_LEVEL; run it in a release build"]
fn level_soak() {
    let path = std::env::var("ANYHZ_LEVEL").expect("ANYHZ_LEVEL must be the path of an OBJ file");
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    let meshes = tobj::load_obj(&path, &options).expect(&path).0.into_iter().map(|model| {
        let vertices = model.mesh.positions.as_chunks().0.iter().copied().map(DVec3::from_array);
        (vertices.collect(), model.mesh.indices.as_chunks().0.to_vec())
    });
    let mut room = Room::of_meshes(meshes);
    let stage = Stage::new(&room, true);
    each_shape(|shape| {
        room.body = shape;
        let (spots, mut tally) = (room.spots_over_ground(), Tally::default());
        for seed in chosen_seeds(200) {
            let script = play::walker(&spots, &mut Rng::with_seed(seed)).shaped(shape);
            tally.play(seed, &room, &stage, (&script, None));
        }
        tally
    });
}

#[test]
fn a_body_that_is_going_nowhere_is_still() {
    let mut resting = 0;
    for seed in 0..48 {
        let rng = &mut Rng::with_seed(seed);
        let room = Room::random(rng);
        let (mut script, level) = (random_script(&room, rng), room.level());
        script.duration = Duration::from_secs(30);
        script.inputs.truncate(12);
        let mut path = Vec::new();
        script.play(&level, steady(100.0), |mover| path.push(mover.position()));
        // Creeping on is allowed. Going to and fro is not.
        let last = &path[path.len() - 100..];
        let (net, total) =
            (last[0].distance(last[99]), last.windows(2).map(|w| w[0].distance(w[1])).sum::<f64>());
        if net < 0.02 {
            assert!(total <= 1.5 * net + 1e-4, "seed {seed} wandered {total} m to move {net} m");
            resting += 1;
        }
    }
    assert!(resting > 20);
}
