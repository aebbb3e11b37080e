//! Checks what was stored, and takes up its segment again.

use core::time::Duration;

use glam::DVec3;

use crate::clock::Nanos;
use crate::error::{Error, no_longer_than, non_negative, positive, within};
use crate::limits::{MAX_SETTING, MAX_SPEED, MAX_SPIN};
use crate::mover::advance::{Destination, Outlook, Plan, State, Timeline, Zones, draw};
use crate::mover::contact::{Body, Path, Stop, Stride, Surface};
use crate::mover::controls::{Lead, View};
use crate::mover::law::Tether;
use crate::mover::motion::{Key, Motion};
use crate::mover::tolerance::PARALLEL;
use crate::tuning::Tuning;
use crate::world::Zone;

/// Further than a body can get at its top speed before the clock stops, in metres.
const FURTHEST: f64 = 1e17;

/// Above any speed that walls and platforms can add up to, in m/s.
const FASTEST: f64 = 100.0 * MAX_SPEED;

/// The lengths that a unit vector can have after a format has lost some of its digits.
const UNIT: (f64, f64) = (0.999, 1.001);

/// `timeline` has no plan yet. The rest is where the body had got to, where it was to stop, and
/// its path if that was a stride.
pub fn resume(
    mut timeline: Timeline,
    (position, velocity): (DVec3, DVec3),
    stop: Option<Stop>,
    stride: Option<Stride>,
) -> Result<Timeline, Error> {
    let (now, start) = (timeline.clock.checked()?.now, timeline.state.body.time);
    let elapsed = in_order(start, now)? - start;
    check_motion(position, velocity)?;
    check_state(&timeline.state)?;
    stop.and_then(|stop| stop.surface).iter().try_for_each(check_surface)?;
    within("droop", stop.map_or(0.0, |stop| stop.droop), 0.0, FURTHEST)?;
    if let Some(Stride { moved, velocities, .. }) = stride {
        velocities.into_iter().try_for_each(|velocity| check_motion(moved, velocity))?;
    }

    timeline.base.iter().try_for_each(Tuning::validate)?;
    if timeline.aim != DVec3::ZERO {
        within("the length of the aim", timeline.aim.length(), UNIT.0, UNIT.1)?;
    }
    let Zones { inside, outlook, .. } = &timeline.zones;
    check_zones(inside)?;
    if let Outlook::Crossing(time, next) = outlook {
        in_order(now, *time)?;
        check_zones(next)?;
    }
    check_up(&timeline)?;
    check_guides(&timeline)?;
    timeline.view.iter().try_for_each(check_view)?;
    timeline.timers.0.iter().try_fold(now, |earlier, &(_, end)| in_order(earlier, end))?;

    let state = &timeline.state;
    let curve = || draw::curve(state).filter(|_| state.jam.is_none()).map(Path::Curve);
    timeline.plan = stop
        .and_then(|stop| Some((stride.map(Path::Stride).or_else(curve)?, stop)))
        .filter(|(path, stop)| elapsed < stop.span && stop.span <= path.span())
        .map(|(path, stop)| Plan::new(&state.body, path, stop));
    timeline.plan.iter_mut().for_each(|plan| plan.reach(elapsed));
    if (timeline.plan.is_none() && elapsed > 0) || timeline.motion() != (position, velocity) {
        // Either this release draws the segment otherwise, or the format lost some last bits. The
        // body carries on from where it was.
        timeline.plan = None;
        timeline.state.move_to(now, position, velocity);
    }
    Ok(timeline)
}

fn in_order(earliest: Nanos, time: Nanos) -> Result<Nanos, Error> {
    let error = Error::TimeReversed {
        time: Duration::from_nanos(time),
        earliest: Duration::from_nanos(earliest),
    };
    if time < earliest { Err(error) } else { Ok(time) }
}

/// They are kept in order, with none twice.
fn check_zones(zones: &[Zone]) -> Result<(), Error> {
    let out_of_order = zones.windows(2).filter(|pair| pair[0] >= pair[1]).count();
    within("the count of zones out of order", out_of_order as f64, 0.0, 0.0).map(drop)
}

fn check_up(Timeline { state, up, .. }: &Timeline) -> Result<(), Error> {
    let Body { basis, field, .. } = &state.body;
    within("the length of the tilt", basis.rotation().length(), UNIT.0, UNIT.1)?;
    for up in [up.given, up.held.map(|(_, up)| up), Some(field.zenith)].into_iter().flatten() {
        within("the length of an up", up.length(), UNIT.0, UNIT.1)?;
    }
    within("the scale of gravity", field.scale, 0.0, MAX_SETTING)?;
    within("the bend of gravity", field.bend, -FURTHEST, FURTHEST)?;
    up.lag.iter().try_for_each(|lag| check_motion(lag.shift, lag.turn))
}

/// The facing, and what leads the body.
fn check_guides(timeline: &Timeline) -> Result<(), Error> {
    let Timeline { clock, state, facing, motion, .. } = timeline;
    let playback = timeline.playback.unwrap_or_default();
    for angle in [facing.yaw, facing.rate, facing.goal, playback.offset, playback.from.yaw] {
        within("yaw", angle, -FURTHEST, FURTHEST)?;
    }
    motion.play.validate()?;
    in_order(playback.since, clock.now)?;
    // A warp may have taken a key further than one can be given.
    let mut again = Motion::default();
    for key in motion.keys.iter().chain([&playback.from]) {
        no_longer_than("a key's position", key.position, FURTHEST)?;
    }
    motion.keys.iter().try_for_each(|key| again.add_key(Key { position: DVec3::ZERO, ..*key }))?;
    motion.marks.iter().try_for_each(|&(name, time)| again.add_mark(name, time))?;
    within("the time of a motion", playback.from.time, 0.0, again.duration())?;

    if let Some(Destination { asked, point, since, velocity, spin }) = timeline.destination {
        in_order(since, clock.now)?;
        check_motion(point, velocity)?;
        [asked, spin.arm].into_iter().try_for_each(|it| check_motion(it, spin.rate))?;
    }
    if let Some(Lead { velocity, goal, strength, .. }) = state.controls.lead {
        [velocity, goal].into_iter().try_for_each(|it| check_motion(DVec3::ZERO, it))?;
        within("strength", strength, 0.0, f64::MAX)?;
    }
    check_motion(
        timeline.face_target.unwrap_or_default(),
        state.controls.carrier.unwrap_or_default(),
    )
}

fn check_view(view: &View) -> Result<(), Error> {
    no_longer_than("stick", view.stick.extend(0.0), UNIT.1)?;
    let (span, angle, bend) =
        view.turn.map_or((1, 0.0, 0.0), |turn| (turn.span, turn.angle, turn.bend));
    positive("the span of a turn", span as f64)?;
    let angles = [view.facing, view.yaw, angle, bend];
    angles.into_iter().try_for_each(|angle| within("yaw", angle, -FURTHEST, FURTHEST).map(drop))
}

fn check_motion(position: DVec3, velocity: DVec3) -> Result<(), Error> {
    no_longer_than("position", position, FURTHEST)?;
    no_longer_than("velocity", velocity, FASTEST).map(drop)
}

fn check_state(state: &State) -> Result<(), Error> {
    let State { tuning, body, controls, eye, tether, given_tether, .. } = state;
    given_tether.iter().try_for_each(Tether::validate)?;
    tuning.validate()?;
    within("climb", controls.climb, -1.0, 1.0)?;
    if let Some(tether) = tether {
        // One that was let out may be longer than can be asked for.
        no_longer_than("anchor", tether.anchor, FURTHEST)?;
        check_motion(tether.spin.arm, tether.spin.rate)?;
        let length = within("length", tether.length, 0.0, FURTHEST)?.min(MAX_SETTING);
        Tether { anchor: DVec3::ZERO, length, ..*tether }.validate()?;
    }
    within("eye", eye.0, -FURTHEST, FURTHEST)?;
    check_motion(body.position, body.velocity)?;
    within("walk", controls.walk.length(), 0.0, UNIT.1)?;
    no_longer_than("the last ground's velocity", body.carried, FASTEST)?;
    within("turned", body.turned, -FURTHEST, FURTHEST)?;
    no_longer_than("normal", body.last_wall.unwrap_or_default().1, UNIT.1)?;
    let (low, low_ground) = state.crawlway.unwrap_or_default();
    no_longer_than("position", low, FURTHEST)?;
    let lost = body.lost_ground.map(|(_, ground)| ground);
    for ground in
        [body.ground().copied(), body.crease, body.base, lost, low_ground].iter().flatten()
    {
        within("the ground's normal.y", ground.normal.y, PARALLEL, UNIT.1)?;
        check_surface(ground)?;
    }
    body.walls.iter().try_for_each(check_surface)
}

fn check_surface(surface: &Surface) -> Result<(), Error> {
    within("the length of a normal", surface.normal.length(), UNIT.0, UNIT.1)?;
    within("offset", surface.offset, -FURTHEST, FURTHEST)?;
    no_longer_than("point", surface.point, FURTHEST)?;
    no_longer_than("a surface's velocity", surface.velocity, FASTEST)?;
    no_longer_than("spin", surface.spin.rate, MAX_SPIN)?;
    no_longer_than("arm", surface.spin.arm, FURTHEST)?;
    non_negative("friction_scale", surface.friction_scale).map(drop)
}
