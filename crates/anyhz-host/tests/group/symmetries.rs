//! A crowd goes the same way on a train, in a lift and under any up.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Down, Gravity, Tuning};
use anyhz_host::Layers;
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::crowd::{Crowd, SHAPES, assert_under, nudging, shaped};
use crate::soak::seeds;
use crate::stand::Stand;

/// Plays a `scene` on a floor on each stand, and checks that all end within 2 cm of where they do on
/// still ground.
#[track_caller]
fn assert_same_on_any_stand(seconds: f64, scene: impl Fn(&mut Crowd, Stand)) {
    let ends = |stand: Stand| {
        let floor = (Solid::cuboid([50.0, 1.0, 50.0]), DVec3::Y * -0.5, DQuat::IDENTITY);
        let level = stand.level([floor]);
        let mut crowd = Crowd::new(&level);
        scene(&mut crowd, stand);
        crowd.play(seconds);
        Vec::from_iter((0..crowd.members.len()).map(|index| crowd.foot_on(stand, index)))
    };
    let still = ends(Stand::default());
    for stand in Stand::others() {
        for (found, expected) in ends(stand).into_iter().zip(&still) {
            assert!(found.distance(*expected) < 0.02, "{found} is not {expected} on {stand:?}");
        }
    }
}

#[test]
fn a_jostle() {
    for seed in seeds(3) {
        assert_same_on_any_stand(1.0, |crowd, stand| {
            let mut rng = Rng::with_seed(seed);
            for index in 0..6 {
                let [x, z] = [index % 3, index / 3].map(|it| 2.0 * it as f64 - rng.f64());
                let tuning = shaped(SHAPES[seed as usize % 3]);
                crowd.add_on(stand, tuning, DVec3::new(x, 0.0, z));
                crowd.walk(index, [1.5 - x, 0.5 - z]);
            }
        });
    }
}

#[test]
fn a_ride() {
    for shape in SHAPES {
        assert_same_on_any_stand(1.0, |crowd, stand| {
            crowd.add_on(stand, shaped(shape), DVec3::ZERO);
            crowd.add_on(stand, shaped(shape), DVec3::new(0.1, 1.85, 0.0));
            crowd.play(0.3);
            crowd.walk(0, [0.6, 0.8]);
        });
    }
}

#[test]
fn a_nudge() {
    for layers in [Layers::ALL, Layers::NONE] {
        assert_same_on_any_stand(1.0, |crowd, stand| {
            for (foot, mass) in [([-0.9, 0.0, 0.0], 80.0), ([0.0, 0.0, 0.1], 50.0)] {
                let member = crowd.add_on(stand, Tuning::default(), foot.into());
                (member.layers, member.character.push) = (layers, nudging(mass, 1.0));
            }
            crowd.walk(0, [0.4, 0.0]);
        });
    }
}

#[test]
fn a_parting_from_one_spot() {
    assert_same_on_any_stand(1.0, |crowd, stand| {
        (0..5).for_each(|_| _ = crowd.add_on(stand, Tuning::default(), DVec3::new(1.0, 0.0, 2.0)));
    });
}

#[test]
fn a_pack_on_a_small_planet_is_calm_and_has_one_checksum() {
    const RADIUS: f64 = 6.0;
    let sky = Solid::sphere(30.0).gravity(Gravity::new(Down::Toward(DVec3::ZERO)));
    let planet = Level::new([Solid::sphere(RADIUS), sky]).unwrap();
    for shape in SHAPES {
        let sums = [30.0, 144.0].map(|hz| {
            let mut crowd = Crowd::new(&planet);
            for index in 0..8 {
                let [x, z] = [index % 4, index / 4].map(|it| 0.3 * it as f64);
                let up = DVec3::new(x - 0.43, 0.2 - z, 1.0).normalize();
                let foot = DVec3::Y * (RADIUS + 0.1);
                crowd.add_on(Stand::tipped(up.into()), shaped(shape), foot);
                let way = crowd.mover(index).to_frame(DVec3::Z - up).normalize();
                crowd.walk(index, [0.5 * way.x, 0.5 * way.z]);
            }
            crowd.watch(1.5, hz, |crowd| {
                assert_under(crowd.deepest().0, 0.01);
                crowd.feet().iter().for_each(|it| assert_under((it.length() - RADIUS).abs(), 0.11));
            });
            assert!(crowd.contacts().len() >= 8);
            assert_eq!(crowd.count("crushed"), 0);
            crowd.checksum()
        });
        assert_eq!(sums[0], sums[1]);
    }
}
