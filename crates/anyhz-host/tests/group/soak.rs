//! Seeded crowds in random rooms. `ANYHZ_CROWDS` sets how many, or their seeds as `FIRST..END`.

use std::ops::Range;

use anyhz::glam::DVec3;
use anyhz::{EventKind, Name, Sweep, World};
use anyhz_host::{Animator, Camera, Character};
use fastrand::Rng;

use crate::crowd::{Crowd, FIRST_ID};
use crate::room::{HEIGHT, Room, Twist};
use crate::stand::Stand;

/// The seconds between two inputs, which share no beat with the group.
const PERIOD: f64 = 0.0277;

/// A dash on top of a run, with a fall from the ceiling, is under this, in m/s.
const FASTEST: f64 = 60.0;

/// In metres. A floor that drives a queue into a wall takes a beat to stop each member of it.
const OVERLAP: f64 = 0.01;
const DRIVEN_OVERLAP: f64 = 0.1;

pub fn seeds(usual: u64) -> Range<u64> {
    let Ok(given) = std::env::var("ANYHZ_CROWDS") else { return 0..usual };
    let (first, end) = given.split_once("..").unwrap_or(("0", &given));
    first.parse().unwrap()..end.parse().unwrap()
}

/// Every other room is tipped over or on the move, unless the game is flat.
fn room(seed: u64, twist: Twist) -> Room {
    let other = Stand::others()[seed as usize / 2 % 4];
    let is_still = seed.is_multiple_of(2) || matches!(twist, Twist::SideView | Twist::TopDown);
    Room::new(seed, if is_still { Stand::default() } else { other }, twist)
}

/// Plays at `hz`. The member that was added as `index` is at `order[index]`.
fn play(
    (crowd, room): (&mut Crowd, &Room),
    seed: u64,
    inputs: u32,
    hz: f64,
    order: &[usize],
    mut look: impl FnMut(&mut Crowd),
) {
    let mut rng = Rng::with_seed(seed + 99);
    for _ in 0..inputs {
        let index = order[rng.usize(..order.len())];
        for input in room.inputs(&mut rng, crowd.foot_on(room.stand, index), crowd.group.time()) {
            crowd.mover(index).apply(input).unwrap();
        }
        crowd.watch(PERIOD, hz, &mut look);
    }
}

/// What is wrong with a crowd now.
fn fault(crowd: &mut Crowd, room: &Room) -> Option<String> {
    let (depth, pair) = crowd.deepest();
    if depth > if room.has_moving_floor() { DRIVEN_OVERLAP } else { OVERLAP } {
        let seen = pair.map(|it| (crowd.mover(it).tuning().shape, crowd.mover(it).shown()));
        return Some(format!("{pair:?} overlap by {depth:.3}, as {seen:.3?}"));
    }
    (0..12).find_map(|index| {
        let foot = crowd.foot_on(room.stand, index);
        let speed = crowd.mover(index).velocity().distance(room.stand.velocity);
        let is_inside =
            foot.with_y(0.0).abs().max_element() < room.half && (-0.01..HEIGHT).contains(&foot.y);
        (!is_inside || speed > FASTEST).then(|| format!("{index} is at {foot}, at {speed} m/s"))
    })
}

/// All press on the middle for good. One that shakes turns back again and again.
fn shake(crowd: &mut Crowd, stand: Stand) -> Option<String> {
    for index in 0..12 {
        let foot = crowd.foot_on(stand, index);
        crowd.walk(index, [-foot.x, -foot.z]);
    }
    crowd.play(2.0);
    let mut feet: [_; 12] = std::array::from_fn(|index| crowd.foot_on(stand, index));
    let (mut ways, mut turns) = ([DVec3::ZERO; 12], [0; 12]);
    crowd.watch(1.0, 144.0, |crowd| {
        for (index, last) in feet.iter_mut().enumerate() {
            let way = crowd.foot_on(stand, index) - *last;
            if way.length() > 0.002 {
                turns[index] += u32::from(way.dot(ways[index]) < 0.0);
                (*last, ways[index]) = (*last + way, way);
            }
        }
    });
    let index = turns.iter().position(|&turns| turns > 4)?;
    Some(format!("{index} turns back {} times", turns[index]))
}

#[test]
fn no_crowd_overlaps_shakes_is_launched_or_escapes() {
    assert_clean(seeds(8), |_| Twist::None);
}

#[test]
fn nor_does_one_with_a_twist() {
    assert_clean(seeds(9), |seed| Twist::ALL[seed as usize % Twist::ALL.len()]);
}

/// In these a rider is carried into a nook between several others, or one stands up beside another.
/// In 4229 one is carried up into another, and in 4048 one walks into a corner that nudges it.
#[test]
fn no_pile_crushes_or_overlaps() {
    assert_clean([2004, 2062, 2090, 2099, 2424, 4048, 4229], |_| Twist::None);
    assert_clean([92, 133, 172], |_| Twist::SideView);
}

/// In these a floor carries a member into others that it does not carry, or pins it to a solid among them.
#[test]
fn no_belt_or_turntable_crushes() {
    assert_clean([10, 35, 79, 88], |_| Twist::Belt);
    assert_clean([60, 116, 125, 188], |_| Twist::Turntable);
}

fn assert_clean(seeds: impl IntoIterator<Item = u64>, twist: impl Fn(u64) -> Twist) {
    let mut faults = Vec::new();
    for seed in seeds {
        let room = room(seed, twist(seed));
        let (mut crowd, order, mut first) = (room.crowd(), Vec::from_iter(0..12), None);
        play((&mut crowd, &room), seed, 300, 300.0, &order, |crowd| {
            let time = crowd.group.time();
            first = first.take().or_else(|| Some(format!("{} at {time:?}", fault(crowd, &room)?)));
        });
        let shake = shake(&mut crowd, room.stand);
        let crushed = crowd.events.iter().find(|(_, event)| event.kind.name() == "crushed");
        let crushed =
            crushed.map(|(id, event)| format!("{} is crushed at {:?}", id - FIRST_ID, event.time));
        let all = [first, shake, crushed].into_iter().flatten();
        faults.extend(all.map(|fault| format!("seed {seed}, {:?}: {fault}", twist(seed))));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn there_is_one_checksum_at_all_rates_and_in_any_order() {
    for seed in seeds(4) {
        let room = room(2 * seed + u64::from(seed % 3 == 0), Twist::None);
        let sums = [(0, 60.0), (1, 7.0), (2, 143.9), (3, 1000.0)].map(|(shuffle, hz)| {
            let (mut crowd, mut order) = (room.crowd(), Vec::from_iter(0..12));
            Rng::with_seed(shuffle).shuffle(&mut order);
            for (member, &place) in crowd.members.iter_mut().zip(&order) {
                member.id = FIRST_ID + place as u64;
            }
            crowd.members.sort_by_key(|member| member.id);
            play((&mut crowd, &room), seed, 120, hz, &order, |_| {});
            assert!(crowd.contacts().iter().any(|&(_, solid, ..)| solid >= FIRST_ID));
            crowd.checksum()
        });
        assert_eq!(sums, [sums[0]; 4], "seed {seed}");
    }
}

#[test]
fn cameras_keep_out_of_solids_and_animations_do_not_flicker() {
    // In the later ones a member scrapes past others as it falls.
    for seed in seeds(2).chain([5, 38, 41]) {
        let twist = Twist::ALL[seed as usize % Twist::ALL.len()];
        let (room, rng) = (room(seed, twist), &mut Rng::with_seed(seed));
        let mut crowd = room.crowd();
        for followers in crowd.members.iter_mut().map(|it| &mut it.character.followers) {
            followers.camera = Some(Camera::default());
            followers.animator = Some(Animator::default());
        }
        play((&mut crowd, &room), seed, 300, 60.0, &Vec::from_iter(0..12), |crowd| {
            for member in &mut crowd.members {
                let Character { mover, followers, .. } = &mut member.character;
                let camera = followers.camera.as_mut().unwrap();
                camera.turn(mover, rng.f64() * 0.2, rng.f64() * 0.4 - 0.2).unwrap();
                let place = camera.view(mover, &room.level).position;
                let mut ball = Sweep::new(0.08, 0.16, place - DVec3::Y * 0.08, DVec3::ZERO);
                ball.time = mover.time();
                assert!(twist == Twist::OneWay || room.level.sweep(&ball).is_none(), "seed {seed}");
            }
        });
        let fall = EventKind::AnimationChanged(Name::new("fall").unwrap());
        for member in &crowd.members {
            let falls = crowd.events.iter().filter(|(id, it)| (*id, it.kind) == (member.id, fall));
            let times = Vec::from_iter(falls.map(|(_, event)| event.time.as_secs_f64()));
            assert!(times.windows(3).all(|it| it[2] - it[0] > 0.1), "seed {seed}: {times:?}");
        }
    }
}
