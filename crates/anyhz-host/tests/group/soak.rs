//! Seeded crowds in random rooms. `ANYHZ_CROWDS` sets how many.

use anyhz::glam::DVec3;
use fastrand::Rng;

use crate::crowd::{Crowd, FIRST_ID, assert_near, assert_under};
use crate::room::{HEIGHT, Room};

/// The seconds between two inputs, which share no beat with the group.
const PERIOD: f64 = 0.0277;

/// A dash on top of a run, with a fall from the ceiling, is under this, in m/s.
const FASTEST: f64 = 60.0;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ANYHZ_CROWDS").map_or(usual, |count| count.parse().unwrap())
}

/// Plays at `hz`. The member that was added as `index` is at `order[index]`.
fn play(
    crowd: &mut Crowd,
    seed: u64,
    inputs: u32,
    hz: f64,
    order: &[usize],
    mut look: impl FnMut(&mut Crowd),
) {
    let mut rng = Rng::with_seed(seed + 99);
    for _ in 0..inputs {
        let index = order[rng.usize(..order.len())];
        let input = Room::input(&mut rng, crowd.foot(index));
        crowd.mover(index).apply(input).unwrap();
        crowd.watch(PERIOD, hz, &mut look);
    }
}

#[test]
fn no_crowd_overlaps_shakes_is_launched_or_escapes() {
    let mut faults = Vec::new();
    for seed in seeds(6) {
        let room = Room::new(seed, DVec3::ZERO);
        let (mut crowd, order) = (room.crowd(), Vec::from_iter(0..12));
        let mut worst = (0.01, None);
        play(&mut crowd, seed, 300, 300.0, &order, |crowd| {
            let (time, (depth, pair)) = (crowd.group.time(), crowd.deepest());
            if depth > worst.0 {
                worst = (depth, Some(format!("{pair:?} overlap by {depth:.3} at {time:?}")));
            }
            for index in 0..12 {
                let (foot, speed) = (crowd.foot(index), crowd.mover(index).velocity().length());
                assert_near(foot.with_y(0.0), [0.0; 3], room.half);
                assert!((-0.01..HEIGHT).contains(&foot.y), "seed {seed}: {index} is at {foot}");
                assert!(speed < FASTEST, "seed {seed}: {index} goes at {speed} at {time:?}");
            }
        });
        faults.extend(worst.1.map(|fault| format!("seed {seed}: {fault}")));

        // All press on the middle for good. One that shakes turns back again and again.
        (0..12).for_each(|index| {
            let foot = crowd.foot(index);
            crowd.walk(index, [-foot.x, -foot.z]);
        });
        crowd.play(2.0);
        let (mut feet, mut ways, mut turns) = (crowd.feet(), [DVec3::ZERO; 12], [0; 12]);
        crowd.watch(1.0, 144.0, |crowd| {
            for (index, foot) in crowd.feet().into_iter().enumerate() {
                let way = foot - feet[index];
                if way.length() > 0.002 {
                    turns[index] += u32::from(way.dot(ways[index]) < 0.0);
                    (feet[index], ways[index]) = (foot, way);
                }
            }
        });
        let shakes = turns.iter().position(|&turns| turns > 4);
        faults.extend(shakes.map(|it| format!("seed {seed}: {it} turns back {} times", turns[it])));
        let crushed = crowd.events.iter().find(|(_, event)| event.kind.name() == "crushed");
        faults.extend(crushed.map(|(id, event)| {
            format!("seed {seed}: {} is crushed at {:?}", id - FIRST_ID, event.time)
        }));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn there_is_one_checksum_at_all_rates_and_in_any_order() {
    for seed in seeds(3) {
        let room = Room::new(seed, DVec3::ZERO);
        let sums = [(0, 60.0), (1, 7.0), (2, 143.9), (3, 1000.0)].map(|(shuffle, hz)| {
            let (mut crowd, mut order) = (room.crowd(), Vec::from_iter(0..12));
            Rng::with_seed(shuffle).shuffle(&mut order);
            for (member, &place) in crowd.members.iter_mut().zip(&order) {
                member.id = FIRST_ID + place as u64;
            }
            crowd.members.sort_by_key(|member| member.id);
            play(&mut crowd, seed, 120, hz, &order, |_| {});
            assert!(crowd.contacts().iter().any(|&(_, solid, ..)| solid >= FIRST_ID));
            crowd.checksum()
        });
        assert_eq!(sums, [sums[0]; 4], "seed {seed}");
    }
}

#[test]
fn a_crowd_on_a_train_goes_as_it_does_on_the_ground() {
    for seed in seeds(3) {
        let ends = [DVec3::ZERO, DVec3::new(30.0, 0.0, -10.0)].map(|velocity| {
            let floor = anyhz_parry::Solid::cuboid([50.0, 1.0, 50.0]).at([0.0, -0.5, 0.0]);
            let level = anyhz_parry::Level::new([floor.moving(velocity)]).unwrap();
            let (mut crowd, mut rng) = (Crowd::new(&level), Rng::with_seed(seed));
            for index in 0..6 {
                let foot = DVec3::new(
                    f64::from(index % 3) - rng.f64() / 2.0,
                    0.0,
                    f64::from(index / 3) - rng.f64() / 2.0,
                ) * 2.0;
                let mover = &mut crowd.add(anyhz::Tuning::default(), foot).character.mover;
                mover.teleport(foot, velocity, &level).unwrap();
                mover.set_walk([1.5 - foot.x, 0.5 - foot.z]).unwrap();
            }
            assert_under(crowd.deepest_in(1.0), 0.01);
            assert!(crowd.contacts().len() >= 4);
            Vec::from_iter(crowd.feet().into_iter().map(|foot| foot - velocity))
        });
        ends[0]
            .iter()
            .zip(&ends[1])
            .for_each(|(&still, &carried)| assert_near(carried, still.into(), 0.02));
    }
}
