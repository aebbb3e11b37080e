//! Saving, rolling back, and what the group leaves alone.

use std::cell::Cell;
use std::time::Duration;

use anyhz::{Floor, Hit, Sweep, Tuning, World};
use anyhz_host::{Group, Member};

use crate::crowd::Crowd;
use crate::room::{Room, Twist};
use crate::stand::Stand;

/// A floor that counts its sweeps.
#[derive(Default)]
struct Counted(Cell<u32>);

impl World for Counted {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.0.set(self.0.get() + 1);
        Floor::default().sweep(sweep)
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        Floor::default().contacts(body, reach, found)
    }
}

#[test]
fn a_saved_group_goes_on_the_same_on_a_peer_with_other_ids() {
    let room = Room::new(1, Stand::default(), Twist::None);
    let mut crowd = room.crowd();
    for index in 0..12 {
        let foot = crowd.foot(index);
        crowd.walk(index, [-foot.x, -foot.z]);
    }
    crowd.play(0.7531);
    let saved = serde_json::to_string(&(&crowd.group, &crowd.members)).unwrap();
    let (mut group, mut members): (Group, Vec<Member>) = serde_json::from_str(&saved).unwrap();
    let renumber = |id: u64| if id > u64::from(u32::MAX) { !id } else { id };
    group.renumber(renumber);
    for member in &mut members {
        member.id = renumber(member.id);
        member.character.mover.renumber_solids(renumber);
    }
    let (mut peer, mut copy) = (Crowd { group, members, ..crowd.clone() }, crowd.clone());
    let before = crowd.checksum();
    crowd.watch(1.0, 60.0, |_| {});
    peer.watch(1.0, 31.0, |_| {});
    copy.watch(1.0, 1.0, |_| {});
    assert_eq!([peer.checksum(), copy.checksum()], [crowd.checksum(); 2]);
    assert_ne!(crowd.checksum(), before);
}

#[test]
fn a_saved_group_keeps_the_part_of_a_nanosecond_that_its_frames_left_over() {
    let floor = Floor::default();
    let Crowd { mut group, mut members, .. } = Crowd::of(&floor, Tuning::default(), &[[0.0; 3]]);
    for _ in 0..6 {
        let mut opened: Group =
            serde_json::from_value(serde_json::to_value(&group).unwrap()).unwrap();
        opened.advance(1.0 / 60.0, &mut members.clone(), &floor, |_, _| {}).unwrap();
        group.advance(1.0 / 60.0, &mut members, &floor, |_, _| {}).unwrap();
        assert_eq!(opened.time(), group.time());
    }
    assert_eq!(group.time(), Duration::from_millis(100));
}

#[test]
fn far_members_keep_their_bits_and_make_no_more_sweeps() {
    let (world, alone) = (Counted::default(), Counted::default());
    let mut crowd = Crowd::of(&world, Tuning::default(), &[0.0, 1.5, 3.0].map(|z| [0.0, 1.0, z]));
    (0..3).for_each(|index| crowd.walk(index, [1.0, 0.0]));
    let mut movers = [0, 1, 2].map(|index| *crowd.mover(index));
    world.0.set(0);
    crowd.play(2.0);
    for (index, mover) in movers.iter_mut().enumerate() {
        mover.advance_to(Duration::from_secs(2), &alone).unwrap();
        assert_eq!(mover, crowd.mover(index));
    }
    assert_eq!(world.0, alone.0);
}

#[test]
fn a_jam_at_rest_makes_ten_sweeps_a_second() {
    let world = Counted::default();
    let mut crowd = Crowd::of(&world, Tuning::default(), &[-0.8, 0.0, 0.8].map(|x| [x, 0.0, 0.0]));
    crowd.walk(0, [1.0, 0.0]);
    crowd.walk(2, [-1.0, 0.0]);
    crowd.play(1.0);
    world.0.set(0);
    crowd.play(1.0);
    assert_eq!(world.0.get(), 3 * 10);
}

#[test]
fn a_bad_frame_is_an_error_that_changes_nothing() {
    let floor = Floor::default();
    let Crowd { mut group, mut members, .. } = Crowd::of(&floor, Tuning::default(), &[[0.0; 3]]);
    group.advance(0.5, &mut members, &floor, |_, _| {}).unwrap();
    for dt in [-1.0, f64::NAN, 1e9] {
        assert_eq!(group.advance(dt, &mut members, &floor, |_, _| {}).unwrap_err().name(), "dt");
    }
    let back = group.advance_to(Duration::ZERO, &mut members, &floor, |_, _| {});
    assert_eq!(back.unwrap_err().name(), "time");
    assert_eq!([group.time(), members[0].character.mover.time()], [Duration::from_millis(500); 2]);
}
